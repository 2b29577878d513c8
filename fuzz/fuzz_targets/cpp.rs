//! The C++ subset. The first character picks the place of the rest, since what fits one place is a mistake
//! in most others, and a mistake would keep the input from the generator.

#![no_main]

use opgen_fuzz::{generate_ods, literal};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut chars = text.chars();
    let (place, code) = (chars.next(), literal(chars.as_str()));
    let op = |traits: &str, argument: &str, region: &str, result_type: &str| {
        format!(
            r#"def O : Op<[{traits}], "$a `:` type($a) `,` $b `in` $x attr-dict {result_type}"> {{
              let arguments = (ins AnyType:$a, {argument}:$b);
              let results = (outs AnyType:$r);
              let regions = (region Region<{region}>:$x);
            }}"#
        )
    };
    let with_argument = |argument: &str| op("", argument, "", "type($r)");
    let with_parameter =
        |parameter: &str| format!(r#"def U : TypeDef<"U", (ins {parameter}:$a), "`<` $a `>`">;"#);
    let predicate = format!("CPred<{code}>");
    let definition = match place {
        Some('t') => with_argument(&format!("Built<{predicate}, \"$_builder.getIndexType()\">")),
        Some('b') => with_argument(&format!("Built<TruePred, {code}>")),
        Some('a') => with_argument(&format!("Attr<{predicate}>")),
        Some('d') => with_argument(&format!("IntAttr<{code}>")),
        Some('o') => op(&format!("PredTrait<\"p\", {predicate}>"), "I64", "", "type($r)"),
        Some('m') => op(&format!("TypesMatchWith<\"a\", \"r\", {code}>"), "I64", "", ""),
        Some('r') => op("", "I64", &predicate, "type($r)"),
        Some('p') => with_parameter(&code),
        Some('v') => with_parameter(&format!("AttrOrTypeParameter<\"int\", {code}>")),
        _ => return,
    };
    generate_ods(&definition);
});
