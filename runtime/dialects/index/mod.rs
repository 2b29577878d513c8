//! The `index` dialect: arithmetic on `index`, whose width the target chooses.

crate::include_dialect!("index");

mod simplify;

use crate::interfaces::{CastOpInterface, OpAsmOpInterface};
use crate::types::IndexType;
use crate::{Context, Type, Value};

impl OpAsmOpInterface for ConstantOp {
    fn result_names(&self, cx: &Context, name: &mut dyn FnMut(Value, &str)) {
        name(self.result(cx), &format!("idx{}", self.value(cx)));
    }
}

impl OpAsmOpInterface for BoolConstantOp {
    fn result_names(&self, cx: &Context, name: &mut dyn FnMut(Value, &str)) {
        name(self.result(cx), if self.value(cx) { "true" } else { "false" });
    }
}

fn one_is_index(cx: &Context, inputs: &[Type], outputs: &[Type]) -> bool {
    inputs.iter().chain(outputs).filter(|ty| ty.is::<IndexType>(cx)).count() == 1
}

impl CastOpInterface for CastSOp {
    fn can_cast(&self, cx: &Context, inputs: &[Type], outputs: &[Type]) -> bool {
        one_is_index(cx, inputs, outputs)
    }
}

impl CastOpInterface for CastUOp {
    fn can_cast(&self, cx: &Context, inputs: &[Type], outputs: &[Type]) -> bool {
        one_is_index(cx, inputs, outputs)
    }
}

impl crate::passes::Inlining for IndexDialect {}
