//! The ClauseOps mixins: a struct and a trait for each OpenMP clause, and a struct of clauses for each op.

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use rustc_hash::FxHashMap;

use super::accessors::Accessors;
use super::constraints::Presence;
use super::hooks::Need;
use super::layout::Item;
use super::names::{Namespace, plain};
use super::op::slot_of;
use super::repr::{Repr, number};
use super::{Generator, docs};
use crate::ods::{Arity, ClauseArgument, ClauseArgumentKind, ClauseId, Docs, Member, Op, OpId};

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

/// What a field of a ClauseOps struct holds.
#[derive(PartialEq)]
enum Shape {
    /// Also one that is required, so that the struct has a default.
    Value,
    Values,
    NestedValues,
    Stored(Repr),
}

impl Shape {
    fn of_operand(arity: Arity) -> Self {
        match arity {
            Arity::Single | Arity::Optional => Self::Value,
            Arity::Variadic => Self::Values,
            Arity::VariadicOfVariadic { .. } => Self::NestedValues,
        }
    }
}

impl Generator<'_> {
    fn shape(&self, argument: &ClauseArgument) -> Shape {
        match argument.kind {
            ClauseArgumentKind::Operand { arity } => Shape::of_operand(arity),
            ClauseArgumentKind::Attribute(id) => Shape::Stored(self.attribute_repr(id)),
            ClauseArgumentKind::Property(id) => Shape::Stored(self.property_repr(id)),
        }
    }

    /// The names of a clause's fields, and of the method that gives them all.
    fn clause_names(&self, id: ClauseId) -> (Vec<Ident>, Ident) {
        let (clause, mut names) = (&self.model[id], Namespace::default());
        let fields = names
            .snakes(&clause.arguments.iter().map(|argument| &*argument.name).collect::<Vec<_>>());
        (fields, names.snake(&format!("{}_clause", clause.name)))
    }

    /// The signature of the `Has...Clause` method for one argument.
    fn clause_accessor(&self, argument: &ClauseArgument, name: &Ident) -> TokenStream {
        let reference = quote!(&'c);
        let slot = |repr: Repr, presence: Presence| {
            (self.slot_type(&repr, &presence, &reference), repr.borrows())
        };
        let (ty, borrows) = match argument.kind {
            ClauseArgumentKind::Operand { arity } => {
                (self.values_type(arity, &reference), Shape::of_operand(arity) != Shape::Value)
            }
            ClauseArgumentKind::Attribute(id) => {
                slot(self.attribute_repr(id), self.attribute_presence(id))
            }
            ClauseArgumentKind::Property(id) => {
                slot(self.property_repr(id), self.property_presence(id))
            }
        };
        if borrows {
            quote!(fn #name<'c>(&self, cx: &'c rt::Context) -> #ty)
        } else {
            quote!(fn #name(&self, cx: &rt::Context) -> #ty)
        }
    }

    pub fn clause(&self, id: ClauseId) -> TokenStream {
        let clause = &self.model[id];
        let (name, has) =
            (self.layout.name(Item::ClauseOps(id)), self.layout.name(Item::HasClause(id)));
        let (names, all) = self.clause_names(id);
        let (mut fields, mut accessors) = (Vec::new(), Vec::new());
        for (argument, name) in clause.arguments.iter().zip(&names) {
            let ty = match self.shape(argument) {
                Shape::Value => self.option(quote!(rt::Value)),
                Shape::Values => self.vec(quote!(rt::Value)),
                Shape::NestedValues => self.vec(self.vec(quote!(rt::Value))),
                Shape::Stored(repr) if repr.is_list() || repr == Repr::Flag => {
                    self.owned_type(&repr)
                }
                Shape::Stored(repr) => self.option(self.owned_type(&repr)),
            };
            let (docs, signature) = (
                docs::line(format!("The argument `{}`.", argument.name)),
                self.clause_accessor(argument, name),
            );
            let allow = super::allow_method_name(name);
            fields.push(quote!(#docs pub #name: #ty));
            accessors.push(quote!(#docs #allow #signature;));
        }
        let about = Docs { summary: String::new(), description: clause.description.to_string() };
        let docs = docs::item(&format!("The arguments of the `{}` clause", clause.name), &about);
        let has_docs = docs::line(format!(
            "An op that has the `{}` clause. It can also be asked of any op, as an interface.",
            clause.name
        ));
        let interface =
            self.interface_impls(has, &plain(has), quote!(Operation), TokenStream::new());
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

    /// The op's argument that a clause's field stands for.
    fn counterpart(&self, op: &Op, argument: &ClauseArgument) -> Option<Member> {
        op.member(&argument.name).filter(|&member| match member {
            Member::Operand(i) => Shape::of_operand(op.operands[i].arity) == self.shape(argument),
            Member::Attribute(_) | Member::Property(_) => {
                Shape::Stored(self.slot_shape(op, member).0) == self.shape(argument)
            }
            _ => false,
        })
    }

    /// The named clauses of an op, each once.
    fn named_clauses(&self, op: &Op) -> Vec<ClauseId> {
        let mut named = Vec::new();
        for used in op.openmp.iter().flat_map(|openmp| &openmp.clauses) {
            named.extend(self.model[used.clause].named.filter(|id| !named.contains(id)));
        }
        named
    }

    /// Whether the op's accessors for the clause's arguments have the clause's own types.
    fn has_whole_clause(&self, op: &Op, id: ClauseId) -> bool {
        self.model[id].arguments.iter().all(|argument| {
            match (self.counterpart(op, argument), argument.kind) {
                (Some(Member::Operand(i)), ClauseArgumentKind::Operand { arity }) => {
                    (op.operands[i].arity == Arity::Single) == (arity == Arity::Single)
                }
                (Some(member), ClauseArgumentKind::Attribute(id)) => {
                    same_optionality(&self.slot_presence(op, member), &self.attribute_presence(id))
                }
                (Some(member), ClauseArgumentKind::Property(id)) => {
                    same_optionality(&self.slot_presence(op, member), &self.property_presence(id))
                }
                _ => false,
            }
        })
    }

    /// The table entries that run the verifiers of the op's clauses.
    pub fn clause_checks(&self, id: OpId) -> Vec<TokenStream> {
        let op = &self.model[id];
        let is_checked = |&clause: &ClauseId| {
            let opts_out = op
                .openmp
                .iter()
                .flat_map(|openmp| &openmp.unchecked)
                .any(|name| *name == *self.model[clause].name);
            if opts_out || !self.model[clause].has_verifier {
                return false;
            }
            if !self.has_whole_clause(op, clause) {
                let (clause, name) = (&self.model[clause].name, &op.name);
                self.skip_check();
                self.omit(op.def.span, format!("the checks of the `{clause}` clause on `{name}`, which lacks some of its arguments"));
                return false;
            }
            self.is_extern(Item::ClauseOps(clause)) || self.check(Need::VerifyClause(clause))
        };
        let checks = self.named_clauses(op).into_iter().filter(is_checked).map(|clause| {
            let (view, has, (_, all)) = (
                self.path(Item::Op(id)),
                self.path(Item::HasClause(clause)),
                self.clause_names(clause),
            );
            quote!(TraitDef::Hook(|op, cx| verify_clause(op, cx, <#view as #has>::#all)))
        });
        checks.collect()
    }

    pub fn op_clauses(&self, id: OpId, accessors: &Accessors) -> OpClauses {
        let op = &self.model[id];
        let mut result = OpClauses::default();
        if op.openmp.is_none() {
            return result;
        }
        let (view, operands) =
            (self.layout.name(Item::Op(id)), self.layout.name(Item::Operands(id)));
        let mut names = Namespace::default();
        let (mut fields, mut reads) = (Vec::new(), Vec::new());
        for clause in self.named_clauses(op) {
            let (field, ty) =
                (names.snake(&self.model[clause].name), self.path(Item::ClauseOps(clause)));
            let docs = docs::line(format!("The `{}` clause.", self.model[clause].name));
            fields.push(quote!(#docs pub #field: #ty));
            let mut read = self.bind_clause(op, clause, &field, &mut result);
            if self.has_whole_clause(op, clause) {
                let (has, (_, all)) =
                    (self.path(Item::HasClause(clause)), self.clause_names(clause));
                result.items.extend(self.has_clause_impl(id, clause, accessors, read));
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
        result.items.extend(quote!(#docs #[derive(Clone, Debug, Default, PartialEq)] pub struct #operands { #(#fields),* }));
        let cx = if reads.iter().any(|read| read.to_string().contains("cx")) {
            quote!(cx)
        } else {
            quote!(_)
        };
        result.method = Some(quote! {
            /// A copy of the op's clauses, as its builder takes them.
            #[inline]
            pub fn clauses(self, #cx: &rt::Context) -> #operands { #operands { #(#reads),* } }
        });
        result
    }

    /// Adds the builder's calls for one clause, and gives the expression that reads the clause back.
    fn bind_clause(
        &self,
        op: &Op,
        clause: ClauseId,
        field: &Ident,
        result: &mut OpClauses,
    ) -> TokenStream {
        let reads = self.model[clause].arguments.iter().zip(self.clause_names(clause).0).map(|(argument, name)| {
            let value = quote!(clauses.#field.#name);
            let Some(member) = self.counterpart(op, argument).filter(|member| !result.calls.contains_key(member)) else {
                let written = &*argument.name;
                result.unused.push(quote!(unused(#written, #value)));
                return quote!(#name: ::core::default::Default::default());
            };
            let index = number(slot_of(op, member));
            let place = quote!(cx, self.op, #index);
            let (call, read) = match self.shape(argument) {
                Shape::Value => (quote!(operands(#value.as_slice())), quote!(rt::optional_operand(#place))),
                Shape::Values => (quote!(operands(&#value)), quote!(rt::operands(#place).to_vec())),
                Shape::NestedValues => (
                    quote!(nested_operands(&#value)),
                    quote!(rt::nested_operands(#place).into_iter().map(<[_]>::to_vec).collect()),
                ),
                Shape::Stored(Repr::Flag) => (quote!(slot::<rt::Flag>(#index, #value)), quote!(rt::flag(#place))),
                Shape::Stored(repr) => {
                    let marker = self.marker(&repr);
                    let read = quote!(rt::owned_slot::<#marker>(#place));
                    if repr.is_list() {
                        (quote!(list_field::<#marker, _>(#index, #value)), quote!(#read.unwrap_or_default()))
                    } else {
                        (quote!(field::<#marker>(#index, #value)), read)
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
        &self,
        id: OpId,
        clause: ClauseId,
        accessors: &Accessors,
        read: TokenStream,
    ) -> TokenStream {
        let (op, (names, all)) = (&self.model[id], self.clause_names(clause));
        let methods =
            self.model[clause].arguments.iter().zip(&names).filter_map(|(argument, name)| {
                let (signature, own) = (
                    self.clause_accessor(argument, name),
                    &accessors.names[&op.member(&argument.name)?],
                );
                Some(quote!(#[inline] #signature { Self::#own(*self, cx) }))
            });
        self.attach(self.placed(true, || self.path(Item::HasClause(clause))), Item::Op(id));
        let (view, has, ty) = (
            self.path(Item::Op(id)),
            self.path(Item::HasClause(clause)),
            self.path(Item::ClauseOps(clause)),
        );
        let cx = if read.to_string().contains("(cx") { quote!(cx) } else { quote!(_) };
        quote! {
            impl #has for #view {
                #(#methods)*

                #[inline]
                fn #all(&self, #cx: &rt::Context) -> #ty { #read }
            }
        }
    }
}

fn same_optionality(a: &Presence, b: &Presence) -> bool {
    matches!(a, Presence::Optional) == matches!(b, Presence::Optional)
}
