//! Keeps a program's own functions apart from those of the C library.

use crate::interfaces::{SymbolOpInterface, Visibility};
use crate::{Context, Operation, Result};

/// The functions of the C library that lowered `math` and `arith.remf` may call, itself or by way of an intrinsic.
const LIBM: &str = "acos acosh asin asinh atan atan2 atanh cbrt ceil cos cosh erf erfc exp exp2 floor fma fmod log log10 \
    log2 pow round roundeven sin sincos sinh sqrt tan tanh trunc";

/// Renames each private function in `root` that such a call would reach in place of the library's.
pub(super) fn free_names(cx: &mut Context, root: Operation) -> Result {
    let is_libm = |name: &str| {
        LIBM.split(' ').any(|it| matches!(name.strip_prefix(it), Some("" | "f" | "l")))
    };
    let is_in_the_way = |op: Operation| {
        op.interface::<dyn SymbolOpInterface>(cx).is_some_and(|symbol| {
            symbol.visibility(cx) == Visibility::Private
                && op.regions(cx).iter().any(|body| !body.is_empty(cx))
                && op.symbol_name(cx).is_some_and(is_libm)
        })
    };
    let may_call = |op: Operation| op.dialect(cx) == "math" || op.name(cx) == "arith.remf";
    let symbols = root.children(cx);
    let clashing: Vec<_> = symbols.filter(|&op| is_in_the_way(op)).collect();
    if clashing.is_empty() || !root.walk(cx).any(may_call) {
        return Ok(());
    }
    clashing.into_iter().try_for_each(|op| {
        let old = op.symbol_name(cx).unwrap_or_default();
        op.rename_symbol(cx, &root.fresh_symbol_name(cx, old))
    })
}
