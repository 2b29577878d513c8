//! Writing a module, as text, as bytecode or as a translation.

use super::Outcome;
use super::flags::{Flags, SPLIT_MARKER};
use crate::dialects::builtin::ModuleOp;
use crate::{Context, Result};

type Translate = dyn Fn(&Context, ModuleOp) -> Result<String> + Send + Sync;

/// What a tool writes in place of MLIR.
pub(super) struct Translation {
    pub flag: &'static str,
    pub help: &'static str,
    pub run: Box<Translate>,
}

/// A run that needs its input no more. Writing is left for last, so that input and output are not in memory together.
pub(super) struct Processed {
    pub outcome: Outcome,
    /// That of the last part of the file.
    pub cx: Context,
    pub unwritten: Option<ModuleOp>,
}

impl Processed {
    pub fn finish(&mut self, flags: &Flags<'_>) -> Outcome {
        let mut outcome = std::mem::replace(&mut self.outcome, Outcome::success(String::new()));
        let written =
            self.unwritten.take().map(|module| write(&self.cx, module, flags, &mut outcome));
        let error = written.and_then(Result::err);
        outcome.success &= error.is_none();
        for diagnostic in self.cx.take_reports().into_iter().chain(error) {
            outcome.diagnostics += &format!("{diagnostic}\n");
        }
        outcome
    }
}

pub(super) fn write(
    cx: &Context,
    module: ModuleOp,
    flags: &Flags<'_>,
    outcome: &mut Outcome,
) -> Result {
    if let Some(translation) = flags.translation {
        return (translation.run)(cx, module).map(|text| append(&mut outcome.output, text));
    }
    let text = || module.to_text(cx, flags.print.assume_verified(true)) + "\n";
    match flags.bytecode {
        Some(options) if outcome.bytecode.is_empty() => {
            outcome.bytecode = module.to_bytecode(cx, options)?;
        }
        Some(options) => {
            let part = module.to_bytecode(cx, options)?;
            outcome.bytecode.extend([SPLIT_MARKER.as_bytes(), b"\n", &part].concat());
        }
        None => append(&mut outcome.output, text()),
    }
    Ok(())
}

/// Most files have one part, which need not be copied.
fn append(output: &mut String, text: String) {
    if output.is_empty() { *output = text } else { *output += &text }
}
