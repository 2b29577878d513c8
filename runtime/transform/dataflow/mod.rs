//! Sparse forward analysis: a fact about each value, and which blocks can run.
//!
//! An analysis says what an op's results are, given facts about its operands. [`solve`] carries the facts along
//! branches, through regions and across calls, and only along the edges that can be taken.
//!
//! ```
//! use opgen_runtime::dataflow::{ForwardAnalysis, solve};
//! use opgen_runtime::{Context, Operation, Value, text};
//!
//! /// Whether a value may depend on a secret.
//! struct Taint;
//!
//! impl ForwardAnalysis for Taint {
//!     type Fact = bool;
//!
//!     fn unknown(&self, _: &Context, _: Value) -> bool {
//!         true
//!     }
//!
//!     fn join(&self, _: &Context, a: &bool, b: &bool) -> bool {
//!         *a || *b
//!     }
//!
//!     fn transfer(&self, cx: &Context, op: Operation, operands: &[bool]) -> Option<Vec<bool>> {
//!         let is_tainted = op.name(cx) == "demo.secret" || operands.contains(&true);
//!         Some(vec![is_tainted; op.results(cx).len()])
//!     }
//! }
//!
//! let mut cx = Context::new();
//! cx.allow_unregistered_dialects(true);
//! let module = text::parse_module(&mut cx, r#"
//!     %a = "demo.secret"() : () -> i8
//!     %b = "demo.public"() : () -> i8
//!     %c = "demo.mix"(%a, %b) : (i8, i8) -> i8
//! "#)?;
//! let solution = solve(&cx, module, &Taint);
//! let results = module.body(&cx).operations(&cx).map(|op| solution.fact(op.result(&cx, 0)));
//! assert!(results.eq([Some(&true), Some(&false), Some(&true)]));
//! # Ok::<(), opgen_runtime::Diagnostic>(())
//! ```

mod constants;
mod functions;
mod solver;

use opgen_core::{AsOperation, Attribute, Block, Context, Operation, Region, Value, interface};
use rustc_hash::{FxHashMap, FxHashSet};

pub use self::constants::{ConstantPropagation, KnownConstant};
pub use self::functions::OpaqueCallable;
pub(crate) use self::functions::visible_body;
pub use self::solver::solve;
use crate::rewrite::Constants;

/// What to find out about each value.
pub trait ForwardAnalysis {
    /// What is known of a value. Joining must reach a fixed point after a few steps.
    type Fact: Clone + PartialEq;

    /// What holds for a value about which nothing is known, such as an argument of a public function.
    fn unknown(&self, cx: &Context, value: Value) -> Self::Fact;

    /// What holds for a value of which either `a` or `b` holds.
    fn join(&self, cx: &Context, a: &Self::Fact, b: &Self::Fact) -> Self::Fact;

    /// A fact for each result of `op`, or `None` if they are unknown. It is not asked about calls and ops with regions.
    fn transfer(
        &self,
        cx: &Context,
        op: Operation,
        operands: &[Self::Fact],
    ) -> Option<Vec<Self::Fact>>;

    /// The one value that `fact` allows, if there is one. It lets a [`ConstantBranch`] rule out edges.
    fn constant(&self, _fact: &Self::Fact) -> Option<Attribute> {
        None
    }
}

/// What an analysis found.
#[derive(Clone, Debug)]
pub struct Solution<Fact> {
    facts: FxHashMap<Value, Fact>,
    live: FxHashSet<Block>,
}

impl<Fact> Solution<Fact> {
    /// What holds for `value`, or `None` if it is never computed.
    pub fn fact(&self, value: Value) -> Option<&Fact> {
        self.facts.get(&value)
    }

    /// Whether `block` may run.
    pub fn is_live(&self, block: Block) -> bool {
        self.live.contains(&block)
    }
}

/// A branch, an op with regions, or a terminator of such a region, that constant operands can decide.
pub trait ConstantBranch: AsOperation {
    /// Where control goes, if these constants settle that.
    fn destination(&self, cx: &Context, constants: Constants<'_>) -> Option<Destination>;
}

interface!(ConstantBranch for Operation {});

/// Where a [`ConstantBranch`] goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Destination {
    /// To the successor at this index.
    Successor(usize),
    /// Into this region, or past it if it is empty.
    Region(Region),
    /// To the results of the op that has the regions.
    Parent,
}
