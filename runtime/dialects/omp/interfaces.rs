//! The interfaces of variables' types, of loops, and of constructs in general.

use super::{HasMapClause, LoopNestOp, refuse_op};
use crate::attributes::UnitAttr;
use crate::types::{MemRefType, OpaqueType};
use crate::{
    AsOperation, AsType, Block, Context, Operation, Result, Trait, Type, Value, interface,
};

/// The type of a variable's address.
///
/// Where a definition asks for one, a type of an unregistered dialect will do too.
pub trait PointerLikeType: AsType {
    /// The type of the variable, unless the pointer is opaque.
    fn element_type(&self, _cx: &Context) -> Option<Type> {
        None
    }
}

interface!(PointerLikeType in "omp" for Type {});

impl PointerLikeType for MemRefType {
    fn element_type(&self, cx: &Context) -> Option<Type> {
        Some(Self::element_type(*self, cx))
    }
}

#[cfg(feature = "llvm")]
impl PointerLikeType for crate::dialects::llvm::LLVMPointerType {}

/// Whether `pointer` may be the address of an `element`.
pub(super) fn may_point_to(cx: &Context, pointer: Type, element: Type) -> bool {
    match pointer.interface::<dyn PointerLikeType>(cx) {
        Some(pointer) => pointer.element_type(cx).is_none_or(|known| known == element),
        None => pointer.is::<OpaqueType>(cx),
    }
}

const COMPOSITE: &str = "omp.composite";

/// An op that can be a leaf of a composite construct, such as `distribute parallel do`.
pub trait ComposableOpInterface: AsOperation {
    /// Whether it is such a leaf.
    fn is_composite(&self, cx: &Context) -> bool {
        self.as_operation().attribute(cx, COMPOSITE).is_some()
    }

    /// Says whether it is such a leaf.
    fn set_composite(&self, cx: &mut Context, is_composite: bool) {
        if is_composite {
            self.as_operation().set_attribute(cx, COMPOSITE, UnitAttr::new(cx));
        } else {
            self.as_operation().remove_attribute(cx, COMPOSITE);
        }
    }
}

interface!(ComposableOpInterface in "omp" for Operation {});

/// A loop construct, whose region holds just another wrapper or an `omp.loop_nest`.
pub trait LoopWrapperInterface: AsOperation {
    /// The wrapper directly inside this one, if there is one.
    fn nested_wrapper(
        &self,
        cx: &Context,
    ) -> Option<crate::InterfaceRef<dyn LoopWrapperInterface>> {
        first_nested(cx, self.as_operation())?.interface(cx)
    }

    /// The loop nest inside this wrapper and any others. A valid op has one.
    fn wrapped_loop(&self, cx: &Context) -> Option<LoopNestOp> {
        std::iter::successors(Some(self.as_operation()), |&op| first_nested(cx, op))
            .find(|&op| !is_wrapper(cx, op))?
            .cast(cx)
    }
}

interface!(LoopWrapperInterface in "omp" for Operation {
    fn verify_regions(&self, cx: &Context) -> Result {
        verify_wrapper(cx, self.as_operation())
    }
});

pub(super) fn is_wrapper(cx: &Context, op: Operation) -> bool {
    op.interface::<dyn LoopWrapperInterface>(cx).is_some()
}

fn first_nested(cx: &Context, op: Operation) -> Option<Operation> {
    op.regions(cx).first()?.operations(cx).next()
}

fn verify_wrapper(cx: &Context, op: Operation) -> Result {
    if !op.has_trait(cx, Trait::NoTerminator) || !op.has_trait(cx, Trait::SingleBlock) {
        let message = "loop wrapper must also have the `NoTerminator` and `SingleBlock` traits";
        return refuse_op(cx, op, message);
    }
    let [region] = op.regions(cx) else {
        return refuse_op(cx, op, "loop wrapper does not contain exactly one region");
    };
    let mut nested = region.operations(cx);
    let (Some(only), None) = (nested.next(), nested.next()) else {
        return refuse_op(cx, op, "loop wrapper does not contain exactly one nested op");
    };
    if !only.is::<LoopNestOp>(cx) && !is_wrapper(cx, only) {
        let message = "nested in loop wrapper is not another loop wrapper or `omp.loop_nest`";
        return refuse_op(cx, op, message);
    }
    Ok(())
}

/// An op that consumes loops or makes them. A loop is named by a result of `omp.new_cli`.
pub trait LoopTransformationInterface: AsOperation {
    /// The operands that name the loops which the op consumes.
    fn applyees(&self, cx: &Context) -> Vec<Value>;

    /// The operands that name the loops which the op makes.
    fn generatees(&self, cx: &Context) -> Vec<Value>;
}

interface!(LoopTransformationInterface in "omp" for Operation {});

/// An op whose region becomes a function of its own when it is lowered.
pub trait OutlineableOpenMPOpInterface: AsOperation {
    /// The block that will start that function, and so should allocate its stack variables.
    fn alloca_block(&self, cx: &Context) -> Option<Block> {
        let op = self.as_operation();
        match op.interface::<dyn LoopWrapperInterface>(cx) {
            Some(wrapper) => wrapper.wrapped_loop(cx)?.region(cx).entry_block(cx),
            None => op.regions(cx).first()?.entry_block(cx),
        }
    }
}

interface!(OutlineableOpenMPOpInterface in "omp" for Operation {});

/// An op with a `map` clause.
pub trait MapClauseOwningOpInterface: HasMapClause {
    /// The place of `entry` among the clause's entries.
    fn map_index(&self, cx: &Context, entry: Value) -> Option<usize> {
        self.map_vars(cx).iter().position(|&own| own == entry)
    }
}

interface!(MapClauseOwningOpInterface in "omp" for Operation {});
