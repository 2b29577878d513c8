//! The ops that describe a memref, or give it another type.

use super::{
    AssumeAlignmentOp, CastOp, DistinctObjectsOp, ExtractStridedMetadataOp, MemorySpaceCastOp,
    ReinterpretCastOp, ViewOp, has_identity_layout, view_type,
};
use crate::dialects::shaped::checks::verify_dynamic_sizes;
use crate::dialects::shaped::{DYNAMIC, may_all_equal, may_equal, shape_of};
use crate::dialects::verifying::{ensure, ensure_at};
use crate::hooks::{InferTypes, Verify};
use crate::indices::Slice;
use crate::interfaces::{CastOpInterface, OpAsmOpInterface};
use crate::types::{BaseMemRefType, MemRefType};
use crate::{Builder, Context, Result, Type, Value};

impl InferTypes for ExtractStridedMetadataOp {
    fn infer_result_types(self, cx: &Context) -> Result<Vec<Type>> {
        let source = self.source(cx).ty(cx).cast::<MemRefType>(cx);
        let Some((source, base)) = source.and_then(|ty| Some((ty, view_type(cx, ty, &[], None)?)))
        else {
            return Err(self.error(cx, "requires a ranked memref"));
        };
        Ok([vec![*base], vec![Type::index(cx); 1 + 2 * source.shape(cx).len()]].concat())
    }
}

impl OpAsmOpInterface for ExtractStridedMetadataOp {
    fn result_names(&self, cx: &Context, name: &mut dyn FnMut(Value, &str)) {
        name(self.base_buffer(cx), "base_buffer");
        name(self.offset(cx), "offset");
        if let ([size, ..], [stride, ..]) = (self.sizes(cx), self.strides(cx)) {
            name(*size, "sizes");
            name(*stride, "strides");
        }
    }
}

impl Verify for AssumeAlignmentOp {
    fn verify_op(self, cx: &Context) -> Result {
        ensure(cx, *self, self.alignment(cx).count_ones() == 1, "alignment must be power of 2")
    }
}

impl InferTypes for DistinctObjectsOp {
    fn infer_result_types(self, cx: &Context) -> Result<Vec<Type>> {
        Ok(self.operand_types(cx).collect())
    }
}

impl Verify for DistinctObjectsOp {
    fn verify_op(self, cx: &Context) -> Result {
        let are_same = self.operand_types(cx).eq(self.result_types(cx));
        ensure(cx, *self, are_same, "operand types and result types must match")?;
        ensure(cx, *self, !self.operands(cx).is_empty(), "expected at least one operand")
    }
}

impl CastOp {
    /// Whether a `memref.cast` can go from one type to the other.
    pub fn is_possible(cx: &Context, from: Type, to: Type) -> bool {
        let (Some(a), Some(b)) = (from.cast::<BaseMemRefType>(cx), to.cast::<BaseMemRefType>(cx))
        else {
            return false;
        };
        if a.element_type(cx) != b.element_type(cx) || a.memory_space(cx) != b.memory_space(cx) {
            return false;
        }
        let (a, b) = match (from.cast::<MemRefType>(cx), to.cast::<MemRefType>(cx)) {
            (Some(a), Some(b)) => (a, b),
            (a, b) => return a.or(b).is_some(),
        };
        let strides_agree = || {
            let layouts = a.strides_and_offset(cx).zip(b.strides_and_offset(cx));
            layouts.is_some_and(|(a, b)| may_all_equal(&a.0, &b.0) && may_equal(a.1, b.1))
        };
        may_all_equal(a.shape(cx), b.shape(cx)) && (a.layout(cx) == b.layout(cx) || strides_agree())
    }
}

impl CastOpInterface for CastOp {
    fn can_cast(&self, cx: &Context, inputs: &[Type], outputs: &[Type]) -> bool {
        matches!((inputs, outputs), (&[from], &[to]) if Self::is_possible(cx, from, to))
    }
}

impl CastOpInterface for MemorySpaceCastOp {
    fn can_cast(&self, cx: &Context, inputs: &[Type], outputs: &[Type]) -> bool {
        let all_but_space = |ty: Type| {
            let layout = ty.cast::<MemRefType>(cx).and_then(|ty| ty.layout(cx));
            Some((ty.cast::<BaseMemRefType>(cx)?.element_type(cx), shape_of(cx, ty), layout))
        };
        let (&[from], &[to]) = (inputs, outputs) else { return false };
        all_but_space(from).is_some_and(|from| all_but_space(to) == Some(from))
    }
}

impl ReinterpretCastOp {
    /// Creates the op with the offset, sizes and strides of `layout`, and the type that they give.
    pub fn build_slice(builder: &mut Builder<'_>, source: Value, layout: &Slice) -> Result<Self> {
        let cx = builder.cx();
        let [(offsets, _), (sizes, _), (strides, _)] = layout.split();
        let like = source.ty(cx).cast::<BaseMemRefType>(cx).and_then(|ty| {
            MemRefType::try_new(cx, &[], ty.element_type(cx), None, ty.memory_space(cx)).ok()
        });
        let ty = like
            .zip(offsets.first())
            .and_then(|(like, &offset)| view_type(cx, like, &sizes, Some((&strides, offset))));
        let ty = ty.ok_or_else(|| {
            builder.location().error(cx, "expected a memref, an offset, and a stride for each size")
        })?;
        Self::build_slice_as(builder, ty, source, layout)
    }
}

impl Verify for ReinterpretCastOp {
    fn verify_op(self, cx: &Context) -> Result {
        let (source, result) = (self.source_type(cx), self.result_type(cx));
        let rank = result.shape(cx).len();
        Slice::verify(cx, *self, self.stored_slice(cx), [1, rank, rank])?;
        let (from, to) = (source.display(cx), result.display(cx));
        let both = format_args!("for source type '{from}' and result memref type '{to}'");
        ensure_at(
            cx,
            *self,
            source.memory_space(cx) == result.memory_space(cx),
            format_args!("different memory spaces specified {both}"),
        )?;
        ensure_at(
            cx,
            *self,
            source.element_type(cx) == result.element_type(cx),
            format_args!("different element types specified {both}"),
        )?;

        let agree = |what: &str, typed: &[i64], given: &[i64]| {
            let mut pairs = typed.iter().zip(given).enumerate();
            let Some((dim, (typed, &given))) =
                pairs.find(|(_, (typed, given))| **typed != DYNAMIC && typed != given)
            else {
                return Ok(());
            };
            let given = if given == DYNAMIC { "dynamic".to_owned() } else { given.to_string() };
            let place = if what == "offset" { String::new() } else { format!(" in dim = {dim}") };
            Err(self.location(cx).error(
                cx,
                format_args!(
                    "expected result type with {what} = {given} instead of {typed}{place}"
                ),
            ))
        };
        agree("size", result.shape(cx), self.static_sizes(cx))?;
        // The constraint on the result lets through only those other layouts that are not registered.
        let Some((strides, offset)) = result.strides_and_offset(cx) else { return Ok(()) };
        agree("offset", &[offset], self.static_offsets(cx))?;
        agree("stride", &strides, self.static_strides(cx))
    }
}

impl Verify for ViewOp {
    fn verify_op(self, cx: &Context) -> Result {
        let (source, result) = (self.source_type(cx), self.result_type(cx));
        let (from, to) = (source.display(cx), result.display(cx));
        ensure_at(
            cx,
            *self,
            has_identity_layout(cx, source),
            format_args!("unsupported map for base memref type '{from}'"),
        )?;
        ensure_at(
            cx,
            *self,
            has_identity_layout(cx, result),
            format_args!("unsupported map for result memref type '{to}'"),
        )?;
        ensure_at(
            cx,
            *self,
            source.memory_space(cx) == result.memory_space(cx),
            format_args!(
                "different memory spaces specified for base memref type '{from}' and view memref type '{to}'"
            ),
        )?;
        verify_dynamic_sizes(cx, *self, result.shape(cx), self.sizes(cx))
    }
}
