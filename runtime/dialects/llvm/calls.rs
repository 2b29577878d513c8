//! Calls and exceptions.

use super::{
    AddressOfOp, AssumeOp, BitcastOp, CallIntrinsicOp, CallOp, IFuncOp, InlineAsmOp, InvokeOp,
    LLVMArrayType, LLVMFuncOp, LLVMFunctionType, LLVMPointerType, LLVMVoidType, LandingpadOp,
    TailCallKind, ZeroOp, memory, quoted,
};
use crate::attributes::{ArrayAttr, FlatSymbolRefAttr, StringAttr};
use crate::dialects::verifying::{ensure, ensure_at};
use crate::hooks::Verify;
use crate::interfaces::{
    BranchOpInterface, CallOpInterface, Callee, Effect, MemoryEffectOpInterface,
    SymbolUserOpInterface,
};
use crate::{Builder, Context, Location, Operation, Result, Value, match_view};

impl CallOp {
    /// Creates a call of the function `name`, which has this signature.
    pub fn build_direct(
        builder: &mut Builder<'_>,
        name: &str,
        signature: LLVMFunctionType,
        arguments: &[Value],
    ) -> Result<Self> {
        let call = Self::build_typed(builder, signature, arguments)?;
        let callee = FlatSymbolRefAttr::new(builder.cx(), name);
        call.set_callee(builder.cx_mut(), Some(callee));
        Ok(call)
    }

    /// Creates a call of the function at `address`, which has this signature.
    pub fn build_indirect(
        builder: &mut Builder<'_>,
        address: Value,
        signature: LLVMFunctionType,
        arguments: &[Value],
    ) -> Result<Self> {
        // The op does not keep the signature, so no verifier could find this.
        let (cx, params) = (builder.cx(), signature.params(builder.cx()));
        let fixed = if signature.var_arg(cx) { params.len() } else { usize::MAX };
        let fit = arguments.iter().take(fixed).map(|it| it.ty(cx)).eq(params);
        if !fit {
            let message = format!("the arguments of a call do not fit {}", quoted(cx, signature));
            return Err(builder.location().error(cx, message));
        }
        Self::build_typed(builder, signature, &[&[address], arguments].concat())
    }

    fn build_typed(
        builder: &mut Builder<'_>,
        ty: LLVMFunctionType,
        values: &[Value],
    ) -> Result<Self> {
        let (result, is_variadic) = (ty.result_type(builder.cx()), ty.var_arg(builder.cx()));
        let call = Self::build(builder, result, values, &[])?;
        call.set_var_callee_type(builder.cx_mut(), is_variadic.then_some(ty));
        Ok(call)
    }

    /// Checks the call against the signature of what it names.
    fn verify_signature(self, cx: &Context, signature: LLVMFunctionType) -> Result {
        let (arguments, params) = (self.callee_operands(cx), signature.params(cx));
        let (given, wanted) = (arguments.len(), params.len());
        if signature.var_arg(cx) {
            let is_spelled = self.var_callee_type(cx).is_some();
            ensure(cx, self, is_spelled, "missing var_callee_type attribute for vararg call")?;
            ensure(
                cx,
                self,
                given >= wanted,
                format_args!(
                    "incorrect number of operands ({given}) for varargs callee (expecting at least: {wanted})"
                ),
            )?;
        } else {
            ensure(
                cx,
                self,
                given == wanted,
                format_args!(
                    "incorrect number of operands ({given}) for callee (expecting: {wanted})"
                ),
            )?;
        }
        for (index, (argument, param)) in arguments.iter().zip(params).enumerate() {
            let (found, wanted) = (quoted(cx, argument.ty(cx)), quoted(cx, param));
            ensure(
                cx,
                self,
                argument.ty(cx) == param,
                format_args!("operand type mismatch for operand {index}: {found} != {wanted}"),
            )?;
        }
        let message = match (self.result(cx).map(|it| it.ty(cx)), signature.result_type(cx)) {
            (None, Some(_)) => "expected function call to produce a value".to_owned(),
            (Some(_), None) => "calling function with void result must not produce values".into(),
            (Some(found), Some(wanted)) if found != wanted => {
                format!("result type mismatch: {} != {}", quoted(cx, found), quoted(cx, wanted))
            }
            _ => return Ok(()),
        };
        Err(self.error(cx, message))
    }

    /// Whether it calls one of LLVM's intrinsics, as `llvm.call_intrinsic` does.
    pub(super) fn is_of_intrinsic(self, cx: &Context) -> bool {
        self.callee(cx).is_some_and(|name| name.value(cx).starts_with("llvm."))
    }
}

/// LLVM could not tell where the callee's code came from after inlining a call with no location.
pub(super) fn verify_location(cx: &Context, call: Operation, callee: LLVMFuncOp) -> Result {
    let is_described = |function: LLVMFuncOp| function.subprogram(cx).is_some();
    ensure_at(
        cx,
        call,
        call.location(cx) != Location::UNKNOWN
            || callee.body(cx).is_empty(cx)
            || !is_described(callee)
            || !call.ancestor_as(cx).is_some_and(is_described),
        "inlinable function call in a function with a DISubprogram location must have a debug location",
    )
}

macro_rules! calls {
    ($($op:ty),*) => {$(
        impl CallOpInterface for $op {
            fn call_target(&self, cx: &Context) -> Callee {
                match self.callee(cx) {
                    Some(name) => Callee::Symbol(name.into()),
                    None => Callee::Value(self.callee_operands(cx)[0]),
                }
            }

            fn call_arguments<'cx>(&self, cx: &'cx Context) -> &'cx [Value] {
                let first = usize::from(self.callee(cx).is_none());
                self.callee_operands(cx).get(first..).unwrap_or_default()
            }
        }

        impl $op {
            /// The checks that need no symbol.
            fn verify_call(self, cx: &Context) -> Result {
                if let Some(signature) = self.var_callee_type(cx) {
                    verify_variadic(cx, &self, signature)?;
                }
                if self.callee(cx).is_none() {
                    verify_address(cx, *self, self.callee_operands(cx).first().copied())?;
                }
                verify_bundles(cx, *self, self.op_bundle_sizes(cx), self.op_bundle_tags(cx))
            }
        }
    )*};
}

calls!(CallOp, InvokeOp);

fn verify_address(cx: &Context, op: Operation, address: Option<Value>) -> Result {
    let Some(ty) = address.map(|address| address.ty(cx)) else {
        return Err(op.error(cx, "must have either a `callee` attribute or at least an operand"));
    };
    if !ty.is::<LLVMPointerType>(cx) {
        return Err(op.error(
            cx,
            format_args!("indirect call expects a pointer as callee: {}", quoted(cx, ty)),
        ));
    }
    Ok(())
}

fn verify_variadic(cx: &Context, call: &dyn CallOpInterface, ty: LLVMFunctionType) -> Result {
    let (op, arguments, params) = (call.as_operation(), call.call_arguments(cx), ty.params(cx));
    ensure(cx, op, ty.var_arg(cx), "expected var_callee_type to be a variadic function type")?;
    let count = arguments.len();
    ensure(
        cx,
        op,
        params.len() <= count,
        format_args!("expected var_callee_type to have at most {count} parameters"),
    )?;
    for (param, argument) in params.into_iter().zip(arguments) {
        let (wanted, found) = (quoted(cx, param), quoted(cx, argument.ty(cx)));
        ensure(
            cx,
            op,
            param == argument.ty(cx),
            format_args!("var_callee_type parameter type mismatch: {wanted} != {found}"),
        )?;
    }
    let wanted = ty.return_type(cx);
    match op.result_types(cx).next() {
        None => ensure(
            cx,
            op,
            wanted.is::<LLVMVoidType>(cx),
            "expected var_callee_type to return void",
        )?,
        Some(found) => {
            if found != wanted {
                return Err(op.error(
                    cx,
                    format_args!(
                        "var_callee_type return type mismatch: {} != {}",
                        quoted(cx, wanted),
                        quoted(cx, found)
                    ),
                ));
            }
        }
    }
    Ok(())
}

fn verify_bundles(cx: &Context, op: Operation, sizes: &[i32], tags: Option<ArrayAttr>) -> Result {
    let tags = tags.map_or(&[][..], |tags| tags.values(cx));
    let are_strings = tags.iter().all(|tag| tag.is::<StringAttr>(cx));
    ensure_at(cx, op, are_strings, "operand bundle tag must be a StringAttr")?;
    let (wanted, given) = (sizes.len(), tags.len());
    ensure_at(
        cx,
        op,
        wanted == given,
        format_args!("expected {wanted} operand bundle tags, but actually got {given}"),
    )
}

impl Verify for CallOp {
    fn verify_op(self, cx: &Context) -> Result {
        self.verify_call(cx)
    }
}

impl SymbolUserOpInterface for CallOp {
    fn verify_symbol_uses(&self, cx: &Context) -> Result {
        let Some(symbol) = self.callee(cx) else { return Ok(()) };
        let refuse = |wanted: &str| {
            self.error(cx, format_args!("'{}' does not reference {wanted}", symbol.value(cx)))
        };
        let callee = self.resolve_symbol(cx, symbol);
        let callee = callee.ok_or_else(|| refuse("a symbol in the current scope"))?;
        let signature = match_view!(
            cx,
            match callee {
                LLVMFuncOp(function) => {
                    verify_location(cx, **self, function)?;
                    function.function_type(cx)
                }
                IFuncOp(function) => function.i_func_type(cx).cast(cx).ok_or_else(|| {
                    let ty = quoted(cx, function.i_func_type(cx));
                    self.error(cx, format_args!("callee does not have a functional type: {ty}"))
                })?,
                _ => return Err(refuse("a valid LLVM function or IFunc")),
            }
        );
        self.verify_signature(cx, signature)
    }
}

impl Verify for CallIntrinsicOp {
    fn verify_op(self, cx: &Context) -> Result {
        let is_named = self.intrin(cx).starts_with("llvm.");
        ensure(cx, self, is_named, "intrinsic name must start with 'llvm.'")?;
        verify_bundles(cx, *self, self.op_bundle_sizes(cx), self.op_bundle_tags(cx))
    }
}

impl Verify for AssumeOp {
    fn verify_op(self, cx: &Context) -> Result {
        verify_bundles(cx, *self, self.op_bundle_sizes(cx), self.op_bundle_tags(cx))
    }
}

impl Verify for InlineAsmOp {
    fn verify_op(self, cx: &Context) -> Result {
        let is_forced = self.tail_call_kind(cx) == TailCallKind::MustTail;
        ensure(cx, self, !is_forced, "tail call kind 'musttail' is not supported by this operation")
    }
}

impl MemoryEffectOpInterface for InlineAsmOp {
    fn effects(&self, cx: &Context) -> Vec<Effect> {
        // `*` marks an operand that is passed by its address.
        let constraints = self.constraints(cx);
        let touches_memory = constraints.contains('*') || constraints.contains("~{memory}");
        let is_barrier = touches_memory || self.has_side_effects(cx);
        memory::ANYTHING.into_iter().filter(|_| is_barrier).map(Effect::new).collect()
    }
}

impl BranchOpInterface for InvokeOp {
    fn successor_operands<'cx>(&self, cx: &'cx Context, index: usize) -> &'cx [Value] {
        if index == 0 { self.normal_dest_operands(cx) } else { self.unwind_dest_operands(cx) }
    }
}

impl Verify for InvokeOp {
    fn verify_op(self, cx: &Context) -> Result {
        self.verify_call(cx)?;
        let first = self.unwind_dest(cx).first_op(cx);
        ensure_at(
            cx,
            self,
            first.is_some(),
            "must have at least one operation in unwind destination",
        )?;
        ensure_at(
            cx,
            self,
            first.is_some_and(|first| first.name(cx) == "llvm.landingpad"),
            "first operation in unwind destination should be a llvm.landingpad operation",
        )
    }
}

impl Verify for LandingpadOp {
    fn verify_op(self, cx: &Context) -> Result {
        let function = self.ancestor_as::<LLVMFuncOp>(cx);
        let can_catch = function.is_none_or(|function| function.personality(cx).is_some());
        ensure_at(
            cx,
            self,
            can_catch,
            "llvm.landingpad needs to be in a function with a personality",
        )?;
        let is_useful = self.cleanup(cx) || !self.operands(cx).is_empty();
        ensure_at(
            cx,
            self,
            is_useful,
            "landingpad instruction expects at least one clause or cleanup attribute",
        )?;
        for (index, &clause) in self.operands(cx).iter().enumerate() {
            let source = clause.defining_op(cx);
            if clause.ty(cx).is::<LLVMArrayType>(cx) {
                continue;
            } else if let Some(cast) = source.and_then(|source| source.cast::<BitcastOp>(cx)) {
                if cast.arg(cx).defining_op(cx).is_some_and(|it| it.is::<AddressOfOp>(cx)) {
                    continue;
                }
                return Err(self.location(cx).error(cx, "constant clauses expected").with_note(
                    cx,
                    cast.location(cx),
                    "global addresses expected as operand to bitcast used in clauses for landingpad",
                ));
            }
            let is_known = source.is_some_and(|it| it.is::<ZeroOp>(cx) || it.is::<AddressOfOp>(cx));
            ensure_at(
                cx,
                self,
                is_known,
                format_args!("clause #{index} is not a known constant - null, addressof, bitcast"),
            )?;
        }
        Ok(())
    }
}
