//! The ops of the `llvm` dialect that become one instruction or a constant.

use smallvec::SmallVec;

use super::types::{self, is_made_of_floats};
use super::value::{Constant, part_count};
use super::{IrValue, Label, Translator, list, untranslatable, view, when};
use crate::attributes::FlatSymbolRefAttr;
use crate::dialects::llvm::{
    AddOp, AddressOfOp, BlockAddressOp, ConstantOp, DSOLocalEquivalentOp, ExtractValueOp, FCmpOp,
    FastmathFlagsInterface, ICmpOp, InsertValueOp, IntegerOverflowFlags, LLVMArrayType, LLVMFuncOp,
    MulOp, ShlOp, ShuffleVectorOp, SubOp, SwitchOp, TruncOp,
};
use crate::interfaces::BranchOpInterface;
use crate::types::VectorType;
use crate::{Context, Operation, Result, Type, match_view};

/// ` nsw`, ` exact`, ` fast` and their like.
pub(super) fn flags(cx: &Context, op: Operation) -> String {
    if let Some(float) = op.interface::<dyn FastmathFlagsInterface>(cx) {
        let flags = float.fastmath(cx);
        let applies =
            op.is::<FCmpOp>(cx) || op.result_types(cx).any(|ty| is_made_of_floats(cx, ty));
        return if applies && !flags.is_empty() {
            format!(" {flags}").replace(',', "")
        } else {
            String::new()
        };
    }
    let overflow = match_view!(
        cx,
        match op {
            AddOp(op) => op.overflow_flags(cx),
            SubOp(op) => op.overflow_flags(cx),
            MulOp(op) => op.overflow_flags(cx),
            ShlOp(op) => op.overflow_flags(cx),
            TruncOp(op) => op.overflow_flags(cx),
            _ => {
                let units =
                    [("isExact", " exact"), ("isDisjoint", " disjoint"), ("nonNeg", " nneg")];
                let is_set =
                    |name| op.attribute(cx, name).is_some() && !is_discardable(cx, op, name);
                return units.iter().filter(|unit| is_set(unit.0)).map(|unit| unit.1).collect();
            }
        }
    );
    let wraps = [(IntegerOverflowFlags::NUW, " nuw"), (IntegerOverflowFlags::NSW, " nsw")];
    wraps.iter().filter(|flag| overflow.contains(flag.0)).map(|flag| flag.1).collect()
}

fn is_discardable(cx: &Context, op: Operation, name: &str) -> bool {
    op.discardable_attributes(cx).iter().any(|entry| entry.name.as_str(cx) == name)
}

impl Translator<'_> {
    /// `name` is that of `op`, less `llvm.`.
    pub(super) fn instruction(&mut self, op: Operation, name: &str) -> Result {
        let (cx, mut operands) = (self.cx, SmallVec::<[IrValue; 4]>::new());
        for &operand in op.operands(cx) {
            operands.push(self.value(operand)?);
        }
        let result = match (name.strip_prefix("intr."), op.result_types(cx).next()) {
            (Some(name), _) => self.intrinsic(op, name, operands.to_vec())?,
            _ if matches!(name, "call" | "invoke" | "call_intrinsic" | "inline_asm") => {
                Some(self.call_like(op)?)
            }
            (_, Some(ty)) => Some(self.computation(op, name, &operands, ty)?),
            (_, None) => self.statement(op, name, &operands).map(|()| None)?,
        };
        if let Some((&old, new)) = op.results(cx).first().zip(result) {
            self.bind(old, new);
        }
        if std::mem::take(&mut self.function.is_spoiled) {
            return Err(
                op.error(cx, "is not a constant in LLVM IR, so it cannot initialize a global")
            );
        }
        Ok(())
    }

    fn computation(
        &mut self,
        op: Operation,
        name: &str,
        operands: &[IrValue],
        ty: Type,
    ) -> Result<IrValue> {
        let cx = self.cx;
        let opcode = || name.to_owned() + &flags(cx, op);
        Ok(match (name, operands) {
            ("mlir.constant", _) => {
                let value = view::<ConstantOp>(cx, op)?.value(cx);
                self.attribute(ty, value).map_err(|why| op.error(cx, why))?
            }
            ("mlir.zero" | "mlir.none", _) => self.zero(ty),
            ("mlir.undef", _) => self.constant(ty, Constant::Undef),
            ("mlir.poison", _) => self.poison(ty),
            ("mlir.addressof" | "dso_local_equivalent" | "blockaddress", _) => {
                let text = self.address_text(op)?;
                self.constant(ty, Constant::Text(text))
            }
            (
                "add" | "sub" | "mul" | "udiv" | "sdiv" | "urem" | "srem" | "and" | "or" | "xor"
                | "shl" | "lshr" | "ashr" | "fadd" | "fsub" | "fmul" | "fdiv" | "frem",
                &[lhs, rhs],
            ) => self.binary(&opcode(), lhs, rhs),
            ("fneg", &[value]) => {
                let rule = |[lane]: [&Constant; 1]| match *lane {
                    Constant::Float(float) => Some(Constant::Float(-float)),
                    _ => None,
                };
                let folded = self.lanewise(ty, [value], &rule);
                folded.unwrap_or_else(|| {
                    self.emit(ty, format_args!("{} {}", opcode(), self.typed(value)))
                })
            }
            ("icmp", &[lhs, rhs]) => {
                self.compare(&format!("icmp {}", view::<ICmpOp>(cx, op)?.predicate(cx)), lhs, rhs)
            }
            ("fcmp", &[lhs, rhs]) => {
                let predicate = view::<FCmpOp>(cx, op)?.predicate(cx).to_string();
                self.compare(
                    &format!("{} {}", opcode(), predicate.trim_start_matches('_')),
                    lhs,
                    rhs,
                )
            }
            (
                "trunc" | "zext" | "sext" | "fptrunc" | "fpext" | "fptoui" | "fptosi" | "uitofp"
                | "sitofp" | "ptrtoint" | "inttoptr" | "bitcast" | "addrspacecast",
                &[value],
            ) => {
                let metadata = self.attachments(op);
                self.cast_with(&opcode(), value, ty, &metadata)
            }
            ("select", &[condition, a, b]) => {
                let lanes = |it: IrValue| {
                    it.ty.cast::<VectorType>(cx).map(|it| (it.shape(cx), it.is_scalable(cx)))
                };
                if lanes(condition).is_some() && lanes(condition) != lanes(a) {
                    return Err(op.error(cx, "has a condition with other lanes than its values"));
                }
                self.select_with(&flags(cx, op), [condition, a, b])
            }
            ("freeze", &[value]) => self.emit(ty, format_args!("freeze {}", self.typed(value))),
            ("va_arg", &[list]) => {
                self.emit(ty, format_args!("va_arg {}, {}", self.typed(list), self.ty(ty)))
            }
            ("landingpad", clauses) => {
                let clauses = clauses.iter().map(|&clause| {
                    let kind = if clause.ty.is::<LLVMArrayType>(cx) { "filter" } else { "catch" };
                    format!(" {kind} {}", self.typed(clause))
                });
                let (cleanup, clauses) =
                    (op.attribute(cx, "cleanup").is_some(), clauses.collect::<String>());
                self.emit(
                    ty,
                    format_args!(
                        "landingpad {}{}{clauses}",
                        self.ty(ty),
                        when(cleanup, " cleanup")
                    ),
                )
            }
            ("alloca" | "getelementptr" | "load" | "atomicrmw" | "cmpxchg", _) => {
                self.access(op, operands, ty)?
            }
            _ => self.part_access(op, name, operands, ty)?,
        })
    }

    fn address_text(&self, op: Operation) -> Result<String> {
        let cx = self.cx;
        let symbol = |name: FlatSymbolRefAttr| types::name('@', name.identifier(cx).as_bytes(cx));
        Ok(match_view!(
            cx,
            match op {
                AddressOfOp(op) => symbol(op.global_name(cx)),
                DSOLocalEquivalentOp(op) =>
                    format!("dso_local_equivalent {}", symbol(op.function_name(cx))),
                _ => {
                    let address = view::<BlockAddressOp>(cx, op)?.block_addr(cx);
                    let tag = address
                        .tag_op(cx, op)
                        .filter(|tag| tag.parent_as::<LLVMFuncOp>(cx).is_some());
                    // The blocks of a function's body get the first labels, in their order.
                    let index = tag
                        .and_then(|tag| tag.parent_block(cx)?.index(cx))
                        .filter(|&index| index > 0);
                    let index = index.ok_or_else(|| {
                        op.error(
                            cx,
                            "can only name a block of a function's own body, and not the first",
                        )
                    })?;
                    format!("blockaddress({}, {})", symbol(address.function(cx)), Label(index))
                }
            }
        ))
    }

    fn part_access(
        &mut self,
        op: Operation,
        name: &str,
        operands: &[IrValue],
        ty: Type,
    ) -> Result<IrValue> {
        let cx = self.cx;
        let lane = |t: &Self, vector: IrValue, index| {
            t.position(index).filter(|&lane| {
                part_count(cx, vector.ty).is_some_and(|count| (lane as u64) < count)
            })
        };
        let (folded, rest) = match (name, operands) {
            ("extractvalue", &[whole]) => {
                let position = view::<ExtractValueOp>(cx, op)?.position(cx);
                let folded = position
                    .iter()
                    .try_fold(whole, |whole, &index| self.part(whole, index as usize));
                (folded.or(position.is_empty().then_some(whole)), format!(", {}", list(position)))
            }
            ("insertvalue", &[whole, part]) => {
                let position = view::<InsertValueOp>(cx, op)?.position(cx);
                let folded = self.replaced(whole, position, part);
                (folded.or(position.is_empty().then_some(part)), format!(", {}", list(position)))
            }
            ("extractelement", &[vector, index]) => (
                lane(self, vector, index).and_then(|lane| self.part(vector, lane as usize)),
                String::new(),
            ),
            ("insertelement", &[vector, part, index]) => (
                lane(self, vector, index).and_then(|lane| self.replaced(vector, &[lane], part)),
                String::new(),
            ),
            ("shufflevector", &[a, b]) => {
                let mask = view::<ShuffleVectorOp>(cx, op)?.mask(cx);
                let lanes = mask.iter().map(|&lane| {
                    if lane < 0 { "i32 poison".into() } else { format!("i32 {lane}") }
                });
                let rest = match part_count(cx, a.ty) {
                    Some(count)
                        if mask.iter().any(|&lane| i128::from(lane) >= 2 * i128::from(count)) =>
                    {
                        return Err(op.error(cx, "picks a lane that neither vector has"));
                    }
                    Some(_) => format!(", <{} x i32> <{}>", mask.len(), list(lanes)),
                    None => format!(", <vscale x {} x i32> zeroinitializer", mask.len()),
                };
                (self.shuffled(ty, [a, b], mask), rest)
            }
            _ => return Err(untranslatable(cx, op)),
        };
        let text = |t: &Self| t.typed_list(operands) + &rest;
        // LLVM has constant expressions for vectors, and none for aggregates.
        let folded = folded.or_else(|| {
            (!name.ends_with("value"))
                .then(|| self.expression(ty, operands, |t| format!("{name} ({})", text(t))))?
        });
        Ok(folded.unwrap_or_else(|| self.emit(ty, format_args!("{name} {}", text(self)))))
    }

    /// Each successor of `op`, with the values for its arguments.
    fn targets(&mut self, op: Operation) -> Result<Vec<(Label, Vec<IrValue>)>> {
        let cx = self.cx;
        let branch =
            op.interface::<dyn BranchOpInterface>(cx).ok_or_else(|| untranslatable(cx, op))?;
        let targets = op.successors(cx).iter().zip(branch.all_successor_operands(cx));
        targets.map(|(&block, passed)| Ok((self.label(block), self.values(passed)?))).collect()
    }

    /// Records the edges of the terminator `op`, and gives the label to write for each successor.
    pub(super) fn successors(&mut self, op: Operation) -> Result<Vec<Label>> {
        let targets = self.targets(op)?;
        Ok(self
            .edges(&targets.iter().map(|(label, passed)| (*label, &**passed)).collect::<Vec<_>>()))
    }

    fn statement(&mut self, op: Operation, name: &str, operands: &[IrValue]) -> Result {
        let cx = self.cx;
        let text = match (name, operands) {
            ("store" | "fence", _) => self.store_or_fence(op, operands)?,
            ("br", _) => format!("br label {}", self.successors(op)?[0]),
            ("cond_br", &[condition, ..]) => {
                let labels = self.successors(op)?;
                format!("br {}, label {}, label {}", self.typed(condition), labels[0], labels[1])
            }
            ("switch", &[value, ..]) => return self.switch_op(view(cx, op)?, value),
            ("indirectbr", &[address, ..]) => {
                // The address is that of the block itself, so no edge can go through another.
                let (targets, mut first) = (self.targets(op)?, rustc_hash::FxHashMap::default());
                for (label, passed) in &targets {
                    if *first.entry(label).or_insert(passed) != passed {
                        return Err(op.error(cx, "passes different values to one block"));
                    }
                    self.add_edge(*label, passed);
                }
                let labels = list(targets.iter().map(|target| format!("label {}", target.0)));
                format!("indirectbr {}, [{labels}]", self.typed(address))
            }
            ("return", _) if op.parent_op(cx).is_some_and(|it| it.dialect(cx) == "omp") => {
                return Err(op.error(cx, "cannot leave an OpenMP construct"));
            }
            ("return", []) => "ret void".to_owned(),
            ("return", &[value]) => format!("ret {}", self.typed(value)),
            ("resume", &[value]) => format!("resume {}", self.typed(value)),
            ("unreachable", _) => "unreachable".to_owned(),
            ("blocktag", _) => return Ok(()),
            ("linker_options" | "module_flags", _) => return self.global(op, name),
            _ => return Err(untranslatable(cx, op)),
        };
        let metadata = self.attachments(op);
        self.emit_void(format_args!("{text}{metadata}"));
        Ok(())
    }

    fn switch_op(&mut self, op: SwitchOp, value: IrValue) -> Result {
        let (cx, labels) = (self.cx, self.successors(*op)?);
        let (mut cases, mut seen) = (Vec::new(), rustc_hash::FxHashSet::default());
        for (case, &label) in op.cases(cx).zip(&labels[1..]) {
            if !seen.insert(case.value) {
                return Err(
                    op.error(cx, format_args!("has the case {} twice", case.value.decimal(cx)))
                );
            }
            cases.push((
                self.attribute(value.ty, *case.value).map_err(|why| op.error(cx, why))?,
                label,
            ));
        }
        let metadata = self.attachments(*op);
        self.switch_with(value, labels[0], &cases, &metadata);
        Ok(())
    }
}
