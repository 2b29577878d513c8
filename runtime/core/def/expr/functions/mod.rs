//! What [`Expr::Call`](super::Expr::Call) calls. The generator's tables of C++ names refer to these.

/// Declares functions over [`Datum`](super::Datum)s from ones with typed parameters. An argument of
/// another type makes the call invalid.
macro_rules! functions {
    ($($(#[$doc:meta])* fn $name:ident($cx:tt $(, $parameter:ident: $ty:ty)*) $body:block)*) => {$(
        $(#[$doc])*
        pub fn $name<'c>(cx: &'c Context, arguments: &[Datum<'c>]) -> Outcome<'c> {
            let [$($parameter),*] = arguments else { return Err(Invalid) };
            $(let $parameter: $ty = super::super::datum::Argument::from_datum(cx, $parameter)?;)*
            let $cx = cx;
            Ok(Datum::from($body))
        }
    )*};
}

mod attributes;
mod ir;
mod plain;
mod types;

pub use attributes::*;
pub use ir::*;
pub use plain::*;
pub use types::*;
