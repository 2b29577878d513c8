//! These ops become loads and stores, so one may run where the program would not have run it only if it is in bounds.
//! Nor may one that asserts a size, on which the bounds of a later op could rest.

use crate::dialects::shaped::{DYNAMIC, shape_of, speculatable_if};
use crate::dialects::tensor::{
    CastOp, ConcatOp, ExpandShapeOp, ExtractSliceOp, GatherOp, InsertOp, InsertSliceOp, PadOp,
    ReshapeOp, ScatterOp, SplatOp,
};
use crate::interfaces::{ConditionallySpeculatable, Speculatability};
use crate::{Context, Operation};

impl ConditionallySpeculatable for InsertOp {
    fn speculatability(&self, cx: &Context) -> Speculatability {
        let mut indices = self.indices(cx).iter().zip(self.dest_type(cx).shape(cx));
        speculatable_if(indices.all(|(&index, &size)| {
            index.constant_int(cx).is_some_and(|index| (0..size).contains(&index))
        }))
    }
}

/// Whether the op and its types hold all its numbers, so that the verifier has checked them.
fn is_static(cx: &Context, op: Operation) -> bool {
    let is_known = |ty| shape_of(cx, ty).is_some_and(|shape| !shape.contains(&DYNAMIC));
    op.operand_types(cx).chain(op.result_types(cx)).all(is_known)
}

macro_rules! speculatable_if_static {
    ($($op:ident),*) => {
        $(impl ConditionallySpeculatable for $op {
            fn speculatability(&self, cx: &Context) -> Speculatability {
                speculatable_if(is_static(cx, **self))
            }
        })*
    };
}

speculatable_if_static!(ConcatOp, ExpandShapeOp, ExtractSliceOp, InsertSliceOp, ReshapeOp);

impl ConditionallySpeculatable for PadOp {
    fn speculatability(&self, cx: &Context) -> Speculatability {
        match self.low(cx).is_empty() && self.high(cx).is_empty() {
            true => Speculatability::Recursive,
            false => Speculatability::Never,
        }
    }
}

impl ConditionallySpeculatable for SplatOp {
    fn speculatability(&self, cx: &Context) -> Speculatability {
        speculatable_if(self.dynamic_sizes(cx).is_empty())
    }
}

impl ConditionallySpeculatable for CastOp {
    /// It may forget sizes, or the rank.
    fn speculatability(&self, cx: &Context) -> Speculatability {
        let [from, to] = [self.source(cx), self.dest(cx)].map(|it| shape_of(cx, it.ty(cx)));
        speculatable_if(to.is_none_or(|to| {
            from.is_some_and(|from| {
                from.iter().zip(to).all(|(from, &to)| to == DYNAMIC || *from == to)
            })
        }))
    }
}

impl ConditionallySpeculatable for GatherOp {
    fn speculatability(&self, _: &Context) -> Speculatability {
        Speculatability::Never
    }
}

impl ConditionallySpeculatable for ScatterOp {
    fn speculatability(&self, _: &Context) -> Speculatability {
        Speculatability::Never
    }
}
