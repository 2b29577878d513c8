//! Runs an op's format as a parser.

use opgen_schema::Opening;
use smallvec::{Array, SmallVec};

use super::directive::{self, Element, FieldList, Item, run_lengths};
use super::{Custom, Group, OpFormat, Part, Step, codec};
use crate::attributes::{DictionaryAttr, TypeAttr, UnitAttr};
use crate::def::slots;
use crate::def::{Arity, Codec, OpDef, OpSyntax, Storage, Trait, Values, groups};
use crate::ir::push_each;
use crate::text::{Delimiter, Operand, Parser};
use crate::{Attribute, Context, Identifier, NamedAttribute, OperationState, Region, Result, Type};

impl OpDef {
    /// Reads what follows the op's name.
    pub(crate) fn parse(&'static self, p: &mut Parser<'_>, state: &mut OperationState) -> Result {
        match (self.code.syntax, &self.syntax) {
            (Some(hook), _) => (hook.parse)(p, state),
            (None, OpSyntax::Format(format)) if self.has_syntax() => {
                let mut reader = Reader::new(self, format, state);
                reader.start(p.offset());
                reader.steps(p, &format.steps)?;
                reader.finish(p)
            }
            (None, OpSyntax::Function) => crate::text::function::parse_function(p, state),
            (None, _) => Err(p.error_at(p.name_offset(), self.lack_of_syntax())),
        }
    }
}

/// Where the text of one group of values is in the reader's flat lists.
#[derive(Clone, Copy)]
pub(super) struct Parsed {
    pub operands: Option<Run>,
    pub types: Option<Run>,
    pub offset: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Run {
    start: u32,
    end: u32,
}

impl Run {
    /// Appends `items` to `list`, and says where they are.
    #[inline(always)]
    fn of<A: Array>(list: &mut SmallVec<A>, items: impl IntoIterator<Item = A::Item>) -> Self {
        let start = list.len() as u32;
        push_each(list, items);
        Self { start, end: u32::try_from(list.len()).expect("the IR counts in 32 bits") }
    }

    #[inline(always)]
    pub fn within<T>(run: Option<Self>, list: &[T]) -> &[T] {
        run.map_or(&[], |run| &list[run.start as usize..run.end as usize])
    }

    pub fn len(self) -> usize {
        (self.end - self.start) as usize
    }
}

/// Few ops have more.
const GROUPS: usize = 6;

/// What has been read of one op.
pub(super) struct Reader<'r> {
    pub def: &'static OpDef,
    pub format: &'static OpFormat,
    pub state: &'r mut OperationState,
    /// One for each operand group, then each result group, then all operands, then all results.
    pub groups: SmallVec<[Parsed; GROUPS]>,
    pub operands: SmallVec<[Operand; 4]>,
    pub types: SmallVec<[Type; 8]>,
    /// By declared position. A variadic region or successor is all from its position on.
    pub regions: SmallVec<[Option<Region>; 2]>,
    pub successors: SmallVec<[Option<crate::Block>; 2]>,
}

impl<'r> Reader<'r> {
    fn new(def: &'static OpDef, format: &'static OpFormat, state: &'r mut OperationState) -> Self {
        let (groups, operands, types, regions, successors) = Default::default();
        Self { def, format, state, groups, operands, types, regions, successors }
    }

    /// Sizes the lists in place, since a reader is too large to move for each op.
    #[inline(always)]
    fn start(&mut self, offset: usize) {
        let def = self.def;
        let count = def.operands.groups.len() + def.results.groups.len() + 2;
        let unread = Parsed { operands: None, types: None, offset };
        self.groups = match count {
            ..=GROUPS => SmallVec::from_buf_and_len([unread; GROUPS], count),
            _ => SmallVec::from_elem(unread, count),
        };
        for _ in def.regions.iter().filter(|part| part.arity == Arity::One) {
            self.regions.push(None);
        }
        for _ in def.successors.iter().filter(|part| part.arity == Arity::One) {
            self.successors.push(None);
        }
    }

    #[inline]
    fn position(&self, values: Values) -> usize {
        match values {
            Values::Operand(index) => index,
            Values::Result(index) => self.def.operands.groups.len() + index,
            Values::Operands => self.groups.len() - 2,
            Values::Results => self.groups.len() - 1,
        }
    }

    #[inline]
    pub fn group(&self, values: Values) -> &Parsed {
        &self.groups[self.position(values)]
    }

    #[inline]
    pub fn operands(&self, values: Values) -> &[Operand] {
        Run::within(self.group(values).operands, &self.operands)
    }

    #[inline]
    pub fn types(&self, values: Values) -> &[Type] {
        Run::within(self.group(values).types, &self.types)
    }

    #[inline(always)]
    fn set_operands(
        &mut self,
        values: Values,
        offset: usize,
        operands: impl IntoIterator<Item = Operand>,
    ) {
        let (run, position) = (Run::of(&mut self.operands, operands), self.position(values));
        let group = &mut self.groups[position];
        (group.operands, group.offset) = (Some(run), offset);
    }

    #[inline(always)]
    pub fn set_types(&mut self, values: Values, types: impl IntoIterator<Item = Type>) {
        let (run, position) = (Run::of(&mut self.types, types), self.position(values));
        self.groups[position].types = Some(run);
    }

    /// Gives `target` the very types of `source`.
    pub fn share_types(&mut self, target: Values, source: Values) {
        let position = self.position(target);
        self.groups[position].types = self.group(source).types;
    }

    fn steps(&mut self, p: &mut Parser<'_>, steps: &[Step]) -> Result {
        for step in steps {
            // These are most steps, and not worth a call.
            match *step {
                Step::Space | Step::Newline => {}
                Step::AttrDict if !p.at("{") => {}
                Step::Literal(text) => p.expect(text.trim_ascii_start())?,
                Step::Operands(values) if self.def.arity(values) == Arity::One => {
                    self.set_operands(values, p.offset(), [p.operand()?])
                }
                Step::Types(values) if self.def.arity(values) == Arity::One => {
                    self.set_types(values, [p.ty()?])
                }
                _ => self.step(p, step, false)?,
            }
        }
        Ok(())
    }

    /// With `optional`, a step whose text is not next reads nothing.
    #[inline(never)]
    fn step(&mut self, p: &mut Parser<'_>, step: &Step, optional: bool) -> Result {
        match *step {
            Step::Literal(text) if optional => drop(p.eat(text.trim_ascii_start())),
            Step::Literal(text) => p.expect(text.trim_ascii_start())?,
            Step::Space | Step::Newline => {}
            Step::Operands(values) => self.read_operands(p, values)?,
            Step::Types(values) => self.read_types(p, values, optional)?,
            Step::StrippedType(values, def) => {
                self.set_types(values, [def.parse_stripped_type(p)?])
            }
            Step::TypeOfClass(values, class, name) => {
                let (start, ty) = (p.offset(), p.ty()?);
                if !class.holds(p.cx(), ty) {
                    let detail = name.map(|name| {
                        format!(": expected {name}, but found '{}'", ty.display(p.cx()))
                    });
                    return Err(p.error_at(
                        start,
                        format_args!(
                            "invalid kind of type specified{}",
                            detail.unwrap_or_default()
                        ),
                    ));
                }
                self.set_types(values, [ty]);
            }
            Step::FunctionalType(inputs, results) => {
                let function = p.functional_type()?;
                self.set_types(inputs, function.inputs(p.cx()).iter().copied());
                self.set_types(results, function.results(p.cx()).iter().copied());
            }
            Step::Slot(index, ref codec) => self.read_slot(p, index, codec, optional)?,
            Step::OptionalSlot(index, ref codec) => self.read_slot(p, index, codec, true)?,
            Step::Flag(index) => self.state.slots[index] = Some(UnitAttr::new(p.cx()).into()),
            Step::Region(index)
                if index < self.regions.len() && self.def.regions[index].arity == Arity::One =>
            {
                let region = if optional { p.optional_region(&[])? } else { Some(p.region(&[])?) };
                self.regions[index] = region.map(|region| self.complete(p, region));
            }
            Step::Region(_) | Step::Regions => {
                self.regions.truncate(if let Step::Region(first) = *step { first } else { 0 });
                let mut next = p.optional_region(&[])?;
                while let Some(region) = next {
                    self.regions.push(Some(self.complete(p, region)));
                    next = p.eat(",").then(|| p.region(&[])).transpose()?;
                }
            }
            Step::Successor(index) if self.def.successors[index].arity == Arity::One => {
                self.successors[index] = Some(p.successor()?);
            }
            Step::Successor(_) | Step::Successors => {
                self.successors.truncate(if let Step::Successor(first) = *step {
                    first
                } else {
                    0
                });
                let mut next = p.optional_successor()?;
                while next.is_some() {
                    self.successors.push(next);
                    next = p.eat(",").then(|| p.successor()).transpose()?;
                }
            }
            Step::AttrDict | Step::AttrDictWithKeyword => {
                let start = p.offset();
                let entries = if matches!(step, Step::AttrDict) {
                    p.attr_dict()?
                } else {
                    p.attr_dict_with_keyword()?
                };
                for entry in &entries {
                    if let Some(index) = self.state.inherent_slot(p.cx(), entry.name) {
                        let refuse = |message| {
                            p.error_at(start, format_args!("'{}' op {message}", self.def.name))
                        };
                        slots::check(&self.def.slots[index], p.cx(), entry.value)
                            .map_err(refuse)?;
                    }
                }
                self.state.add_attributes(entries);
            }
            Step::PropDict => self.read_properties(p)?,
            Step::Custom(ref custom) => self.read_custom(p, custom)?,
            Step::Group(ref group) => self.read_group(p, group)?,
            Step::OiList(ref clauses) => self.read_clauses(p, clauses)?,
        }
        Ok(())
    }

    fn read_operands(&mut self, p: &mut Parser<'_>, values: Values) -> Result {
        let offset = p.offset();
        match self.def.arity(values) {
            Arity::One => self.set_operands(values, offset, [p.operand()?]),
            Arity::Optional => self.set_operands(values, offset, p.optional_operand()?),
            Arity::Variadic => {
                let mut operands = SmallVec::<[Operand; 4]>::new();
                p.each_operand(Delimiter::None, |operand| operands.push(operand))?;
                self.set_operands(values, offset, operands.iter().copied());
            }
            Arity::Nested(slot) => {
                let lists = nested_lists(p, |p| p.operand())?;
                self.state.slots[slot] =
                    Some(groups::sizes_attribute(p.cx(), lists.iter().map(Vec::len)));
                self.set_operands(values, offset, lists.into_iter().flatten());
            }
        }
        Ok(())
    }

    fn read_types(&mut self, p: &mut Parser<'_>, values: Values, optional: bool) -> Result {
        match self.def.arity(values) {
            Arity::One if !optional => self.set_types(values, [p.ty()?]),
            Arity::One | Arity::Optional => self.set_types(values, p.optional_ty()?),
            Arity::Nested(_) => {
                self.set_types(values, nested_lists(p, |p| p.ty())?.into_iter().flatten())
            }
            Arity::Variadic => {
                // C++ wants one type or more, and so cannot read the empty list that it prints.
                let has_none = self.group(values).operands.is_some_and(|run| run.len() == 0);
                let mut next = match optional || has_none || p.at(")") || p.at("]") {
                    true if has_none && p.at("(") => None,
                    true => p.optional_ty()?,
                    false => Some(p.ty()?),
                };
                let mut types = SmallVec::<[Type; 8]>::new();
                while let Some(ty) = next {
                    types.push(ty);
                    next = p.eat(",").then(|| p.ty()).transpose()?;
                }
                self.set_types(values, types);
            }
        }
        Ok(())
    }

    fn read_slot(
        &mut self,
        p: &mut Parser<'_>,
        index: usize,
        codec: &Codec,
        optional: bool,
    ) -> Result {
        let (def, start) = (&self.def.slots[index], p.offset());
        // A brace opens `attr-dict` or a region, unless this attribute can be a dictionary.
        if let (true, Storage::Attribute(class)) = (optional && p.at("{"), &def.storage)
            && !class.holds(p.cx(), Attribute::from(DictionaryAttr::new(p.cx(), &[])))
        {
            return Ok(());
        }
        let parsed = if optional {
            codec::parse_optional(codec, p, def.name)?
        } else {
            Some(codec::parse(codec, p, def.name)?)
        };
        // A type starts like much else, so it is looked for only where nothing but a type will do.
        let parsed = match (parsed, codec, &def.storage) {
            (
                None,
                Codec::Attribute(Opening::Any) | Codec::Untyped(Opening::Any, _),
                Storage::Attribute(class),
            ) if class.holds(p.cx(), Attribute::from(TypeAttr::new(p.cx(), Type::NONE)))
                && !class.holds(p.cx(), Attribute::from(UnitAttr::new(p.cx()))) =>
            {
                p.optional_ty()?.map(|ty| TypeAttr::new(p.cx(), ty).into())
            }
            _ => parsed,
        };
        let Some(value) = parsed else { return Ok(()) };
        if matches!(def.storage, Storage::Attribute(class) if !class.holds(p.cx(), value)) {
            return Err(p.error_at(start, "invalid kind of attribute specified"));
        }
        self.state.slots[index] = slots::normalize(def, p.cx(), value);
        Ok(())
    }

    /// Adds the block and the terminator that a region's text may leave out.
    fn complete(&self, p: &mut Parser<'_>, region: Region) -> Region {
        if let Some(terminator) = self.def.implicit_terminator() {
            region.ensure_terminator(p.cx_mut(), terminator, self.state.location);
        } else if region.is_empty(p.cx()) && self.def.has_trait(Trait::SingleBlock) {
            region.add_block(p.cx_mut());
        }
        region
    }

    fn read_properties(&mut self, p: &mut Parser<'_>) -> Result {
        let start = p.offset();
        if !p.eat("<") {
            return Ok(());
        }
        let properties = p.attribute()?;
        p.expect(">")?;
        let cx = p.cx();
        let refuse = |why: String| {
            let (properties, name) = (properties.display(cx), self.def.name);
            p.syntax_error_at(
                start,
                format_args!("invalid properties {properties} for op {name}: {why}"),
            )
        };
        let dictionary = properties
            .cast::<DictionaryAttr>(cx)
            .ok_or_else(|| refuse("expected DictionaryAttr to set properties".into()))?;
        dictionary
            .entries(cx)
            .iter()
            .try_for_each(|&entry| self.set_property(cx, entry))
            .map_err(refuse)
    }

    /// Takes one entry of `prop-dict`.
    fn set_property(&mut self, cx: &Context, entry: NamedAttribute) -> Result<(), String> {
        let name = entry.name.as_str(cx);
        let index = self.def.slot_index(name).filter(|index| !self.format.elided.contains(index));
        let index = index.ok_or_else(|| {
            format!("unknown key '\"{name}\"' when parsing properties dictionary")
        })?;
        let def = &self.def.slots[index];
        self.state.slots[index] = slots::normalize(def, cx, slots::convert(def, cx, entry.value)?);
        Ok(())
    }

    fn read_group(&mut self, p: &mut Parser<'_>, group: &Group) -> Result {
        let first =
            group.steps.iter().position(|step| !matches!(step, Step::Space | Step::Newline));
        let Some(first) = first else { return Ok(()) };
        let start = p.offset();
        self.step(p, &group.steps[first], true)?;
        self.steps(
            p,
            if p.offset() == start { &group.otherwise } else { &group.steps[first + 1..] },
        )
    }

    fn read_clauses(&mut self, p: &mut Parser<'_>, clauses: &[Group]) -> Result {
        let keyword = |clause: &Group| {
            if let [Step::Literal(text), ..] = *clause.steps { text.trim_ascii_start() } else { "" }
        };
        let mut seen: SmallVec<[usize; 16]> = SmallVec::new();
        while let Some(index) = clauses.iter().position(|clause| p.at(keyword(clause))) {
            if seen.contains(&index) {
                let keyword = keyword(&clauses[index]);
                let message = format!(
                    "`{keyword}` clause can appear at most once in the expansion of the oilist directive"
                );
                return Err(p.error_at(p.name_offset(), message));
            }
            seen.push(index);
            self.steps(p, &clauses[index].steps)?;
        }
        Ok(())
    }

    fn read_custom(&mut self, p: &mut Parser<'_>, custom: &Custom) -> Result {
        let mut inputs = FieldList::default();
        for part in &custom.inputs {
            self.lend(p.cx(), &mut inputs, part);
        }
        let offset = p.offset();
        let mut outputs = directive::parse(custom, p, inputs)?;
        for part in &custom.outputs {
            let items = outputs.next();
            match *part {
                Part::Operands(values) => {
                    if let Arity::Nested(slot) = self.def.arity(values) {
                        self.state.slots[slot] =
                            Some(groups::sizes_attribute(p.cx(), run_lengths(items)));
                    }
                    self.set_operands(values, offset, items.iter().filter_map(Element::of));
                }
                Part::Types(values) => self.set_types(values, items.iter().filter_map(Element::of)),
                Part::Slot(index) => {
                    self.state.slots[index] = items.first().and_then(Attribute::of)
                }
                Part::Region(first) => {
                    place(&mut self.regions, first, self.def.regions[first].arity, items)
                }
                Part::Successor(first) => {
                    place(&mut self.successors, first, self.def.successors[first].arity, items)
                }
                Part::Regions => place(&mut self.regions, 0, Arity::Variadic, items),
                Part::Successors => place(&mut self.successors, 0, Arity::Variadic, items),
                Part::AttrDict => {
                    self.state.add_attributes(items.iter().filter_map(Element::of));
                }
                Part::PropDict => {
                    for entry in items.iter().filter_map(Element::of) {
                        self.set_property(p.cx(), entry).map_err(|why| p.error_at(offset, why))?;
                    }
                }
                Part::Text(_) => {}
            }
        }
        Ok(())
    }

    /// Adds what a `ref(...)` names to a directive's inputs.
    fn lend(&self, cx: &Context, inputs: &mut FieldList, part: &Part) {
        match *part {
            Part::Operands(values) => inputs.put(self.operands(values).iter().copied()),
            Part::Types(values) => inputs.put(self.types(values).iter().copied()),
            Part::Slot(index) => inputs.put(self.state.slots[index]),
            Part::Region(first) => inputs.put(self.regions.iter().skip(first).flatten().copied()),
            Part::Successor(first) => {
                inputs.put(self.successors.iter().skip(first).flatten().copied())
            }
            Part::Regions => self.lend(cx, inputs, &Part::Region(0)),
            Part::Successors => self.lend(cx, inputs, &Part::Successor(0)),
            Part::AttrDict => inputs.put(self.state.attributes.iter().copied()),
            Part::PropDict => {
                let slots = self.def.slots.iter().zip(&self.state.slots).enumerate();
                let left = slots.filter(|(index, _)| !self.format.elided.contains(index));
                inputs.put(left.filter_map(|(_, (def, &value))| {
                    Some(NamedAttribute { name: Identifier::new(cx, def.name), value: value? })
                }));
            }
            Part::Text(text) => inputs.put([text]),
        }
    }
}

/// Stores the regions or the successors that a directive has read.
fn place<T: Element + Copy>(
    list: &mut SmallVec<[Option<T>; 2]>,
    first: usize,
    arity: Arity,
    items: &[Item],
) {
    if arity == Arity::One {
        list[first] = items.first().and_then(T::of);
    } else {
        list.truncate(first);
        list.extend(items.iter().map(T::of));
    }
}

/// `(a, b), (), (c)`, or nothing.
fn nested_lists<T>(
    p: &mut Parser<'_>,
    item: fn(&mut Parser<'_>) -> Result<T>,
) -> Result<Vec<Vec<T>>> {
    let mut lists = Vec::new();
    while p.at("(") {
        lists.push(p.comma_separated(Delimiter::Paren, item)?);
        if !p.eat(",") {
            break;
        }
    }
    Ok(lists)
}
