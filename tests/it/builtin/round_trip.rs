//! Random types and attributes, made through the API, print and parse back equal.

use opgen_runtime::affine::{AffineConstraint, AffineExpr, AffineExprKind, AffineOp};
use opgen_runtime::attributes::*;
use opgen_runtime::types::*;
use opgen_runtime::{Attribute, Context, Identifier, Location, NamedAttribute, Type, text};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::context;

/// Makes values from a string of choices. When they run out each is zero, the simplest, so a
/// shorter string is a smaller case.
struct Maker<'a> {
    cx: &'a Context,
    choices: std::vec::IntoIter<u8>,
}

impl Maker<'_> {
    fn byte(&mut self) -> u8 {
        self.choices.next().unwrap_or(0)
    }

    fn below(&mut self, bound: u8) -> u8 {
        self.byte() % bound
    }

    fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[usize::from(self.byte()) % options.len()]
    }

    fn few<T>(&mut self, mut make: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..self.below(4)).map(|_| make(self)).collect()
    }

    fn maybe<T>(&mut self, make: impl FnOnce(&mut Self) -> T) -> Option<T> {
        (self.below(2) == 1).then(|| make(self))
    }

    fn name(&mut self) -> Identifier {
        let bytes = self.few(|m| m.maybe(Self::byte).unwrap_or_else(|| m.pick(b"a1.\"\\\n")));
        Identifier::from_bytes(self.cx, &bytes)
    }

    fn size(&mut self) -> i64 {
        self.pick(&[0, 1, 16, ShapedType::DYNAMIC, i64::MAX])
    }

    fn scalar(&mut self) -> Type {
        let kinds = "f4E2M1FN f6E2M3FN f6E3M2FN f8E5M2 f8E4M3 f8E4M3FN f8E5M2FNUZ f8E4M3FNUZ \
                     f8E4M3B11FNUZ f8E3M4 f8E8M0FNU bf16 f16 tf32 f32 f64 f80 f128";
        if self.below(2) == 1 {
            let name = self.pick(&Vec::from_iter(kinds.split(' ')));
            return FloatType::new(self.cx, FloatKind::from_spelling(name).unwrap()).into();
        }
        let signedness =
            self.pick(&[Signedness::Signless, Signedness::Signed, Signedness::Unsigned]);
        IntegerType::new(self.cx, self.pick(&[32, 1, 2, 7, 8, 63, 64, 65, 128, 200]), signedness)
            .into()
    }

    fn number(&mut self, ty: Type) -> Attribute {
        let bytes: [u8; 32] = std::array::from_fn(|_| self.byte());
        let bits = u128::from_le_bytes(*bytes.first_chunk().unwrap());
        match ty.cast::<FloatType>(self.cx) {
            None => IntegerAttr::from_le_bytes(self.cx, ty, &bytes[..usize::from(self.below(33))])
                .into(),
            // Of the wider types, only the values of `f64` print as decimals, and random bits are never one.
            Some(ty) if ty.width(self.cx) > 64 && self.below(2) == 0 => {
                FloatAttr::new(self.cx, ty, f64::from_bits(bits as u64)).into()
            }
            Some(ty) => FloatAttr::from_bits(self.cx, ty, bits).into(),
        }
    }

    fn ty(&mut self) -> Type {
        let cx = self.cx;
        match self.below(12) {
            1 => Type::index(cx),
            2 => ComplexType::new(cx, self.scalar()).into(),
            3 => TupleType::new(cx, &self.few(Self::ty).repeat(self.pick(&[1, 9]))).into(),
            4 => FunctionType::new(cx, &self.few(Self::ty), &self.few(Self::ty)).into(),
            5 => {
                let (shape, scalable): (Vec<_>, Vec<_>) =
                    self.few(|m| (m.size().max(1), m.below(2) == 1)).into_iter().unzip();
                VectorType::try_new(cx, &shape, self.scalar(), &scalable).unwrap().into()
            }
            6 => {
                let (shape, encoding) = (self.few(Self::size), self.maybe(Self::attribute));
                RankedTensorType::try_new(cx, &shape, self.scalar(), encoding).unwrap().into()
            }
            7 => {
                let shape = self.few(Self::size);
                let layout = self.maybe(|m| StridedLayoutAttr::new(cx, m.size(), &shape).into());
                let space = self.maybe(|m| m.number(Type::integer(cx, 64)));
                MemRefType::try_new(cx, &shape, self.scalar(), layout, space).unwrap().into()
            }
            8 => UnrankedTensorType::new(cx, self.scalar()).into(),
            9 => UnrankedMemRefType::new(cx, self.scalar()).into(),
            10 => OpaqueType::new(cx, "x", self.opaque_body()).into(),
            _ => self.scalar(),
        }
    }

    fn opaque_body(&mut self) -> &'static str {
        self.pick(&[
            "a-",
            "a",
            "",
            "a.b<(c) -> [d]>",
            "a b",
            "\">\"",
            "1",
            "a-b",
            "a<b> c",
            "a<b>c<d>",
        ])
    }

    /// An expression, and the value at [`POINT`] of what it was built from.
    fn affine(&mut self) -> (AffineExpr, i128) {
        let cx = self.cx;
        let constant = |value: i64| (AffineExpr::constant(cx, value), value.into());
        let (op, rhs) = match self.below(8) {
            position @ (0 | 1) => {
                return (AffineExpr::dim(cx, position.into()), POINT[usize::from(position)]);
            }
            2 => return (AffineExpr::symbol(cx, 0), POINT[2]),
            3 => return constant((self.byte() as i8).into()),
            4 => (AffineOp::Add, self.affine()),
            5 => (AffineOp::Mul, constant(self.pick(&[2, -1, 3, -4]))),
            _ => {
                let op = self.pick(&[AffineOp::FloorDiv, AffineOp::CeilDiv, AffineOp::Mod]);
                (op, constant(self.pick(&[2, 1, 3, 4])))
            }
        };
        let lhs = self.affine();
        (AffineExpr::binary(cx, op, lhs.0, rhs.0), apply(op, lhs.1, rhs.1))
    }

    /// As in MLIR, `a + (b + c)` prints without parentheses and so reads back as another
    /// expression. This one has no such sum.
    fn linear(&mut self) -> AffineExpr {
        let cx = self.cx;
        let inputs = [AffineExpr::dim(cx, 0), AffineExpr::dim(cx, 1), AffineExpr::symbol(cx, 0)];
        let mut coefficient = || AffineExpr::constant(cx, self.pick(&[0, 1, -1, 2, -3]));
        inputs.into_iter().fold(coefficient(), |sum, input| {
            let term = AffineExpr::binary(cx, AffineOp::Mul, input, coefficient());
            AffineExpr::binary(cx, AffineOp::Add, sum, term)
        })
    }

    fn location(&mut self) -> Location {
        let cx = self.cx;
        let position = |m: &mut Self| (m.pick(&[1, 2, u32::MAX]), m.pick(&[0, 70_000]));
        match self.below(5) {
            0 => Location::UNKNOWN,
            1 => Location::file_range(cx, self.name(), position(self), position(self)),
            2 => Location::named(cx, self.name(), self.location()),
            3 => Location::call_site(cx, self.location(), self.location()),
            _ => Location::fused(cx, &self.few(Self::location), self.maybe(Self::attribute)),
        }
    }

    fn dense(&mut self) -> DenseElementsAttr {
        let (cx, scalar) = (self.cx, self.scalar());
        let shape = self.pick::<&[i64]>(&[&[], &[0], &[3], &[2, 1, 2], &[101]]);
        let is_complex = self.below(2) == 1;
        let element = if is_complex { ComplexType::new(cx, scalar).into() } else { scalar };
        let mut make = |_| match is_complex {
            true => ArrayAttr::new(cx, &[self.number(scalar), self.number(scalar)]).into(),
            false => self.number(scalar),
        };
        let values = Vec::from_iter((0..shape.iter().product()).map(&mut make));
        DenseElementsAttr::new(cx, RankedTensorType::new(cx, shape, element), &values)
    }

    fn attribute(&mut self) -> Attribute {
        let cx = self.cx;
        match self.below(14) {
            0 => UnitAttr::new(cx).into(),
            1 => StringAttr::from_identifier(cx, self.name()).with_type(cx, self.ty()).into(),
            2 => TypeAttr::new(cx, self.ty()).into(),
            3 => ArrayAttr::new(cx, &self.few(Self::attribute)).into(),
            4 => {
                let mut entries =
                    self.few(|m| NamedAttribute { name: m.name(), value: m.attribute() });
                entries.retain(|entry| !entry.name.as_bytes(cx).is_empty());
                DictionaryAttr::new(cx, &entries).into()
            }
            5 => SymbolRefAttr::new(cx, self.name(), &self.few(Self::name)).into(),
            6 => DenseI8ArrayAttr::new(cx, &self.few(|m| m.byte() as i8)).into(),
            7 => self.dense().into(),
            8 => AffineMapAttr::new(cx, 2, 1, &self.few(Self::linear)).into(),
            9 => IntegerSetAttr::new(
                cx,
                2,
                1,
                &self.few(|m| AffineConstraint::NonNegative(m.linear())),
            )
            .into(),
            10 => LocationAttr::new(cx, self.location()).into(),
            11 => OpaqueAttr::new(cx, "x", self.opaque_body(), self.maybe(Self::ty)).into(),
            _ => {
                let ty = self.scalar();
                self.number(ty)
            }
        }
    }
}

/// The values of `d0`, `d1` and `s0`.
const POINT: [i128; 3] = [-7, 13, 5];

fn apply(op: AffineOp, lhs: i128, rhs: i128) -> i128 {
    match op {
        AffineOp::Add => lhs + rhs,
        AffineOp::Mul => lhs * rhs,
        AffineOp::FloorDiv => lhs.div_euclid(rhs),
        AffineOp::CeilDiv => -(-lhs).div_euclid(rhs),
        AffineOp::Mod => lhs.rem_euclid(rhs),
    }
}

fn evaluate(expr: AffineExpr, cx: &Context) -> i128 {
    match expr.kind(cx) {
        AffineExprKind::Dim(position) => POINT[position as usize],
        AffineExprKind::Symbol(_) => POINT[2],
        AffineExprKind::Constant(value) => value.into(),
        AffineExprKind::Binary(op, lhs, rhs) => apply(op, evaluate(lhs, cx), evaluate(rhs, cx)),
    }
}

fn choices() -> impl Strategy<Value = Vec<u8>> {
    prop::collection::vec(any::<u8>(), 0..200)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn types(choices in choices()) {
        let cx = &context();
        let ty = Maker { cx, choices: choices.into_iter() }.ty();
        let text = ty.display(cx).to_string();
        prop_assert_eq!(Type::parse(cx, &text)?, ty, "{}", text);
    }

    #[test]
    fn affine_maps_keep_their_values(choices in choices()) {
        let cx = &context();
        let (expr, value) = Maker { cx, choices: choices.into_iter() }.affine();
        let text = AffineMapAttr::new(cx, 2, 1, &[expr]).display(cx).to_string();
        let parsed: AffineMapAttr = Attribute::parse(cx, &text)?.cast(cx).unwrap();
        prop_assert_eq!([expr, parsed.results(cx)[0]].map(|expr| evaluate(expr, cx)), [value; 2], "{}", text);
    }

    #[test]
    fn attributes_in_full_and_through_aliases(choices in choices()) {
        let mut cx = context();
        let attribute = Maker { cx: &cx, choices: choices.into_iter() }.attribute();
        let text = attribute.display(&cx).to_string();
        prop_assert_eq!(Attribute::parse(&cx, &text)?, attribute, "{}", text);

        let module = text::parse_module(&mut cx, "")?;
        module.set_attribute(&mut cx, "x.a", attribute);
        let file = module.display(&cx).to_string();
        let module = text::parse_module(&mut cx, &file)?;
        prop_assert_eq!(module.attribute(&cx, "x.a"), Some(attribute), "{}", file);
    }
}
