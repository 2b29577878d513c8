//! Functions.

use super::{CallableOpInterface, interface};
use crate::attributes::{ArrayAttr, DictionaryAttr};
use crate::def::{DialectCode, SignatureAttributeVerifier};
use crate::{Attribute, Context, NamedAttribute, Operation, Result};

pub(crate) const ARGUMENT_ATTRIBUTES: &str = "arg_attrs";
pub(crate) const RESULT_ATTRIBUTES: &str = "res_attrs";

/// A callable symbol with one region, which is its body, or is empty in a declaration.
///
/// The attributes of its arguments and results are in the arrays `arg_attrs` and `res_attrs`.
pub trait FunctionOpInterface: CallableOpInterface {
    /// The attributes of the argument at `index`.
    fn argument_attributes<'cx>(&self, cx: &'cx Context, index: usize) -> &'cx [NamedAttribute] {
        entries(cx, dictionaries(cx, self.as_operation(), ARGUMENT_ATTRIBUTES), index)
    }

    /// The attributes of the result at `index`.
    fn result_attributes<'cx>(&self, cx: &'cx Context, index: usize) -> &'cx [NamedAttribute] {
        entries(cx, dictionaries(cx, self.as_operation(), RESULT_ATTRIBUTES), index)
    }
}

interface!(FunctionOpInterface for Operation {
    fn verify(&self, cx: &Context) -> Result {
        let (op, signature) = (self.as_operation(), self.signature(cx));
        verify_attributes(cx, op, ARGUMENT_ATTRIBUTES, "argument", signature.inputs(cx).len(), |dialect| dialect.verify_argument_attribute)?;
        verify_attributes(cx, op, RESULT_ATTRIBUTES, "result", signature.results(cx).len(), |dialect| dialect.verify_result_attribute)?;
        let [body] = *op.regions(cx) else { return Err(op.error(cx, "expects one region")) };
        let Some(entry) = body.entry_block(cx) else { return Ok(()) };
        let inputs = signature.inputs(cx);
        if entry.arguments(cx).len() != inputs.len() {
            return Err(op.error(cx, format_args!("entry block must have {} arguments to match function signature", inputs.len())));
        }
        match entry.argument_types(cx).zip(inputs).enumerate().find(|(_, (found, wanted))| found != *wanted) {
            Some((index, (found, wanted))) => Err(op.error(cx, format_args!(
                "type of entry block argument #{index}('{}') must match the type of the corresponding argument in function signature('{}')",
                found.display(cx),
                wanted.display(cx),
            ))),
            None => Ok(()),
        }
    }
});

pub(crate) fn dictionaries<'cx>(
    cx: &'cx Context,
    op: Operation,
    name: &str,
) -> Option<&'cx [Attribute]> {
    Some(op.attribute(cx, name)?.cast::<ArrayAttr>(cx)?.values(cx))
}

pub(crate) fn entries<'cx>(
    cx: &'cx Context,
    dictionaries: Option<&[Attribute]>,
    index: usize,
) -> &'cx [NamedAttribute] {
    let dictionary = dictionaries.and_then(|all| all.get(index)?.cast::<DictionaryAttr>(cx));
    dictionary.map_or(&[], |dictionary| dictionary.entries(cx))
}

fn verify_attributes(
    cx: &Context,
    op: Operation,
    name: &str,
    noun: &str,
    count: usize,
    hook: fn(&DialectCode) -> Option<SignatureAttributeVerifier>,
) -> Result {
    let Some(all) = dictionaries(cx, op, name) else { return Ok(()) };
    if all.len() != count {
        return Err(op.error(cx, format_args!(
            "expects {noun} attribute array to have the same number of elements as the number of function {noun}s, got {}, but expected {count}",
            all.len(),
        )));
    }
    for (index, &attributes) in all.iter().enumerate() {
        let Some(dictionary) = attributes.cast::<DictionaryAttr>(cx) else {
            let found = attributes.display(cx);
            return Err(op.error(
                cx,
                format_args!(
                    "expects {noun} attribute dictionary to be a DictionaryAttr, but got `{found}`"
                ),
            ));
        };
        for &entry in dictionary.entries(cx) {
            if !entry.name.as_bytes(cx).contains(&b'.') {
                return Err(op.error(cx, format_args!("{noun}s may only have dialect attributes")));
            }
            cx.owners_of(entry)
                .filter_map(hook)
                .try_for_each(|verify| verify(cx, op, index, entry))?;
        }
    }
    Ok(())
}
