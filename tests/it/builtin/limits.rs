//! Text at and beyond the limits, on a small stack.

use opgen_runtime::text::{self, MAX_NESTING, PrintOptions};

use super::context;

/// Parses and prints `file` on a 2 MiB stack, and gives the text or the error's message.
fn reprint(file: String) -> Result<String, String> {
    let work = move || {
        let mut cx = context();
        let module =
            text::parse_module(&mut cx, &file).map_err(|error| error.message().to_owned())?;
        Ok(module.to_text(&cx, PrintOptions::new().debug_info(true)))
    };
    std::thread::Builder::new().stack_size(2 << 20).spawn(work).unwrap().join().unwrap()
}

fn op_with(attribute: &str) -> String {
    format!("\"x.op\"() {{a = {attribute}}} : () -> ()")
}

/// `#a0` is `first`, and each later alias is `next` with `$` for the one before.
fn alias_chain(first: &str, next: &str, length: usize) -> String {
    let define = |n| format!("#a{n} = {}\n", next.replace('$', &format!("#a{}", n - 1)));
    let definitions: String = (1..=length).map(define).collect();
    format!("#a0 = {first}\n{definitions}{}", op_with(&format!("#a{length}")))
}

#[test]
fn every_kind_of_nesting_is_bounded() {
    // What comes first, what opens a level, the innermost text, what closes a level, what comes last.
    let kinds = [
        ["", "[", "1", "]", ""],
        ["", "{a = ", "1", "}", ""],
        ["", "tuple<", "i1", ">", ""],
        ["", "() -> (", "i1", ")", ""],
        ["", "memref<1x", "i1", ">", ""],
        ["", "tensor<i1, ", "1", ">", ""],
        ["", "#x.y : tensor<i1, ", "1", ">", ""],
        ["loc(", "\"n\"(", "unknown", ")", ")"],
        ["loc(", "callsite(unknown at ", "unknown", ")", ")"],
        ["loc(", "fused<1>[", "unknown", "]", ")"],
        ["affine_map<(d) -> (", "(", "d", " + 1)", ")>"],
        ["affine_map<(d) -> (", "-", "d", "", ")>"],
    ];
    for [first, open, innermost, close, last] in kinds {
        let nest = |depth| {
            op_with(&[first, &open.repeat(depth), innermost, &close.repeat(depth), last].concat())
        };
        let levels_each = if open.starts_with('#') { 2 } else { 1 };
        assert_eq!(reprint(nest((MAX_NESTING - 4) / levels_each)).err(), None, "{open}");
        assert!(
            reprint(nest(100_000)).unwrap_err().contains("nest deeper than the limit"),
            "{open}"
        );
    }
    let error = reprint(op_with(&format!("dense<{}", "[".repeat(100_000)))).unwrap_err();
    assert!(error.contains("nest deeper than the limit"), "{error}");
}

#[test]
fn aliases_count_towards_nesting() {
    assert_eq!(reprint(alias_chain("1", "[$]", MAX_NESTING - 4)).err(), None);
    assert_eq!(reprint(alias_chain("1", "$", 10_000)).err(), None);
    let error = reprint(alias_chain("1", "[$]", 10_000)).unwrap_err();
    assert_eq!(error, "types and attributes nest deeper than the limit of 256");
}

#[test]
fn many_ops_may_share_a_long_chain_of_call_sites() {
    let caller = format!("loc(\"{}\":1:1)", "x".repeat(200));
    let chain = alias_chain(&caller, "loc(callsite(#a0 at $))", MAX_NESTING - 2);
    let ops = format!("\n\"x.op\"() : () -> () loc(#a{})", MAX_NESTING - 2).repeat(2000);
    assert_eq!(reprint(reprint(chain + &ops).unwrap()).err(), None);
}

#[test]
fn aliases_cannot_double_for_ever() {
    for (first, next) in [("1", "[$, $]"), ("loc(unknown)", "loc(callsite($ at $))")] {
        assert_eq!(reprint(alias_chain(first, next, 10)).err(), None);
        let error = reprint(alias_chain(first, next, 100)).unwrap_err();
        assert!(
            error.starts_with("aliases and constants expand to more than the limit"),
            "{error}"
        );
    }
}

#[test]
fn a_chain_of_affine_operators_is_bounded() {
    let chain =
        |term: &str, length| op_with(&format!("affine_map<(d)[s] -> (d{})>", term.repeat(length)));
    for term in [" floordiv s", " + s + d floordiv 3"] {
        assert_eq!(reprint(chain(term, 510 / term.matches('+').count().max(1))).err(), None);
        let error = reprint(chain(term, 100_000)).unwrap_err();
        assert_eq!(error, "affine expression nests deeper than the limit of 512");
    }
}

#[test]
fn enormous_types_cost_nothing_by_themselves() {
    for attribute in [
        "dense<1> : tensor<9223372036854775807x9223372036854775807xi32>",
        "dense<true> : tensor<4000000000000xi1>",
        "dense<> : tensor<9223372036854775807x0xf32>",
        "-1 : i16777215",
    ] {
        assert!(reprint(op_with(attribute)).unwrap().contains(attribute), "{attribute}");
    }
}

#[test]
fn wide_numbers_are_bounded() {
    let error = |attribute: &str| reprint(op_with(attribute)).unwrap_err();
    let digits = "9".repeat(1 << 20);
    assert_eq!(
        error(&format!("{digits} : i16777215")),
        "integer constant is larger than the limit of 65536 bits"
    );
    assert_eq!(
        error("dense<-1> : tensor<i65537>"),
        "elements are wider than the limit of 65536 bits"
    );
    let many = format!("dense<[{}1]> : tensor<20001xi65536>", "-1,".repeat(20_000));
    assert!(error(&many).starts_with("aliases and constants expand to more than the limit"));
}

#[test]
fn what_nests_to_the_limit_reads_back() {
    let nest = r#""t.op"() ({"#.repeat(MAX_NESTING) + &"}) : () -> ()".repeat(MAX_NESTING);
    assert_eq!(reprint(reprint(nest).unwrap()).err(), None);
}

#[test]
fn carried_text_keeps_what_it_shares() {
    let source = alias_chain("#t.leaf<0>", "#t.pair<$, $>", 60);
    assert!(reprint(source.clone()).unwrap().len() < 2 * source.len());
}

#[test]
fn carried_text_may_form_a_long_chain() {
    let printed = reprint(alias_chain("#t.leaf<0>", "#t.link<$>", 5000)).unwrap();
    assert_eq!(printed.matches("#t.link<").count(), 5000);
}
