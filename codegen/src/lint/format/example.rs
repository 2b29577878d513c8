//! Writes the text that a grammar prints when some facts hold, to show the user what is misread.

use super::facts::Facts;
use super::grammar::{Node, Text};
use super::token::Token;

/// `prefix`, then what `nodes` print under `facts`. The text of `pinned` starts with the token given.
pub(super) fn example(
    prefix: &str,
    nodes: &[Node<'_>],
    facts: &Facts,
    pinned: Option<(&Text<'_>, Token<'_>)>,
) -> String {
    let mut writer =
        Writer { text: prefix.to_owned(), facts: facts.clone(), pinned, is_spaced: true };
    writer.write(nodes);
    writer.text
}

struct Writer<'a> {
    text: String,
    facts: Facts,
    pinned: Option<(&'a Text<'a>, Token<'a>)>,
    is_spaced: bool,
}

impl Writer<'_> {
    fn write(&mut self, nodes: &[Node<'_>]) {
        for node in nodes {
            match node {
                Node::Text(text) => match self.pinned {
                    Some((pinned, token))
                        if std::ptr::eq(pinned, text) && token != text.starts[0] =>
                    {
                        self.word(&token.example())
                    }
                    _ => self.word(&text.example),
                },
                Node::Hidden => self.word("..."),
                Node::Peek(peek) if peek.state == super::grammar::State::Unspaced => {
                    self.is_spaced = false
                }
                Node::Peek(_) | Node::Defect(_) => {}
                Node::Choice(choice) => {
                    let mut branches = choice.branches.iter();
                    let taken =
                        branches.find_map(|branch| Some((branch, self.facts.and(&branch.facts)?)));
                    if let Some((branch, facts)) = taken {
                        self.facts = facts;
                        self.facts.settle();
                        self.write(&branch.nodes);
                    }
                }
            }
        }
    }

    /// Spaces words much as MLIR does.
    fn word(&mut self, word: &str) {
        let follows_word = self.text.ends_with(char::is_alphanumeric);
        let is_tight = self.text.is_empty()
            || self.text.ends_with(['<', '(', '['])
            || word.starts_with(['>', ')', ']', ','])
            || follows_word && matches!(word, "<" | "(" | "[");
        if std::mem::replace(&mut self.is_spaced, true) && !is_tight {
            self.text.push(' ');
        }
        self.text += word;
    }
}
