//! The passes and pipelines that text can name.

use std::collections::BTreeMap;
use std::fmt::{self, Write};

use super::syntax::{self, Item, MAX_DEPTH};
use super::{Pass, Pipeline, options};

/// What is wrong with the text of a pipeline or of options.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PipelineError(String);

impl From<String> for PipelineError {
    fn from(message: String) -> Self {
        Self(message)
    }
}

impl fmt::Display for PipelineError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for PipelineError {}

enum Entry {
    Pass(Box<dyn Fn() -> Box<dyn Pass> + Send + Sync>),
    Pipeline { summary: &'static str, text: String },
}

/// Finds passes that borrow something, which a registry cannot hold.
type Local<'l, 'a> = &'l dyn Fn(&str) -> Option<Box<dyn Pass + 'a>>;

/// Passes and pipelines by their flags. A later one takes the place of an earlier one with the same flag.
#[derive(Default)]
pub struct Registry(BTreeMap<&'static str, Entry>);

impl Registry {
    /// An empty registry. [`passes::register_all`](crate::passes::register_all) adds the generic passes.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds the pass `P`, whose options start as its defaults.
    pub fn add<P: Pass + Default + 'static>(&mut self) -> &mut Self {
        self.add_with(P::default)
    }

    /// Adds the pass that `make` gives.
    pub fn add_with<P: Pass + 'static>(
        &mut self,
        make: impl Fn() -> P + Send + Sync + 'static,
    ) -> &mut Self {
        self.0.insert(make().info().flag, Entry::Pass(Box::new(move || Box::new(make()))));
        self
    }

    /// Makes `flag` stand for the passes in `text`, such as `inline,func.func(cse)`.
    pub fn add_pipeline(
        &mut self,
        flag: &'static str,
        summary: &'static str,
        text: impl Into<String>,
    ) -> &mut Self {
        self.0.insert(flag, Entry::Pipeline { summary, text: text.into() });
        self
    }

    /// Each flag, in alphabetical order.
    pub fn flags(&self) -> impl Iterator<Item = &'static str> {
        self.0.keys().copied()
    }

    /// Each flag with its summary and a line for each of its options.
    pub fn help(&self) -> impl Iterator<Item = (&'static str, String)> {
        self.0.iter().map(|(&flag, entry)| match entry {
            Entry::Pipeline { summary, .. } => (flag, (*summary).to_owned()),
            Entry::Pass(make) => {
                let mut pass = make();
                let mut help = pass.info().summary.to_owned();
                for option in pass.options() {
                    _ = write!(help, "\n  {option:?}: {}", option.help());
                }
                (flag, help)
            }
        })
    }

    /// Reads a whole pipeline, such as `builtin.module(func.func(cse),inline{max-iterations=2})`.
    pub fn parse(&self, text: &str) -> Result<Pipeline<'static>, PipelineError> {
        self.parse_with(text, &|_| None)
    }

    /// Appends to `pipeline` the passes in `text`, such as `cse,func.func(canonicalize)`.
    pub fn extend(&self, pipeline: &mut Pipeline<'_>, text: &str) -> Result<(), PipelineError> {
        Reader { registry: self, local: &|_| None }.items(pipeline, text, 0)
    }

    #[doc(hidden)]
    pub fn parse_with<'a>(
        &self,
        text: &str,
        local: Local<'_, 'a>,
    ) -> Result<Pipeline<'a>, PipelineError> {
        let [Item::Nested { name, items }] = syntax::items(text)?[..] else {
            return Err(format!(
                "expected pass pipeline to be wrapped with the anchor operation type, e.g. 'builtin.module({text})'"
            )
            .into());
        };
        let mut pipeline = Pipeline::on(name);
        Reader { registry: self, local }.items(&mut pipeline, items, 0).map(|()| pipeline)
    }

    #[doc(hidden)]
    pub fn add_flag_to<'a>(
        &self,
        pipeline: &mut Pipeline<'a>,
        flag: &str,
        options: &str,
        local: Local<'_, 'a>,
    ) -> Result<(), PipelineError> {
        Reader { registry: self, local }.pass(pipeline, flag, options, 0)
    }
}

impl fmt::Debug for Registry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.0.keys()).finish()
    }
}

struct Reader<'r, 'a> {
    registry: &'r Registry,
    local: Local<'r, 'a>,
}

impl<'a> Reader<'_, 'a> {
    fn items(
        &self,
        into: &mut Pipeline<'a>,
        text: &str,
        depth: usize,
    ) -> Result<(), PipelineError> {
        if depth > MAX_DEPTH {
            return Err(syntax::too_deep().into());
        }
        syntax::items(text)?.into_iter().try_for_each(|item| match item {
            Item::Pass { name, options } => self.pass(into, name, options, depth),
            Item::Nested { name, items } if name == "any" || name.contains('.') => {
                self.items(into.nest(name), items, depth + 1)
            }
            Item::Nested { name, .. } => {
                Err(format!("'{name}' is no op's name: options go between '{{' and '}}'").into())
            }
        })
    }

    fn pass(
        &self,
        into: &mut Pipeline<'a>,
        flag: &str,
        options: &str,
        depth: usize,
    ) -> Result<(), PipelineError> {
        let refusal = |why: String| PipelineError(format!("in the options of '{flag}': {why}"));
        let mut pass = match ((self.local)(flag), self.registry.0.get(flag)) {
            (Some(pass), _) => pass,
            (None, Some(Entry::Pass(make))) => make(),
            (None, Some(Entry::Pipeline { text, .. })) => {
                options::set(&mut [], options).map_err(refusal)?;
                return self.items(into, text, depth + 1);
            }
            (None, None) => {
                let message = "does not refer to a registered pass or pass pipeline";
                return Err(format!("'{flag}' {message}").into());
            }
        };
        options::set(&mut pass.options(), options).map_err(refusal)?;
        pass.prepare(self.registry).map_err(|error| refusal(error.0))?;
        into.add_boxed(pass);
        Ok(())
    }
}
