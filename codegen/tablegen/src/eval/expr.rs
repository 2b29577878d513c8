//! Expressions other than bang operators: literals, names, suffixes and pasting.

use smallvec::SmallVec;

use super::arguments::Arguments;
use super::{Evaluator, Result, Values, error};
use crate::escapes::escaped;
use crate::store::{Call, Kind, Op, Origin, RecordKind, Symbol, TypeId, ValueId};
use crate::syntax::{Children, Rule, Syntax};
use crate::{Span, limits};

/// What an identifier means if it is not a local name.
#[derive(Clone, Copy, PartialEq)]
enum Mode {
    /// A def or a global variable.
    Value,
    /// Its own spelling, as in a def's name and after `#`.
    Name,
}

impl Evaluator<'_> {
    /// Evaluates a value. `expected` gives an empty list its type and makes errors earlier, but
    /// the result is not cast to it.
    pub(super) fn value(&mut self, node: Syntax<'_>, expected: Option<TypeId>) -> Result<ValueId> {
        self.pasted(node, expected, Mode::Value)
    }

    pub(super) fn name(&mut self, node: Syntax<'_>) -> Result<ValueId> {
        self.pasted(node, Some(TypeId::STRING), Mode::Name)
    }

    fn pasted(
        &mut self,
        node: Syntax<'_>,
        expected: Option<TypeId>,
        mode: Mode,
    ) -> Result<ValueId> {
        let mut parts = node.parts();
        let first = self.suffixed(&mut parts, expected, mode)?;
        if parts.is_empty() { self.allow(first) } else { self.paste(first, parts, expected) }
    }

    /// `#` joins lists, or else strings, and groups to the right.
    fn paste(
        &mut self,
        mut last: ValueId,
        pastes: Children<'_>,
        mut expected: Option<TypeId>,
    ) -> Result<ValueId> {
        let mut earlier = SmallVec::<[(Op, ValueId, Span); 8]>::new();
        for paste in pastes {
            let (span, mut parts) = (paste.first_token(), paste.children());
            if last == ValueId::UNSET {
                return Err(error(span, "LHS of paste is not typed!"));
            }
            let is_list = self.store.types.is_list(self.store.ty(last));
            if is_list && parts.is_empty() {
                break;
            }
            earlier.push((if is_list { Op::ListConcat } else { Op::StrConcat }, last, span));
            expected = expected.filter(|_| is_list);
            last = match parts.is_empty() {
                true => ValueId::EMPTY_STRING,
                false if is_list => self.suffixed(&mut parts, expected, Mode::Value)?,
                false => self.suffixed(&mut parts, expected, Mode::Name)?,
            };
        }
        for run in earlier.chunk_by(|a, b| a.0 == b.0).rev() {
            let (op, _, span) = run[run.len() - 1];
            if op == Op::StrConcat && last == ValueId::UNSET {
                return Err(error(span, "RHS of paste is not typed!"));
            }
            let mut operands = Values::new();
            for &(_, value, span) in run.iter().chain(&[(op, last, span)]) {
                operands.push(if op == Op::StrConcat {
                    self.stringify(value, span)?
                } else {
                    value
                });
            }
            last = self.chain(span, op, None, &operands)?;
        }
        Ok(last)
    }

    fn stringify(&mut self, value: ValueId, span: Span) -> Result<ValueId> {
        match self.store.ty(value) {
            TypeId::STRING => Ok(value),
            _ => self.apply_at(span, Op::Cast, TypeId::STRING, &[value]),
        }
    }

    /// Takes a simple value and its suffixes from `parts`.
    fn suffixed(
        &mut self,
        parts: &mut Children<'_>,
        expected: Option<TypeId>,
        mode: Mode,
    ) -> Result<ValueId> {
        let node = parts.expect();
        let mut value = match node.rule() {
            Rule::identifier => match parts.eat(Rule::arguments) {
                Some(arguments) => self.instance(node, arguments)?,
                None => self.reference(node, mode)?,
            },
            Rule::string => self.adjacent_strings(node, parts)?,
            Rule::code => {
                let text = node.text();
                let text = self.store.text.add(&text[2..text.len() - 2]);
                self.store.string_from(text, true, Origin::Literal(node.span().start + 2))
            }
            Rule::operation => self.operation(node, expected)?,
            Rule::list => self.list(node, expected)?,
            Rule::dag => self.dag(node)?,
            Rule::bits => self.bits(node)?,
            Rule::integer => self.number(node)?,
            _ => ValueId::UNSET,
        };
        while !parts.is_empty() {
            value = if let Some(access) = parts.eat(Rule::field_access) {
                self.access(value, access.first())?
            } else if let Some(slice) = parts.eat(Rule::slice) {
                self.select_elements(value, node, slice)?
            } else if let Some(ranges) = parts.eat(Rule::bit_ranges) {
                self.select_bits(value, ranges)?
            } else {
                break;
            };
            self.allow(value)?;
        }
        Ok(value)
    }

    fn reference(&mut self, node: Syntax<'_>, mode: Mode) -> Result<ValueId> {
        let (text, span) = (node.text(), node.span());
        let name = self.store.symbols.intern(text);
        if name.is_reserved() {
            return match name {
                Symbol::TRUE | Symbol::FALSE => Ok(self.store.int((name == Symbol::TRUE).into())),
                _ => {
                    Err(error(span, format!("expected a value, found the reserved word '{text}'")))
                }
            };
        }
        self.spend(self.scopes.len() / 4)?;
        if let Some(value) = self.local(name, span) {
            return Ok(value);
        }
        if mode == Mode::Name {
            return Ok(self.store.string(text, Origin::Literal(span.start)));
        }
        if let Some(value) = self.global(name) {
            self.note_global(node, name);
            return Ok(value);
        }
        // A def can name itself. It is looked up when it is finished.
        if let Some(def) = self.record.filter(|_| self.multiclass.is_none()) {
            let record = self.store.record(def);
            if record.kind == RecordKind::Def && self.store.str(record.name_value) == Some(text) {
                let own_name = record.name_value;
                self.note_record(node, def);
                let ty = self.store.type_of_def(def);
                return self.apply_at(span, Op::Cast, ty, &[own_name]);
            }
        }
        let error = error(span, format!("Variable not defined: '{text}'"));
        Err(match self.store.symbols.meanings(name).class {
            Some(_) => {
                let note =
                    format!("'{text}' is a class; an instance of it is written '{text}<...>'");
                error.with_note(None, note).into()
            }
            None => {
                let globals = self
                    .store
                    .symbols
                    .names(|meanings| meanings.def.is_some() || meanings.global.is_some());
                let params =
                    self.record.iter().flat_map(|&record| self.store.record(record).params.iter());
                let params = params.map(|param| self.store.symbols.name(param.name));
                let fields = self.record.iter().flat_map(|&record| self.field_names(record));
                self.suggest(error, text, params.chain(fields).chain(globals))
            }
        })
    }

    fn instance(&mut self, name: Syntax<'_>, arguments: Syntax<'_>) -> Result<ValueId> {
        let symbol = self.identifier(name)?;
        let Some(class) = self.store.symbols.meanings(symbol).class else {
            let error = error(name.span(), format!("Expected a class name, got '{}'", name.text()));
            let classes = self.store.symbols.names(|meanings| meanings.class.is_some());
            return Err(self.suggest(error, name.text(), classes));
        };
        self.note_record(name, class);
        let Arguments { slots, values } = self.arguments(class, name, Some(arguments))?;
        let span = Span { end: arguments.span().end, ..name.span() };
        self.store.calls.push(Call { span, class, recursive: self.record == Some(class), slots });
        self.call(self.store.calls.len() as u32 - 1, &values, self.record)
    }

    fn access(&mut self, record: ValueId, field: Syntax<'_>) -> Result<ValueId> {
        let name = self.identifier(field)?;
        let Some(ty) = self.store.field_type(record, name) else {
            let (name, record) = (field.text(), self.store.brief(record));
            let message = format!("Cannot access field '{name}' of value '{record}'");
            return Err(error(field.span(), message));
        };
        if self.mentions.is_some()
            && let Some(owner) = self.store.field_owner(record, name)
        {
            self.note_field(field.span(), owner, name);
        }
        self.field_of(record, name, ty, self.context())
    }

    pub(super) fn integer(&self, node: Syntax<'_>) -> Result<i64> {
        let text = node.text();
        // A number without a minus may use all 64 bits.
        let int = match text.split_at_checked(2) {
            Some(("0x", digits)) => u64::from_str_radix(digits, 16).map(u64::cast_signed),
            Some(("0b", digits)) => u64::from_str_radix(digits, 2).map(u64::cast_signed),
            _ if text.starts_with('-') => text.parse(),
            _ => text.parse().map(u64::cast_signed),
        };
        int.map_err(|_| error(node.span(), "number out of range"))
    }

    /// A binary literal is as many bits as it has digits, and any other is an `int`.
    fn number(&mut self, node: Syntax<'_>) -> Result<ValueId> {
        let int = self.integer(node)?;
        let Some(digits) = node.text().strip_prefix("0b") else { return Ok(self.store.int(int)) };
        self.within(digits.len(), limits::BITS, "the number of bits")?;
        let bits: Vec<_> = digits.bytes().rev().map(|digit| ValueId::bit(digit == b'1')).collect();
        Ok(self.store.bits(&bits))
    }

    fn adjacent_strings(&mut self, first: Syntax<'_>, parts: &mut Children<'_>) -> Result<ValueId> {
        let quoted = first.text();
        if parts.is_empty() && memchr::memchr(b'\\', quoted.as_bytes()).is_none() {
            let origin = Origin::Literal(first.span().start + 1);
            return Ok(self.store.string(&quoted[1..quoted.len() - 1], origin));
        }
        let mut pieces = Values::new();
        let mut next = Some(first);
        while let Some(node) = next {
            let (quoted, mut offset) = (node.text(), node.span().start + 1);
            let mut rest = &quoted[1..quoted.len() - 1];
            // An escape is a piece of its own, so that every piece lies in the source as it is.
            while let Some(at) = memchr::memchr(b'\\', rest.as_bytes()) {
                let character = escaped(rest.as_bytes()[at + 1]);
                pieces.push(self.store.string(&rest[..at], Origin::Literal(offset)));
                pieces.push(self.store.string(character, Origin::Literal(offset + at as u32)));
                (rest, offset) = (&rest[at + 2..], offset + at as u32 + 2);
                self.spend(2)?;
            }
            pieces.push(self.store.string(rest, Origin::Literal(offset)));
            next = parts.eat(Rule::string);
        }
        if let [whole] = pieces[..] {
            return Ok(whole);
        }
        let pieces = self.store.list_of(TypeId::STRING, &pieces);
        Ok(self.join(pieces, ValueId::EMPTY_STRING)?.expect("every piece is a string"))
    }

    fn bits(&mut self, node: Syntax<'_>) -> Result<ValueId> {
        let values =
            node.children().map(|part| self.value(part, None)).collect::<Result<Values>>()?;
        let mut bits = Vec::new();
        for (index, value) in values.into_iter().enumerate() {
            let spliced = matches!(self.store.kind(value), Kind::Bits(..) | Kind::Var(..));
            if let Some(width) = self.store.types.width(self.store.ty(value)).filter(|_| spliced) {
                bits.extend((0..width).rev().map(|index| self.store.bit_of(value, index)));
            } else if let Some(bit) = self.store.cast(value, TypeId::BIT) {
                bits.push(bit);
            } else {
                let value = self.store.brief(value);
                let message = format!("Element #{index} ({value}) is not convertable to a bit");
                return Err(error(node.span(), message));
            }
            self.within(bits.len(), limits::BITS, "the number of bits")?;
        }
        self.spend(bits.len())?;
        bits.reverse();
        Ok(self.store.bits(&bits))
    }

    fn list(&mut self, node: Syntax<'_>, expected: Option<TypeId>) -> Result<ValueId> {
        let wanted = expected.and_then(|ty| self.store.types.element(ty));
        if let (Some(ty), None) = (expected, wanted) {
            let message = format!("Encountered a list when expecting a {}", self.type_name(ty));
            return Err(self.late_error(node, node.after_first_token(), message));
        }
        let (mut items, mut written) = (Values::new(), None);
        for part in node.children() {
            match part.rule() {
                Rule::type_suffix => written = Some(self.ty(part.first())?),
                _ => items.push(self.value(part, wanted)?),
            }
        }

        let incompatible =
            |this: &Self| this.error_after(node, "Incompatible types in list elements");
        let mut found = None;
        for &item in items.iter().filter(|&&item| item != ValueId::UNSET) {
            let ty = self.store.ty(item);
            if found != Some(ty) {
                let common = self.store.common_type(found.unwrap_or(ty), ty);
                self.spend(0)?;
                found = Some(common.ok_or_else(|| incompatible(self))?);
            }
        }
        if found.zip(written).is_some_and(|(found, written)| !self.store.converts(found, written)) {
            return Err(incompatible(self));
        }
        let Some(element) = written.or(found).or(wanted) else {
            return Err(self.error_after(node, "No type for list"));
        };
        if let Some(wanted) = wanted.filter(|&wanted| !self.store.converts(element, wanted)) {
            let (element, wanted) = (self.type_name(element), self.type_name(wanted));
            let message = format!(
                "Element type mismatch for list: element type '{element}' not convertible to \
                 '{wanted}'"
            );
            return Err(self.error_after(node, message));
        }
        self.allow_list(items.len())?;
        Ok(self.store.list_of(element, &items))
    }

    fn dag(&mut self, node: Syntax<'_>) -> Result<ValueId> {
        let operator = node.first().parts().expect();
        let can_be_operator = match operator.rule() {
            Rule::identifier => !matches!(operator.text(), "true" | "false"),
            Rule::unset | Rule::list => true,
            Rule::operation => matches!(operator.first().text(), "!cast" | "!getdagop"),
            _ => false,
        };
        if !can_be_operator {
            let message = "expected identifier or list of value types in dag init";
            return Err(error(operator.span(), message));
        }
        let (mut entries, mut parts) = (Values::new(), node.children());
        while let Some(part) = parts.next() {
            let (value, name) = match part.rule() {
                Rule::variable => (ValueId::UNSET, Some(part)),
                _ => (self.value(part, None)?, parts.eat(Rule::label)),
            };
            let name = name.map_or(ValueId::UNSET, |name| {
                self.store.string(&name.text()[1..], Origin::Literal(name.span().start + 1))
            });
            entries.extend_from_slice(&[value, name]);
        }
        let site = self.site(operator.span());
        Ok(self.store.written_dag(&entries, site))
    }
}
