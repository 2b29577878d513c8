//! Puts one dialect's schema together.

use std::collections::BTreeSet;

use opgen_schema::{Case, DataName, Enum, EnumKind, Home, Outline, Schema};
use opgen_tablegen::Sources;

use super::hooks::{AttributeSite, Coverage, Need};
use super::layout::Item;
use super::{Lowered, Lowerer};
use crate::ods::{self, ClauseId, DataDefId, DialectId, EnumId, InterfaceId, Source};

impl Lowerer<'_> {
    pub fn dialect(mut self, sources: &Sources) -> Lowered {
        let (model, target) = (self.model, self.target);
        let mut defs = model.ops_of(target).map(|(_, op)| &op.def).chain([&model[target].def]);
        let is_bundled = defs.all(|def| sources.file(def.span).is_embedded());
        let mut coverage = Coverage::default();
        let mut ops: Vec<_> =
            model.ops_of(target).map(|(id, _)| self.op(id, &mut coverage)).collect();
        let (rules, passes) = (self.rules(sources), self.passes(sources));
        self.reach_own_items();
        // Lowering one item may reach others.
        while let Some(item) = self.pending.pop_first() {
            match item {
                Item::Data(id) => self.data_def(id),
                Item::Interface(id) if self.is_generated(id) => self.own_interface(id),
                Item::ClauseOps(id) => _ = self.clause(id),
                _ => {}
            }
        }
        // These are needed where an attribute of the dialect is, which may be on any op.
        self.gathering(Self::attribute_hooks);
        let shared = self.gathering(Self::initializer_hook).1.hooks;
        ops.iter_mut().for_each(|op| op.hooks.extend(&shared));

        let (mut data, mut enums) = (Vec::new(), Vec::new());
        for &item in &self.reached {
            match item {
                Item::Data(id) => data.push(id),
                Item::Enum(id) => enums.push(id),
                _ => {}
            }
        }
        self.numbers.data = data.iter().copied().zip(0..).collect();
        self.numbers.enums = enums.iter().copied().zip(0..).collect();
        let outline = Outline {
            // No op has a prefix with a dot, so a file's rules take no dialect's name.
            name: format!(
                "{}{}",
                model[target].name,
                if model[target].is_file { ".td" } else { "" }
            ),
            ops: ops.iter().map(|op| op.name.clone()).collect(),
            data: data.iter().map(|&id| self.data_name(id)).collect(),
            is_partial: self.options.skip_missing_hooks,
            is_open: self.options.skip_missing_hooks || self.names_undeclared_data(),
            is_bundled,
            has_rules: !rules.rules.is_empty(),
        };
        self.check_hook_names();
        let dependencies = self.dependencies();
        let schema = Schema {
            outline,
            hooks: self.hooks.all.iter().map(|hook| hook.hole(model)).collect(),
            enums: enums.iter().map(|&id| enumeration(&model[id])).collect(),
            data: self.data.into_values().collect(),
            ops,
            rules: rules.rules,
            rule_sets: rules.sets,
        };
        Lowered {
            target,
            schema,
            layout: self.layout,
            views: self.views,
            rule_sets: rules.views,
            passes,
            items: self.reached,
            data,
            enums,
            dependencies,
            hooks: self.hooks.all,
            omissions: self.hooks.omissions,
            coverage,
            diagnostics: self.diagnostics,
            numbers: self.numbers,
        }
    }

    /// A dialect's own definitions are lowered whether or not an op names them.
    fn reach_own_items(&mut self) {
        let model = self.model;
        // The builtin types and attributes are the runtime's own.
        if model[self.target].name == "builtin" {
            return;
        }
        let interfaces = (0..model.interfaces.len()).map(InterfaceId);
        let own: Vec<_> = ((0..model.data_defs.len()).map(|i| Item::Data(DataDefId(i))))
            .chain((0..model.enums.len()).map(|i| Item::Enum(EnumId(i))))
            .chain(interfaces.filter(|&id| self.is_generated(id)).map(Item::Interface))
            .chain((0..model.clauses.len()).map(|i| Item::ClauseOps(ClauseId(i))))
            .filter(|&item| self.layout.owner(item) == Some(self.target))
            .collect();
        own.into_iter().for_each(|item| self.reach(item));
    }

    fn initializer_hook(&mut self) {
        if self.model[self.target].rust_initializer.is_some() {
            self.need(Need::Initializer);
        }
    }

    fn attribute_hooks(&mut self) {
        let dialect = &self.model[self.target];
        let needs = [
            (Need::VerifyAttribute(AttributeSite::Op), dialect.verifies_op_attributes),
            (Need::VerifyAttribute(AttributeSite::Argument), dialect.verifies_argument_attributes),
            (Need::VerifyAttribute(AttributeSite::Result), dialect.verifies_result_attributes),
        ];
        for (need, _) in needs.into_iter().filter(|(_, is_declared)| *is_declared) {
            self.need(need);
        }
    }

    fn data_name(&self, id: DataDefId) -> DataName<Source> {
        let def = &self.model[id];
        let home = if self.layout.is_extern(Item::Data(id)) {
            Home::Extern
        } else if self.views.is_carried(id) {
            Home::Carried
        } else {
            Home::Own
        };
        DataName {
            dialect: self.model[def.dialect].name.to_string(),
            mnemonic: def.mnemonic.as_deref().unwrap_or(&def.cpp_name.class).into(),
            kind: def.kind,
            params: def.parameters.len(),
            home,
        }
    }

    /// Whether a constraint asks for a class of the dialect's that only C++ declares or spells.
    fn names_undeclared_data(&self) -> bool {
        let namespace = &self.model[self.target].cpp_name.namespace;
        let is_own = |class: &str| {
            let (scope, name) = class.rsplit_once("::").unwrap_or(("", class));
            !name.ends_with("Op") && namespace.ends_with(scope.trim_start_matches("::"))
        };
        let mut tested = self
            .numbers
            .helpers
            .keys()
            .filter_map(|hook| hook.cpp.strip_prefix("isa<")?.strip_suffix('>'));
        tested.any(is_own) || self.model.data_defs_of(self.target).any(|it| it.1.mnemonic.is_none())
    }

    fn dependencies(&self) -> BTreeSet<DialectId> {
        let model = self.model;
        let declared = model[self.target].dependent_dialects.iter().filter_map(|class| {
            model.dialects.iter().position(|dialect| dialect.cpp_name.matches(class)).map(DialectId)
        });
        let named = self.reached.iter().filter_map(|&item| self.layout.owner(item));
        let is_other = |&id: &DialectId| {
            self.layout.is_extern(Item::Dialect(id)) && model[id].name != "builtin"
        };
        named.chain(declared).filter(is_other).collect()
    }
}

fn enumeration(def: &ods::Enum) -> Enum<Source> {
    let cases = def
        .numbered_cases()
        .map(|(case, value)| Case { spelling: case.spelling.to_string(), value });
    Enum {
        name: def.cpp_name.to_string(),
        summary: def.docs.summary.clone(),
        bits: def.width,
        cases: cases.collect(),
        kind: def.bits.as_ref().map_or(EnumKind::Integer, |bits| EnumKind::Bits {
            separator: bits.separator.clone(),
            prefer_groups: bits.prints_groups,
            quoted: bits.prints_quoted,
        }),
    }
}
