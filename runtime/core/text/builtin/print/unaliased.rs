//! Writing out what would have aliases.
//!
//! Debug information shares so much that its text without aliases can be exponentially long, or too deep to read back.
//! Past a limit it is cut short, and whoever asked for the text decides what that means.

use super::aliases::Aliases;
use super::stems::Entity;
use crate::carried::MARK;
use crate::stack::with_stack;
use crate::text::{MAX_NESTING, Printer};

/// How long the text of one type, attribute or location may grow by what is nested in it.
pub(crate) const MAX_UNALIASED_BYTES: usize = 64 << 20;
/// The same in a text that serves only to compare, where an identity can stand for the rest.
const MAX_COMPARED_BYTES: usize = 64 << 10;
/// How deep a link of a chain may be written. The rest of what can be read is for regions, and for the link's own parts.
const MAX_LINK_DEPTH: usize = MAX_NESTING / 2;
/// With no more parts than this, a text is long because they are, and is never cut.
const FEW_PARTS: usize = 1024;

#[derive(Default)]
pub(crate) struct Unaliased {
    /// Where the text of the outermost entity starts, while it is being written.
    start: Option<usize>,
    /// How many have been written inside it.
    parts: usize,
    /// How many are being written.
    depth: usize,
    /// Whether anything has been left out.
    pub is_cut: bool,
}

impl Printer<'_> {
    /// Calls `write` to spell out `entity`, unless that is one too many.
    #[inline]
    pub(super) fn spell_out(&mut self, entity: Entity, write: impl FnOnce(&mut Self)) {
        let may_have_stem = entity.may_have_stem(self.cx);
        let is_outermost = may_have_stem && self.builtin.unaliased.start.is_none();
        if may_have_stem && self.cuts(entity) {
            return;
        }
        self.builtin.unaliased.depth += 1;
        with_stack(|| write(self));
        self.builtin.unaliased.depth -= 1;
        if is_outermost {
            self.builtin.unaliased.start = None;
        }
    }

    /// Counts `entity`. If it is past the limit, this writes what stands for it, and says so.
    fn cuts(&mut self, entity: Entity) -> bool {
        let is_comparing = matches!(self.builtin.aliases, Aliases::Comparing);
        let limit = if is_comparing { MAX_COMPARED_BYTES } else { MAX_UNALIASED_BYTES };
        let state = &mut self.builtin.unaliased;
        let Some(start) = state.start else {
            (state.start, state.parts) = (Some(self.out.len()), 0);
            return false;
        };
        state.parts += 1;
        let is_long = state.parts > FEW_PARTS && self.out.len().saturating_sub(start) > limit;
        let is_deep = state.depth > MAX_LINK_DEPTH && entity.may_chain(self.cx);
        if !(state.is_cut || is_long || is_deep) || !entity.has_stem(self.cx) {
            return false;
        }
        state.is_cut = true;
        match is_comparing {
            true => self.display(format_args!("{MARK}{entity:?}")),
            false => self.text("..."),
        }
        true
    }
}
