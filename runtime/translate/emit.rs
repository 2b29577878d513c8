//! The instructions that other dialects write most.

use std::fmt::Write;
use std::rc::Rc;

use super::value::{Constant, part_count};
use super::{IrValue, Label, ROOM, Translator, fold, when};
use crate::Type;
use crate::dialects::llvm::{LLVMFunctionType, LLVMPointerType};
use crate::types::VectorType;

impl Translator<'_> {
    /// `opcode` is the instruction with its flags, such as `add nsw` or `fmul`. Constants are folded.
    pub fn binary(&mut self, opcode: &str, lhs: IrValue, rhs: IrValue) -> IrValue {
        let (name, flags) = opcode.split_once(' ').unwrap_or((opcode, ""));
        let folded = self.lanewise(lhs.ty, [lhs, rhs], &|[a, b]| fold::binary(name, a, b));
        let folded = folded.or_else(|| {
            let text = |t: &Self| format!("{name} {flags} ({}, {})", t.typed(lhs), t.typed(rhs));
            matches!(name, "add" | "sub" | "xor")
                .then(|| self.expression(lhs.ty, &[lhs, rhs], text))?
        });
        folded.unwrap_or_else(|| {
            self.emit(lhs.ty, format_args!("{opcode} {}, {}", self.typed(lhs), self.bare(rhs)))
        })
    }

    /// `test` is the instruction with its flags and its predicate, such as `icmp slt`. Constants are folded.
    pub fn compare(&mut self, test: &str, lhs: IrValue, rhs: IrValue) -> IrValue {
        let (cx, predicate) = (self.cx, test.rsplit(' ').next().unwrap_or(test));
        let bit = Type::integer(cx, 1);
        let lanes = lhs.ty.cast::<VectorType>(cx);
        let ty = lanes
            .and_then(|it| VectorType::try_new(cx, it.shape(cx), bit, it.scalable_dims(cx)).ok());
        let ty = ty.map_or(bit, Type::from);
        self.lanewise(ty, [lhs, rhs], &|[a, b]| fold::compare(predicate, a, b)).unwrap_or_else(
            || self.emit(ty, format_args!("{test} {}, {}", self.typed(lhs), self.bare(rhs))),
        )
    }

    /// `opcode` is the instruction with its flags, such as `sext`. A value that has the type `to` stays as it is.
    pub fn cast(&mut self, opcode: &str, value: IrValue, to: impl Into<Type>) -> IrValue {
        self.cast_with(opcode, value, to.into(), "")
    }

    pub(super) fn cast_with(
        &mut self,
        opcode: &str,
        value: IrValue,
        to: Type,
        metadata: &str,
    ) -> IrValue {
        let (cx, name) = (self.cx, opcode.split(' ').next().unwrap_or(opcode));
        if value.ty == to {
            return value;
        }
        let rule = |[lane]: [&Constant; 1]| fold::cast(cx, name, lane, to.element_type_or_self(cx));
        let keeps_lanes = part_count(cx, value.ty) == part_count(cx, to);
        let folded =
            keeps_lanes.then(|| self.lanewise(to, [value], &rule)).flatten().or_else(|| {
                let text = |t: &Self| format!("{name} ({} to {})", t.typed(value), t.ty(to));
                let is_kept =
                    matches!(name, "trunc" | "ptrtoint" | "inttoptr" | "bitcast" | "addrspacecast");
                is_kept.then(|| self.expression(to, &[value], text))?
            });
        folded.unwrap_or_else(|| {
            self.emit(
                to,
                format_args!("{opcode} {} to {}{metadata}", self.typed(value), self.ty(to)),
            )
        })
    }

    /// `select`
    pub fn select(&mut self, condition: IrValue, then: IrValue, otherwise: IrValue) -> IrValue {
        self.select_with("", [condition, then, otherwise])
    }

    pub(super) fn select_with(&mut self, flags: &str, operands: [IrValue; 3]) -> IrValue {
        self.selected(operands).unwrap_or_else(|| {
            self.emit(operands[1].ty, format_args!("select{flags} {}", self.typed_list(&operands)))
        })
    }

    pub(super) fn typed_list(&self, values: &[IrValue]) -> String {
        let mut text = String::with_capacity(ROOM);
        for (index, &value) in values.iter().enumerate() {
            text.push_str(when(index > 0, ", "));
            self.write_typed(&mut text, value);
        }
        text
    }

    /// Room on the stack for one value. It is made at the start of the function, so a loop does not make it again.
    pub fn alloca(&mut self, ty: impl Into<Type>) -> IrValue {
        let slot = self.function.register(*LLVMPointerType::generic(self.cx));
        let (name, ty) = (self.bare(slot), self.ty(ty));
        _ = writeln!(self.function.prologue, "  {name} = alloca {ty}");
        slot
    }

    /// `load`, with the alignment of the type.
    pub fn load(&mut self, ty: impl Into<Type>, address: IrValue) -> IrValue {
        let ty = ty.into();
        self.emit(ty, format_args!("load {}, {}", self.ty(ty), self.typed(address)))
    }

    /// `store`, with the alignment of the type.
    pub fn store(&mut self, value: IrValue, address: IrValue) {
        self.emit_void(format_args!("store {}", self.typed_list(&[value, address])));
    }

    /// The address of the field or element at `index` of the struct or array of the type `ty` at `base`.
    pub fn field_address(&mut self, ty: impl Into<Type>, base: IrValue, index: u32) -> IrValue {
        let operands = [base, self.integer(32, 0), self.integer(32, index)];
        self.element_address(" inbounds", base.ty, ty.into(), &operands)
    }

    pub(super) fn element_address(
        &mut self,
        flags: &str,
        ty: Type,
        element: Type,
        operands: &[IrValue],
    ) -> IrValue {
        let text = format!("{}, {}", self.ty(element), self.typed_list(operands));
        // The size of a scalable vector is no constant.
        let is_fixed = !super::types::is_scalable(self.cx, element);
        let folded = is_fixed
            .then(|| self.expression(ty, operands, |_| format!("getelementptr{flags} ({text})")));
        folded
            .flatten()
            .unwrap_or_else(|| self.emit(ty, format_args!("getelementptr{flags} {text}")))
    }

    /// Calls the function at `callee`. What a `void` function gives is of no use.
    pub fn call(
        &mut self,
        callee: IrValue,
        signature: LLVMFunctionType,
        arguments: &[IrValue],
    ) -> IrValue {
        let (callee, arguments) = (self.bare(callee), self.typed_list(arguments));
        let text = format!("call {} {callee}({arguments})", self.callee_type(signature));
        self.emit(signature.return_type(self.cx), text)
    }

    /// What a call says of the callee's type: only the result, unless it is variadic.
    pub(super) fn callee_type(&self, signature: LLVMFunctionType) -> Rc<str> {
        self.ty(if signature.var_arg(self.cx) {
            *signature
        } else {
            signature.return_type(self.cx)
        })
    }

    /// Ends the block with a branch.
    ///
    /// # Panics
    /// This and the other branches, unless there is a value for each argument of a block.
    pub fn branch(&mut self, target: Label, arguments: &[IrValue]) {
        self.add_edge(target, arguments);
        self.emit_void(format_args!("br label {target}"));
    }

    /// Ends the block with a branch to one of two, each with the values for its arguments.
    pub fn branch_if(
        &mut self,
        condition: IrValue,
        then: (Label, &[IrValue]),
        otherwise: (Label, &[IrValue]),
    ) {
        let (labels, condition) = (self.edges(&[then, otherwise]), self.typed(condition));
        self.emit_void(format_args!("br {condition}, label {}, label {}", labels[0], labels[1]));
    }

    /// Ends the block with a `switch` among blocks that have no arguments.
    pub fn switch(&mut self, value: IrValue, default: Label, cases: &[(IrValue, Label)]) {
        self.switch_with(value, default, cases, "");
    }

    pub(super) fn switch_with(
        &mut self,
        value: IrValue,
        default: Label,
        cases: &[(IrValue, Label)],
        metadata: &str,
    ) {
        let cases =
            cases.iter().map(|&(case, label)| format!("    {}, label {label}\n", self.typed(case)));
        let (cases, value) = (cases.collect::<String>(), self.typed(value));
        self.emit_void(format_args!("switch {value}, label {default} [\n{cases}  ]{metadata}"));
    }

    /// Ends the block with `ret`.
    pub fn ret(&mut self, value: Option<IrValue>) {
        self.emit_void(format_args!(
            "ret {}",
            value.map_or("void".into(), |value| self.typed(value))
        ));
    }
}
