//! `parallel`, and its reductions.

use super::{
    ParallelOp, ReduceOp, ReduceReturnOp, constant_integer, require_terminator, terminator,
    types_of,
};
use crate::hooks::{OpSyntax, Verify, VerifyRegions};
use crate::interfaces::{
    BranchPoint, LoopLikeOpInterface, OpAsmOpInterface, RegionBranchOpInterface,
    RegionBranchTerminatorOpInterface, RegionSuccessor,
};
use crate::text::{Argument, Delimiter, Parser, Printer, RegionOptions};
use crate::types::IndexType;
use crate::{Block, Builder, Context, OperationState, Result, Type, Value};

impl ParallelOp {
    /// Creates a loop, and gives its body, which takes a counter for each step and is yet to end in a [`ReduceOp`].
    pub fn build_with_body(
        builder: &mut Builder<'_>,
        lower_bound: &[Value],
        upper_bound: &[Value],
        step: &[Value],
        init_vals: &[Value],
    ) -> Result<(Self, Block)> {
        let (counters, results) = (types_of(builder.cx(), step), types_of(builder.cx(), init_vals));
        let op = Self::build(builder, &results, lower_bound, upper_bound, step, init_vals)?;
        Ok((op, builder.add_block(op.region(builder.cx()), &counters)))
    }
}

impl LoopLikeOpInterface for ParallelOp {
    fn induction_variables<'cx>(&self, cx: &'cx Context) -> &'cx [Value] {
        self.region(cx).arguments(cx)
    }
}

/// No value goes along an edge: the results come from the reductions.
impl RegionBranchOpInterface for ParallelOp {
    fn successor_regions(&self, cx: &Context, _point: BranchPoint) -> Vec<RegionSuccessor> {
        vec![RegionSuccessor::Region(self.region(cx)), RegionSuccessor::Parent]
    }

    fn successor_inputs<'cx>(
        &self,
        _cx: &'cx Context,
        _successor: RegionSuccessor,
    ) -> &'cx [Value] {
        &[]
    }
}

impl OpSyntax for ParallelOp {
    fn parse(p: &mut Parser<'_>, state: &mut OperationState) -> Result {
        let index = Type::index(p.cx());
        let counters: Vec<_> = p
            .argument_names(Delimiter::Paren)?
            .into_iter()
            .map(|name| Argument::new(name, index))
            .collect();
        for before in ["=", "to", "step"] {
            p.expect(before)?;
            let bounds = p.counted_operands(Delimiter::Paren, counters.len())?;
            state.add_operand_group(p.resolve_all(
                &bounds,
                &vec![index; bounds.len()],
                p.name_offset(),
            )?);
        }
        let inits = if p.eat("init") { p.operands(Delimiter::Paren)? } else { Vec::new() };
        let types = p.optional_arrow_types()?;
        state.add_region(p.region_ending_in(ReduceOp::NAME, &counters)?);
        state.add_attributes(p.attr_dict()?);
        state.add_operand_group(p.resolve_all(&inits, &types, p.name_offset())?).add_results(types);
        Ok(())
    }

    fn print(self, p: &mut Printer<'_>) {
        let cx = p.cx();
        let lists = [
            (" (", self.induction_variables(cx)),
            (" = (", self.lower_bound(cx)),
            (" to (", self.upper_bound(cx)),
            (" step (", self.step(cx)),
        ];
        let inits = Some((" init (", self.init_vals(cx))).filter(|(_, inits)| !inits.is_empty());
        for (before, values) in lists.into_iter().chain(inits) {
            p.text(before);
            p.operands(values);
            p.text(")");
        }
        p.optional_arrow_types(self.result_types(cx));
        p.text(" ");
        p.region(self.region(cx), RegionOptions::new().entry_arguments(false));
        p.attr_dict(*self, &[Self::OPERAND_SEGMENT_SIZES_ATTR]);
    }
}

impl Verify for ParallelOp {
    fn verify_op(self, cx: &Context) -> Result {
        let (steps, counters) = (self.step(cx), self.induction_variables(cx));
        if steps.is_empty() {
            return Err(self.error(
                cx,
                "needs at least one tuple element for lowerBound, upperBound and step",
            ));
        }
        if steps.iter().filter_map(|&step| constant_integer(cx, step)).any(|step| step <= 0) {
            return Err(self.error(cx, "constant step operand must be positive"));
        }
        if counters.len() != steps.len() {
            let (counters, steps) = (counters.len(), steps.len());
            return Err(self.error(cx, format_args!("expects the same number of induction variables: {counters} as bound and step values: {steps}")));
        }
        if [self.lower_bound(cx), self.upper_bound(cx)].iter().any(|it| it.len() != steps.len()) {
            return Err(self.error(cx, "expects a lower and an upper bound for each step"));
        }
        if !counters.iter().all(|counter| counter.ty(cx).is::<IndexType>(cx)) {
            return Err(
                self.error(cx, "expects arguments for the induction variable to be of index type")
            );
        }

        let reduce: ReduceOp =
            require_terminator(cx, *self, self.region(cx), "body", ReduceOp::NAME)?;
        let results = self.results(cx).len();
        for (what, count) in [
            ("reductions", reduce.reductions(cx).len()),
            ("initial values", self.init_vals(cx).len()),
        ] {
            if count != results {
                return Err(self.error(cx, format_args!("expects number of results: {results} to be the same as number of {what}: {count}")));
            }
        }
        if reduce.operands(cx).len() != results {
            // The `scf.reduce` reports this itself.
            return Ok(());
        }
        let mut types = reduce.operand_types(cx).zip(self.result_types(cx)).enumerate();
        let Some((index, (operand, result))) =
            types.find(|(_, (operand, result))| operand != result)
        else {
            if !self.result_types(cx).eq(types_of(cx, self.init_vals(cx))) {
                return Err(self.error(cx, "expects the initial values to have the result types"));
            }
            return Ok(());
        };
        let (operand, result) = (operand.display(cx), result.display(cx));
        Err(reduce.error(cx, format_args!(
            "expects type of {index}-th reduction operand: '{operand}' to be the same as the {index}-th result type: '{result}'"
        )))
    }
}

impl ReduceOp {
    /// Creates the op, and gives a block for each operand, which takes two values of its type and is yet to end in a [`ReduceReturnOp`].
    pub fn build_with_blocks(
        builder: &mut Builder<'_>,
        operands: &[Value],
    ) -> Result<(Self, Vec<Block>)> {
        let op = Self::build(builder, operands, operands.len())?;
        let regions =
            op.reductions(builder.cx()).to_vec().into_iter().zip(types_of(builder.cx(), operands));
        Ok((op, regions.map(|(region, ty)| builder.add_block(region, &[ty, ty])).collect()))
    }
}

impl RegionBranchTerminatorOpInterface for ReduceOp {
    fn forwarded_operands<'cx>(
        &self,
        _cx: &'cx Context,
        _successor: RegionSuccessor,
    ) -> &'cx [Value] {
        &[]
    }
}

impl OpAsmOpInterface for ReduceOp {
    /// Where there is no region, the braces of the attributes would be read as one.
    fn needs_generic_form(&self, cx: &Context) -> bool {
        self.regions(cx).is_empty() && !self.discardable_attributes(cx).is_empty()
    }
}

impl VerifyRegions for ReduceOp {
    fn verify_regions(self, cx: &Context) -> Result {
        let (regions, types) = (self.reductions(cx), self.operand_types(cx));
        if regions.len() != types.len() {
            let (regions, operands) = (regions.len(), types.len());
            return Err(self.error(cx, format_args!(
                "expects number of reduction regions: {regions} to be the same as number of reduction operands: {operands}"
            )));
        }
        for (index, (&region, ty)) in regions.iter().zip(types).enumerate() {
            if types_of(cx, region.arguments(cx)) != [ty, ty] {
                let ty = ty.display(cx);
                return Err(self.error(cx, format_args!("expected two block arguments with type '{ty}' in the {index}-th reduction region")));
            }
            if terminator::<ReduceReturnOp>(cx, region).is_none() {
                return Err(self.error(
                    cx,
                    "reduction bodies must be terminated with an 'scf.reduce.return' op",
                ));
            }
        }
        Ok(())
    }
}

impl Verify for ReduceReturnOp {
    fn verify_op(self, cx: &Context) -> Result {
        let input = self.parent_block(cx).and_then(|block| block.argument_types(cx).next());
        match input.filter(|&input| input != self.result(cx).ty(cx)) {
            Some(input) => Err(self.error(
                cx,
                format_args!(
                    "must have type '{}' (the type of the reduction inputs)",
                    input.display(cx)
                ),
            )),
            None => Ok(()),
        }
    }
}
