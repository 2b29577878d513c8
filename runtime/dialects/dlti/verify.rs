//! The checks of the `dlti.` attributes of an op.

use super::{
    DataLayout, DataLayoutEntryAttr, DataLayoutSpecAttr, DataLayoutTypeInterface, DltiDialect,
    MapAttr, TargetSystemSpecAttr, layout,
};
use crate::attributes::{DenseElementsAttr, IntegerAttr, StringAttr, TypeAttr};
use crate::dialects::builtin::ModuleOp;
use crate::hooks::VerifyOpAttribute;
use crate::types::{IndexType, OpaqueType};
use crate::{Attribute, Context, Invalid, NamedAttribute, Operation, Result, Type};

impl VerifyOpAttribute for DltiDialect {
    fn verify_op_attribute(cx: &Context, op: Operation, attribute: NamedAttribute) -> Result {
        let (name, value) = (attribute.name.as_str(cx), attribute.value);
        let fits = match name {
            "dlti.dl_spec" => value.is::<DataLayoutSpecAttr>(cx),
            "dlti.target_system_spec" => value.is::<TargetSystemSpecAttr>(cx),
            "dlti.map" => value.is::<MapAttr>(cx),
            _ => {
                let message = format!("attribute '{name}' not supported by dialect");
                return Err(op.location(cx).error(cx, message));
            }
        };
        if !fits {
            let message = format!("'{name}' is expected to be a #{name} attribute");
            return Err(op.location(cx).error(cx, message));
        }
        match value.cast(cx) {
            Some(spec) if op.is::<ModuleOp>(cx) => verify_spec(cx, op, spec),
            _ => Ok(()),
        }
    }
}

fn verify_spec(cx: &Context, op: Operation, spec: DataLayoutSpecAttr) -> Result {
    let (entries, here) = (spec.entries(cx), op.location(cx));
    for &entry in &entries {
        let checked = match entry.key(cx).cast::<TypeAttr>(cx) {
            Some(key) => verify_type_entry(cx, key.value(cx), entry),
            None => verify_property(cx, entry.key(cx), entry.value(cx)),
        };
        checked.map_err(|why| here.error(cx, why))?;
    }
    let mut outer_ops = op.ancestors(cx).filter(|&outer| layout::spec_of(cx, outer).is_some());
    let Some(parent) = outer_ops.next() else { return Ok(()) };
    let outer = DataLayout::at(cx, parent);
    let combines = |entry: &DataLayoutEntryAttr| match entry.key(cx).cast::<TypeAttr>(cx) {
        Some(key) => (key.value(cx).interface::<dyn DataLayoutTypeInterface>(cx))
            .is_none_or(|ty| ty.can_refine(cx, &outer, entry.value(cx))),
        None => outer.lookup(entry.key(cx)).is_none_or(|value| value == entry.value(cx)),
    };
    if entries.iter().all(combines) {
        return Ok(());
    }
    let error = here.error(cx, "data layout does not combine with layouts of enclosing ops");
    Err(std::iter::once(parent).chain(outer_ops).fold(error, |error, outer| {
        error.with_note(cx, outer.location(cx), "enclosing op with data layout")
    }))
}

fn verify_type_entry(cx: &Context, ty: Type, entry: DataLayoutEntryAttr) -> Result<(), Invalid> {
    let (value, shown) = (entry.value(cx), entry.display(cx));
    let message = if ty.is::<IndexType>(cx) {
        if value.is::<IntegerAttr>(cx) {
            return Ok(());
        }
        "expected integer attribute in the data layout entry for 'index'".to_owned()
    } else if ty.bit_width(cx).is_some() {
        let dense = value.cast::<DenseElementsAttr>(cx);
        let dense = dense.filter(|it| it.ty(cx).element_type(cx) == Type::integer(cx, 64));
        let bits = dense.and_then(|it| Some(it.integers(cx)?.take(3).collect::<Vec<_>>()));
        match bits.as_deref() {
            None => {
                format!("expected a dense i64 elements attribute in the data layout entry {shown}")
            }
            Some([abi, preferred]) if preferred < abi => format!(
                "preferred alignment is expected to be greater than or equal to the abi alignment in data layout entry {shown}"
            ),
            Some([_] | [_, _]) => return Ok(()),
            Some(_) => format!("expected 1 or 2 elements in the data layout entry {shown}"),
        }
    } else if let Some(ty) = ty.interface::<dyn DataLayoutTypeInterface>(cx) {
        return ty.verify_entry(cx, value);
    } else if ty.is::<OpaqueType>(cx) {
        return Ok(());
    } else if ty.dialect(cx) == "builtin" {
        "unexpected data layout for a built-in type".to_owned()
    } else {
        "data layout specified for a type that does not support it".to_owned()
    };
    Err(Invalid::new(message))
}

fn verify_property(cx: &Context, key: Attribute, value: Attribute) -> Result<(), Invalid> {
    let text = |attribute: Attribute| Some(attribute.cast::<StringAttr>(cx)?.value(cx));
    match text(key).and_then(|name| name.strip_prefix("dlti.")) {
        Some("endianness") if !matches!(text(value), Some("big" | "little")) => Err(Invalid::new(
            "'dlti.endianness' data layout entry is expected to be either 'big' or 'little'",
        )),
        None
        | Some(
            "endianness"
            | "default_memory_space"
            | "alloca_memory_space"
            | "program_memory_space"
            | "global_memory_space"
            | "stack_alignment"
            | "mangling_mode"
            | "function_pointer_alignment"
            | "legal_int_widths",
        ) => Ok(()),
        Some(name) => {
            Err(Invalid::new(format_args!("unknown data layout entry name: dlti.{name}")))
        }
    }
}
