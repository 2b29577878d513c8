//! Something for each of many handles.

use std::marker::PhantomData;

use rustc_hash::FxHashMap;

use super::arena::{Handle, Key};
use crate::{Operation, Value};

const PAGE: usize = 256;

pub(crate) type ValueTable<T> = HandleTable<Value, T>;

/// It is indexed like the handles themselves, which is faster and smaller than hashing, and is made in pages, so that a
/// few handles of a large context cost little. It does not tell a handle from an erased one that had its place.
pub(crate) struct HandleTable<H, T> {
    pages: Vec<Option<Box<[Option<T>; PAGE]>>>,
    handle: PhantomData<H>,
}

impl<H, T> Default for HandleTable<H, T> {
    fn default() -> Self {
        Self { pages: Vec::new(), handle: PhantomData }
    }
}

impl<H: Handle, T: Copy> HandleTable<H, T> {
    #[inline]
    pub fn get(&self, handle: H) -> Option<T> {
        let index = handle.key().index as usize;
        self.pages.get(index / PAGE)?.as_ref()?[index % PAGE]
    }

    #[inline]
    pub fn insert(&mut self, handle: H, item: T) {
        let index = handle.key().index as usize;
        if self.pages.len() <= index / PAGE {
            self.pages.resize_with(index / PAGE + 1, || None);
        }
        self.pages[index / PAGE].get_or_insert_with(|| Box::new([None; PAGE]))[index % PAGE] =
            Some(item);
    }
}

/// The operations that share an entry of a set.
const NEIGHBOURS: u32 = 16;

/// A set for a worklist, which adds and removes each of many operations that lie near each other. It holds the
/// generations of neighbours together, so that most changes leave the hash table as it is.
///
/// An operation may drop out once it is erased.
#[derive(Debug, Default)]
pub struct OperationSet {
    groups: Vec<[u16; NEIGHBOURS as usize]>,
    positions: FxHashMap<u32, usize>,
    /// The entry of `positions` that was last changed through, since the next change is mostly to a neighbour.
    latest: Option<(u32, usize)>,
}

impl OperationSet {
    /// The generation that is held for the index of `op`, or 0.
    #[inline]
    fn held(&mut self, op: Operation) -> &mut u16 {
        let index = op.key().index;
        let position = match self.latest {
            Some((group, position)) if group == index / NEIGHBOURS => position,
            _ => self.turn_to(index / NEIGHBOURS),
        };
        &mut self.groups[position][(index % NEIGHBOURS) as usize]
    }

    #[inline(never)]
    fn turn_to(&mut self, group: u32) -> usize {
        let position = *self.positions.entry(group).or_insert_with(|| {
            self.groups.push(Default::default());
            self.groups.len() - 1
        });
        self.latest = Some((group, position));
        position
    }

    /// Says whether `op` is new.
    #[inline]
    pub fn insert(&mut self, op: Operation) -> bool {
        let generation = op.key().generation.get();
        std::mem::replace(self.held(op), generation) != generation
    }

    /// Takes `op` out, if it is in.
    #[inline]
    pub fn remove(&mut self, op: Operation) {
        let held = self.held(op);
        if *held == op.key().generation.get() {
            *held = 0;
        }
    }

    /// Whether `op` is in.
    #[inline]
    pub fn contains(&self, op: Operation) -> bool {
        let Key { index, generation } = op.key();
        let group = self.positions.get(&(index / NEIGHBOURS)).map(|&it| &self.groups[it]);
        group.is_some_and(|group| group[(index % NEIGHBOURS) as usize] == generation.get())
    }
}
