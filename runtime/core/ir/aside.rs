//! What a reader works out for a few blocks or regions. In each of them, room for it would be a third of their size.

use std::marker::PhantomData;
use std::sync::OnceLock;

use super::arena::{Arena, Entry, Handle};
use super::layer::Below;
use crate::sync::{Cache, Flag};

/// Whoever has something here says so with a flag, and takes it out before it goes.
pub(super) struct Aside<H, T> {
    cells: Cache<u32, OnceLock<T>>,
    below: Option<Below<Self>>,
    handle: PhantomData<H>,
}

impl<H, T> Default for Aside<H, T> {
    fn default() -> Self {
        Self { cells: Cache::default(), below: None, handle: PhantomData }
    }
}

impl<H: Handle, T> Aside<H, T> {
    /// What is kept for `handle`, which is in `arena`. If it is below a layer, all threads share that.
    pub fn get_or_init<D: Entry<Handle = H>>(
        &self,
        arena: &Arena<H, D>,
        handle: H,
        init: impl FnOnce() -> T,
    ) -> &T {
        let home = self.below.as_ref().filter(|_| arena.is_below(handle)).map_or(self, Below::get);
        home.cells.get_or_insert_with(handle.key().index, OnceLock::new).get_or_init(init)
    }

    pub fn cell(&mut self, handle: H) -> &mut OnceLock<T> {
        let id = self.cells.id_of(handle.key().index, OnceLock::new);
        self.cells.at_mut(id)
    }

    /// Drops what is kept for `handle`, if `flag` says that there is something.
    #[inline]
    pub fn forget(&mut self, handle: H, flag: &Flag) {
        if flag.get() {
            flag.set(false);
            self.cell(handle).take();
        }
    }

    pub fn rest_on(&mut self, below: Option<Below<Self>>) {
        self.below = below;
    }
}
