use opgen_runtime::attributes::{DictionaryAttr, StringAttr};
use opgen_runtime::hooks::{
    InferTypes, OpSyntax, Syntax, SyntaxWith, VerifyArgumentAttribute, VerifyOpAttribute,
    VerifyResultAttribute,
};
use opgen_runtime::text::{Delimiter, Parser, Printer};
use opgen_runtime::types::TupleType;
use opgen_runtime::{Context, NamedAttribute, Operation, OperationState, Result, Type};

use super::directives::{Scale, Settings, Typed, Weights, WeightsInputs};
use super::{ByHandOp, OpsDialect, TupleOp};

impl InferTypes for TupleOp {
    fn infer_result_types(self, cx: &Context) -> Result<Vec<Type>> {
        let items: Vec<_> = self.operand_types(cx).collect();
        Ok(vec![TupleType::new(cx, &items).into()])
    }
}

/// `%a : i32, %b : f32`
impl Syntax for Typed {
    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        let pairs = p.comma_separated(Delimiter::None, |p| Ok((p.operand()?, p.colon_type()?)))?;
        let (values, values_types) = pairs.into_iter().unzip();
        Ok(Self { values, values_types })
    }

    fn print(&self, p: &mut Printer<'_>) {
        p.comma_separated(self.values.iter().zip(&self.values_types), |p, (&value, &ty)| {
            p.operand(value);
            p.text(" : ");
            p.ty(ty);
        });
    }
}

/// The keyword, and one number for each value.
impl SyntaxWith<WeightsInputs> for Weights {
    fn parse(p: &mut Parser<'_>, inputs: &WeightsInputs) -> Result<Self> {
        p.expect(inputs.text)?;
        Ok(Self { weights: inputs.values.iter().map(|_| p.integer()).collect::<Result<_>>()? })
    }

    fn print(&self, p: &mut Printer<'_>, inputs: &WeightsInputs) {
        p.text(inputs.text);
        self.weights.iter().for_each(|weight| p.display(format_args!(" {weight}")));
    }
}

/// `* 2`, or nothing.
impl Syntax for Scale {
    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        Ok(Self { scale: p.eat("*").then(|| p.integer()).transpose()? })
    }

    fn print(&self, p: &mut Printer<'_>) {
        p.display(format_args!("* {}", self.scale.unwrap()));
    }
}

/// `{count = 1 : i64}`
impl Syntax for Settings {
    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        Ok(Self { properties: p.attr_dict()? })
    }

    fn print(&self, p: &mut Printer<'_>) {
        p.attribute(*DictionaryAttr::new(p.cx(), &self.properties));
    }
}

/// `label = %input`
impl OpSyntax for ByHandOp {
    fn parse(p: &mut Parser<'_>, state: &mut OperationState) -> Result {
        let label = p.keyword_or_string()?;
        p.expect("=")?;
        let (input, index) = (p.operand()?, Type::index(p.cx()));
        state.add_operands([p.resolve(input, index)?]).add_results([index]);
        state.set_attribute(p.cx(), Self::LABEL_ATTR, StringAttr::new(p.cx(), &label));
        Ok(())
    }

    fn print(self, p: &mut Printer<'_>) {
        p.text(" ");
        p.keyword_or_string(self.label(p.cx()));
        p.text(" = ");
        p.operand(self.input(p.cx()));
    }
}

impl VerifyOpAttribute for OpsDialect {
    fn verify_op_attribute(cx: &Context, op: Operation, attribute: NamedAttribute) -> Result {
        refuse_banned(cx, op, attribute, "itself")
    }
}

impl VerifyArgumentAttribute for OpsDialect {
    fn verify_argument_attribute(
        cx: &Context,
        function: Operation,
        index: usize,
        attribute: NamedAttribute,
    ) -> Result {
        refuse_banned(cx, function, attribute, &format!("argument #{index}"))
    }
}

impl VerifyResultAttribute for OpsDialect {
    fn verify_result_attribute(
        cx: &Context,
        function: Operation,
        index: usize,
        attribute: NamedAttribute,
    ) -> Result {
        refuse_banned(cx, function, attribute, &format!("result #{index}"))
    }
}

fn refuse_banned(cx: &Context, op: Operation, attribute: NamedAttribute, place: &str) -> Result {
    match attribute.name.as_str(cx) {
        "ops.banned" => Err(op.error(cx, format_args!("has a banned attribute on {place}"))),
        _ => Ok(()),
    }
}
