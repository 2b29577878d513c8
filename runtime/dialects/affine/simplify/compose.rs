//! Moving into a map what makes its operands: constants, and `affine.apply`.

use std::iter::successors;

use crate::affine::{AffineExpr, AffineExprKind, AffineOp, AppliedMap};
use crate::dialects::affine::parallel::position_in;
use crate::dialects::affine::{AffineApplyOp, Scope, Standing};
use crate::rewrite::{Match, require};
use crate::{Context, Value};

/// No map is composed into an expression of more nodes than this. An expression that uses its input twice doubles with
/// each step of a chain, and one that is too deep could not be read back.
const MAX_NODES: usize = 256;

/// A longer chain is composed from its start. From its end, each link would take in all those before it.
const MAX_LINKS: usize = 32;

/// A map and its inputs, apart. An input that is no longer used stays until [`Self::tidy`].
#[derive(Clone)]
pub(super) struct Draft {
    pub results: Vec<AffineExpr>,
    dims: Vec<Value>,
    symbols: Vec<Value>,
}

impl Draft {
    pub fn of(cx: &Context, applied: &AppliedMap) -> Self {
        let (dims, symbols) = applied.inputs(cx);
        Self {
            results: applied.map.results(cx).to_vec(),
            dims: dims.to_vec(),
            symbols: symbols.to_vec(),
        }
    }

    pub fn finish(&self, cx: &Context) -> AppliedMap {
        AppliedMap::of(cx, &self.results, &self.dims, &self.symbols)
    }

    /// The value that `expr` is, if it is a lone input.
    pub fn input(&self, cx: &Context, expr: AffineExpr) -> Option<Value> {
        match expr.kind(cx) {
            AffineExprKind::Dim(position) => Some(self.dims[position as usize]),
            AffineExprKind::Symbol(position) => Some(self.symbols[position as usize]),
            _ => None,
        }
    }

    /// Adds the inputs of `other` after these, and gives its results in their terms.
    pub fn absorb(&mut self, cx: &Context, mut other: Self) -> Vec<AffineExpr> {
        let dims: Vec<_> = (self.dims.len() as u32..)
            .zip(&other.dims)
            .map(|(at, _)| AffineExpr::dim(cx, at))
            .collect();
        let symbols: Vec<_> = (self.symbols.len() as u32..)
            .zip(&other.symbols)
            .map(|(at, _)| AffineExpr::symbol(cx, at))
            .collect();
        other.substitute(cx, &dims, &symbols);
        self.dims.extend(other.dims);
        self.symbols.extend(other.symbols);
        other.results
    }

    fn substitute(&mut self, cx: &Context, dims: &[AffineExpr], symbols: &[AffineExpr]) {
        self.results.iter_mut().for_each(|result| *result = result.substitute(cx, dims, symbols));
    }

    /// Each input as an expression: the dimensions, and then the symbols.
    fn inputs(&self, cx: &Context) -> Vec<AffineExpr> {
        let dims = (0..self.dims.len() as u32).map(|at| AffineExpr::dim(cx, at));
        dims.chain((0..self.symbols.len() as u32).map(|at| AffineExpr::symbol(cx, at))).collect()
    }

    /// Whether each of the [inputs](Self::inputs) occurs.
    fn used(&self, cx: &Context) -> Vec<bool> {
        let mut used = vec![false; self.dims.len() + self.symbols.len()];
        for expr in self.results.iter().flat_map(|result| result.walk(cx)) {
            match expr.kind(cx) {
                AffineExprKind::Dim(position) => used[position as usize] = true,
                AffineExprKind::Symbol(position) => {
                    used[self.dims.len() + position as usize] = true
                }
                _ => {}
            }
        }
        used
    }

    /// Whether nothing is multiplied or divided by a dimension.
    fn is_affine(&self, cx: &Context) -> bool {
        let is_linear = |expr: AffineExpr| match expr.kind(cx) {
            AffineExprKind::Binary(AffineOp::Add, ..) => true,
            AffineExprKind::Binary(op, lhs, rhs) => {
                rhs.is_symbolic(cx) || (op == AffineOp::Mul && lhs.is_symbolic(cx))
            }
            _ => true,
        };
        self.results.iter().all(|result| result.walk(cx).all(is_linear))
    }

    /// Replaces the first input that an `affine.apply` makes by that op's expression, and says whether there was one.
    fn compose_one(&mut self, cx: &Context, scope: Scope) -> bool {
        let (inputs, used) = (self.inputs(cx), self.used(cx));
        let grown = (0..inputs.len()).filter(|&at| used[at]).find_map(|at| {
            let apply: AffineApplyOp = self.input(cx, inputs[at])?.defined_by(cx)?;
            let (mut inner, mut grown, mut inputs) =
                (Self::of(cx, &apply.applied(cx)), self.clone(), inputs.clone());
            inner.tidy(cx, scope);
            inputs[at] = grown.absorb(cx, inner)[0];
            let (dims, symbols) = inputs.split_at(self.dims.len());
            grown.substitute(cx, dims, symbols);
            let is_small =
                grown.results.iter().all(|result| result.walk(cx).nth(MAX_NODES).is_none());
            (is_small && grown.is_affine(cx)).then_some(grown)
        });
        grown.map(|grown| *self = grown).is_some()
    }

    /// Makes a symbol of each input that may be one, and a dimension of each that may only be that. Puts constants into
    /// the results, and drops the inputs that are repeated or not used.
    pub fn tidy(&mut self, cx: &Context, scope: Scope) {
        let (old_dims, used) = (self.dims.len(), self.used(cx));
        let values = [&self.dims[..], &self.symbols].concat();
        let (mut dims, mut symbols, mut new) = (Vec::new(), Vec::new(), self.inputs(cx));
        let is_symbol: Vec<_> = (0..values.len())
            .map(|at| {
                used[at]
                    && match scope.standing(cx, values[at]) {
                        Some(Standing::Symbol) => true,
                        Some(Standing::OnlyDim) => false,
                        Some(Standing::Neither) | None => at >= old_dims,
                    }
            })
            .collect();
        for at in (0..values.len()).filter(|&at| used[at] && !is_symbol[at]) {
            new[at] = AffineExpr::dim(cx, position_in(&mut dims, values[at]));
        }
        // Those that were symbols already come first.
        for at in (old_dims..values.len()).chain(0..old_dims).filter(|&at| is_symbol[at]) {
            new[at] = match values[at].constant_int(cx) {
                Some(number) => AffineExpr::constant(cx, number),
                None => AffineExpr::symbol(cx, position_in(&mut symbols, values[at])),
            };
        }
        self.substitute(cx, &new[..old_dims], &new[old_dims..]);
        (self.dims, self.symbols) = (dims, symbols);
    }
}

/// `applied` with the ops that make its operands composed into it, and simplified.
pub(super) fn composed(cx: &Context, scope: Scope, applied: &AppliedMap) -> Match<AppliedMap> {
    let maker = |inputs: &[Value]| inputs.iter().find_map(|it| it.defined_by::<AffineApplyOp>(cx));
    let last = maker(&applied.operands);
    let waits = successors(last, |link| maker(link.operands(cx))).nth(MAX_LINKS).is_some()
        && last.is_some_and(|last| Draft::of(cx, &last.applied(cx)).compose_one(cx, scope));
    require(!waits, "the chain before it is composed first")?;
    let mut draft = Draft::of(cx, applied);
    // The rest waits for the next rewrite, which also ends a cycle in a graph region.
    for _ in 0..MAX_NODES {
        if !draft.compose_one(cx, scope) {
            break;
        }
    }
    draft.tidy(cx, scope);
    draft.results.iter_mut().for_each(|result| *result = result.simplified(cx));
    draft.tidy(cx, scope);
    require(draft.is_affine(cx), "the map would not be affine")?;
    Ok(draft.finish(cx))
}
