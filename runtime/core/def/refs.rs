//! How the parts of a linked schema name each other, and how numbers in its bytes become those names.

use opgen_schema::{Decodable, Decode, Input, Refs};

use super::expr::{Expr, Function, Named};
use super::{DataDef, EnumDef, Hole};
use crate::{Attribute, Context, Type};

/// The references of a schema that the runtime interprets.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Linked {}

impl Refs for Linked {
    type Text = &'static str;
    type Summary = &'static str;
    type Expr = Expr;
    type Data = &'static DataDef;
    type Enum = &'static EnumDef;
    type Interface = &'static str;
    type Function = Named<Function>;
    type TypeClass = Named<fn(Type, &Context) -> bool>;
    type AttributeClass = Named<fn(Attribute, &Context) -> bool>;
    type Hook = &'static Hole;
    type Helper = &'static Hole;
    type Rust = &'static Hole;
    type Tables = Tables;
}

impl Decodable for Linked {}

/// What the numbers stand for.
#[derive(Clone, Copy, Default)]
pub struct Tables {
    pub data: &'static [&'static DataDef],
    pub holes: &'static [Hole],
    pub enums: &'static [EnumDef],
}

impl Decode<Linked> for &'static DataDef {
    fn decode(input: &mut Input<Linked>) -> Self {
        input.tables.data[input.read::<usize>()]
    }
}

impl Decode<Linked> for &'static Hole {
    fn decode(input: &mut Input<Linked>) -> Self {
        &input.tables.holes[input.read::<usize>()]
    }
}

impl Decode<Linked> for &'static EnumDef {
    fn decode(input: &mut Input<Linked>) -> Self {
        &input.tables.enums[input.read::<usize>()]
    }
}
