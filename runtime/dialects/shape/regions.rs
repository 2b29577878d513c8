//! `reduce` and `assuming`, which compute in a region.

use super::{AssumingOp, AssumingYieldOp, ReduceOp, ShapeType, SizeType, WitnessType, YieldOp};
use crate::hooks::{OpSyntax, Verify};
use crate::interfaces::{BranchPoint, RegionBranchOpInterface, RegionSuccessor};
use crate::text::{Delimiter, Parser, Printer, RegionOptions};
use crate::types::IndexType;
use crate::{Block, Builder, Context, OperationState, Result, Type, Value};

impl ReduceOp {
    /// Creates the op, and gives its body, which is yet to end in a [`YieldOp`].
    ///
    /// The body's arguments are a position, the extent there, and the values so far, which start as `init_vals`.
    pub fn build_with_body(
        builder: &mut Builder<'_>,
        shape: Value,
        init_vals: &[Value],
    ) -> Result<(Self, Block)> {
        let cx = builder.cx();
        let extent = if shape.ty(cx).is::<ShapeType>(cx) {
            SizeType::new(cx).into()
        } else {
            Type::index(cx)
        };
        let results: Vec<_> = init_vals.iter().map(|value| value.ty(cx)).collect();
        let arguments = [&[Type::index(cx), extent], &results[..]].concat();
        let op = Self::build(builder, &results, shape, init_vals)?;
        Ok((op, builder.add_block(op.region(builder.cx()), &arguments)))
    }
}

impl OpSyntax for ReduceOp {
    fn parse(p: &mut Parser<'_>, state: &mut OperationState) -> Result {
        let start = p.offset();
        let (operands, shape_type, types) =
            (p.operands(Delimiter::Paren)?, p.colon_type()?, p.optional_arrow_types()?);
        let Some((&shape, inits)) = operands.split_first() else {
            return Err(p.error_at(start, "expected a shape operand"));
        };
        state.add_operands([p.resolve(shape, shape_type)?]).add_operands(p.resolve_all(
            inits,
            &types,
            p.name_offset(),
        )?);
        state.add_results(types).add_region(p.region(&[])?).add_attributes(p.attr_dict()?);
        Ok(())
    }

    fn print(self, p: &mut Printer<'_>) {
        let cx = p.cx();
        p.text("(");
        p.operands(self.operands(cx));
        p.text(") : ");
        p.ty(self.shape(cx).ty(cx));
        p.optional_arrow_types(self.result_types(cx));
        p.text(" ");
        p.region(self.region(cx), RegionOptions::new());
        p.attr_dict(*self, &[]);
    }
}

impl Verify for ReduceOp {
    fn verify_op(self, cx: &Context) -> Result {
        let inits = self.init_vals(cx);
        let (position, extent, carried) = match self.region(cx).arguments(cx) {
            [position, extent, carried @ ..] if carried.len() == inits.len() => {
                (position.ty(cx), extent.ty(cx), carried)
            }
            _ => {
                return Err(self.error(
                    cx,
                    format_args!("ReduceOp body is expected to have {} arguments", inits.len() + 2),
                ));
            }
        };
        if !position.is::<IndexType>(cx) {
            return Err(
                self.error(cx, "argument 0 of ReduceOp body is expected to be of IndexType")
            );
        }
        let (fits, wanted, operand) = match self.shape(cx).ty(cx).is::<ShapeType>(cx) {
            true => (extent.is::<SizeType>(cx), "SizeType", "a ShapeType"),
            false => (extent.is::<IndexType>(cx), "IndexType", "an extent tensor"),
        };
        if !fits {
            return Err(self.error(cx, format_args!("argument 1 of ReduceOp body is expected to be of {wanted} if the ReduceOp operates on {operand}")));
        }
        match carried.iter().zip(inits).position(|(argument, init)| argument.ty(cx) != init.ty(cx))
        {
            Some(index) => Err(self.error(
                cx,
                format_args!(
                    "type mismatch between argument {} of ReduceOp body and initial value {index}",
                    index + 2
                ),
            )),
            None => Ok(()),
        }
    }
}

impl Verify for YieldOp {
    fn verify_op(self, cx: &Context) -> Result {
        let Some(parent) = self.parent_op(cx) else { return Ok(()) };
        if self.operands(cx).len() != parent.results(cx).len() {
            return Err(
                self.error(cx, "number of operands does not match number of results of its parent")
            );
        }
        if !self.operand_types(cx).eq(parent.result_types(cx)) {
            return Err(self.error(cx, "types mismatch between yield op and its parent"));
        }
        Ok(())
    }
}

impl RegionBranchOpInterface for AssumingOp {
    fn successor_regions(&self, cx: &Context, point: BranchPoint) -> Vec<RegionSuccessor> {
        match point {
            BranchPoint::Parent => vec![RegionSuccessor::Region(self.do_region(cx))],
            BranchPoint::Terminator(_) => vec![RegionSuccessor::Parent],
        }
    }

    fn successor_inputs<'cx>(&self, cx: &'cx Context, successor: RegionSuccessor) -> &'cx [Value] {
        match successor {
            RegionSuccessor::Parent => self.results(cx),
            RegionSuccessor::Region(_) => &[],
        }
    }
}

impl OpSyntax for AssumingOp {
    fn parse(p: &mut Parser<'_>, state: &mut OperationState) -> Result {
        let witness = p.operand()?;
        state.add_operands([p.resolve(witness, WitnessType::new(p.cx()).into())?]);
        state.add_results(p.optional_arrow_types()?);
        state.add_region(p.region_ending_in(AssumingYieldOp::NAME, &[])?);
        state.add_attributes(p.attr_dict()?);
        Ok(())
    }

    fn print(self, p: &mut Printer<'_>) {
        let cx = p.cx();
        let has_results = !self.results(cx).is_empty();
        p.text(" ");
        p.operand(self.witness(cx));
        if has_results {
            p.text(" -> (");
            p.types(self.result_types(cx));
            p.text(")");
        }
        p.text(" ");
        p.region(
            self.do_region(cx),
            RegionOptions::new().entry_arguments(false).terminator(has_results),
        );
        p.attr_dict(*self, &[]);
    }
}
