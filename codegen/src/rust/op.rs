//! An op's view and its table.

use proc_macro2::TokenStream;
use quote::quote;

use super::constraints::Presence;
use super::hooks::Need;
use super::layout::Item;
use super::names::Namespace;
use super::op_format::values;
use super::repr::{Repr, number};
use super::{Generator, docs};
use crate::ods::cpp::{Count, On};
use crate::ods::format::Values;
use crate::ods::{
    Arity, BlockGroup, Inference, Member, Op, OpId, Sizing, Syntax, TypeRule, ValueGroup,
};

/// Attributes are stored first, then properties.
pub fn slot_of(op: &Op, member: Member) -> usize {
    match member {
        Member::Property(index) => op.attributes.len() + index,
        Member::Attribute(index)
        | Member::Operand(index)
        | Member::Result(index)
        | Member::Region(index)
        | Member::Successor(index) => index,
    }
}

/// The slots of `operandSegmentSizes` and `resultSegmentSizes`, which come last.
pub fn sizes_slots(op: &Op) -> (Option<usize>, Option<usize>) {
    let mut free = op.attributes.len() + op.properties.len()..;
    let mut slot = |sizing| (sizing == Sizing::Segments).then(|| free.next()).flatten();
    (slot(op.operand_sizing), slot(op.result_sizing))
}

impl Generator<'_> {
    pub fn op(&self, id: OpId) -> TokenStream {
        let op = &self.model[id];
        let (name, table, full_name) =
            (self.layout.name(Item::Op(id)), self.table_name(Item::Op(id)), &op.name);
        let inference = self.placed(true, || self.inference(id));
        let infers = inference.is_some();
        let (implementations, is_checked) =
            self.counting_skips(|| self.placed(true, || self.op_table(id, inference)));
        self.count_checked(is_checked);

        let mut methods = Namespace::reserving(&["build", "build_with_types", "clauses"]);
        let accessors = self.accessors(op, &mut methods);
        let clauses = self.op_clauses(id, &accessors);
        let builder = self.builders(id, &table, infers, &clauses);
        let (clause_method, clause_items) = (&clauses.method, &clauses.items);
        let (docs, accessors) = (docs::item(&format!("`{full_name}`"), &op.docs), accessors.items);
        quote! {
            #docs
            #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
            pub struct #name { op: rt::Operation }

            rt::op_view!(#name, tables::#table);

            impl #name {
                /// The op's name in MLIR text.
                pub const NAME: &'static str = #full_name;

                #builder
                #clause_method
                #accessors
            }

            #implementations
            #clause_items
        }
    }

    /// Defines the op's table, and gives the `impl`s of the interfaces that need no hook.
    fn op_table(&self, id: OpId, inference: Option<TokenStream>) -> TokenStream {
        let op = &self.model[id];
        let (name, view) = (&op.name, self.path(Item::Op(id)));
        let (operand_sizes, result_sizes) = sizes_slots(op);
        let (mut traits, effects) = (self.op_traits(id), self.effects(op));
        traits
            .entries
            .extend(effects.is_some().then(|| quote!(TraitDef::Named("MemoryEffectOpInterface"))));
        let syntax = self.op_syntax(id, inference.is_some());
        self.count_syntax(syntax.is_some() || matches!(op.syntax, Syntax::Default));
        if inference.is_none() && matches!(op.inference, Inference::Hook) {
            self.skip_check();
        }
        let fields = [
            ("operands", self.groups(&op.operands, operand_sizes)),
            ("results", self.groups(&op.results, result_sizes)),
            ("slots", list(self.slots(op))),
            ("regions", list(self.parts(&op.regions, On::Region))),
            ("successors", list(self.parts(&op.successors, On::Successor))),
            ("traits", list(traits.entries)),
            ("syntax", syntax),
            ("default_dialect", op.default_dialect.as_ref().map(|dialect| quote!(Some(#dialect)))),
            ("inference", inference),
            ("effects", effects),
            (
                "verify",
                (op.has_verifier && self.check(Need::Verify(id)))
                    .then(|| quote!(verify::<#view>())),
            ),
            (
                "verify_regions",
                (op.has_region_verifier && self.check(Need::VerifyRegions(id)))
                    .then(|| quote!(verify_regions::<#view>())),
            ),
        ];
        let rest = fields.iter().any(|(_, value)| value.is_none()).then(|| quote!(..OpDef::EMPTY));
        let fields = fields.into_iter().filter_map(|(name, value)| {
            let (name, value) = (super::names::ident(name), value?);
            Some(quote!(#name: #value,))
        });
        self.define(
            &self.table_name(Item::Op(id)),
            quote!(OpDef),
            quote!(OpDef { name: #name, #(#fields)* #rest }),
        );
        for derived in &op.derived_attributes {
            self.omit(
                derived.name.span,
                format!("the derived attribute `{}`, which C++ computes", derived.name),
            );
        }
        traits.implementations
    }

    fn groups(&self, groups: &[ValueGroup], sizes: Option<usize>) -> Option<TokenStream> {
        let entries = groups.iter().map(|group| {
            let (name, constraint) = (&*group.name, self.type_constraint(group.constraint));
            let arity = match group.arity {
                Arity::Single => quote!(One),
                Arity::Optional => quote!(Optional),
                Arity::Variadic => quote!(Variadic),
                Arity::VariadicOfVariadic { sizes } => {
                    let slot = number(sizes);
                    quote!(Nested(#slot))
                }
            };
            quote!(GroupDef(#name, Arity::#arity, &#constraint))
        });
        match (list(entries.collect()), sizes.map(number)) {
            (entries, Some(slot)) => {
                let entries = entries.unwrap_or(quote!(&[]));
                Some(quote!(Groups::sized_by(#slot, #entries)))
            }
            (entries, None) => entries.map(|entries| quote!(Groups::new(#entries))),
        }
    }

    fn parts(&self, parts: &[BlockGroup], on: On) -> Vec<TokenStream> {
        let entries = parts.iter().map(|part| {
            let (name, constraint) = (&*part.name, self.block_constraint(part.constraint, on));
            let arity = if part.is_variadic { quote!(Variadic) } else { quote!(One) };
            quote!(PartDef(#name, Arity::#arity, &#constraint))
        });
        entries.collect()
    }

    fn slots(&self, op: &Op) -> Vec<TokenStream> {
        let (operand_sizes, result_sizes) = sizes_slots(op);
        let attributes = op
            .attributes
            .iter()
            .map(|attribute| (&*attribute.name, self.attribute_slot(attribute.constraint)));
        let properties = op
            .properties
            .iter()
            .map(|property| (&*property.name, self.property_slot(property.constraint)));
        let sizes = [
            operand_sizes.map(|_| ("operandSegmentSizes", self.sizes_slot(op.operands.len()))),
            result_sizes.map(|_| ("resultSegmentSizes", self.sizes_slot(op.results.len()))),
        ];
        let slots = attributes.chain(properties).chain(sizes.into_iter().flatten());
        slots.map(|(name, kind)| quote!(SlotDef { name: #name, kind: &#kind })).collect()
    }

    pub fn slot_presence(&self, op: &Op, member: Member) -> Presence {
        match member {
            Member::Property(i) => self.property_presence(op.properties[i].constraint),
            _ => self.attribute_presence(op.attributes[slot_of(op, member)].constraint),
        }
    }

    /// The Rust type of an attribute or a property, and whether an op must be given one.
    pub fn slot_shape(&self, op: &Op, member: Member) -> (Repr, bool) {
        let repr = match member {
            Member::Property(i) => self.property_repr(op.properties[i].constraint),
            _ => self.attribute_repr(op.attributes[slot_of(op, member)].constraint),
        };
        let is_required =
            repr != Repr::Flag && matches!(self.slot_presence(op, member), Presence::Required);
        (repr, is_required)
    }

    /// The op's `inference` field, or `None` if its result types must be given.
    fn inference(&self, id: OpId) -> Option<TokenStream> {
        let op = &self.model[id];
        match &op.inference {
            Inference::None => None,
            Inference::Hook => self.need(Need::InferTypes(id)).then(|| {
                let view = self.path(Item::Op(id));
                quote!(inference::<#view>())
            }),
            Inference::Derived { steps, .. } if steps.is_empty() => None,
            Inference::Derived { steps, implements_interface } => {
                let steps: Vec<_> =
                    steps.iter().map(|(result, rule)| (Member::Result(*result), rule)).collect();
                let rules = self.type_rules(op, &steps)?;
                let kind = if *implements_interface { quote!(Rules) } else { quote!(Defaults) };
                Some(quote!(Inference::#kind(&[#(#rules),*])))
            }
        }
    }

    /// `None` if a rule needs a hook that is skipped.
    pub fn type_rules(&self, op: &Op, rules: &[(Member, &TypeRule)]) -> Option<Vec<TokenStream>> {
        let group = |member| match member {
            Member::Operand(i) => Some((&op.operands[i], values(Values::Operand(i)))),
            Member::Result(i) => Some((&op.results[i], values(Values::Result(i)))),
            _ => None,
        };
        let source = |member| match group(member) {
            Some((_, values)) => quote!(Values(#values)),
            None => {
                let slot = number(slot_of(op, member));
                quote!(Slot(#slot))
            }
        };
        let count = |member| match group(member).map(|(group, _)| group.arity) {
            None | Some(Arity::Single | Arity::Optional) => Count::One,
            _ => Count::Many,
        };
        let compiled: Vec<_> = rules.iter().map(|&(target, rule)| {
            let (declared, values) = group(target)?;
            let (source, transform) = match rule {
                TypeRule::Built => (quote!(Nothing), Some(self.cpp.builder_call(self.model[declared.constraint].builder_call.as_ref()?))),
                TypeRule::SameAs(member) => (source(*member), None),
                TypeRule::Transformed { source: member, transformer } => {
                    (source(*member), Some(self.cpp.transformer(transformer, count(*member), count(target))))
                }
                TypeRule::ElementsOf(member) => {
                    let (_, shaped) = group(*member)?;
                    (quote!(Elements(#shaped)), None)
                }
            };
            let transform = match transform {
                Some(expr) => self.can_build(&expr).then(|| self.expr(&expr)).map(|expr| quote!(Some(#expr)))?,
                None => quote!(None),
            };
            Some(quote!(TypeRule { target: #values, source: TypeSource::#source, transform: #transform }))
        }).collect();
        compiled.into_iter().collect()
    }
}

fn list(entries: Vec<TokenStream>) -> Option<TokenStream> {
    (!entries.is_empty()).then(|| quote!(&[#(#entries),*]))
}
