//! The `func` dialect: functions and calls.

crate::include_dialect!("func");

mod simplify;
mod transforms;

use crate::hooks::{OpSyntax, Verify};
use crate::interfaces::{
    CallOpInterface, CallableOpInterface, Callee, FunctionOpInterface, OpAsmOpInterface,
    SymbolUserOpInterface, parse_function, print_function,
};
use crate::text::{Parser, Printer};
use crate::types::FunctionType;
use crate::{Block, Builder, Context, OperationState, Result, Type, Value};

/// Runs when the dialect is registered.
fn initialize(cx: &mut Context) {
    cx.attach::<dyn crate::dataflow::OpaqueCallable, FuncOp>();
}

impl FuncOp {
    /// Creates a function with a body, and gives its entry block, whose arguments are the function's.
    pub fn build_with_body(
        builder: &mut Builder<'_>,
        name: &str,
        signature: FunctionType,
    ) -> Result<(Self, Block)> {
        let function = Self::build(builder, name, signature)?;
        let inputs = signature.inputs(builder.cx()).to_vec();
        Ok((function, builder.add_block(function.body(builder.cx()), &inputs)))
    }
}

impl CallableOpInterface for FuncOp {
    fn signature(&self, cx: &Context) -> FunctionType {
        self.function_type(cx)
    }
}

impl FunctionOpInterface for FuncOp {}

impl OpSyntax for FuncOp {
    fn parse(p: &mut Parser<'_>, state: &mut OperationState) -> Result {
        parse_function(p, state)
    }

    fn print(self, p: &mut Printer<'_>) {
        print_function(p, &self);
    }
}

/// The first position at which a value does not have the type that is wanted, with both types.
fn first_mismatch(cx: &Context, values: &[Value], wanted: &[Type]) -> Option<(usize, Type, Type)> {
    let pairs = values.iter().zip(wanted).enumerate();
    pairs
        .map(|(index, (value, &wanted))| (index, value.ty(cx), wanted))
        .find(|(_, found, wanted)| found != wanted)
}

impl Verify for ReturnOp {
    fn verify_op(self, cx: &Context) -> Result {
        let Some(function) = self.parent_as::<FuncOp>(cx) else {
            return Ok(());
        };
        let (name, results, operands) =
            (function.sym_name(cx), function.function_type(cx).results(cx), self.operands(cx));
        if operands.len() != results.len() {
            let (given, wanted) = (operands.len(), results.len());
            return Err(self.error(
                cx,
                format_args!(
                    "has {given} operands, but enclosing function (@{name}) returns {wanted}"
                ),
            ));
        }
        let Some((index, found, wanted)) = first_mismatch(cx, operands, results) else {
            return Ok(());
        };
        let (found, wanted) = (found.display(cx), wanted.display(cx));
        Err(self.location(cx).error(cx, format_args!(
            "type of return operand {index} ('{found}') doesn't match function result type ('{wanted}') in function @{name}"
        )))
    }
}

impl CallOpInterface for CallOp {
    fn call_target(&self, cx: &Context) -> Callee {
        Callee::Symbol(self.callee(cx).into())
    }

    fn call_arguments<'cx>(&self, cx: &'cx Context) -> &'cx [Value] {
        self.operands(cx)
    }
}

impl SymbolUserOpInterface for CallOp {
    fn verify_symbol_uses(&self, cx: &Context) -> Result {
        let callee = self.callee(cx);
        let Some(function) = self.resolve_symbol_as::<FuncOp>(cx, callee) else {
            return Err(self.error(
                cx,
                format_args!("'{}' does not reference a valid function", callee.value(cx)),
            ));
        };
        let signature = function.function_type(cx);
        if self.operands(cx).len() != signature.inputs(cx).len() {
            return Err(self.error(cx, "incorrect number of operands for callee"));
        }
        if let Some((index, found, wanted)) =
            first_mismatch(cx, self.operands(cx), signature.inputs(cx))
        {
            let (found, wanted) = (found.display(cx), wanted.display(cx));
            return Err(self.error(cx, format_args!(
                "operand type mismatch: expected operand type '{wanted}', but provided '{found}' for operand number {index}"
            )));
        }
        if self.results(cx).len() != signature.results(cx).len() {
            return Err(self.error(cx, "incorrect number of results for callee"));
        }
        let Some((index, ..)) = first_mismatch(cx, self.results(cx), signature.results(cx)) else {
            return Ok(());
        };
        let (here, own) = (self.location(cx), Type::quoted(cx, self.result_types(cx)));
        let declared = Type::quoted(cx, signature.results(cx).iter().copied());
        Err(self
            .error(cx, format_args!("result type mismatch at index {index}"))
            .with_note(cx, here, format_args!("      op result types: {own}"))
            .with_note(cx, here, format_args!("function result types: {declared}")))
    }
}

impl CallOpInterface for CallIndirectOp {
    fn call_target(&self, cx: &Context) -> Callee {
        Callee::Value(self.callee(cx))
    }

    fn call_arguments<'cx>(&self, cx: &'cx Context) -> &'cx [Value] {
        self.callee_operands(cx)
    }
}

impl SymbolUserOpInterface for ConstantOp {
    fn verify_symbol_uses(&self, cx: &Context) -> Result {
        let symbol = self.value(cx);
        match self.resolve_symbol_as::<FuncOp>(cx, symbol) {
            None => Err(self
                .error(cx, format_args!("reference to undefined function '{}'", symbol.value(cx)))),
            Some(function) if *function.function_type(cx) != self.result(cx).ty(cx) => {
                Err(self.error(cx, "reference to function with mismatched type"))
            }
            Some(_) => Ok(()),
        }
    }
}

impl OpAsmOpInterface for ConstantOp {
    fn result_names(&self, cx: &Context, name: &mut dyn FnMut(Value, &str)) {
        name(self.result(cx), "f");
    }
}
