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
pub struct OperationSet(FxHashMap<u32, [u16; NEIGHBOURS as usize]>);

impl OperationSet {
    #[inline]
    fn locate(op: Operation) -> (u32, usize, u16) {
        let Key { index, generation } = op.key();
        (index / NEIGHBOURS, (index % NEIGHBOURS) as usize, generation.get())
    }

    /// Says whether `op` is new.
    #[inline]
    pub fn insert(&mut self, op: Operation) -> bool {
        let (entry, place, generation) = Self::locate(op);
        std::mem::replace(&mut self.0.entry(entry).or_default()[place], generation) != generation
    }

    /// Takes `op` out, if it is in.
    #[inline]
    pub fn remove(&mut self, op: Operation) {
        let (entry, place, generation) = Self::locate(op);
        if let Some(known) = self.0.get_mut(&entry).filter(|known| known[place] == generation) {
            known[place] = 0;
        }
    }

    /// Whether `op` is in.
    #[inline]
    pub fn contains(&self, op: Operation) -> bool {
        let (entry, place, generation) = Self::locate(op);
        self.0.get(&entry).is_some_and(|known| known[place] == generation)
    }
}
