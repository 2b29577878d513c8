//! Simplifying with what the bounds and steps of loops tell of their counters.

use crate::affine::AffineExprKind::{Binary, Constant, Dim, Symbol};
use crate::affine::AffineOp::{Add, CeilDiv, FloorDiv, Mod, Mul};
use crate::affine::{AffineExpr, AffineOp, AppliedMap};
use crate::attributes::AffineMapAttr;
use crate::dialects::affine::AffineForOp;
use crate::dialects::affine::scope::counted_loop;
use crate::{Context, Value};

/// What is known of an index.
#[derive(Clone, Copy)]
struct Known {
    least: Option<i64>,
    greatest: Option<i64>,
    /// A number that divides it. It is 0 only for the index 0.
    divisor: u64,
}

impl Known {
    const NOTHING: Self = Self { least: None, greatest: None, divisor: 1 };

    fn exactly(number: i64) -> Self {
        Self { least: Some(number), greatest: Some(number), divisor: number.unsigned_abs() }
    }

    fn constant(self) -> Option<i64> {
        self.least.filter(|_| self.least == self.greatest)
    }

    /// Whether it is from 0 up to `limit`, which is excluded.
    fn is_below(self, limit: u64) -> bool {
        self.least >= Some(0)
            && self.greatest.is_some_and(|greatest| greatest.unsigned_abs() < limit)
    }

    fn of(cx: &Context, value: Value) -> Self {
        if let Some(number) = value.constant_int(cx) {
            return Self::exactly(number);
        }
        let counting = counted_loop(cx, value).and_then(|op| op.cast::<AffineForOp>(cx));
        let Some(op) = counting.filter(|op| op.step(cx) > 0 && op.trip_count(cx) != Some(0)) else {
            return Self::NOTHING;
        };
        let (lower, step) = (op.lower_bound(cx), op.step(cx));
        let starts = lower.map.results(cx).iter().map(|&start| Facts::none(cx).of(start).divisor);
        let (least, end) = (lower.as_constant(cx), op.upper_bound(cx).as_constant(cx));
        let last = least
            .zip(op.trip_count(cx))
            .and_then(|(least, trips)| least.checked_add_unsigned((trips - 1) * step as u64));
        let greatest = last.or_else(|| end?.checked_sub(1));
        Self { least, greatest, divisor: starts.fold(step as u64, gcd) }
    }
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// What is known of the inputs of a map.
struct Facts<'cx> {
    cx: &'cx Context,
    dims: Vec<Known>,
    symbols: Vec<Known>,
}

impl<'cx> Facts<'cx> {
    fn none(cx: &'cx Context) -> Self {
        Self { cx, dims: Vec::new(), symbols: Vec::new() }
    }

    fn about(cx: &'cx Context, applied: &AppliedMap) -> Self {
        let (dims, symbols) = applied.inputs(cx);
        let [dims, symbols] = [dims, symbols]
            .map(|values| values.iter().map(|&value| Known::of(cx, value)).collect());
        Self { cx, dims, symbols }
    }

    fn of(&self, expr: AffineExpr) -> Known {
        let input = |known: &[Known], position: u32| {
            known.get(position as usize).copied().unwrap_or(Known::NOTHING)
        };
        match expr.kind(self.cx) {
            Dim(position) => input(&self.dims, position),
            Symbol(position) => input(&self.symbols, position),
            Constant(number) => Known::exactly(number),
            Binary(op, lhs, rhs) => apply(op, self.of(lhs), self.of(rhs)),
        }
    }

    fn narrow(&self, expr: AffineExpr) -> AffineExpr {
        let cx = self.cx;
        let Binary(op, lhs, rhs) = expr.kind(cx) else { return expr };
        let (new_lhs, new_rhs) = (self.narrow(lhs), self.narrow(rhs));
        let expr = if (new_lhs, new_rhs) == (lhs, rhs) {
            expr
        } else {
            AffineExpr::binary(cx, op, new_lhs, new_rhs)
        };
        match expr.kind(cx) {
            Binary(op @ (FloorDiv | CeilDiv | Mod), dividend, by) => {
                self.narrow_division(op, dividend, by).unwrap_or(expr)
            }
            _ => expr,
        }
    }

    fn narrow_division(
        &self,
        op: AffineOp,
        dividend: AffineExpr,
        by: AffineExpr,
    ) -> Option<AffineExpr> {
        let cx = self.cx;
        let (known, divisor) = (self.of(dividend), by.as_constant(cx).filter(|&by| by > 0)?);
        let size = divisor as u64;
        if op == Mod && known.is_below(size) {
            return Some(dividend);
        }
        if let Some(number) = apply(op, known, Known::exactly(divisor)).constant() {
            return Some(AffineExpr::constant(cx, number));
        }
        // The start of a tile, plus a position within it.
        let (a, b) = dividend.operands_of(Add, cx)?;
        [(a, b), (b, a)].into_iter().find_map(|(start, within)| {
            let tile = Some(self.of(start).divisor)
                .filter(|&tile| tile > 1 && self.of(within).is_below(tile))?;
            match op {
                FloorDiv if size.is_multiple_of(tile) => {
                    Some(AffineExpr::binary(cx, op, start, by))
                }
                Mod if tile.is_multiple_of(size) => Some(AffineExpr::binary(cx, op, within, by)),
                _ => None,
            }
        })
    }
}

fn apply(op: AffineOp, lhs: Known, rhs: Known) -> Known {
    let by = |number: i64| [lhs.least, lhs.greatest].map(|end| op.evaluate(end?, number));
    let ([least, greatest], divisor) = match (op, rhs.constant()) {
        (Add, _) => {
            let ends = [(lhs.least, rhs.least), (lhs.greatest, rhs.greatest)];
            (ends.map(|(a, b)| a?.checked_add(b?)), gcd(lhs.divisor, rhs.divisor))
        }
        (Mul, factor) => {
            let mut ends = factor.map_or([None; 2], by);
            if factor < Some(0) {
                ends.reverse();
            }
            (ends, lhs.divisor.checked_mul(rhs.divisor).unwrap_or(1))
        }
        (FloorDiv | CeilDiv, Some(divisor @ 1..)) => (by(divisor), 1),
        (Mod, Some(divisor @ 1..)) if lhs.divisor.is_multiple_of(divisor as u64) => {
            return Known::exactly(0);
        }
        (Mod, Some(divisor @ 1..)) => {
            let stays_in_period = apply(FloorDiv, lhs, rhs).constant().is_some();
            let ends = if stays_in_period { by(divisor) } else { [Some(0), Some(divisor - 1)] };
            (ends, gcd(lhs.divisor, divisor as u64))
        }
        _ => return Known::NOTHING,
    };
    Known { least, greatest, divisor }
}

pub(super) fn with_results(
    cx: &Context,
    applied: &AppliedMap,
    results: &[AffineExpr],
) -> AppliedMap {
    let map =
        AffineMapAttr::new(cx, applied.map.dim_count(cx), applied.map.symbol_count(cx), results);
    AppliedMap::new(map, &applied.operands)
}

/// `applied` less the divisions whose outcome the ranges of its operands settle.
pub(super) fn narrowed(cx: &Context, applied: &AppliedMap) -> AppliedMap {
    let facts = Facts::about(cx, applied);
    let results: Vec<_> =
        applied.map.results(cx).iter().map(|&result| facts.narrow(result)).collect();
    with_results(cx, applied, &results)
}

/// `bound` less the results that cannot be its greatest if `takes_greatest`, or else its least.
pub(super) fn deciding(cx: &Context, bound: &AppliedMap, takes_greatest: bool) -> AppliedMap {
    let (facts, results) = (Facts::about(cx, bound), bound.map.results(cx));
    let known: Vec<_> = results.iter().map(|&result| facts.of(result)).collect();
    let is_beaten = |at: usize, other: usize| {
        let (low, high) =
            if takes_greatest { (known[at], known[other]) } else { (known[other], known[at]) };
        let gap = low.greatest.zip(high.least);
        // Only two equal constants can tie both ways, and of those the first stays.
        let wins_tie =
            other < at || known[at].constant().is_none() || known[other].constant().is_none();
        (other < at && results[other] == results[at])
            || gap.is_some_and(|(low, high)| low < high || (low == high && wins_tie))
    };
    let deciding = (0..results.len())
        .filter(|&at| !(0..results.len()).any(|other| other != at && is_beaten(at, other)));
    let result = |at: usize| {
        known[at].constant().map_or(results[at], |number| AffineExpr::constant(cx, number))
    };
    with_results(cx, bound, &deciding.map(result).collect::<Vec<_>>())
}
