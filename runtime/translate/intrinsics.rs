//! The ops `llvm.intr.*`, which become calls.

use super::calls::signature_of;
use super::instructions::flags;
use super::memory::alignment;
use super::value::part_type;
use super::{IrValue, Translator, list, types, untranslatable, view, when};
use crate::attributes::IntegerAttr;
use crate::attributes::TypedAttr;
use crate::dialects::dlti::DataLayout;
use crate::dialects::llvm::{
    AssumeOp, FPExceptionBehavior, LLVMFunctionType, LLVMMetadataType, LLVMVoidType,
    NoAliasScopeDeclOp, RoundingMode,
};
use crate::{Operation, Result, Type};

/// A type that is part of an intrinsic's name.
#[derive(Clone, Copy)]
enum Overload {
    Result,
    /// A field of the result.
    Field(usize),
    Argument(usize),
}

/// What an intrinsic is overloaded on.
fn overloads(name: &str) -> &'static [Overload] {
    use Overload::{Argument, Field, Result};
    match name {
        "coro.size" | "coro.align" | "stacksave" | "vscale" | "stepvector"
        | "vector.interleave2" | "masked.expandload" | "matrix.transpose" => &[Result],
        "assume" | "trap" | "debugtrap" | "ubsantrap" | "experimental.noalias.scope.decl" => &[],
        _ if name.starts_with("coro.") => &[],
        "frexp" => &[Field(0), Field(1)],
        "powi" | "ldexp" | "ptrmask" | "var.annotation" | "vp.store" | "masked.store"
        | "masked.scatter" => &[Argument(0), Argument(1)],
        "memcpy" | "memmove" | "memcpy.inline" | "experimental.vp.strided.store" => {
            &[Argument(0), Argument(1), Argument(2)]
        }
        "memset" | "memset.inline" | "matrix.column.major.store" => &[Argument(0), Argument(2)],
        "invariant.start" | "vector.reduce.fadd" | "vector.reduce.fmul" | "vp.select"
        | "vp.merge" => &[Argument(1)],
        _ if name.starts_with("vp.reduce.") => &[Argument(1)],
        "invariant.end" => &[Argument(2)],
        "annotation" | "ptr.annotation" => &[Result, Argument(2)],
        "vector.insert" | "matrix.column.major.load" => &[Result, Argument(1)],
        "matrix.multiply" | "experimental.vp.strided.load" => &[Result, Argument(0), Argument(1)],
        "lround"
        | "llround"
        | "lrint"
        | "llrint"
        | "scmp"
        | "ucmp"
        | "get.active.lane.mask"
        | "vector.extract"
        | "masked.load"
        | "masked.gather"
        | "vp.load"
        | "vp.trunc"
        | "vp.zext"
        | "vp.sext"
        | "vp.fptrunc"
        | "vp.fpext"
        | "vp.fptoui"
        | "vp.fptosi"
        | "vp.uitofp"
        | "vp.sitofp"
        | "vp.ptrtoint"
        | "vp.inttoptr" => &[Result, Argument(0)],
        _ if name.starts_with("experimental.constrained.") => &[Result, Argument(0)],
        _ => &[Argument(0)],
    }
}

/// The attributes that become arguments, and how many operands come after them.
fn immediates(name: &str) -> (&'static [&'static str], usize) {
    let last: &[_] = match name {
        "invariant.start" | "invariant.end" => return (&["size"], 1),
        "abs" => &["is_int_min_poison"],
        "ctlz" | "cttz" => &["is_zero_poison"],
        "is.fpclass" => &["bit"],
        "prefetch" => &["rw", "hint", "cache"],
        "memcpy" | "memmove" | "memset" => &["isVolatile"],
        "memcpy.inline" | "memset.inline" => &["len", "isVolatile"],
        "expect.with.probability" => &["prob"],
        "ubsantrap" => &["failureKind"],
        "vector.insert" | "vector.extract" => &["pos"],
        "matrix.column.major.load" | "matrix.column.major.store" => {
            &["isVolatile", "rows", "columns"]
        }
        "matrix.multiply" => &["lhs_rows", "lhs_columns", "rhs_columns"],
        "matrix.transpose" => &["rows", "columns"],
        _ => &[],
    };
    (last, 0)
}

/// An argument's type, attributes and value.
type Argument = (Type, String, String);

impl Translator<'_> {
    /// `name` is that of `op`, less `llvm.intr.`.
    pub(super) fn intrinsic(
        &mut self,
        op: Operation,
        name: &str,
        mut operands: Vec<IrValue>,
    ) -> Result<Option<IrValue>> {
        let cx = self.cx;
        if name.starts_with("dbg.") {
            return self.debug_record(op, operands.first().copied()).map(|()| None);
        }
        if name == "coro.end" {
            return self.coroutine_end(op, &operands).map(|()| None);
        }
        let (result, mut suffix) = (op.result_types(cx).next(), String::new());
        if let Some(assume) = op.cast::<AssumeOp>(cx) {
            operands.truncate(1);
            suffix = self.bundles(assume.op_bundle_tags(cx), assume.op_bundle_operands(cx))?;
        } else if let ("masked.load" | "masked.gather", Some(ty)) = (name, result) {
            operands.push(self.poison(ty));
            operands.truncate(3);
        }
        let mut attributes = self.argument_attributes(op)?.into_iter();
        let argument = |t: &Self, value: IrValue, attributes| (value.ty, attributes, t.bare(value));
        let mut arguments: Vec<Argument> = operands
            .iter()
            .map(|&value| argument(self, value, attributes.next().unwrap_or_default()))
            .collect();

        let (names, later) = immediates(name);
        for name in names {
            let value = op.attribute(cx, name).and_then(|value| value.cast::<TypedAttr>(cx));
            let value = value.ok_or_else(|| untranslatable(cx, op))?;
            let ty =
                if value.ty(cx) == Type::index(cx) { Type::integer(cx, 64) } else { value.ty(cx) };
            let value = self.attribute(ty, *value).map_err(|why| op.error(cx, why))?;
            arguments.insert(
                arguments.len().saturating_sub(later),
                argument(self, value, String::new()),
            );
        }
        self.complete(op, name, &mut arguments)?;

        let mut symbol =
            match name.strip_prefix("va").filter(|rest| ["start", "end", "copy"].contains(rest)) {
                Some(rest) => format!("llvm.va_{rest}"),
                None => format!("llvm.{name}"),
            };
        for &overload in overloads(name) {
            let ty = match overload {
                Overload::Result => result,
                Overload::Field(index) => result.map(|ty| part_type(cx, ty, index)),
                Overload::Argument(index) => arguments.get(index).map(|argument| argument.0),
            };
            symbol = format!(
                "{symbol}.{}",
                types::mangle(cx, ty.ok_or_else(|| untranslatable(cx, op))?)
            );
        }
        let params: Vec<_> = arguments.iter().map(|argument| argument.0).collect();
        let signature = signature_of(cx, op, &params, false)?;
        let callee = self.declare_function(&symbol, signature);
        let arguments = list(
            arguments.iter().map(|(ty, more, value)| format!("{}{more} {value}", self.ty(*ty))),
        );
        let (head, ty) =
            (flags(cx, op) + &self.result_attributes(op)?, self.callee_type(signature));
        let strict = when(name.starts_with("experimental.constrained."), " strictfp");
        let text = format!("call{head} {ty} {}({arguments}){strict}{suffix}", self.bare(callee));
        self.finish_call(op, text).map(Some)
    }

    /// The op has a result, which the intrinsic no longer has.
    fn coroutine_end(&mut self, op: Operation, operands: &[IrValue]) -> Result {
        let cx = self.cx;
        if !op.result(cx, 0).is_unused(cx) {
            return Err(op.error(cx, "has a result that is used, but 'llvm.coro.end' gives none"));
        }
        let params: Vec<_> = operands.iter().map(|operand| operand.ty).collect();
        let signature = LLVMFunctionType::new(cx, *LLVMVoidType::new(cx), &params, false);
        let callee = self.declare_function("llvm.coro.end", signature);
        self.call(callee, signature, operands);
        Ok(())
    }

    /// Adds the metadata and the alignments that some intrinsics take.
    fn complete(&mut self, op: Operation, name: &str, arguments: &mut Vec<Argument>) -> Result {
        let cx = self.cx;
        let metadata = |text: String| (*LLVMMetadataType::new(cx), String::new(), text);
        let case = |name| Some(op.attribute(cx, name)?.cast::<IntegerAttr>(cx)?.wrapping_u64(cx));
        match name {
            "masked.load" | "masked.gather" => arguments[0].1 += &alignment(cx, op, "")?,
            "masked.store" | "masked.scatter" => arguments[1].1 += &alignment(cx, op, "")?,
            "matrix.column.major.load" | "matrix.column.major.store" => {
                let matrix = op.result_types(cx).next().unwrap_or(arguments[0].0);
                let element = DataLayout::at(cx, op).alignment(cx, matrix.element_type_or_self(cx));
                let address = usize::from(op.results(cx).is_empty());
                arguments[address].1 += &format!(" align {}", element.map_or(1, |it| it.abi));
            }
            "experimental.noalias.scope.decl" => {
                let scopes = self.alias_scopes(&[*view::<NoAliasScopeDeclOp>(cx, op)?.scope(cx)]);
                arguments.push(metadata(scopes.to_string()));
            }
            _ if name.starts_with("experimental.constrained.") => {
                let rounding = case("roundingmode").filter(|_| !name.ends_with("fpext"));
                let rounding = rounding.and_then(RoundingMode::from_value);
                arguments.extend(rounding.map(|mode| metadata(format!("!\"round.{mode}\""))));
                let exceptions =
                    case("fpExceptionBehavior").and_then(FPExceptionBehavior::from_value);
                arguments.extend(exceptions.map(|kind| metadata(format!("!\"fpexcept.{kind}\""))));
            }
            _ => {}
        }
        Ok(())
    }
}
