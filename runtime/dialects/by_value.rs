//! Parameters that LLVM passes by copying what they point at.

use crate::interfaces::FunctionOpInterface;
use crate::{Context, NamedAttribute};

/// Whether the function has one, so that its body does not see the pointer that a call gives.
pub(super) fn copies_an_argument(cx: &Context, function: &dyn FunctionOpInterface) -> bool {
    let count = function.signature(cx).inputs(cx).len();
    (0..count).flat_map(|it| function.argument_attributes(cx, it)).any(|it| asks_for_copy(cx, it))
}

pub(super) fn asks_for_copy(cx: &Context, entry: &NamedAttribute) -> bool {
    matches!(entry.name.as_str(cx), "llvm.byval" | "llvm.inalloca" | "llvm.preallocated")
}
