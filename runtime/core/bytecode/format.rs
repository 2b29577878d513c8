//! The numbers that the format fixes, and the limits that reading and writing share.

use crate::text::MAX_NESTING;
use crate::types::FloatKind;

pub const MAGIC: &[u8] = b"ML\xEFR";

/// Fills the gap before aligned data.
pub const PADDING: u8 = 0xCB;

/// Set in the first byte of a section whose data is aligned.
pub const ALIGNED: u8 = 0x80;

/// How deep regions may nest, and how deep attributes and types. What text has as one level, such as a location with
/// its file's name, can be several here.
pub const MAX_DEPTH: usize = MAX_NESTING + 4;

/// In the text of an entry, `distinct[FIRST_DISTINCT + n]` is the attribute of entry `n`. MLIR starts the numbers anew in
/// each entry, and so loses which are the same.
pub const FIRST_DISTINCT: u64 = 1 << 31;

/// The first version that has each feature.
pub mod since {
    pub const DIALECT_VERSIONS: u64 = 1;
    pub const ISOLATED_SECTIONS: u64 = 2;
    pub const USE_ORDERS: u64 = 3;
    pub const OPTIONAL_ARGUMENT_LOCATIONS: u64 = 4;
    pub const OPERATION_NAME_COUNT: u64 = 4;
    pub const PROPERTIES: u64 = 5;
    pub const SPARSE_SEGMENT_SIZES: u64 = 6;
}

/// The bits that say which parts an operation has.
pub mod has {
    pub const ATTRIBUTES: u8 = 1;
    pub const RESULTS: u8 = 1 << 1;
    pub const OPERANDS: u8 = 1 << 2;
    pub const SUCCESSORS: u8 = 1 << 3;
    pub const REGIONS: u8 = 1 << 4;
    pub const USE_ORDERS: u8 = 1 << 5;
    pub const PROPERTIES: u8 = 1 << 6;
}

/// Declares enums whose cases are numbered in order.
macro_rules! codes {
    ($($(#[$doc:meta])* $name:ident { $($case:ident)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name {
            $($case),*
        }

        impl $name {
            pub fn from_code(code: u64) -> Option<Self> {
                [$(Self::$case),*].get(usize::try_from(code).ok()?).copied()
            }
        }
    )*};
}

codes! {
    Section { Strings Dialects Entries EntrySizes Operations Resources ResourceSizes DialectVersion Properties }

    ResourceKind { Blob Bool String }

    /// What starts a builtin attribute.
    AttributeCode {
        Array Dictionary String TypedString FlatSymbolRef SymbolRef Type Unit Integer Float CallSite FilePosition Fused
        FusedWithMetadata Name Unknown DenseResource DenseArray DenseNumbers DenseStrings Sparse Distinct FileRange
    }

    /// What starts a builtin type.
    TypeCode {
        Integer Index Function BF16 F16 F32 F64 F80 F128 Complex MemRef MemRefInSpace None Tensor EncodedTensor Tuple
        UnrankedMemRef UnrankedMemRefInSpace UnrankedTensor Vector ScalableVector
    }
}

/// The float types that have a code. The others are written as text.
pub const FLOATS: [(TypeCode, FloatKind); 6] = [
    (TypeCode::BF16, FloatKind::BF16),
    (TypeCode::F16, FloatKind::F16),
    (TypeCode::F32, FloatKind::F32),
    (TypeCode::F64, FloatKind::F64),
    (TypeCode::F80, FloatKind::F80),
    (TypeCode::F128, FloatKind::F128),
];
