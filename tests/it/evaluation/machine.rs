//! What the ops compute, written plainly. A result of `None` is undefined behaviour, or poison.

use std::collections::HashMap;

use opgen_runtime::affine::{AffineConstraint, AffineExpr, AffineExprKind, AffineOp, AppliedMap};
use opgen_runtime::attributes::{ArrayAttr, FloatAttr, IntegerAttr};
use opgen_runtime::dialects::affine::{AffineForOp, AffineIfOp};
use opgen_runtime::dialects::{arith, index};
use opgen_runtime::types::ComplexType;
use opgen_runtime::{Attribute, Context, Operation, Region, Type, Value};

use super::arrays::Array;

#[derive(Clone, Debug)]
pub enum Datum {
    /// An integer, read as signed.
    Int(i128),
    Float(f32),
    Complex(f32, f32),
    Array(Array),
}

impl PartialEq for Datum {
    fn eq(&self, other: &Self) -> bool {
        let same = |a: &f32, b: &f32| a.to_bits() == b.to_bits() || (a.is_nan() && b.is_nan());
        match (self, other) {
            (Self::Int(a), Self::Int(b)) => a == b,
            (Self::Float(a), Self::Float(b)) => same(a, b),
            (Self::Complex(a, b), Self::Complex(c, d)) => same(a, c) && same(b, d),
            (Self::Array(a), Self::Array(b)) => a == b,
            _ => false,
        }
    }
}

pub struct Machine<'cx> {
    pub cx: &'cx Context,
    index_width: u32,
    pub values: HashMap<Value, Datum>,
    seen: Vec<Datum>,
}

fn floor(a: i128, b: i128) -> i128 {
    if b < 0 { (-a).div_euclid(-b) } else { a.div_euclid(b) }
}

impl<'cx> Machine<'cx> {
    /// All that `module` shows.
    pub fn run(cx: &'cx Context, module: Operation, index_width: u32) -> Option<Vec<Datum>> {
        let mut machine = Self { cx, index_width, values: HashMap::new(), seen: Vec::new() };
        machine.region(module.region(cx, 0))?;
        Some(machine.seen)
    }

    pub fn int(&self, value: Value) -> i128 {
        let Datum::Int(number) = self.values[&value] else { panic!("expected an integer") };
        number
    }

    fn width(&self, ty: Type) -> u32 {
        ty.bit_width(self.cx).unwrap_or(self.index_width)
    }

    fn region(&mut self, region: Region) -> Option<()> {
        let cx = self.cx;
        for op in region.operations(cx) {
            for (&result, datum) in op.results(cx).iter().zip(self.op(op)?) {
                let unused = 128 - self.width(result.ty(cx));
                let wrapped = if let Datum::Int(number) = datum {
                    Datum::Int(number << unused >> unused)
                } else {
                    datum
                };
                self.values.insert(result, wrapped);
            }
        }
        Some(())
    }

    fn constant(&self, value: Attribute) -> Datum {
        let cx = self.cx;
        let float = |part: Attribute| part.cast::<FloatAttr>(cx).map(|part| part.value(cx) as f32);
        match (value.cast::<ArrayAttr>(cx).map(|parts| parts.values(cx)), float(value)) {
            (Some(parts), _) => Datum::Complex(float(parts[0]).unwrap(), float(parts[1]).unwrap()),
            (_, Some(float)) => Datum::Float(float),
            _ => Datum::Int(value.cast::<IntegerAttr>(cx).unwrap().wrapping_i64(cx).into()),
        }
    }

    fn op(&mut self, op: Operation) -> Option<Vec<Datum>> {
        let cx = self.cx;
        let operands: Vec<_> =
            op.operands(cx).iter().map(|operand| self.values[operand].clone()).collect();
        let (dialect, name) = op.name(cx).split_once('.').unwrap();
        Some(vec![match (dialect, name, &operands[..]) {
            ("test", "see", _) => {
                self.seen.extend(operands);
                return Some(Vec::new());
            }
            ("ub", "poison", _) => return None,
            ("cf", "assert", [holds]) => {
                self.seen.extend(Some(holds.clone()).filter(|it| *it == Datum::Int(0)));
                return Some(Vec::new());
            }
            // What a memref holds is not modelled, so a copy that may change it shows itself.
            ("memref", "copy", [Datum::Array(source), Datum::Array(target)]) => {
                let is_idle = op.operand(cx, 0) == op.operand(cx, 1) || source.is_empty();
                (source.is_empty() == target.is_empty()).then_some(())?;
                self.seen.extend((!is_idle).then(|| operands[1].clone()));
                return Some(Vec::new());
            }
            ("arith" | "complex", "bitcast", [datum]) => {
                self.reinterpreted(datum, op.result(cx, 0).ty(cx))
            }
            ("arith", "index_cast", [datum]) => datum.clone(),
            ("memref", "extract_strided_metadata", _) => return self.metadata(op),
            ("scf", ..) => return self.scf_op(op, name).map(|()| Vec::new()),
            ("test", "array", _) | ("tensor" | "memref", ..) => self.array_op(op)?,
            ("affine", ..) => return self.affine_op(op, name),
            (_, _, []) => self.constant(op.attribute(cx, "value").unwrap()),
            (_, _, &[Datum::Int(a)]) => Datum::Int(self.of_integer(op, name, a)),
            (_, _, &[Datum::Int(a), Datum::Int(b)]) => {
                Datum::Int(self.of_integers(op, name, a, b)?)
            }
            (_, "select", &[Datum::Int(holds), Datum::Int(a), Datum::Int(b)]) => {
                Datum::Int(if holds == 0 { b } else { a })
            }
            (_, "create", &[Datum::Float(real), Datum::Float(imag)]) => Datum::Complex(real, imag),
            (_, "copysign", &[Datum::Float(a), Datum::Float(b)]) => Datum::Float(a.copysign(b)),
            (_, _, &[Datum::Float(a)]) => of_float(name, a),
            (_, "re", &[Datum::Complex(real, _)]) => Datum::Float(real),
            (_, "im", &[Datum::Complex(_, imag)]) => Datum::Float(imag),
            (_, "neg", &[Datum::Complex(real, imag)]) => Datum::Complex(-real, -imag),
            (_, "conj", &[Datum::Complex(real, imag)]) => Datum::Complex(real, -imag),
            (_, _, &[Datum::Complex(a, b), Datum::Complex(c, d)]) => match name {
                "add" => Datum::Complex(a + c, b + d),
                "sub" => Datum::Complex(a - c, b - d),
                "mul" => Datum::Complex(a * c - b * d, a * d + b * c),
                _ => Datum::Complex(
                    (a * c + b * d) / (c * c + d * d),
                    (b * c - a * d) / (c * c + d * d),
                ),
            },
            _ => panic!("'{dialect}.{name}' has no meaning yet"),
        }])
    }

    fn reinterpreted(&self, datum: &Datum, ty: Type) -> Datum {
        let bits = match *datum {
            Datum::Int(bits) => bits,
            Datum::Float(number) => number.to_bits().into(),
            Datum::Complex(real, imag) => {
                i128::from(imag.to_bits()) << 32 | i128::from(real.to_bits())
            }
            Datum::Array(_) => panic!("expected a number"),
        };
        let [low, high] = [bits, bits >> 32].map(|part| f32::from_bits(part as u32));
        match ty {
            _ if ty.is::<ComplexType>(self.cx) => Datum::Complex(low, high),
            _ if ty == Type::f32(self.cx) => Datum::Float(low),
            _ => Datum::Int(bits),
        }
    }

    fn of_integer(&self, op: Operation, name: &str, a: i128) -> i128 {
        let width = self.width(op.operand(self.cx, 0).ty(self.cx));
        let bits = || (0..width).map(|bit| a >> bit & 1);
        match name {
            "casts" => a,
            "castu" => a & ((1 << width) - 1),
            "absi" => a.abs(),
            "ctlz" => bits().rev().take_while(|&bit| bit == 0).count() as i128,
            "cttz" => bits().take_while(|&bit| bit == 0).count() as i128,
            "ctpop" => bits().sum(),
            _ => panic!("'{name}' has no meaning yet"),
        }
    }

    fn of_integers(&self, op: Operation, name: &str, x: i128, y: i128) -> Option<i128> {
        let width = self.width(op.operand(self.cx, 0).ty(self.cx));
        let [a, b] = [x, y].map(|signed| signed & ((1 << width) - 1));
        Some(match name {
            _ if (name.contains("div") || name.starts_with("rem")) && y == 0 => return None,
            _ if name.ends_with("divs") && y == -1 && x == -(1 << (width - 1)) => return None,
            _ if name.starts_with("sh") && b >= width.into() => return None,
            "add" | "addi" => x + y,
            "sub" => x - y,
            "mul" | "muli" => x * y,
            "and" | "andi" => x & y,
            "or" => x | y,
            "xor" => x ^ y,
            "divs" | "divsi" => x / y,
            "divu" => a / b,
            "floordivs" => floor(x, y),
            "ceildivs" => -floor(-x, y),
            "ceildivu" => -floor(-a, b),
            "rems" | "remsi" => x % y,
            "remu" => a % b,
            "shl" => x << b,
            "shrs" => x >> b,
            "shru" => a >> b,
            "maxs" | "maxsi" => x.max(y),
            "maxu" => a.max(b),
            "mins" | "minsi" => x.min(y),
            "minu" => a.min(b),
            "ipowi" if y >= 0 => x.wrapping_pow(y as u32),
            "ipowi" => 1i128.checked_div(x.checked_pow(-y as u32)?)?,
            "cmp" | "cmpi" => {
                let predicate = match op.cast::<index::CmpOp>(self.cx) {
                    Some(op) => op.pred(self.cx) as usize,
                    None => op.cast::<arith::CmpIOp>(self.cx)?.predicate(self.cx) as usize,
                };
                [a == b, a != b, x < y, x <= y, x > y, x >= y, a < b, a <= b, a > b, a >= b]
                    [predicate]
                    .into()
            }
            _ => panic!("'{name}' has no meaning yet"),
        })
    }

    fn expr(&self, expr: AffineExpr, (dims, symbols): (&[Value], &[Value])) -> Option<i128> {
        let (op, lhs, rhs) = match expr.kind(self.cx) {
            AffineExprKind::Dim(position) => return Some(self.int(dims[position as usize])),
            AffineExprKind::Symbol(position) => return Some(self.int(symbols[position as usize])),
            AffineExprKind::Constant(number) => return Some(number.into()),
            AffineExprKind::Binary(op, lhs, rhs) => {
                (op, self.expr(lhs, (dims, symbols))?, self.expr(rhs, (dims, symbols))?)
            }
        };
        match op {
            AffineOp::Add => Some(lhs + rhs),
            AffineOp::Mul => Some(lhs * rhs),
            _ if rhs <= 0 => None,
            AffineOp::FloorDiv => Some(floor(lhs, rhs)),
            AffineOp::CeilDiv => Some(-floor(-lhs, rhs)),
            AffineOp::Mod => Some(lhs - floor(lhs, rhs) * rhs),
        }
    }

    fn results(&self, applied: &AppliedMap) -> Option<impl Iterator<Item = i128> + use<>> {
        let results = applied
            .map
            .results(self.cx)
            .iter()
            .map(|&expr| self.expr(expr, applied.inputs(self.cx)));
        Some(results.collect::<Option<Vec<_>>>()?.into_iter())
    }

    fn affine_op(&mut self, op: Operation, name: &str) -> Option<Vec<Datum>> {
        let cx = self.cx;
        let applied =
            || AppliedMap::new(op.attribute(cx, "map").unwrap().cast(cx).unwrap(), op.operands(cx));
        let numbers = match name {
            "apply" | "min" => vec![self.results(&applied())?.min()?],
            "max" => vec![self.results(&applied())?.max()?],
            "linearize_index" => {
                let joining: opgen_runtime::dialects::affine::AffineLinearizeIndexOp =
                    op.cast(cx)?;
                let indices: Vec<_> =
                    joining.multi_index(cx).iter().map(|&index| self.int(index)).collect();
                let (mut position, mut scale, mut sizes) = (0, 1, self.mixed(&joining.basis(cx)));
                for index in indices.into_iter().rev() {
                    let size = sizes.pop().map(i128::from);
                    if joining.disjoint(cx) && (index < 0 || size.is_some_and(|size| index >= size))
                    {
                        return None;
                    }
                    (position, scale) = (position + index * scale, scale * size.unwrap_or(1));
                }
                vec![position]
            }
            "delinearize_index" => {
                let splitting: opgen_runtime::dialects::affine::AffineDelinearizeIndexOp =
                    op.cast(cx)?;
                let (mut rest, mut sizes) =
                    (self.int(op.operand(cx, 0)), self.mixed(&splitting.basis(cx)));
                let mut indices = Vec::new();
                for _ in 1..op.results(cx).len() {
                    let size = sizes.pop()?.into();
                    indices.insert(0, rest.rem_euclid(size));
                    rest = floor(rest, size);
                }
                if sizes.pop().is_some_and(|outermost| !(0..outermost.into()).contains(&rest)) {
                    return None;
                }
                [vec![rest], indices].concat()
            }
            _ => return self.control(op).map(|()| Vec::new()),
        };
        Some(numbers.into_iter().map(Datum::Int).collect())
    }

    fn scf_op(&mut self, op: Operation, name: &str) -> Option<()> {
        let cx = self.cx;
        match (name, &Vec::from_iter(op.operands(cx).iter().map(|&it| self.int(it)))[..]) {
            ("if", &[holds]) => self.region(op.region(cx, usize::from(holds == 0))),
            ("for", &[from, to, step]) => {
                (from..to).step_by(step as usize).try_for_each(|counter| {
                    self.values.insert(op.region(cx, 0).arguments(cx)[0], Datum::Int(counter));
                    self.region(op.region(cx, 0))
                })
            }
            _ => Some(()),
        }
    }

    fn control(&mut self, op: Operation) -> Option<()> {
        let cx = self.cx;
        if let Some(each) = op.cast::<AffineForOp>(cx) {
            let range = self.results(&each.lower_bound(cx))?.max()?
                ..self.results(&each.upper_bound(cx))?.min()?;
            for counter in range.step_by(each.step(cx) as usize) {
                self.values.insert(each.region(cx).arguments(cx)[0], Datum::Int(counter));
                self.region(each.region(cx))?;
            }
        } else if let Some(choice) = op.cast::<AffineIfOp>(cx) {
            let mut holds = true;
            for &constraint in choice.condition(cx).constraints(cx) {
                let number = self.expr(constraint.expr(), choice.inputs(cx))?;
                holds &= if let AffineConstraint::Zero(_) = constraint {
                    number == 0
                } else {
                    number >= 0
                };
            }
            self.region(op.region(cx, usize::from(!holds)))?;
        }
        Some(())
    }
}

fn of_float(name: &str, a: f32) -> Datum {
    let truth = |holds: bool| Datum::Int(holds.into());
    Datum::Float(match name {
        "negf" => -a,
        "absf" => a.abs(),
        "ceil" => a.ceil(),
        "floor" => a.floor(),
        "trunc" => a.trunc(),
        "round" => a.round(),
        "roundeven" => a.round_ties_even(),
        "sqrt" => a.sqrt(),
        "isfinite" => return truth(a.is_finite()),
        "isinf" => return truth(a.is_infinite()),
        "isnan" => return truth(a.is_nan()),
        "isnormal" => return truth(a.is_normal()),
        _ => panic!("'{name}' has no meaning yet"),
    })
}
