//! What an op, attribute or type is in Rust. It is read from the generated code, so it cannot differ.

use std::cell::RefCell;
use std::rc::Rc;

use opgen_tablegen::Span;
use proc_macro2::TokenStream;
use quote::quote;
use rustc_hash::FxHashMap;
use syn::{ImplItem, Item, Type};

use crate::emit::print::print;
use crate::lint::Levels;
use crate::load::Loaded;
use crate::lower::{Hook, Options};
use crate::ods::DialectId;

const CONSTRUCTORS: [&str; 4] = ["build", "build_with_types", "new", "try_new"];

/// Of one dialect.
#[derive(Debug)]
pub(super) struct Rust {
    /// By the type that they make.
    constructors: FxHashMap<String, String>,
    /// Each name, with the place that calls for the hook.
    hooks: Vec<(String, Span)>,
}

/// A dialect is generated when it is first asked about.
#[derive(Debug, Default)]
pub(super) struct Signatures {
    dialects: RefCell<FxHashMap<DialectId, Option<Rc<Rust>>>>,
}

impl Signatures {
    /// There are none while the dialect has a mistake that stops generation.
    pub fn of(&self, loaded: &Loaded, dialect: DialectId) -> Option<Rc<Rust>> {
        let read = || Rust::read(loaded, dialect).map(Rc::new);
        self.dialects.borrow_mut().entry(dialect).or_insert_with(read).clone()
    }
}

impl Rust {
    fn read(loaded: &Loaded, dialect: DialectId) -> Option<Self> {
        let name = &loaded.model.as_ref()?[dialect].name;
        let module = loaded.generate(Some(name), &Levels::default(), &Options::default()).0?;
        let mut code = TokenStream::new();
        module.items(|items| code.extend(items));
        let mut constructors = FxHashMap::<String, String>::default();
        for item in syn::parse2::<syn::File>(code).ok()?.items {
            let Item::Impl(block) = item else { continue };
            let Type::Path(owner) = &*block.self_ty else { continue };
            let Some(owner) = owner.path.get_ident().filter(|_| block.trait_.is_none()) else {
                continue;
            };
            for item in &block.items {
                if let ImplItem::Fn(function) = item
                    && CONSTRUCTORS.iter().any(|name| function.sig.ident == name)
                {
                    let signature = &function.sig;
                    let text = print(quote!(#signature {}));
                    let text = unqualified(&text).replacen("fn ", &format!("fn {owner}::"), 1);
                    *constructors.entry(owner.to_string()).or_default() += &text.replace(" {}", "");
                }
            }
        }
        let hooks = module
            .lowered
            .hooks
            .into_iter()
            .filter(Hook::is_to_write)
            .map(|hook| (hook.name, hook.span));
        Some(Self { constructors, hooks: hooks.collect() })
    }

    pub fn constructors(&self, class: &str) -> Option<&str> {
        self.constructors.get(class).map(|text| text.trim_end())
    }

    /// The hooks that are written for any of these types, or that this statement calls for.
    pub fn hooks(&self, types: &[String], statement: Span) -> Vec<&str> {
        let is_for = |name: &str| {
            name.rsplit_once(" for ").is_some_and(|(_, own)| types.iter().any(|it| it == own))
        };
        let own =
            self.hooks.iter().filter(|(name, span)| is_for(name) || statement.contains(*span));
        own.map(|(name, _)| name.as_str()).collect()
    }
}

/// Leaves only the last segment of each path.
fn unqualified(code: &str) -> String {
    let pieces = code.split_inclusive(|c| c != ':' && !super::is_word(c));
    pieces.filter_map(|piece| piece.rsplit("::").next()).collect()
}
