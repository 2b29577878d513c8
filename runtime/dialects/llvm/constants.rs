//! Constants, and which attributes can stand for which types.

use rustc_hash::FxHashSet;

use super::types::{is_float, is_scalable};
use super::{
    ConstantOp, LLVMArrayType, LLVMStructType, LLVMTargetExtType, UndefAttr, ZeroAttr, ZeroOp,
};
use crate::arithmetic::{Bits, Element};
use crate::attributes::{
    ArrayAttr, DenseElementsAttr, ElementsAttr, FloatAttr, IntegerAttr, SparseElementsAttr,
    StringAttr,
};
use crate::dialects::verifying::ensure;
use crate::hooks::Verify;
use crate::text::{Parser, Printer};
use crate::types::{FloatType, IndexType, IntegerType, Signedness, VectorType};
use crate::{Attribute, Builder, Context, Result, Type, Value, match_view};

impl ConstantOp {
    /// Creates a constant of an integer type, and gives its value.
    pub fn integer(builder: &mut Builder<'_>, ty: Type, value: impl Into<i128>) -> Result<Value> {
        let value = IntegerAttr::new(builder.cx(), ty, value);
        Ok(Self::build(builder, ty, value.into())?.res(builder.cx()))
    }

    /// Creates a constant of a float type, and gives its value.
    pub fn float(builder: &mut Builder<'_>, ty: Type, value: f64) -> Result<Value> {
        let value = FloatAttr::new(builder.cx(), ty, value);
        Ok(Self::build(builder, ty, value.into())?.res(builder.cx()))
    }

    fn verify_struct(self, cx: &Context, record: LLVMStructType) -> Result {
        let Some(values) = self.value(cx).cast::<ArrayAttr>(cx) else {
            return Err(self.error(cx, "expected array attribute for struct type"));
        };
        let (fields, values) = (record.fields(cx), values.values(cx));
        if fields.len() != values.len() {
            return Err(
                self.error(cx, format_args!("expected array attribute of size {}", fields.len()))
            );
        }
        for (index, (&field, &value)) in fields.iter().zip(values).enumerate() {
            let is_signless = field.cast::<IntegerType>(cx).is_some_and(|it| it.is_signless(cx));
            ensure(
                cx,
                self,
                is_signless || field.is::<IndexType>(cx) || field.is::<FloatType>(cx),
                "expected struct element types to be floating point type or integer type",
            )?;
            let ty = match_view!(
                cx,
                match value {
                    IntegerAttr(integer) => integer.ty(cx),
                    FloatAttr(float) => float.ty(cx),
                    _ => {
                        let message =
                            "expected element of array attribute to be floating point or integer";
                        return Err(self.error(cx, message));
                    }
                }
            );
            ensure(
                cx,
                self,
                ty == field,
                format_args!("struct element at index {index} is of wrong type"),
            )?;
        }
        Ok(())
    }

    /// A float is held by its own type, or by an integer of its width.
    fn verify_float(self, cx: &Context, float: Type, ty: Type) -> Result {
        let is_same = ty == float || !(ty.is::<FloatType>(cx) || is_float(cx, ty));
        let width = float.bit_width(cx);
        ensure(cx, self, is_same, "attribute and type have different float semantics")?;
        let fits = !ty.is::<IntegerType>(cx) || ty.bit_width(cx) == width;
        if !fits {
            return Err(self.error(
                cx,
                format_args!("expected integer type of width {}", width.unwrap_or_default()),
            ));
        }
        Ok(())
    }

    fn verify_elements(self, cx: &Context, elements: ElementsAttr, ty: Type) -> Result {
        let (mut scalar, mut count) = (ty, 1u64);
        while let Some(array) = scalar.cast::<LLVMArrayType>(cx) {
            (scalar, count) =
                (array.element_type(cx), count.saturating_mul(array.num_elements(cx)));
        }
        if is_scalable(cx, scalar) {
            let is_splat = elements.cast::<DenseElementsAttr>(cx).is_some_and(|it| it.is_splat(cx));
            ensure(cx, self, is_splat, "scalable vector type requires a splat attribute")?;
            return Ok(());
        }
        if let Some(vector) = scalar.cast::<VectorType>(cx) {
            count = vector.shape(cx).iter().fold(count, |all, &n| all.saturating_mul(n as u64));
            scalar = scalar.element_type_or_self(cx);
        }
        ensure(cx, self, scalar != ty, "expected vector or array type")?;
        let given = elements.ty(cx).element_count(cx).unwrap_or(u64::MAX);
        ensure(
            cx,
            self,
            count == given,
            format_args!(
                "type and attribute have a different number of elements: {count} vs. {given}"
            ),
        )?;
        let element = elements.ty(cx).element_type(cx).element_type_or_self(cx);
        if element.is::<FloatType>(cx) {
            return self.verify_float(cx, element, scalar);
        }
        let fits = !element.is::<IntegerType>(cx) || scalar.is::<IntegerType>(cx);
        ensure(cx, self, fits, "expected integer element type for integer elements attribute")
    }

    /// Nested arrays of structs, at the dimension `depth`.
    fn verify_array(
        self,
        cx: &Context,
        ty: LLVMArrayType,
        values: ArrayAttr,
        depth: u32,
    ) -> Result {
        let (element, values, length) =
            (ty.element_type(cx), values.values(cx), ty.num_elements(cx));
        if length != values.len() as u64 {
            let sizes = format!("in dimension {depth}: {} vs. {length}", values.len());
            let message = format!("array attribute size does not match array type size {sizes}");
            return Err(self.error(cx, message));
        }
        let (inner, record) = (element.cast(cx), element.cast::<LLVMStructType>(cx));
        let can_nest = inner.is_some() || record.is_some();
        ensure(
            cx,
            self,
            can_nest,
            "for array with an array attribute must have a struct element type",
        )?;
        let mut seen = FxHashSet::default();
        for (index, &value) in values.iter().enumerate() {
            if value.is::<ZeroAttr>(cx) || value.is::<UndefAttr>(cx) || !seen.insert(value) {
                continue;
            }
            let Some(parts) = value.cast::<ArrayAttr>(cx) else {
                let role = match inner {
                    Some(_) => format!("sub-array in dimension {depth}"),
                    None => "struct element".to_owned(),
                };
                return Err(self.error(cx, format_args!(
                    "nested attribute for {role} at index {index} must be a zero, or undef, or array attribute"
                )));
            };
            if let Some(inner) = inner {
                self.verify_array(cx, inner, parts, depth + 1)?;
            } else if let Some(record) = record {
                let (given, wanted) = (parts.values(cx).len(), record.fields(cx).len());
                ensure(
                    cx,
                    self,
                    given == wanted,
                    format_args!(
                        "nested array attribute size for struct element at index {index} must match struct size: {given} vs. {wanted}"
                    ),
                )?;
            }
        }
        Ok(())
    }
}

/// The integer of `width` bits that `value` stands for. The attribute may have another width, as one of `index` has.
/// Only that may lose bits.
pub(crate) fn resized(cx: &Context, value: IntegerAttr, width: u32) -> Option<Bits> {
    let (bits, own) = (Bits::from_attribute(cx, *value)?, value.ty(cx).cast::<IntegerType>(cx));
    let is_unsigned = own.is_some_and(|own| own.signedness(cx) == Signedness::Unsigned);
    let resized =
        if is_unsigned || bits.width() == 1 { bits.zext(width) } else { bits.sext(width) };
    let is_whole =
        || resized.zext(bits.width()) == bits || !is_unsigned && resized.sext(bits.width()) == bits;
    (width >= bits.width() || own.is_none() || is_whole()).then_some(resized)
}

/// Reads an integer that `ty` can hold as a signed or as an unsigned number.
pub(super) fn parse_bits(p: &mut Parser<'_>, ty: Type) -> Result<IntegerAttr> {
    let Some(width) = ty.cast::<IntegerType>(p.cx()).map(|ty| ty.width(p.cx())) else {
        return Err(p.error("invalid kind of type specified: expected an integer"));
    };
    let (start, value) = (p.offset(), p.optional_attribute_of_type(Type::integer(p.cx(), width))?);
    // `true` is an `i1`, whatever is asked for.
    let value = value.and_then(|value| value.cast::<IntegerAttr>(p.cx()));
    let value = value.filter(|value| value.ty(p.cx()).bit_width(p.cx()) == Some(width));
    value.ok_or_else(|| p.error_at(start, "expected integer value"))
}

/// Writes an integer as a signed number, even one of `i1`.
pub(super) fn print_bits(p: &mut Printer<'_>, value: Attribute) {
    Bits::from_attribute(p.cx(), value).into_iter().for_each(|bits| p.display(bits.signed()));
}

/// The type of a constant or a global whose value is `text`.
pub(super) fn string_type(cx: &Context, text: StringAttr) -> Type {
    *LLVMArrayType::new(cx, Type::integer(cx, 8), text.identifier(cx).as_bytes(cx).len() as u64)
}

/// Whether `value` is made of zeros.
pub(super) fn is_zero(cx: &Context, value: Attribute) -> bool {
    match_view!(
        cx,
        match value {
            IntegerAttr(integer) => integer.value(cx) == Some(0),
            FloatAttr(float) => float.value(cx) == 0.0,
            ArrayAttr(array) => array.values(cx).iter().all(|&value| is_zero(cx, value)),
            DenseElementsAttr(dense) =>
                dense.bytes(cx).is_some_and(|all| all.iter().all(|&it| it == 0)),
            SparseElementsAttr(sparse) => is_zero(cx, *sparse.values(cx)),
            _ => value.is::<ZeroAttr>(cx),
        }
    )
}

impl Verify for ConstantOp {
    fn verify_op(self, cx: &Context) -> Result {
        let (value, ty) = (self.value(cx), self.res(cx).ty(cx));
        if value.is::<IntegerAttr>(cx) && ty.is::<IntegerType>(cx) {
            return Ok(());
        }
        if let Some(text) = value.cast::<StringAttr>(cx) {
            let length = text.identifier(cx).as_bytes(cx).len();
            let fits = ty == string_type(cx, text);
            ensure(
                cx,
                self,
                fits,
                format_args!("expected array type of {length} i8 elements for the string constant"),
            )?;
            return Ok(());
        }
        if let Some(record) = ty.cast(cx) {
            return self.verify_struct(cx, record);
        }
        ensure(
            cx,
            self,
            !ty.is::<LLVMTargetExtType>(cx),
            "does not support target extension type.",
        )?;
        match_view!(
            cx,
            match value {
                IntegerAttr(_) => Err(self.error(cx, "expected integer type")),
                FloatAttr(float) => self.verify_float(cx, float.ty(cx), ty),
                ElementsAttr(elements) => self.verify_elements(cx, elements, ty),
                ArrayAttr(values) => match ty.cast(cx) {
                    Some(array) => self.verify_array(cx, array, values, 0),
                    None =>
                        Err(self.error(cx, "expected array or struct type for array attribute")),
                },
                _ =>
                    Err(self
                        .error(cx, "only supports integer, float, string or elements attributes")),
            }
        )
    }
}

impl Verify for ZeroOp {
    fn verify_op(self, cx: &Context) -> Result {
        let target = self.res(cx).ty(cx).cast::<LLVMTargetExtType>(cx);
        let has_zero = target.is_none_or(|target| target.has_constants(cx));
        ensure(cx, self, has_zero, "target extension type does not support zero-initializer")
    }
}
