//! The tables that give equal types, attributes, locations and names one handle.
//!
//! They only grow, and an entry never moves, so a shared `Context` can add to them while
//! references into them are held. A composite entry holds handles, so hashing never recurses.

use std::sync::atomic::AtomicU32;

use rustc_hash::FxHashMap;

use crate::affine::ExprNode;
use crate::attributes::{AttrData, ExternalResources, ResourceData};
use crate::identifier::Spelling;
use crate::location::LocationData;
use crate::sync::{Cache, Flag, Table};
pub(crate) use crate::sync::{Id, id};
use crate::types::TypeData;
use crate::{Attribute, Element, Operation};

/// Everything that a context has interned.
pub(crate) struct Interned {
    pub identifiers: Table<Spelling>,
    pub types: Table<TypeData>,
    pub attributes: Table<AttrData>,
    /// Whether any of them is a string with a type. Until one is, the printer need not look for them.
    pub has_typed_string: Flag,
    /// Likewise, whether the verifier has met an op whose types are to be the same, and are only compatible.
    pub has_mixed_types: Flag,
    pub locations: Table<LocationData>,
    pub affine_exprs: Table<ExprNode>,
    pub resources: Table<ResourceData>,
    /// By the top operation of the file that held them.
    pub external_resources: FxHashMap<Operation, Vec<ExternalResources>>,
    /// What each closed expression of a table has built, by its address.
    pub constants: Cache<usize, Attribute>,
    /// How many distinct attributes have been made.
    pub distinct_count: AtomicU32,
    /// Whether any builtin type or attribute exists that the printer would give an alias. Until one does, or one of the
    /// samples may have one, the printer need not look for them.
    pub has_aliasable: Flag,
    /// One type or attribute of each def that has any, by the def's address.
    pub samples: Cache<usize, Element>,
}

impl Interned {
    pub fn add_sample<Def>(&self, def: &'static Def, sample: Element) {
        self.samples.id_of(std::ptr::from_ref(def).addr(), || sample);
    }
}

impl Default for Interned {
    fn default() -> Self {
        Self {
            identifiers: Table::seeded([]),
            types: Table::seeded(TypeData::seeds()),
            attributes: Table::seeded(AttrData::seeds()),
            has_typed_string: Flag::default(),
            has_mixed_types: Flag::default(),
            locations: Table::seeded([LocationData::Unknown]),
            affine_exprs: Table::seeded([]),
            resources: Table::seeded([]),
            external_resources: FxHashMap::default(),
            constants: Cache::default(),
            distinct_count: AtomicU32::new(0),
            has_aliasable: Flag::default(),
            samples: Cache::default(),
        }
    }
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
