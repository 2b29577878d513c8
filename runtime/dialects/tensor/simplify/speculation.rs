//! These ops become loads and stores, so one may run where the program would not have run it only if it is in bounds.

use crate::Context;
use crate::dialects::shaped::{DYNAMIC, speculatable_if};
use crate::dialects::tensor::{GatherOp, InsertOp, InsertSliceOp, ScatterOp};
use crate::indices::Mixed;
use crate::interfaces::{ConditionallySpeculatable, Speculatability};

impl ConditionallySpeculatable for InsertOp {
    fn speculatability(&self, cx: &Context) -> Speculatability {
        let mut indices = self.indices(cx).iter().zip(self.dest_type(cx).shape(cx));
        speculatable_if(indices.all(|(&index, &size)| {
            index.constant_int(cx).is_some_and(|index| (0..size).contains(&index))
        }))
    }
}

impl ConditionallySpeculatable for InsertSliceOp {
    /// The verifier has checked the bounds if the op holds all the numbers.
    fn speculatability(&self, cx: &Context) -> Speculatability {
        let slice = self.slice(cx);
        let mut numbers = slice.offsets.iter().chain(&slice.sizes).chain(&slice.strides);
        let is_static = numbers.all(|it| matches!(it, Mixed::Static(_)));
        speculatable_if(is_static && !self.dest_type(cx).shape(cx).contains(&DYNAMIC))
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
