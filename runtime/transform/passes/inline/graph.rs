//! Which functions refer to which.

use opgen_core::interfaces::{CallOpInterface, CallableOpInterface};
use opgen_core::{Context, Operation, SymbolUses};
use rustc_hash::FxHashMap;

/// The functions that have bodies. Any reference is an edge, since an address that is taken may become a call.
pub(super) struct Graph {
    pub functions: Vec<Function>,
    pub indices: FxHashMap<Operation, usize>,
    /// How many ops there are in all.
    pub size: usize,
}

pub(super) struct Function {
    pub op: Operation,
    pub callees: Vec<usize>,
    /// Whether it can reach itself.
    pub is_recursive: bool,
    /// Whether it holds other functions.
    pub is_outer: bool,
    /// Higher than that of each callee, but for those that can reach this one.
    pub level: usize,
}

impl Graph {
    pub fn of(cx: &Context, root: Operation, uses: &SymbolUses) -> Self {
        let has_body = |op: &Operation| {
            let callable = op.interface::<dyn CallableOpInterface>(cx);
            callable.is_some_and(|callable| callable.callable_region(cx).is_some())
        };
        let mut size = 0;
        let ops: Vec<_> = root.walk(cx).inspect(|_| size += 1).skip(1).filter(has_body).collect();
        let indices: FxHashMap<_, _> = ops.iter().copied().zip(0..).collect();
        let function = |op| Function {
            op,
            callees: Vec::new(),
            is_recursive: false,
            is_outer: false,
            level: 0,
        };
        let mut functions: Vec<_> = ops.iter().copied().map(function).collect();
        let around =
            |op: Operation| op.ancestors(cx).find_map(|outer| indices.get(&outer).copied());

        for used in uses.all() {
            if let Some((from, &to)) = around(used.user).zip(indices.get(&used.symbol)) {
                functions[from].callees.push(to);
            }
        }
        for (inner, &op) in ops.iter().enumerate() {
            if let Some(outer) = around(op) {
                functions[outer].callees.push(inner);
                functions[outer].is_outer = true;
            }
            let users = op.results(cx).iter().flat_map(|result| result.users(cx));
            let calls = users.filter(|user| user.interface::<dyn CallOpInterface>(cx).is_some());
            calls.filter_map(around).for_each(|from| functions[from].callees.push(inner));
        }
        let mut graph = Self { functions, indices, size };
        graph.rank();
        graph
    }

    /// Tarjan's search for strongly connected components, which ends each after all that it can reach.
    fn rank(&mut self) {
        const DONE: usize = usize::MAX;
        let mut lowest = vec![None; self.functions.len()];
        let (mut open, mut path) = (Vec::new(), Vec::new());
        for start in 0..self.functions.len() {
            let mut entering = lowest[start].is_none().then_some(start);
            loop {
                if let Some(node) = entering.take() {
                    lowest[node] = Some(open.len());
                    path.push((node, open.len(), 0));
                    open.push(node);
                }
                let Some((node, place, edge)) = path.last_mut() else { break };
                match self.functions[*node].callees.get(*edge) {
                    Some(&callee) if lowest[callee].is_none() => entering = Some(callee),
                    Some(&callee) => {
                        lowest[*node] = lowest[*node].min(lowest[callee]);
                        *edge += 1;
                    }
                    None => {
                        if lowest[*node] == Some(*place) {
                            let component = open.split_off(*place);
                            component.iter().for_each(|&member| lowest[member] = Some(DONE));
                            self.rank_component(&component);
                        }
                        path.pop();
                    }
                }
            }
        }
    }

    fn rank_component(&mut self, members: &[usize]) {
        let callees = || members.iter().flat_map(|&member| &self.functions[member].callees);
        let is_recursive = members.len() > 1 || callees().any(|&callee| callee == members[0]);
        let level = callees().map(|&callee| self.functions[callee].level + 1).max().unwrap_or(0);
        for &member in members {
            let function = &mut self.functions[member];
            (function.is_recursive, function.level) = (is_recursive, level);
        }
    }
}
