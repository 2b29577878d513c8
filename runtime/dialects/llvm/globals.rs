//! Global variables, aliases, comdats, and the other ops that stand directly in a module.

use std::fmt::Display;

use super::constants::{is_zero, string_type};
use super::directives::LLVMLinkage;
use super::function::eat_case;
use super::types::{is_abstract, is_compatible_kind};
use super::{
    AliasOp, ComdatOp, ComdatSelectorOp, GlobalOp, LLVMArrayType, LLVMPointerType,
    LLVMTargetExtType, Linkage, LinkageAttr, LinkerOptionsOp, ModuleFlagAttr, ModuleFlagsOp,
    UnnamedAddr, Visibility, is_module, quoted,
};
use crate::attributes::{IntegerAttr, StringAttr, SymbolRefAttr, TypeAttr, UnitAttr};
use crate::dialects::verifying::{ensure, ensure_at};
use crate::hooks::{OpSyntax, Syntax, Verify, VerifyRegions};
use crate::text::{Parser, Printer, RegionOptions};
use crate::{Context, Operation, OperationState, Region, Result, Type, Value};

/// Reads the words before a name: linkage, visibility, `unnamed_addr`, and `flags`, each with its attribute.
pub(super) fn parse_placement(
    p: &mut Parser<'_>,
    state: &mut OperationState,
    flags: &[(&str, &str)],
) -> Result {
    let LLVMLinkage { linkage } = LLVMLinkage::parse(p)?;
    let visibility = eat_case(p, Visibility::from_spelling)?.unwrap_or(Visibility::Default);
    let mut unnamed = None;
    loop {
        if let Some(&(_, name)) = flags.iter().find(|(word, _)| p.eat(word)) {
            state.set_attribute(p.cx(), name, UnitAttr::new(p.cx()));
        } else if unnamed.is_none()
            && let Some(case) = eat_case(p, UnnamedAddr::from_spelling)?
        {
            unnamed = Some(case);
        } else {
            break;
        }
    }
    let cx = p.cx();
    let case = |number: i64| IntegerAttr::new(cx, Type::integer(cx, 64), number);
    state.set_attribute(cx, "linkage", LinkageAttr::new(cx, linkage));
    state.set_attribute(cx, "visibility_", case(visibility as i64));
    state.set_attribute(cx, "unnamed_addr", case(unnamed.unwrap_or(UnnamedAddr::None) as i64));
    Ok(())
}

/// Writes ` word`, unless there is none or it is spelled as nothing.
pub(super) fn print_word(p: &mut Printer<'_>, word: Option<impl Display>) {
    if let Some(word) = word.map(|word| word.to_string()).filter(|word| !word.is_empty()) {
        p.display(format_args!(" {word}"));
    }
}

pub(super) fn print_name(p: &mut Printer<'_>, op: Operation) {
    let cx = p.cx();
    let name = op.attribute(cx, "sym_name").and_then(|name| name.cast::<StringAttr>(cx));
    p.text(" ");
    p.symbol_name(name.map_or(&[][..], |name| name.identifier(cx).as_bytes(cx)));
}

impl Syntax for LLVMLinkage {
    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        Ok(Self { linkage: eat_case(p, Linkage::from_spelling)?.unwrap_or(Linkage::External) })
    }

    fn print(&self, p: &mut Printer<'_>) {
        p.display(self.linkage);
    }
}

pub(super) fn parse_comdat(p: &mut Parser<'_>, state: &mut OperationState) -> Result {
    if p.eat("comdat") {
        p.expect("(")?;
        let selector: SymbolRefAttr = p.attribute_as()?;
        state.set_attribute(p.cx(), "comdat", selector);
        p.expect(")")?;
    }
    Ok(())
}

pub(super) fn print_comdat(p: &mut Printer<'_>, selector: Option<SymbolRefAttr>) {
    if let Some(selector) = selector {
        p.text(" comdat(");
        p.attribute(selector);
        p.text(")");
    }
}

pub(super) fn verify_comdat(
    cx: &Context,
    op: Operation,
    selector: Option<SymbolRefAttr>,
) -> Result {
    let is_found = |name| op.resolve_symbol_as::<ComdatSelectorOp>(cx, name).is_some();
    ensure_at(cx, op, selector.is_none_or(is_found), "expected comdat symbol")
}

const THREAD_LOCAL: (&str, &str) = ("thread_local", "thread_local_");
const PLACEMENT: [&str; 5] =
    ["sym_name", "linkage", "visibility_", "thread_local_", "unnamed_addr"];

/// `: type { ... }`, of which the region may be missing, and the type too if there is a `string`.
fn parse_type_and_region(
    p: &mut Parser<'_>,
    state: &mut OperationState,
    name: &str,
    string: Option<StringAttr>,
) -> Result {
    let (ty, region) = match (&*p.optional_colon_types()?, string) {
        (&[ty], _) => (ty, p.optional_region(&[])?),
        ([], Some(string)) => (string_type(p.cx(), string), None),
        ([], None) => {
            return Err(p.error_at(p.name_offset(), "type can only be omitted for string globals"));
        }
        _ => return Err(p.error_at(p.name_offset(), "expected zero or one type")),
    };
    state.set_attribute(p.cx(), name, TypeAttr::new(p.cx(), ty));
    state.add_region(region.unwrap_or_else(|| Region::new(p.cx_mut())));
    Ok(())
}

fn print_type_and_region(p: &mut Printer<'_>, ty: Type, region: Region) {
    p.text(" : ");
    p.ty(ty);
    if !region.is_empty(p.cx()) {
        p.text(" ");
        p.region(region, RegionOptions::new().entry_arguments(false));
    }
}

impl OpSyntax for GlobalOp {
    fn parse(p: &mut Parser<'_>, state: &mut OperationState) -> Result {
        parse_placement(p, state, &[THREAD_LOCAL, ("constant", "constant")])?;
        let name = p.symbol_name()?;
        state.set_attribute(p.cx(), Self::SYM_NAME_ATTR, name);
        p.expect("(")?;
        let value = if p.at(")") { None } else { Some(p.attribute()?) };
        p.expect(")")?;
        if let Some(value) = value {
            state.set_attribute(p.cx(), Self::VALUE_ATTR, value);
        }
        parse_comdat(p, state)?;
        state.add_attributes(p.attr_dict()?);
        let string = value.and_then(|value| value.cast(p.cx()));
        parse_type_and_region(p, state, Self::GLOBAL_TYPE_ATTR, string)
    }

    fn print(self, p: &mut Printer<'_>) {
        let cx = p.cx();
        print_word(p, Some(self.linkage(cx)));
        print_word(p, Some(self.visibility(cx)));
        print_word(p, self.thread_local(cx).then_some(THREAD_LOCAL.0));
        print_word(p, self.unnamed_addr(cx));
        print_word(p, self.constant(cx).then_some("constant"));
        print_name(p, *self);
        p.text("(");
        self.value(cx).into_iter().for_each(|value| p.attribute(value));
        p.text(")");
        print_comdat(p, self.comdat(cx));
        p.attr_dict(
            *self,
            &[&PLACEMENT[..], &["global_type", "constant", "value", "comdat"]].concat(),
        );
        if !self.value(cx).is_some_and(|value| value.is::<StringAttr>(cx)) {
            print_type_and_region(p, self.global_type(cx), self.initializer(cx));
        }
    }
}

fn verify_in_module(cx: &Context, op: Operation) -> Result {
    let is_placed = op.parent_op(cx).is_none_or(|parent| is_module(cx, parent));
    ensure(cx, op, is_placed, "must appear at the module level")
}

fn can_be_global(cx: &Context, ty: Type) -> bool {
    is_compatible_kind(cx, ty) && !is_abstract(cx, ty)
}

impl Verify for GlobalOp {
    fn verify_op(self, cx: &Context) -> Result {
        let (ty, value, linkage) = (self.global_type(cx), self.value(cx), self.linkage(cx));
        ensure(
            cx,
            self,
            can_be_global(cx, ty),
            "expects type to be a valid element type for an LLVM global",
        )?;
        verify_in_module(cx, *self)?;
        ensure(
            cx,
            self,
            value.and_then(|value| value.cast(cx)).is_none_or(|text| string_type(cx, text) == ty),
            "requires an i8 array type of the length equal to that of the string attribute",
        )?;
        if let Some(target) = ty.cast::<LLVMTargetExtType>(cx) {
            ensure(
                cx,
                self,
                target.has_constants(cx),
                "this target extension type cannot be used in a global",
            )?;
            ensure(
                cx,
                self,
                value.is_none(),
                "global with target extension type can only be initialized with zero-initializer",
            )?;
        }
        let is_mergeable = linkage != Linkage::Common || value.is_none_or(|it| is_zero(cx, it));
        ensure(cx, self, is_mergeable, "expected zero value for 'common' linkage")?;
        let can_append = linkage != Linkage::Appending || ty.is::<LLVMArrayType>(cx);
        ensure(cx, self, can_append, "expected array type for 'appending' linkage")?;
        verify_comdat(cx, *self, self.comdat(cx))?;
        let is_aligned = self.alignment(cx).is_none_or(|bytes| (bytes as u64).is_power_of_two());
        ensure_at(cx, self, is_aligned, "alignment attribute is not a power of 2")
    }
}

/// What the region of a global or an alias returns.
fn returned(cx: &Context, region: Region) -> Option<Value> {
    region.last_op(cx)?.operands(cx).first().copied()
}

fn verify_no_effects(cx: &Context, region: Region, message: &str) -> Result {
    for op in region.operations(cx) {
        ensure_at(cx, op, op.memory_effects(cx).is_some_and(|all| all.is_empty()), message)?;
    }
    Ok(())
}

impl VerifyRegions for GlobalOp {
    fn verify_regions(self, cx: &Context) -> Result {
        let (region, wanted) = (self.initializer(cx), self.global_type(cx));
        if region.is_empty(cx) {
            return Ok(());
        }
        let Some(found) = returned(cx, region).map(|value| value.ty(cx)) else {
            return Err(self.error(cx, "initializer region cannot return void"));
        };
        if found != wanted {
            return Err(self.error(
                cx,
                format_args!(
                    "initializer region type {} does not match global type {}",
                    quoted(cx, found),
                    quoted(cx, wanted)
                ),
            ));
        }
        verify_no_effects(cx, region, "ops with side effects not allowed in global initializers")?;
        ensure(cx, self, self.value(cx).is_none(), "cannot have both initializer value and region")
    }
}

impl AliasOp {
    /// The type of the alias's address, which is that of what its region returns.
    pub fn pointer_type(self, cx: &Context) -> Option<LLVMPointerType> {
        returned(cx, self.initializer(cx))?.ty(cx).cast(cx)
    }
}

impl OpSyntax for AliasOp {
    fn parse(p: &mut Parser<'_>, state: &mut OperationState) -> Result {
        parse_placement(p, state, &[THREAD_LOCAL])?;
        let name = p.symbol_name()?;
        state.set_attribute(p.cx(), Self::SYM_NAME_ATTR, name).add_attributes(p.attr_dict()?);
        parse_type_and_region(p, state, Self::ALIAS_TYPE_ATTR, None)
    }

    fn print(self, p: &mut Printer<'_>) {
        let cx = p.cx();
        print_word(p, Some(self.linkage(cx)));
        print_word(p, Some(self.visibility(cx)));
        print_word(p, self.thread_local(cx).then_some(THREAD_LOCAL.0));
        print_word(p, self.unnamed_addr(cx));
        print_name(p, *self);
        p.attr_dict(*self, &[&PLACEMENT[..], &[Self::ALIAS_TYPE_ATTR]].concat());
        print_type_and_region(p, self.alias_type(cx), self.initializer(cx));
    }
}

impl Verify for AliasOp {
    fn verify_op(self, cx: &Context) -> Result {
        let (fits, linkage) = (can_be_global(cx, self.alias_type(cx)), self.linkage(cx));
        ensure(cx, self, fits, "expects type to be a valid element type for an LLVM global alias")?;
        ensure(
            cx,
            self,
            !matches!(linkage, Linkage::Appending | Linkage::ExternWeak | Linkage::Common),
            format_args!(
                "'{linkage}' linkage not supported in aliases, available options: private, internal, linkonce, weak, \
             linkonce_odr, weak_odr, external or available_externally"
            ),
        )
    }
}

impl VerifyRegions for AliasOp {
    fn verify_regions(self, cx: &Context) -> Result {
        ensure(
            cx,
            self,
            self.pointer_type(cx).is_some(),
            "initializer region must always return a pointer",
        )?;
        let message = "ops with side effects are not allowed in alias initializers";
        verify_no_effects(cx, self.initializer(cx), message)
    }
}

impl VerifyRegions for ComdatOp {
    fn verify_regions(self, cx: &Context) -> Result {
        for op in self.body(cx).operations(cx) {
            let is_selector = op.is::<ComdatSelectorOp>(cx);
            ensure_at(
                cx,
                op,
                is_selector,
                "only comdat selector symbols can appear in a comdat region",
            )?;
        }
        Ok(())
    }
}

impl Verify for LinkerOptionsOp {
    fn verify_op(self, cx: &Context) -> Result {
        verify_in_module(cx, *self)
    }
}

impl Verify for ModuleFlagsOp {
    fn verify_op(self, cx: &Context) -> Result {
        verify_in_module(cx, *self)?;
        let are_flags = self.flags(cx).values(cx).iter().all(|it| it.is::<ModuleFlagAttr>(cx));
        ensure(cx, self, are_flags, "expected a module flag attribute")
    }
}
