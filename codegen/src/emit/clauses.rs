//! The ClauseOps mixins: a struct and a trait for each OpenMP clause, and a struct of clauses for each op.

use proc_macro2::TokenStream;
use quote::quote;
use rustc_hash::FxHashMap;

use super::accessors::Accessors;
use super::interfaces::interface_impls;
use super::{Emitter, allow_method_name, docs, number};
use crate::lower::layout::Item;
use crate::lower::names::{Name, Namespace};
use crate::lower::slot_of;
use crate::lower::views::{ClauseBinding, ClauseField, Count, Repr, StoredView};
use crate::ods::{ClauseId, Docs, Member, Op, OpId};

/// What an op's clauses add to its code.
#[derive(Default)]
pub struct OpClauses {
    /// The builder takes the op's `Operands`.
    pub is_parameter: bool,
    /// The builder's call for each argument that a clause's field gives.
    pub calls: FxHashMap<Member, TokenStream>,
    /// The builder's calls that refuse a field for which the op has no argument.
    pub unused: Vec<TokenStream>,
    pub method: Option<TokenStream>,
    pub items: TokenStream,
}

/// The name of a parameter that holds the context.
fn context(is_used: bool) -> TokenStream {
    if is_used { quote!(cx) } else { quote!(_) }
}

impl Emitter<'_> {
    /// The names of a clause's fields, and of the method that gives them all.
    pub fn clause_names(self, id: ClauseId) -> (Vec<Name>, Name) {
        let (clause, mut names) = (&self.model[id], Namespace::default());
        let fields = names
            .snakes(&clause.arguments.iter().map(|argument| &*argument.name).collect::<Vec<_>>());
        (fields, names.snake(&format!("{}_clause", clause.name)))
    }

    /// The signature of the `Has...Clause` method for one argument.
    fn clause_accessor(self, field: &ClauseField, name: &Name) -> TokenStream {
        let reference = quote!(&'c);
        let (ty, borrows) = match *field {
            ClauseField::Operand(arity) => (
                self.values_type(arity, &reference),
                matches!(arity.into(), Count::Many | Count::Nested),
            ),
            ClauseField::Stored(ref slot) => {
                (self.slot_type(slot, &reference), slot.repr.borrows())
            }
        };
        match borrows {
            true => quote!(fn #name<'c>(&self, cx: &'c rt::Context) -> #ty),
            false => quote!(fn #name(&self, cx: &rt::Context) -> #ty),
        }
    }

    pub fn clause(self, id: ClauseId) -> TokenStream {
        let clause = &self.model[id];
        let [name, has] =
            [Item::ClauseOps(id), Item::HasClause(id)].map(|item| self.lowered.layout.name(item));
        let (names, all) = self.clause_names(id);
        let (mut fields, mut accessors) = (Vec::new(), Vec::new());
        for ((argument, field), name) in
            clause.arguments.iter().zip(&self.lowered.views.clauses[&id]).zip(&names)
        {
            let ty = match field {
                &ClauseField::Operand(arity) => match arity.into() {
                    Count::One | Count::Optional => self.option(quote!(rt::Value)),
                    Count::Many => self.vec(quote!(rt::Value)),
                    Count::Nested => self.vec(self.vec(quote!(rt::Value))),
                },
                ClauseField::Stored(StoredView { repr, .. })
                    if repr.is_list() || *repr == Repr::Flag =>
                {
                    self.owned_type(repr)
                }
                ClauseField::Stored(slot) => self.option(self.owned_type(&slot.repr)),
            };
            let docs = docs::line(format!("The argument `{}`.", argument.name));
            let (allow, signature) = (allow_method_name(name), self.clause_accessor(field, name));
            fields.push(quote!(#docs pub #name: #ty));
            accessors.push(quote!(#docs #allow #signature;));
        }
        let about = Docs { summary: String::new(), description: clause.description.to_string() };
        let docs = docs::item(&format!("The arguments of the `{}` clause", clause.name), &about);
        let has_docs = docs::line(format!(
            "An op that has the `{}` clause. It can also be asked of any op, as an interface.",
            clause.name
        ));
        let interface = interface_impls(has, has.plain(), quote!(Operation), None);
        quote! {
            #docs
            #[derive(Clone, Debug, Default, PartialEq)]
            pub struct #name { #(#fields),* }

            #has_docs
            pub trait #has: rt::AsOperation {
                #(#accessors)*

                /// A copy of all of the clause's arguments.
                fn #all(&self, cx: &rt::Context) -> #name;
            }

            #interface
        }
    }

    pub fn op_clauses(self, id: OpId, accessors: &Accessors) -> OpClauses {
        let (op, bindings) = (&self.model[id], &self.lowered.views.ops[&id].clauses);
        let mut result = OpClauses::default();
        if op.openmp.is_none() {
            return result;
        }
        let [view, operands] =
            [Item::Op(id), Item::Operands(id)].map(|item| self.lowered.layout.name(item));
        let mut names = Namespace::default();
        let (mut fields, mut reads) = (Vec::new(), Vec::new());
        for binding in bindings {
            let clause = binding.clause;
            let (field, ty) =
                (names.snake(&self.model[clause].name), self.path(Item::ClauseOps(clause)));
            let docs = docs::line(format!("The `{}` clause.", self.model[clause].name));
            fields.push(quote!(#docs pub #field: #ty));
            let mut read = self.bind_clause(op, binding, &field, &mut result);
            if binding.is_whole {
                let (has, (_, all)) =
                    (self.path(Item::HasClause(clause)), self.clause_names(clause));
                result.items.extend(self.has_clause_impl(id, binding, accessors, read));
                read = quote!(#has::#all(&self, cx));
            }
            reads.push(quote!(#field: #read));
            result.items.extend(quote! {
                impl ::core::convert::AsRef<#ty> for #operands {
                    #[inline]
                    fn as_ref(&self) -> &#ty { &self.#field }
                }

                impl ::core::convert::AsMut<#ty> for #operands {
                    #[inline]
                    fn as_mut(&mut self) -> &mut #ty { &mut self.#field }
                }
            });
        }
        result.is_parameter = !fields.is_empty();
        let docs = docs::line(format!(
            "The clauses of `{view}`. A literal that ends in `..Default::default()` survives a new clause."
        ));
        result.items.extend(quote! {
            #docs
            #[derive(Clone, Debug, Default, PartialEq)]
            pub struct #operands { #(#fields),* }
        });
        let cx =
            context(!result.calls.is_empty() || bindings.iter().any(|binding| binding.is_whole));
        result.method = Some(quote! {
            /// A copy of the op's clauses, as its builder takes them.
            #[inline]
            pub fn clauses(self, #cx: &rt::Context) -> #operands { #operands { #(#reads),* } }
        });
        result
    }

    /// Adds the builder's calls for one clause, and gives the expression that reads the clause back.
    fn bind_clause(
        self,
        op: &Op,
        binding: &ClauseBinding,
        field: &Name,
        result: &mut OpClauses,
    ) -> TokenStream {
        let clause = binding.clause;
        let reads = self.clause_names(clause).0.into_iter().enumerate().map(|(position, name)| {
            let value = quote!(clauses.#field.#name);
            let Some(member) = binding.members[position] else {
                let written = &*self.model[clause].arguments[position].name;
                result.unused.push(quote!(unused(#written, #value)));
                return quote!(#name: ::core::default::Default::default());
            };
            let index = number(slot_of(op, member));
            let place = quote!(cx, self.op, #index);
            let (call, read) = match &self.lowered.views.clauses[&clause][position] {
                &ClauseField::Operand(arity) => match arity.into() {
                    Count::One | Count::Optional => {
                        (quote!(operands(#value.as_slice())), quote!(rt::optional_operand(#place)))
                    }
                    Count::Many => (quote!(operands(&#value)), quote!(rt::operands(#place).to_vec())),
                    Count::Nested => (
                        quote!(nested_operands(&#value)),
                        quote!(rt::nested_operands(#place).into_iter().map(<[_]>::to_vec).collect()),
                    ),
                },
                ClauseField::Stored(StoredView { repr: Repr::Flag, .. }) => {
                    (quote!(slot::<rt::Flag>(#index, #value)), quote!(rt::flag(#place)))
                }
                ClauseField::Stored(StoredView { repr, .. }) => {
                    let marker = self.marker(repr);
                    let read = quote!(rt::owned_slot::<#marker>(#place));
                    match repr.is_list() {
                        true => (quote!(list_field::<#marker, _>(#index, #value)), quote!(#read.unwrap_or_default())),
                        false => (quote!(field::<#marker>(#index, #value)), read),
                    }
                }
            };
            result.calls.insert(member, call);
            quote!(#name: #read)
        });
        let ty = self.path(Item::ClauseOps(clause));
        quote!(#ty { #(#reads),* })
    }

    fn has_clause_impl(
        self,
        id: OpId,
        binding: &ClauseBinding,
        accessors: &Accessors,
        read: TokenStream,
    ) -> TokenStream {
        let (op, clause) = (&self.model[id], binding.clause);
        let (names, all) = self.clause_names(clause);
        let fields = self.model[clause].arguments.iter().zip(&self.lowered.views.clauses[&clause]);
        let methods = fields.zip(&names).filter_map(|((argument, field), name)| {
            let (signature, own) =
                (self.clause_accessor(field, name), &accessors.names[&op.member(&argument.name)?]);
            Some(quote!(#[inline] #signature { Self::#own(*self, cx) }))
        });
        let [view, has, ty] = [Item::Op(id), Item::HasClause(clause), Item::ClauseOps(clause)]
            .map(|it| self.path(it));
        let cx = context(binding.members.iter().any(Option::is_some));
        quote! {
            impl #has for #view {
                #(#methods)*

                #[inline]
                fn #all(&self, #cx: &rt::Context) -> #ty { #read }
            }
        }
    }
}
