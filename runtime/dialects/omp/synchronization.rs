//! What `critical`, `ordered` and `cancel` need of the constructs around them.

use super::{
    CancelOp, CancellationPointOp, ClauseCancellationConstructType, CriticalDeclareOp, CriticalOp,
    LoopNestOp, OrderedOp, OrderedRegionOp, ParallelOp, SectionsOp, SimdOp, TaskOp, TaskloopOp,
    WsloopOp, enclosing_construct, refuse, refuse_op,
};
use crate::hooks::Verify;
use crate::interfaces::SymbolUserOpInterface;
use crate::{Context, Operation, Result, Trait};

impl SymbolUserOpInterface for CriticalOp {
    fn verify_symbol_uses(&self, cx: &Context) -> Result {
        match self.name(cx) {
            Some(lock) if self.resolve_symbol_as::<CriticalDeclareOp>(cx, lock).is_none() => {
                let lock = lock.display(cx);
                let message =
                    format!("expected symbol reference {lock} to point to a critical declaration");
                refuse_op(cx, *self, message)
            }
            _ => Ok(()),
        }
    }
}

impl Verify for CriticalOp {
    /// The inner region would wait for the lock that its own thread holds. MLIR does not check this.
    fn verify_op(self, cx: &Context) -> Result {
        let around =
            self.ancestors(cx).take_while(|op| !op.has_trait(cx, Trait::IsolatedFromAbove));
        let mut criticals = around.filter_map(|op| op.cast::<Self>(cx));
        let Some(outer) = criticals.find(|outer| outer.name(cx) == self.name(cx)) else {
            return Ok(());
        };
        let error = self.error(cx, "cannot be nested inside a critical region of the same name");
        Err(error.with_note(cx, outer.location(cx), "the enclosing region is here"))
    }
}

/// Checks that the wrapper of `nest` lets `op` order its iterations. A doacross op needs
/// `ordered(n)`, and a region needs `ordered(0)`.
fn verify_ordered_loop(cx: &Context, op: Operation, nest: LoopNestOp, is_doacross: bool) -> Result {
    let message = match nest.parent_as::<WsloopOp>(cx).map(|wsloop| wsloop.ordered(cx)) {
        None if nest.parent_as::<SimdOp>(cx).is_some() => return Ok(()),
        None => "must be nested inside of a worksharing, simd or worksharing simd loop",
        Some(None) => "the enclosing worksharing-loop region must have an ordered clause",
        Some(Some(0)) if is_doacross => {
            "the enclosing loop's ordered clause must have a parameter present"
        }
        Some(Some(1..)) if !is_doacross => {
            "the enclosing loop's ordered clause must not have a parameter present"
        }
        Some(Some(_)) => return Ok(()),
    };
    refuse_op(cx, op, message)
}

impl Verify for OrderedOp {
    fn verify_op(self, cx: &Context) -> Result {
        let Some(nest) = self.ancestor_as(cx) else {
            return refuse_op(cx, self, "must be nested inside of a loop");
        };
        verify_ordered_loop(cx, *self, nest, true)?;
        let loops = self.ancestor_as::<WsloopOp>(cx).and_then(|wsloop| wsloop.ordered(cx));
        if loops.is_none() || loops != self.doacross_num_loops(cx) {
            let message = "number of variables in depend clause does not match number of \
                           iteration variables in the doacross loop";
            return refuse_op(cx, self, message);
        }
        Ok(())
    }
}

impl Verify for OrderedRegionOp {
    /// Outside any loop, it belongs to a loop in a caller.
    fn verify_op(self, cx: &Context) -> Result {
        self.ancestor_as(cx).map_or(Ok(()), |nest| verify_ordered_loop(cx, *self, nest, false))
    }
}

/// The construct that `op` cancels, if `inner`, the closest one around it, is the body of a
/// construct of this kind. `directive` is what messages call `op`.
fn cancelled_construct(
    cx: &Context,
    (op, directive): (Operation, &str),
    inner: Operation,
    kind: ClauseCancellationConstructType,
) -> Result<Operation> {
    use ClauseCancellationConstructType::{Loop, Parallel, Sections, Taskgroup};
    let (construct, region) = match kind {
        Parallel => (inner.cast::<ParallelOp>(cx).map(Into::into), "parallel"),
        Loop => (inner.parent_as::<WsloopOp>(cx).map(Into::into), "worksharing-loop"),
        Sections => (inner.parent_as::<SectionsOp>(cx).map(Into::into), "sections"),
        Taskgroup if inner.is::<TaskOp>(cx) => return Ok(inner),
        Taskgroup => (inner.parent_as::<TaskloopOp>(cx).map(Into::into), "task"),
    };
    construct.ok_or_else(|| {
        op.error(cx, format_args!("{directive} {kind} must appear inside a {region} region"))
    })
}

impl Verify for CancelOp {
    fn verify_op(self, cx: &Context) -> Result {
        let Some(inner) = enclosing_construct(cx, *self) else {
            return refuse_op(cx, self, "Orphaned cancel construct");
        };
        let construct =
            cancelled_construct(cx, (*self, "cancel"), inner, self.cancel_directive(cx))?;
        let (kind, clause) =
            match (construct.cast::<WsloopOp>(cx), construct.cast::<SectionsOp>(cx)) {
                (Some(wsloop), _) if wsloop.nowait(cx) => ("worksharing", "a nowait"),
                (Some(wsloop), _) if wsloop.ordered(cx).is_some() => ("worksharing", "an ordered"),
                (_, Some(sections)) if sections.nowait(cx) => ("sections", "a nowait"),
                _ => return Ok(()),
            };
        let message = format!("A {kind} construct that is canceled must not have {clause} clause");
        refuse(cx, self, message)
    }
}

impl Verify for CancellationPointOp {
    fn verify_op(self, cx: &Context) -> Result {
        let Some(inner) = enclosing_construct(cx, *self) else {
            return refuse_op(cx, self, "Orphaned cancellation point");
        };
        cancelled_construct(cx, (*self, "cancellation point"), inner, self.cancel_directive(cx))?;
        Ok(())
    }
}
