//! Which values may be dimensions, and which symbols.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{
    AffineApplyOp, AffineDelinearizeIndexOp, AffineDialect, AffineForOp, AffineLinearizeIndexOp,
    AffineParallelOp,
};
use crate::dialects::memref;
use crate::dialects::shaped::known_dimension;
use crate::dialects::verifying::ensure;
use crate::indices::Mixed;
use crate::types::{IndexType, MemRefType};
use crate::{Context, Definition, Dialect, Operation, Region, Result, Trait, Value, match_view};

/// The region throughout which a symbol stays the same: one of the closest op that has [`Trait::AffineScope`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Scope(Option<Region>);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Role {
    Dim,
    Symbol,
}

/// The most that a value may be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Standing {
    Symbol,
    OnlyDim,
    Neither,
}

/// That a value may have a role.
type Claim = (Role, Value);

/// The claims that another hangs on.
type Grounds = SmallVec<[Claim; 4]>;

/// Without these, each link of a chain of subscripts would be followed to its start.
#[derive(Default)]
struct Answers(FxHashMap<(Scope, Claim), bool>);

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
        self.passes(cx, (Role::Symbol, value))
    }

    /// Whether `value` may be a dimension. It may if it may be a symbol, counts an affine loop, or is an affine
    /// function of dimensions.
    pub fn is_dim(self, cx: &Context, value: Value) -> bool {
        self.passes(cx, (Role::Dim, value))
    }

    /// What `value` may be, if a few ops show it. A pattern cannot afford to follow each link of a chain to its start.
    pub(crate) fn standing(self, cx: &Context, value: Value) -> Option<Standing> {
        Some(if self.plainly_passes(cx, (Role::Symbol, value))? {
            Standing::Symbol
        } else if self.plainly_passes(cx, (Role::Dim, value))? {
            Standing::OnlyDim
        } else {
            Standing::Neither
        })
    }

    fn plainly_passes(self, cx: &Context, claim: Claim) -> Option<bool> {
        const MAX_CLAIMS: usize = 32;
        let mut claims = SmallVec::<[Claim; 8]>::from_slice(&[claim]);
        for next in 0..MAX_CLAIMS {
            let Some(&claim) = claims.get(next) else { return Some(true) };
            let Some(grounds) = self.grounds(cx, claim) else { return Some(false) };
            for ground in grounds {
                if claims.len() <= MAX_CLAIMS && !claims.contains(&ground) {
                    claims.push(ground);
                }
            }
        }
        None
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
                ensure(cx, op, scope.is_dim(cx, input), "operand cannot be used as a dimension id")
            }
            false => {
                ensure(cx, op, scope.is_symbol(cx, input), "operand cannot be used as a symbol")
            }
        })
    }

    /// Whether `claim` holds, along with all that it hangs on.
    fn passes(self, cx: &Context, claim: Claim) -> bool {
        let Some(grounds) = self.grounds(cx, claim) else { return false };
        if grounds.is_empty() {
            return true;
        }
        cx.with_verifier_cache(|Answers(answers)| {
            // Each claim hangs on the next, and counts as true meanwhile, since a graph region can have a cycle.
            let mut path = vec![(claim, grounds)];
            while let Some((_, grounds)) = path.last_mut() {
                let Some(next) = grounds.pop() else {
                    path.pop();
                    continue;
                };
                let holds = *answers.entry((self, next)).or_insert_with(|| {
                    self.grounds(cx, next).map(|grounds| path.push((next, grounds))).is_some()
                });
                if !holds {
                    answers.extend(path.iter().map(|&(claim, _)| ((self, claim), false)));
                    return false;
                }
            }
            true
        })
    }

    /// The claims that `value` hangs on to have `role`, or `None` if it cannot have it.
    fn grounds(self, cx: &Context, (role, value): Claim) -> Option<Grounds> {
        if !value.ty(cx).is::<IndexType>(cx) {
            return None;
        }
        if self.is_fixed(cx, value) || (role == Role::Dim && counted_loop(cx, value).is_some()) {
            return Some(Grounds::new());
        }
        let op = value.defining_op(cx)?;
        if let Some((source, index)) = size_query(cx, op) {
            return size_grounds(cx, source, index);
        }
        let is_affine = op.is::<AffineApplyOp>(cx)
            || op.is::<AffineLinearizeIndexOp>(cx)
            || op.is::<AffineDelinearizeIndexOp>(cx);
        let role = if is_affine { role } else { Role::Symbol };
        is_function(cx, op).then(|| op.operands(cx).iter().map(|&it| (role, it)).collect())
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

/// Whether the results of `op` depend on its operands alone, as far as MLIR says so.
fn is_function(cx: &Context, op: Operation) -> bool {
    // MLIR takes these for pure. Here they are not, since they may trap.
    let may_trap = matches!(op.name(cx), "arith.floordivsi" | "arith.remsi" | "arith.remui")
        || (op.dialect(cx) == AffineDialect::NAME && op.regions(cx).is_empty())
        || (op.dialect(cx) == "shape" && op.is_effect_free(cx));
    may_trap || op.has_trait(cx, Trait::ConstantLike) || op.is_pure(cx)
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

/// What the size of `source` at `index` hangs on to be a symbol.
fn size_grounds(cx: &Context, mut source: Value, index: Value) -> Option<Grounds> {
    if source.parent_region(cx).is_some_and(|region| is_scope(cx, region)) {
        return Some(Grounds::new());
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
    Some(size.value().map(|size| (Role::Symbol, size)).into_iter().collect())
}
