//! Passes. They are no part of the schema, since only Rust can run one: this is the shape of their structs.

use opgen_tablegen::{Diagnostic, Sources};

use super::Lowerer;
use super::hooks::Need;
use super::layout::Item;
use super::names::{Name, Namespace};
use crate::ods::cpp::{OptionCase, OptionType, OptionValue};
use crate::ods::{DialectId, Pass, PassAnchor, PassOption, Text};

/// The contents of the module `passes`.
#[derive(Default)]
pub struct Passes {
    pub passes: Vec<PassView>,
    pub choices: Vec<ChoiceView>,
}

pub struct PassView {
    /// Its position in the model.
    pub pass: usize,
    pub name: Name,
    pub anchor: Anchor,
    /// One for each of the model's, as are the statistics.
    pub options: Vec<OptionView>,
    pub statistics: Vec<Name>,
    pub dialects: Vec<Dependent>,
}

/// A dialect that a pass registers.
pub enum Dependent {
    Included(DialectId),
    /// By its name. A file of passes seldom includes the dialects that it lists.
    Bundled(&'static str),
}

pub enum Anchor {
    Any,
    Op(String),
    /// By the name that the runtime knows it by.
    Interface(String),
}

pub struct OptionView {
    pub name: Name,
    pub ty: OptionType,
    /// The position of its enum among the choices, if it has one.
    pub choice: Option<usize>,
    /// Without one, the field of an option that is no list is an `Option`.
    pub default: Option<OptionValue>,
}

/// The enum of an option. Options with equal enums share it.
pub struct ChoiceView {
    pub name: Name,
    class: String,
    pub cases: Vec<(Name, OptionCase)>,
}

impl Lowerer<'_> {
    pub fn passes(&mut self, sources: &Sources) -> Passes {
        let model = self.model;
        let all = model.passes.iter().enumerate();
        let own: Vec<_> =
            all.filter(|(_, pass)| !self.came_with_another(&pass.def, sources)).collect();
        if self.options.loading_into.is_some() {
            for (_, pass) in own {
                let message =
                    format!("the pass `{}` is left out, since only Rust can run it", pass.def.name);
                self.diagnostics.push(Diagnostic::warning(pass.def.span, message));
            }
            return Passes::default();
        }
        let mut names = Namespace::reserving(&["Default", "Option", "Result", "String", "Vec"]);
        let classes: Vec<_> = own.iter().map(|(_, pass)| names.class(&pass.def.name)).collect();

        let mut lowered = Passes::default();
        for ((position, pass), name) in own.into_iter().zip(classes) {
            self.need(Need::Pass(position, name.clone()));
            let mut fields = Namespace::default();
            let options = pass.options.iter().map(|option| {
                self.option(option, fields.snake(&option.name), &mut lowered.choices, &mut names)
            });
            let options = options.collect();
            lowered.passes.push(PassView {
                pass: position,
                name,
                anchor: self.anchor(&pass.anchor),
                options,
                statistics: pass.statistics.iter().map(|it| fields.snake(&it.name)).collect(),
                dialects: (pass.dependent_dialects.iter())
                    .filter_map(|class| self.dependent(pass, class))
                    .collect(),
            });
        }
        lowered
    }

    fn anchor(&self, anchor: &PassAnchor) -> Anchor {
        match anchor {
            PassAnchor::Any => Anchor::Any,
            PassAnchor::Op(name) | PassAnchor::UndeclaredOp(_, name) => Anchor::Op(name.clone()),
            PassAnchor::Interface(class) | PassAnchor::UndeclaredInterface(class) => {
                let name = class.trim_start_matches("::").trim_start_matches("mlir::");
                Anchor::Interface(name.to_owned())
            }
        }
    }

    fn dependent(&mut self, pass: &Pass, class: &Text) -> Option<Dependent> {
        let mut dialects = self.model.dialects.iter();
        if let Some(id) = dialects.position(|it| it.cpp_name.matches(class)).map(DialectId) {
            let has_rust = id == self.target || self.layout.is_extern(Item::Dialect(id));
            return has_rust.then_some(Dependent::Included(id));
        }
        let found = bundled(class).map(Dependent::Bundled);
        if found.is_none() {
            let message = format!(
                "the pass `{}` does not register `{class}`, which is neither included nor bundled",
                pass.def.name
            );
            self.diagnostics.push(Diagnostic::warning(class.span, message));
        }
        found
    }

    fn option(
        &mut self,
        option: &PassOption,
        name: Name,
        choices: &mut Vec<ChoiceView>,
        names: &mut Namespace,
    ) -> OptionView {
        let scope = self.translator.scope_in("mlir");
        let ty = scope.option_type(option);
        let default = scope.option_default(option, &ty).ok().flatten();
        let choice = match &ty {
            OptionType::Choice { class, cases } => {
                let is_same = |it: &ChoiceView| {
                    it.class == *class && it.cases.iter().map(|case| &case.1).eq(cases)
                };
                Some(choices.iter().position(is_same).unwrap_or_else(|| {
                    let mut variants = Namespace::default();
                    let cases = cases
                        .iter()
                        .map(|case| (variants.variant(&case.symbol), case.clone()))
                        .collect();
                    choices.push(ChoiceView {
                        name: names.class(class),
                        class: class.clone(),
                        cases,
                    });
                    choices.len() - 1
                }))
            }
            _ => None,
        };
        OptionView { name, ty, choice, default }
    }
}

/// The bundled dialect of a C++ class. Its namespace has the dialect's name, but for `mlir::DLTIDialect`.
fn bundled(class: &str) -> Option<&'static str> {
    let class = class.trim().trim_start_matches("::").trim_start_matches("mlir::");
    let name = class.split("::").next()?.trim_end_matches("Dialect");
    opgen_opdefs::DIALECTS.iter().map(|it| it.0).find(|it| it.eq_ignore_ascii_case(name))
}
