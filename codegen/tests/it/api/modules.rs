//! A crate's modules, and where their names come from.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use opgen_codegen::__cli::{Input, Levels, Options};
use quote::ToTokens;
use syn::{Attribute, Ident, Item, ItemMacro, UseTree, Visibility};

/// A path that starts with the crate's name.
pub type Name = Vec<String>;

pub struct Crate {
    pub modules: BTreeMap<Name, Module>,
}

#[derive(Default)]
pub struct Module {
    pub is_public: bool,
    pub items: Vec<Item>,
    /// Each name that is defined here, and whether it is public.
    defined: BTreeMap<String, bool>,
    /// Each name that a `use` brings in, with its path as written, and whether it is public.
    imported: BTreeMap<String, (Vec<String>, bool)>,
    globs: Vec<(Vec<String>, bool)>,
}

pub fn has(attributes: &[Attribute], text: &str) -> bool {
    attributes.iter().any(|it| it.meta.to_token_stream().to_string().replace(' ', "") == text)
}

pub fn is_public(visibility: &Visibility, attributes: &[Attribute]) -> bool {
    matches!(visibility, Visibility::Public(_)) && !has(attributes, "doc(hidden)")
}

/// The name that `item` defines, and whether it is public.
pub fn definition(item: &Item) -> Option<(&Ident, bool)> {
    Some(match item {
        Item::Const(it) => (&it.ident, is_public(&it.vis, &it.attrs)),
        Item::Enum(it) => (&it.ident, is_public(&it.vis, &it.attrs)),
        Item::Fn(it) => (&it.sig.ident, is_public(&it.vis, &it.attrs)),
        Item::Static(it) => (&it.ident, is_public(&it.vis, &it.attrs)),
        Item::Struct(it) => (&it.ident, is_public(&it.vis, &it.attrs)),
        Item::Trait(it) => (&it.ident, is_public(&it.vis, &it.attrs)),
        Item::Type(it) => (&it.ident, is_public(&it.vis, &it.attrs)),
        _ => return None,
    })
}

/// The enum that a macro's definition declares. Each call's entries are taken to be its variants.
pub fn declared_enum(definition: &ItemMacro) -> Option<String> {
    let text = definition.mac.tokens.to_string();
    Some(text.split_once("pub enum ")?.1.split_whitespace().next()?.into())
}

fn parse(file: &Path) -> Vec<Item> {
    let text = fs::read_to_string(file).unwrap_or_else(|error| panic!("{file:?}: {error}"));
    syn::parse_file(&text).unwrap().items
}

/// What `include_dialect!` brings in for a bundled dialect, or for the lowering passes.
fn generated(dialect: &str) -> Vec<Item> {
    let mut input = Input::default();
    let file = match opgen_opdefs::DIALECTS.iter().find(|it| it.0 == dialect) {
        Some(bundled) => bundled.1,
        None => {
            let features = opgen_opdefs::DIALECTS.iter().map(|it| it.0.to_uppercase());
            input.defines.extend(features.map(|it| format!("HAS_{it}")));
            concat!(env!("CARGO_MANIFEST_DIR"), "/../runtime/lowering/Lowering.td")
        }
    };
    let loaded = input.load(Path::new(file));
    let module = loaded.generate(Some(dialect), &Levels::default(), &Options::default()).0.unwrap();
    let mut items = Vec::new();
    module.items(|code| items.extend(syn::parse2::<syn::File>(code).unwrap().items));
    items
}

impl Crate {
    /// Reads the crate at the first of `roots`. It re-exports the others whole, so they count as parts of it.
    pub fn read(name: &str, roots: &[PathBuf]) -> Self {
        let mut this = Self { modules: BTreeMap::new() };
        for root in roots {
            this.add(vec![name.into()], parse(root), root.parent().unwrap(), true);
        }
        this
    }

    /// Reads a crate of which this one re-exports a few names, as a private module.
    pub fn borrow_from(&mut self, name: &str, root: &Path) {
        let path = vec![self.modules.keys().next().unwrap()[0].clone(), name.into()];
        self.add(path, parse(root), root.parent().unwrap(), false);
    }

    fn add(&mut self, name: Name, mut items: Vec<Item>, directory: &Path, is_reached: bool) {
        let mut module =
            Module { is_public: is_reached, ..self.modules.remove(&name).unwrap_or_default() };
        while let Some(item) = items.pop() {
            match item {
                // A hidden module is for generated code alone, and adds nothing to other modules.
                Item::Mod(it) if has(&it.attrs, "cfg(test)") || it.ident == "__private" => {}
                Item::Mod(it) => {
                    let inner = directory.join(it.ident.to_string());
                    let items = match it.content {
                        Some((_, items)) => items,
                        None if inner.join("mod.rs").exists() => parse(&inner.join("mod.rs")),
                        None => parse(&inner.with_extension("rs")),
                    };
                    let name = [&name[..], &[it.ident.to_string()]].concat();
                    self.add(name, items, &inner, is_reached && is_public(&it.vis, &it.attrs));
                }
                Item::Use(it) => module.import(&it.tree, Vec::new(), is_public(&it.vis, &it.attrs)),
                Item::Macro(it)
                    if it.mac.path.segments.last().unwrap().ident == "include_dialect" =>
                {
                    items.extend(generated(it.mac.tokens.to_string().trim_matches('"')));
                }
                Item::Macro(it) if it.mac.path.is_ident("schema") => {
                    items.extend(syn::parse2::<syn::File>(it.mac.tokens).unwrap().items);
                }
                item => {
                    module.defined.extend(definition(&item).map(|(it, is)| (it.to_string(), is)));
                    module.items.push(item);
                }
            }
        }
        self.modules.insert(name, module);
    }

    /// The public name of each definition that has one.
    pub fn exports(&self) -> BTreeMap<Name, Name> {
        let mut exports = BTreeMap::new();
        let public = self.modules.iter().filter(|(_, module)| module.is_public);
        let mut pending: Vec<_> = public.map(|(name, _)| (name, name.clone())).collect();
        while let Some((name, shown)) = pending.pop() {
            let module = &self.modules[name];
            let globs = module.globs.iter().filter(|glob| glob.1);
            let globbed = globs.map(|glob| &self.modules[&self.resolve(name, &glob.0).unwrap()]);
            for item in globbed.chain([module]).flat_map(Module::public_names) {
                let item = std::slice::from_ref(item);
                // What comes from another project's crate has its API there.
                let Some(origin) = self.resolve(name, item) else { continue };
                match self.modules.get_key_value(&origin) {
                    Some((module, _)) => pending.push((module, [&shown, item].concat())),
                    None => _ = exports.insert(origin, [&shown, item].concat()),
                }
            }
        }
        exports
    }

    /// Where the thing that module `from` calls `path` is defined, if that is in this crate.
    pub fn resolve(&self, from: &[String], path: &[String]) -> Option<Name> {
        let Some((first, rest)) = path.split_first() else { return Some(from.to_vec()) };
        let (module, here) = (self.modules.get(from)?, [from, &path[..1]].concat());
        let next = match &**first {
            "self" => from.to_vec(),
            "super" => from[..from.len() - 1].to_vec(),
            "opgen_schema" => vec![from[0].clone(), first.clone()],
            "crate" | "opgen_core" | "opgen_transform" => from[..1].to_vec(),
            _ if *first == from[0] => from[..1].to_vec(),
            _ if self.modules.contains_key(&here) || module.defined.contains_key(first) => here,
            _ => match module.imported.get(first) {
                Some((written, _)) if written[0] == *first => return None,
                Some((written, _)) => self.resolve(from, written)?,
                None if module.has_macro_that_names(first) => here,
                None => {
                    module.globs.iter().filter(|it| it.0[0] != *first).find_map(|(glob, _)| {
                        let source = self.modules.get(&self.resolve(from, glob)?)?;
                        let is_there = source.defined.contains_key(first)
                            || source.public_names().any(|it| it == first);
                        is_there.then(|| self.resolve(from, &[glob, &path[..1]].concat()))?
                    })?
                }
            },
        };
        self.resolve(&next, rest)
    }
}

impl Module {
    fn public_names(&self) -> impl Iterator<Item = &String> {
        let own = self.defined.iter().filter(|(_, is_public)| **is_public).map(|it| it.0);
        own.chain(self.imported.iter().filter(|(_, import)| import.1).map(|it| it.0))
    }

    fn import(&mut self, tree: &UseTree, mut path: Vec<String>, is_public: bool) {
        let (last, name) = match tree {
            UseTree::Path(it) => {
                path.push(it.ident.to_string());
                return self.import(&it.tree, path, is_public);
            }
            UseTree::Group(it) => {
                return it.items.iter().for_each(|tree| self.import(tree, path.clone(), is_public));
            }
            UseTree::Glob(_) => return self.globs.push((path, is_public)),
            UseTree::Name(it) if it.ident == "self" => (path.pop().unwrap(), None),
            UseTree::Name(it) => (it.ident.to_string(), None),
            UseTree::Rename(it) => (it.ident.to_string(), Some(it.rename.to_string())),
        };
        path.push(last.clone());
        self.imported.insert(name.unwrap_or(last), (path, is_public));
    }

    /// A type that is neither defined nor imported here, but that a macro names, comes from it.
    fn has_macro_that_names(&self, name: &str) -> bool {
        self.items.iter().any(|item| match item {
            Item::Macro(it) if it.ident.is_some() => declared_enum(it).as_deref() == Some(name),
            Item::Macro(it) => {
                it.mac.tokens.clone().into_iter().any(|token| token.to_string() == name)
            }
            _ => false,
        })
    }
}
