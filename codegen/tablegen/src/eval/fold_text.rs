//! Folding of the operators on strings.

use std::rc::Rc;

use super::fold::{Folded, Use};
use super::regex::{self, Pattern};
use super::{Evaluator, Result};
use crate::limits;
use crate::store::{Kind, Op, Origin, TypeId, ValueId, print_up_to};

impl Evaluator<'_> {
    #[inline(never)]
    pub(super) fn fold_text(&mut self, at: Use, operands: &[ValueId]) -> Folded {
        let first = operands[0];
        match at.op {
            Op::StrConcat => self.concat_strings(first, operands[1]),
            Op::Interleave => self.interleave(first, operands[1]),
            Op::Substr => self.substr(at, operands),
            Op::Find => self.find(at, operands),
            Op::Match => {
                let Some(len) = self.store.str(first).map(str::len) else { return Ok(None) };
                let Some(pattern) = self.regex(at, operands[1])? else { return Ok(None) };
                self.spend(pattern.steps(len))?;
                Ok(self.store.str(first).map(|text| ValueId::bit(pattern.is_match(text))))
            }
            Op::Repr if self.store.is_concrete(first) => {
                let text = match self.store.kind(first) {
                    Kind::Def(def) => {
                        print_up_to(self.store.show_record(def), limits::STRING_BYTES)
                    }
                    _ => print_up_to(self.store.show(first), limits::STRING_BYTES),
                };
                self.allow_string(text.len())?;
                self.spend(8 + text.len())?;
                Ok(Some(self.store.string(&text, Origin::Computed)))
            }
            Op::Repr => Ok(None),
            _ => {
                let Some(text) = self.store.str(first) else { return Ok(None) };
                let text = match at.op {
                    Op::ToLower => text.to_ascii_lowercase(),
                    _ => text.to_ascii_uppercase(),
                };
                self.allow_string(text.len())?;
                Ok(Some(self.store.string(&text, Origin::Part { of: first, start: 0 })))
            }
        }
    }

    pub(super) fn concat_strings(&mut self, left: ValueId, right: ValueId) -> Folded {
        let (Kind::Str { text: a, code: a_code, .. }, Kind::Str { text: b, code: b_code, .. }) =
            (self.store.kind(left), self.store.kind(right))
        else {
            return Ok(None);
        };
        let code = a_code || b_code;
        if b.len() == 0 && code == a_code {
            return Ok(Some(left));
        } else if a.len() == 0 && code == b_code {
            return Ok(Some(right));
        }
        self.within(a.len() + b.len(), limits::STRING_BYTES, "a string's size")?;
        let before = self.store.text.len();
        let text = self.store.text.concat(a, b);
        self.spend(3 + (self.store.text.len() - before) / 64)?;
        Ok(Some(self.store.string_from(text, code, Origin::Concat(left, right))))
    }

    fn interleave(&mut self, list: ValueId, separator: ValueId) -> Folded {
        let (Some(items), Some(_)) = (self.store.list_items(list), self.store.str(separator))
        else {
            return Ok(None);
        };
        if self.store.types.element(self.store.ty(list)) == Some(TypeId::STRING) {
            return self.join(list, separator);
        }
        self.spend(6 * items.len())?;
        let mut numbers = self.store.items[items].to_vec();
        for number in &mut numbers {
            let Some(int) = self.store.as_int(*number) else { return Ok(None) };
            *number = self.store.string(&int.to_string(), Origin::Computed);
        }
        let list = self.store.list_of(TypeId::STRING, &numbers);
        self.join(list, separator)
    }

    /// The strings of the list `parts`, with `separator` between them.
    pub(super) fn join(&mut self, parts: ValueId, separator: ValueId) -> Folded {
        self.spend(4 + self.store.children(parts).len())?;
        let between = self.store.str(separator).map_or(0, str::len);
        let (mut len, mut code) = (0, false);
        for (index, &part) in self.store.children(parts).iter().enumerate() {
            let Kind::Str { text, code: is_code, .. } = self.store.kind(part) else {
                return Ok(None);
            };
            len += text.len() + if index > 0 { between } else { 0 };
            // As in `llvm-tblgen`, the first part has no say in this.
            code |= is_code && index > 0;
        }
        self.allow_string(len)?;
        let mut text = String::with_capacity(len);
        for (index, &part) in self.store.children(parts).iter().enumerate() {
            text.extend(self.store.str(separator).filter(|_| index > 0));
            text.extend(self.store.str(part));
        }
        let text = self.store.text.add(&text);
        Ok(Some(self.store.string_from(text, code, Origin::Join { parts, separator })))
    }

    /// `!subst` replaces text in a string, or one def or variable by another.
    pub(super) fn fold_subst(&mut self, target: ValueId, new: ValueId, value: ValueId) -> Folded {
        let kinds = [target, new, value].map(|operand| self.store.kind(operand));
        let (target, text) = match kinds {
            [Kind::Def(a), Kind::Def(_), Kind::Def(b)] => {
                return Ok(Some(if a == b { new } else { value }));
            }
            [Kind::Var(a, _), Kind::Var(..), Kind::Var(b, _)] => {
                return Ok(Some(if a == b { new } else { value }));
            }
            [Kind::Str { text: target, .. }, Kind::Str { .. }, Kind::Str { text, .. }] => {
                (target, text)
            }
            _ => return Ok(None),
        };
        self.spend(4 + (text.len() + target.len()) / 4)?;
        let found = self.store.text[text].match_indices(&self.store.text[target]);
        let ends: Vec<usize> = match target.len() {
            0 => Vec::new(),
            _ => found.map(|(at, _)| at).take(limits::LIST_LENGTH + 1).collect(),
        };
        self.allow_list(ends.len())?;
        self.spend(2 * ends.len())?;
        let mut start = 0;
        let mut parts = Vec::with_capacity(ends.len() + 1);
        for end in ends.into_iter().chain([text.len()]) {
            let origin = Origin::Part { of: value, start: start as u32 };
            parts.push(self.store.string_from(text.part(start..end), false, origin));
            start = end + target.len();
        }
        if let [whole] = parts[..] {
            return Ok(Some(whole));
        }
        let parts = self.store.list_of(TypeId::STRING, &parts);
        self.join(parts, new)
    }

    fn start_position(&self, at: Use, start: i64, len: usize) -> Result<usize> {
        match usize::try_from(start) {
            Ok(start) if start <= len => Ok(start),
            _ => {
                let op = at.op.name();
                self.fail(at, format!("!{op} start position is out of range 0...{len}: {start}"))
            }
        }
    }

    fn substr(&mut self, at: Use, operands: &[ValueId]) -> Folded {
        let [Kind::Str { text, code, .. }, Kind::Int(start), Kind::Int(len)] =
            [0, 1, 2].map(|index| self.store.kind(operands[index]))
        else {
            return Ok(None);
        };
        let start = self.start_position(at, start, text.len())?;
        if len < 0 {
            return self.fail(at, "!substr length must be nonnegative");
        }
        let range = start..start + len.min((text.len() - start) as i64) as usize;
        if self.store.text[text].get(range.clone()).is_none() {
            return self.fail(at, "!substr counts bytes, and would cut a character in two");
        }
        let origin = Origin::Part { of: operands[0], start: start as u32 };
        Ok(Some(self.store.string_from(text.part(range), code, origin)))
    }

    fn find(&mut self, at: Use, operands: &[ValueId]) -> Folded {
        let [Kind::Str { text, .. }, Kind::Str { text: target, .. }, Kind::Int(start)] =
            [0, 1, 2].map(|index| self.store.kind(operands[index]))
        else {
            return Ok(None);
        };
        let start = self.start_position(at, start, text.len())?;
        let (text, target) = (&self.store.text[text].as_bytes()[start..], &self.store.text[target]);
        let found = memchr::memmem::find(text, target.as_bytes());
        self.spend(2 + (found.unwrap_or(text.len()) + target.len()) / 8)?;
        Ok(Some(self.store.int(found.map_or(-1, |offset| (start + offset) as i64))))
    }

    /// Compiles a pattern, if it is known.
    pub(super) fn regex(&mut self, at: Use, pattern: ValueId) -> Result<Option<Rc<Pattern>>> {
        self.spend_on_text(pattern)?;
        let Some(source) = self.store.str(pattern) else { return Ok(None) };
        if self.regex.as_ref().is_none_or(|last| last.source != source) {
            let source = source.to_owned();
            let invalid = |this: &Self| this.fail(at, format!("invalid regex '{source}'"));
            self.spend(16 * source.len())?;
            let Some(translation) = regex::translate(&source) else { return invalid(self) };
            self.spend_each(translation.states, 8)?;
            let Some(pattern) = translation.compile(&source) else { return invalid(self) };
            self.regex = Some(Rc::new(pattern));
        }
        Ok(self.regex.clone())
    }
}
