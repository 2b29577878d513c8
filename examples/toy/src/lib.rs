//! A dialect of tunes for a toy piano.

use opgen_runtime::dialects::builtin::ModuleOp;
use opgen_runtime::hooks::{Syntax, Verify, VerifyRegions};
use opgen_runtime::text::{Parser, Printer};
use opgen_runtime::{Builder, Context, InsertionPoint, Result};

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

/// Joins each pair of equal rests into one, where that one starts on a multiple of its length.
pub fn merge_rests(cx: &mut Context, module: ModuleOp) -> Result {
    let rests: Vec<RestOp> = module.walk(cx).filter_map(|op| op.cast(cx)).collect();
    for mut second in rests {
        while let Some((first, length)) = partner(cx, second) {
            let location = first.location(cx);
            let mut builder = Builder::at(cx, InsertionPoint::Before(*first));
            builder.set_location(location);
            let merged = RestOp::build(&mut builder, length)?;
            first.erase(cx);
            second.erase(cx);
            second = merged;
        }
    }
    Ok(())
}

/// The rest just before `second`, if the two can be one, and the length of that one.
fn partner(cx: &Context, second: RestOp) -> Option<(RestOp, Length)> {
    let first: RestOp = second.previous(cx)?.cast(cx)?;
    let eighths = 2 * first.eighths(cx);
    let length = Length::from_value(eighths.into())?;
    let fits = first.length(cx) == second.length(cx) && first.start(cx).is_multiple_of(eighths);
    fits.then_some((first, length))
}
