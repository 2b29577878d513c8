//! Where names are defined, and where they are used.

use std::sync::Arc;

use crate::syntax::tokens;
use crate::{RecordId, Span};

/// What a [`Definition`] defines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A `class`.
    Class,
    /// A `multiclass`.
    Multiclass,
    /// A `def`.
    Def,
    /// A `defm`.
    Defm,
    /// A `deftype`.
    Type,
    /// A `defset`, or a `defvar` at the top level.
    Global,
    /// A template argument.
    Parameter,
    /// Any other `defvar`, or the variable of a loop or of an operator.
    Variable,
    /// A field, where it is first declared.
    Field,
}

/// A place that introduces a name.
#[derive(Clone, Copy, Debug)]
pub struct Definition {
    /// What it defines.
    pub kind: Kind,
    /// The name, which also identifies the definition. A nameless `def` has its keyword here.
    pub name: Span,
    /// The whole statement or declaration.
    pub extent: Span,
    /// That of a class or a `def`. In a loop or a multiclass, it is what their defs are copies of.
    pub record: Option<RecordId>,
}

/// A use of a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Reference {
    /// Where the name is used.
    pub name: Span,
    /// The [`Definition::name`] that it refers to.
    pub definition: Span,
}

/// The definitions and references of a file and its includes.
#[derive(Debug, Default)]
pub struct Index {
    /// In the order in which they were read.
    pub definitions: Vec<Definition>,
    /// In no order. A `let` around several records is a reference for each of them.
    pub references: Vec<Reference>,
    pub(crate) text: Arc<String>,
}

impl Index {
    /// The text of a span, less comments, line breaks and indentation.
    pub fn text(&self, span: Span) -> &str {
        self.text.get(span.start as usize..span.end as usize).unwrap_or_default()
    }

    /// The definition whose name is at `name`.
    pub fn definition(&self, name: Span) -> Option<&Definition> {
        self.definitions.iter().find(|definition| definition.name == name)
    }

    /// The definitions that a span lies in, from the outermost.
    pub fn around(&self, span: Span) -> impl DoubleEndedIterator<Item = &Definition> {
        self.definitions.iter().filter(move |definition| definition.extent.contains(span))
    }

    /// The inside of each string and code block of a statement.
    pub fn literals(&self, statement: Span) -> impl Iterator<Item = Span> {
        let all = tokens(&self.text, statement.start as usize);
        all.take_while(move |&(at, _)| at < statement.end as usize).filter_map(|(at, token)| {
            let marks = match token.as_bytes() {
                [b'"', .., b'"'] => 1,
                [b'[', b'{', .., b'}', b']'] => 2,
                _ => return None,
            };
            Some(Span::new(at + marks, at + token.len() - marks))
        })
    }
}
