//! What a pattern or a fold is written with. `opgen_runtime::rewrite` exports all of it, beside the drivers.

mod adaptor;
mod fold;
mod rewriter;

pub use self::adaptor::{Adaptor, Constants, OperandGroup};
pub use self::fold::{ConstantScope, Fold, FoldResult, Folded, MaterializeConstant};
pub use self::rewriter::Rewriter;
pub use crate::decline::{Decline, Match, require};
