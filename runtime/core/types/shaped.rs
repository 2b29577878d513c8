//! Vectors, tensors and memrefs.

use super::{Type, TypeData};
use crate::attributes::{AffineMapAttr, AttrData, IntegerAttr};
use crate::intern::{stored, views};
use crate::invalid::{Invalid, valid};
use crate::{Attribute, Context};

views! { Type:
    /// `vector<4x[8]xf32>`
    VectorType = |ty, cx| matches!(ty.storage(cx), TypeData::Vector { .. });
    /// `tensor<4x?xf32>`
    RankedTensorType = |ty, cx| matches!(ty.storage(cx), TypeData::RankedTensor { .. });
    /// `tensor<*xf32>`
    UnrankedTensorType = |ty, cx| matches!(ty.storage(cx), TypeData::UnrankedTensor { .. });
    /// `memref<4x?xf32, strided<[?, 1]>, 3>`
    MemRefType = |ty, cx| matches!(ty.storage(cx), TypeData::MemRef { .. });
    /// `memref<*xf32>`
    UnrankedMemRefType = |ty, cx| matches!(ty.storage(cx), TypeData::UnrankedMemRef { .. });
    /// A ranked or unranked tensor type.
    TensorType = |ty, cx| (ty.is::<RankedTensorType>(cx) || ty.is::<UnrankedTensorType>(cx));
    /// A ranked or unranked memref type.
    BaseMemRefType = |ty, cx| (ty.is::<MemRefType>(cx) || ty.is::<UnrankedMemRefType>(cx));
    /// Any vector, tensor or memref type.
    ShapedType = |ty, cx| (ty.element_type_or_self(cx) != ty);
}

macro_rules! shaped {
    ($($view:ident: $($union:ident)*;)*) => {$(
        impl $view {
            /// The type of each element.
            pub fn element_type(self, cx: &Context) -> Type {
                self.element_type_or_self(cx)
            }
        }

        $(impl From<$view> for $union {
            fn from(view: $view) -> Self {
                Self(view.0)
            }
        })*
    )*};
}

shaped! {
    VectorType: ShapedType;
    RankedTensorType: ShapedType TensorType;
    UnrankedTensorType: ShapedType TensorType;
    MemRefType: ShapedType BaseMemRefType;
    UnrankedMemRefType: ShapedType BaseMemRefType;
    TensorType: ShapedType;
    BaseMemRefType: ShapedType;
    ShapedType: ;
}

impl ShapedType {
    /// Stands for a size, stride or offset that is known only at run time, and is spelled `?`.
    pub const DYNAMIC: i64 = i64::MIN;

    /// The size of each dimension, or `None` if the type is unranked.
    pub fn shape(self, cx: &Context) -> Option<&[i64]> {
        match self.storage(cx) {
            TypeData::Vector { shape, .. }
            | TypeData::RankedTensor { shape, .. }
            | TypeData::MemRef { shape, .. } => Some(shape),
            _ => None,
        }
    }

    /// The number of dimensions, or `None` if the type is unranked.
    pub fn rank(self, cx: &Context) -> Option<usize> {
        self.shape(cx).map(<[i64]>::len)
    }

    /// Whether the type is ranked and every size is known.
    pub fn has_static_shape(self, cx: &Context) -> bool {
        self.shape(cx).is_some_and(|shape| !shape.contains(&Self::DYNAMIC))
    }

    /// The number of elements of a static shape, or `u64::MAX` if there are more.
    pub fn element_count(self, cx: &Context) -> Option<u64> {
        let mut sizes = self.shape(cx)?.iter();
        sizes.try_fold(1u64, |count, &size| Some(count.saturating_mul(size.try_into().ok()?)))
    }

    /// The same type with other elements.
    pub fn with_element_type(
        self,
        cx: &Context,
        element: impl Into<Type>,
    ) -> Result<Self, Invalid> {
        let element = element.into();
        Ok(match self.storage(cx) {
            TypeData::Vector { shape, scalable, .. } => {
                VectorType::try_new(cx, shape, element, scalable)?.into()
            }
            TypeData::RankedTensor { shape, encoding, .. } => {
                RankedTensorType::try_new(cx, shape, element, *encoding)?.into()
            }
            TypeData::MemRef { shape, layout, space, .. } => {
                MemRefType::try_new(cx, shape, element, *layout, *space)?.into()
            }
            TypeData::UnrankedMemRef { space, .. } => {
                UnrankedMemRefType::try_new(cx, element, *space)?.into()
            }
            _ => UnrankedTensorType::try_new(cx, element)?.into(),
        })
    }
}

impl VectorType {
    /// A vector with no scalable dimension.
    ///
    /// # Panics
    /// If a size is not positive, or a vector cannot hold `element`.
    #[track_caller]
    pub fn new(cx: &Context, shape: &[i64], element: impl Into<Type>) -> Self {
        valid(Self::try_new(cx, shape, element, &vec![false; shape.len()]))
    }

    /// A vector whose dimensions are scalable where `scalable` says so.
    pub fn try_new(
        cx: &Context,
        shape: &[i64],
        element: impl Into<Type>,
        scalable: &[bool],
    ) -> Result<Self, Invalid> {
        let element = element.into();
        if !is_scalar(element, cx) && !element.may_have_trait(cx, "VectorElementTypeInterface") {
            return Err(Invalid::new(
                "failed to verify 'elementType': VectorElementTypeInterface instance",
            ));
        }
        if shape.iter().any(|&size| size <= 0) {
            let sizes: Vec<_> = shape.iter().map(i64::to_string).collect();
            let sizes = sizes.join(", ");
            return Err(Invalid(format!(
                "vector types must have positive constant sizes but got {sizes}"
            )));
        }
        if scalable.len() != shape.len() {
            let (flags, rank) = (scalable.len(), shape.len());
            return Err(Invalid(format!("number of dims must match, got {flags} and {rank}")));
        }
        let data = TypeData::Vector { shape: shape.into(), element, scalable: scalable.into() };
        Ok(Self(Type::intern(cx, data)))
    }

    /// The size of each dimension.
    pub fn shape(self, cx: &Context) -> &[i64] {
        stored!(self, cx, TypeData::Vector { shape, .. } => shape)
    }

    /// For each dimension, whether its size is multiplied by a constant of the target.
    pub fn scalable_dims(self, cx: &Context) -> &[bool] {
        stored!(self, cx, TypeData::Vector { scalable, .. } => scalable)
    }

    /// Whether any dimension is scalable.
    pub fn is_scalable(self, cx: &Context) -> bool {
        self.scalable_dims(cx).contains(&true)
    }
}

impl RankedTensorType {
    /// A tensor with no encoding. A size may be [`ShapedType::DYNAMIC`].
    ///
    /// # Panics
    /// If another size is negative, or a tensor cannot hold `element`.
    #[track_caller]
    pub fn new(cx: &Context, shape: &[i64], element: impl Into<Type>) -> Self {
        valid(Self::try_new(cx, shape, element, None))
    }

    /// A tensor that may have an encoding.
    pub fn try_new(
        cx: &Context,
        shape: &[i64],
        element: impl Into<Type>,
        encoding: Option<Attribute>,
    ) -> Result<Self, Invalid> {
        check_sizes(shape, "invalid tensor dimension size")?;
        let element = tensor_element(element.into(), cx)?;
        Ok(Self(Type::intern(
            cx,
            TypeData::RankedTensor { shape: shape.into(), element, encoding },
        )))
    }

    /// The size of each dimension.
    pub fn shape(self, cx: &Context) -> &[i64] {
        stored!(self, cx, TypeData::RankedTensor { shape, .. } => shape)
    }

    /// The attribute that says how the elements are laid out, if any.
    pub fn encoding(self, cx: &Context) -> Option<Attribute> {
        stored!(self, cx, TypeData::RankedTensor { encoding, .. } => *encoding)
    }
}

impl UnrankedTensorType {
    /// A tensor of any shape.
    ///
    /// # Panics
    /// If a tensor cannot hold `element`.
    #[track_caller]
    pub fn new(cx: &Context, element: impl Into<Type>) -> Self {
        valid(Self::try_new(cx, element))
    }

    /// Like [`Self::new`], with an error in place of the panic.
    pub fn try_new(cx: &Context, element: impl Into<Type>) -> Result<Self, Invalid> {
        let element = tensor_element(element.into(), cx)?;
        Ok(Self(Type::intern(cx, TypeData::UnrankedTensor { element })))
    }
}

impl MemRefType {
    /// A row-major memref in the default memory space. A size may be [`ShapedType::DYNAMIC`].
    ///
    /// # Panics
    /// If another size is negative, or a memref cannot hold `element`.
    #[track_caller]
    pub fn new(cx: &Context, shape: &[i64], element: impl Into<Type>) -> Self {
        valid(Self::try_new(cx, shape, element, None, None))
    }

    /// A memref that may have a layout (an affine map or strides) and a memory space.
    pub fn try_new(
        cx: &Context,
        shape: &[i64],
        element: impl Into<Type>,
        layout: Option<Attribute>,
        memory_space: Option<Attribute>,
    ) -> Result<Self, Invalid> {
        let element = memref_element(element.into(), cx)?;
        check_sizes(shape, "invalid memref size")?;
        if let Some(layout) = layout {
            check_layout(layout, shape.len(), cx)?;
        }
        let is_identity = |map: AffineMapAttr| map.is_identity(cx);
        let layout = layout.filter(|layout| !layout.cast(cx).is_some_and(is_identity));
        let space = explicit_space(memory_space, cx)?;
        Ok(Self(Type::intern(cx, TypeData::MemRef { shape: shape.into(), element, layout, space })))
    }

    /// The size of each dimension.
    pub fn shape(self, cx: &Context) -> &[i64] {
        stored!(self, cx, TypeData::MemRef { shape, .. } => shape)
    }

    /// The layout, unless it is the default, which is the identity map.
    pub fn layout(self, cx: &Context) -> Option<Attribute> {
        stored!(self, cx, TypeData::MemRef { layout, .. } => *layout)
    }

    /// The memory space, unless it is the default, which is the integer zero.
    pub fn memory_space(self, cx: &Context) -> Option<Attribute> {
        BaseMemRefType::from(self).memory_space(cx)
    }
}

impl UnrankedMemRefType {
    /// A memref of any shape, in the default memory space.
    ///
    /// # Panics
    /// If a memref cannot hold `element`.
    #[track_caller]
    pub fn new(cx: &Context, element: impl Into<Type>) -> Self {
        valid(Self::try_new(cx, element, None))
    }

    /// A memref of any shape that may have a memory space.
    pub fn try_new(
        cx: &Context,
        element: impl Into<Type>,
        memory_space: Option<Attribute>,
    ) -> Result<Self, Invalid> {
        let element = memref_element(element.into(), cx)?;
        let space = explicit_space(memory_space, cx)?;
        Ok(Self(Type::intern(cx, TypeData::UnrankedMemRef { element, space })))
    }

    /// The memory space, unless it is the default, which is the integer zero.
    pub fn memory_space(self, cx: &Context) -> Option<Attribute> {
        BaseMemRefType::from(self).memory_space(cx)
    }
}

impl BaseMemRefType {
    /// The memory space, unless it is the default, which is the integer zero.
    pub fn memory_space(self, cx: &Context) -> Option<Attribute> {
        stored!(self, cx, TypeData::MemRef { space, .. } | TypeData::UnrankedMemRef { space, .. } => *space)
    }

    pub(crate) fn can_hold(element: Type, cx: &Context) -> bool {
        is_scalar(element, cx)
            || matches!(element.storage(cx), TypeData::Complex(_) | TypeData::Vector { .. })
            || element.is::<Self>(cx)
            || element.may_have_trait(cx, "MemRefElementTypeInterface")
    }
}

impl TensorType {
    pub(crate) fn can_hold(element: Type, cx: &Context) -> bool {
        use TypeData::{Complex, Dialect, Opaque, Vector};
        is_scalar(element, cx)
            || matches!(
                element.storage(cx),
                Complex(_) | Vector { .. } | Opaque { .. } | Dialect(..)
            )
    }
}

fn is_scalar(ty: Type, cx: &Context) -> bool {
    matches!(ty.storage(cx), TypeData::Integer { .. } | TypeData::Index | TypeData::Float(_))
}

fn check_sizes(shape: &[i64], message: &str) -> Result<(), Invalid> {
    let is_size = |&size: &i64| size >= 0 || size == ShapedType::DYNAMIC;
    if shape.iter().all(is_size) { Ok(()) } else { Err(Invalid::new(message)) }
}

fn tensor_element(element: Type, cx: &Context) -> Result<Type, Invalid> {
    if !TensorType::can_hold(element, cx) {
        return Err(Invalid(format!("invalid tensor element type: '{}'", element.display(cx))));
    }
    Ok(element)
}

fn memref_element(element: Type, cx: &Context) -> Result<Type, Invalid> {
    if !BaseMemRefType::can_hold(element, cx) {
        return Err(Invalid::new("invalid memref element type"));
    }
    Ok(element)
}

fn check_layout(layout: Attribute, rank: usize, cx: &Context) -> Result<(), Invalid> {
    match layout.storage(cx) {
        AttrData::AffineMap { dims, .. } if *dims as usize != rank => Err(Invalid(format!(
            "memref layout mismatch between rank and affine map: {rank} != {dims}"
        ))),
        AttrData::StridedLayout { strides, .. } if strides.len() != rank => {
            Err(Invalid::new("expected the number of strides to match the rank"))
        }
        AttrData::Opaque { .. } => Ok(()),
        _ if layout.is_memref_layout(cx) => Ok(()),
        _ => Err(Invalid(format!("{} is not a memref layout", layout.display(cx)))),
    }
}

/// Checks a memory space, and drops the default one.
fn explicit_space(space: Option<Attribute>, cx: &Context) -> Result<Option<Attribute>, Invalid> {
    use AttrData::{Dialect, Dictionary, Integer, Opaque, String};
    let Some(space) = space else { return Ok(None) };
    match space.storage(cx) {
        Integer { .. } if IntegerAttr(space).to_i128(cx) == Some(0) => Ok(None),
        Integer { .. } | String { .. } | Dictionary(_) | Opaque { .. } | Dialect(..) => {
            Ok(Some(space))
        }
        _ => Err(Invalid::new("unsupported memory space Attribute")),
    }
}
