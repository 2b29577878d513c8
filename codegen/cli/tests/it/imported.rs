//! LLVM's own dialects, imported unmodified, beside `mlir-opt`.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

fn llvm(flag: &str) -> PathBuf {
    let output = Command::new("llvm-config-22").arg(flag).output().expect("LLVM 22 is installed");
    String::from_utf8(output.stdout).unwrap().trim().into()
}

/// A crate that `opgen new --from` wrote. All share the workspace's target directory, where most is built already.
struct Imported {
    name: String,
    dir: PathBuf,
}

impl Imported {
    fn new(dialect: &str, file: &str) -> Self {
        let (name, include) = (format!("llvm_{dialect}"), llvm("--includedir"));
        let (checkout, dir) = (
            Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."),
            Path::new(env!("CARGO_TARGET_TMPDIR")).join(&name),
        );
        if dir.exists() {
            fs::remove_dir_all(&dir).unwrap();
        }
        let mut new = Command::new(env!("CARGO_BIN_EXE_opgen"));
        new.arg("new").arg(&dir).arg("--from").arg(include.join(file)).args(["--dialect", dialect]);
        succeed(new.arg("-I").arg(&include).arg("--opgen-path").arg(&checkout), "");
        fs::copy(checkout.join("Cargo.lock"), dir.join("Cargo.lock")).unwrap();
        Self { name, dir }
    }

    /// Builds one of the crate's programs, which must give no warning.
    fn program(&self, name: &str) -> PathBuf {
        let target = Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap();
        let mut cargo = Command::new(env!("CARGO"));
        let built = run(
            cargo
                .current_dir(&self.dir)
                .args(["build", "--quiet", "--bin", name, "--target-dir"])
                .arg(target),
            "",
        );
        assert_eq!(String::from_utf8_lossy(&built.stderr), "");
        target.join("debug").join(name)
    }
}

fn run(command: &mut Command, input: &str) -> Output {
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    child.wait_with_output().unwrap()
}

fn succeed(command: &mut Command, input: &str) -> String {
    let output = run(command, input);
    assert!(output.status.success(), "{}\n{input}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// What a tool prints for `input`, or else the first line of its refusal.
fn verdict(tool: &Path, input: &str) -> Result<String, String> {
    let output = run(Command::new(tool).arg("--allow-unregistered-dialect"), input);
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    if output.status.success() {
        Ok(stdout)
    } else {
        Err(stderr.lines().next().unwrap_or_default().into())
    }
}

#[test]
#[ignore = "needs LLVM 22"]
fn mlir_opt_accepts_an_op_built_from_its_operands() {
    let omp = Imported::new("omp", "mlir/Dialect/OpenMP/OpenMPOps.td");
    fs::write(
        omp.dir.join("src/bin/build-parallel.rs"),
        include_str!("imported/build_parallel.rs"),
    )
    .unwrap();
    let printed = succeed(&mut Command::new(omp.program("build-parallel")), "");
    let read = verdict(&llvm("--bindir").join("mlir-opt"), &printed).unwrap();
    let expected = "omp.parallel if(%0#0) num_threads(%0#1 : i32) proc_bind(spread) \
                    reduction(byref @sum %0#2 -> %arg0 : memref<f32>) {";
    assert!(read.contains(expected), "{read}");
}

#[test]
#[ignore = "needs LLVM 22"]
fn translated_constraints_decide_as_mlir_opt_does() {
    const VALUES: &str = r#"%i, %f, %v, %m, %t = "x.values"() : () -> (i32, f32, vector<4xf32>, vector<4xi1>, tensor<4xf32>)"#;
    let valid = [
        "%0 = vector.fma %v, %v, %v : vector<4xf32>",
        "%0 = vector.reduction <add>, %v, %f fastmath<nnan,ninf> : vector<4xf32> into f32",
        "%0 = vector.from_elements %f, %f : vector<2xf32>",
        "%0 = vector.interleave %v, %v : vector<4xf32> -> vector<8xf32>",
        "%0 = vector.constant_mask [2] : vector<4xi1>",
    ];
    let invalid = [
        r#"%0 = "vector.fma"(%m, %m, %m) : (vector<4xi1>, vector<4xi1>, vector<4xi1>) -> vector<4xi1>"#,
        r#"%0 = "vector.fma"(%v, %v) : (vector<4xf32>, vector<4xf32>) -> vector<4xf32>"#,
        r#"%0 = "vector.fma"(%v, %v, %v) : (vector<4xf32>, vector<4xf32>, vector<4xf32>) -> vector<8xf32>"#,
        r#"%0 = "vector.reduction"(%t) <{kind = #vector.kind<add>}> : (tensor<4xf32>) -> f32"#,
        r#"%0 = "vector.reduction"(%v) <{kind = #vector.kind<add>}> : (vector<4xf32>) -> i32"#,
        r#"%0 = "vector.reduction"(%v) : (vector<4xf32>) -> f32"#,
        r#"%0 = "vector.from_elements"(%f, %i) : (f32, i32) -> vector<2xf32>"#,
        r#"%0 = "vector.interleave"(%v, %v) : (vector<4xf32>, vector<4xf32>) -> vector<4xf32>"#,
        "%0 = vector.constant_mask [2] : vector<4xi8>",
        "%0 = vector.reduction <sum>, %v : vector<4xf32> into f32",
    ];
    let vector = Imported::new("vector", "mlir/Dialect/Vector/IR/VectorOps.td");
    let (ours, theirs) =
        (vector.program(&format!("{}-opt", vector.name)), llvm("--bindir").join("mlir-opt"));
    for op in valid.iter().chain(&invalid) {
        let input = format!("{VALUES}\n{op}\n");
        let expected = verdict(&theirs, &input);
        assert_eq!(expected.is_ok(), valid.contains(op), "{op}: {expected:?}");
        assert_eq!(verdict(&ours, &input), expected, "{op}");
    }
}
