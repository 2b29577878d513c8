//! The text of a list of indices.

use super::{Delimiter, Operand, Parser, Printer};
use crate::indices::Mixed;
use crate::types::ShapedType;
use crate::{Result, Type};

/// What MLIR's `custom<DynamicIndexList>` reads and writes: `[4, %n]`, `(%n : i32, 4)` or `[[4], %n]`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct DynamicIndexList {
    /// The operands.
    pub values: Vec<Operand>,
    /// The numbers, with [`ShapedType::DYNAMIC`] in the place of each operand.
    pub numbers: Vec<i64>,
    /// For each number, whether it has brackets of its own, as a scalable size does. If this is empty, none has.
    pub scalable: Vec<bool>,
    /// The type of each operand, or none if they are not spelled.
    pub types: Vec<Type>,
}

impl From<&[Mixed]> for DynamicIndexList {
    fn from(list: &[Mixed]) -> Self {
        let (numbers, values) = Mixed::split(list);
        Self { values: values.iter().map(Operand::from).collect(), numbers, ..Self::default() }
    }
}

impl DynamicIndexList {
    /// The list of these operands and numbers, with no types and nothing scalable.
    pub fn new(values: &[Operand], numbers: &[i64]) -> Self {
        Self { values: values.to_vec(), numbers: numbers.to_vec(), ..Self::default() }
    }

    /// Reads a list of numbers and operands. MLIR's usual `delimiter` is [`Delimiter::Square`].
    pub fn parse(p: &mut Parser<'_>, delimiter: Delimiter) -> Result<Self> {
        Self::parse_with(p, delimiter, false, false)
    }

    /// Like [`Self::parse`]. If `typed`, each operand is followed by its type. If `scalable`, an entry may be so.
    pub fn parse_with(
        p: &mut Parser<'_>,
        delimiter: Delimiter,
        typed: bool,
        scalable: bool,
    ) -> Result<Self> {
        let mut list = Self::default();
        let read = p.each_in_list(delimiter, " in dynamic index list", |p| {
            let is_scalable = scalable && p.eat("[");
            list.scalable.extend(scalable.then_some(is_scalable));
            if let Some(operand) = p.optional_operand()? {
                list.values.push(operand);
                list.numbers.push(ShapedType::DYNAMIC);
                list.types.extend(typed.then(|| p.colon_type()).transpose()?);
            } else {
                let start = p.offset();
                match p.integer()? {
                    ShapedType::DYNAMIC => return Err(p.error_at(start, "integer value too large")),
                    number => list.numbers.push(number),
                }
            }
            if is_scalable { p.expect("]") } else { Ok(()) }
        });
        let wanted = || p.error_at(p.name_offset(), "expected SSA value or integer");
        read.map(|()| list).map_err(|error| error.followed_by(wanted()))
    }

    /// The indices of a list that has just been read, whose operands are of type `index` unless it says otherwise.
    pub fn resolve(&self, p: &mut Parser<'_>) -> Result<Vec<Mixed>> {
        let types = self.types.iter().copied().chain(std::iter::repeat(Type::INDEX));
        let values = self.values.iter().zip(types).map(|(&operand, ty)| p.resolve(operand, ty));
        Ok(Mixed::join(&self.numbers, &values.collect::<Result<Vec<_>>>()?))
    }

    /// Writes the list.
    pub fn print(&self, p: &mut Printer<'_>, delimiter: Delimiter) {
        let (open, close) = delimiter.brackets().unwrap_or_default();
        let (mut values, mut types) = (self.values.iter(), self.types.iter());
        p.text(open);
        p.comma_separated(self.numbers.iter().enumerate(), |p, (position, &number)| {
            let is_scalable = self.scalable.get(position) == Some(&true);
            p.text(if is_scalable { "[" } else { "" });
            match (number == ShapedType::DYNAMIC).then(|| values.next()).flatten() {
                None => p.display(number),
                Some(value) => {
                    p.operand(value);
                    if let Some(&ty) = types.next() {
                        p.text(" : ");
                        p.ty(ty);
                    }
                }
            }
            p.text(if is_scalable { "]" } else { "" });
        });
        p.text(close);
    }
}
