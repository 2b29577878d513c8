//! What rules need of Rust: a function for each set, the signatures of their hooks, and the Rust that they hold.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::helpers::parameters;
use super::{Emitter, docs, number, rust};
use crate::lower::Need;
use crate::lower::layout::{Home, Item, Place};
use crate::lower::names::Namespace;
use crate::ods::cpp::{Access, HookType, RuleFunction, RuleHook};

impl Emitter<'_> {
    pub fn rules_module(self) -> Option<TokenStream> {
        let sets = self.lowered.rule_sets.iter().zip((0..).map(number)).map(|(set, index)| {
            let rules: Vec<_> = set.rules.iter().map(|name| format!("`{name}`")).collect();
            let (name, docs) = (&set.name, docs::line(format!("A set of rules: {}.", rules.join(", "))));
            quote!(#docs pub fn #name() -> rt::Patterns { rt::rule_patterns(&super::link::MODULE, Some(#index)) })
        });
        let docs = docs::line(
            "The rewrite rules that the `.td` file declares. One that lacks a hook is left out.",
        );
        let all = docs::line("All the rules.");
        let is_wanted = !self.lowered.rule_sets.is_empty() || self.lowered.schema.outline.has_rules;
        // A bundled dialect's rules are canonicalizations, and no part of its API.
        (is_wanted && !self.lowered.schema.outline.is_bundled).then(|| {
            quote! {
                #docs
                pub mod rules {
                    use super::rt;

                    #all
                    pub fn all() -> rt::Patterns {
                        rt::rule_patterns(&super::link::MODULE, None)
                    }

                    #(#sets)*
                }
            }
        })
    }

    pub fn rule_helper_signature(self, hook: &RuleHook) -> TokenStream {
        let types: Vec<_> = hook.parameters.iter().map(|(ty, _)| *ty).collect();
        let listed =
            parameters(&types).zip(&hook.parameters).map(|((name, ty), (_, may_be_absent))| {
                let ty = if *may_be_absent { self.option(ty) } else { ty };
                quote!(#name: #ty)
            });
        let results: Vec<_> = parameters(&hook.results)
            .zip(&hook.results)
            .map(|((_, ty), own)| match own {
                HookType::Types => self.vec(quote!(rt::Type)),
                HookType::Values => self.vec(quote!(rt::Value)),
                _ => ty,
            })
            .collect();
        let result = match &results[..] {
            [only] if hook.may_give_nothing => self.option(only.clone()),
            [only] => only.clone(),
            _ => quote!((#(#results),*)),
        };
        let (first, result) = match hook.access {
            Access::Rewriter if results.is_empty() => {
                (quote!(rw: &mut rt::Rewriter<'_>), quote!(rt::Match))
            }
            Access::Rewriter => (quote!(rw: &mut rt::Rewriter<'_>), quote!(rt::Match<#result>)),
            Access::Context if hook.results == [HookType::Bool] => {
                (quote!(cx: &rt::Context), result)
            }
            Access::Context => (quote!(cx: &rt::Context), self.option(result)),
        };
        let name = Namespace::default().snake(&hook.name);
        quote!(fn #name(#first #(, #listed)*) -> #result)
    }

    /// The code that fills the hole of a rule's helper.
    pub fn rule_helper_code(self, hook: &RuleHook) -> TokenStream {
        let (dialect, helpers) =
            (self.path(Item::Dialect(self.lowered.target)), self.path(Item::Helpers));
        let function = Namespace::default().snake(&hook.name);
        let arguments =
            hook.parameters.iter().zip((0..).map(number)).map(|((ty, _), position)| match ty {
                HookType::Integers | HookType::Types | HookType::Values => {
                    quote!(&rt::take_held::<::std::vec::Vec<_>>(cx, args, #position)?)
                }
                HookType::String => {
                    quote!(&rt::take_held::<::std::string::String>(cx, args, #position)?)
                }
                _ => quote!(rt::take_held(cx, args, #position)?),
            });
        let args = if hook.parameters.is_empty() { quote!(_) } else { quote!(args) };
        let call = quote!(<#dialect as #helpers>::#function(cx #(, #arguments)*));
        filling(hook.access, quote!(|cx, #args| rt::Returned::returned(#call, cx)))
    }

    /// The code that fills the hole of a `RustCall` or a `RustConstraint`.
    pub fn rule_function_code(self, hole: usize, function: &RuleFunction) -> TokenStream {
        let name = function_name(hole);
        filling(function.access, quote!(super::rule_functions::#name))
    }

    pub fn rule_functions_module(self) -> Option<TokenStream> {
        let functions = self.lowered.hooks.iter().enumerate().filter_map(|(hole, hook)| {
            let Need::RuleFunction(function) = &hook.need else { return None };
            let (name, code) = (function_name(hole), rust(&function.code));
            let first = match function.access {
                Access::Context => quote!(&rt::Context),
                Access::Rewriter => quote!(&mut rt::Rewriter<'_>),
            };
            // This gives a closure the type of its first parameter.
            let others = (0..function.arguments).map(|_| quote!(_));
            let ty = function.is_closure().then(|| quote!(: fn(#first #(, #others)*) -> _));
            let arguments = (0..function.arguments).map(number);
            let args = if function.arguments == 0 { quote!(_) } else { quote!(args) };
            Some(quote! {
                pub fn #name(cx: #first, #args: &[rt::Held]) -> rt::Match<rt::Held> {
                    let function #ty = #code;
                    rt::Returned::returned(function(cx #(, rt::take_held(cx, args, #arguments)?)*), cx)
                }
            })
        });
        let functions: Vec<_> = functions.collect();
        let bundled = self.lowered.dependencies.iter().filter_map(|&id| {
            match self.lowered.layout.home(Item::Dialect(id)) {
                Home::Extern(Place::Bundled(module)) => Some(module),
                _ => None,
            }
        });
        let scope = self.rust_scope();
        (!functions.is_empty()).then(|| {
            quote! {
                mod rule_functions {
                    #scope
                    #[allow(unused_imports)]
                    use rt::runtime::{rewrite::* #(, dialects::#bundled::*)*};

                    #(#functions)*
                }
            }
        })
    }
}

fn filling(access: Access, function: TokenStream) -> TokenStream {
    match access {
        Access::Context => quote!(Some(rt::Code::RuleTest(#function))),
        Access::Rewriter => quote!(Some(rt::Code::RuleCall(#function))),
    }
}

fn function_name(hole: usize) -> Ident {
    format_ident!("rule_function_{hole}")
}
