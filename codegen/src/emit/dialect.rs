//! Puts one dialect's module together.

use std::collections::BTreeMap;

use proc_macro2::TokenStream;
use quote::quote;

use super::{Emitter, absolute, docs};
use crate::lower::Need;
use crate::lower::layout::{Home, Item, Place};
use crate::ods::DialectId;

impl Emitter<'_> {
    /// Hands `take` a function for each part of the module, in order, which makes the part's items. All the tokens of a
    /// large dialect would take tens of megabytes.
    pub fn parts(self, mut take: impl FnMut(&dyn Fn() -> Option<TokenStream>)) {
        let layout = &self.lowered.layout;
        take(&|| Some(self.dialect_struct()));
        self.model.ops_of(self.lowered.target).for_each(|(id, _)| take(&|| Some(self.op(id))));
        let mut children = BTreeMap::<DialectId, Vec<Item>>::new();
        for &item in &self.lowered.items {
            match (layout.home(item), layout.owner(item)) {
                (Home::Extern(_), _) => {}
                (Home::Child(_), Some(owner)) => children.entry(owner).or_default().push(item),
                _ => take(&|| self.item(item)),
            }
        }
        take(&|| self.helpers_trait());
        take(&|| self.interfaces_module());
        take(&|| self.directives_module());
        take(&|| self.traits_module());
        take(&|| self.predicates_module());
        take(&|| self.rule_functions_module());
        take(&|| self.rules_module());
        take(&|| self.passes_module());
        for (owner, items) in children {
            let items = || items.iter().filter_map(|&item| self.child().item(item)).collect();
            take(&|| self.child_module(owner, items()));
        }
        take(&|| Some(self.link_module()));
    }

    fn dialect_struct(self) -> TokenStream {
        let target = self.lowered.target;
        let (dialect, name) =
            (&self.model[target], self.lowered.layout.name(Item::Dialect(target)));
        let (prefix, docs) =
            (&*dialect.name, docs::item(&format!("The `{}` dialect", dialect.name), &dialect.docs));
        quote! {
            use opgen_runtime::__private as rt;

            #docs
            #[derive(Clone, Copy, Debug)]
            pub struct #name;

            impl rt::Dialect for #name {
                const NAME: &'static str = #prefix;

                fn module() -> &'static rt::Module {
                    &link::MODULE
                }
            }
        }
    }

    fn item(self, item: Item) -> Option<TokenStream> {
        match item {
            Item::Data(id) => Some(self.data(id)),
            Item::Enum(id) => Some(self.enumeration(id)),
            Item::ClauseOps(id) => Some(self.clause(id)),
            _ => None,
        }
    }

    fn child_module(self, owner: DialectId, items: TokenStream) -> Option<TokenStream> {
        let Home::Child(name) = self.lowered.layout.home(Item::Dialect(owner)) else { return None };
        let docs = docs::line(format!(
            "The parts of the `{}` dialect that this one names.",
            self.model[owner].name
        ));
        (!items.is_empty()).then(|| quote!(#docs pub mod #name { use super::rt; #items }))
    }

    fn traits_module(self) -> Option<TokenStream> {
        let markers = self.lowered.hooks.iter().filter_map(|hook| {
            let Need::VerifyTrait(marker) = &hook.need else { return None };
            let docs = docs::line(format!("The native trait `{marker}`."));
            Some(quote!(#docs #[derive(Clone, Copy, Debug)] pub struct #marker;))
        });
        let markers: Vec<_> = markers.collect();
        let docs = docs::line(
            "A marker for each native trait that MLIR's core lacks. Its check is implemented on the marker.",
        );
        (!markers.is_empty()).then(|| quote!(#docs pub mod traits { #(#markers)* }))
    }

    /// The imports that Rust written in a `.td` file sees, from a child module: the dialect's names, those of the
    /// dialects with an extern path, and the runtime's.
    pub fn rust_scope(self) -> TokenStream {
        let (target, layout) = (self.lowered.target, &self.lowered.layout);
        // Imported by name, the dialect's own hide the runtime's, whatever names that may gain.
        let has_view = |item: &Item| match *item {
            Item::Data(id) => !self.lowered.views.is_carried(id),
            Item::Enum(_) => true,
            _ => false,
        };
        let own = self
            .lowered
            .items
            .iter()
            .copied()
            .filter(has_view)
            .filter(|&item| layout.owner(item) == Some(target));
        let hiding = own
            .chain(self.model.ops_of(target).map(|(id, _)| Item::Op(id)))
            .map(|item| layout.name(item));
        let others = (0..self.model.dialects.len()).filter_map(|id| {
            match layout.home(Item::Dialect(DialectId(id))) {
                Home::Extern(Place::Path(path)) => Some(absolute(path)),
                _ => None,
            }
        });
        quote! {
            #[allow(unused_imports)]
            use super::{*, rt, rt::scope::* #(, #hiding)*};
            #(#[allow(unused_imports)] use #others::*;)*
        }
    }
}
