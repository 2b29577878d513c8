//! Short ways to give many ops a fold or canonicalizations.

/// Implements `Fold` for each op by a closure of the op, the context and the constants.
#[cfg(feature = "arith")]
macro_rules! folds {
    ($($($op:ident),+ => $fold:expr;)*) => {
        $($(impl $crate::rewrite::Fold for $op {
            fn fold(
                &self,
                cx: &$crate::Context,
                constants: $crate::rewrite::Constants<'_>,
            ) -> Option<$crate::rewrite::Folded> {
                let fold: fn(
                    Self,
                    &$crate::Context,
                    $crate::rewrite::Constants<'_>,
                ) -> Option<$crate::rewrite::Folded> = $fold;
                fold(*self, cx, constants)
            }
        })+)*
    };
}

/// Implements `Canonicalize` for each op by patterns that are tried in order.
macro_rules! canonicalizations {
    ($($op:ident: $($pattern:path),+;)*) => {
        $(impl $crate::rewrite::Canonicalize for $op {
            fn canonicalizations(patterns: &mut $crate::rewrite::Patterns) {
                $(patterns.add($pattern);)+
            }
        })*
    };
}

pub(super) use canonicalizations;
#[cfg(feature = "arith")]
pub(super) use folds;
