//! The LLVM types of MLIR's.

use opgen_runtime::types::{FloatKind, FloatType, FunctionType, IndexType, IntegerType};
use opgen_runtime::{Context, Location, Result, Type, Value, match_view};

use super::Lowering;
use crate::llvm::PointerType;
use crate::{ll, not_yet};

/// The widest integer type of LLVM.
const MAX_WIDTH: u32 = 1 << 23;

/// Lowers `ty`, or refuses it at `location`.
pub fn lower(cx: &Context, ty: Type, location: Location) -> Result<ll::Type> {
    let lowered = match_view!(
        cx,
        match ty {
            IntegerType(integer) => {
                let width = integer.width(cx);
                let exists = integer.is_signless(cx) && (1..=MAX_WIDTH).contains(&width);
                exists.then_some(ll::Type::Int(width))
            }
            IndexType(_) => Some(ll::I64),
            FloatType(float) => float_format(float.kind(cx)).map(ll::Type::Float),
            PointerType(pointer) => (pointer.address_space(cx) == 0).then_some(ll::Type::Ptr),
            FunctionType(_) => Some(ll::Type::Ptr),
            _ => None,
        }
    );
    lowered
        .ok_or_else(|| location.error(cx, not_yet(format_args!("the type '{}'", ty.display(cx)))))
}

fn float_format(kind: FloatKind) -> Option<ll::Float> {
    Some(match kind {
        FloatKind::F16 => ll::Float::Half,
        FloatKind::BF16 => ll::Float::Brain,
        FloatKind::F32 => ll::Float::Single,
        FloatKind::F64 => ll::Float::Double,
        FloatKind::F80 => ll::Float::Extended,
        FloatKind::F128 => ll::Float::Quad,
        _ => return None,
    })
}

impl Lowering<'_> {
    pub(super) fn type_of(&self, value: Value) -> Result<ll::Type> {
        lower(self.cx, value.ty(self.cx), value.location(self.cx))
    }

    pub(super) fn types_of(&self, values: &[Value]) -> Result<Vec<ll::Type>> {
        values.iter().map(|&value| self.type_of(value)).collect()
    }
}
