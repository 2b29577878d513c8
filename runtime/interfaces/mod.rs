//! The interfaces that MLIR's core defines. Ask for one with [`Operation::interface`](crate::Operation::interface).

mod asm;
mod declared;
mod symbol;

pub use self::asm::OpAsmOpInterface;
pub(crate) use self::declared::attach_declared;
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
