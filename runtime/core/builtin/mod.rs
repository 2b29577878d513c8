//! The `builtin` dialect, which every context has. Its types and attributes are in
//! [`types`](crate::types) and [`attributes`](crate::attributes).

// The core has no build script, so this is kept in the tree. A test holds it to `BuiltinOps.td`.
#[rustfmt::skip]
mod generated;

pub use generated::*;

use crate::hooks::Verify;
use crate::interfaces::attach_declared;
use crate::rewriting::{Constants, Fold, Folded};
use crate::{Block, Context, Location, Operation, OperationState, Region, Result};

impl Context {
    /// A context that knows the `builtin` dialect alone.
    pub fn new() -> Self {
        let mut cx = Self::empty();
        attach_declared(&mut cx);
        cx.register::<BuiltinDialect>();
        cx
    }
}

impl Default for Context {
    fn default() -> Self {
        Self::new()
    }
}

impl ModuleOp {
    /// A module that is in no block, with an empty [`body`](Self::body).
    pub fn new(cx: &mut Context, location: Location) -> Self {
        let (region, mut state) = (Region::new(cx), OperationState::new(cx, Self::NAME, location));
        region.add_block(cx);
        state.add_region(region);
        Operation::create(cx, state).cast(cx).expect("every context has `builtin`")
    }

    /// The block that holds the module's operations.
    ///
    /// # Panics
    ///
    /// If it has none, as after [`build`](Self::build).
    #[track_caller]
    pub fn body(self, cx: &Context) -> Block {
        self.body_region(cx).entry_block(cx).expect("the module has no block")
    }
}

impl Verify for ModuleOp {
    fn verify_op(self, cx: &Context) -> Result {
        let mut names =
            self.discardable_attributes(cx).iter().map(|attribute| attribute.name.as_str(cx));
        match names.find(|name| !name.contains('.')) {
            Some(name) => Err(self.error(
                cx,
                format_args!(
                    "can only contain attributes with dialect-prefixed names, found: '{name}'"
                ),
            )),
            None => Ok(()),
        }
    }
}

impl Verify for UnrealizedConversionCastOp {
    fn verify_op(self, cx: &Context) -> Result {
        if self.outputs(cx).is_empty() {
            return Err(self.error(cx, "expected at least one result for cast operation"));
        }
        Ok(())
    }
}

impl Fold for UnrealizedConversionCastOp {
    fn fold(&self, cx: &Context, _: Constants<'_>) -> Option<Folded> {
        let fits = |op: Self| op.operand_types(cx).eq(self.result_types(cx));
        let undone = || {
            let inner: Self = self.inputs(cx).first()?.defined_by(cx)?;
            (inner.outputs(cx) == self.inputs(cx) && fits(inner)).then_some(inner)
        };
        let source = if fits(*self) { *self } else { undone()? };
        Some(source.inputs(cx).iter().copied().collect())
    }
}
