//! Storage whose keys notice when their entry is gone.

use std::marker::PhantomData;
use std::num::NonZeroU32;
use std::ops::{Index, IndexMut};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Key {
    pub index: u32,
    generation: NonZeroU32,
}

pub(super) trait Handle: Copy {
    const NOUN: &'static str;

    fn from_key(key: Key) -> Self;
    fn key(self) -> Key;
}

macro_rules! handle {
    ($(#[$doc:meta])* $name:ident, $noun:literal) => {
        $(#[$doc])*
        ///
        /// This is a handle into a [`Context`](crate::Context). Using it after its target is erased panics.
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        pub struct $name(super::arena::Key);

        impl super::arena::Handle for $name {
            const NOUN: &'static str = $noun;

            fn from_key(key: super::arena::Key) -> Self {
                Self(key)
            }

            fn key(self) -> super::arena::Key {
                self.0
            }
        }

        impl std::fmt::Debug for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                write!(f, "{}({})", stringify!($name), self.0.index)
            }
        }
    };
}
pub(super) use handle;

pub(super) struct Arena<H, T> {
    entries: Vec<Entry<T>>,
    /// The next key of each vacant entry.
    vacant: Vec<Key>,
    handle: PhantomData<H>,
}

struct Entry<T> {
    /// That of the handle to `data`, or 0 while the entry is vacant.
    generation: u32,
    data: T,
}

impl<H, T> Default for Arena<H, T> {
    fn default() -> Self {
        Self { entries: Vec::new(), vacant: Vec::new(), handle: PhantomData }
    }
}

impl<H: Handle, T> Arena<H, T> {
    #[inline]
    pub fn insert(&mut self, data: T) -> H {
        if let Some(key) = self.vacant.pop() {
            self.entries[key.index as usize] = Entry { generation: key.generation.get(), data };
            return H::from_key(key);
        }
        let key = Key { index: super::narrow(self.entries.len()), generation: NonZeroU32::MIN };
        self.entries.push(Entry { generation: key.generation.get(), data });
        H::from_key(key)
    }

    /// Makes `handle` stale, and gives its data for the caller to take what that owns.
    pub fn remove(&mut self, handle: H) -> &mut T {
        let Key { index, generation } = handle.key();
        if !self.contains(handle) {
            stale(H::NOUN);
        }
        // An entry that has run out of generations is retired, so that no old handle can match it.
        self.vacant.extend(generation.checked_add(1).map(|generation| Key { index, generation }));
        let entry = &mut self.entries[index as usize];
        entry.generation = 0;
        &mut entry.data
    }

    pub fn contains(&self, handle: H) -> bool {
        let Key { index, generation } = handle.key();
        self.entries.get(index as usize).is_some_and(|entry| entry.generation == generation.get())
    }
}

impl<H: Handle, T> Index<H> for Arena<H, T> {
    type Output = T;

    #[inline]
    fn index(&self, handle: H) -> &T {
        let Key { index, generation } = handle.key();
        match self.entries.get(index as usize) {
            Some(entry) if entry.generation == generation.get() => &entry.data,
            _ => stale(H::NOUN),
        }
    }
}

impl<H: Handle, T> IndexMut<H> for Arena<H, T> {
    #[inline]
    fn index_mut(&mut self, handle: H) -> &mut T {
        let Key { index, generation } = handle.key();
        match self.entries.get_mut(index as usize) {
            Some(entry) if entry.generation == generation.get() => &mut entry.data,
            _ => stale(H::NOUN),
        }
    }
}

#[cold]
fn stale(noun: &str) -> ! {
    panic!("this {noun} was erased, or belongs to another context")
}
