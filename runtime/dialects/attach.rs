//! One implementation of an interface for several ops.

/// Gives each op the same implementation, and defines the function that attaches them all.
macro_rules! implement {
    (fn $attach:ident: impl $interface:ident for [$($op:ident),*] $items:tt) => {
        $(impl $interface for $op $items)*

        fn $attach(cx: &mut $crate::Context) {
            $(cx.attach::<dyn $interface, $op>();)*
        }
    };
}

pub(super) use implement;
