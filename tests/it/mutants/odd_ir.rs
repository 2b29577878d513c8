//! Changes to IR that often leave it valid, but unlike what anyone writes.

use mutate::{Mutator, Rng, pick, replace_everywhere};
use opgen_runtime::text::{PrintOptions, parse_module_unverified};
use opgen_runtime::{
    Attribute, Block, Builder, Context, Dominance, InsertionPoint, Location, Mapping, Operation,
    OperationState, Region, Trait, Type, Value,
};

use super::checks::context;

const SCALARS: &str = "i0 i1 i1 i2 i7 i8 i32 i63 i64 i65 i128 i4096 si8 ui64 index index f16 bf16 f32 f64 f80 f128 \
    tf32 f4E2M1FN f8E8M0FNU f8E4M3FNUZ";

/// `T` stands for a scalar, or for the type that is replaced.
const TYPES: &str = "vector<T>; vector<1xT>; vector<4xT>; vector<[4]xT>; vector<2x3xT>; vector<2x[2]xT>; \
    vector<4294967296xT>; tensor<T>; tensor<0xT>; tensor<4xT>; tensor<?xT>; tensor<*xT>; tensor<2xT, \"code\">; \
    tensor<4294967296x4294967296xT>; memref<T>; memref<0xT>; memref<?x?xT>; memref<*xT>; memref<4xT, 3>; \
    memref<4xT, \"far\">; memref<4xT, strided<[-1], offset: ?>>; memref<4xT, affine_map<(i) -> (i mod 2)>>; \
    complex<T>; tuple<>; tuple<T>; none; (T) -> T; !x.type; !llvm.ptr; !llvm.ptr<3>; !llvm.void; !llvm.token; \
    !llvm.struct<()>; !llvm.struct<(T, T)>; !llvm.struct<\"s\", opaque>; !llvm.array<0 x T>; !llvm.array<2 x T>; \
    !llvm.array<4294967296 x T>; !shape.size; !shape.shape";

const SIZES: &str = "0 0 1 1 2 ? ? [4] 2147483648 4611686018427387904 9223372036854775807";

const LITERALS: &str = "0 0 0 1 1 1 -1 -1 2 3 -7 32 64 127 -128 2147483647 -2147483648 4294967296 9223372036854775807 \
    -9223372036854775807 -9223372036854775808 true false 0.0 -0.0 1.0 -1.0 0.5 1.0e300 0x7FC00000 0x7F800000 0x7FF";

/// Ops to put around others, which take the place of `HOLE`.
const WRAPPERS: &[&str] = &[
    "scf.if %c { HOLE }",
    "scf.for %j = %i to %n step %n { HOLE }",
    "scf.parallel (%j) = (%i) to (%n) step (%n) { HOLE }",
    "scf.forall (%j) in (%n) { HOLE }",
    "scf.while : () -> () { HOLE scf.condition(%c) } do { scf.yield }",
    "scf.execute_region { HOLE cf.cond_br %c, ^a, ^a ^a: scf.yield }",
    "scf.execute_region { scf.yield ^dead: HOLE cf.br ^dead }",
    "scf.index_switch %i case 0 { HOLE scf.yield } default { }",
    "affine.for %j = 0 to 1 { HOLE }",
    "affine.parallel (%j) = (0) to (8) { HOLE }",
    "memref.alloca_scope { HOLE }",
    "omp.parallel { HOLE omp.terminator }",
    "\"x.graph\"() ({ HOLE }) : () -> ()",
];

/// `text` with one change, in generic form. `samples` lend ops and attributes.
pub fn mutate(rng: &mut Rng, text: &str, samples: &[String], mutator: &Mutator<'_>) -> String {
    let mut cx = context();
    let Ok(module) = parse_module_unverified(&mut cx, text) else { return text.into() };
    let mut editor = Editor { cx, rng, module, samples };
    match editor.rng.u8(..10) {
        0..3 => editor.retype(text).unwrap_or_else(|| text.into()),
        3 if editor.rng.u8(..4) == 0
            && let Some(text) = huge_splat(editor.rng, text) =>
        {
            text
        }
        3 => mutator.mutate(rng, text),
        _ => {
            (0..20).find_map(|_| editor.edit());
            module.to_text(&editor.cx, PrintOptions::new().generic(true))
        }
    }
}

/// Makes a dense constant a splat of more elements than memory holds, and changes its type everywhere.
fn huge_splat(rng: &mut Rng, text: &str) -> Option<String> {
    let (start, _) = pick(rng, text.match_indices("dense<"))?;
    let (_, rest) = text[start..].split_once("> : ")?;
    let ty = rest.split_inclusive('>').next()?;
    let (kind, shape) = ty.split_once('<')?;
    let huge = format!("{kind}<4611686018427387904x{}", shape.split_once('x')?.1);
    let one = if ty.contains("xf") { "1.0" } else { "1" };
    Some(replace_everywhere(&format!("{}dense<{one}> : {rest}", &text[..start]), ty, &huge))
}

struct Editor<'a> {
    cx: Context,
    rng: &'a mut Rng,
    module: Operation,
    samples: &'a [String],
}

impl Editor<'_> {
    fn word(&mut self, words: &'static str) -> Option<&'static str> {
        pick(self.rng, words.split_whitespace())
    }

    /// Changes a type, its element or one of its sizes, all through `text`.
    fn retype(&mut self, text: &str) -> Option<String> {
        let cx = &self.cx;
        let types =
            self.module.walk(cx).flat_map(|op| op.operand_types(cx).chain(op.result_types(cx)));
        let old = pick(self.rng, types)?.display(cx).to_string();
        let parts = || old.split_inclusive(['<', 'x', ',', '>']);
        let (old, new) = match self.rng.u8(..4) {
            0 if let Some(size) = pick(self.rng, parts().filter(|part| part.ends_with('x'))) => {
                let new = format!("{}x", self.word(SIZES)?);
                if self.rng.bool() { (size, new) } else { (&*old, old.replacen(size, &new, 1)) }
            }
            0..3 => {
                let is_used = |scalar: &&str| old.contains(scalar);
                let scalar = pick(self.rng, SCALARS.split_whitespace().filter(is_used));
                (scalar.unwrap_or(&old), self.word(SCALARS)?.to_owned())
            }
            _ => {
                let element = if old.contains('<') { self.word(SCALARS)? } else { &old };
                (&*old, pick(self.rng, TYPES.split(';'))?.trim().replace('T', element))
            }
        };
        Some(replace_everywhere(text, old, &new))
    }

    /// Gives `None` if the change that it picked does not apply to the op that it picked.
    fn edit(&mut self) -> Option<()> {
        let op = pick(self.rng, self.module.walk(&self.cx).skip(1))?;
        match self.rng.u8(..26) {
            0..8 => self.change_operand(op),
            8..10 => self.change_attribute(op),
            10..12 => self.rename(op),
            12..15 => self.graft(op),
            15..17 => self.repeat(op),
            17 => self.remove(op),
            18 => self.resize_operands(op),
            19 => self.change_regions(op),
            20 => self.change_successor(op),
            21..23 => self.split_block(op),
            23 => self.call(op),
            _ => self.wrap(op),
        }
    }

    fn create(
        &mut self,
        before: Operation,
        name: &str,
        fill: impl FnOnce(&Context, &mut OperationState),
    ) -> Operation {
        let mut state = OperationState::new(&self.cx, name, Location::UNKNOWN);
        fill(&self.cx, &mut state);
        Builder::before(&mut self.cx, before).create(state)
    }

    /// The names of the ops for constants, undefined values and branches that suit the code around `op`.
    fn dialect_at(&self, op: Operation) -> [&'static str; 3] {
        match op.ancestors(&self.cx).any(|parent| parent.dialect(&self.cx) == "llvm") {
            true => ["llvm.mlir.constant", "llvm.mlir.poison", "llvm.br"],
            false => ["arith.constant", "ub.poison", "cf.br"],
        }
    }

    /// A new value before `op`: an extreme constant if there is one, or else something opaque.
    fn fresh(&mut self, op: Operation, ty: Type) -> Value {
        let [constant, poison, _] = self.dialect_at(op);
        let shown = ty.display(&self.cx).to_string();
        let value = (0..self.rng.u8(..8)).find_map(|_| {
            let text = match self.word(LITERALS)? {
                literal if shown.contains('<') => format!("dense<{literal}> : {shown}"),
                literal => format!("{literal} : {shown}"),
            };
            Attribute::parse(&self.cx, &text).ok()
        });
        let opaque = if self.rng.bool() { poison } else { "x.value" };
        let made = self.create(op, if value.is_some() { constant } else { opaque }, |cx, state| {
            state.add_results([ty]);
            if let Some(value) = value {
                state.set_attribute(cx, "value", value);
            }
        });
        made.result(&self.cx, 0)
    }

    /// A value that `op` may use. In dead code and graph regions, that includes its own results and later ones.
    fn value(&mut self, op: Operation, ty: Type) -> Value {
        let cx = &self.cx;
        let scope = op.ancestors(cx).find(|parent| parent.has_trait(cx, Trait::IsolatedFromAbove));
        let mut dominance = Dominance::new(cx);
        let values = scope.into_iter().flat_map(|scope| scope.walk(cx)).flat_map(|op| {
            let blocks = op.regions(cx).iter().flat_map(|region| region.blocks(cx));
            blocks.flat_map(|block| block.arguments(cx)).chain(op.results(cx)).copied()
        });
        let fits = |value: &Value| {
            value.ty(cx) == ty
                && value
                    .parent_region(cx)
                    .is_some_and(|region| region.ancestor_of(cx, op).is_some())
                && dominance.is_available(*value, op)
        };
        let old = pick(self.rng, values.filter(fits)).filter(|_| self.rng.bool());
        old.unwrap_or_else(|| self.fresh(op, ty))
    }

    fn change_operand(&mut self, op: Operation) -> Option<()> {
        let one = self.rng.choice(0..op.operands(&self.cx).len())?;
        let all = self.rng.u8(..4) == 0;
        for index in if all { 0..op.operands(&self.cx).len() } else { one..one + 1 } {
            let value = self.value(op, op.operand(&self.cx, index).ty(&self.cx));
            op.set_operand(&mut self.cx, index, value);
        }
        Some(())
    }

    fn resize_operands(&mut self, op: Operation) -> Option<()> {
        let mut state = OperationState::new(&self.cx, op.name(&self.cx), Location::UNKNOWN);
        let mut operands = op.operands(&self.cx).to_vec();
        let index = self.rng.choice(0..operands.len())?;
        match self.rng.u8(..3) {
            0 => operands.clear(),
            1 => _ = operands.remove(index),
            _ => operands.insert(index, operands[index]),
        }
        state.add_operands(operands);
        self.rebuild(op, state)
    }

    /// An op from another sample, preferably one of which `wanted` holds.
    fn borrow(
        &mut self,
        wanted: impl Fn(&Context, Operation) -> bool,
        hint: &str,
    ) -> Option<Operation> {
        let sample =
            (0..100).find_map(|_| self.rng.choice(self.samples).filter(|it| it.contains(hint)))?;
        let (module, cx) = (parse_module_unverified(&mut self.cx, sample).ok()?, &self.cx);
        pick(self.rng, module.walk(cx).skip(1).filter(|&op| wanted(cx, op)))
    }

    /// An op of the same dialect as `op`.
    fn relative(
        &mut self,
        op: Operation,
        wanted: impl Fn(&Context, Operation) -> bool,
    ) -> Option<Operation> {
        let prefix = format!("{}.", op.dialect(&self.cx));
        self.borrow(|cx, other| other.dialect(cx) == op.dialect(cx) && wanted(cx, other), &prefix)
    }

    fn change_attribute(&mut self, op: Operation) -> Option<()> {
        if self.rng.u8(..3) == 0 {
            let name = pick(self.rng, op.attributes(&self.cx))?.name.as_str(&self.cx).to_owned();
            return op.remove_attribute(&mut self.cx, &name).map(drop);
        }
        let name = op.name(&self.cx).to_owned();
        let other = self.borrow(|cx, other| other.name(cx) == name, &name)?;
        let attribute = pick(self.rng, other.attributes(&self.cx))?;
        let name = attribute.name.as_str(&self.cx).to_owned();
        op.set_attribute(&mut self.cx, &name, attribute.value);
        Some(())
    }

    fn rename(&mut self, op: Operation) -> Option<()> {
        let shape = |cx: &Context, op: Operation| {
            (op.operands(cx).len(), op.results(cx).len(), op.regions(cx).len())
        };
        let name = match self.rng.u8(..3) {
            0 => "x.op".to_owned(),
            _ => self
                .relative(op, |cx, other| shape(cx, other) == shape(cx, op))?
                .name(&self.cx)
                .to_owned(),
        };
        let mut state = OperationState::new(&self.cx, &name, Location::UNKNOWN);
        state.add_operands(op.operands(&self.cx).iter().copied());
        self.rebuild(op, state)
    }

    /// Replaces `op` by one that has the name and operands of `state`.
    fn rebuild(&mut self, op: Operation, mut state: OperationState) -> Option<()> {
        let cx = &mut self.cx;
        state.add_results(op.result_types(cx)).add_attributes(op.attributes(cx));
        op.successors(cx).iter().for_each(|&block| _ = state.add_successor(block));
        for old in op.regions(cx).to_vec() {
            let new = Region::new(cx);
            old.move_blocks_into(cx, new);
            state.add_region(new);
        }
        let new = Builder::before(cx, op).create(state);
        op.replace_with_op(cx, new);
        Some(())
    }

    /// Puts an op from another sample before `op`, and uses its results there if they fit.
    fn graft(&mut self, op: Operation) -> Option<()> {
        let is_plain = |cx: &Context, op: Operation| {
            !op.has_trait(cx, Trait::Terminator) && op.successors(cx).is_empty()
        };
        let other = self.relative(op, is_plain)?;
        let mut needed = other.operands(&self.cx).to_vec();
        needed.extend(
            other.regions(&self.cx).iter().flat_map(|region| region.captured_values(&self.cx)),
        );
        let mut mapping = Mapping::new();
        for value in needed {
            mapping.map_value(value, self.value(op, value.ty(&self.cx)));
        }
        let new = Builder::before(&mut self.cx, op).clone_op(other, &mut mapping);
        self.feed(new, op);
        Some(())
    }

    /// Makes `user` take the results of `op`, or else keeps them alive otherwise.
    fn feed(&mut self, op: Operation, user: Operation) {
        for result in op.results(&self.cx).to_vec() {
            let cx = &self.cx;
            let fitting = user.operand_types(cx).enumerate().filter(|&(_, ty)| ty == result.ty(cx));
            match pick(self.rng, fitting) {
                Some((index, _)) => user.set_operand(&mut self.cx, index, result),
                None => _ = self.create(user, "x.use", |_, state| _ = state.add_operands([result])),
            }
        }
    }

    fn repeat(&mut self, op: Operation) -> Option<()> {
        op.next(&self.cx)?;
        let copy = Builder::before(&mut self.cx, op).clone_op(op, &mut Mapping::new());
        self.feed(copy, op);
        Some(())
    }

    /// Gives the users of the results of `op` that `wanted` picks other values.
    fn disuse(
        &mut self,
        op: Operation,
        before: Operation,
        wanted: impl Fn(&Context, Operation) -> bool,
    ) {
        for result in op.results(&self.cx).to_vec() {
            let mut uses = result.uses(&self.cx).to_vec();
            uses.retain(|it| wanted(&self.cx, it.user()));
            for used in uses {
                let value = self.fresh(before, result.ty(&self.cx));
                used.user().set_operand(&mut self.cx, used.index(), value);
            }
        }
    }

    fn remove(&mut self, op: Operation) -> Option<()> {
        self.disuse(op, op, |_, _| true);
        op.detach(&mut self.cx);
        Some(())
    }

    /// Empties a region of `op`, or adds a copy of its blocks that nothing reaches.
    fn change_regions(&mut self, op: Operation) -> Option<()> {
        let region = *self.rng.choice(op.regions(&self.cx))?;
        let spare = Region::new(&mut self.cx);
        if self.rng.bool() {
            region.move_blocks_into(&mut self.cx, spare);
        } else {
            region.clone_blocks_into(&mut self.cx, spare, &mut Mapping::new());
            spare.move_blocks_into(&mut self.cx, region);
        }
        Some(())
    }

    fn change_successor(&mut self, op: Operation) -> Option<()> {
        let cx = &mut self.cx;
        let index = self.rng.choice(0..op.successors(cx).len())?;
        let old = op.successors(cx)[index];
        let fits = |block: &&Block| block.argument_types(cx).eq(old.argument_types(cx));
        let new = *pick(self.rng, op.parent_region(cx)?.blocks(cx)[1..].iter().filter(fits))?;
        op.set_successor(cx, index, new);
        Some(())
    }

    /// Starts a block at `op`, to which its operands are passed. It may be that nothing reaches it, or only itself.
    fn split_block(&mut self, op: Operation) -> Option<()> {
        let [.., branch] = self.dialect_at(op);
        let (head, last) =
            op.parent_block(&self.cx).and_then(|it| Some((it, it.last_op(&self.cx)?)))?;
        let cx = &mut self.cx;
        let tail = head.split_before(cx, op);
        let passed = op.operands(cx).to_vec();
        for (index, value) in passed.iter().enumerate() {
            let argument = tail.add_argument(cx, value.ty(cx), Location::UNKNOWN);
            op.set_operand(cx, index, argument);
        }
        let jump = |cx: &mut Context, from, to, values: Vec<Value>| {
            let mut state = OperationState::new(cx, branch, Location::UNKNOWN);
            state.add_operands(values).add_successor(to);
            Builder::at(cx, InsertionPoint::End(from)).create(state);
        };
        match self.rng.u8(..4) {
            0 => jump(cx, head, tail, passed),
            1 => {
                last.detach(cx);
                jump(cx, head, tail, passed);
                jump(cx, tail, tail, tail.arguments(cx).to_vec());
            }
            _ => {
                let end =
                    Builder::at(cx, InsertionPoint::End(head)).clone_op(last, &mut Mapping::new());
                for index in 0..end.operands(&self.cx).len() {
                    let value = self.fresh(end, end.operand(&self.cx, index).ty(&self.cx));
                    end.set_operand(&mut self.cx, index, value);
                }
            }
        }
        Some(())
    }

    /// Calls a function before `op`, which may be the one around it, or a copy of that.
    fn call(&mut self, op: Operation) -> Option<()> {
        let cx = &mut self.cx;
        let is_function =
            |it: &Operation| it.name(cx).ends_with(".func") && it.regions(cx).len() == 1;
        let mut callee = pick(self.rng, self.module.walk(cx).filter(is_function))?;
        if self.rng.u8(..4) > 0 {
            callee = Builder::after(cx, callee).clone_op(callee, &mut Mapping::new());
            let name = Attribute::parse(cx, &format!("\"copy{}\"", self.rng.u16(..))).ok()?;
            callee.set_attribute(cx, "sym_name", name);
        }
        let body = callee.region(cx, 0);
        let results = Vec::from_iter(body.entry_block(cx).and(body.last_op(cx))?.operand_types(cx));
        let name = format!("{}.call", callee.dialect(cx));
        let symbol = Attribute::parse(cx, &format!("@\"{}\"", callee.symbol_name(cx)?)).ok()?;
        let types = Vec::from_iter(body.argument_types(cx));
        let arguments = Vec::from_iter(types.into_iter().map(|ty| self.value(op, ty)));
        let call = self.create(op, &name, |cx, state| {
            if name == "llvm.call" {
                state.add_operand_group(arguments).add_operand_group([]);
                state.set_attribute(
                    cx,
                    "op_bundle_sizes",
                    Attribute::parse(cx, "array<i32>").unwrap(),
                );
            } else {
                state.add_operands(arguments);
            }
            state.add_results(results).set_attribute(cx, "callee", symbol);
        });
        self.feed(call, op);
        Some(())
    }

    /// Moves `op` and some ops after it into a new one.
    fn wrap(&mut self, op: Operation) -> Option<()> {
        let ops =
            std::iter::successors(Some(op), |op| op.next(&self.cx)).take(self.rng.usize(1..8));
        let ops = Vec::from_iter(ops.filter(|op| op.next(&self.cx).is_some()));
        ops.first()?;
        let wrapper = self.rng.choice(WRAPPERS)?.replace("HOLE", "\"x.hole\"() : () -> ()");
        let text = format!("%c, %i, %n = \"x.values\"() : () -> (i1, index, index) {wrapper}");
        let template = parse_module_unverified(&mut self.cx, &text).expect("wrappers can be read");
        let [values, wrapper] = [1, 2].map(|index| template.walk(&self.cx).nth(index).unwrap());
        let mut mapping = Mapping::new();
        for value in values.results(&self.cx).to_vec() {
            mapping.map_value(value, self.value(op, value.ty(&self.cx)));
        }
        let wrapper = Builder::before(&mut self.cx, op).clone_op(wrapper, &mut mapping);
        let hole = wrapper.walk(&self.cx).find(|op| op.name(&self.cx) == "x.hole")?;
        ops.iter().for_each(|op| op.move_to(&mut self.cx, InsertionPoint::Before(hole)));
        for op in ops {
            self.disuse(op, wrapper, |cx, user| !wrapper.contains(cx, user));
            if self.rng.bool() {
                self.feed(op, hole);
            }
        }
        hole.detach(&mut self.cx);
        Some(())
    }
}
