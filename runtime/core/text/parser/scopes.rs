//! What the names of values and blocks mean at each point, and the uses that come before their definitions.

use std::collections::hash_map::Entry;
use std::hash::{Hash, Hasher};

use rustc_hash::FxHashMap;

use super::Parser;
use super::values::{Operand, OperandKind, ValueName};
use crate::{Block, Diagnostic, Location, Result, Type, Value};

/// A value's name, and its result number. Nearly every name fits in `head`, and so is hashed and compared as a number.
#[derive(Clone, Copy, Eq)]
struct Key<'a> {
    head: u64,
    tail: &'a [u8],
    number: u32,
}

impl PartialEq for Key<'_> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        (self.head, self.number, self.tail.len()) == (other.head, other.number, other.tail.len())
            && (self.tail.is_empty() || self.tail == other.tail)
    }
}

impl Hash for Key<'_> {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        // The hasher takes its bits from the middle of a product, which the last letters would not reach.
        state.write_u64(self.head ^ self.head >> 29);
        state.write_u32(self.number);
        if !self.tail.is_empty() {
            state.write(self.tail);
        }
    }
}

#[derive(Default)]
pub(super) struct Scopes<'a> {
    visible: FxHashMap<Key<'a>, Binding>,
    /// The names that the open regions define, outermost first.
    defined: Vec<Key<'a>>,
    /// The blocks that the innermost region names.
    blocks: FxHashMap<&'a str, Label>,
    /// A value that is used before it is defined is at first an argument of this block.
    placeholders: Option<Block>,
    /// Each placeholder, and its value once that is known.
    forward: Vec<Forward>,
}

impl Scopes<'_> {
    /// Makes room for so many names.
    pub fn reserve(&mut self, names: usize) {
        self.visible.reserve(names);
        self.defined.reserve(names);
    }

    /// Whether no name of a value means anything here, or waits for its definition.
    pub fn has_no_values(&self) -> bool {
        self.visible.is_empty()
    }

    pub fn has_no_blocks(&self) -> bool {
        self.blocks.is_empty()
    }
}

#[derive(Clone, Copy)]
struct Binding {
    value: Value,
    offset: usize,
}

struct Forward {
    placeholder: Binding,
    value: Option<Value>,
}

struct Label {
    block: Block,
    /// Where the block is first used, while it is yet to be defined.
    pending: Option<usize>,
}

/// What a region hides, to be put back when it ends.
pub(super) struct Outer<'a> {
    defined: usize,
    blocks: FxHashMap<&'a str, Label>,
    visible: Option<FxHashMap<Key<'a>, Binding>>,
}

/// Whether a region sees the names around it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Names {
    Inherited,
    Fresh,
}

impl<'a> Parser<'a> {
    pub(super) fn enter_scope(&mut self, names: Names) -> Outer<'a> {
        let Scopes { visible, defined, blocks, .. } = &mut self.scopes;
        let visible = (names == Names::Fresh).then(|| std::mem::take(visible));
        Outer { defined: defined.len(), blocks: std::mem::take(blocks), visible }
    }

    pub(super) fn leave_scope(&mut self, outer: Outer<'a>) -> Result {
        let Scopes { visible, defined, blocks, .. } = &mut self.scopes;
        // Emptying the table is quicker, unless an earlier region has left it far larger than this one needs.
        let own = &defined[outer.defined..];
        if own.len() == visible.len() && visible.capacity() < 256 * own.len() {
            visible.clear();
        } else if outer.visible.is_none() {
            own.iter().for_each(|key| _ = visible.remove(key));
        }
        defined.truncate(outer.defined);
        if let Some(hidden) = outer.visible {
            *visible = hidden;
        }
        let labels = std::mem::replace(blocks, outer.blocks);
        if labels.is_empty() {
            return Ok(());
        }
        let undefined = labels.into_values().filter_map(|label| label.pending).collect();
        self.fail_at_each(undefined, "reference to an undefined block")
    }

    fn fail_at_each(&self, mut offsets: Vec<usize>, message: &str) -> Result {
        offsets.sort_unstable();
        Diagnostic::all(offsets.into_iter().map(|offset| self.syntax_error_at(offset, message)))
    }

    #[inline]
    fn key(&self, name: ValueName) -> Key<'a> {
        let (rest, len) = (&self.source.as_bytes()[name.start + 1..], name.end - name.start - 1);
        let (head, tail) = rest[..len].split_at(len.min(8));
        let head = match rest.first_chunk() {
            Some(&chunk) => u64::from_le_bytes(chunk) & u64::MAX >> (64 - 8 * head.len()),
            None => head.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte)),
        };
        Key { head, tail, number: name.number }
    }

    fn spelling(&self, name: ValueName) -> &'a str {
        &self.source[name.start..name.end]
    }

    /// Which forward reference `value` stands for, if it is a placeholder.
    fn forward_index(&self, value: Value) -> Option<usize> {
        match value.definition(self.cx()) {
            crate::Definition::Argument(block, index)
                if Some(block) == self.scopes.placeholders =>
            {
                Some(index)
            }
            _ => None,
        }
    }

    /// The value that `operand` names, which must have the type `ty`.
    ///
    /// If its definition comes later in the text, this is a stand-in until the whole file is read.
    pub fn resolve(&mut self, operand: Operand, ty: Type) -> Result<Value> {
        let name = match operand.0 {
            OperandKind::Value(value) => return Ok(value),
            OperandKind::Name(name) => name,
        };
        match self.scopes.visible.get(&self.key(name)) {
            Some(known) if known.value.ty(self.cx()) == ty => Ok(known.value),
            Some(&known) => Err(self.type_conflict(name, ty, known)),
            None => self.refer_forward(name, ty),
        }
    }

    #[cold]
    fn type_conflict(&self, name: ValueName, ty: Type, known: Binding) -> Diagnostic {
        let (cx, text) = (self.cx(), self.spelling(name));
        let types = format!("'{}' vs '{}'", ty.display(cx), known.value.ty(cx).display(cx));
        let message =
            format!("use of value '{text}' expects different type than prior uses: {types}");
        self.error_noting(name.start, message, known.offset, "prior use here".into())
    }

    fn error_noting(
        &self,
        offset: usize,
        message: String,
        other: usize,
        note: String,
    ) -> Diagnostic {
        self.syntax_error_at(offset, message).noting(self.diagnostic_at(other, note))
    }

    fn refer_forward(&mut self, name: ValueName, ty: Type) -> Result<Value> {
        let key = self.key(name);
        if self
            .scopes
            .visible
            .get(&Key { number: 0, ..key })
            .is_some_and(|first| self.forward_index(first.value).is_none())
        {
            return Err(self.syntax_error_at(name.start, "reference to invalid result number"));
        }
        let block = self.scopes.placeholders.unwrap_or_else(|| Block::new(self.cx_mut()));
        self.scopes.placeholders = Some(block);
        let placeholder = Binding {
            value: block.add_argument(self.cx_mut(), ty, Location::UNKNOWN),
            offset: name.start,
        };
        self.scopes.visible.insert(key, placeholder);
        self.scopes.forward.push(Forward { placeholder, value: None });
        Ok(placeholder.value)
    }

    pub(super) fn define_value(&mut self, name: ValueName, value: Value) -> Result {
        let key = self.key(name);
        self.scopes.defined.push(key);
        match self.scopes.visible.insert(key, Binding { value, offset: name.start }) {
            None => Ok(()),
            Some(earlier) => self.fulfil(name, value, earlier),
        }
    }

    /// Defines a name that is known already, which is right only if it has been used and not defined.
    fn fulfil(&mut self, name: ValueName, value: Value, earlier: Binding) -> Result {
        let (cx, text, number) = (self.cx(), self.spelling(name), name.number);
        let Some(index) = self.forward_index(earlier.value) else {
            let message = format!("redefinition of SSA value '{text}'");
            return Err(self.error_noting(
                name.start,
                message,
                earlier.offset,
                "previously defined here".into(),
            ));
        };
        let (defined, used) = (value.ty(cx), earlier.value.ty(cx));
        if defined != used {
            let message = format!(
                "definition of SSA value '{text}#{number}' has type '{}'",
                defined.display(cx)
            );
            let note = format!("previously used here with type '{}'", used.display(cx));
            return Err(self.error_noting(name.start, message, earlier.offset, note));
        }
        self.scopes.forward[index].value = Some(value);
        Ok(())
    }

    /// Fails if the name of an argument that is spelled before its region has been seen, even as a use.
    pub(super) fn require_unused(&self, name: ValueName) -> Result {
        let key = self.key(name);
        let Some(earlier) = self.scopes.visible.get(&key) else { return Ok(()) };
        let message = format!("region entry argument '{}' is already in use", self.spelling(name));
        Err(self.error_noting(
            name.start,
            message,
            earlier.offset,
            "previously referenced here".into(),
        ))
    }

    /// Replaces the placeholders. This waits for the end of the file, because an operation that is still being read
    /// may hold one.
    pub(super) fn resolve_forward_references(&mut self) -> Result {
        let forward = std::mem::take(&mut self.scopes.forward);
        let undeclared = forward
            .iter()
            .filter(|one| one.value.is_none())
            .map(|one| one.placeholder.offset)
            .collect();
        self.fail_at_each(undeclared, "use of undeclared SSA value name")?;
        for Forward { placeholder, value } in forward {
            placeholder.value.replace_all_uses_with(
                self.cx_mut(),
                value.expect("undeclared values are refused"),
            );
        }
        if let Some(block) = self.scopes.placeholders.take() {
            block.erase(self.cx_mut());
        }
        Ok(())
    }

    /// The block that a successor names.
    pub(super) fn refer_to_block(&mut self, name: &'a str, offset: usize) -> Block {
        if let Some(label) = self.scopes.blocks.get(name) {
            return label.block;
        }
        let block = Block::new(self.cx_mut());
        self.scopes.blocks.insert(name, Label { block, pending: Some(offset) });
        block
    }

    /// The block that a label starts.
    pub(super) fn define_block(&mut self, name: &'a str, offset: usize) -> Result<Block> {
        self.refer_to_block(name, offset);
        if let Entry::Occupied(mut label) = self.scopes.blocks.entry(name)
            && label.get_mut().pending.take().is_some()
        {
            return Ok(label.get().block);
        }
        Err(self.syntax_error_at(offset, format_args!("redefinition of block '{name}'")))
    }
}
