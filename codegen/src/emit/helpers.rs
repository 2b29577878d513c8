//! The functions that expressions call: helpers that stand for C++, and the `RustPred`s of the `.td` file.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::{Emitter, allow_many_parameters, docs, number, rust};
use crate::lower::layout::Item;
use crate::lower::names::Namespace;
use crate::lower::{Need, known};
use crate::ods::cpp::{Hook, HookType};

impl Emitter<'_> {
    /// Rust cannot tell whether a trait's method is written, so the trait has only those that are promised.
    pub fn helpers_trait(self) -> Option<TokenStream> {
        let promised = self.lowered.hooks.iter().filter(|hook| hook.is_promised);
        let functions = promised.filter_map(|hook| {
            let (cpp, count, signature) = self.helper(&hook.need)?;
            let docs = docs::line(format!("Stands in for this C++:\n```\n{cpp}\n```"));
            let allow = allow_many_parameters(count + 1);
            let body = match (hook.built_in, &hook.need) {
                (Some(known), Need::Helper(helper)) => self.known_body(known, helper),
                _ => quote!(;),
            };
            Some(quote!(#docs #allow #signature #body))
        });
        let functions: Vec<_> = functions.collect();
        let [name, dialect] = [Item::Helpers, Item::Dialect(self.lowered.target)]
            .map(|it| self.lowered.layout.name(it));
        let docs = docs::line(format!(
            "The C++ in constraints and rules that opgen cannot translate. It is implemented for `{dialect}`."
        ));
        let missing = format!("missing hook: `impl {name} for {dialect}`");
        (!functions.is_empty()).then(|| {
            quote!(#docs #[diagnostic::on_unimplemented(message = #missing)] pub trait #name { #(#functions)* })
        })
    }

    /// The default of a helper that the runtime has as `function`.
    fn known_body(self, function: &str, hook: &Hook) -> TokenStream {
        let names = parameters(&hook.parameters).map(|(name, _)| name);
        let subclasses =
            known::subclasses(hook, self.model).into_iter().map(|all| quote!(&[#(#all),*]));
        let function = super::ident(function);
        quote!({ rt::expr::known::#function(cx #(, #names)* #(, #subclasses)*) })
    }

    /// The C++ of a helper, the number of its arguments, and its signature.
    pub fn helper(self, need: &Need) -> Option<(&str, usize, TokenStream)> {
        match need {
            Need::Helper(hook) => {
                Some((&hook.cpp, hook.parameters.len(), self.helper_signature(hook)))
            }
            Need::RuleHelper(hook) => {
                Some((&hook.cpp, hook.parameters.len(), self.rule_helper_signature(hook)))
            }
            _ => None,
        }
    }

    fn helper_signature(self, hook: &Hook) -> TokenStream {
        let parameters = parameters(&hook.parameters).map(|(name, rust)| quote!(#name: #rust));
        let result = match (hook.result, parameter(hook.result).1) {
            (HookType::Type | HookType::Attribute, rust) => self.option(rust),
            (HookType::Types, _) => self.option(self.vec(quote!(rt::Type))),
            (_, rust) => rust,
        };
        let name = Namespace::default().snake(&hook.name);
        quote!(fn #name(cx: &rt::Context #(, #parameters)*) -> #result)
    }

    /// The code that fills the hole of a helper.
    pub fn helper_code(self, hook: &Hook) -> TokenStream {
        let (dialect, helpers) =
            (self.path(Item::Dialect(self.lowered.target)), self.path(Item::Helpers));
        let function = Namespace::default().snake(&hook.name);
        function_code(quote!(<#dialect as #helpers>::#function), &hook.parameters)
    }

    /// Like [`Self::helper_code`], for a helper that the runtime knows. The dialect need not implement the trait.
    pub fn optional_helper_code(self, hook: &Hook) -> TokenStream {
        let (dialect, helpers) =
            (self.path(Item::Dialect(self.lowered.target)), self.path(Item::Helpers));
        let function = Namespace::default().snake(&hook.name);
        let code = function_code(quote!(T::#function), &hook.parameters);
        quote!({
            #[allow(dead_code)]
            struct Found<T>(T);
            impl<T> rt::NoHelper for Found<T> {}
            #[allow(dead_code)]
            impl<T: #helpers> Found<T> { const CODE: Option<rt::Code> = #code; }
            #[allow(unused_imports)]
            use rt::NoHelper as _;
            <Found<#dialect>>::CODE
        })
    }

    pub fn predicates_module(self) -> Option<TokenStream> {
        let functions = self.lowered.hooks.iter().enumerate().filter_map(|(hole, hook)| {
            let Need::Predicate(predicate) = &hook.need else { return None };
            let (name, subject, body) =
                (predicate_name(hole), parameter(predicate.subject).1, rust(&predicate.code));
            Some(quote! {
                pub fn #name(cx: &rt::Context, this: #subject) -> bool {
                    // The expression need not use both.
                    let _ = (cx, this);
                    #body
                }
            })
        });
        let functions: Vec<_> = functions.collect();
        (!functions.is_empty()).then(|| {
            let scope = self.rust_scope();
            quote!(mod predicates { #scope #(#functions)* })
        })
    }
}

pub fn predicate_name(hole: usize) -> Ident {
    format_ident!("rust_predicate_{hole}")
}

/// The code that calls `function` with typed arguments.
pub fn function_code(function: TokenStream, parameters: &[HookType]) -> TokenStream {
    let arguments = parameters.iter().zip((0..).map(number)).map(|(ty, position)| match ty {
        HookType::Integers | HookType::Types | HookType::Values => {
            quote!(&rt::take::<::std::vec::Vec<_>>(cx, args, #position)?)
        }
        _ => quote!(rt::take(cx, args, #position)?),
    });
    let args = if parameters.is_empty() { quote!(_) } else { quote!(args) };
    quote!(Some(rt::Code::Function(|cx, #args| rt::give(#function(cx #(, #arguments)*)))))
}

/// The name and the type of each parameter. A name that repeats gets a number.
pub fn parameters(types: &[HookType]) -> impl Iterator<Item = (Ident, TokenStream)> {
    types.iter().enumerate().map(|(position, &ty)| {
        let (name, rust) = parameter(ty);
        match types[..position].iter().filter(|&&earlier| earlier == ty).count() {
            0 => (format_ident!("{name}"), rust),
            earlier => (format_ident!("{name}{}", earlier + 1), rust),
        }
    })
}

/// The name and the type of a hook's parameter.
fn parameter(ty: HookType) -> (&'static str, TokenStream) {
    match ty {
        HookType::Bool => ("flag", quote!(bool)),
        HookType::Integer => ("number", quote!(i64)),
        HookType::Integers => ("numbers", quote!(&[i64])),
        HookType::String => ("text", quote!(&str)),
        HookType::Type => ("ty", quote!(rt::Type)),
        HookType::Types => ("types", quote!(&[rt::Type])),
        HookType::Attribute => ("attribute", quote!(rt::Attribute)),
        HookType::Value => ("value", quote!(rt::Value)),
        HookType::Values => ("values", quote!(&[rt::Value])),
        HookType::Operation => ("op", quote!(rt::Operation)),
        HookType::Region => ("region", quote!(rt::Region)),
        HookType::Block => ("block", quote!(rt::Block)),
    }
}
