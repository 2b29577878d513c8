//! What each file of a package takes from its modules: by a path, or by a method that one adds to another's type.
//!
//! No types are inferred. So a call counts only if nothing else in the package, or in [`FOREIGN`], could be meant by it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::ToTokens;
use syn::{ImplItem, Item, Visibility};

/// Methods of other libraries that have namesakes here.
const FOREIGN: [&str; 5] = ["fold", "load", "parse", "replace", "span"];

pub struct Package {
    pub files: Vec<File>,
    /// The module behind each name that the root exports.
    exports: BTreeMap<String, String>,
    /// The modules that define a method of each name.
    methods: BTreeMap<String, BTreeSet<String>>,
    /// The module that adds each function to a type of another module, by the names of the function and the type.
    added: BTreeMap<String, BTreeMap<String, String>>,
}

pub struct File {
    pub path: String,
    /// The outermost module that it is part of.
    pub module: String,
    items: Vec<Item>,
    words: Vec<String>,
    /// How many `super`s lead to the root.
    depth: usize,
}

impl Package {
    pub fn read(root: &Path) -> Self {
        let (mut files, mut exports) = (Vec::new(), BTreeMap::new());
        for item in
            parse(&root.join(if root.join("main.rs").exists() { "main.rs" } else { "lib.rs" }))
        {
            match item {
                // These only gather names, for generated code and for the programs.
                Item::Mod(it) if it.ident == "__private" || it.ident == "__cli" => {}
                Item::Mod(it) => read_module(root, &[it.ident.to_string()], &mut files),
                Item::Use(it) => {
                    let paths = paths(&mut &words(it.tree.to_token_stream())[..]);
                    exports
                        .extend(paths.iter().map(|it| (it[it.len() - 1].clone(), it[0].clone())));
                }
                _ => {}
            }
        }
        let mut this = Self { files, exports, methods: BTreeMap::new(), added: BTreeMap::new() };
        for file in &this.files {
            for declaration in file.words.split(|word| word == "fn").skip(1) {
                let mut receiver =
                    declaration.iter().take_while(|word| !matches!(&***word, "," | ")"));
                if receiver.any(|word| word == "self") {
                    this.methods
                        .entry(declaration[0].clone())
                        .or_default()
                        .insert(file.module.clone());
                }
            }
            let imports = this.paths_in(file);
            for (ty, function) in file.inherent_functions() {
                if imports
                    .iter()
                    .any(|path| path[0] != file.module && path.ends_with(std::slice::from_ref(&ty)))
                {
                    this.added.entry(function).or_default().insert(ty, file.module.clone());
                }
            }
        }
        this
    }

    /// Each thing that `file` uses, with the modules that may be its source.
    pub fn uses(&self, file: &File) -> BTreeMap<String, BTreeSet<String>> {
        let paths = self.paths_in(file).into_iter();
        let mut uses: BTreeMap<_, _> =
            paths.map(|path| (path.join("::"), [path[0].clone()].into())).collect();
        for window in file.words.windows(4) {
            let [owner, before, name, after] = window else { unreachable!() };
            let Some(types) = self.added.get(name) else { continue };
            if before == "::"
                && let Some(module) = types.get(owner)
            {
                uses.insert(format!("{owner}::{name}"), [module.clone()].into());
            } else if before == "."
                && matches!(&**after, "(" | "::")
                && !FOREIGN.contains(&&**name)
                && let Some(modules) = self.methods.get(name)
            {
                uses.insert(format!(".{name}"), modules.clone());
            }
        }
        uses
    }

    /// The paths that `file` spells from the root, each starting with its module.
    fn paths_in(&self, file: &File) -> Vec<Vec<String>> {
        let upwards = ["super", "::"].repeat(file.depth);
        let mut found = Vec::new();
        for (index, pair) in file.words.windows(2).enumerate() {
            let rest = &file.words[index + 1..];
            // A `$crate` is used by the caller of its macro.
            let skipped = match [&*pair[0], &*pair[1]] {
                [before, "crate"] if before != "$" && rest[1] == "::" => 2,
                _ if rest.iter().take(upwards.len()).eq(&upwards) => upwards.len(),
                _ => continue,
            };
            found.extend(paths(&mut &rest[skipped..]));
        }
        let is_module = |name: &str| self.files.iter().any(|file| file.module == name);
        found.retain(|path| !path.is_empty());
        for path in found.iter_mut().filter(|path| !is_module(&path[0])) {
            path.splice(..0, self.exports.get(&path[0]).cloned());
        }
        found.retain(|path| is_module(&path[0]));
        found
    }
}

impl File {
    /// The names of the type and the function, for those that other modules can call.
    fn inherent_functions(&self) -> impl Iterator<Item = (String, String)> {
        let blocks = self.items.iter().filter_map(|item| match item {
            Item::Impl(block) if block.trait_.is_none() => Some(block),
            _ => None,
        });
        blocks.flat_map(|block| {
            block.items.iter().filter_map(|item| match item {
                ImplItem::Fn(it) if !matches!(it.vis, Visibility::Inherited) => Some((
                    words(block.self_ty.to_token_stream()).remove(0),
                    it.sig.ident.to_string(),
                )),
                _ => None,
            })
        })
    }
}

/// The items of a file, less its tests.
fn parse(file: &Path) -> Vec<Item> {
    let text = fs::read_to_string(file).unwrap_or_else(|error| panic!("{file:?}: {error}"));
    let mut items = syn::parse_file(&text).unwrap().items;
    items.retain(|item| !matches!(item, Item::Mod(it) if crate::api::has(&it.attrs, "cfg(test)")));
    items
}

fn read_module(root: &Path, name: &[String], files: &mut Vec<File>) {
    let mut path = name.join("/") + ".rs";
    if !root.join(&path).exists() {
        path = name.join("/") + "/mod.rs";
    }
    let items = parse(&root.join(&path));
    for item in &items {
        if let Item::Mod(it) = item
            && it.content.is_none()
        {
            read_module(root, &[name, &[it.ident.to_string()]].concat(), files);
        }
    }
    let words = words(items.iter().map(ToTokens::to_token_stream).collect());
    files.push(File { path, module: name[0].clone(), items, words, depth: name.len() });
}

/// The tokens in a row, with `::` as one.
fn words(tokens: TokenStream) -> Vec<String> {
    let mut all = Vec::<String>::new();
    for token in tokens {
        match token {
            TokenTree::Group(group) => {
                let (open, close) =
                    if group.delimiter() == Delimiter::Brace { ("{", "}") } else { ("(", ")") };
                all.push(open.into());
                all.extend(words(group.stream()));
                all.push(close.into());
            }
            TokenTree::Punct(it)
                if it.as_char() == ':'
                    && let Some(last) = all.last_mut().filter(|last| *last == ":") =>
            {
                last.push(':')
            }
            other => all.push(other.to_string()),
        }
    }
    all
}

/// Takes a path from the start of `words`, or all those of a `use` tree.
fn paths(words: &mut &[String]) -> Vec<Vec<String>> {
    let first = words.split_off_first().map_or("", String::as_str);
    let mut found = Vec::new();
    if first == "{" {
        while words[0] != "}" {
            found.extend(paths(words));
            let renaming = words.iter().take_while(|word| !matches!(&***word, "," | "}")).count();
            *words = &words[renaming + usize::from(words[renaming] == ",")..];
        }
        *words = &words[1..];
    } else if first == "self" || !first.starts_with(char::is_alphabetic) {
        found.push(Vec::new());
    } else if words.first().is_some_and(|word| word == "::") {
        *words = &words[1..];
        found.extend(paths(words).into_iter().map(|rest| [vec![first.into()], rest].concat()));
    } else {
        found.push(vec![first.into()]);
    }
    found
}
