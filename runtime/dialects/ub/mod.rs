//! The `ub` dialect: poison values, and points that control never reaches.

crate::include_dialect!("ub");

use crate::rewrite::MaterializeConstant;
use crate::{Attribute, Builder, Type, Value, arithmetic};

impl crate::passes::Inlining for UbDialect {}

impl MaterializeConstant for UbDialect {
    fn materialize_constant(
        builder: &mut Builder<'_>,
        value: Attribute,
        ty: Type,
    ) -> Option<Value> {
        if !arithmetic::is_poison(builder, value) {
            return None;
        }
        let poison = PoisonOp::build(builder, ty).ok()?;
        poison.set_value(builder, value);
        Some(poison.result(builder))
    }
}
