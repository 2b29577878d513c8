//! A dialect written for C++, with a few of its hooks. `build.rs` names only the helper: Rust finds the rest.

use opgen_runtime::hooks::{Syntax, Verify};
use opgen_runtime::text::{Parser, Printer};
use opgen_runtime::types::FloatType;
use opgen_runtime::{Context, Result, Type};

opgen_runtime::include_dialect!("some_hooks/shop");

impl Verify for SellOp {
    fn verify_op(self, cx: &Context) -> Result {
        if self.count(cx) > 100 { Err(self.error(cx, "sells too many")) } else { Ok(()) }
    }
}

impl Syntax for directives::Celsius {
    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        let degrees = p.integer()?;
        p.expect("C").map(|()| Self { degrees })
    }

    fn print(&self, p: &mut Printer<'_>) {
        p.display(format_args!("{} C", self.degrees));
    }
}

impl Helpers for ShopDialect {
    fn is_perishable(cx: &Context, ty: Type) -> bool {
        ty.is::<FloatType>(cx)
    }
}
