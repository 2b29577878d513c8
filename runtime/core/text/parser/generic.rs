//! The generic form: `"name"(operands)[successors] <properties> (regions) {attributes} : type`.

use super::{Delimiter, Operand, Parser};
use crate::attributes::DictionaryAttr;
use crate::def::slots;
use crate::def::{OpDef, Trait};
use crate::ir::{OpName, dialect_of};
use crate::types::FunctionType;
use crate::{Attribute, OperationState, Result};

impl Parser<'_> {
    pub(super) fn generic_name(&mut self) -> Result<OpName> {
        let name = self
            .token
            .string()
            .ok_or_else(|| self.syntax_error("operation name is not valid UTF-8"))?;
        if name.is_empty() {
            return Err(self.syntax_error("empty operation name is invalid"));
        }
        if name.contains('\0') {
            return Err(self.syntax_error("null character not allowed in operation name"));
        }
        self.bump();
        let cx = self.cx();
        let found = OpName::new(cx, &name);
        if found.registered(cx).is_none()
            && !cx.allows_unregistered_dialects()
            && !cx.allows_unknown_operations(dialect_of(&name))
            && cx.dialect(dialect_of(&name)).is_none_or(|dialect| dialect.is_partial())
        {
            return Err(self.syntax_error(
                "operation being parsed with an unregistered dialect. If this is intended, please use \
                 -allow-unregistered-dialect with the MLIR tool used",
            ).about_unknown(&name));
        }
        Ok(found)
    }

    pub(super) fn generic_body(
        &mut self,
        name_offset: usize,
        state: &mut OperationState,
    ) -> Result {
        let custom_op = self.custom_op.take();
        let (operands, properties) = self.before_regions(state)?;
        if self.eat("(") {
            loop {
                state.add_region(self.region(&[])?);
                if !self.eat(",") {
                    break;
                }
            }
            self.expect_or(")", "expected ')' to end region list")?;
        }
        self.after_regions(state, &operands)?;
        self.custom_op = custom_op;
        self.settle_attributes(state, name_offset)?;
        match (state.def, properties) {
            (Some(def), Some(properties)) => {
                self.settle_properties(def, state, properties, name_offset)?
            }
            _ => state.properties = properties,
        }
        Ok(())
    }

    fn before_regions(
        &mut self,
        state: &mut OperationState,
    ) -> Result<(Vec<Operand>, Option<Attribute>)> {
        self.expect_or("(", "expected '(' to start operand list")?;
        let operands = self.operands(Delimiter::None)?;
        self.expect_or(")", "expected ')' to end operand list")?;
        if self.at("[") {
            if state.def.is_some_and(|def| !def.has_trait(Trait::Terminator)) {
                return Err(self.syntax_error("successors in non-terminator"));
            }
            self.bump();
            if self.at("]") {
                return Err(self.wrong_token("expected list element"));
            }
            state.successors = self.comma_separated(Delimiter::None, Self::successor)?.into();
            self.expect_or("]", "expected ',' or ']'")?;
        }
        if !self.eat("<") {
            return Ok((operands, None));
        }
        let properties = self.attribute()?;
        self.expect_or(">", "expected '>' to close properties")?;
        Ok((operands, Some(properties)))
    }

    fn after_regions(&mut self, state: &mut OperationState, operands: &[Operand]) -> Result {
        state.attributes = self.attr_dict()?;
        self.expect_or(":", "expected ':' followed by operation type")?;
        let start = self.offset();
        let ty = self.ty()?.cast::<FunctionType>(self.cx());
        let ty = ty.ok_or_else(|| self.syntax_error_at(start, "expected function type"))?;
        let (wanted, found) = (operands.len(), ty.inputs(self.cx()).len());
        if wanted != found {
            let plural = if wanted == 1 { "" } else { "s" };
            return Err(self.syntax_error_at(
                start,
                format_args!("expected {wanted} operand type{plural} but had {found}"),
            ));
        }
        for (index, &operand) in operands.iter().enumerate() {
            state.operands.push(self.resolve(operand, ty.inputs(self.cx())[index])?);
        }
        state.add_results(ty.results(self.cx()).iter().copied());
        Ok(())
    }

    /// Fills the slots from the dictionary between `<` and `>`.
    pub(crate) fn settle_properties(
        &self,
        def: &OpDef,
        state: &mut OperationState,
        properties: Attribute,
        name_offset: usize,
    ) -> Result {
        let cx = self.cx();
        let invalid = |why: &str| {
            let message =
                format!("invalid properties {} for op {}: {why}", properties.display(cx), def.name);
            self.syntax_error_at(name_offset, message)
        };
        if def.slots.is_empty() {
            return Err(invalid("this operation does not support properties"));
        }
        let dictionary = properties.cast::<DictionaryAttr>(cx);
        for entry in dictionary
            .ok_or_else(|| invalid("expected DictionaryAttr to set properties"))?
            .entries(cx)
        {
            let slot = state
                .name
                .registered(cx)
                .and_then(|kind| kind.slot_named(entry.name))
                .or_else(|| state.inherent_slot(cx, entry.name));
            match slot {
                Some(slot) => {
                    let value = slots::convert(&def.slots[slot], cx, entry.value)
                        .map_err(|why| invalid(&why))?;
                    let value = slots::normalize(&def.slots[slot], cx, value);
                    if state.slots[slot].is_some_and(|known| Some(known) != value) {
                        return Err(invalid(&format!(
                            "it has two values for '{}'",
                            entry.name.as_str(cx)
                        )));
                    }
                    state.slots[slot] = value;
                }
                // MLIR accepts these, and drops them in silence.
                None => {
                    let name = entry.name.as_str(cx);
                    return Err(invalid(&format!("it has no property '{name}'")));
                }
            }
        }
        Ok(())
    }
}
