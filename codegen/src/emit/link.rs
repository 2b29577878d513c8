//! The `link` module: the schema's bytes, and the code for its holes.
//!
//! `rt::Found<T>::HOOK` is the hook if `T` implements it, and `None` otherwise. So every hook that is written is used,
//! and one that is promised is also named by its trait, for rustc to report if it is missing.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::helpers::{function_code, predicate_name};
use super::{Emitter, ident, number, rust};
use crate::lower::layout::Item;
use crate::lower::names::Name;
use crate::lower::views::Implementation;
use crate::lower::{Hook, Need};

impl Emitter<'_> {
    pub fn link_module(self) -> TokenStream {
        let (this, lowered) = (self.child(), self.lowered);
        let (schema, dialect) =
            (Literal::byte_string(&lowered.encode()), this.path(Item::Dialect(lowered.target)));
        let ops = self.model.ops_of(lowered.target).map(|(id, _)| this.path(Item::Op(id)));
        let data = lowered.data.iter().map(|&id| this.path(Item::Data(id)));
        let holes = lowered.hooks.iter().enumerate().filter_map(|(hole, hook)| {
            let (code, hole) = (this.code(hole, hook)?, number(hole));
            Some(quote!((#hole, #code)))
        });
        let dependencies = lowered.dependencies.iter().map(|&id| this.path(Item::Dialect(id)));
        let (interfaces, guards) =
            (this.attachments(), lowered.hooks.iter().filter_map(|hook| this.guard(hook)));
        let (initialize, initializer) = this.initializer().unzip();
        let (translated, translated_views) = this.translated_interfaces();
        quote! {
            mod link {
                use super::rt;
                #[allow(unused_imports)]
                use rt::NotFound as _;

                pub static MODULE: rt::Module = rt::Module::new(#schema, &HOOKS);

                static HOOKS: rt::Hooks = rt::Hooks {
                    dialect: rt::dialect_hooks!(#dialect),
                    ops: rt::op_hooks!(#(#ops),*),
                    data: &[#(<#data as rt::DataView>::def),*],
                    holes: &[#(#holes),*],
                    dependencies: &[#(<#dependencies as rt::Dialect>::module),*],
                    setup: &[#(#translated,)* #(#interfaces,)* #initialize],
                };

                #initializer
                #(#translated_views)*
                #(#guards)*
            }
        }
    }

    /// What makes each interface available, in the order in which they verify.
    fn attachments(self) -> Vec<TokenStream> {
        let (views, mut all) = (&self.lowered.views, Vec::new());
        let paths = |all: &[Implementation]| {
            all.iter().map(|it| self.interface_path(it.interface)).collect::<Vec<_>>()
        };
        let mut attach = |implementer, interfaces: Vec<TokenStream>| {
            let view = self.path(implementer);
            all.extend(
                interfaces
                    .iter()
                    .map(|interface| quote!(<rt::Found<dyn #interface, #view>>::ATTACH)),
            );
        };
        for (id, _) in self.model.ops_of(self.lowered.target) {
            let whole = views.ops[&id].clauses.iter().filter(|binding| binding.is_whole);
            attach(Item::Op(id), paths(&views.ops[&id].interfaces));
            attach(
                Item::Op(id),
                whole.map(|binding| self.path(Item::HasClause(binding.clause))).collect(),
            );
        }
        for (id, view) in self.lowered.data.iter().filter_map(|id| Some((*id, views.data.get(id)?)))
        {
            attach(Item::Data(id), paths(&view.interfaces));
        }
        all
    }

    /// The dialect's `RustInitializer`: its entry in the setup, and its function.
    fn initializer(self) -> Option<(TokenStream, TokenStream)> {
        let body = rust(self.model[self.lowered.target].rust_initializer.as_ref()?);
        let scope = self.rust_scope();
        let function = quote! {
            fn initialize(cx: &mut rt::Context) {
                #scope
                #body
            }
        };
        Some((quote!(Some(initialize)), function))
    }

    /// The code that fills a hole. The hooks of an op, a type, an attribute or the dialect are found with their owner.
    fn code(self, hole: usize, hook: &Hook) -> Option<TokenStream> {
        let directive = |module: TokenStream, name: &Name, inputs: &Option<Name>| match inputs {
            None => quote!(<rt::Found<#module directives::#name>>::DIRECTIVE),
            Some(inputs) => {
                quote!(<rt::Found<#module directives::#name, #module directives::#inputs>>::DIRECTIVE_WITH)
            }
        };
        Some(match hook.need {
            Need::Directive(index) => {
                let own = &self.lowered.views.directives[index];
                directive(quote!(super::), &own.name, &own.inputs)
            }
            Need::ExternDirective(dialect, ref name, ref inputs) => {
                directive(self.module_of(Item::Dialect(dialect)), name, inputs)
            }
            Need::VerifyTrait(ref marker) => {
                quote!(<rt::Found<super::traits::#marker>>::VERIFY_TRAIT)
            }
            // One that is written runs with its interface, in the place of the runtime's.
            Need::VerifyInterface(id) if hook.built_in.is_some() => {
                let interface = self.interface_path(id);
                quote!(match <rt::Found<dyn #interface>>::VERIFY_INTERFACE {
                    Some(_) => Some(rt::Code::Check(|_, _, _| Ok(()))),
                    None => None,
                })
            }
            Need::ClauseCheck(op, clause) => {
                let [view, has, fields] =
                    [Item::Op(op), Item::HasClause(clause), Item::ClauseOps(clause)]
                        .map(|item| self.path(item));
                let (_, all) = self.clause_names(clause);
                quote!(Some(rt::Code::Check(|cx, op, _| {
                    rt::verify_clause(cx, op, <#view as #has>::#all, <rt::Found<#fields>>::VERIFY_CLAUSE)
                })))
            }
            Need::Helper(ref helper) if hook.built_in.is_some() => {
                self.optional_helper_code(helper)
            }
            Need::Helper(ref helper) if hook.is_promised => self.helper_code(helper),
            Need::RuleHelper(ref helper) if hook.is_promised => self.rule_helper_code(helper),
            Need::RuleFunction(ref function) => self.rule_function_code(hole, function),
            Need::Predicate(ref predicate) => {
                let name = predicate_name(hole);
                function_code(quote!(super::predicates::#name), &[predicate.subject])
            }
            _ => return None,
        })
    }

    /// An item that fails to compile if a promised hook is missing, or if one is written that cannot be used.
    fn guard(self, hook: &Hook) -> Option<TokenStream> {
        if !hook.is_promised {
            let found = match hook.need {
                Need::DataSyntax(id) => {
                    let view = self.path(Item::Data(id));
                    quote!(<rt::Found<#view>>::DATA_SYNTAX)
                }
                Need::Directive(index) if self.lowered.views.directives[index].shapes_data => {
                    self.code(0, hook)?
                }
                _ => return None,
            };
            let name = &hook.name;
            let message = format!(
                "this hook gives a type its view, so the build script must name it: .hook({name:?})"
            );
            return Some(quote!(
                const _: () = assert!(#found.is_none(), #message);
            ));
        }
        if !hook.is_to_write() {
            return None;
        }
        let method = |on: TokenStream, hook: &str, method: &str| {
            let (hook, method) = (ident(hook), ident(method));
            quote!(<#on as rt::hooks::#hook>::#method)
        };
        let (op, data) = (|id| self.path(Item::Op(id)), |id| self.path(Item::Data(id)));
        let required = match hook.need {
            Need::OpSyntax(id) => method(op(id), "OpSyntax", "print"),
            Need::Verify(id) => method(op(id), "Verify", "verify_op"),
            Need::VerifyRegions(id) => method(op(id), "VerifyRegions", "verify_regions"),
            Need::InferTypes(id) => method(op(id), "InferTypes", "infer_result_types"),
            Need::DataSyntax(id) => method(data(id), "Syntax", "print"),
            Need::VerifyParameters(id) => method(data(id), "VerifyParameters", "verify_parameters"),
            Need::VerifyClause(id) => {
                method(self.path(Item::ClauseOps(id)), "VerifyClause", "verify_clause")
            }
            Need::VerifyTrait(ref marker) => {
                method(quote!(super::traits::#marker), "VerifyTrait", "verify_trait")
            }
            Need::VerifyAttribute(site) => {
                method(self.path(Item::Dialect(self.lowered.target)), site.hook().0, site.hook().1)
            }
            Need::VerifyInterface(id) => {
                let interface = self.interface_path(id);
                method(quote!(dyn #interface), "VerifyInterface", "verify_interface")
            }
            Need::Directive(index) => {
                let directive = &self.lowered.views.directives[index];
                let name = &directive.name;
                match &directive.inputs {
                    None => method(quote!(super::directives::#name), "Syntax", "print"),
                    Some(inputs) => {
                        quote!(<super::directives::#name as rt::hooks::SyntaxWith<super::directives::#inputs>>::print)
                    }
                }
            }
            Need::Pass(_, ref name) => quote!(<super::passes::#name as rt::pass::Pass>::run),
            Need::Implement(id, implementer) => {
                let (interface, view) = (self.interface_path(id), self.path(implementer));
                quote!(rt::Context::attach::<dyn #interface, #view>)
            }
            _ => return None,
        };
        Some(quote!(const _: () = { _ = #required; };))
    }
}
