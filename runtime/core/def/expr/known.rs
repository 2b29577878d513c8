//! C++ functions that many dialects' constraints call, so that nobody has to write their helpers.
//!
//! Those about LLVM's types go by name, and so work whether `llvm` is bundled, imported or only carried as text.

use super::{Datum, Function, give, take};
use crate::attributes::IntegerAttr;
use crate::types::{FloatKind, FloatType, IntegerType, OpaqueType, ShapedType, VectorType};
use crate::{Context, Type};

macro_rules! known {
    ($($(#[$doc:meta])* fn $name:ident($cx:ident, $ty:ident) -> $result:ty $body:block)*) => {
        $($(#[$doc])* pub fn $name($cx: &Context, $ty: Type) -> $result $body)*

        pub(crate) fn named(name: &str) -> Option<Function> {
            match name {
                $(stringify!($name) => Some(|cx, arguments| give($name(cx, take(cx, arguments, 0)?))),)*
                _ => None,
            }
        }
    };
}

known! {
    /// `i1`, in the shape of `ty` if it has one.
    fn i1_same_shape(cx, ty) -> Option<Type> {
        let i1 = Type::integer(cx, 1);
        ty.cast::<ShapedType>(cx).map_or(Some(i1), |shaped| Some(shaped.with_element_type(cx, i1).ok()?.into()))
    }

    /// Whether LLVM IR has this kind of type, whatever it holds.
    fn is_compatible_outer_type(cx, ty) -> bool {
        match ty.cast::<VectorType>(cx) {
            Some(vector) => vector.shape(cx).len() == 1,
            None => is_number(cx, ty) || llvm_name(cx, ty).is_some() || is_foreign_pointer(cx, ty),
        }
    }

    fn is_compatible_vector_type(cx, ty) -> bool {
        let element = ty.element_type_or_self(cx);
        ty.cast::<VectorType>(cx).is_some_and(|vector| vector.shape(cx).len() == 1)
            && (is_number(cx, element) || is_llvm_pointer_type(cx, element) || is_foreign_pointer(cx, element))
    }

    fn is_compatible_floating_point_type(cx, ty) -> bool {
        use FloatKind::{BF16, F16, F32, F64, F80, F128};
        let kind = ty.cast::<FloatType>(cx).map(|float| float.kind(cx));
        matches!(kind, Some(BF16 | F16 | F32 | F64 | F80 | F128)) || llvm_name(cx, ty) == Some("ppc_fp128")
    }

    fn is_llvm_array_type(cx, ty) -> bool { llvm_name(cx, ty) == Some("array") }
    fn is_llvm_function_type(cx, ty) -> bool { llvm_name(cx, ty) == Some("func") }
    fn is_llvm_pointer_type(cx, ty) -> bool { llvm_name(cx, ty) == Some("ptr") }
    fn is_llvm_struct_type(cx, ty) -> bool { llvm_name(cx, ty) == Some("struct") }
    fn is_llvm_token_type(cx, ty) -> bool { llvm_name(cx, ty) == Some("token") }
    fn is_llvm_void_type(cx, ty) -> bool { llvm_name(cx, ty) == Some("void") }

    fn llvm_pointer_type_address_space(cx, ty) -> i64 {
        let stored = || (*ty.data(cx)?.1.first()?)?.cast::<IntegerAttr>(cx).map(|space| space.wrapping_u64(cx) as i64);
        let written = || ty.cast::<OpaqueType>(cx)?.body(cx).split(['<', '>']).nth(1)?.trim().parse().ok();
        stored().or_else(written).unwrap_or(0)
    }
}

fn is_number(cx: &Context, ty: Type) -> bool {
    ty.cast::<IntegerType>(cx).is_some_and(|integer| integer.is_signless(cx))
        || is_compatible_floating_point_type(cx, ty)
}

/// A pointer of the `ptr` dialect is LLVM's too if its memory space says so, which only C++ can ask.
fn is_foreign_pointer(cx: &Context, ty: Type) -> bool {
    ty.dialect(cx) == "ptr"
}

fn llvm_name(cx: &Context, ty: Type) -> Option<&str> {
    let defined = ty.data(cx).map(|(def, _)| (def.dialect, def.mnemonic));
    let (dialect, mnemonic) = defined.or_else(|| Datum::Type(ty).carried(cx))?;
    (dialect == "llvm").then_some(mnemonic)
}
