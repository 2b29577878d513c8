//! Enums.

use super::*;

/// An `EnumInfo`: an integer or bit enum, whichever attribute or property holds it.
#[derive(Clone, Debug)]
pub struct Enum {
    pub def: Def,
    pub cpp_name: CppName,
    pub docs: Docs,
    pub width: u32,
    pub cases: Vec<EnumCase>,
    /// Present on a bit enum.
    pub bits: Option<BitEnum>,
    /// With `genSpecializedAttr`, the C++ class of the integer attribute that holds the enum.
    pub specialized_attr: Option<CppName>,
}

impl Enum {
    /// Each case with the value that is stored for it.
    pub fn numbered_cases(&self) -> impl Iterator<Item = (&EnumCase, u64)> {
        let mask = u64::MAX >> (64 - self.width.clamp(1, 64));
        let mut next = 0u64;
        self.cases.iter().map(move |case| {
            let value =
                if case.value < 0 && self.bits.is_none() { next } else { case.value as u64 } & mask;
            next = value.wrapping_add(1);
            (case, value)
        })
    }
}

#[derive(Clone, Debug)]
pub struct BitEnum {
    /// Printed between cases, with its spaces: `|`, `, `.
    pub separator: String,
    /// `printBitEnumPrimaryGroups`: a group is printed in place of its members.
    pub prints_groups: bool,
    /// `printBitEnumQuoted`: anything but a single bit is printed as a string.
    pub prints_quoted: bool,
}

#[derive(Clone, Debug)]
pub struct EnumCase {
    /// Where its record is defined.
    pub span: Span,
    /// The name in code.
    pub symbol: Text,
    /// The spelling in IR text.
    pub spelling: Text,
    /// As written. A negative value of an integer enum stands for the previous value plus one in C++.
    pub value: i64,
    /// Whether it is defined by other cases, even if only by one.
    pub is_alias: bool,
}
