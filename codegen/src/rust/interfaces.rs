//! Interfaces: the traits of a dialect's own, and who implements each one.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};

use super::hooks::Need;
use super::layout::{Home, Item, absolute};
use super::names::{Namespace, ident, plain, snake};
use super::traits::short_name;
use super::{Generator, allow_many_parameters, allow_method_name, docs};
use crate::ods::cpp::CppType;
use crate::ods::{Docs, Interface, InterfaceId, Method, Subject, Trait, TraitKind};

/// When an op needs a hook for one of MLIR's interfaces that the runtime has.
#[derive(Clone, Copy)]
enum Policy {
    Always,
    /// The runtime answers from the op's table, unless the op declares the interface's methods.
    IfDeclared,
    /// The runtime answers from the op's table if the op has this native trait and overrides no method.
    Unless(&'static str),
    /// The op's table says it all.
    Never,
}

const BUILT_IN: &[(&str, Policy)] = &[
    ("ArgAndResultAttrsOpInterface", Policy::Never),
    ("BranchOpInterface", Policy::Always),
    ("CallOpInterface", Policy::Always),
    ("CallableOpInterface", Policy::Always),
    ("CastOpInterface", Policy::Always),
    ("ConditionallySpeculatable", Policy::IfDeclared),
    ("FunctionOpInterface", Policy::Always),
    ("InferTypeOpInterface", Policy::Never),
    ("LoopLikeOpInterface", Policy::Always),
    ("MemoryEffectOpInterface", Policy::IfDeclared),
    ("OpAsmOpInterface", Policy::IfDeclared),
    ("RegionBranchOpInterface", Policy::Always),
    ("RegionBranchTerminatorOpInterface", Policy::Unless("ReturnLike")),
    ("RegionKindInterface", Policy::Unless("HasOnlyGraphRegion")),
    ("SymbolOpInterface", Policy::IfDeclared),
    ("SymbolUserAttrInterface", Policy::Always),
    ("SymbolUserOpInterface", Policy::Always),
    ("WeightedBranchOpInterface", Policy::IfDeclared),
];

/// Those that check an op through its hook.
const VERIFYING: &[&str] = &[
    "BranchOpInterface",
    "CastOpInterface",
    "FunctionOpInterface",
    "LoopLikeOpInterface",
    "RegionBranchOpInterface",
    "SymbolUserOpInterface",
];

/// What listing an interface adds to a definition.
#[derive(Default)]
pub struct Outcome {
    /// The name to put in its table, where no trait object answers for it.
    pub name: Option<String>,
    pub implementation: Option<TokenStream>,
}

fn policy(interface: &Interface) -> Option<Policy> {
    let found = BUILT_IN.iter().find(|(name, _)| {
        interface.cpp_name.namespace == "mlir" && interface.cpp_name.class == *name
    });
    found.map(|(_, policy)| *policy)
}

impl Generator<'_> {
    /// Whether this run writes the interface's trait.
    pub fn is_generated(&self, id: InterfaceId) -> bool {
        let interface = &self.model[id];
        self.layout.owner(Item::Interface(id)) == Some(self.target)
            && self.model[self.target].name != "builtin"
            && interface.subject != Subject::Dialect
            && interface.rust_path.is_none()
            && policy(interface).is_none()
    }

    /// The interface's trait, unless only C++ has one.
    pub fn interface_path(&self, id: InterfaceId) -> Option<TokenStream> {
        let (interface, item) = (&self.model[id], Item::Interface(id));
        if policy(interface).is_some() {
            let (root, name) = (self.root(), ident(&interface.cpp_name.class));
            Some(quote!(#root rt::interfaces::#name))
        } else if let Some(path) = &interface.rust_path {
            self.parse_rust(path, path.span).map(|path| absolute(&path))
        } else {
            (self.is_generated(id) || matches!(self.layout.home(item), Home::Extern(_)))
                .then(|| self.path(item))
        }
    }

    /// The name by which a constraint asks for the interface, or `None` if the answer cannot be known.
    pub fn interface_test(&self, id: InterfaceId) -> Option<String> {
        let interface = &self.model[id];
        let name = short_name(&interface.cpp_name);
        let is_known = match (interface.subject, self.interface_path(id)) {
            (Subject::Op, _) => true,
            (_, None) => {
                self.omit(
                    interface.def.span,
                    format!("constraints that ask for `{name}`, whose implementers only C++ knows"),
                );
                false
            }
            _ => !self.is_generated(id) || self.need(Need::Implementers(id)),
        };
        is_known.then_some(name)
    }

    /// `implemented` holds the interfaces that `implementer` has so far. Its bases are listed before it.
    pub fn implement(
        &self,
        id: InterfaceId,
        implementer: Item,
        traits: &[Trait],
        implemented: &mut Vec<InterfaceId>,
    ) -> Outcome {
        let interface = &self.model[id];
        let named = Outcome { name: Some(short_name(&interface.cpp_name)), implementation: None };
        let Some(path) = self.interface_path(id) else {
            if interface.cpp_verifier.is_some() {
                self.skip_check();
                self.omit(
                    interface.def.span,
                    format!("the C++ verifier of `{}`", short_name(&interface.cpp_name)),
                );
            }
            return named;
        };
        if implemented.contains(&id) {
            return Outcome::default();
        }
        let mut declarations = traits.iter().filter_map(|listed| match &listed.kind {
            TraitKind::Interface { interface, declared_methods } if *interface == id => {
                declared_methods.as_ref()
            }
            _ => None,
        });
        let has = |class| {
            traits.iter().any(|listed| matches!(&listed.kind, TraitKind::Native(native) if native.is_builtin(class)))
        };
        let needs_hook = match policy(interface) {
            Some(Policy::Always) => true,
            Some(Policy::Never) => false,
            Some(Policy::IfDeclared) => declarations.next().is_some(),
            Some(Policy::Unless(class)) => {
                !has(class) || declarations.any(|methods| !methods.is_empty())
            }
            None => {
                declarations.next().is_some()
                    || interface.methods.iter().any(|method| self.is_required(interface, method))
            }
        };
        let has_bases = self.supertraits(interface).all(|base| implemented.contains(&base));
        let is_supplied = if needs_hook {
            self.need(Need::Implement(id, implementer))
        } else {
            policy(interface).is_none()
        };
        if !(is_supplied && has_bases) {
            if needs_hook
                && (interface.cpp_verifier.is_some()
                    || VERIFYING.contains(&&*interface.cpp_name.class))
            {
                self.skip_check();
            }
            // The runtime answers for a name in the table, which it must not do in a hook's stead.
            let is_withheld = match &*interface.cpp_name.class {
                "SymbolOpInterface" => false,
                // It is named only beside a table of effects.
                "MemoryEffectOpInterface" => true,
                _ => needs_hook && policy(interface).is_some(),
            };
            return if is_withheld { Outcome::default() } else { named };
        }
        if interface.cpp_verifier.is_some() && self.is_generated(id) {
            self.check(Need::VerifyInterface(id));
        }
        implemented.push(id);
        self.attach(self.placed(true, || self.interface_path(id).unwrap_or_default()), implementer);
        let view = self.path(implementer);
        Outcome {
            name: None,
            implementation: (!needs_hook).then(|| quote!(impl #path for #view {})),
        }
    }

    fn supertraits(&self, interface: &Interface) -> impl Iterator<Item = InterfaceId> {
        let is_supertrait = |&base: &InterfaceId| {
            policy(&self.model[base]).is_none() && self.interface_path(base).is_some()
        };
        interface
            .bases
            .iter()
            .copied()
            .filter(move |base| policy(interface).is_none() && is_supertrait(base))
    }

    fn is_required(&self, interface: &Interface, method: &Method) -> bool {
        match &method.rust {
            Some(rust) => rust.default_body.is_none(),
            None => self.cpp_signature(interface, method, &ident("method")).is_some(),
        }
    }

    /// The methods of the interface's trait: each signature, with its docs and its default body.
    pub fn interface_methods(
        &self,
        id: InterfaceId,
    ) -> Vec<(TokenStream, TokenStream, Option<syn::Block>)> {
        let interface = &self.model[id];
        let mut names = Namespace::reserving(&["as_operation", "as_type", "as_attribute"]);
        let methods = interface.methods.iter().filter_map(|method| {
            let about = method.description.trim();
            let docs = docs::line(if about.is_empty() {
                format!("`{}`.", method.name)
            } else {
                method.description.clone()
            });
            if let Some(rust) = &method.rust {
                let signature: syn::Signature =
                    self.parse_rust(&rust.signature, rust.signature.span)?;
                let body = rust
                    .default_body
                    .as_ref()
                    .and_then(|body| self.parse_rust(&format!("{{{body}\n}}"), body.span));
                return Some((docs, signature.into_token_stream(), body));
            }
            let written = snake(&method.name);
            let name = names.snake(written.strip_prefix("get_").unwrap_or(&written));
            let Some(signature) = self.cpp_signature(interface, method, &name) else {
                let (owner, method) = (&interface.cpp_name.class, &method.name);
                self.omit(
                    method.span,
                    format!("the method `{owner}::{method}`, whose C++ types have no Rust meaning"),
                );
                return None;
            };
            let allow =
                [allow_method_name(&name), allow_many_parameters(method.arguments.len() + 2)];
            Some((quote!(#docs #(#allow)*), signature, None))
        });
        methods.collect()
    }

    /// A method that gives nothing back is taken to change the IR.
    fn cpp_signature(
        &self,
        interface: &Interface,
        method: &Method,
        name: &Ident,
    ) -> Option<TokenStream> {
        let cpp = self.translator.scope_in(&interface.cpp_name.namespace);
        let mut names = Namespace::reserving(&["cx"]);
        let parameters = method.arguments.iter().map(|argument| {
            let name =
                names.snake(if argument.name.is_empty() { "argument" } else { &argument.name });
            let ty = self.method_type(&cpp.cpp_type(&argument.cpp_type), true)?;
            Some(quote!(#name: #ty))
        });
        let parameters = parameters.collect::<Option<Vec<_>>>()?;
        Some(match cpp.cpp_type(&method.return_type) {
            CppType::Void => quote!(fn #name(&self, cx: &mut rt::Context, #(#parameters),*)),
            result => {
                let result = self.method_type(&result, false)?;
                quote!(fn #name(&self, cx: &rt::Context, #(#parameters),*) -> #result)
            }
        })
    }

    fn method_type(&self, ty: &CppType, is_parameter: bool) -> Option<TokenStream> {
        Some(match ty {
            CppType::Void | CppType::Unknown => return None,
            CppType::Value => quote!(rt::Value),
            CppType::Operation => quote!(rt::Operation),
            CppType::Region => quote!(rt::Region),
            CppType::Block => quote!(rt::Block),
            CppType::LogicalResult => quote!(rt::Result),
            CppType::String if is_parameter => quote!(&str),
            CppType::Optional(value) => self.option(self.method_type(value, is_parameter)?),
            CppType::List(element) => {
                let element = self.method_type(element, false)?;
                if is_parameter { quote!(&[#element]) } else { self.vec(element) }
            }
            _ => self.owned_type(&self.parameter_repr(ty)),
        })
    }

    pub fn interface(&self, id: InterfaceId) -> TokenStream {
        let (interface, name) = (&self.model[id], self.layout.name(Item::Interface(id)));
        let (subject, handle) = match interface.subject {
            Subject::Type => (quote!(Type), quote!(AsType)),
            Subject::Attribute => (quote!(Attribute), quote!(AsAttribute)),
            Subject::Op | Subject::Dialect => (quote!(Operation), quote!(AsOperation)),
        };
        let bases: Vec<_> =
            self.supertraits(interface).filter_map(|base| self.interface_path(base)).collect();
        let methods =
            self.interface_methods(id).into_iter().map(|(docs, signature, body)| match body {
                Some(body) => quote!(#docs #[allow(unused_variables)] #signature #body),
                None => quote!(#docs #signature;),
            });
        let verify =
            if interface.verifies_with_regions { quote!(verify_regions) } else { quote!(verify) };
        let body = match &interface.rust_verifier {
            Some(code) => {
                self.parse_rust::<syn::Block>(&format!("{{{code}\n}}"), code.span).map(|block| {
                    let statements = block.stmts;
                    quote!(let this = self; #(#statements)*)
                })
            }
            None => (interface.cpp_verifier.is_some() && self.need(Need::VerifyInterface(id)))
                .then(|| quote!(rt::hooks::VerifyInterface::verify_interface(self, cx))),
        };
        let verifier =
            body.map(|body| quote!(fn #verify(&self, cx: &rt::Context) -> rt::Result { #body }));
        let impls = self.interface_impls(
            name,
            &short_name(&interface.cpp_name),
            subject,
            verifier.unwrap_or_default(),
        );
        let about = Docs { summary: String::new(), description: interface.description.clone() };
        let docs = docs::item(&format!("The interface `{}`", plain(name)), &about);
        quote!(#docs pub trait #name: rt::#handle #(+ #bases)* { #(#methods)* } #impls)
    }

    /// What makes the trait `name` an interface.
    pub fn interface_impls(
        &self,
        name: &Ident,
        key: &str,
        subject: TokenStream,
        verifier: TokenStream,
    ) -> TokenStream {
        let verifier = if verifier.is_empty() {
            quote!(
                const HAS_CHECKS: bool = false;
            )
        } else {
            verifier
        };
        quote! {
            impl rt::Interface for dyn #name {
                type Subject = rt::#subject;
                const NAME: &'static str = #key;
                #verifier
            }

            #[diagnostic::do_not_recommend]
            impl<_View: #name + 'static> rt::ImplementedBy<_View> for dyn #name {
                fn boxed(view: _View) -> ::std::boxed::Box<Self> {
                    ::std::boxed::Box::new(view)
                }
            }
        }
    }

    /// The traits sit in a module of their own, where Rust from a `.td` file finds the runtime's names.
    pub fn interfaces_module(&self, items: TokenStream) -> Option<TokenStream> {
        let scope = self.rust_scope();
        (!items.is_empty())
            .then(|| quote!(#[allow(unused_imports)] pub use self::own_interfaces::*; mod own_interfaces { #scope #items }))
    }
}
