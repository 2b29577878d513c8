//! Types, values and records as `llvm-tblgen` prints them.

use std::fmt::{self, Display, Formatter, Write};

use super::{FieldData, Kind, Op, RecordId, RecordKind, Store, Type, TypeId, ValueId};

/// What is left to print. An expression can be far deeper than the caller's stack allows, so the
/// printer keeps its own.
#[derive(Clone, Copy)]
enum Piece<'a> {
    Text(&'a str),
    Number(u32),
    Type(TypeId),
    Value(ValueId),
}

/// The text of `item`, or else a start of it that is longer than `limit`.
pub(crate) fn print_up_to(item: impl Display, limit: usize) -> String {
    struct Bounded(String, usize);

    impl Write for Bounded {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            self.0.push_str(text);
            if self.0.len() > self.1 { Err(fmt::Error) } else { Ok(()) }
        }
    }

    let mut out = Bounded(String::new(), limit);
    // The only error is the one that stops the printing.
    _ = write!(out, "{item}");
    out.0
}

/// The text of `item` for a message, cut short if it is long.
pub(crate) fn brief(item: impl Display) -> String {
    const LONGEST: usize = 400;
    let mut text = print_up_to(item, LONGEST);
    if text.len() > LONGEST {
        text.truncate(text.floor_char_boundary(LONGEST));
        text.push_str("...");
        text.shrink_to_fit();
    }
    text
}

impl Store {
    pub fn show(&self, value: ValueId) -> impl Display {
        fmt::from_fn(move |f| self.write_value(value, f))
    }

    pub fn brief(&self, value: ValueId) -> String {
        brief(self.show(value))
    }

    pub fn show_type(&self, ty: TypeId) -> impl Display {
        fmt::from_fn(move |f| self.write_type(ty, f))
    }

    /// A record's name, or the expression that will give it.
    pub fn show_name(&self, id: RecordId) -> impl Display {
        let name = self.record(id).name_value;
        fmt::from_fn(move |f| match (self.name_of(id), self.str(name)) {
            ("", None) => self.write_value(name, f),
            ("", Some(text)) | (text, _) => f.write_str(text),
        })
    }

    pub fn show_record(&self, id: RecordId) -> impl Display {
        fmt::from_fn(move |f| self.write_record(id, f))
    }

    fn write_type(&self, mut ty: TypeId, f: &mut Formatter<'_>) -> fmt::Result {
        let mut lists = 0;
        loop {
            match self.types.get(ty) {
                Type::List(element) => {
                    f.write_str("list<")?;
                    (ty, lists) = (*element, lists + 1);
                    continue;
                }
                Type::Untyped => f.write_str("?")?,
                Type::Bit => f.write_str("bit")?,
                Type::Int => f.write_str("int")?,
                Type::String => f.write_str("string")?,
                Type::Dag => f.write_str("dag")?,
                Type::Bits(width) => write!(f, "bits<{width}>")?,
                Type::Record(classes) => {
                    let names: Vec<_> = classes.iter().map(|&class| self.name_of(class)).collect();
                    match names[..] {
                        [name] => f.write_str(name)?,
                        _ => write!(f, "{{{}}}", names.join(", "))?,
                    }
                }
            }
            return (0..lists).try_for_each(|_| f.write_str(">"));
        }
    }

    fn write_value(&self, value: ValueId, f: &mut Formatter<'_>) -> fmt::Result {
        let mut stack = vec![Piece::Value(value)];
        while let Some(piece) = stack.pop() {
            match piece {
                Piece::Text(text) => f.write_str(text)?,
                Piece::Number(number) => write!(f, "{number}")?,
                Piece::Type(ty) => self.write_type(ty, f)?,
                Piece::Value(value) => match self.kind(value) {
                    Kind::Unset => f.write_str("?")?,
                    Kind::Bit(bit) => f.write_str(if bit { "1" } else { "0" })?,
                    Kind::Int(int) => write!(f, "{int}")?,
                    Kind::Str { text, code: true, .. } => write!(f, "[{{{}}}]", &self.text[text])?,
                    Kind::Str { text, .. } => write!(f, "\"{}\"", &self.text[text])?,
                    Kind::Def(def) => self.show_name(def).fmt(f)?,
                    Kind::Var(name, _) | Kind::Binder(name) | Kind::AnonymousName(name) => {
                        f.write_str(self.symbols.name(name))?;
                    }
                    _ => {
                        let start = stack.len();
                        self.expand(value, &mut stack);
                        stack[start..].reverse();
                    }
                },
            }
        }
        Ok(())
    }

    /// Appends the pieces of a value that has parts.
    fn expand<'a>(&'a self, value: ValueId, out: &mut Vec<Piece<'a>>) {
        use Piece::{Number, Text, Value};
        let parts = self.children(value);
        let comma = |index| Text(if index == 0 { "" } else { ", " });
        let listed = |(index, &part)| [comma(index), Value(part)];
        match self.kind(value) {
            Kind::Bits(..) => {
                out.push(Text("{ "));
                out.extend(parts.iter().rev().enumerate().flat_map(listed));
                out.push(Text(" }"));
            }
            Kind::List(_) => {
                out.push(Text("["));
                out.extend(parts.iter().enumerate().flat_map(listed));
                out.push(Text("]"));
            }
            Kind::Dag(..) => {
                for (index, entry) in parts.chunks_exact(2).enumerate() {
                    out.extend([Text(["(", " ", ", "][index.min(2)]), Value(entry[0])]);
                    if let Some(name) = self.str(entry[1]) {
                        out.extend([Text(":$"), Text(name)]);
                    }
                }
                out.push(Text(")"));
            }
            Kind::BitOf(of, index) => out.extend([Value(of), Text("{"), Number(index), Text("}")]),
            Kind::FieldOf(of, name) => {
                out.extend([Value(of), Text("."), Text(self.symbols.name(name))]);
            }
            Kind::Instance { call, .. } => {
                let call = &self.calls[call as usize];
                out.extend([Text(self.name_of(call.class)), Text("<")]);
                for (index, (slot, &arg)) in call.slots.iter().zip(parts).enumerate() {
                    out.push(comma(index));
                    if slot.by_name {
                        let name = self.record(call.class).params[slot.param as usize].qualified;
                        out.extend([Text("\""), Text(self.symbols.name(name)), Text("\"")]);
                    } else {
                        out.push(Number(slot.param));
                    }
                    out.extend([Text(": "), Value(arg)]);
                }
                out.push(Text(">"));
            }
            Kind::Op { op: Op::Element | Op::Slice, .. } => {
                out.extend([Value(parts[0]), Text("["), Value(parts[1]), Text("]")]);
            }
            Kind::Op { op: Op::Between, .. } => {
                out.extend([Value(parts[0]), Text("..."), Value(parts[1])]);
            }
            Kind::Op { op, site, .. } => {
                out.extend([Text("!"), Text(op.name())]);
                let shown_type = match op {
                    Op::Cast | Op::GetDagArg => Some(self.ty(value)),
                    Op::IsA | Op::Exists | Op::Instances => Some(self.sites[site as usize].tested),
                    _ => None,
                };
                if let Some(ty) = shown_type {
                    out.extend([Text("<"), Piece::Type(ty), Text(">")]);
                }
                out.push(Text("("));
                for (index, &part) in parts.iter().enumerate() {
                    let is_case_value = op == Op::Cond && index % 2 == 1;
                    out.push(if is_case_value { Text(": ") } else { comma(index) });
                    out.push(Value(part));
                }
                out.push(Text(")"));
            }
            _ => unreachable!("a leaf has no parts"),
        }
    }

    fn write_record(&self, id: RecordId, f: &mut Formatter<'_>) -> fmt::Result {
        let record = self.record(id);
        write!(f, "{}", self.show_name(id))?;
        if record.kind == RecordKind::Class && !record.params.is_empty() {
            for (index, param) in record.params.iter().enumerate() {
                f.write_str(if index == 0 { "<" } else { ", " })?;
                self.write_binding(param.ty, self.symbols.name(param.qualified), param.default, f)?;
            }
            f.write_str(">")?;
        }
        f.write_str(" {")?;
        if !record.ancestors.is_empty() {
            f.write_str("\t//")?;
            for &class in &record.ancestors {
                write!(f, " {}", self.name_of(class))?;
            }
        }
        f.write_str("\n")?;
        let with =
            |keyword| record.fields.iter().filter(move |field| field.has_keyword() == keyword);
        for field @ &FieldData { name, ty, value, .. } in with(true).chain(with(false)) {
            f.write_str(if field.has_keyword() { "  field " } else { "  " })?;
            self.write_binding(ty, self.symbols.name(name), value, f)?;
            f.write_str(";\n")?;
        }
        f.write_str("}\n")
    }

    fn write_binding(
        &self,
        ty: TypeId,
        name: &str,
        value: ValueId,
        f: &mut Formatter<'_>,
    ) -> fmt::Result {
        match self.kind(value) {
            Kind::Str { code: true, .. } => f.write_str("code")?,
            _ => self.write_type(ty, f)?,
        }
        write!(f, " {name} = {}", self.show(value))
    }
}
