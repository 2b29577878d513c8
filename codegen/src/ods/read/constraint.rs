//! Reads constraints on types, attributes, regions and successors.

use std::sync::Arc;

use opgen_tablegen::Record;

use super::{Fields, Reader};
use crate::ods::*;

impl<'r> Reader<'r> {
    pub(super) fn type_constraint(&mut self, record: Record<'r>) -> TypeConstraintId {
        if let Some(&id) = self.ids.types.get(&record.id()) {
            return id;
        }
        let base =
            record.record("baseType").filter(|_| arity(record).is_variable()).unwrap_or(record);
        let kind = match (self.ids.data_defs.get(&base.id()), self.ids.interfaces.get(&base.id())) {
            (Some(&def), _) => TypeKind::Def(def),
            (_, Some(&interface)) => TypeKind::Interface(interface),
            _ => TypeKind::Other,
        };
        let constraint = TypeConstraint {
            def: record.def(),
            summary: self.summary(record),
            predicate: self.predicate_of(record),
            cpp_type: record.code_or("cppType", "::mlir::Type"),
            builder_call: base.code("builderCall"),
            kind,
        };
        let id = TypeConstraintId(self.model.type_constraints.len());
        self.model.type_constraints.push(constraint);
        self.ids.types.insert(record.id(), id);
        id
    }

    pub(super) fn attr_constraint(&mut self, record: Record<'r>) -> AttrConstraintId {
        if let Some(&id) = self.ids.attrs.get(&record.id()) {
            return id;
        }
        let base = self.inner_attr(record, "baseAttr");
        let constraint = AttrConstraint {
            def: record.def(),
            summary: self.summary(record),
            predicate: self.predicate_of(record),
            storage_type: record.code_or("storageType", "::mlir::Attribute"),
            return_type: record.code_or("returnType", "::mlir::Attribute"),
            value_type: record.record("valueType").map(|ty| self.type_constraint(ty)),
            const_builder_call: record.code("constBuilderCall"),
            default_value: record.code("defaultValue"),
            is_optional: record.flag("isOptional"),
            base,
            kind: match base {
                Some(base) => self.model[base].kind,
                None => self.attr_kind(record),
            },
        };
        let id = AttrConstraintId(self.model.attr_constraints.len());
        self.model.attr_constraints.push(constraint);
        self.ids.attrs.insert(record.id(), id);
        id
    }

    /// An empty summary stays empty, as it does in MLIR's messages. That of an enum lists its cases, and each wrapper of
    /// the enum has the very same text, which is kept once.
    pub(super) fn summary(&mut self, record: Record<'r>) -> Arc<str> {
        let text = record.value("summary").and_then(|it| it.as_str()).unwrap_or(record.name());
        self.summaries.entry(std::ptr::from_ref(text)).or_insert_with(|| text.into()).clone()
    }

    fn inner_attr(&mut self, record: Record<'r>, field: &str) -> Option<AttrConstraintId> {
        let inner = record.record(field)?;
        self.nested(record, |this| this.attr_constraint(inner))
    }

    fn attr_kind(&mut self, record: Record<'r>) -> AttrKind {
        if let Some(&def) = self.ids.data_defs.get(&record.id()) {
            AttrKind::Def(def)
        } else if let Some(&enumeration) = self.ids.enums.get(&record.id()) {
            AttrKind::Enum(enumeration)
        } else if let Some(&interface) = self.ids.interfaces.get(&record.id()) {
            AttrKind::Interface(interface)
        } else if let Some(element) = self.inner_attr(record, "elementAttr") {
            AttrKind::TypedArray(element)
        } else {
            match record.name() {
                "UnitAttr" => AttrKind::Unit,
                "SymbolNameAttr" => AttrKind::SymbolName,
                _ => AttrKind::Other,
            }
        }
    }

    pub(super) fn block_constraint(&mut self, record: Record<'r>) -> BlockConstraintId {
        if let Some(&id) = self.ids.blocks.get(&record.id()) {
            return id;
        }
        let constraint = BlockConstraint {
            def: record.def(),
            summary: self.summary(record),
            predicate: self.predicate_of(record),
        };
        let id = BlockConstraintId(self.model.block_constraints.len());
        self.model.block_constraints.push(constraint);
        self.ids.blocks.insert(record.id(), id);
        id
    }
}

/// The arity that a type constraint gives its group. Only an op can resolve a `VariadicOfVariadic`.
pub(super) fn arity(record: Record<'_>) -> Arity {
    if record.is_subclass_of("Variadic") {
        Arity::Variadic
    } else if record.is_subclass_of("Optional") {
        Arity::Optional
    } else {
        Arity::Single
    }
}

/// The constraint inside an `Arg<>` or `Res<>`, or else the record itself.
pub(super) fn unwrap_variable(record: Record<'_>) -> Record<'_> {
    record.record("constraint").filter(|_| record.is_subclass_of("OpVariable")).unwrap_or(record)
}
