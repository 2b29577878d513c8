//! The `complex` dialect: arithmetic on complex numbers.

crate::include_dialect!("complex");

mod simplify;

use crate::attributes::{ArrayAttr, FloatAttr, IntegerAttr};
use crate::hooks::{Syntax, Verify, VerifyParameters};
use crate::interfaces::OpAsmOpInterface;
use crate::text::{Parser, Printer};
use crate::types::{ComplexType, FloatType};
use crate::{Attribute, Builder, Context, Invalid, Result, Type, Value};

impl Syntax for NumberAttr {
    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        let start = p.offset();
        p.expect("<")?;
        let part = p.colon_type()?;
        if !part.is::<FloatType>(p.cx()) {
            return Err(p.error_at(start, PART_IS_FLOAT));
        }
        let mut read = |after: &str| {
            let at = p.offset();
            let number = p.attribute_of_type(part)?.cast::<FloatAttr>(p.cx());
            let number = number.ok_or_else(|| p.error_at(at, "expected floating point literal"))?;
            p.expect(after).map(|()| number)
        };
        let (real, imag) = (read(",")?, read(">")?);
        let ty = ComplexType::new(p.cx(), part).into();
        Self::try_new(p.cx(), real, imag, Some(ty)).map_err(|error| p.error_at(start, error))
    }

    fn print(&self, p: &mut Printer<'_>) {
        let (real, imag) = (self.real(p.cx()), self.imag(p.cx()));
        p.text("<:");
        p.ty(real.ty(p.cx()));
        p.text(" ");
        p.comma_separated([real, imag], |p, part| p.attribute_without_type(part));
        p.text(">");
    }
}

const PART_IS_FLOAT: &str = "element type of the complex attribute must be float like type.";

impl VerifyParameters for NumberAttr {
    fn verify_parameters(self, cx: &Context) -> Result<(), Invalid> {
        let Some(ty) = self.r#type(cx).cast::<ComplexType>(cx) else {
            return Err(Invalid::new("complex attribute must be a complex type."));
        };
        if !ty.element_type(cx).is::<FloatType>(cx) {
            return Err(Invalid::new(PART_IS_FLOAT));
        }
        for (name, part) in [("real", self.real(cx)), ("imag", self.imag(cx))] {
            if part.ty(cx) != ty.element_type(cx) {
                return Err(Invalid::new(format_args!(
                    "type doesn't match the type implied by its `{name}` value"
                )));
            }
        }
        Ok(())
    }
}

impl ConstantOp {
    /// Creates a constant whose parts are of the float type `part`, rounding them to it.
    pub fn build_float(
        builder: &mut Builder<'_>,
        part: Type,
        real: f64,
        imag: f64,
    ) -> Result<Self> {
        let cx = builder.cx();
        let parts = [real, imag].map(|number| FloatAttr::new(cx, part, number).into());
        Self::build(builder, ComplexType::new(cx, part).into(), ArrayAttr::new(cx, &parts))
    }
}

impl OpAsmOpInterface for ConstantOp {
    fn result_names(&self, cx: &Context, name: &mut dyn FnMut(Value, &str)) {
        name(self.complex(cx), "cst");
    }
}

fn number_type(cx: &Context, number: Attribute) -> Option<Type> {
    let integer = || number.cast::<IntegerAttr>(cx).map(|integer| integer.ty(cx));
    number.cast::<FloatAttr>(cx).map(|float| float.ty(cx)).or_else(integer)
}

impl Verify for ConstantOp {
    fn verify_op(self, cx: &Context) -> Result {
        let &[real, imag] = self.value(cx).values(cx) else {
            return Err(self.error(
                cx,
                "requires 'value' to be a complex constant, represented as array of two values",
            ));
        };
        let (Some(real), Some(imag)) = (number_type(cx, real), number_type(cx, imag)) else {
            return Err(
                self.error(cx, "requires attribute's elements to be float or integer attributes")
            );
        };
        let part = self.complex_type(cx).element_type(cx);
        if [real, imag] == [part; 2] {
            return Ok(());
        }
        let (found, part) = (Type::quoted(cx, [real, imag]), part.display(cx));
        Err(self.error(cx, format_args!(
            "requires attribute's element types ({found}) to match the element type of the op's return type ('{part}')"
        )))
    }
}

impl Verify for BitcastOp {
    fn verify_op(self, cx: &Context) -> Result {
        let (from, to) = (self.operand(cx).ty(cx), self.result(cx).ty(cx));
        if from == to {
            return Ok(());
        }
        let width = |role: &str, ty: Type| {
            let width = match ty.cast::<ComplexType>(cx) {
                Some(complex) => complex.element_type(cx).bit_width(cx).map(|part| 2 * part),
                None => ty.bit_width(cx),
            };
            width.ok_or_else(|| self.error(cx, format_args!("{role} must be int/float/complex")))
        };
        let widths = (width("operand", from)?, width("result", to)?);
        if from.is::<ComplexType>(cx) == to.is::<ComplexType>(cx) {
            return Err(self.error(cx, "requires that either input or output has a complex type"));
        }
        if widths.0 != widths.1 {
            return Err(self.error(cx, "casting bitwidths do not match"));
        }
        Ok(())
    }
}

impl crate::passes::Inlining for ComplexDialect {}
