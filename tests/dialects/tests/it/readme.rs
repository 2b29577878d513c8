//! The README's dialect, compiled.

use crate::{context, function, text};

pub mod calc {
    opgen_runtime::include_dialect!("readme/calc");
}

#[test]
fn the_op_is_built_as_the_readme_shows() -> opgen_runtime::Result {
    let mut cx = context::<calc::CalcDialect>();
    let (mut builder, [argc, low, high]) = function(&mut cx, ["i32"; 3]);
    let status = calc::ClampOp::build(&mut builder, argc, low, high)?;
    assert_eq!(text(&cx, status), "%0 = calc.clamp %arg0 between %arg1 and %arg2");
    Ok(())
}
