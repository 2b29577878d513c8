//! A `dlti.dl_spec` in LLVM's notation.

use super::when;
use crate::attributes::{DenseElementsAttr, DenseI32ArrayAttr, IntegerAttr, StringAttr, TypeAttr};
use crate::dialects::dlti::{DataLayout, FunctionPointerAlignmentAttr};
use crate::dialects::llvm::{LLVMPointerType, LLVMStructType};
use crate::types::{FloatType, IndexType, IntegerType};
use crate::{Attribute, Context, Operation, Result, Type, match_view};

/// The data layout of `module`, such as `e-i64:64:64-S128`.
pub(super) fn descriptor(cx: &Context, module: Operation) -> Result<String> {
    let mut parts = Vec::new();
    for (key, value) in DataLayout::at(cx, module).entries() {
        let part = match_view!(
            cx,
            match key {
                TypeAttr(ty) => of_type(cx, ty.value(cx), value),
                StringAttr(name) => of_property(cx, name.value(cx), value),
                _ => None,
            }
        );
        let (key, value) = (key.display(cx), value.display(cx));
        let part = part.ok_or_else(|| {
            module.error(
                cx,
                format_args!(
                    "has the data layout entry {key} = {value}, which LLVM IR cannot hold"
                ),
            )
        })?;
        parts.extend((!part.is_empty()).then_some(part));
    }
    Ok(parts.join("-"))
}

fn of_type(cx: &Context, ty: Type, value: Attribute) -> Option<String> {
    let kind = match_view!(
        cx,
        match ty {
            // Lowering has used it up.
            IndexType(_) => return Some(String::new()),
            IntegerType(integer) =>
                format!("i{}", integer.is_signless(cx).then_some(integer.width(cx))?),
            FloatType(float) => format!("f{}", float.width(cx)),
            LLVMPointerType(pointer) => format!("p{}", pointer.address_space(cx)),
            LLVMStructType(_) => "a".to_owned(),
            _ => return None,
        }
    );
    let mut bits: Vec<_> = value.cast::<DenseElementsAttr>(cx)?.integers(cx)?.take(4).collect();
    match *bits {
        [abi, preferred] if abi == preferred => bits.truncate(1),
        // A pointer is indexed with all its bits, unless a fourth number says otherwise.
        [size, _, _] => bits.push(size),
        _ => {}
    }
    Some(bits.iter().fold(kind, |text, bits| format!("{text}:{bits}")))
}

fn of_property(cx: &Context, name: &str, value: Attribute) -> Option<String> {
    let text = || Some(value.cast::<StringAttr>(cx)?.value(cx));
    let number = |letter| {
        let number = value.cast::<IntegerAttr>(cx)?.wrapping_u64(cx);
        Some(when(number != 0, &format!("{letter}{number}")).to_owned())
    };
    match name {
        "dlti.endianness" => Some(if text()? == "big" { "E" } else { "e" }.to_owned()),
        "dlti.mangling_mode" => Some(format!("m:{}", text()?)),
        "dlti.program_memory_space" => number('P'),
        "dlti.global_memory_space" => number('G'),
        "dlti.alloca_memory_space" => number('A'),
        "dlti.stack_alignment" => number('S'),
        "dlti.default_memory_space" => Some(String::new()),
        "dlti.legal_int_widths" => {
            let widths = value.cast::<DenseI32ArrayAttr>(cx)?.values(cx).iter().map(i32::to_string);
            let widths = widths.collect::<Vec<_>>().join(":");
            Some(when(!widths.is_empty(), &format!("n{widths}")).to_owned())
        }
        "dlti.function_pointer_alignment" => {
            let it = value.cast::<FunctionPointerAlignmentAttr>(cx)?;
            let (kind, bits) =
                (if it.function_dependent(cx) { 'n' } else { 'i' }, it.alignment(cx));
            Some(when(bits != 0, &format!("F{kind}{bits}")).to_owned())
        }
        _ => None,
    }
}
