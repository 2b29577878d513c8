//! Reads properties.

use opgen_tablegen::{Record, Records};

use super::{Fields, Reader};
use crate::ods::*;

const SYNTAX: &[&str] = &["parser", "optionalParser", "printer"];
const CONVERSION: &[&str] = &["convertToAttribute", "convertFromAttribute"];

impl<'r> Reader<'r> {
    pub(super) fn prop_constraint(&mut self, record: Record<'r>) -> PropConstraintId {
        if let Some(&id) = self.ids.props.get(&record.id()) {
            return id;
        }
        let base = record.record("baseProperty");
        let base = base.and_then(|base| self.nested(record, |this| this.prop_constraint(base)));
        let kind = match base {
            Some(base) => self.model[base].kind.clone(),
            None => self.prop_kind(record),
        };
        let base = base.map(|base| &self.model[base]);
        let elements = if base.is_some() { Vec::new() } else { self.elements(record) };
        let elements = elements.iter().copied();
        let has_own_syntax = overrides(record, SYNTAX)
            || base.is_some_and(|base| base.has_own_syntax)
            || elements.clone().any(has_element_syntax);
        // A dense array does not convert its elements one by one.
        let is_dense = matches!(kind, PropKind::Array { is_dense: true, .. });
        let has_own_conversion = overrides(record, CONVERSION)
            || base.is_some_and(|base| base.has_own_conversion)
            || !is_dense && elements.clone().any(|element| overrides(element, CONVERSION));
        let innermost = base.map(|base| base.innermost);
        let id = PropConstraintId(self.model.prop_constraints.len());
        let constraint = PropConstraint {
            def: record.def(),
            summary: self.summary(record),
            predicate: self.predicate_of(record),
            storage_type: record.code_or("storageType", ""),
            default_value: record.code("defaultValue"),
            innermost: innermost.unwrap_or(id),
            kind,
            has_optional_parser: record.code("optionalParser").is_some(),
            has_own_syntax,
            has_own_conversion,
        };
        self.model.prop_constraints.push(constraint);
        self.ids.props.insert(record.id(), id);
        id
    }

    /// What an `ArrayProp` or `OptionalProp` holds, at any depth. Only opgen's own prelude says so.
    fn elements(&self, container: Record<'r>) -> Vec<Record<'r>> {
        let inner =
            |outer: &Record<'r>| outer.record("baseProperty").or(outer.record("opgenElement"));
        match container.record("opgenElement") {
            None => self.own_cpp.iter().copied().filter(|&it| may_hold(container, it)).collect(),
            element => std::iter::successors(element, inner).take(super::MAX_DEPTH).collect(),
        }
    }

    fn prop_kind(&mut self, record: Record<'r>) -> PropKind {
        if is_unit(record) {
            return PropKind::Unit;
        }
        if let Some(&enumeration) =
            record.record("enum").and_then(|info| self.ids.enums.get(&info.id()))
        {
            return PropKind::Enum {
                enumeration,
                mnemonic: record.text("mnemonic").map(|mnemonic| mnemonic.to_string()),
                attr_form: record.record("attrForm").map(|attr| self.attr_constraint(attr)),
                stored_as_attr_form: record.flag("storeInCustomAttribute"),
            };
        }
        // LLVM's `ArrayProp` and `OptionalProp` keep nothing of their element but its C++.
        match self.kind_of_storage(record.string("storageType")) {
            PropKind::Array { element, .. } => {
                PropKind::Array { element, is_dense: record.is_subclass_of("IntArrayProp") }
            }
            PropKind::Optional { value, .. } => PropKind::Optional {
                value,
                delegates_syntax: !record.string("printer").contains("\"some<\""),
            },
            kind => kind,
        }
    }

    fn kind_of_storage(&self, cpp_type: &str) -> PropKind {
        let path = cpp_type.trim().trim_start_matches("::");
        if let Some((template, argument)) =
            path.strip_suffix('>').and_then(|rest| rest.split_once('<'))
        {
            if argument.matches('<').count() > super::MAX_DEPTH {
                return PropKind::Other;
            }
            let inner = Box::new(self.kind_of_storage(argument));
            return match template {
                _ if *inner == PropKind::Other => PropKind::Other,
                "llvm::SmallVector" => PropKind::Array { element: inner, is_dense: false },
                "std::optional" => PropKind::Optional { value: inner, delegates_syntax: true },
                _ => PropKind::Other,
            };
        }
        let integer = |width, is_signed| PropKind::Integer { width, is_signed };
        match path.trim_start_matches("std::") {
            "bool" => PropKind::Bool,
            "string" => PropKind::String,
            "int8_t" => integer(8, true),
            "int16_t" => integer(16, true),
            "int32_t" | "int" => integer(32, true),
            "int64_t" => integer(64, true),
            "uint8_t" => integer(8, false),
            "uint16_t" => integer(16, false),
            "uint32_t" | "unsigned" => integer(32, false),
            "uint64_t" | "size_t" => integer(64, false),
            _ => self.enum_named(path).map_or(PropKind::Other, |enumeration| PropKind::Enum {
                enumeration,
                mnemonic: None,
                attr_form: None,
                stored_as_attr_form: false,
            }),
        }
    }
}

/// The properties with C++ that their storage type does not stand for.
pub(super) fn own_cpp(records: &Records) -> Vec<Record<'_>> {
    let has_own =
        |&record: &Record<'_>| has_element_syntax(record) || overrides(record, CONVERSION);
    records.derived_from("Property").filter(has_own).collect()
}

/// In a container, a unit would pass for a bool, and a named enum would lose its name.
fn has_element_syntax(record: Record<'_>) -> bool {
    overrides(record, SYNTAX) || is_unit(record) || record.text("mnemonic").is_some()
}

fn is_unit(record: Record<'_>) -> bool {
    matches!(record.name(), "UnitProp" | "UnitProperty")
}

fn overrides(record: Record<'_>, fields: &[&str]) -> bool {
    fields.iter().any(|field| record.overrides(field, is_standard))
}

/// Whether `element` can be what an `ArrayProp` or `OptionalProp` holds, at any depth. LLVM's do not keep its
/// record, but their storage type is pasted from the very literal that its own is. If several properties take
/// theirs from one place, as two that wrap `I32Prop` do, the C++ of any counts for a container of each.
fn may_hold(container: Record<'_>, element: Record<'_>) -> bool {
    let innermost = |record: Record<'_>| {
        let storage = record.value("storageType")?.as_text()?;
        let end = storage.as_str().trim_end_matches('>').len();
        storage.span_of(end.checked_sub(1)?..end)
    };
    container.string("storageType").contains(&format!("<{}>", element.string("storageType")))
        && innermost(container) == innermost(element)
}

/// Whether a class or def is one of the prelude's properties, whose C++ a [`PropKind`] stands for.
fn is_standard(name: &str) -> bool {
    const STEMS: &str = "Int Bool String Unit Enum NamedEnum Array IntArray Optional Confined DefaultValued _Wrapped";
    let name = name.trim_start_matches("_cls_").trim_end_matches("WithAttrForm");
    let stem = name.strip_suffix("Property").or(name.strip_suffix("Prop"));
    stem.is_some_and(|stem| stem.is_empty() || STEMS.split(' ').any(|standard| standard == stem))
}
