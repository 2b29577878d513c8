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
    vacant: Vec<u32>,
    handle: PhantomData<H>,
}

struct Entry<T> {
    generation: NonZeroU32,
    data: Option<T>,
}

impl<H, T> Default for Arena<H, T> {
    fn default() -> Self {
        Self { entries: Vec::new(), vacant: Vec::new(), handle: PhantomData }
    }
}

impl<H: Handle, T> Arena<H, T> {
    #[inline]
    pub fn insert(&mut self, data: T) -> H {
        if let Some(index) = self.vacant.pop() {
            let entry = &mut self.entries[index as usize];
            entry.data = Some(data);
            return H::from_key(Key { index, generation: entry.generation });
        }
        let key = Key { index: super::narrow(self.entries.len()), generation: NonZeroU32::MIN };
        self.entries.push(Entry { generation: key.generation, data: Some(data) });
        H::from_key(key)
    }

    pub fn remove(&mut self, handle: H) -> T {
        if !self.contains(handle) {
            stale(H::NOUN);
        }
        let index = handle.key().index;
        let entry = &mut self.entries[index as usize];
        // An entry that has run out of generations is retired, so that no old handle can match it.
        if let Some(next) = entry.generation.checked_add(1) {
            entry.generation = next;
            self.vacant.push(index);
        }
        entry.data.take().expect("the entry is occupied")
    }

    pub fn contains(&self, handle: H) -> bool {
        self.get(handle).is_some()
    }

    #[inline]
    fn get(&self, handle: H) -> Option<&T> {
        let Key { index, generation } = handle.key();
        self.entries
            .get(index as usize)
            .filter(|entry| entry.generation == generation)?
            .data
            .as_ref()
    }
}

impl<H: Handle, T> Index<H> for Arena<H, T> {
    type Output = T;

    #[inline]
    fn index(&self, handle: H) -> &T {
        self.get(handle).unwrap_or_else(|| stale(H::NOUN))
    }
}

impl<H: Handle, T> IndexMut<H> for Arena<H, T> {
    #[inline]
    fn index_mut(&mut self, handle: H) -> &mut T {
        let Key { index, generation } = handle.key();
        let entry =
            self.entries.get_mut(index as usize).filter(|entry| entry.generation == generation);
        entry.and_then(|entry| entry.data.as_mut()).unwrap_or_else(|| stale(H::NOUN))
    }
}

#[cold]
fn stale(noun: &str) -> ! {
    panic!("this {noun} was erased, or belongs to another context")
}
