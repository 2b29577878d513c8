//! The `builtin` dialect, which every context has. Its types and attributes are in
//! [`types`](crate::types) and [`attributes`](crate::attributes).

crate::include_dialect!("builtin");

use crate::hooks::Verify;
use crate::{Context, Result};

impl Verify for ModuleOp {
    fn verify(self, cx: &Context) -> Result {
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
    fn verify(self, cx: &Context) -> Result {
        if self.outputs(cx).is_empty() {
            return Err(self.error(cx, "expected at least one result for cast operation"));
        }
        Ok(())
    }
}
