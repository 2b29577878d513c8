//! The interfaces that MLIR's core defines. Ask for one with [`Operation::interface`](crate::Operation::interface).

mod asm;
mod branch;
mod call;
mod cast;
mod declared;
mod effects;
mod function;
mod loops;
mod region_branch;
mod symbol;

pub use self::asm::OpAsmOpInterface;
pub use self::branch::{BranchOpInterface, WeightedBranchOpInterface};
pub use self::call::{CallOpInterface, CallableOpInterface, Callee};
pub use self::cast::CastOpInterface;
pub(crate) use self::declared::attach_declared;
pub use self::effects::{
    ConditionallySpeculatable, Effect, EffectKind, MemoryEffectOpInterface, Speculatability,
};
pub use self::function::{FunctionOpInterface, parse_function, print_function};
pub use self::loops::LoopLikeOpInterface;
pub use self::region_branch::{
    BranchPoint, RegionBranchOpInterface, RegionBranchTerminatorOpInterface, RegionKindInterface,
    RegionSuccessor,
};
pub use self::symbol::{
    SymbolOpInterface, SymbolUserAttrInterface, SymbolUserOpInterface, Visibility,
};

/// Makes `dyn $name` an interface of `$subject`. The braces hold its verifiers.
macro_rules! interface {
    ($name:ident for $subject:ty { $($verifiers:item)* }) => {
        impl $crate::Interface for dyn $name {
            type Subject = $subject;
            const NAME: &'static str = stringify!($name);
            $($verifiers)*
        }

        impl<V: $name + 'static> $crate::ImplementedBy<V> for dyn $name {
            fn boxed(view: V) -> Box<Self> {
                Box::new(view)
            }
        }
    };
}
use interface;
