//! Rewrite rules and passes.

use opgen_runtime::attributes::{StringAttr, UnitAttr};
use opgen_runtime::pass::{Analyses, Pass};
use opgen_runtime::rewrite::{Match, Rewriter};
use opgen_runtime::{Attribute, Context, Operation, Result, Value};

opgen_runtime::include_dialect!("calc");

fn halves(rw: &mut Rewriter<'_>, whole: Value) -> Match<[Value; 2]> {
    Ok([ShlOp::build(rw, whole, 8)?.result(rw), whole])
}

impl Helpers for CalcDialect {
    fn is_loud(cx: &Context, attribute: Attribute) -> bool {
        attribute.cast::<StringAttr>(cx).is_some_and(|text| text.value(cx).ends_with('!'))
    }

    fn twice(rw: &mut Rewriter<'_>, value: Value, number: i64) -> Match<Value> {
        Ok(SumOp::build(rw, value.ty(rw), &vec![value; number as usize])?.result(rw))
    }
}

impl Pass for passes::TagOps {
    fn run(&self, cx: &mut Context, function: Operation, _: &mut Analyses) -> Result {
        let is_wanted = |op: &Operation| {
            op.dialect(cx) == "calc" && self.skipped.iter().all(|name| name != op.name(cx))
        };
        let mut ops: Vec<_> = function.walk(cx).filter(is_wanted).collect();
        if self.side == passes::Side::Back {
            ops.reverse();
        }
        ops.truncate(self.max_ops as usize);
        self.num_tagged.add(ops.len());
        ops.into_iter().for_each(|op| op.set_attribute(cx, "tagged", UnitAttr::new(cx)));
        Ok(())
    }
}
