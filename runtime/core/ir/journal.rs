//! The record of changes to the IR. Every change passes through [`Context::record`], so that it can be seen and undone.

use smallvec::SmallVec;

use super::erase::Part;
use crate::{Attribute, Block, Context, Location, NamedAttribute, Operation, Region, Type, Value};

/// One change, with what it takes to undo it.
pub(super) enum Entry {
    Created(Part),
    /// Its handle is stale, but its storage stays until the record ends.
    Erased(Part),
    Linked(Operation),
    Unlinked {
        op: Operation,
        block: Block,
        next: Option<Operation>,
    },
    Operand {
        op: Operation,
        index: usize,
        old: Value,
    },
    Operands {
        op: Operation,
        old: SmallVec<[Value; 3]>,
    },
    Successor {
        op: Operation,
        index: usize,
        old: Block,
    },
    Successors {
        op: Operation,
        old: Vec<Block>,
    },
    Slot {
        op: Operation,
        index: usize,
        old: Option<Attribute>,
    },
    Attributes {
        op: Operation,
        old: Vec<NamedAttribute>,
    },
    Properties {
        op: Operation,
        old: Option<Attribute>,
    },
    Location {
        op: Operation,
        old: Location,
    },
    Type {
        value: Value,
        old: Type,
    },
    ArgumentAdded(Block),
    Arguments {
        block: Block,
        old: Vec<(Value, Location)>,
    },
    BlockLinked {
        block: Block,
        region: Region,
    },
    BlockUnlinked {
        block: Block,
        region: Region,
        next: Option<Block>,
    },
}

#[derive(Default)]
pub(super) struct Journal {
    entries: Vec<Entry>,
    /// How many checkpoints are open. Without one, no entry is kept.
    depth: usize,
    revision: u64,
    /// The highest revision so far. One that was rolled back is never used again.
    latest: u64,
}

impl Journal {
    #[inline]
    pub fn advance(&mut self) {
        self.latest += 1;
        self.revision = self.latest;
    }

    /// Whether nothing has changed, even for a time. A rollback may leave uses in another order.
    pub fn is_untouched(&self) -> bool {
        self.latest == 0
    }

    pub fn has_changed(&self) -> bool {
        self.revision != 0
    }
}

/// A state of the IR to which it can be [rolled back](Context::roll_back).
#[derive(Debug)]
#[must_use = "a checkpoint must be committed or rolled back"]
pub struct Checkpoint {
    entries: usize,
    depth: usize,
    revision: u64,
}

/// Something that happened to the IR. What it names may have been erased since.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Change {
    /// The operation was created.
    Created(Operation),
    /// The operation, new or moved, was put in a block.
    Inserted(Operation),
    /// The operation was taken out of the block, to be moved or erased.
    Removed(Operation, Block),
    /// The operation got other operands, successors or attributes, or another location.
    Modified(Operation),
    /// The operation was erased.
    Erased(Operation),
    /// The value lost a use.
    Released(Value),
    /// The value got another type.
    Retyped(Value),
    /// The block got other arguments.
    Arguments(Block),
    /// The region got or lost a block.
    Blocks(Region),
}

impl Context {
    #[inline]
    pub(super) fn record(&mut self, entry: impl FnOnce(&Self) -> Entry) {
        self.ir.journal.advance();
        if self.is_recording() {
            let entry = entry(self);
            self.ir.journal.entries.push(entry);
        }
    }

    /// A number that is the same for as long as the IR is.
    #[inline]
    pub fn revision(&self) -> u64 {
        self.ir.journal.revision
    }

    /// Whether a [checkpoint](Self::checkpoint) is open.
    #[doc(hidden)]
    #[inline]
    pub fn is_recording(&self) -> bool {
        self.ir.journal.depth > 0
    }

    /// Runs `work`, and undoes all its changes to the IR if it fails.
    ///
    /// ```
    /// use opgen_runtime::{Context, text};
    ///
    /// let mut cx = Context::new();
    /// let module = text::parse_module(&mut cx, "module @a {} module @b {}")?;
    /// let first = module.body(&cx).first_op(&cx).unwrap();
    /// let outcome: Result<(), _> = cx.transaction(|cx| {
    ///     first.erase(cx);
    ///     Err("on second thought")
    /// });
    /// assert!(outcome.is_err());
    /// assert_eq!(first.symbol_name(&cx), Some("a"));
    /// # Ok::<(), opgen_runtime::Diagnostic>(())
    /// ```
    pub fn transaction<T, E>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<T, E>,
    ) -> Result<T, E> {
        let checkpoint = self.checkpoint();
        let outcome = work(self);
        match outcome {
            Ok(_) => self.commit(checkpoint),
            Err(_) => self.roll_back(checkpoint),
        }
        outcome
    }

    /// Starts to record changes. Checkpoints nest, and end in the reverse of their order.
    #[inline]
    pub fn checkpoint(&mut self) -> Checkpoint {
        let journal = &mut self.ir.journal;
        journal.depth += 1;
        Checkpoint {
            entries: journal.entries.len(),
            depth: journal.depth,
            revision: journal.revision,
        }
    }

    /// Keeps the changes since `checkpoint`. An outer checkpoint can still undo them.
    #[inline]
    pub fn commit(&mut self, checkpoint: Checkpoint) {
        self.ir.journal.depth = checkpoint.depth - 1;
        if !self.is_recording() && !self.ir.journal.entries.is_empty() {
            self.end_record();
        }
    }

    fn end_record(&mut self) {
        let mut entries = std::mem::take(&mut self.ir.journal.entries);
        for entry in entries.drain(..) {
            if let Entry::Erased(part) = entry {
                part.set_alive(self, true);
                part.free(self);
            }
        }
        self.ir.journal.entries = entries;
    }

    /// Undoes the changes since `checkpoint`. What was erased is back under its old handle, and what was created is
    /// gone.
    #[inline]
    pub fn roll_back(&mut self, checkpoint: Checkpoint) {
        self.ir.journal.depth = 0;
        while self.ir.journal.entries.len() > checkpoint.entries
            && let Some(entry) = self.ir.journal.entries.pop()
        {
            self.undo(entry);
        }
        self.ir.journal.depth = checkpoint.depth - 1;
        self.ir.journal.revision = checkpoint.revision;
    }

    fn undo(&mut self, entry: Entry) {
        match entry {
            Entry::Created(part) => part.uncreate(self),
            Entry::Erased(part) => part.set_alive(self, true),
            Entry::Linked(op) => op.detach(self),
            Entry::Unlinked { op, block, next } => op.link(self, block, next),
            Entry::Operand { op, index, old } => op.set_operand(self, index, old),
            Entry::Operands { op, old } => op.replace_operands(self, &old),
            Entry::Successor { op, index, old } => op.set_successor(self, index, old),
            Entry::Successors { op, old } => op.set_successors(self, &old),
            Entry::Slot { op, index, old } => op.set_slot(self, index, old),
            Entry::Attributes { op, old } => op.change_discardable(self, |all| *all = old),
            Entry::Properties { op, old } => op.set_unregistered_properties(self, old),
            Entry::Location { op, old } => op.set_location(self, old),
            Entry::Type { value, old } => value.set_type(self, old),
            Entry::ArgumentAdded(block) => block.pop_argument(self),
            Entry::Arguments { block, old } => block.set_arguments(self, &old),
            Entry::BlockLinked { block, .. } => block.detach(self),
            Entry::BlockUnlinked { block, region, next } => block.link(self, region, next),
        }
    }

    /// Calls `visit` with each change since `checkpoint`, in order.
    pub fn for_each_change(&self, checkpoint: &Checkpoint, mut visit: impl FnMut(Change)) {
        for entry in &self.ir.journal.entries[checkpoint.entries..] {
            match *entry {
                Entry::Created(Part::Operation(op)) => visit(Change::Created(op)),
                Entry::Erased(Part::Operation(op)) => visit(Change::Erased(op)),
                Entry::Created(_) | Entry::Erased(_) => {}
                Entry::Linked(op) => visit(Change::Inserted(op)),
                Entry::Unlinked { op, block, .. } => visit(Change::Removed(op, block)),
                Entry::Operand { op, old, .. } => {
                    visit(Change::Modified(op));
                    visit(Change::Released(old));
                }
                Entry::Operands { op, ref old } => {
                    visit(Change::Modified(op));
                    old.iter().for_each(|&value| visit(Change::Released(value)));
                }
                Entry::Successor { op, .. }
                | Entry::Successors { op, .. }
                | Entry::Slot { op, .. }
                | Entry::Attributes { op, .. }
                | Entry::Properties { op, .. }
                | Entry::Location { op, .. } => visit(Change::Modified(op)),
                Entry::Type { value, .. } => visit(Change::Retyped(value)),
                Entry::ArgumentAdded(block) | Entry::Arguments { block, .. } => {
                    visit(Change::Arguments(block));
                }
                Entry::BlockLinked { region, .. } | Entry::BlockUnlinked { region, .. } => {
                    visit(Change::Blocks(region));
                }
            }
        }
    }
}
