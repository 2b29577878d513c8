//! The Rust that `opgen hooks` prints for an author to paste beside `include_dialect!`.

use std::collections::BTreeSet;

use proc_macro2::{Group, Ident, TokenStream, TokenTree};
use quote::quote;

use super::{Emitter, docs, ident};
use crate::lower::hooks::{AttributeSite, Need};
use crate::lower::layout::{Home, Item};
use crate::lower::views::TraitHome;
use crate::ods::InterfaceId;
use crate::ods::cpp::CppType;
use crate::ods::cpp::builtins::builtin;
use crate::ods::words::one_line;

/// The runtime's names that a signature may hold, by module. Those of builtin views are in the C++ tables.
const EXPORTS: &[(&str, &str)] = &[
    (
        "",
        "Attribute Block Builder Context Diagnostic Identifier Invalid Location NamedAttribute Operation \
         OperationState Region Result Type Value",
    ),
    (
        "hooks",
        "InferTypes OpSyntax Syntax SyntaxWith Verify VerifyArgumentAttribute VerifyClause \
         VerifyInterface VerifyOpAttribute VerifyParameters VerifyRegions VerifyResultAttribute \
         VerifyTrait",
    ),
    ("interfaces", "BranchPoint Callee Effect RegionSuccessor Speculatability"),
    ("pass", "Analyses Pass"),
    ("rewrite", "Match Rewriter"),
    ("text", "Operand Parser Printer"),
];

/// One hook, with `todo!()` for each body.
pub struct Skeleton {
    pub code: TokenStream,
    /// What the code takes from `opgen_runtime`, as a module and a name.
    pub imports: BTreeSet<(&'static str, String)>,
}

impl Emitter<'_> {
    pub fn skeleton(self, need: &Need) -> Skeleton {
        let mut imports = BTreeSet::new();
        let tokens = self.with_public_names(self.skeleton_tokens(need), &mut imports);
        Skeleton { code: tokens, imports }
    }

    fn skeleton_tokens(self, need: &Need) -> TokenStream {
        let Some((hook, on, methods)) = self.hook_parts(need) else { return TokenStream::new() };
        let fields = match *need {
            Need::Directive(index) => self.directive_fields(index),
            _ => Vec::new(),
        };
        let fields = fields.into_iter().map(|field| {
            let field = field.to_string().replace("rt :: ", "").replace(' ', "");
            docs::line(format!("- `{}`", field.replacen(':', ": ", 1)))
        });
        let methods = methods.into_iter().map(|token| match token {
            TokenTree::Punct(end) if end.as_char() == ';' => quote!({ todo!() }),
            other => quote!(#other),
        });
        quote!(#(#fields)* impl #hook for #on { #(#methods)* })
    }

    /// The trait, what implements it, and its methods, each followed by `;`.
    fn hook_parts(self, need: &Need) -> Option<(TokenStream, TokenStream, TokenStream)> {
        let (cx, parser) = (quote!(cx: &rt::Context), quote!(p: &mut rt::Parser<'_>));
        let printer = quote!(p: &mut rt::Printer<'_>);
        let syntax = quote!(fn parse(#parser) -> rt::Result<Self>; fn print(&self, #printer););
        let (op, data) = (|id| self.path(Item::Op(id)), |id| self.path(Item::Data(id)));
        Some(match *need {
            Need::OpSyntax(id) => (
                quote!(rt::OpSyntax),
                op(id),
                quote! {
                    fn parse(#parser, state: &mut rt::OperationState) -> rt::Result;
                    fn print(self, #printer);
                },
            ),
            Need::Verify(id) => {
                (quote!(rt::Verify), op(id), quote!(fn verify_op(self, #cx) -> rt::Result;))
            }
            Need::VerifyRegions(id) => (
                quote!(rt::VerifyRegions),
                op(id),
                quote!(fn verify_regions(self, #cx) -> rt::Result;),
            ),
            Need::InferTypes(id) => {
                let types = self.vec(quote!(rt::Type));
                let method = quote!(fn infer_result_types(self, #cx) -> rt::Result<#types>;);
                (quote!(rt::InferTypes), op(id), method)
            }
            Need::DataSyntax(id) => (quote!(rt::Syntax), data(id), syntax),
            Need::VerifyParameters(id) => {
                let method =
                    quote!(fn verify_parameters(self, #cx) -> rt::Result<(), rt::Invalid>;);
                (quote!(rt::VerifyParameters), data(id), method)
            }
            Need::VerifyClause(id) => (
                quote!(rt::VerifyClause),
                self.path(Item::ClauseOps(id)),
                quote!(fn verify_clause(&self, #cx, op: rt::Operation) -> rt::Result;),
            ),
            Need::VerifyAttribute(site) => {
                let (hook, function) = (ident(site.hook().0), ident(site.hook().1));
                let owner = match site {
                    AttributeSite::Op => quote!(op: rt::Operation),
                    _ => quote!(function: rt::Operation, index: usize),
                };
                (
                    quote!(rt::#hook),
                    self.path(Item::Dialect(self.lowered.target)),
                    quote!(fn #function(#cx, #owner, attribute: rt::NamedAttribute) -> rt::Result;),
                )
            }
            Need::VerifyTrait(ref marker) => (
                quote!(rt::VerifyTrait),
                quote!(traits::#marker),
                quote!(fn verify_trait(#cx, op: rt::Operation, parameters: &str) -> rt::Result;),
            ),
            Need::Directive(index) => {
                let directive = &self.lowered.views.directives[index];
                let name = &directive.name;
                match &directive.inputs {
                    None => (quote!(rt::Syntax), quote!(directives::#name), syntax),
                    Some(inputs) => (
                        quote!(rt::SyntaxWith<directives::#inputs>),
                        quote!(directives::#name),
                        quote! {
                            fn parse(#parser, inputs: &directives::#inputs) -> rt::Result<Self>;
                            fn print(&self, #printer, inputs: &directives::#inputs);
                        },
                    ),
                }
            }
            Need::Implement(id, implementer) => {
                (self.interface_path(id), self.path(implementer), self.required_methods(id))
            }
            Need::VerifyInterface(id) => {
                let interface = self.path(Item::Interface(id));
                let method = quote!(fn verify_interface(&self, #cx) -> rt::Result;);
                (quote!(rt::VerifyInterface), quote!(dyn #interface), method)
            }
            Need::Pass(_, ref name) => {
                let parameters =
                    quote!(cx: &mut rt::Context, op: rt::Operation, analyses: &mut rt::Analyses);
                (
                    quote!(rt::Pass),
                    quote!(passes::#name),
                    quote!(fn run(&self, #parameters) -> rt::Result;),
                )
            }
            _ if let Some((cpp, _, signature)) = self.helper(need) => {
                let docs = docs::line(format!("`{}`", one_line(cpp)));
                let dialect = self.path(Item::Dialect(self.lowered.target));
                (self.path(Item::Helpers), dialect, quote!(#docs #signature;))
            }
            _ => return None,
        })
    }

    /// The methods of an interface that have no default, each followed by `;`.
    fn required_methods(self, id: InterfaceId) -> TokenStream {
        let interface = &self.model[id];
        if self.lowered.views.interfaces[&id].home != TraitHome::Runtime {
            let required = self.interface_methods(id).filter(|(.., body)| body.is_none());
            return required.map(|(_, signature, _)| quote!(#signature;)).collect();
        }
        let (this, vec) =
            (quote!(&self, cx: &rt::Context), self.std("Vec", quote!(::std::vec::Vec)));
        let (lending, values) = (quote!(&self, cx: &'cx rt::Context), quote!(&'cx [rt::Value]));
        match &*interface.cpp_name.class {
            "BranchOpInterface" => {
                quote!(fn successor_operands<'cx>(#lending, index: usize) -> #values;)
            }
            "CallOpInterface" => quote! {
                fn call_target(#this) -> rt::Callee;
                fn call_arguments<'cx>(#lending) -> #values;
            },
            "CallableOpInterface" => quote!(fn signature(#this) -> rt::FunctionType;),
            "CastOpInterface" => {
                quote!(fn can_cast(#this, inputs: &[rt::Type], outputs: &[rt::Type]) -> bool;)
            }
            "ConditionallySpeculatable" => {
                quote!(fn speculatability(#this) -> rt::Speculatability;)
            }
            "MemoryEffectOpInterface" => quote!(fn effects(#this) -> #vec<rt::Effect>;),
            "RegionBranchOpInterface" => {
                quote!(fn successor_regions(#this, point: rt::BranchPoint) -> #vec<rt::RegionSuccessor>;)
            }
            "RegionKindInterface" => quote!(fn is_graph_region(#this, index: usize) -> bool;),
            "SymbolUserAttrInterface" => {
                quote!(fn verify_symbol_uses(#this, op: rt::Operation) -> rt::Result;)
            }
            "SymbolUserOpInterface" => quote!(fn verify_symbol_uses(#this) -> rt::Result;),
            _ => TokenStream::new(),
        }
    }

    /// Replaces each `rt::` path, which only generated code can use, by a name to import, or by a
    /// full path where the dialect has that name itself.
    fn with_public_names(
        self,
        tokens: TokenStream,
        imports: &mut BTreeSet<(&'static str, String)>,
    ) -> TokenStream {
        let tokens: Vec<_> = tokens.into_iter().collect();
        let (mut rest, mut out) = (&*tokens, TokenStream::new());
        let mut follows_separator = false;
        while let Some(first) = rest.first() {
            use TokenTree::{Ident as Name, Punct};
            let (name, module, length) = match rest {
                [Name(rt), _, _, Name(module), _, _, Name(name), ..]
                    if rt == "rt" && module == "interfaces" =>
                {
                    (Some(name), Some("interfaces"), 7)
                }
                [Name(rt), _, _, Name(module), ..] if rt == "rt" && module == "runtime" => {
                    out.extend(quote!(opgen_runtime));
                    (rest, follows_separator) = (&rest[4..], false);
                    continue;
                }
                [Name(rt), _, _, Name(name), ..] if rt == "rt" => {
                    (Some(name), runtime_module(name), 4)
                }
                // Rust from a `.td` file has the runtime's names in scope.
                [Name(name), ..] if !follows_separator && !self.defines(name) => {
                    (Some(name), runtime_module(name), 1)
                }
                _ => (None, None, 1),
            };
            out.extend(match (name.zip(module), first) {
                (Some((name, module)), _) if self.defines(name) => {
                    let module = (!module.is_empty()).then(|| ident(module)).into_iter();
                    quote!(opgen_runtime:: #(#module::)* #name)
                }
                (Some((name, module)), _) => {
                    imports.insert((module, name.to_string()));
                    quote!(#name)
                }
                (None, Name(bare))
                    if name.is_some()
                        && let Some(item) = self.extern_item(bare) =>
                {
                    self.with_public_names(self.path(item), imports)
                }
                (None, TokenTree::Group(group)) => {
                    let inner = self.with_public_names(group.stream(), imports);
                    let group = Group::new(group.delimiter(), inner);
                    quote!(#group)
                }
                (None, _) => rest[..length].iter().cloned().collect(),
            });
            follows_separator = matches!(
                tokens[..tokens.len() - rest.len() + length],
                [.., Punct(ref a), Punct(ref b)] if [a.as_char(), b.as_char()] == [':'; 2]
            );
            rest = &rest[length..];
        }
        out
    }

    /// Whether the generated module itself has an item of this name.
    fn defines(self, name: &Ident) -> bool {
        let layout = &self.lowered.layout;
        layout.named(&name.to_string()).any(|item| matches!(layout.home(item), Home::Root))
    }

    /// The first item of this name that another crate has.
    fn extern_item(self, name: &Ident) -> Option<Item> {
        let layout = &self.lowered.layout;
        layout.named(&name.to_string()).filter(|&item| layout.is_extern(item)).min()
    }
}

/// The module of the runtime that exports this name. The root is `""`.
fn runtime_module(name: &Ident) -> Option<&'static str> {
    let name = name.to_string();
    let listed = EXPORTS.iter().find(|(_, names)| names.split(' ').any(|known| known == name));
    listed.map(|(module, _)| *module).or_else(|| match builtin(&name)? {
        CppType::Type(_) => Some("types"),
        _ => Some("attributes"),
    })
}
