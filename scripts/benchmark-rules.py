#!/usr/bin/env python3
"""Measures rewrite rules in opgen beside the same rules compiled as C++. Run it from the root of a checkout.

usage: scripts/benchmark-rules.py [--rules 500] [--ops 100000] [--runs 5] [--opgen target/release/opgen]

It needs LLVM 22's and MLIR's tools, headers and libraries, and g++, which takes minutes over 500 rules. Both programs
run on one thread. The result of these rules depends on the order in which ops are visited, so the programs must agree on
98% of the functions, and not on all. Rewriting is the time of a run with --apply-patterns, less that of a run without.
Each figure is the median of runs taken in turn.
"""
import argparse
import random
import statistics
import subprocess
import sys
import time
from pathlib import Path

WORK = Path("target/benchmark/rules").resolve()
KINDS = 24

DIALECT = """
include "mlir/IR/PatternBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Bench_Dialect : Dialect {
  let name = "bench";
  let cppNamespace = "::bench";
}
class Bench_Op<string mnemonic, dag takes> : Op<Bench_Dialect, mnemonic, [Pure, SameOperandsAndResultType]> {
  let arguments = takes;
  let results = (outs AnyType:$result);
}
def HasOneUse : Constraint<CPred<"$0.hasOneUse()">>;
def Plus : NativeCodeCall<"$_builder.getI32IntegerAttr($0.getInt() + $1.getInt())">;
"""

# Each makes two ops into one, so no set of them loops. B is an op with two operands, S one with an attribute.
SHAPES = [
    "(B{0} (B{1} $a, $b), $_), (B{2} $a, $b)",
    "(B{0} $a, (S{1}:$inner I32:$b, $_)), (B{2} $b, $a), [(HasOneUse $inner)]",
    "(S{0} (S{1} $a, $m), $n), (S{2} $a, (Plus $m, $n))",
    "(S{0} (B{1} $a, $_), ConstantAttr<I32Attr, \"1\">), (S{2} $a, ConstantAttr<I32Attr, \"2\">)",
]

DRIVER = """
#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"
#include "dialect-decls.inc"
#define GET_OP_CLASSES
#include "op-decls.inc"
#include "dialect-defs.inc"
#define GET_OP_CLASSES
#include "op-defs.inc"

void bench::BenchDialect::initialize() {
  addOperations<
#define GET_OP_LIST
#include "op-defs.inc"
      >();
}

namespace {
#include "rewriters.inc"

struct Apply : mlir::PassWrapper<Apply, mlir::OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Apply)
  llvm::StringRef getArgument() const final { return "apply-patterns"; }
  void runOnOperation() final {
    mlir::RewritePatternSet patterns(&getContext());
    populateWithGenerated(patterns);
    if (failed(applyPatternsGreedily(getOperation(), std::move(patterns))))
      signalPassFailure();
  }
};
} // namespace

int main(int argc, char **argv) {
  mlir::PassRegistration<Apply>();
  mlir::DialectRegistry registry;
  registry.insert<bench::BenchDialect, mlir::func::FuncDialect>();
  return mlir::asMainReturnCode(mlir::MlirOptMain(argc, argv, "bench", registry));
}
"""


def llvm_config(flag):
    return subprocess.check_output(["llvm-config-22", flag], text=True).strip()


def write(name, text):
    """Leaves a file alone that has this text already, and says whether it had."""
    path = WORK / name
    is_same = path.exists() and path.read_text() == text
    if not is_same:
        path.write_text(text)
    return path, is_same


def definitions(kinds, rules):
    ops = [f'def B{n} : Bench_Op<"b{n}", (ins AnyType:$lhs, AnyType:$rhs)>;\n'
           f'def S{n} : Bench_Op<"s{n}", (ins AnyType:$input, I32Attr:$by)>;\n' for n in range(kinds)]
    return DIALECT + "".join(ops) + "".join(f"def Rule{n} : Pat<{rule}>;\n" for n, rule in enumerate(rules))


def rules_over(outer, inner, count, rng):
    sources = [(shape, a, b) for shape in SHAPES for a in outer for b in inner]
    return [shape.format(a, b, rng.choice(outer)) for shape, a, b in rng.sample(sources, count)]


def program(count, rng):
    """Functions of 100 ops, each of which uses the one before."""
    lines = []
    for function in range(count // 100):
        lines.append(f"func.func @f{function}(%v0: i32) -> i32 {{")
        for n in range(1, 101):
            kind, operands = rng.randrange(KINDS), [f"%v{n - 1}", f"%v{rng.randrange(max(n - 8, 0), n)}"]
            if rng.random() < 0.5:
                lines.append(f'  %v{n} = "bench.s{kind}"({operands[0]}) <{{by = {rng.randrange(3)} : i32}}> : (i32) -> i32')
            else:
                rng.shuffle(operands)
                lines.append(f'  %v{n} = "bench.b{kind}"({", ".join(operands)}) : (i32, i32) -> i32')
        lines.append("  return %v100 : i32\n}")
    return "\n".join(lines) + "\n"


def compiled(source, is_built):
    driver, tool = write("driver.cpp", DRIVER), WORK / "bench-opt"
    if is_built and driver[1] and tool.exists():
        return tool
    tool.unlink(missing_ok=True)
    include, libraries = llvm_config("--includedir"), llvm_config("--libdir")
    for backend in ("dialect-decls", "dialect-defs", "op-decls", "op-defs", "rewriters"):
        subprocess.run([Path(llvm_config("--bindir")) / "mlir-tblgen", f"--gen-{backend}", "-I", include, source,
                        "-o", WORK / f"{backend}.inc"], check=True)
    subprocess.run(["g++", "-std=c++17", "-O2", "-DNDEBUG", "-w", "-I", include, driver[0], "-o", tool, "-L", libraries,
                    f"-Wl,-rpath,{libraries}", "-lMLIR", "-lLLVM"], check=True)
    return tool


def seconds(command):
    start = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    for flag, default in (("--rules", 500), ("--ops", 100_000), ("--runs", 5)):
        parser.add_argument(flag, type=int, default=default)
    parser.add_argument("--opgen", default="target/release/opgen")
    args = parser.parse_args()
    WORK.mkdir(parents=True, exist_ok=True)

    rng = random.Random(1)
    used = range(KINDS)
    rules = rules_over(used, used, args.rules, rng)
    source, is_built = write("bench.td", definitions(KINDS, rules))
    # These have roots that the program uses, and inner ops that it lacks.
    idle = rules_over(used, range(KINDS, 2 * KINDS), args.rules, rng)
    with_idle, _ = write("idle.td", definitions(2 * KINDS, rules + idle))
    ir, _ = write("input.mlir", program(args.ops, rng))

    flags = [ir, "--mlir-disable-threading"]
    tools = {"opgen": [args.opgen, "opt", "--load", source, *flags],
             f"opgen, with {len(idle)} more rules that cannot match": [args.opgen, "opt", "--load", with_idle, *flags],
             "MLIR": [compiled(source, is_built), *flags]}
    outputs = [subprocess.check_output([*tool, "--apply-patterns"]).strip() for tool in tools.values()]
    functions = [output.split(b"func.func")[1:] for output in outputs]
    same = sum(len(set(versions)) == 1 for versions in zip(*functions, strict=True))
    if same < 0.98 * len(functions[0]):
        sys.exit(f"The programs rewrite {ir} differently.")

    runs = [{name: (seconds([*tool, "--apply-patterns"]), seconds(tool)) for name, tool in tools.items()} for _ in range(args.runs)]
    whole = {name: statistics.median(run[name][0] for run in runs) for name in tools}
    rewriting = {name: whole[name] - statistics.median(run[name][1] for run in runs) for name in tools}
    print(f"{args.ops} ops become {outputs[0].count(b'bench.')} under {args.rules} rules. {same} of {len(functions[0])} functions agree.\n")
    print("| | Rewriting | Of MLIR's | Whole run | Of MLIR's |\n|---|---|---|---|---|")
    for name in tools:
        figures = (f"{times[name]:.3f} s | {times[name] / times['MLIR']:.2f}" for times in (rewriting, whole))
        print(f"| {name} | {' | '.join(figures)} |")


if __name__ == "__main__":
    main()
