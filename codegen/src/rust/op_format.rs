//! Compiles an op's `assemblyFormat` to the program that the runtime runs.

use proc_macro2::TokenStream;
use quote::quote;

use super::Generator;
use super::directives::{Field, Holds, Owner};
use super::hooks::Need;
use super::layout::Item;
use super::op::{sizes_slots, slot_of};
use super::repr::number;
use super::spacing::Spacing;
use crate::ods::cpp::{Class, CppType};
use crate::ods::format::{
    self, Custom, CustomArgumentKind, Element, ElementKind, OpFormat, OptionalGroup, TypeSource,
    Values, Whitespace,
};
use crate::ods::{Arity, AttrKind, Member, Op, OpId, PropKind, Syntax};

impl Generator<'_> {
    /// The op's `syntax` field, or `None` if it has only the generic form.
    pub fn op_syntax(&self, id: OpId, infers: bool) -> Option<TokenStream> {
        let op = &self.model[id];
        match &op.syntax {
            Syntax::Default | Syntax::Invalid(_) => None,
            Syntax::Declarative(format) if !self.needs_cpp_property(op, format) => {
                self.op_format(id, format, infers)
            }
            _ => self.need(Need::OpSyntax(id)).then(|| {
                let view = self.path(Item::Op(id));
                quote!(op_syntax::<#view>())
            }),
        }
    }

    fn needs_cpp_property(&self, op: &Op, format: &OpFormat) -> bool {
        let mut found = false;
        format::walk(&format.elements, &mut |element| {
            if let ElementKind::Member { member: Member::Property(index), .. } = element.kind {
                let property = &self.model[op.properties[index].constraint];
                found |= property.has_own_syntax || self.property_codec(&property.kind).is_none();
            }
        });
        found
    }

    fn op_format(&self, id: OpId, format: &OpFormat, infers: bool) -> Option<TokenStream> {
        let op = &self.model[id];
        // Every hook that the format needs is listed, though the first one missing already decides.
        let mut is_complete = true;
        format::walk(&format.elements, &mut |element| {
            if let ElementKind::Custom(custom) = &element.kind {
                is_complete &=
                    self.directive(Owner::Op(id), custom, self.op_fields(op, custom)).is_some();
            }
        });
        let targets = (0..op.operands.len())
            .map(Member::Operand)
            .chain((0..op.results.len()).map(Member::Result));
        let sources = format.operand_types.iter().chain(&format.result_types);
        let mut rules = Vec::new();
        for (target, source) in targets.zip(sources) {
            if let TypeSource::Rule(rule) = source {
                rules.push((target, rule));
            }
        }
        let infers_results =
            format.result_types.iter().any(|source| matches!(source, TypeSource::Inferred));
        let rules = self.type_rules(op, &rules);
        let rules = rules.filter(|_| is_complete && (infers || !infers_results))?;

        let mut compiler = Compiler { generator: self, id, op, spacing: Spacing::START };
        let steps = compiler.steps(&format.elements, None, true);
        let elided: Vec<_> = elided_slots(op, format).into_iter().map(number).collect();
        let fields = [
            (!rules.is_empty()).then(|| quote!(types: &[#(#rules),*],)),
            infers_results.then(|| quote!(infers_results: true,)),
            (!elided.is_empty()).then(|| quote!(elided: &[#(#elided),*],)),
            format.has_prop_dict.then(|| quote!(has_prop_dict: true,)),
        ];
        let rest = fields.iter().any(Option::is_none).then(|| quote!(..OpFormat::EMPTY));
        Some(quote!(OpSyntaxDef::Format(&OpFormat { steps: &[#(#steps),*], #(#fields)* #rest })))
    }

    /// The fields of a directive's struct, one for each argument.
    fn op_fields(&self, op: &Op, custom: &Custom) -> Vec<Field> {
        let group = |values| match values {
            Values::Operand(i) => (op.operands[i].name.to_string(), op.operands[i].arity),
            Values::Result(i) => (op.results[i].name.to_string(), op.results[i].arity),
            Values::AllOperands => ("operand".into(), Arity::Variadic),
            Values::AllResults => ("result".into(), Arity::Variadic),
        };
        let arity = |is_variadic| if is_variadic { Arity::Variadic } else { Arity::Single };
        let fields = custom.arguments.iter().map(|argument| {
            let (name, holds, part) = match argument.kind {
                CustomArgumentKind::Member(member) => {
                    let holds = match member {
                        Member::Operand(i) => Holds::values("Operand", op.operands[i].arity),
                        Member::Region(i) => {
                            Holds::values("Region", arity(op.regions[i].is_variadic))
                        }
                        Member::Successor(i) => {
                            Holds::values("Block", arity(op.successors[i].is_variadic))
                        }
                        _ => {
                            let (repr, is_required) = self.slot_shape(op, member);
                            Holds::Stored { repr, is_required }
                        }
                    };
                    (op.name_of(member).to_string(), holds, member_part(op, member))
                }
                CustomArgumentKind::Type(of) => {
                    let ((name, arity), of) = (group(of), values(of));
                    let suffix = if matches!(arity, Arity::Single | Arity::Optional) {
                        "type"
                    } else {
                        "types"
                    };
                    (
                        format!("{name}_{suffix}"),
                        Holds::values("Type", arity),
                        quote!(Part::Types(#of)),
                    )
                }
                CustomArgumentKind::Operands => (
                    "operands".into(),
                    Holds::values("Operand", Arity::Variadic),
                    quote!(Part::Operands(Values::Operands)),
                ),
                CustomArgumentKind::Regions => (
                    "regions".into(),
                    Holds::values("Region", Arity::Variadic),
                    quote!(Part::Regions),
                ),
                CustomArgumentKind::Successors => (
                    "successors".into(),
                    Holds::values("Block", Arity::Variadic),
                    quote!(Part::Successors),
                ),
                CustomArgumentKind::Cpp(ref text) => return Field::text(text),
                CustomArgumentKind::PropDict => (
                    "properties".into(),
                    Holds::values("NamedAttribute", Arity::Variadic),
                    quote!(Part::PropDict),
                ),
                CustomArgumentKind::AttrDict | CustomArgumentKind::Parameter(_) => (
                    "attributes".into(),
                    Holds::values("NamedAttribute", Arity::Variadic),
                    quote!(Part::AttrDict),
                ),
            };
            Field { name, holds, part, is_input: argument.is_ref }
        });
        fields.collect()
    }
}

/// The slots that the dictionaries leave out. Segment sizes are left out unless the text has one flat list.
fn elided_slots(op: &Op, format: &OpFormat) -> Vec<usize> {
    let (mut flat_operands, mut flat_results) = (false, false);
    format::walk(&format.elements, &mut |element| match element.kind {
        ElementKind::Operands => flat_operands = true,
        ElementKind::Type { of, .. } => flat_results |= of == Values::AllResults,
        ElementKind::FunctionalType { inputs, results } => {
            flat_results |= [inputs, results].contains(&Values::AllResults)
        }
        _ => {}
    });
    let (operand_sizes, result_sizes) = sizes_slots(op);
    let properties = format.bound_properties.iter().map(|index| op.attributes.len() + index);
    let sizes = operand_sizes
        .filter(|_| !flat_operands)
        .into_iter()
        .chain(result_sizes.filter(|_| !flat_results));
    let mut slots: Vec<usize> =
        format.bound_attributes.iter().copied().chain(properties).chain(sizes).collect();
    slots.sort_unstable();
    slots.dedup();
    slots
}

pub fn values(values: Values) -> TokenStream {
    match values {
        Values::Operand(i) => {
            let i = number(i);
            quote!(Values::Operand(#i))
        }
        Values::Result(i) => {
            let i = number(i);
            quote!(Values::Result(#i))
        }
        Values::AllOperands => quote!(Values::Operands),
        Values::AllResults => quote!(Values::Results),
    }
}

fn member_part(op: &Op, member: Member) -> TokenStream {
    let (variant, argument) = member_variant(op, member);
    quote!(Part::#variant(#argument))
}

/// The variant and the argument that name a member, as a `Part` and as a `Step`.
fn member_variant(op: &Op, member: Member) -> (TokenStream, TokenStream) {
    let index = |i| {
        let i = number(i);
        quote!(#i)
    };
    match member {
        Member::Operand(i) => (quote!(Operands), values(Values::Operand(i))),
        Member::Result(i) => (quote!(Types), values(Values::Result(i))),
        Member::Region(i) => (quote!(Region), index(i)),
        Member::Successor(i) => (quote!(Successor), index(i)),
        Member::Attribute(_) | Member::Property(_) => (quote!(Slot), index(slot_of(op, member))),
    }
}

struct Compiler<'a, 'm> {
    generator: &'a Generator<'m>,
    id: OpId,
    op: &'m Op,
    spacing: Spacing,
}

impl Compiler<'_, '_> {
    /// The element at `flag` is a unit that has no text. Only at the top level may an optional attribute be missing.
    fn steps(
        &mut self,
        elements: &[Element],
        flag: Option<usize>,
        is_top: bool,
    ) -> Vec<TokenStream> {
        let mut steps = Vec::new();
        for (position, element) in elements.iter().enumerate() {
            match self.unit_slot(element).filter(|_| flag == Some(position)) {
                Some(slot) => steps.push(quote!(Step::Flag(#slot))),
                None => self.element(element, is_top, &mut steps),
            }
        }
        steps
    }

    fn element(&mut self, element: &Element, is_top: bool, steps: &mut Vec<TokenStream>) {
        let step = match &element.kind {
            ElementKind::Literal(text) => {
                let text = self.spacing.literal(text);
                quote!(Literal(#text))
            }
            ElementKind::Whitespace(Whitespace::Newline) => quote!(Newline),
            ElementKind::Whitespace(Whitespace::None) => return self.spacing.explicit(false),
            ElementKind::Whitespace(Whitespace::Space) => {
                self.spacing.explicit(true);
                quote!(Space)
            }
            ElementKind::AttrDict { with_keyword } => {
                self.spacing.dictionary();
                if *with_keyword { quote!(AttrDictWithKeyword) } else { quote!(AttrDict) }
            }
            ElementKind::PropDict => {
                self.spacing.dictionary();
                quote!(PropDict)
            }
            ElementKind::Optional(group) => self.group(group),
            ElementKind::OiList(clauses) => {
                let clauses = clauses.iter().map(|clause| {
                    let keyword = self.spacing.literal(&clause.keyword);
                    let anchors = self.anchors(&clause.elements);
                    let steps = self.steps(
                        &clause.elements,
                        (clause.elements.len() == 1).then_some(0),
                        false,
                    );
                    quote!(Group::new(&[#(#anchors),*], &[Step::Literal(#keyword), #(#steps),*]))
                });
                quote!(OiList(&[#(#clauses),*]))
            }
            kind => {
                steps.extend(self.spacing.value().then(|| quote!(Step::Space)));
                self.value(kind, is_top)
            }
        };
        steps.push(quote!(Step::#step));
    }

    fn value(&self, kind: &ElementKind, is_top: bool) -> TokenStream {
        let (generator, op) = (self.generator, self.op);
        match *kind {
            ElementKind::Member { member: member @ Member::Attribute(i), qualified } => {
                let (slot, id) = (number(slot_of(op, member)), op.attributes[i].constraint);
                let codec = generator.attribute_codec(id, qualified);
                if is_top && generator.model[id].is_optional {
                    quote!(OptionalSlot(#slot, #codec))
                } else {
                    quote!(Slot(#slot, #codec))
                }
            }
            ElementKind::Member { member: member @ Member::Property(i), .. } => {
                let slot = number(slot_of(op, member));
                let codec =
                    generator.property_codec(&generator.model[op.properties[i].constraint].kind);
                quote!(Slot(#slot, #codec))
            }
            ElementKind::Member { member, .. } => {
                let (variant, argument) = member_variant(op, member);
                quote!(#variant(#argument))
            }
            ElementKind::Type { of, qualified } => self.types(of, qualified),
            ElementKind::FunctionalType { inputs, results } => {
                let (inputs, results) = (values(inputs), values(results));
                quote!(FunctionalType(#inputs, #results))
            }
            ElementKind::Custom(ref custom) => {
                let custom = generator.directive(
                    Owner::Op(self.id),
                    custom,
                    generator.op_fields(op, custom),
                );
                quote!(Custom(&#custom))
            }
            ElementKind::Regions => quote!(Regions),
            ElementKind::Successors => quote!(Successors),
            _ => quote!(Operands(Values::Operands)),
        }
    }

    fn types(&self, of: Values, qualified: bool) -> TokenStream {
        let (generator, which) = (self.generator, values(of));
        let group = match of {
            Values::Operand(i) => Some(&self.op.operands[i]),
            Values::Result(i) => Some(&self.op.results[i]),
            _ => None,
        };
        let group = group.filter(|group| group.arity == Arity::Single && !qualified);
        let Some(CppType::Type(class)) =
            group.map(|group| generator.cpp.cpp_type(&generator.model[group.constraint].cpp_type))
        else {
            return quote!(Types(#which));
        };
        if let Some(def) = generator.strippable(&class) {
            let def = generator.table(Item::Data(def));
            return quote!(StrippedType(#which, #def));
        }
        let Some(test) = generator.class_test(&class) else { return quote!(Types(#which)) };
        let test = generator.expr(&test);
        let name = self.class_name(&class).map_or(quote!(None), |name| quote!(Some(#name)));
        quote!(TypeOfClass(#which, #test, #name))
    }

    /// What MLIR calls a class of types when it finds another.
    fn class_name(&self, class: &Class) -> Option<String> {
        let model = self.generator.model;
        let builtin = match *class {
            Class::Def(id) => {
                return Some(format!(
                    "{}.{}",
                    model[model[id].dialect].name,
                    model[id].mnemonic.as_ref()?
                ));
            }
            Class::Builtin(class) => class.name,
            _ => return None,
        };
        let name = match builtin {
            "RankedTensorType" => "tensor",
            "MemRefType" => "memref",
            "UnrankedMemRefType" => "unranked_memref",
            "UnrankedTensorType" => "unranked_tensor",
            "ComplexType" | "FunctionType" | "IndexType" | "IntegerType" | "NoneType"
            | "TupleType" | "VectorType" => builtin.trim_end_matches("Type"),
            _ => return None,
        };
        Some(format!("builtin.{}", name.to_lowercase()))
    }

    fn group(&mut self, group: &OptionalGroup) -> TokenStream {
        let anchors = self.anchors(std::slice::from_ref(group.anchor()));
        let first = group
            .then
            .iter()
            .position(|element| !matches!(element.kind, ElementKind::Whitespace(_)));
        let flag = Some(group.anchor).filter(|&anchor| group.is_inverted || Some(anchor) != first);
        let steps = self.steps(&group.then, flag.filter(|_| !group.is_inverted), false);
        let otherwise = self.steps(&group.otherwise, flag.filter(|_| group.is_inverted), false);
        let inverted = group.is_inverted;
        if otherwise.is_empty() && !inverted {
            return quote!(Group(&Group::new(&[#(#anchors),*], &[#(#steps),*])));
        }
        quote!(Group(&Group { anchors: &[#(#anchors),*], steps: &[#(#steps),*], otherwise: &[#(#otherwise),*], inverted: #inverted }))
    }

    /// The parts of the op that these elements write.
    fn anchors(&self, elements: &[Element]) -> Vec<TokenStream> {
        let mut anchors = Vec::new();
        let types = |of| {
            let of = values(of);
            quote!(Part::Types(#of))
        };
        format::walk(elements, &mut |element| match element.kind {
            ElementKind::Member { member, .. } => anchors.push(member_part(self.op, member)),
            ElementKind::Type { of, .. } => anchors.push(types(of)),
            ElementKind::FunctionalType { inputs, results } => {
                anchors.extend([inputs, results].map(types))
            }
            ElementKind::Operands => anchors.push(quote!(Part::Operands(Values::Operands))),
            ElementKind::Regions => anchors.push(quote!(Part::Regions)),
            ElementKind::Successors => anchors.push(quote!(Part::Successors)),
            ElementKind::Custom(ref custom) => {
                let fields = self.generator.op_fields(self.op, custom).into_iter();
                anchors.extend(fields.filter(|field| !field.is_input).map(|field| field.part));
            }
            _ => {}
        });
        // An operand's types are there exactly when the operand is.
        let mut seen = rustc_hash::FxHashSet::default();
        anchors.retain(|anchor| seen.insert(anchor.to_string().replace("Types", "Operands")));
        anchors
    }

    fn unit_slot(&self, element: &Element) -> Option<proc_macro2::Literal> {
        let (model, op) = (self.generator.model, self.op);
        let ElementKind::Member { member, .. } = element.kind else { return None };
        let is_unit = match member {
            Member::Attribute(i) => model[op.attributes[i].constraint].kind == AttrKind::Unit,
            Member::Property(i) => model[op.properties[i].constraint].kind == PropKind::Unit,
            _ => false,
        };
        is_unit.then(|| number(slot_of(op, member)))
    }
}
