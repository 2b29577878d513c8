//! Generates the test dialects, some of them in several ways.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use opgen_codegen::__cli::{Input, Options};
use opgen_codegen::{Config, Level};

const TOY: &str = "../../examples/toy";

fn main() {
    let mut strict = Config::new();
    strict.include_dir("td").lint("warnings", Level::Deny);
    let mut skipping = strict.clone();
    skipping.skip_missing_hooks(true);

    strict.build("td/data.td");
    strict.build("td/prose.td");
    strict.build("td/crew.td");
    generate_in("own", &strict, "td/namesake.td");
    strict.clone().lint("warnings", Level::Allow).build("td/markers.td");
    strict.build("td/calc.td");
    strict.build("td/tally.td");
    strict.build("td/tidy.td");
    strict.clone().extern_path("data", "crate::data").build("td/ops.td");
    skipping.build("td/names.td");
    skipping.build("td/shop.td");
    strict.build("td/machine.td");
    strict.build("td/yard.td");
    generate_in("own", &strict, "td/yard.td");
    skipping.clone().extern_path("shop", "crate::shop").build("td/stall.td");
    generate_in("own", &strict, "td/machine.td");
    generate_in("some_hooks", skipping.hook("Helpers::is_perishable"), "td/shop.td");

    for name in ["data", "names", "shop", "tidy"] {
        let file = format!("td/{name}.td");
        generate_in("pasted", &strict, &file);
        let loaded = Input::default().load(file.as_ref());
        let hooks = loaded.hook_list(None, &Options::default());
        let hooks = hooks.unwrap_or_else(|report| panic!("{}", report.human(false)));
        write(&format!("pasted/{name}.hooks.rs"), &hooks);
    }

    println!("cargo::rustc-env=RUSTC={}", env::var("RUSTC").unwrap());
    println!("cargo::rustc-check-cfg=cfg(has_llvm)");
    // Only the tests need the rest. `cargo package` builds the library away from the example.
    if Path::new(TOY).exists() {
        strict.include_dir(TOY).clone().extern_path("toy", "toy").build("td/band.td");
        generate_in("readme", &strict, "../../examples/clamp.td");
        over_llvms_prelude(strict);
    }
}

fn over_llvms_prelude(mut config: Config) {
    let Ok(output) = Command::new("llvm-config-22").arg("--includedir").output() else { return };
    let include = PathBuf::from(String::from_utf8(output.stdout).unwrap().trim());
    if !include.join("mlir/IR/OpBase.td").exists() {
        return;
    }
    println!("cargo::rustc-cfg=has_llvm");
    config.include_dir(include);
    // The example's own source includes this one by its plain name.
    config.build(format!("{TOY}/toy.td"));
    generate_in("llvm", &config, "td/data.td");
    generate_in("llvm", config.clone().extern_path("data", "crate::preludes::data"), "td/ops.td");
    generate_in("llvm", config.skip_missing_hooks(true), "td/shop.td");
}

/// For `include_dialect!("FOLDER/NAME")`.
fn generate_in(folder: &str, config: &Config, file: &str) {
    let generated = config.generate(file).unwrap();
    write(&format!("{folder}/{}.rs", generated.dialect), &generated.code);
}

fn write(name: &str, text: &str) {
    let path = Path::new(&env::var_os("OUT_DIR").unwrap()).join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}
