//! Calls whose arguments are constants, computed while translating.

use crate::{Composable, Expr, ExprKind};

pub(crate) fn call<R: Composable>(function: &'static str, operands: Vec<Expr<R>>) -> Expr<R> {
    let integers: Option<Vec<i128>> = operands.iter().map(Expr::as_integer).collect();
    let folded = match integers {
        Some(integers) => arithmetic(function, &integers).map(Expr::integer),
        None => inspect(function, &operands),
    };
    folded.unwrap_or(Expr::new(ExprKind::Call(function), operands))
}

fn arithmetic(function: &str, operands: &[i128]) -> Option<i128> {
    match (function, operands) {
        ("eq", [a, b]) => Some((a == b).into()),
        ("lt", [a, b]) => Some((a < b).into()),
        ("le", [a, b]) => Some((a <= b).into()),
        ("add", &[a, b]) => a.checked_add(b),
        ("sub", &[a, b]) => a.checked_sub(b),
        ("mul", &[a, b]) => a.checked_mul(b),
        ("div", &[a, b]) => a.checked_div(b),
        ("rem", &[a, b]) => a.checked_rem(b),
        ("and", [a, b]) => Some(a & b),
        ("or", [a, b]) => Some(a | b),
        ("xor", [a, b]) => Some(a ^ b),
        ("shl", &[a, b @ 0..64]) => a.checked_mul(1 << b),
        ("shr", &[a, b @ 0..64]) => Some(a >> b),
        ("is_power_of_two", &[a]) => Some((a > 0 && a.count_ones() == 1).into()),
        ("wrap_unsigned", &[a, width @ 1..=64]) => Some(a & ((1 << width) - 1)),
        ("wrap_signed", &[a, width @ 1..=64]) => Some(a << (128 - width) >> (128 - width)),
        _ => None,
    }
}

/// Looks into an attribute or a list that is built on the spot, so that it need not be.
fn inspect<R: Composable>(function: &str, operands: &[Expr<R>]) -> Option<Expr<R>> {
    let (first, rest) = operands.split_first()?;
    match (function, &first.kind, &first.operands[..], rest) {
        ("signed" | "unsigned", ExprKind::Call("integer_attr"), [ty, value], []) => {
            let wrap = if function == "signed" { "wrap_signed" } else { "wrap_unsigned" };
            arithmetic(wrap, &[value.as_integer()?, integer_width(ty)?.into()]).map(Expr::integer)
        }
        ("int_value", ExprKind::Call("integer_attr"), [ty, _], []) => {
            let is_unsigned = matches!(ty.kind, ExprKind::Call("unsigned_type"));
            inspect(if is_unsigned { "unsigned" } else { "signed" }, operands)
        }
        ("present", ExprKind::Integer(_) | ExprKind::Call("integer_attr" | "float_attr"), ..) => {
            Some(first.clone())
        }
        ("same_integer", ..) if let [other] = rest => {
            let bits = |it: &Expr<R>| inspect("unsigned", std::slice::from_ref(it))?.as_integer();
            Some(Expr::integer(bits(first)? == bits(other)?))
        }
        ("elements", ExprKind::Call("array_attr"), [list], [])
        | ("elements", ExprKind::Call("dense_array_attr"), [_, list], []) => Some(list.clone()),
        ("len", ExprKind::Call("blocks"), [region], []) => Some(region.clone().pipe("block_count")),
        ("len", ExprKind::List, elements, []) => Some(Expr::index(elements.len())),
        ("contains", ExprKind::List, elements, [wanted]) if wanted.as_integer().is_some() => {
            let are_constant = elements.iter().all(|element| element.as_integer().is_some());
            are_constant.then(|| Expr::integer(elements.contains(wanted)))
        }
        _ => None,
    }
}

/// The width of the integer or index type that `ty` builds.
pub fn integer_width<R: Composable>(ty: &Expr<R>) -> Option<u32> {
    match (&ty.kind, &ty.operands[..]) {
        (ExprKind::Call("index_type"), []) => Some(64),
        (ExprKind::Call("signless_type" | "signed_type" | "unsigned_type"), [width]) => {
            width.as_integer()?.try_into().ok()
        }
        _ => None,
    }
}
