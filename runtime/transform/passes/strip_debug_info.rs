//! `--strip-debuginfo`

use opgen_core::{Context, Location, Operation, Result};

use crate::pass::{Analyses, Pass, PassDefinition, PassInfo};

/// Makes the location of every op and block argument unknown.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct StripDebugInfo;

impl PassDefinition for StripDebugInfo {
    fn info(&self) -> PassInfo {
        PassInfo::new("strip-debuginfo", "Forget all locations").named("StripDebugInfo")
    }
}

impl Pass for StripDebugInfo {
    fn run(&self, cx: &mut Context, root: Operation, _: &mut Analyses) -> Result {
        for op in root.walk(cx).collect::<Vec<_>>() {
            op.set_location(cx, Location::UNKNOWN);
            let blocks = op.regions(cx).iter().flat_map(|region| region.blocks(cx));
            for argument in blocks.flat_map(|it| it.arguments(cx)).copied().collect::<Vec<_>>() {
                argument.set_location(cx, Location::UNKNOWN);
            }
        }
        Ok(())
    }
}
