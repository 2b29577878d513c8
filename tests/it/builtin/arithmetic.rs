//! Arithmetic on constants, against the machine's own.

use opgen_runtime::arithmetic::{self, BigInt, Bits, Real, Rounding};
use opgen_runtime::types::FloatKind;
use opgen_runtime::{Attribute, Type};

use super::context;

#[test]
fn wide_integers_compute_as_i128_does() {
    let samples = [0, 1, -1, 2, -7, 127, 128, 1 << 64, -(1 << 70) + 3, i128::MAX, i128::MIN];
    let bits = |value| Bits::new(128, value);
    for (a, b) in samples.into_iter().flat_map(|a| samples.map(|b| (a, b))) {
        let (x, y, (p, q)) = (&bits(a), &bits(b), (a as u128, b as u128));
        let unsigned = |value: u128| bits(value as i128);
        assert_eq!([x + y, x - y], [a.wrapping_add(b), a.wrapping_sub(b)].map(bits));
        assert_eq!([x * y, x ^ y, x & y], [a.wrapping_mul(b), a ^ b, a & b].map(bits));
        assert_eq!(x.sdiv(y), a.checked_div(b).map(bits));
        assert_eq!(x.udiv(y), p.checked_div(q).map(unsigned));
        assert_eq!(x.urem(y), p.checked_rem(q).map(unsigned));
        assert_eq!(x.udiv_ceil(y), (q != 0).then(|| unsigned(p.div_ceil(q))));
        assert_eq!(x.lshr(y), (q < 128).then(|| unsigned(p >> q)));
        assert_eq!(x.ashr(y), (q < 128).then(|| bits(a >> q)));
        assert_eq!(x.shl(y), (q < 128).then(|| bits(a << q)));
        assert_eq!([x.cmp_signed(y), x.cmp_unsigned(y)], [a.cmp(&b), p.cmp(&q)]);
        assert_eq!(
            [x.leading_zeros(), x.trailing_zeros(), x.count_ones()],
            [a.leading_zeros(), a.trailing_zeros(), a.count_ones()]
        );
        assert_eq!(x.sext(64).zext(128), bits((a as u64).into()));
    }
}

#[test]
fn floats_convert_with_one_rounding() {
    let half = |value: i64| Real::from_integer(FloatKind::F16, &value.into()).to_f64();
    assert_eq!([2049, 2051, -2051, 65520].map(half), [2048.0, 2052.0, -2052.0, f64::INFINITY]);
    let past_a_tie = (BigInt::from(257) << 100) + 1;
    assert_eq!(Real::from_integer(FloatKind::BF16, &past_a_tie).to_f64(), 258.0 * 2f64.powi(100));
    let huge = BigInt::from(-3) << 300;
    assert_eq!(Real::from_integer(FloatKind::F80, &huge).to_integer(), Some(huge));

    let double = |value| Real::from_f64(FloatKind::F64, value);
    assert_eq!(double(-2.9).to_integer(), Some((-2).into()));
    assert_eq!(double(2.5).round_to_integral(Rounding::NearestAway).to_f64(), 3.0);
    let is_exact = |value| double(value).convert(FloatKind::F8E5M2FNUZ).1;
    assert_eq!([1.5, 0.1, 0.0, -0.0].map(is_exact), [true, false, true, false]);
}

#[test]
fn a_result_that_the_format_lacks_makes_no_constant() {
    let cx = context();
    let quotient = |ty: &str, a: &str, b: &str| {
        let operands = [a, b].map(|text| Attribute::parse(&cx, &format!("{text} : {ty}")).unwrap());
        let ty = Type::parse(&cx, ty).unwrap();
        let quotient = arithmetic::map(&cx, ty, operands, |[a, b]: [Real; 2]| Some(a / b));
        quotient.map(|quotient| quotient.display(&cx).to_string())
    };
    assert_eq!(quotient("f4E2M1FN", "3.0", "2.0").unwrap(), "1.500000e+00 : f4E2M1FN");
    assert_eq!(quotient("f4E2M1FN", "0.0", "0.0"), None);
    assert_eq!(quotient("f32", "0.0", "0.0").unwrap(), "0x7FC00000 : f32");
}
