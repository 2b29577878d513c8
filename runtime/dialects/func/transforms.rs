//! What the generic passes need to know of functions.

use super::{CallOp, FuncDialect, FuncOp};
use crate::attributes::BoolAttr;
use crate::dataflow::OpaqueCallable;
use crate::dialects::by_value::copies_an_argument;
use crate::interfaces::{SymbolOpInterface, Visibility};
use crate::passes::Inlining;
use crate::{Context, Operation};

impl Inlining for FuncDialect {
    fn can_inline_call(cx: &Context, call: Operation, callee: Operation) -> bool {
        !call.cast::<CallOp>(cx).is_some_and(|call| call.no_inline(cx))
            && !callee.cast::<FuncOp>(cx).is_some_and(|callee| callee.no_inline(cx))
    }

    #[cfg(feature = "cf")]
    fn build_branch(
        rw: &mut crate::rewrite::Rewriter<'_>,
        destination: crate::Block,
        values: &[crate::Value],
    ) -> crate::rewrite::Match {
        crate::dialects::cf::BranchOp::build(rw, values, destination)?;
        Ok(())
    }

    #[cfg(feature = "cf")]
    fn register_dialects(cx: &mut Context) {
        cx.register::<crate::dialects::cf::CfDialect>();
    }
}

impl SymbolOpInterface for FuncOp {
    fn is_declaration(&self, cx: &Context) -> bool {
        self.body(cx).is_empty(cx)
    }

    /// C calls a function that is defined with a C interface, whatever its visibility.
    fn can_discard_on_use_empty(&self, cx: &Context) -> bool {
        let is_exported =
            self.attribute(cx, "llvm.emit_c_interface").is_some() && !self.is_declaration(cx);
        self.symbol_visibility(cx) != Visibility::Public && !is_exported
    }
}

/// These attributes mean what they will once the function is an `llvm.func`.
impl OpaqueCallable for FuncOp {
    fn is_opaque(&self, cx: &Context) -> bool {
        // The `llvm` dialect may be absent, so its attribute is known by its text.
        let linkage = self.attribute(cx, "llvm.linkage").map(|it| it.display(cx).to_string());
        let is_variadic = self.attribute(cx, "func.varargs").and_then(|it| it.cast::<BoolAttr>(cx));
        linkage.is_some_and(|it| it.ends_with("weak>") || it.ends_with("linkonce>"))
            || is_variadic.is_some_and(|it| it.value(cx))
            || copies_an_argument(cx, self)
    }
}
