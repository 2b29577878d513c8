//! Operations, with their regions, blocks and values.

use super::sections::{self, PutOff};
use super::{File, FileOpName, Input, Reader};
use crate::attributes::DictionaryAttr;
use crate::bytecode::format::{MAX_DEPTH, Section, has, since};
use crate::bytecode::properties;
use crate::{
    Block, Context, Identifier, Location, Operation, OperationState, Region, Result, Type, Value,
};

/// Reads the file's outermost operations into a new block.
pub(super) fn read<'a>(
    cx: &mut Context,
    file: &'a File<'a>,
    mut input: Input<'a>,
) -> Result<Block> {
    let body = Block::new(cx);
    let mut reader = Operations::new(cx, file);
    reader.unclaimed = input.rest().len();
    reader.longest_to_put_off = sections::longest_to_put_off(input.rest().len());
    reader.block(&mut input, body, None)?;
    input.finish("the operations")?;
    let put_off = std::mem::take(&mut reader.put_off);
    reader.finish()?;
    sections::read(cx, file, &put_off).map(|()| body)
}

pub(super) struct Operations<'c, 'a> {
    cx: &'c mut Context,
    file: &'a File<'a>,
    /// The values of the open regions, each region's together. One that is used before it is defined is at first an
    /// argument of `placeholders`.
    values: Vec<Option<Value>>,
    scope: Scope,
    placeholders: Block,
    /// Each region, block and value takes a byte at least. This is how many more the file can announce.
    unclaimed: usize,
    /// These wait until all uses are there.
    orders: Vec<(Value, UseOrder, Input<'a>)>,
    longest_to_put_off: usize,
    put_off: Vec<PutOff<'a>>,
    /// The file name of the last position, and the first types, by their numbers. Most operations need no other entry.
    file_name: Option<(u64, Identifier)>,
    types: [Option<Type>; 128],
}

#[derive(Clone, Copy, Default)]
struct Scope {
    /// The place of the value that operands call 0, which is the first in the closest isolated region.
    first: usize,
    /// The place of the next value to be defined.
    next: usize,
    depth: usize,
}

impl<'c, 'a> Operations<'c, 'a> {
    pub fn new(cx: &'c mut Context, file: &'a File<'a>) -> Self {
        Self {
            placeholders: Block::new(cx),
            cx,
            file,
            values: Vec::new(),
            scope: Scope::default(),
            unclaimed: 0,
            orders: Vec::new(),
            longest_to_put_off: 0,
            put_off: Vec::new(),
            file_name: None,
            types: [None; 128],
        }
    }

    /// Reads a section that has been put off.
    pub fn section(
        &mut self,
        mut input: Input<'a>,
        regions: impl Iterator<Item = Region>,
        depth: usize,
    ) -> Result {
        self.unclaimed = input.rest().len();
        for region in regions {
            self.scope = Scope { first: 0, next: 0, depth };
            self.region(&mut input, region)?;
            self.values.clear();
        }
        input.finish("an operation's regions")
    }

    pub fn finish(self) -> Result {
        for (value, order, input) in self.orders {
            let applied = order.apply(self.cx, value);
            applied.ok_or_else(|| input.error("the order of a value's uses does not fit them"))?;
        }
        self.placeholders.erase(self.cx);
        Ok(())
    }

    #[inline]
    fn entries(&self, input: &Input<'a>) -> Reader<'_> {
        Reader::new(self.cx, self.file, 0, *input)
    }

    #[inline]
    fn location(&mut self, input: &mut Input<'a>) -> Result<Location> {
        let index = input.unsigned()?;
        let Some((name, line, column)) = self.file.entries.position(index) else {
            return self.entries(input).location_at(index);
        };
        let file = match self.file_name {
            Some((known, file)) if known == name => file,
            _ => self.file_name.insert((name, self.entries(input).name_at(name)?)).1,
        };
        Ok(Location::file_line_col(self.cx, file, line, column))
    }

    #[inline]
    fn type_at(&mut self, index: u64, input: &Input<'a>) -> Result<Type> {
        let place = usize::try_from(index).unwrap_or(usize::MAX);
        if let Some(&Some(known)) = self.types.get(place) {
            return Ok(known);
        }
        let ty = self.entries(input).type_at(index)?;
        self.types.get_mut(place).into_iter().for_each(|known| *known = Some(ty));
        Ok(ty)
    }

    fn claim(&mut self, count: u64, input: &Input<'_>) -> Result<usize> {
        let count = input.as_count(count)?;
        let left = self.unclaimed.checked_sub(count);
        self.unclaimed =
            left.ok_or_else(|| input.error("the file announces more than it holds"))?;
        Ok(count)
    }

    fn regions(&mut self, input: &mut Input<'a>, op: Operation, is_isolated: bool) -> Result {
        if self.scope.depth == MAX_DEPTH {
            return Err(
                input.error(format_args!("regions nest deeper than the limit of {MAX_DEPTH}"))
            );
        }
        let has_section = is_isolated && self.file.version >= since::ISOLATED_SECTIONS;
        let mut section = has_section.then(|| input.section_of(Section::Operations)).transpose()?;
        if let Some(section) = section.filter(|it| it.rest().len() < self.longest_to_put_off) {
            self.put_off.push(PutOff { op, section, depth: self.scope.depth + 1 });
            return Ok(());
        }
        let (outer, next) = (self.scope, self.values.len());
        let first = if is_isolated { next } else { outer.first };
        for index in 0..op.regions(self.cx).len() {
            self.scope = Scope { first, next, depth: outer.depth + 1 };
            self.region(section.as_mut().unwrap_or(input), op.region(self.cx, index))?;
            self.values.truncate(next);
        }
        self.scope = outer;
        section.map_or(Ok(()), |section| section.finish("an operation's regions"))
    }

    fn region(&mut self, input: &mut Input<'a>, region: Region) -> Result {
        let blocks = self.claim(input.unsigned()?, input)?;
        if blocks == 0 {
            return Ok(());
        }
        let values = self.claim(input.unsigned()?, input)?;
        self.values.resize(self.values.len() + values, None);
        for _ in 0..blocks {
            region.add_block(self.cx);
        }
        for index in 0..blocks {
            self.block(input, region.blocks(self.cx)[index], Some(region))?;
        }
        match self.values[self.scope.next..].iter().all(Option::is_none) {
            true => Ok(()),
            false => Err(input.error("a value is used but never defined")),
        }
    }

    fn block(&mut self, input: &mut Input<'a>, block: Block, region: Option<Region>) -> Result {
        let (count, has_arguments) = input.flagged()?;
        if has_arguments {
            self.arguments(input, block)?;
        }
        for _ in 0..count {
            if let (op, Some(is_isolated)) = self.operation(input, block, region)? {
                self.regions(input, op, is_isolated)?;
            }
        }
        Ok(())
    }

    fn arguments(&mut self, input: &mut Input<'a>, block: Block) -> Result {
        for _ in 0..input.count()? {
            let (ty, has_location) = match self.file.version >= since::OPTIONAL_ARGUMENT_LOCATIONS {
                true => input.flagged()?,
                false => (input.unsigned()?, true),
            };
            let ty = self.type_at(ty, input)?;
            let location = if has_location { self.location(input)? } else { Location::UNKNOWN };
            let argument = block.add_argument(self.cx, ty, location);
            self.define(argument, input)?;
        }
        if self.file.version >= since::USE_ORDERS && input.byte()? != 0 {
            for (index, order, at) in use_orders(input, block.arguments(self.cx).len())? {
                self.orders.push((block.argument(self.cx, index), order, at));
            }
        }
        Ok(())
    }

    /// Reads an operation up to its regions. If it has any, this also gives whether they are isolated.
    fn operation(
        &mut self,
        input: &mut Input<'a>,
        block: Block,
        region: Option<Region>,
    ) -> Result<(Operation, Option<bool>)> {
        let number = input.unsigned()?;
        let name = input.picked(&self.file.op_names, number, "operation name")?;
        let parts = input.byte()?;
        let location = self.location(input)?;
        let mut state = OperationState::named(self.cx, name.name, location);
        if parts & has::ATTRIBUTES != 0 {
            self.attributes(input, &mut state)?;
        }
        if parts & has::PROPERTIES != 0 {
            self.properties(input, number, name, &mut state)?;
        }
        let count =
            |input: &mut Input<'a>, part| if parts & part == 0 { Ok(0) } else { input.count() };
        for _ in 0..count(input, has::RESULTS)? {
            let ty = input.unsigned()?;
            state.result_types.push(self.type_at(ty, input)?);
        }
        for _ in 0..count(input, has::OPERANDS)? {
            state.operands.push(self.operand(input)?);
        }
        for _ in 0..count(input, has::SUCCESSORS)? {
            let blocks = region.map_or(&[][..], |region| region.blocks(self.cx));
            state.successors.push(*input.pick(blocks, "block")?);
        }
        let mut orders = Vec::new();
        if parts & has::USE_ORDERS != 0 && self.file.version >= since::USE_ORDERS {
            orders = use_orders(input, state.result_types.len())?;
        }
        let (regions, is_isolated) =
            if parts & has::REGIONS == 0 { (0, false) } else { input.flagged()? };
        for _ in 0..self.claim(regions, input)? {
            state.regions.push(Region::new(self.cx));
        }

        let op = Operation::create_from(self.cx, &mut state);
        op.link(self.cx, block, None);
        for index in 0..state.result_types.len() {
            self.define(op.result(self.cx, index), input)?;
        }
        for (index, order, at) in orders {
            self.orders.push((op.result(self.cx, index), order, at));
        }
        Ok((op, (regions > 0).then_some(is_isolated)))
    }

    fn attributes(&self, input: &mut Input<'a>, state: &mut OperationState) -> Result {
        let mut reader = self.entries(input);
        let entries = reader.attribute_as::<DictionaryAttr>()?.entries(self.cx);
        input.unsigned()?;
        self.file.copy(size_of_val(entries), input)?;
        state.attributes = entries.into();
        Ok(())
    }

    fn properties(
        &self,
        input: &mut Input<'a>,
        number: u64,
        name: &FileOpName,
        state: &mut OperationState,
    ) -> Result {
        let index = input.unsigned()?;
        if let Some(known) = self.file.slots.get((number, index)) {
            state.slots.copy_from_slice(known);
            return Ok(());
        }
        let (cx, data) = (&*self.cx, *input.picked(&self.file.properties, index, "properties")?);
        self.file.copy(data.rest().len(), input)?;
        let start = || Reader::new(cx, self.file, name.dialect, data);
        let op = name.name.as_str(cx);
        if let Some(encoding) = &self.file.dialects[name.dialect].encoding
            && let mut reader = start()
            && name.was_registered
            && encoding.read_properties(state, &mut reader)?
        {
            return reader.input.finish("an operation's properties");
        }
        let mut reader = start();
        match (state.def, name.was_registered) {
            (Some(def), true) => reader.slots(def, &name.slots, &mut state.slots)?,
            (Some(def), false) => properties::from_dictionary(cx, def, reader.attribute()?, state)
                .map_err(|why| data.error(format_args!("invalid properties for op {op}: {why}")))?,
            (None, false) => state.properties = Some(reader.attribute()?),
            (None, true) if self.file.dialects[name.dialect].is_carried => {
                let dialect = self.file.dialects[name.dialect].name;
                let stand_in = self.file.foreign.properties(cx, dialect, index, data.rest());
                state.properties = Some(stand_in);
                return Ok(());
            }
            (None, true) => {
                let message = format_args!(
                    "the properties of '{op}' are laid out by its definition, which is not known here; \
                     give the file as text in generic form"
                );
                return Err(data.error(message).about_unknown(op));
            }
        }
        if !reader.input.is_empty() {
            return Err(
                reader.error(format_args!("'{op}' has more properties than its definition"))
            );
        }
        if state.def.is_some() {
            self.file.slots.get_or_insert_with((number, index), || state.slots[..].into());
        }
        Ok(())
    }

    #[inline]
    fn operand(&mut self, input: &mut Input<'a>) -> Result<Value> {
        let number = input.unsigned()?;
        if let Some(value) = *input.picked(&self.values[self.scope.first..], number, "value")? {
            return Ok(value);
        }
        let placeholder = self.placeholders.add_argument(self.cx, Type::NONE, Location::UNKNOWN);
        Ok(*self.values[self.scope.first + number as usize].insert(placeholder))
    }

    /// Replacing a placeholder at once leaves all uses in the order of the file.
    #[inline]
    fn define(&mut self, value: Value, input: &Input<'_>) -> Result {
        let place = self.values.get_mut(self.scope.next);
        let place =
            place.ok_or_else(|| input.error("a region has more values than it announces"))?;
        self.scope.next += 1;
        if let Some(placeholder) = place.replace(value) {
            placeholder.replace_all_uses_with(self.cx, value);
        }
        Ok(())
    }
}

/// For each use of a value, from the last in the file to the first, its place in MLIR's list, which has the newest first.
struct UseOrder {
    numbers: Vec<u64>,
    /// Whether `numbers` has only the uses that move, each as its place and then itself.
    is_pairs: bool,
}

/// Reads the orders for some of `count` values, each with the value's index and where it is in the file.
fn use_orders<'a>(
    input: &mut Input<'a>,
    count: usize,
) -> Result<Vec<(usize, UseOrder, Input<'a>)>> {
    let listed = if count == 1 { 1 } else { input.count()? };
    let order = |_| {
        let index = if count == 1 { 0 } else { input.unsigned()? };
        let (at, (length, is_pairs)) = (*input, input.flagged()?);
        let numbers =
            (0..input.as_count(length)?).map(|_| input.unsigned()).collect::<Result<_>>()?;
        match index < count as u64 {
            true => Ok((index as usize, UseOrder { numbers, is_pairs }, at)),
            false => Err(at.error(format_args!("there is no value number {index}"))),
        }
    };
    let mut orders: Vec<_> = (0..listed).map(order).collect::<Result<_>>()?;
    orders.sort_by_key(|order| order.0);
    orders.dedup_by_key(|order| order.0);
    Ok(orders)
}

impl UseOrder {
    fn apply(self, cx: &mut Context, value: Value) -> Option<()> {
        let count = value.uses(cx).len() as u64;
        let mut places = self.numbers;
        if self.is_pairs {
            let moved = std::mem::replace(&mut places, (0..count).collect());
            let (pairs, []) = moved.as_chunks() else { return None };
            for &[place, used] in pairs {
                *places.get_mut(usize::try_from(used).ok()?)? = place;
            }
        }
        // Both ends are the other way round here.
        let turned = |place: u64| Some(count.checked_sub(1)?.checked_sub(place)? as usize);
        let places: Vec<_> = places.into_iter().rev().map(turned).collect::<Option<_>>()?;
        value.move_uses(cx, &places)
    }
}
