//! `--inline`

mod call;
mod graph;
mod rules;

use opgen_core::interfaces::{CallOpInterface, CallableOpInterface};
use opgen_core::{Context, Diagnostic, Operation, Result, SymbolUses, Trait};

pub use self::call::inline_call;
use self::call::{Callee, Splicer, calls_in};
use self::graph::Graph;
pub use self::rules::{Inlining, attach_inlining};
use super::Canonicalizer;
use super::symbols::{is_discardable, require_table};
use crate::pass::{
    Analyses, Pass, PassDefinition, PassInfo, PassOption, Pipeline, PipelineError, Registry,
};

/// A run may copy this many ops, and [`GROWTH_PER_OP`] more for each that it starts with.
const GROWTH: usize = 1_000_000;
const GROWTH_PER_OP: usize = 20;

/// A function with one caller does not take in a callee larger than this before it is inlined itself. Otherwise a chain
/// of calls would be copied once for each link.
const LARGE: usize = 256;

/// Replaces calls by the bodies of their callees, from the leaves up, and simplifies each function along the way.
///
/// It leaves calls of recursive functions, and erases the private functions that nothing refers to any more.
#[derive(Debug)]
pub struct Inliner {
    /// How often one function takes in callees, since simplifying it may make indirect calls direct.
    pub max_iterations: u32,
    /// The greatest size of a callee, in percent of its caller's.
    pub threshold: u32,
    default_text: String,
    op_texts: Vec<String>,
    /// The first that takes a function simplifies it.
    pipelines: Vec<Pipeline<'static>>,
}

impl Inliner {
    /// An inliner that simplifies each function with the first of `pipelines` that is for it.
    pub fn with_pipelines(pipelines: Vec<Pipeline<'static>>) -> Self {
        let (default_text, op_texts) = ("canonicalize".into(), Vec::new());
        Self { max_iterations: 4, threshold: u32::MAX, default_text, op_texts, pipelines }
    }
}

impl Default for Inliner {
    fn default() -> Self {
        let mut pipeline = Pipeline::new();
        pipeline.add(Canonicalizer::default());
        Self::with_pipelines(vec![pipeline])
    }
}

impl PassDefinition for Inliner {
    fn info(&self) -> PassInfo {
        PassInfo::new("inline", "Replace calls by the bodies of their callees").named("Inliner")
    }

    fn options(&mut self) -> Vec<PassOption<'_>> {
        vec![
            PassOption::new("default-pipeline", "Simplifies each function", &mut self.default_text),
            PassOption::new(
                "op-pipelines",
                "Take its place for some, as in func.func(cse)",
                &mut self.op_texts,
            ),
            PassOption::new("max-iterations", "For each function", &mut self.max_iterations),
            PassOption::new(
                "inlining-threshold",
                "The greatest size of a callee, in percent of its caller's",
                &mut self.threshold,
            ),
        ]
    }

    fn register_dialects(&self, cx: &mut Context) {
        rules::register_dialects(cx);
        self.pipelines.iter().for_each(|pipeline| pipeline.register_dialects(cx));
    }

    fn prepare(&mut self, registry: &Registry) -> Result<(), PipelineError> {
        let default = format!("any({})", self.default_text);
        let texts = self.op_texts.iter().chain([&default]);
        self.pipelines = texts.map(|text| registry.parse(text)).collect::<Result<_, _>>()?;
        Ok(())
    }
}

impl Pass for Inliner {
    fn run(&self, cx: &mut Context, root: Operation, _: &mut Analyses) -> Result {
        require_table(cx, root, self.info())?;
        let uses = SymbolUses::of(cx, root);
        let graph = Graph::of(cx, root, &uses);
        let state = |function: &graph::Function| {
            let uses = is_discardable(cx, function.op, root).then(|| uses.to(function.op).len());
            State { is_dead: uses == Some(0), has_one_caller: uses == Some(1), ..State::default() }
        };
        let mut run = Run {
            options: self,
            states: graph.functions.iter().map(state).collect(),
            graph: &graph,
            splicer: Splicer::default(),
            growth_left: Some(GROWTH + GROWTH_PER_OP * graph.size),
        };
        let mut order: Vec<_> = (0..graph.functions.len()).collect();
        order.retain(|&index| !run.states[index].is_dead);
        run.simplify(cx, &order)?;
        order.sort_by_key(|&index| graph.functions[index].level);
        for level in order.chunk_by(|&a, &b| graph.functions[a].level == graph.functions[b].level) {
            run.work_on(cx, level.to_vec())?;
        }
        // Those that waited for their caller in vain do their work now, callers first.
        for &index in order.iter().rev() {
            if run.states[index].is_waiting && !run.states[index].is_inlined {
                run.states[index].has_one_caller = false;
                run.work_on(cx, vec![index])?;
            }
        }
        erase_unused(cx, root, &graph, &run.states);
        Ok(())
    }
}

#[derive(Default)]
struct State {
    is_dead: bool,
    has_one_caller: bool,
    /// It has left a call for its caller to inline.
    is_waiting: bool,
    is_inlined: bool,
    /// Set when it is first wanted since it changed: `None` inside if it cannot be inlined.
    callee: Option<Option<Callee>>,
}

struct Run<'r> {
    options: &'r Inliner,
    graph: &'r Graph,
    states: Vec<State>,
    splicer: Splicer,
    /// `None` once it has run out.
    growth_left: Option<usize>,
}

impl Run<'_> {
    /// None of `functions` can be inlined into another.
    fn work_on(&mut self, cx: &mut Context, mut functions: Vec<usize>) -> Result {
        for _ in 0..self.options.max_iterations {
            functions.retain(|&index| self.take_in_callees(cx, index));
            if functions.is_empty() {
                break;
            }
            self.simplify(cx, &functions)?;
        }
        Ok(())
    }

    fn simplify(&self, cx: &mut Context, functions: &[usize]) -> Result {
        let functions = functions.iter().map(|&index| &self.graph.functions[index]);
        let ops = functions.filter(|it| !it.is_outer).map(|it| it.op);
        let ops = ops.filter(|op| !op.is_erased(cx) && op.has_trait(cx, Trait::IsolatedFromAbove));
        let (ops, pipelines) = (ops.collect::<Vec<_>>(), &self.options.pipelines);
        let results = cx.for_each_isolated(&ops, |cx, op| {
            let pipeline = pipelines.iter().find(|pipeline| pipeline.accepts(cx, op));
            pipeline.map_or(Ok(()), |pipeline| pipeline.run_within(cx, op))
        });
        Diagnostic::all(results.into_iter().filter_map(Result::err))
    }

    /// Says whether it inlined anything.
    fn take_in_callees(&mut self, cx: &mut Context, caller: usize) -> bool {
        let function = &self.graph.functions[caller];
        let callable = (!function.callees.is_empty() && !function.op.is_erased(cx))
            .then(|| function.op.interface::<dyn CallableOpInterface>(cx));
        let Some(body) = callable.flatten().and_then(|it| it.callable_region(cx)) else {
            return false;
        };
        // The last call comes first, so that splitting a block moves only the ops up to the next call.
        let (mut sites, before) = (calls_in(cx, body, function.is_recursive), cx.revision());
        let mut size = if self.options.threshold == u32::MAX { 0 } else { body.walk(cx).count() };
        while let Some(site) = sites.pop() {
            let Some((index, callee)) = self.callee_of(cx, site.op) else { continue };
            let threshold = self.options.threshold as usize;
            if threshold != u32::MAX as usize
                && (threshold == 0 || callee.size * 100 / size.max(1) > threshold)
            {
                continue;
            }
            let may_wait = self.states[caller].has_one_caller && !function.is_recursive;
            if may_wait && (callee.size > LARGE || self.states[index].is_waiting) {
                self.states[caller].is_waiting = true;
            } else if self.can_grow(cx, site.op, callee.size)
                && let Ok(more) = self.splicer.inline(cx, site, &callee)
            {
                self.growth_left = self.growth_left.map(|left| left - callee.size);
                self.states[index].is_inlined = true;
                size += callee.size;
                sites.extend(more);
            }
        }
        self.states[caller].callee = None;
        cx.revision() != before
    }

    fn callee_of(&mut self, cx: &Context, call: Operation) -> Option<(usize, Callee)> {
        let op = call.interface::<dyn CallOpInterface>(cx)?.resolve_callee(cx)?;
        let index =
            *self.graph.indices.get(&op).filter(|&&it| !self.graph.functions[it].is_recursive)?;
        let callee =
            self.states[index].callee.get_or_insert_with(|| self.splicer.examine(cx, op).ok());
        Some((index, (*callee)?))
    }

    fn can_grow(&mut self, cx: &Context, call: Operation, size: usize) -> bool {
        if self.growth_left.take_if(|left| *left < size).is_some() {
            let message = "the inliner stops at this call, since the code has grown too large";
            cx.report(call.location(cx).warning(cx, message));
        }
        self.growth_left.is_some()
    }
}

/// Erases the private functions that nothing refers to. What only a function that was dead from the start refers to
/// stays, as in MLIR, for [`SymbolDce`](super::SymbolDce).
fn erase_unused(cx: &mut Context, root: Operation, graph: &Graph, states: &[State]) {
    let uses = SymbolUses::of(cx, root);
    let mut counts: Vec<_> = graph.functions.iter().map(|it| uses.to(it.op).len()).collect();
    let mut unused: Vec<_> = (0..counts.len()).filter(|&index| counts[index] == 0).collect();
    while let Some(index) = unused.pop() {
        let op = graph.functions[index].op;
        if op.is_erased(cx) || !is_discardable(cx, op, root) {
            continue;
        }
        let symbols = op.walk(cx).flat_map(|inner| uses.by(inner)).map(|used| used.symbol);
        let callees = symbols.filter_map(|symbol| graph.indices.get(&symbol));
        for &callee in callees.filter(|_| !states[index].is_dead) {
            counts[callee] -= 1;
            if counts[callee] == 0 {
                unused.push(callee);
            }
        }
        op.erase(cx);
    }
}
