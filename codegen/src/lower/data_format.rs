//! Compiles the `assemblyFormat` of a type or an attribute to the program that the runtime runs.

use opgen_schema::{DataGroup, DataStep, Entry, Part};

use super::Lowerer;
use super::codec::{self, Codec};
use super::directives::Argument;
use super::layout::Item;
use super::spacing::Spacing;
use super::views::{Access, Holds, StoredView};
use crate::ods::format::{self, CustomArgumentKind, DataFormat, Element, ElementKind, Whitespace};
use crate::ods::{DataDefId, Source};

impl Lowerer<'_> {
    /// The program, and whether its directives are all promised. `None` if it spells a parameter that only C++ can.
    pub fn data_format(
        &mut self,
        id: DataDefId,
        format: &DataFormat,
    ) -> Option<(Vec<DataStep<Source>>, bool)> {
        let def = &self.model[id];
        let views =
            def.parameters.iter().map(|parameter| self.param_view(def, parameter)).collect();
        let codec = |parameter| {
            codec::of_parameter(self.model, parameter, &self.param_type(def, parameter))
        };
        let codecs: Vec<_> = def.parameters.iter().map(codec).collect();
        let mut is_known = true;
        format::walk(&format.elements, &mut |element| match &element.kind {
            ElementKind::Parameter { index, .. } => is_known &= codecs[*index].is_some(),
            ElementKind::Params(all) => {
                is_known &= all.iter().all(|&index| codecs[index].is_some())
            }
            _ => {}
        });
        let mut compiler =
            Compiler { lowerer: self, id, views, codecs, spacing: Spacing::START, can_run: true };
        is_known.then(|| (compiler.steps(&format.elements), compiler.can_run))
    }
}

struct Compiler<'a, 'm> {
    lowerer: &'a mut Lowerer<'m>,
    id: DataDefId,
    views: Vec<StoredView>,
    codecs: Vec<Option<Codec>>,
    spacing: Spacing,
    can_run: bool,
}

impl Compiler<'_, '_> {
    fn steps(&mut self, elements: &[Element]) -> Vec<DataStep<Source>> {
        let mut steps = Vec::new();
        for element in elements {
            let step = match &element.kind {
                ElementKind::Literal(text) => DataStep::Literal(self.spacing.literal(text)),
                ElementKind::Whitespace(whitespace) => {
                    self.spacing.explicit_in_data(*whitespace == Whitespace::None);
                    match whitespace {
                        Whitespace::None => continue,
                        Whitespace::Space => DataStep::Space,
                        Whitespace::Newline => DataStep::Newline,
                    }
                }
                ElementKind::Optional(group) => {
                    // Unlike in an op's format, what follows is spaced as if the group were absent.
                    let before = self.spacing;
                    let steps = self.steps(&group.then);
                    self.spacing = before;
                    let (anchors, otherwise) =
                        (written(group.anchor()), self.steps(&group.otherwise));
                    DataStep::Group(DataGroup {
                        anchors,
                        steps,
                        otherwise,
                        inverted: group.is_inverted,
                    })
                }
                kind => {
                    steps.extend(self.space_before(element));
                    match kind {
                        ElementKind::Params(all) => DataStep::Params(
                            all.iter().map(|&index| self.param(index, false)).collect(),
                        ),
                        ElementKind::Struct(fields) => DataStep::Struct(
                            fields.iter().filter_map(|field| self.entry(field)).collect(),
                        ),
                        _ if let Some(entry) = self.entry(element) => DataStep::Entry(entry),
                        _ => continue,
                    }
                }
            };
            steps.push(step);
        }
        steps
    }

    /// Parameters that are all left out take their space with them.
    fn space_before(&mut self, element: &Element) -> Option<DataStep<Source>> {
        let indices = self.spacing.value().then(|| written(element))?;
        let may_vanish = !matches!(element.kind, ElementKind::Custom(_))
            && indices.iter().all(|&index| self.views[index].access != Access::Required);
        Some(if may_vanish { DataStep::SpaceIf(indices) } else { DataStep::Space })
    }

    fn param(&mut self, index: usize, qualified: bool) -> Entry<Source> {
        let codec = self.codecs[index].clone().unwrap_or(Codec::ANY);
        Entry::Param(index, self.lowerer.codec(if qualified { codec.qualified() } else { codec }))
    }

    fn entry(&mut self, element: &Element) -> Option<Entry<Source>> {
        let custom = match element.kind {
            ElementKind::Parameter { index, qualified } => {
                return Some(self.param(index, qualified));
            }
            ElementKind::Custom(ref custom) => custom,
            _ => return None,
        };
        let arguments = custom.arguments.iter().filter_map(|argument| match argument.kind {
            CustomArgumentKind::Parameter(index) => {
                let StoredView { repr, access } = self.views[index].clone();
                let name = self.lowerer.model[self.id].parameters[index].name.to_string();
                let holds = Holds::Stored { repr, is_required: access == Access::Required };
                Some(Argument::new(name, holds, Part::Slot(index), argument.is_ref))
            }
            CustomArgumentKind::Cpp(ref text) => Some(Argument::text(text)),
            _ => None,
        });
        let arguments = arguments.collect();
        let custom = self.lowerer.directive(Item::Data(self.id), &custom.name, arguments);
        self.can_run &= self.lowerer.is_promised(custom.hook);
        Some(Entry::Custom(custom))
    }
}

/// The parameters that an element writes.
fn written(element: &Element) -> Vec<usize> {
    let mut indices = Vec::new();
    format::walk(std::slice::from_ref(element), &mut |element| match &element.kind {
        ElementKind::Parameter { index, .. } => indices.push(*index),
        ElementKind::Params(all) => indices.extend(all),
        ElementKind::Custom(custom) => {
            indices.extend(custom.arguments.iter().filter_map(|argument| match argument.kind {
                CustomArgumentKind::Parameter(index) if !argument.is_ref => Some(index),
                _ => None,
            }))
        }
        _ => {}
    });
    indices
}
