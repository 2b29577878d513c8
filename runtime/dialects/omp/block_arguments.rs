//! The clauses whose variables have arguments in the entry block of their op's region.

use super::{
    HasHasDeviceAddrClause, HasHostEvalClause, HasInReductionClause, HasMapClause,
    HasPrivateClause, HasReductionClause, HasTaskReductionClause, HasUseDeviceAddrClause,
    HasUseDevicePtrClause, SectionOp, SectionsOp, refuse_op,
};
use crate::{AsOperation, Context, Operation, Result, Trait, Value, interface};

/// A clause that gives the region a name of its own for each variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RegionClause {
    /// `has_device_addr`
    HasDeviceAddr,
    /// `host_eval`
    HostEval,
    /// `in_reduction`
    InReduction,
    /// `map_entries`, on an op that is isolated from above.
    Map,
    /// `private`
    Private,
    /// `reduction`
    Reduction,
    /// `task_reduction`
    TaskReduction,
    /// `use_device_addr`
    UseDeviceAddr,
    /// `use_device_ptr`
    UseDevicePtr,
}

impl RegionClause {
    /// All of them, in the order of both their text and their arguments.
    pub const ALL: &[Self] = &[
        Self::HasDeviceAddr,
        Self::HostEval,
        Self::InReduction,
        Self::Map,
        Self::Private,
        Self::Reduction,
        Self::TaskReduction,
        Self::UseDeviceAddr,
        Self::UseDevicePtr,
    ];

    /// The word that starts the clause.
    pub fn spelling(self) -> &'static str {
        match self {
            Self::HasDeviceAddr => "has_device_addr",
            Self::HostEval => "host_eval",
            Self::InReduction => "in_reduction",
            Self::Map => "map_entries",
            Self::Private => "private",
            Self::Reduction => "reduction",
            Self::TaskReduction => "task_reduction",
            Self::UseDeviceAddr => "use_device_addr",
            Self::UseDevicePtr => "use_device_ptr",
        }
    }

    /// The clause's variables, if `op` has the clause.
    fn variables(self, cx: &Context, op: Operation) -> Option<&[Value]> {
        Some(match self {
            Self::HasDeviceAddr => {
                op.interface::<dyn HasHasDeviceAddrClause>(cx)?.has_device_addr_vars(cx)
            }
            Self::HostEval => op.interface::<dyn HasHostEvalClause>(cx)?.host_eval_vars(cx),
            Self::InReduction => {
                op.interface::<dyn HasInReductionClause>(cx)?.in_reduction_vars(cx)
            }
            // Any other region can use the mapped variables themselves.
            Self::Map if !op.has_trait(cx, Trait::IsolatedFromAbove) => return None,
            Self::Map => op.interface::<dyn HasMapClause>(cx)?.map_vars(cx),
            Self::Private => op.interface::<dyn HasPrivateClause>(cx)?.private_vars(cx),
            Self::Reduction => op.interface::<dyn HasReductionClause>(cx)?.reduction_vars(cx),
            Self::TaskReduction => {
                op.interface::<dyn HasTaskReductionClause>(cx)?.task_reduction_vars(cx)
            }
            Self::UseDeviceAddr => {
                op.interface::<dyn HasUseDeviceAddrClause>(cx)?.use_device_addr_vars(cx)
            }
            Self::UseDevicePtr => {
                op.interface::<dyn HasUseDevicePtrClause>(cx)?.use_device_ptr_vars(cx)
            }
        })
    }
}

/// An op whose entry block starts with one argument for each variable of each [`RegionClause`].
pub trait BlockArgOpenMPOpInterface: AsOperation {
    /// The variables of `clause` that have arguments. By default they are all the op's own.
    fn clause_variables<'c>(&self, cx: &'c Context, clause: RegionClause) -> &'c [Value] {
        clause.variables(cx, self.as_operation()).unwrap_or_default()
    }

    /// The arguments that stand for the variables of `clause`. There are none if the entry block
    /// has too few, which makes the op invalid.
    fn clause_arguments<'c>(&self, cx: &'c Context, clause: RegionClause) -> &'c [Value] {
        let count = |&clause: &RegionClause| self.clause_variables(cx, clause).len();
        let start: usize = RegionClause::ALL.iter().take_while(|&&c| c != clause).map(count).sum();
        let arguments = entry_arguments(cx, self.as_operation());
        arguments.get(start..start + count(&clause)).unwrap_or_default()
    }

    /// The variables of all the clauses, in the order of their arguments.
    fn bound_variables(&self, cx: &Context) -> Vec<Value> {
        let variables = RegionClause::ALL.iter().flat_map(|&c| self.clause_variables(cx, c));
        variables.copied().collect()
    }
}

interface!(BlockArgOpenMPOpInterface in "omp" for Operation {
    fn verify(&self, cx: &Context) -> Result {
        let (op, needed) = (self.as_operation(), self.bound_variables(cx).len());
        if entry_arguments(cx, op).len() < needed {
            let message = format!("expected at least {needed} entry block argument(s)");
            return refuse_op(cx, op, message);
        }
        Ok(())
    }
});

fn entry_arguments(cx: &Context, op: Operation) -> &[Value] {
    op.regions(cx).first().map_or(&[], |region| region.arguments(cx))
}

impl BlockArgOpenMPOpInterface for SectionOp {
    fn clause_variables<'c>(&self, cx: &'c Context, clause: RegionClause) -> &'c [Value] {
        self.parent_as::<SectionsOp>(cx)
            .map_or(&[], |sections| sections.clause_variables(cx, clause))
    }
}
