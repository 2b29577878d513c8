//! The interfaces that MLIR's core defines. Ask for one with [`Operation::interface`](crate::Operation::interface).

mod asm;
mod branch;
mod call;
mod cast;
mod declared;
mod effects;
pub(crate) mod function;
mod loops;
mod region_branch;
mod symbol;

pub use self::asm::{NamesByPlace, OpAsmAttrInterface, OpAsmOpInterface, OpAsmTypeInterface};
pub use self::branch::{BranchOpInterface, WeightedBranchOpInterface};
pub use self::call::{CallOpInterface, CallableOpInterface, Callee};
pub use self::cast::CastOpInterface;
pub(crate) use self::declared::attach_declared;
pub use self::effects::{
    ConditionallySpeculatable, Effect, EffectKind, MemoryEffectOpInterface, Speculatability,
    WrapperOpInterface,
};
pub use self::function::FunctionOpInterface;
pub use self::loops::LoopLikeOpInterface;
pub use self::region_branch::{
    BranchPoint, RegionBranchOpInterface, RegionBranchTerminatorOpInterface, RegionKindInterface,
    RegionSuccessor,
};
pub use self::symbol::{
    SymbolOpInterface, SymbolUserAttrInterface, SymbolUserOpInterface, Visibility,
};
pub use crate::text::function::{parse_function, print_function};

/// Makes a trait written by hand an [`Interface`] of operations, types or attributes. The braces hold its verifiers.
///
/// ```
/// use opgen_runtime::{AsType, Context, Type, interface};
///
/// trait Bytes: AsType {
///     fn bytes(&self, cx: &Context) -> u32;
/// }
/// interface!(Bytes in "toy" for Type {});
/// ```
///
/// If a `.td` file declares the interface, `in` must give its `cppNamespace`, less any `::mlir::` or `::` at the start.
/// That is how the file's constraints find it.
///
/// [`Interface`]: crate::Interface
#[macro_export]
macro_rules! interface {
    ($name:ident $(in $namespace:literal)? for $subject:ty {}) => {
        $crate::interface!($name $(in $namespace)? for $subject { const HAS_CHECKS: bool = false; });
    };
    ($name:ident $(in $namespace:literal)? for $subject:ty { $($verifiers:item)* }) => {
        impl $crate::Interface for dyn $name {
            type Subject = $subject;
            const NAME: &'static str = concat!($($namespace, "::",)? stringify!($name));
            $($verifiers)*
        }

        #[diagnostic::do_not_recommend]
        impl<V: $name + 'static> $crate::ImplementedBy<V> for dyn $name {
            fn boxed(view: V) -> Box<Self> {
                Box::new(view)
            }

            fn lend(view: V, check: impl FnOnce(&Self) -> $crate::Result) -> $crate::Result {
                check(&view)
            }
        }
    };
}
use crate::interface;
