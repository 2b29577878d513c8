//! The description of an enum, and the spellings of its values.

use std::borrow::Cow;

use crate::Refs;

schema! {
    /// The cases of an enum and their spellings.
    pub struct Enum<R> {
        /// The C++ name, which MLIR's messages use.
        pub name: R::Text,
        pub summary: R::Text,
        /// The width of the integer that stores it.
        pub bits: u32,
        /// In declaration order.
        pub cases: Vec<Case<R>>,
        pub kind: EnumKind<R>,
    }

    pub struct Case<R> {
        pub spelling: R::Text,
        pub value: u64,
    }

    pub enum EnumKind<R> {
        /// A value is exactly one case.
        Integer,
        /// A value is any set of cases.
        Bits {
            separator: R::Text,
            /// A case that covers several bits is printed in place of them.
            prefer_groups: bool,
            /// A set that is not one case is printed as a string.
            quoted: bool,
        },
    }
}

impl<R: Refs> Enum<R> {
    fn pairs(&self) -> impl DoubleEndedIterator<Item = (&str, u64)> {
        self.cases.iter().map(|case| (case.spelling.as_ref(), case.value))
    }

    /// The spelling of `value`: one case, or for a bit enum the cases that it holds.
    pub fn spell(&self, value: u64) -> Cow<'_, str> {
        let exact = || self.pairs().find(|case| case.1 == value).map_or("", |case| case.0);
        let EnumKind::Bits { ref separator, prefer_groups, .. } = self.kind else {
            return exact().into();
        };
        if value.count_ones() <= 1 {
            return exact().into();
        }
        let (mut left, mut names) = (value, Vec::new());
        if prefer_groups {
            for (name, group) in self.pairs().rev().filter(|case| case.1.count_ones() > 1) {
                if left & group == group {
                    names.push(name);
                    left &= !group;
                }
            }
        }
        // Unless groups are preferred, MLIR lists a complete group beside its members.
        let listed = |mask: u64| {
            mask != 0 && left & mask == mask && (!prefer_groups || mask.is_power_of_two())
        };
        names.extend(self.pairs().filter(|case| listed(case.1)).map(|case| case.0));
        names.join(separator.as_ref()).into()
    }

    /// The value that `text` spells. No text is the empty set of a bit enum.
    pub fn read(&self, text: &str) -> Option<u64> {
        let case = |name: &str| self.pairs().find(|case| case.0 == name).map(|case| case.1);
        case(text).or_else(|| {
            let mut names = text.split(self.separator()?).filter(|_| !text.is_empty());
            names.try_fold(0, |set, name| Some(set | case(name.trim())?))
        })
    }

    pub fn allows(&self, value: u64) -> bool {
        match self.kind {
            EnumKind::Integer => self.pairs().any(|case| case.1 == value),
            // A part of a group has no spelling, unless it is a case itself.
            EnumKind::Bits { .. } => {
                let held = self.pairs().map(|case| case.1).filter(|mask| value & mask == *mask);
                held.fold(0, |all, mask| all | mask) == value
            }
        }
    }

    /// The token between the cases of a bit enum.
    pub fn separator(&self) -> Option<&str> {
        match self.kind {
            EnumKind::Integer => None,
            EnumKind::Bits { ref separator, .. } => Some(separator.as_ref().trim()),
        }
    }

    pub fn spellings(&self) -> String {
        self.pairs().map(|case| case.0).collect::<Vec<_>>().join(", ")
    }
}
