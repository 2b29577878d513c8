//! Shape functions, their libraries, and the attribute `shape.lib` that names those.

use std::collections::HashSet;

use super::{FuncOp, FunctionLibraryOp, ShapeDialect};
use crate::attributes::{ArrayAttr, DictionaryAttr, StringAttr, SymbolRefAttr};
use crate::hooks::{OpSyntax, VerifyOpAttribute};
use crate::interfaces::{CallableOpInterface, FunctionOpInterface, parse_function, print_function};
use crate::text::{Parser, Printer, RegionOptions};
use crate::types::FunctionType;
use crate::{Attribute, Context, NamedAttribute, Operation, OperationState, Result, Trait};

impl CallableOpInterface for FuncOp {
    fn signature(&self, cx: &Context) -> FunctionType {
        self.function_type(cx)
    }
}

impl FunctionOpInterface for FuncOp {}

impl OpSyntax for FuncOp {
    fn parse(p: &mut Parser<'_>, state: &mut OperationState) -> Result {
        parse_function(p, state)
    }

    fn print(self, p: &mut Printer<'_>) {
        print_function(p, &self);
    }
}

impl FunctionLibraryOp {
    /// The function of this library that computes the shapes of the results of `op`.
    pub fn shape_function(self, cx: &Context, op: Operation) -> Option<FuncOp> {
        self.resolve_symbol_as(cx, self.mapping(cx).get(cx, op.name(cx))?)
    }
}

impl OpSyntax for FunctionLibraryOp {
    fn parse(p: &mut Parser<'_>, state: &mut OperationState) -> Result {
        let name = p.symbol_name()?;
        state.set_attribute(p.cx(), Self::SYM_NAME_ATTR, name);
        state.add_attributes(p.attr_dict_with_keyword()?).add_region(p.region(&[])?);
        p.expect("mapping")?;
        let mapping: DictionaryAttr = p.attribute_as()?;
        state.set_attribute(p.cx(), "mapping", mapping);
        Ok(())
    }

    fn print(self, p: &mut Printer<'_>) {
        let cx = p.cx();
        p.text(" ");
        p.symbol_name(self.sym_name(cx));
        p.attr_dict_with_keyword(*self, &[Self::SYM_NAME_ATTR, Self::MAPPING_ATTR]);
        p.text(" ");
        p.region(self.body(cx), RegionOptions::new().empty_block(true));
        p.text(" mapping ");
        p.attribute(self.mapping(cx));
    }
}

impl VerifyOpAttribute for ShapeDialect {
    fn verify_op_attribute(cx: &Context, op: Operation, attribute: NamedAttribute) -> Result {
        if attribute.name.as_str(cx) != "shape.lib" {
            return Ok(());
        }
        verify_libraries(cx, op, attribute.value)
            .map_err(|problem| op.location(cx).error(cx, problem))
    }
}

fn verify_libraries(cx: &Context, table: Operation, names: Attribute) -> Result<(), String> {
    if !table.has_trait(cx, Trait::SymbolTable) {
        return Err("shape.lib attribute may only be on op implementing SymbolTable".into());
    }
    if names.is::<SymbolRefAttr>(cx) {
        return match table.resolve_symbol(cx, names) {
            Some(library) if library.is::<FunctionLibraryOp>(cx) => Ok(()),
            Some(_) => Err(format!("{} required to be shape function library", names.display(cx))),
            None => Err(format!("shape function library {} not found", names.display(cx))),
        };
    }
    let names: ArrayAttr = names
        .cast(cx)
        .ok_or("only SymbolRefAttr or array of SymbolRefAttrs allowed as shape.lib attribute")?;
    let mut mapped = HashSet::new();
    for &name in names.values(cx) {
        if !name.is::<SymbolRefAttr>(cx) {
            return Err("only SymbolRefAttr allowed in shape.lib attribute array".into());
        }
        let Some(library) = table.resolve_symbol_as::<FunctionLibraryOp>(cx, name) else {
            return Err(format!("{} does not refer to FunctionLibraryOp", name.display(cx)));
        };
        if let Some(repeated) =
            library.mapping(cx).entries(cx).iter().find(|entry| !mapped.insert(entry.name))
        {
            let op = StringAttr::from_identifier(cx, repeated.name).display(cx);
            return Err(format!("only one op to shape mapping allowed, found multiple for `{op}`"));
        }
    }
    Ok(())
}
