//! The operators, and where each use of one was written.

use super::TypeId;
use crate::Span;

/// One use of an operator in the source. Partly evaluated copies of the expression share it.
#[derive(Clone, Copy)]
pub(crate) struct Site {
    pub span: Span,
    /// The `T` of `!isa<T>` and `!exists<T>`, which is not the result's type.
    pub tested: TypeId,
}

const MANY: usize = usize::MAX;

macro_rules! operators {
    ($($variant:ident $name:literal $min:literal $max:tt,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum Op {
            $($variant,)*
            /// `list[index]`
            Element,
            /// `list[indices]`
            Slice,
            /// `first...last` among the indices of a slice.
            Between,
        }

        impl Op {
            /// The operator that is written `!name`.
            pub fn named(name: &str) -> Option<Self> {
                match name {
                    $($name => Some(Self::$variant),)*
                    _ => None,
                }
            }

            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                    Self::Element | Self::Slice | Self::Between => "",
                }
            }

            /// The least and the greatest number of operands.
            pub fn arity(self) -> (usize, usize) {
                match self {
                    $(Self::$variant => ($min, $max),)*
                    Self::Element | Self::Slice | Self::Between => (2, 2),
                }
            }
        }
    };
}

operators! {
    Add "add" 2 MANY,
    And "and" 2 MANY,
    Cast "cast" 1 1,
    Con "con" 2 MANY,
    Cond "cond" 1 MANY,
    Dag "dag" 3 3,
    Div "div" 2 2,
    Empty "empty" 1 1,
    Eq "eq" 2 2,
    Exists "exists" 1 1,
    Filter "filter" 3 3,
    Find "find" 2 3,
    Foldl "foldl" 5 5,
    Foreach "foreach" 3 3,
    Ge "ge" 2 2,
    GetDagArg "getdagarg" 2 2,
    GetDagName "getdagname" 2 2,
    GetDagOperator "getdagop" 1 1,
    GetDagOpName "getdagopname" 1 1,
    Gt "gt" 2 2,
    Head "head" 1 1,
    If "if" 3 3,
    Initialized "initialized" 1 1,
    Instances "instances" 0 1,
    Interleave "interleave" 2 2,
    IsA "isa" 1 1,
    Le "le" 2 2,
    ListConcat "listconcat" 2 MANY,
    ListFlatten "listflatten" 1 1,
    ListRemove "listremove" 2 2,
    ListSplat "listsplat" 2 2,
    LogTwo "logtwo" 1 1,
    Lt "lt" 2 2,
    Match "match" 2 2,
    Mul "mul" 2 MANY,
    Ne "ne" 2 2,
    Not "not" 1 1,
    Or "or" 2 MANY,
    Range "range" 1 3,
    Repr "repr" 1 1,
    SetDagArg "setdagarg" 3 3,
    SetDagName "setdagname" 3 3,
    SetDagOperator "setdagop" 2 2,
    SetDagOpName "setdagopname" 2 2,
    Shl "shl" 2 2,
    Size "size" 1 1,
    Sra "sra" 2 2,
    Srl "srl" 2 2,
    StrConcat "strconcat" 2 MANY,
    Sub "sub" 2 2,
    Subst "subst" 3 3,
    Substr "substr" 2 3,
    Tail "tail" 1 1,
    ToLower "tolower" 1 1,
    ToUpper "toupper" 1 1,
    Xor "xor" 2 MANY,
}

impl Op {
    /// Whether the operator is written with `<type>` after its name.
    pub fn takes_type(self) -> bool {
        use Op::*;
        matches!(self, Cast | Exists | GetDagArg | GetDagOperator | Instances | IsA)
    }
}
