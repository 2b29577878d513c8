//! The rules of single clauses. Every op that has a clause runs its check, unless it opts out.

use std::collections::HashSet;

use super::map::require_map_entries;
use super::{
    AlignClauseOps, AlignedClauseOps, AllocateClauseOps, CopyprivateClauseOps, DeclareReductionOp,
    DependClauseOps, DistScheduleClauseOps, HasDeviceAddrClauseOps, HintClauseOps,
    InReductionClauseOps, LinearClauseOps, NontemporalClauseOps, NumTeamsClauseOps,
    PrivateClauseOp, PrivateClauseOps, ReductionClauseOps, ScheduleClauseOps,
    TaskReductionClauseOps, UseDeviceAddrClauseOps, UseDevicePtrClauseOps, refuse, refuse_op,
};
use crate::attributes::{DictionaryAttr, StringAttr, SymbolRefAttr};
use crate::hooks::VerifyClause;
use crate::interfaces::FunctionOpInterface;
use crate::{Context, Operation, Result, Trait, Type, Value};

fn has_duplicates(values: &[Value]) -> bool {
    let mut seen = HashSet::new();
    values.len() > 1 && !values.iter().all(|value| seen.insert(value))
}

impl VerifyClause for AlignClauseOps {
    fn verify_clause(&self, cx: &Context, op: Operation) -> Result {
        match self.align {
            Some(align) if align.count_ones() != 1 => {
                refuse(cx, op, format_args!("ALIGN value : {align} must be power of 2"))
            }
            _ => Ok(()),
        }
    }
}

impl VerifyClause for AlignedClauseOps {
    fn verify_clause(&self, cx: &Context, op: Operation) -> Result {
        let message = if self.aligned_vars.is_empty() && !self.alignments.is_empty() {
            "unexpected alignment values attribute"
        } else if self.aligned_vars.len() != self.alignments.len() {
            "expected as many alignment values as aligned variables"
        } else if has_duplicates(&self.aligned_vars) {
            "aligned variable used more than once"
        } else if self.alignments.iter().any(|&alignment| alignment <= 0) {
            "alignment should be greater than 0"
        } else {
            return Ok(());
        };
        refuse_op(cx, op, message)
    }
}

impl VerifyClause for AllocateClauseOps {
    fn verify_clause(&self, cx: &Context, op: Operation) -> Result {
        if self.allocate_vars.len() != self.allocator_vars.len() {
            return refuse(cx, op, "expected equal sizes for allocate and allocator variables");
        }
        Ok(())
    }
}

impl VerifyClause for CopyprivateClauseOps {
    fn verify_clause(&self, cx: &Context, op: Operation) -> Result {
        let (variables, functions) = (self.copyprivate_vars.len(), self.copyprivate_syms.len());
        if variables != functions {
            let counts = format!("vars (= {variables}) and functions (= {functions})");
            let message =
                format!("inconsistent number of copyprivate {counts}, both must be equal");
            return refuse_op(cx, op, message);
        }
        let mut entries = self.copyprivate_vars.iter().zip(&self.copyprivate_syms);
        entries.try_for_each(|(var, &symbol)| verify_copy_function(cx, op, symbol, var.ty(cx)))
    }
}

fn verify_copy_function(cx: &Context, op: Operation, symbol: SymbolRefAttr, ty: Type) -> Result {
    let name = symbol.display(cx);
    let function = op.resolve_symbol(cx, symbol);
    let message = match function.and_then(|op| op.interface::<dyn FunctionOpInterface>(cx)) {
        None if names_unregistered_function(cx, op, symbol) => return Ok(()),
        None => format!("expected symbol reference {name} to point to a copy function"),
        Some(function) => match *function.signature(cx).inputs(cx) {
            [to, from] if to != from => {
                format!("expected copy function {name} arguments to have the same type")
            }
            [to, _] if to != ty => format!(
                "expected copy function arguments' type ('{}') to be the same as copyprivate \
                 variable's type ('{}')",
                to.display(cx),
                ty.display(cx)
            ),
            [_, _] => return Ok(()),
            _ => format!("expected copy function {name} to have 2 operands"),
        },
    };
    refuse_op(cx, op, message)
}

/// MLIR always has `func` and `llvm` loaded beside `omp`. Where they are not registered, their
/// functions keep their names in properties, which a symbol table does not see.
fn names_unregistered_function(cx: &Context, op: Operation, symbol: SymbolRefAttr) -> bool {
    let name_of = |function: Operation| {
        let properties = function.unregistered_properties(cx)?.cast::<DictionaryAttr>(cx)?;
        Some(properties.get(cx, "sym_name")?.cast::<StringAttr>(cx)?.identifier(cx))
    };
    let table = op.ancestors(cx).find(|outer| outer.has_trait(cx, Trait::SymbolTable));
    let regions = table.into_iter().flat_map(|table| table.regions(cx));
    let mut candidates = regions.flat_map(|region| region.operations(cx));
    symbol.nested(cx).is_empty()
        && candidates.any(|candidate| {
            matches!(candidate.name(cx), "func.func" | "llvm.func")
                && name_of(candidate) == Some(symbol.root(cx))
        })
}

impl VerifyClause for DependClauseOps {
    fn verify_clause(&self, cx: &Context, op: Operation) -> Result {
        match (self.depend_vars.len(), self.depend_kinds.len()) {
            (variables, kinds) if variables == kinds => Ok(()),
            (0, _) => refuse_op(cx, op, "unexpected depend values"),
            _ => refuse_op(cx, op, "expected as many depend values as depend variables"),
        }
    }
}

impl VerifyClause for DistScheduleClauseOps {
    fn verify_clause(&self, cx: &Context, op: Operation) -> Result {
        if self.dist_schedule_chunk_size.is_some() && !self.dist_schedule_static {
            return refuse_op(cx, op, "chunk size set without dist_schedule_static being present");
        }
        Ok(())
    }
}

impl VerifyClause for HasDeviceAddrClauseOps {
    fn verify_clause(&self, cx: &Context, op: Operation) -> Result {
        require_map_entries(cx, op, "has_device_addr", &self.has_device_addr_vars)
    }
}

impl VerifyClause for UseDeviceAddrClauseOps {
    fn verify_clause(&self, cx: &Context, op: Operation) -> Result {
        require_map_entries(cx, op, "use_device_addr", &self.use_device_addr_vars)
    }
}

impl VerifyClause for UseDevicePtrClauseOps {
    fn verify_clause(&self, cx: &Context, op: Operation) -> Result {
        require_map_entries(cx, op, "use_device_ptr", &self.use_device_ptr_vars)
    }
}

// The values of `omp_sync_hint_t`.
pub(super) const UNCONTENDED: i64 = 1;
pub(super) const CONTENDED: i64 = 2;
pub(super) const NONSPECULATIVE: i64 = 4;
pub(super) const SPECULATIVE: i64 = 8;

impl VerifyClause for HintClauseOps {
    fn verify_clause(&self, cx: &Context, op: Operation) -> Result {
        let has = |bits| self.hint.is_some_and(|hint| hint & bits == bits);
        let message = if has(UNCONTENDED | CONTENDED) {
            "the hints omp_sync_hint_uncontended and omp_sync_hint_contended cannot be combined"
        } else if has(NONSPECULATIVE | SPECULATIVE) {
            "the hints omp_sync_hint_nonspeculative and omp_sync_hint_speculative cannot be \
             combined."
        } else {
            return Ok(());
        };
        refuse_op(cx, op, message)
    }
}

impl VerifyClause for LinearClauseOps {
    fn verify_clause(&self, cx: &Context, op: Operation) -> Result {
        let types = self.linear_var_types.map_or(0, |types| types.values(cx).len());
        if !self.linear_vars.is_empty() && types != self.linear_vars.len() {
            return refuse(cx, op, "Ill-formed type attributes for linear variables");
        }
        Ok(())
    }
}

impl VerifyClause for NontemporalClauseOps {
    fn verify_clause(&self, cx: &Context, op: Operation) -> Result {
        if has_duplicates(&self.nontemporal_vars) {
            return refuse_op(cx, op, "nontemporal variable used more than once");
        }
        Ok(())
    }
}

impl VerifyClause for NumTeamsClauseOps {
    fn verify_clause(&self, cx: &Context, op: Operation) -> Result {
        let message = match (self.num_teams_lower, self.num_teams_upper) {
            (Some(_), None) => {
                "expected num_teams upper bound to be defined if the lower bound is defined"
            }
            (Some(lower), Some(upper)) if lower.ty(cx) != upper.ty(cx) => {
                "expected num_teams upper bound and lower bound to be the same type"
            }
            _ => return Ok(()),
        };
        refuse(cx, op, message)
    }
}

impl VerifyClause for PrivateClauseOps {
    fn verify_clause(&self, cx: &Context, op: Operation) -> Result {
        let (variables, symbols) = (self.private_vars.len(), self.private_syms.len());
        if variables != symbols {
            let message = format!(
                "inconsistent number of private variables and privatizer op symbols, \
                 private vars: {variables} vs. privatizer op symbols: {symbols}"
            );
            return refuse(cx, op, message);
        }
        // Inside an unregistered op, which may be a symbol table, no name can be looked up.
        if op.nearest_symbol_table(cx).is_none() && op.ancestors(cx).any(|it| !it.is_registered(cx))
        {
            return Ok(());
        }
        for (variable, &symbol) in self.private_vars.iter().zip(&self.private_syms) {
            let Some(privatizer) = op.resolve_symbol_as::<PrivateClauseOp>(cx, symbol) else {
                let symbol = symbol.display(cx);
                let message = format!("failed to lookup privatizer op with symbol: '{symbol}'");
                return refuse(cx, op, message);
            };
            if let Some(wanted) = privatizer.argument_type(cx).filter(|&ty| ty != variable.ty(cx)) {
                let message = format!(
                    "type mismatch between a {} variable and its privatizer op, \
                     var type: '{}' vs. privatizer op type: '{}'",
                    privatizer.data_sharing_type(cx),
                    variable.ty(cx).display(cx),
                    wanted.display(cx)
                );
                return refuse(cx, op, message);
            }
        }
        Ok(())
    }
}

impl VerifyClause for ReductionClauseOps {
    fn verify_clause(&self, cx: &Context, op: Operation) -> Result {
        let Self { reduction_vars, reduction_byref, reduction_syms, .. } = self;
        verify_reductions(cx, op, reduction_vars, reduction_byref, reduction_syms)
    }
}

impl VerifyClause for InReductionClauseOps {
    fn verify_clause(&self, cx: &Context, op: Operation) -> Result {
        let Self { in_reduction_vars, in_reduction_byref, in_reduction_syms } = self;
        verify_reductions(cx, op, in_reduction_vars, in_reduction_byref, in_reduction_syms)
    }
}

impl VerifyClause for TaskReductionClauseOps {
    fn verify_clause(&self, cx: &Context, op: Operation) -> Result {
        let Self { task_reduction_vars, task_reduction_byref, task_reduction_syms } = self;
        verify_reductions(cx, op, task_reduction_vars, task_reduction_byref, task_reduction_syms)
    }
}

fn verify_reductions(
    cx: &Context,
    op: Operation,
    variables: &[Value],
    byref: &[bool],
    symbols: &[SymbolRefAttr],
) -> Result {
    match (variables.len(), symbols.len()) {
        (0, 0) => return Ok(()),
        (0, _) => return refuse_op(cx, op, "unexpected reduction symbol references"),
        (variables, symbols) if variables != symbols => {
            let message = "expected as many reduction symbol references as reduction variables";
            return refuse_op(cx, op, message);
        }
        (variables, _) if !byref.is_empty() && byref.len() != variables => {
            let message = "expected as many reduction variable by reference attributes as reduction \
                           variables";
            return refuse(cx, op, message);
        }
        _ => {}
    }
    let mut seen = HashSet::new();
    for (variable, &symbol) in variables.iter().zip(symbols) {
        if !seen.insert(variable) {
            return refuse_op(cx, op, "accumulator variable used more than once");
        }
        let Some(declaration) = op.resolve_symbol_as::<DeclareReductionOp>(cx, symbol) else {
            let symbol = symbol.display(cx);
            let message =
                format!("expected symbol reference {symbol} to point to a reduction declaration");
            return refuse_op(cx, op, message);
        };
        if let Some(wanted) = declaration.accumulator_type(cx).filter(|&ty| ty != variable.ty(cx)) {
            let message = format!(
                "expected accumulator ('{}') to be the same type as reduction declaration ('{}')",
                variable.ty(cx).display(cx),
                wanted.display(cx)
            );
            return refuse_op(cx, op, message);
        }
    }
    Ok(())
}

/// MLIR has no such rule, and crashes when it prints the op.
impl VerifyClause for ScheduleClauseOps {
    fn verify_clause(&self, cx: &Context, op: Operation) -> Result {
        if self.schedule_kind.is_none() && *self != Self::default() {
            return refuse_op(cx, op, "a schedule chunk size or modifier needs a schedule kind");
        }
        Ok(())
    }
}
