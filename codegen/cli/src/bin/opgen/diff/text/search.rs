//! The order in which samples are tried. A sample is one choice in each of several dimensions.

use std::collections::HashMap;
use std::ops::ControlFlow;

/// How many samples are tried for one definition, valid or not.
const MAX_TRIES: usize = 20_000;
/// How many of those may go into making invalid starts valid.
const MAX_REPAIRS: usize = 4_000;
/// How many valid starts are varied.
const MAX_BASES: usize = 2;
/// How many choices of each dimension are tried along with those of each other.
const PAIRED: usize = 2;

/// Whether a sample is valid, or a break to end the search.
pub type Visit = ControlFlow<(), bool>;

struct Search<'a> {
    sizes: &'a [usize],
    visit: &'a mut dyn FnMut(&[usize]) -> Visit,
    known: HashMap<Vec<usize>, bool>,
}

/// Visits the starts, then each single change of the first valid ones, then pairs of changes.
/// There are `sizes` choices in each dimension, the plainest first.
pub fn explore(sizes: &[usize], starts: &[Vec<usize>], visit: &mut dyn FnMut(&[usize]) -> Visit) {
    if !sizes.contains(&0) {
        let _ = Search { sizes, visit, known: HashMap::new() }.run(starts);
    }
}

impl Search<'_> {
    fn run(&mut self, starts: &[Vec<usize>]) -> ControlFlow<()> {
        let mut bases = Vec::new();
        for start in starts {
            let valid = match self.try_one(start.clone())? {
                None if self.known.len() < MAX_REPAIRS => self.repair(start)?,
                valid => valid,
            };
            if let Some(base) =
                valid.filter(|base| bases.len() < MAX_BASES && !bases.contains(base))
            {
                // Most breaks show at once, before the many starts are through.
                self.vary(&base, PAIRED)?;
                bases.push(base);
            }
        }
        bases.iter().try_for_each(|base| self.vary(base, usize::MAX))?;
        let few = self.changes(PAIRED);
        for base in &bases {
            for (at, &first) in few.iter().enumerate() {
                for &second in &few[at + 1..] {
                    self.try_one(changed(base, &[first, second]))?;
                }
            }
        }
        ControlFlow::Continue(())
    }

    fn vary(&mut self, base: &[usize], most: usize) -> ControlFlow<()> {
        for change in self.changes(most) {
            self.try_one(changed(base, &[change]))?;
        }
        ControlFlow::Continue(())
    }

    /// A valid sample that differs from `start` in one dimension.
    fn repair(&mut self, start: &[usize]) -> ControlFlow<(), Option<Vec<usize>>> {
        for change in self.changes(usize::MAX) {
            if let Some(valid) = self.try_one(changed(start, &[change]))? {
                return ControlFlow::Continue(Some(valid));
            }
        }
        ControlFlow::Continue(None)
    }

    /// The first choices of every dimension, all first ones before any second.
    fn changes(&self, most: usize) -> Vec<(usize, usize)> {
        let all = self
            .sizes
            .iter()
            .enumerate()
            .flat_map(|(at, &size)| (0..size.min(most)).map(move |it| (at, it)));
        let mut all: Vec<_> = all.collect();
        all.sort_by_key(|&(_, choice)| choice);
        all
    }

    fn try_one(&mut self, sample: Vec<usize>) -> ControlFlow<(), Option<Vec<usize>>> {
        if !self.known.contains_key(&sample) {
            if self.known.len() == MAX_TRIES {
                return ControlFlow::Break(());
            }
            self.known.insert(sample.clone(), (self.visit)(&sample)?);
        }
        ControlFlow::Continue(self.known[&sample].then_some(sample))
    }
}

fn changed(base: &[usize], changes: &[(usize, usize)]) -> Vec<usize> {
    let mut sample = base.to_vec();
    changes.iter().for_each(|&(dimension, choice)| sample[dimension] = choice);
    sample
}
