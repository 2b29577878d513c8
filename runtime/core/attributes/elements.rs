//! Constants of shaped types.

mod layout;
mod slices;
mod sparse;

pub(crate) use self::layout::{ElementLayout, Scalar};
use super::{ArrayAttr, AttrData, Attribute, DenseResourceElementsAttr, IntFormat, StringAttr};
use crate::intern::{stored, views};
use crate::invalid::{Invalid, valid};
use crate::types::{FloatType, ShapedType};
use crate::{Context, Identifier};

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

    /// Each element as [`IntegerAttr::wrapping_i64`](super::IntegerAttr::wrapping_i64) reads it, or `None` unless the
    /// elements are integers. [`values`](Self::values) gives wider ones whole.
    pub fn integers(self, cx: &Context) -> Option<impl Iterator<Item = i64>> {
        let (format, bytes) = (IntFormat::of(self.ty(cx).element_type(cx), cx)?, self.bytes(cx)?);
        let size = format.byte_width();
        Some(
            self.stored_positions(cx)
                .map(move |at| format.read(&bytes[at * size..][..size]).low_bits()),
        )
    }

    /// Each element as [`FloatAttr::value`](super::FloatAttr::value) reads it, or `None` unless the elements are floats.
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
