//! The description of an enum, and the spellings of its values.

use std::borrow::Cow;

/// The cases of an enum and their spellings.
pub struct EnumDef {
    /// The C++ name, which MLIR's messages use.
    pub name: &'static str,
    pub summary: &'static str,
    /// The width of the integer that stores it.
    pub bits: u32,
    /// Each spelling with its value, in declaration order.
    pub cases: &'static [(&'static str, u64)],
    pub kind: EnumKind,
}

#[derive(Clone, Copy)]
pub enum EnumKind {
    /// A value is exactly one case.
    Integer,
    /// A value is any set of cases.
    Bits {
        separator: &'static str,
        /// A case that covers several bits is printed in place of them.
        prefer_groups: bool,
        /// A set that is not one case is printed as a string.
        quoted: bool,
    },
}

impl EnumDef {
    /// The spelling of `value`: one case, or for a bit enum the cases that it holds.
    pub fn spell(&self, value: u64) -> Cow<'static, str> {
        let exact = || self.cases.iter().find(|case| case.1 == value).map_or("", |case| case.0);
        let EnumKind::Bits { separator, prefer_groups, .. } = self.kind else {
            return exact().into();
        };
        if value.count_ones() <= 1 {
            return exact().into();
        }
        let (mut left, mut names) = (value, Vec::new());
        if prefer_groups {
            for &(name, group) in self.cases.iter().rev().filter(|case| case.1.count_ones() > 1) {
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
        names.extend(self.cases.iter().filter(|case| listed(case.1)).map(|case| case.0));
        names.join(separator).into()
    }

    /// The value that `text` spells.
    pub fn read(&self, text: &str) -> Option<u64> {
        let case = |name: &str| self.cases.iter().find(|case| case.0 == name).map(|case| case.1);
        case(text).or_else(|| {
            text.split(self.separator()?).try_fold(0, |set, name| Some(set | case(name.trim())?))
        })
    }

    pub fn allows(&self, value: u64) -> bool {
        match self.kind {
            EnumKind::Integer => self.cases.iter().any(|case| case.1 == value),
            EnumKind::Bits { .. } => {
                value & !self.cases.iter().fold(0, |all, case| all | case.1) == 0
            }
        }
    }

    /// The token between the cases of a bit enum.
    pub(super) fn separator(&self) -> Option<&'static str> {
        match self.kind {
            EnumKind::Integer => None,
            EnumKind::Bits { separator, .. } => Some(separator.trim()),
        }
    }

    pub(super) fn spellings(&self) -> String {
        self.cases.iter().map(|case| case.0).collect::<Vec<_>>().join(", ")
    }
}

/// A generated enum or set of flags.
pub trait Enum: Copy {
    const DEF: &'static EnumDef;

    fn from_value(value: u64) -> Option<Self>;

    fn to_value(self) -> u64;
}
