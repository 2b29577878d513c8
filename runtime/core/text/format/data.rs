//! Runs the format of a type or an attribute, in both directions.

use smallvec::{SmallVec, smallvec};

use super::directive::{self, FieldList, Item};
use super::{DataStep, Entry, Part, codec};
use crate::attributes::{ArrayAttr, TypeAttr};
use crate::def::codec::satisfies;
use crate::def::{Codec, DataDef, ParamDef, Params, param_default};
use crate::text::{Parser, Printer};
use crate::{Attribute, Context, Result, Type};

type Buffer = SmallVec<[Option<Attribute>; 8]>;

impl DataDef {
    /// Reads what follows a type's mnemonic.
    pub(crate) fn parse_type(&'static self, p: &mut Parser<'_>) -> Result<Type> {
        let wrapped = self.parse(p, None, |cx, params| {
            TypeAttr::new(cx, Type::of_def(cx, self, params)).into()
        })?;
        Ok(wrapped.cast::<TypeAttr>(p.cx()).expect("a type's parser gives a type").value(p.cx()))
    }

    /// Reads what follows an attribute's mnemonic. `ty` is its trailing type, or the one expected of it.
    pub(crate) fn parse_attribute(
        &'static self,
        p: &mut Parser<'_>,
        ty: Option<Type>,
    ) -> Result<Attribute> {
        self.parse(p, ty, |cx, params| Attribute::of_def(cx, self, params))
    }

    fn parse(
        &self,
        p: &mut Parser<'_>,
        ty: Option<Type>,
        make: impl Fn(&Context, &Params) -> Attribute,
    ) -> Result<Attribute> {
        let start = p.offset();
        let mut params: Buffer = smallvec![None; self.params.len()];
        match (self.code.syntax, &self.format) {
            (Some(hook), _) => {
                let parsed = (hook.parse)(p)?;
                params = params_of(p.cx(), parsed).into();
            }
            (None, Some(steps)) => Reader { def: self, params: &mut params }.steps(p, steps)?,
            (None, None) => {
                return Err(p.error(format_args!("the syntax of '{self:?}' is not known")));
            }
        }
        let cx = p.cx();
        if let Some(index) = self.self_type {
            let fallback = || params[index].or_else(|| param_default(&self.params[index], cx));
            let own = ty.map(|ty| TypeAttr::new(cx, ty).into()).or_else(fallback);
            params[index] = own.or(Some(TypeAttr::new(cx, Type::NONE).into()));
        }
        self.fill_defaults(cx, &mut params);
        let own = self.typed_by.and_then(|index| params[index]?.cast::<TypeAttr>(cx));
        if let Some((given, own)) =
            ty.zip(own.map(|own| own.value(cx))).filter(|(given, own)| given != own)
        {
            let (given, own) = (given.display(cx), own.display(cx));
            let message = format!(
                "attribute type different than expected: expected '{given}', but got '{own}'"
            );
            return Err(p.syntax_error_at(start, message));
        }
        let data = make(cx, &params);
        self.check(cx, data, &params)
            .map(|()| data)
            .map_err(|message| p.syntax_error_at(start, message))
    }

    /// The name of a parameter that is not of the class that its C++ type names.
    pub(crate) fn misfit(&self, cx: &Context, params: &Params) -> Option<&'static str> {
        let mut given =
            self.params.iter().zip(params).filter_map(|(def, &value)| Some((def, value?)));
        given.find(|&(def, value)| !has_class(def, cx, value)).map(|(def, _)| def.name)
    }

    /// Writes what follows a type's mnemonic.
    pub(crate) fn print_type(&self, ty: Type, p: &mut Printer<'_>) {
        match (self.code.syntax, &self.format) {
            (None, Some(steps)) => self.print(p, ty.data(p.cx()).map_or(&[], |data| data.1), steps),
            _ => self.print_attribute(TypeAttr::new(p.cx(), ty).into(), p),
        }
    }

    /// Writes what follows an attribute's mnemonic.
    pub(crate) fn print_attribute(&self, attribute: Attribute, p: &mut Printer<'_>) {
        match (self.code.syntax, &self.format) {
            (Some(hook), _) => (hook.print)(attribute, p),
            (None, Some(steps)) => self.print(p, params_of(p.cx(), attribute), steps),
            (None, None) => {}
        }
    }

    fn print(&self, p: &mut Printer<'_>, params: &Params, steps: &[DataStep]) {
        let cx = p.cx();
        let is_set = |&index: &usize| is_set(&self.params[index], cx, params[index]);
        let is_hook = |step: &DataStep| matches!(step, DataStep::Entry(Entry::Custom(_)));
        p.steps(steps, is_hook, |p, step| match step {
            DataStep::Literal(text) => p.text(text),
            DataStep::Space => p.text(" "),
            DataStep::Newline => p.newline(),
            DataStep::Entry(entry) => self.print_entry(p, params, entry),
            DataStep::Params(entries) => self.print_positional(p, params, entries),
            DataStep::Struct(entries) => {
                let present = entries.iter().filter(|entry| is_set(&entry.index()));
                p.comma_separated(present, |p, entry| {
                    p.text(self.params[entry.index()].name);
                    p.text(" = ");
                    self.print_entry(p, params, entry);
                });
            }
            DataStep::Group(group) => {
                let is_taken = group.anchors.iter().any(is_set) != group.inverted;
                self.print(p, params, if is_taken { &group.steps } else { &group.otherwise });
            }
            DataStep::SpaceIf(indices) => {
                if indices.iter().any(is_set) {
                    p.text(" ");
                }
            }
        });
    }

    /// A default is written if a later parameter is, which would otherwise be read in its place.
    fn print_positional(&self, p: &mut Printer<'_>, params: &Params, entries: &[Entry]) {
        let cx = p.cx();
        let is_set = |entry: &Entry| is_set(&self.params[entry.index()], cx, params[entry.index()]);
        let end = entries.iter().rposition(is_set).map_or(0, |last| last + 1);
        let written = entries[..end].iter().filter_map(|entry| {
            let value = params[entry.index()]?;
            let is_list = matches!(entry, Entry::Param(_, Codec::List(_)));
            let has_no_text = is_list && value == *ArrayAttr::new(cx, &[]);
            (is_set(entry) || !has_no_text).then_some((entry, value))
        });
        p.comma_separated(written, |p, (entry, value)| match entry {
            Entry::Param(_, codec) => codec::print(codec, p, value),
            Entry::Custom(_) => self.print_entry(p, params, entry),
        });
    }

    fn print_entry(&self, p: &mut Printer<'_>, params: &Params, entry: &Entry) {
        match *entry {
            Entry::Custom(ref custom) => directive::print(
                custom,
                p,
                fields(params, &custom.outputs),
                fields(params, &custom.inputs),
            ),
            Entry::Param(index, ref codec) => {
                if let Some(value) =
                    params[index].filter(|&it| is_set(&self.params[index], p.cx(), Some(it)))
                {
                    codec::print(codec, p, value);
                }
            }
        }
    }

    /// Whether the next token is the one that this def's format starts with.
    pub(in crate::text::format) fn is_next(&self, p: &Parser<'_>) -> bool {
        match self.format.as_deref().filter(|_| self.code.syntax.is_none()) {
            Some([DataStep::Literal(first), ..]) => p.at(first.trim_ascii_start()),
            Some([DataStep::Space, DataStep::Entry(Entry::Param(_, codec)), ..]) => {
                // A def may start with itself.
                let first = std::iter::successors(Some(codec), |codec| codec.inner()).last();
                !matches!(first, Some(Codec::Stripped(_) | Codec::StrippedType(_)))
                    && codec::is_next(codec, p)
            }
            _ => p.at("<"),
        }
    }
}

/// The parameters of an attribute, or of the type that it wraps.
fn params_of(cx: &Context, data: Attribute) -> &Params {
    let found = data.cast::<TypeAttr>(cx).map_or_else(|| data.data(cx), |ty| ty.value(cx).data(cx));
    found.map_or(&[], |(_, params)| params)
}

fn fields(params: &Params, parts: &[Part]) -> FieldList {
    let mut list = FieldList::default();
    for part in parts {
        list.push(match *part {
            Part::Slot(index) => params[index].map(Item::Attribute),
            Part::Text(text) => Some(Item::Text(text)),
            _ => None,
        });
    }
    list
}

fn is_set(param: &ParamDef, cx: &Context, value: Option<Attribute>) -> bool {
    value.is_some() && value != param_default(param, cx)
}

/// Whether `value`, or each of its elements if it is a list, is of the class that the parameter's C++ type names.
fn has_class(param: &ParamDef, cx: &Context, value: Attribute) -> bool {
    let Some(class) = param.class else { return true };
    match (&param.codec, value.cast::<ArrayAttr>(cx)) {
        (Codec::List(item), Some(list)) => {
            list.values(cx).iter().all(|&value| satisfies(item, cx, value, class))
        }
        (codec, _) => satisfies(codec, cx, value, class),
    }
}

struct Reader<'r> {
    def: &'r DataDef,
    params: &'r mut Params,
}

impl Reader<'_> {
    fn steps(&mut self, p: &mut Parser<'_>, steps: &[DataStep]) -> Result {
        steps.iter().try_for_each(|step| self.step(p, step))
    }

    fn step(&mut self, p: &mut Parser<'_>, step: &DataStep) -> Result {
        match step {
            DataStep::Literal(text) => p.expect(text.trim_ascii_start()),
            DataStep::Space | DataStep::SpaceIf(_) | DataStep::Newline => Ok(()),
            DataStep::Entry(entry) => self.entry(p, entry, self.is_optional(entry)),
            DataStep::Params(entries) => self.positional(p, entries),
            DataStep::Struct(entries) => self.named(p, entries),
            DataStep::Group(group) => {
                let is_blank = |step: &&DataStep| {
                    matches!(step, DataStep::Space | DataStep::SpaceIf(_) | DataStep::Newline)
                };
                let mut steps = group.steps.iter().skip_while(is_blank);
                let start = p.offset();
                match steps.next() {
                    Some(DataStep::Literal(text)) => drop(p.eat(text.trim_ascii_start())),
                    Some(DataStep::Entry(entry)) => self.entry(p, entry, true)?,
                    Some(first) => self.step(p, first)?,
                    None => {}
                }
                if p.offset() == start {
                    self.steps(p, &group.otherwise)
                } else {
                    self.steps(p, &group.steps[group.steps.len() - steps.count()..])
                }
            }
        }
    }

    fn is_optional(&self, entry: &Entry) -> bool {
        self.def.params.get(entry.index()).is_some_and(|param| param.optional)
    }

    fn entry(&mut self, p: &mut Parser<'_>, entry: &Entry, optional: bool) -> Result {
        let (def, codec) = match entry {
            Entry::Param(index, codec) => (&self.def.params[*index], codec),
            Entry::Custom(custom) => {
                let mut parsed = directive::parse(custom, p, fields(self.params, &custom.inputs))?;
                for part in &custom.outputs {
                    if let Part::Slot(index) = *part {
                        self.params[index] = parsed.one();
                    }
                }
                return Ok(());
            }
        };
        let start = p.offset();
        let parsed = if optional {
            codec::parse_optional(codec, p, def.name)
        } else {
            codec::parse(codec, p, def.name).map(Some)
        };
        let checked = parsed.and_then(|value| match value {
            Some(value) if !has_class(def, p.cx(), value) => {
                let kind = if codec.is_type() { "type" } else { "attribute" };
                Err(p.error_at(start, format_args!("invalid kind of {kind} specified")))
            }
            _ => Ok(value),
        });
        self.params[entry.index()] = checked.map_err(|error| {
            let (owner, name, class) = (self.def.record, def.name, def.cpp_type);
            error.followed_by(p.error(format_args!(
                "failed to parse {owner} parameter '{name}' which is to be a `{class}`"
            )))
        })?;
        Ok(())
    }

    fn positional(&mut self, p: &mut Parser<'_>, entries: &[Entry]) -> Result {
        for (position, entry) in entries.iter().enumerate() {
            let (start, rest) = (p.offset(), &entries[position + 1..]);
            self.entry(p, entry, self.is_optional(entry))?;
            if rest.is_empty() || p.offset() == start {
                continue;
            } else if !rest.iter().all(|entry| self.is_optional(entry)) {
                p.expect(",")?;
            } else if !p.eat(",") {
                break;
            }
        }
        Ok(())
    }

    fn named(&mut self, p: &mut Parser<'_>, entries: &[Entry]) -> Result {
        let required = entries.iter().filter(|entry| !self.is_optional(entry)).count();
        let mut left: SmallVec<[&Entry; 8]> = entries.iter().collect();
        if required == 0 && p.peek_keyword().is_none() {
            return Ok(());
        }
        loop {
            let key = p.keyword().map_err(|error| {
                error.followed_by(p.error("expected a parameter name in struct"))
            })?;
            p.expect("=")?;
            let Some(position) =
                left.iter().position(|entry| self.def.params[entry.index()].name == key)
            else {
                return Err(
                    p.error(format_args!("duplicate or unknown struct parameter name: {key}"))
                );
            };
            self.entry(p, left.remove(position), false)?;
            // With no optional parameter the length is known, so a comma may follow the struct.
            match required == entries.len() {
                true if left.is_empty() => break,
                true => p.expect(",")?,
                false if p.eat(",") => {}
                false => break,
            }
        }
        match left.iter().find(|entry| !self.is_optional(entry)) {
            Some(entry) => Err(p.error(format_args!(
                "struct is missing required parameter: {}",
                self.def.params[entry.index()].name
            ))),
            None => Ok(()),
        }
    }
}
