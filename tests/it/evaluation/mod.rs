//! The folds and canonicalizations of `index`, `math`, `complex`, `affine`, `tensor` and `memref`, and the
//! lowerings among them, against a plain evaluator.
//!
//! A program takes what no pass can know from `"test.give"`, and shows its results to `"test.see"`. After a pass, it
//! must be valid, and show the same unless it was undefined.

mod arrays;
mod loops;
mod machine;
mod rules;
mod scalars;

use std::rc::Rc;

use opgen_runtime::pass::{Analyses, Pass};
use opgen_runtime::passes::Canonicalizer;
use opgen_runtime::{Context, Operation, dialects, text};

use self::machine::Machine;

/// Runs programs before and after a pass.
struct Trial {
    pass: Rc<dyn Pass>,
    cx: Context,
    /// The widths of `index` to run at.
    widths: &'static [u32],
    /// How many programs were defined, and were changed.
    compared: usize,
}

impl Trial {
    fn at(widths: &'static [u32]) -> Self {
        let mut cx = Context::new();
        dialects::register_all(&mut cx);
        cx.allow_unregistered_dialects(true);
        Self { pass: Rc::new(Canonicalizer::default()), cx, widths, compared: 0 }
    }

    fn of(pass: impl Pass + 'static) -> Self {
        Self { pass: Rc::new(pass), ..Self::at(&[64]) }
    }

    fn parse(&mut self, source: &str) -> Operation {
        *text::parse_module(&mut self.cx, source)
            .unwrap_or_else(|error| panic!("{error}\n{source}"))
    }

    #[track_caller]
    fn text(&mut self, source: &str) {
        let module = self.parse(source);
        self.module(module);
    }

    #[track_caller]
    fn module(&mut self, module: Operation) {
        let pass = Rc::clone(&self.pass);
        let run =
            |cx: &mut Context, module| pass.run(cx, module, &mut Analyses::new(module)).unwrap();
        self.rewritten(module, run).unwrap_or_else(|why| panic!("{why}"));
    }

    fn rewritten(
        &mut self,
        old: Operation,
        rewrite: impl Fn(&mut Context, Operation),
    ) -> Result<(), String> {
        let cx = &mut self.cx;
        let (new, revision) = (old.deep_clone(cx), cx.revision());
        rewrite(cx, new);
        let both = |why: String| format!("{why}\n{}\nbecame\n{}", old.display(cx), new.display(cx));
        if cx.revision() != revision {
            new.verify(cx).map_err(|error| both(error.to_string()))?;
            for &width in self.widths {
                let Some(expected) = Machine::run(cx, old, width) else { continue };
                let found = Machine::run(cx, new, width);
                if found.as_ref() != Some(&expected) {
                    return Err(both(format!(
                        "at {width} bits, expected {expected:?}\nbut found {found:?}"
                    )));
                }
                self.compared += 1;
            }
        }
        old.erase(cx);
        new.erase(cx);
        Ok(())
    }
}

#[test]
fn a_rewrite_that_is_right_at_one_width_only_is_found() {
    let mut trial = Trial::at(&[64, 32]);
    let module = trial.parse(
        r#"%high = index.constant 4294967296
           %one = index.constant 1
           %most = index.maxs %high, %one
           "test.see"(%most) : (index) -> ()"#,
    );
    let found = trial.rewritten(module, |cx, module| {
        let most = module.walk(cx).find(|op| op.name(cx) == "index.maxs").unwrap();
        most.replace_with(cx, &[most.operand(cx, 0)]);
    });
    assert!(found.unwrap_err().starts_with("at 32 bits"));
}
