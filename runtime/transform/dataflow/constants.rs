//! Which values are constants.

use opgen_core::{Attribute, Context, Operation, Value};
use smallvec::SmallVec;

use super::ForwardAnalysis;
use crate::rewrite::FoldResult;

/// Finds constants by [folding](Operation::fold). The fact about any other value is `None`.
#[derive(Clone, Copy, Debug, Default)]
pub struct ConstantPropagation;

/// A value's constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct KnownConstant {
    /// The constant.
    pub value: Attribute,
    /// An op that folded to it, whose dialect can therefore build it.
    pub origin: Operation,
}

impl ForwardAnalysis for ConstantPropagation {
    type Fact = Option<KnownConstant>;

    fn unknown(&self, _: &Context, _: Value) -> Self::Fact {
        None
    }

    fn join(&self, _: &Context, a: &Self::Fact, b: &Self::Fact) -> Self::Fact {
        a.filter(|a| Some(a.value) == self.constant(b))
    }

    fn transfer(
        &self,
        cx: &Context,
        op: Operation,
        operands: &[Self::Fact],
    ) -> Option<Vec<Self::Fact>> {
        let constants: SmallVec<[_; 4]> = operands.iter().map(|it| self.constant(it)).collect();
        let fact = |result: &FoldResult| match *result {
            FoldResult::Constant(value) => Some(KnownConstant { value, origin: op }),
            FoldResult::Value(value) => match op.operands(cx).iter().position(|&it| it == value) {
                Some(index) => operands[index],
                None => Some(KnownConstant {
                    value: value.constant(cx)?,
                    origin: value.defining_op(cx)?,
                }),
            },
        };
        Some(op.fold(cx, &constants)?.results().iter().map(fact).collect())
    }

    fn constant(&self, fact: &Self::Fact) -> Option<Attribute> {
        fact.map(|known| known.value)
    }
}
