//! The spellings of an enum as one token, so that an op costs the same however many cases its enums have.

use std::cell::RefCell;
use std::ptr;

use rustc_hash::FxHashMap;

use super::token::{Token, is_keyword};
use crate::ods::Enum;

#[derive(Debug)]
pub(super) struct Cases<'m> {
    /// What each case is printed as.
    pub tokens: Vec<Token<'m>>,
    keywords: FxHashMap<&'m str, usize>,
    has_string: bool,
    /// The answers of [`Self::first`].
    firsts: RefCell<FxHashMap<Question, Option<usize>>>,
}

/// The arguments of [`Cases::first`].
type Question = (Vec<Wanted>, bool);

/// A token that may accept some of the cases.
#[derive(Debug, PartialEq, Eq, Hash)]
enum Wanted {
    Case(usize),
    /// Those of an enum, by their address.
    Cases(usize),
    Keyword,
    String,
    Type,
}

impl PartialEq for Cases<'_> {
    fn eq(&self, other: &Self) -> bool {
        ptr::eq(self, other)
    }
}

impl Eq for Cases<'_> {}

impl<'m> Cases<'m> {
    pub fn of(enumeration: &'m Enum) -> Self {
        let (mut tokens, mut keywords) = (Vec::new(), FxHashMap::default());
        // A case with no spelling is a default, which is left out.
        for case in enumeration.cases.iter().filter(|case| !case.spelling.is_empty()) {
            if is_keyword(&case.spelling) {
                keywords.entry(case.spelling.as_str()).or_insert(tokens.len());
                tokens.push(Token::Literal(&case.spelling));
            } else {
                tokens.push(Token::String);
            }
        }
        let has_string = tokens.contains(&Token::String);
        Self { tokens, keywords, has_string, firsts: RefCell::default() }
    }

    /// Whether a parser that looks for these cases takes `printed` for one.
    pub fn accept(&self, printed: Token<'_>) -> bool {
        match printed {
            Token::Literal(text) => self.keywords.contains_key(text),
            _ => printed == Token::String && self.has_string,
        }
    }

    /// The first case that a parser which looks for `wanted` takes, or else the first that it does not take.
    pub fn first(&self, wanted: &[Token<'_>], is_taken: bool) -> Option<Token<'m>> {
        let key = wanted.iter().filter_map(|token| {
            Some(match *token {
                Token::Literal(text) => Wanted::Case(*self.keywords.get(text)?),
                Token::Cases(cases) => Wanted::Cases(ptr::from_ref(cases).addr()),
                Token::Keyword => Wanted::Keyword,
                Token::String => Wanted::String,
                Token::Type => Wanted::Type,
                _ => return None,
            })
        });
        let fits = |&case: &Token<'_>| wanted.iter().any(|it| it.accepts(case)) == is_taken;
        let mut firsts = self.firsts.borrow_mut();
        let first = firsts.entry((key.collect(), is_taken));
        first.or_insert_with(|| self.tokens.iter().position(fits)).map(|at| self.tokens[at])
    }
}
