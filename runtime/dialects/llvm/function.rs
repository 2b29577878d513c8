//! `llvm.func`, and the signatures that it shares with calls.

use rustc_hash::FxHashSet;

use super::globals::{parse_comdat, parse_placement, print_comdat, print_word, verify_comdat};
use super::{
    BlockTagOp, CConv, CConvAttr, DISubprogramAttr, LLVMFuncOp, LLVMFunctionType, LLVMVoidType,
    LandingpadOp, Linkage, ResumeOp, VScaleRangeAttr, is_compatible, quoted,
};
use crate::attributes::{ArrayAttr, DictionaryAttr, IntegerAttr, TypeAttr};
use crate::dialects::verifying::{ensure, ensure_at};
use crate::hooks::{OpSyntax, Verify, VerifyRegions};
use crate::interfaces::{
    CallableOpInterface, FunctionOpInterface, OpAsmOpInterface, SymbolOpInterface,
};
use crate::text::{Argument, Delimiter, Parser, Printer, RegionOptions};
use crate::types::FunctionType;
use crate::{
    Block, Builder, Context, LocationKind, NamedAttribute, Operation, OperationState, Region,
    Result, Type, match_view,
};

impl LLVMFuncOp {
    /// Creates a function with a body, and gives its entry block, whose arguments are the function's.
    pub fn build_with_body(
        builder: &mut Builder<'_>,
        name: &str,
        signature: LLVMFunctionType,
    ) -> Result<(Self, Block)> {
        let function = Self::build(builder, name, signature)?;
        let params = signature.params(builder.cx());
        Ok((function, builder.add_block(function.body(builder.cx()), &params)))
    }

    /// What describes the function to a debugger: the first subprogram that its location is fused with.
    pub fn subprogram(self, cx: &Context) -> Option<DISubprogramAttr> {
        let (mut pending, mut seen) = (vec![self.location(cx)], FxHashSet::default());
        while let Some(location) = pending.pop() {
            match location.kind(cx) {
                LocationKind::Unknown | LocationKind::File { .. } => {}
                _ if !seen.insert(location) => {}
                LocationKind::Name { child, .. } => pending.push(child),
                LocationKind::CallSite { callee, caller } => pending.extend([caller, callee]),
                LocationKind::Fused { locations, metadata } => {
                    match metadata.and_then(|metadata| metadata.cast(cx)) {
                        Some(subprogram) => return Some(subprogram),
                        None => pending.extend(locations.iter().rev()),
                    }
                }
                _ => {}
            }
        }
        None
    }
}

// Linkage says who sees the function, so a declaration may be public.
impl SymbolOpInterface for LLVMFuncOp {}

impl CallableOpInterface for LLVMFuncOp {
    fn signature(&self, cx: &Context) -> FunctionType {
        let ty = self.function_type(cx);
        FunctionType::new(cx, &ty.params(cx), ty.result_type(cx).as_slice())
    }
}

impl FunctionOpInterface for LLVMFuncOp {}

/// Reads the next word if it is a case of an enum.
pub(super) fn eat_case<E>(p: &mut Parser<'_>, case: fn(&str) -> Option<E>) -> Result<Option<E>> {
    p.peek_keyword().and_then(case).map(|case| p.keyword().map(|_| case)).transpose()
}

/// A type in a signature, with its attributes.
pub(super) type Annotated = (Type, Option<DictionaryAttr>);

pub(super) fn parse_annotated(p: &mut Parser<'_>) -> Result<Annotated> {
    let (ty, entries) = (p.ty()?, p.attr_dict()?);
    Ok((ty, (!entries.is_empty()).then(|| DictionaryAttr::new(p.cx(), &entries))))
}

/// `-> type` or `-> (type {attributes})`, or nothing.
pub(super) fn parse_results(p: &mut Parser<'_>) -> Result<Vec<Annotated>> {
    match p.eat("->") {
        true if p.at("(") => p.comma_separated(Delimiter::Paren, parse_annotated),
        true => Ok(vec![(p.ty()?, None)]),
        false => Ok(Vec::new()),
    }
}

pub(super) fn set_signature_attributes(
    cx: &Context,
    state: &mut OperationState,
    inputs: &[Annotated],
    results: &[Annotated],
) {
    for (name, list) in [("arg_attrs", inputs), ("res_attrs", results)] {
        if list.iter().any(|entry| entry.1.is_some_and(|it| !it.entries(cx).is_empty())) {
            let all =
                list.iter().map(|it| it.1.unwrap_or_else(|| DictionaryAttr::new(cx, &[])).into());
            state.set_attribute(cx, name, ArrayAttr::new(cx, &all.collect::<Vec<_>>()));
        }
    }
}

/// The entries at `index` in the array `list` of `op`.
fn annotations<'cx>(
    cx: &'cx Context,
    op: Operation,
    list: &str,
    index: usize,
) -> &'cx [NamedAttribute] {
    let all = op.attribute(cx, list).and_then(|all| all.cast::<ArrayAttr>(cx));
    let own = all.and_then(|all| all.values(cx).get(index)?.cast::<DictionaryAttr>(cx));
    own.map_or(&[], |own| own.entries(cx))
}

pub(super) fn print_annotated(
    p: &mut Printer<'_>,
    ty: Type,
    op: Operation,
    list: &str,
    index: usize,
) {
    p.ty(ty);
    p.attr_dict_entries(annotations(p.cx(), op, list, index).iter().copied());
}

/// What follows the arrow.
pub(super) fn print_results(p: &mut Printer<'_>, op: Operation, result: Option<Type>) {
    match result {
        Some(ty) if annotations(p.cx(), op, "res_attrs", 0).is_empty() => p.ty(ty),
        _ => {
            p.text("(");
            result.into_iter().for_each(|ty| print_annotated(p, ty, op, "res_attrs", 0));
            p.text(")");
        }
    }
}

#[derive(Default)]
struct Parameters {
    inputs: Vec<Annotated>,
    /// Either every input has a name or none has.
    named: Vec<Argument>,
    is_variadic: bool,
}

impl Parameters {
    fn parse_one(&mut self, p: &mut Parser<'_>) -> Result {
        if self.is_variadic {
            return Err(p.error("variadic arguments must be in the end of the argument list"));
        }
        if p.eat("...") {
            self.is_variadic = true;
        } else if p.at_operand() {
            if self.named.len() != self.inputs.len() {
                return Err(p.error("expected type instead of SSA identifier"));
            }
            let argument = p.argument_with_attributes()?;
            self.inputs.push((argument.ty, argument.attributes));
            self.named.push(argument);
        } else if self.named.is_empty() {
            self.inputs.push(parse_annotated(p)?);
            p.skip_location()?;
        } else {
            return Err(p.error("expected SSA identifier"));
        }
        Ok(())
    }

    fn signature(&self, cx: &Context, results: &[Annotated]) -> Result<LLVMFunctionType, String> {
        let params: Vec<_> = self.inputs.iter().map(|input| input.0).collect();
        let result = results.first().map_or_else(|| *LLVMVoidType::new(cx), |result| result.0);
        let wanted = if results.len() > 1 {
            "zero or one function result".to_owned()
        } else if !params.iter().all(|&ty| is_compatible(cx, ty)) {
            "LLVM type for function arguments".to_owned()
        } else if !is_compatible(cx, result) {
            // The missing space is MLIR's, and tests match on it.
            format!("LLVM type for function results{}", quoted(cx, result))
        } else {
            let ty = LLVMFunctionType::try_new(cx, result, &params, self.is_variadic);
            return ty.map_err(|why| why.to_string());
        };
        Err(format!("failed to construct function type: expected {wanted}"))
    }
}

fn parse_vscale_range(p: &mut Parser<'_>) -> Result<VScaleRangeAttr> {
    let mut bound = |before| -> Result<_> {
        p.expect(before)?;
        // The upper half of the range is printed as negative numbers.
        let (start, value) = (p.offset(), p.integer::<i64>()?);
        if !(i32::MIN.into()..=u32::MAX.into()).contains(&value) {
            return Err(p.error_at(start, "integer value too large"));
        }
        Ok(IntegerAttr::new(p.cx(), Type::integer(p.cx(), 32), value))
    };
    let (least, most) = (bound("(")?, bound(",")?);
    p.expect(")").map(|()| VScaleRangeAttr::new(p.cx(), least, most))
}

/// The attributes that the syntax spells before the dictionary.
const SPELLED: [&str; 10] = [
    "sym_name",
    "function_type",
    "linkage",
    "CConv",
    "visibility_",
    "unnamed_addr",
    "arg_attrs",
    "res_attrs",
    "comdat",
    "vscale_range",
];

impl OpSyntax for LLVMFuncOp {
    fn parse(p: &mut Parser<'_>, state: &mut OperationState) -> Result {
        parse_placement(p, state, &[])?;
        if let Some(convention) = eat_case(p, CConv::from_spelling)? {
            state.set_attribute(p.cx(), "CConv", CConvAttr::new(p.cx(), convention));
        }
        let (start, name, mut parameters) = (p.offset(), p.symbol_name()?, Parameters::default());
        p.comma_separated(Delimiter::Paren, |p| parameters.parse_one(p))?;
        let results = parse_results(p)?;
        let cx = p.cx();
        let signature = parameters.signature(cx, &results).map_err(|why| p.error_at(start, why))?;
        state.set_attribute(cx, Self::SYM_NAME_ATTR, name);
        state.set_attribute(cx, Self::FUNCTION_TYPE_ATTR, TypeAttr::new(cx, signature));
        set_signature_attributes(cx, state, &parameters.inputs, &results);
        if p.eat("vscale_range") {
            let range = parse_vscale_range(p)?;
            state.set_attribute(p.cx(), Self::VSCALE_RANGE_ATTR, range);
        }
        parse_comdat(p, state)?;
        let attributes = p.attr_dict_with_keyword()?;
        let mut names = attributes.iter().map(|entry| entry.name.as_str(p.cx()));
        if let Some(name) = names.find(|name| SPELLED[..6].contains(name)) {
            let message = format!("attribute '{name}' occurs more than once in the attribute list");
            return Err(p.error_at(p.name_offset(), message));
        }
        state.add_attributes(attributes);
        let body = p.optional_region(&parameters.named)?;
        state.add_region(body.unwrap_or_else(|| Region::new(p.cx_mut())));
        Ok(())
    }

    fn print(self, p: &mut Printer<'_>) {
        let cx = p.cx();
        let (signature, body) = (self.function_type(cx), self.body(cx));
        print_word(p, Some(self.linkage(cx)).filter(|&linkage| linkage != Linkage::External));
        print_word(p, Some(self.visibility(cx)));
        print_word(p, self.unnamed_addr(cx));
        print_word(p, Some(self.c_conv(cx)).filter(|&convention| convention != CConv::C));
        super::globals::print_name(p, *self);
        p.text("(");
        let params = signature.params(cx).into_iter().map(Some);
        let params = params.chain(signature.var_arg(cx).then_some(None));
        p.comma_separated(params.enumerate(), |p, (index, ty)| {
            match (ty, body.arguments(cx).get(index)) {
                (None, _) => p.text("..."),
                (Some(ty), None) => print_annotated(p, ty, *self, "arg_attrs", index),
                (_, Some(&argument)) => {
                    p.argument_with_attributes(argument, self.argument_attributes(cx, index));
                }
            }
        });
        p.text(")");
        if let Some(result) = signature.result_type(cx) {
            p.text(" -> ");
            print_results(p, *self, Some(result));
        }
        if let Some(range) = self.vscale_range(cx) {
            let (least, most) = (range.min_range(cx).decimal(cx), range.max_range(cx).decimal(cx));
            p.display(format_args!(" vscale_range({least}, {most})"));
        }
        print_comdat(p, self.comdat(cx));
        p.attr_dict_with_keyword(*self, &SPELLED);
        if !body.is_empty(cx) {
            p.text(" ");
            p.region(body, RegionOptions::new().entry_arguments(false));
        }
    }
}

impl OpAsmOpInterface for LLVMFuncOp {
    /// The custom form takes only LLVM's types, and the bounds of `vscale` for `i32`.
    fn needs_generic_form(&self, cx: &Context) -> bool {
        !is_compatible(cx, *self.function_type(cx))
            || self.vscale_range(cx).is_some_and(|range| {
                [range.min_range(cx), range.max_range(cx)]
                    .iter()
                    .any(|it| it.ty(cx) != Type::integer(cx, 32))
            })
    }
}

impl Verify for LLVMFuncOp {
    fn verify_op(self, cx: &Context) -> Result {
        let linkage = self.linkage(cx);
        ensure(cx, self, linkage != Linkage::Common, "functions cannot have 'common' linkage")?;
        verify_comdat(cx, *self, self.comdat(cx))?;
        if self.body(cx).is_empty(cx) {
            let is_external = matches!(linkage, Linkage::External | Linkage::ExternWeak);
            ensure(
                cx,
                self,
                is_external,
                "external functions must have 'external' or 'extern_weak' linkage",
            )?;
            return Ok(());
        }
        let (never, always) = (self.no_inline(cx), self.always_inline(cx));
        ensure_at(
            cx,
            self,
            !(never && always),
            "no_inline and always_inline attributes are incompatible",
        )?;
        ensure(
            cx,
            self,
            never || !self.optimize_none(cx),
            "with optimize_none must also be no_inline",
        )
    }
}

impl VerifyRegions for LLVMFuncOp {
    fn verify_regions(self, cx: &Context) -> Result {
        let body = self.body(cx);
        if let Some(index) = body.argument_types(cx).position(|ty| !is_compatible(cx, ty)) {
            return Err(
                self.error(cx, format_args!("entry block argument #{index} is not of LLVM type"))
            );
        }
        let (mut exception, mut tags) = (None, FxHashSet::default());
        for op in body.walk(cx) {
            let (value, role) = match_view!(
                cx,
                match op {
                    LandingpadOp(pad) => (pad.res(cx), "result"),
                    ResumeOp(resume) => (resume.value(cx), "input"),
                    BlockTagOp(tag) => {
                        let id = tag.tag(cx).id(cx);
                        ensure_at(
                            cx,
                            op,
                            tags.insert(id),
                            format_args!(
                                "duplicate block tag '{id}' in the same function: each names one block"
                            ),
                        )?;
                        continue;
                    }
                    _ => continue,
                }
            );
            let (name, is_same) =
                (op.name(cx), *exception.get_or_insert(value.ty(cx)) == value.ty(cx));
            ensure_at(
                cx,
                self,
                is_same,
                format_args!("'{name}' should have a consistent {role} type inside a function"),
            )?;
        }
        Ok(())
    }
}
