//! The code in the docs is code that is compiled.

use std::collections::BTreeMap;
use std::fs;

fn read(path: &str) -> String {
    fs::read_to_string(format!("../../{path}")).unwrap_or_else(|error| panic!("{path}: {error}"))
}

/// The language and the text of each fenced block, with the file that a `<!-- FILE -->` before it names.
fn blocks(page: &str) -> Vec<(Option<&str>, &str, &str)> {
    let pieces: Vec<_> = page.split("\n```").collect();
    let blocks = pieces.chunks_exact(2).map(|pair| {
        let file = pair[0].strip_suffix(" -->").and_then(|before| before.rsplit("<!-- ").next());
        let (language, code) = pair[1].split_once('\n').unwrap();
        (file, language, code)
    });
    blocks.collect()
}

#[test]
fn the_tutorial_adds_up_to_the_example() {
    let page = read("docs/tutorial.md");
    let mut files = BTreeMap::<_, Vec<_>>::new();
    for (file, language, code) in blocks(&page) {
        assert!(file.is_some() || !matches!(language, "rust" | "tablegen"), "no file has:\n{code}");
        files.entry(file).or_default().push(code);
    }
    files.remove(&None);
    assert!(files.contains_key(&Some("toy.td")) && files.contains_key(&Some("src/lib.rs")));
    for (file, parts) in files {
        let example = read(&format!("examples/toy/{}", file.unwrap()));
        assert_eq!(parts.join("\n\n"), example.trim_end(), "{file:?}");
    }
}

#[test]
fn the_reference_quotes_real_files() {
    let names = "bytecode compiler conversion dialects hooks importing llvm loading lowering ods-to-rust \
                 opgen-opt rules tablegen threads transforming translate";
    let page: String = names.split(' ').map(|name| read(&format!("docs/{name}.md"))).collect();
    let page = page + &read("README.md");
    let blocks = blocks(&page);
    assert!(!blocks.is_empty());
    let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    for (file, language, code) in blocks {
        if file.is_none() && !matches!(language, "rust" | "tablegen") {
            continue;
        }
        let file = file.unwrap_or_else(|| panic!("no file has:\n{code}"));
        assert!(words(&read(file)).contains(&words(code)), "{file} does not have:\n{code}");
    }
}
