use std::path::Path;

use super::print;
use crate::lint::Levels;
use crate::load::Input;
use crate::lower::Options;

#[track_caller]
fn assert_stays(code: &str) {
    assert_eq!(print(code.parse().unwrap()), code);
}

/// One spelling for all texts that mean the same.
fn canonical(code: &str) -> String {
    prettyplease::unparse(&syn::parse_file(code).unwrap())
}

#[test]
fn items_and_statements_get_lines() {
    assert_stays(
        r#"use a::{b, c};
use d::*;

/// A "b" \.
#[derive(Clone, Debug)]
pub struct S<'a, T: ?Sized> {
    x: &'a [u8; 4],
    y: Map<u8, Vec<T>>,
}

impl<T> From<T> for S {
    fn from(x: T) -> Result<Self, E> {
        let sum = x.iter().fold(0, |a, &b| a + -b * 2) << 1;
        if sum < MAX && !x.is_empty() {
            return Ok(Self { x, ..<Self as Default>::default() });
        } else {
            log!("{}", x[0..=2].len());
        }
        match x.get::<u8>()? {
            Some(A | B) => {}
            _ => todo!(),
        }
    }
}
"#,
    );
}

#[test]
fn long_lists_and_chains_are_broken() {
    assert_stays(
        "fn a_function_with_a_long_name(
    the_first_parameter: &mut Builder<'_>,
    the_second_parameter: Option<Value>,
) -> Result<Self> {
    Draft::of::<Self>(the_first_parameter)
        .operands(the_second_parameter.as_slice())
        .operands(&[one, two])
        .view()
}
",
    );
}

#[test]
fn the_meaning_is_kept() {
    let long = "a_name_so_long_that_no_line_has_room_for_two_of_them_at_all";
    let statements = [
        "Kind::A < - 1",
        "1. .max(2)",
        "x.0 .1",
        "a & &b - -c / *d",
        "a < b && c > d",
        "(LONG + LONG)",
        "(|LONG, b| LONG)",
        "(LONG::<LONG, B>())",
        "[LONG; LONG]",
        "S { a: LONG, ..LONG }",
        "m!(LONG, LONG)",
        "'a: loop { break 'a }",
        "#[doc = \"one\\ntwo\"] #[doc = \"/ three\"] #[doc = r\" \\n\"] let a = 1",
    ];
    for statement in statements {
        let code = format!("fn f() {{ {}; }}", statement.replace("LONG", long));
        assert_eq!(canonical(&print(code.parse().unwrap())), canonical(&code), "{statement}");
    }
}

#[test]
fn a_whole_dialect_keeps_its_meaning() {
    for (dialect, file) in [("arith", "ArithRules.td"), ("omp", "OpenMP.td")] {
        let loaded = Input::default().load(&Path::new("opgen/dialects").join(file));
        let module = loaded.generate(Some(dialect), &Levels::default(), &Options::default()).0;
        module.unwrap().items(|items| {
            assert_eq!(canonical(&print(items.clone())), canonical(&items.to_string()));
        });
    }
}
