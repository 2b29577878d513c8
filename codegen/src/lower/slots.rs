//! An op's inherent attributes and properties.

use heck::ToUpperCamelCase;
use opgen_schema::{Listed, Presence, Slot, Storage};

use super::Lowerer;
use super::codec::{self, Codec};
use super::views::{Access, Repr, StoredView};
use crate::ods::cpp::{Class, CppType, Expr, ExprKind, Misfit, On, Test};
use crate::ods::{
    AttrConstraintId, AttrKind, Member, Op, OpId, PropConstraintId, PropKind, Sizing, Source, Text,
};

/// Attributes are stored first, then properties. Any other member keeps its position.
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

impl Lowerer<'_> {
    pub fn slots(&mut self, op: &Op) -> Vec<Slot<Source>> {
        let mut slots = Vec::new();
        for attribute in &op.attributes {
            let slot = self.attribute(attribute.constraint).0;
            slots.push(Slot { name: attribute.name.to_string(), ..slot });
        }
        for property in &op.properties {
            slots.push(Slot {
                name: property.name.to_string(),
                ..self.property(property.constraint).0
            });
        }
        let (operand_sizes, result_sizes) = sizes_slots(op);
        let sizes = [
            operand_sizes.map(|_| ("operandSegmentSizes", op.operands.len())),
            result_sizes.map(|_| ("resultSegmentSizes", op.results.len())),
        ];
        slots.extend(sizes.into_iter().flatten().map(|(name, groups)| Slot {
            name: name.into(),
            constraint: self.constraint("segment sizes", Expr::integer(true)),
            presence: Presence::Optional,
            storage: Storage::SegmentSizes(groups),
        }));
        slots
    }

    pub fn slot_view(&mut self, op: &Op, member: Member) -> StoredView {
        match member {
            Member::Property(i) => self.property(op.properties[i].constraint).1,
            _ => self.attribute(op.attributes[slot_of(op, member)].constraint).1,
        }
    }

    /// The constraints of attributes that look at the rest of the op, and so are checked with its traits.
    pub fn slot_predicates(&mut self, id: OpId) -> Vec<Listed<Source>> {
        let model = self.model;
        let attributes = model[id].attributes.iter().enumerate();
        let wide = attributes.filter(|(_, it)| model[it.constraint].predicate.looks_at_op());
        let checks = wide.map(|(slot, attribute)| {
            let constraint = &model[attribute.constraint];
            let getter = format!("$_op.get{}Attr()", attribute.name.to_upper_camel_case());
            let predicate = constraint.predicate.about(&getter);
            let predicate = self.cpp.predicate(&predicate, On::Op(id));
            Listed::SlotPredicate(slot, self.constraint(&constraint.summary, predicate))
        });
        checks.collect()
    }

    /// A slot with no name yet, and its view.
    pub fn attribute(&mut self, id: AttrConstraintId) -> (Slot<Source>, StoredView) {
        let attribute = &self.model[id];
        self.once(
            |pools| &mut pools.attributes,
            id,
            |this| {
                let class = this.class_test(&codec::attribute_class(this.model, this.cpp, id));
                let class = class.unwrap_or(Expr::integer(true));
                let constraint = match attribute.predicate.looks_at_op() {
                    true => this.constraint(&attribute.summary, class.clone()),
                    false => this.shared_constraint(
                        &attribute.summary,
                        &attribute.predicate,
                        On::Attribute,
                    ),
                };
                let slot = Slot {
                    name: String::new(),
                    constraint,
                    storage: Storage::Attribute(this.expr(class)),
                    presence: this.attribute_presence(id),
                };
                let repr = this.attribute_repr(id);
                this.with_view(slot, repr)
            },
        )
    }

    pub fn property(&mut self, id: PropConstraintId) -> (Slot<Source>, StoredView) {
        let (property, on) = (&self.model[id], On::Property(self.model[id].innermost));
        self.once(|pools| &mut pools.properties, id, |this| {
            if property.has_own_conversion || property.kind == PropKind::Other {
                let what = format!(
                    "the C++ conversion of the property type `{}`, which is kept as the attribute that the generic \
                     form gives",
                    property.storage_type
                );
                this.omit(property.def.span, what);
            }
            let codec = codec::of_property(this.model, &property.kind).filter(|_| !property.has_own_conversion);
            let slot = Slot {
                name: String::new(),
                constraint: this.shared_constraint(&property.summary, &property.predicate, on),
                storage: Storage::Property(this.codec(codec.unwrap_or(Codec::ANY))),
                presence: match (&property.kind, &property.default_value) {
                    (PropKind::Unit, _) => Presence::Optional,
                    (_, None) => Presence::Required,
                    _ => this.usable(this.cpp.property_default(id)).map_or(Presence::Optional, Presence::Filled),
                },
            };
            this.with_view(slot, this.property_repr(id))
        })
    }

    fn with_view(&mut self, slot: Slot<Source>, repr: Repr) -> (Slot<Source>, StoredView) {
        let access = match slot.presence {
            Presence::Required => Access::Required,
            Presence::Optional => Access::Optional,
            Presence::Filled(_) | Presence::Implied(_) => Access::Defaulted,
        };
        (slot, StoredView { repr: self.named_repr(repr), access })
    }

    fn attribute_presence(&mut self, id: AttrConstraintId) -> Presence<Source> {
        let attribute = &self.model[id];
        if !attribute.may_be_omitted() {
            return Presence::Required;
        }
        let has_default = attribute.kind != AttrKind::Unit && attribute.default_value.is_some();
        match has_default.then(|| self.usable(self.cpp.attribute_default(id))).flatten() {
            Some(default) if attribute.is_optional => Presence::Implied(default),
            Some(default) => Presence::Filled(default),
            None => Presence::Optional,
        }
    }

    /// A default, if it can be built. One that does not fit is the lints' to report.
    pub fn usable(
        &mut self,
        default: Result<Option<Expr>, Misfit>,
    ) -> Option<std::sync::Arc<Expr>> {
        let default = default.ok().flatten().filter(|default| self.can_build(default))?;
        Some(self.expr(default))
    }

    /// A test for a class of types or attributes, unless everything passes or only C++ knows the class.
    pub fn class_test(&self, class: &Class) -> Option<Expr> {
        match *class {
            Class::Def(def) => Some(ExprKind::Is(Test::Def(def)).into()),
            Class::Enum(id) => Some(ExprKind::Is(Test::Enum(id)).into()),
            Class::Interface(id) => Some(ExprKind::Is(Test::Interface(id)).into()),
            Class::Builtin(class) => {
                let span = self.model[self.target].def.span;
                let name = Text::new(&format!("::mlir::{}", class.name), span);
                Some(match self.cpp.cpp_type(&name) {
                    CppType::Type(_) => ExprKind::Is(Test::Type(class.test)).into(),
                    _ => self.cpp.class_test(&name),
                })
            }
            Class::Any | Class::Undeclared(_) => None,
        }
    }
}
