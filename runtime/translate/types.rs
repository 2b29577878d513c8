//! The spelling of types, names and strings.

use std::fmt::Write;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Translator, list, when};
use crate::dialects::llvm::{
    LLVMArrayType, LLVMFunctionType, LLVMLabelType, LLVMMetadataType, LLVMPPCFP128Type,
    LLVMPointerType, LLVMStructType, LLVMTargetExtType, LLVMTokenType, LLVMVoidType,
    LLVMX86AMXType,
};
use crate::types::{FloatKind, FloatType, IntegerType, VectorType};
use crate::{Context, Type, match_view};

#[derive(Default)]
pub(super) struct Types {
    spellings: FxHashMap<Type, Rc<str>>,
    /// The identified structs whose fields are being spelled.
    open: FxHashSet<Type>,
    /// A line for each identified struct.
    pub definitions: String,
    /// Why the op at hand cannot be translated, if one of its types is to blame.
    pub refusal: Option<String>,
}

/// `"text"`, with each byte that is not plain written as `\XX`.
pub(super) fn string(text: impl AsRef<[u8]>) -> String {
    let mut out = String::with_capacity(text.as_ref().len() + 2);
    out.push('"');
    for &byte in text.as_ref() {
        match byte {
            b' '..=b'~' if byte != b'"' && byte != b'\\' => out.push(byte.into()),
            _ => _ = write!(out, "\\{byte:02X}"),
        }
    }
    out + "\""
}

/// `name` after its sigil, in quotes if it needs them.
pub(super) fn name(sigil: char, name: impl AsRef<[u8]>) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '.' | '-');
    match str::from_utf8(name.as_ref()) {
        Ok(name)
            if name.chars().all(is_plain) && name.starts_with(|c: char| !c.is_ascii_digit()) =>
        {
            [&*sigil.encode_utf8(&mut [0; 4]), name].concat()
        }
        _ => format!("{sigil}{}", string(name)),
    }
}

/// A float's name as a type, and its name in that of an intrinsic.
fn float_names(cx: &Context, ty: Type) -> Option<(&'static str, &'static str)> {
    if ty.is::<LLVMPPCFP128Type>(cx) {
        return Some(("ppc_fp128", "ppcf128"));
    }
    match ty.cast::<FloatType>(cx)?.kind(cx) {
        FloatKind::F16 => Some(("half", "f16")),
        FloatKind::BF16 => Some(("bfloat", "bf16")),
        FloatKind::F32 => Some(("float", "f32")),
        FloatKind::F64 => Some(("double", "f64")),
        FloatKind::F80 => Some(("x86_fp80", "f80")),
        FloatKind::F128 => Some(("fp128", "f128")),
        _ => None,
    }
}

/// Whether an instruction with a result of this type may have fast-math flags.
pub(super) fn is_made_of_floats(cx: &Context, ty: Type) -> bool {
    match_view!(
        cx,
        match ty {
            LLVMArrayType(array) => {
                let element = array.element_type(cx);
                !element.is::<LLVMStructType>(cx) && is_made_of_floats(cx, element)
            }
            LLVMStructType(record) => match record.fields(cx) {
                [first, rest @ ..]
                    if record.name(cx).is_none() && rest.iter().all(|it| it == first) =>
                {
                    float_names(cx, first.element_type_or_self(cx)).is_some()
                }
                _ => false,
            },
            _ => float_names(cx, ty.element_type_or_self(cx)).is_some(),
        }
    )
}

/// Whether the size of `ty` is known only at run time.
pub(super) fn is_scalable(cx: &Context, ty: Type) -> bool {
    let is_vector = |ty: &Type| ty.cast::<VectorType>(cx).is_some_and(|it| it.is_scalable(cx));
    match_view!(
        cx,
        match ty {
            LLVMArrayType(array) => is_scalable(cx, array.element_type(cx)),
            LLVMStructType(record) => record.fields(cx).iter().any(is_vector),
            _ => is_vector(&ty),
        }
    )
}

/// What `ty` adds to the name of an intrinsic that is overloaded on it.
pub(super) fn mangle(cx: &Context, ty: Type) -> String {
    let all = |types: &[Type], before: &str| -> String {
        types.iter().map(|&ty| before.to_owned() + &mangle(cx, ty)).collect()
    };
    match_view!(
        cx,
        match ty {
            LLVMPointerType(pointer) => format!("p{}", pointer.address_space(cx)),
            VectorType(vector) => {
                let lanes = vector.shape(cx).first().unwrap_or(&1);
                let element = mangle(cx, ty.element_type_or_self(cx));
                format!("{}v{lanes}{element}", when(vector.is_scalable(cx), "nx"))
            }
            LLVMArrayType(array) => {
                format!("a{}{}", array.num_elements(cx), mangle(cx, array.element_type(cx)))
            }
            LLVMStructType(record) => match record.name(cx) {
                Some(name) => format!("s_{}s", name.value(cx)),
                None => format!("sl_{}s", all(record.fields(cx), "")),
            },
            LLVMTargetExtType(target) => {
                let numbers: String =
                    target.int_params(cx).iter().map(|n| format!("_{n}")).collect();
                format!(
                    "t{}{}{numbers}t",
                    target.ext_type_name(cx),
                    all(&target.type_params(cx), "_")
                )
            }
            LLVMX86AMXType(_) => "x86amx".to_owned(),
            LLVMVoidType(_) => "isVoid".to_owned(),
            _ => match float_names(cx, ty) {
                Some((_, name)) => name.to_owned(),
                None => ty.display(cx).to_string().replace("!llvm.", ""),
            },
        }
    )
}

impl Translator<'_> {
    /// How LLVM IR spells a type.
    pub fn ty(&self, ty: impl Into<Type>) -> Rc<str> {
        let ty = ty.into();
        if let Some(known) = self.types.borrow().spellings.get(&ty) {
            return known.clone();
        }
        let Some(spelling) = self.spell(ty).map(Rc::<str>::from) else {
            let why =
                format!("uses the type '{}', which LLVM IR does not have", ty.display(self.cx));
            self.types.borrow_mut().refusal.get_or_insert(why);
            return "void".into();
        };
        self.types.borrow_mut().spellings.insert(ty, spelling.clone());
        spelling
    }

    fn spell(&self, ty: Type) -> Option<String> {
        let cx = self.cx;
        Some(match_view!(
            cx,
            match ty {
                IntegerType(integer) =>
                    format!("i{}", Some(integer.width(cx)).filter(|&it| it > 0)?),
                LLVMPointerType(pointer) => match pointer.address_space(cx) {
                    0 => "ptr".to_owned(),
                    space => format!("ptr addrspace({space})"),
                },
                VectorType(vector) => {
                    let &[lanes] = vector.shape(cx) else { return None };
                    let element = self.ty(ty.element_type_or_self(cx));
                    format!("<{}{lanes} x {element}>", when(vector.is_scalable(cx), "vscale x "))
                }
                LLVMArrayType(array) => {
                    format!("[{} x {}]", array.num_elements(cx), self.ty(array.element_type(cx)))
                }
                LLVMStructType(record) => self.spell_struct(record)?,
                LLVMFunctionType(function) => {
                    let params = function.params(cx).into_iter().map(|ty| self.ty(ty));
                    let params = list(params.chain(function.var_arg(cx).then(|| "...".into())));
                    format!("{} ({params})", self.ty(function.return_type(cx)))
                }
                LLVMTargetExtType(target) => {
                    let types =
                        target.type_params(cx).into_iter().map(|ty| self.ty(ty).to_string());
                    let numbers =
                        target.int_params(cx).into_iter().map(|number| number.to_string());
                    let name = std::iter::once(string(target.ext_type_name(cx)));
                    format!("target({})", list(name.chain(types).chain(numbers)))
                }
                LLVMVoidType(_) => "void".to_owned(),
                LLVMTokenType(_) => "token".to_owned(),
                LLVMLabelType(_) => "label".to_owned(),
                LLVMMetadataType(_) => "metadata".to_owned(),
                LLVMX86AMXType(_) => "x86_amx".to_owned(),
                _ => float_names(cx, ty)?.0.to_owned(),
            }
        ))
    }

    /// No struct of LLVM's holds itself.
    fn spell_struct(&self, record: LLVMStructType) -> Option<String> {
        let cx = self.cx;
        if !self.types.borrow_mut().open.insert(*record) {
            return None;
        }
        let fields = list(record.fields(cx).iter().map(|&field| self.ty(field)));
        let mut types = self.types.borrow_mut();
        types.open.remove(&*record);
        let body = match record.is_packed(cx) {
            _ if record.is_opaque(cx) => "opaque".to_owned(),
            true => format!("<{{ {fields} }}>"),
            false => format!("{{ {fields} }}"),
        };
        let Some(own) = record.name(cx) else { return Some(body) };
        let own = name('%', own.identifier(cx).as_bytes(cx));
        _ = writeln!(types.definitions, "{own} = type {body}");
        Some(own)
    }
}
