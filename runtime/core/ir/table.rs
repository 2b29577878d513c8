//! Something for each of many handles.

use std::marker::PhantomData;

use super::arena::Handle;
use crate::Value;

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
