//! The fields or template arguments of a record: in order, and found by name.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Symbol;

/// Up to this length, searching costs less than keeping an index.
const SHORT: usize = 256;

pub(crate) trait Named {
    fn name(&self) -> Symbol;
}

/// Items with distinct names, which must not change.
#[derive(Clone)]
pub(crate) struct ByName<T> {
    items: Vec<T>,
    /// Shared between a record and its copies.
    index: Option<Arc<FxHashMap<Symbol, u32>>>,
}

impl<T: Named> ByName<T> {
    pub fn new() -> Self {
        Self { items: Vec::new(), index: None }
    }

    #[inline]
    pub fn position(&self, name: Symbol) -> Option<usize> {
        if let Some(index) = &self.index {
            return index.get(&name).map(|&position| position as usize);
        }
        // Build scripts run this unoptimised, where iterator adapters cost several times as much.
        let (items, mut position) = (&self.items[..], 0);
        while position < items.len() {
            if items[position].name().0 == name.0 {
                return Some(position);
            }
            position += 1;
        }
        None
    }

    /// The most evaluation steps that [`position`](Self::position) is worth.
    pub fn search_steps(&self) -> usize {
        if self.index.is_some() { 1 } else { self.items.len() / 16 }
    }

    #[inline]
    pub fn push(&mut self, item: T) {
        self.items.push(item);
        if self.items.len() > SHORT {
            let index = Arc::make_mut(self.index.get_or_insert_default());
            let positions = index.len()..self.items.len();
            index.extend(positions.map(|at| (self.items[at].name(), at as u32)));
        }
    }

    pub fn reserve_exact(&mut self, more: usize) {
        self.items.reserve_exact(more);
    }

    pub fn shrink_to_fit(&mut self) {
        self.items.shrink_to_fit();
    }

    /// About how much memory it takes once it shares nothing.
    pub fn bytes(&self) -> usize {
        let indexed = self.index.as_ref().map_or(0, |index| index.capacity());
        size_of_val(&self.items[..]) + indexed * size_of::<(Symbol, u32)>()
    }
}

impl<T> Deref for ByName<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl<T> DerefMut for ByName<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items
    }
}
