//! The expressions and constraints that tables share. Equal ones are written once.

use std::cell::RefCell;

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use rustc_hash::FxHashMap;

use super::Generator;
use super::expr::{Exprs, Links};
use super::hooks::Need;
use super::layout::Item;
use super::names::plain;
use crate::ods::cpp::{self, Class, Expr, ExprKind, Misfit, On, Test};
use crate::ods::{
    AttrConstraintId, AttrKind, BlockConstraintId, DataDefId, Def, EnumId, InterfaceId,
    PropConstraintId, PropKind, Text, TypeConstraintId,
};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key {
    Type(TypeConstraintId),
    Block(BlockConstraintId),
    Attribute(AttrConstraintId),
    Property(PropConstraintId),
    Sizes(usize),
}

#[derive(Default)]
pub struct Pools {
    exprs: RefCell<Exprs>,
    /// Each static, and whether a skipped hook leaves part of it unchecked.
    by_key: RefCell<FxHashMap<Key, (Ident, bool)>>,
    by_content: RefCell<FxHashMap<String, Ident>>,
    table_names: RefCell<FxHashMap<Item, Ident>>,
    pub opaque: RefCell<FxHashMap<DataDefId, bool>>,
}

/// When a slot has a value.
pub enum Presence {
    Required,
    Optional,
    Filled(Expr),
    Implied(Expr),
}

impl Generator<'_> {
    /// The name of the static that describes an op, a type, an attribute or an enum.
    pub fn table_name(&self, item: Item) -> Ident {
        let mut names = self.pools.table_names.borrow_mut();
        names
            .entry(item)
            .or_insert_with(|| self.statics.borrow_mut().constant(&plain(self.layout.name(item))))
            .clone()
    }

    /// A reference to that static. `prefix` reaches the `tables` module.
    fn table_from(&self, item: Item, prefix: TokenStream) -> TokenStream {
        let path = self.path(item);
        if !self.is_extern(item) {
            let name = self.table_name(item);
            return quote!(&#prefix #name);
        }
        let marker = if matches!(item, Item::Enum(_)) { quote!(Enum) } else { quote!(DataView) };
        quote!(<#path as super::rt::#marker>::DEF)
    }

    /// A reference to that static, from the `tables` module.
    pub fn table(&self, item: Item) -> TokenStream {
        self.table_from(item, TokenStream::new())
    }

    /// A reference to the table of `expr`, from the `tables` module.
    pub fn expr(&self, expr: &Expr) -> TokenStream {
        for part in expr.walk() {
            match &part.kind {
                &(ExprKind::Is(Test::Def(def))
                | ExprKind::Make(def)
                | ExprKind::Parameter(def, _)) => {
                    self.path(Item::Data(def));
                    if matches!(part.kind, ExprKind::Parameter(..)) && self.is_opaque(def) {
                        self.skip_check();
                    }
                }
                &ExprKind::Is(Test::Enum(id)) => drop(self.path(Item::Enum(id))),
                &ExprKind::Is(Test::Interface(id)) if self.interface_test(id).is_none() => {
                    self.skip_check()
                }
                ExprKind::Hook(hook) if !self.need(Need::Helper(hook.clone())) => self.skip_check(),
                _ => {}
            }
        }
        let path = self.pools.exprs.borrow_mut().reference(expr);
        quote!(&super::#path)
    }

    /// Whether `expr` can give a value: it calls no skipped hook, and makes nothing whose syntax is unknown.
    pub fn can_build(&self, expr: &Expr) -> bool {
        let blocked = expr.walk().filter(|part| match &part.kind {
            ExprKind::Hook(hook) => !self.need(Need::Helper(hook.clone())),
            &ExprKind::Make(def) => {
                self.model[def].mnemonic.is_none()
                    || (!part.operands.is_empty() && self.is_opaque(def))
            }
            &ExprKind::Parameter(def, _) => self.is_opaque(def),
            _ => false,
        });
        blocked.count() == 0
    }

    /// A test for a class of types or attributes, unless everything passes or only C++ knows the class.
    pub fn class_test(&self, class: &Class) -> Option<Expr> {
        match *class {
            Class::Def(def) => Some(ExprKind::Is(Test::Def(def)).into()),
            Class::Enum(id) => Some(ExprKind::Is(Test::Enum(id)).into()),
            Class::Interface(id) => Some(ExprKind::Is(Test::Interface(id)).into()),
            Class::Builtin(class) => Some(self.cpp.class_test(&Text::new(
                &format!("::mlir::{}", class.name),
                self.model[self.target].def.span,
            ))),
            Class::Any | Class::Undeclared(_) => None,
        }
    }

    fn pooled(
        &self,
        key: Key,
        name: impl FnOnce() -> String,
        ty: TokenStream,
        value: impl FnOnce() -> TokenStream,
    ) -> Ident {
        let known = self.pools.by_key.borrow().get(&key).cloned();
        if let Some((name, is_partial)) = known {
            if is_partial {
                self.skip_check();
            }
            return name;
        }
        let (value, is_complete) = self.placed(true, || self.counting_skips(value));
        let mut by_content = self.pools.by_content.borrow_mut();
        let name = by_content.entry(value.to_string()).or_insert_with(|| {
            let name = self.statics.borrow_mut().constant(&name());
            self.define(&name, ty, value);
            name
        });
        self.pools.by_key.borrow_mut().insert(key, (name.clone(), !is_complete));
        name.clone()
    }

    pub fn constraint(&self, summary: &str, predicate: &Expr) -> TokenStream {
        let predicate = self.expr(predicate);
        quote!(Constraint { summary: #summary, predicate: #predicate })
    }

    pub fn type_constraint(&self, id: TypeConstraintId) -> Ident {
        let ty = &self.model[id];
        let value = || self.constraint(&ty.summary, &self.cpp.predicate(&ty.predicate, On::Type));
        self.pooled(Key::Type(id), || static_name(&ty.def, &ty.summary), quote!(Constraint), value)
    }

    pub fn block_constraint(&self, id: BlockConstraintId, on: On) -> Ident {
        let part = &self.model[id];
        let value = || self.constraint(&part.summary, &self.cpp.predicate(&part.predicate, on));
        self.pooled(
            Key::Block(id),
            || static_name(&part.def, &part.summary),
            quote!(Constraint),
            value,
        )
    }

    /// A default that does not fit is the lints' to report.
    fn usable(&self, default: Result<Option<Expr>, Misfit>) -> Option<Expr> {
        default.ok().flatten().filter(|default| self.can_build(default))
    }

    pub fn attribute_presence(&self, id: AttrConstraintId) -> Presence {
        let attribute = &self.model[id];
        if !attribute.may_be_omitted() {
            return Presence::Required;
        }
        let has_default = attribute.kind != AttrKind::Unit && attribute.default_value.is_some();
        match has_default.then(|| self.usable(self.cpp.attribute_default(id))).flatten() {
            Some(default) if attribute.is_optional => Presence::Implied(default),
            Some(default) => Presence::Filled(default),
            None => Presence::Optional,
        }
    }

    pub fn property_presence(&self, id: PropConstraintId) -> Presence {
        let property = &self.model[id];
        match (&property.kind, &property.default_value) {
            (PropKind::Unit, _) => Presence::Optional,
            (_, None) => Presence::Required,
            _ => self
                .usable(self.cpp.property_default(id))
                .map_or(Presence::Optional, Presence::Filled),
        }
    }

    fn slot_kind(
        &self,
        constraint: TokenStream,
        presence: Presence,
        storage: TokenStream,
    ) -> TokenStream {
        let with = |variant, default| {
            let default = self.expr(&default);
            quote!(#variant(#default))
        };
        let presence = match presence {
            Presence::Required => quote!(Required),
            Presence::Optional => quote!(Optional),
            Presence::Filled(default) => with(quote!(Filled), default),
            Presence::Implied(default) => with(quote!(Implied), default),
        };
        quote!(SlotKind { constraint: #constraint, presence: Presence::#presence, storage: Storage::#storage })
    }

    pub fn attribute_slot(&self, id: AttrConstraintId) -> Ident {
        let attribute = &self.model[id];
        self.pooled(
            Key::Attribute(id),
            || static_name(&attribute.def, &attribute.summary),
            quote!(SlotKind),
            || {
                let constraint = self.constraint(
                    &attribute.summary,
                    &self.cpp.predicate(&attribute.predicate, On::Attribute),
                );
                let class = self.expr(
                    &self.class_test(&self.attribute_class(id)).unwrap_or(ExprKind::All.into()),
                );
                self.slot_kind(constraint, self.attribute_presence(id), quote!(Attribute(#class)))
            },
        )
    }

    pub fn property_slot(&self, id: PropConstraintId) -> Ident {
        let property = &self.model[id];
        self.pooled(Key::Property(id), || static_name(&property.def, &property.summary), quote!(SlotKind), || {
            let constraint = self.constraint(&property.summary, &self.cpp.predicate(&property.predicate, On::Property(id)));
            if property.has_own_conversion || property.kind == PropKind::Other {
                self.omit(property.def.span, format!("the C++ conversion of the property type `{}`, which is kept as the attribute that the generic form gives", property.storage_type));
            }
            let codec = self.property_codec(&property.kind).filter(|_| !property.has_own_conversion);
            let codec = codec.unwrap_or(quote!(Codec::Attribute));
            self.slot_kind(constraint, self.property_presence(id), quote!(Property(&#codec)))
        })
    }

    pub fn sizes_slot(&self, groups: usize) -> Ident {
        self.pooled(
            Key::Sizes(groups),
            || format!("SIZES_OF_{groups}"),
            quote!(SlotKind),
            || {
                let groups = super::repr::number(groups);
                let constraint = self.constraint("segment sizes", &ExprKind::All.into());
                self.slot_kind(constraint, Presence::Optional, quote!(SegmentSizes(#groups)))
            },
        )
    }

    pub fn exprs_module(&self) -> TokenStream {
        let finished =
            self.placed(true, || self.pools.exprs.take().finish(self.model, &mut ExprLinks(self)));
        finished.unwrap_or_else(|errors| {
            errors.into_iter().for_each(|error| self.report(error));
            TokenStream::new()
        })
    }
}

/// The record's name, or for an anonymous one the first words of its summary.
fn static_name(def: &Def, summary: &str) -> String {
    if !def.is_anonymous {
        return def.name.clone();
    }
    let words = summary
        .split(|c: char| !c.is_ascii_alphanumeric())
        .filter(|word| word.starts_with(char::is_alphabetic));
    let name = words.take(4).collect::<Vec<_>>().join("_");
    if name.is_empty() { "CONSTRAINT".into() } else { name }
}

struct ExprLinks<'g, 'm>(&'g Generator<'m>);

impl Links for ExprLinks<'_, '_> {
    fn data_def(&mut self, id: DataDefId) -> TokenStream {
        self.0.table_from(Item::Data(id), quote!(super::tables::))
    }

    fn enum_def(&mut self, id: EnumId) -> TokenStream {
        self.0.table_from(Item::Enum(id), quote!(super::tables::))
    }

    fn interface(&mut self, id: InterfaceId) -> Option<String> {
        self.0.interface_test(id)
    }

    fn hook(&mut self, hook: &cpp::Hook) -> Option<TokenStream> {
        self.0.helper_path(hook)
    }

    fn rust_scope(&mut self) -> TokenStream {
        self.0.rust_scope()
    }
}
