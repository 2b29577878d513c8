//! An op's `build` functions.

use proc_macro2::TokenStream;
use quote::quote;

use super::accessors::holds_sizes;
use super::clauses::OpClauses;
use super::{Emitter, allow_many_parameters, docs, number};
use crate::lower::layout::Item;
use crate::lower::names::Namespace;
use crate::lower::slot_of;
use crate::ods::{Arity, Inference, Member, OpId};

impl Emitter<'_> {
    /// `build`, and for an op whose hook infers its results also `build_with_types`, since the hook may need regions
    /// that are yet to be filled, or accept other types than it gives.
    pub fn builders(self, id: OpId, clauses: &OpClauses) -> TokenStream {
        let (op, infers) = (&self.model[id], self.lowered.views.ops[&id].infers);
        let regions = if op.regions.is_empty() { "" } else { " Its regions are empty." };
        let docs = docs::line(format!("Creates the op at the builder's insertion point.{regions}"));
        let mut builders = self.builder(id, infers, clauses, quote!(build), docs);
        if infers && matches!(op.inference, Inference::Hook) && !op.results.is_empty() {
            let docs = docs::line("Like `build`, with these result types and no inference.");
            builders.extend(self.builder(id, false, clauses, quote!(build_with_types), docs));
        }
        builders
    }

    /// Takes the result types that are not inferred, then the operands and required attributes in declared
    /// order, then successors, the number of variadic regions, and clauses.
    fn builder(
        self,
        id: OpId,
        infers: bool,
        clauses: &OpClauses,
        function: TokenStream,
        docs: TokenStream,
    ) -> TokenStream {
        let op = &self.model[id];
        let results = (0..if infers { 0 } else { op.results.len() }).map(Member::Result);
        let members = results
            .chain(op.arguments.iter().map(|argument| argument.member))
            .chain((0..op.successors.len()).map(Member::Successor))
            .chain(
                (0..op.regions.len()).filter(|&i| op.regions[i].is_variadic).map(Member::Region),
            );

        let mut names = Namespace::parameters(&["builder", "clauses", "op"]);
        let (mut parameters, mut calls) = (Vec::new(), Vec::new());
        let (mut single_types, mut single_operands) = (Vec::new(), Vec::new());
        for member in members {
            if let Some(call) = clauses.calls.get(&member) {
                calls.push(call.clone());
                continue;
            }
            let mut parameter = |fallback: &str, suffix: &str, ty: TokenStream| {
                let written = op.name_of(member);
                let name = names.snake(&format!(
                    "{}{suffix}",
                    if written.is_empty() { fallback } else { written }
                ));
                parameters.push(quote!(#name: #ty));
                name
            };
            let mut group = |fallback, suffix: [&str; 2], element: TokenStream, arity| match arity {
                Arity::Single => {
                    let name = parameter(fallback, suffix[0], element);
                    match member {
                        Member::Result(_) => single_types.push(name.clone()),
                        Member::Operand(_) => single_operands.push(name.clone()),
                        _ => {}
                    }
                    quote!(&[#name])
                }
                Arity::Optional => {
                    let name = parameter(fallback, suffix[0], self.option(element));
                    quote!(#name.as_slice())
                }
                Arity::Variadic => {
                    let name = parameter(fallback, suffix[1], quote!(&[#element]));
                    quote!(#name)
                }
                Arity::VariadicOfVariadic { .. } => {
                    let name = parameter(fallback, suffix[1], quote!(&[&[#element]]));
                    quote!(#name)
                }
            };
            calls.push(match member {
                Member::Result(i) => {
                    let arity = op.results[i].arity;
                    let arity = if matches!(arity, Arity::VariadicOfVariadic { .. }) {
                        Arity::Variadic
                    } else {
                        arity
                    };
                    let types = group("result", ["_type", "_types"], quote!(rt::Type), arity);
                    quote!(results(#types))
                }
                Member::Operand(i) => {
                    let arity = op.operands[i].arity;
                    let values = group("operand", ["", ""], quote!(rt::Value), arity);
                    if matches!(arity, Arity::VariadicOfVariadic { .. }) {
                        quote!(nested_operands(#values))
                    } else {
                        quote!(operands(#values))
                    }
                }
                Member::Successor(i) => {
                    let arity =
                        if op.successors[i].is_variadic { Arity::Variadic } else { Arity::Single };
                    let blocks = group("successor", ["", ""], quote!(rt::Block), arity);
                    quote!(successors(#blocks))
                }
                Member::Region(_) => {
                    let count = parameter("region", "_count", quote!(usize));
                    quote!(regions(#count))
                }
                Member::Attribute(i) if holds_sizes(op, i) => continue,
                Member::Attribute(_) | Member::Property(_) => {
                    let slot = &self.lowered.views.ops[&id].slots[slot_of(op, member)];
                    let Some(repr) = slot.is_required().then_some(&slot.repr) else { continue };
                    let value = parameter("attribute", "", self.given_type(repr));
                    let (marker, slot) = (self.marker(repr), number(slot_of(op, member)));
                    quote!(slot::<#marker>(#slot, #value))
                }
            });
        }
        if clauses.is_parameter {
            let operands = self.path(Item::Operands(id));
            parameters.push(quote!(clauses: #operands));
        }
        calls.extend(clauses.unused.iter().cloned());

        // Half of all ops take nothing else, and one call is much quicker to compile than a chain.
        let body = match single_types.len() + single_operands.len() == calls.len() {
            true => quote!(rt::build(builder, &[#(#single_types),*], &[#(#single_operands),*])),
            false => quote!(rt::Draft::of::<Self>(builder) #(.#calls)* .view()),
        };
        let allow = allow_many_parameters(parameters.len() + 1);
        quote! {
            #docs
            #[inline]
            #allow
            pub fn #function(builder: &mut rt::Builder<'_> #(, #parameters)*) -> rt::Result<Self> {
                #body
            }
        }
    }
}
