//! What shapes have to do with the `tensor` dialect. They work without it, and so know its ops by name alone.

use super::*;
use crate::dialects::arith::IndexCastOp;
use crate::rewrite::{Pattern, Patterns};

const CAST: &str = "tensor.cast";

/// A pattern for the ops of one name.
struct Rooted(&'static str, &'static str, fn(Operation, &mut Rewriter<'_>) -> Match);

impl Pattern for Rooted {
    fn name(&self) -> &str {
        self.1
    }

    fn root(&self) -> Option<&str> {
        Some(self.0)
    }

    fn rewrite(&self, op: Operation, rw: &mut Rewriter<'_>) -> Match {
        require(op.is_registered(rw), "the op is not known")?;
        self.2(op, rw)
    }
}

pub(super) fn add_patterns(patterns: &mut Patterns) {
    patterns.insert(Rooted(CAST, "cast_of_shape_of", cast_of_shape_of));
    patterns.insert(Rooted("tensor.extract", "extent_of_shape_of", extent_of_shape_of));
}

/// The op called `name` that gives `value`.
fn source(cx: &Context, value: Value, name: &str) -> Option<Operation> {
    value.defining_op(cx).filter(|op| op.is_registered(cx) && op.name(cx) == name)
}

fn create(rw: &mut Rewriter<'_>, name: &str, operands: &[Value], ty: Type) -> Match<Value> {
    let mut state = rw.state(name);
    state.add_operands(operands.iter().copied()).add_results([ty]);
    let op = rw.create(state);
    require(op.is_registered(rw), "the tensor dialect is not registered")?;
    Ok(op.result(rw, 0))
}

/// `shape` with the type `ty`.
pub(super) fn convert(rw: &mut Rewriter<'_>, shape: Value, ty: Type) -> Match<Value> {
    match (extent_tensor_length(rw, shape.ty(rw)), extent_tensor_length(rw, ty)) {
        _ if shape.ty(rw) == ty => Ok(shape),
        (Some(_), None) => Ok(FromExtentTensorOp::build(rw, shape)?.result(rw)),
        (Some(from), Some(to)) if from.min(to) == ShapedType::DYNAMIC => {
            create(rw, CAST, &[shape], ty)
        }
        _ => Err("the types do not convert".into()),
    }
}

/// A cast that forgets the length of a shape is of no use to an op that takes any.
pub(super) fn look_through_casts(op: Operation, rw: &mut Rewriter<'_>) -> Match {
    for (index, shape) in op.operands(rw).to_vec().into_iter().enumerate() {
        let exact = source(rw, shape, CAST).map(|cast| cast.operand(rw, 0));
        if let Some(exact) = exact.filter(|exact| extent_tensor_length(rw, exact.ty(rw)).is_some())
            && extent_tensor_length(rw, shape.ty(rw)) == Some(ShapedType::DYNAMIC)
        {
            op.set_operand(rw, index, exact);
        }
    }
    Ok(())
}

pub(super) fn static_shape(op: ShapeOfOp, rw: &mut Rewriter<'_>) -> Match {
    let sizes = sizes_behind(rw, op.result(rw)).filter(|it| !it.contains(&ShapedType::DYNAMIC));
    let (extents, ty) =
        (extents_attribute(rw, sizes.ok_or("a size is not known")?), op.result(rw).ty(rw));
    let own_type = if ty.is::<ShapeType>(rw) { ty } else { *extents.ty(rw) };
    let constant = ConstShapeOp::build_with_types(rw, own_type, extents)?.result(rw);
    let converted = convert(rw, constant, ty)?;
    rw.replace(op, [converted])
}

pub(super) fn shape_of_reshape(op: ShapeOfOp, rw: &mut Rewriter<'_>) -> Match {
    let mut shape =
        source(rw, op.arg(rw), "tensor.reshape").ok_or("it is no reshape")?.operand(rw, 1);
    let ty = op.result(rw).ty(rw);
    require(!ty.is::<ShapeType>(rw), "the result is no tensor")?;
    if extent_tensor_length(rw, shape.ty(rw)).is_none() {
        let integers = shape.ty(rw).cast::<ShapedType>(rw).ok_or("the shape is no tensor")?;
        let indices = integers.with_element_type(rw, Type::index(rw))?;
        shape = IndexCastOp::build(rw, *indices, shape)?.out(rw);
    }
    let converted = convert(rw, shape, ty)?;
    rw.replace(op, [converted])
}

/// `shape_of` can give the type that it is cast to, where the rank of its operand says that this is right.
fn cast_of_shape_of(cast: Operation, rw: &mut Rewriter<'_>) -> Match {
    let (shape, ty) = (cast.operand(rw, 0), cast.result(rw, 0).ty(rw));
    let inner: ShapeOfOp = shape.defined_by(rw).ok_or("it casts no 'shape_of'")?;
    let (sizes, length) = (sizes_behind(rw, shape), extent_tensor_length(rw, ty));
    let rank = sizes.ok_or("the rank is not known")?.len() as i64;
    require(length == Some(rank) || length == Some(ShapedType::DYNAMIC), "the length differs")?;
    require(sizes.is_some_and(|it| it.contains(&ShapedType::DYNAMIC)), "it will be a constant")?;
    let new = ShapeOfOp::build_with_types(rw, ty, inner.arg(rw))?;
    rw.replace_with_op(cast, new)
}

fn extent_of_shape_of(extract: Operation, rw: &mut Rewriter<'_>) -> Match {
    let &[shape, index] = extract.operands(rw) else { return Err("it has not one index".into()) };
    let value = shape.defined_by::<ShapeOfOp>(rw).ok_or("it reads no 'shape_of'")?.arg(rw);
    let tensor = value.ty(rw).cast::<ShapedType>(rw).filter(|it| it.is::<TensorType>(rw));
    require(tensor.is_some_and(|it| it.rank(rw) != Some(0)), "it is no tensor with extents")?;
    let size = create(rw, "tensor.dim", &[value, index], Type::index(rw))?;
    rw.replace(extract, [size])
}
