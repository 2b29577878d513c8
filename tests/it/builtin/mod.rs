//! The builtin types and attributes. Their spellings and errors are tested in `tests/ir/builtin/`.

mod affine;
mod api;
mod arithmetic;
mod limits;
mod round_trip;

use opgen_runtime::Context;

fn context() -> Context {
    let mut cx = Context::new();
    cx.allow_unregistered_dialects(true);
    cx
}
