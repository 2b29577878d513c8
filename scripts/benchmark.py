#!/usr/bin/env python3
"""Measures opgen beside LLVM 22. Run it from the root of a checkout, on an idle machine.

usage: scripts/benchmark.py [evaluate|generate|text|passes|library|growth|compile]...

It needs LLVM 22's and MLIR's tools and headers, clang, g++ and GNU time.
Each figure is the median of runs taken in turn.
"""
import os
import random
import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path

OURS = Path("target/release").resolve()
WORK = Path("target/benchmark").resolve()
LLVM, INCLUDE, LIBRARIES = map(Path, subprocess.check_output(["llvm-config-22", "--bindir", "--includedir", "--libdir"], text=True).split())
OPENMP = INCLUDE / "mlir/Dialect/OpenMP/OpenMPOps.td"


def measure(commands, cwd=None):
    """The seconds that the commands take one after another, and their largest peak memory in MiB."""
    start, peak, report = time.perf_counter(), 0, WORK / "peak"
    for command in commands:
        subprocess.run(["time", "-f%M", "-o", report, *command], stdout=subprocess.DEVNULL, cwd=cwd, check=True)
        peak = max(peak, int(report.read_text()))
    return time.perf_counter() - start, peak / 1024


def compare(title, first, second, runs=5, cwd=None):
    pairs = [(measure(first, cwd), measure(second, cwd)) for _ in range(runs)]
    (a, a_peak), (b, b_peak) = ([statistics.median(pair[side][k] for pair in pairs) for k in (0, 1)] for side in (0, 1))
    print(f"| {title} | {a:.3f} s, {a_peak:.0f} MiB | {b:.3f} s, {b_peak:.0f} MiB | {a / b:.2f} | {a_peak / b_peak:.2f} |", flush=True)


def write(name, text):
    (WORK / name).write_text(text)
    return WORK / name


def evaluate():
    families = "".join(f'defm OP{n} : Typed<"op{n}">;\ndefm OP{n} : RealTyped<{n % 1024}>;\n' for n in range(2500))
    target = write("Backend.td", f'include "scripts/target.td"\n{families}')
    lists = write("List.td", f"def D {{ list<int> numbers = {list(range(0, 3_500_000, 7))}; }}\n")
    for file in (OPENMP, INCLUDE / "mlir/Dialect/SPIRV/IR/SPIRVOps.td", INCLUDE / "llvm/IR/Intrinsics.td", target, lists):
        flags = ["--null-backend", "-I", INCLUDE, file]
        compare(f"Evaluate {file.name}", [[OURS / "opgen-tblgen", *flags]], [[LLVM / "llvm-tblgen", *flags]], runs=9)


def generate():
    kinds = {"op": [], "enum": [], "op-interface": [], "dialect": ["--dialect=omp"],
             "attrdef": ["--attrdefs-dialect=omp"], "typedef": ["--typedefs-dialect=omp"]}
    backends = [[f"--gen-{kind}-{part}", *flags] for kind, flags in kinds.items() for part in ("decls", "defs")]
    backends += [["--verify-openmp-ops"], ["--gen-openmp-clause-ops"]]
    compare("Check and generate `omp`", [[OURS / "opgen", "gen", OPENMP, "-I", INCLUDE, "--skip-missing-hooks"]],
            [[LLVM / "mlir-tblgen", *backend, "-I", INCLUDE, OPENMP] for backend in backends])


KERNEL = """
omp.declare_reduction @sum_{n} : f32 init {{
^bb0(%mold: f32):
  %zero = arith.constant 0.0 : f32
  omp.yield(%zero : f32)
}} combiner {{
^bb0(%a: f32, %b: f32):
  %sum = arith.addf %a, %b fastmath<fast> : f32
  omp.yield(%sum : f32)
}}
func.func @kernel_{n}(%total: memref<f32>, %count: i32, %x: f32, %shape: !shape.shape) -> !shape.size {{
  %first = arith.constant {n} : i32
  %one = arith.constant 1 : i32
  omp.parallel num_threads(%count : i32) {{
    omp.wsloop schedule(static) reduction(@sum_{n} %total -> %own : memref<f32>) {{
      omp.loop_nest (%i) : i32 = (%first) to (%count) step (%one) {{
        %power = scf.for %j = %first to %i step %one iter_args(%p = %x) -> f32 : i32 {{
          %is_low = arith.cmpi slt, %j, %count : i32
          %next = scf.if %is_low -> f32 {{
            %product = arith.mulf %p, %x : f32
            scf.yield %product : f32
          }} else {{
            %real = arith.sitofp %j : i32 to f32
            scf.yield %real : f32
          }}
          scf.yield %next : f32
        }}
        omp.yield
      }}
    }}
    omp.terminator
  }}
  %size = shape.num_elements %shape : !shape.shape -> !shape.size
  return %size : !shape.size
}}
"""


def beside_mlir(title, *arguments, tool="opt", runs=3):
    compare(title, [[OURS / f"opgen-{tool}", *arguments]], [[LLVM / f"mlir-{tool}", *arguments]], runs=runs)


def made_by_mlir(name, *arguments):
    subprocess.run([LLVM / "mlir-opt", *arguments, "-o", WORK / name], check=True)
    return WORK / name


def text():
    # Each in a module of its own: mlir-opt finds a reduction by a linear search, which would swamp the rest.
    file = write("kernels.mlir", "".join(f"module {{{KERNEL.format(n=n)}}}\n" for n in range(13_000)))
    beside_mlir(f"Parse, verify and print {file.stat().st_size >> 20} MiB of IR", file)
    beside_mlir("The same as bytecode", made_by_mlir("kernels.mlirbc", file, "--emit-bytecode"), "--emit-bytecode")
    beside_mlir("One function of 300,000 ops", write("function.mlir", SHAPES["ops in one block.mlir"](300_000)))
    beside_mlir("A constant of 3,000,000 numbers", write("constant.mlir", SHAPES["elements of a constant.mlir"](300_000)))
    size = 32 << 20
    blob = f'{{-# dialect_resources: {{ builtin: {{ weights: "0x01000000{random.Random(1).randbytes(size).hex()}" }} }} #-}}'
    beside_mlir("A resource of 32 MiB", write("resource.mlir", function([f"arith.constant dense_resource<weights> : tensor<{size}xi8>"]) + blob))
    beside_mlir("An empty file", os.devnull, runs=21)
    compiled, imported = WORK / "library.ll", WORK / "library.mlir"
    subprocess.run([LLVM / "clang++", "-g", "-w", "-S", "-emit-llvm", f"-I{INCLUDE}", "scripts/library.cpp", "-o", compiled], check=True)
    subprocess.run([LLVM / "mlir-translate", "--import-llvm", "--mlir-print-debuginfo", compiled, "-o", imported], check=True)
    beside_mlir(f"{imported.stat().st_size >> 20} MiB of C++ with debug information", imported, "--mlir-print-debuginfo")


STENCIL = """
func.func private @blend_{n}(%a: f32, %b: f32) -> f32 {{
  %half = arith.constant 0.5 : f32
  %sum = arith.addf %a, %b : f32
  %mean = arith.mulf %sum, %half : f32
  return %mean : f32
}}
func.func @stencil_{n}(%in: memref<?x64xf32>, %out: memref<?x64xf32>, %limit: i32) -> i32 {{
  %zero = arith.constant 0 : index
  %rows = memref.dim %in, %zero : memref<?x64xf32>
  %hits = memref.alloca() : memref<i32>
  %none = arith.constant 0 : i32
  memref.store %none, %hits[] : memref<i32>
  affine.for %i = 0 to %rows {{
    affine.for %j = 1 to 63 {{
      %left = affine.load %in[%i, %j - 1] : memref<?x64xf32>
      %right = affine.load %in[%i, %j + 1] : memref<?x64xf32>
      %mean = func.call @blend_{n}(%left, %right) : (f32, f32) -> f32
      affine.store %mean, %out[%i, %j] : memref<?x64xf32>
    }}
  }}
  %one = arith.constant 1 : i32
  %step = arith.addi %one, %none : i32
  scf.for %k = %none to %limit step %step : i32 {{
    %scale = arith.constant {n} : i32
    %bound = arith.muli %limit, %scale : i32
    %again = arith.muli %limit, %scale : i32
    %low = arith.subi %k, %none : i32
    %is_hit = arith.cmpi slt, %low, %bound : i32
    scf.if %is_hit {{
      %old = memref.load %hits[] : memref<i32>
      %new = arith.addi %old, %again : i32
      memref.store %new, %hits[] : memref<i32>
    }}
  }}
  %count = memref.load %hits[] : memref<i32>
  return %count : i32
}}
"""


def passes():
    file = write("stencils.mlir", "".join(STENCIL.format(n=n) for n in range(3000)))
    beside_mlir("`--canonicalize`", file, "--canonicalize")
    beside_mlir("`--cse`", file, "--cse")
    beside_mlir("Seven generic passes", file, *"--inline --sccp --canonicalize --cse --loop-invariant-code-motion --mem2reg --symbol-dce".split())
    lowering = "--lower-affine --convert-scf-to-cf --convert-to-llvm --reconcile-unrealized-casts".split()
    beside_mlir("Lower to `llvm`", file, *lowering)
    beside_mlir("Translate that to LLVM IR", made_by_mlir("lowered.mlir", file, *lowering), "--mlir-to-llvmir", tool="translate")


def library():
    theirs = WORK / "library"
    subprocess.run(["g++", "-std=c++17", "-O2", "-DNDEBUG", "-w", f"-I{INCLUDE}", "scripts/library.cpp", "-o", theirs,
                    f"-L{LIBRARIES}", f"-Wl,-rpath,{LIBRARIES}", "-lMLIR", "-lLLVM"], check=True)
    steps = lambda program: [line.split("\t") for line in subprocess.check_output([program], text=True).splitlines()]
    runs = [list(zip(steps(OURS / "examples/benchmark-library"), steps(theirs), strict=True)) for _ in range(5)]
    for pairs in zip(*runs):
        (title, _, our_count), (_, _, their_count) = pairs[0]
        if our_count != their_count:
            sys.exit(f"{title}: opgen counts {our_count}, and MLIR {their_count}")
        a, b = (statistics.median(float(pair[side][1]) for pair in pairs) for side in (0, 1))
        print(f"| {title} | {a:.3f} s | {b:.3f} s | {a / b:.2f} |", flush=True)


def function(lines):
    return "func.func @f(%v0: i32) {\n" + "\n".join(lines) + "\nreturn\n}\n"


SHAPES = {
    "ops in one block.mlir": lambda n: function(f"%v{i + 1} = arith.addi %v{i}, %v{i} : i32" for i in range(n)),
    "blocks.mlir": lambda n: function(f"cf.br ^b{i}\n^b{i}:" for i in range(n)),
    "symbols.mlir": lambda n: "".join(f"func.func @f{i}() {{ call @f{i // 2}() : () -> () return }}\n" for i in range(n)),
    "uses of a value.mlir": lambda n: function("arith.addi %v0, %v0 : i32" for _ in range(n)),
    "elements of a constant.mlir": lambda n: function([f"arith.constant dense<{list(range(n * 10))}> : tensor<{n * 10}xi32>"]),
    "defs.td": lambda n: "class C<int n> { int twice = !mul(n, 2); }\n" + "".join(f"def D{i} : C<{i}>;\n" for i in range(n)),
    "elements in a `!foldl`.td": lambda n: f"def D {{ int sum = !foldl(0, !range({n}), a, b, !add(a, b)); }}\n",
}


def growth():
    for name, make in SHAPES.items():
        title, _, kind = name.rpartition(".")
        tool = [OURS / "opgen-opt"] if kind == "mlir" else [OURS / "opgen-tblgen", "--null-backend"]
        large, small = ([[*tool, write(f"{n}.{kind}", make(n))]] for n in (300_000, 30_000))
        compare(f"Ten times the {title}", large, small, runs=3)


def imported(dialect, file):
    """A crate of one of LLVM's dialects, as `opgen new` writes it. The crates share a target directory."""
    crate = WORK / f"imported_{dialect}"
    shutil.rmtree(crate, ignore_errors=True)
    subprocess.run([OURS / "opgen", "new", crate, "--from", file, "--dialect", dialect, "-I", INCLUDE, "--opgen-path", "."],
                   check=True, stderr=subprocess.DEVNULL)
    if "[workspace]" not in (manifest := (crate / "Cargo.toml").read_text()):
        (crate / "Cargo.toml").write_text(manifest + "\n[workspace]\n")
    shutil.copy("Cargo.lock", crate)
    subprocess.run(["cargo", "fetch", "--quiet"], cwd=crate, check=True)
    return crate


def compile():
    target = WORK / "target"
    shutil.rmtree(target, ignore_errors=True)
    os.environ["CARGO_TARGET_DIR"] = str(target)
    build = ["cargo", "build", "--quiet"]
    rocdl = imported("rocdl", INCLUDE / "mlir/Dialect/LLVMIR/ROCDLOps.td")
    headers = ["Dialect/LLVMIR/ROCDLDialect.h", "IR/Builders.h", "IR/TypeUtilities.h"]
    source = write("rocdl.cpp", "".join(f'#include "mlir/{header}"\n' for header in headers)
                   + '#define GET_OP_CLASSES\n#include "mlir/Dialect/LLVMIR/ROCDLOps.cpp.inc"\n')
    theirs = [["g++", "-std=c++17", "-O0", "-w", "-c", f"-I{INCLUDE}", source, "-o", os.devnull]]
    compare("`rocdl` from nothing, with all of opgen", [build], theirs, runs=1, cwd=rocdl)
    compare("`rocdl` with the dependencies already built", [["cargo", "clean", "--quiet", "-p", rocdl.name], build],
            theirs, runs=1, cwd=rocdl)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (evaluate, generate, text, passes, library, growth, compile)}
    if not set(sys.argv[1:]) <= parts.keys():
        sys.exit(__doc__)
    subprocess.run(["cargo", "build", "--quiet", "--release", "--workspace", "--bins", "--example", "benchmark-library"], check=True)
    WORK.mkdir(parents=True, exist_ok=True)
    print("| Work | First | Second | Time ratio | Memory ratio |")
    for name in sys.argv[1:] or parts:
        parts[name]()
