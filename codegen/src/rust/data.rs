//! The view and the table of a `TypeDef` or an `AttrDef`.

use proc_macro2::TokenStream;
use quote::quote;

use super::hooks::Need;
use super::layout::Item;
use super::names::Namespace;
use super::repr::{Repr, number};
use super::{Generator, allow_many_parameters, allow_method_name, docs};
use crate::ods::cpp::{CppType, Expr, On};
use crate::ods::{DataDef, DataDefId, DataKind, Parameter, ParameterConstraint, Syntax, TraitKind};

/// A parameter with its C++ translated.
pub struct Param<'m> {
    pub def: &'m Parameter,
    pub ty: CppType,
    /// `None` also if the default is null, or needs a hook that is skipped.
    pub default: Option<Expr>,
    pub is_optional: bool,
}

impl Param<'_> {
    /// Whether it may hold nothing.
    pub fn is_nullable(&self) -> bool {
        self.is_optional && self.default.is_none()
    }
}

impl<'m> Generator<'m> {
    pub fn params(&self, def: &'m DataDef) -> Vec<Param<'m>> {
        let cpp = self.translator.scope(def.dialect);
        let params = def.parameters.iter().map(|parameter| {
            let ty = cpp.cpp_type(&parameter.cpp_type);
            let default = cpp
                .parameter_default(parameter)
                .ok()
                .flatten()
                .filter(|default| self.can_build(default));
            let is_optional = parameter.is_optional() || matches!(ty, CppType::Optional(_));
            Param { def: parameter, ty, default, is_optional }
        });
        params.collect()
    }

    /// Whether values of the def are carried as text, because its syntax is in C++ and no hook replaces it.
    pub fn is_opaque(&self, id: DataDefId) -> bool {
        if let Some(&known) = self.pools.opaque.borrow().get(&id) {
            return known;
        }
        // A def may have itself as a parameter.
        self.pools.opaque.borrow_mut().insert(id, false);
        let def = &self.model[id];
        let is_opaque =
            def.mnemonic.is_none() || (!self.is_extern(Item::Data(id)) && !self.has_syntax(id));
        self.pools.opaque.borrow_mut().insert(id, is_opaque);
        is_opaque
    }

    pub fn data(&self, id: DataDefId) -> TokenStream {
        let def = &self.model[id];
        let (table, dialect) = (self.table_name(Item::Data(id)), &*self.model[def.dialect].name);
        let mnemonic = def.mnemonic.as_deref().unwrap_or(&def.cpp_name.class);
        if self.is_opaque(id) {
            if def.mnemonic.is_none() {
                self.omit(
                    def.def.span,
                    format!(
                        "`{}`, which has no mnemonic and so no syntax but in C++",
                        def.def.name
                    ),
                );
            }
            let traits = self.data_traits(id);
            let value = quote!(DataDef {
                dialect: #dialect, mnemonic: #mnemonic, syntax: DataSyntax::Opaque, #traits ..DataDef::EMPTY
            });
            self.define(&table, quote!(DataDef), value);
            return TokenStream::new();
        }

        let params = self.params(def);
        let (implementations, is_checked) = self.data_table(id, &params);
        let (sigil, handle) = match def.kind {
            DataKind::Type => ('!', quote!(Type)),
            DataKind::Attribute => ('#', quote!(Attribute)),
        };
        let (name, root) = (self.layout.name(Item::Data(id)), self.root());
        let docs = docs::item(&format!("`{sigil}{dialect}.{mnemonic}`"), &def.docs);
        let (constructor, accessors) = (
            self.constructor(&params, quote!(#root tables::#table), is_checked),
            self.parameter_accessors(&params),
        );
        quote! {
            #docs
            #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
            pub struct #name { data: rt::#handle }

            rt::data_view!(#name, #handle, #root tables::#table);

            impl #name {
                #constructor
                #accessors
            }

            #implementations
        }
    }

    /// Defines the table. Gives the `impl`s of interfaces, and whether anything can refuse the parameters.
    fn data_table(&self, id: DataDefId, params: &[Param]) -> (TokenStream, bool) {
        let def = &self.model[id];
        let implementations = self.data_interfaces(id);
        let is_checked = self.placed(true, || {
            let (dialect, mnemonic, record) = (&*self.model[def.dialect].name, def.mnemonic.as_deref(), &def.def.name);
            let view = self.path(Item::Data(id));
            let entries: Vec<_> = params.iter().map(|param| self.param_table(def, param)).collect();
            let self_type = def.parameters.iter().position(|parameter| parameter.is_self_type).map(number);
            let predicates = def.traits.iter().filter_map(|listed| match &listed.kind {
                TraitKind::Predicate(condition) => {
                    let predicate = self.translator.scope(def.dialect).predicate(&condition.predicate, On::Data(id));
                    Some(self.constraint(&condition.summary, &predicate))
                }
                _ => None,
            });
            let predicates: Vec<_> = predicates.collect();
            let has_hook = def.has_verifier && self.need(Need::VerifyParameters(id));
            let syntax = match &def.syntax {
                Syntax::Default => None,
                Syntax::Declarative(format) if Self::can_run(format, params) => Some(self.data_format(id, format, params)),
                _ => Some(quote!(data_syntax::<#view>())),
            };
            let fields = [
                (!entries.is_empty()).then(|| quote!(params: &[#(#entries),*],)),
                self_type.map(|index| quote!(self_type: Some(#index),)),
                syntax.map(|syntax| quote!(syntax: #syntax,)),
                self.data_traits(id),
                (!predicates.is_empty()).then(|| quote!(predicates: &[#(#predicates),*],)),
                has_hook.then(|| quote!(verify: verify_parameters::<#view>(),)),
            ];
            let rest = fields.iter().any(Option::is_none).then(|| quote!(..DataDef::EMPTY));
            let value = quote!(DataDef { dialect: #dialect, mnemonic: #mnemonic, record: #record, #(#fields)* #rest });
            self.define(&self.table_name(Item::Data(id)), quote!(DataDef), value);
            // By the definition alone, so that supplying a hook later changes no signature.
            def.has_verifier || !predicates.is_empty() || def.parameters.iter().any(|parameter| parameter.constraint.is_some())
        });
        if def.has_mnemonic_alias {
            self.omit(
                def.def.span,
                format!(
                    "the alias that `genMnemonicAlias` gives `{}`, which is printed in full",
                    def.def.name
                ),
            );
        }
        (implementations, is_checked)
    }

    fn param_table(&self, def: &DataDef, param: &Param) -> TokenStream {
        let (name, cpp_type, codec) =
            (&*param.def.name, &*param.def.cpp_type, self.parameter_codec(param.def, &param.ty));
        let cpp = self.translator.scope(def.dialect);
        let element = match &param.ty {
            CppType::List(inner) | CppType::Optional(inner) => inner,
            ty => ty,
        };
        let constraint = param.def.constraint.map(|constraint| match constraint {
            ParameterConstraint::Type(id) => {
                (&self.model[id].summary, cpp.predicate(&self.model[id].predicate, On::Type))
            }
            ParameterConstraint::Attr(id) => {
                (&self.model[id].summary, cpp.predicate(&self.model[id].predicate, On::Attribute))
            }
        });
        let fields = [
            element
                .class()
                .and_then(|class| self.class_test(class))
                .map(|test| self.expr(&test))
                .map(|test| quote!(class: Some(#test),)),
            param.is_optional.then(|| quote!(optional: true,)),
            param
                .default
                .as_ref()
                .map(|default| self.expr(default))
                .map(|default| quote!(default: Some(#default),)),
            constraint
                .map(|(summary, predicate)| self.constraint(summary, &predicate))
                .map(|value| quote!(constraint: Some(&#value),)),
        ];
        let base = quote!(ParamDef::new(#name, #cpp_type, #codec));
        if fields.iter().all(Option::is_none) {
            base
        } else {
            quote!(ParamDef { #(#fields)* ..#base })
        }
    }

    fn constructor(&self, params: &[Param], table: TokenStream, is_checked: bool) -> TokenStream {
        let names = Namespace::parameters(&["cx", "data"])
            .snakes(&params.iter().map(|param| &*param.def.name).collect::<Vec<_>>());
        let (mut parameters, mut stored) = (Vec::new(), Vec::new());
        for (param, name) in params.iter().zip(&names) {
            let repr = self.parameter_repr(&param.ty);
            let (ty, marker) = (self.given_type(&repr), self.marker(&repr));
            let (ty, value) = if param.is_optional {
                (self.option(ty), quote!(#name))
            } else {
                (ty, quote!(Some(#name)))
            };
            parameters.push(quote!(#name: #ty));
            stored.push(quote!(rt::store::<#marker>(cx, #value)));
        }
        let (allow, arguments) =
            (allow_many_parameters(params.len() + 1), quote!(cx, &#table, &mut [#(#stored),*]));
        let about = if params.is_empty() {
            "The one value of this kind."
        } else {
            "The value with these parameters."
        };
        let docs = docs::line(about);
        let signature = quote!((cx: &rt::Context, #(#parameters),*));
        if !is_checked {
            return quote!(#docs #[inline] #allow pub fn new #signature -> Self { Self { data: rt::new_data(#arguments) } });
        }
        quote! {
            #docs
            ///
            /// # Panics
            /// If `try_new` would refuse them.
            #[track_caller]
            #allow
            pub fn new #signature -> Self { rt::valid(Self::try_new(cx, #(#names),*)) }

            /// Like `new`, with an error in place of the panic.
            #[inline]
            #allow
            pub fn try_new #signature -> rt::Result<Self, rt::Invalid> {
                rt::checked_data(#arguments).map(|data| Self { data })
            }
        }
    }

    fn parameter_accessors(&self, params: &[Param]) -> TokenStream {
        let names = Namespace::reserving(&["new", "try_new"])
            .snakes(&params.iter().map(|param| &*param.def.name).collect::<Vec<_>>());
        let accessors = params.iter().zip(&names).enumerate().map(|(index, (param, name))| {
            let repr: Repr = self.parameter_repr(&param.ty);
            let (ty, marker, index) = (self.read_type(&repr, &quote!(&)), self.marker(&repr), number(index));
            let (ty, function) = if param.is_nullable() { (self.option(ty), quote!(optional_parameter)) } else { (ty, quote!(parameter)) };
            let summary = param.def.summary.split_whitespace().collect::<Vec<_>>().join(" ");
            let separator = if summary.is_empty() { "" } else { ": " };
            let docs = docs::line(format!("The parameter `{}`{separator}{}.", param.def.name, summary.trim_end_matches('.')));
            let allow = allow_method_name(name);
            quote!(#docs #[inline] #allow pub fn #name(self, cx: &rt::Context) -> #ty { rt::#function::<#marker>(cx, self.data, #index) })
        });
        accessors.collect()
    }
}
