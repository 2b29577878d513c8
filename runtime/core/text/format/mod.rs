//! The interpreters of formats. One program both reads and writes its op, type or attribute.

mod built_in;
mod codec;
mod data;
mod directive;
mod parse;
mod print;
mod resolve;
mod typed_strings;

pub(crate) use built_in::built_in;
pub use directive::{Directive, FieldList, Fields};

use crate::def::{Linked, Step};

type Custom = opgen_schema::Custom<Linked>;
type DataStep = opgen_schema::DataStep<Linked>;
type Entry = opgen_schema::Entry<Linked>;
type Group = opgen_schema::Group<Linked>;
type OpFormat = opgen_schema::OpFormat<Linked>;
type Part = opgen_schema::Part<Linked>;
