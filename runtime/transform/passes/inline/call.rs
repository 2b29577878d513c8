//! Replacing one call by a copy of its callee's body.

use opgen_core::interfaces::{CallOpInterface, CallableOpInterface};
use opgen_core::{
    Block, Context, InsertionPoint, Location, LocationKind, Mapping, Operation, Region, SymbolUses,
    Trait, Value,
};
use rustc_hash::FxHashMap;

use super::rules::RuleBook;
use crate::dataflow::visible_body;
use crate::rewrite::{Match, Rewriter, require};

/// The location of inlined code names at most this many calls, so that it can be printed and read back.
const MAX_CALL_SITES: usize = 64;

/// Replaces `call` by a copy of the body of the op that it calls, or says why not and changes nothing.
pub fn inline_call(cx: &mut Context, call: impl Into<Operation>) -> Match {
    let (call, mut splicer) = (call.into(), Splicer::default());
    let callee = call.interface::<dyn CallOpInterface>(cx).and_then(|it| it.resolve_callee(cx));
    let callee = splicer.examine(cx, callee.ok_or("it calls nothing that is known")?)?;
    let is_function = |op: &Operation| visible_body(cx, *op).is_some();
    let caller = call.ancestors(cx).find(is_function).and_then(|it| visible_body(cx, it));
    let site =
        caller.and_then(|body| calls_in(cx, body, false).into_iter().find(|it| it.op == call));
    splicer.inline(cx, site.unwrap_or(Site { op: call, may_repeat: true }), &callee).map(drop)
}

/// An op, and whether it may run more than once in one run of its function.
#[derive(Clone, Copy)]
pub(super) struct Site {
    pub op: Operation,
    may_repeat: bool,
}

/// The calls in `region`, but for those in other functions.
pub(super) fn calls_in(cx: &Context, region: Region, may_repeat: bool) -> Vec<Site> {
    sites_in(cx, region, may_repeat, |op| op.interface::<dyn CallOpInterface>(cx).is_some())
}

fn sites_in(
    cx: &Context,
    region: Region,
    may_repeat: bool,
    wanted: impl Fn(Operation) -> bool,
) -> Vec<Site> {
    let (mut sites, mut pending) = (Vec::new(), vec![(region, may_repeat)]);
    while let Some((region, may_repeat)) = pending.pop() {
        let has_cycle = region.single_block(cx).is_none() && has_cycle(cx, region);
        for op in region.operations(cx) {
            let is_first = || op.parent_block(cx).is_some_and(|block| block.is_entry(cx));
            let may_repeat = may_repeat || (has_cycle && !is_first());
            if wanted(op) {
                sites.push(Site { op, may_repeat });
            }
            if !op.regions(cx).is_empty() && visible_body(cx, op).is_none() {
                let may_repeat = may_repeat || op.may_repeat_regions(cx);
                pending.extend(op.regions(cx).iter().map(|&it| (it, may_repeat)));
            }
        }
    }
    sites
}

fn has_cycle(cx: &Context, region: Region) -> bool {
    let places: FxHashMap<_, _> = region.reverse_post_order(cx).into_iter().zip(0..).collect();
    let goes_back = |(block, place): (&Block, &usize)| {
        block.successors(cx).iter().any(|next| places.get(next).is_some_and(|it| it <= place))
    };
    places.iter().any(goes_back)
}

/// A function whose ops can all be inlined.
#[derive(Clone, Copy)]
pub(super) struct Callee {
    op: Operation,
    body: Region,
    pub size: usize,
    /// Whether it takes stack that is given back only when it returns.
    takes_stack: bool,
}

#[derive(Default)]
pub(super) struct Splicer {
    rules: RuleBook,
    /// How deep each call-site location nests.
    depths: FxHashMap<Location, usize>,
}

impl Splicer {
    pub fn examine(&mut self, cx: &Context, op: Operation) -> Match<Callee> {
        let body = visible_body(cx, op).ok_or("the callee's body is not known")?;
        let mut callee = Callee { op, body, size: 0, takes_stack: false };
        for inner in body.walk(cx) {
            require((self.rules.of(cx, inner)?.can_inline_op)(cx, inner), "an op must stay")?;
            callee.takes_stack |= inner.takes_stack(cx);
            callee.size += 1;
        }
        if callee.takes_stack {
            let is_scope = |it: Operation| it.has_trait(cx, Trait::AutomaticAllocationScope);
            let is_held = |it: Operation| {
                it.takes_stack(cx) && !it.ancestors(cx).take_while(|&it| it != op).any(is_scope)
            };
            let piles_up = sites_in(cx, body, false, is_held).iter().any(|site| site.may_repeat);
            require(!piles_up, "its stack grows in a loop, and only its return frees that")?;
        }
        Ok(callee)
    }

    /// Gives the calls that came with the body.
    pub fn inline(&mut self, cx: &mut Context, site: Site, callee: &Callee) -> Match<Vec<Site>> {
        let call = site.op;
        let place = call.parent_region(cx).zip(call.parent_op(cx));
        let (region, parent) = place.ok_or("the call is in no region")?;
        require(!call.has_trait(cx, Trait::Terminator), "the call ends its block")?;
        require(!callee.op.contains(cx, call), "the call is recursive")?;
        require(
            !callee.takes_stack || !site.may_repeat,
            "the stack would grow with each iteration",
        )?;
        require(
            (self.rules.of(cx, call)?.can_inline_call)(cx, call, callee.op),
            "it is not wanted",
        )?;
        let fits = (self.rules.of(cx, parent)?.can_inline_into)(cx, region, callee.body);
        require(fits, "the region around the call takes no such code")?;
        if self.only_return(cx, callee.body).is_none() {
            let is_single = parent.has_trait(cx, Trait::SingleBlock) || !region.has_dominance(cx);
            require(!is_single, "the region around the call has only one block")?;
        }
        let table =
            |op: Operation| op.ancestors(cx).find(|it| it.has_trait(cx, Trait::SymbolTable));
        if table(call) != table(callee.op) {
            let uses = SymbolUses::of(cx, callee.op);
            require(uses.all().is_empty(), "the callee names symbols of another table")?;
        }
        cx.transaction(|cx| {
            let had_one_block = region.single_block(cx).is_some();
            let sites = self.splice(&mut Rewriter::before(cx, call), site, callee)?;
            // A constraint or a verifier may ask for one block, where no trait says so.
            if had_one_block
                && region.single_block(cx).is_none()
                && visible_body(cx, parent).is_none()
            {
                parent.verify(cx)?;
            }
            Ok(sites)
        })
    }

    /// The return that ends `body`, if it has one block.
    fn only_return(&mut self, cx: &Context, body: Region) -> Option<Operation> {
        let last = body.single_block(cx)?.last_op(cx)?;
        (self.rules.of(cx, last).ok()?.returned_values)(cx, last).map(|_| last)
    }

    fn splice(&mut self, rw: &mut Rewriter<'_>, site: Site, callee: &Callee) -> Match<Vec<Site>> {
        let call = site.op;
        let arguments =
            call.interface::<dyn CallOpInterface>(rw).map(|it| it.call_arguments(rw).to_vec());
        let parameters = callee.body.arguments(rw).to_vec();
        let arguments = self.convert(rw, call, &arguments.ok_or("it is no call")?, &parameters)?;

        // The copy is made in an op of its own, so that nothing is left over once its blocks have moved.
        let mut state = rw.state("builtin.module");
        let copy = Region::new(rw);
        state.add_region(copy);
        let holder = Operation::create(rw, state);
        callee.body.clone_blocks_into(rw, copy, &mut Mapping::new());
        let ops: Vec<_> = copy.walk(rw).collect();
        self.mark_call_site(rw, &ops, call);
        let sites = calls_in(rw, copy, site.may_repeat);

        let entry = copy.entry_block(rw).ok_or("the body is empty")?;
        let results = match self.only_return(rw, copy) {
            Some(last) => {
                entry.inline_at(rw, InsertionPoint::Before(call), &arguments);
                let returned = (self.rules.of(rw, last)?.returned_values)(rw, last);
                let returned = returned.unwrap_or_default().to_vec();
                last.erase(rw);
                returned
            }
            None => self.splice_blocks(rw, call, callee, copy, &arguments)?,
        };
        holder.erase(rw);
        let wanted = call.results(rw).to_vec();
        let results = self.convert(rw, call, &results, &wanted)?;
        rw.replace(call, results)?;

        // An op is valid only if those in it are, so they come first.
        for op in ops.into_iter().rev() {
            if !op.is_erased(rw) {
                (self.rules.of(rw, op)?.fit_in_place)(&mut Rewriter::before(rw, op), op)?;
            }
        }
        Ok(sites)
    }

    /// Splits the block at `call`, and makes each return a branch to the second half. Gives what that receives.
    fn splice_blocks(
        &mut self,
        rw: &mut Rewriter<'_>,
        call: Operation,
        callee: &Callee,
        copy: Region,
        arguments: &[Value],
    ) -> Match<Vec<Value>> {
        let head = call.parent_block(rw).ok_or("the call is in no block")?;
        let (tail, location) = (head.split_before(rw, call), call.location(rw));
        let callable = callee.op.interface::<dyn CallableOpInterface>(rw);
        for ty in callable.ok_or("it is not callable")?.signature(rw).results(rw).to_vec() {
            tail.add_argument(rw, ty, location);
        }
        let blocks = copy.blocks(rw).to_vec();
        for last in blocks.iter().filter_map(|block| block.last_op(rw)).collect::<Vec<_>>() {
            let rules = *self.rules.of(rw, last)?;
            if let Some(values) = (rules.returned_values)(rw, last).map(<[_]>::to_vec) {
                let fits = values.iter().map(|it| it.ty(rw)).eq(tail.argument_types(rw));
                require(fits, "a return does not fit the signature")?;
                (rules.build_branch)(&mut Rewriter::before(rw, last), tail, &values)?;
                last.erase(rw);
            }
        }
        copy.move_blocks_before(rw, tail);
        blocks[0].inline_at(rw, InsertionPoint::End(head), arguments);
        Ok(tail.arguments(rw).to_vec())
    }

    /// `values`, with the types of `models`.
    fn convert(
        &mut self,
        rw: &mut Rewriter<'_>,
        call: Operation,
        values: &[Value],
        models: &[Value],
    ) -> Match<Vec<Value>> {
        require(values.len() == models.len(), "the call does not fit the callee")?;
        let convert = self.rules.of(rw, call)?.convert;
        let fit = |(&value, model): (&Value, &Value)| match model.ty(rw) {
            ty if ty == value.ty(rw) => Ok(value),
            ty => convert(rw, value, ty),
        };
        values.iter().zip(models).map(fit).collect()
    }

    fn mark_call_site(&mut self, cx: &mut Context, ops: &[Operation], call: Operation) {
        let caller = call.location(cx);
        let outer = self.depth(cx, caller);
        for &op in ops.iter().filter(|_| caller != Location::UNKNOWN) {
            if outer.max(self.depth(cx, op.location(cx))) < MAX_CALL_SITES {
                op.set_location(cx, Location::call_site(cx, op.location(cx), caller));
            }
        }
    }

    fn depth(&mut self, cx: &Context, location: Location) -> usize {
        let LocationKind::CallSite { callee, caller } = location.kind(cx) else { return 0 };
        if let Some(&known) = self.depths.get(&location) {
            return known;
        }
        let depth = 1 + self.depth(cx, callee).max(self.depth(cx, caller));
        self.depths.insert(location, depth);
        depth
    }
}
