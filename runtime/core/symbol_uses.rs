//! What refers to each symbol, renaming, and insertion under a fresh name.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::attributes::{AttrData, StringAttr, SymbolRefAttr};
use crate::carried::{Carried, unit_length};
use crate::stack::with_stack;
use crate::types::TypeData;
use crate::{
    Context, Element, Identifier, InsertionPoint, Operation, Replacer, Result, Trait, lexer,
};

/// One reference to a symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct SymbolUse {
    /// The operation that has it, at any depth of an attribute or a type.
    pub user: Operation,
    /// The whole reference. One to `@a::@b` is a use of both symbols.
    pub reference: SymbolRefAttr,
    /// The operation that defines the symbol.
    pub symbol: Operation,
    /// Whether it is sure to mean that symbol. It is not in the text of an unknown type or attribute, nor in an unknown
    /// operation that could be a symbol table with a symbol of that name, nor on a table that has one both inside it
    /// and beside it.
    pub is_certain: bool,
    /// Which name of the reference is the symbol's.
    depth: usize,
}

/// The uses of symbols by an operation and all that is in it, as they were when this was made.
#[derive(Clone, Debug, Default)]
pub struct SymbolUses {
    uses: Vec<SymbolUse>,
    // Each is made when first asked, since most callers need only one.
    by_user: OnceLock<FxHashMap<Operation, Range<usize>>>,
    by_symbol: OnceLock<FxHashMap<Operation, Vec<usize>>>,
}

impl SymbolUses {
    /// Finds the uses in `root`. References that name nothing are left out.
    pub fn of(cx: &Context, root: impl Into<Operation>) -> Self {
        let root = root.into();
        let inner: Vec<_> = root.children(cx).collect();
        let search =
            |ops: &[Operation]| Self::by_each(cx, ops.iter().flat_map(|op| op.walk(cx))).uses;
        let parts = cx.try_side_by_side(&inner, |ops| Some(search(ops)));
        let mut this = Self::by_each(cx, [root]);
        this.uses.extend(parts.unwrap_or_else(|| vec![search(&inner)]).into_iter().flatten());
        this
    }

    fn by_each(cx: &Context, users: impl IntoIterator<Item = Operation>) -> Self {
        let (mut this, mut references) = (Self::default(), References::default());
        for user in users {
            user.for_each_element(cx, |element| match element {
                // Nearly all references stand alone, and need not be remembered.
                Element::Attribute(it) if let Some(reference) = it.cast(cx) => {
                    this.resolve(cx, user, reference, true)
                }
                _ => {
                    for &(reference, is_read) in
                        references.of(cx, element).as_deref().unwrap_or(&[])
                    {
                        this.resolve(cx, user, reference, is_read);
                    }
                }
            });
        }
        this
    }

    fn resolve(&mut self, cx: &Context, user: Operation, reference: SymbolRefAttr, is_read: bool) {
        let is_table = |op: &Operation| op.has_trait(cx, Trait::SymbolTable);
        let root = reference.root(cx);
        let mut is_shadowed = false;
        let around = user.ancestors(cx).find(|op| {
            is_shadowed |= !op.is_registered(cx) && op.lookup(cx, root).is_some();
            is_table(op)
        });
        // A table's own attributes may name what is in it, or what is beside it.
        let tables = Some(user).filter(is_table).into_iter().chain(around);
        let is_ambiguous = is_table(&user)
            && tables.clone().filter(|it| it.lookup(cx, root).is_some()).count() > 1;
        for mut table in tables {
            for (depth, &name) in [root].iter().chain(reference.nested(cx)).enumerate() {
                let Some(symbol) = table.lookup(cx, name) else { break };
                let is_certain = is_read && !is_shadowed && !is_ambiguous;
                self.uses.push(SymbolUse { user, reference, symbol, is_certain, depth });
                table = symbol;
            }
        }
    }

    /// All uses, in the order of their users.
    pub fn all(&self) -> &[SymbolUse] {
        &self.uses
    }

    /// The uses of the symbol that `symbol` defines.
    pub fn to(&self, symbol: impl Into<Operation>) -> impl ExactSizeIterator<Item = &SymbolUse> {
        let by_symbol = self.by_symbol.get_or_init(|| {
            let mut by_symbol = FxHashMap::<_, Vec<_>>::default();
            for (index, used) in self.uses.iter().enumerate() {
                by_symbol.entry(used.symbol).or_default().push(index);
            }
            by_symbol
        });
        let indices = by_symbol.get(&symbol.into()).map_or(&[][..], Vec::as_slice);
        indices.iter().map(|&index| &self.uses[index])
    }

    /// The uses by `user` itself, without those in its regions.
    pub fn by(&self, user: impl Into<Operation>) -> &[SymbolUse] {
        let by_user = self.by_user.get_or_init(|| {
            let mut by_user = FxHashMap::with_capacity_and_hasher(self.uses.len(), FxBuildHasher);
            for (index, used) in self.uses.iter().enumerate() {
                by_user.entry(used.user).or_insert(index..index).end += 1;
            }
            by_user
        });
        by_user.get(&user.into()).map_or(&[], |range| &self.uses[range.clone()])
    }
}

/// Each reference, and whether it was read as one and not merely seen in carried text.
type Found = Option<Arc<[(SymbolRefAttr, bool)]>>;

/// The references in each type and attribute seen so far.
#[derive(Default)]
struct References(FxHashMap<Element, Found>);

impl References {
    fn of(&mut self, cx: &Context, element: Element) -> Found {
        let body = match element {
            Element::Attribute(attribute) => match attribute.storage(cx) {
                AttrData::Integer { .. } | AttrData::Float { .. } | AttrData::String { .. } => {
                    return None;
                }
                AttrData::Opaque { body, .. } => Some(body),
                _ => None,
            },
            Element::Type(ty) => match ty.storage(cx) {
                TypeData::Integer { .. } | TypeData::Float(_) | TypeData::Index => return None,
                TypeData::Opaque { body, .. } => Some(body),
                _ => None,
            },
        };
        if let Some(known) = self.0.get(&element) {
            return known.clone();
        }
        let mut found = body.map(|body| in_text(cx, body)).unwrap_or_default();
        if let Element::Attribute(attribute) = element {
            found.extend(attribute.cast(cx).map(|reference| (reference, true)));
        }
        element.for_each_part(cx, |part| {
            found.extend(with_stack(|| self.of(cx, part)).as_deref().unwrap_or(&[]));
        });
        let mut seen = FxHashSet::default();
        found.retain(|&reference| seen.insert(reference));
        let found = (!found.is_empty()).then(|| found.into());
        self.0.insert(element, found.clone());
        found
    }
}

fn in_text(cx: &Context, body: &Carried) -> Vec<(SymbolRefAttr, bool)> {
    let (mut found, mut rest) = (Vec::new(), body.text(cx));
    while !rest.is_empty() {
        let mut names = Vec::new();
        let mut next = Some(rest);
        while let Some(name) = next.filter(|text| text.starts_with('@')) {
            let token = lexer::token_at(name, 0);
            names.push(Identifier::from_bytes(cx, &token.bytes()));
            rest = name.get(token.end().max(1)..).unwrap_or_default();
            next = rest.strip_prefix("::");
        }
        match names.split_first() {
            Some((&root, nested)) => found.push((SymbolRefAttr::new(cx, root, nested), false)),
            None => rest = &rest[unit_length(rest)..],
        }
    }
    found
}

impl Operation {
    /// Gives this operation's symbol another name, and every reference to it in the IR too.
    ///
    /// It takes time for all of the IR. [`SymbolUses`] and a [`Replacer`] can rename many symbols at once.
    ///
    /// # Errors
    ///
    /// If the name is taken, or if a use is not [certain](SymbolUse::is_certain). Then nothing has changed.
    pub fn rename_symbol(self, cx: &mut Context, name: &str) -> Result {
        let taken = self.parent_op(cx).and_then(|table| table.lookup_symbol(cx, name));
        if let Some(other) = taken.filter(|&other| other != self) {
            let error =
                self.error(cx, format_args!("cannot be renamed to '{name}', which is taken"));
            return Err(error.with_note(cx, other.location(cx), "it is defined here"));
        }
        let uses = SymbolUses::of(cx, self.ancestors(cx).last().unwrap_or(self));
        if let Some(unsure) = uses.to(self).find(|used| !used.is_certain) {
            let error =
                self.error(cx, "cannot be renamed, since something unknown may refer to it");
            return Err(error.with_note(cx, unsure.user.location(cx), "it is here"));
        }
        let new = Identifier::new(cx, name);
        let renamed = |used: &SymbolUse| {
            let mut names = [&[used.reference.root(cx)], used.reference.nested(cx)].concat();
            names[used.depth] = new;
            (used.depth, used.user, *used.reference, *SymbolRefAttr::new(cx, names[0], &names[1..]))
        };
        let mut all: Vec<_> = uses.to(self).map(renamed).collect();
        all.sort_by_key(|&(depth, ..)| depth);
        cx.transaction(|cx| {
            // Uses of one depth start from one table, where equal references mean the same. One replacer serves them
            // all, so that a distinct attribute which they share stays shared.
            for scope in all.chunk_by(|a, b| a.0 == b.0) {
                let news: FxHashMap<_, _> =
                    scope.iter().map(|&(.., old, new)| (old, new)).collect();
                let mut replacer = Replacer::of_attributes(|_, it| news.get(&it).copied());
                for by_one in scope.chunk_by(|a, b| a.1 == b.1) {
                    replacer.apply(cx, by_one[0].1)?;
                }
            }
            self.set_symbol_name(cx, new);
            Ok(())
        })
    }

    /// Puts `symbol` at the end of this symbol table, or before its terminator. If its name is taken it gets a suffix,
    /// as in `name_0`. This gives the name that it ends up with, and changes no reference.
    ///
    /// # Panics
    ///
    /// If this operation has no block, or if `symbol` has no name.
    #[track_caller]
    pub fn insert_symbol(self, cx: &mut Context, symbol: impl Into<Self>) -> Identifier {
        let symbol = symbol.into();
        let block = self.region(cx, 0).entry_block(cx).expect("the symbol table has no block");
        let wanted = symbol.symbol(cx).expect("the operation defines no symbol");
        symbol.detach(cx);
        let name = Identifier::new(cx, &self.fresh_symbol_name(cx, wanted.as_str(cx)));
        symbol.set_symbol_name(cx, name);
        let terminator = block.last_op(cx).filter(|last| last.has_trait(cx, Trait::Terminator));
        symbol.move_to(cx, terminator.map_or(InsertionPoint::End(block), InsertionPoint::Before));
        name
    }

    /// `name`, or if this symbol table has that, a name such as `name_0` that it lacks.
    pub fn fresh_symbol_name(self, cx: &Context, name: &str) -> String {
        let spell = |number: u64| match number {
            0 => name.to_owned(),
            _ => format!("{name}_{}", number - 1),
        };
        let is_taken = |number| self.lookup_symbol(cx, &spell(number)).is_some();
        // Doubling and halving find the end of a run of taken names, so that making many is not quadratic.
        let (mut taken, mut free) = (0, 0);
        while is_taken(free) {
            (taken, free) = (free, free * 2 + 1);
        }
        while free - taken > 1 {
            let middle = taken.midpoint(free);
            if is_taken(middle) { taken = middle } else { free = middle }
        }
        spell(free)
    }

    fn set_symbol_name(self, cx: &mut Context, name: Identifier) {
        self.set_attribute(cx, "sym_name", StringAttr::from_identifier(cx, name));
    }
}
