//! Reading the regions of isolated operations side by side. Each has a section of its own, so that it can be put off.

use std::ops::ControlFlow;

use super::operations::Operations;
use super::{File, Input};
use crate::ir::{Ir, MAX_FEEDERS};
use crate::threads::{Job, in_order};
use crate::{Context, Operation, Region, Result};

/// So many bytes of operations are read into IR of their own, which then fits in the processor's cache.
const BATCH: usize = 8 << 10;

/// The regions of `op`, which are yet to be read.
pub(super) struct PutOff<'a> {
    pub op: Operation,
    pub section: Input<'a>,
    pub depth: usize,
}

/// The length of the longest section to put off, among operations that take `length` bytes. Longer ones are read at
/// once, for the sake of those in them.
///
/// It does not depend on the number of threads, so neither does the error that a damaged file gets.
pub(super) fn longest_to_put_off(length: usize) -> usize {
    if length < 4 * BATCH { 0 } else { length / 4 }
}

pub(super) fn read<'a>(cx: &mut Context, file: &'a File<'a>, all: &[PutOff<'a>]) -> Result {
    if all.is_empty() {
        return Ok(());
    }
    file.decode_dialect_entries(cx)?;
    let threads = cx.usable_threads().min(MAX_FEEDERS);
    let regions: Vec<_> = all
        .iter()
        .flat_map(|it| it.op.regions(cx).iter().map(move |&region| (region, it)))
        .collect();
    // What is put together from parts cannot be rolled back.
    if threads == 1 || cx.is_recording() {
        return read_into(cx, file, &regions);
    }

    let mut length = 0;
    let batches: Vec<_> = regions
        .chunk_by(|(_, last), (_, next)| {
            length += if last.op == next.op { 0 } else { last.section.rest().len() };
            let has_room = length < BATCH;
            length = if has_room { length } else { 0 };
            has_room
        })
        .collect();
    let shared = cx.worker(Ir::default());
    let read = |index: usize| {
        let mut cx = shared.worker(Ir::default());
        let copies: Vec<_> =
            batches[index].iter().map(|&(_, it)| (Region::new(&mut cx), it)).collect();
        read_into(&mut cx, file, &copies)?;
        let pairs: Vec<_> =
            batches[index].iter().zip(copies).map(|(own, copy)| (own.0, copy.0)).collect();
        Ok((cx.take_reports(), cx.ir, pairs))
    };
    let take = |read: Result<(Vec<_>, _, Vec<_>)>| {
        let (reports, ir, pairs) = read.map_or_else(ControlFlow::Break, ControlFlow::Continue)?;
        cx.absorb_regions(ir, &pairs);
        reports.into_iter().for_each(|report| cx.report(report));
        ControlFlow::Continue(())
    };
    let job = Job::of(batches.len(), threads).waiting(2 * threads);
    in_order(job, read, take).break_value().map_or(Ok(()), Err)
}

/// Fills each of `regions`, in which those of one operation are together, from its section.
fn read_into<'a>(
    cx: &mut Context,
    file: &'a File<'a>,
    regions: &[(Region, &PutOff<'a>)],
) -> Result {
    let mut reader = Operations::new(cx, file);
    for same in regions.chunk_by(|a, b| a.1.op == b.1.op) {
        reader.section(same[0].1.section, same.iter().map(|it| it.0), same[0].1.depth)?;
    }
    reader.finish()
}
