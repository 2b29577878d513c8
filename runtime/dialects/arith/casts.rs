//! Which conversions each cast can make. ODS has already checked the kinds of types and their shapes.

use super::*;
use crate::interfaces::CastOpInterface;
use crate::types::RankedTensorType;

/// The element types of the first input and output, if their tensors have one encoding.
fn elements(cx: &Context, inputs: &[Type], outputs: &[Type]) -> Option<[Type; 2]> {
    let types = [*inputs.first()?, *outputs.first()?];
    let [from, to] =
        types.map(|ty| ty.cast::<RankedTensorType>(cx).map(|tensor| tensor.encoding(cx)));
    from.zip(to)
        .is_none_or(|(from, to)| from == to)
        .then(|| types.map(|ty| ty.element_type_or_self(cx)))
}

fn widens(cx: &Context, [from, to]: [Type; 2]) -> bool {
    from.bit_width(cx) < to.bit_width(cx)
}

fn narrows(cx: &Context, [from, to]: [Type; 2]) -> bool {
    widens(cx, [to, from])
}

fn keeps_width(cx: &Context, [from, to]: [Type; 2]) -> bool {
    from.bit_width(cx) == to.bit_width(cx)
}

fn has_one_index(cx: &Context, [from, to]: [Type; 2]) -> bool {
    from.is::<IndexType>(cx) != to.is::<IndexType>(cx)
}

fn any(_: &Context, _: [Type; 2]) -> bool {
    true
}

macro_rules! casts {
    ($($rule:ident: $($op:ident),*;)*) => {$($(
        impl CastOpInterface for $op {
            fn can_cast(&self, cx: &Context, inputs: &[Type], outputs: &[Type]) -> bool {
                elements(cx, inputs, outputs).is_some_and(|types| $rule(cx, types))
            }
        }
    )*)*};
}

casts! {
    widens: ExtSIOp, ExtUIOp, ExtFOp, ScalingExtFOp;
    narrows: TruncIOp, TruncFOp, ScalingTruncFOp;
    keeps_width: BitcastOp;
    has_one_index: IndexCastOp, IndexCastUIOp;
    any: SIToFPOp, UIToFPOp, FPToSIOp, FPToUIOp;
}
