//! `omp.loop_nest`, and the ways in which wrappers may stack around it.

use super::interfaces::is_wrapper;
use super::{
    ComposableOpInterface, DataSharingClauseType, DistributeOp, HasReductionClause, LoopNestOp,
    LoopOp, LoopWrapperInterface, ParallelOp, PrivateClauseOp, ReductionModifier, ScanOp, SimdOp,
    TaskloopOp, WorkshareLoopWrapperOp, WorkshareOp, WsloopOp, refuse, refuse_op,
};
use crate::attributes::{DenseI64ArrayAttr, IntegerAttr, UnitAttr};
use crate::hooks::{OpSyntax, Verify, VerifyRegions};
use crate::text::{Argument, Delimiter, Parser, Printer, RegionOptions};
use crate::{Context, Operation, OperationState, Result, Type, Value};

/// What one loop of a [`LoopNestOp`] runs over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct LoopBounds {
    /// The first value of the induction variable.
    pub lower_bound: Value,
    /// Where the loop stops. It is left out unless the nest is `inclusive`.
    pub upper_bound: Value,
    /// What each iteration adds, which may be negative.
    pub step: Value,
}

impl LoopNestOp {
    /// The bounds of each loop, from the outermost.
    pub fn loops(self, cx: &Context) -> impl ExactSizeIterator<Item = LoopBounds> {
        let bounds = self.loop_lower_bounds(cx).iter().zip(self.loop_upper_bounds(cx));
        let loops = bounds.zip(self.loop_steps(cx));
        loops.map(|((&lower_bound, &upper_bound), &step)| LoopBounds {
            lower_bound,
            upper_bound,
            step,
        })
    }

    /// The induction variables, from the outermost loop.
    pub fn induction_variables(self, cx: &Context) -> &[Value] {
        self.region(cx).arguments(cx)
    }

    /// The [wrappers](LoopWrapperInterface) around the nest, from the innermost.
    pub fn wrappers(self, cx: &Context) -> impl Iterator<Item = Operation> {
        self.ancestors(cx).take_while(|&op| is_wrapper(cx, op))
    }
}

/// `(%i, %j) : type = (%a, %b) to (%c, %d) inclusive step (%e, %f) collapse(2) tiles(4, 4) { ... }`
impl OpSyntax for LoopNestOp {
    fn parse(p: &mut Parser<'_>, state: &mut OperationState) -> Result {
        let names = p.argument_names(Delimiter::Paren)?;
        let ty = p.colon_type()?;
        let one_per_loop = |p: &mut Parser<'_>, keyword| {
            p.expect(keyword)?;
            p.counted_operands(Delimiter::Paren, names.len())
        };
        let (lower, upper) = (one_per_loop(p, "=")?, one_per_loop(p, "to")?);
        if p.eat("inclusive") {
            state.set_attribute(p.cx(), Self::LOOP_INCLUSIVE_ATTR, UnitAttr::new(p.cx()));
        }
        let steps = one_per_loop(p, "step")?;
        if p.eat("collapse") {
            p.expect("(")?;
            let count: i64 = p.integer()?;
            p.expect(")")?;
            if !matches!(count, 0 | 1) {
                let count = IntegerAttr::new(p.cx(), Type::integer(p.cx(), 64), count);
                state.set_attribute(p.cx(), Self::COLLAPSE_NUM_LOOPS_ATTR, count);
            }
        }
        if p.eat("tiles") {
            p.expect("(")?;
            let sizes = p.comma_separated(Delimiter::None, Parser::integer)?;
            p.expect(")")?;
            let sizes = DenseI64ArrayAttr::new(p.cx(), &sizes);
            state.set_attribute(p.cx(), Self::TILE_SIZES_ATTR, sizes);
        }
        let arguments: Vec<_> = names.iter().map(|&name| Argument::new(name, ty)).collect();
        state.add_region(p.region(&arguments)?);
        for operand in [lower, upper, steps].concat() {
            state.add_operands([p.resolve(operand, ty)?]);
        }
        state.add_attributes(p.attr_dict()?);
        Ok(())
    }

    fn print(self, p: &mut Printer<'_>) {
        let cx = p.cx();
        let list = |p: &mut Printer<'_>, before, values| {
            p.text(before);
            p.text("(");
            p.operands(values);
            p.text(") ");
        };
        let variables = self.induction_variables(cx);
        list(p, " ", variables);
        p.text(": ");
        p.types(variables.first().map(|variable| variable.ty(cx)));
        list(p, " = ", self.loop_lower_bounds(cx));
        list(p, "to ", self.loop_upper_bounds(cx));
        list(
            p,
            if self.loop_inclusive(cx) { "inclusive step " } else { "step " },
            self.loop_steps(cx),
        );
        if let count @ 2.. = self.collapse_num_loops(cx) {
            p.display(format_args!("collapse({count}) "));
        }
        if let Some(sizes) = self.tile_sizes(cx) {
            p.text("tiles(");
            p.comma_separated(sizes, |p, size| p.display(size));
            p.text(") ");
        }
        p.region(self.region(cx), RegionOptions::new().entry_arguments(false));
        // MLIR reads these but does not print them, and so loses them.
        p.attr_dict_entries(self.discardable_attributes(cx).iter().copied());
    }
}

impl Verify for LoopNestOp {
    fn verify_op(self, cx: &Context) -> Result {
        let (bounds, variables) = (self.loop_lower_bounds(cx), self.induction_variables(cx));
        let message = if bounds.is_empty() {
            "must represent at least one loop"
        } else if bounds.len() != variables.len() {
            "number of range arguments and IVs do not match"
        } else if bounds.iter().zip(variables).any(|(bound, iv)| bound.ty(cx) != iv.ty(cx)) {
            "range argument type does not match corresponding IV type"
        } else if self.collapse_num_loops(cx) > variables.len() as i64 {
            "collapse value is larger than the number of loops"
        } else if self.tile_sizes(cx).is_some_and(|sizes| sizes.len() > variables.len()) {
            "too few canonical loops for tile dimensions"
        } else if !is_wrapped(cx, *self) {
            "expects parent op to be a loop wrapper"
        } else {
            return Ok(());
        };
        refuse_op(cx, self, message)
    }
}

fn is_wrapped(cx: &Context, op: Operation) -> bool {
    op.parent_op(cx).is_some_and(|parent| is_wrapper(cx, parent))
}

/// Checks that `wrapper` is marked composite if it should be, and only then.
fn verify_composite(cx: &Context, wrapper: impl ComposableOpInterface, should_be: bool) -> Result {
    let message = match (wrapper.is_composite(cx), should_be) {
        (false, true) => "'omp.composite' attribute missing from composite wrapper",
        (true, false) => "'omp.composite' attribute present in non-composite wrapper",
        _ => return Ok(()),
    };
    refuse(cx, wrapper.as_operation(), message)
}

fn verify_wraps_only_simd(cx: &Context, wrapper: impl LoopWrapperInterface) -> Result {
    if wrapper.nested_wrapper(cx).is_some_and(|nested| !nested.as_operation().is::<SimdOp>(cx)) {
        return refuse(cx, wrapper.as_operation(), "only supported nested wrapper is 'omp.simd'");
    }
    Ok(())
}

fn verify_standalone(cx: &Context, wrapper: impl LoopWrapperInterface) -> Result {
    if is_wrapped(cx, wrapper.as_operation()) || wrapper.nested_wrapper(cx).is_some() {
        return refuse_op(cx, wrapper.as_operation(), "expected to be a standalone loop wrapper");
    }
    Ok(())
}

impl VerifyRegions for WsloopOp {
    fn verify_regions(self, cx: &Context) -> Result {
        verify_composite(cx, self, self.nested_wrapper(cx).is_some() || is_wrapped(cx, *self))?;
        verify_wraps_only_simd(cx, self)
    }
}

impl Verify for SimdOp {
    fn verify_op(self, cx: &Context) -> Result {
        if self.simdlen(cx).zip(self.safelen(cx)).is_some_and(|(lanes, safe)| lanes > safe) {
            let message = "simdlen clause and safelen clause are both present, but the simdlen \
                           value is not less than or equal to safelen value";
            return refuse_op(cx, self, message);
        }
        verify_composite(cx, self, is_wrapped(cx, *self))?;
        for symbol in self.private_syms(cx).unwrap_or_default() {
            let Some(privatizer) = self.resolve_symbol_as::<PrivateClauseOp>(cx, symbol) else {
                let symbol = symbol.display(cx);
                return refuse(cx, self, format_args!("Cannot find privatizer '{symbol}'"));
            };
            if privatizer.data_sharing_type(cx) == DataSharingClauseType::FirstPrivate {
                return refuse(cx, self, "FIRSTPRIVATE cannot be used with SIMD");
            }
        }
        Ok(())
    }
}

impl VerifyRegions for SimdOp {
    fn verify_regions(self, cx: &Context) -> Result {
        if self.nested_wrapper(cx).is_some() {
            return refuse_op(cx, self, "must wrap an 'omp.loop_nest' directly");
        }
        Ok(())
    }
}

impl VerifyRegions for DistributeOp {
    fn verify_regions(self, cx: &Context) -> Result {
        let nested = self.nested_wrapper(cx).map(|nested| nested.as_operation().name(cx));
        verify_composite(cx, self, nested.is_some())?;
        let message = match nested {
            None | Some(SimdOp::NAME) => return Ok(()),
            Some(WsloopOp::NAME) => match self.parent_as::<ParallelOp>(cx) {
                Some(parallel) if parallel.is_composite(cx) => return Ok(()),
                _ => {
                    "an 'omp.wsloop' nested wrapper is only allowed when a composite \
                     'omp.parallel' is the direct parent"
                }
            },
            Some(_) => "only supported nested wrappers are 'omp.simd' and 'omp.wsloop'",
        };
        refuse(cx, self, message)
    }
}

impl Verify for TaskloopOp {
    fn verify_op(self, cx: &Context) -> Result {
        let reduced = self.reduction_vars(cx);
        let message = if !reduced.is_empty() && self.nogroup(cx) {
            "if a reduction clause is present on the taskloop directive, the nogroup clause must \
             not be specified"
        } else if self.in_reduction_vars(cx).iter().any(|variable| reduced.contains(variable)) {
            "the same list item cannot appear in both a reduction and an in_reduction clause"
        } else if self.grainsize(cx).is_some() && self.num_tasks(cx).is_some() {
            "the grainsize clause and num_tasks clause are mutually exclusive and may not appear \
             on the same taskloop directive"
        } else {
            return Ok(());
        };
        refuse(cx, self, message)
    }
}

impl VerifyRegions for TaskloopOp {
    fn verify_regions(self, cx: &Context) -> Result {
        verify_composite(cx, self, self.nested_wrapper(cx).is_some())?;
        verify_wraps_only_simd(cx, self)
    }
}

impl VerifyRegions for LoopOp {
    fn verify_regions(self, cx: &Context) -> Result {
        verify_standalone(cx, self)
    }
}

impl Verify for WorkshareLoopWrapperOp {
    fn verify_op(self, cx: &Context) -> Result {
        if self.ancestor_as::<WorkshareOp>(cx).is_none() {
            return refuse_op(cx, self, "must be nested in an omp.workshare");
        }
        Ok(())
    }
}

impl VerifyRegions for WorkshareLoopWrapperOp {
    fn verify_regions(self, cx: &Context) -> Result {
        verify_standalone(cx, self)
    }
}

impl Verify for ScanOp {
    fn verify_op(self, cx: &Context) -> Result {
        fn scans(cx: &Context, wrapper: Option<impl HasReductionClause>) -> bool {
            wrapper.and_then(|op| op.reduction_mod(cx)) == Some(ReductionModifier::Inscan)
        }
        if self.inclusive_vars(cx).is_empty() == self.exclusive_vars(cx).is_empty() {
            return refuse(cx, self, "Exactly one of EXCLUSIVE or INCLUSIVE clause is expected");
        }
        if !scans(cx, self.ancestor_as::<WsloopOp>(cx))
            && !scans(cx, self.ancestor_as::<SimdOp>(cx))
        {
            let message = "SCAN directive needs to be enclosed within a parent worksharing loop \
                           construct or SIMD construct with INSCAN reduction modifier";
            return refuse(cx, self, message);
        }
        Ok(())
    }
}
