//! Decides which Rust module each definition lives in, and what it is called there.

use opgen_tablegen::{Diagnostic, Sources};
use rustc_hash::FxHashMap;

use super::Options;
use super::names::{Name, Namespace, module_name};
use super::owner::Owners;
use crate::ods::{ClauseId, DataDefId, DialectId, EnumId, InterfaceId, Model, OpId};

/// The modules that generated code has beside those of other dialects.
const CHILD_MODULES: &[&str] = &[
    "directives",
    "link",
    "own_interfaces",
    "passes",
    "predicates",
    "rt",
    "rule_functions",
    "rules",
    "traits",
];

/// Something that gets a Rust type or trait of its own.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Item {
    Dialect(DialectId),
    Helpers,
    Data(DataDefId),
    Enum(EnumId),
    Interface(InterfaceId),
    ClauseOps(ClauseId),
    HasClause(ClauseId),
    Op(OpId),
    Operands(OpId),
}

/// Where a dialect's Rust code is.
pub enum Home {
    /// It is the dialect being generated.
    Root,
    /// The parts of it that are needed are generated in this child module.
    Child(Name),
    /// Another module has it.
    Extern(Place),
}

pub enum Place {
    /// The module of this name in the runtime's `dialects`.
    Bundled(Name),
    /// The user's Rust path.
    Path(String),
    /// The context that the dialect is loaded into.
    Context,
}

pub struct Layout {
    homes: Vec<Home>,
    /// An enum or an interface that belongs to no dialect has no owner.
    items: FxHashMap<Item, (Option<DialectId>, Name)>,
    by_name: FxHashMap<String, Vec<Item>>,
}

impl Layout {
    pub fn new(
        model: &Model,
        sources: &Sources,
        target: DialectId,
        options: &Options,
        errors: &mut Vec<Diagnostic>,
    ) -> Self {
        let mut modules = Namespace::reserving(CHILD_MODULES);
        let homes = model.dialects.iter().enumerate().map(|(index, dialect)| {
            let given = options.extern_paths.iter().find(|(name, _)| dialect.name == **name);
            if index == target.0 {
                Home::Root
            } else if let Some(registered) = &options.loading_into {
                match registered.iter().any(|name| dialect.name == **name) {
                    true => Home::Extern(Place::Context),
                    false => Home::Child(modules.snake(&dialect.name)),
                }
            } else if let Some((_, path)) = given {
                if !is_rust_path(path) {
                    let message = format!("the extern path `{path}` is not a Rust path");
                    errors.push(Diagnostic::error(None, message));
                }
                Home::Extern(Place::Path(path.clone()))
            } else if dialect.name == "builtin" || sources.file(dialect.def.span).is_embedded() {
                Home::Extern(Place::Bundled(Namespace::default().snake(&dialect.name)))
            } else {
                Home::Child(modules.snake(&dialect.name))
            }
        });
        let homes = homes.collect();
        for (name, path) in
            options.extern_paths.iter().filter(|(name, _)| model.dialect_named(name).is_none())
        {
            let message =
                format!("the extern path `{path}` is for `{name}`, which is no dialect here");
            errors.push(Diagnostic::warning(None, message));
        }
        let mut layout = Self { homes, items: FxHashMap::default(), by_name: FxHashMap::default() };
        layout.name_items(model, sources, target);
        layout
    }

    fn name_items(&mut self, model: &Model, sources: &Sources, target: DialectId) {
        let mut scopes: Vec<Namespace> =
            model.dialects.iter().map(|_| Namespace::default()).collect();
        let mut add = |item, owner: Option<DialectId>, name: &str| {
            let name = scopes[owner.unwrap_or(target).0].class(name);
            self.by_name.entry(name.plain().into()).or_default().push(item);
            self.items.insert(item, (owner, name));
        };
        let path_of = |id: DialectId| match &self.homes[id.0] {
            Home::Extern(Place::Path(path)) => Some(path.as_str()),
            _ => None,
        };
        let owners = Owners::new(model, sources, target, path_of);
        for (i, dialect) in model.dialects.iter().enumerate() {
            add(Item::Dialect(DialectId(i)), Some(DialectId(i)), &module_name(&dialect.name).1);
        }
        // Ops come last: a crate that includes only another's types must arrive at the same names.
        for (i, def) in model.data_defs.iter().enumerate() {
            add(Item::Data(DataDefId(i)), Some(def.dialect), &def.cpp_name.class);
        }
        for (i, def) in model.enums.iter().enumerate() {
            add(Item::Enum(EnumId(i)), owners.of(&def.cpp_name, def.def.span), &def.cpp_name.class);
        }
        for (i, def) in model.interfaces.iter().enumerate() {
            // What the prelude declares under MLIR's paths has no trait in a bundled dialect.
            let file = sources.file(def.def.span);
            if !(file.is_embedded() && file.path().starts_with("mlir"))
                && let Some(owner) = owners.of_interface(def)
            {
                add(Item::Interface(InterfaceId(i)), Some(owner), &def.cpp_name.class);
            }
        }
        let openmp =
            model.dialect_named("omp").filter(|omp| matches!(self.homes[omp.0], Home::Extern(_)));
        for (i, clause) in model
            .clauses
            .iter()
            .enumerate()
            .filter(|(i, clause)| clause.named == Some(ClauseId(*i)))
        {
            let beside = |&dialect: &DialectId| owners.is_beside(dialect, clause.def.span);
            let owner = Some(openmp.filter(beside).unwrap_or(target));
            add(Item::ClauseOps(ClauseId(i)), owner, &format!("{}ClauseOps", clause.name));
            add(Item::HasClause(ClauseId(i)), owner, &format!("Has{}Clause", clause.name));
        }
        for (id, op) in model.ops_of(target) {
            add(Item::Op(id), Some(target), &op.cpp_name.class);
        }
        for (id, op) in model.ops_of(target) {
            if op.openmp.is_some() {
                let name = op.cpp_name.class.strip_suffix("Op").unwrap_or(&op.cpp_name.class);
                add(Item::Operands(id), Some(target), &format!("{name}Operands"));
            }
        }
        add(Item::Helpers, Some(target), "Helpers");
    }

    pub fn name(&self, item: Item) -> &Name {
        &self.items[&item].1
    }

    pub fn owner(&self, item: Item) -> Option<DialectId> {
        self.items.get(&item)?.0
    }

    pub fn home(&self, item: Item) -> &Home {
        self.owner(item).map_or(&Home::Root, |dialect| &self.homes[dialect.0])
    }

    pub fn is_extern(&self, item: Item) -> bool {
        matches!(self.home(item), Home::Extern(_))
    }

    /// The path of an item as its author writes it beside `include_dialect!`.
    pub fn spelled(&self, item: Item) -> String {
        match self.home(item) {
            Home::Child(module) => format!("{module}::{}", self.name(item)),
            _ => self.name(item).to_string(),
        }
    }

    /// The items of this name, in any module.
    pub fn named(&self, name: &str) -> impl Iterator<Item = Item> {
        self.by_name.get(name).into_iter().flatten().copied()
    }
}

fn is_rust_path(path: &str) -> bool {
    path.strip_prefix("::").unwrap_or(path).split("::").all(|segment| {
        let name = segment.trim().trim_start_matches("r#");
        name.starts_with(|c: char| c.is_alphabetic() || c == '_')
            && name.chars().all(|c| c.is_alphanumeric() || c == '_')
    })
}
