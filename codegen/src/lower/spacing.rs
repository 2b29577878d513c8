//! Where a format's printer puts spaces. As in MLIR, this depends on the order of the elements
//! alone, and not on which optional ones are printed.

#[derive(Clone, Copy)]
pub struct Spacing {
    wants_space: bool,
    after_punctuation: bool,
}

impl Spacing {
    /// After an op's name or a mnemonic.
    pub const START: Self = Self { wants_space: true, after_punctuation: false };

    /// The text of a keyword or punctuation, with a space before it if it takes one.
    pub fn literal(&mut self, text: &str) -> String {
        let hugs = if self.after_punctuation { ">)}]," } else { "<>(){}[]," };
        let is_one_of = |set: &str| text.len() == 1 && set.contains(text);
        let space = if self.wants_space && !is_one_of(hugs) { " " } else { "" };
        self.wants_space = !is_one_of("<({[");
        self.after_punctuation = !text.starts_with(|c: char| c == '_' || c.is_ascii_alphabetic());
        format!("{space}{text}")
    }

    /// Whether a variable or a directive takes a space before it.
    pub fn value(&mut self) -> bool {
        let space = self.wants_space || !self.after_punctuation;
        *self = Self::START;
        space
    }

    /// A dictionary prints its own space.
    pub fn dictionary(&mut self) {
        self.after_punctuation = false;
    }

    /// The literal ` `, or with `false` the empty literal.
    pub fn explicit(&mut self, is_space: bool) {
        *self = Self { wants_space: false, after_punctuation: !is_space };
    }

    /// A whitespace literal in the format of a type or an attribute, where a space leaves punctuation in force.
    pub fn explicit_in_data(&mut self, is_empty: bool) {
        *self = Self { wants_space: false, after_punctuation: self.after_punctuation || is_empty };
    }
}
