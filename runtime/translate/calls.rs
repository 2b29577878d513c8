//! Calls of functions, of intrinsics by name, and of assembly code.

use std::fmt::Write;

use super::attributes::{convention, memory};
use super::instructions::flags;
use super::{IrValue, ROOM, Translator, bytes_of, list, own_bytes, types, view, when};
use crate::attributes::{ArrayAttr, DictionaryAttr, FlatSymbolRefAttr, TypeAttr};
use crate::dialects::llvm::{
    AsmDialect, CallIntrinsicOp, CallOp, IFuncOp, InlineAsmOp, InvokeOp, LLVMFuncOp,
    LLVMFunctionType, LLVMPointerType, LLVMVoidType, TailCallKind,
};
use crate::{Context, Identifier, Location, Operation, Result, Type, Value, match_view};

/// The intrinsics that take any number of arguments, after how many fixed ones.
const VARIADIC: [(&str, usize); 12] = [
    ("llvm.coro.end.async", 2),
    ("llvm.coro.id.async", 4),
    ("llvm.coro.suspend.async", 3),
    ("llvm.coro.suspend.retcon", 0),
    ("llvm.experimental.deoptimize", 0),
    ("llvm.experimental.gc.statepoint", 5),
    ("llvm.experimental.guard", 1),
    ("llvm.experimental.patchpoint", 4),
    ("llvm.experimental.stackmap", 2),
    ("llvm.fake.use", 0),
    ("llvm.icall.branch.funnel", 0),
    ("llvm.localescape", 0),
];

fn tail(kind: TailCallKind) -> String {
    if kind == TailCallKind::None { String::new() } else { format!("{kind} ") }
}

/// The signature that the result of `op` and these parameters make.
pub(super) fn signature_of(
    cx: &Context,
    op: Operation,
    params: &[Type],
    is_variadic: bool,
) -> Result<LLVMFunctionType> {
    let result = op.result_types(cx).next().unwrap_or_else(|| *LLVMVoidType::new(cx));
    LLVMFunctionType::try_new(cx, result, params, is_variadic).map_err(|why| op.error(cx, why))
}

fn types_of(cx: &Context, values: &[Value]) -> Vec<Type> {
    values.iter().map(|value| value.ty(cx)).collect()
}

impl Translator<'_> {
    pub(super) fn call_like(&mut self, op: Operation) -> Result<IrValue> {
        let cx = self.cx;
        let text = match_view!(
            cx,
            match op {
                CallOp(call) => {
                    let callee = self.callee(
                        op,
                        call.callee(cx),
                        call.var_callee_type(cx),
                        call.callee_operands(cx),
                    )?;
                    let units = [
                        (call.convergent(cx), " convergent"),
                        (call.no_unwind(cx), " nounwind"),
                        (call.will_return(cx), " willreturn"),
                        (call.no_inline(cx), " noinline"),
                        (call.always_inline(cx), " alwaysinline"),
                        (call.inline_hint(cx), " inlinehint"),
                    ];
                    let attributes = units.map(|(is_set, text)| when(is_set, text)).concat()
                        + &call
                            .memory_effects(cx)
                            .map(|effects| memory(cx, effects))
                            .unwrap_or_default();
                    let (tail, convention) =
                        (tail(call.tail_call_kind(cx)), convention(call.c_conv(cx)));
                    let bundles =
                        self.bundles(call.op_bundle_tags(cx), call.op_bundle_operands(cx))?;
                    [&tail, "call", &flags(cx, op), &convention, &callee, &attributes, &bundles]
                        .concat()
                }
                InvokeOp(call) => {
                    let callee = self.callee(
                        op,
                        call.callee(cx),
                        call.var_callee_type(cx),
                        call.callee_operands(cx),
                    )?;
                    let bundles =
                        self.bundles(call.op_bundle_tags(cx), call.op_bundle_operands(cx))?;
                    let (labels, convention) = (self.successors(op)?, convention(call.c_conv(cx)));
                    format!(
                        "invoke{convention}{callee}{bundles} to label {} unwind label {}",
                        labels[0], labels[1]
                    )
                }
                CallIntrinsicOp(call) => self.named_intrinsic(call)?,
                _ => self.assembly(view(cx, op)?)?,
            }
        );
        self.finish_call(op, text)
    }

    pub(super) fn finish_call(&mut self, op: Operation, text: String) -> Result<IrValue> {
        let ty = op.result_types(self.cx).next().unwrap_or_else(|| *LLVMVoidType::new(self.cx));
        let metadata = self.attachments(op);
        Ok(self.emit(ty, text + &metadata))
    }

    /// ` noundef i32 @f(i32 signext %v0)`
    fn callee(
        &mut self,
        op: Operation,
        symbol: Option<FlatSymbolRefAttr>,
        variadic: Option<LLVMFunctionType>,
        operands: &[Value],
    ) -> Result<String> {
        let cx = self.cx;
        let (address, arguments) = operands.split_at(usize::from(symbol.is_none()));
        let own =
            || variadic.map_or_else(|| signature_of(cx, op, &types_of(cx, arguments), false), Ok);
        let (signature, callee, space) = match symbol {
            Some(symbol) => {
                let target = self.module.resolve_symbol(cx, symbol);
                if self.function.location.is_none()
                    && self.function.origin.subprogram.is_some()
                    && target.and_then(|it| it.cast::<LLVMFuncOp>(cx)?.subprogram(cx)).is_some()
                {
                    // LLVM drops all debug information if such a call has no place.
                    self.locate(Location::file_line_col(cx, Identifier::new(cx, ""), 0, 0));
                }
                let declared = target.and_then(|target| {
                    match_view!(
                        cx,
                        match target {
                            LLVMFuncOp(function) => Some(function.function_type(cx)),
                            IFuncOp(function) => function.i_func_type(cx).cast(cx),
                            _ => None,
                        }
                    )
                });
                let declared = declared.ok_or_else(|| {
                    op.error(
                        cx,
                        format_args!(
                            "'{}' does not reference a valid LLVM function",
                            symbol.value(cx)
                        ),
                    )
                })?;
                // An `invoke` need not say that its callee is variadic, and only a `call` is sure to fit it.
                let fits = variadic.is_none() && op.is::<CallOp>(cx);
                if !fits && !declared.var_arg(cx) && own()? != declared {
                    let (name, ty) = (symbol.value(cx), declared.display(cx));
                    return Err(
                        op.error(cx, format_args!("does not fit '{name}', which is '{ty}'"))
                    );
                }
                (declared, types::name('@', symbol.identifier(cx).as_bytes(cx)), None)
            }
            None => {
                let address = self.value(address[0])?;
                let space =
                    address.ty.cast::<LLVMPointerType>(cx).map_or(0, |it| it.address_space(cx));
                // Unless it says otherwise, a call is to the space that the layout has for programs.
                let is_usual = space == 0 && self.program_space() == 0;
                (own()?, self.bare(address), (!is_usual).then_some(space))
            }
        };
        let (arguments, mut text) = (self.arguments(op, arguments)?, self.result_attributes(op)?);
        text.reserve(ROOM + arguments.len());
        if let Some(space) = space {
            _ = write!(text, " addrspace({space})");
        }
        // A forced tail call passes on the variable arguments of its function, and must say so.
        let is_forced =
            op.cast::<CallOp>(cx).is_some_and(|it| it.tail_call_kind(cx) == TailCallKind::MustTail);
        let passes_on = is_forced
            && op.parent_as::<LLVMFuncOp>(cx).is_some_and(|it| it.function_type(cx).var_arg(cx));
        let rest = [when(passes_on && !arguments.is_empty(), ", "), when(passes_on, "...")];
        text.extend([
            " ",
            &self.callee_type(signature),
            " ",
            &callee,
            "(",
            &arguments,
            rest[0],
            rest[1],
            ")",
        ]);
        Ok(text)
    }

    /// Each argument with its type, and its attributes from `arg_attrs`.
    pub(super) fn arguments(&mut self, op: Operation, values: &[Value]) -> Result<String> {
        let (attributes, mut text) = (self.argument_attributes(op)?, String::with_capacity(ROOM));
        for (index, &value) in values.iter().enumerate() {
            let (value, own) =
                (self.value(value)?, attributes.get(index).map_or("", String::as_str));
            text.extend([when(index > 0, ", "), &self.ty(value.ty), own, " "]);
            self.write_bare(&mut text, value);
        }
        Ok(text)
    }

    /// ` [ "tag"(i32 %v0) ]`
    pub(super) fn bundles(
        &mut self,
        tags: Option<ArrayAttr>,
        groups: Vec<&[Value]>,
    ) -> Result<String> {
        let cx = self.cx;
        let tags =
            tags.iter().flat_map(|tags| tags.values(cx)).filter_map(|&tag| bytes_of(cx, tag));
        let mut bundles = Vec::new();
        for (tag, values) in tags.zip(groups) {
            let values = self.values(values)?;
            bundles.push(format!("{}({})", types::string(tag), self.typed_list(&values)));
        }
        Ok(if bundles.is_empty() { String::new() } else { format!(" [ {} ]", list(bundles)) })
    }

    /// LLVM corrects the types in the name of an overloaded intrinsic, so they only have to tell its uses apart.
    fn named_intrinsic(&mut self, call: CallIntrinsicOp) -> Result<String> {
        let (cx, op) = (self.cx, *call);
        let (mut name, mut params) = (call.intrin(cx).to_owned(), types_of(cx, call.args(cx)));
        let fixed = VARIADIC.iter().find(|known| name.starts_with(known.0)).map(|known| known.1);
        params.truncate(fixed.unwrap_or(usize::MAX));
        let signature = signature_of(cx, op, &params, fixed.is_some())?;
        let declared =
            self.module.lookup_symbol(cx, &name).and_then(|it| it.cast::<LLVMFuncOp>(cx));
        let declared =
            declared.map(|it| *it.function_type(cx)).or(self.symbols.get(&name).copied());
        if declared.is_some_and(|declared| declared != *signature) {
            name.extend(
                op.result_types(cx).chain(params).map(|ty| format!(".{}", types::mangle(cx, ty))),
            );
        }
        let (callee, arguments) =
            (self.declare_function(&name, signature), self.arguments(op, call.args(cx))?);
        let bundles = self.bundles(call.op_bundle_tags(cx), call.op_bundle_operands(cx))?;
        let (head, ty) =
            (flags(cx, op) + &self.result_attributes(op)?, self.callee_type(signature));
        Ok(format!("call{head} {ty} {}({arguments}){bundles}", self.bare(callee)))
    }

    fn assembly(&mut self, op: InlineAsmOp) -> Result<String> {
        let cx = self.cx;
        let signature = signature_of(cx, *op, &types_of(cx, op.operands(cx)), false)?;
        let attributes = op.operand_attrs(cx).map_or(&[][..], |all| all.values(cx));
        let prefixed = self.parameter_attributes(*op, InlineAsmOp::OPERAND_ATTRS_ATTR)?;
        let values = self.values(op.operands(cx))?;
        let arguments = list(values.iter().enumerate().map(|(index, &value)| {
            let own = attributes.get(index).and_then(|own| own.cast::<DictionaryAttr>(cx));
            let element = own.and_then(|own| own.get(cx, "elementtype")?.cast::<TypeAttr>(cx));
            let element =
                element.map(|element| format!(" elementtype({})", self.ty(element.value(cx))));
            let own = element.unwrap_or_default() + prefixed.get(index).map_or("", String::as_str);
            format!("{}{own} {}", self.ty(value.ty), self.bare(value))
        }));
        let kinds = [
            when(op.has_side_effects(cx), " sideeffect"),
            when(op.is_align_stack(cx), " alignstack"),
            when(op.asm_dialect(cx) == Some(AsmDialect::AdIntel), " inteldialect"),
        ];
        let [code, constraints] = [InlineAsmOp::ASM_STRING_ATTR, InlineAsmOp::CONSTRAINTS_ATTR]
            .map(|name| types::string(own_bytes(cx, *op, name).unwrap_or_default()));
        let (tail, ty) = (tail(op.tail_call_kind(cx)), self.callee_type(signature));
        Ok(format!("{tail}call {ty} asm{} {code}, {constraints}({arguments})", kinds.concat()))
    }
}
