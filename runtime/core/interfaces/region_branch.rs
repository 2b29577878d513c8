//! Control flow between an operation and its regions.

use super::interface;
use crate::{AsOperation, Context, Operation, Region, Result, Trait, Type, Value};

/// Where control is about to leave from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BranchPoint {
    /// The operation itself, before any of its regions has run.
    Parent,
    /// This terminator of one of its regions.
    Terminator(Operation),
}

impl BranchPoint {
    /// The region that control leaves, or `None` at the parent.
    pub fn region(self, cx: &Context) -> Option<Region> {
        match self {
            Self::Parent => None,
            Self::Terminator(terminator) => terminator.parent_region(cx),
        }
    }
}

/// Where control can go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RegionSuccessor {
    /// Back to the operation, which then has its results.
    Parent,
    /// Into this region.
    Region(Region),
}

/// An operation that says how control, and values with it, pass between itself and its regions.
///
/// The verifier checks the number and the types of the values along each edge.
pub trait RegionBranchOpInterface: AsOperation {
    /// Every place that control can go next from `point`.
    fn successor_regions(&self, cx: &Context, point: BranchPoint) -> Vec<RegionSuccessor>;

    /// The operands that go with control from the parent to `successor`. By default there are none.
    fn entry_operands<'cx>(&self, _cx: &'cx Context, _successor: RegionSuccessor) -> &'cx [Value] {
        &[]
    }

    /// The values that receive what goes to `successor`: by default all its arguments, or all results.
    fn successor_inputs<'cx>(&self, cx: &'cx Context, successor: RegionSuccessor) -> &'cx [Value] {
        match successor {
            RegionSuccessor::Parent => self.as_operation().results(cx),
            RegionSuccessor::Region(region) => region.arguments(cx),
        }
    }

    /// Whether a value of one type may become an input of another.
    fn can_pass(&self, _cx: &Context, operand: Type, input: Type) -> bool {
        operand == input
    }

    /// The parent, and then each terminator of its regions that implements [`RegionBranchTerminatorOpInterface`].
    fn branch_points(&self, cx: &Context) -> Vec<BranchPoint> {
        let blocks = self.as_operation().regions(cx).iter().flat_map(|region| region.blocks(cx));
        let exits = blocks.filter_map(|block| block.last_op(cx));
        let exits = exits.filter(|last| last.answers::<dyn RegionBranchTerminatorOpInterface>(cx));
        std::iter::once(BranchPoint::Parent).chain(exits.map(BranchPoint::Terminator)).collect()
    }

    /// The values that go with control along one edge.
    fn edge_operands<'cx>(
        &self,
        cx: &'cx Context,
        point: BranchPoint,
        successor: RegionSuccessor,
    ) -> &'cx [Value] {
        match point {
            BranchPoint::Parent => self.entry_operands(cx, successor),
            BranchPoint::Terminator(terminator) => {
                let terminator = terminator.interface::<dyn RegionBranchTerminatorOpInterface>(cx);
                terminator.map_or(&[], |terminator| terminator.forwarded_operands(cx, successor))
            }
        }
    }
}

interface!(RegionBranchOpInterface for Operation {
    fn verify_regions(&self, cx: &Context) -> Result {
        for point in self.branch_points(cx) {
            for successor in self.successor_regions(cx, point) {
                verify_edge(self, cx, point, successor)?;
            }
        }
        Ok(())
    }
});

fn verify_edge(
    branch: &dyn RegionBranchOpInterface,
    cx: &Context,
    point: BranchPoint,
    successor: RegionSuccessor,
) -> Result {
    let (operands, inputs) =
        (branch.edge_operands(cx, point, successor), branch.successor_inputs(cx, successor));
    let types = operands.iter().zip(inputs).map(|(operand, input)| (operand.ty(cx), input.ty(cx)));
    let problem = if operands.len() != inputs.len() {
        format!(
            "region branch point has {} operands, but region successor needs {} inputs",
            operands.len(),
            inputs.len()
        )
    } else if let Some((index, (operand, input))) =
        types.enumerate().find(|(_, (operand, input))| !branch.can_pass(cx, *operand, *input))
    {
        let (operand, input) = (operand.display(cx), input.display(cx));
        format!(
            "successor operand type #{index} '{operand}' should match successor input type #{index} '{input}'"
        )
    } else {
        return Ok(());
    };
    let op = branch.as_operation();
    let (from, at) = match point {
        BranchPoint::Parent => ("parent".into(), op),
        BranchPoint::Terminator(terminator) => {
            (format!("Operation {}", terminator.name(cx)), terminator)
        }
    };
    let to = match successor {
        RegionSuccessor::Parent => "parent".into(),
        RegionSuccessor::Region(region) => {
            format!("Region #{}", region.index(cx).unwrap_or_default())
        }
    };
    let error =
        op.error(cx, format_args!("along control flow edge from {from} to {to}: {problem}"));
    Err(error.with_note(cx, at.location(cx), "region branch point"))
}

/// A terminator that hands control back to a [`RegionBranchOpInterface`]. Every `ReturnLike` op is one.
pub trait RegionBranchTerminatorOpInterface: AsOperation {
    /// The operands that go with control to `successor`. By default all do.
    fn forwarded_operands<'cx>(
        &self,
        cx: &'cx Context,
        _successor: RegionSuccessor,
    ) -> &'cx [Value] {
        self.as_operation().operands(cx)
    }
}

interface!(RegionBranchTerminatorOpInterface for Operation {});

/// An operation that says which of its regions are graphs. See also [`Trait::GraphRegions`].
pub trait RegionKindInterface: AsOperation {
    /// Whether, in the region at `index`, a value may be used before it is defined.
    fn is_graph_region(&self, cx: &Context, index: usize) -> bool;
}

interface!(RegionKindInterface for Operation {});

impl Region {
    /// Whether the operation that holds this region says that a value may be used in it before it is defined.
    pub fn is_graph(self, cx: &Context) -> bool {
        let (Some(op), Some(index)) = (self.parent_op(cx), self.index(cx)) else { return false };
        op.has_trait(cx, Trait::GraphRegions)
            || op
                .interface::<dyn RegionKindInterface>(cx)
                .is_some_and(|kinds| kinds.is_graph_region(cx, index))
    }
}
