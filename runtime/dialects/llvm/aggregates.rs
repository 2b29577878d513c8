//! The parts of structs, arrays and vectors.

use super::arithmetic::lanes;
use super::directives::{FieldType, FieldTypeInputs, ShuffleType, ShuffleTypeInputs};
use super::types::is_scalable;
use super::{
    ExtractValueOp, InsertValueOp, MaskedGather, MaskedScatter, ShuffleVectorOp, is_compatible,
    part_type, quoted,
};
use crate::dialects::verifying::ensure;
use crate::hooks::{SyntaxWith, Verify};
use crate::text::{Parser, Printer};
use crate::types::VectorType;
use crate::{Builder, Context, Invalid, Operation, Result, Type, Value};

impl ExtractValueOp {
    /// Creates the op with the result type that `position` leads to.
    pub fn build_at(builder: &mut Builder<'_>, container: Value, position: &[i64]) -> Result<Self> {
        let ty = part_type(builder.cx(), container.ty(builder.cx()), position)?;
        Self::build(builder, ty, container, position)
    }
}

impl ShuffleVectorOp {
    /// Creates the op with the result type that `mask` gives.
    pub fn build_with_mask(
        builder: &mut Builder<'_>,
        v1: Value,
        v2: Value,
        mask: &[i32],
    ) -> Result<Self> {
        let ty = shuffled_type(builder.cx(), v1.ty(builder.cx()), mask)?;
        Self::build(builder, ty, v1, v2, mask)
    }
}

fn checked_part_type(cx: &Context, container: Type, position: &[i64]) -> Result<Type, Invalid> {
    if !is_compatible(cx, container) {
        let found = quoted(cx, container);
        return Err(Invalid::new(format_args!("expected LLVM IR Dialect type, got {found}")));
    }
    part_type(cx, container, position)
}

impl SyntaxWith<FieldTypeInputs> for FieldType {
    fn parse(p: &mut Parser<'_>, inputs: &FieldTypeInputs) -> Result<Self> {
        let ty = checked_part_type(p.cx(), inputs.container_type, &inputs.position);
        Ok(Self { res_type: ty.map_err(|why| p.error(why))? })
    }

    fn print(&self, _: &mut Printer<'_>, _: &FieldTypeInputs) {}
}

impl Verify for ExtractValueOp {
    fn verify_op(self, cx: &Context) -> Result {
        let (container, result) = (self.container(cx).ty(cx), self.res(cx).ty(cx));
        let part = checked_part_type(cx, container, self.position(cx));
        let part = part.map_err(|why| self.error(cx, why))?;
        let [from, wanted, found] = [container, part, result].map(|ty| quoted(cx, ty));
        ensure(
            cx,
            self,
            part == result,
            format_args!(
                "Type mismatch: extracting from {from} should produce {wanted} but this op returns {found}"
            ),
        )
    }
}

impl Verify for InsertValueOp {
    fn verify_op(self, cx: &Context) -> Result {
        let (container, value) = (self.container(cx).ty(cx), self.value(cx).ty(cx));
        let part = checked_part_type(cx, container, self.position(cx));
        let fits = part.map_err(|why| self.error(cx, why))? == value;
        let (value, container) = (quoted(cx, value), quoted(cx, container));
        ensure(
            cx,
            self,
            fits,
            format_args!("Type mismatch: cannot insert {value} into {container}"),
        )
    }
}

fn shuffled_type(cx: &Context, source: Type, mask: &[i32]) -> Result<Type, Invalid> {
    let Some((_, is_scalable)) = lanes(cx, source) else {
        let found = quoted(cx, source);
        return Err(Invalid::new(format_args!(
            "invalid kind of type specified: expected builtin.vector, but found {found}"
        )));
    };
    if !is_compatible(cx, source) {
        return Err(Invalid::new("expected an LLVM compatible vector type"));
    }
    let element = source.element_type_or_self(cx);
    VectorType::try_new(cx, &[mask.len() as i64], element, &[is_scalable]).map(Type::from)
}

impl SyntaxWith<ShuffleTypeInputs> for ShuffleType {
    fn parse(p: &mut Parser<'_>, inputs: &ShuffleTypeInputs) -> Result<Self> {
        let ty = shuffled_type(p.cx(), inputs.v1_type, &inputs.mask);
        Ok(Self { res_type: ty.map_err(|why| p.error_at(p.name_offset(), why))? })
    }

    fn print(&self, _: &mut Printer<'_>, _: &ShuffleTypeInputs) {}
}

impl Verify for ShuffleVectorOp {
    fn verify_op(self, cx: &Context) -> Result {
        let (source, mask) = (self.v1(cx).ty(cx), self.mask(cx));
        let is_possible = !is_scalable(cx, source) || mask.iter().all(|&lane| lane == 0);
        ensure(cx, self, is_possible, "expected a splat operation for scalable vectors")?;
        // The custom form does not spell the result type, so any other would be lost.
        let wanted = shuffled_type(cx, source, mask).map_err(|why| self.error(cx, why))?;
        if self.res(cx).ty(cx) != wanted {
            return Err(self.error(cx, format_args!("expected result type {}", quoted(cx, wanted))));
        }
        Ok(())
    }
}

/// Checks that there is an address for each lane of `data`.
fn verify_addresses(cx: &Context, op: Operation, data: Value, addresses: Value, at: u32) -> Result {
    let (found, Some((shape, is_scalable))) = (addresses.ty(cx), lanes(cx, data.ty(cx))) else {
        return Ok(());
    };
    let wanted = *VectorType::try_new(cx, shape, found.element_type_or_self(cx), &[is_scalable])?;
    if found != wanted {
        return Err(
            op.error(cx, format_args!("expected operand #{at} type to be {}", quoted(cx, wanted)))
        );
    }
    Ok(())
}

impl Verify for MaskedGather {
    fn verify_op(self, cx: &Context) -> Result {
        verify_addresses(cx, *self, self.res(cx), self.ptrs(cx), 1)
    }
}

impl Verify for MaskedScatter {
    fn verify_op(self, cx: &Context) -> Result {
        verify_addresses(cx, *self, self.value(cx), self.ptrs(cx), 2)
    }
}
