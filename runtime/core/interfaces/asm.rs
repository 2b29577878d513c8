//! Readable names in printed IR.

use super::interface;
use crate::{
    AsAttribute, AsOperation, AsType, Attribute, Block, Context, Operation, Region, Type, Value,
};

/// Suggests names for what an operation defines. The generic form does not use them.
///
/// The printer replaces characters that a name cannot hold, and adds a suffix to a value's name if it is taken.
pub trait OpAsmOpInterface: AsOperation {
    /// Calls `name` for the results that should have one. The unnamed results after each share it, as `%name:2`.
    fn result_names(&self, _cx: &Context, _name: &mut dyn FnMut(Value, &str)) {}

    /// Calls `name` for the arguments of the blocks in `region` that should have one.
    fn block_argument_names(
        &self,
        _cx: &Context,
        _region: Region,
        _name: &mut dyn FnMut(Value, &str),
    ) {
    }

    /// Calls `name` for the blocks in the operation's regions that should have one. Those of a region must differ.
    fn block_names(&self, _cx: &Context, _name: &mut dyn FnMut(Block, &str)) {}

    /// What names all operations of this kind at once, if their names depend on their places among many.
    fn names_by_place(&self) -> Option<NamesByPlace> {
        None
    }

    /// Whether the custom form would lose something of this operation, which is then printed in generic form.
    fn needs_generic_form(&self, _cx: &Context) -> bool {
        false
    }
}

interface!(OpAsmOpInterface for Operation {});

/// Calls its last argument for results and arguments anywhere in an operation, which is the closest one that is
/// [isolated](crate::Trait::IsolatedFromAbove), or else all that is being printed.
pub type NamesByPlace = fn(&Context, Operation, &mut dyn FnMut(Value, &str));

/// Has the printer define a dialect's type once, as an alias, and refer to it by that.
pub trait OpAsmTypeInterface: AsType {
    /// The name after `!`, or `None` to write this type in full. The printer numbers names that are taken.
    fn alias(&self, cx: &Context) -> Option<String>;
}

interface!(OpAsmTypeInterface for Type {});

/// Has the printer define a dialect's attribute once, as an alias, and refer to it by that.
pub trait OpAsmAttrInterface: AsAttribute {
    /// The name after `#`, or `None` to write this attribute in full. The printer numbers names that are taken.
    fn alias(&self, cx: &Context) -> Option<String>;
}

interface!(OpAsmAttrInterface for Attribute {});
