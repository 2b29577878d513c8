//! The `assemblyFormat` of an op, or after a `!` that of a type. The members are those that the format names.

#![no_main]

use opgen_fuzz::{DIALECT, generate, literal};

const ARGUMENTS: [&str; 9] = [
    "T:$a",
    "Optional<I32>:$b",
    "Variadic<AnyType>:$c",
    "I64Attr:$d",
    "UnitAttr:$e",
    "OptionalAttr<StrAttr>:$f",
    "DefaultValuedAttr<I32Attr, \"1\">:$g",
    "I64Prop:$h",
    "UnitProp:$i",
];
const PARAMETERS: [&str; 5] = [
    "\"int\":$a",
    "OptionalParameter<\"::mlir::Type\">:$b",
    "ArrayRefParameter<\"int\">:$c",
    "T:$d",
    "DefaultValuedParameter<\"bool\", \"true\">:$e",
];

libfuzzer_sys::fuzz_target!(|text: &str| {
    let named = |members: &[&str]| {
        let is_named = |member: &&&str| text.contains(&member[member.len() - 2..]);
        members.iter().filter(is_named).copied().collect::<Vec<_>>().join(", ")
    };
    let definition = match text.strip_prefix('!') {
        Some(format) => format!(
            "def U : TypeDef<D, \"U\"> {{ let mnemonic = \"u\"; let parameters = (ins {}); let assemblyFormat = {}; }}",
            named(&PARAMETERS),
            literal(format),
        ),
        None => format!(
            "def O : Op<D, \"o\", [SameVariadicOperandSize]> {{ let arguments = (ins {}); let results = (outs {}); \
             let regions = (region {}); let successors = (successor {}); let assemblyFormat = {}; }}",
            named(&ARGUMENTS),
            named(&["I1:$r", "Variadic<AnyType>:$s"]),
            named(&["AnyRegion:$x", "VariadicRegion<AnyRegion>:$y"]),
            named(&["AnySuccessor:$z"]),
            literal(text),
        ),
    };
    generate(&format!("{DIALECT}{definition}"));
});
