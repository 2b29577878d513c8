//! What must hold of any input to the generator. Each check gives whether the input was accepted, or the fault.

use opgen_codegen::__cli::{Input, Levels, Loaded, Options, on_deep_stack};

const PRELUDE: &str = include_str!("prelude.td");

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

/// A whole `.td` file, as far as it goes: records, model, lints, Rust, and the report on them.
pub fn tablegen(text: &str) -> Result<bool, String> {
    // Any other include would read this machine's files.
    let is_embedded = |rest: &str| {
        let path = rest.strip_prefix(" \"").and_then(|rest| rest.split('"').next());
        path.and_then(opgen_opdefs::file).is_some()
    };
    if !text.split("include").skip(1).all(is_embedded) {
        return Ok(false);
    }
    generate(text).map(|reached| reached >= Reached::Records)
}

/// The `assemblyFormat` of an op, or after a `!` that of a type. The members are those that the format names.
pub fn format(text: &str) -> Result<bool, String> {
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
    over_prelude(&definition)
}

/// The C++ subset. The first character picks the place of the rest, since what fits one place is a mistake in most
/// others, and a mistake would keep the input from the generator.
pub fn cpp(text: &str) -> Result<bool, String> {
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
        _ => return Ok(false),
    };
    over_prelude(&definition)
}

/// Rules for the ops of `rules.td`.
pub fn rules(text: &str) -> Result<bool, String> {
    if text.contains("include") {
        return Ok(false);
    }
    let reached = generate(&[PRELUDE, include_str!("rules.td"), text].concat())?;
    Ok(reached == Reached::Rust)
}

#[derive(PartialEq, PartialOrd)]
enum Reached {
    Nothing,
    Records,
    Rust,
}

fn generate(text: &str) -> Result<Reached, String> {
    let work = || {
        let evaluated = Input::default().loader().load_text("fuzz.td", text);
        let reached = if evaluated.records.is_some() { Reached::Records } else { Reached::Nothing };
        let loaded = Loaded::new(evaluated);
        let (module, report) = loaded.generate(None, &Levels::default(), &Options::default());
        let shown = report.human(false);
        match module.map(|module| syn::parse_file(&module.code())) {
            Some(Ok(_)) => Ok(Reached::Rust),
            Some(Err(error)) => Err(format!("the generated code is not Rust: {error}")),
            None if report.has_errors() => Ok(reached),
            None => Err(format!("a dialect is refused without an error\n{shown}")),
        }
    };
    on_deep_stack(work).map_err(|error| error.to_string())?
}

/// For definitions whose input lies only in [`literal`]s.
fn over_prelude(definitions: &str) -> Result<bool, String> {
    match generate(&[PRELUDE, definitions].concat())? {
        Reached::Nothing => Err(format!("TableGen refuses a string\n{definitions}")),
        reached => Ok(reached == Reached::Rust),
    }
}

/// `text` as a TableGen string literal.
fn literal(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"").replace(['\n', '\r'], " "))
}
