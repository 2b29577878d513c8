//! Compiles the `assemblyFormat` of a type or an attribute to the program that the runtime runs.

use proc_macro2::TokenStream;
use quote::quote;

use super::Generator;
use super::data::Param;
use super::directives::{Field, Holds, Owner};
use super::hooks::Need;
use super::repr::number;
use super::spacing::Spacing;
use crate::ods::format::{
    self, Custom, CustomArgumentKind, DataFormat, Element, ElementKind, Whitespace,
};
use crate::ods::{DataDefId, Syntax};

impl Generator<'_> {
    /// Whether the format spells no parameter that only C++ can.
    pub fn can_run(format: &DataFormat, params: &[Param]) -> bool {
        let mut spelled = Vec::new();
        format::walk(&format.elements, &mut |element| match &element.kind {
            ElementKind::Parameter { index, .. } => spelled.push(*index),
            ElementKind::Params(indices) => spelled.extend(indices),
            _ => {}
        });
        spelled.into_iter().all(|index| Self::has_codec(params[index].def, &params[index].ty))
    }

    /// Whether the def's format can be run, or a hook stands in for it.
    pub fn has_syntax(&self, id: DataDefId) -> bool {
        let def = &self.model[id];
        let params = self.params(def);
        match &def.syntax {
            Syntax::Default => true,
            Syntax::Declarative(format) if Self::can_run(format, &params) => {
                let mut is_complete = true;
                format::walk(&format.elements, &mut |element| {
                    if let ElementKind::Custom(custom) = &element.kind {
                        is_complete &= self.data_directive(id, custom, &params).is_some();
                    }
                });
                is_complete
            }
            _ => self.need(Need::DataSyntax(id)),
        }
    }

    pub fn data_format(&self, id: DataDefId, format: &DataFormat, params: &[Param]) -> TokenStream {
        let steps = Compiler { generator: self, id, params, spacing: Spacing::START }
            .steps(&format.elements);
        quote!(DataSyntax::Format(&[#(#steps),*]))
    }

    fn data_directive(
        &self,
        id: DataDefId,
        custom: &Custom,
        params: &[Param],
    ) -> Option<TokenStream> {
        let fields = custom.arguments.iter().filter_map(|argument| match argument.kind {
            CustomArgumentKind::Parameter(index) => {
                let (param, index) = (&params[index], number(index));
                let holds = Holds::Stored {
                    repr: self.parameter_repr(&param.ty),
                    is_required: !param.is_optional,
                };
                Some(Field {
                    name: param.def.name.to_string(),
                    holds,
                    part: quote!(Part::Slot(#index)),
                    is_input: argument.is_ref,
                })
            }
            CustomArgumentKind::Cpp(ref text) => Some(Field::text(text)),
            _ => None,
        });
        self.directive(Owner::Data(id), custom, fields.collect())
    }
}

struct Compiler<'a, 'm> {
    generator: &'a Generator<'m>,
    id: DataDefId,
    params: &'a [Param<'a>],
    spacing: Spacing,
}

impl Compiler<'_, '_> {
    fn steps(&mut self, elements: &[Element]) -> Vec<TokenStream> {
        let mut steps = Vec::new();
        for element in elements {
            let step = match &element.kind {
                ElementKind::Literal(text) => {
                    let text = self.spacing.literal(text);
                    quote!(Literal(#text))
                }
                ElementKind::Whitespace(whitespace) => {
                    self.spacing.explicit_in_data(*whitespace == Whitespace::None);
                    match whitespace {
                        Whitespace::None => continue,
                        Whitespace::Space => quote!(Space),
                        Whitespace::Newline => quote!(Newline),
                    }
                }
                ElementKind::Optional(group) => {
                    let anchors =
                        written(std::slice::from_ref(group.anchor())).into_iter().map(number);
                    // Unlike in an op's format, what follows is spaced as if the group were absent.
                    let steps = Self { ..*self }.steps(&group.then);
                    let (otherwise, inverted) = (self.steps(&group.otherwise), group.is_inverted);
                    quote!(Group(&Group {
                        anchors: &[#(Part::Slot(#anchors)),*],
                        steps: &[#(#steps),*],
                        otherwise: &[#(#otherwise),*],
                        inverted: #inverted,
                    }))
                }
                _ => {
                    steps.extend(self.space_before(element));
                    self.value(element)
                }
            };
            steps.push(quote!(DataStep::#step));
        }
        steps
    }

    /// Parameters that are all left out take their space with them.
    fn space_before(&mut self, element: &Element) -> Option<TokenStream> {
        let indices = self.spacing.value().then(|| written(std::slice::from_ref(element)))?;
        let may_vanish = !matches!(element.kind, ElementKind::Custom(_))
            && indices.iter().all(|&index| self.params[index].is_optional);
        let indices = indices.into_iter().map(number);
        Some(if may_vanish {
            quote!(DataStep::SpaceIf(&[#(#indices),*]))
        } else {
            quote!(DataStep::Space)
        })
    }

    fn value(&self, element: &Element) -> TokenStream {
        match &element.kind {
            ElementKind::Params(indices) => {
                let indices = indices.iter().copied().map(number);
                quote!(Params(&[#(Entry::Param(#indices)),*]))
            }
            ElementKind::Struct(fields) => {
                let entries = fields.iter().map(|field| self.entry(field));
                quote!(Struct(&[#(#entries),*]))
            }
            _ => {
                let entry = self.entry(element);
                quote!(Entry(#entry))
            }
        }
    }

    fn entry(&self, element: &Element) -> Option<TokenStream> {
        match element.kind {
            ElementKind::Parameter { index, qualified } => {
                let index = number(index);
                Some(if qualified {
                    quote!(Entry::Qualified(#index))
                } else {
                    quote!(Entry::Param(#index))
                })
            }
            ElementKind::Custom(ref custom) => {
                let custom = self.generator.data_directive(self.id, custom, self.params)?;
                Some(quote!(Entry::Custom(&#custom)))
            }
            _ => None,
        }
    }
}

/// The parameters that these elements write.
fn written(elements: &[Element]) -> Vec<usize> {
    let mut indices = Vec::new();
    format::walk(elements, &mut |element| match &element.kind {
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
