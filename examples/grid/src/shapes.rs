//! How many rows and columns each grid has.

use opgen_runtime::pass::{Analyses, Pass};
use opgen_runtime::types::{RankedTensorType, ShapedType};
use opgen_runtime::{Context, Operation, Result, Type, Value};

use crate::{
    AddOp, DivOp, FlipOp, LiteralOp, MulOp, ProductOp, RangeOp, Shaped, SubOp, SumOp, passes,
};

/// Rows and columns.
pub type Shape = [i64; 2];

/// A size that is not inferred yet.
pub const UNKNOWN: i64 = ShapedType::DYNAMIC;

/// 2 GiB of numbers.
const MAX_CELLS: i64 = 1 << 28;

pub fn grid_type(cx: &Context, shape: Shape) -> Type {
    RankedTensorType::new(cx, &shape, Type::f64(cx)).into()
}

/// The shape of a grid, or of the memory that holds one. It may be unknown.
pub fn shape(cx: &Context, grid: Value) -> Shape {
    let sizes = grid.ty(cx).cast::<ShapedType>(cx).and_then(|ty| ty.shape(cx)?.try_into().ok());
    sizes.unwrap_or([UNKNOWN; 2])
}

fn is_known(cx: &Context, grid: Value) -> bool {
    !shape(cx, grid).contains(&UNKNOWN)
}

pub fn flipped_type(cx: &Context, grid: Value) -> Type {
    let [rows, columns] = shape(cx, grid);
    grid_type(cx, [columns, rows])
}

impl Pass for passes::InferShapes {
    fn run(&self, cx: &mut Context, function: Operation, _: &mut Analyses) -> Result {
        let ops: Vec<_> =
            function.walk(cx).filter_map(|op| op.interface::<dyn Shaped>(cx)).collect();
        for op in ops {
            let ty = grid_type(cx, infer(cx, &*op)?);
            op.as_operation().result(cx, 0).set_type(cx, ty);
        }
        Ok(())
    }
}

fn infer(cx: &Context, shaped: &dyn Shaped) -> Result<Shape> {
    let op = shaped.as_operation();
    if !op.operands(cx).iter().all(|&operand| is_known(cx, operand)) {
        return Err(op.error(cx, "needs the shapes of its operands, so calls must be inlined"));
    }
    let [rows, columns] = shaped.result_shape(cx)?;
    if rows.saturating_mul(columns) > MAX_CELLS {
        let message = format!("a {rows}x{columns} grid has more than {MAX_CELLS} cells");
        return Err(op.location(cx).error(cx, message));
    }
    Ok([rows, columns])
}

/// A shape that is stated must be the one inferred, since the loops rely on it.
pub fn verify(cx: &Context, shaped: &dyn Shaped) -> Result {
    let op = shaped.as_operation();
    if is_known(cx, op.result(cx, 0)) {
        let inferred @ [rows, columns] = infer(cx, shaped)?;
        if inferred != shape(cx, op.result(cx, 0)) {
            return Err(op.error(cx, format!("gives a {rows}x{columns} grid")));
        }
    }
    Ok(())
}

impl Shaped for ProductOp {
    fn result_shape(&self, cx: &Context) -> Result<Shape> {
        let ([a, b], [c, d]) = (shape(cx, self.lhs(cx)), shape(cx, self.rhs(cx)));
        if b != c {
            let message = format!("cannot multiply {a}x{b} by {c}x{d}: {b} columns meet {c} rows");
            return Err(self.location(cx).error(cx, message));
        }
        Ok([a, d])
    }
}

/// Cell by cell, a single row or column stretches to fit the other side.
fn stretched(cx: &Context, op: Operation) -> Result<Shape> {
    let ([a, b], [c, d]) = (shape(cx, op.operand(cx, 0)), shape(cx, op.operand(cx, 1)));
    let fit = |x, y| if x == 1 { Some(y) } else { (x == y || y == 1).then_some(x) };
    match (fit(a, c), fit(b, d)) {
        (Some(rows), Some(columns)) => Ok([rows, columns]),
        _ => {
            Err(op.location(cx).error(cx, format!("cannot pair the cells of {a}x{b} and {c}x{d}")))
        }
    }
}

macro_rules! stretches {
    ($($op:ty),*) => {$(
        impl Shaped for $op {
            fn result_shape(&self, cx: &Context) -> Result<Shape> {
                stretched(cx, **self)
            }
        }
    )*};
}

stretches!(AddOp, SubOp, MulOp, DivOp);

impl Shaped for FlipOp {
    fn result_shape(&self, cx: &Context) -> Result<Shape> {
        let [rows, columns] = shape(cx, self.input(cx));
        Ok([columns, rows])
    }
}

impl Shaped for SumOp {
    fn result_shape(&self, cx: &Context) -> Result<Shape> {
        Ok([shape(cx, self.input(cx))[0], 1])
    }
}

impl Shaped for RangeOp {
    fn result_shape(&self, cx: &Context) -> Result<Shape> {
        Ok([1, self.count(cx)])
    }
}

impl Shaped for LiteralOp {
    fn result_shape(&self, cx: &Context) -> Result<Shape> {
        let sizes = self.cells(cx).ty(cx).shape(cx).and_then(|sizes| sizes.try_into().ok());
        sizes.ok_or_else(|| self.error(cx, "needs rows and columns of cells"))
    }
}
