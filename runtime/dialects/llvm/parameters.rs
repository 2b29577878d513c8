//! The `llvm.` attributes of other ops, and of the arguments and results of any function.

use super::LayoutString;
use super::{LLVMPointerType, LLVMVoidType, LlvmDialect, is_compatible};
use crate::attributes::{IntegerAttr, StringAttr, TypeAttr, UnitAttr};
use crate::dialects::verifying::ensure_at;
use crate::hooks::{VerifyArgumentAttribute, VerifyOpAttribute, VerifyResultAttribute};
use crate::interfaces::FunctionOpInterface;
use crate::types::{FunctionType, IntegerType};
use crate::{Context, NamedAttribute, Operation, Result, Type};

impl VerifyOpAttribute for LlvmDialect {
    fn verify_op_attribute(cx: &Context, op: Operation, attribute: NamedAttribute) -> Result {
        if attribute.name.as_str(cx) != "llvm.data_layout" {
            return Ok(());
        }
        let Some(descriptor) = attribute.value.cast::<StringAttr>(cx) else {
            return Err(op.error(cx, "expected 'llvm.data_layout' to be a string attributes"));
        };
        LayoutString(descriptor.value(cx))
            .verify()
            .map_err(|why| op.error(cx, format_args!("invalid data layout descriptor: {why}")))
    }
}

fn signature(cx: &Context, function: Operation) -> Option<FunctionType> {
    Some(function.interface::<dyn FunctionOpInterface>(cx)?.signature(cx))
}

fn unprefixed(name: &str) -> &str {
    name.strip_prefix("llvm.").unwrap_or(name)
}

fn verify_parameter(cx: &Context, op: Operation, ty: Type, attribute: NamedAttribute) -> Result {
    let (name, value) = (attribute.name.as_str(cx), attribute.value);
    let unit = (value.is::<UnitAttr>(cx), "a unit");
    let typed = (value.is::<TypeAttr>(cx), "a type");
    let number = (value.is::<IntegerAttr>(cx), "an integer");
    let pointer = (ty.is::<LLVMPointerType>(cx), "pointer");
    let ((is_value, kind), (is_subject, subject)) = match unprefixed(name) {
        "noalias" | "readonly" | "readnone" | "writeonly" | "nest" | "nocapture" | "nofree"
        | "nonnull" => (unit, pointer),
        "sret" | "byval" | "byref" | "elementtype" | "inalloca" | "preallocated" => {
            (typed, pointer)
        }
        "align" | "dereferenceable" | "dereferenceable_or_null" => (number, pointer),
        "signext" | "zeroext" => (unit, (ty.is::<IntegerType>(cx), "integer")),
        "noundef" | "inreg" | "returned" => (unit, (true, "")),
        "alignstack" => (number, (true, "")),
        _ => return Ok(()),
    };
    ensure_at(cx, op, is_value, format_args!("\"{name}\" should be {kind} attribute"))?;
    // A type of another dialect may yet be lowered to one that fits.
    let fits = is_subject || !is_compatible(cx, ty);
    ensure_at(
        cx,
        op,
        fits,
        format_args!("\"{name}\" attribute attached to non-{subject} LLVM type"),
    )
}

impl VerifyArgumentAttribute for LlvmDialect {
    fn verify_argument_attribute(
        cx: &Context,
        function: Operation,
        index: usize,
        attribute: NamedAttribute,
    ) -> Result {
        let ty = signature(cx, function).and_then(|it| it.inputs(cx).get(index).copied());
        ty.map_or(Ok(()), |ty| verify_parameter(cx, function, ty, attribute))
    }
}

const ONLY_OF_ARGUMENTS: [&str; 15] = [
    "alignstack",
    "allocalign",
    "allocptr",
    "byref",
    "byval",
    "inalloca",
    "nest",
    "nocapture",
    "nofree",
    "preallocated",
    "readnone",
    "readonly",
    "returned",
    "sret",
    "writeonly",
];

impl VerifyResultAttribute for LlvmDialect {
    fn verify_result_attribute(
        cx: &Context,
        function: Operation,
        index: usize,
        attribute: NamedAttribute,
    ) -> Result {
        let Some(&ty) = signature(cx, function).and_then(|it| it.results(cx).get(index)) else {
            return Ok(());
        };
        let has_result = !ty.is::<LLVMVoidType>(cx);
        ensure_at(
            cx,
            function,
            has_result,
            "cannot attach result attributes to functions with a void return",
        )?;
        let name = attribute.name.as_str(cx);
        let is_allowed = !ONLY_OF_ARGUMENTS.contains(&unprefixed(name));
        ensure_at(
            cx,
            function,
            is_allowed,
            format_args!("\"{name}\" is not a valid result attribute"),
        )?;
        verify_parameter(cx, function, ty, attribute)
    }
}
