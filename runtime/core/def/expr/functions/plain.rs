//! Numbers, strings and lists.

use std::cmp::Ordering;

use crate::Context;
use crate::def::expr::Stop::{Invalid, Unknown};
use crate::def::expr::{Datum, Outcome, Stop};

/// A shaped type may have far more elements than any op has values.
const MAX_REPEAT: usize = 1 << 20;

fn compare(a: &Datum<'_>, b: &Datum<'_>) -> Result<Option<Ordering>, Stop> {
    Ok(match (a, b) {
        (Datum::Int(a), Datum::Int(b)) => a.partial_cmp(b),
        (Datum::Float(a), Datum::Float(b)) => a.partial_cmp(b),
        (Datum::Float(a), &Datum::Int(b)) => a.partial_cmp(&(b as f64)),
        (&Datum::Int(a), Datum::Float(b)) => (a as f64).partial_cmp(b),
        // An empty `std::optional` is less than any value.
        (Datum::Null, Datum::Null) => Some(Ordering::Equal),
        (Datum::Null, Datum::Int(_)) => Some(Ordering::Less),
        (Datum::Int(_), Datum::Null) => Some(Ordering::Greater),
        _ => return Err(Invalid),
    })
}

/// The low `width` bits of `value`, read as signed or not.
pub(super) fn wrap(value: i128, width: u32, is_signed: bool) -> Result<i128, Stop> {
    match 128_u32.saturating_sub(width) {
        128 => Ok(0),
        0 if value < 0 && !is_signed => Err(Unknown),
        spare if is_signed => Ok(value << spare >> spare),
        spare => Ok(((value as u128) << spare >> spare) as i128),
    }
}

functions! {
    fn eq(_, a: &Datum<'c>, b: &Datum<'c>) { a == b }
    fn lt(_, a: &Datum<'c>, b: &Datum<'c>) { compare(a, b)?.is_some_and(Ordering::is_lt) }
    fn le(_, a: &Datum<'c>, b: &Datum<'c>) { compare(a, b)?.is_some_and(Ordering::is_le) }
    fn add(_, a: i128, b: i128) { a.checked_add(b).ok_or(Invalid)? }
    fn sub(_, a: i128, b: i128) { a.checked_sub(b).ok_or(Invalid)? }
    fn mul(_, a: i128, b: i128) { a.checked_mul(b).ok_or(Invalid)? }
    fn div(_, a: i128, b: i128) { a.checked_div(b).ok_or(Invalid)? }
    fn rem(_, a: i128, b: i128) { a.checked_rem(b).ok_or(Invalid)? }
    fn and(_, a: i128, b: i128) { a & b }
    fn or(_, a: i128, b: i128) { a | b }
    fn xor(_, a: i128, b: i128) { a ^ b }
    fn shl(_, a: i128, b: u32) { a.checked_shl(b).ok_or(Invalid)? }
    fn shr(_, a: i128, b: u32) { a.checked_shr(b).ok_or(Invalid)? }
    fn wrap_signed(_, value: i128, width: u32) { wrap(value, width, true)? }
    fn wrap_unsigned(_, value: i128, width: u32) { wrap(value, width, false)? }
    /// As a conversion to `float` or `double` does.
    fn round_to_float(_, value: Option<f64>, width: u32) {
        value.map(|it| if width == 32 { f64::from(it as f32) } else { it })
    }
    fn truncate(_, value: f64) { value.is_finite().then_some(value as i128).ok_or(Invalid)? }
    /// The value, where C++ would crash on null.
    fn present(_, value: &Datum<'c>) { Some(value).filter(|it| **it != Datum::Null).ok_or(Invalid)?.clone() }
    /// The value, which must be absent or lie between the two.
    fn within(_, value: Option<i128>, least: i128, most: i128) {
        value.map(|it| (least..=most).contains(&it).then_some(it).ok_or(Invalid)).transpose()?
    }
    fn is_power_of_two(_, value: i128) { value > 0 && value.count_ones() == 1 }
    /// An absent bit enum has no bits, here and in the next.
    fn has_any_bit(_, value: Option<i128>, bits: i128) { value.unwrap_or(0) & bits != 0 }
    fn has_all_bits(_, value: Option<i128>, bits: i128) { value.unwrap_or(0) & bits == bits }

    fn starts_with(_, text: &[u8], part: &[u8]) { text.starts_with(part) }
    fn ends_with(_, text: &[u8], part: &[u8]) { text.ends_with(part) }

    fn len(_, list: &Datum<'c>) {
        match list {
            Datum::List(elements) => elements.len(),
            Datum::Str(bytes) => bytes.len(),
            _ => return Err(Invalid),
        }
    }
    fn at(_, list: &[Datum<'c>], position: usize) { list.get(position).ok_or(Invalid)?.clone() }
    fn front(_, list: &[Datum<'c>]) { list.first().ok_or(Invalid)?.clone() }
    fn back(_, list: &[Datum<'c>]) { list.last().ok_or(Invalid)?.clone() }
    fn drop_front(_, list: &[Datum<'c>], count: usize) { list.get(count..).ok_or(Invalid)? }
    fn drop_back(_, list: &[Datum<'c>], count: usize) { &list[..list.len().checked_sub(count).ok_or(Invalid)?] }
    fn repeat(_, count: usize, element: &Datum<'c>) {
        (count <= MAX_REPEAT).then(|| vec![element.clone(); count]).ok_or(Invalid)?
    }
    fn contains(_, list: &[Datum<'c>], wanted: &Datum<'c>) { list.contains(wanted) }
    fn all_equal(_, list: &[Datum<'c>]) { list.windows(2).all(|pair| pair[0] == pair[1]) }
    fn neighbours_differ(_, list: &[Datum<'c>]) { list.windows(2).all(|pair| pair[0] != pair[1]) }
    fn is_sorted(_, list: &[Datum<'c>]) {
        list.is_sorted_by(|a, b| compare(a, b).is_ok_and(|order| order != Some(Ordering::Greater)))
    }
}
