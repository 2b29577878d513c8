//! The `affine` dialect: loops, conditions and subscripts that are affine functions of their indices.
//!
//! ```
//! use opgen_runtime::affine::AppliedMap;
//! use opgen_runtime::dialects::affine::{AffineDialect, AffineForOp, AffineLoadOp, AffineYieldOp};
//! use opgen_runtime::types::MemRefType;
//! use opgen_runtime::{Block, Builder, Context, InsertionPoint, Location, Type};
//!
//! let mut cx = Context::new();
//! cx.register::<AffineDialect>();
//! let (block, ty) = (Block::new(&mut cx), MemRefType::new(&cx, &[8], Type::f32(&cx)));
//! let row = block.add_argument(&mut cx, ty.into(), Location::UNKNOWN);
//! let [from, to] = [0, 8].map(|bound| AppliedMap::constant(&cx, bound));
//!
//! let mut builder = Builder::at(&mut cx, InsertionPoint::End(block));
//! let (each, body) = AffineForOp::build_with_body(&mut builder, &from, &to, 1, &[])?;
//! let at = AppliedMap::identity(builder.cx(), body.arguments(builder.cx()));
//! builder.set_insertion_point(InsertionPoint::End(body));
//! AffineLoadOp::build_at(&mut builder, row, &at)?;
//! AffineYieldOp::build(&mut builder, &[])?;
//! assert_eq!(each.trip_count(&cx), Some(8));
//! each.verify(&cx)?;
//! # Ok::<(), opgen_runtime::Diagnostic>(())
//! ```

crate::include_dialect!("affine");

mod access;
mod branch;
mod dma;
mod functions;
mod loops;
mod parallel;
mod scope;
mod simplify;
mod transforms;

pub use self::scope::Scope;
pub(crate) use self::scope::Standing;
#[cfg(feature = "tensor")]
pub(super) use self::simplify::combine;
use crate::affine::{AffineExpr, AffineExprKind, AffineOp};
use crate::interfaces::Speculatability;
use crate::text::{Printer, RegionOptions};
use crate::{Context, Operation, Region, Value};

const OPERAND_COUNT: &str = "operand count and affine map dimension and symbol count must match";

/// Whether each division in `exprs` is by a positive number. `inputs` are the values of the dimensions and symbols.
fn divides_safely(cx: &Context, exprs: &[AffineExpr], inputs: (&[Value], &[Value])) -> bool {
    let [dims, symbols] = [inputs.0, inputs.1].map(|values| constants_of(cx, values));
    exprs.iter().flat_map(|expr| expr.walk(cx)).all(|expr| match expr.kind(cx) {
        AffineExprKind::Binary(AffineOp::FloorDiv | AffineOp::CeilDiv | AffineOp::Mod, _, by) => {
            by.evaluate(cx, &dims, &symbols).is_some_and(|by| by > 0)
        }
        _ => true,
    })
}

fn constants_of(cx: &Context, values: &[Value]) -> Vec<Option<i64>> {
    values.iter().map(|&value| value.constant_int(cx)).collect()
}

/// The answer of an op that may be run early if it `is_safe` itself and the ops in its regions may.
fn recursive_if(is_safe: bool) -> Speculatability {
    if is_safe { Speculatability::Recursive } else { Speculatability::Never }
}

/// Writes a region of `op` after a space, less its arguments and a yield of nothing.
fn print_body(p: &mut Printer<'_>, op: Operation, region: Region) {
    let has_results = !op.results(p.cx()).is_empty();
    p.text(" ");
    p.region(region, RegionOptions::new().entry_arguments(false).terminator(has_results));
}
