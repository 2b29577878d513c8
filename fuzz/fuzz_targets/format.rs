//! The `assemblyFormat` of an op, or after a `!` that of a type. The members are those that the format names.

#![no_main]

use opgen_fuzz::{generate_ods, literal};

const ARGUMENTS: [&str; 9] = [
    "T:$a",
    "Optional<I64>:$b",
    "Variadic<AnyType>:$c",
    "IntAttr<>:$d",
    "UnitAttr:$e",
    "OptionalStrAttr:$f",
    "IntAttr<\"1\">:$g",
    "I64Prop:$h",
    "UnitProp:$i",
];
const PARAMETERS: [&str; 5] = [
    "\"int\":$a",
    "AttrOrTypeParameter<\"::mlir::Type\", \"::mlir::Type()\">:$b",
    "\"::llvm::ArrayRef<int>\":$c",
    "T:$d",
    "AttrOrTypeParameter<\"bool\", \"true\">:$e",
];

libfuzzer_sys::fuzz_target!(|text: &str| {
    let named = |members: &[&str]| {
        let is_named = |member: &&&str| text.contains(&member[member.len() - 2..]);
        members.iter().filter(is_named).copied().collect::<Vec<_>>().join(", ")
    };
    let definition = match text.strip_prefix('!') {
        Some(format) => {
            format!("def U : TypeDef<\"U\", (ins {}), {}>;", named(&PARAMETERS), literal(format),)
        }
        None => format!(
            "def O : Op<[SameVariadicOperandSize], {}> {{ let arguments = (ins {}); let results = (outs {}); \
             let regions = (region {}); let successors = (successor {}); }}",
            literal(text),
            named(&ARGUMENTS),
            named(&["I64:$r", "Variadic<AnyType>:$s"]),
            named(&["Region<>:$x", "VariadicRegion<>:$y"]),
            named(&["Successor<>:$z"]),
        ),
    };
    generate_ods(&definition);
});
