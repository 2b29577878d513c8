//! The text of calls and of `llvm.landingpad`.

use super::arithmetic::unset_flags;
use super::directives::OpBundles;
use super::function::{Annotated, eat_case, parse_annotated, parse_results, print_results};
use super::function::{print_annotated, set_signature_attributes};
use super::{
    CConv, CConvAttr, CallIntrinsicOp, CallOp, InvokeOp, LLVMArrayType, LLVMFunctionType,
    LLVMVoidType, LandingpadOp, TailCallKind, TailCallKindAttr,
};
use crate::attributes::{
    ArrayAttr, DenseI32ArrayAttr, DictionaryAttr, FlatSymbolRefAttr, StringAttr, TypeAttr, UnitAttr,
};
use crate::hooks::{OpSyntax, Syntax};
use crate::interfaces::{CallOpInterface, OpAsmOpInterface};
use crate::text::{Delimiter, Operand, Parser, Printer};
use crate::{Context, Operation, OperationState, Result, Value};

impl Syntax for OpBundles {
    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        let (mut operands, mut types, mut tags) = (Vec::new(), Vec::new(), Vec::new());
        if p.at("[") {
            tags = p.comma_separated(Delimiter::Square, |p| {
                let tag = p.string()?;
                p.expect("(")?;
                let is_empty = p.at(")");
                operands.push(if is_empty { Vec::new() } else { p.operands(Delimiter::None)? });
                types.push(if is_empty { Vec::new() } else { p.colon_types()? });
                p.expect(")").map(|()| StringAttr::new(p.cx(), &tag).into())
            })?;
        }
        Ok(Self {
            op_bundle_operands: operands,
            op_bundle_operands_types: types,
            op_bundle_tags: (!tags.is_empty()).then(|| ArrayAttr::new(p.cx(), &tags)),
        })
    }

    fn print(&self, p: &mut Printer<'_>) {
        let groups = self.op_bundle_operands.iter();
        let groups = groups.map(|group| group.iter().filter_map(|it| it.value()).collect());
        let groups: Vec<Vec<Value>> = groups.collect();
        print_bundles(p, "", groups.iter().map(Vec::as_slice), self.op_bundle_tags);
    }
}

fn print_bundles<'a>(
    p: &mut Printer<'_>,
    space: &str,
    groups: impl IntoIterator<Item = &'a [Value]>,
    tags: Option<ArrayAttr>,
) {
    let cx = p.cx();
    let Some(tags @ [_, ..]) = tags.map(|tags| tags.values(cx)) else { return };
    p.text(space);
    p.text("[");
    p.comma_separated(tags.iter().zip(groups), |p, (&tag, values)| {
        p.attribute(tag);
        p.text("(");
        if !values.is_empty() {
            p.operands(values);
            p.text(" : ");
            p.types(values.iter().map(|value| value.ty(cx)));
        }
        p.text(")");
    });
    p.text("]");
}

/// The operands of a call, which are read before their types.
struct Arguments {
    /// The address of the callee, unless the call is direct.
    address: Option<Operand>,
    operands: Vec<Operand>,
}

impl Arguments {
    /// `@name(%a, %b)` or `%address(%a, %b)`
    fn parse(p: &mut Parser<'_>, state: &mut OperationState) -> Result<Self> {
        let address = p.optional_operand()?;
        if address.is_none() {
            let callee: FlatSymbolRefAttr = p.attribute_as()?;
            state.set_attribute(p.cx(), "callee", callee);
        }
        Ok(Self { address, operands: p.operands(Delimiter::Paren)? })
    }

    /// Reads `vararg(type) [bundles] {attributes} : signature`. `between` are the groups of operands that come
    /// between the arguments and the bundles.
    fn finish(
        self,
        p: &mut Parser<'_>,
        state: &mut OperationState,
        between: &[&[Value]],
    ) -> Result {
        if p.eat("vararg") {
            p.expect("(")?;
            let signature: TypeAttr = p.attribute_as()?;
            state.set_attribute(p.cx(), "var_callee_type", signature);
            p.expect(")")?;
        }
        let (bundles_start, bundles) = (p.offset(), OpBundles::parse(p)?);
        state.add_attributes(p.attr_dict()?);
        p.expect(":")?;
        let (start, mut values) = (p.offset(), Vec::new());
        if let Some(address) = self.address {
            let ty = p.ty()?;
            if !p.eat(",") {
                return Err(p.error_at(start, "expected indirect call to have 2 trailing types"));
            }
            values.push(p.resolve(address, ty)?);
        }
        let inputs = p.comma_separated(Delimiter::Paren, parse_annotated)?;
        let results = parse_results(p)?;
        let (given, wanted) = (self.operands.len(), inputs.len());
        let mistake = match results[..] {
            [_, _, ..] => Some("expected function with 0 or 1 result".to_owned()),
            [(ty, _)] if ty.is::<LLVMVoidType>(p.cx()) => Some("expected a non-void result type".into()),
            _ => (given != wanted).then(|| {
                format!("number of operands and types do not match: got {given} operands and {wanted} types")
            }),
        };
        if let Some(mistake) = mistake {
            return Err(p.error_at(start, mistake));
        }
        for (operand, &(ty, _)) in self.operands.into_iter().zip(&inputs) {
            values.push(p.resolve(operand, ty)?);
        }
        state.add_operand_group(values).add_results(results.iter().map(|it: &Annotated| it.0));
        set_signature_attributes(p.cx(), state, &inputs, &results);
        for group in between {
            state.add_operand_group(group.iter().copied());
        }
        add_bundles(p, state, bundles, bundles_start)
    }
}

fn add_bundles(
    p: &mut Parser<'_>,
    state: &mut OperationState,
    bundles: OpBundles,
    start: usize,
) -> Result {
    let (mut values, mut sizes) = (Vec::new(), Vec::new());
    let groups = bundles.op_bundle_operands.into_iter().zip(bundles.op_bundle_operands_types);
    for (index, (operands, types)) in groups.enumerate() {
        let (wanted, given) = (operands.len(), types.len());
        if wanted != given {
            return Err(p.error_at(start, format_args!(
                "expected {wanted} types for operand bundle operands for operand bundle #{index}, but actually got {given}"
            )));
        }
        for (operand, ty) in operands.into_iter().zip(types) {
            values.push(p.resolve(operand, ty)?);
        }
        sizes.push(wanted as i32);
    }
    let cx = p.cx();
    state.add_operand_group(values);
    state.set_attribute(cx, "op_bundle_sizes", DenseI32ArrayAttr::new(cx, &sizes));
    if let Some(tags) = bundles.op_bundle_tags {
        state.set_attribute(cx, "op_bundle_tags", tags);
    }
    Ok(())
}

fn parse_convention(p: &mut Parser<'_>, state: &mut OperationState) -> Result {
    if let Some(convention) = eat_case(p, CConv::from_spelling)? {
        state.set_attribute(p.cx(), "CConv", CConvAttr::new(p.cx(), convention));
    }
    Ok(())
}

/// What the three kinds of call write alike.
struct Call<'cx> {
    op: Operation,
    /// The callee's name, or else the first operand is its address.
    name: Option<crate::Attribute>,
    operands: &'cx [Value],
}

impl Call<'_> {
    fn arguments(&self) -> &[Value] {
        &self.operands[usize::from(self.name.is_none())..]
    }

    fn print_callee(&self, p: &mut Printer<'_>, convention: CConv, tail: TailCallKind) {
        p.text(" ");
        if convention != CConv::C {
            p.display(format_args!("{convention} "));
        }
        if tail != TailCallKind::None {
            p.display(format_args!("{tail} "));
        }
        match self.name {
            Some(name) => p.attribute(name),
            None => p.operand(self.operands[0]),
        }
        p.text("(");
        p.operands(self.arguments());
        p.text(")");
    }

    fn print_rest(
        &self,
        p: &mut Printer<'_>,
        variadic: Option<LLVMFunctionType>,
        (bundles, tags): (Vec<&[Value]>, Option<ArrayAttr>),
        elided: &[&str],
    ) {
        let (cx, op) = (p.cx(), self.op);
        if let Some(signature) = variadic {
            p.text(" vararg(");
            p.ty(signature);
            p.text(")");
        }
        print_bundles(p, " ", bundles, tags);
        let spelled =
            ["operandSegmentSizes", "op_bundle_sizes", "op_bundle_tags", "arg_attrs", "res_attrs"];
        p.attr_dict(op, &[&spelled, elided].concat());
        p.text(" : ");
        if self.name.is_none() {
            p.ty(self.operands[0].ty(cx));
            p.text(", ");
        }
        p.text("(");
        p.comma_separated(self.arguments().iter().enumerate(), |p, (index, value)| {
            print_annotated(p, value.ty(cx), op, "arg_attrs", index);
        });
        p.text(") -> ");
        print_results(p, op, op.result_types(cx).next());
    }
}

/// Whether `list` has attributes for more than `values`, where the signature has no place.
fn has_strays(list: Option<Vec<DictionaryAttr>>, values: &[Value]) -> bool {
    list.is_some_and(|list| list.len() > values.len())
}

macro_rules! generic_with_stray_attributes {
    ($($op:ty: $arguments:ident),*) => {$(
        impl OpAsmOpInterface for $op {
            fn needs_generic_form(&self, cx: &Context) -> bool {
                has_strays(self.arg_attrs(cx), self.$arguments(cx))
                    || has_strays(self.res_attrs(cx), (**self).results(cx))
            }
        }
    )*};
}

generic_with_stray_attributes!(CallOp: call_arguments, InvokeOp: call_arguments, CallIntrinsicOp: args);

impl OpSyntax for CallOp {
    fn parse(p: &mut Parser<'_>, state: &mut OperationState) -> Result {
        parse_convention(p, state)?;
        if let Some(kind) = eat_case(p, TailCallKind::from_spelling)? {
            state.set_attribute(p.cx(), "TailCallKind", TailCallKindAttr::new(p.cx(), kind));
        }
        Arguments::parse(p, state)?.finish(p, state, &[])
    }

    fn print(self, p: &mut Printer<'_>) {
        let cx = p.cx();
        let name = self.callee(cx).map(Into::into);
        let call = Call { op: *self, name, operands: self.callee_operands(cx) };
        call.print_callee(p, self.c_conv(cx), self.tail_call_kind(cx));
        let elided = ["callee", "CConv", "TailCallKind", "var_callee_type", unset_flags(cx, &self)];
        let bundles = (self.op_bundle_operands(cx), self.op_bundle_tags(cx));
        call.print_rest(p, self.var_callee_type(cx), bundles, &elided);
    }
}

impl OpSyntax for CallIntrinsicOp {
    fn parse(p: &mut Parser<'_>, state: &mut OperationState) -> Result {
        let name: StringAttr = p.attribute_as()?;
        state.set_attribute(p.cx(), Self::INTRIN_ATTR, name);
        Arguments { address: None, operands: p.operands(Delimiter::Paren)? }.finish(p, state, &[])
    }

    fn print(self, p: &mut Printer<'_>) {
        let cx = p.cx();
        let name = self.attribute(cx, Self::INTRIN_ATTR);
        let call = Call { op: *self, name, operands: self.args(cx) };
        call.print_callee(p, CConv::C, TailCallKind::None);
        let bundles = (self.op_bundle_operands(cx), self.op_bundle_tags(cx));
        call.print_rest(p, None, bundles, &[Self::INTRIN_ATTR, unset_flags(cx, &self)]);
    }
}

impl OpSyntax for InvokeOp {
    fn parse(p: &mut Parser<'_>, state: &mut OperationState) -> Result {
        parse_convention(p, state)?;
        let arguments = Arguments::parse(p, state)?;
        p.expect("to")?;
        let (normal, normal_operands) = p.successor_with_operands()?;
        p.expect("unwind")?;
        let (unwind, unwind_operands) = p.successor_with_operands()?;
        state.add_successor(normal).add_successor(unwind);
        arguments.finish(p, state, &[&normal_operands, &unwind_operands])
    }

    fn print(self, p: &mut Printer<'_>) {
        let cx = p.cx();
        let name = self.callee(cx).map(Into::into);
        let call = Call { op: *self, name, operands: self.callee_operands(cx) };
        call.print_callee(p, self.c_conv(cx), TailCallKind::None);
        p.text(" to ");
        p.successor_with_operands(self.normal_dest(cx), self.normal_dest_operands(cx));
        p.text(" unwind ");
        p.successor_with_operands(self.unwind_dest(cx), self.unwind_dest_operands(cx));
        let bundles = (self.op_bundle_operands(cx), self.op_bundle_tags(cx));
        call.print_rest(
            p,
            self.var_callee_type(cx),
            bundles,
            &["callee", "CConv", "var_callee_type"],
        );
    }
}

impl OpSyntax for LandingpadOp {
    fn parse(p: &mut Parser<'_>, state: &mut OperationState) -> Result {
        if p.eat("cleanup") {
            state.set_attribute(p.cx(), Self::CLEANUP_ATTR, UnitAttr::new(p.cx()));
        }
        while p.eat("(") {
            if !p.eat("filter") {
                p.expect("catch")?;
            }
            let (clause, ty) = (p.operand()?, p.colon_type()?);
            state.add_operands([p.resolve(clause, ty)?]);
            p.expect(")")?;
        }
        state.add_attributes(p.attr_dict()?).add_results([p.colon_type()?]);
        Ok(())
    }

    fn print(self, p: &mut Printer<'_>) {
        let cx = p.cx();
        p.text(if self.cleanup(cx) { " cleanup" } else { "" });
        for &clause in self.operands(cx) {
            p.text(if clause.ty(cx).is::<LLVMArrayType>(cx) { " (filter " } else { " (catch " });
            p.operand(clause);
            p.text(" : ");
            p.ty(clause.ty(cx));
            p.text(")");
        }
        p.attr_dict(*self, &[Self::CLEANUP_ATTR]);
        p.text(" : ");
        p.ty(self.res(cx).ty(cx));
    }
}
