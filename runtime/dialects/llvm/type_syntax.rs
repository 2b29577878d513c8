//! The text of the dialect's types.

use super::directives::PrettyLLVMType;
use super::{
    LLVMFunctionType, LLVMPPCFP128Type, LLVMStructType, LLVMTargetExtType, LlvmDialect,
    is_compatible,
};
use crate::attributes::{StringAttr, TypeAttr};
use crate::hooks::Syntax;
use crate::text::{Delimiter, Parser, Printer};
use crate::types::TupleType;
use crate::{Dialect, Result, Type};

/// Explains what stands where one of the dialect's mnemonics should.
pub(super) fn refuse_unknown(p: &mut Parser<'_>) -> Result<Type> {
    let start = p.offset();
    let message = match p.optional_ty()? {
        Some(_) => "unexpected type, expected keyword".to_owned(),
        None => format!("unknown LLVM type: {}", p.keyword()?),
    };
    Err(p.error_at(start, message))
}

/// A type inside one of the dialect's, where `!llvm.` may be left out.
fn parse_inner(p: &mut Parser<'_>) -> Result<Type> {
    match p.optional_ty()? {
        Some(ty) => Ok(ty),
        None => p.unprefixed_type::<LlvmDialect>(),
    }
}

fn print_inner(p: &mut Printer<'_>, ty: Type) {
    // MLIR counts `ppc_fp128` among the builtin floats here, and keeps the prefix of what holds another dialect's type.
    let cx = p.cx();
    let is_own = ty.dialect(cx) == LlvmDialect::NAME
        && !ty.is::<LLVMPPCFP128Type>(cx)
        && is_compatible(cx, ty);
    if is_own { p.unprefixed_type(ty) } else { p.ty(ty) }
}

impl Syntax for PrettyLLVMType {
    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        Ok(Self { element_type: parse_inner(p)? })
    }

    fn print(&self, p: &mut Printer<'_>) {
        print_inner(p, self.element_type);
    }
}

impl Syntax for LLVMFunctionType {
    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        let start = p.offset();
        p.expect("<")?;
        let (result, mut params, mut is_variadic) = (parse_inner(p)?, Vec::new(), false);
        p.comma_separated(Delimiter::Paren, |p| {
            if is_variadic {
                return Err(p.error("expected ')' after '...'"));
            }
            is_variadic = p.eat("...");
            if !is_variadic {
                params.push(parse_inner(p)?);
            }
            Ok(())
        })?;
        p.expect(">")?;
        Self::try_new(p.cx(), result, &params, is_variadic).map_err(|why| p.error_at(start, why))
    }

    fn print(&self, p: &mut Printer<'_>) {
        let cx = p.cx();
        p.text("<");
        print_inner(p, self.return_type(cx));
        p.text(" (");
        let params = self.params(cx).into_iter().map(Some);
        p.comma_separated(params.chain(self.var_arg(cx).then_some(None)), |p, param| match param {
            Some(ty) => print_inner(p, ty),
            None => p.text("..."),
        });
        p.text(")>");
    }
}

/// `packed (i8, i32)>`
fn parse_body(p: &mut Parser<'_>) -> Result<(Vec<Type>, bool)> {
    let is_packed = p.eat("packed");
    let fields = p.comma_separated(Delimiter::Paren, parse_inner)?;
    p.expect(">").map(|()| (fields, is_packed))
}

/// What follows `<"name"`.
fn parse_identified(p: &mut Parser<'_>, record: LLVMStructType) -> Result {
    let (start, key) = (p.offset(), TypeAttr::new(p.cx(), record));
    match (p.eat(">"), p.is_within(key)) {
        (true, true) => return Ok(()),
        (true, false) => {
            return Err(
                p.error_at(start, "struct without a body only allowed in a recursive struct")
            );
        }
        (false, true) => {
            return Err(p.error_at(start, "identifier already used for an enclosing struct"));
        }
        (false, false) => p.expect(",")?,
    }
    // Of two bodies that differ, the one that comes second in the file is the mistake.
    if record.mutable_part(p.cx()).is_none() {
        p.in_turn()?;
    }
    let start = p.offset();
    if p.eat("opaque") {
        p.expect(">")?;
        return match record.keep_opaque(p.cx()) {
            true => Ok(()),
            false => Err(p.error_at(start, "redeclaring defined struct as opaque")),
        };
    }
    let (fields, is_packed) = p.within(key, parse_body)?;
    record.set_body(p.cx(), &fields, is_packed).map_err(|why| p.error_at(start, why))
}

impl Syntax for LLVMStructType {
    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        let start = p.offset();
        p.expect("<")?;
        if let Some(name) = p.optional_string()? {
            let record = Self::new(p.cx(), Some(StringAttr::new(p.cx(), &name)), None, false);
            return parse_identified(p, record).map(|()| record);
        }
        if p.at("opaque") {
            return Err(p.error("only identified structs can be opaque"));
        }
        let (fields, is_packed) = parse_body(p)?;
        Self::try_new(p.cx(), None, Some(TupleType::new(p.cx(), &fields)), is_packed)
            .map_err(|why| p.error_at(start, why))
    }

    fn print(&self, p: &mut Printer<'_>) {
        let cx = p.cx();
        let body = |p: &mut Printer<'_>| {
            p.text(if self.is_packed(cx) { "packed (" } else { "(" });
            p.comma_separated(self.fields(cx).iter().copied(), print_inner);
            p.text(")");
        };
        p.text("<");
        if let Some(name) = self.name(cx) {
            let key = TypeAttr::new(cx, *self);
            p.string(name.identifier(cx).as_bytes(cx));
            if self.is_opaque(cx) {
                p.text(", opaque");
            } else if !p.is_within(key) {
                p.text(", ");
                p.within(key, body);
            }
        } else {
            body(p);
        }
        p.text(">");
    }
}

impl Syntax for LLVMTargetExtType {
    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        p.expect("<")?;
        let (name, mut types, mut numbers) = (p.string()?, Vec::new(), Vec::new());
        while p.eat(",") {
            match p.optional_integer()? {
                Some(number) => numbers.push(number),
                None if numbers.is_empty() => types.push(parse_inner(p)?),
                None => {
                    return Err(p.error("failed to parse parameter list for target extension type"));
                }
            }
        }
        p.expect(">")?;
        Ok(Self::new(p.cx(), &name, &types, &numbers))
    }

    fn print(&self, p: &mut Printer<'_>) {
        let cx = p.cx();
        p.text("<");
        p.string(self.ext_type_name(cx));
        for ty in self.type_params(cx) {
            p.text(", ");
            p.ty(ty);
        }
        self.int_params(cx).iter().for_each(|number| p.display(format_args!(", {number}")));
        p.text(">");
    }
}
