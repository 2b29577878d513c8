//! The text and the checks of the dialect's attributes.

use super::constants::{parse_bits, print_bits};
use super::directives::TBAAMembers;
use super::{
    AliasScopeAttr, ConstantRangeAttr, DIExpressionAttr, DIExpressionElemAttr, DwarfEncoding,
    DwarfOperation, ModuleFlagAttr, ModuleFlagCGProfileEntryAttr, ModuleFlagProfileSummaryAttr,
    TBAAMemberAttr, TBAANodeAttr, TargetFeaturesAttr,
};
use crate::attributes::{ArrayAttr, DistinctAttr, IntegerAttr, StringAttr};
use crate::hooks::{Syntax, VerifyParameters};
use crate::text::{Delimiter, Parser, Printer};
use crate::{Context, Invalid, Result};

fn ensure(condition: bool, message: &str) -> Result<(), Invalid> {
    if condition { Ok(()) } else { Err(Invalid::new(message)) }
}

impl Syntax for ConstantRangeAttr {
    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        p.expect("<")?;
        let ty = p.ty()?;
        let mut bound = || p.expect(",").and_then(|()| parse_bits(p, ty));
        let (lower, upper) = (bound()?, bound()?);
        p.expect(">").map(|()| Self::new(p.cx(), lower, upper))
    }

    fn print(&self, p: &mut Printer<'_>) {
        let cx = p.cx();
        let (lower, upper) = (self.lower(cx), self.upper(cx));
        p.display(format_args!("<{}, ", lower.ty(cx).display(cx)));
        p.comma_separated([*lower, *upper], print_bits);
        p.text(">");
    }
}

impl VerifyParameters for ConstantRangeAttr {
    fn verify_parameters(self, cx: &Context) -> Result<(), Invalid> {
        let (lower, upper) = (self.lower(cx).ty(cx), self.upper(cx).ty(cx));
        ensure(lower == upper, "expected lower and upper to have matching bitwidths")
    }
}

impl VerifyParameters for TargetFeaturesAttr {
    fn verify_parameters(self, cx: &Context) -> Result<(), Invalid> {
        self.features(cx).into_iter().map(|feature| feature.value(cx)).try_for_each(|feature| {
            ensure(!feature.is_empty(), "target features can not be null or empty")?;
            ensure(feature.starts_with(['+', '-']), "target features must start with '+' or '-'")?;
            ensure(!feature.contains(','), "target features can not contain ','")
        })
    }
}

impl VerifyParameters for ModuleFlagAttr {
    fn verify_parameters(self, cx: &Context) -> Result<(), Invalid> {
        let value = self.value(cx);
        match self.key(cx).value(cx) {
            "CG Profile" => ensure(
                value.cast::<ArrayAttr>(cx).is_some_and(|entries| {
                    entries.values(cx).iter().all(|it| it.is::<ModuleFlagCGProfileEntryAttr>(cx))
                }),
                "'CG Profile' key expects an array of '#llvm.cgprofile_entry'",
            ),
            "ProfileSummary" => ensure(
                value.is::<ModuleFlagProfileSummaryAttr>(cx),
                "'ProfileSummary' key expects a '#llvm.profile_summary' attribute",
            ),
            _ if value.is::<IntegerAttr>(cx) || value.is::<StringAttr>(cx) => Ok(()),
            key => Err(Invalid::new(format_args!(
                "only integer and string values are currently supported for unknown key '\"{key}\"'"
            ))),
        }
    }
}

impl VerifyParameters for AliasScopeAttr {
    fn verify_parameters(self, cx: &Context) -> Result<(), Invalid> {
        let id = self.id(cx);
        // The misspelling is MLIR's, and tests match on it.
        ensure(
            id.is::<StringAttr>(cx) || id.is::<DistinctAttr>(cx),
            "id of an alias scope must be a StringAttr or a DistrinctAttr",
        )
    }
}

/// `<#type, offset>`, or a whole `#llvm.tbaa_member`.
fn parse_member(p: &mut Parser<'_>) -> Result<TBAAMemberAttr> {
    if !p.eat("<") {
        return p.attribute_as();
    }
    let (start, node) = (p.offset(), p.attribute()?);
    if node.interface::<dyn TBAANodeAttr>(p.cx()).is_none() {
        return Err(p.error_at(start, "invalid kind of attribute specified"));
    }
    p.expect(",")?;
    let offset = p.integer()?;
    p.expect(">").map(|()| TBAAMemberAttr::new(p.cx(), node, offset))
}

impl Syntax for TBAAMembers {
    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        Ok(Self { members: p.comma_separated(Delimiter::Braces, parse_member)? })
    }

    fn print(&self, p: &mut Printer<'_>) {
        p.text("{");
        p.comma_separated(&self.members, |p, &member| p.stripped_attribute(member));
        p.text("}");
    }
}

/// `DW_OP_name` or `DW_OP_name(1, 2)`
fn parse_step(p: &mut Parser<'_>) -> Result<DIExpressionElemAttr> {
    let (start, name) = (p.offset(), p.keyword()?);
    let opcode = DwarfOperation::from_spelling(name).ok_or_else(|| {
        p.error_at(start, format_args!("invalid debug info operation encoding name: {name}"))
    })?;
    let argument = |p: &mut Parser<'_>| {
        let start = p.offset();
        match p.peek_keyword().filter(|_| opcode == DwarfOperation::LlvmConvert) {
            Some(_) => {
                let name = p.keyword()?;
                DwarfEncoding::from_spelling(name).map(|encoding| encoding as u64).ok_or_else(
                    || {
                        p.error_at(
                            start,
                            format_args!("encountered unknown attribute encoding \"{name}\""),
                        )
                    },
                )
            }
            // A negative operand of `DW_OP_consts` is held as its two's complement.
            None => match p.optional_integer::<i128>()? {
                Some(n) if (i64::MIN.into()..=u64::MAX.into()).contains(&n) => Ok(n as u64),
                _ => Err(p.error_at(start, "expected integer operand")),
            },
        }
    };
    let arguments =
        if p.at("(") { p.comma_separated(Delimiter::Paren, argument)? } else { Vec::new() };
    Ok(DIExpressionElemAttr::new(p.cx(), opcode, Some(&arguments)))
}

fn print_step(p: &mut Printer<'_>, step: DIExpressionElemAttr) {
    let (opcode, arguments) = (step.opcode(p.cx()), step.arguments(p.cx()));
    p.display(opcode);
    if arguments.is_empty() {
        return;
    }
    p.text("(");
    p.comma_separated(arguments.into_iter().enumerate(), |p, (index, argument)| {
        let is_encoding = opcode == DwarfOperation::LlvmConvert && index > 0;
        match DwarfEncoding::from_value(argument).filter(|_| is_encoding) {
            Some(encoding) => p.display(encoding),
            None => p.display(argument),
        }
    });
    p.text(")");
}

impl Syntax for DIExpressionElemAttr {
    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        p.expect("<")?;
        let step = parse_step(p)?;
        p.expect(">").map(|()| step)
    }

    fn print(&self, p: &mut Printer<'_>) {
        p.text("<");
        print_step(p, *self);
        p.text(">");
    }
}

impl Syntax for DIExpressionAttr {
    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        p.expect("<")?;
        let steps =
            if p.at("[") { p.comma_separated(Delimiter::Square, parse_step)? } else { Vec::new() };
        p.expect(">").map(|()| Self::new(p.cx(), Some(&steps)))
    }

    fn print(&self, p: &mut Printer<'_>) {
        let steps = self.operations(p.cx());
        if steps.is_empty() {
            return p.text("<>");
        }
        p.text("<[");
        p.comma_separated(steps, print_step);
        p.text("]>");
    }
}
