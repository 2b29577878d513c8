//! Lists the ops of `toy.td`, each with the place where it is defined.

fn main() {
    let loaded = opgen_tablegen::Loader::new().include_dir("include").load_file("toy.td");
    for diagnostic in &loaded.diagnostics {
        eprintln!("{}", diagnostic.message);
    }
    for op in loaded.records.iter().flat_map(|records| records.derived_from("Op")) {
        let at = loaded.sources.locate(op.span());
        println!("{}:{}: {}", at.file.path().display(), at.line, op.name());
    }
}
