//! Which types LLVM IR has, and what they may hold.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::{
    Helpers, LLVMArrayType, LLVMFunctionType, LLVMLabelType, LLVMMetadataType, LLVMPPCFP128Type,
    LLVMPointerType, LLVMStructType, LLVMTargetExtType, LLVMTokenType, LLVMVoidType, LlvmDialect,
    quoted,
};
use crate::attributes::{StringAttr, TypeAttr, UnitAttr};
use crate::hooks::VerifyParameters;
use crate::types::{FloatKind, FloatType, IntegerType, OpaqueType, TupleType, VectorType};
use crate::{Cache, Context, Dialect, Invalid, Type, match_view};

impl LLVMPointerType {
    /// `!llvm.ptr`, in the default address space.
    pub fn generic(cx: &Context) -> Self {
        Self::new(cx, None)
    }
}

impl LLVMFunctionType {
    /// The return type, unless that is `void`.
    pub fn result_type(self, cx: &Context) -> Option<Type> {
        Some(self.return_type(cx)).filter(|ty| !ty.is::<LLVMVoidType>(cx))
    }
}

impl LLVMStructType {
    /// `!llvm.struct<(fields)>`
    ///
    /// # Panics
    /// If a struct cannot hold one of the fields.
    #[track_caller]
    pub fn literal(cx: &Context, fields: &[Type]) -> Self {
        Self::new(cx, None, Some(TupleType::new(cx, fields)), false)
    }

    /// The struct of this name. It is opaque until [`set_body`](Self::set_body) gives it fields.
    pub fn identified(cx: &Context, name: &str) -> Self {
        Self::new(cx, Some(StringAttr::new(cx, name)), None, false)
    }

    /// Gives an identified struct its fields. It can have only one body, which may be given again.
    pub fn set_body(self, cx: &Context, fields: &[Type], is_packed: bool) -> Result<(), Invalid> {
        let body = Self::try_new(cx, None, Some(TupleType::new(cx, fields)), is_packed)?;
        let body = TypeAttr::new(cx, body).into();
        match self.name(cx).map(|_| self.set_mutable_part(cx, body)) {
            Some(kept) if kept == body => Ok(()),
            Some(_) => Err(Invalid::new("identified type already used with a different body")),
            None => Err(Invalid::new("only an identified struct can be given a body")),
        }
    }

    /// Says that an identified struct will never have a body. Gives whether that can still be said.
    pub(super) fn keep_opaque(self, cx: &Context) -> bool {
        self.set_mutable_part(cx, UnitAttr::new(cx).into()).is::<UnitAttr>(cx)
    }

    /// The literal struct with the same fields.
    fn body(self, cx: &Context) -> Option<Self> {
        match self.name(cx) {
            None => Some(self),
            Some(_) => self.mutable_part(cx)?.cast::<TypeAttr>(cx)?.value(cx).cast(cx),
        }
    }

    /// The types of the fields. An opaque struct has none.
    pub fn fields(self, cx: &Context) -> &[Type] {
        let fields = self.body(cx).and_then(|body| body.literal_fields(cx));
        fields.map_or(&[], |fields| fields.types(cx))
    }

    /// Whether the fields have no padding between them.
    pub fn is_packed(self, cx: &Context) -> bool {
        self.body(cx).is_some_and(|body| body.literal_packed(cx))
    }

    /// Whether this is an identified struct with no body.
    pub fn is_opaque(self, cx: &Context) -> bool {
        self.body(cx).is_none()
    }
}

impl LLVMTargetExtType {
    /// Whether it may be in a global and be zero, as SPIR-V's types may.
    pub(super) fn has_constants(self, cx: &Context) -> bool {
        self.ext_type_name(cx).starts_with("spirv.")
    }

    pub(super) fn fits_in_memory(self, cx: &Context) -> bool {
        self.has_constants(cx) || self.ext_type_name(cx) == "aarch64.svcount"
    }
}

pub(super) fn is_float(cx: &Context, ty: Type) -> bool {
    use FloatKind::{BF16, F16, F32, F64, F80, F128};
    let kind = ty.cast::<FloatType>(cx).map(|float| float.kind(cx));
    matches!(kind, Some(BF16 | F16 | F32 | F64 | F80 | F128)) || ty.is::<LLVMPPCFP128Type>(cx)
}

pub(super) fn is_scalable(cx: &Context, ty: Type) -> bool {
    ty.cast::<VectorType>(cx).is_some_and(|vector| vector.is_scalable(cx))
}

/// Whether LLVM IR has this kind of type, whatever it holds.
pub(super) fn is_compatible_kind(cx: &Context, ty: Type) -> bool {
    match_view!(
        cx,
        match ty {
            IntegerType(integer) => integer.is_signless(cx),
            VectorType(vector) => vector.shape(cx).len() == 1,
            OpaqueType(_) => false,
            _ => is_float(cx, ty) || ty.dialect(cx) == LlvmDialect::NAME,
        }
    )
}

/// Whether LLVM IR has this type and all that it holds.
pub fn is_compatible(cx: &Context, ty: Type) -> bool {
    if let Some(integer) = ty.cast::<IntegerType>(cx) {
        return integer.is_signless(cx);
    }
    if ty.is::<LLVMPointerType>(cx) {
        return true;
    }
    let known = &cx.extension::<Compatible>().0;
    if known.get(ty).is_some() {
        return true;
    }
    let (mut pending, mut seen) = (SmallVec::<[Type; 16]>::from_elem(ty, 1), FxHashSet::default());
    while let Some(ty) = pending.pop() {
        if !is_compatible_kind(cx, ty) {
            return false;
        }
        match_view!(
            cx,
            match ty {
                VectorType(_) => pending.push(ty.element_type_or_self(cx)),
                LLVMArrayType(array) => pending.push(array.element_type(cx)),
                LLVMStructType(record) => {
                    if record.name(cx).is_none() || seen.insert(record) {
                        pending.extend_from_slice(record.fields(cx));
                    }
                }
                LLVMTargetExtType(target) => pending.extend(target.type_params(cx)),
                LLVMFunctionType(function) => {
                    pending
                        .extend(function.params(cx).into_iter().chain([function.return_type(cx)]));
                }
                _ => {}
            }
        );
    }
    // A named struct may get its body later.
    if seen.is_empty() {
        known.get_or_insert_with(ty, || ());
    }
    true
}

/// The types that have proved compatible. Each op on a memref's descriptor asks about the whole struct.
#[derive(Default)]
struct Compatible(Cache<Type, ()>);

/// Whether a value of this type can be loaded and stored.
pub fn is_loadable(cx: &Context, ty: Type) -> bool {
    match_view!(
        cx,
        match ty {
            LLVMVoidType(_) => false,
            LLVMFunctionType(_) => false,
            LLVMStructType(record) => !record.is_opaque(cx),
            LLVMTargetExtType(target) => target.fits_in_memory(cx),
            _ => is_compatible_kind(cx, ty),
        }
    )
}

/// Whether this is one of the types that have no values in memory.
pub(super) fn is_abstract(cx: &Context, ty: Type) -> bool {
    ty.is::<LLVMVoidType>(cx)
        || ty.is::<LLVMLabelType>(cx)
        || ty.is::<LLVMMetadataType>(cx)
        || ty.is::<LLVMTokenType>(cx)
}

fn can_be_part(cx: &Context, ty: Type) -> bool {
    !is_abstract(cx, ty) && !ty.is::<LLVMFunctionType>(cx)
}

/// The type that `position` leads to in nested structs and arrays, as for `llvm.extractvalue`.
pub fn part_type(cx: &Context, container: Type, position: &[i64]) -> Result<Type, Invalid> {
    position.iter().try_fold(container, |ty, &index| {
        let at = u64::try_from(index).unwrap_or(u64::MAX);
        let part = match_view!(
            cx,
            match ty {
                LLVMArrayType(array) =>
                    (at < array.num_elements(cx)).then(|| array.element_type(cx)),
                LLVMStructType(record) => record.fields(cx).get(at as usize).copied(),
                _ => {
                    let found = quoted(cx, ty);
                    let message = format!("expected LLVM IR structure/array type, got: {found}");
                    return Err(Invalid::new(message));
                }
            }
        );
        part.ok_or_else(|| Invalid::new(format_args!("position out of bounds: {index}")))
    })
}

fn refuse(cx: &Context, role: &str, found: Option<Type>) -> Result<(), Invalid> {
    found.map_or(Ok(()), |ty| {
        Err(Invalid::new(format_args!("invalid {role} type: {}", quoted(cx, ty))))
    })
}

impl VerifyParameters for LLVMArrayType {
    fn verify_parameters(self, cx: &Context) -> Result<(), Invalid> {
        let element = Some(self.element_type(cx));
        refuse(cx, "array element", element.filter(|&ty| !can_be_part(cx, ty)))
    }
}

impl VerifyParameters for LLVMStructType {
    fn verify_parameters(self, cx: &Context) -> Result<(), Invalid> {
        match (self.name(cx), self.literal_fields(cx)) {
            (Some(_), None) if !self.literal_packed(cx) => Ok(()),
            (None, Some(fields)) => {
                let wrong = fields.types(cx).iter().copied().find(|&ty| !can_be_part(cx, ty));
                refuse(cx, "LLVM structure element", wrong)
            }
            _ => Err(Invalid::new("a struct has either a name or literal fields")),
        }
    }
}

impl VerifyParameters for LLVMFunctionType {
    fn verify_parameters(self, cx: &Context) -> Result<(), Invalid> {
        let result = Some(self.return_type(cx)).filter(|ty| {
            ty.is::<Self>(cx) || ty.is::<LLVMMetadataType>(cx) || ty.is::<LLVMLabelType>(cx)
        });
        refuse(cx, "function result", result)?;
        let is_wrong = |ty: &Type| ty.is::<Self>(cx) || ty.is::<LLVMVoidType>(cx);
        refuse(cx, "function argument", self.params(cx).into_iter().find(is_wrong))
    }
}

impl Helpers for LlvmDialect {
    fn val_and_bool_struct_type(cx: &Context, ty: Type) -> Option<Type> {
        let fields = TupleType::new(cx, &[ty, Type::integer(cx, 1)]);
        LLVMStructType::try_new(cx, None, Some(fields), false).ok().map(Type::from)
    }
}
