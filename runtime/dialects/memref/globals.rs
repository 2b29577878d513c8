//! Memory that has a name.

use super::{GetGlobalOp, GlobalOp};
use crate::attributes::{ElementsAttr, FlatSymbolRefAttr, StringAttr, TypeAttr, UnitAttr};
use crate::dialects::shaped::DYNAMIC;
use crate::dialects::verifying::ensure;
use crate::hooks::{OpSyntax, Verify};
use crate::interfaces::{OpAsmOpInterface, SymbolUserOpInterface};
use crate::text::{Parser, Printer};
use crate::types::{MemRefType, RankedTensorType};
use crate::{Attribute, Builder, Context, OperationState, Result};

const STATIC_TYPE: &str = "type should be static shaped memref";
const INITIAL_VALUE: &str = "initial value should be a unit or elements attribute";

/// Reads what follows the `=` of a global of type `ty`.
fn parse_initial_value(p: &mut Parser<'_>, ty: MemRefType) -> Result<Attribute> {
    if p.eat("uninitialized") {
        return Ok(UnitAttr::new(p.cx()).into());
    }
    let tensor = RankedTensorType::try_new(p.cx(), ty.shape(p.cx()), ty.element_type(p.cx()), None);
    let value = p.attribute_of_type(tensor.map_err(|error| p.error(error))?)?;
    value
        .is::<ElementsAttr>(p.cx())
        .then_some(value)
        .ok_or_else(|| p.error_at(p.name_offset(), INITIAL_VALUE))
}

impl OpSyntax for GlobalOp {
    fn parse(p: &mut Parser<'_>, state: &mut OperationState) -> Result {
        if let Some(visibility) = p.optional_string()? {
            state.set_attribute(
                p.cx(),
                Self::SYM_VISIBILITY_ATTR,
                StringAttr::new(p.cx(), &visibility),
            );
        }
        if p.eat("constant") {
            state.set_attribute(p.cx(), Self::CONSTANT_ATTR, UnitAttr::new(p.cx()));
        }
        let (name, given) = (p.symbol_name()?, p.colon_type()?);
        let is_static = |ty: &MemRefType| !ty.shape(p.cx()).contains(&DYNAMIC);
        let Some(ty) = given.cast(p.cx()).filter(is_static) else {
            let given = given.display(p.cx());
            return Err(
                p.error_at(p.name_offset(), format_args!("{STATIC_TYPE}, but got '{given}'"))
            );
        };
        state.set_attribute(p.cx(), Self::SYM_NAME_ATTR, name);
        state.set_attribute(p.cx(), Self::TYPE_ATTR, TypeAttr::new(p.cx(), ty));
        if p.eat("=") {
            let value = parse_initial_value(p, ty)?;
            state.set_attribute(p.cx(), Self::INITIAL_VALUE_ATTR, value);
        }
        state.add_attributes(p.attr_dict()?);
        Ok(())
    }

    fn print(self, p: &mut Printer<'_>) {
        let cx = p.cx();
        if let Some(visibility) = self.sym_visibility(cx) {
            p.text(" ");
            p.string(visibility);
        }
        p.text(if self.constant(cx) { " constant " } else { " " });
        let name =
            self.attribute(cx, Self::SYM_NAME_ATTR).and_then(|name| name.cast::<StringAttr>(cx));
        p.symbol_name(name.map_or(&[][..], |name| name.identifier(cx).as_bytes(cx)));
        p.text(" : ");
        p.ty(self.r#type(cx));
        match self.initial_value(cx) {
            None => {}
            Some(value) if value.is::<UnitAttr>(cx) => p.text(" = uninitialized"),
            Some(value) => {
                p.text(" = ");
                p.attribute_without_type(value);
            }
        }
        let spelled = [
            Self::SYM_VISIBILITY_ATTR,
            Self::CONSTANT_ATTR,
            Self::SYM_NAME_ATTR,
            Self::TYPE_ATTR,
            Self::INITIAL_VALUE_ATTR,
        ];
        p.attr_dict(*self, &spelled);
    }
}

impl OpAsmOpInterface for GlobalOp {
    /// The custom form takes the initial value for a tensor with no encoding.
    fn needs_generic_form(&self, cx: &Context) -> bool {
        let value = self.initial_value(cx).and_then(|value| value.cast::<ElementsAttr>(cx));
        value.is_some_and(|value| {
            value.ty(cx).cast::<RankedTensorType>(cx).is_none_or(|ty| ty.encoding(cx).is_some())
        })
    }
}

impl Verify for GlobalOp {
    fn verify_op(self, cx: &Context) -> Result {
        let ty = self.r#type(cx);
        let (shape, element) = (ty.shape(cx), ty.element_type(cx));
        ensure(
            cx,
            *self,
            !shape.contains(&DYNAMIC),
            format_args!("{STATIC_TYPE}, but got '{}'", ty.display(cx)),
        )?;
        let Some(value) = self.initial_value(cx).filter(|value| !value.is::<UnitAttr>(cx)) else {
            return Ok(());
        };
        let Some(given) = value.cast::<ElementsAttr>(cx).map(|elements| elements.ty(cx)) else {
            return Err(
                self.error(cx, format_args!("{INITIAL_VALUE}, but got {}", value.display(cx)))
            );
        };
        ensure(
            cx,
            *self,
            given.element_type(cx) == element,
            format_args!(
                "initial value element expected to be of type '{}', but was of type '{}'",
                element.display(cx),
                given.element_type(cx).display(cx)
            ),
        )?;
        let given = given.shape(cx).unwrap_or_default();
        if given == shape {
            return Ok(());
        }
        let [shape, given] = [shape, given]
            .map(|sizes| sizes.iter().map(i64::to_string).collect::<Vec<_>>().join(", "));
        Err(self
            .error(cx, format_args!("initial value shape expected to be {shape} but was {given}")))
    }
}

impl GetGlobalOp {
    /// Creates the op that gives the memory of `global`.
    pub fn build_for(builder: &mut Builder<'_>, global: GlobalOp) -> Result<Self> {
        let cx = builder.cx();
        Self::build(
            builder,
            global.r#type(cx).into(),
            FlatSymbolRefAttr::new(cx, global.sym_name(cx)),
        )
    }

    /// The global that this op names.
    pub fn global(self, cx: &Context) -> Option<GlobalOp> {
        self.resolve_symbol_as(cx, self.name(cx))
    }
}

impl SymbolUserOpInterface for GetGlobalOp {
    fn verify_symbol_uses(&self, cx: &Context) -> Result {
        let name = self.name(cx).value(cx);
        let Some(global) = self.global(cx) else {
            return Err(
                self.error(cx, format_args!("'{name}' does not reference a valid global memref"))
            );
        };
        let (ours, theirs) = (self.result_type(cx), global.r#type(cx));
        ensure(
            cx,
            **self,
            ours == theirs,
            format_args!(
                "result type '{}' does not match type '{}' of the global memref @{name}",
                ours.display(cx),
                theirs.display(cx)
            ),
        )
    }
}
