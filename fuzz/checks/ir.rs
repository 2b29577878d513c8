//! What must hold of any input to the runtime. Each check gives whether the input was accepted, or the fault.

use std::collections::HashSet;

use opgen_runtime::attributes::AffineMapAttr;
use opgen_runtime::pass::{PassManager, Pipeline, Registry};
use opgen_runtime::text::{PrintOptions, parse_module};
use opgen_runtime::{
    Attribute, Context, Operation, Replacer, dialects, lowering, passes, translate,
};

/// All the way down.
const LOWERING: &str = "expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-to-llvm,\
    reconcile-unrealized-casts";

/// What is run besides each pass with its defaults.
const PIPELINES: &[&str] = &[
    LOWERING,
    "canonicalize{top-down=false region-simplify=aggressive max-iterations=-1}",
    "canonicalize{region-simplify=disabled}",
    "symbol-privatize,inline,sccp,cse,loop-invariant-code-motion,symbol-dce",
    "lower-affine,convert-scf-to-cf,mem2reg,sccp,canonicalize",
    "convert-scf-to-openmp{num-threads=2},convert-openmp-to-llvm",
    "finalize-memref-to-llvm{use-aligned-alloc=true index-bitwidth=32}",
    "convert-to-llvm{use-bare-ptr-memref-call-conv=true},inline,mem2reg,canonicalize",
];

/// The custom forms of these ops fill in a default, leave one out, or merge repeated subscripts, as MLIR's do.
const IMPLYING: &[&str] =
    &["affine.", "llvm.alloca", "llvm.func", "llvm.mlir.alias", "llvm.mlir.global"];

/// These mean the same as when they are absent, and the custom form leaves them out.
const DEFAULTS: &[&str] = &[
    "alignments = []",
    "arg_attrs = []",
    "hint = 0 : i64",
    "reduction_syms = []",
    "reduction_byref = array<i1>",
];

/// Mistakes that the input has already, but that the verifier sees only once a pass has found a constant or a size,
/// merged equal values, moved an op into a symbol table, erased a loop that never runs, or lowered an op.
const LATENT: &[&str] = &[
    "'omp.composite' attribute present in non-composite operation",
    "'llvm.landingpad' should have a consistent result type",
    "attribute 'loop_annotation' failed to satisfy constraint",
    "attribute attached to non-",
    "CLI is consumed outside the control flow that may skip its generator",
    "external functions must have 'external' or 'extern_weak' linkage",
    "is out-of-bounds",
    "must appear at the module level",
    "must not be to the same location",
    "requires an ancestor op with AutomaticAllocationScope",
    "variable used more than once",
    "constant step operand must be positive",
    "redefinition of symbol named",
    "llvm.landingpad needs to be in a function with a personality",
];

/// A context with every bundled dialect, which carries others too.
pub fn context() -> Context {
    let mut cx = Context::new();
    cx.allow_unregistered_dialects(true);
    dialects::register_all(&mut cx);
    cx
}

/// Every bundled pass.
pub fn registry() -> Registry {
    let mut registry = Registry::new();
    passes::register_all(&mut registry);
    lowering::register(&mut registry);
    registry
}

/// MLIR text. What is accepted must read back as it prints, in both forms.
pub fn text(text: &str) -> Result<bool, String> {
    let print = |text: &str| -> opgen_runtime::Result<[String; 3]> {
        let mut cx = context();
        let module = parse_module(&mut cx, text)?;
        let (custom, generic) = (PrintOptions::new(), PrintOptions::new().generic(true));
        let [first, second] = [custom, generic].map(|how| module.to_text(&cx, how));
        let mut replacer = Replacer::of_attributes(with_terms_collected);
        for op in Vec::from_iter(module.walk(&cx)) {
            // What cannot be rebuilt is compared as it is.
            _ = replacer.apply(&mut cx, op);
        }
        Ok([first, second, module.to_text(&cx, generic.local_scope(true))])
    };
    let Ok([custom, generic, whole]) = print(text) else { return Ok(false) };
    for (form, text) in [("custom", &custom), ("generic", &generic)] {
        let [custom_again, _, whole_again] = print(text).map_err(|error| {
            format!("the {form} form does not read back: {}\n{error}\n{text}", error.message())
        })?;
        for (old, new) in whole.lines().zip(whole_again.lines()).filter(|(old, new)| old != new) {
            let op = old.split('"').nth(1).unwrap_or_default();
            let is_implied = form == "custom"
                && (IMPLYING.iter().any(|name| op.starts_with(name))
                    || DEFAULTS.iter().any(|it| old.contains(it)));
            if !is_implied || custom_again != custom {
                return Err(format!(
                    "the {form} form of '{op}' reads back as other IR\n{old}\n{new}"
                ));
            }
        }
    }
    Ok(true)
}

/// Each reading of a map may fold more of it, as in MLIR: `a + b - 2 + c + 3` reads back with a `+ 1`.
fn with_terms_collected(cx: &Context, attribute: Attribute) -> Option<Attribute> {
    let map = attribute.cast::<AffineMapAttr>(cx)?;
    let results = Vec::from_iter(map.results(cx).iter().map(|result| result.simplified(cx)));
    Some(*AffineMapAttr::new(cx, map.dim_count(cx), map.symbol_count(cx), &results))
}

/// Valid IR through every pass, and through the translator. A pass may fail, but otherwise must leave the IR valid.
pub fn passes(text: &str) -> Result<bool, String> {
    let mut cx = context();
    let Ok(module) = parse_module(&mut cx, text) else { return Ok(false) };
    _ = translate::to_llvm_ir(&cx, module);
    let (registry, module) = (registry(), Operation::from(module));
    let mut copy = module.deep_clone(&mut cx);
    'next: for passes in registry.flags().chain(PIPELINES.iter().copied()) {
        let before = cx.revision();
        for pass in passes.split(',') {
            let mut pipeline = Pipeline::new();
            registry.extend(&mut pipeline, pass).map_err(|error| error.to_string())?;
            match run(&mut cx, pipeline, copy)
                .map_err(|fault| format!("{pass} {fault}\nin {passes}"))?
            {
                Ran::Well => continue,
                Ran::Aground => copy = module.deep_clone(&mut cx),
                Ran::InCircles if has_cycle(&cx, module) => return Ok(false),
                Ran::InCircles => return Err(format!("{pass} does not converge\nin {passes}")),
            }
            continue 'next;
        }
        if cx.revision() != before {
            if passes == LOWERING {
                _ = translate::to_llvm_ir(&cx, copy.cast(&cx).expect("it stays a module"));
            }
            copy = module.deep_clone(&mut cx);
        }
    }
    Ok(true)
}

/// Whether a value may depend on itself, as in a graph region or dead code. Rules can follow that until the limit.
fn has_cycle(cx: &Context, module: Operation) -> bool {
    let mut seen = HashSet::new();
    module.walk_post_order(cx).any(|op| {
        let mut sources = op.operands(cx).iter().filter_map(|value| value.defining_op(cx));
        sources.any(|source| !seen.contains(&source)) | !seen.insert(op)
    })
}

/// A pass pipeline. What is accepted must read back as it prints, and is run.
pub fn pipeline(text: &str) -> Result<bool, String> {
    const MODULE: &str = "module @m { func.func @f(%a: index, %m: memref<?xindex>) -> index {
        %b = arith.addi %a, %a : index
        scf.parallel (%i) = (%a) to (%b) step (%a) { memref.store %i, %m[%i] : memref<?xindex> }
        %c = call @f(%b, %m) : (index, memref<?xindex>) -> index
        return %c : index
    } } func.func private @g()";
    let registry = registry();
    let Ok(pipeline) = registry.parse(text) else { return Ok(false) };
    let printed = pipeline.to_string();
    match registry.parse(&printed).map(|again| again.to_string()) {
        Ok(again) if again == printed => {}
        Ok(again) => return Err(format!("a pipeline reads back as another\n{printed}\n{again}")),
        Err(error) => return Err(format!("a pipeline does not read back\n{printed}\n{error}")),
    }
    let mut cx = context();
    let module = parse_module(&mut cx, MODULE).map_err(|error| error.to_string())?;
    run(&mut cx, pipeline, module.into()).map(|_| true)
}

enum Ran {
    Well,
    /// It has failed with an error, and the IR is not to be used.
    Aground,
    InCircles,
}

fn run(cx: &mut Context, pipeline: Pipeline<'_>, module: Operation) -> Result<Ran, String> {
    let before = cx.revision();
    match PassManager::new(pipeline).verify_each(false).run(cx, module) {
        Err(error) if error.message().contains("do not converge") => return Ok(Ran::InCircles),
        Err(_) => return Ok(Ran::Aground),
        Ok(()) if cx.revision() == before => return Ok(Ran::Well),
        Ok(()) => {}
    }
    match module.verify(cx) {
        Ok(()) => Ok(Ran::Well),
        Err(error) if LATENT.iter().any(|it| error.message().contains(it)) => Ok(Ran::Aground),
        Err(error) => Err(format!("leaves invalid IR: {}", error.message())),
    }
}
