//! Calls, and the ops that they call.

use super::interface;
use crate::attributes::SymbolRefAttr;
use crate::types::FunctionType;
use crate::{AsOperation, Context, Operation, Region, Value};

/// What a call names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Callee {
    /// A direct call.
    Symbol(SymbolRefAttr),
    /// An indirect call.
    Value(Value),
}

/// An operation that passes control to a callable one, and gets it back.
pub trait CallOpInterface: AsOperation {
    /// What is called.
    fn call_target(&self, cx: &Context) -> Callee;

    /// The operands that become the callee's arguments.
    fn call_arguments<'cx>(&self, cx: &'cx Context) -> &'cx [Value];

    /// The callable operation that the symbol names, or that defines the value.
    fn resolve_callee(&self, cx: &Context) -> Option<Operation> {
        let target = match self.call_target(cx) {
            Callee::Symbol(symbol) => self.as_operation().resolve_symbol(cx, symbol),
            Callee::Value(value) => value.defining_op(cx),
        };
        target.filter(|op| op.answers::<dyn CallableOpInterface>(cx))
    }
}

interface!(CallOpInterface for Operation {});

/// An operation that can be called.
pub trait CallableOpInterface: AsOperation {
    /// The types that a call passes and gets back.
    fn signature(&self, cx: &Context) -> FunctionType;

    /// The region that a call runs, or `None` for a declaration. By default it is the first, unless that is empty.
    fn callable_region(&self, cx: &Context) -> Option<Region> {
        self.as_operation().regions(cx).first().copied().filter(|region| !region.is_empty(cx))
    }
}

interface!(CallableOpInterface for Operation {});
