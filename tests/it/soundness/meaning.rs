//! What each op of `arith` computes, written plainly and with none of the runtime's arithmetic.

use opgen_runtime::attributes::{FloatAttr, IntegerAttr};
use opgen_runtime::{Context, Operation, Type};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ty {
    Int(u32),
    Index,
    /// By its bits of precision. `bf16` and `f32` have one range.
    Float(u32),
}

pub const BF16: Ty = Ty::Float(8);
pub const F32: Ty = Ty::Float(24);
pub const F64: Ty = Ty::Float(53);

impl Ty {
    pub fn of(cx: &Context, ty: Type) -> Self {
        match &*ty.display(cx).to_string() {
            "index" => Self::Index,
            "bf16" => BF16,
            "f32" => F32,
            "f64" => F64,
            integer => Self::Int(integer[1..].parse().unwrap()),
        }
    }

    pub fn width(self) -> u32 {
        match self {
            Self::Int(width) => width,
            BF16 => 16,
            F32 => 32,
            _ => 64,
        }
    }

    /// Every value of a narrow integer type, and the special ones of any other.
    pub fn values(self) -> Vec<Datum> {
        if let Self::Float(_) = self {
            let halfway = 1.0 + 2f64.powi(-8);
            let sizes = [0.0, 0.5, 1.0, 3.0, halfway + 2f64.powi(-30), 1e-39, 3e38, f64::INFINITY];
            let signed = sizes.into_iter().flat_map(|size| [size, -size]);
            return signed.chain([f64::NAN]).map(|value| self.float(value)).collect();
        }
        let (half, past_a_tie) = (1 << (self.width() - 1), (257 << 22) + 1);
        match self.width() {
            ..=4 => (0..2 * half).map(Datum::Int).collect(),
            _ => [0, 1, -1, 5, 257, past_a_tie, half - 1, half].map(|it| self.int(it)).into(),
        }
    }

    fn int(self, value: i128) -> Datum {
        Datum::Int(value & ((1 << self.width()) - 1))
    }

    pub fn signed(self, bits: i128) -> i128 {
        bits << (128 - self.width()) >> (128 - self.width())
    }

    fn float(self, value: f64) -> Datum {
        let Self::Float(precision @ ..53) = self else { return Datum::Float(value) };
        let exponent = (value.abs().to_bits() >> 52) as i32 - 1023;
        let unit = 2f64.powi(exponent.clamp(-126, 128) + 1 - precision as i32);
        Datum::Float(f64::from(((value / unit).round_ties_even() * unit) as f32))
    }

    /// Rounds once, though `value` may have more bits than an `f64`.
    fn float_of_integer(self, value: i128) -> Datum {
        let dropped = (128 - value.abs().leading_zeros()).saturating_sub(52);
        let leading = value.abs() >> dropped | i128::from(value.abs() % (1 << dropped) != 0);
        let odd = (value.signum() * (leading << dropped)) as f64;
        self.float(if self == F64 { value as f64 } else { odd })
    }

    pub fn bits(self, datum: Datum) -> i128 {
        match (datum, self) {
            (Datum::Int(bits), _) => bits,
            (Datum::Float(value), F64) => value.to_bits().into(),
            (Datum::Float(value), _) => ((value as f32).to_bits() >> (32 - self.width())).into(),
            (Datum::Poison, _) => unreachable!("poison has no bits"),
        }
    }

    fn of_bits(self, bits: i128) -> Datum {
        match self {
            F64 => Datum::Float(f64::from_bits(bits as u64)),
            Self::Float(_) => {
                Datum::Float(f32::from_bits((bits as u32) << (32 - self.width())).into())
            }
            _ => Datum::Int(bits),
        }
    }
}

impl std::fmt::Display for Ty {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match *self {
            Self::Int(width) => write!(f, "i{width}"),
            Self::Index => f.write_str("index"),
            BF16 => f.write_str("bf16"),
            _ => write!(f, "f{}", self.width()),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Datum {
    /// The bits, as an unsigned number.
    Int(i128),
    Float(f64),
    Poison,
}

/// Running the op is undefined behaviour.
pub struct Undefined;

/// One result of an op, with what it takes from the op's attributes.
#[derive(Clone, Debug, PartialEq)]
pub struct Meaning {
    name: String,
    result: usize,
    from: Ty,
    to: Ty,
    constant: Option<i128>,
    predicate: usize,
    nsw: bool,
    nuw: bool,
    exact: bool,
    nnan: bool,
    /// Whether a zero that it gives may have either sign.
    pub any_zero: bool,
}

impl Meaning {
    pub fn of(cx: &Context, op: Operation, result: usize) -> Self {
        let (name, to) = (&op.name(cx)["arith.".len()..], Ty::of(cx, op.result(cx, result).ty(cx)));
        let integer = |name| op.attribute(cx, name)?.cast::<IntegerAttr>(cx);
        let float = || Some(op.attribute(cx, "value")?.cast::<FloatAttr>(cx)?.bits(cx) as i128);
        let flags = op.attribute(cx, "overflowFlags").or_else(|| op.attribute(cx, "fastmath"));
        let flags = flags.map_or_else(String::new, |flags| flags.display(cx).to_string());
        Self {
            name: name.into(),
            result,
            from: op.operands(cx).last().map_or(to, |last| Ty::of(cx, last.ty(cx))),
            to,
            constant: integer("value").map(|it| it.wrapping_u64(cx).into()).or_else(float),
            predicate: integer("predicate").map_or(0, |it| it.wrapping_u64(cx) as usize),
            nsw: flags.contains("nsw"),
            nuw: flags.contains("nuw"),
            exact: op.attribute(cx, "isExact").is_some(),
            nnan: flags.contains("nnan"),
            any_zero: flags.contains("nsz") || name.ends_with("numf"),
        }
    }

    pub fn apply(&self, operands: &[Datum]) -> Result<Datum, Undefined> {
        let is_division = self.name.contains("div") || self.name.starts_with("rem");
        Ok(match *operands {
            [] => self.to.of_bits(self.constant.unwrap()),
            [Datum::Int(condition), yes, no] => [no, yes][condition as usize],
            [_, Datum::Int(0)] if is_division => return Err(Undefined),
            [_, Datum::Poison] if is_division && !self.name.ends_with('f') => {
                return Err(Undefined);
            }
            [Datum::Int(a), Datum::Int(b)] => self.of_integers(a, b)?,
            [Datum::Float(a), Datum::Float(b)] => self.of_floats(a, b),
            [Datum::Int(a)] => self.of_integer(a),
            [Datum::Float(a)] => self.of_float(a),
            _ => Datum::Poison,
        })
    }

    /// The result whose exact value is `signed` or `unsigned`, by how the operands are read.
    fn wrapped(&self, signed: i128, unsigned: Option<i128>) -> Datum {
        let bits = self.to.bits(self.to.int(signed));
        let wraps =
            (self.nsw && self.to.signed(bits) != signed) || (self.nuw && Some(bits) != unsigned);
        if wraps { Datum::Poison } else { Datum::Int(bits) }
    }

    fn of_integers(&self, a: i128, b: i128) -> Result<Datum, Undefined> {
        let (width, x, y) = (self.from.width(), self.from.signed(a), self.from.signed(b));
        let floor = |x: i128, y: i128| if y < 0 { (-x).div_euclid(-y) } else { x.div_euclid(y) };
        let value = match (&*self.name, self.result) {
            ("addi" | "addui_extended", 0) => return Ok(self.wrapped(x + y, Some(a + b))),
            ("subi", _) => return Ok(self.wrapped(x - y, Some(a - b))),
            ("muli" | "mulsi_extended" | "mului_extended", 0) => {
                return Ok(self.wrapped(x * y, a.checked_mul(b)));
            }
            ("addui_extended", _) => (a + b) >> width,
            ("mulsi_extended", _) => (x * y) >> width,
            ("mului_extended", _) => a.wrapping_mul(b) >> width,
            ("divsi" | "ceildivsi" | "floordivsi", _) if y == -1 && x == -(1 << (width - 1)) => {
                return Err(Undefined);
            }
            ("divsi", _) if self.exact && x % y != 0 => return Ok(Datum::Poison),
            ("divui", _) if self.exact && a % b != 0 => return Ok(Datum::Poison),
            ("divsi", _) => x / y,
            ("divui", _) => a / b,
            ("floordivsi", _) => floor(x, y),
            ("ceildivsi", _) => -floor(-x, y),
            ("ceildivui", _) => -floor(-a, b),
            ("remsi", _) => x % y,
            ("remui", _) => a % b,
            ("shli" | "shrsi" | "shrui", _) if b >= width.into() => return Ok(Datum::Poison),
            ("shrsi" | "shrui", _) if self.exact && a % (1 << b) != 0 => return Ok(Datum::Poison),
            ("shli", _) => return Ok(self.wrapped(x << b, Some(a << b))),
            ("shrsi", _) => x >> b,
            ("shrui", _) => a >> b,
            ("andi", _) => a & b,
            ("ori", _) => a | b,
            ("xori", _) => a ^ b,
            ("maxsi", _) => x.max(y),
            ("maxui", _) => a.max(b),
            ("minsi", _) => x.min(y),
            ("minui", _) => a.min(b),
            ("cmpi", _) => {
                [a == b, a != b, x < y, x <= y, x > y, x >= y, a < b, a <= b, a > b, a >= b]
                    [self.predicate]
                    .into()
            }
            (other, _) => panic!("'{other}' has no meaning yet"),
        };
        Ok(self.to.int(value))
    }

    fn of_floats(&self, a: f64, b: f64) -> Datum {
        let has_nan = a.is_nan() || b.is_nan();
        let value = match &*self.name {
            _ if self.nnan && has_nan => return Datum::Poison,
            "addf" => a + b,
            "subf" => a - b,
            "mulf" => a * b,
            "divf" => a / b,
            "remf" => a % b,
            "maximumf" | "minimumf" if has_nan => f64::NAN,
            "maximumf" => std::cmp::max_by(a, b, f64::total_cmp),
            "minimumf" => std::cmp::min_by(a, b, f64::total_cmp),
            "maxnumf" => a.max(b),
            "minnumf" => a.min(b),
            "cmpf" => {
                let ordered =
                    [false, a == b, a > b, a >= b, a < b, a <= b, !has_nan && a != b, !has_nan];
                let holds = match self.predicate {
                    ..8 => ordered[self.predicate],
                    14 => has_nan,
                    15 => true,
                    unordered => has_nan || ordered[unordered - 7],
                };
                return Datum::Int(holds.into());
            }
            other => panic!("'{other}' has no meaning yet"),
        };
        if self.nnan && value.is_nan() { Datum::Poison } else { self.to.float(value) }
    }

    fn of_integer(&self, a: i128) -> Datum {
        let x = self.from.signed(a);
        match &*self.name {
            "extsi" | "trunci" | "index_cast" => self.wrapped(x, Some(a)),
            "extui" | "index_castui" => self.to.int(a),
            "sitofp" => self.to.float_of_integer(x),
            "uitofp" => self.to.float_of_integer(a),
            "bitcast" => self.to.of_bits(a),
            other => panic!("'{other}' has no meaning yet"),
        }
    }

    fn of_float(&self, a: f64) -> Datum {
        let (whole, limit) = (a as i128, 1 << self.to.width());
        match &*self.name {
            "negf" => Datum::Float(-a),
            "extf" | "truncf" => self.to.float(a),
            // The bits of a NaN are not modelled.
            _ if a.is_nan() => Datum::Poison,
            "fptosi" if (-limit / 2..limit / 2).contains(&whole) => self.to.int(whole),
            "fptoui" if (0..limit).contains(&whole) => self.to.int(whole),
            "fptosi" | "fptoui" => Datum::Poison,
            "bitcast" => self.to.of_bits(self.from.bits(Datum::Float(a))),
            other => panic!("'{other}' has no meaning yet"),
        }
    }
}
