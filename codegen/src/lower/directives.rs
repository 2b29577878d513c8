//! `custom<...>` directives: which uses share a struct, and whose hook serves them.

use opgen_schema::{Custom, Part};
use rustc_hash::FxHashMap;

use super::Lowerer;
use super::hooks::Need;
use super::layout::Item;
use super::names::{Name, Namespace};
use super::views::{Count, Directive, Field, Holds, Repr};
use crate::ods::{DialectId, HookId, Source, Text};

/// One argument in one use of a directive.
pub struct Argument {
    field: Field,
    part: Part<Source>,
}

impl Argument {
    pub fn new(name: String, holds: Holds, part: Part<Source>, is_input: bool) -> Self {
        Self { field: Field { name, holds, is_input }, part }
    }

    pub fn text(text: &str) -> Self {
        Self::new("text".into(), Holds::Text, Part::Text(text.into()), true)
    }
}

/// Finds the dialect's own directives.
#[derive(Default)]
pub struct Index {
    /// The overloads of each name.
    by_name: FxHashMap<String, Vec<usize>>,
    structs: Namespace,
}

impl Lowerer<'_> {
    /// One use of the directive `name`, in the format of `owner`.
    pub fn directive(
        &mut self,
        owner: Item,
        name: &Text,
        arguments: Vec<Argument>,
    ) -> Custom<Source> {
        let [outputs, inputs] = [false, true].map(|is_input| {
            let wanted = arguments.iter().filter(|argument| argument.field.is_input == is_input);
            wanted.map(|argument| argument.part.clone()).collect()
        });
        let fields: Vec<_> = arguments.into_iter().map(|argument| argument.field).collect();
        let hook = match self.directive_owner(name) {
            Some(dialect) => {
                let (name, inputs) = struct_names(&mut Namespace::default(), name, &fields);
                self.reach(Item::Dialect(dialect));
                self.need(Need::ExternDirective(dialect, name, inputs))
            }
            None => self.own_directive(owner, name, fields),
        };
        Custom { hook, outputs, inputs }
    }

    /// The extern dialect that has this directive.
    fn directive_owner(&self, name: &str) -> Option<DialectId> {
        let owners = self.model.directive_owners.iter();
        let owners = owners.filter(|owner| owner.directives.iter().any(|own| *own == name));
        owners.map(|owner| owner.dialect).find(|&id| self.layout.is_extern(Item::Dialect(id)))
    }

    fn own_directive(&mut self, owner: Item, written: &Text, fields: Vec<Field>) -> HookId {
        let all = &mut self.views.directives;
        let overloads = self.directives.by_name.entry(written.to_string()).or_default();
        let signature = |field: &Field| (field.holds.clone(), field.is_input);
        let is_same = |&index: &usize| {
            all[index].fields.iter().map(signature).eq(fields.iter().map(signature))
        };
        let index = overloads.iter().copied().find(is_same).unwrap_or_else(|| {
            let name = match overloads.is_empty() {
                true => written.to_string(),
                false => format!("{written}In{}", self.layout.name(owner)),
            };
            let (name, inputs) = struct_names(&mut self.directives.structs, &name, &fields);
            let (span, written) = (written.span, written.to_string());
            overloads.push(all.len());
            all.push(Directive { written, name, inputs, span, fields, shapes_data: false });
            all.len() - 1
        });
        all[index].shapes_data |= matches!(owner, Item::Data(_));
        self.need(Need::Directive(index))
    }
}

/// The directive of MLIR's own headers that this is a use of.
pub fn built_in(directive: &Directive) -> Option<&'static str> {
    let holds = |field: &Field, element| {
        !field.is_input
            && matches!(field.holds, Holds::Stored { repr: Repr::Dense(own), .. } if own == element)
    };
    let lists = |field: &Field, element| {
        !field.is_input && field.holds == Holds::Values(element, Count::Many)
    };
    let [values, numbers, rest @ ..] = &*directive.fields else { return None };
    let is_index_list = directive.written == "DynamicIndexList"
        && lists(values, "Operand")
        && holds(numbers, "i64")
        && rest.iter().all(|field| {
            holds(field, "bool") || lists(field, "Type") || field.holds == Holds::Text
        });
    is_index_list.then_some("DynamicIndexList")
}

fn struct_names(names: &mut Namespace, written: &str, fields: &[Field]) -> (Name, Option<Name>) {
    let name = names.class(written);
    let has_inputs = fields.iter().any(|field| field.is_input);
    let inputs = has_inputs.then(|| names.class(&format!("{name}Inputs")));
    (name, inputs)
}
