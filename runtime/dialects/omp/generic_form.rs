//! The ops that are valid, but of which the custom form would lose something.
//!
//! A modifier is written only beside what it modifies, and a region's argument only beside its variable.

use super::*;
use crate::Type;
use crate::interfaces::OpAsmOpInterface;

/// Whether the text of a clause loses something.
trait LosesInText {
    fn loses_in_text(&self) -> bool;
}

macro_rules! loses_if {
    ($($clause:ident: |$this:ident| $loses:expr;)*) => {$(
        impl LosesInText for $clause {
            fn loses_in_text(&self) -> bool {
                let $this = self;
                $loses
            }
        }
    )*};
}

loses_if! {
    AllocateClauseOps: |it| it.allocate_vars.len() != it.allocator_vars.len();
    GrainsizeClauseOps: |it| it.grainsize.is_none() && it.grainsize_mod.is_some();
    LinearClauseOps: |it| it.linear_vars.len() != it.linear_step_vars.len();
    NumTasksClauseOps: |it| it.num_tasks.is_none() && it.num_tasks_mod.is_some();
    OrderClauseOps: |it| it.order.is_none() && it.order_mod.is_some();
    PrivateClauseOps: |it| {
        is_uneven(&it.private_vars, &it.private_syms, &[])
            || (it.private_vars.is_empty() && it.private_needs_barrier)
    };
    // This modifier is spelled like the flag `schedule_simd`, and only some kinds are read with a chunk size.
    ScheduleClauseOps: |it| {
        use ClauseScheduleKind::{Dynamic, Guided, Static};
        it.schedule_mod == Some(ScheduleModifier::Simd)
            || (it.schedule_chunk.is_some() && !matches!(it.schedule_kind, Some(Dynamic | Guided | Static)))
    };
    InReductionClauseOps: |it| {
        is_uneven(&it.in_reduction_vars, &it.in_reduction_syms, &it.in_reduction_byref)
    };
    TaskReductionClauseOps: |it| {
        is_uneven(&it.task_reduction_vars, &it.task_reduction_syms, &it.task_reduction_byref)
    };
    ReductionClauseOps: |it| {
        is_uneven(&it.reduction_vars, &it.reduction_syms, &it.reduction_byref)
            || (it.reduction_vars.is_empty() && it.reduction_mod.is_some())
    };
}

fn is_uneven<V, S>(variables: &[V], symbols: &[S], byref: &[bool]) -> bool {
    symbols.len() != variables.len() || !(byref.is_empty() || byref.len() == variables.len())
}

impl OpAsmOpInterface for MapInfoOp {
    /// Members are written only with their positions, none of which may be empty.
    fn needs_generic_form(&self, cx: &Context) -> bool {
        let paths = self.members_index(cx).unwrap_or_default();
        self.members(cx).is_empty() != paths.is_empty() || paths.iter().any(Vec::is_empty)
    }
}

impl OpAsmOpInterface for TargetAllocMemOp {
    /// The types of the extents are not written.
    fn needs_generic_form(&self, cx: &Context) -> bool {
        self.shape(cx).iter().any(|extent| extent.ty(cx) != Type::index(cx))
    }
}

macro_rules! with_hints {
    ($($op:ident),*) => {
        $(impl OpAsmOpInterface for $op {
            /// Only the four hints of the standard have names.
            fn needs_generic_form(&self, cx: &Context) -> bool {
                !(0..16).contains(&self.hint(cx))
            }
        })*

        fn attach_to_hinted(cx: &mut Context) {
            $(cx.attach::<dyn OpAsmOpInterface, $op>();)*
        }
    };
}

with_hints!(AtomicCaptureOp, AtomicReadOp, AtomicUpdateOp, AtomicWriteOp, CriticalDeclareOp);

macro_rules! ops {
    ($($op:ident: $($clause:ident),*;)*) => {
        $(impl OpAsmOpInterface for $op {
            fn needs_generic_form(&self, cx: &Context) -> bool {
                let named = self.interface::<dyn BlockArgOpenMPOpInterface>(cx);
                let named = named.map_or(Vec::new(), |op| op.bound_variables(cx));
                let _clauses = self.clauses(cx);
                !named.iter().map(|it| it.ty(cx)).eq((**self).region(cx, 0).argument_types(cx))
                    $(|| _clauses.$clause.loses_in_text())*
            }
        })*

        pub(super) fn attach(cx: &mut Context) {
            attach_to_hinted(cx);
            cx.attach::<dyn OpAsmOpInterface, MapInfoOp>();
            cx.attach::<dyn OpAsmOpInterface, TargetAllocMemOp>();
            $(cx.attach::<dyn OpAsmOpInterface, $op>();)*
        }
    };
}

ops! {
    DistributeOp: allocate, order, private;
    LoopOp: order, private, reduction;
    ParallelOp: private, reduction;
    SectionsOp: private, reduction;
    SimdOp: linear, order, private, reduction;
    SingleOp: private;
    TargetDataOp: ;
    TargetOp: allocate, in_reduction, private;
    TaskOp: allocate, in_reduction, private;
    TaskgroupOp: allocate, task_reduction;
    TaskloopOp: grainsize, in_reduction, num_tasks, private, reduction;
    TeamsOp: private, reduction;
    WsloopOp: allocate, linear, order, private, reduction, schedule;
}
