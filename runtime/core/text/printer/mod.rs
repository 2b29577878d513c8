//! The printer's state, and single tokens.

mod names;
mod operations;
mod regions;
mod spread;

use std::fmt::{Display, Write};

pub use self::regions::RegionOptions;
use super::{PrintOptions, builtin};
use crate::lexer::is_bare_identifier;
use crate::types::FunctionType;
use crate::{Context, Type};

/// Writes MLIR text, for the syntax of operations, types and attributes.
///
/// It adds no spaces of its own, except where a method says so.
pub struct Printer<'a> {
    pub(crate) cx: &'a Context,
    pub(crate) out: String,
    pub(crate) options: PrintOptions,
    indent: usize,
    default_dialect: &'static str,
    names: names::Names,
    pub(crate) builtin: builtin::PrinterState,
    /// The recursive types and attributes whose contents are open.
    pub(super) enclosing: Vec<crate::Attribute>,
}

impl<'a> Printer<'a> {
    pub(crate) fn new(cx: &'a Context, options: PrintOptions) -> Self {
        Self {
            cx,
            out: String::new(),
            options,
            indent: 0,
            default_dialect: "builtin",
            names: Default::default(),
            builtin: Default::default(),
            enclosing: Vec::new(),
        }
    }

    /// What `print` writes, with no aliases.
    pub(crate) fn render(cx: &'a Context, print: impl FnOnce(&mut Self)) -> String {
        let mut printer = Self::new(cx, PrintOptions::new().local_scope(true));
        print(&mut printer);
        printer.out
    }

    /// The context of what is printed.
    #[inline]
    pub fn cx(&self) -> &'a Context {
        self.cx
    }

    /// Writes `text` as it is.
    #[inline]
    pub fn text(&mut self, text: &str) {
        self.out.push_str(text);
    }

    /// Writes `value` as it displays.
    pub fn display(&mut self, value: impl Display) {
        write!(self.out, "{value}").expect("a Display implementation failed");
    }

    /// Calls `print` with each step, and puts a space before its text where that would otherwise join the last token.
    /// What follows a step that `is_hook` is left alone: a hook may read a part of a token, as the `x` of a shape.
    #[inline(always)]
    pub(crate) fn steps<S>(
        &mut self,
        steps: &[S],
        is_hook: impl Fn(&S) -> bool,
        mut print: impl FnMut(&mut Self, &S),
    ) {
        let first = self.out.len();
        for (index, step) in steps.iter().enumerate() {
            let start = self.out.len();
            print(self, step);
            if start > first && self.joins_at(start) && !is_hook(&steps[index - 1]) {
                self.out.insert(start, ' ');
            }
        }
    }

    /// Runs `print`, with a space before its text if that would otherwise join the last token.
    #[inline(always)]
    pub(crate) fn keeping_apart(&mut self, print: impl FnOnce(&mut Self)) {
        let start = self.out.len();
        print(self);
        if self.joins_at(start) {
            self.out.insert(start, ' ');
        }
    }

    /// Whether one token would be read across this offset. A number ends at a letter, as in `4x`.
    #[inline(always)]
    fn joins_at(&self, at: usize) -> bool {
        let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
        match self.out.as_bytes().split_at_checked(at) {
            Some((before @ [.., last], [next, ..])) if is_word(next) && is_word(last) => {
                next.is_ascii_digit()
                    || before
                        .iter()
                        .rev()
                        .take_while(|byte| is_word(byte))
                        .any(|byte| !byte.is_ascii_digit())
            }
            Some(([.., b'-'], [b'>', ..])) => true,
            _ => false,
        }
    }

    /// Runs `print` and says so, unless it writes nothing or starts as a type or attribute in full does with `sigil`.
    pub(crate) fn writes_body(&mut self, sigil: char, print: impl FnOnce(&mut Self)) -> bool {
        let start = self.out.len();
        print(self);
        if self.out[start..].trim_start().starts_with(sigil) {
            self.out.truncate(start);
        }
        self.out.len() > start
    }

    /// Whether the text ends in a name such as `!toy.unit`, which would take a `<` for the start of its body.
    pub(crate) fn ends_in_bare_name(&self) -> bool {
        let before =
            self.out.trim_end_matches(|c: char| c.is_ascii_alphanumeric() || "_.$-".contains(c));
        before.ends_with(['!', '#'])
            && self.out[before.len()..].starts_with(|c: char| !c.is_ascii_digit())
    }

    /// Writes a number. There is one in most tokens, and `fmt` is several times slower.
    pub(crate) fn number(&mut self, number: u64) {
        if number >= 100 {
            self.number(number / 100);
        }
        if number >= 10 {
            self.out.push(char::from(b'0' + (number / 10 % 10) as u8));
        }
        self.out.push(char::from(b'0' + (number % 10) as u8));
    }

    /// Starts a new line at the current indentation.
    pub fn newline(&mut self) {
        self.out.push('\n');
        self.indentation();
    }

    fn indentation(&mut self) {
        // A copy of fixed length needs no call.
        const SPACES: &str = "                ";
        let end = self.out.len() + self.indent;
        while self.out.len() < end {
            self.out.push_str(SPACES);
        }
        self.out.truncate(end);
    }

    /// Runs `print` with new lines indented by one more level.
    pub fn indented(&mut self, print: impl FnOnce(&mut Self)) {
        self.indent += 2;
        print(self);
        self.indent -= 2;
    }

    /// Writes a string in quotes, with escapes for all but printable ASCII.
    pub fn string(&mut self, text: impl AsRef<[u8]>) {
        self.out.push('"');
        let is_plain = |byte: &u8| matches!(byte, b' '..=b'~') && !matches!(byte, b'"' | b'\\');
        let mut rest = text.as_ref();
        loop {
            let (plain, after) = rest.split_at(rest.iter().take_while(|it| is_plain(it)).count());
            self.text(str::from_utf8(plain).expect("it is ASCII"));
            match after.first() {
                None => break,
                Some(b'\\') => self.text("\\\\"),
                Some(byte) => self.display(format_args!("\\{byte:02X}")),
            }
            rest = &after[1..];
        }
        self.out.push('"');
    }

    /// Writes `text` bare if it reads back as a keyword, and in quotes otherwise.
    pub fn keyword_or_string(&mut self, text: impl AsRef<[u8]>) {
        let bytes = text.as_ref();
        match str::from_utf8(bytes) {
            Ok(keyword) if is_bare_identifier(bytes) => self.text(keyword),
            _ => self.string(bytes),
        }
    }

    /// Writes `@name`, in quotes if it needs them.
    pub fn symbol_name(&mut self, name: impl AsRef<[u8]>) {
        self.out.push('@');
        self.keyword_or_string(name);
    }

    /// Calls `print` for each item, with `, ` between them.
    pub fn comma_separated<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut print: impl FnMut(&mut Self, T),
    ) {
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.text(", ");
            }
            print(self, item);
        }
    }

    /// Writes types, separated by commas.
    pub fn types(&mut self, types: impl IntoIterator<Item = Type>) {
        self.comma_separated(types, |p, ty| p.ty(ty));
    }

    /// Writes ` -> type` or ` -> (type, ...)`, with the leading space.
    pub fn arrow_types(&mut self, types: impl IntoIterator<Item = Type>) {
        self.text(" -> ");
        let mut types = types.into_iter();
        match (types.next(), types.next()) {
            (Some(only), None) if !only.is::<FunctionType>(self.cx) => self.ty(only),
            (first, second) => {
                self.text("(");
                self.types(first.into_iter().chain(second).chain(types));
                self.text(")");
            }
        }
    }

    /// Like [`arrow_types`](Self::arrow_types), but writes nothing for an empty list.
    pub fn optional_arrow_types(&mut self, types: impl IntoIterator<Item = Type>) {
        let mut types = types.into_iter().peekable();
        if types.peek().is_some() {
            self.arrow_types(types);
        }
    }

    /// Writes `(inputs) -> results`.
    pub fn functional_type(
        &mut self,
        inputs: impl IntoIterator<Item = Type>,
        results: impl IntoIterator<Item = Type>,
    ) {
        self.text("(");
        self.types(inputs);
        self.text(")");
        self.arrow_types(results);
    }
}

impl std::fmt::Debug for Printer<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Printer").finish_non_exhaustive()
    }
}
