//! Rules and a pass that have no dialect of their own.

use opgen_runtime::pass::{Analyses, Pass};
use opgen_runtime::rewrite::Greedy;
use opgen_runtime::{Context, Operation, Result, Type};

opgen_runtime::include_dialect!("tidy");

impl Helpers for TidyDialect {
    fn is_small(cx: &Context, ty: Type) -> bool {
        ty.bit_width(cx) == Some(1)
    }
}

impl Pass for passes::Tidy {
    fn run(&self, cx: &mut Context, function: Operation, _: &mut Analyses) -> Result {
        Greedy::new().apply(cx, function, &rules::all()).map(drop)
    }
}
