//! The description of an enum.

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
    },
}
