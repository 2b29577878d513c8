//! Bundled dialects are LLVM's, op for op.

use opgen_tablegen::{Loader, Record, Records};

use super::outline::{Detail, Outline, defs, string, traits};
use super::{assert_none, embedded_under, including, load, over_llvm, over_ours};

/// The dialects whose records are LLVM's, and the files in which LLVM defines them. The others say
/// more in `.td` than LLVM's do, and are compared by what they read and print.
const MIRRORED: &[(&str, &str)] = &[
    ("arith", "mlir/Dialect/Arith/IR/ArithOps.td"),
    ("cf", "mlir/Dialect/ControlFlow/IR/ControlFlowOps.td"),
    ("func", "mlir/Dialect/Func/IR/FuncOps.td"),
    ("omp", "mlir/Dialect/OpenMP/OpenMPOps.td"),
    ("scf", "mlir/Dialect/SCF/IR/SCFOps.td"),
    ("shape", "mlir/Dialect/Shape/IR/ShapeOps.td"),
];

/// LLVM would speculate these, though a divisor of zero is undefined.
const MAY_TRAP: &[&str] = &["Arith_FloorDivSIOp", "Arith_RemSIOp", "Arith_RemUIOp"];

/// LLVM lets the regions of these have arguments, which their custom forms then drop.
const HIDE_ARGUMENTS: &[&str] = &["assuming", "forall.in_parallel"];

#[rustfmt::skip]
const SIGNATURE: Detail = Detail {
    fields: &[
        "arguments", "results", "regions", "successors", "mnemonic", "parameters",
        "summary", "cppType", "storageType", "isOptional", "defaultValue", "segmentAttrName",
        "baseAttr", "enum", "enumerants", "symbol", "str", "value", "separator", "effect",
    ],
    code: &["builderCall"],
    classes: &["Variadic", "Optional", "VariadicRegion", "VariadicSuccessor"],
};

const SYNTAX: Detail =
    Detail { fields: &["assemblyFormat", "hasCustomAssemblyFormat"], code: &[], classes: &[] };

const BEHAVIOUR: Detail = Detail {
    fields: &["assemblyFormat", "hasCustomAssemblyFormat", "hasVerifier", "hasRegionVerifier"],
    code: &[],
    classes: &[],
};

/// Interfaces that only serve C++ passes.
const OMITTED_INTERFACES: &[&str] = &[
    "ArithFastMathInterface",
    "ArithIntegerOverflowFlagsInterface",
    "ArithRoundingModeInterface",
    "AtomicCaptureOpInterface",
    "AtomicReadOpInterface",
    "AtomicUpdateOpInterface",
    "AtomicWriteOpInterface",
    "ConditionallySpeculatable",
    "DestinationStyleOpInterface",
    "InParallelOpInterface",
    "InferIntRangeInterface",
    "RecipeInterface",
    "SelectLikeOpInterface",
    "VectorUnrollOpInterface",
];

fn dialect_of<'a>(def: Record<'a>) -> Option<&'a str> {
    string(def.value("opDialect").or(def.value("dialect"))?.as_def()?, "name")
}

/// `OpenMP_PrivateClause` and `OpenMP_PrivateClauseSkip<...>` are the same clause.
fn clause_name(clause: Record<'_>) -> &str {
    let named = if clause.is_anonymous() { clause.direct_superclasses().next() } else { None };
    named.unwrap_or(clause).name().trim_end_matches("Skip")
}

fn trait_names(op: Record, dialect: &str) -> Vec<String> {
    let hides_arguments = string(op, "opName").is_some_and(|name| HIDE_ARGUMENTS.contains(&name));
    let mut names: Vec<_> = traits(op)
        .into_iter()
        .filter_map(|item| string(item, "trait").or(string(item, "summary")))
        .map(|name| name.trim_end_matches("::Trait").replace(&format!("{dialect}::"), ""))
        .filter(|name| !OMITTED_INTERFACES.contains(&name.as_str()))
        .filter(|name| !(MAY_TRAP.contains(&op.name()) && name == "AlwaysSpeculatableImplTrait"))
        .filter(|name| !(hides_arguments && name == "NoRegionArguments"))
        // C++ needs it for a default dialect, and opgen to say when a custom form would lose something.
        .filter(|name| name != "OpAsmOpInterface")
        .collect();
    names.sort();
    names.dedup();
    names
}

fn outline(records: &Records, dialect: &str) -> Outline {
    let mut outline = Outline::default();
    let in_dialect =
        |class| records.derived_from(class).filter(|&def| dialect_of(def) == Some(dialect));
    for def in in_dialect("AttrOrTypeDef") {
        let path = format!("{dialect}::{}", string(def, "cppClassName").unwrap());
        outline.add_record(&path, def, &SIGNATURE);
    }
    for clause in records.derived_from("OpenMP_Clause").filter(|_| dialect == "omp") {
        if !clause.is_anonymous() {
            outline.add_record(clause.name(), clause, &SIGNATURE);
        }
    }
    for op in in_dialect("Op") {
        let path = format!("{dialect}.{}", string(op, "opName").unwrap());
        let class = op.name().split_once('_').map_or(op.name(), |(_, class)| class);
        outline.add_fact(format!("{path}/class"), class);
        outline.add_record(&path, op, &SIGNATURE);
        for (i, clause) in defs(op, "clauseList").into_iter().enumerate() {
            outline.add_fact(format!("{path}/clauses/{i}"), clause_name(clause));
        }
        outline.add_fact(format!("{path}/traits"), trait_names(op, dialect).join(", "));
        // Our `omp` moves checks from its ops to their clauses, and names some directives apart.
        if dialect == "omp" {
            continue;
        }
        // LLVM's verifiers of the `arith` casts repeat what `CastOpInterface` has already checked.
        let is_cast = dialect == "arith"
            && trait_names(op, dialect).iter().any(|name| name == "CastOpInterface");
        outline.add_record(&path, op, if is_cast { &SYNTAX } else { &BEHAVIOUR });
    }
    outline
}

fn bundled(loader: &Loader) -> Records {
    load(loader, &including(embedded_under("opgen/dialects/")))
}

#[test]
fn every_op_has_a_summary() {
    let records = bundled(&over_ours());
    let bare = records.derived_from("Op").filter(|&op| string(op, "summary") == Some(""));
    assert_none(bare.map(|op| op.name().to_owned()).collect());
}

#[test]
#[ignore = "needs LLVM 22"]
fn bundled_dialects_match_llvms_over_either_prelude() {
    let loads = [bundled(&over_ours()), bundled(&over_llvm())];
    let mut problems = Vec::new();
    for &(dialect, file) in MIRRORED {
        let theirs = outline(&load(&over_llvm(), &including([file])), dialect);
        problems.extend(loads.iter().flat_map(|ours| outline(ours, dialect).differences(&theirs)));
    }
    assert_none(problems);
}
