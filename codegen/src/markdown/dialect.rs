//! The sections of one dialect's reference.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::Nest;
use super::page::{Page, code, inline, link, opening};
use super::syntax::{data_syntax, join, op_syntax};
use crate::ods::*;

/// The ops, clauses, attributes, types, enums and interfaces of a dialect, each sorted by name.
pub(super) fn reference(model: &Model, id: DialectId, nest: Nest) -> String {
    let dialect = &model[id];
    let mut writer = Writer { model, page: Page::new(nest) };
    writer.page.heading(1, &format!("The {} dialect", code(&dialect.name)));
    writer.docs(&dialect.docs);

    let ops = sorted(model.ops_of(id).map(|(_, op)| op), |op| &op.name);
    writer.section("Operations", &ops);
    writer.page.table(
        ["Operation", "Summary"],
        ops.iter().map(|op| [link(&op.name), inline(&op.docs.summary)]),
    );
    ops.iter().for_each(|op| writer.op(op));
    writer.clause_table(&ops);

    for (kind, title) in [(DataKind::Attribute, "Attributes"), (DataKind::Type, "Types")] {
        let defs = model.data_defs_of(id).map(|(_, def)| def).filter(|def| def.kind == kind);
        let defs = sorted(defs, |def| &def.cpp_name.class);
        writer.section(title, &defs);
        defs.iter().for_each(|def| writer.data_def(def));
    }

    let used = used_enums(model, id);
    let enums = model.enums.iter().enumerate().filter(|&(i, enumeration)| {
        enumeration.cpp_name.namespace == dialect.cpp_name.namespace || used.contains(&EnumId(i))
    });
    let enums = sorted(enums.map(|(_, enumeration)| enumeration), |enumeration| {
        &enumeration.cpp_name.class
    });
    writer.section("Enums", &enums);
    enums.iter().for_each(|enumeration| writer.enumeration(enumeration));

    let interfaces = model
        .interfaces
        .iter()
        .filter(|interface| interface.cpp_name.namespace == dialect.cpp_name.namespace);
    let interfaces = sorted(interfaces, |interface| &interface.cpp_name.class);
    writer.section("Interfaces", &interfaces);
    interfaces.iter().for_each(|interface| writer.interface(interface));

    writer.page.finish()
}

fn sorted<'a, T>(
    items: impl Iterator<Item = &'a T>,
    name: impl Fn(&'a T) -> &'a str,
) -> Vec<&'a T> {
    let mut items: Vec<_> = items.collect();
    items.sort_by_key(|item| name(item));
    items
}

/// The enum that an attribute holds, in either style.
fn enum_of(model: &Model, constraint: AttrConstraintId) -> Option<EnumId> {
    match model[constraint].kind {
        AttrKind::Enum(id) => Some(id),
        AttrKind::Def(def) => model[def].enumeration,
        _ => None,
    }
}

fn used_enums(model: &Model, dialect: DialectId) -> FxHashSet<EnumId> {
    let mut used: FxHashSet<_> =
        model.data_defs_of(dialect).filter_map(|(_, def)| def.enumeration).collect();
    for (_, op) in model.ops_of(dialect) {
        used.extend(op.attributes.iter().filter_map(|it| enum_of(model, it.constraint)));
        used.extend(op.properties.iter().filter_map(|it| match model[it.constraint].kind {
            PropKind::Enum { enumeration, .. } => Some(enumeration),
            _ => None,
        }));
    }
    used
}

/// An enum's summary of more bytes than this lists the cases, as its own section does.
const LIST_OF_CASES: usize = 400;

struct Writer<'a> {
    model: &'a Model,
    page: Page,
}

impl Writer<'_> {
    fn section<T>(&mut self, title: &str, items: &[T]) {
        if !items.is_empty() {
            self.page.heading(2, title);
        }
    }

    fn docs(&mut self, docs: &Docs) {
        self.page.summary(&docs.summary);
        self.page.description(&docs.description);
    }

    fn op(&mut self, op: &Op) {
        let model = self.model;
        self.page.heading(3, &code(&op.name));
        self.page.summary(&op.docs.summary);
        op_syntax(op, &mut self.page);
        self.page.description(&op.docs.description);

        let values = |groups: &[ValueGroup]| -> Vec<_> {
            let rows = groups.iter().enumerate().map(|(i, group)| {
                let constraint = &model[group.constraint];
                let optional = if group.arity == Arity::Optional { "optional " } else { "" };
                let ty = format!("{optional}{}", summary(&constraint.summary, &constraint.def));
                [name(&group.name, i), ty, effects(&group.effects), inline(&group.summary)]
            });
            rows.collect()
        };
        self.page.table(["Operand", "Type", "Effects", "Description"], values(&op.operands));
        let attributes = op.attributes.iter().map(|attribute| {
            let (constraint, base) =
                (&model[attribute.constraint], model.base_attr(attribute.constraint));
            let said = || summary(&constraint.summary, &base.def);
            let kind = match enum_of(model, attribute.constraint)
                .map(|id| link(&model[id].cpp_name.class))
            {
                Some(link) if constraint.summary.len() > LIST_OF_CASES => link,
                Some(link) => format!("{link}: {}", said()),
                None => said(),
            };
            let default =
                constraint.default_value.as_ref().filter(|_| constraint.kind != AttrKind::Unit);
            let presence = presence(default, "", constraint.is_optional);
            [
                code(&attribute.name),
                kind,
                presence,
                effects(&attribute.effects),
                inline(&attribute.summary),
            ]
        });
        self.page.table(["Attribute", "Kind", "Default", "Effects", "Description"], attributes);
        let derived = op
            .derived_attributes
            .iter()
            .map(|derived| [code(&derived.name), code(&derived.return_type)]);
        self.page.table(["Derived attribute", "Type"], derived);
        let properties = op.properties.iter().map(|property| {
            let constraint = &model[property.constraint];
            let presence = presence(constraint.default_value.as_ref(), "", false);
            let kind = match constraint.kind {
                PropKind::Enum { enumeration, .. } if constraint.summary.len() > LIST_OF_CASES => {
                    link(&model[enumeration].cpp_name.class)
                }
                _ => summary(&constraint.summary, &constraint.def),
            };
            [code(&property.name), kind, presence, inline(&property.summary)]
        });
        self.page.table(["Property", "Kind", "Default", "Description"], properties);
        self.page.table(["Result", "Type", "Effects", "Description"], values(&op.results));
        for (title, groups) in [("Region", &op.regions), ("Successor", &op.successors)] {
            let rows = groups.iter().enumerate().map(|(i, group)| {
                let constraint = &model[group.constraint];
                let variadic = if group.is_variadic { "variadic of " } else { "" };
                [
                    name(&group.name, i),
                    format!("{variadic}{}", summary(&constraint.summary, &constraint.def)),
                ]
            });
            self.page.table([title, "Constraint"], rows);
        }

        self.page.list("Clauses", clauses(model, op).map(|clause| code(&clause.name)));
        self.traits(&op.traits);
    }

    fn traits(&mut self, traits: &[Trait]) {
        let (mut native, mut interfaces, mut conditions) = (Vec::new(), Vec::new(), Vec::new());
        let mut all_effects: Option<Vec<Effect>> = None;
        let with = |class: &str, arguments: String| code(&format!("{class}<{arguments}>"));
        let op_name =
            |op: &OpRef| op.op.map_or(op.cpp_class.to_string(), |id| self.model[id].name.clone());
        for item in traits {
            match &item.kind {
                TraitKind::Native(NativeTrait { name, parameters }) if parameters.is_empty() => {
                    native.push(code(item.def_name.as_ref().unwrap_or(&name.class)));
                }
                TraitKind::Native(NativeTrait { name, parameters }) => {
                    native.push(with(
                        &name.class,
                        join(parameters.iter().map(Text::to_string), ", "),
                    ));
                }
                TraitKind::HasParent(parents) => {
                    native.push(with("HasParent", join(parents.iter().map(op_name), ", ")))
                }
                TraitKind::ImplicitTerminator(op) => {
                    native.push(with("SingleBlockImplicitTerminator", op_name(op)))
                }
                TraitKind::Interface { interface, .. } => {
                    interfaces.push(code(&self.model[*interface].cpp_name.class))
                }
                TraitKind::Predicate(predicate) => {
                    conditions.push(format!("- {}", super::page::whole_line(&predicate.summary)))
                }
                TraitKind::Effects(effects) => {
                    all_effects.get_or_insert_default().extend_from_slice(effects)
                }
            }
        }
        self.page.list("Traits", native);
        self.page.list("Interfaces", interfaces);
        self.page.list(
            "Effects",
            all_effects.map(|all| if all.is_empty() { "none".to_owned() } else { effects(&all) }),
        );
        if !conditions.is_empty() {
            self.page.block("**Conditions:**");
            self.page.block(&conditions.join("\n"));
        }
    }

    fn clause_table(&mut self, ops: &[&Op]) {
        let mut takers: BTreeMap<&str, (&Clause, Vec<String>)> = BTreeMap::new();
        for op in ops {
            for clause in clauses(self.model, op) {
                takers.entry(&clause.name).or_insert((clause, Vec::new())).1.push(link(&op.name));
            }
        }
        let rows = takers.into_values().map(|(clause, ops)| {
            let arguments =
                join(clause.arguments.iter().map(|argument| code(&argument.name)), ", ");
            [code(&clause.name), arguments, ops.join(", ")]
        });
        let rows: Vec<_> = rows.collect();
        self.section("Clauses", &rows);
        self.page.table(["Clause", "Arguments", "Operations"], rows);
    }

    fn data_def(&mut self, def: &DataDef) {
        self.page.heading(3, &code(&def.cpp_name.class));
        self.page.summary(&def.docs.summary);
        data_syntax(self.model, def, &mut self.page);
        if let Some(id) = def.enumeration {
            self.page.block(&format!("It holds a {}.", link(&self.model[id].cpp_name.class)));
            if def.docs.description != self.model[id].docs.description {
                self.page.description(&def.docs.description);
            }
        } else {
            self.page.description(&def.docs.description);
            let rows = def.parameters.iter().map(|parameter| {
                let presence =
                    presence(parameter.default_value.as_ref(), &parameter.cpp_type, false);
                [
                    code(&parameter.name),
                    code(&parameter.cpp_type),
                    presence,
                    inline(&parameter.summary),
                ]
            });
            self.page.table(["Parameter", "Type", "Default", "Description"], rows);
        }
        self.traits(&def.traits);
    }

    fn enumeration(&mut self, enumeration: &Enum) {
        self.page.heading(3, &code(&enumeration.cpp_name.class));
        self.page.summary(&enumeration.docs.summary);
        // The default description only lists the cases.
        if !enumeration.docs.description.starts_with("Enum cases:") {
            self.page.description(&enumeration.docs.description);
        }
        if let Some(bits) = &enumeration.bits {
            self.page.block(&format!("Cases can be combined with {}.", code(&bits.separator)));
        }
        let rows = enumeration
            .cases
            .iter()
            .map(|case| [code(&case.symbol), code(&case.spelling), case.value.to_string()]);
        self.page.table(["Case", "Spelling", "Value"], rows);
    }

    fn interface(&mut self, interface: &Interface) {
        self.page.heading(3, &code(&interface.cpp_name.class));
        self.page.description(&interface.description);
        self.page.list(
            "Extends",
            interface.bases.iter().map(|&base| code(&self.model[base].cpp_name.class)),
        );
        let rows = interface.methods.iter().map(|method| {
            let arguments = method
                .arguments
                .iter()
                .map(|argument| format!("{} {}", argument.cpp_type, argument.name));
            let signature = match &method.rust {
                Some(rust) => rust.signature.to_string(),
                None => {
                    format!("{} {}({})", method.return_type, method.name, join(arguments, ", "))
                }
            };
            let modifier = if method.is_static { "static " } else { "" };
            [code(&format!("{modifier}{signature}")), inline(&opening(&method.description).0)]
        });
        self.page.table(["Method", "Description"], rows);
        // A cell cannot hold quotes, lists or code.
        for method in &interface.methods {
            let (_, rest) = opening(&method.description);
            if !rest.is_empty() {
                self.page.block(&format!("**More on {}:**", code(&method.name)));
                self.page.description(&rest);
            }
        }
    }
}

fn clauses<'a>(model: &'a Model, op: &'a Op) -> impl Iterator<Item = &'a Clause> {
    op.openmp.iter().flat_map(|openmp| &openmp.clauses).map(|used| &model[used.clause])
}

/// The name of a member, or its position if it has none.
fn name(name: &str, position: usize) -> String {
    if name.is_empty() { format!("#{position}") } else { code(name) }
}

/// A constraint's summary, or its name if it has none.
fn summary(summary: &str, def: &Def) -> String {
    if summary.trim().is_empty() && !def.is_anonymous { code(&def.name) } else { inline(summary) }
}

/// What an omitted value is. A default such as `Type()` or `std::nullopt` stands for no value.
fn presence(default: Option<&Text>, cpp_type: &str, is_optional: bool) -> String {
    let is_null = |value: &str| {
        let is_class = |name: &str| {
            let last = name.rsplit("::").next().unwrap_or(name);
            let is_handle = last.starts_with(char::is_uppercase)
                && (last.ends_with("Attr") || last.ends_with("Type"));
            name == cpp_type || is_handle || name.contains("std::optional<")
        };
        value.ends_with("std::nullopt") || value.strip_suffix("()").is_some_and(is_class)
    };
    match default {
        Some(value) if !is_null(value) => code(value),
        None if !is_optional => "required".to_owned(),
        _ => "absent".to_owned(),
    }
}

fn effects(effects: &[Effect]) -> String {
    let effects = effects.iter().map(|effect| {
        let kind = match &effect.kind {
            EffectKind::Allocate => "allocates".to_owned(),
            EffectKind::Free => "frees".to_owned(),
            EffectKind::Read => "reads".to_owned(),
            EffectKind::Write => "writes".to_owned(),
            EffectKind::Other(class) => code(class),
        };
        let resource = match effect.resource.rsplit("::").next() {
            None | Some("DefaultResource") => String::new(),
            Some(resource) => format!(" {}", code(resource)),
        };
        let extent = if effect.on_full_region { " in full" } else { "" };
        let stage =
            if effect.stage == 0 { String::new() } else { format!(" at stage {}", effect.stage) };
        format!("{kind}{resource}{extent}{stage}")
    });
    join(effects, ", ")
}
