//! What the folds and canonicalizations of several dialects share.

#[cfg(any(feature = "memref", feature = "scf", feature = "shape"))]
pub mod bodies;
#[cfg(any(feature = "affine", feature = "scf"))]
pub mod control;
#[cfg(any(feature = "arith", feature = "index"))]
pub mod index_width;
#[cfg(any(feature = "memref", feature = "scf"))]
pub mod repetition;
#[cfg(any(feature = "llvm", feature = "tensor"))]
pub mod sparse;

/// A pattern that looks through more ops than this for an obstacle assumes one, so that its cost is bounded.
#[cfg(any(feature = "memref", feature = "scf", feature = "tensor"))]
pub const MAX_SCAN: usize = 64;

/// Whether one of `ops` may ask that an index be an affine symbol, which depends on where and how that is computed.
#[cfg(any(feature = "scf", feature = "tensor"))]
pub fn needs_symbols(cx: &crate::Context, mut ops: impl Iterator<Item = crate::Operation>) -> bool {
    ops.any(|op| op.dialect(cx) == "affine")
}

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
                fold(*self, cx, constants).filter(|folded| {
                    $crate::dialects::simplify::index_width::allows(cx, **self, constants, folded)
                })
            }
        })+)*
    };
}

/// Implements `Canonicalize` for each op by patterns that are tried in order.
#[cfg(any(feature = "arith", feature = "func", feature = "llvm", feature = "omp"))]
macro_rules! canonicalizations {
    ($($op:ident: $($pattern:path),+;)*) => {
        $(impl $crate::rewrite::Canonicalize for $op {
            fn canonicalizations(patterns: &mut $crate::rewrite::Patterns) {
                $(patterns.add($pattern);)+
            }
        })*
    };
}

/// Gives their meaning to the predicates `Eq` to `Uge` of a comparison of integers.
#[cfg(any(feature = "arith", feature = "index"))]
macro_rules! integer_predicates {
    ($predicate:ty) => {
        impl $predicate {
            /// Whether it reads its operands as signed.
            fn is_signed(self) -> bool {
                matches!(self, Self::Slt | Self::Sle | Self::Sgt | Self::Sge)
            }

            fn is_equality(self) -> bool {
                matches!(self, Self::Eq | Self::Ne)
            }

            fn holds(self, order: std::cmp::Ordering) -> bool {
                match self {
                    Self::Eq => order.is_eq(),
                    Self::Ne => order.is_ne(),
                    Self::Slt | Self::Ult => order.is_lt(),
                    Self::Sle | Self::Ule => order.is_le(),
                    Self::Sgt | Self::Ugt => order.is_gt(),
                    Self::Sge | Self::Uge => order.is_ge(),
                }
            }
        }
    };
}

#[cfg(any(feature = "arith", feature = "func", feature = "llvm", feature = "omp"))]
pub(super) use canonicalizations;
#[cfg(feature = "arith")]
pub(super) use folds;
#[cfg(any(feature = "arith", feature = "index"))]
pub(super) use integer_predicates;
