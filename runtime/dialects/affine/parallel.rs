//! `parallel`.

use super::loops::{ENDS, End};
use super::{
    AffineParallelOp, AffineYieldOp, OPERAND_COUNT, Scope, divides_safely, print_body, recursive_if,
};
use crate::affine::{AffineExpr, AppliedMap};
use crate::attributes::{AffineMapAttr, ArrayAttr, DenseElementsAttr, IntegerAttr};
use crate::dialects::arith::AtomicRMWKind;
use crate::dialects::memref::class_wanted_by;
use crate::dialects::verifying::ensure;
use crate::hooks::{OpSyntax, Verify};
use crate::interfaces::{ConditionallySpeculatable, LoopLikeOpInterface, Speculatability};
use crate::text::{Argument, Delimiter, Parser, Printer};
use crate::types::{IndexType, RankedTensorType};
use crate::{Attribute, Block, Builder, Context, OperationState, Result, Type, Value};

/// The attributes that hold the map and the groups of the lower bounds, and those of the upper ones.
const BOUNDS: [[&str; 2]; 2] = [
    [AffineParallelOp::LOWER_BOUNDS_MAP_ATTR, AffineParallelOp::LOWER_BOUNDS_GROUPS_ATTR],
    [AffineParallelOp::UPPER_BOUNDS_MAP_ATTR, AffineParallelOp::UPPER_BOUNDS_GROUPS_ATTR],
];

/// The position of `value` in `values`, to which it is added if it is new.
pub(super) fn position_in(values: &mut Vec<Value>, value: Value) -> u32 {
    let position = values.iter().position(|&known| known == value).unwrap_or(values.len());
    values.extend((position == values.len()).then_some(value));
    position as u32
}

/// One map with the results of all `bounds`, and the number of results that each gave.
fn merge(cx: &Context, bounds: &[AppliedMap]) -> (AppliedMap, DenseElementsAttr) {
    let (mut dims, mut symbols, mut results) = (Vec::new(), Vec::new(), Vec::new());
    for bound in bounds {
        let (own_dims, own_symbols) = bound.inputs(cx);
        let new_dims: Vec<_> =
            own_dims.iter().map(|&dim| AffineExpr::dim(cx, position_in(&mut dims, dim))).collect();
        let new_symbols: Vec<_> = own_symbols
            .iter()
            .map(|&symbol| AffineExpr::symbol(cx, position_in(&mut symbols, symbol)))
            .collect();
        results.extend(
            bound
                .map
                .results(cx)
                .iter()
                .map(|result| result.substitute(cx, &new_dims, &new_symbols)),
        );
    }
    let i32 = Type::integer(cx, 32);
    let counts = bounds
        .iter()
        .map(|bound| IntegerAttr::new(cx, i32, bound.map.results(cx).len() as u64).into());
    let ty = RankedTensorType::new(cx, &[bounds.len() as i64], i32);
    (
        AppliedMap::of(cx, &results, &dims, &symbols),
        DenseElementsAttr::new(cx, ty, &counts.collect::<Vec<_>>()),
    )
}

impl AffineParallelOp {
    /// Creates a loop with these bounds and steps for each dimension, and a result for each reduction. It also gives the
    /// body, which takes the counters and is yet to end in an [`AffineYieldOp`].
    pub fn build_with_body(
        builder: &mut Builder<'_>,
        lower: &[AppliedMap],
        upper: &[AppliedMap],
        steps: &[i64],
        reductions: &[(AtomicRMWKind, Type)],
    ) -> Result<(Self, Block)> {
        let (kinds, types): (Vec<_>, Vec<_>) = reductions.iter().copied().unzip();
        let ((lower, lower_groups), (upper, upper_groups)) =
            (merge(builder.cx(), lower), merge(builder.cx(), upper));
        let operands = [lower.operands, upper.operands].concat();
        let op = Self::build(
            builder,
            &types,
            &kinds,
            lower.map,
            lower_groups,
            upper.map,
            upper_groups,
            steps,
            &operands,
        )?;
        let counters = vec![Type::index(builder.cx()); steps.len()];
        Ok((op, builder.add_block(op.region(builder.cx()), &counters)))
    }

    /// For each dimension, the bounds whose greatest it starts from.
    pub fn lower_bounds(self, cx: &Context) -> Vec<AppliedMap> {
        self.split(cx, 0)
    }

    /// For each dimension, the bounds whose least it stays below.
    pub fn upper_bounds(self, cx: &Context) -> Vec<AppliedMap> {
        self.split(cx, 1)
    }

    /// The map of all lower bounds, and that of all upper ones.
    pub(super) fn merged_bounds(self, cx: &Context) -> [AppliedMap; 2] {
        let (lower, operands) = (self.lower_bounds_map(cx), self.map_operands(cx));
        let count = lower.dim_count(cx) as usize + lower.symbol_count(cx) as usize;
        let (first, rest) = operands.split_at(count.min(operands.len()));
        [AppliedMap::new(lower, first), AppliedMap::new(self.upper_bounds_map(cx), rest)]
    }

    fn groups(self, cx: &Context) -> [DenseElementsAttr; 2] {
        [self.lower_bounds_groups(cx), self.upper_bounds_groups(cx)]
    }

    fn split(self, cx: &Context, end: usize) -> Vec<AppliedMap> {
        let AppliedMap { map, operands } = &self.merged_bounds(cx)[end];
        let mut rest = map.results(cx);
        let counts = self.groups(cx)[end].integers(cx).into_iter().flatten();
        let groups = counts.map_while(|count| rest.split_off(..usize::try_from(count).ok()?));
        let bound =
            |results| AffineMapAttr::new(cx, map.dim_count(cx), map.symbol_count(cx), results);
        groups.map(|results| AppliedMap::new(bound(results), operands)).collect()
    }
}

impl LoopLikeOpInterface for AffineParallelOp {
    fn induction_variables<'cx>(&self, cx: &'cx Context) -> &'cx [Value] {
        self.region(cx).arguments(cx)
    }
}

impl ConditionallySpeculatable for AffineParallelOp {
    fn speculatability(&self, cx: &Context) -> Speculatability {
        let is_safe =
            |bound: &AppliedMap| divides_safely(cx, bound.map.results(cx), bound.inputs(cx));
        recursive_if(
            self.steps(cx).iter().all(|&step| step > 0)
                && self.merged_bounds(cx).iter().all(is_safe),
        )
    }
}

/// Reads `(0, min(%i, 4))`.
fn parse_bounds(p: &mut Parser<'_>, end: End) -> Result<Vec<AppliedMap>> {
    p.comma_separated(Delimiter::Paren, |p| {
        let delimiter = if p.eat(end.keyword) { Delimiter::Paren } else { Delimiter::None };
        p.affine_subscripts(delimiter)
    })
}

fn print_bounds(p: &mut Printer<'_>, bounds: &[AppliedMap], end: End) {
    p.comma_separated(bounds, |p, bound| {
        let (results, (dims, symbols)) = (bound.map.results(p.cx()), bound.inputs(p.cx()));
        if results.len() == 1 {
            return p.affine_subscripts(results, dims, symbols);
        }
        p.display(format_args!("{}(", end.keyword));
        p.affine_subscripts(results, dims, symbols);
        p.text(")");
    });
}

fn parse_steps(p: &mut Parser<'_>) -> Result<Vec<i64>> {
    let steps = p.affine_subscripts(Delimiter::Paren)?.map.results(p.cx()).iter();
    let steps: Option<_> = steps.map(|step| step.as_constant(p.cx())).collect();
    steps.ok_or_else(|| p.error_at(p.name_offset(), "steps must be constant integers"))
}

fn parse_reduction(p: &mut Parser<'_>) -> Result<i64> {
    let (start, name) = (p.offset(), p.string()?);
    let kind = AtomicRMWKind::from_spelling(&name);
    let kind =
        kind.ok_or_else(|| p.error_at(start, format_args!("invalid reduction value: {name:?}")))?;
    Ok(kind as i64)
}

fn integer_array(cx: &Context, numbers: Vec<i64>) -> ArrayAttr {
    let entry = |number| Attribute::from(IntegerAttr::new(cx, Type::integer(cx, 64), number));
    ArrayAttr::new(cx, &numbers.into_iter().map(entry).collect::<Vec<_>>())
}

impl OpSyntax for AffineParallelOp {
    fn parse(p: &mut Parser<'_>, state: &mut OperationState) -> Result {
        let (index, counters) = (Type::index(p.cx()), p.argument_names(Delimiter::Paren)?);
        for ((before, end), [map, groups]) in ["=", "to"].into_iter().zip(ENDS).zip(BOUNDS) {
            p.expect(before)?;
            let bounds = parse_bounds(p, end)?;
            let (merged, counts) = merge(p.cx(), &bounds);
            state.set_attribute(p.cx(), map, merged.map).set_attribute(p.cx(), groups, counts);
            state.add_operands(merged.operands);
        }
        let steps = if p.eat("step") { parse_steps(p)? } else { vec![1; counters.len()] };
        let kinds = if p.eat("reduce") {
            p.comma_separated(Delimiter::Paren, parse_reduction)?
        } else {
            Vec::new()
        };
        state
            .set_attribute(p.cx(), Self::STEPS_ATTR, integer_array(p.cx(), steps))
            .set_attribute(p.cx(), Self::REDUCTIONS_ATTR, integer_array(p.cx(), kinds))
            .add_results(p.optional_arrow_types()?);
        let counters: Vec<_> =
            counters.into_iter().map(|name| Argument::new(name, index)).collect();
        state.add_region(p.region_ending_in(AffineYieldOp::NAME, &counters)?);
        state.add_attributes(p.attr_dict()?);
        Ok(())
    }

    fn print(self, p: &mut Printer<'_>) {
        let (cx, steps) = (p.cx(), self.steps(p.cx()));
        p.text(" (");
        p.operands(self.induction_variables(cx));
        p.text(") = (");
        print_bounds(p, &self.lower_bounds(cx), ENDS[0]);
        p.text(") to (");
        print_bounds(p, &self.upper_bounds(cx), ENDS[1]);
        p.text(")");
        if steps.iter().any(|&step| step != 1) {
            p.text(" step (");
            p.comma_separated(steps, |p, step| p.display(step));
            p.text(")");
        }
        if !self.results(cx).is_empty() {
            p.text(" reduce (");
            p.comma_separated(self.reductions(cx), |p, kind| p.string(kind.to_string()));
            p.text(") -> (");
            p.types(self.result_types(cx));
            p.text(")");
        }
        print_body(p, *self, self.region(cx));
        p.attr_dict(
            *self,
            &[BOUNDS[0], BOUNDS[1], [Self::STEPS_ATTR, Self::REDUCTIONS_ATTR]].concat(),
        );
    }
}

impl Verify for AffineParallelOp {
    fn verify_op(self, cx: &Context) -> Result {
        let (groups, bounds) = (self.groups(cx), self.merged_bounds(cx));
        let (counters, steps) =
            (self.induction_variables(cx).len() as u64, self.steps(cx).len() as u64);
        let [lower, upper] = groups.map(|groups| groups.len(cx));
        ensure(
            cx,
            *self,
            [lower, upper, counters] == [steps; 3],
            format_args!(
                "the number of region arguments ({counters}) and the number of map groups for lower ({lower}) and upper bound ({upper}), and the number of steps ({steps}) must all match"
            ),
        )?;
        for ((groups, bound), End { name, .. }) in groups.into_iter().zip(&bounds).zip(ENDS) {
            let counts: Vec<_> = groups.integers(cx).into_iter().flatten().collect();
            ensure(
                cx,
                *self,
                counts.iter().all(|&count| count > 0),
                format_args!("expected {name} bound map to have at least one result"),
            )?;
            let total: i64 = counts.iter().sum();
            ensure(
                cx,
                *self,
                total == bound.map.results(cx).len() as i64,
                format_args!("expected {name} bounds map to have {total} results"),
            )?;
        }
        let kinds = self.reductions(cx);
        ensure(
            cx,
            *self,
            kinds.len() == self.results(cx).len(),
            "a reduction must be specified for each output",
        )?;
        let fit = kinds
            .into_iter()
            .zip(self.result_types(cx))
            .all(|(kind, ty)| class_wanted_by(cx, kind, ty).is_none());
        ensure(cx, *self, fit, "result type cannot match reduction attribute")?;
        let are_indices = self.region(cx).argument_types(cx).all(|ty| ty.is::<IndexType>(cx));
        ensure(cx, *self, are_indices, "expected the induction variables to be of index type")?;
        bounds.iter().try_for_each(|bound| {
            ensure(cx, *self, bound.is_complete(cx), OPERAND_COUNT)?;
            Scope::verify_inputs(cx, *self, bound.map.dim_count(cx), &bound.operands)
        })
    }
}
