//! `llvm.getelementptr`

use super::directives::GEPIndices;
use super::{GEPNoWrapFlags, GEPOp, LLVMArrayType, LLVMStructType, quoted};
use crate::dialects::verifying::ensure;
use crate::hooks::{Syntax, Verify};
use crate::text::{Parser, Printer};
use crate::types::VectorType;
use crate::{Builder, Context, Result, Type, Value, match_view};

/// One index of a [`GEPOp`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GEPIndex {
    /// A number that the op holds. It is not `i32::MIN`.
    Constant(i32),
    /// An operand.
    Value(Value),
}

impl From<i32> for GEPIndex {
    fn from(index: i32) -> Self {
        Self::Constant(index)
    }
}

impl From<Value> for GEPIndex {
    fn from(index: Value) -> Self {
        Self::Value(index)
    }
}

/// Among the constant indices, this stands for the next operand.
const DYNAMIC: i32 = i32::MIN;

impl GEPIndex {
    /// The two lists that the op holds.
    pub(super) fn split(indices: &[Self]) -> (Vec<Value>, Vec<i32>) {
        let mut values = Vec::new();
        let constants = indices.iter().map(|index| match *index {
            Self::Constant(constant) => constant,
            Self::Value(value) => {
                values.push(value);
                DYNAMIC
            }
        });
        let constants = constants.collect();
        (values, constants)
    }
}

impl GEPOp {
    /// Creates the op for values of the type `element` at `base`, with a result of the type of `base`, or a vector of
    /// that if an index is one.
    pub fn build_indexed(
        builder: &mut Builder<'_>,
        element: Type,
        base: Value,
        indices: &[GEPIndex],
    ) -> Result<Self> {
        let (cx, (values, constants)) = (builder.cx(), GEPIndex::split(indices));
        let ty = match values.iter().find_map(|index| index.ty(cx).cast::<VectorType>(cx)) {
            Some(lanes) => {
                let pointer = base.ty(cx).element_type_or_self(cx);
                VectorType::try_new(cx, lanes.shape(cx), pointer, lanes.scalable_dims(cx))?.into()
            }
            None => base.ty(cx),
        };
        Self::build(builder, ty, base, &values, &constants, element)
    }

    /// All the indices, in order.
    pub fn indices(self, cx: &Context) -> impl Iterator<Item = GEPIndex> {
        let mut values = self.dynamic_indices(cx).iter();
        self.raw_constant_indices(cx).iter().map_while(move |&index| match index {
            DYNAMIC => values.next().copied().map(GEPIndex::Value),
            _ => Some(GEPIndex::Constant(index)),
        })
    }
}

impl Syntax for GEPIndices {
    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        let mut indices = Self { dynamic_indices: Vec::new(), raw_constant_indices: Vec::new() };
        while !p.at("]") {
            if !indices.raw_constant_indices.is_empty() {
                p.expect(",")?;
            }
            let constant = p.optional_integer()?;
            if constant.is_none() {
                indices.dynamic_indices.push(p.operand()?);
            }
            indices.raw_constant_indices.push(constant.unwrap_or(DYNAMIC));
        }
        Ok(indices)
    }

    fn print(&self, p: &mut Printer<'_>) {
        let mut values = self.dynamic_indices.iter();
        p.comma_separated(&self.raw_constant_indices, |p, &index| {
            match (index == DYNAMIC).then(|| values.next()).flatten() {
                Some(&value) => p.operand(value),
                None => p.display(index),
            }
        });
    }
}

impl Verify for GEPOp {
    fn verify_op(self, cx: &Context) -> Result {
        let holes = self.raw_constant_indices(cx).iter().filter(|&&index| index == DYNAMIC).count();
        let are_filled = holes == self.dynamic_indices(cx).len();
        ensure(
            cx,
            self,
            are_filled,
            "expected as many dynamic indices as specified in 'rawConstantIndices'",
        )?;
        let is_bare = self.no_wrap_flags(cx) == GEPNoWrapFlags::INBOUNDS_FLAG;
        ensure(cx, self, !is_bare, "'inbounds_flag' cannot be used directly.")?;
        let mut ty = self.elem_type(cx);
        for (at, index) in self.indices(cx).enumerate().skip(1) {
            ty = match_view!(
                cx,
                match ty {
                    LLVMArrayType(array) => array.element_type(cx),
                    VectorType(_) => ty.element_type_or_self(cx),
                    LLVMStructType(record) => {
                        let GEPIndex::Constant(index) = index else {
                            let message =
                                format!("expected index {at} indexing a struct to be constant");
                            return Err(self.error(cx, message));
                        };
                        *record.fields(cx).get(index as usize).ok_or_else(|| {
                            self.error(
                                cx,
                                format_args!("index {at} indexing a struct is out of bounds"),
                            )
                        })?
                    }
                    _ => {
                        let ty = quoted(cx, ty);
                        return Err(self
                            .error(cx, format_args!("type {ty} cannot be indexed (index #{at})")));
                    }
                }
            );
        }
        Ok(())
    }
}
