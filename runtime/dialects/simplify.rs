//! Short ways to give many ops a fold or canonicalizations.

/// Implements `Fold` for each op by a closure of the op, the context and the constants, and defines `attach_folds`.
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

        pub(super) fn attach_folds(cx: &mut $crate::Context) {
            $($(cx.attach::<dyn $crate::rewrite::Fold, $op>();)+)*
        }
    };
}

/// Implements `Canonicalize` for each op by patterns that are tried in order, and defines `attach_patterns`.
macro_rules! canonicalizations {
    ($($op:ident: $($pattern:path),+;)*) => {
        $(impl $crate::rewrite::Canonicalize for $op {
            fn canonicalizations(patterns: &mut $crate::rewrite::Patterns) {
                $(patterns.add($pattern);)+
            }
        })*

        pub(super) fn attach_patterns(cx: &mut $crate::Context) {
            $(cx.attach::<dyn $crate::rewrite::Canonicalize, $op>();)*
        }
    };
}

pub(super) use canonicalizations;
#[cfg(feature = "arith")]
pub(super) use folds;
