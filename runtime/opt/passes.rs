//! The flags that choose passes and watch them.

use std::collections::BTreeMap;

use clap::{Arg, ArgAction, ArgMatches};

use super::flags::switch;
use super::{Tool, Transform};
use crate::pass::{
    Analyses, Anchor, Pass, PassDefinition, PassInfo, PassManager, Pipeline, Selection,
};
use crate::text::PrintOptions;
use crate::{Context, Operation, Result};

const MODULE: &str = "builtin.module";

/// What [`Tool::pass`] adds.
pub(super) struct ModulePass<'a> {
    pub flag: &'static str,
    pub help: &'static str,
    pub run: Box<Transform<'a>>,
}

impl PassDefinition for &ModulePass<'_> {
    fn info(&self) -> PassInfo {
        PassInfo::new(self.flag, self.help).on(Anchor::Op(MODULE))
    }
}

impl Pass for &ModulePass<'_> {
    fn run(&self, cx: &mut Context, op: Operation, _: &mut Analyses) -> Result {
        op.cast(cx).map_or(Ok(()), |module| (self.run)(cx, module))
    }
}

/// A flag for each pass and named pipeline.
pub(super) fn pass_flags(tool: &Tool<'_>) -> Vec<Arg> {
    // A value, though none is written, is what makes clap record each occurrence.
    let flag = |name: &'static str| {
        let flag = Arg::new(name).long(name).help_heading("Passes");
        flag.action(ArgAction::Append).default_missing_value("")
    };
    let own = tool.passes.iter().map(|pass| flag(pass.flag).help(pass.help).num_args(0));
    let registered = tool.registry.help().filter(|(name, _)| tool.module_pass(name).is_none());
    let registered = registered.map(|(name, help)| {
        flag(name).help(help).value_name("OPTIONS").num_args(0..=1).require_equals(true)
    });
    own.chain(registered).collect()
}

/// The flags of the pass manager. Each gives way to a pass of the same name.
pub(super) fn manager_flags() -> impl Iterator<Item = Arg> {
    let flag = |name: &'static str, help: &'static str| {
        Arg::new(name).long(name).help(help).help_heading("Running passes")
    };
    let switch = |name, help| switch(flag(name, help));
    let list = |name, help| {
        flag(name, help).value_name("PASSES").value_delimiter(',').action(ArgAction::Append)
    };
    [
        flag("pass-pipeline", "Run this, such as 'builtin.module(func.func(cse),inline)'")
            .value_name("PIPELINE"),
        switch("dump-pass-pipeline", "Print the pipeline, with all its options"),
        switch("verify-each", "Verify after each pass [default: true]"),
        list("mlir-print-ir-before", "Print the IR before these passes"),
        list("mlir-print-ir-after", "Print the IR after these passes"),
        switch("mlir-print-ir-before-all", "Print the IR before each pass"),
        switch("mlir-print-ir-after-all", "Print the IR after each pass"),
        switch("mlir-print-ir-after-change", "Print it after a pass only if it has changed"),
        switch("mlir-print-ir-after-failure", "Print the IR that a pass failed on"),
        switch("mlir-timing", "Print the time that each pass takes"),
        switch("mlir-pass-statistics", "Print what each pass counts"),
        switch("mlir-disable-threading", "Work on one thread"),
        switch("trace-patterns", "Remark on each pattern that fires, and why the others decline"),
    ]
    .into_iter()
}

/// What a command line asks of the pass manager.
pub(super) struct Plan<'t> {
    pub manager: PassManager<'t>,
    pub verifies_each: bool,
    shows_pipeline: bool,
    shows_timing: bool,
    shows_statistics: bool,
    one_thread: bool,
    traces: bool,
}

impl<'t> Plan<'t> {
    /// `flags` are those of [`pass_flags`].
    pub fn new(
        tool: &'t Tool<'_>,
        flags: &[Arg],
        matches: &ArgMatches,
        print: PrintOptions,
    ) -> Result<Self, String> {
        let is_pass = |name: &str| flags.iter().any(|flag| flag.get_id() == name);
        let texts = |name| (!is_pass(name)).then(|| matches.get_many::<String>(name)).flatten();
        let switch = |name| (!is_pass(name)).then(|| matches.get_one(name).copied()).flatten();
        let is_on = |name| switch(name) == Some(true);
        let selection = |name, all| match texts(name) {
            _ if is_on(all) => Ok(Selection::All),
            None => Ok(Selection::None),
            Some(mut names) => {
                let listed = names.clone().cloned().collect();
                match names.find(|name| !is_pass(name)) {
                    Some(unknown) => Err(format!("'--{name}' names '{unknown}', which is no pass")),
                    None => Ok(Selection::Flags(listed)),
                }
            }
        };
        let pipeline =
            pipeline(tool, flags, matches, texts("pass-pipeline").and_then(Iterator::last))?;
        let verifies_each = switch("verify-each").unwrap_or(true);
        let manager = PassManager::new(pipeline)
            .verify_each(verifies_each)
            // A test expects the verifier's own notes, and no other.
            .blame_passes(!matches.contains_id("verify-diagnostics"))
            .print_before(selection("mlir-print-ir-before", "mlir-print-ir-before-all")?)
            .print_after(selection("mlir-print-ir-after", "mlir-print-ir-after-all")?)
            .only_after_change(is_on("mlir-print-ir-after-change"))
            .print_after_failure(is_on("mlir-print-ir-after-failure"))
            .print_options(print);
        Ok(Self {
            manager,
            verifies_each,
            shows_pipeline: is_on("dump-pass-pipeline"),
            shows_timing: is_on("mlir-timing"),
            shows_statistics: is_on("mlir-pass-statistics"),
            one_thread: is_on("mlir-disable-threading"),
            traces: is_on("trace-patterns"),
        })
    }

    /// Readies a context before anything is read into it.
    pub fn configure(&self, cx: &mut Context) {
        if self.one_thread {
            cx.set_threads(1);
        }
        crate::rewrite::trace_patterns(cx, self.traces);
        self.manager.pipeline().register_dialects(cx);
    }

    /// What is printed once all the input has been through the passes.
    pub fn reports(&self) -> String {
        let reports = [
            self.shows_pipeline.then(|| format!("{}\n", self.manager.pipeline())),
            self.shows_statistics.then(|| self.manager.statistics()),
            self.shows_timing.then(|| self.manager.timing()),
        ];
        reports.into_iter().flatten().collect()
    }
}

fn pipeline<'t>(
    tool: &'t Tool<'_>,
    flags: &[Arg],
    matches: &ArgMatches,
    text: Option<&String>,
) -> Result<Pipeline<'t>, String> {
    let mut given = BTreeMap::new();
    for name in flags.iter().map(|flag| flag.get_id().as_str()) {
        let options = matches.get_many::<String>(name).into_iter().flatten();
        given.extend(
            matches.indices_of(name).into_iter().flatten().zip(options.map(|it| (name, it))),
        );
    }
    let local = |name: &str| Some(Box::new(tool.module_pass(name)?) as Box<dyn Pass + 't>);
    let mut pipeline = Pipeline::on(MODULE);
    match text {
        Some(_) if !given.is_empty() => {
            return Err("'--pass-pipeline' can't be used with individual pass options".into());
        }
        Some(text) => tool.registry.parse_with(text, &local),
        None => (given.into_values())
            .try_for_each(|(name, options)| {
                tool.registry.add_flag_to(&mut pipeline, name, options, &local)
            })
            .map(|()| pipeline),
    }
    .map_err(|error| error.to_string())
}
