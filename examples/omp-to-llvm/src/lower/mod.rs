//! From MLIR to LLVM IR, one op at a time. Each submodule adds the methods for one family of ops.

mod arith;
mod control;
mod functions;
mod libomp;
mod memory;
mod parallel;
mod reduction;
mod types;
mod worksharing;

use std::collections::{HashMap, HashSet};
use std::fmt::Display;

use opgen_runtime::dialects::{arith::ArithDialect, cf, func, omp, scf};
use opgen_runtime::{
    Block, Context, Diagnostic, Dialect, Operation, Region, Result, Value, match_view,
};

use crate::{ll, llvm, not_yet};

/// Lowers a verified module. It reports the first thing that stops each of its functions.
pub fn module(cx: &Context, module: Operation) -> Result<ll::Module> {
    let ops = || module.regions(cx).iter().flat_map(|body| body.operations(cx));
    let mut output = ll::Module::reserving(ops().filter_map(|op| op.symbol_name(cx)));
    let results = ops().map(|op| {
        match_view!(
            cx,
            match op {
                func::FuncOp(function) => functions::function(cx, &mut output, function),
                omp::DeclareReductionOp(declaration) => reduction::check(cx, declaration),
                _ => Err(unsupported_op(cx, op)),
            }
        )?;
        refuse_attributes(cx, op)
    });
    let errors = results.chain([refuse_attributes(cx, module)]).filter_map(Result::err);
    Diagnostic::all(errors)?;
    Ok(output)
}

/// The state of one LLVM function's translation.
struct Lowering<'a> {
    cx: &'a Context,
    module: &'a mut ll::Module,
    f: ll::Function,
    /// A region that is inlined again overwrites its entries in both of these.
    values: HashMap<Value, ll::Value>,
    labels: HashMap<Block, ll::Label>,
}

/// Where a region's yields go, and what they must bring.
struct Exit<'a> {
    label: ll::Label,
    types: &'a [ll::Type],
}

impl<'a> Lowering<'a> {
    fn new(cx: &'a Context, module: &'a mut ll::Module, f: ll::Function) -> Self {
        Self { cx, module, f, values: HashMap::new(), labels: HashMap::new() }
    }

    /// Ends the function, adds it to the module, and gives its address.
    fn finish(mut self, results: &[ll::Value]) -> ll::Value {
        self.f.ret(results);
        self.module.define(self.f)
    }

    fn value(&self, value: Value) -> Result<ll::Value> {
        match self.values.get(&value) {
            Some(known) => Ok(known.clone()),
            // Only code that never runs can use a value before its definition.
            None => self.type_of(value).map(ll::Value::poison),
        }
    }

    fn values(&self, values: &[Value]) -> Result<Vec<ll::Value>> {
        values.iter().map(|&value| self.value(value)).collect()
    }

    /// Writes the code of `region` at the current place, and gives what it yields.
    fn inline(
        &mut self,
        region: Region,
        arguments: &[ll::Value],
        results: &[ll::Type],
    ) -> Result<Vec<ll::Value>> {
        let cx = self.cx;
        let Some(entry) = region.entry_block(cx) else {
            return Ok(results.iter().cloned().map(ll::Value::poison).collect());
        };
        // In this order every definition comes before its uses. The blocks that never run follow,
        // so that an op which is not implemented is refused wherever it stands.
        let mut blocks = region.reverse_post_order(cx);
        let reached: HashSet<_> = blocks.iter().copied().collect();
        blocks.extend(region.blocks(cx).iter().filter(|block| !reached.contains(block)));

        for &block in blocks.iter().filter(|&&block| block != entry) {
            let label = self.f.block(&self.types_of(block.arguments(cx))?);
            self.labels.insert(block, label);
        }
        let exit = Exit { label: self.f.block(results), types: results };
        for block in blocks {
            if block == entry {
                self.pass(entry, arguments)?;
            } else {
                let parameters = self.f.enter(self.labels[&block]);
                self.define(block.arguments(cx), parameters);
            }
            block.operations(cx).try_for_each(|op| self.operation(op, &exit))?;
        }
        Ok(self.f.enter(exit.label))
    }

    /// Gives an entry block its arguments. The verifier lets some have more, or of other types.
    fn pass(&mut self, entry: Block, arguments: &[ll::Value]) -> Result {
        let cx = self.cx;
        for (index, &parameter) in entry.arguments(cx).iter().enumerate() {
            let ty = self.type_of(parameter)?;
            let Some(argument) = arguments.get(index).filter(|argument| argument.ty == ty) else {
                let ty = parameter.ty(cx).display(cx);
                let message = format_args!("the region is given no '{ty}' as argument {index}");
                return Err(parameter.location(cx).error(cx, message));
            };
            self.values.insert(parameter, argument.clone());
        }
        Ok(())
    }

    fn define(&mut self, values: &[Value], lowered: Vec<ll::Value>) {
        self.values.extend(values.iter().copied().zip(lowered));
    }

    fn operation(&mut self, op: Operation, exit: &Exit<'_>) -> Result {
        if op.results(self.cx).is_empty() && self.statement(op, exit)? {
            return refuse_attributes(self.cx, op);
        }
        let results = self.expression(op)?;
        self.define(op.results(self.cx), results);
        refuse_attributes(self.cx, op)
    }

    /// Lowers `op` if it is of a kind that never has results, and says whether it was.
    fn statement(&mut self, op: Operation, exit: &Exit<'_>) -> Result<bool> {
        match_view!(
            self.cx,
            match op {
                func::ReturnOp(_) => self.leave(op, exit)?,
                scf::YieldOp(_) => self.leave(op, exit)?,
                omp::YieldOp(_) => self.leave(op, exit)?,
                omp::TerminatorOp(_) => self.leave(op, exit)?,

                cf::BranchOp(op) => self.jump(op.dest(self.cx), op.dest_operands(self.cx))?,
                cf::CondBranchOp(op) => self.conditional_branch(op)?,
                cf::SwitchOp(op) => self.switch(op)?,
                cf::AssertOp(op) => self.assert(op)?,

                llvm::StoreOp(op) => self.store(op)?,

                omp::ParallelOp(op) => self.parallel(op)?,
                omp::WsloopOp(op) => self.wsloop(op)?,
                omp::SectionsOp(op) => self.sections(op)?,
                omp::BarrierOp(_) => self.barrier(),
                _ => return Ok(false),
            }
        );
        Ok(true)
    }

    /// Lowers any other op, and gives its results.
    fn expression(&mut self, op: Operation) -> Result<Vec<ll::Value>> {
        let cx = self.cx;
        Ok(match_view!(
            cx,
            match op {
                func::CallOp(op) => self.call(op)?,
                func::CallIndirectOp(op) => self.call_indirect(op)?,
                func::ConstantOp(op) => vec![ll::Value::global(op.value(cx).value(cx))],

                scf::ExecuteRegionOp(op) => {
                    self.inline(op.region(cx), &[], &self.types_of(op.results(cx))?)?
                }
                scf::IfOp(op) => self.conditional(op)?,
                scf::ForOp(op) => self.counted_loop(op)?,

                llvm::AllocaOp(op) => vec![self.alloca(op)?],
                llvm::GEPOp(op) => vec![self.element_address(op)?],
                llvm::LoadOp(op) => vec![self.load(op)?],
                llvm::AtomicRMWOp(op) => vec![self.atomic_update(op)?],

                _ => match op.dialect(cx) {
                    ArithDialect::NAME => self.arithmetic(op)?,
                    _ => return Err(unsupported_op(cx, op)),
                },
            }
        ))
    }

    fn leave(&mut self, terminator: Operation, exit: &Exit<'_>) -> Result {
        let results = self.values(terminator.operands(self.cx))?;
        if !ll::types_of(&results).starts_with(exit.types) {
            return Err(terminator.error(self.cx, "does not give the results of its region"));
        }
        self.f.jump(exit.label, results);
        Ok(())
    }

    /// Calls a function that the module only declares.
    fn call_external(
        &mut self,
        result: ll::Type,
        name: &str,
        arguments: &[ll::Value],
    ) -> ll::Value {
        let callee = self.module.declare(name, &ll::types_of(arguments), &result);
        self.f.call("", result, &callee, arguments)
    }

    /// Refuses a clause of `op` that is not in its default state, which is to be absent.
    fn refuse_clause<C: Default + PartialEq>(
        &self,
        op: Operation,
        name: &str,
        clause: C,
    ) -> Result {
        if clause != C::default() {
            return Err(unsupported_part(self.cx, op, format_args!("the {name} clause")));
        }
        Ok(())
    }
}

fn unsupported_op(cx: &Context, op: Operation) -> Diagnostic {
    match op.interface::<dyn omp::HasReductionClause>(cx) {
        Some(clause) if !clause.reduction_vars(cx).is_empty() => {
            unsupported_part(cx, op, "the reduction clause")
        }
        _ => op.location(cx).error(cx, not_yet(format_args!("'{}'", op.name(cx)))),
    }
}

fn unsupported_part(cx: &Context, op: Operation, part: impl Display) -> Diagnostic {
    op.location(cx).error(cx, not_yet(format_args!("{part} on '{}'", op.name(cx))))
}

/// An attribute that the op does not define may still mean something, as `llvm.linkage` does.
fn refuse_attributes(cx: &Context, op: Operation) -> Result {
    let Some(attribute) = op.discardable_attributes(cx).first() else { return Ok(()) };
    Err(unsupported_part(cx, op, format_args!("the attribute '{}'", attribute.name.as_str(cx))))
}
