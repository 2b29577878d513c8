//! The `arith` dialect, on scalars.

use std::fmt::Display;

use opgen_runtime::attributes::{FloatAttr, IntegerAttr};
use opgen_runtime::dialects::arith::*;
use opgen_runtime::{Operation, Result, match_view};

use super::{Lowering, unsupported_op};
use crate::ll::Sign::{self, Signed, Unsigned};
use crate::ll::{self, Function, Type, Value};

impl Lowering<'_> {
    pub(super) fn arithmetic(&mut self, op: Operation) -> Result<Vec<Value>> {
        let cx = self.cx;
        let (operands, types) = (self.values(op.operands(cx))?, self.types_of(op.results(cx))?);
        let results = match (&operands[..], &types[..]) {
            ([], [ty]) => self.constant(op, ty.clone()).map(|it| vec![it]),
            ([a], [ty]) => self.unary(op, a, ty.clone()).map(|it| vec![it]),
            ([a, b], [_]) => self.binary(op, a, b).map(|it| vec![it]),
            ([a, b], [_, _]) => self.extended(op, a, b).map(Vec::from),
            ([condition, a, b], _) if op.is::<SelectOp>(cx) => {
                Some(vec![self.f.select(condition, a, b)])
            }
            _ => None,
        };
        results.ok_or_else(|| unsupported_op(cx, op))
    }

    fn constant(&self, op: Operation, ty: Type) -> Option<Value> {
        let cx = self.cx;
        let value = op.cast::<ConstantOp>(cx)?.value(cx);
        let text = match_view!(
            cx,
            match value {
                IntegerAttr(integer) => integer.decimal(cx),
                // Its bits say exactly which float is meant, in every format and for every NaN.
                FloatAttr(float) => {
                    format!("bitcast (i{} {} to {ty})", float.ty(cx).bit_width(cx)?, float.bits(cx))
                }
                _ => return None,
            }
        );
        Some(Value::constant(ty, text))
    }

    fn unary(&mut self, op: Operation, a: &Value, ty: Type) -> Option<Value> {
        let cx = self.cx;
        let opcode = match_view!(
            cx,
            match op {
                NegFOp(op) => {
                    return Some(
                        self.f.compute(ty, format_args!("fneg{} {a}", flags(op.fastmath(cx)))),
                    );
                }
                IndexCastOp(_) => return Some(self.f.resize(a, Signed, ty)),
                IndexCastUIOp(_) => return Some(self.f.resize(a, Unsigned, ty)),
                ExtSIOp(_) => "sext".into(),
                ExtUIOp(_) => "zext".into(),
                TruncIOp(op) => format!("trunc{}", flags(op.overflow_flags(cx))),
                ExtFOp(op) => format!("fpext{}", flags(op.fastmath(cx).unwrap_or_default())),
                TruncFOp(op) => match op.roundingmode(cx) {
                    Some(mode) => return self.round(a, mode, ty),
                    None => format!("fptrunc{}", flags(op.fastmath(cx).unwrap_or_default())),
                },
                SIToFPOp(_) => "sitofp".into(),
                UIToFPOp(_) => "uitofp".into(),
                FPToSIOp(_) => "fptosi".into(),
                FPToUIOp(_) => "fptoui".into(),
                BitcastOp(_) => "bitcast".into(),
                _ => return None,
            }
        );
        Some(self.f.convert(&opcode, a, ty))
    }

    fn binary(&mut self, op: Operation, a: &Value, b: &Value) -> Option<Value> {
        let cx = self.cx;
        let exact = |is_exact| if is_exact { " exact" } else { "" };
        let mut instruction =
            |opcode, flags: &str| self.f.binary(&format!("{opcode}{flags}"), a, b);
        Some(match_view!(
            cx,
            match op {
                AddIOp(op) => instruction("add", &flags(op.overflow_flags(cx))),
                SubIOp(op) => instruction("sub", &flags(op.overflow_flags(cx))),
                MulIOp(op) => instruction("mul", &flags(op.overflow_flags(cx))),
                ShLIOp(op) => instruction("shl", &flags(op.overflow_flags(cx))),
                ShRSIOp(op) => instruction("ashr", exact(op.is_exact(cx))),
                ShRUIOp(op) => instruction("lshr", exact(op.is_exact(cx))),
                DivSIOp(op) => instruction("sdiv", exact(op.is_exact(cx))),
                DivUIOp(op) => instruction("udiv", exact(op.is_exact(cx))),
                RemSIOp(_) => instruction("srem", ""),
                RemUIOp(_) => instruction("urem", ""),
                AndIOp(_) => instruction("and", ""),
                OrIOp(_) => instruction("or", ""),
                XOrIOp(_) => instruction("xor", ""),
                AddFOp(op) => instruction("fadd", &flags(op.fastmath(cx))),
                SubFOp(op) => instruction("fsub", &flags(op.fastmath(cx))),
                MulFOp(op) => instruction("fmul", &flags(op.fastmath(cx))),
                DivFOp(op) => instruction("fdiv", &flags(op.fastmath(cx))),
                RemFOp(op) => instruction("frem", &flags(op.fastmath(cx))),

                MaxSIOp(_) => self.intrinsic("smax", "", a, b),
                MaxUIOp(_) => self.intrinsic("umax", "", a, b),
                MinSIOp(_) => self.intrinsic("smin", "", a, b),
                MinUIOp(_) => self.intrinsic("umin", "", a, b),
                MaximumFOp(op) => self.intrinsic("maximum", &flags(op.fastmath(cx)), a, b),
                MinimumFOp(op) => self.intrinsic("minimum", &flags(op.fastmath(cx)), a, b),
                MaxNumFOp(op) => self.intrinsic("maxnum", &flags(op.fastmath(cx)), a, b),
                MinNumFOp(op) => self.intrinsic("minnum", &flags(op.fastmath(cx)), a, b),

                CeilDivUIOp(_) => divide_unsigned_up(&mut self.f, a, b),
                CeilDivSIOp(_) => divide_signed(&mut self.f, Toward::Ceiling, a, b),
                FloorDivSIOp(_) => divide_signed(&mut self.f, Toward::Floor, a, b),

                // The predicates are spelled as in LLVM.
                CmpIOp(op) => self.f.compare(&format!("icmp {}", op.predicate(cx)), a, b),
                CmpFOp(op) => {
                    self.f.compare(
                        &format!("fcmp{} {}", flags(op.fastmath(cx)), op.predicate(cx)),
                        a,
                        b,
                    )
                }
                _ => return None,
            }
        ))
    }

    fn extended(&mut self, op: Operation, a: &Value, b: &Value) -> Option<[Value; 2]> {
        Some(match_view!(
            self.cx,
            match op {
                AddUIExtendedOp(_) => {
                    let sum = self.f.binary("add", a, b);
                    let carry = self.f.compare("icmp ult", &sum, a);
                    [sum, carry]
                }
                MulSIExtendedOp(_) => multiply_wide(&mut self.f, Signed, a, b),
                MulUIExtendedOp(_) => multiply_wide(&mut self.f, Unsigned, a, b),
                _ => return None,
            }
        ))
    }

    pub(super) fn intrinsic(&mut self, name: &str, flags: &str, a: &Value, b: &Value) -> Value {
        let (name, arguments) = (format!("llvm.{name}.{}", a.ty.suffix()), [a.clone(), b.clone()]);
        let callee = self.module.declare(&name, &ll::types_of(&arguments), &a.ty);
        self.f.call(flags, a.ty.clone(), &callee, &arguments)
    }

    fn round(&mut self, a: &Value, mode: RoundingMode, ty: Type) -> Option<Value> {
        let mode = match mode {
            RoundingMode::ToNearestEven => "round.tonearest",
            RoundingMode::ToNearestAway => "round.tonearestaway",
            RoundingMode::Downward => "round.downward",
            RoundingMode::Upward => "round.upward",
            RoundingMode::TowardZero => "round.towardzero",
            _ => return None,
        };
        let name =
            format!("llvm.experimental.constrained.fptrunc.{}.{}", ty.suffix(), a.ty.suffix());
        let metadata =
            |text| Value::constant(Type::Metadata, format_args!("!{}", ll::quoted(text)));
        Some(self.call_external(
            ty,
            &name,
            &[a.clone(), metadata(mode), metadata("fpexcept.ignore")],
        ))
    }
}

/// Overflow or fast-math flags, each after a space. LLVM has the same words for them.
fn flags<F: Display + Default + PartialEq>(flags: F) -> String {
    if flags == F::default() {
        return String::new();
    }
    flags.to_string().split(',').map(|flag| format!(" {}", flag.trim())).collect()
}

enum Toward {
    Floor,
    Ceiling,
}

/// `sdiv` rounds toward zero, which is one step short if the quotient lies on the side of `toward`.
fn divide_signed(f: &mut Function, toward: Toward, a: &Value, b: &Value) -> Value {
    let (lies_there, step) = match toward {
        Toward::Floor => ("icmp slt", -1),
        Toward::Ceiling => ("icmp sge", 1),
    };
    let (quotient, remainder) = (f.binary("sdiv", a, b), f.binary("srem", a, b));
    let is_inexact = f.compare("icmp ne", &remainder, &a.like(0));
    let signs = f.binary("xor", a, b);
    let lies_there = f.compare(lies_there, &signs, &a.like(0));
    let is_short = f.binary("and", &is_inexact, &lies_there);
    let further = f.binary("add", &quotient, &a.like(step));
    f.select(&is_short, &further, &quotient)
}

fn divide_unsigned_up(f: &mut Function, a: &Value, b: &Value) -> Value {
    let (quotient, remainder) = (f.binary("udiv", a, b), f.binary("urem", a, b));
    let is_inexact = f.compare("icmp ne", &remainder, &a.like(0));
    let step = f.resize(&is_inexact, Unsigned, a.ty.clone());
    f.binary("add", &quotient, &step)
}

/// The low and the high half of the product.
fn multiply_wide(f: &mut Function, sign: Sign, a: &Value, b: &Value) -> [Value; 2] {
    let width = a.ty.int_width();
    let [left, right] = [a, b].map(|factor| f.resize(factor, sign, Type::Int(2 * width)));
    let product = f.binary("mul", &left, &right);
    let high = f.binary("lshr", &product, &product.like(width.into()));
    [product, high].map(|half| f.resize(&half, sign, a.ty.clone()))
}
