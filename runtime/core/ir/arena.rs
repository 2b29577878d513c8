//! Storage whose keys notice when their entry is gone.

use std::hash::{BuildHasher, Hash, Hasher};
use std::marker::PhantomData;
use std::num::NonZeroU16;
use std::ops::{Index, IndexMut};
use std::sync::Arc;

use rustc_hash::FxBuildHasher;

use super::Ir;
use super::layer::{Below, read_only};

/// The IR consists mostly of these, so they have no padding.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(C, packed(2))]
pub(crate) struct Key {
    pub index: u32,
    pub generation: NonZeroU16,
}

impl Hash for Key {
    /// Keys of one index are rarely alive together.
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u32(self.index);
    }
}

/// Hashes handles so that each sixteen neighbours stay together in a table. A large one then misses the cache far less.
#[derive(Default)]
pub(super) struct NearHasher(u32);

impl Hasher for NearHasher {
    fn write(&mut self, _: &[u8]) {
        unreachable!("a key hashes as one number");
    }

    #[inline]
    fn write_u32(&mut self, index: u32) {
        self.0 = index;
    }

    #[inline]
    fn finish(&self) -> u64 {
        // The table takes the place from the lowest bits, and tells keys in one place apart by the highest.
        let (run, place) = (FxBuildHasher.hash_one(self.0 >> 4), u64::from(self.0 & 15));
        (run << 4 | place) ^ (place << 60)
    }
}

pub(crate) trait Handle: Copy {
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

            #[inline]
            fn from_key(key: super::arena::Key) -> Self {
                Self(key)
            }

            #[inline]
            fn key(self) -> super::arena::Key {
                self.0
            }
        }

        impl std::fmt::Debug for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                write!(f, "{}({})", stringify!($name), { self.0.index })
            }
        }
    };
}
pub(super) use handle;

/// How far the entries of an arena move when they are appended to another.
#[derive(Clone, Copy)]
pub(crate) struct Distance<H>(u32, PhantomData<H>);

impl<H: Handle> Distance<H> {
    #[inline]
    pub fn of(self, handle: H) -> H {
        H::from_key(Key { index: handle.key().index + self.0, ..handle.key() })
    }

    #[inline]
    pub fn shift(self, link: &mut Option<H>) {
        *link = link.map(|handle| self.of(handle));
    }
}

pub(super) struct Arena<H, T> {
    entries: Vec<T>,
    /// The next key of each vacant entry.
    vacant: Vec<Key>,
    /// The index of the first entry, which is 0 except in a layer.
    first: u32,
    below: Option<Arc<Ir>>,
    /// An entry below, and the one here that is read and changed in its place.
    stand_in: Option<(H, H)>,
}

/// What an arena holds. Its generation is one of its fields, because beside it that would need padding.
pub(super) trait Entry: Sized {
    type Handle;

    /// The arena that holds such entries.
    fn arena(ir: &Ir) -> &Arena<Self::Handle, Self>;

    /// That of the entry's handle, or 0 while it is vacant. The arena sets it.
    fn generation(&self) -> u16;
    fn set_generation(&mut self, generation: u16);
}

macro_rules! entry {
    ($name:ident in $arena:ident[$handle:ident]) => {
        impl super::arena::Entry for $name {
            type Handle = $handle;

            #[inline]
            fn arena(ir: &super::Ir) -> &super::arena::Arena<$handle, Self> {
                &ir.$arena
            }

            #[inline]
            fn generation(&self) -> u16 {
                self.generation
            }

            #[inline]
            fn set_generation(&mut self, generation: u16) {
                self.generation = generation;
            }
        }
    };
}
pub(super) use entry;

impl<H, T> Default for Arena<H, T> {
    fn default() -> Self {
        Self { entries: Vec::new(), vacant: Vec::new(), first: 0, below: None, stand_in: None }
    }
}

impl<H: Handle, T: Entry<Handle = H>> Arena<H, T> {
    #[inline]
    pub fn insert(&mut self, data: T) -> H {
        let handle = self.vacant.pop().map_or_else(|| self.beyond(0), H::from_key);
        self.put(handle, data);
        handle
    }

    /// The handle of the entry that is `count` places past the last.
    #[inline]
    pub fn beyond(&self, count: usize) -> H {
        let index = super::narrow(self.first as usize + self.entries.len() + count);
        H::from_key(Key { index, generation: NonZeroU16::MIN })
    }

    /// How far what is [appended](Self::append) next will move.
    pub fn end(&self) -> Distance<H> {
        Distance(self.beyond(0).key().index, PhantomData)
    }

    /// Takes the entries of `other`, which is no layer, after `adjust` has seen each.
    pub fn append(&mut self, mut other: Self, adjust: impl FnMut(&mut T)) {
        let distance = self.end();
        self.vacant.extend(other.vacant.iter().map(|&key| distance.of(H::from_key(key)).key()));
        other.entries.iter_mut().for_each(adjust);
        self.entries.append(&mut other.entries);
    }

    /// Makes room for `count` more entries.
    pub fn reserve(&mut self, count: usize) {
        self.entries.reserve(count);
    }

    /// Hands out the handles of new entries, which the caller must [`put`](Self::put) in the same order.
    pub fn free_places(&mut self) -> impl FnMut() -> H {
        let mut appended = 0;
        move || {
            self.vacant.pop().map(H::from_key).unwrap_or_else(|| {
                appended += 1;
                self.beyond(appended - 1)
            })
        }
    }

    /// Fills the entry of `handle`, which exists or comes next.
    #[inline]
    pub fn put(&mut self, handle: H, mut data: T) {
        let (place, generation) = self.locate(handle);
        data.set_generation(generation);
        match self.entries.get_mut(place) {
            Some(entry) => *entry = data,
            None => self.entries.push(data),
        }
    }

    /// Where among the entries `handle` points, which is past them if it is below, and its generation.
    #[inline]
    fn locate(&self, handle: H) -> (usize, u16) {
        let Key { index, generation } = handle.key();
        (index.wrapping_sub(self.first) as usize, generation.get())
    }

    /// Makes `handle` stale, and gives its data for the caller to take what that owns.
    pub fn remove(&mut self, handle: H) -> &mut T {
        let Key { index, generation } = handle.key();
        if self.own(handle).is_none() {
            self.refuse_change(handle);
        }
        // An entry that has run out of generations is retired, so that no old handle can match it.
        self.vacant.extend(generation.checked_add(1).map(|generation| Key { index, generation }));
        let entry = &mut self.entries[(index - self.first) as usize];
        entry.set_generation(0);
        entry
    }

    /// Makes `handle` stale but keeps its entry, or makes it good again.
    pub fn set_alive(&mut self, handle: H, is_alive: bool) {
        if !is_alive && self.own(handle).is_none() {
            self.refuse_change(handle);
        }
        let (place, generation) = self.locate(handle);
        self.entries[place].set_generation(if is_alive { generation } else { 0 });
    }

    pub fn len(&self) -> usize {
        self.entries.len() - self.vacant.len()
    }

    pub fn contains(&self, handle: H) -> bool {
        self.own(handle).is_some() || self.is_below(handle)
    }

    /// The handles of all entries but those below.
    pub fn handles(&self) -> impl Iterator<Item = H> {
        self.entries.iter().zip(self.first..).filter_map(|(entry, index)| {
            Some(H::from_key(Key { index, generation: NonZeroU16::new(entry.generation())? }))
        })
    }

    /// Makes an empty arena part of a layer, or lifts one off what is below.
    pub fn rest_on(&mut self, below: Option<Below<Self>>) {
        let below = below.map(Below::into_whole);
        if let Some(below) = &below {
            self.first = super::narrow(T::arena(below).entries.len());
        }
        self.below = below;
    }

    pub fn is_below(&self, handle: H) -> bool {
        self.below.as_ref().is_some_and(|below| T::arena(below).own(handle).is_some())
    }

    /// Makes `original`, which is below, name the entry of `copy`. This ends any earlier stand-in.
    pub fn stand_in(&mut self, original: H, copy: H) {
        self.stand_in = Some((original, copy));
    }

    fn copy_of(&self, handle: H) -> Option<H> {
        self.stand_in.filter(|(original, _)| original.key() == handle.key()).map(|(_, copy)| copy)
    }

    #[inline]
    fn own(&self, handle: H) -> Option<&T> {
        let (place, generation) = self.locate(handle);
        self.entries.get(place).filter(|entry| entry.generation() == generation)
    }

    /// It neither panics nor writes, so the optimiser lets the caller keep what it has read.
    #[cold]
    #[inline(never)]
    fn foreign(&self, handle: H) -> Option<&T> {
        match self.copy_of(handle) {
            Some(copy) => self.own(copy),
            None => T::arena(self.below.as_ref()?).own(handle),
        }
    }

    #[cold]
    #[inline(never)]
    fn foreign_mut(&mut self, handle: H) -> &mut T {
        let copy = self.copy_of(handle).unwrap_or_else(|| self.refuse_change(handle));
        &mut self[copy]
    }

    #[cold]
    fn refuse_change(&self, handle: H) -> ! {
        if self.is_below(handle) { read_only() } else { stale(H::NOUN) }
    }
}

impl<H: Handle, T: Entry<Handle = H>> Index<H> for Arena<H, T> {
    type Output = T;

    #[inline]
    fn index(&self, handle: H) -> &T {
        match self.own(handle) {
            Some(data) => data,
            None => self.foreign(handle).unwrap_or_else(|| stale(H::NOUN)),
        }
    }
}

impl<H: Handle, T: Entry<Handle = H>> IndexMut<H> for Arena<H, T> {
    #[inline]
    fn index_mut(&mut self, handle: H) -> &mut T {
        if self.own(handle).is_none() {
            return self.foreign_mut(handle);
        }
        let (place, _) = self.locate(handle);
        &mut self.entries[place]
    }
}

#[cold]
fn stale(noun: &str) -> ! {
    panic!("this {noun} was erased, or belongs to another context")
}
