//! An op's `build` functions.

use proc_macro2::TokenStream;
use quote::quote;

use super::accessors::holds_sizes;
use super::clauses::OpClauses;
use super::{Emitter, allow_many_parameters, docs, number};
use crate::lower::layout::Item;
use crate::lower::names::{Name, Namespace};
use crate::lower::slot_of;
use crate::ods::{Arity, Inference, Member, Op, OpId};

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

        let mut signature = Signature {
            op,
            names: Namespace::parameters(&["builder", "clauses", "op"]),
            parameters: Vec::new(),
            single_types: Vec::new(),
            single_operands: Vec::new(),
        };
        let call = |member| {
            clauses
                .calls
                .get(&member)
                .cloned()
                .or_else(|| self.draft_call(id, member, &mut signature))
        };
        let mut calls: Vec<_> = members.filter_map(call).collect();
        let Signature { mut parameters, single_types, single_operands, .. } = signature;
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

    /// Adds the parameter for `member`, if it has one, and gives the call that hands that to the draft.
    fn draft_call(
        self,
        id: OpId,
        member: Member,
        signature: &mut Signature<'_>,
    ) -> Option<TokenStream> {
        let op = &self.model[id];
        Some(match member {
            Member::Result(i) => {
                let arity = match op.results[i].arity {
                    Arity::VariadicOfVariadic { .. } => Arity::Variadic,
                    arity => arity,
                };
                let types = signature.group(self, member, quote!(rt::Type), arity);
                quote!(results(#types))
            }
            Member::Operand(i) => {
                let arity = op.operands[i].arity;
                let values = signature.group(self, member, quote!(rt::Value), arity);
                match arity {
                    Arity::VariadicOfVariadic { .. } => quote!(nested_operands(#values)),
                    _ => quote!(operands(#values)),
                }
            }
            Member::Successor(i) => {
                let arity =
                    if op.successors[i].is_variadic { Arity::Variadic } else { Arity::Single };
                let blocks = signature.group(self, member, quote!(rt::Block), arity);
                quote!(successors(#blocks))
            }
            Member::Region(_) => {
                let count = signature.parameter(member, true, quote!(usize));
                quote!(regions(#count))
            }
            Member::Attribute(i) if holds_sizes(op, i) => return None,
            Member::Attribute(_) | Member::Property(_) => {
                let slot = &self.lowered.views.ops[&id].slots[slot_of(op, member)];
                let repr = slot.is_required().then_some(&slot.repr)?;
                let value = signature.parameter(member, false, self.given_type(repr));
                let (marker, slot) = (self.marker(repr), number(slot_of(op, member)));
                quote!(slot::<#marker>(#slot, #value))
            }
        })
    }
}

/// The parameters of a `build` so far.
struct Signature<'m> {
    op: &'m Op,
    names: Namespace,
    parameters: Vec<TokenStream>,
    single_types: Vec<Name>,
    single_operands: Vec<Name>,
}

impl Signature<'_> {
    fn parameter(&mut self, member: Member, is_plural: bool, ty: TokenStream) -> Name {
        let (fallback, suffix) = match member {
            Member::Result(_) => ("result", if is_plural { "_types" } else { "_type" }),
            Member::Operand(_) => ("operand", ""),
            Member::Successor(_) => ("successor", ""),
            Member::Region(_) => ("region", "_count"),
            Member::Attribute(_) | Member::Property(_) => ("attribute", ""),
        };
        let written = Some(self.op.name_of(member).as_str()).filter(|it| !it.is_empty());
        let name = self.names.snake(&format!("{}{suffix}", written.unwrap_or(fallback)));
        self.parameters.push(quote!(#name: #ty));
        name
    }

    /// Adds the parameter for some `element`s, and gives them as a slice.
    fn group(
        &mut self,
        emitter: Emitter<'_>,
        member: Member,
        element: TokenStream,
        arity: Arity,
    ) -> TokenStream {
        let (is_plural, ty) = match arity {
            Arity::Single => (false, element),
            Arity::Optional => (false, emitter.option(element)),
            Arity::Variadic => (true, quote!(&[#element])),
            Arity::VariadicOfVariadic { .. } => (true, quote!(&[&[#element]])),
        };
        let name = self.parameter(member, is_plural, ty);
        match (arity, member) {
            (Arity::Single, Member::Result(_)) => self.single_types.push(name.clone()),
            (Arity::Single, Member::Operand(_)) => self.single_operands.push(name.clone()),
            _ => {}
        }
        match arity {
            Arity::Single => quote!(&[#name]),
            Arity::Optional => quote!(#name.as_slice()),
            _ => quote!(#name),
        }
    }
}
