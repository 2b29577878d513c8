//! Which values may be dimensions, and which symbols.

use rustc_hash::FxHashSet;
use smallvec::{SmallVec, smallvec};

use super::{
    AffineApplyOp, AffineDelinearizeIndexOp, AffineDialect, AffineForOp, AffineLinearizeIndexOp,
    AffineParallelOp,
};
use crate::dialects::memref;
use crate::dialects::shaped::{known_dimension, require};
use crate::indices::Mixed;
use crate::types::{IndexType, MemRefType};
use crate::{Context, Definition, Dialect, Operation, Region, Result, Trait, Value, match_view};

/// The region throughout which a symbol stays the same: one of the closest op that has [`Trait::AffineScope`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Scope(Option<Region>);

/// The values that must pass too for a value to pass, or `None` if it does not.
type Verdict = Option<SmallVec<[Value; 4]>>;

impl Scope {
    /// The scope that `op` is in.
    pub fn of(cx: &Context, op: Operation) -> Self {
        let mut regions =
            std::iter::successors(op.parent_region(cx), |region| region.parent_region(cx));
        Self(regions.find(|&region| is_scope(cx, region)))
    }

    /// Whether `value` may be a symbol. It may if it is an `index` that is defined at the top of the scope or outside
    /// it, is a constant, is a pure function of symbols, or is a size that stays the same.
    pub fn is_symbol(self, cx: &Context, value: Value) -> bool {
        self.passes(cx, value, |value| {
            let op = value.defining_op(cx)?;
            if let Some((source, index)) = size_query(cx, op) {
                return fixed_size(cx, source, index);
            }
            // A division here is not speculatable, but it is still a function.
            let is_function = op.dialect(cx) == AffineDialect::NAME && op.regions(cx).is_empty();
            let is_pure = op.has_trait(cx, Trait::ConstantLike) || is_function || op.is_pure(cx);
            is_pure.then(|| op.operands(cx).into())
        })
    }

    /// Whether `value` may be a dimension. It may if it may be a symbol, counts an affine loop, or is an affine
    /// function of dimensions.
    pub fn is_dim(self, cx: &Context, value: Value) -> bool {
        self.passes(cx, value, |value| match value.defining_op(cx) {
            Some(op)
                if op.is::<AffineApplyOp>(cx)
                    || op.is::<AffineLinearizeIndexOp>(cx)
                    || op.is::<AffineDelinearizeIndexOp>(cx) =>
            {
                Some(op.operands(cx).into())
            }
            _ => {
                (counted_loop(cx, value).is_some() || self.is_symbol(cx, value)).then(SmallVec::new)
            }
        })
    }

    /// Checks the `inputs` of a map or set of `op`, of which the first `dims` are dimensions.
    pub(super) fn verify_inputs(
        cx: &Context,
        op: Operation,
        dims: u32,
        inputs: &[Value],
    ) -> Result {
        let scope = Self::of(cx, op);
        (0..).zip(inputs).try_for_each(|(position, &input)| match position < dims {
            true => {
                require(cx, op, scope.is_dim(cx, input), "operand cannot be used as a dimension id")
            }
            false => {
                require(cx, op, scope.is_symbol(cx, input), "operand cannot be used as a symbol")
            }
        })
    }

    /// Whether `value` is an `index` that is fixed, or that `judge` passes along with all that it hangs on.
    fn passes(self, cx: &Context, value: Value, judge: impl Fn(Value) -> Verdict) -> bool {
        let (mut pending, mut seen): (SmallVec<[_; 4]>, _) =
            (smallvec![value], FxHashSet::default());
        while let Some(value) = pending.pop() {
            if !value.ty(cx).is::<IndexType>(cx) {
                return false;
            }
            if !self.is_fixed(cx, value) {
                let Some(more) = judge(value) else { return false };
                pending.extend(more.into_iter().filter(|&value| seen.insert(value)));
            }
        }
        true
    }

    /// Whether `value` is defined at the top of the scope, or outside it.
    fn is_fixed(self, cx: &Context, value: Value) -> bool {
        let outer = |region: &Region| {
            region
                .parent_op(cx)
                .filter(|op| !op.has_trait(cx, Trait::IsolatedFromAbove))?
                .parent_region(cx)
        };
        let home = value.parent_region(cx);
        std::iter::successors(self.0, outer).any(|region| Some(region) == home)
    }
}

fn is_scope(cx: &Context, region: Region) -> bool {
    region.parent_op(cx).is_some_and(|op| op.has_trait(cx, Trait::AffineScope))
}

/// The affine loop that `value` counts the iterations of.
pub(super) fn counted_loop(cx: &Context, value: Value) -> Option<Operation> {
    let Definition::Argument(block, position) = value.definition(cx) else { return None };
    // The verifier of a loop that is being asked about may not have run, so this casts to no view.
    block.parent_op(cx).filter(|op| match op.name(cx) {
        AffineForOp::NAME => position == 0,
        name => name == AffineParallelOp::NAME,
    })
}

/// The operands of a `memref.dim` or a `tensor.dim`.
fn size_query(cx: &Context, op: Operation) -> Option<(Value, Value)> {
    match (op.name(cx), op.operands(cx)) {
        (memref::DimOp::NAME | "tensor.dim", &[source, index]) => Some((source, index)),
        _ => None,
    }
}

/// Whether the size of `source` at `index` is a symbol.
fn fixed_size(cx: &Context, mut source: Value, index: Value) -> Verdict {
    if source.parent_region(cx).is_some_and(|region| is_scope(cx, region)) {
        return Some(SmallVec::new());
    }
    // Bounded, since casts in a graph region can form a cycle.
    for _ in 0..1024 {
        let Some(cast) = source.defining_op(cx)?.cast::<memref::CastOp>(cx) else { break };
        source = Some(cast.source(cx)).filter(|source| source.ty(cx).is::<MemRefType>(cx))?;
    }
    let (op, shape) = (source.defining_op(cx)?, source.ty(cx).cast::<MemRefType>(cx)?.shape(cx));
    let sizes = match_view!(
        cx,
        match op {
            memref::AllocOp(alloc) => alloc.dynamic_sizes(cx),
            memref::ViewOp(view) => view.sizes(cx),
            memref::SubViewOp(view) => view.sizes(cx),
            _ => return None,
        }
    );
    let size = *Mixed::join(shape, sizes).get(known_dimension(cx, source, index)?)?;
    Some(size.value().into_iter().collect())
}
