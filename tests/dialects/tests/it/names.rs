//! What awkward names become. These spellings are public API.

use dialect_tests::names::{self, Bits, KeywordsOp, Kind, NamesDialect, TwinsOp};
use opgen_runtime::{Builder, Result, Type};

use crate::{context, function, text};

#[test]
fn keywords() -> Result {
    let cx = &mut context::<NamesDialect>();
    let (mut builder, [a]) = function(cx, ["i32"]);
    let op = KeywordsOp::build(&mut builder, a, None, 1, "g", Kind::_2d, &[])?;
    op.set_self(cx, Some(a));
    op.set_super(cx, Some(Bits::BITS_2 | Bits::_3D));
    assert_eq!((op.r#type(cx), op.self_(cx), op.r#final(cx), op.r#gen(cx)), (a, Some(a), 1, "g"));
    assert_eq!((op.crate_(cx), op.super_(cx).map(Bits::bits)), (Kind::_2d, Some(6)));
    let op = names::SelfishOp::build(&mut Builder::after(cx, op), a)?;
    assert_eq!(op.self_type(cx).width(cx), 32);
    Ok(())
}

#[test]
fn names_that_rust_would_spell_alike() -> Result {
    let cx = &mut context::<NamesDialect>();
    let op = TwinsOp::build(&mut Builder::new(cx), 1, 2, 3, 4, 5, 6, 7)?;
    assert_eq!(
        [op.foo_bar_2(cx), op.foo_bar(cx), op.size(cx), op.size_attr(cx), op.size_2(cx)],
        [1, 2, 3, 4, 5]
    );
    op.set_size_2(cx, 30);
    assert_eq!((op.size(cx), op.set_size(cx), op._2d(cx)), (30, 6, 7));
    assert!(text(cx, op).contains("fooBar = 1 : i32, foo_bar = 2 : i32"));
    assert_eq!([names::AbcOp::NAME, names::ABCOp::NAME], ["names.abc", "names.ABC"]);
    Ok(())
}

#[test]
fn rust_in_a_definition_sees_the_dialects_own_types_first() -> Result {
    let cx = &mut context::<NamesDialect>();
    let (mut builder, values) = function(cx, ["!names.integertype", "index", "i32"]);
    let ops = values.map(|value| names::ScopeOp::build(&mut builder, value).unwrap());
    assert_eq!(ops.map(|op| op.verify(cx).is_ok()), [true, true, false]);
    Ok(())
}

#[test]
fn types_named_as_those_of_the_standard_library() -> Result {
    let cx = &context::<NamesDialect>();
    let (option, vec) = (names::Option::new(cx), names::Vec::new(cx));
    let result = names::Result::new(cx, *option, 1, 2, 3, 4, &[5], Some(*vec));
    assert_eq!(
        *result,
        Type::parse(cx, "!names.result<!names.option, 1, 2, 3, 4 [5] or !names.vec>")?
    );
    assert_eq!((result.self_(cx), result.new_2(cx), result.r#fn(cx)), (1, 2, vec![5]));
    Ok(())
}
