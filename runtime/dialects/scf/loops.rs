//! The sequential loops, `for` and `while`.

use super::{
    ConditionOp, ForOp, WhileOp, YieldOp, constant_integer, print_assignments, print_results,
    require_terminator, split_assignments, terminator, types_of,
};
use crate::attributes::UnitAttr;
use crate::hooks::{OpSyntax, Verify, VerifyRegions};
use crate::interfaces::{
    BranchPoint, ConditionallySpeculatable, LoopLikeOpInterface, RegionBranchOpInterface,
    RegionBranchTerminatorOpInterface, RegionSuccessor, Speculatability,
};
use crate::text::{Argument, Parser, Printer, RegionOptions};
use crate::{Block, Builder, Context, OperationState, Result, Type, Value};

const CARRIED_COUNT: &str = "mismatch in number of loop-carried values and defined values";

impl ForOp {
    /// Creates a loop, and gives its body, which is yet to end in a [`YieldOp`].
    ///
    /// The body's arguments are the counter and then the carried values, which start as `init_args`.
    pub fn build_with_body(
        builder: &mut Builder<'_>,
        lower_bound: Value,
        upper_bound: Value,
        step: Value,
        init_args: &[Value],
    ) -> Result<(Self, Block)> {
        let arguments = types_of(builder.cx(), &[&[lower_bound], init_args].concat());
        let op = Self::build(builder, &arguments[1..], lower_bound, upper_bound, step, init_args)?;
        Ok((op, builder.add_block(op.region(builder.cx()), &arguments)))
    }
}

impl LoopLikeOpInterface for ForOp {
    fn induction_variables<'cx>(&self, cx: &'cx Context) -> &'cx [Value] {
        self.region(cx).arguments(cx).get(..1).unwrap_or_default()
    }

    fn initial_values<'cx>(&self, cx: &'cx Context) -> &'cx [Value] {
        self.init_args(cx)
    }

    fn carried_arguments<'cx>(&self, cx: &'cx Context) -> &'cx [Value] {
        self.region(cx).arguments(cx).get(1..).unwrap_or_default()
    }

    fn yielded_values<'cx>(&self, cx: &'cx Context) -> Option<&'cx [Value]> {
        terminator::<YieldOp>(cx, self.region(cx)).map(|end| end.operands(cx))
    }

    fn final_values<'cx>(&self, cx: &'cx Context) -> Option<&'cx [Value]> {
        Some(self.results(cx))
    }
}

impl RegionBranchOpInterface for ForOp {
    /// The body may run no times, so the parent and the yield have the same successors.
    fn successor_regions(&self, cx: &Context, _point: BranchPoint) -> Vec<RegionSuccessor> {
        vec![RegionSuccessor::Region(self.region(cx)), RegionSuccessor::Parent]
    }

    fn entry_operands<'cx>(&self, cx: &'cx Context, _successor: RegionSuccessor) -> &'cx [Value] {
        self.init_args(cx)
    }

    fn successor_inputs<'cx>(&self, cx: &'cx Context, successor: RegionSuccessor) -> &'cx [Value] {
        match successor {
            RegionSuccessor::Parent => self.results(cx),
            RegionSuccessor::Region(_) => self.carried_arguments(cx),
        }
    }
}

impl ConditionallySpeculatable for ForOp {
    /// Any step but 1 could wrap past the upper bound, and then the loop would never end.
    fn speculatability(&self, cx: &Context) -> Speculatability {
        match constant_integer(cx, self.step(cx)) {
            Some(1) => Speculatability::Recursive,
            _ => Speculatability::Never,
        }
    }
}

impl OpSyntax for ForOp {
    fn parse(p: &mut Parser<'_>, state: &mut OperationState) -> Result {
        if p.eat("unsigned") {
            state.set_attribute(p.cx(), Self::UNSIGNED_CMP_ATTR, UnitAttr::new(p.cx()));
        }
        let counter = p.operand()?;
        let mut bounds = Vec::new();
        for before in ["=", "to", "step"] {
            p.expect(before)?;
            bounds.push(p.operand()?);
        }
        let (assignments, types) = if p.eat("iter_args") {
            (p.assignments()?, p.arrow_types()?)
        } else {
            Default::default()
        };
        if assignments.len() != types.len() {
            return Err(p.error_at(p.name_offset(), CARRIED_COUNT));
        }
        let counter_type = if p.eat(":") { p.ty()? } else { Type::index(p.cx()) };
        let (mut arguments, inits) = split_assignments(&assignments, &types);
        arguments.insert(0, Argument::new(counter, counter_type));
        state.add_region(p.region_ending_in(YieldOp::NAME, &arguments)?);

        // Resolved after the body, so that a name defined only in there is reported as undeclared.
        state.add_operands(p.resolve_all(&bounds, &[counter_type; 3], p.name_offset())?);
        state.add_operands(p.resolve_all(&inits, &types, p.name_offset())?);
        state.add_results(types).add_attributes(p.attr_dict()?);
        Ok(())
    }

    fn print(self, p: &mut Printer<'_>) {
        let cx = p.cx();
        p.text(if self.unsigned_cmp(cx) { " unsigned " } else { " " });
        p.operands(self.induction_variables(cx));
        for (before, value) in [
            (" = ", self.lower_bound(cx)),
            (" to ", self.upper_bound(cx)),
            (" step ", self.step(cx)),
        ] {
            p.text(before);
            p.operand(value);
        }
        print_assignments(p, " iter_args", self.carried_arguments(cx), self.init_args(cx));
        print_results(p, *self);
        p.text(" ");
        let counter_type = self.step(cx).ty(cx);
        if counter_type != Type::index(cx) {
            p.text(" : ");
            p.ty(counter_type);
            p.text(" ");
        }
        let options =
            RegionOptions::new().entry_arguments(false).terminator(!self.results(cx).is_empty());
        p.region(self.region(cx), options);
        p.attr_dict(*self, &[Self::UNSIGNED_CMP_ATTR]);
    }
}

impl Verify for ForOp {
    fn verify_op(self, cx: &Context) -> Result {
        if self.init_args(cx).len() != self.results(cx).len() {
            return Err(self.error(cx, CARRIED_COUNT));
        }
        Ok(())
    }
}

/// [`LoopLikeOpInterface`] has already checked the carried values.
impl VerifyRegions for ForOp {
    fn verify_regions(self, cx: &Context) -> Result {
        if types_of(cx, self.induction_variables(cx)) != [self.step(cx).ty(cx)] {
            return Err(
                self.error(cx, "expected induction variable to be same type as bounds and step")
            );
        }
        Ok(())
    }
}

impl WhileOp {
    /// Creates a loop, and gives its `before` and `after` blocks, which are yet to end in a [`ConditionOp`] and a [`YieldOp`].
    pub fn build_with_blocks(
        builder: &mut Builder<'_>,
        result_types: &[Type],
        inits: &[Value],
    ) -> Result<(Self, Block, Block)> {
        let op = Self::build(builder, result_types, inits)?;
        let before = builder.add_block(op.before(builder.cx()), &types_of(builder.cx(), inits));
        Ok((op, before, builder.add_block(op.after(builder.cx()), result_types)))
    }
}

impl LoopLikeOpInterface for WhileOp {
    fn initial_values<'cx>(&self, cx: &'cx Context) -> &'cx [Value] {
        self.inits(cx)
    }

    fn carried_arguments<'cx>(&self, cx: &'cx Context) -> &'cx [Value] {
        self.before(cx).arguments(cx)
    }

    fn yielded_values<'cx>(&self, cx: &'cx Context) -> Option<&'cx [Value]> {
        terminator::<YieldOp>(cx, self.after(cx)).map(|end| end.operands(cx))
    }
}

impl RegionBranchOpInterface for WhileOp {
    fn successor_regions(&self, cx: &Context, point: BranchPoint) -> Vec<RegionSuccessor> {
        if point.region(cx) == Some(self.before(cx)) {
            vec![RegionSuccessor::Parent, RegionSuccessor::Region(self.after(cx))]
        } else {
            vec![RegionSuccessor::Region(self.before(cx))]
        }
    }

    fn entry_operands<'cx>(&self, cx: &'cx Context, _successor: RegionSuccessor) -> &'cx [Value] {
        self.inits(cx)
    }
}

impl RegionBranchTerminatorOpInterface for ConditionOp {
    fn forwarded_operands<'cx>(
        &self,
        cx: &'cx Context,
        _successor: RegionSuccessor,
    ) -> &'cx [Value] {
        self.args(cx)
    }
}

impl OpSyntax for WhileOp {
    fn parse(p: &mut Parser<'_>, state: &mut OperationState) -> Result {
        let assignments = p.optional_assignments()?.unwrap_or_default();
        let start = p.offset();
        p.expect(":")?;
        let signature = p.functional_type()?;
        let inputs = signature.inputs(p.cx()).to_vec();
        if inputs.len() != assignments.len() {
            let (wanted, given) = (assignments.len(), inputs.len());
            return Err(p.error_at(
                start,
                format_args!(
                    "expected as many input types as operands (expected {wanted} got {given})"
                ),
            ));
        }
        let (arguments, inits) = split_assignments(&assignments, &inputs);
        state.add_results(signature.results(p.cx()).iter().copied());
        state
            .add_operands(p.resolve_all(&inits, &inputs, start)?)
            .add_region(p.region(&arguments)?);
        p.expect("do")?;
        state.add_region(p.region(&[])?).add_attributes(p.attr_dict_with_keyword()?);
        Ok(())
    }

    fn print(self, p: &mut Printer<'_>) {
        let cx = p.cx();
        print_assignments(p, " ", self.carried_arguments(cx), self.inits(cx));
        p.text(" : ");
        p.functional_type(self.operand_types(cx), self.result_types(cx));
        p.text(" ");
        p.region(self.before(cx), RegionOptions::new().entry_arguments(false));
        p.text(" do ");
        p.region(self.after(cx), RegionOptions::new());
        p.attr_dict_with_keyword(*self, &[]);
    }
}

impl Verify for WhileOp {
    fn verify_op(self, cx: &Context) -> Result {
        require_terminator::<ConditionOp>(
            cx,
            *self,
            self.before(cx),
            "the 'before' region",
            ConditionOp::NAME,
        )?;
        require_terminator::<YieldOp>(
            cx,
            *self,
            self.after(cx),
            "the 'after' region",
            YieldOp::NAME,
        )?;
        Ok(())
    }
}
