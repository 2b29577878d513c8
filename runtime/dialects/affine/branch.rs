//! `if`, and the yield that ends every region of the dialect.

use super::{
    AffineForOp, AffineIfOp, AffineParallelOp, AffineYieldOp, Scope, divides_safely, print_body,
    recursive_if,
};
use crate::attributes::IntegerSetAttr;
use crate::dialects::verifying::ensure;
use crate::hooks::{OpSyntax, Verify};
use crate::interfaces::{
    BranchPoint, ConditionallySpeculatable, RegionBranchOpInterface, RegionSuccessor,
    Speculatability,
};
use crate::text::{Parser, Printer};
use crate::{Block, Builder, Context, OperationState, Region, Result, Type, Value};

impl AffineIfOp {
    /// Creates the op, and gives its two blocks, which are yet to end in an [`AffineYieldOp`].
    pub fn build_with_else(
        builder: &mut Builder<'_>,
        result_types: &[Type],
        condition: IntegerSetAttr,
        operands: &[Value],
    ) -> Result<(Self, Block, Block)> {
        let op = Self::build(builder, result_types, operands, condition)?;
        let then = builder.add_block(op.then_region(builder.cx()), &[]);
        Ok((op, then, builder.add_block(op.else_region(builder.cx()), &[])))
    }

    /// The values of the condition's dimensions, and those of its symbols.
    pub fn inputs(self, cx: &Context) -> (&[Value], &[Value]) {
        let operands = self.operands(cx);
        operands.split_at(operands.len().min(self.condition(cx).dim_count(cx) as usize))
    }
}

impl ConditionallySpeculatable for AffineIfOp {
    fn speculatability(&self, cx: &Context) -> Speculatability {
        let constraints = self.condition(cx).constraints(cx).iter();
        let exprs: Vec<_> = constraints.map(|constraint| constraint.expr()).collect();
        recursive_if(divides_safely(cx, &exprs, self.inputs(cx)))
    }
}

impl RegionBranchOpInterface for AffineIfOp {
    fn successor_regions(&self, cx: &Context, point: BranchPoint) -> Vec<RegionSuccessor> {
        let enter = |region: Region| match region.is_empty(cx) {
            true => RegionSuccessor::Parent,
            false => RegionSuccessor::Region(region),
        };
        match point {
            BranchPoint::Parent => vec![enter(self.then_region(cx)), enter(self.else_region(cx))],
            BranchPoint::Terminator(_) => vec![RegionSuccessor::Parent],
        }
    }
}

impl OpSyntax for AffineIfOp {
    fn parse(p: &mut Parser<'_>, state: &mut OperationState) -> Result {
        let (set, (dims, symbols)): (IntegerSetAttr, _) =
            (p.attribute_as()?, p.dims_and_symbols()?);
        let wanted = [("dim", set.dim_count(p.cx())), ("symbol", set.symbol_count(p.cx()))];
        for ((kind, wanted), given) in wanted.into_iter().zip([dims, symbols]) {
            if given.len() != wanted as usize {
                let message =
                    format_args!("{kind} operand count and integer set {kind} count must match");
                return Err(p.error_at(p.name_offset(), message));
            }
            state.add_operands(given);
        }
        state
            .set_attribute(p.cx(), Self::CONDITION_ATTR, set)
            .add_results(p.optional_arrow_types()?);
        state.add_region(p.region_ending_in(AffineYieldOp::NAME, &[])?);
        state.add_region(match p.eat("else") {
            true => p.region_ending_in(AffineYieldOp::NAME, &[])?,
            false => Region::new(p.cx_mut()),
        });
        state.add_attributes(p.attr_dict()?);
        Ok(())
    }

    fn print(self, p: &mut Printer<'_>) {
        let (cx, (dims, symbols)) = (p.cx(), self.inputs(p.cx()));
        p.text(" ");
        p.attribute(self.condition(cx));
        p.dims_and_symbols(dims, symbols);
        p.optional_arrow_types(self.result_types(cx));
        print_body(p, *self, self.then_region(cx));
        if !self.else_region(cx).is_empty(cx) {
            p.text(" else");
            print_body(p, *self, self.else_region(cx));
        }
        p.attr_dict(*self, &[Self::CONDITION_ATTR]);
    }
}

impl Verify for AffineIfOp {
    fn verify_op(self, cx: &Context) -> Result {
        let (set, operands) = (self.condition(cx), self.operands(cx));
        let is_complete =
            operands.len() == set.dim_count(cx) as usize + set.symbol_count(cx) as usize;
        ensure(
            cx,
            *self,
            is_complete,
            "operand count and condition integer set dimension and symbol count must match",
        )?;
        Scope::verify_inputs(cx, *self, set.dim_count(cx), operands)
    }
}

impl Verify for AffineYieldOp {
    fn verify_op(self, cx: &Context) -> Result {
        const PARENTS: [&str; 3] = [AffineForOp::NAME, AffineIfOp::NAME, AffineParallelOp::NAME];
        let Some(parent) = self.parent_op(cx).filter(|parent| PARENTS.contains(&parent.name(cx)))
        else {
            return Err(self.error(cx, "only terminates affine.if/for/parallel regions"));
        };
        let has_count = parent.results(cx).len() == self.operands(cx).len();
        ensure(
            cx,
            *self,
            has_count,
            "parent of yield must have same number of results as the yield operands",
        )?;
        ensure(
            cx,
            *self,
            parent.result_types(cx).eq(self.operand_types(cx)),
            "types mismatch between yield op and its parent",
        )
    }
}
