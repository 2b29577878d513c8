//! C++ functions that many dialects' constraints call, so that nobody has to write their helpers.
//!
//! Those about LLVM's types go by name, and so work whether `llvm` is bundled, imported or only carried as text.

use rustc_hash::FxHashSet;

use super::{Datum, Function, give, take};
use crate::attributes::IntegerAttr;
use crate::def::Code;
use crate::types::{
    ComplexType, FloatKind, FloatType, IntegerType, OpaqueType, ShapedType, TupleType, VectorType,
};
use crate::{Context, Element, Operation, Result, Type};

macro_rules! known {
    ($($(#[$doc:meta])* fn $name:ident($cx:ident, $ty:ident) -> $result:ty $body:block)*) => {
        $($(#[$doc])* pub fn $name($cx: &Context, $ty: Type) -> $result $body)*

        fn function(name: &str) -> Option<Function> {
            match name {
                $(stringify!($name) => Some(|cx, arguments| give($name(cx, take(cx, arguments, 0)?))),)*
                _ => None,
            }
        }
    };
}

/// What the runtime lends under this name.
pub(crate) fn named(name: &str) -> Option<Code> {
    Some(match name {
        "no_check" => Code::Check(|_, _, _| Ok(())),
        "verify_tile_id" => Code::Check(|cx, op, _| verify_tile_id(cx, op)),
        // The schema passes the subclasses after the helper's own argument.
        "is_of_subclass" => Code::Function(|cx, given| {
            give(is_of_subclass(cx, take(cx, given, 0)?, &take::<Vec<_>>(cx, given, 1)?))
        }),
        "llvm_pointer" => Code::Function(|cx, _| give(llvm_pointer(cx))),
        "llvm_pointer_in" => {
            Code::Function(|cx, given| give(llvm_pointer_in(cx, take(cx, given, 0)?)))
        }
        _ => Code::Function(function(name)?),
    })
}

/// Each subclass is named as in text, such as `fir.box`.
pub fn is_of_subclass(cx: &Context, ty: Type, subclasses: &[&str]) -> bool {
    name(cx, ty).is_some_and(|(dialect, mnemonic)| {
        subclasses.iter().any(|it| it.split_once('.') == Some((dialect, mnemonic)))
    })
}

pub fn llvm_pointer(cx: &Context) -> Option<Type> {
    Type::parse(cx, "!llvm.ptr").ok()
}

pub fn llvm_pointer_in(cx: &Context, address_space: i64) -> Option<Type> {
    match address_space {
        0 => llvm_pointer(cx),
        _ => Type::parse(cx, &format!("!llvm.ptr<{address_space}>")).ok(),
    }
}

fn verify_tile_id(cx: &Context, op: Operation) -> Result {
    match op.attribute(cx, "tile_id").and_then(|id| id.cast::<IntegerAttr>(cx)) {
        Some(id) if id.ty(cx) != Type::I32 => {
            Err(op.error(cx, "tile ID should be a 32-bit signless integer"))
        }
        _ => Ok(()),
    }
}

known! {
    /// `i1`, in the shape of `ty` if it has one.
    fn i1_same_shape(cx, ty) -> Option<Type> {
        let i1 = Type::integer(cx, 1);
        ty.cast::<ShapedType>(cx).map_or(Some(i1), |shaped| Some(shaped.with_element_type(cx, i1).ok()?.into()))
    }

    fn is_float_complex(cx, ty) -> bool {
        ty.cast::<ComplexType>(cx).is_some_and(|complex| complex.element_type(cx).is::<FloatType>(cx))
    }

    /// Whether LLVM IR has this kind of type, whatever it holds.
    fn is_compatible_outer_type(cx, ty) -> bool {
        match ty.cast::<VectorType>(cx) {
            Some(vector) => vector.shape(cx).len() == 1,
            None => is_number(cx, ty) || llvm_name(cx, ty).is_some() || is_foreign_pointer(cx, ty),
        }
    }

    /// Whether LLVM IR has this type and all that it holds.
    fn is_compatible_type(cx, ty) -> bool {
        let (mut pending, mut seen) = (vec![ty], FxHashSet::default());
        while let Some(ty) = pending.pop() {
            if !is_compatible_outer_type(cx, ty) {
                return false;
            }
            pending.extend(members(cx, ty).into_iter().filter(|&member| seen.insert(member)));
        }
        true
    }

    fn is_scalable_vector_type(cx, ty) -> bool {
        ty.cast::<VectorType>(cx).is_some_and(|vector| vector.is_scalable(cx))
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

/// The types directly in one of LLVM's. Those of a struct may be kept in a tuple, or in its mutable part.
fn members(cx: &Context, ty: Type) -> Vec<Type> {
    let is_struct = is_llvm_struct_type(cx, ty);
    let body = is_struct.then(|| ty.mutable_part(cx)).flatten();
    let (mut pending, mut found) = (Vec::from_iter(body.map(Element::Attribute)), Vec::new());
    Element::Type(ty).for_each_part(cx, |part| pending.push(part));
    while let Some(part) = pending.pop() {
        match part {
            Element::Type(fields)
                if is_struct && let Some(fields) = fields.cast::<TupleType>(cx) =>
            {
                found.extend(fields.types(cx));
            }
            Element::Type(member) => found.push(member),
            Element::Attribute(_) => part.for_each_part(cx, |inner| pending.push(inner)),
        }
    }
    found
}

fn is_number(cx: &Context, ty: Type) -> bool {
    ty.cast::<IntegerType>(cx).is_some_and(|integer| integer.is_signless(cx))
        || is_compatible_floating_point_type(cx, ty)
}

/// A pointer of the `ptr` dialect is LLVM's too if its memory space says so, which only C++ can ask.
fn is_foreign_pointer(cx: &Context, ty: Type) -> bool {
    ty.dialect(cx) == "ptr"
}

/// The dialect and the mnemonic.
fn name(cx: &Context, ty: Type) -> Option<(&str, &str)> {
    let defined = ty.data(cx).map(|(def, _)| (def.dialect, def.mnemonic));
    defined.or_else(|| Datum::Type(ty).carried(cx))
}

fn llvm_name(cx: &Context, ty: Type) -> Option<&str> {
    name(cx, ty).and_then(|(dialect, mnemonic)| (dialect == "llvm").then_some(mnemonic))
}
