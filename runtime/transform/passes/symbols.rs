//! `--symbol-dce` and `--symbol-privatize`

use opgen_core::interfaces::{SymbolOpInterface, Visibility};
use opgen_core::{Context, Operation, Result, SymbolUses, Trait};
use rustc_hash::FxHashSet;

use crate::pass::{Analyses, Pass, PassDefinition, PassInfo, PassOption, Statistic};

/// Erases the symbols that nothing outside can see, and that nothing which stays refers to.
#[derive(Debug, Default)]
pub struct SymbolDce {
    erased: Statistic,
}

impl PassDefinition for SymbolDce {
    fn info(&self) -> PassInfo {
        PassInfo::new("symbol-dce", "Erase symbols that nothing needs").named("SymbolDCE")
    }

    fn statistics(&self) -> Vec<(&'static str, &'static str, &Statistic)> {
        vec![("num-dce'd", "Symbols erased", &self.erased)]
    }
}

impl Pass for SymbolDce {
    fn run(&self, cx: &mut Context, root: Operation, _: &mut Analyses) -> Result {
        require_table(cx, root, self.info())?;
        let uses = SymbolUses::of(cx, root);
        let (mut live, mut candidates) = (FxHashSet::default(), Vec::new());
        let mut pending = vec![root];
        while let Some(op) = pending.pop() {
            let is_table = op.has_trait(cx, Trait::SymbolTable);
            for inner in op.children(cx) {
                if is_table && is_discardable(cx, inner, root) {
                    candidates.push(inner);
                } else if !is_table || live.insert(inner) {
                    pending.push(inner);
                }
            }
            pending
                .extend(uses.by(op).iter().map(|used| used.symbol).filter(|&it| live.insert(it)));
        }
        for op in candidates {
            if !live.contains(&op) && !op.is_erased(cx) {
                op.erase(cx);
                self.erased.add(1);
            }
        }
        Ok(())
    }
}

/// Whether `op` defines a symbol that only the IR in `root` can refer to, and that may go once none of that does.
pub(super) fn is_discardable(cx: &Context, op: Operation, root: Operation) -> bool {
    let Some(symbol) = op.interface::<dyn SymbolOpInterface>(cx) else { return false };
    let is_sealed = |it: Operation| {
        it.symbol_name(cx).is_none() || it.symbol_visibility(cx) == Visibility::Private
    };
    let mut around = std::iter::successors(Some(op), |&it| it.parent_op(cx).filter(|_| it != root));
    op != root
        && op.symbol_name(cx).is_some()
        && op.parent_op(cx).is_some_and(|parent| parent.has_trait(cx, Trait::SymbolTable))
        && op.is_unused(cx)
        && symbol.can_discard_on_use_empty(cx)
        && (root.parent_op(cx).is_none() || around.any(is_sealed))
}

pub(super) fn require_table(cx: &Context, op: Operation, pass: PassInfo) -> Result {
    if op.has_trait(cx, Trait::SymbolTable) {
        return Ok(());
    }
    let name = pass.name;
    Err(op.error(
        cx,
        format_args!("was scheduled to run under {name}, but does not define a symbol table"),
    ))
}

/// Makes the symbols directly in the op private.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SymbolPrivatize {
    /// The names of those to leave as they are.
    pub exclude: Vec<String>,
}

impl PassDefinition for SymbolPrivatize {
    fn info(&self) -> PassInfo {
        PassInfo::new("symbol-privatize", "Make symbols private").named("SymbolPrivatize")
    }

    fn options(&mut self) -> Vec<PassOption<'_>> {
        vec![PassOption::new("exclude", "Leave these as they are", &mut self.exclude)]
    }
}

impl Pass for SymbolPrivatize {
    fn run(&self, cx: &mut Context, root: Operation, _: &mut Analyses) -> Result {
        let excluded: FxHashSet<_> = self.exclude.iter().map(String::as_str).collect();
        let ops = root.children(cx);
        let ops = ops.filter(|op| op.symbol_name(cx).is_some_and(|name| !excluded.contains(name)));
        for symbol in
            ops.filter_map(|op| op.interface::<dyn SymbolOpInterface>(cx)).collect::<Vec<_>>()
        {
            symbol.set_visibility(cx, Visibility::Private);
        }
        Ok(())
    }
}
