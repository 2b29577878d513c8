use opgen_runtime::hooks::{Syntax, SyntaxWith, VerifyParameters};
use opgen_runtime::text::{Parser, Printer};
use opgen_runtime::{Context, Invalid, Result};

use super::directives::{Extent, ExtentInputs};
use super::{SpanType, WordType};

/// `for N`, where the end is N steps after the start.
impl SyntaxWith<ExtentInputs> for Extent {
    fn parse(p: &mut Parser<'_>, inputs: &ExtentInputs) -> Result<Self> {
        p.expect("for")?;
        Ok(Self { end: inputs.start + p.integer::<i64>()? * inputs.text.parse::<i64>().unwrap() })
    }

    fn print(&self, p: &mut Printer<'_>, inputs: &ExtentInputs) {
        let steps = (self.end - inputs.start) / inputs.text.parse::<i64>().unwrap();
        p.display(format_args!("for {steps}"));
    }
}

impl VerifyParameters for SpanType {
    fn verify_parameters(self, cx: &Context) -> Result<(), Invalid> {
        if self.end(cx) < self.start(cx) {
            Err(Invalid::new("a span cannot run backwards"))
        } else {
            Ok(())
        }
    }
}

impl Syntax for WordType {
    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        p.expect("<")?;
        let bits: u32 = p.integer()?;
        p.expect(">")?;
        Ok(Self::new(p.cx(), bits / 8))
    }

    fn print(&self, p: &mut Printer<'_>) {
        p.display(format_args!("<{}>", self.bytes(p.cx()) * 8));
    }
}
