//! One `TypeDef` or `AttrDef`.

use opgen_schema::{Data, DataStep, Param};

use super::Lowerer;
use super::codec::{self, Codec};
use super::hooks::Need;
use super::interfaces::short_name;
use super::layout::Item;
use super::views::{Access, DataView, StoredView};
use crate::ods::cpp::{CppType, On};
use crate::ods::{DataDef, DataDefId, Parameter, ParameterConstraint, Source, Syntax, TraitKind};

impl Lowerer<'_> {
    /// Whether values of the def are carried as text, because its syntax is in C++ and no hook is promised for it.
    pub fn is_carried(&mut self, id: DataDefId) -> bool {
        if let Some(&known) = self.views.carried.get(&id) {
            return known;
        }
        // A def may have itself as a parameter.
        self.views.carried.insert(id, false);
        let is_carried = self.model[id].mnemonic.is_none()
            || (!self.layout.is_extern(Item::Data(id))
                && !self.gathering(|this| this.data_syntax(id)).0.1);
        self.views.carried.insert(id, is_carried);
        is_carried
    }

    pub fn data_def(&mut self, id: DataDefId) {
        let is_carried = self.is_carried(id);
        if self.layout.is_extern(Item::Data(id)) {
            return;
        }
        let def = &self.model[id];
        let traits = def.traits.iter().filter_map(|listed| match listed.kind {
            TraitKind::Native(ref native) => Some(short_name(&native.name)),
            TraitKind::Interface { interface, .. } => {
                Some(short_name(&self.model[interface].cpp_name))
            }
            _ => None,
        });
        let mut data = Data { traits: traits.collect(), ..Data::named(def.def.name.clone()) };
        let ((), needs) = self.gathering(|this| match &def.mnemonic {
            None => {
                let what = format!(
                    "`{}`, which has no mnemonic and so no syntax but in C++",
                    def.def.name
                );
                this.omit(def.def.span, what);
            }
            Some(_) if is_carried => _ = this.data_syntax(id),
            Some(_) => this.fill_data(id, &mut data),
        });
        self.data.insert(id, Data { hooks: needs.hooks, ..data });
    }

    fn fill_data(&mut self, id: DataDefId, data: &mut Data<Source>) {
        let def = &self.model[id];
        let interfaces = self.implement_all(Item::Data(id), &def.traits);
        let params =
            def.parameters.iter().map(|parameter| self.param_view(def, parameter)).collect();
        data.params = def.parameters.iter().map(|parameter| self.param(def, parameter)).collect();
        data.self_type = def.parameters.iter().position(|parameter| parameter.is_self_type);
        if data.traits.iter().any(|name| name == "TypedAttr") {
            let is_type = |param: &Param<Source>| param.name == "type" && param.codec.is_type();
            data.typed_by = data.self_type.or_else(|| data.params.iter().position(is_type));
        }
        for listed in &def.traits {
            if let TraitKind::Predicate(condition) = &listed.kind {
                let predicate = self
                    .translator
                    .scope(def.dialect)
                    .predicate(&condition.predicate, On::Data(id));
                data.predicates.push(self.constraint(&condition.summary, predicate));
            }
        }
        if def.has_verifier {
            self.need(Need::VerifyParameters(id));
        }
        data.format = self.data_syntax(id).0;
        data.traits.extend(def.has_mnemonic_alias.then(|| "HasMnemonicAlias".into()));
        let is_checked = def.has_verifier
            || !data.predicates.is_empty()
            || def.parameters.iter().any(|parameter| parameter.constraint.is_some());
        self.views.data.insert(id, DataView { params, is_checked, interfaces });
    }

    /// The def's format unless a hook stands for it, and whether its hooks are all promised.
    fn data_syntax(&mut self, id: DataDefId) -> (Option<Vec<DataStep<Source>>>, bool) {
        let compiled = match &self.model[id].syntax {
            Syntax::Default => Some((Vec::new(), true)),
            Syntax::Declarative(format) => self.data_format(id, format),
            Syntax::Custom | Syntax::Invalid(_) => None,
        };
        match compiled {
            Some((steps, can_run)) => (Some(steps), can_run),
            None => (None, self.can_count_on(Need::DataSyntax(id))),
        }
    }

    pub fn param_type(&self, def: &DataDef, parameter: &Parameter) -> CppType {
        self.translator.scope(def.dialect).cpp_type(&parameter.cpp_type)
    }

    pub fn param_view(&mut self, def: &DataDef, parameter: &Parameter) -> StoredView {
        let ty = self.param_type(def, parameter);
        let default = self.translator.scope(def.dialect).parameter_default(parameter);
        let access = if self.usable(default).is_some() {
            Access::Defaulted
        } else if parameter.is_optional() || matches!(ty, CppType::Optional(_)) {
            Access::Optional
        } else {
            Access::Required
        };
        StoredView { repr: self.named_repr(self.parameter_repr(&ty)), access }
    }

    fn param(&mut self, def: &DataDef, parameter: &Parameter) -> Param<Source> {
        let (model, cpp) = (self.model, self.translator.scope(def.dialect));
        let ty = self.param_type(def, parameter);
        let element = match &ty {
            CppType::List(inner) | CppType::Optional(inner) => inner,
            ty => ty,
        };
        // A value that only a hook can spell is still stored as its type says.
        let codec =
            codec::of_parameter(model, parameter, &ty).or_else(|| codec::of_value(model, &ty));
        let constraint = parameter.constraint.map(|constraint| match constraint {
            ParameterConstraint::Type(id) => {
                (&model[id].summary, cpp.predicate(&model[id].predicate, On::Type))
            }
            ParameterConstraint::Attr(id) => {
                (&model[id].summary, cpp.predicate(&model[id].predicate, On::Attribute))
            }
        });
        Param {
            name: parameter.name.to_string(),
            cpp_type: parameter.cpp_type.to_string(),
            codec: self.codec(codec.unwrap_or(Codec::ANY)),
            class: element
                .class()
                .and_then(|class| self.class_test(class))
                .map(|test| self.expr(test)),
            optional: parameter.is_optional() || matches!(ty, CppType::Optional(_)),
            default: self.usable(cpp.parameter_default(parameter)),
            constraint: constraint.map(|(summary, predicate)| self.constraint(summary, predicate)),
        }
    }
}
