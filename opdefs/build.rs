//! Lists the `.td` files for `lib.rs` to embed, sorted by include path.

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let mut paths = Vec::new();
    for root in ["mlir", "opgen"] {
        println!("cargo::rerun-if-changed={root}");
        collect(root, &mut paths)?;
    }
    paths.sort();
    let out_dir = env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR");
    fs::write(Path::new(&out_dir).join("files.rs"), format!("embed!{paths:?}"))
}

fn collect(folder: &str, paths: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = format!("{folder}/{}", entry?.file_name().to_string_lossy());
        if Path::new(&path).is_dir() {
            collect(&path, paths)?;
        } else if path.ends_with(".td") {
            paths.push(path);
        }
    }
    Ok(())
}
