//! Puts one dialect's module together.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::TokenStream;
use quote::quote;

use super::hooks::{AttributeSite, Need};
use super::layout::{Home, Item};
use super::names::ident;
use super::{Generator, docs};
use crate::ods::{ClauseId, DataDefId, DataKind, DialectId, EnumId, InterfaceId};

impl Generator<'_> {
    /// Hands the module's own items to `emit` as they are written, and gives what follows them.
    pub fn dialect(&self, mut emit: impl FnMut(TokenStream)) -> TokenStream {
        emit(self.dialect_struct());
        self.model.ops_of(self.target).for_each(|(id, _)| emit(self.op(id)));
        self.reach_own_items();

        let mut children = BTreeMap::<DialectId, TokenStream>::new();
        let mut interfaces = TokenStream::new();
        let mut written = BTreeSet::new();
        // Writing one item may reach others.
        loop {
            let Some(item) = self.reached.borrow().difference(&written).next().copied() else {
                break;
            };
            written.insert(item);
            match (item, self.layout.home(item), self.layout.owner(item)) {
                (_, Home::Extern(_), _) => {}
                (Item::Interface(id), ..) => {
                    interfaces.extend(self.placed(true, || self.interface(id)))
                }
                (_, Home::Child(_), Some(owner)) => {
                    children
                        .entry(owner)
                        .or_default()
                        .extend(self.placed(true, || self.item(item)));
                }
                _ => emit(self.item(item)),
            }
        }

        self.placed(true, || self.dialect_tables(&written));
        let children = children.into_iter().map(|(owner, items)| self.child_module(owner, items));
        let interfaces = self.interfaces_module(interfaces);
        let (directives, traits) = (self.directives_module(), self.traits_module());
        let (exprs, helpers) = (self.exprs_module(), self.helpers_trait());
        let tables = self.tables.take();
        quote! {
            #helpers
            #interfaces
            #directives
            #traits
            #(#children)*

            mod tables {
                use super::rt::tables::*;
                #tables
            }

            #exprs
        }
    }

    fn dialect_struct(&self) -> TokenStream {
        let (dialect, name) =
            (&self.model[self.target], self.layout.name(Item::Dialect(self.target)));
        let (prefix, docs) =
            (&*dialect.name, docs::item(&format!("The `{}` dialect", dialect.name), &dialect.docs));
        quote! {
            use ::opgen_runtime::__private as rt;

            #docs
            #[derive(Clone, Copy, Debug)]
            pub struct #name;

            impl rt::Dialect for #name {
                const NAME: &'static str = #prefix;

                fn def() -> &'static rt::tables::DialectDef {
                    &tables::DIALECT
                }
            }
        }
    }

    /// A dialect's own definitions are generated whether or not an op names them.
    fn reach_own_items(&self) {
        let model = self.model;
        // The builtin types and attributes are the runtime's own.
        if model[self.target].name == "builtin" {
            return;
        }
        let items = (0..model.data_defs.len())
            .map(|i| Item::Data(DataDefId(i)))
            .chain((0..model.enums.len()).map(|i| Item::Enum(EnumId(i))))
            .chain(
                (0..model.interfaces.len())
                    .map(InterfaceId)
                    .filter(|&id| self.is_generated(id))
                    .map(Item::Interface),
            )
            .chain((0..model.clauses.len()).map(|i| Item::ClauseOps(ClauseId(i))));
        self.reached
            .borrow_mut()
            .extend(items.filter(|&item| self.layout.owner(item) == Some(self.target)));
    }

    fn item(&self, item: Item) -> TokenStream {
        match item {
            Item::Data(id) => self.data(id),
            Item::Enum(id) => self.enumeration(id),
            Item::ClauseOps(id) => self.clause(id),
            _ => TokenStream::new(),
        }
    }

    fn child_module(&self, owner: DialectId, items: TokenStream) -> Option<TokenStream> {
        let Home::Child(name) = self.layout.home(Item::Dialect(owner)) else { return None };
        let docs = docs::line(format!(
            "The parts of the `{}` dialect that this one names.",
            self.model[owner].name
        ));
        (!items.is_empty()).then(|| quote!(#docs pub mod #name { use super::rt; #items }))
    }

    /// One `DialectDef` for the target, which registers one for each dialect generated in part.
    fn dialect_tables(&self, items: &BTreeSet<Item>) {
        let model = self.model;
        let dependents = model[self.target].dependent_dialects.iter().filter_map(|class| {
            model.dialects.iter().position(|dialect| dialect.cpp_name.matches(class)).map(DialectId)
        });
        let mut others: BTreeSet<DialectId> =
            items.iter().filter_map(|&item| self.layout.owner(item)).collect();
        others.extend(dependents.filter(|&id| self.is_extern(Item::Dialect(id))));
        others.retain(|&id| id != self.target && model[id].name != "builtin");

        let mut register = TokenStream::new();
        for other in others {
            register.extend(if self.is_extern(Item::Dialect(other)) {
                let path = self.path(Item::Dialect(other));
                quote!(cx.register::<#path>();)
            } else if items
                .iter()
                .any(|&item| matches!(item, Item::Data(def) if model[def].dialect == other))
            {
                let name =
                    self.statics.borrow_mut().constant(&format!("{}_DIALECT", model[other].name));
                self.define(
                    &name,
                    quote!(DialectDef),
                    self.dialect_table(other, items, TokenStream::new()),
                );
                quote!(register(cx, &#name);)
            } else {
                continue;
            });
        }
        register.extend([self.setup.take(), self.initializer()]);
        self.define(
            &ident("DIALECT"),
            quote!(DialectDef),
            self.dialect_table(self.target, items, register),
        );
    }

    fn dialect_table(
        &self,
        id: DialectId,
        items: &BTreeSet<Item>,
        setup: TokenStream,
    ) -> TokenStream {
        let name = &*self.model[id].name;
        let ops = self
            .model
            .ops_of(id)
            .filter(|_| id == self.target)
            .map(|(op, _)| self.table_name(Item::Op(op)));
        let [types, attributes] = [DataKind::Type, DataKind::Attribute].map(|kind| {
            let defs = self
                .model
                .data_defs_of(id)
                .filter(move |(def, data)| data.kind == kind && items.contains(&Item::Data(*def)));
            defs.map(|(def, _)| self.table_name(Item::Data(def)))
        });
        let open_data = self.options.skip_missing_hooks;
        let partial = open_data || id != self.target;
        let setup = if setup.is_empty() { quote!(|_| {}) } else { quote!(|cx| { #setup }) };
        let dialect = &self.model[id];
        let attribute_hooks = [
            (AttributeSite::Op, dialect.verifies_op_attributes),
            (AttributeSite::Argument, dialect.verifies_argument_attributes),
            (AttributeSite::Result, dialect.verifies_result_attributes),
        ]
        .map(|(site, is_declared)| {
            let (hook, function) = site.hook();
            if is_declared && id == self.target && self.check(Need::VerifyAttribute(site)) {
                let dialect = self.path(Item::Dialect(id));
                quote!(#function: Some(<#dialect as super::rt::hooks::#hook>::#function))
            } else {
                quote!(#function: None)
            }
        });
        quote!(DialectDef {
            name: #name,
            ops: &[#(&#ops),*],
            types: &[#(&#types),*],
            attributes: &[#(&#attributes),*],
            partial: #partial,
            open_data: #open_data,
            setup: #setup,
            #(#attribute_hooks,)*
        })
    }

    /// The body of the dialect's `RustInitializer`.
    fn initializer(&self) -> TokenStream {
        let Some(code) = &self.model[self.target].rust_initializer else {
            return TokenStream::new();
        };
        let body = self
            .parse_rust::<syn::Block>(&format!("{{{code}\n}}"), code.span)
            .map(|block| block.stmts);
        let (scope, body) = (self.rust_scope(), body.unwrap_or_default());
        quote!({ #scope #(#body)* })
    }

    /// The imports that Rust written in a `.td` file sees, from a child module: the dialect's names,
    /// those of the dialects with an extern path, and the runtime's.
    pub fn rust_scope(&self) -> TokenStream {
        // Imported by name, the dialect's own hide the runtime's, whatever names that may gain.
        let model = self.model;
        let data =
            model.data_defs_of(self.target).map(|(id, _)| id).filter(|&id| !self.is_opaque(id));
        let own = (data.map(Item::Data))
            .chain((0..model.enums.len()).map(|i| Item::Enum(EnumId(i))))
            .chain(model.ops_of(self.target).map(|(id, _)| Item::Op(id)))
            .filter(|&item| {
                model[self.target].name != "builtin" && self.layout.owner(item) == Some(self.target)
            });
        let hiding = own.map(|item| self.layout.name(item));
        let others = self.options.extern_paths.iter().filter_map(|(name, _)| {
            match self.layout.home(Item::Dialect(self.model.dialect_named(name)?)) {
                Home::Extern(path) => Some(path),
                _ => None,
            }
        });
        quote! {
            #[allow(unused_imports)]
            use super::{*, rt::scope::* #(, #hiding)*};
            #(#[allow(unused_imports)] use #others::*;)*
        }
    }
}
