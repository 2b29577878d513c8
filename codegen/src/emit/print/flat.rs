//! Tokens to one long line, with marks where it may be broken.

use std::fmt::Write;

use proc_macro2::{Delimiter, Group, Ident, Punct, Spacing, TokenStream, TokenTree};

#[derive(Clone, Copy)]
pub struct Mark {
    /// An offset in the text. A space there gives way to the line break.
    pub at: usize,
    pub kind: Break,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Break {
    /// After the bracket of a list, which stays on one line if it fits.
    Open,
    /// After a brace whose contents always have lines of their own.
    OpenBlock,
    Close {
        takes_comma: bool,
    },
    Comma,
    /// Between the calls of a chain.
    Dot,
    Line,
    EmptyLine,
}

#[derive(Default)]
pub struct Flat {
    pub text: String,
    pub marks: Vec<Mark>,
}

/// What lies between a pair of brackets.
#[derive(Clone, Copy, PartialEq)]
enum Inside {
    Items,
    /// Statements, fields or arms.
    Lines,
    /// The definition of a struct or an enum.
    Members,
    List,
}

/// The last token, as far as it matters to the next.
#[derive(Clone, Copy, PartialEq)]
enum Last {
    /// Nothing, or what clings to the next token, such as `.` or a prefix operator.
    Clinging,
    PathSeparator,
    Hash,
    Quote,
    /// The `!` of a macro's call.
    Bang,
    /// A keyword or a lifetime.
    Keyword,
    Operator,
    Value,
    /// A name after which `<` starts generic arguments.
    Generic,
    Block,
}

/// The place reached between one pair of brackets.
struct Cursor {
    inside: Inside,
    /// A macro may refuse a comma that was not written.
    in_macro: bool,
    last: Last,
    /// The last token and the next are parts of one operator.
    is_joint: bool,
    /// What the next braces hold, where a keyword has said so.
    body: Option<Inside>,
    open_angles: usize,
    in_closure_head: bool,
    has_comma: bool,
    /// Where the present item, statement or element starts.
    start: usize,
    /// What goes before the next token.
    pending: Option<Break>,
}

impl Flat {
    pub fn of(items: TokenStream) -> Self {
        let mut flat = Self::default();
        flat.tokens(items, Inside::Items, false);
        if !flat.text.is_empty() {
            flat.mark(Break::Line);
        }
        flat
    }

    fn mark(&mut self, kind: Break) {
        self.marks.push(Mark { at: self.text.len(), kind });
    }

    fn tokens(&mut self, tokens: TokenStream, inside: Inside, in_macro: bool) -> Cursor {
        let mut cursor = Cursor {
            inside,
            in_macro,
            last: Last::Clinging,
            is_joint: false,
            body: None,
            open_angles: 0,
            in_closure_head: false,
            has_comma: false,
            start: self.text.len(),
            pending: None,
        };
        for token in tokens {
            if let Last::Block = cursor.last
                && inside != Inside::List
                && starts_statement(&token)
            {
                cursor.end_statement();
            }
            if let Some(kind) = cursor.pending {
                self.separate(kind, &token, &mut cursor);
            }
            match token {
                TokenTree::Punct(punct) => {
                    cursor.last = self.punct(&punct, &mut cursor);
                    cursor.is_joint =
                        matches!((punct.spacing(), cursor.pending), (Spacing::Joint, None));
                    continue;
                }
                TokenTree::Ident(word) => cursor.last = self.word(&word, &mut cursor),
                TokenTree::Group(group) => cursor.last = self.group(group, &mut cursor),
                TokenTree::Literal(literal) => {
                    self.space_unless_clinging(&cursor);
                    _ = write!(self.text, "{literal}");
                    cursor.last = Last::Value;
                }
            }
            cursor.is_joint = false;
        }
        cursor
    }

    fn separate(&mut self, mut kind: Break, next: &TokenTree, cursor: &mut Cursor) {
        if matches!(next, TokenTree::Ident(word) if word == "use")
            && self.text[cursor.start..].starts_with("use ")
        {
            kind = Break::Line;
        }
        self.mark(kind);
        if kind != Break::Comma {
            cursor.last = Last::Clinging;
        }
        (cursor.start, cursor.pending) = (self.text.len(), None);
    }

    fn space_unless_clinging(&mut self, cursor: &Cursor) {
        if let Last::Keyword | Last::Operator | Last::Value | Last::Generic | Last::Block =
            cursor.last
        {
            self.text.push(' ');
        }
    }

    fn space_unless_suffix(&mut self, cursor: &Cursor) {
        if let Last::Keyword | Last::Operator = cursor.last {
            self.text.push(' ');
        }
    }

    fn word(&mut self, word: &Ident, cursor: &mut Cursor) -> Last {
        self.space_unless_clinging(cursor);
        let start = self.text.len();
        _ = write!(self.text, "{word}");
        let (before, word) = self.text.as_bytes().split_at(start);
        let (body, last) = match word {
            _ if matches!(cursor.last, Last::Quote) => return Last::Keyword,
            // A constant is compared, and takes no arguments.
            [b'A'..=b'Z', .., b'A'..=b'Z'] => return Last::Value,
            [b'A'..=b'Z', ..] => return Last::Generic,
            b"impl" => (Inside::Items, Last::Generic),
            b"mod" | b"trait" => (Inside::Items, Last::Keyword),
            b"enum" | b"struct" => (Inside::Members, Last::Keyword),
            b"fn" => (Inside::Lines, Last::Value),
            b"for" | b"if" | b"match" | b"while" => (Inside::Lines, Last::Keyword),
            b"as" | b"break" | b"const" | b"dyn" | b"else" | b"in" | b"let" | b"move" | b"mut"
            | b"ref" | b"return" | b"use" | b"where" => return Last::Keyword,
            _ if matches!(before, [.., b'f', b'n', b' ']) => return Last::Generic,
            _ => return Last::Value,
        };
        cursor.body = cursor.body.or(Some(body));
        last
    }

    fn punct(&mut self, punct: &Punct, cursor: &mut Cursor) -> Last {
        let (this, goes_on) = (punct.as_char(), matches!(punct.spacing(), Spacing::Joint));
        let before = if let [.., byte] = *self.text.as_bytes() { byte as char } else { ' ' };
        let joined = if cursor.is_joint { before } else { ' ' };
        let follows_value = matches!(cursor.last, Last::Value | Last::Generic | Last::Block);
        let is_spaced = follows_value || matches!(cursor.last, Last::Keyword | Last::Operator);
        let (suffix, prefix) = (false, is_spaced && !follows_value);
        let (space, last) = match (joined, this) {
            (_, ',' | ';') => {
                cursor.after_separator(this);
                (suffix, Last::Operator)
            }
            (':', ':') => (suffix, Last::PathSeparator),
            (_, ':') if goes_on => (prefix, Last::Clinging),
            (_, ':') => (suffix, Last::Operator),
            ('.', '.' | '=') => (suffix, Last::Clinging),
            (_, '.') => {
                if !goes_on && matches!(before, ')' | '?') {
                    self.mark(Break::Dot);
                    cursor.is_joint = false;
                }
                // A number may end in a point.
                (prefix || before == '.', Last::Clinging)
            }
            ('-' | '=', '>') => (suffix, Last::Operator),
            (_, '>') if cursor.open_angles > 0 => {
                cursor.open_angles -= 1;
                (suffix, Last::Value)
            }
            (_, '|') if cursor.in_closure_head => {
                cursor.in_closure_head = false;
                (suffix, Last::Operator)
            }
            ('&', '&') | ('|', '|') | ('<', '<') if !matches!(cursor.last, Last::Clinging) => {
                (suffix, Last::Operator)
            }
            (_, '<') if !matches!(cursor.last, Last::Value) => {
                cursor.open_angles += 1;
                (prefix, Last::Clinging)
            }
            (_, '|') if !follows_value => {
                cursor.in_closure_head = true;
                (prefix, Last::Clinging)
            }
            (_, '?') if follows_value => (suffix, Last::Value),
            (_, '!') if follows_value && !goes_on => (suffix, Last::Bang),
            // `<-` would be one token.
            (_, '&' | '*' | '-' | '!' | '?') if !follows_value => {
                (prefix || (before, this) == ('<', '-'), Last::Clinging)
            }
            (_, '#') => (is_spaced, Last::Hash),
            (_, '$') => (is_spaced, Last::Clinging),
            (_, '\'') => (is_spaced, Last::Quote),
            _ => (is_spaced, Last::Operator),
        };
        if space && !cursor.is_joint {
            self.text.push(' ');
        }
        self.text.push(this);
        last
    }

    fn group(&mut self, group: Group, cursor: &mut Cursor) -> Last {
        let (delimiter, tokens) = (group.delimiter(), group.stream());
        // Now the tokens have one owner, and are not copied.
        drop(group);
        let (open, close) = match delimiter {
            Delimiter::Brace => return self.braces(tokens, cursor),
            Delimiter::Bracket => ("[", "]"),
            Delimiter::Parenthesis => ("(", ")"),
            Delimiter::None => ("", ""),
        };
        self.space_unless_suffix(cursor);
        let (start, marks) = (self.text.len(), self.marks.len());
        self.list(open, tokens, close, cursor);
        if !matches!(cursor.last, Last::Hash) {
            return Last::Value;
        }
        if let Some(comment) = doc_comment(&self.text[start..]) {
            self.marks.truncate(marks);
            self.text.replace_range(start - 1.., &comment);
        }
        cursor.pending = Some(Break::Line);
        Last::Clinging
    }

    fn braces(&mut self, tokens: TokenStream, cursor: &mut Cursor) -> Last {
        let is_import = matches!(cursor.last, Last::PathSeparator);
        if !is_import && !self.text.ends_with(['(', '[']) && cursor.start < self.text.len() {
            self.text.push(' ');
        }
        cursor.open_angles = 0;
        let inside = match (cursor.body.take(), cursor.last) {
            (None, Last::PathSeparator) => Inside::List,
            (None, Last::Generic) if !tokens.is_empty() => Inside::List,
            (body, _) => body.unwrap_or(Inside::Lines),
        };
        if inside == Inside::List {
            let (open, close) = if is_import { ("{", "}") } else { ("{ ", " }") };
            self.list(open, tokens, close, cursor);
            return Last::Value;
        }
        self.text.push('{');
        if !tokens.is_empty() {
            self.mark(Break::OpenBlock);
            let in_macro = cursor.in_macro || cursor.last == Last::Bang;
            let end = self.tokens(tokens, inside, in_macro);
            let takes_comma = inside == Inside::Members && !in_macro && end.pending.is_none();
            self.mark(Break::Close { takes_comma });
        }
        self.text.push('}');
        Last::Block
    }

    fn list(&mut self, open: &str, tokens: TokenStream, close: &str, cursor: &Cursor) {
        self.text.push_str(open);
        if !tokens.is_empty() {
            let at = self.text.len() - usize::from(open.len() > 1);
            self.marks.push(Mark { at, kind: Break::Open });
            let in_macro = cursor.in_macro || matches!(cursor.last, Last::Bang | Last::Hash);
            let end = self.tokens(tokens, Inside::List, in_macro);
            let is_open_ended = end.pending.is_some() || self.text[end.start..].starts_with(" ..");
            self.mark(Break::Close { takes_comma: end.has_comma && !in_macro && !is_open_ended });
        }
        self.text.push_str(close);
    }
}

impl Cursor {
    fn after_separator(&mut self, separator: char) {
        match (separator, self.inside) {
            (',', _) if self.open_angles > 0 || self.in_closure_head => {}
            (',', Inside::List) => (self.pending, self.has_comma) = (Some(Break::Comma), true),
            (',', Inside::Items) | (_, Inside::List) => {}
            _ => self.end_statement(),
        }
    }

    fn end_statement(&mut self) {
        let kind = if self.inside == Inside::Items { Break::EmptyLine } else { Break::Line };
        (self.pending, self.body, self.open_angles) = (Some(kind), None, 0);
    }
}

/// Whether a token that follows a block starts something new.
fn starts_statement(token: &TokenTree) -> bool {
    match token {
        TokenTree::Ident(word) => word != "else" && word != "as",
        TokenTree::Punct(punct) => punct.as_char() == '#',
        TokenTree::Group(_) | TokenTree::Literal(_) => true,
    }
}

/// The comment for `[doc = "..."]`, if one can say the same.
fn doc_comment(attribute: &str) -> Option<String> {
    let literal = attribute.strip_prefix("[doc = ")?.strip_suffix("\"]")?;
    let mut comment = String::from("///");
    if let Some(raw) = literal.strip_prefix("r\"") {
        comment += raw;
    } else {
        let mut rest = literal.strip_prefix('"')?;
        while let Some((plain, escaped)) = rest.split_once('\\') {
            let (character, after) = escaped.split_at_checked(1)?;
            if !matches!(character, "\"" | "'" | "\\") {
                return None;
            }
            comment += plain;
            comment += character;
            rest = after;
        }
        comment += rest;
    }
    (!comment.starts_with("////") && !comment.contains('\n')).then_some(comment)
}
