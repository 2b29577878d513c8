//! Making and reading types, attributes and enums.

use dialect_tests::data::*;
use dialect_tests::prose::Mood;
use opgen_runtime::attributes::TypedAttr;
use opgen_runtime::{Attribute, Result, Type};

use crate::context;

#[test]
fn a_type_that_is_made_equals_one_that_is_parsed() -> Result {
    let cx = &context::<DataDialect>();
    let index = Type::index(cx);
    let grid = GridType::new(cx, &[2, 3], index, None);
    assert_eq!(*grid, Type::parse(cx, "!data.grid<[2, 3] of index, by 1>")?);
    assert_eq!((grid.sizes(cx), grid.element(cx), grid.stride(cx)), (vec![2, 3], index, 1));
    assert_eq!(*MaybeType::new(cx, None), Type::parse(cx, "!data.maybe<nothing>")?);
    assert_eq!(MaybeType::new(cx, Some(index)).value(cx), Some(index));
    assert_eq!(Type::parse(cx, "!data.word<32>")?.cast(cx), Some(WordType::new(cx, 4)));
    assert!(!grid.is::<WordType>(cx));
    Ok(())
}

#[test]
fn new_runs_the_checks() {
    let cx = &context::<DataDialect>();
    assert_eq!(SpanType::new(cx, 1, 2).display(cx).to_string(), "!data.span<1 for 1>");
    assert_eq!(SpanType::try_new(cx, 2, 1).unwrap_err().to_string(), "a span cannot run backwards");
}

#[test]
fn a_struct_is_read_in_any_order() -> Result {
    let cx = &context::<DataDialect>();
    let options = OptionsAttr::new(cx, 8, None, None, Some(0), None);
    assert_eq!(*options, Attribute::parse(cx, "#data.options<limit = 0, size = 8>")?);
    assert_eq!((options.fast(cx), options.label(cx), options.limit(cx)), (false, None, Some(0)));
    Ok(())
}

#[test]
fn scalar_parameters_and_self_types() -> Result {
    let cx = &context::<DataDialect>();
    let scalars = ScalarsAttr::new(cx, true, -8, u64::MAX, 0.25, "t", Side::Both);
    assert_eq!(*scalars, Attribute::parse(cx, &scalars.display(cx).to_string())?);
    assert_eq!((scalars.small(cx), scalars.large(cx), scalars.real(cx)), (-8, u64::MAX, 0.25));

    let literal = LiteralAttr::new(cx, Some(Type::f32(cx)), 5);
    assert_eq!(literal.display(cx).to_string(), "#data.literal<5> : f32");
    assert_eq!(literal.cast::<TypedAttr>(cx).unwrap().ty(cx), Type::f32(cx));
    Ok(())
}

#[test]
fn enums_know_their_values_and_spellings() {
    assert_eq!(Side::ALL.iter().map(|&side| side as u32).collect::<Vec<_>>(), [0, 7, 8]);
    assert_eq!(
        (Side::from_spelling("both sides"), Side::from_spelling("Both")),
        (Some(Side::Both), None)
    );
    assert_eq!(Mood::Broken.to_string(), "two\n```\nlines");

    assert_eq!(Access::READ | Access::WRITE, Access::EDIT);
    assert_eq!(
        (Access::from_bits(5), Access::from_bits(8)),
        (Some(Access::READ | Access::RUN), None)
    );
    assert_eq!((Whole::from_bits(3), Whole::from_bits(1)), (Some(Whole::EDIT), None));
    assert_eq!(Access::EDIT.difference(Access::READ).to_string(), "write");
}
