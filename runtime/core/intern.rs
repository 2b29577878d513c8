//! The tables that give equal types, attributes, locations and names one handle.
//!
//! They only grow, and an entry never moves, so a shared `Context` can add to them while
//! references into them are held. A composite entry holds handles, so hashing never recurses.

use std::borrow::Borrow;
use std::cell::{Cell, RefCell};
use std::hash::{BuildHasher, Hash};
use std::num::NonZeroU32;

use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::affine::ExprNode;
use crate::attributes::{AttrData, ExternalResources, ResourceData};
use crate::identifier::Spelling;
use crate::location::LocationData;
use crate::types::TypeData;
use crate::{Attribute, Operation};

/// The position of an entry in its table, counted from one so that handles have a niche.
pub(crate) type Id = NonZeroU32;

/// The id of the entry at `index`.
pub(crate) const fn id(index: usize) -> Id {
    assert!(index < u32::MAX as usize, "a context holds fewer than 2^32 entries of a kind");
    Id::MIN.saturating_add(index as u32)
}

/// Everything that a context has interned.
pub(crate) struct Interned {
    pub identifiers: Table<Spelling>,
    pub types: Table<TypeData>,
    pub attributes: Table<AttrData>,
    pub locations: Table<LocationData>,
    pub affine_exprs: Table<ExprNode>,
    pub resources: Table<ResourceData>,
    /// By the top operation of the file that held them.
    pub external_resources: FxHashMap<Operation, Vec<ExternalResources>>,
    /// What each closed expression of a table has built, by its address.
    pub constants: RefCell<FxHashMap<usize, Attribute>>,
    /// How many distinct attributes have been made.
    pub distinct_count: Cell<u32>,
    /// Whether any type or attribute exists that the printer would give an alias. Until one does,
    /// the printer need not look for them.
    pub has_aliasable: Cell<bool>,
}

impl Default for Interned {
    fn default() -> Self {
        Self {
            identifiers: Table::seeded([]),
            types: Table::seeded(TypeData::seeds()),
            attributes: Table::seeded(AttrData::seeds()),
            locations: Table::seeded([LocationData::Unknown]),
            affine_exprs: Table::seeded([]),
            resources: Table::seeded([]),
            external_resources: FxHashMap::default(),
            constants: RefCell::default(),
            distinct_count: Cell::new(0),
            has_aliasable: Cell::new(false),
        }
    }
}

/// A set of values, each with a fixed id and address.
pub(crate) struct Table<T> {
    entries: boxcar::Vec<T>,
    /// Each id beside its hash, so that growing never reads an entry, however large.
    index: RefCell<HashTable<(Id, u32)>>,
}

impl<T: Hash + Eq> Table<T> {
    fn seeded(seeds: impl IntoIterator<Item = T>) -> Self {
        let table = Self { entries: boxcar::Vec::new(), index: RefCell::default() };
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
        self.find(hash, &value).unwrap_or_else(|| self.insert(hash, value))
    }

    /// Interns by a borrowed key, and calls `make` only if the key is new.
    pub fn intern_with<K: Hash + Eq + ?Sized>(&self, key: &K, make: impl FnOnce() -> T) -> Id
    where
        T: Borrow<K>,
    {
        let hash = short_hash(key);
        self.find(hash, key).unwrap_or_else(|| self.insert(hash, make()))
    }

    pub fn lookup<K: Hash + Eq + ?Sized>(&self, key: &K) -> Option<Id>
    where
        T: Borrow<K>,
    {
        self.find(short_hash(key), key)
    }

    fn find<K: Eq + ?Sized>(&self, hash: u32, key: &K) -> Option<Id>
    where
        T: Borrow<K>,
    {
        let is_key = |&(id, known): &(Id, u32)| known == hash && self.get(id).borrow() == key;
        self.index.borrow().find(spread(hash), is_key).map(|&(id, _)| id)
    }

    fn insert(&self, hash: u32, value: T) -> Id {
        let id = id(self.entries.push(value));
        self.index.borrow_mut().insert_unique(spread(hash), (id, hash), |entry| spread(entry.1));
        id
    }
}

fn short_hash<K: Hash + ?Sized>(key: &K) -> u32 {
    let hash = FxBuildHasher.hash_one(key);
    (hash ^ (hash >> 32)) as u32
}

/// The hash table reads both ends of a 64-bit hash.
fn spread(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

/// Declares views of an interned handle, each with the test that admits a handle to it.
macro_rules! views {
    ($handle:ident: $($(#[$doc:meta])* $view:ident = |$this:pat_param, $cx:pat_param| $test:expr;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
        pub struct $view(pub(crate) $handle);

        impl $crate::View for $view {
            type Handle = $handle;

            #[inline]
            fn cast_from($cx: &$crate::Context, handle: $handle) -> Option<Self> {
                let $this = handle;
                $test.then_some(Self(handle))
            }
        }

        impl std::ops::Deref for $view {
            type Target = $handle;

            fn deref(&self) -> &$handle {
                &self.0
            }
        }

        impl From<$view> for $handle {
            fn from(view: $view) -> Self {
                view.0
            }
        }
    )*};
}

/// Reads the storage behind a view, whose kind was checked when the view was made.
macro_rules! stored {
    ($view:expr, $cx:expr, $pattern:pat => $value:expr) => {
        match $view.storage($cx) {
            $pattern => $value,
            _ => panic!("the handle belongs to another context"),
        }
    };
}

pub(crate) use {stored, views};
