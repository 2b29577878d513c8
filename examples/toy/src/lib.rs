//! A dialect of tunes for a toy piano.

use opgen_runtime::hooks::{Syntax, Verify, VerifyRegions};
use opgen_runtime::pass::{Analyses, Pass};
use opgen_runtime::rewrite::{Constants, Fold, Folded, Greedy, Match, Patterns, Rewriter, require};
use opgen_runtime::text::{Parser, Printer};
use opgen_runtime::{Context, Operation, Result};

opgen_runtime::include_dialect!("toy");

impl Timed for RestOp {
    fn eighths(&self, cx: &Context) -> u32 {
        self.length(cx) as u32
    }
}

impl Timed for PlayOp {
    fn eighths(&self, cx: &Context) -> u32 {
        self.length(cx) as u32
    }
}

/// A MIDI number as a note and an octave: 60 is `C4`.
fn note_name(pitch: u8) -> String {
    const NOTES: [&str; 12] = ["C", "Db", "D", "Eb", "E", "F", "Gb", "G", "Ab", "A", "Bb", "B"];
    format!("{}{}", NOTES[usize::from(pitch % 12)], i32::from(pitch / 12) - 1)
}

impl Syntax for directives::Pitch {
    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        let (start, name) = (p.offset(), p.keyword()?);
        match (0..=u8::MAX).find(|&pitch| note_name(pitch) == name) {
            Some(pitch) => Ok(Self { pitch }),
            None => Err(p.error_at(start, "expected a note, such as C4 or Eb5")),
        }
    }

    fn print(&self, p: &mut Printer<'_>) {
        p.text(&note_name(self.pitch));
    }
}

impl Verify for PlayOp {
    fn verify_op(self, cx: &Context) -> Result {
        let keys = self.piano_type(cx);
        // Below C0 the octave is negative, and the name would not be one keyword.
        let (pitch, range) = (self.pitch(cx), keys.low(cx).max(12)..=keys.high(cx));
        if !range.contains(&pitch) {
            return Err(
                self.error(cx, format!("plays {}, which the piano lacks", note_name(pitch)))
            );
        }
        Ok(())
    }
}

impl VerifyRegions for BarOp {
    fn verify_regions(self, cx: &Context) -> Result {
        let meter = self.meter(cx);
        let room = u32::from(meter.beats(cx)) * 8 / u32::from(meter.unit(cx));
        let timed = self.body(cx).operations(cx).filter_map(|op| op.interface::<dyn Timed>(cx));
        let used: u32 = timed.map(|op| op.eighths(cx)).sum();
        if used != room {
            return Err(
                self.error(cx, format!("holds {used} eighths, but its meter asks for {room}"))
            );
        }
        Ok(())
    }
}

impl Fold for TransposeOp {
    fn fold(&self, cx: &Context, _: Constants<'_>) -> Option<Folded> {
        (self.semitones(cx) == 0).then(|| self.piano(cx).into())
    }
}

/// Joins a rest to an equal one before it, if the two start on a multiple of their length.
fn join_rests(second: RestOp, rw: &mut Rewriter) -> Match {
    let previous = second.previous(rw).ok_or("it starts the bar")?;
    let first: RestOp = previous.cast(rw).ok_or("it follows a note")?;
    require(first.length(rw) == second.length(rw), "the lengths differ")?;
    let eighths = 2 * first.eighths(rw);
    require(first.start(rw).is_multiple_of(eighths), "they start off the beat")?;
    RestOp::build(rw, Length::from_value(eighths.into()).ok_or("no rest is that long")?)?;
    rw.erase(first)?;
    rw.erase(second)
}

impl Pass for passes::MergeRests {
    fn run(&self, cx: &mut Context, op: Operation, _: &mut Analyses) -> Result {
        let mut patterns = Patterns::new();
        patterns.add(join_rests);
        Greedy::new().top_down(true).apply(cx, op, &patterns).map(drop)
    }
}
