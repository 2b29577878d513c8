//! Regions, blocks and successors.

use super::Printer;
use crate::{Block, NamedAttribute, Operation, Region, Trait, Value};

/// Which parts of a region's entry block are printed. By default its arguments and its terminator are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RegionOptions {
    entry_arguments: bool,
    terminator: bool,
    empty_block: bool,
}

impl RegionOptions {
    /// The default options.
    pub const fn new() -> Self {
        Self { entry_arguments: true, terminator: true, empty_block: false }
    }

    /// Whether arguments are printed in a label. Turn it off if the operation spells them before the region.
    #[must_use]
    pub const fn entry_arguments(self, entry_arguments: bool) -> Self {
        Self { entry_arguments, ..self }
    }

    /// Whether the terminator is printed. Turn it off if the parser supplies it. One that says more than a supplied
    /// one would, such as by an attribute or a location, is printed all the same.
    #[must_use]
    pub const fn terminator(self, terminator: bool) -> Self {
        Self { terminator, ..self }
    }

    /// Whether a block with no operations gets a label, to tell it from no block at all.
    #[must_use]
    pub const fn empty_block(self, empty_block: bool) -> Self {
        Self { empty_block, ..self }
    }
}

impl Default for RegionOptions {
    fn default() -> Self {
        Self::new()
    }
}

/// What starts a line of a region.
#[derive(Clone, Copy)]
pub(super) enum Line {
    Label(Block),
    Operation(Operation),
}

impl Line {
    pub fn operation(self) -> Option<Operation> {
        match self {
            Self::Label(_) => None,
            Self::Operation(op) => Some(op),
        }
    }
}

impl Printer<'_> {
    /// Writes `{ blocks }`.
    pub fn region(&mut self, region: Region, options: RegionOptions) {
        let cx = self.cx;
        // Only an op's custom form tells the parser of its default dialect.
        let default_dialect = region.parent_op(cx).and_then(|op| {
            let def = op.def(cx)?;
            def.default_dialect.filter(|_| def.has_syntax() && !self.is_in_generic_form(op))
        });
        let outer = std::mem::replace(&mut self.default_dialect, default_dialect.unwrap_or(""));
        self.text("{");
        if self.names.is_spread(region) {
            let mut lines = Vec::new();
            self.each_line(region, options, |_, line| lines.push(line));
            self.spread(&lines);
        } else {
            self.each_line(region, options, Self::line);
        }
        self.newline();
        self.text("}");
        self.default_dialect = outer;
    }

    #[inline]
    fn each_line(
        &mut self,
        region: Region,
        options: RegionOptions,
        mut visit: impl FnMut(&mut Self, Line),
    ) {
        let cx = self.cx;
        for (index, &block) in region.blocks(cx).iter().enumerate() {
            if index > 0
                || (options.entry_arguments && !block.arguments(cx).is_empty())
                || (options.empty_block && block.is_empty(cx))
            {
                visit(self, Line::Label(block));
            }
            let last = block.last_op(cx);
            let elided =
                last.filter(|&op| index == 0 && !options.terminator && self.is_implied(op, region));
            for op in block.operations(cx).filter(|&op| Some(op) != elided) {
                visit(self, Line::Operation(op));
            }
        }
    }

    #[inline]
    pub(super) fn line(&mut self, line: Line) {
        match line {
            Line::Label(block) => self.block_label(block),
            Line::Operation(op) => self.indented(|p| {
                p.newline();
                p.operation(op);
            }),
        }
    }

    /// Whether `op`, the last in `region`, is just what a parser would supply in its place.
    fn is_implied(&self, op: Operation, region: Region) -> bool {
        let (cx, parent) = (self.cx, region.parent_op(self.cx));
        let supplied = parent.and_then(|parent| parent.def(cx)?.implicit_terminator());
        let has_own_location =
            || parent.is_some_and(|parent| parent.location(cx) != op.location(cx));
        op.has_trait(cx, Trait::Terminator)
            && region.blocks(cx).len() == 1
            && supplied.is_none_or(|name| name == op.name(cx))
            && op.operands(cx).is_empty()
            && op.results(cx).is_empty()
            && op.discardable_attributes(cx).is_empty()
            && op.filled_slots(cx).next().is_none()
            && op.regions(cx).iter().all(|inner| inner.operations(cx).next().is_none())
            && !(self.options.debug_info && has_own_location())
    }

    fn block_label(&mut self, block: Block) {
        let cx = self.cx;
        self.newline();
        self.successor(block);
        if !block.arguments(cx).is_empty() {
            self.text("(");
            self.comma_separated(block.arguments(cx), |p, &argument| p.argument(argument));
            self.text(")");
        }
        self.text(":");
        let mut predecessors: Vec<_> = block.predecessors(cx).collect();
        predecessors.sort_by_key(|block| block.index(cx));
        match predecessors.len() {
            0 if block.is_entry(cx) => {}
            0 => self.text("  // no predecessors"),
            1 => self.text("  // pred: "),
            count => self.display(format_args!("  // {count} preds: ")),
        }
        self.comma_separated(predecessors, Self::successor);
    }

    /// Writes `%name: type` for a block's argument and, if locations are printed, its location.
    pub fn argument(&mut self, argument: Value) {
        self.argument_with_attributes(argument, &[]);
    }

    /// Like [`argument`](Self::argument), with an attribute dictionary after the type.
    pub fn argument_with_attributes(&mut self, argument: Value, attributes: &[NamedAttribute]) {
        self.operand(argument);
        self.text(": ");
        self.ty(argument.ty(self.cx));
        self.attr_dict_entries(attributes.iter().copied());
        self.location_of(argument);
    }

    /// Like [`argument`](Self::argument), without the type.
    pub fn argument_name(&mut self, argument: Value) {
        self.operand(argument);
        self.location_of(argument);
    }

    fn location_of(&mut self, argument: Value) {
        if self.options.debug_info {
            self.text(" ");
            self.argument_location(argument.location(self.cx));
        }
    }

    /// Gives each argument of `region` the name of the matching one of `values`, for an operation that reads its region
    /// with [`Parser::shadowing_region`](crate::text::Parser::shadowing_region).
    pub fn shadow_arguments(&mut self, region: Region, values: &[Value]) {
        for (&argument, &value) in region.arguments(self.cx).iter().zip(values) {
            if let Some(name) = self.names.value(value) {
                self.names.values.insert(argument, name);
            }
        }
    }

    /// Writes `^name`.
    pub fn successor(&mut self, block: Block) {
        self.text("^");
        match (self.names.block(block), block.index(self.cx)) {
            (Some(name), _) => self.out.push_str(name),
            (None, Some(index)) => {
                self.text("bb");
                self.number(index as u64);
            }
            (None, None) => self.text("INVALIDBLOCK"),
        }
    }

    /// Writes `^name`, and `(%a, %b : type, type)` if there are operands.
    pub fn successor_with_operands(&mut self, block: Block, operands: &[Value]) {
        let cx = self.cx;
        self.successor(block);
        if !operands.is_empty() {
            self.text("(");
            self.operands(operands);
            self.text(" : ");
            self.types(operands.iter().map(|value| value.ty(cx)));
            self.text(")");
        }
    }
}
