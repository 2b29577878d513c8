//! `index`, `math` and `complex`, on their special values.

use opgen_runtime::attributes::FloatAttr;
use opgen_runtime::rewrite::{Greedy, Patterns};

use super::Trial;

/// Those on which 32 bits and 64 agree, and those on which they do not.
const INDICES: [i64; 10] =
    [0, 1, -1, 5, 32, (1 << 31) - 1, -(1 << 31), 1 << 32, (1 << 32) + 1, i64::MIN];
const FLOATS: [f32; 11] =
    [0.0, -0.0, 0.5, -1.0, 1.0, 2.5, -3.5, 1e-39, 3e38, f32::INFINITY, f32::NAN];
const ASSOCIATIVE: [&str; 9] = ["add", "mul", "and", "or", "xor", "maxs", "maxu", "mins", "minu"];
const PREDICATES: [&str; 10] = ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"];

fn pairs<T: Copy>(items: &[T]) -> impl Iterator<Item = (T, T)> {
    items.iter().flat_map(|&a| items.iter().map(move |&b| (a, b)))
}

fn see(value: &str, ty: &str) -> String {
    format!("\"test.see\"({value}) : ({ty}) -> ()\n")
}

/// `body` once for each of the indices as an unknown `%x`, after the constants `%a` and `%b`.
fn for_each_x(a: i64, b: i64, body: &str) -> String {
    let copies = INDICES.iter().enumerate().map(|(copy, x)| {
        let body = format!("%x = \"test.give\"() {{value = {x} : index}} : () -> index\n{body}");
        body.replace("%x", &format!("%x{copy}")).replace("%r", &format!("%r{copy}_"))
    });
    format!("%a = index.constant {a}\n%b = index.constant {b}\n{}", copies.collect::<String>())
}

#[test]
fn index_arithmetic_is_right_at_both_widths() {
    let mut trial = Trial::at(&[32, 64]);
    let others = "sub divs divu ceildivs ceildivu floordivs rems remu shl shrs shru".split(' ');
    for (a, b) in pairs(&INDICES) {
        for name in others.clone().chain(ASSOCIATIVE) {
            let program = format!(
                "%a = index.constant {a}\n%b = index.constant {b}\n%r = index.{name} %a, %b\n"
            );
            trial.text(&(program + &see("%r", "index")));
        }
        for name in ASSOCIATIVE.into_iter().chain(["sub"]) {
            let body = format!(
                "%r0 = index.{name} %x, %a\n%r1 = index.{name} %r0, %b\n{}",
                see("%r1", "index")
            );
            trial.text(&for_each_x(a, b, &body));
        }
    }
    assert!(trial.compared > 3000, "{}", trial.compared);
}

#[test]
fn index_comparisons_are_right_at_both_widths() {
    let mut trial = Trial::at(&[32, 64]);
    for (a, b) in pairs(&[0, 1, -1, 1 << 31, 1 << 32]) {
        for inner in
            ["maxs %x, %a", "maxu %x, %a", "mins %x, %a", "minu %x, %a", "sub %x, %a", "add %a, %a"]
        {
            let compare =
                |it| format!("%r{it} = index.cmp {it}(%r0, %b)\n{}", see(&format!("%r{it}"), "i1"));
            trial.text(&for_each_x(
                a,
                b,
                &format!("%r0 = index.{inner}\n{}", PREDICATES.map(compare).concat()),
            ));
        }
    }
    assert!(trial.compared > 150, "{}", trial.compared);
}

#[test]
fn casts_and_bit_counts_of_an_index_are_right_at_both_widths() {
    let mut trial = Trial::at(&[32, 64]);
    for a in INDICES {
        for name in ["absi", "ctlz", "cttz", "ctpop"] {
            trial.text(&format!(
                "%a = index.constant {a}\n%r = math.{name} %a : index\n{}",
                see("%r", "index")
            ));
        }
        for (name, width) in
            [1, 8, 48, 64].into_iter().flat_map(|width| [("casts", width), ("castu", width)])
        {
            let (ty, low) = (format!("i{width}"), a << (64 - width) >> (64 - width));
            trial.text(&format!(
                "%a = arith.constant {low} : {ty}\n%r = index.{name} %a : {ty} to index\n{}",
                see("%r", "index")
            ));
            trial.text(&format!(
                "%a = index.constant {a}\n%r = index.{name} %a : index to {ty}\n{}",
                see("%r", &ty)
            ));
        }
    }
    assert!(trial.compared > 200, "{}", trial.compared);
}

#[test]
fn integer_functions_are_right_on_all_inputs_of_small_widths() {
    let mut trial = Trial::at(&[64]);
    for width in [1, 2, 4] {
        let (ty, all) =
            (format!("i{width}"), Vec::from_iter(-(1 << (width - 1))..1 << (width - 1)));
        for (a, b) in pairs(&all) {
            let unary = ["absi", "ctlz", "cttz", "ctpop"].map(|name| format!("{name} %a"));
            for call in unary.into_iter().filter(|_| b == 0).chain(["ipowi %a, %b".into()]) {
                let constants =
                    format!("%a = arith.constant {a} : {ty}\n%b = arith.constant {b} : {ty}");
                trial.text(&format!("{constants}\n%r = math.{call} : {ty}\n{}", see("%r", &ty)));
            }
        }
    }
    assert!(trial.compared > 340, "{}", trial.compared);
}

fn float(number: f32) -> String {
    format!("{:#010x} : f32", number.to_bits())
}

#[test]
fn exact_float_functions_are_right_on_special_values() {
    let mut trial = Trial::at(&[64]);
    for (a, b) in pairs(&FLOATS) {
        let unary =
            "absf ceil floor trunc round roundeven sqrt isfinite isinf isnan isnormal".split(' ');
        for call in unary
            .filter(|_| b == 1.0)
            .map(|name| format!("{name} %a"))
            .chain(["copysign %a, %b".into()])
        {
            let constants =
                format!("%a = arith.constant {}\n%b = arith.constant {}", float(a), float(b));
            let ty = if call.starts_with("is") { "i1" } else { "f32" };
            trial.text(&format!("{constants}\n%r = math.{call} : f32\n{}", see("%r", ty)));
        }
    }
    assert!(trial.compared > 230, "{}", trial.compared);
}

#[test]
fn other_float_functions_are_as_near_as_the_standard_library() {
    type Function = fn(f64) -> f64;
    let functions: [(&str, Function); 21] = [
        ("acos %x", f64::acos),
        ("acosh %x", f64::acosh),
        ("asin %x", f64::asin),
        ("asinh %x", f64::asinh),
        ("atan %x", f64::atan),
        ("atanh %x", f64::atanh),
        ("cos %x", f64::cos),
        ("cosh %x", f64::cosh),
        ("exp %x", f64::exp),
        ("exp2 %x", f64::exp2),
        ("expm1 %x", f64::exp_m1),
        ("log %x", f64::ln),
        ("log2 %x", f64::log2),
        ("log10 %x", f64::log10),
        ("log1p %x", f64::ln_1p),
        ("sin %x", f64::sin),
        ("sinh %x", f64::sinh),
        ("tan %x", f64::tan),
        ("tanh %x", f64::tanh),
        ("atan2 %x, %three", |x| x.atan2(3.0)),
        ("powf %x, %three", |x| x.powi(3)),
    ];
    let mut trial = Trial::at(&[]);
    for (call, function) in functions {
        for (x, (ty, tolerance)) in
            [-0.75, 0.25, 2.5].into_iter().flat_map(|x| [(x, ("f32", 1e-6)), (x, ("f64", 1e-14))])
        {
            let constants =
                format!("%x = arith.constant {x} : {ty}\n%three = arith.constant 3.0 : {ty}");
            let module =
                trial.parse(&format!("{constants}\n%r = math.{call} : {ty}\n{}", see("%r", ty)));
            let cx = &mut trial.cx;
            Greedy::new().apply(cx, module, &Patterns::canonicalizations()).unwrap();
            let found = module
                .region(cx, 0)
                .last_op(cx)
                .unwrap()
                .operand(cx, 0)
                .constant_as::<FloatAttr>(cx);
            match found.map(|found| found.value(cx)) {
                Some(found) => assert!(
                    (found / function(x) - 1.0).abs() < tolerance,
                    "{call} of {x} is {found}"
                ),
                None => assert!(function(x).is_nan(), "{call} of {x} is not folded"),
            }
        }
    }
}

#[test]
fn complex_arithmetic_keeps_signed_zeros_and_infinities() {
    let mut trial = Trial::at(&[64]);
    let bodies = [
        "%r = complex.add %x, %c",
        "%r = complex.sub %x, %c",
        "%r = complex.mul %x, %c",
        "%r = complex.div %x, %c",
        "%t = complex.sub %x, %c : complex<f32>\n%r = complex.add %t, %c",
        "%t = complex.add %x, %c : complex<f32>\n%r = complex.sub %t, %c",
        "%t = complex.add %c, %c : complex<f32>\n%r = complex.sub %t, %c",
        "%t = complex.neg %x : complex<f32>\n%r = complex.neg %t",
        "%t = complex.conj %x : complex<f32>\n%r = complex.conj %t",
        "%t = complex.neg %x : complex<f32>\n%i = complex.im %t : complex<f32>\n%r = complex.create %i, %b",
    ];
    for (a, b) in pairs(&[0.0, -0.0, -1.0, f32::INFINITY]) {
        for (real, imag) in [(0.0, 0.0), (-0.0, -0.0), (0.0, -0.0), (1.0, 0.0), (3e38, 1.0)] {
            let give = |name, part| {
                format!("%{name} = \"test.give\"() {{value = {}}} : () -> f32\n", float(part))
            };
            let constant =
                format!("%c = complex.constant [{}, {}] : complex<f32>", float(real), float(imag));
            let start = format!(
                "{}{}%x = complex.create %a, %b : complex<f32>\n{constant}",
                give("a", a),
                give("b", b)
            );
            for body in bodies {
                trial.text(&format!(
                    "{start}\n{body} : complex<f32>\n{}",
                    see("%r", "complex<f32>")
                ));
            }
        }
    }
    assert!(trial.compared > 300, "{}", trial.compared);
}
