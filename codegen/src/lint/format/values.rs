//! The edges of the text of one attribute, type, property or parameter, from the codec that lowering chooses.

use std::cell::RefCell;

use opgen_schema::Opening;
use rustc_hash::FxHashMap;

use super::analysis::{self, Analysis};
use super::cases::Cases;
use super::example::example;
use super::facts::Facts;
use super::grammar::{Node, Origin, State};
use super::to_grammar::Lowering;
use super::token::{self, Token};
use crate::lower::codec::{self, Codec};
use crate::ods::cpp::{Class, CppType, Translator};
use crate::ods::{
    AttrConstraintId, DataDef, DataDefId, DataKind, DialectId, EnumId, Model, Parameter, PropKind,
    Syntax, TypeConstraintId, TypeKind,
};

/// The edges of a value's text.
#[derive(Clone, Debug, Default)]
pub(super) struct Shape<'m> {
    /// The tokens that it may start with. There are none if that is unknown.
    pub starts: Vec<Token<'m>>,
    /// The tokens that its parser would take for more of it.
    pub continues: Vec<Token<'m>>,
    /// What its parser looks for when the value may be absent, if it can tell.
    pub guard: Option<Vec<Token<'m>>>,
    /// Whether the text leaves out the dialect and the mnemonic, which an optional parser needs.
    pub is_stripped: bool,
    example: Option<String>,
}

impl<'m> Shape<'m> {
    fn new(starts: &[Token<'m>]) -> Self {
        Self { starts: starts.to_vec(), ..Self::default() }
    }

    fn guarded_by(self, guard: &[Token<'m>]) -> Self {
        Self { guard: Some(guard.to_vec()), ..self }
    }

    fn continued_by(mut self, token: Token<'m>) -> Self {
        self.continues.push(token);
        self
    }

    pub(super) fn nodes(&self, origin: &Origin) -> Vec<Node<'m>> {
        let example = self.example.clone().or_else(|| Some(self.starts.first()?.example()));
        let mut nodes =
            vec![Node::text(origin, &self.starts, example.unwrap_or_else(|| "...".into()))];
        if !self.continues.is_empty() {
            nodes.push(Node::peek(origin, &self.continues, State::Finished));
        }
        nodes
    }
}

pub(super) struct Shapes<'m> {
    pub model: &'m Model,
    translator: &'m Translator<'m>,
    /// Of each enum of the model.
    cases: &'m [Cases<'m>],
    stripped: RefCell<FxHashMap<DataDefId, Shape<'m>>>,
}

impl<'m> Shapes<'m> {
    pub(super) fn new(
        model: &'m Model,
        translator: &'m Translator<'m>,
        cases: &'m [Cases<'m>],
    ) -> Self {
        Self { model, translator, cases, stripped: RefCell::default() }
    }

    /// An attribute of an op of `dialect`.
    pub(super) fn attribute(
        &self,
        dialect: DialectId,
        id: AttrConstraintId,
        qualified: bool,
    ) -> Shape<'m> {
        let cpp = self.translator.scope(dialect);
        let codec = codec::of_attribute(self.model, cpp, id, qualified, |_| true);
        let class = codec::attribute_class(self.model, cpp, id);
        let mut shape = self.codec(&codec, &class);
        if shape.starts == token::ATTRIBUTE && !self.model.base_attr(id).predicate.is_true() {
            shape.starts = vec![Token::Attribute];
        }
        // The parser of any attribute looks for a type after it, unless it has been given one.
        let is_untyped = class == Class::Any && matches!(codec, Codec::Attribute(_));
        if is_untyped { shape.continued_by(Token::Literal(":")) } else { shape }
    }

    /// What the runtime reads and writes for `codec`. The `class` of the value narrows how it can start.
    fn codec(&self, codec: &Codec, class: &Class) -> Shape<'m> {
        let plain = |tokens: &[Token<'m>]| Shape::new(tokens).guarded_by(tokens);
        let keywords = |words: &[&'m str]| {
            plain(&Vec::from_iter(words.iter().map(|word| Token::Literal(word))))
        };
        let word = [Token::Keyword, Token::String];
        match *codec {
            Codec::Attribute(opening) | Codec::Untyped(opening, _) => match opening {
                Opening::String => plain(&[Token::String]),
                Opening::Bracket => keywords(&["["]),
                Opening::Symbol => plain(&[Token::Symbol]),
                Opening::Any => attribute_of(class).guarded_by(token::ATTRIBUTE),
            },
            Codec::Stripped(def) => self.stripped(def).guarded_by(token::ATTRIBUTE),
            Codec::DenseArray(_) => {
                Shape { is_stripped: true, ..keywords(&["["]) }.guarded_by(token::ATTRIBUTE)
            }
            Codec::SymbolName => plain(&[Token::Symbol]),
            Codec::Type if *class == Class::Any => plain(token::TYPE),
            Codec::Type => Shape::new(&[Token::Type]).guarded_by(token::TYPE),
            Codec::StrippedType(def) => self.stripped(def).guarded_by(token::TYPE),
            Codec::Unit => keywords(&["unit", "unit_absent"]),
            Codec::Bool => keywords(&["true", "false"]).guarded_by(token::INTEGER),
            Codec::Signed(_) | Codec::Unsigned(_) => {
                Shape::new(&[Token::Integer]).guarded_by(token::INTEGER)
            }
            Codec::Float(_) => plain(&[Token::Float]),
            Codec::String => plain(&[Token::String]),
            Codec::AffineMap => keywords(&["("]),
            Codec::EnumKeyword(id) => {
                let shape = self.enumeration(id, true);
                let guard = [&shape.starts[..], &[Token::String]].concat();
                shape.guarded_by(&guard)
            }
            Codec::EnumParameter(id) => self.enumeration(id, false).guarded_by(&word),
            Codec::Enum(id) | Codec::EnumAttr(id, _) => {
                let is_quoted = self.model[id].bits.as_ref().is_none_or(|bits| bits.prints_quoted);
                self.enumeration(id, is_quoted).guarded_by(&word)
            }
            Codec::Tagged(..) => plain(&[Token::Keyword]),
            Codec::Maybe(_) => keywords(&["some"]),
            Codec::BareMaybe(ref value) => self.codec(value, class),
            Codec::List(ref item) => self.codec(item, class).continued_by(Token::Literal(",")),
            Codec::Bracketed(_) | Codec::DenseList(_) => keywords(&["["]),
        }
    }

    fn enumeration(&self, id: EnumId, is_quoted: bool) -> Shape<'m> {
        let enumeration = &self.model[id];
        let cases = &self.cases[id.0];
        // The first case is the example.
        let shape = match cases.tokens.first() {
            Some(&first) => Shape::new(&[first, Token::Cases(cases)]),
            None => Shape::default(),
        };
        match &enumeration.bits {
            Some(bits) if !is_quoted => shape
                .continued_by(Token::Literal(if bits.separator.contains('|') { "|" } else { "," })),
            _ => shape,
        }
    }

    /// The type of an operand or result.
    pub(super) fn ty(&self, id: TypeConstraintId, qualified: bool) -> Shape<'m> {
        let constraint = &self.model[id];
        let shape = match constraint.kind {
            TypeKind::Def(def) if !qualified => self.stripped(def),
            TypeKind::Def(_) => Shape::new(&[Token::Type]),
            _ if constraint.predicate.is_true() => Shape::new(token::TYPE),
            _ if constraint.cpp_type.ends_with("::FunctionType") => {
                Shape::new(&[Token::Literal("(")])
            }
            _ => Shape::new(&[Token::Type]),
        };
        shape.guarded_by(token::TYPE)
    }

    /// An attribute or type of a known definition, less its dialect and mnemonic.
    fn stripped(&self, id: DataDefId) -> Shape<'m> {
        let def = &self.model[id];
        let sigil = if def.kind == DataKind::Type { Token::Type } else { Token::Hash };
        let format = match &def.syntax {
            Syntax::Declarative(format) => format,
            Syntax::Custom | Syntax::Invalid(_) => return Shape::default(),
            _ => return Shape::new(&[sigil]),
        };
        if let Some(shape) = self.stripped.borrow().get(&id) {
            return shape.clone();
        }
        // A definition that holds itself is unknown to itself.
        self.stripped.borrow_mut().insert(id, Shape::default());

        let nodes = Lowering::data(self, def, format);
        let mut shape = Shape { is_stripped: true, ..Shape::default() };
        let may_be_empty = analysis::starts(&nodes, &mut shape.starts);
        shape.example = Some(example("", &nodes, &Facts::default(), None));
        if may_be_empty {
            // The printer falls back on the whole name.
            shape.starts.insert(0, sigil);
            shape.example = Some(self.prefix(def));
            if def.kind != DataKind::Type {
                shape.continues.push(Token::Literal(":"));
            }
        }
        for open in
            Analysis::of(&nodes).open.iter().filter(|open| open.peek.state != State::Present)
        {
            shape.continues.extend(&open.peek.tokens);
        }
        self.stripped.borrow_mut().insert(id, shape.clone());
        shape
    }

    /// What comes before the format of an attribute or type: `!dialect.mnemonic`.
    pub(super) fn prefix(&self, def: &DataDef) -> String {
        let sigil = if def.kind == DataKind::Type { '!' } else { '#' };
        let mnemonic = def.mnemonic.as_deref().unwrap_or_default();
        format!("{sigil}{}.{mnemonic}", self.model[def.dialect].name)
    }

    pub(super) fn property(&self, kind: &'m PropKind, is_present: bool) -> Shape<'m> {
        let Some(codec) = codec::of_property(self.model, kind) else { return Shape::default() };
        let mut shape = self.codec(&codec, &Class::Any);
        match kind {
            PropKind::Enum { mnemonic: Some(tag), .. } => {
                shape = Shape::new(&[Token::Literal(tag)]).guarded_by(&[Token::Literal(tag)]);
            }
            PropKind::Optional { .. } if !is_present => shape.starts.push(Token::Literal("none")),
            _ => {}
        }
        shape
    }

    /// A parameter, and its C++ type. `None` if only C++ knows its syntax.
    pub(super) fn parameter(
        &self,
        def: &DataDef,
        parameter: &Parameter,
        qualified: bool,
    ) -> Option<(Shape<'m>, CppType)> {
        let ty = self.translator.scope(def.dialect).cpp_type(&parameter.cpp_type);
        let codec = codec::of_parameter(self.model, parameter, &ty)?;
        let mut innermost = &ty;
        while let CppType::List(inner) | CppType::Optional(inner) = innermost {
            innermost = inner;
        }
        let class = match innermost {
            CppType::Type(class) | CppType::Attribute(class) => class,
            _ => &Class::Any,
        };
        // A string may have a type too.
        let is_untyped = *innermost == CppType::Attribute(Class::Any)
            || matches!(class, Class::Builtin(builtin) if builtin.name == "StringAttr");
        let mut shape = self.codec(&if qualified { codec.qualified() } else { codec }, class);
        if is_untyped {
            shape = shape.continued_by(Token::Literal(":"));
        }
        // C++ looks before it reads only for a `std::optional`.
        shape.guard = shape.guard.filter(|_| matches!(ty, CppType::Optional(_)));
        Some((shape, ty))
    }
}

/// How an attribute of this class starts, written in full.
fn attribute_of(class: &Class) -> Shape<'static> {
    let name = match class {
        Class::Any => return Shape::new(token::ATTRIBUTE),
        Class::Def(_) => return Shape::new(&[Token::Hash]),
        Class::Builtin(builtin) => builtin.name,
        _ => "",
    };
    Shape::new(&[match name {
        "BoolAttr" => return Shape::new(&[Token::Literal("true"), Token::Literal("false")]),
        "IntegerAttr" => Token::Integer,
        "FloatAttr" => Token::Float,
        "TypeAttr" => Token::Type,
        "UnitAttr" => Token::Literal("unit"),
        "DictionaryAttr" => Token::Literal("{"),
        "AffineMapAttr" | "IntegerSetAttr" => Token::Hash,
        "LocationAttr" => Token::Literal("loc"),
        _ if name.starts_with("Dense") && name.ends_with("ArrayAttr") => Token::Literal("array"),
        _ if name.ends_with("ElementsAttr") => Token::Literal("dense"),
        _ => Token::Attribute,
    }])
}
