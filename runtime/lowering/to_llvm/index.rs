//! From `index`.

use super::code::{self, Code};
use super::recipes::{Recipe, Table, by_recipe};
use super::{LlvmLowering, LowerToLlvm};
use crate::Value;
use crate::dialects::{index, llvm};
use crate::rewrite::Match;

impl LowerToLlvm for index::IndexDialect {
    const IS_CONFINED: bool = true;

    fn add_patterns(lowering: &mut LlvmLowering) {
        lowering.add(by_recipe::<Index>);
    }
}

struct Index;

impl Table for Index {
    fn recipe(name: &str) -> Option<Recipe> {
        use Recipe::{One, Op};
        Some(match name {
            index::AddOp::NAME => Op(llvm::AddOp::NAME),
            index::SubOp::NAME => Op(llvm::SubOp::NAME),
            index::MulOp::NAME => Op(llvm::MulOp::NAME),
            index::DivSOp::NAME => Op(llvm::SDivOp::NAME),
            index::DivUOp::NAME => Op(llvm::UDivOp::NAME),
            index::RemSOp::NAME => Op(llvm::SRemOp::NAME),
            index::RemUOp::NAME => Op(llvm::URemOp::NAME),
            index::CeilDivSOp::NAME => One(code::ceil_div_signed),
            index::CeilDivUOp::NAME => One(code::ceil_div_unsigned),
            index::FloorDivSOp::NAME => One(code::floor_div_signed),
            index::MaxSOp::NAME => Op(llvm::SMaxOp::NAME),
            index::MaxUOp::NAME => Op(llvm::UMaxOp::NAME),
            index::MinSOp::NAME => Op(llvm::SMinOp::NAME),
            index::MinUOp::NAME => Op(llvm::UMinOp::NAME),
            index::AndOp::NAME => Op(llvm::AndOp::NAME),
            index::OrOp::NAME => Op(llvm::OrOp::NAME),
            index::XOrOp::NAME => Op(llvm::XOrOp::NAME),
            index::ShlOp::NAME => Op(llvm::ShlOp::NAME),
            index::ShrSOp::NAME => Op(llvm::AShrOp::NAME),
            index::ShrUOp::NAME => Op(llvm::LShrOp::NAME),
            index::CastSOp::NAME => One(code::cast_signed),
            index::CastUOp::NAME => One(code::cast_unsigned),
            index::CmpOp::NAME => One(comparison),
            index::ConstantOp::NAME => One(|code, _| {
                let op: index::ConstantOp = code.source.cast(code.rw).ok_or("it is no constant")?;
                code.integer(code.ty, op.value(code.rw).into())
            }),
            index::BoolConstantOp::NAME => One(|code, _| {
                let op: index::BoolConstantOp =
                    code.source.cast(code.rw).ok_or("it is no constant")?;
                code.integer(code.ty, op.value(code.rw).into())
            }),
            index::SizeOfOp::NAME => {
                One(|code, _| code.integer(code.ty, code.width(code.ty)?.into()))
            }
            _ => return None,
        })
    }
}

fn comparison(code: &mut Code<'_, '_>, x: &[Value]) -> Match<Value> {
    let op: index::CmpOp = code.source.cast(code.rw).ok_or("it is no comparison")?;
    let predicate = llvm::ICmpPredicate::from_value(op.pred(code.rw) as u64);
    code.compare(predicate.expect("both enums have the same cases"), x[0], x[1])
}
