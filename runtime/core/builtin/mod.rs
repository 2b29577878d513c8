//! The `builtin` dialect, which every context has. Its types and attributes are in
//! [`types`](crate::types) and [`attributes`](crate::attributes).

// The core has no build script, so this is kept in the tree. A test holds it to `BuiltinOps.td`.
#[rustfmt::skip]
mod generated;

pub use generated::*;

use crate::hooks::Verify;
use crate::{Block, Context, Location, Operation, OperationState, Region, Result};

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
