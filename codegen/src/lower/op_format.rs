//! Compiles an op's `assemblyFormat` to the program that the runtime runs.

use opgen_schema::{Custom, Group, OpFormat, OpSyntax, Part, Step, Values};

use super::Lowerer;
use super::codec::{self, Codec};
use super::directives::Argument;
use super::hooks::Need;
use super::layout::Item;
use super::slots::{sizes_slots, slot_of};
use super::spacing::Spacing;
use super::views::{Count, Holds};
use crate::ods::cpp::{Class, CppType};
use crate::ods::format::{
    self, CustomArgumentKind, Element, ElementKind, OptionalGroup, TypeSource, Whitespace,
};
use crate::ods::{Arity, AttrKind, Member, Model, Op, OpId, PropKind, Source, Syntax};

impl Lowerer<'_> {
    /// The op's syntax, and whether it can be used with the hooks that are promised.
    pub fn op_syntax(&mut self, id: OpId, infers: bool) -> (OpSyntax<Source>, bool) {
        let op = &self.model[id];
        match &op.syntax {
            Syntax::Default | Syntax::Invalid(_) => (OpSyntax::Generic, true),
            Syntax::Declarative(format) if !needs_cpp_property(self.model, op, format) => {
                self.op_format(id, format, infers).unwrap_or((OpSyntax::Generic, false))
            }
            Syntax::Custom
                if self.is_usual_function(op) && !self.is_wanted(&Need::OpSyntax(id)) =>
            {
                (OpSyntax::Function, true)
            }
            _ => {
                let hook = self.need(Need::OpSyntax(id));
                (OpSyntax::Hook(hook), self.is_promised(hook))
            }
        }
    }

    fn op_format(
        &mut self,
        id: OpId,
        format: &format::OpFormat,
        infers: bool,
    ) -> Option<(OpSyntax<Source>, bool)> {
        let op = &self.model[id];
        let mut compiler =
            Compiler { lowerer: self, id, op, spacing: Spacing::START, can_run: true };
        let (steps, has_directives) =
            (compiler.steps(&format.elements, None, true), compiler.can_run);
        let targets = (0..op.operands.len()).map(Member::Operand);
        let targets = targets.chain((0..op.results.len()).map(Member::Result));
        let sources = format.operand_types.iter().chain(&format.result_types);
        let rules = targets.zip(sources).filter_map(|(target, source)| match source {
            TypeSource::Rule(rule) => Some((target, rule)),
            _ => None,
        });
        let (types, has_types) = self.type_rules(op, rules)?;
        let infers_results =
            format.result_types.iter().any(|it| matches!(it, TypeSource::Inferred));
        let (elided, has_prop_dict) = (elided_slots(op, format), format.has_prop_dict);
        let format = OpFormat { steps, types, infers_results, elided, has_prop_dict };
        Some((OpSyntax::Format(format), has_directives && has_types && (infers || !infers_results)))
    }
}

fn needs_cpp_property(model: &Model, op: &Op, format: &format::OpFormat) -> bool {
    let mut found = false;
    format::walk(&format.elements, &mut |element| {
        if let ElementKind::Member { member: Member::Property(index), .. } = element.kind {
            let property = &model[op.properties[index].constraint];
            found |= property.has_own_syntax || codec::of_property(model, &property.kind).is_none();
        }
    });
    found
}

/// The slots that the dictionaries leave out. Segment sizes are left out unless the text has one flat list.
fn elided_slots(op: &Op, format: &format::OpFormat) -> Vec<usize> {
    let (mut flat_operands, mut flat_results) = (false, false);
    format::walk(&format.elements, &mut |element| match element.kind {
        ElementKind::Operands => flat_operands = true,
        ElementKind::Type { of, .. } => flat_results |= of == Values::Results,
        ElementKind::FunctionalType { inputs, results } => {
            flat_results |= [inputs, results].contains(&Values::Results)
        }
        _ => {}
    });
    let (operand_sizes, result_sizes) = sizes_slots(op);
    let properties = format.bound_properties.iter().map(|index| op.attributes.len() + index);
    let sizes = [operand_sizes.filter(|_| !flat_operands), result_sizes.filter(|_| !flat_results)];
    let bound = format.bound_attributes.iter().copied().chain(properties);
    let mut slots: Vec<usize> = bound.chain(sizes.into_iter().flatten()).collect();
    slots.sort_unstable();
    slots.dedup();
    slots
}

fn member_part(op: &Op, member: Member) -> Part<Source> {
    match member {
        Member::Operand(i) => Part::Operands(Values::Operand(i)),
        Member::Result(i) => Part::Types(Values::Result(i)),
        Member::Region(i) => Part::Region(i),
        Member::Successor(i) => Part::Successor(i),
        Member::Attribute(_) | Member::Property(_) => Part::Slot(slot_of(op, member)),
    }
}

/// The parts of the op that these steps write.
fn anchors(steps: &[Step<Source>], found: &mut Vec<Part<Source>>) {
    // An operand's types are there exactly when the operand is.
    let typed = |values| match values {
        Values::Operand(_) | Values::Operands => Part::Operands(values),
        Values::Result(_) | Values::Results => Part::Types(values),
    };
    for step in steps {
        let parts = match *step {
            Step::Operands(values)
            | Step::Types(values)
            | Step::StrippedType(values, _)
            | Step::TypeOfClass(values, ..) => vec![typed(values)],
            Step::FunctionalType(inputs, results) => vec![typed(inputs), typed(results)],
            Step::Slot(slot, _) | Step::OptionalSlot(slot, _) | Step::Flag(slot) => {
                vec![Part::Slot(slot)]
            }
            Step::Region(index) => vec![Part::Region(index)],
            Step::Regions => vec![Part::Regions],
            Step::Successor(index) => vec![Part::Successor(index)],
            Step::Successors => vec![Part::Successors],
            Step::Custom(ref custom) => {
                let plain = |part: &Part<Source>| {
                    if let Part::Types(of) = *part { typed(of) } else { part.clone() }
                };
                custom.outputs.iter().map(plain).collect()
            }
            Step::Group(ref group) => {
                [&group.steps, &group.otherwise]
                    .into_iter()
                    .for_each(|steps| anchors(steps, found));
                continue;
            }
            Step::OiList(ref clauses) => clauses.iter().flat_map(|it| it.anchors.clone()).collect(),
            Step::Literal(_)
            | Step::Space
            | Step::Newline
            | Step::AttrDict
            | Step::AttrDictWithKeyword
            | Step::PropDict => continue,
        };
        for part in parts {
            if !found.contains(&part) {
                found.push(part);
            }
        }
    }
}

struct Compiler<'a, 'm> {
    lowerer: &'a mut Lowerer<'m>,
    id: OpId,
    op: &'m Op,
    spacing: Spacing,
    /// Whether each directive so far is promised.
    can_run: bool,
}

impl Compiler<'_, '_> {
    /// The element at `flag` is a unit that has no text. Only at the top level may an optional attribute be missing.
    fn steps(
        &mut self,
        elements: &[Element],
        flag: Option<usize>,
        is_top: bool,
    ) -> Vec<Step<Source>> {
        self.pieces(elements, flag, is_top).concat()
    }

    /// The steps of each element.
    fn pieces(
        &mut self,
        elements: &[Element],
        flag: Option<usize>,
        is_top: bool,
    ) -> Vec<Vec<Step<Source>>> {
        let pieces = elements.iter().enumerate().map(|(position, element)| {
            match self.unit_slot(element).filter(|_| flag == Some(position)) {
                Some(slot) => vec![Step::Flag(slot)],
                None => self.element(element, is_top),
            }
        });
        pieces.collect()
    }

    fn element(&mut self, element: &Element, is_top: bool) -> Vec<Step<Source>> {
        vec![match &element.kind {
            ElementKind::Literal(text) => Step::Literal(self.spacing.literal(text)),
            ElementKind::Whitespace(Whitespace::Newline) => Step::Newline,
            ElementKind::Whitespace(whitespace) => {
                let is_space = *whitespace == Whitespace::Space;
                self.spacing.explicit(is_space);
                return is_space.then_some(Step::Space).into_iter().collect();
            }
            ElementKind::AttrDict { with_keyword } => {
                self.spacing.dictionary();
                if *with_keyword { Step::AttrDictWithKeyword } else { Step::AttrDict }
            }
            ElementKind::PropDict => {
                self.spacing.dictionary();
                Step::PropDict
            }
            ElementKind::Optional(group) => Step::Group(Box::new(self.group(group))),
            ElementKind::OiList(clauses) => {
                Step::OiList(clauses.iter().map(|it| self.clause(it)).collect())
            }
            kind => {
                let space = self.spacing.value().then_some(Step::Space);
                return space.into_iter().chain([self.value(kind, is_top)]).collect();
            }
        }]
    }

    fn value(&mut self, kind: &ElementKind, is_top: bool) -> Step<Source> {
        let (model, cpp, op) = (self.lowerer.model, self.lowerer.cpp, self.op);
        match *kind {
            ElementKind::Member { member: Member::Attribute(slot), qualified } => {
                let id = op.attributes[slot].constraint;
                let codec =
                    codec::of_attribute(model, cpp, id, qualified, |ty| self.lowerer.can_build(ty));
                let codec = self.lowerer.codec(codec);
                if is_top && model[id].is_optional {
                    Step::OptionalSlot(slot, codec)
                } else {
                    Step::Slot(slot, codec)
                }
            }
            ElementKind::Member { member: member @ Member::Property(i), .. } => {
                let codec = codec::of_property(model, &model[op.properties[i].constraint].kind);
                Step::Slot(slot_of(op, member), self.lowerer.codec(codec.unwrap_or(Codec::ANY)))
            }
            ElementKind::Member { member: Member::Operand(i), .. } => {
                Step::Operands(Values::Operand(i))
            }
            ElementKind::Member { member: Member::Region(i), .. } => Step::Region(i),
            ElementKind::Member { member: Member::Successor(i), .. } => Step::Successor(i),
            ElementKind::Type { of, qualified } => self.types(of, qualified),
            ElementKind::FunctionalType { inputs, results } => {
                Step::FunctionalType(inputs, results)
            }
            ElementKind::Custom(ref custom) => Step::Custom(Box::new(self.custom(custom))),
            ElementKind::Regions => Step::Regions,
            ElementKind::Successors => Step::Successors,
            _ => Step::Operands(Values::Operands),
        }
    }

    fn types(&mut self, of: Values, qualified: bool) -> Step<Source> {
        let model = self.lowerer.model;
        let group = match of {
            Values::Operand(i) => Some(&self.op.operands[i]),
            Values::Result(i) => Some(&self.op.results[i]),
            _ => None,
        };
        let group = group.filter(|group| group.arity == Arity::Single && !qualified);
        let ty = group.map(|group| self.lowerer.cpp.cpp_type(&model[group.constraint].cpp_type));
        let Some(CppType::Type(class)) = ty else { return Step::Types(of) };
        if let Some(def) = codec::strippable(model, &class) {
            self.lowerer.reach(Item::Data(def));
            return Step::StrippedType(of, def);
        }
        match self.lowerer.class_test(&class) {
            Some(test) => Step::TypeOfClass(of, self.lowerer.expr(test), class_name(model, &class)),
            None => Step::Types(of),
        }
    }

    fn group(&mut self, group: &OptionalGroup) -> Group<Source> {
        let first = group.then.iter().position(|it| !matches!(it.kind, ElementKind::Whitespace(_)));
        let flag = Some(group.anchor).filter(|&anchor| group.is_inverted || Some(anchor) != first);
        let then = self.pieces(&group.then, flag.filter(|_| !group.is_inverted), false);
        let otherwise = self.pieces(&group.otherwise, flag.filter(|_| group.is_inverted), false);
        let mut found = Vec::new();
        anchors(&(if group.is_inverted { &otherwise } else { &then })[group.anchor], &mut found);
        Group {
            anchors: found,
            steps: then.concat(),
            otherwise: otherwise.concat(),
            inverted: group.is_inverted,
        }
    }

    fn clause(&mut self, clause: &format::OiClause) -> Group<Source> {
        let mut steps = vec![Step::Literal(self.spacing.literal(&clause.keyword))];
        steps.extend(self.steps(
            &clause.elements,
            (clause.elements.len() == 1).then_some(0),
            false,
        ));
        let mut found = Vec::new();
        anchors(&steps, &mut found);
        Group { anchors: found, steps, otherwise: Vec::new(), inverted: false }
    }

    fn custom(&mut self, custom: &format::Custom) -> Custom<Source> {
        let arguments = custom.arguments.iter().map(|it| self.argument(it)).collect();
        let custom = self.lowerer.directive(Item::Op(self.id), &custom.name, arguments);
        self.can_run &= self.lowerer.is_promised(custom.hook);
        custom
    }

    fn argument(&mut self, argument: &format::CustomArgument) -> Argument {
        let op = self.op;
        let count = |is_variadic| if is_variadic { Count::Many } else { Count::One };
        let all = |name: &str, element, part| {
            (name.to_owned(), Holds::Values(element, Count::Many), part)
        };
        let (name, holds, part) = match argument.kind {
            CustomArgumentKind::Member(member) => {
                let holds = match member {
                    Member::Operand(i) => Holds::Values("Operand", op.operands[i].arity.into()),
                    Member::Region(i) => Holds::Values("Region", count(op.regions[i].is_variadic)),
                    Member::Successor(i) => {
                        Holds::Values("Block", count(op.successors[i].is_variadic))
                    }
                    _ => {
                        let view = self.lowerer.slot_view(op, member);
                        Holds::Stored { is_required: view.is_required(), repr: view.repr }
                    }
                };
                (op.name_of(member).to_string(), holds, member_part(op, member))
            }
            CustomArgumentKind::Type(of) => {
                let (name, count) = match of {
                    Values::Operand(i) => (&*op.operands[i].name, op.operands[i].arity.into()),
                    Values::Result(i) => (&*op.results[i].name, op.results[i].arity.into()),
                    Values::Operands => ("operand", Count::Many),
                    Values::Results => ("result", Count::Many),
                };
                let suffix =
                    if matches!(count, Count::One | Count::Optional) { "type" } else { "types" };
                (format!("{name}_{suffix}"), Holds::Values("Type", count), Part::Types(of))
            }
            CustomArgumentKind::Operands => {
                all("operands", "Operand", Part::Operands(Values::Operands))
            }
            CustomArgumentKind::Regions => all("regions", "Region", Part::Regions),
            CustomArgumentKind::Successors => all("successors", "Block", Part::Successors),
            CustomArgumentKind::PropDict => all("properties", "NamedAttribute", Part::PropDict),
            CustomArgumentKind::AttrDict | CustomArgumentKind::Parameter(_) => {
                all("attributes", "NamedAttribute", Part::AttrDict)
            }
            CustomArgumentKind::Cpp(ref text) => return Argument::text(text),
        };
        Argument::new(name, holds, part, argument.is_ref)
    }

    fn unit_slot(&self, element: &Element) -> Option<usize> {
        let (model, op) = (self.lowerer.model, self.op);
        let ElementKind::Member { member, .. } = element.kind else { return None };
        let is_unit = match member {
            Member::Attribute(i) => model[op.attributes[i].constraint].kind == AttrKind::Unit,
            Member::Property(i) => model[op.properties[i].constraint].kind == PropKind::Unit,
            _ => false,
        };
        is_unit.then(|| slot_of(op, member))
    }
}

/// What MLIR calls a class of types when it finds another.
fn class_name(model: &Model, class: &Class) -> Option<String> {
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
        "ComplexType" | "FunctionType" | "IndexType" | "IntegerType" | "NoneType" | "TupleType"
        | "VectorType" => builtin.trim_end_matches("Type"),
        _ => return None,
    };
    Some(format!("builtin.{}", name.to_lowercase()))
}
