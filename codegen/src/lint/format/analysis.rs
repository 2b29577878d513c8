//! Follows every way through a grammar, and holds each peek of the parser against each token that the
//! printer can write next.

use std::ptr;

use rustc_hash::FxHashSet;

use super::facts::Facts;
use super::grammar::{Defect, Node, Peek, State, Text};
use super::token::Token;

/// A way in which text is not read back.
pub(super) enum Problem<'g, 'm> {
    /// The parser decides wrongly at `peek` when `next` starts with `token`.
    Misread {
        peek: &'g Peek<'m>,
        next: &'g Text<'m>,
        token: Token<'m>,
        facts: Facts,
    },
    Defect {
        defect: &'g Defect,
        facts: Facts,
    },
}

/// A peek that has yet to meet a token, and what holds on the way that it has come.
#[derive(Clone)]
pub(super) struct Open<'g, 'm> {
    pub peek: &'g Peek<'m>,
    pub facts: Facts,
}

/// Each optional element in a row adds a way, and a group that is empty in both branches doubles them.
/// Past this many, an `ambiguous-format` warning says where the check stopped.
pub(super) const MAX_OPEN: usize = 1024;

#[derive(Default)]
pub(super) struct Analysis<'g, 'm> {
    pub problems: Vec<Problem<'g, 'm>>,
    /// The peeks that reach the end of the nodes.
    pub open: Vec<Open<'g, 'm>>,
    /// The first peek that was given up because more than [`MAX_OPEN`] were open.
    pub abandoned: Option<&'g Peek<'m>>,
    /// The peeks and the texts that `problems` name.
    misreading: FxHashSet<*const Peek<'m>>,
    misread: FxHashSet<*const Text<'m>>,
}

impl<'g, 'm> Analysis<'g, 'm> {
    pub(super) fn of(nodes: &'g [Node<'m>]) -> Self {
        let mut analysis = Self::default();
        analysis.open = analysis.walk(nodes, &Facts::default(), Vec::new());
        analysis
    }

    fn walk(
        &mut self,
        nodes: &'g [Node<'m>],
        facts: &Facts,
        mut open: Vec<Open<'g, 'm>>,
    ) -> Vec<Open<'g, 'm>> {
        for node in nodes {
            match node {
                Node::Text(text) => {
                    for open in open.drain(..) {
                        let peek = ptr::from_ref(open.peek);
                        let Some(problem) = open.meet(text) else { continue };
                        // One problem of each is enough, where every pair may have one.
                        if self.misreading.insert(peek) | self.misread.insert(text) {
                            self.problems.push(problem);
                        }
                    }
                }
                Node::Peek(peek) => open.push(Open { peek, facts: facts.clone() }),
                Node::Hidden => open.clear(),
                Node::Defect(defect) => {
                    self.problems.push(Problem::Defect { defect, facts: facts.clone() });
                    open.clear();
                }
                Node::Choice(choice) => {
                    let before = std::mem::take(&mut open);
                    for branch in &choice.branches {
                        let Some(facts) = facts.and(&branch.facts) else { continue };
                        let entering = before.iter().filter_map(|open| {
                            Some(Open { peek: open.peek, facts: open.facts.and(&branch.facts)? })
                        });
                        open.extend(self.walk(&branch.nodes, &facts, entering.collect()));
                    }
                    drop(before);
                    if open.len() > MAX_OPEN {
                        self.abandoned.get_or_insert(open[0].peek);
                        open.clear();
                    }
                    open.iter_mut().for_each(|open| open.facts.settle());
                }
            }
        }
        open
    }
}

impl<'g, 'm> Open<'g, 'm> {
    /// What goes wrong if `next` is the next text.
    pub(super) fn meet(self, next: &'g Text<'m>) -> Option<Problem<'g, 'm>> {
        let Open { peek, facts } = self;
        let is_taken = |token: Token<'_>| peek.tokens.iter().any(|wanted| wanted.accepts(token));
        let is_wanted = peek.state == State::Present;
        let token = next.starts.iter().find_map(|&token| match token {
            Token::Cases(cases) => cases.first(&peek.tokens, !is_wanted),
            _ => (is_taken(token) != is_wanted).then_some(token),
        })?;
        Some(Problem::Misread { peek, next, token, facts })
    }
}

/// Adds the tokens that `nodes` can start with to `tokens`, and tells whether they can print nothing.
pub(super) fn starts<'m>(nodes: &[Node<'m>], tokens: &mut Vec<Token<'m>>) -> bool {
    nodes.iter().all(|node| match node {
        Node::Text(text) => {
            let new: Vec<_> = text.starts.iter().filter(|token| !tokens.contains(token)).collect();
            tokens.extend(new);
            false
        }
        Node::Peek(_) => true,
        Node::Hidden | Node::Defect(_) => false,
        Node::Choice(choice) => {
            let [usual, other] = &choice.branches;
            starts(&usual.nodes, tokens) | starts(&other.nodes, tokens)
        }
    })
}
