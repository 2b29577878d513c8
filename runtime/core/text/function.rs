//! The syntax that functions share.

use super::{Argument, Delimiter, Parser, Printer, RegionOptions};
use crate::attributes::{ArrayAttr, DictionaryAttr, StringAttr, TypeAttr};
use crate::interfaces::function::{ARGUMENT_ATTRIBUTES, RESULT_ATTRIBUTES, dictionaries, entries};
use crate::interfaces::{FunctionOpInterface, Visibility};
use crate::types::FunctionType;
use crate::{NamedAttribute, OperationState, Region, Result, Type};

const NAME: &str = "sym_name";
const VISIBILITY: &str = "sym_visibility";
const TYPE: &str = "function_type";

/// A type in a signature, with its attributes.
type Annotated = (Type, Option<DictionaryAttr>);

/// Reads `private @name(%a: i32 {..}) -> (f32 {..}) attributes {..} { body }`, the syntax of `func.func`.
///
/// It is the whole of [`OpSyntax::parse`](crate::hooks::OpSyntax::parse) for an op with one region and the attributes
/// `sym_name`, `function_type`, `arg_attrs` and `res_attrs`.
pub fn parse_function(p: &mut Parser<'_>, state: &mut OperationState) -> Result {
    if let Some(visibility) = p.peek_keyword().and_then(Visibility::from_spelling) {
        p.keyword()?;
        state.set_attribute(p.cx(), VISIBILITY, StringAttr::new(p.cx(), visibility.spelling()));
    }
    let name = p.symbol_name()?;
    state.set_attribute(p.cx(), NAME, name);

    let (inputs, arguments) = parse_inputs(p)?;
    let results = match p.eat("->") {
        true if p.at("(") => p.comma_separated(Delimiter::Paren, parse_annotated)?,
        true => vec![(p.ty()?, None)],
        false => Vec::new(),
    };
    let start = p.offset();
    let attributes = p.attr_dict_with_keyword()?;
    let cx = p.cx();
    let is_given =
        |name: &&str| attributes.iter().any(|entry| entry.name.as_bytes(cx) == name.as_bytes());
    if let Some(name) = [VISIBILITY, NAME, TYPE].into_iter().find(is_given) {
        let message = format!(
            "'{name}' is an inferred attribute and should not be specified in the explicit attribute dictionary"
        );
        return Err(p.error_at(start, message));
    }
    state.add_attributes(attributes);

    let [input_types, result_types] =
        [&inputs, &results].map(|list| list.iter().map(|entry| entry.0).collect::<Vec<_>>());
    state.set_attribute(
        cx,
        TYPE,
        TypeAttr::new(cx, FunctionType::new(cx, &input_types, &result_types)),
    );
    for (name, list) in [(ARGUMENT_ATTRIBUTES, &inputs), (RESULT_ATTRIBUTES, &results)] {
        if list
            .iter()
            .any(|entry| entry.1.is_some_and(|attributes| !attributes.entries(cx).is_empty()))
        {
            let all = list
                .iter()
                .map(|entry| entry.1.unwrap_or_else(|| DictionaryAttr::new(cx, &[])).into());
            state.set_attribute(cx, name, ArrayAttr::new(cx, &all.collect::<Vec<_>>()));
        }
    }

    let start = p.offset();
    let body = match p.optional_region(&arguments)? {
        Some(body) if body.is_empty(p.cx()) => {
            return Err(p.error_at(start, "expected non-empty function body"));
        }
        Some(body) => body,
        None => Region::new(p.cx_mut()),
    };
    state.add_region(body);
    Ok(())
}

/// Either every input has a name or none has.
fn parse_inputs(p: &mut Parser<'_>) -> Result<(Vec<Annotated>, Vec<Argument>)> {
    let (mut arguments, mut is_named) = (Vec::new(), None);
    let inputs = p.comma_separated(Delimiter::Paren, |p| {
        match (*is_named.get_or_insert(p.at_operand()), p.at_operand()) {
            (true, true) => {
                let argument = p.argument_with_attributes()?;
                arguments.push(argument);
                Ok((argument.ty, argument.attributes))
            }
            (false, false) => {
                let input = parse_annotated(p)?;
                p.skip_location().map(|()| input)
            }
            (true, false) => Err(p.error("expected SSA identifier")),
            (false, true) => Err(p.error("expected type instead of SSA identifier")),
        }
    })?;
    Ok((inputs, arguments))
}

fn parse_annotated(p: &mut Parser<'_>) -> Result<Annotated> {
    let (ty, entries) = (p.ty()?, p.attr_dict()?);
    Ok((ty, (!entries.is_empty()).then(|| DictionaryAttr::new(p.cx(), &entries))))
}

/// Writes what [`parse_function`] reads.
pub fn print_function(p: &mut Printer<'_>, function: &dyn FunctionOpInterface) {
    let (cx, op) = (p.cx(), function.as_operation());
    let text = |name| Some(op.attribute(cx, name)?.cast::<StringAttr>(cx)?.identifier(cx));
    p.text(" ");
    if let Some(visibility) = text(VISIBILITY) {
        p.text(visibility.as_str(cx));
        p.text(" ");
    }
    p.symbol_name(text(NAME).map_or(&[][..], |name| name.as_bytes(cx)));

    let (signature, body) = (function.signature(cx), function.callable_region(cx));
    let annotated = |p: &mut Printer<'_>, ty: Type, attributes: &[NamedAttribute]| {
        p.ty(ty);
        p.attr_dict_entries(attributes.iter().copied());
    };
    let (inputs, results) =
        (dictionaries(cx, op, ARGUMENT_ATTRIBUTES), dictionaries(cx, op, RESULT_ATTRIBUTES));
    p.text("(");
    p.comma_separated(signature.inputs(cx).iter().enumerate(), |p, (index, &ty)| {
        match body.and_then(|body| body.arguments(cx).get(index)) {
            Some(&argument) => p.argument_with_attributes(argument, entries(cx, inputs, index)),
            None => annotated(p, ty, entries(cx, inputs, index)),
        }
    });
    p.text(")");
    if results
        .is_some_and(|all| (0..all.len()).any(|index| !entries(cx, results, index).is_empty()))
    {
        p.text(" -> (");
        p.comma_separated(signature.results(cx).iter().enumerate(), |p, (index, &ty)| {
            annotated(p, ty, entries(cx, results, index))
        });
        p.text(")");
    } else {
        p.optional_arrow_types(signature.results(cx).iter().copied());
    }
    p.attr_dict_with_keyword(op, &[NAME, VISIBILITY, TYPE, ARGUMENT_ATTRIBUTES, RESULT_ATTRIBUTES]);
    if let Some(body) = body {
        p.text(" ");
        p.region(body, RegionOptions::new().entry_arguments(false));
    }
}
