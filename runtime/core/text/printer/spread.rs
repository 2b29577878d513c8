//! Naming and printing the operations of one large region on several threads.
//!
//! The names in a nested region depend only on the regions around it, so each thread chooses those of its own operations.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::Printer;
use super::names::Names;
use super::regions::Line;
use crate::text::builtin::PrinterState;
use crate::{Context, Operation, Region};

/// A region with fewer operations than this may be only the way to a larger one.
const FEW: usize = 64;

/// The region in `root` whose operations are worth sharing out, if there is one.
pub(super) fn choose(cx: &Context, root: Operation) -> Option<Region> {
    let is_large = |region: &Region| cx.is_worth_threads(region.operations(cx));
    let mut region = root.regions(cx).iter().copied().find(is_large)?;
    while region.operations(cx).nth(FEW).is_none() {
        let mut large =
            region.operations(cx).flat_map(|op| op.regions(cx)).copied().filter(is_large);
        let (Some(only), None) = (large.next(), large.next()) else { break };
        region = only;
    }
    Some(region)
}

impl Printer<'_> {
    /// Writes the lines of the chosen region.
    #[inline(never)]
    pub(super) fn spread(&mut self, lines: &[Line]) {
        let Self { cx, options, indent, default_dialect, .. } = *self;
        let outer = Arc::new(std::mem::take(&mut self.names));
        let print = |lines: &[Line], builtin: PrinterState| {
            let mut printer = Self { indent, default_dialect, builtin, ..Self::new(cx, options) };
            // A survey needs no names.
            let named = if printer.is_surveying() { &[] } else { lines };
            printer.names = Names::within(cx, &outer, named.iter().filter_map(|it| it.operation()));
            lines.iter().for_each(|&line| printer.line(line));
            (printer.out, printer.builtin)
        };
        if self.is_surveying() && options.debug_info {
            // Every part would have news of locations, and be done again.
            for lines in lines.chunks(FEW) {
                self.builtin = print(lines, std::mem::take(&mut self.builtin)).1;
            }
        } else {
            let start = self.builtin.for_part();
            let work = |lines| (lines, print(lines, start.for_part()));
            _ = cx.read_side_by_side(lines, work, |(lines, (mut text, builtin))| {
                if !self.builtin.take_part(builtin, &start) {
                    (text, self.builtin) = print(lines, std::mem::take(&mut self.builtin));
                }
                // A survey has no use for the text.
                self.text(if self.is_surveying() { "" } else { &text });
                if self.needs_survey() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
        }
        self.names = Arc::into_inner(outer).expect("the parts are done");
    }
}
