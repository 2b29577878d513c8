//! C++ text to syntax trees.

use std::iter::Peekable;
use std::ops::Range;

use pest::Parser as _;
use pest::iterators::{Pair, Pairs};

#[derive(pest_derive::Parser)]
#[grammar = "ods/cpp/grammar.pest"]
struct Grammar;

/// Text nested deeper than these is outside the subset, which bounds every later recursion.
const MAX_BRACKETS: usize = 48;
const MAX_HEIGHT: usize = 128;

#[derive(Debug)]
pub struct Node {
    pub kind: Kind,
    pub range: Range<usize>,
    height: usize,
}

#[derive(Debug)]
pub enum Kind {
    Integer {
        value: i128,
        width: u32,
        is_signed: bool,
    },
    /// With its width.
    Float(f64, u32),
    String(String),
    /// `$name`, less the dollar.
    Placeholder(String),
    Name(Path),
    Braces(Vec<Node>),
    /// Also `T{...}` and `(T)x`, which mean what `T(...)` does in this subset.
    Call(Box<Node>, Vec<Node>),
    Member(Box<Node>, Path),
    Index(Box<[Node; 2]>),
    Prefix(char, Box<Node>),
    Binary(Operator, Box<[Node; 2]>),
    And(Vec<Node>),
    Or(Vec<Node>),
    Choice(Box<[Node; 3]>),
    /// The type of its result has no name unless it is written.
    Lambda(Vec<Variable>, Path, Box<Node>),
    /// A declaration, its value, and what the rest of the lambda returns.
    Let(Variable, Box<[Node; 2]>),
}

#[derive(Debug)]
pub struct Variable {
    pub name: String,
    pub ty: Path,
}

/// A name or a type.
#[derive(Clone, Debug, Default)]
pub struct Path {
    pub is_global: bool,
    /// The segments joined by `::`. The words of `unsigned int` are joined by spaces.
    pub name: String,
    /// The template arguments that are types.
    pub arguments: Vec<Path>,
    /// A pointer or a reference through which the value can be changed.
    pub is_mutable: bool,
}

impl Path {
    /// The name without MLIR's, LLVM's or the standard library's namespace.
    pub fn plain(&self) -> &str {
        let stripped =
            ["mlir::", "llvm::", "std::"].iter().find_map(|ns| self.name.strip_prefix(ns));
        stripped.unwrap_or(&self.name)
    }

    /// What is before the last segment, if anything, and that segment.
    pub fn split(&self) -> (Option<Path>, &str) {
        match self.name.rsplit_once("::") {
            Some((name, last)) => (
                Some(Path { is_global: self.is_global, name: name.into(), ..Path::default() }),
                last,
            ),
            None => (None, &self.name),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Or,
    And,
    BitOr,
    BitXor,
    BitAnd,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    ShiftLeft,
    ShiftRight,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

/// An operator and how tightly it binds. `?:` binds at 0.
fn operator(spelling: &str) -> Option<(Operator, u8)> {
    use Operator::*;
    Some(match spelling {
        "||" => (Or, 1),
        "&&" => (And, 2),
        "|" => (BitOr, 3),
        "^" => (BitXor, 4),
        "&" => (BitAnd, 5),
        "==" => (Equal, 6),
        "!=" => (NotEqual, 6),
        "<" => (Less, 7),
        "<=" => (LessOrEqual, 7),
        ">" => (Greater, 7),
        ">=" => (GreaterOrEqual, 7),
        "<<" => (ShiftLeft, 8),
        ">>" => (ShiftRight, 8),
        "+" => (Add, 9),
        "-" => (Subtract, 9),
        "*" => (Multiply, 10),
        "/" => (Divide, 10),
        "%" => (Remainder, 10),
        _ => return None,
    })
}

impl Node {
    fn new(kind: Kind, range: Range<usize>) -> Option<Self> {
        let height = 1 + kind.children().map(|child| child.height).max().unwrap_or(0);
        (height <= MAX_HEIGHT).then_some(Self { kind, range, height })
    }
}

impl Kind {
    pub fn children(&self) -> impl Iterator<Item = &Node> {
        let (first, rest): (Option<&Node>, &[Node]) = match self {
            Kind::Call(callee, arguments) => (Some(callee), arguments),
            Kind::Member(one, _) | Kind::Prefix(_, one) | Kind::Lambda(.., one) => (Some(one), &[]),
            Kind::Braces(all) | Kind::And(all) | Kind::Or(all) => (None, all),
            Kind::Index(two) | Kind::Binary(_, two) | Kind::Let(_, two) => (None, &two[..]),
            Kind::Choice(three) => (None, &three[..]),
            _ => (None, &[]),
        };
        first.into_iter().chain(rest)
    }
}

pub fn parse_expression(text: &str) -> Option<Node> {
    expression(parse(Rule::whole_expression, text)?)
}

pub fn parse_type(text: &str) -> Option<Path> {
    Some(path(parse(Rule::whole_type, text)?.into_inner()))
}

fn parse(rule: Rule, text: &str) -> Option<Pair<'_, Rule>> {
    is_shallow(text).then(|| Grammar::parse(rule, text).ok()?.next())?
}

/// Whether the parser, which recurses at brackets, `<` and `?`, stays within [`MAX_BRACKETS`].
fn is_shallow(text: &str) -> bool {
    let mut enclosing = Vec::new();
    let (mut brackets, mut angles) = (0, 0_usize);
    let mut rest = text.as_bytes();
    let skip_past = |rest: &[u8], end: &[u8]| {
        rest.windows(end.len())
            .position(|window| window == end)
            .map_or(rest.len(), |at| at + end.len())
    };
    while let [byte, tail @ ..] = rest {
        rest = tail;
        match (byte, tail) {
            (b'(' | b'[' | b'{', _) => {
                enclosing.push((brackets, angles));
                (brackets, angles) = (brackets + angles + 1, 0);
            }
            (b')' | b']' | b'}', _) => (brackets, angles) = enclosing.pop().unwrap_or_default(),
            (b'?', _) => brackets += 1,
            (b'<', _) => angles += 1,
            (b'>', _) => angles = angles.saturating_sub(1),
            (b'/', [b'/', ..]) => rest = &tail[skip_past(tail, b"\n")..],
            (b'/', [b'*', body @ ..]) => rest = &body[skip_past(body, b"*/")..],
            (b'"', _) => {
                while let [b'\\', _, tail @ ..] | [..=b'!' | b'#'.., tail @ ..] = rest {
                    rest = tail;
                }
                rest = rest.get(1..).unwrap_or_default();
            }
            _ => {}
        }
        if brackets + angles > MAX_BRACKETS {
            return false;
        }
    }
    true
}

fn range_of(pair: &Pair<'_, Rule>) -> Range<usize> {
    pair.as_span().start()..pair.as_span().end()
}

fn expression(pair: Pair<'_, Rule>) -> Option<Node> {
    climb(&mut pair.into_inner().peekable(), 0)
}

fn expressions(pair: Pair<'_, Rule>) -> Option<Vec<Node>> {
    pair.into_inner().map(expression).collect()
}

/// Reads terms for as long as the operators between them bind at `level` or tighter.
fn climb(pairs: &mut Peekable<Pairs<'_, Rule>>, level: u8) -> Option<Node> {
    let first = pairs.next()?;
    let start = first.as_span().start();
    let mut left = term(first)?;
    while let Some(next) = pairs.peek() {
        let found = operator(next.as_str());
        if found.map_or(0, |(_, binding)| binding) < level {
            break;
        }
        let infix = pairs.next()?;
        let right = climb(pairs, found.map_or(0, |(_, binding)| binding + 1))?;
        let range = start..right.range.end;
        left = match (found, &mut left.kind) {
            (Some((Operator::And, _)), Kind::And(parts))
            | (Some((Operator::Or, _)), Kind::Or(parts))
                if right.height < MAX_HEIGHT =>
            {
                let height = left.height.max(right.height + 1);
                parts.push(right);
                Node { kind: left.kind, range, height }
            }
            (Some((Operator::And, _)), _) => Node::new(Kind::And(vec![left, right]), range)?,
            (Some((Operator::Or, _)), _) => Node::new(Kind::Or(vec![left, right]), range)?,
            (Some((operator, _)), _) => {
                Node::new(Kind::Binary(operator, Box::new([left, right])), range)?
            }
            (None, _) => {
                let middle = expression(infix.into_inner().next()?)?;
                Node::new(Kind::Choice(Box::new([left, middle, right])), range)?
            }
        };
    }
    Some(left)
}

fn term(pair: Pair<'_, Rule>) -> Option<Node> {
    let whole = range_of(&pair);
    let mut pairs = pair.into_inner().peekable();
    let mut prefixes = Vec::new();
    while let Some(prefix) =
        pairs.next_if(|pair| matches!(pair.as_rule(), Rule::prefix | Rule::cast))
    {
        prefixes.push(prefix);
    }
    let mut node = primary(pairs.next()?)?;
    let start = prefixes.last().map_or(whole.start, |prefix| prefix.as_span().end());
    for suffix in pairs {
        let range = start..suffix.as_span().end();
        let kind = match suffix.as_rule() {
            Rule::member => Kind::Member(Box::new(node), path(suffix.into_inner())),
            Rule::arguments => Kind::Call(Box::new(node), expressions(suffix)?),
            _ => Kind::Index(Box::new([node, expression(suffix.into_inner().next()?)?])),
        };
        node = Node::new(kind, range)?;
    }
    for prefix in prefixes.into_iter().rev() {
        let range = prefix.as_span().start()..whole.end;
        let kind = if prefix.as_rule() == Rule::cast {
            let ty = path(prefix.into_inner().next()?.into_inner());
            Kind::Call(Box::new(Node::new(Kind::Name(ty), range.clone())?), vec![node])
        } else {
            Kind::Prefix(prefix.as_str().chars().next()?, Box::new(node))
        };
        node = Node::new(kind, range)?;
    }
    // Takes in any parentheses, so that the text of a larger node is balanced.
    node.range = whole;
    Some(node)
}

fn primary(pair: Pair<'_, Rule>) -> Option<Node> {
    let range = range_of(&pair);
    let kind = match pair.as_rule() {
        Rule::expression => return expression(pair),
        Rule::placeholder => Kind::Placeholder(pair.as_str()[1..].into()),
        Rule::number => number(pair.as_str())?,
        Rule::string => Kind::String(unescape(&pair.as_str()[1..pair.as_str().len() - 1])?),
        Rule::braces => Kind::Braces(expressions(pair)?),
        Rule::lambda => lambda(pair)?,
        _ => {
            let name = Kind::Name(path(pair.clone().into_inner()));
            match pair.into_inner().next_back().filter(|last| last.as_rule() == Rule::braces) {
                Some(braces) => {
                    Kind::Call(Box::new(Node::new(name, range.clone())?), vec![primary(braces)?])
                }
                None => name,
            }
        }
    };
    Node::new(kind, range)
}

fn path(pairs: Pairs<'_, Rule>) -> Path {
    let mut result = Path::default();
    let mut is_const = false;
    for pair in pairs {
        match pair.as_rule() {
            Rule::global => result.is_global = true,
            rule @ (Rule::identifier | Rule::integer_word) => {
                if !result.name.is_empty() {
                    result.name += if rule == Rule::identifier { "::" } else { " " };
                }
                result.name += pair.as_str();
            }
            Rule::template => {
                let types = pair.into_inner().filter(|pair| pair.as_rule() == Rule::type_name);
                result.arguments = types.map(|ty| path(ty.into_inner())).collect();
            }
            Rule::qualifier => is_const = true,
            Rule::indirection => result.is_mutable = !is_const,
            _ => {}
        }
    }
    result
}

fn number(text: &str) -> Option<Kind> {
    let text = text.replace('\'', "").to_ascii_lowercase();
    let digits = text.trim_end_matches(['u', 'l']);
    let (digits, radix) = match digits.split_at_checked(2) {
        Some(("0x", digits)) => (digits, 16),
        Some(("0b", digits)) => (digits, 2),
        _ if digits.contains(['.', 'e']) => {
            let value: f64 = digits.trim_end_matches('f').parse().ok()?;
            let (value, width) =
                if digits.ends_with('f') { (f64::from(value as f32), 32) } else { (value, 64) };
            return value.is_finite().then_some(Kind::Float(value, width));
        }
        _ => (digits, if digits.starts_with('0') { 8 } else { 10 }),
    };
    let value = u64::from_str_radix(digits, radix).ok()?;
    let width = if text.contains('l') || value > u32::MAX.into() { 64 } else { 32 };
    Some(Kind::Integer { value: value.into(), width, is_signed: !text.contains('u') })
}

fn unescape(text: &str) -> Option<String> {
    let mut result = String::new();
    let mut chars = text.chars();
    while let Some(c) = chars.next() {
        result.push(match c {
            '\\' => match chars.next()? {
                'n' => '\n',
                't' => '\t',
                'r' => '\r',
                c @ ('\\' | '"' | '\'') => c,
                _ => return None,
            },
            c => c,
        });
    }
    Some(result)
}

fn lambda(pair: Pair<'_, Rule>) -> Option<Kind> {
    let mut pairs = pair.into_inner();
    let body = block(pairs.next_back()?)?;
    let result = pairs.clone().find(|pair| pair.as_rule() == Rule::type_name);
    let result = result.map(|it| path(it.into_inner())).unwrap_or_default();
    let parameters =
        pairs.filter(|pair| pair.as_rule() == Rule::parameters).flat_map(Pair::into_inner);
    let variables = parameters.map(|parameter| variable(&mut parameter.into_inner()));
    Some(Kind::Lambda(variables.collect::<Option<_>>()?, result, Box::new(body)))
}

fn variable(pairs: &mut Pairs<'_, Rule>) -> Option<Variable> {
    Some(Variable { ty: path(pairs.next()?.into_inner()), name: pairs.next()?.as_str().into() })
}

/// Turns a `return`, or a block in which every branch returns, into the expression that it gives.
fn block(pair: Pair<'_, Rule>) -> Option<Node> {
    if pair.as_rule() == Rule::returning {
        return expression(pair.into_inner().next_back()?);
    }
    let end = pair.as_span().end();
    let mut rest = None;
    for statement in pair.into_inner().rev() {
        let range = statement.as_span().start()..end;
        rest = match statement.as_rule() {
            Rule::returning => block(statement),
            Rule::branch => {
                let mut parts = statement.into_inner();
                let (condition, then) = (expression(parts.next()?)?, block(parts.next()?)?);
                let otherwise = parts.next().map_or(rest, block)?;
                Node::new(Kind::Choice(Box::new([condition, then, otherwise])), range)
            }
            _ => {
                let mut parts = statement.into_inner();
                let mut variable = variable(&mut parts)?;
                let initializer = parts.next_back()?;
                if parts.next().is_some() {
                    let arguments = vec![variable.ty];
                    variable.ty = Path { name: "ArrayRef".into(), arguments, ..Path::default() };
                }
                let value = if initializer.as_rule() == Rule::expression {
                    expression(initializer)?
                } else {
                    let class = Node::new(Kind::Name(variable.ty.clone()), range.clone())?;
                    Node::new(
                        Kind::Call(Box::new(class), expressions(initializer)?),
                        range.clone(),
                    )?
                };
                Node::new(Kind::Let(variable, Box::new([value, rest?])), range)
            }
        };
    }
    rest
}
