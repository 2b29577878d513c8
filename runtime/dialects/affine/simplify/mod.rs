//! Folds and canonicalizations.

mod basis;
mod compose;
mod control;
mod functions;
mod ranges;

use self::compose::composed;
use super::{
    AffineApplyOp, AffineDialect, AffineDmaStartOp, AffineDmaWaitOp, AffineLoadOp,
    AffinePrefetchOp, AffineStoreOp, AffineVectorLoadOp, AffineVectorStoreOp, Scope,
};
use crate::affine::{AffineExpr, AffineOp, AppliedMap};
use crate::attributes::DenseElementsAttr;
use crate::dialects::arith::ArithDialect;
use crate::dialects::memref::{GetGlobalOp, access_without_casts, store_without_cast};
use crate::dialects::shaped::DYNAMIC;
use crate::dialects::simplify::canonicalizations;
use crate::hooks::Verify;
use crate::indices::Mixed;
use crate::rewrite::{Constants, Fold, Folded, Match, MaterializeConstant, Rewriter};
use crate::{Attribute, Builder, Context, Operation, Type, Value, match_view};

impl MaterializeConstant for AffineDialect {
    fn materialize_constant(
        builder: &mut Builder<'_>,
        value: Attribute,
        ty: Type,
    ) -> Option<Value> {
        ArithDialect::materialize_constant(builder, value, ty)
    }
}

/// What `step` makes of `old`. It declines unless that leads away from `old` for good: collecting terms may reorder
/// them, and a rewrite that only did so could repeat for ever.
fn advance<T: PartialEq>(old: T, step: impl Fn(&T) -> Match<T>) -> Match<T> {
    const MAX_STEPS: usize = 16;
    let mut forms = vec![old];
    while forms.len() < MAX_STEPS {
        let next = step(&forms[forms.len() - 1])?;
        match forms.iter().position(|form| *form == next) {
            Some(0) => break,
            Some(_) => return Ok(forms.swap_remove(1)),
            None => forms.push(next),
        }
    }
    Err("it is in its simplest form".into())
}

/// A simpler form of `applied`, which belongs to `op`.
fn simpler(cx: &Context, op: Operation, applied: AppliedMap) -> Match<AppliedMap> {
    let scope = Scope::of(cx, op);
    advance(applied, |applied| Ok(ranges::narrowed(cx, &composed(cx, scope, applied)?)))
}

/// The sum or product of `parts`, as a number or else as a new `affine.apply`.
pub(crate) fn combine(rw: &mut Rewriter<'_>, op: AffineOp, parts: &[Mixed]) -> Match<Mixed> {
    let (mut symbols, mut all) =
        (Vec::new(), AffineExpr::constant(rw, i64::from(op == AffineOp::Mul)));
    for &part in parts {
        let term = match (part.constant(rw), part.value()) {
            (Some(number), _) => AffineExpr::constant(rw, number),
            (None, value) => {
                symbols.extend(value);
                AffineExpr::symbol(rw, symbols.len() as u32 - 1)
            }
        };
        all = AffineExpr::binary(rw, op, all, term);
    }
    if let Some(number) = all.as_constant(rw).filter(|&number| number != DYNAMIC) {
        return Ok(number.into());
    }
    let applied = AppliedMap::of(rw, &[all], &[], &symbols);
    let apply = AffineApplyOp::build_applied(rw, &applied)?;
    apply.verify_op(rw)?;
    Ok(apply.result(rw).into())
}

macro_rules! subscripted {
    ($($op:ty),*) => {$(
        impl $op {
            fn simpler_subscripts(self, rw: &mut Rewriter<'_>) -> Match {
                let AppliedMap { map, operands } = simpler(rw, *self, self.subscripts(rw))?;
                self.set_map(rw, map);
                self.set_indices(rw, &operands);
                Ok(self.verify_op(rw)?)
            }
        }
    )*};
}

subscripted!(
    AffineLoadOp,
    AffinePrefetchOp,
    AffineStoreOp,
    AffineVectorLoadOp,
    AffineVectorStoreOp
);

canonicalizations! {
    AffineDmaStartOp: access_without_casts;
    AffineDmaWaitOp: access_without_casts;
    AffineLoadOp: access_without_casts, AffineLoadOp::simpler_subscripts;
    AffinePrefetchOp: access_without_casts, AffinePrefetchOp::simpler_subscripts;
    AffineStoreOp: store_without_cast, AffineStoreOp::simpler_subscripts;
    AffineVectorLoadOp: AffineVectorLoadOp::simpler_subscripts;
    AffineVectorStoreOp: AffineVectorStoreOp::simpler_subscripts;
}

/// Simplifies the map of `op`, which also makes a dimension of each symbol that may only be that.
pub(super) fn simpler_map(op: Operation, rw: &mut Rewriter<'_>) -> Match {
    match_view!(
        rw,
        match op {
            AffineLoadOp(op) => op.simpler_subscripts(rw),
            AffinePrefetchOp(op) => op.simpler_subscripts(rw),
            AffineStoreOp(op) => op.simpler_subscripts(rw),
            AffineVectorLoadOp(op) => op.simpler_subscripts(rw),
            AffineVectorStoreOp(op) => op.simpler_subscripts(rw),
            _ => functions::simpler_function(op, rw),
        }
    )
}

/// A load from a constant global.
impl Fold for AffineLoadOp {
    fn fold(&self, cx: &Context, _: Constants<'_>) -> Option<Folded> {
        let global = self.memref(cx).defined_by::<GetGlobalOp>(cx)?.global(cx)?;
        let elements = global
            .initial_value(cx)
            .filter(|_| global.constant(cx))?
            .cast::<DenseElementsAttr>(cx)?;
        let step = |position: i64, (index, &size): (&AffineExpr, &i64)| {
            position
                .checked_mul(size)?
                .checked_add(index.as_constant(cx).filter(|index| (0..size).contains(index))?)
        };
        let mut indices = self.map(cx).results(cx).iter().zip(self.memref_type(cx).shape(cx));
        let position = if elements.is_splat(cx) { 0 } else { indices.try_fold(0, step)? };
        elements.get(cx, position as u64).map(Folded::from)
    }
}
