//! The prelude offers what LLVM's files of the same names do.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use opgen_tablegen::{Loader, Record, Records};

use super::outline::{Detail, Outline, defs, string};
use super::{LLVM_INCLUDE, assert_none, embedded_under, including, load, over_llvm, over_ours};

const SAMPLES: &str = include_str!("samples.td");

/// Fields that LLVM's files only use to share C++ among themselves.
const OMITTED_FIELDS: &[&str] = &["ElementsAttrInterfaceAccessors", "parseSeparatorFn"];

#[rustfmt::skip]
const MEANING: Detail = Detail {
    fields: &[
        "opName", "arguments", "results", "regions", "successors", "traits", "assemblyFormat",
        "hasVerifier", "hasRegionVerifier", "hasCustomAssemblyFormat",
        "mnemonic", "attrName", "typeName", "parameters", "cppNamespace", "cppClassName",
        "summary", "cppType", "storageType", "returnType", "interfaceType", "defaultValue",
        "isOptional", "valueType", "baseType", "baseAttr", "baseProperty", "elementAttr",
        "segmentAttrName", "blocks",
        "trait", "dependentTraits", "cppInterfaceName", "baseInterfaces", "verifyWithRegions",
        "values", "lhs", "rhs", "transformer", "effects", "effect", "resource", "stage",
        "effectOnFullRegion", "enum", "enumerants", "symbol", "str", "value", "bitwidth", "validBits",
        "separator", "printBitEnumQuoted", "printBitEnumPrimaryGroups", "genSpecializedAttr",
    ],
    code: &["builderCall", "constBuilderCall", "optionalParser", "parameterParser"],
    classes: &["Variadic", "Optional", "VariadicRegion", "VariadicSuccessor", "StructuralOpTrait"],
};

/// Files whose C++ is all that matters, and whose names clash with the rest of the prelude.
const BYTECODE: &[&str] = &["mlir/IR/BytecodeBase.td", "mlir/IR/BuiltinDialectBytecode.td"];

/// Its interface is the bundled `scf` dialect's, with the methods of the Rust trait.
const COMBINING: &str = "mlir/Interfaces/ParallelCombiningOpInterface.td";

/// The files that stand for LLVM's record for record, as those of a bundled dialect do not.
fn prelude() -> impl Iterator<Item = &'static str> {
    let has_dialect = |path: &str| {
        let shared = ["mlir/Dialect/Bufferization/", "mlir/Dialect/OpenACCMPCommon/"];
        path.starts_with("mlir/Dialect/") && !shared.iter().any(|start| path.starts_with(start))
    };
    embedded_under("mlir/").filter(move |path| !has_dialect(path))
}

fn prelude_and_samples() -> String {
    including(prelude().filter(|&path| !BYTECODE.contains(&path) && path != COMBINING)) + SAMPLES
}

fn is_public(record: &Record) -> bool {
    !record.is_anonymous() && !record.name().starts_with('_')
}

/// The template arguments in the line that opens a printed class, where each is `Class:name`.
fn template_arguments(class: Record) -> Vec<String> {
    let (printed, prefix) = (class.to_string(), format!("{}:", class.name()));
    let words = printed.lines().take(1).flat_map(str::split_whitespace);
    words.filter(|word| word.starts_with(&prefix)).map(String::from).collect()
}

/// The template arguments, public bases and fields that `theirs` has and `ours` lacks.
fn missing_members(ours: Option<Record>, theirs: Record) -> Vec<String> {
    let Some(ours) = ours else { return vec![theirs.name().into()] };
    if template_arguments(ours) != template_arguments(theirs) {
        return template_arguments(theirs);
    }
    let bases = theirs.superclasses().filter(is_public).map(Record::name);
    let fields = theirs.fields().map(|field| field.name());
    (bases.filter(|base| !ours.is_subclass_of(base)))
        .chain(fields.filter(|name| ours.field(name).is_none() && !OMITTED_FIELDS.contains(name)))
        .map(|member| format!("{member} of {}", theirs.name()))
        .collect()
}

#[test]
#[ignore = "needs LLVM 22"]
fn each_file_brings_the_names_that_llvms_does() {
    let mut missing = Vec::new();
    for path in prelude() {
        let ours = load(&over_ours(), &including([path]));
        let theirs = over_llvm().load_text("test.td", including([path])).records.unwrap();
        let classes =
            theirs.classes().filter(is_public).map(|class| (ours.class(class.name()), class));
        let defs = theirs.defs().filter(is_public).map(|def| (ours.def(def.name()), def));
        let members = classes.chain(defs).flat_map(|(ours, theirs)| missing_members(ours, theirs));
        missing.extend(members.map(|member| format!("{path} lacks {member}")));
    }
    assert_none(missing);
}

#[test]
#[ignore = "needs LLVM 22"]
fn the_prelude_has_every_file_of_the_core() {
    let mut missing = Vec::new();
    for folder in ["mlir/IR", "mlir/Interfaces"] {
        for entry in LLVM_INCLUDE.join(folder).read_dir().unwrap() {
            let path = format!("{folder}/{}", entry.unwrap().file_name().display());
            if path.ends_with(".td") && opgen_opdefs::file(&path).is_none() {
                missing.push(path);
            }
        }
    }
    assert_none(missing);
}

/// What only helps LLVM to write its own definitions.
fn is_left_out(record: Record, is_class: bool, file: &str) -> bool {
    let is = |class| record.name() == class || record.is_subclass_of(class);
    let is_of_llvm = |name| file == format!("mlir/Dialect/LLVMIR/LLVM{name}.td");
    is("BlockArgOpenMPClause")
        || is("LLVM_DIParameter")
        || is_of_llvm("AttrDefs") && is("LLVM_TBAAMemberAttrArray")
        || (is_of_llvm("Ops") || is_of_llvm("IntrinsicOps")) && is_class
}

/// A def of LLVM's may be a `defvar` here, so each is looked for by using it.
#[test]
#[ignore = "needs LLVM 22"]
fn each_path_of_a_bundled_dialect_brings_the_names_that_llvms_does() {
    let mut missing = Vec::new();
    for path in embedded_under("mlir/Dialect/") {
        let loaded = over_llvm().load_text("test.td", including([path]));
        // One file is a fragment, which LLVM's others include.
        let Some(theirs) = &loaded.records else { continue };
        let is_wanted = |record: &Record| {
            let file = loaded.sources.file(record.span()).path().strip_prefix(&*LLVM_INCLUDE);
            let file = file.ok().and_then(Path::to_str).unwrap_or_default();
            let is_class = theirs.class(record.name()) == Some(*record);
            is_public(record)
                && opgen_opdefs::file(file).is_some()
                && !is_left_out(*record, is_class, file)
        };
        let ours = load(&over_ours(), &including([path]));
        for class in theirs.classes().filter(is_wanted) {
            if ours.class(class.name()).map(template_arguments) != Some(template_arguments(class)) {
                missing.push(format!("{path} lacks class {}", class.name()));
            }
        }
        let others = theirs.defs().filter(is_wanted).filter(|def| ours.def(def.name()).is_none());
        let uses: String = others.map(|def| format!("defvar _{def:?} = {def:?};\n")).collect();
        let (mut loader, text) = (over_ours(), including([path]) + &uses);
        loader.overlay(move |path| (path == "test.td").then(|| Ok(text.clone().into())));
        let errors = loader.recover_file("test.td".as_ref()).loaded.diagnostics;
        missing.extend(errors.iter().map(|error| format!("{path}: {}", error.message)));
    }
    assert_none(missing);
}

#[test]
#[ignore = "needs LLVM 22"]
fn interfaces_and_enum_cases_are_llvms() {
    // The name of each method, and whether all its overloads have a default.
    let methods = |interface: Record| {
        let has = |method, code| string(method, code).is_some_and(|code| !code.trim().is_empty());
        let mut methods = HashMap::new();
        for method in defs(interface, "methods") {
            let name = string(method, "name").unwrap().to_owned();
            *methods.entry(name).or_insert(true) &=
                has(method, "body") || has(method, "defaultBody");
        }
        methods
    };
    let cases = ["mlir/Dialect/Arith/IR/ArithBase.td", "mlir/Dialect/OpenMP/OpenMPEnums.td"];
    let text = prelude_and_samples() + &including(cases);
    let (ours, theirs) = (load(&over_ours(), &text), load(&over_llvm(), &text));
    let interfaces = ours.derived_from("Interface").filter(is_public);
    let unlike = interfaces.filter(|&def| methods(def) != methods(theirs.def(def.name()).unwrap()));
    assert_none(unlike.map(|def| format!("the methods of {}", def.name())).collect());
    assert_none(differences(&ours, &theirs, |def| def.is_subclass_of("EnumCase")));
}

#[test]
fn samples_use_every_constraint_class() {
    let records = load(&over_ours(), &prelude_and_samples());
    let unused = records.classes().filter(|class| {
        is_public(class)
            && ["Constraint", "Pred", "PredOpTrait"].iter().any(|base| class.is_subclass_of(base))
            && !class.is_subclass_of("Deprecated")
            && records.derived_from(class.name()).next().is_none()
    });
    assert_none(unused.map(|class| class.name().to_owned()).collect());
}

/// How the named defs of `ours` that pass `filter` differ from their namesakes.
fn differences(
    ours: &Records,
    theirs: &Records,
    filter: impl FnMut(&Record) -> bool,
) -> Vec<String> {
    let [mut our_outline, mut their_outline] = <[Outline; 2]>::default();
    for def in ours.defs().filter(is_public).filter(filter) {
        our_outline.add_record(def.name(), def, &MEANING);
        if let Some(namesake) = theirs.def(def.name()) {
            their_outline.add_record(def.name(), namesake, &MEANING);
        }
    }
    our_outline.differences(&their_outline)
}

#[test]
#[ignore = "needs LLVM 22"]
fn defs_and_samples_mean_what_they_do_over_llvm() {
    let text = prelude_and_samples();
    assert_none(differences(&load(&over_ours(), &text), &load(&over_llvm(), &text), |_| true));
}

fn op_files(path: &Path) -> Vec<PathBuf> {
    match path.read_dir() {
        Ok(entries) => entries.flat_map(|entry| op_files(&entry.unwrap().path())).collect(),
        Err(_) if path.to_string_lossy().ends_with("Ops.td") => vec![path.into()],
        Err(_) => vec![],
    }
}

#[test]
#[ignore = "needs LLVM 22"]
fn llvms_dialects_mean_the_same_over_the_prelude() {
    // LLVM supplies only the files that the prelude does not stand for.
    let mut mixed = Loader::new();
    mixed.embedded(|path| {
        let from_llvm = || Some(&*std::fs::read_to_string(LLVM_INCLUDE.join(path)).ok()?.leak());
        let is_prelude = path != COMBINING && prelude().any(|own| own == path);
        if is_prelude || path.starts_with("opgen/") {
            opgen_opdefs::file(path)
        } else {
            from_llvm()
        }
    });

    let (mut seen, mut problems) = (HashSet::new(), Vec::new());
    for path in op_files(&LLVM_INCLUDE.join("mlir/Dialect")) {
        // Some files are fragments, which do not load alone over LLVM's prelude either.
        let Some(theirs) = over_llvm().load_file(&path).records else { continue };
        let ours = load(&mixed, &including(path.to_str()));
        problems.extend(differences(&ours, &theirs, |def| {
            (def.is_subclass_of("Op") || def.is_subclass_of("AttrOrTypeDef"))
                && seen.insert(format!("{:?} {}", string(*def, "cppNamespace"), def.name()))
        }));
    }
    assert_none(problems);
    assert!(seen.len() > 2000, "found only {} definitions", seen.len());
}
