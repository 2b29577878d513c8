//! What an expression calls. The generator's tables of C++ names refer to these.

/// Declares functions over [`Datum`](super::Datum)s from ones with typed parameters. An argument of
/// another type makes the call invalid.
macro_rules! functions {
    ($($(#[$doc:meta])* fn $name:ident($cx:tt $(, $parameter:ident: $ty:ty)*) $body:block)*) => {$(
        $(#[$doc])*
        fn $name<'c>(cx: &'c Context, arguments: &[Datum<'c>]) -> Outcome<'c> {
            let [$($parameter),*] = arguments else { return Err(Invalid) };
            $(let $parameter: $ty = super::super::datum::Argument::from_datum(cx, $parameter)?;)*
            let $cx = cx;
            Ok(Datum::from($body))
        }
    )*

        pub(super) fn named(name: &str) -> Option<super::Function> {
            match name {
                $(stringify!($name) => Some($name),)*
                _ => None,
            }
        }
    };
}

mod attributes;
mod ir;
mod plain;
mod rules;
mod types;

pub(in crate::def) use self::types::broadcast_shape;
use super::Function;

pub(super) fn named(name: &str) -> Option<Function> {
    [plain::named, types::named, attributes::named, ir::named, rules::named]
        .iter()
        .find_map(|named| named(name))
}
