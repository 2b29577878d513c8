//! The ops that run a region at most once: `execute_region`, `if` and `index_switch`.

use std::collections::HashSet;
use std::fmt::Display;

use super::directives::SwitchCases;
use super::{ExecuteRegionOp, IfOp, IndexSwitchOp, YieldOp, print_results, terminator};
use crate::attributes::UnitAttr;
use crate::hooks::{InferTypes, OpSyntax, Syntax, Verify};
use crate::interfaces::{BranchPoint, RegionBranchOpInterface, RegionSuccessor};
use crate::text::{Parser, Printer, RegionOptions};
use crate::{Block, Builder, Context, OperationState, Region, Result, Type, Value};

impl RegionBranchOpInterface for ExecuteRegionOp {
    fn successor_regions(&self, cx: &Context, point: BranchPoint) -> Vec<RegionSuccessor> {
        match point {
            BranchPoint::Parent => vec![RegionSuccessor::Region(self.region(cx))],
            BranchPoint::Terminator(_) => vec![RegionSuccessor::Parent],
        }
    }
}

impl OpSyntax for ExecuteRegionOp {
    fn parse(p: &mut Parser<'_>, state: &mut OperationState) -> Result {
        state.add_results(p.optional_arrow_types()?);
        if p.eat("no_inline") {
            state.set_attribute(p.cx(), Self::NO_INLINE_ATTR, UnitAttr::new(p.cx()));
        }
        state.add_region(p.region(&[])?).add_attributes(p.attr_dict()?);
        Ok(())
    }

    fn print(self, p: &mut Printer<'_>) {
        let cx = p.cx();
        p.optional_arrow_types(self.result_types(cx));
        p.text(if self.no_inline(cx) { " no_inline " } else { " " });
        p.region(self.region(cx), RegionOptions::new());
        p.attr_dict(*self, &[Self::NO_INLINE_ATTR]);
    }
}

impl Verify for ExecuteRegionOp {
    fn verify_op(self, cx: &Context) -> Result {
        if self.region(cx).is_empty(cx) {
            return Err(self.error(cx, "region needs to have at least one block"));
        }
        if !self.region(cx).arguments(cx).is_empty() {
            return Err(self.error(cx, "region cannot have any arguments"));
        }
        Ok(())
    }
}

impl IfOp {
    /// Creates an `scf.if` with no results and no `else`, and gives its block, which is yet to end in a [`YieldOp`].
    pub fn build_with_then(builder: &mut Builder<'_>, condition: Value) -> Result<(Self, Block)> {
        let op = Self::build(builder, condition)?;
        Ok((op, builder.add_block(op.then_region(builder.cx()), &[])))
    }

    /// Creates an `scf.if`, and gives its `then` and `else` blocks, which are each yet to end in a [`YieldOp`].
    pub fn build_with_else(
        builder: &mut Builder<'_>,
        result_types: &[Type],
        condition: Value,
    ) -> Result<(Self, Block, Block)> {
        let op = Self::build_with_types(builder, result_types, condition)?;
        let regions = [op.then_region(builder.cx()), op.else_region(builder.cx())];
        let [then, otherwise] = regions.map(|region| builder.add_block(region, &[]));
        Ok((op, then, otherwise))
    }
}

impl InferTypes for IfOp {
    fn infer_result_types(self, cx: &Context) -> Result<Vec<Type>> {
        let end = terminator::<YieldOp>(cx, self.then_region(cx));
        Ok(end.map(|end| end.operand_types(cx).collect()).unwrap_or_default())
    }
}

impl RegionBranchOpInterface for IfOp {
    fn successor_regions(&self, cx: &Context, point: BranchPoint) -> Vec<RegionSuccessor> {
        let enter = |region: Region| {
            if region.is_empty(cx) {
                RegionSuccessor::Parent
            } else {
                RegionSuccessor::Region(region)
            }
        };
        match point {
            BranchPoint::Parent => vec![enter(self.then_region(cx)), enter(self.else_region(cx))],
            BranchPoint::Terminator(_) => vec![RegionSuccessor::Parent],
        }
    }
}

impl OpSyntax for IfOp {
    fn parse(p: &mut Parser<'_>, state: &mut OperationState) -> Result {
        let condition = p.operand()?;
        state.add_operands([p.resolve(condition, Type::integer(p.cx(), 1))?]);
        state.add_results(p.optional_arrow_types()?);
        let then = p.region_ending_in(YieldOp::NAME, &[])?;
        let otherwise = match p.eat("else") {
            true => p.region_ending_in(YieldOp::NAME, &[])?,
            false => Region::new(p.cx_mut()),
        };
        state.add_region(then).add_region(otherwise).add_attributes(p.attr_dict()?);
        Ok(())
    }

    fn print(self, p: &mut Printer<'_>) {
        let cx = p.cx();
        let options = RegionOptions::new().terminator(!self.results(cx).is_empty());
        p.text(" ");
        p.operand(self.condition(cx));
        print_results(p, *self);
        p.text(" ");
        p.region(self.then_region(cx), options);
        if !self.else_region(cx).is_empty(cx) {
            p.text(" else ");
            p.region(self.else_region(cx), options);
        }
        p.attr_dict(*self, &[]);
    }
}

impl Verify for IfOp {
    fn verify_op(self, cx: &Context) -> Result {
        if !self.results(cx).is_empty() && self.else_region(cx).is_empty(cx) {
            return Err(self.error(cx, "must have an else block if defining values"));
        }
        Ok(())
    }
}

impl RegionBranchOpInterface for IndexSwitchOp {
    fn successor_regions(&self, cx: &Context, point: BranchPoint) -> Vec<RegionSuccessor> {
        match point {
            BranchPoint::Parent => {
                self.regions(cx).iter().copied().map(RegionSuccessor::Region).collect()
            }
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

impl Syntax for SwitchCases {
    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        let (mut cases, mut case_regions) = (Vec::new(), Vec::new());
        while p.eat("case") {
            cases.push(p.integer()?);
            case_regions.push(p.region(&[])?);
        }
        Ok(Self { cases, case_regions })
    }

    fn print(&self, p: &mut Printer<'_>) {
        for (value, &region) in self.cases.iter().zip(&self.case_regions) {
            p.newline();
            p.display(format_args!("case {value} "));
            p.region(region, RegionOptions::new().entry_arguments(false));
        }
    }
}

impl Verify for IndexSwitchOp {
    fn verify_op(self, cx: &Context) -> Result {
        let (values, regions) = (self.cases(cx), self.case_regions(cx));
        if values.len() != regions.len() {
            return Err(self.error(
                cx,
                format_args!("has {} case regions but {} case values", regions.len(), values.len()),
            ));
        }
        let mut seen = HashSet::new();
        if let Some(value) = values.iter().find(|&value| !seen.insert(value)) {
            return Err(self.error(cx, format_args!("has duplicate case value: {value}")));
        }
        self.verify_yield(cx, self.default_region(cx), "default region")?;
        regions.iter().enumerate().try_for_each(|(index, &region)| {
            self.verify_yield(cx, region, format_args!("case region #{index}"))
        })
    }
}

impl IndexSwitchOp {
    fn verify_yield(self, cx: &Context, region: Region, name: impl Display) -> Result {
        if !region.arguments(cx).is_empty() {
            return Err(
                self.error(cx, format_args!("gives {name} no arguments, so it can take none"))
            );
        }
        let Some(last) = region.last_op(cx) else { return Ok(()) };
        if !last.is::<YieldOp>(cx) {
            return Err(self.error(
                cx,
                format_args!("expected region to end with scf.yield, but got {}", last.name(cx)),
            ));
        }
        let (wanted, given) = (self.results(cx).len(), last.operands(cx).len());
        if wanted != given {
            let error = self.error(
                cx,
                format_args!(
                    "expected each region to return {wanted} values, but {name} returns {given}"
                ),
            );
            return Err(error.with_note(cx, last.location(cx), "see yield operation here"));
        }
        let mut types = self.result_types(cx).zip(last.operand_types(cx)).enumerate();
        let Some((index, (wanted, given))) = types.find(|(_, (wanted, given))| wanted != given)
        else {
            return Ok(());
        };
        let error = self.error(
            cx,
            format_args!("expected result #{index} of each region to be '{}'", wanted.display(cx)),
        );
        Err(error.with_note(
            cx,
            last.location(cx),
            format_args!("{name} returns '{}' here", given.display(cx)),
        ))
    }
}
