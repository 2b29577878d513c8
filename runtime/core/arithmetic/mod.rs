//! Arithmetic on constants, for folds: integers of any width, floats of any format, and vectors and tensors of them.
//!
//! ```
//! use opgen_runtime::arithmetic::{self, Bits};
//! use opgen_runtime::{Attribute, Context, Type};
//!
//! let cx = Context::new();
//! let ty = Type::parse(&cx, "vector<2xi8>")?;
//! let a = Attribute::parse(&cx, "dense<[100, 7]> : vector<2xi8>")?;
//! let b = Attribute::parse(&cx, "dense<100> : vector<2xi8>")?;
//! let sum = arithmetic::map(&cx, ty, [a, b], |[a, b]: [Bits; 2]| Some(&a + &b)).unwrap();
//! assert_eq!(sum.display(&cx).to_string(), "dense<[-56, 107]> : vector<2xi8>");
//! # Ok::<(), opgen_runtime::Diagnostic>(())
//! ```

mod bits;
mod element;
mod real;

pub use num_bigint::BigInt;

pub use self::bits::Bits;
pub use self::element::Element;
pub use self::real::{Real, Rounding};
use crate::attributes::DenseElementsAttr;
use crate::types::{BaseMemRefType, ShapedType};
use crate::{Attribute, Context, Type};

/// Whether `attribute` is `#ub.poison`.
pub fn is_poison(cx: &Context, attribute: Attribute) -> bool {
    attribute.data(cx).is_some_and(|(def, _)| (def.dialect, def.mnemonic) == ("ub", "poison"))
}

/// The width of an integer, an `index` or a float, or of the elements of a shaped type. An `index` has 64 bits.
pub fn element_width(cx: &Context, ty: Type) -> Option<u32> {
    crate::attributes::Scalar::of(ty.element_type_or_self(cx), cx).map(|scalar| scalar.width())
}

/// The number that `attribute` is, or that all its elements are.
pub fn uniform<T: Element>(cx: &Context, attribute: Attribute) -> Option<T> {
    match attribute.cast::<DenseElementsAttr>(cx) {
        Some(elements) if elements.is_splat(cx) => {
            T::read(cx, elements.ty(cx).element_type(cx), elements.bytes(cx)?)
        }
        Some(_) => None,
        None => T::from_attribute(cx, attribute),
    }
}

/// The constant of type `ty` that is `value`, or all of whose elements are. There is none if the shape is not static.
pub fn splat<T: Element>(cx: &Context, ty: Type, value: T) -> Option<Attribute> {
    let Some(shaped) = ty.cast::<ShapedType>(cx) else { return value.to_attribute(cx, ty) };
    let mut bytes = Vec::new();
    value.write(cx, shaped.element_type(cx), &mut bytes)?;
    dense(cx, shaped, bytes)
}

/// The constant of type `ty` that `compute` makes of `operands`, element by element.
///
/// An operand that is poison is the result. There is no result if an operand is not made of `T`, or if `compute` gives
/// none for some element.
pub fn map<const N: usize, T: Element, R: Element>(
    cx: &Context,
    ty: Type,
    operands: [Attribute; N],
    mut compute: impl FnMut([T; N]) -> Option<R>,
) -> Option<Attribute> {
    if let Some(&poison) = operands.iter().find(|&&operand| is_poison(cx, operand)) {
        return Some(poison);
    }
    if let Some(numbers) = all(operands.map(|operand| uniform(cx, operand))) {
        return splat(cx, ty, compute(numbers)?);
    }
    let shaped = ty.cast::<ShapedType>(cx)?;
    let operands = all(operands.map(|operand| {
        let elements = operand.cast::<DenseElementsAttr>(cx)?;
        let (layout, bytes) = elements.numbers(cx)?;
        let fits = elements.ty(cx).shape(cx) == shaped.shape(cx) && !layout.is_complex;
        fits.then_some((layout, bytes, usize::from(!elements.is_splat(cx))))
    }))?;
    let mut result = Vec::new();
    for index in 0..usize::try_from(shaped.element_count(cx)?).ok()? {
        let numbers = operands.map(|(layout, bytes, stride)| {
            let size = layout.byte_width();
            T::read(cx, layout.scalar_type, &bytes[index * stride * size..][..size])
        });
        compute(all(numbers)?)?.write(cx, shaped.element_type(cx), &mut result)?;
    }
    dense(cx, shaped, result)
}

/// A memref is memory and not a value, so no computed constant has that type.
fn dense(cx: &Context, ty: ShapedType, bytes: Vec<u8>) -> Option<Attribute> {
    let elements = DenseElementsAttr::from_bytes(cx, ty, bytes).ok()?;
    (!ty.is::<BaseMemRefType>(cx)).then(|| elements.into())
}

fn all<const N: usize, T>(items: [Option<T>; N]) -> Option<[T; N]> {
    items.iter().all(Option::is_some).then(|| items.map(Option::unwrap))
}
