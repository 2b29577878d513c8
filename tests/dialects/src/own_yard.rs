//! A dialect whose interfaces are translated, with one of them written all the same.

use opgen_runtime::{Context, Value};

opgen_runtime::include_dialect!("own/yard");

impl Loaded for CraneOp {
    fn cargo(&self, cx: &Context) -> Value {
        self.hook(cx)
    }

    fn weight(&self, _: &Context) -> i32 {
        1000
    }

    fn count(&self, _: &Context) -> u32 {
        0
    }
}
