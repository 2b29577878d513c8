//! The ops that compute indices.

use super::{
    AffineApplyOp, AffineDelinearizeIndexOp, AffineLinearizeIndexOp, AffineMaxOp, AffineMinOp,
    OPERAND_COUNT, Scope, divides_safely,
};
use crate::affine::AppliedMap;
use crate::attributes::AffineMapAttr;
use crate::dialects::shaped::{DYNAMIC, dynamic_count, speculatable_if};
use crate::dialects::verifying::{ensure, ensure_at};
use crate::hooks::{OpSyntax, Verify};
use crate::indices::Mixed;
use crate::interfaces::{ConditionallySpeculatable, Speculatability};
use crate::text::{Parser, Printer};
use crate::{Builder, Context, Operation, OperationState, Result, Type, Value};

/// Reads `#map(%i)[%n] {...}`, and gives the map and the numbers of dimensions and symbols that it is applied to.
fn parse_function(
    p: &mut Parser<'_>,
    state: &mut OperationState,
) -> Result<(AffineMapAttr, [usize; 2])> {
    let (map, (dims, symbols)) = (p.attribute_as()?, p.dims_and_symbols()?);
    let counts = [dims.len(), symbols.len()];
    state.add_attributes(p.attr_dict()?).set_attribute(p.cx(), AffineApplyOp::MAP_ATTR, map);
    state.add_operands(dims).add_operands(symbols).add_results([Type::index(p.cx())]);
    Ok((map, counts))
}

fn print_function(p: &mut Printer<'_>, op: Operation, applied: &AppliedMap) {
    p.text(" ");
    applied.print(p);
    p.attr_dict(op, &[AffineApplyOp::MAP_ATTR]);
}

macro_rules! functions {
    ($($op:ty),*) => {$(
        impl $op {
            /// Creates the op from a map and its operands.
            pub fn build_applied(builder: &mut Builder<'_>, applied: &AppliedMap) -> Result<Self> {
                Self::build(builder, applied.map, &applied.operands)
            }

            /// The map and its operands.
            pub fn applied(self, cx: &Context) -> AppliedMap {
                AppliedMap::new(self.map(cx), (*self).operands(cx))
            }
        }

        impl ConditionallySpeculatable for $op {
            fn speculatability(&self, cx: &Context) -> Speculatability {
                let applied = self.applied(cx);
                speculatable_if(divides_safely(cx, applied.map.results(cx), applied.inputs(cx)))
            }
        }
    )*};
}

functions!(AffineApplyOp, AffineMinOp, AffineMaxOp);

impl OpSyntax for AffineApplyOp {
    fn parse(p: &mut Parser<'_>, state: &mut OperationState) -> Result {
        let (map, counts) = parse_function(p, state)?;
        if counts != [map.dim_count(p.cx()), map.symbol_count(p.cx())].map(|count| count as usize) {
            return Err(p.error_at(p.name_offset(), "dimension or symbol index mismatch"));
        }
        Ok(())
    }

    fn print(self, p: &mut Printer<'_>) {
        print_function(p, *self, &self.applied(p.cx()));
    }
}

impl Verify for AffineApplyOp {
    fn verify_op(self, cx: &Context) -> Result {
        let applied = self.applied(cx);
        ensure(cx, *self, applied.is_complete(cx), OPERAND_COUNT)?;
        ensure(cx, *self, applied.map.results(cx).len() == 1, "mapping must produce one value")?;
        // Any other `index` will do, so that the op can be used outside affine loops.
        let scope = Scope::of(cx, *self);
        let is_only_dim = |&value: &Value| !scope.is_symbol(cx, value) && scope.is_dim(cx, value);
        ensure_at(
            cx,
            *self,
            !applied.inputs(cx).1.iter().any(is_only_dim),
            "dimensional operand cannot be used as a symbol",
        )
    }
}

macro_rules! extrema {
    ($($op:ty),*) => {$(
        impl OpSyntax for $op {
            fn parse(p: &mut Parser<'_>, state: &mut OperationState) -> Result {
                parse_function(p, state).map(drop)
            }

            fn print(self, p: &mut Printer<'_>) {
                print_function(p, *self, &self.applied(p.cx()));
            }
        }

        impl Verify for $op {
            fn verify_op(self, cx: &Context) -> Result {
                ensure(cx, *self, self.applied(cx).is_complete(cx), OPERAND_COUNT)?;
                let has_results = !self.map(cx).results(cx).is_empty();
                ensure(cx, *self, has_results, "affine map expect at least one result")
            }
        }
    )*};
}

extrema!(AffineMinOp, AffineMaxOp);

fn verify_basis(cx: &Context, op: Operation, numbers: &[i64], values: &[Value]) -> Result {
    ensure(
        cx,
        op,
        dynamic_count(numbers) == values.len(),
        "mismatch between dynamic and static basis (kDynamic marker but no corresponding dynamic basis entry) -- this can only happen due to an incorrect fold/rewrite",
    )
}

impl AffineLinearizeIndexOp {
    /// Creates the op for these `indices` and sizes, of which the outermost may be left out.
    pub fn build_basis(
        builder: &mut Builder<'_>,
        indices: &[Value],
        basis: &[Mixed],
    ) -> Result<Self> {
        let (numbers, values) = Mixed::split(basis);
        Self::build(builder, indices, &values, &numbers)
    }

    /// The sizes. There is one for each index, or for all but the first.
    pub fn basis(self, cx: &Context) -> Vec<Mixed> {
        Mixed::join(self.static_basis(cx), self.dynamic_basis(cx))
    }
}

impl Verify for AffineLinearizeIndexOp {
    fn verify_op(self, cx: &Context) -> Result {
        let unbounded = self.multi_index(cx).len().checked_sub(self.static_basis(cx).len());
        ensure(
            cx,
            *self,
            matches!(unbounded, Some(0 | 1)),
            "should be passed a basis element for each index except possibly the first",
        )?;
        verify_basis(cx, *self, self.static_basis(cx), self.dynamic_basis(cx))
    }
}

impl AffineDelinearizeIndexOp {
    /// Creates the op that gives `count` indices, for that many sizes or for all but the outermost.
    pub fn build_basis(
        builder: &mut Builder<'_>,
        position: Value,
        basis: &[Mixed],
        count: usize,
    ) -> Result<Self> {
        let (numbers, values) = Mixed::split(basis);
        Self::build(builder, &vec![Type::index(builder.cx()); count], position, &values, &numbers)
    }

    /// The sizes. There is one for each result, or for all but the first.
    pub fn basis(self, cx: &Context) -> Vec<Mixed> {
        Mixed::join(self.static_basis(cx), self.dynamic_basis(cx))
    }
}

impl ConditionallySpeculatable for AffineDelinearizeIndexOp {
    fn speculatability(&self, cx: &Context) -> Speculatability {
        // Nothing is divided by the outermost size.
        let mut divisors =
            self.basis(cx).into_iter().rev().take(self.results(cx).len().saturating_sub(1));
        speculatable_if(divisors.all(|size| size.constant(cx).is_some_and(|size| size > 0)))
    }
}

impl Verify for AffineDelinearizeIndexOp {
    fn verify_op(self, cx: &Context) -> Result {
        let basis = self.static_basis(cx);
        let unbounded = self.multi_index(cx).len().checked_sub(basis.len());
        ensure(
            cx,
            *self,
            matches!(unbounded, Some(0 | 1)),
            "should return an index for each basis element and up to one extra index",
        )?;
        verify_basis(cx, *self, basis, self.dynamic_basis(cx))?;
        ensure(
            cx,
            *self,
            basis.iter().all(|&size| size > 0 || size == DYNAMIC),
            "no basis element may be statically non-positive",
        )
    }
}
