//! Constants of shaped types.

mod slices;

use super::{
    ArrayAttr, AttrData, Attribute, DenseResourceElementsAttr, FloatAttr, IntFormat, IntegerAttr,
    StringAttr,
};
use crate::intern::{stored, views};
use crate::invalid::{Invalid, valid};
use crate::types::{ComplexType, FloatKind, FloatType, ShapedType};
use crate::{Context, Identifier, Type};

views! { Attribute:
    /// `dense<[1, 2]> : tensor<2xi32>`, of numbers, complex numbers or strings.
    DenseElementsAttr = |attribute, cx| {
        matches!(attribute.storage(cx), AttrData::DenseElements { .. } | AttrData::DenseStrings { .. })
    };
    /// `sparse<[[0, 1]], [5]> : tensor<2x2xi32>`
    SparseElementsAttr = |attribute, cx| matches!(attribute.storage(cx), AttrData::Sparse { .. });
    /// Dense, sparse or resource elements.
    ElementsAttr = |attribute, cx| {
        attribute.is::<DenseElementsAttr>(cx)
            || attribute.is::<SparseElementsAttr>(cx)
            || attribute.is::<DenseResourceElementsAttr>(cx)
    };
}

impl ElementsAttr {
    /// The shaped type.
    pub fn ty(self, cx: &Context) -> ShapedType {
        ShapedType(self.own_type(cx).expect("the handle belongs to another context"))
    }
}

macro_rules! elements {
    ($($view:ident)*) => {$(
        impl $view {
            /// The shaped type.
            pub fn ty(self, cx: &Context) -> ShapedType {
                ElementsAttr::from(self).ty(cx)
            }
        }

        impl From<$view> for ElementsAttr {
            fn from(view: $view) -> Self {
                Self(view.0)
            }
        }
    )*};
}

elements!(DenseElementsAttr SparseElementsAttr DenseResourceElementsAttr);

/// The format of one number, which is stored little-endian in whole bytes.
#[derive(Clone, Copy)]
pub(crate) enum Scalar {
    Int(IntFormat),
    Float(FloatKind),
}

impl Scalar {
    pub fn of(ty: Type, cx: &Context) -> Option<Self> {
        let float = || ty.cast::<FloatType>(cx).map(|ty| Self::Float(ty.kind(cx)));
        IntFormat::of(ty, cx).map(Self::Int).or_else(float)
    }

    pub fn width(self) -> u32 {
        match self {
            Self::Int(format) => format.width,
            Self::Float(kind) => kind.width(),
        }
    }

    pub fn byte_width(self) -> usize {
        self.width().div_ceil(8) as usize
    }

    pub fn float_bits(bytes: &[u8]) -> u128 {
        let mut bits = [0; 16];
        bits[..bytes.len()].copy_from_slice(bytes);
        u128::from_le_bytes(bits)
    }

    pub(super) fn attribute(self, cx: &Context, ty: Type, bytes: &[u8]) -> Attribute {
        match self {
            Self::Int(format) => IntegerAttr::of_int(cx, ty, format.read(bytes)).into(),
            Self::Float(_) => FloatAttr::from_bits(cx, ty, Self::float_bits(bytes)).into(),
        }
    }

    fn write(self, cx: &Context, ty: Type, value: Attribute, out: &mut Vec<u8>) -> Option<()> {
        match (self, value.storage(cx)) {
            _ if value.own_type(cx) != Some(ty) => return None,
            (Self::Int(format), AttrData::Integer { value, .. }) => format.write(value, out),
            (Self::Float(_), AttrData::Float { bits, .. }) => {
                out.extend(&bits[..self.byte_width()])
            }
            _ => return None,
        }
        Some(())
    }
}

/// The format of one dense element: a number, or the two parts of a complex one.
#[derive(Clone, Copy)]
pub(crate) struct ElementLayout {
    pub scalar: Scalar,
    pub scalar_type: Type,
    pub is_complex: bool,
}

impl ElementLayout {
    /// The layout of `ty`'s elements. If there is none, they are strings.
    pub fn of(ty: ShapedType, cx: &Context) -> Option<Self> {
        let element = ty.element_type(cx);
        let part = element.cast::<ComplexType>(cx).map(|complex| complex.element_type(cx));
        let scalar_type = part.unwrap_or(element);
        Some(Self { scalar: Scalar::of(scalar_type, cx)?, scalar_type, is_complex: part.is_some() })
    }

    pub fn byte_width(self) -> usize {
        self.scalar.byte_width() << usize::from(self.is_complex)
    }

    /// Whether an element is one bit, which hex text packs.
    pub fn is_bit(self) -> bool {
        self.scalar.width() == 1 && !self.is_complex
    }

    /// Puts eight elements of one bit in each byte.
    pub fn pack_bits(bits: &[u8]) -> Vec<u8> {
        bits.chunks(8).map(|bits| bits.iter().rfold(0, |byte, bit| byte << 1 | bit)).collect()
    }

    /// In hex, `i1` elements are eight to a byte, and a lone byte of equal bits is a splat.
    pub fn unpack_bits(packed: &[u8], count: u64) -> Option<Vec<u8>> {
        match packed {
            [byte] if matches!(byte, 0 | 0xFF) || count == 1 => Some(vec![u8::from(*byte != 0)]),
            _ if packed.len() as u64 != count.div_ceil(8) => None,
            _ => Some(
                (0..count as usize).map(|index| packed[index / 8] >> (index % 8) & 1).collect(),
            ),
        }
    }

    fn write(self, cx: &Context, value: Attribute, out: &mut Vec<u8>) -> Option<()> {
        let parts = match self.is_complex {
            true => value.cast::<ArrayAttr>(cx)?.values(cx).as_array::<2>()?.as_slice(),
            false => &[value],
        };
        parts.iter().try_for_each(|&part| self.scalar.write(cx, self.scalar_type, part, out))
    }
}

impl DenseElementsAttr {
    /// The constant whose elements are `values` in row-major order, or all equal to the one value.
    /// A complex element is an array of its two parts, and an element of a type that is not a
    /// number is a string.
    ///
    /// # Panics
    /// If the shape is not static, or the values do not fit it or its element type.
    #[track_caller]
    pub fn new(cx: &Context, ty: impl Into<ShapedType>, values: &[Attribute]) -> Self {
        valid(Self::try_new(cx, ty, values))
    }

    /// Like [`Self::new`], with an error in place of the panic.
    pub fn try_new(
        cx: &Context,
        ty: impl Into<ShapedType>,
        values: &[Attribute],
    ) -> Result<Self, Invalid> {
        let ty = ty.into();
        let count = static_count(ty, cx)?;
        if values.len() != 1 && values.len() as u64 != count {
            return Err(Invalid(format!("expected 1 or {count} elements, got {}", values.len())));
        }
        let misfit = |value: Attribute| {
            Invalid(format!("{} is not an element of '{}'", value.display(cx), ty.display(cx)))
        };
        let Some(layout) = ElementLayout::of(ty, cx) else {
            let string = |&value: &Attribute| match value.cast::<StringAttr>(cx) {
                Some(string) => Ok(string.identifier(cx)),
                None => Err(misfit(value)),
            };
            return Ok(Self::of_strings(
                cx,
                ty,
                values.iter().map(string).collect::<Result<_, _>>()?,
            ));
        };
        let mut bytes = Vec::new();
        for &value in values {
            layout.write(cx, value, &mut bytes).ok_or_else(|| misfit(value))?;
        }
        Ok(Self::of_bytes(cx, ty, layout, bytes))
    }

    /// The constant of numbers whose elements are `bytes`, laid out as [`Self::bytes`] says.
    pub fn from_bytes(
        cx: &Context,
        ty: impl Into<ShapedType>,
        bytes: Vec<u8>,
    ) -> Result<Self, Invalid> {
        let ty = ty.into();
        let count = static_count(ty, cx)?;
        let sizes = |layout: &ElementLayout| {
            [1, count].map(|n| n.saturating_mul(layout.byte_width() as u64))
        };
        match ElementLayout::of(ty, cx)
            .filter(|layout| sizes(layout).contains(&(bytes.len() as u64)))
        {
            Some(layout) => Ok(Self::of_bytes(cx, ty, layout, bytes)),
            None => Err(Invalid(format!(
                "{} bytes are not the elements of '{}'",
                bytes.len(),
                ty.display(cx)
            ))),
        }
    }

    pub(crate) fn of_bytes(
        cx: &Context,
        ty: ShapedType,
        layout: ElementLayout,
        mut bytes: Vec<u8>,
    ) -> Self {
        let spare_bits = layout.scalar.width().wrapping_neg() % 8;
        if spare_bits != 0 {
            let size = layout.scalar.byte_width();
            bytes
                .iter_mut()
                .skip(size - 1)
                .step_by(size)
                .for_each(|top| *top &= 0xFF >> spare_bits);
        }
        keep_one_if_all_equal(&mut bytes, layout.byte_width());
        Self(Attribute::intern(cx, AttrData::DenseElements { ty, bytes: bytes.into() }))
    }

    pub(crate) fn of_strings(cx: &Context, ty: ShapedType, mut strings: Vec<Identifier>) -> Self {
        keep_one_if_all_equal(&mut strings, 1);
        Self(Attribute::intern(cx, AttrData::DenseStrings { ty, strings: strings.into() }))
    }

    /// The number of elements, or `u64::MAX` if there are more.
    pub fn len(self, cx: &Context) -> u64 {
        self.ty(cx).element_count(cx).expect("dense elements have a static shape")
    }

    /// Whether there are no elements.
    pub fn is_empty(self, cx: &Context) -> bool {
        self.len(cx) == 0
    }

    /// Whether one stored value stands for every element.
    pub fn is_splat(self, cx: &Context) -> bool {
        match self.numbers(cx) {
            Some((layout, bytes)) => bytes.len() == layout.byte_width(),
            None => self.strings(cx).len() == 1,
        }
    }

    /// The stored numbers, each little-endian and padded to whole bytes, or `None` for strings.
    /// A splat stores one element.
    pub fn bytes(self, cx: &Context) -> Option<&[u8]> {
        match self.storage(cx) {
            AttrData::DenseElements { bytes, .. } => Some(bytes),
            _ => None,
        }
    }

    /// Each element in row-major order, in the form that [`Self::new`] takes.
    pub fn values(self, cx: &Context) -> impl Iterator<Item = Attribute> {
        self.stored_positions(cx).map(move |position| self.stored_value(cx, position))
    }

    /// The one of [`Self::values`] at `position`, if there are that many.
    pub fn get(self, cx: &Context, position: u64) -> Option<Attribute> {
        let stored = if self.is_splat(cx) { 0 } else { position as usize };
        (position < self.len(cx)).then(|| self.stored_value(cx, stored))
    }

    fn stored_value(self, cx: &Context, position: usize) -> Attribute {
        let Some((layout, bytes)) = self.numbers(cx) else {
            let string = StringAttr::from_identifier(cx, self.strings(cx)[position]);
            return string.with_type(cx, self.ty(cx).element_type(cx)).into();
        };
        let (element, size) =
            (&bytes[position * layout.byte_width()..], layout.scalar.byte_width());
        let part =
            |at: usize| layout.scalar.attribute(cx, layout.scalar_type, &element[at..][..size]);
        if layout.is_complex { ArrayAttr::new(cx, &[part(0), part(size)]).into() } else { part(0) }
    }

    /// Each element as [`IntegerAttr::value`] reads it, or `None` unless the elements are integers.
    pub fn integers(self, cx: &Context) -> Option<impl Iterator<Item = i64>> {
        let (format, bytes) = (IntFormat::of(self.ty(cx).element_type(cx), cx)?, self.bytes(cx)?);
        let size = format.byte_width();
        Some(
            self.stored_positions(cx)
                .map(move |at| format.read(&bytes[at * size..][..size]).low_bits()),
        )
    }

    /// Each element as [`FloatAttr::value`] reads it, or `None` unless the elements are floats.
    pub fn floats(self, cx: &Context) -> Option<impl Iterator<Item = f64>> {
        let (kind, bytes) =
            (self.ty(cx).element_type(cx).cast::<FloatType>(cx)?.kind(cx), self.bytes(cx)?);
        let size = Scalar::Float(kind).byte_width();
        Some(
            self.stored_positions(cx)
                .map(move |at| kind.decode(Scalar::float_bits(&bytes[at * size..][..size]))),
        )
    }

    pub(crate) fn numbers(self, cx: &Context) -> Option<(ElementLayout, &[u8])> {
        ElementLayout::of(self.ty(cx), cx).zip(self.bytes(cx))
    }

    pub(crate) fn strings(self, cx: &Context) -> &[Identifier] {
        stored!(self, cx, AttrData::DenseStrings { strings, .. } => strings)
    }

    fn stored_positions(self, cx: &Context) -> impl Iterator<Item = usize> + use<> {
        let is_splat = self.is_splat(cx);
        (0..self.len(cx)).map(move |index| if is_splat { 0 } else { index as usize })
    }
}

fn static_count(ty: ShapedType, cx: &Context) -> Result<u64, Invalid> {
    ty.element_count(cx).ok_or_else(|| Invalid::new("elements literal type must have static shape"))
}

fn keep_one_if_all_equal<T: PartialEq>(items: &mut Vec<T>, size: usize) {
    if items.len() > size && items[size..] == items[..items.len() - size] {
        items.truncate(size);
    }
}

impl SparseElementsAttr {
    /// The constant that is zero but for `values`, whose positions are the rows of `indices`.
    ///
    /// # Panics
    /// If the shapes disagree, or a position lies outside `ty`.
    #[track_caller]
    pub fn new(
        cx: &Context,
        ty: impl Into<ShapedType>,
        indices: DenseElementsAttr,
        values: DenseElementsAttr,
    ) -> Self {
        valid(Self::try_new(cx, ty, indices, values))
    }

    /// Like [`Self::new`], with an error in place of the panic.
    pub fn try_new(
        cx: &Context,
        ty: impl Into<ShapedType>,
        indices: DenseElementsAttr,
        values: DenseElementsAttr,
    ) -> Result<Self, Invalid> {
        let ty = ty.into();
        static_count(ty, cx)?;
        let [shape, index_shape, value_shape] =
            [ty, indices.ty(cx), values.ty(cx)].map(|ty| ty.shape(cx).unwrap_or_default());
        let &[count] = value_shape else {
            return Err(Invalid::new("expected 1-d tensor for sparse element values"));
        };
        if index_shape != [count, shape.len() as i64]
            && (index_shape != [count] || shape.len() != 1)
        {
            return Err(Invalid(format!(
                "expected shape ({shape:?}); inferred shape of indices literal ({index_shape:?}); \
                 inferred shape of values literal ({value_shape:?})"
            )));
        }
        let coordinates =
            indices.integers(cx).filter(|_| indices.ty(cx).element_type(cx) == Type::I64);
        let mut coordinates =
            coordinates.ok_or_else(|| Invalid::new("sparse indices must be of type 'i64'"))?;
        let rows = if indices.is_splat(cx) || shape.is_empty() { count.min(1) } else { count };
        for row in 0..rows {
            let position: Vec<_> =
                coordinates.by_ref().take(shape.len()).map(|at| at as u64).collect();
            if position.iter().zip(shape).any(|(&at, &size)| at >= size as u64) {
                return Err(Invalid(format!(
                    "sparse index #{row} is not contained within the value shape, \
                     with index={position:?}, and type='{}'",
                    ty.display(cx)
                )));
            }
        }
        Ok(Self(Attribute::intern(cx, AttrData::Sparse { ty, indices, values })))
    }

    /// The position of each value, one to a row.
    pub fn indices(self, cx: &Context) -> DenseElementsAttr {
        stored!(self, cx, AttrData::Sparse { indices, .. } => *indices)
    }

    /// The elements that are not zero.
    pub fn values(self, cx: &Context) -> DenseElementsAttr {
        stored!(self, cx, AttrData::Sparse { values, .. } => *values)
    }
}
