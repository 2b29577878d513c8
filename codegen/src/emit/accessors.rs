//! An op's typed accessors and setters.

use proc_macro2::TokenStream;
use quote::quote;
use rustc_hash::FxHashMap;

use super::{Emitter, allow_method_name, docs, number};
use crate::lower::names::{Name, Namespace};
use crate::lower::views::{Access, OpView, Repr};
use crate::lower::{sizes_slots, slot_of};
use crate::ods::cpp::Class;
use crate::ods::{Arity, Member, Op};

pub struct Accessors {
    /// The name of each member's accessor.
    pub names: FxHashMap<Member, Name>,
    pub items: TokenStream,
}

/// What an accessor or a setter takes or gives, and how.
struct Method {
    ty: TokenStream,
    body: TokenStream,
}

impl Emitter<'_> {
    pub fn accessors(self, op: &Op, view: &OpView, methods: &mut Namespace) -> Accessors {
        let mut members: Vec<(Member, &str)> =
            op.members().map(|(member, name)| (member, &**name)).collect();
        // A lone result needs no name to be found by.
        if matches!(&*op.results, [only] if only.name.is_empty() && !only.arity.is_variable())
            && op.member("result").is_none()
        {
            members.push((Member::Result(0), "result"));
        }
        let names = methods.snakes(&members.iter().map(|(_, name)| *name).collect::<Vec<_>>());
        let mut constants = Namespace::default();
        let mut items = TokenStream::new();
        for (&(member, written), name) in members.iter().zip(&names) {
            let (noun, summary) = self.describe(op, member);
            if matches!(member, Member::Attribute(_) | Member::Property(_)) {
                let constant = constants.constant(&format!("{}_attr", name.plain()));
                let docs = docs::line(format!("The name of the {noun} `{written}`."));
                items.extend(quote!(#docs pub const #constant: &'static str = #written;));
            }
            let docs = docs::line(format!("The {noun} `{written}`: {summary}."));
            let (allow, Method { ty, body }) =
                (allow_method_name(name), self.getter(op, view, member));
            items.extend(quote!(#docs #[inline] #allow pub fn #name(self, cx: &rt::Context) -> #ty { #body }));
            if let Some(Method { ty, body }) = self.setter(op, view, member) {
                let (setter, docs) = (
                    methods.snake(&format!("set_{}", name.plain())),
                    docs::line(format!("Changes the {noun} `{written}`.")),
                );
                items.extend(quote!(#docs #[inline] pub fn #setter(self, cx: &mut rt::Context, value: #ty) { #body; }));
            }
        }
        // These come last, so that a member's own accessor keeps its name.
        for (&(member, written), name) in members.iter().zip(&names) {
            items.extend(
                view.typed
                    .get(&member)
                    .and_then(|class| self.type_accessor(member, class, written, name, methods)),
            );
        }
        let (operand_sizes, result_sizes) = sizes_slots(op);
        for (slot, written) in
            [(operand_sizes, "operandSegmentSizes"), (result_sizes, "resultSegmentSizes")]
        {
            if slot.is_some() {
                let constant = constants.constant(&format!("{written}_attr"));
                let docs = docs::line(format!("The name of the property `{written}`."));
                items.extend(quote!(#docs pub const #constant: &'static str = #written;));
            }
        }
        Accessors { names: members.iter().map(|(member, _)| *member).zip(names).collect(), items }
    }

    /// `NAME_type`, for a single operand or result whose constraint settles the class of its type.
    fn type_accessor(
        self,
        member: Member,
        class: &Class,
        written: &str,
        value: &Name,
        methods: &mut Namespace,
    ) -> Option<TokenStream> {
        // A name such as `self` has been given a last underscore, which it needs no more.
        let stem = value.plain().strip_suffix('_').filter(|&stem| stem == written);
        let wanted = format!("{}_type", stem.unwrap_or(value.plain()));
        let name = Some(methods.snake(&wanted)).filter(|name| name.plain() == wanted)?;
        let view = self.view(class, "Type");
        let (function, group) = match member {
            Member::Operand(group) => (quote!(operand_type), number(group)),
            Member::Result(group) => (quote!(result_type), number(group)),
            _ => return None,
        };
        let (docs, allow) =
            (docs::line(format!("The type of `{written}`.")), allow_method_name(&name));
        Some(quote! {
            #docs #[inline] #allow
            pub fn #name(self, cx: &rt::Context) -> #view { rt::#function(cx, self.op, #group) }
        })
    }

    fn describe(self, op: &Op, member: Member) -> (&'static str, String) {
        let model = self.model;
        let (noun, own, constraint) = match member {
            Member::Operand(i) => {
                ("operand", &*op.operands[i].summary, &model[op.operands[i].constraint].summary)
            }
            Member::Result(i) => {
                ("result", &*op.results[i].summary, &model[op.results[i].constraint].summary)
            }
            Member::Attribute(i) => (
                "attribute",
                &*op.attributes[i].summary,
                &model[op.attributes[i].constraint].summary,
            ),
            Member::Property(i) => (
                "property",
                &*op.properties[i].summary,
                &model[op.properties[i].constraint].summary,
            ),
            Member::Region(i) => ("region", "", &model[op.regions[i].constraint].summary),
            Member::Successor(i) => ("successor", "", &model[op.successors[i].constraint].summary),
        };
        let summary = if own.is_empty() { &**constraint } else { own };
        // The summary of an enum that has none of its own lists every case, and each op that uses it would repeat that.
        let mut words = summary.split_whitespace();
        let shown = words.by_ref().take(60).collect::<Vec<_>>().join(" ");
        let rest = if words.next().is_some() { " .." } else { "" };
        (noun, format!("{}{rest}", shown.trim_end_matches('.')))
    }

    /// The type that the accessor of operands or results gives.
    pub fn values_type(self, arity: Arity, reference: &TokenStream) -> TokenStream {
        match arity {
            Arity::Single => quote!(rt::Value),
            Arity::Optional => self.option(quote!(rt::Value)),
            Arity::Variadic => quote!(#reference [rt::Value]),
            Arity::VariadicOfVariadic { .. } => self.vec(quote!(#reference [rt::Value])),
        }
    }

    fn getter(self, op: &Op, view: &OpView, member: Member) -> Method {
        let (index, reference) = (number(slot_of(op, member)), quote!(&));
        let call = |ty, function: TokenStream| Method {
            ty,
            body: quote!(rt::#function(cx, self.op, #index)),
        };
        match member {
            Member::Operand(i) => call(
                self.values_type(op.operands[i].arity, &reference),
                match op.operands[i].arity {
                    Arity::Single => quote!(operand),
                    Arity::Optional => quote!(optional_operand),
                    Arity::Variadic => quote!(operands),
                    Arity::VariadicOfVariadic { .. } => quote!(nested_operands),
                },
            ),
            Member::Result(i) => match op.results[i].arity {
                Arity::Single => call(quote!(rt::Value), quote!(result)),
                Arity::Optional => call(self.option(quote!(rt::Value)), quote!(optional_result)),
                _ => call(quote!(&[rt::Value]), quote!(results)),
            },
            Member::Region(i) if op.regions[i].is_variadic => {
                call(quote!(&[rt::Region]), quote!(regions))
            }
            Member::Region(_) => {
                Method { ty: quote!(rt::Region), body: quote!(self.op.region(cx, #index)) }
            }
            Member::Successor(i) if op.successors[i].is_variadic => {
                call(quote!(&[rt::Block]), quote!(successors))
            }
            Member::Successor(_) => call(quote!(rt::Block), quote!(successor)),
            Member::Attribute(_) | Member::Property(_) => {
                let slot = &view.slots[slot_of(op, member)];
                let marker = self.marker(&slot.repr);
                call(
                    self.slot_type(slot, &reference),
                    match (&slot.repr, slot.access) {
                        (Repr::Flag, _) => quote!(flag),
                        (_, Access::Optional) => quote!(optional_slot::<#marker>),
                        _ => quote!(slot::<#marker>),
                    },
                )
            }
        }
    }

    fn setter(self, op: &Op, view: &OpView, member: Member) -> Option<Method> {
        let index = number(slot_of(op, member));
        let call = |ty, function: TokenStream, value: TokenStream| {
            Some(Method { ty, body: quote!(rt::#function(cx, self.op, #index, #value)) })
        };
        match member {
            Member::Operand(i) => match op.operands[i].arity {
                Arity::Single => call(quote!(rt::Value), quote!(set_operand), quote!(value)),
                Arity::Optional => call(
                    self.option(quote!(rt::Value)),
                    quote!(set_operands),
                    quote!(value.as_slice()),
                ),
                Arity::Variadic => call(quote!(&[rt::Value]), quote!(set_operands), quote!(value)),
                Arity::VariadicOfVariadic { .. } => {
                    call(quote!(&[&[rt::Value]]), quote!(set_nested_operands), quote!(value))
                }
            },
            Member::Successor(i) if op.successors[i].is_variadic => {
                call(quote!(&[rt::Block]), quote!(set_successors), quote!(value))
            }
            Member::Successor(_) => Some(Method {
                ty: quote!(rt::Block),
                body: quote!(self.op.set_successor(cx, #index, value)),
            }),
            Member::Result(_) | Member::Region(_) => None,
            Member::Attribute(i) if holds_sizes(op, i) => None,
            Member::Attribute(_) | Member::Property(_) => {
                let slot = &view.slots[slot_of(op, member)];
                let (ty, marker) = (self.given_type(&slot.repr), self.marker(&slot.repr));
                match slot.access {
                    Access::Optional if slot.repr != Repr::Flag => {
                        call(self.option(ty), quote!(set_slot::<#marker>), quote!(value))
                    }
                    _ => call(ty, quote!(set_slot::<#marker>), quote!(Some(value))),
                }
            }
        }
    }
}

/// Whether the attribute holds the sizes of a `VariadicOfVariadic`, and so follows from the operands.
pub fn holds_sizes(op: &Op, attribute: usize) -> bool {
    op.operands
        .iter()
        .any(|operand| operand.arity == Arity::VariadicOfVariadic { sizes: attribute })
}
