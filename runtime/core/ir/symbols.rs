//! Finding the operation that a symbol names.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use crate::attributes::{StringAttr, SymbolRefAttr};
use crate::{Attribute, Block, Context, Identifier, Operation, Trait, View};

/// A block with no more operations than this is searched without an index.
const UNINDEXED: usize = 4;

/// The symbols that the operations of one block define.
#[derive(Default)]
pub(super) struct SymbolIndex {
    first: FxHashMap<Identifier, Operation>,
    /// With duplicates, which one comes first depends on their order, so a change builds the index anew.
    has_duplicates: bool,
}

impl SymbolIndex {
    fn of(cx: &Context, block: Block) -> Self {
        let mut index = Self::default();
        for op in block.operations(cx) {
            match op.symbol(cx).map(|name| index.first.entry(name)) {
                Some(Entry::Vacant(entry)) => _ = entry.insert(op),
                Some(Entry::Occupied(_)) => index.has_duplicates = true,
                None => {}
            }
        }
        index
    }
}

impl Operation {
    pub(crate) fn symbol(self, cx: &Context) -> Option<Identifier> {
        let name = match self.kind(cx).symbol_slot {
            Some(slot) => self.slots(cx)[slot],
            None if self.discardable_attributes(cx).is_empty() => None,
            None => self.attribute(cx, "sym_name"),
        };
        Some(name?.cast::<StringAttr>(cx)?.identifier(cx))
    }

    /// The symbol that this operation defines, which is its `sym_name` attribute.
    pub fn symbol_name(self, cx: &Context) -> Option<&str> {
        self.symbol(cx).map(|name| name.as_str(cx))
    }

    /// The operation directly in this symbol table that defines `name`. It takes constant time.
    pub fn lookup_symbol(self, cx: &Context, name: &str) -> Option<Self> {
        self.lookup(cx, Identifier::lookup(cx, name)?)
    }

    pub(crate) fn lookup(self, cx: &Context, name: Identifier) -> Option<Self> {
        let block = self.regions(cx).first()?.entry_block(cx)?;
        let is_indexed = &cx.ir.blocks[block].is_indexed;
        if !is_indexed.get() && block.operations(cx).nth(UNINDEXED).is_none() {
            return block.operations(cx).find(|op| op.symbol(cx) == Some(name));
        }
        let index = cx.ir.symbols.get_or_init(&cx.ir.blocks, block, || SymbolIndex::of(cx, block));
        is_indexed.raise();
        index.first.get(&name).copied()
    }

    /// The closest symbol table, starting with this operation.
    ///
    /// There is none if an operation of an unknown dialect with one region comes first, since that might be one.
    pub fn nearest_symbol_table(self, cx: &Context) -> Option<Self> {
        let mut op = self;
        loop {
            let open = op.open(cx);
            let kind = open.kind();
            if kind.has_trait(Trait::SymbolTable) {
                return Some(op);
            }
            if kind.def.is_none()
                && op.regions(cx).len() == 1
                && cx.dialect(op.dialect(cx)).is_none()
            {
                return None;
            }
            op = open.parent_op()?;
        }
    }

    /// The operation that `reference` names, seen from the [nearest symbol table](Self::nearest_symbol_table).
    ///
    /// The reference is a [`SymbolRefAttr`], flat or nested, or a [`StringAttr`]. Any other attribute names nothing.
    pub fn resolve_symbol(self, cx: &Context, reference: impl Into<Attribute>) -> Option<Self> {
        let (table, reference) = (self.nearest_symbol_table(cx)?, reference.into());
        if let Some(name) = reference.cast::<StringAttr>(cx) {
            return table.lookup(cx, name.identifier(cx));
        }
        let reference = reference.cast::<SymbolRefAttr>(cx)?;
        let root = table.lookup(cx, reference.root(cx))?;
        reference.nested(cx).iter().try_fold(root, |table, &name| {
            table.has_trait(cx, Trait::SymbolTable).then(|| table.lookup(cx, name))?
        })
    }

    /// What [`resolve_symbol`](Self::resolve_symbol) finds, if it is a `V`.
    pub fn resolve_symbol_as<V: View<Handle = Self>>(
        self,
        cx: &Context,
        reference: impl Into<Attribute>,
    ) -> Option<V> {
        self.resolve_symbol(cx, reference)?.cast(cx)
    }

    /// Runs `change`, which may rename this operation.
    pub(super) fn keeping_symbols(self, cx: &mut Context, change: impl FnOnce(&mut Context)) {
        let block = self.parent_block(cx);
        block.inspect(|&block| self.unindex_symbol_in(cx, block));
        change(cx);
        block.inspect(|&block| self.index_symbol_in(cx, block));
    }

    #[inline]
    pub(super) fn index_symbol_in(self, cx: &mut Context, block: Block) {
        if cx.ir.blocks[block].is_indexed.get() {
            self.update_index(cx, block, |index, name| index.first.insert(name, self).is_none());
        }
    }

    #[inline]
    pub(super) fn unindex_symbol_in(self, cx: &mut Context, block: Block) {
        if cx.ir.blocks[block].is_indexed.get() {
            self.update_index(cx, block, |index, name| index.first.remove(&name).is_some());
        }
    }

    /// Lets `update` change the index of `block`, which is this operation's. The index is dropped unless that succeeds.
    fn update_index(
        self,
        cx: &mut Context,
        block: Block,
        update: impl FnOnce(&mut SymbolIndex, Identifier) -> bool,
    ) {
        if !cx.ir.blocks.is_below(block)
            && let Some(name) = self.symbol(cx)
        {
            let index = cx.ir.symbols.cell(block).get_mut();
            if !index.is_some_and(|index| !index.has_duplicates && update(index, name)) {
                cx.ir.symbols.forget(block, &cx.ir.blocks[block].is_indexed);
            }
        }
    }
}
