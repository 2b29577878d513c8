//! The constants that attributes stand for.

use super::value::{Constant, part_count, part_type};
use super::{IrValue, Translator};
use crate::arithmetic::{Bits, Element, Real};
use crate::attributes::{
    ArrayAttr, DenseElementsAttr, DenseResourceElementsAttr, FlatSymbolRefAttr, FloatAttr,
    IntegerAttr, SparseElementsAttr, StringAttr,
};
use crate::dialects::llvm::{
    LLVMArrayType, LLVMPointerType, PoisonAttr, UndefAttr, ZeroAttr, resized,
};
use crate::types::{IntegerType, VectorType};
use crate::{Attribute, Context, Invalid, Type, match_view};

/// The most elements that one constant is written out with. Zeros are not written out.
pub(super) const MAX_ELEMENTS: u64 = 1 << 26;

type Made = Result<IrValue, Invalid>;

/// Whether `ty` is a scalable vector, or arrays around one.
fn is_scalable(cx: &Context, ty: Type) -> bool {
    match ty.cast::<LLVMArrayType>(cx) {
        Some(array) => is_scalable(cx, array.element_type(cx)),
        None => ty.cast::<VectorType>(cx).is_some_and(|vector| vector.is_scalable(cx)),
    }
}

impl Translator<'_> {
    /// The constant of the type `ty` that `value` stands for, as in `llvm.mlir.constant`.
    pub fn attribute(&mut self, ty: Type, value: Attribute) -> Result<IrValue, Invalid> {
        let cx = self.cx;
        let constant = match_view!(
            cx,
            match value {
                IntegerAttr(integer) => (ty.cast::<IntegerType>(cx))
                    .and_then(|ty| resized(cx, integer, ty.width(cx)))
                    .map(Constant::Integer),
                FloatAttr(float) => match ty.cast::<IntegerType>(cx) {
                    Some(integer) => (float.ty(cx).bit_width(cx) == ty.bit_width(cx)).then(|| {
                        Constant::Integer(Bits::from_big(integer.width(cx), float.bits(cx).into()))
                    }),
                    None => Real::from_attribute(cx, value)
                        .filter(|_| float.ty(cx) == ty)
                        .map(Constant::Float),
                },
                StringAttr(text) => {
                    let bytes = self.bytes(text.identifier(cx).as_bytes(cx));
                    return if bytes.ty == ty { Ok(bytes) } else { Err(self.misfit(ty, value)) };
                }
                ArrayAttr(parts) => match parts.values(cx) {
                    parts if part_count(cx, ty) == Some(parts.len() as u64) => {
                        let parts = parts.iter().enumerate();
                        let parts =
                            parts.map(|(at, &part)| self.attribute(part_type(cx, ty, at), part));
                        Some(Constant::Parts(parts.collect::<Result<_, _>>()?))
                    }
                    _ => None,
                },
                FlatSymbolRefAttr(symbol) => (self.module.resolve_symbol(cx, symbol))
                    .filter(|_| ty.is::<LLVMPointerType>(cx))
                    .map(|_| Constant::Text(super::types::name(
                        '@',
                        symbol.identifier(cx).as_bytes(cx)
                    ))),
                DenseElementsAttr(dense) => return self.dense(ty, dense),
                DenseResourceElementsAttr(resource) => {
                    let bytes = resource
                        .bytes(cx)
                        .ok_or_else(|| Invalid::new("resource does not exist"))?;
                    let dense = DenseElementsAttr::from_bytes(cx, resource.ty(cx), bytes.to_vec())?;
                    // The bytes of one element would do for a splat, which a resource never is.
                    if dense.len(cx) > 1
                        && dense.bytes(cx).is_some_and(|one| one.len() == bytes.len())
                        && dense.is_splat(cx)
                    {
                        return Err(Invalid::new("the resource has too few bytes for its type"));
                    }
                    return self.dense(ty, dense);
                }
                SparseElementsAttr(sparse) => return self.sparse(ty, sparse),
                ZeroAttr(_) => return Ok(self.zero(ty)),
                UndefAttr(_) => Some(Constant::Undef),
                PoisonAttr(_) => Some(Constant::Poison),
                _ => None,
            }
        );
        constant.map(|constant| self.constant(ty, constant)).ok_or_else(|| self.misfit(ty, value))
    }

    fn misfit(&self, ty: Type, value: Attribute) -> Invalid {
        let value: String = value.display(self.cx).to_string().chars().take(80).collect();
        Invalid::new(format_args!("'{value}' is no constant of the type '{}'", ty.display(self.cx)))
    }

    /// The type that `count` elements have when they fill nested arrays and vectors.
    fn innermost(&self, ty: Type, count: Option<u64>) -> Option<Type> {
        let (mut inner, mut total) = (ty, Some(1u64));
        while inner.is::<LLVMArrayType>(self.cx) || inner.is::<VectorType>(self.cx) {
            total = total.zip(part_count(self.cx, inner)).and_then(|(a, b)| a.checked_mul(b));
            inner = part_type(self.cx, inner, 0);
        }
        (count.is_none() || total == count).then_some(inner)
    }

    fn dense(&mut self, ty: Type, dense: DenseElementsAttr) -> Made {
        let (cx, count) = (self.cx, dense.len(self.cx));
        let is_splat = dense.is_splat(cx) && count > 0;
        // One element or a zero fills any shape, and a scalable vector has no count.
        let is_zero = dense.bytes(cx).is_some_and(|bytes| bytes.iter().all(|&byte| byte == 0));
        let is_free = is_splat && (count == 1 || is_zero || is_scalable(cx, ty));
        let element = self.innermost(ty, (!is_free).then_some(count));
        let element = element.ok_or_else(|| self.misfit(ty, *dense))?;
        let mut values = dense.values(cx);
        if count == 0 || is_zero {
            return Ok(self.zero(ty));
        }
        if is_splat && let Some(first) = values.next() {
            let first = self.attribute(element, first)?;
            return self.splat(ty, first, 1);
        }
        self.fill(ty, element, &mut |t| match values.next() {
            Some(value) => t.attribute(element, value),
            None => Err(t.misfit(ty, *dense)),
        })
    }

    /// `copies` is how often the arrays around `ty` repeat it.
    fn splat(&mut self, ty: Type, element: IrValue, copies: u64) -> Made {
        if ty == element.ty {
            return Ok(element);
        }
        let copies = copies.saturating_mul(
            ty.cast::<LLVMArrayType>(self.cx).map_or(1, |it| it.num_elements(self.cx)),
        );
        within_limit(copies)?;
        let part = self.splat(part_type(self.cx, ty, 0), element, copies)?;
        Ok(self.constant(ty, Constant::Splat(part)))
    }

    fn fill(&mut self, ty: Type, element: Type, next: &mut dyn FnMut(&mut Self) -> Made) -> Made {
        if ty == element {
            return next(self);
        }
        let (inner, count) = (part_type(self.cx, ty, 0), part_count(self.cx, ty).unwrap_or(0));
        let parts =
            (0..count).map(|_| self.fill(inner, element, next)).collect::<Result<_, _>>()?;
        Ok(self.constant(ty, Constant::Parts(parts)))
    }

    fn sparse(&mut self, ty: Type, sparse: SparseElementsAttr) -> Made {
        let cx = self.cx;
        let (shape, count) =
            (sparse.ty(cx).shape(cx).unwrap_or_default(), sparse.ty(cx).element_count(cx));
        let element = self.innermost(ty, count).ok_or_else(|| self.misfit(ty, *sparse))?;
        within_limit(count.unwrap_or(u64::MAX))?;
        let mut coordinates = sparse.indices(cx).integers(cx).into_iter().flatten();
        let mut given = rustc_hash::FxHashMap::default();
        for value in sparse.values(cx).values(cx) {
            let position =
                shape.iter().zip(&mut coordinates).fold(0, |at, (size, index)| at * size + index);
            given.entry(position).or_insert(value);
        }
        let (zero, mut positions) = (self.zero(element), 0..);
        self.fill(ty, element, &mut |t| match positions.next().and_then(|at| given.get(&at)) {
            Some(&value) => t.attribute(element, value),
            None => Ok(zero),
        })
    }
}

fn within_limit(count: u64) -> Result<(), Invalid> {
    if count > MAX_ELEMENTS {
        let message = format!("a constant that is not zero has at most {MAX_ELEMENTS} elements");
        return Err(Invalid::new(message));
    }
    Ok(())
}
