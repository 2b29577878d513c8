//! The result types that ops infer, and those that may stand for them.
//!
//! ODS has already confined each result to the types that the op can give at all.

use super::*;
use crate::hooks::InferTypes;
use crate::types::ShapedType;

/// `!shape.size` if an operand can hold an error, and otherwise `index`.
fn propagating_size(cx: &Context, op: Operation) -> Type {
    if op.operand_types(cx).any(|ty| can_hold_error(cx, ty)) {
        SizeType::new(cx).into()
    } else {
        Type::index(cx)
    }
}

fn is_size(cx: &Context, ty: Type) -> bool {
    ty.is::<SizeType>(cx) || ty.is::<IndexType>(cx)
}

fn are_sizes(cx: &Context, inferred: Type, actual: Type) -> bool {
    is_size(cx, inferred) && is_size(cx, actual)
}

fn are_equal(_: &Context, inferred: Type, actual: Type) -> bool {
    inferred == actual
}

fn is_equal_or_shape(cx: &Context, inferred: Type, actual: Type) -> bool {
    inferred == actual || actual.is::<ShapeType>(cx)
}

/// Whether both are shapes, and may have as many extents.
fn are_like_shapes(cx: &Context, inferred: Type, actual: Type) -> bool {
    let length = |ty: Type| {
        if ty.is::<ShapeType>(cx) {
            Some(ShapedType::DYNAMIC)
        } else {
            extent_tensor_length(cx, ty)
        }
    };
    length(inferred)
        .zip(length(actual))
        .is_some_and(|(a, b)| a == b || a == ShapedType::DYNAMIC || b == ShapedType::DYNAMIC)
}

fn are_alike(cx: &Context, inferred: Type, actual: Type) -> bool {
    are_sizes(cx, inferred, actual) || are_like_shapes(cx, inferred, actual)
}

fn shared_type(cx: &Context, lhs: Value, rhs: Value) -> Type {
    if lhs.ty(cx) == rhs.ty(cx) { lhs.ty(cx) } else { SizeType::new(cx).into() }
}

fn shape_of(cx: &Context, ty: Type) -> Type {
    match ty.cast::<ShapedType>(cx) {
        Some(shaped) => {
            extent_tensor(cx, shaped.rank(cx).map_or(ShapedType::DYNAMIC, |rank| rank as i64))
                .into()
        }
        None => ShapeType::new(cx).into(),
    }
}

fn constant_type(cx: &Context, op: ConstShapeOp) -> Type {
    extent_tensor(cx, op.shape(cx).len(cx).try_into().unwrap_or(ShapedType::DYNAMIC)).into()
}

/// The operand type that says less: one that can hold an error, or else one of unknown length.
fn meet(cx: &Context, op: MeetOp) -> Result<Type> {
    let (first, second) = (op.arg0(cx).ty(cx), op.arg1(cx).ty(cx));
    if is_size(cx, first) != is_size(cx, second) {
        Err(op.location(cx).error(cx, "requires all sizes or shapes"))
    } else if !are_alike(cx, first, second) {
        Err(op.location(cx).error(cx, "unequal shape cardinality"))
    } else {
        let is_open = |ty| {
            can_hold_error(cx, ty) || extent_tensor_length(cx, ty) == Some(ShapedType::DYNAMIC)
        };
        Ok(if is_open(first) && !can_hold_error(cx, second) { first } else { second })
    }
}

/// Each rule gives the ops, the type that they infer, and the test of a type that is to stand for it.
macro_rules! infer {
    ($([$($name:ident),*] $infer:expr, $accepts:ident;)*) => {$($(
        impl InferTypes for $name {
            fn infer_result_types(self, cx: &Context) -> Result<Vec<Type>> {
                let infer: fn(&Context, Self) -> Result<Type> = $infer;
                Ok(vec![infer(cx, self)?])
            }

            fn accepts_types(cx: &Context, inferred: &[Type], actual: &[Type]) -> bool {
                matches!((inferred, actual), (&[inferred], &[actual]) if $accepts(cx, inferred, actual))
            }
        }
    )*)*};
}

infer! {
    [AddOp, MulOp, DivOp, RankOp, NumElementsOp, GetExtentOp] |cx, op| Ok(propagating_size(cx, *op)), are_sizes;
    [DimOp] |cx, op| Ok(op.index(cx).ty(cx)), are_sizes;
    [MaxOp, MinOp] |cx, op| Ok(shared_type(cx, op.lhs(cx), op.rhs(cx))), are_equal;
    [MeetOp] meet, are_alike;
    [ShapeOfOp] |cx, op| Ok(shape_of(cx, op.arg(cx).ty(cx))), are_like_shapes;
    [ConstShapeOp] |cx, op| Ok(constant_type(cx, op)), is_equal_or_shape;
}
