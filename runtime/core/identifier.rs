//! Interned names.

use std::borrow::Borrow;
use std::hash::{Hash, Hasher};

use crate::Context;
use crate::intern::Id;

/// An interned name or string. As in MLIR, it may hold any bytes.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Identifier(pub(crate) Id);

impl Identifier {
    /// Interns `text`.
    pub fn new(cx: &Context, text: &str) -> Self {
        Self::from_bytes(cx, text.as_bytes())
    }

    /// Interns `bytes`, which need not be UTF-8.
    pub fn from_bytes(cx: &Context, bytes: &[u8]) -> Self {
        Self(cx.interned.identifiers.intern_with(bytes, || Spelling::new(bytes)))
    }

    /// The identifier for `text`, if there already is one.
    pub fn lookup(cx: &Context, text: &str) -> Option<Self> {
        cx.interned.identifiers.lookup(text.as_bytes()).map(Self)
    }

    /// The text, with U+FFFD in place of any bytes that are not UTF-8.
    #[inline]
    pub fn as_str(self, cx: &Context) -> &str {
        match cx.interned.identifiers.get(self.0) {
            Spelling::Text(text) => text,
            Spelling::Bytes(bytes) => &bytes.lossy,
        }
    }

    /// The exact bytes.
    #[inline]
    pub fn as_bytes(self, cx: &Context) -> &[u8] {
        cx.interned.identifiers.get(self.0).borrow()
    }
}

#[derive(PartialEq, Eq)]
pub(crate) enum Spelling {
    Text(Box<str>),
    Bytes(Box<NonUtf8>),
}

#[derive(PartialEq, Eq)]
pub(crate) struct NonUtf8 {
    exact: Box<[u8]>,
    lossy: Box<str>,
}

impl Spelling {
    fn new(bytes: &[u8]) -> Self {
        match str::from_utf8(bytes) {
            Ok(text) => Self::Text(text.into()),
            Err(_) => {
                let lossy = String::from_utf8_lossy(bytes).into();
                Self::Bytes(Box::new(NonUtf8 { exact: bytes.into(), lossy }))
            }
        }
    }
}

impl Borrow<[u8]> for Spelling {
    #[inline]
    fn borrow(&self) -> &[u8] {
        match self {
            Self::Text(text) => text.as_bytes(),
            Self::Bytes(bytes) => &bytes.exact,
        }
    }
}

impl Hash for Spelling {
    fn hash<H: Hasher>(&self, state: &mut H) {
        <[u8]>::hash(self.borrow(), state);
    }
}
