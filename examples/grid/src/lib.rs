//! A compiler for Grid, a language in which every value is a grid of numbers.

mod lexer;
mod lower;
mod parser;
mod shapes;

use opgen_runtime::opt::Tool;
use opgen_runtime::passes::Inlining;
use opgen_runtime::{dialects, translate};

opgen_runtime::include_dialect!("grid");

impl Inlining for GridDialect {}

// Shapes come before any rule, so that a mistake is reported as it was written.
const SIMPLIFY: &str = "inline{default-pipeline=},func.func(infer-shapes,canonicalize,cse)";
const COMPILE: &str = "simplify,grid-to-affine,lower-affine,canonicalize,\
                       convert-scf-to-openmp,convert-scf-to-cf,\
                       finalize-memref-to-llvm{use-generic-functions},convert-to-llvm";

/// The program `gridc`.
pub fn compiler() -> Tool<'static> {
    Tool::new("gridc", |cx| {
        cx.register::<GridDialect>();
        dialects::register_all(cx);
    })
    .front_end("grid", parser::parse)
    .with_passes(|registry| {
        passes::register(registry);
        registry.add_pipeline("simplify", "Inline, infer shapes and apply the rules", SIMPLIFY);
        registry.add_pipeline("compile", "Go all the way to the llvm dialect", COMPILE);
    })
    .translation("emit-llvm", "Write LLVM IR, after --compile", translate::to_llvm_ir)
}
