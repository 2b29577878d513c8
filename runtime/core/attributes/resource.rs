//! Constants whose data is kept out of line.

use std::hash::{Hash, Hasher};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering};

use super::{AttrData, Attribute};
use crate::intern::{Id, stored, views};
use crate::types::ShapedType;
use crate::{Context, Identifier};

views! { Attribute:
    /// `dense_resource<weights> : tensor<2xf32>`, whose data is at the end of the file.
    DenseResourceElementsAttr = |attribute, cx| {
        matches!(attribute.storage(cx), AttrData::DenseResource { .. })
    };
}

/// A name for data that is kept out of line. The name is unique in its context.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Resource(Id);

/// A resource's data, which a file gives after the attributes that use it.
pub(crate) struct Blob {
    pub alignment: u32,
    pub bytes: Vec<u8>,
}

pub(crate) struct ResourceData {
    key: Identifier,
    blob: OnceLock<Blob>,
    /// The last suffix that was tried for another resource that wanted this key.
    last_suffix: AtomicU32,
}

impl PartialEq for ResourceData {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl Eq for ResourceData {}

impl Hash for ResourceData {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key.hash(state);
    }
}

impl Resource {
    /// A resource with no data yet, named `key`, or `key_1` and so on if that is taken.
    pub fn declare(cx: &Context, key: &[u8]) -> Self {
        let resources = &cx.interned.resources;
        let named = |key: &[u8]| ResourceData {
            key: Identifier::from_bytes(cx, key),
            blob: OnceLock::new(),
            last_suffix: AtomicU32::new(0),
        };
        let mut id = resources.add_new(named(key));
        loop {
            if let Some(id) = id {
                return Self(id);
            }
            let first = resources.get(resources.intern(named(key)));
            let suffix = first.last_suffix.fetch_add(1, Ordering::Relaxed) + 1;
            id = resources.add_new(named(&[key, format!("_{suffix}").as_bytes()].concat()));
        }
    }

    pub fn key(self, cx: &Context) -> Identifier {
        cx.interned.resources.get(self.0).key
    }

    pub fn blob(self, cx: &Context) -> &OnceLock<Blob> {
        &cx.interned.resources.get(self.0).blob
    }
}

impl DenseResourceElementsAttr {
    /// The constant whose elements are `bytes`, under the name `key` (with a suffix if that is taken).
    ///
    /// # Panics
    /// If `alignment`, which is recorded for whoever loads the data, is not a power of two.
    #[track_caller]
    pub fn new(
        cx: &Context,
        ty: impl Into<ShapedType>,
        key: &str,
        bytes: Vec<u8>,
        alignment: u32,
    ) -> Self {
        assert!(alignment.is_power_of_two(), "an alignment is a power of two");
        let resource = Resource::declare(cx, key.as_bytes());
        resource.blob(cx).get_or_init(|| Blob { alignment, bytes });
        Self(Attribute::intern(cx, AttrData::DenseResource { ty: ty.into(), resource }))
    }

    /// The name of the data.
    pub fn key(self, cx: &Context) -> &str {
        self.resource(cx).key(cx).as_str(cx)
    }

    /// The data, unless the file left it out.
    pub fn bytes(self, cx: &Context) -> Option<&[u8]> {
        self.resource(cx).blob(cx).get().map(|blob| blob.bytes.as_slice())
    }

    fn resource(self, cx: &Context) -> Resource {
        stored!(self, cx, AttrData::DenseResource { resource, .. } => *resource)
    }
}

/// The `external_resources` of one owner. They mean nothing here, but a file keeps them.
pub(crate) struct ExternalResources {
    pub owner: Identifier,
    pub entries: Vec<(Identifier, ExternalValue)>,
}

pub(crate) enum ExternalValue {
    Bool(bool),
    String(Vec<u8>),
    Blob(Blob),
}
