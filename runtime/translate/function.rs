//! The body of a function: its blocks, its values, and the regions that they come from.

use std::cmp::Reverse;
use std::fmt::{self, Display, Write};

use rustc_hash::{FxHashMap, FxHashSet};

use super::metadata::Node;
use super::value::{Source, write_number};
use super::{IrValue, ROOM, TranslateOp, Translator, list};
use crate::dialects::llvm::{LLVMFuncOp, LLVMVoidType, LlvmDialect};
use crate::{Attribute, Block, Dialect, Operation, Region, Result, Trait, Type, Value};

/// A block of the function that is being written. It displays as `%b1`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Label(pub(super) usize);

impl Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "%b{}", self.0)
    }
}

#[derive(Default)]
struct IrBlock {
    /// Each becomes a `phi`.
    arguments: Vec<(IrValue, Option<Node>)>,
    /// What each edge into the block passes.
    incoming: Vec<(Label, Vec<IrValue>)>,
    code: String,
}

#[derive(Default)]
pub(super) struct Function {
    blocks: Vec<IrBlock>,
    current: Label,
    values: FxHashMap<Value, IrValue>,
    labels: FxHashMap<Block, Label>,
    registers: u32,
    /// What goes first in the entry block.
    pub prologue: String,
    /// False outside a function, where all must fold to constants.
    pub has_code: bool,
    /// Whether an instruction was asked for although there is no place for one.
    pub is_spoiled: bool,
    /// In dead code a value may be used before it is defined.
    is_unreachable: bool,
    pub origin: Origin,
    pub location: Option<Node>,
}

/// Where the code of a function comes from.
#[derive(Clone, Copy, Default)]
pub(super) struct Origin {
    /// The function that it is, or is outlined from.
    pub function: Option<LLVMFuncOp>,
    /// The subprogram of that.
    pub subprogram: Option<Attribute>,
    /// The place of an outlined function. Its code counts as inlined there, and so keeps its scopes and variables.
    pub inlined_at: Option<Node>,
}

impl Function {
    pub fn register(&mut self, ty: Type) -> IrValue {
        self.registers += 1;
        IrValue { ty, source: Source::Register(self.registers - 1) }
    }
}

impl Translator<'_> {
    /// What `value` has become. A constant of the function that this one is outlined from may be used as it is.
    pub fn value(&mut self, value: Value) -> Result<IrValue> {
        let cx = self.cx;
        if let Some(&known) = self.function.values.get(&value) {
            return Ok(known);
        }
        match self.enclosing.iter().rev().find_map(|outer| outer.values.get(&value)) {
            Some(&known) if known.is_constant() => Ok(known),
            None if self.function.is_unreachable => Ok(self.poison(value.ty(cx))),
            _ => {
                Err(value.location(cx).error(cx, "this value has no translation where it is used"))
            }
        }
    }

    /// Like [`value`](Self::value), for each.
    pub fn values(&mut self, values: &[Value]) -> Result<Vec<IrValue>> {
        values.iter().map(|&value| self.value(value)).collect()
    }

    /// Says what `value` is from here on, in this function.
    pub fn bind(&mut self, value: Value, translated: IrValue) {
        self.function.values.insert(value, translated);
    }

    /// Adds a block to the function, and gives it with its arguments. Each branch to it passes values for them.
    pub fn add_block(&mut self, argument_types: &[Type]) -> (Label, Vec<IrValue>) {
        let function = &mut self.function;
        let values: Vec<_> = argument_types.iter().map(|&ty| function.register(ty)).collect();
        let arguments = values.iter().map(|&value| (value, function.location)).collect();
        function.blocks.push(IrBlock { arguments, ..IrBlock::default() });
        (Label(function.blocks.len() - 1), values)
    }

    /// Goes on writing at the end of `block`.
    pub fn enter(&mut self, block: Label) {
        self.function.current = block;
    }

    /// Writes an instruction whose result has the type `ty`, which may be `void`. [`typed`](Self::typed),
    /// [`bare`](Self::bare) and [`ty`](Self::ty) give the pieces of its text.
    pub fn emit(&mut self, ty: impl Into<Type>, text: impl Display) -> IrValue {
        let ty = ty.into();
        if ty.is::<LLVMVoidType>(self.cx) {
            self.emit_void(text);
            return self.poison(ty);
        }
        self.write_instruction(Some(self.function.registers), text);
        self.function.register(ty)
    }

    /// Writes an instruction that has no result.
    pub fn emit_void(&mut self, text: impl Display) {
        self.write_instruction(None, text);
    }

    fn write_instruction(&mut self, register: Option<u32>, text: impl Display) {
        let location = self.function.location;
        let Some(code) = self.start_line() else { return };
        if let Some(register) = register {
            code.push_str("%v");
            write_number(code, register.into());
            code.push_str(" = ");
        }
        _ = write!(code, "{text}");
        if let Some(location) = location {
            _ = write!(code, ", !dbg {location}");
        }
        code.push('\n');
    }

    pub(super) fn line(&mut self, text: impl Display) {
        if let Some(code) = self.start_line() {
            _ = writeln!(code, "{text}");
        }
    }

    /// The code of the current block, unless there is no place for code.
    fn start_line(&mut self) -> Option<&mut String> {
        let function = &mut self.function;
        let block = function.blocks.get_mut(function.current.0).filter(|_| function.has_code);
        function.is_spoiled |= block.is_none();
        let code = &mut block?.code;
        code.reserve(2 * ROOM);
        code.push_str("  ");
        Some(code)
    }

    /// Records the edges of the terminator that comes next, and gives the label to write for each.
    ///
    /// A `phi` has one value for each block before it, so a second edge from here goes through a block of its own.
    pub(super) fn edges(&mut self, targets: &[(Label, &[IrValue])]) -> Vec<Label> {
        let (here, mut seen) = (self.function.current, FxHashSet::default());
        let labels = targets.iter().map(|&(target, arguments)| {
            if arguments.is_empty() || seen.insert(target) {
                self.add_edge(target, arguments);
                return target;
            }
            let (detour, passed) =
                self.add_block(&arguments.iter().map(|it| it.ty).collect::<Vec<_>>());
            self.add_edge(detour, arguments);
            self.enter(detour);
            self.branch(target, &passed);
            self.enter(here);
            detour
        });
        labels.collect()
    }

    pub(super) fn add_edge(&mut self, target: Label, arguments: &[IrValue]) {
        let (here, block) = (self.function.current, &mut self.function.blocks[target.0]);
        assert_eq!(arguments.len(), block.arguments.len(), "the number of a block's arguments");
        if !arguments.is_empty() {
            block.incoming.push((here, arguments.to_vec()));
        }
    }

    pub(super) fn label(&self, block: Block) -> Label {
        self.function.labels[&block]
    }

    /// Translates `region` where the translator stands, with these values for its arguments. It may be done again.
    ///
    /// The region is left through a terminator of another dialect, such as a `yield`, or at the end of a block that
    /// has none. The translator then stands after it, and the result is what that terminator passes.
    ///
    /// # Panics
    /// Unless there is a value for each argument.
    pub fn region(&mut self, region: Region, arguments: &[IrValue]) -> Result<Vec<IrValue>> {
        let cx = self.cx;
        assert_eq!(
            arguments.len(),
            region.arguments(cx).len(),
            "the number of a region's arguments"
        );
        region.arguments(cx).iter().zip(arguments).for_each(|(&old, &new)| self.bind(old, new));
        match *region.blocks(cx) {
            [] => Ok(Vec::new()),
            [block] if let Some(results) = self.yielded(block) => {
                self.operations(block)?;
                self.values(results)
            }
            ref blocks => {
                self.add_blocks(region);
                let results =
                    blocks.iter().find_map(|&block| self.yielded(block)).unwrap_or_default();
                let (exit, results) =
                    self.add_block(&results.iter().map(|it| it.ty(cx)).collect::<Vec<_>>());
                self.fill_blocks(region, Some(exit))?;
                self.enter(exit);
                Ok(results)
            }
        }
    }

    fn is_yield(&self, op: Operation) -> bool {
        let cx = self.cx;
        op.has_trait(cx, Trait::Terminator)
            && op.successors(cx).is_empty()
            && op.dialect(cx) != LlvmDialect::NAME
            && op.interface::<dyn TranslateOp>(cx).is_none()
    }

    /// What `block` passes out of its region, if it leaves that.
    fn yielded<'a>(&self, block: Block) -> Option<&'a [Value]>
    where
        Self: 'a,
    {
        match block.last_op(self.cx) {
            Some(last) if self.is_yield(last) => Some(last.operands(self.cx)),
            Some(last) if last.might_have_trait(self.cx, Trait::Terminator) => None,
            _ => Some(&[]),
        }
    }

    /// Translates all but a last op that only leaves the region.
    fn operations(&mut self, block: Block) -> Result {
        let end = block.last_op(self.cx).filter(|&last| self.is_yield(last));
        block
            .operations(self.cx)
            .filter(|&op| Some(op) != end)
            .try_for_each(|op| self.operation(op))
    }

    /// The entry block goes on where the translator stands, since nothing branches to it.
    fn add_blocks(&mut self, region: Region) {
        let cx = self.cx;
        for &block in region.blocks(cx).iter().skip(1) {
            let (label, values) = self.add_block(&block.argument_types(cx).collect::<Vec<_>>());
            for (index, (&old, new)) in block.arguments(cx).iter().zip(values).enumerate() {
                self.bind(old, new);
                let location = self.debug_location(old.location(cx));
                self.function.blocks[label.0].arguments[index].1 = location;
            }
            self.function.labels.insert(block, label);
        }
    }

    /// Goes through the blocks so that each definition comes before its uses.
    fn fill_blocks(&mut self, region: Region, exit: Option<Label>) -> Result {
        let (cx, was_unreachable) = (self.cx, self.function.is_unreachable);
        let live = region.reverse_post_order(cx);
        let is_live: FxHashSet<_> = live.iter().copied().collect();
        let dead = region.blocks(cx).iter().filter(|block| !is_live.contains(block));
        for (index, &block) in live.iter().chain(dead).enumerate() {
            self.function.is_unreachable = was_unreachable || index >= live.len();
            if index > 0 {
                self.enter(self.label(block));
            }
            match exit.zip(self.yielded(block)) {
                Some((exit, results)) => {
                    self.operations(block)?;
                    let results = self.values(results)?;
                    let wanted = self.function.blocks[exit.0].arguments.iter().map(|it| it.0.ty);
                    if let Some(last) =
                        block.last_op(cx).filter(|_| !wanted.eq(results.iter().map(|it| it.ty)))
                    {
                        return Err(last.error(
                            cx,
                            "leaves its region with other types than an earlier block does",
                        ));
                    }
                    self.branch(exit, &results);
                }
                None => block.operations(cx).try_for_each(|op| self.operation(op))?,
            }
        }
        self.function.is_unreachable = was_unreachable;
        Ok(())
    }

    pub(super) fn function_body(&mut self, body: Region, arguments: &[IrValue]) -> Result {
        body.arguments(self.cx).iter().zip(arguments).for_each(|(&old, &new)| self.bind(old, new));
        self.add_blocks(body);
        self.fill_blocks(body, None)
    }

    /// Runs `work` with no blocks and no values, and then goes on where the translator stood.
    pub(super) fn apart<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.enclosing.push(std::mem::take(&mut self.function));
        let result = work(self);
        self.function = self.enclosing.pop().unwrap_or_default();
        result
    }

    /// The text of the blocks that `fill` writes. It is given the parameters, which are `%v0` and onward.
    pub(super) fn body_text(
        &mut self,
        params: &[Type],
        origin: Origin,
        fill: impl FnOnce(&mut Self, &[IrValue]) -> Result,
    ) -> Result<String> {
        self.apart(|t| {
            (t.function.has_code, t.function.origin) = (true, origin);
            t.function.location = origin.inlined_at;
            let params: Vec<_> = params.iter().map(|&ty| t.function.register(ty)).collect();
            t.add_block(&[]);
            fill(t, &params)?;
            let (mut text, mut prologue) =
                (String::new(), std::mem::take(&mut t.function.prologue));
            for (index, block) in std::mem::take(&mut t.function.blocks).into_iter().enumerate() {
                _ = write!(text, "b{index}:\n{}", std::mem::take(&mut prologue));
                t.write_block(&mut text, block);
            }
            Ok(text)
        })
    }

    fn write_block(&self, out: &mut String, mut block: IrBlock) {
        block.incoming.sort_by_key(|&(from, _)| Reverse(from));
        for (index, &(value, location)) in block.arguments.iter().enumerate() {
            let edges = block.incoming.iter();
            let edges = list(
                edges.map(|(from, passed)| format!("[ {}, {from} ]", self.bare(passed[index]))),
            );
            _ = write!(out, "  {} = phi {} {edges}", self.bare(value), self.ty(value.ty));
            _ = match location.filter(|_| !edges.is_empty()) {
                Some(location) => writeln!(out, ", !dbg {location}"),
                None => writeln!(out),
            };
        }
        out.push_str(if block.code.is_empty() { "  unreachable\n" } else { &block.code });
    }
}
