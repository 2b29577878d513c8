//! What is known of an op, attribute or type on one way through its format.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::ods::Member;

/// Something that an op, attribute or type may or may not have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Variable {
    Member(Member),
    Parameter(usize),
    /// A part of the format that no one member decides, such as the attribute dictionary.
    Part(usize),
}

/// A variable, and whether it is present.
pub(super) type Fact = (Variable, bool);

/// Which variables are known to be present, and which absent. They keep apart what the tokens alone
/// would confuse: an operand and its type come and go together.
///
/// A way forks at every choice, and one fork mostly ends at once. So forks share what was known before.
#[derive(Clone, Debug, Default)]
pub(super) struct Facts {
    settled: Rc<FxHashMap<Variable, bool>>,
    recent: Vec<Fact>,
}

impl Facts {
    /// These facts and `more`, unless they contradict each other.
    pub(super) fn and(&self, more: &[Fact]) -> Option<Facts> {
        let contradicts = |&(variable, is_present): &Fact| {
            self.settled.get(&variable) == Some(&!is_present)
                || self.recent.contains(&(variable, !is_present))
        };
        (!more.iter().any(contradicts))
            .then(|| Facts { settled: self.settled.clone(), recent: [&self.recent, more].concat() })
    }

    /// Keeps [`and`](Self::and) cheap. It copies nothing once the other forks have ended.
    pub(super) fn settle(&mut self) {
        Rc::make_mut(&mut self.settled).extend(self.recent.drain(..));
    }
}
