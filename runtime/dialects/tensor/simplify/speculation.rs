//! These ops become loads and stores, so one may run where the program would not have run it only if it is in bounds.
//! Nor may one that asserts a size, on which the bounds of a later op could rest.

use crate::dialects::shaped::{DYNAMIC, shape_of, speculatable_if};
use crate::dialects::tensor::{
    BitcastOp, CastOp, ConcatOp, ExpandShapeOp, ExtractSliceOp, GatherOp, InsertOp, InsertSliceOp,
    PadOp, ReshapeOp, ScatterOp, SplatOp,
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
        match self.low(cx).is_empty() && self.high(cx).is_empty() && asserts_nothing(cx, **self) {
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

/// Whether the result of `op` has no size, nor a rank, that its first operand lacks.
fn asserts_nothing(cx: &Context, op: Operation) -> bool {
    let [from, to] = [op.operand(cx, 0), op.result(cx, 0)].map(|it| shape_of(cx, it.ty(cx)));
    to.is_none_or(|to| {
        from.is_some_and(|from| {
            from.iter().zip(to).all(|(&from, &to)| from != DYNAMIC || to == DYNAMIC)
        })
    })
}

impl ConditionallySpeculatable for CastOp {
    fn speculatability(&self, cx: &Context) -> Speculatability {
        speculatable_if(asserts_nothing(cx, **self))
    }
}

impl ConditionallySpeculatable for BitcastOp {
    fn speculatability(&self, cx: &Context) -> Speculatability {
        speculatable_if(asserts_nothing(cx, **self))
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
