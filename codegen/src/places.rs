//! Where the parts of a lowered dialect were written, for messages about its schema and its Rust.

use opgen_tablegen::Span;

use crate::generate::Module;
use crate::lower::Need;
use crate::lower::layout::Item;
use crate::ods::{DataDef, DataKind, Def, Model, ParameterConstraint, Text};

/// An op, a type, an attribute or an enum.
#[derive(Debug)]
pub struct Written {
    /// As the schema has it: `toy.add`, `!toy.struct`, `#toy.unit`, or an enum's C++ name.
    pub name: String,
    /// Its type in Rust.
    pub class: String,
    /// The name of its def.
    pub span: Span,
    /// Its `assemblyFormat`, or else `span`.
    pub format: Span,
    /// Its members, parameters or cases, in order.
    pub members: Vec<(String, Span)>,
    /// The value of each case of an enum.
    pub values: Vec<u64>,
    /// The C++ of each default, by its member. A schema lacks those that are outside the subset.
    pub defaults: Vec<(String, String)>,
    /// The words that say how a type or an attribute reads. A schema lacks them if that takes a hook.
    pub syntax: Vec<String>,
}

impl Module<'_> {
    /// The dialect's ops, and all types, attributes and enums that its schema has.
    pub fn written(&self) -> Vec<Written> {
        let (model, layout) = (self.model, &self.lowered.layout);
        let member = |name: &Text| (name.to_string(), name.span);
        let new = |item, name, def: &Def, members| {
            let class = layout.name(item).to_string();
            Written {
                name,
                class,
                span: def.span,
                format: def.span,
                members,
                values: Vec::new(),
                defaults: Vec::new(),
                syntax: Vec::new(),
            }
        };
        let ops = model.ops_of(self.lowered.target).map(|(id, op)| Written {
            format: op.field_spans.assembly_format.max(op.def.span),
            defaults: defaults(
                (op.attributes.iter().map(|it| (&it.name, &model[it.constraint].default_value)))
                    .chain(
                        op.properties
                            .iter()
                            .map(|it| (&it.name, &model[it.constraint].default_value)),
                    ),
            ),
            ..new(
                Item::Op(id),
                op.name.clone(),
                &op.def,
                op.members().map(|it| member(it.1)).collect(),
            )
        });
        let data =
            self.lowered.data.iter().zip(&self.lowered.schema.outline.data).map(|(&id, key)| {
                let def = &model[id];
                let sigil = if def.kind == DataKind::Type { '!' } else { '#' };
                let name = format!("{sigil}{}.{}", key.dialect, key.mnemonic);
                let first = def.syntax.format().and_then(|format| format.elements.first());
                let members = def.parameters.iter().map(|it| member(&it.name)).collect();
                let format = first.map_or(def.def.span, |element| element.span.max(def.def.span));
                let defaults =
                    defaults(def.parameters.iter().map(|it| (&it.name, &it.default_value)));
                Written {
                    format,
                    defaults,
                    syntax: syntax(model, def),
                    ..new(Item::Data(id), name, &def.def, members)
                }
            });
        let enums = self.lowered.enums.iter().map(|&id| {
            let def = &model[id];
            let members =
                def.cases.iter().map(|case| (case.symbol.to_string(), case.span)).collect();
            let values = def.numbered_cases().map(|(_, value)| value).collect();
            Written { values, ..new(Item::Enum(id), def.cpp_name.to_string(), &def.def, members) }
        });
        ops.chain(data).chain(enums).collect()
    }

    /// The def that gives the generated type of this name.
    pub fn span_of_type(&self, name: &str) -> Option<Span> {
        self.lowered.layout.named(name).find_map(|item| Some(def_of(self.model, item)?.span))
    }

    /// The dialect's own def.
    pub fn span(&self) -> Span {
        self.model[self.lowered.target].def.span
    }

    /// The traits of the hooks that check the dialect's attributes on any op.
    pub fn attribute_checks(&self) -> impl Iterator<Item = &'static str> {
        self.lowered.hooks.iter().filter_map(|hook| match hook.need {
            Need::VerifyAttribute(site) => Some(site.hook().0),
            _ => None,
        })
    }

    /// Each hook that stands for code in a constraint or a default, with that code.
    pub fn hook_code(&self) -> impl Iterator<Item = (&str, &str)> {
        self.lowered.hooks.iter().filter_map(|hook| match &hook.need {
            Need::Helper(helper) => Some((&*hook.name, &*helper.cpp)),
            Need::Predicate(predicate) => Some((&*hook.name, &*predicate.code)),
            _ => None,
        })
    }
}

fn defaults<'a>(all: impl Iterator<Item = (&'a Text, &'a Option<Text>)>) -> Vec<(String, String)> {
    all.filter_map(|(name, code)| Some((name.to_string(), code.as_ref()?.to_string()))).collect()
}

fn syntax(model: &Model, def: &DataDef) -> Vec<String> {
    let format = def.syntax.format().map_or("", |format| &format.text);
    let mut words: Vec<_> = format.split_whitespace().map(String::from).collect();
    for parameter in &def.parameters {
        words.push(parameter.cpp_type.to_string());
        words.extend(parameter.default_value.iter().map(Text::to_string));
        words.extend(parameter.constraint.map(|constraint| match constraint {
            ParameterConstraint::Type(id) => model[id].summary.to_string(),
            ParameterConstraint::Attr(id) => model[id].summary.to_string(),
        }));
        let names = || parameter.cpp_type.split(|c: char| !c.is_alphanumeric() && c != '_');
        let enums = model.enums.iter().filter(|it| names().any(|name| name == it.cpp_name.class));
        let cases = enums.flat_map(|it| &it.cases);
        words.extend(cases.map(|case| format!("{} {}", case.symbol, case.spelling)));
    }
    words
}

fn def_of(model: &Model, item: Item) -> Option<&Def> {
    Some(match item {
        Item::Dialect(id) => &model[id].def,
        Item::Data(id) => &model[id].def,
        Item::Enum(id) => &model[id].def,
        Item::Interface(id) => &model[id].def,
        Item::ClauseOps(id) | Item::HasClause(id) => &model[id].def,
        Item::Op(id) | Item::Operands(id) => &model[id].def,
        Item::Helpers => return None,
    })
}
