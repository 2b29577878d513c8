//! The cells and tables that let threads share a context.

use std::borrow::Borrow;
use std::hash::{BuildHasher, Hash, Hasher};
use std::num::NonZeroU32;
use std::ops::{Deref, DerefMut};
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use rustc_hash::FxBuildHasher;

/// A part of a context that its workers see too. It can be changed while there are none.
#[derive(Default)]
pub(crate) struct Shared<T> {
    value: Arc<T>,
    /// How often it has been lent for a change.
    pub changes: u64,
}

impl<T> Shared<T> {
    pub fn new(value: T) -> Self {
        Self { value: Arc::new(value), changes: 0 }
    }
}

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self { value: Arc::clone(&self.value), changes: self.changes }
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T> DerefMut for Shared<T> {
    fn deref_mut(&mut self) -> &mut T {
        self.changes += 1;
        Arc::get_mut(&mut self.value).expect(
            "a parser's hook, or work on an isolated operation, cannot change the rest of the context: register dialects \
             before it starts",
        )
    }
}

/// A `Cell<bool>` for threads. Whoever reads a value also sees what was written before it was set.
#[derive(Default)]
pub(crate) struct Flag(AtomicBool);

impl Flag {
    #[inline]
    pub fn get(&self) -> bool {
        self.0.load(Acquire)
    }

    #[inline]
    pub fn set(&self, value: bool) {
        self.0.store(value, Release);
    }

    /// Sets it, but writes nothing if it is set, which would take the cache line from the other threads that read it.
    #[inline]
    pub fn raise(&self) {
        if !self.get() {
            self.set(true);
        }
    }
}

/// Locks `mutex`. No lock here is held while its data is half changed, so a panic elsewhere spoils nothing.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The position of an entry in its table, counted from one so that handles have a niche.
pub(crate) type Id = NonZeroU32;

/// The id of the entry at `index`.
pub(crate) const fn id(index: usize) -> Id {
    assert!(index < u32::MAX as usize, "a context holds fewer than 2^32 entries of a kind");
    Id::MIN.saturating_add(index as u32)
}

/// A set of values, each with a fixed id and address.
///
/// Most interning finds what is there already, so a search takes no lock and writes nothing. Only adding does.
pub(crate) struct Table<T> {
    entries: boxcar::Vec<T>,
    /// Each index is twice the size of the one before, which stays because a thread may still be searching it.
    indexes: [OnceLock<Index>; 28],
    newest: AtomicUsize,
    adding: Mutex<()>,
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self {
            entries: boxcar::Vec::new(),
            indexes: Default::default(),
            newest: AtomicUsize::new(0),
            adding: Mutex::new(()),
        }
    }
}

impl<T: Hash + Eq> Table<T> {
    pub fn seeded(seeds: impl IntoIterator<Item = T>) -> Self {
        let table = Self::default();
        for seed in seeds {
            table.intern(seed);
        }
        table
    }

    #[inline]
    pub fn get(&self, id: Id) -> &T {
        self.entries.get(id.get() as usize - 1).expect("the handle belongs to another context")
    }

    pub fn intern(&self, value: T) -> Id {
        let hash = short_hash(&value);
        self.find(hash, &value).unwrap_or_else(|| self.insert(hash, value).0)
    }

    /// Like [`intern`](Self::intern), but calls `meet` with the id of a value that is new.
    pub fn intern_meeting(&self, value: T, meet: impl FnOnce(Id)) -> Id {
        let hash = short_hash(&value);
        self.find(hash, &value).unwrap_or_else(|| {
            let (id, _) = self.insert(hash, value);
            meet(id);
            id
        })
    }

    /// Interns by a borrowed key, and calls `make` only if the key is new.
    pub fn intern_with<K: Hash + Eq + ?Sized>(&self, key: &K, make: impl FnOnce() -> T) -> Id
    where
        T: Borrow<K>,
    {
        let hash = short_hash(key);
        self.find(hash, key).unwrap_or_else(|| self.insert(hash, make()).0)
    }

    /// Adds `value`, unless an equal one is there.
    pub fn add_new(&self, value: T) -> Option<Id> {
        let (id, is_new) = self.insert(short_hash(&value), value);
        is_new.then_some(id)
    }

    pub fn lookup<K: Hash + Eq + ?Sized>(&self, key: &K) -> Option<Id>
    where
        T: Borrow<K>,
    {
        self.find(short_hash(key), key)
    }

    #[inline]
    fn find<K: Eq + ?Sized>(&self, hash: u32, key: &K) -> Option<Id>
    where
        T: Borrow<K>,
    {
        let index = self.indexes[self.newest.load(Acquire)].get()?;
        index.probe(hash, |id| self.get(id).borrow() == key).ok()
    }

    /// Also says whether `value` is new. Another thread may have added it since the caller looked.
    fn insert(&self, hash: u32, value: T) -> (Id, bool) {
        let _adding = lock(&self.adding);
        match self.index_with_room().probe(hash, |id| *self.get(id) == value) {
            Ok(id) => (id, false),
            Err(slot) => {
                let id = id(self.entries.push(value));
                slot.store(u64::from(hash) << 32 | u64::from(id.get()), Release);
                (id, true)
            }
        }
    }

    fn index_with_room(&self) -> &Index {
        let newest = self.newest.load(Relaxed);
        let index = self.indexes[newest].get_or_init(|| Index::with_slots(64));
        if self.entries.count() < index.0.len() / 4 * 3 {
            return index;
        }
        let larger = self.indexes[newest + 1].get_or_init(|| index.doubled());
        self.newest.store(newest + 1, Release);
        larger
    }
}

/// An open hash table. A slot is zero, or holds an id below its hash, so that growing never reads an entry.
struct Index(Box<[AtomicU64]>);

impl Index {
    fn with_slots(count: usize) -> Self {
        Self((0..count).map(|_| AtomicU64::new(0)).collect())
    }

    /// The id with this hash that `is_wanted` accepts, or else the empty slot where it belongs.
    #[inline]
    fn probe(&self, hash: u32, is_wanted: impl Fn(Id) -> bool) -> Result<Id, &AtomicU64> {
        let mut place = hash as usize;
        loop {
            let slot = &self.0[place & (self.0.len() - 1)];
            let content = slot.load(Acquire);
            match Id::new(content as u32) {
                None => return Err(slot),
                Some(id) if (content >> 32) as u32 == hash && is_wanted(id) => return Ok(id),
                Some(_) => place = place.wrapping_add(1),
            }
        }
    }

    fn doubled(&self) -> Self {
        let larger = Self::with_slots(self.0.len() * 2);
        for content in self.0.iter().map(|slot| slot.load(Relaxed)).filter(|&content| content != 0)
        {
            if let Err(slot) = larger.probe((content >> 32) as u32, |_| false) {
                slot.store(content, Relaxed);
            }
        }
        larger
    }
}

fn short_hash<K: Hash + ?Sized>(key: &K) -> u32 {
    // Linear probing needs well-mixed bits, and the top half of this product depends on all of the hash.
    (FxBuildHasher.hash_one(key).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as u32
}

/// A map that threads can add to, for what an [extension](crate::Context::extension) or a pattern has worked out
/// already. Reading it takes no lock, so they do not slow each other.
///
/// ```
/// let lengths = opgen_runtime::Cache::default();
/// assert_eq!(lengths.get("four"), None);
/// assert_eq!(lengths.get_or_insert_with("four", || 4), &4);
/// assert_eq!(lengths.get_or_insert_with("four", || 5), &4);
/// ```
pub struct Cache<K, V>(Table<Keyed<K, V>>);

impl<K, V> std::fmt::Debug for Cache<K, V> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Cache").finish_non_exhaustive()
    }
}

impl<K, V> Default for Cache<K, V> {
    fn default() -> Self {
        Self(Table::default())
    }
}

impl<K: Copy + Hash + Eq, V> Cache<K, V> {
    /// The value for `key`, if there is one yet.
    #[inline]
    pub fn get(&self, key: K) -> Option<&V> {
        self.0.lookup(&key).map(|id| self.at(id))
    }

    /// The value for `key`, which `make` gives if there is none yet. Of two threads that make one, both get the first.
    pub fn get_or_insert_with(&self, key: K, make: impl FnOnce() -> V) -> &V {
        self.at(self.id_of(key, make))
    }

    pub(crate) fn id_of(&self, key: K, make: impl FnOnce() -> V) -> Id {
        self.0.intern_with(&key, || Keyed(key, make()))
    }

    #[inline]
    pub(crate) fn at(&self, id: Id) -> &V {
        &self.0.get(id).1
    }

    pub(crate) fn at_mut(&mut self, id: Id) -> &mut V {
        &mut self.0.entries.get_mut(id.get() as usize - 1).expect("the id is of this cache").1
    }

    pub(crate) fn ids(&self) -> impl Iterator<Item = Id> + use<K, V> {
        (0..self.0.entries.count()).map(id)
    }
}

/// A value that compares as its key does.
struct Keyed<K, V>(K, V);

impl<K, V> Borrow<K> for Keyed<K, V> {
    fn borrow(&self) -> &K {
        &self.0
    }
}

impl<K: Eq, V> PartialEq for Keyed<K, V> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<K: Eq, V> Eq for Keyed<K, V> {}

impl<K: Hash, V> Hash for Keyed<K, V> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

#[cfg(test)]
mod tests {
    use super::Table;

    #[test]
    fn threads_that_intern_the_same_values_agree_on_their_ids() {
        let table = Table::<u32>::default();
        let intern_all = || (0..20_000).map(|value| table.intern(value)).collect::<Vec<_>>();
        let ids = std::thread::scope(|scope| {
            [(); 4].map(|()| scope.spawn(intern_all)).map(|thread| thread.join().unwrap())
        });
        assert!(ids.iter().all(|theirs| *theirs == ids[0]));
        assert!(ids[0].iter().map(|&id| *table.get(id)).eq(0..20_000));
        assert_eq!(table.entries.count(), 20_000);
    }
}
