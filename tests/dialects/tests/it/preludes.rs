//! The same dialects and hooks, generated over LLVM's own `.td` files, must pass the same tests.

use std::fs;
use std::process::Command;

use opgen_runtime::opt::Tool;

use crate::files::check;
use crate::register;

#[path = "../../src/data"]
mod data {
    opgen_runtime::include_dialect!("llvm/data");
    mod hooks;
}

#[path = "../../src/ops"]
mod ops {
    opgen_runtime::include_dialect!("llvm/ops");
    mod hooks;
}

mod shop {
    opgen_runtime::include_dialect!("llvm/shop");
}

#[path = "../../../../examples/toy/src/lib.rs"]
mod toy_over_llvm;

#[test]
#[ignore = "needs LLVM 22"]
fn dialects_mean_the_same_over_llvms_prelude() {
    check("ops", register::<ops::OpsDialect>);
    check("data", register::<ops::OpsDialect>);
    check("shop", register::<shop::ShopDialect>);
}

#[test]
#[ignore = "needs LLVM 22"]
fn toy_means_the_same_over_llvms_prelude() {
    let ours = Tool::new("opt", register::<toy::ToyDialect>).with_passes(toy::passes::register);
    let llvms = Tool::new("opt", register::<toy_over_llvm::ToyDialect>)
        .with_passes(toy_over_llvm::passes::register);
    let flags = ["--split-input-file", "--merge-rests", "--canonicalize"];
    for (name, is_valid) in [("tune", true), ("detour", true), ("invalid", false)] {
        let text = fs::read_to_string(format!("../../examples/toy/tests/{name}.mlir")).unwrap();
        let [ours, llvms] = [&ours, &llvms].map(|tool| tool.run(&flags, &text));
        assert_eq!(ours.success, is_valid);
        assert_eq!(ours, llvms);
    }
}

#[test]
#[ignore = "needs LLVM 22"]
fn mlir_tblgen_accepts_the_same_files() {
    let llvm_dir = |flag| {
        let output = Command::new("llvm-config-22").arg(flag).output().unwrap();
        String::from_utf8(output.stdout).unwrap().trim().to_owned()
    };
    let runs = [
        ("td/data.td", "--gen-typedef-defs"),
        ("td/data.td", "--gen-attrdef-defs"),
        ("td/ops.td", "--gen-op-defs"),
        ("td/shop.td", "--gen-op-defs"),
        ("../../examples/toy/toy.td", "--gen-op-defs"),
    ];
    for (file, backend) in runs {
        let output = Command::new(llvm_dir("--bindir") + "/mlir-tblgen")
            .args([
                file,
                backend,
                "-I",
                &llvm_dir("--includedir"),
                "-I",
                "td",
                "-I",
                "../../opdefs",
            ])
            .output()
            .unwrap();
        assert!(output.status.success(), "{file}: {}", String::from_utf8_lossy(&output.stderr));
    }
}
