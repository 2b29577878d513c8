//! The enums of `arith` that mean the same as the dialect's.

use super::{FCmpPredicate, FastmathFlags, ICmpPredicate, IntegerOverflowFlags, RoundingMode};
use crate::dialects::arith;

/// Converts both ways between sets of flags whose cases have the same names.
macro_rules! same_flags {
    ($theirs:ty, $ours:ty: $($flag:ident),*) => {
        same_flags!($theirs => $ours: $($flag),*);
        same_flags!($ours => $theirs: $($flag),*);
    };
    ($from:ty => $to:ty: $($flag:ident),*) => {
        impl From<$from> for $to {
            fn from(flags: $from) -> Self {
                Self::NONE $(| if flags.contains(<$from>::$flag) { Self::$flag } else { Self::NONE })*
            }
        }
    };
}

same_flags!(arith::FastMathFlags, FastmathFlags: NNAN, NINF, NSZ, ARCP, CONTRACT, AFN, REASSOC);
same_flags!(arith::IntegerOverflowFlags, IntegerOverflowFlags: NSW, NUW);

/// Converts both ways between enums whose cases have the same numbers.
macro_rules! same_cases {
    ($($from:ty => $to:ty),*) => {$(
        impl From<$from> for $to {
            fn from(case: $from) -> Self {
                Self::from_value(case as u64).expect("both enums have the same cases")
            }
        }
    )*};
}

same_cases!(
    arith::CmpIPredicate => ICmpPredicate, ICmpPredicate => arith::CmpIPredicate,
    arith::CmpFPredicate => FCmpPredicate, FCmpPredicate => arith::CmpFPredicate
);

impl From<arith::RoundingMode> for RoundingMode {
    fn from(mode: arith::RoundingMode) -> Self {
        match mode {
            arith::RoundingMode::ToNearestEven => Self::NearestTiesToEven,
            arith::RoundingMode::Downward => Self::TowardNegative,
            arith::RoundingMode::Upward => Self::TowardPositive,
            arith::RoundingMode::TowardZero => Self::TowardZero,
            arith::RoundingMode::ToNearestAway => Self::NearestTiesToAway,
        }
    }
}
