//! `for`.

use super::{
    AffineForOp, AffineYieldOp, OPERAND_COUNT, Scope, divides_safely, print_body, recursive_if,
};
use crate::affine::AppliedMap;
use crate::attributes::{AffineMapAttr, IntegerAttr};
use crate::dialects::verifying::ensure;
use crate::hooks::{OpSyntax, VerifyRegions};
use crate::interfaces::{
    BranchPoint, ConditionallySpeculatable, LoopLikeOpInterface, RegionBranchOpInterface,
    RegionSuccessor, Speculatability,
};
use crate::text::{Argument, Delimiter, Parser, Printer};
use crate::{Block, Builder, Context, OperationState, Result, Type, Value};

const CARRIED_COUNT: &str = "mismatch between the number of loop-carried values and results";

/// One end of the range of a loop.
#[derive(Clone, Copy)]
pub(super) struct End {
    pub name: &'static str,
    /// What is taken of several bounds.
    pub keyword: &'static str,
}

pub(super) const ENDS: [End; 2] =
    [End { name: "lower", keyword: "max" }, End { name: "upper", keyword: "min" }];

impl AffineForOp {
    /// Creates a loop, and gives its body, which is yet to end in an [`AffineYieldOp`].
    ///
    /// The body's arguments are the counter and then the carried values, which start as `inits`.
    pub fn build_with_body(
        builder: &mut Builder<'_>,
        lower: &AppliedMap,
        upper: &AppliedMap,
        step: i64,
        inits: &[Value],
    ) -> Result<(Self, Block)> {
        let cx = builder.cx();
        let types: Vec<_> =
            [Type::index(cx)].into_iter().chain(inits.iter().map(|init| init.ty(cx))).collect();
        let op = Self::build(
            builder,
            &types[1..],
            &lower.operands,
            &upper.operands,
            inits,
            lower.map,
            upper.map,
            step,
        )?;
        Ok((op, builder.add_block(op.region(builder.cx()), &types)))
    }

    /// The bounds whose greatest the loop starts from.
    pub fn lower_bound(self, cx: &Context) -> AppliedMap {
        AppliedMap::new(self.lower_bound_map(cx), self.lower_bound_operands(cx))
    }

    /// The bounds whose least the loop stays below.
    pub fn upper_bound(self, cx: &Context) -> AppliedMap {
        AppliedMap::new(self.upper_bound_map(cx), self.upper_bound_operands(cx))
    }

    /// Changes where the loop starts.
    pub fn set_lower_bound(self, cx: &mut Context, bound: &AppliedMap) {
        self.set_lower_bound_map(cx, bound.map);
        self.set_lower_bound_operands(cx, &bound.operands);
    }

    /// Changes where the loop ends.
    pub fn set_upper_bound(self, cx: &mut Context, bound: &AppliedMap) {
        self.set_upper_bound_map(cx, bound.map);
        self.set_upper_bound_operands(cx, &bound.operands);
    }

    /// How many times the body runs, if both bounds are numbers.
    pub fn trip_count(self, cx: &Context) -> Option<u64> {
        let (from, to) =
            (self.lower_bound(cx).as_constant(cx)?, self.upper_bound(cx).as_constant(cx)?);
        let step = u64::try_from(self.step(cx)).ok().filter(|&step| step > 0)?;
        Some(if to > from { to.abs_diff(from).div_ceil(step) } else { 0 })
    }
}

impl LoopLikeOpInterface for AffineForOp {
    fn induction_variables<'cx>(&self, cx: &'cx Context) -> &'cx [Value] {
        self.region(cx).arguments(cx).get(..1).unwrap_or_default()
    }

    fn initial_values<'cx>(&self, cx: &'cx Context) -> &'cx [Value] {
        self.inits(cx)
    }

    fn carried_arguments<'cx>(&self, cx: &'cx Context) -> &'cx [Value] {
        self.region(cx).arguments(cx).get(1..).unwrap_or_default()
    }

    fn yielded_values<'cx>(&self, cx: &'cx Context) -> Option<&'cx [Value]> {
        Some(self.region(cx).last_op(cx)?.cast::<AffineYieldOp>(cx)?.operands(cx))
    }

    fn final_values<'cx>(&self, cx: &'cx Context) -> Option<&'cx [Value]> {
        Some(self.results(cx))
    }
}

impl RegionBranchOpInterface for AffineForOp {
    fn successor_regions(&self, cx: &Context, point: BranchPoint) -> Vec<RegionSuccessor> {
        let body = RegionSuccessor::Region(self.region(cx));
        match (point, self.trip_count(cx)) {
            (BranchPoint::Parent, Some(0)) | (BranchPoint::Terminator(_), Some(1)) => {
                vec![RegionSuccessor::Parent]
            }
            (BranchPoint::Parent, Some(_)) => vec![body],
            _ => vec![body, RegionSuccessor::Parent],
        }
    }

    fn entry_operands<'cx>(&self, cx: &'cx Context, _successor: RegionSuccessor) -> &'cx [Value] {
        self.inits(cx)
    }

    fn successor_inputs<'cx>(&self, cx: &'cx Context, successor: RegionSuccessor) -> &'cx [Value] {
        match successor {
            RegionSuccessor::Parent => self.results(cx),
            RegionSuccessor::Region(_) => self.carried_arguments(cx),
        }
    }
}

impl ConditionallySpeculatable for AffineForOp {
    /// Any step but 1 could wrap past the upper bound, and then the loop would never end.
    fn speculatability(&self, cx: &Context) -> Speculatability {
        let is_safe =
            |bound: AppliedMap| divides_safely(cx, bound.map.results(cx), bound.inputs(cx));
        recursive_if(
            self.step(cx) == 1 && is_safe(self.lower_bound(cx)) && is_safe(self.upper_bound(cx)),
        )
    }
}

/// Reads `4`, `%n`, `#map(%i)[%n]`, or `min #map(%i)[%n]` for a map of several results.
fn parse_bound(p: &mut Parser<'_>, End { name, keyword }: End) -> Result<AppliedMap> {
    let (has_keyword, index) = (p.eat(keyword), Type::index(p.cx()));
    match p.operands(Delimiter::None)?[..] {
        [] => {}
        [operand] => {
            return p.resolve(operand, index).map(|value| AppliedMap::symbol(p.cx(), value));
        }
        _ => return Err(p.error_at(p.name_offset(), "expected only one loop bound operand")),
    }
    let (start, bound) = (p.offset(), p.attribute_of_type(index)?);
    if let Some(number) = bound.cast::<IntegerAttr>(p.cx()) {
        return Ok(AppliedMap::constant(p.cx(), number.wrapping_i64(p.cx())));
    }
    let Some(map) = bound.cast::<AffineMapAttr>(p.cx()) else {
        return Err(p.error_at(
            p.name_offset(),
            "expected valid affine map representation for loop bounds",
        ));
    };
    let bound = AppliedMap::parse_operands_of(p, map)?;
    if map.results(p.cx()).len() > 1 && !has_keyword {
        return Err(p.error_at(
            start,
            format_args!(
                "{name} loop bound affine map with multiple results requires '{keyword}' prefix"
            ),
        ));
    }
    Ok(bound)
}

fn print_bound(p: &mut Printer<'_>, bound: &AppliedMap, end: End) {
    let cx = p.cx();
    match (bound.as_constant(cx), &bound.operands[..]) {
        (Some(number), []) => p.display(number),
        (_, &[value]) if *bound == AppliedMap::symbol(cx, value) => p.operand(value),
        _ => {
            if bound.map.results(cx).len() != 1 {
                p.display(format_args!("{} ", end.keyword));
            }
            bound.print(p);
        }
    }
}

fn parse_step(p: &mut Parser<'_>) -> Result<i64> {
    if !p.eat("step") {
        return Ok(1);
    }
    let (start, step) = (p.offset(), p.attribute_of_type(Type::index(p.cx()))?);
    match step.cast::<IntegerAttr>(p.cx()).map(|step| step.wrapping_i64(p.cx())) {
        Some(step @ 0..) => Ok(step),
        Some(_) => {
            Err(p.error_at(start, "expected step to be representable as a positive signed integer"))
        }
        None => Err(p.error_at(start, "invalid kind of attribute specified")),
    }
}

impl OpSyntax for AffineForOp {
    fn parse(p: &mut Parser<'_>, state: &mut OperationState) -> Result {
        let (index, counter) = (Type::index(p.cx()), p.argument_name()?);
        p.expect("=")?;
        let lower = parse_bound(p, ENDS[0])?;
        if !p.eat("to") {
            return Err(p.error("expected 'to' between bounds"));
        }
        let (upper, step) = (parse_bound(p, ENDS[1])?, parse_step(p)?);
        state
            .set_attribute(p.cx(), Self::LOWER_BOUND_MAP_ATTR, lower.map)
            .set_attribute(p.cx(), Self::UPPER_BOUND_MAP_ATTR, upper.map)
            .set_attribute(p.cx(), Self::STEP_ATTR, IntegerAttr::new(p.cx(), index, step));

        let (assignments, types) = if p.eat("iter_args") {
            (p.assignments()?, p.arrow_types()?)
        } else {
            Default::default()
        };
        if assignments.len() != types.len() {
            return Err(p.error_at(p.name_offset(), CARRIED_COUNT));
        }
        let (mut arguments, mut inits) = (vec![Argument::new(counter, index)], Vec::new());
        for (&(name, init), &ty) in assignments.iter().zip(&types) {
            arguments.push(Argument::new(name, ty));
            inits.push(p.resolve(init, ty)?);
        }
        state
            .add_operand_group(lower.operands)
            .add_operand_group(upper.operands)
            .add_operand_group(inits);
        state.add_results(types).add_region(p.region_ending_in(AffineYieldOp::NAME, &arguments)?);
        state.add_attributes(p.attr_dict()?);
        Ok(())
    }

    fn print(self, p: &mut Printer<'_>) {
        let cx = p.cx();
        p.text(" ");
        self.induction_variables(cx).iter().for_each(|&counter| p.argument_name(counter));
        p.text(" = ");
        print_bound(p, &self.lower_bound(cx), ENDS[0]);
        p.text(" to ");
        print_bound(p, &self.upper_bound(cx), ENDS[1]);
        if self.step(cx) != 1 {
            p.display(format_args!(" step {}", self.step(cx)));
        }
        if !self.inits(cx).is_empty() {
            p.text(" iter_args(");
            p.comma_separated(
                self.carried_arguments(cx).iter().zip(self.inits(cx)),
                |p, (argument, init)| {
                    p.operand(argument);
                    p.text(" = ");
                    p.operand(init);
                },
            );
            p.text(") -> (");
            p.types(self.result_types(cx));
            p.text(")");
        }
        print_body(p, *self, self.region(cx));
        let spelled = [
            Self::LOWER_BOUND_MAP_ATTR,
            Self::UPPER_BOUND_MAP_ATTR,
            Self::STEP_ATTR,
            Self::OPERAND_SEGMENT_SIZES_ATTR,
        ];
        p.attr_dict(*self, &spelled);
    }
}

/// [`LoopLikeOpInterface`] has already checked the carried values.
impl VerifyRegions for AffineForOp {
    fn verify_regions(self, cx: &Context) -> Result {
        let has_counter = self.region(cx).argument_types(cx).next() == Some(Type::index(cx));
        ensure(
            cx,
            *self,
            has_counter,
            "expected body to have a single index argument for the induction variable",
        )?;
        for (bound, End { name, .. }) in
            [self.lower_bound(cx), self.upper_bound(cx)].iter().zip(ENDS)
        {
            ensure(cx, *self, bound.is_complete(cx), OPERAND_COUNT)?;
            Scope::verify_inputs(cx, *self, bound.map.dim_count(cx), &bound.operands)?;
            ensure(
                cx,
                *self,
                !bound.map.results(cx).is_empty(),
                format_args!("expected {name} bound map to have at least one result"),
            )?;
        }
        ensure(
            cx,
            *self,
            self.step(cx) >= 0,
            "expected step to be representable as a positive signed integer",
        )
    }
}
