//! The runtime's functions, which a schema names as text.

use std::hash::{Hash, Hasher};

use opgen_schema::{Decode, Input};

use super::{Function, classes, functions};
use crate::def::Linked;
use crate::{Attribute, Context, Type};

/// A function that compares and shows as its name.
#[derive(Clone, Copy)]
pub struct Named<F> {
    pub(super) name: &'static str,
    pub(super) code: F,
}

macro_rules! decode {
    ($($code:ty: $find:path;)*) => {$(
        impl Decode<Linked> for Named<$code> {
            fn decode(input: &mut Input<Linked>) -> Self {
                let name = input.read();
                Self { name, code: $find(name).unwrap_or_else(|| panic!("the runtime has no function `{name}`")) }
            }
        }
    )*};
}

decode! {
    Function: functions::named;
    fn(Type, &Context) -> bool: classes::of_types;
    fn(Attribute, &Context) -> bool: classes::of_attributes;
}

impl<F> PartialEq for Named<F> {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl<F> Eq for Named<F> {}

impl<F> Hash for Named<F> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}

impl<F> std::fmt::Debug for Named<F> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.name)
    }
}
