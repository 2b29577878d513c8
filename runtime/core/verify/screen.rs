//! Keeps hooks away from operations whose accessors would panic.

use std::convert::Infallible;
use std::ops::ControlFlow;

use super::signatures::Signatures;
use crate::verifying::{Malformed, Run};
use crate::{Context, Operation, Result};

/// Finds the malformed operations in `root`, and then runs `verify`.
pub(crate) fn screened(cx: &Context, root: Operation, verify: impl FnOnce() -> Result) -> Result {
    let run = Run::new(cx, Malformed::default());
    run.join(|| Run::new(cx, find(cx, root, &run)).join(verify))
}

fn find(cx: &Context, root: Operation, run: &Run) -> Malformed {
    let failure = |passed: &mut Signatures, op: Operation| {
        Some((op, passed.verify(cx, op, op.def(cx)?).err()?))
    };
    let failures_in = |ops: &[Operation]| -> Malformed {
        let mut passed = Signatures::default();
        ops.iter().flat_map(|op| op.walk(cx)).filter_map(|op| failure(&mut passed, op)).collect()
    };
    if !cx.is_worth_threads([root]) {
        return failures_in(&[root]);
    }
    let (mut found, mut level) = (Malformed::default(), vec![root]);
    while let [only] = level[..] {
        found.extend(failure(&mut Signatures::default(), only));
        level = only.regions(cx).iter().flat_map(|region| region.operations(cx)).collect();
    }
    let work = |ops: &[Operation]| run.join(|| failures_in(ops));
    cx.read_side_by_side(&level, work, |more| {
        found.extend(more);
        ControlFlow::<Infallible>::Continue(())
    });
    found
}

#[cfg(test)]
mod tests {
    use std::panic::{AssertUnwindSafe, catch_unwind};

    use crate::{Context, text};

    #[test]
    fn a_hook_that_panics_ends_the_run() {
        let mut cx = Context::new();
        let source = r#""builtin.unrealized_conversion_cast"() ({}) : () -> ()"#;
        let root = text::parse_module_unverified(&mut cx, source).unwrap();
        let op = root.walk(&cx).find(|&op| op != root).unwrap();
        let hook = || if cx.is_malformed(op) { panic!("in a hook") } else { Ok(()) };
        assert!(catch_unwind(AssertUnwindSafe(|| super::screened(&cx, root, hook))).is_err());
        assert!(!cx.is_verifying() && !cx.is_malformed(op));
    }
}
