//! How one attribute, type, property or parameter is written, seen from outside.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::analysis::{self, Analysis};
use super::example::example;
use super::facts::Facts;
use super::grammar::{Node, Origin, State};
use super::lower::Lowering;
use super::token::{self, Token, is_keyword};
use crate::ods::cpp::{Class, CppType, Translator};
use crate::ods::{
    AttrConstraintId, AttrKind, DataDef, DataDefId, DataKind, EnumId, Model, Parameter,
    ParameterSyntax, PropKind, Syntax, TypeConstraintId, TypeKind,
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
    stripped: RefCell<FxHashMap<DataDefId, Shape<'m>>>,
}

impl<'m> Shapes<'m> {
    pub(super) fn new(model: &'m Model, translator: &'m Translator<'m>) -> Self {
        Self { model, translator, stripped: RefCell::default() }
    }

    /// An attribute of an op.
    pub(super) fn attribute(&self, id: AttrConstraintId, qualified: bool) -> Shape<'m> {
        let constraint = &self.model[id];
        let class = constraint.storage_type.rsplit("::").next().unwrap_or_default();
        let shape = match constraint.kind {
            AttrKind::Enum(enumeration) => return self.enum_attribute(enumeration),
            AttrKind::SymbolName => {
                return Shape::new(&[Token::Symbol]).guarded_by(&[Token::Symbol]);
            }
            AttrKind::Def(def) if builtin_attribute(class, qualified).is_none() => {
                self.data(def, qualified)
            }
            _ if self.model.base_attr(id).predicate.is_true() => Shape::new(token::ATTRIBUTE),
            _ => builtin_attribute(class, qualified)
                .unwrap_or_else(|| Shape::new(&[Token::Attribute])),
        };
        // The parser of any attribute looks for a type after it, unless it has been given one.
        let is_untyped = class == "Attribute" && self.model.value_type_builder(id).is_none();
        let shape = if is_untyped { shape.continued_by(Token::Literal(":")) } else { shape };
        match class {
            "ArrayAttr" | "StringAttr" | "SymbolRefAttr" | "FlatSymbolRefAttr" => {
                let guard = shape.starts.clone();
                shape.guarded_by(&guard)
            }
            _ => shape.guarded_by(token::ATTRIBUTE),
        }
    }

    /// An integer attribute that an op's format writes as a case of its enum, or as a string.
    fn enum_attribute(&self, id: EnumId) -> Shape<'m> {
        let shape = self.enumeration(id, true);
        let mut guard = shape.starts.clone();
        guard.push(Token::String);
        shape.guarded_by(&guard)
    }

    fn enumeration(&self, id: EnumId, is_quoted: bool) -> Shape<'m> {
        let enumeration = &self.model[id];
        // A case with no spelling is a default, which is left out.
        let cases = enumeration
            .cases
            .iter()
            .map(|case| case.spelling.as_str())
            .filter(|case| !case.is_empty());
        let starts: Vec<_> = cases
            .map(|case| if is_keyword(case) { Token::Literal(case) } else { Token::String })
            .collect();
        let shape = Shape::new(&starts);
        match &enumeration.bits {
            Some(bits) if !is_quoted => shape
                .continued_by(Token::Literal(if bits.separator.contains('|') { "|" } else { "," })),
            _ => shape,
        }
    }

    /// An enum as its C++ type is written.
    fn enum_value(&self, id: EnumId) -> Shape<'m> {
        self.enumeration(id, self.model[id].bits.as_ref().is_none_or(|bits| bits.prints_quoted))
    }

    /// The type of an operand or result.
    pub(super) fn ty(&self, id: TypeConstraintId, qualified: bool) -> Shape<'m> {
        let constraint = &self.model[id];
        let shape = match constraint.kind {
            TypeKind::Def(def) => self.data(def, qualified),
            _ if constraint.predicate.is_true() => Shape::new(token::TYPE),
            _ if constraint.cpp_type.ends_with("::FunctionType") => {
                Shape::new(&[Token::Literal("(")])
            }
            _ => Shape::new(&[Token::Type]),
        };
        shape.guarded_by(token::TYPE)
    }

    /// An attribute or type of a known definition.
    fn data(&self, id: DataDefId, qualified: bool) -> Shape<'m> {
        let def = &self.model[id];
        let sigil = if def.kind == DataKind::Type { Token::Type } else { Token::Hash };
        let format = match &def.syntax {
            Syntax::Declarative(format) if !qualified => format,
            Syntax::Custom | Syntax::Invalid(_) if !qualified => return Shape::default(),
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
        let keywords = |words: &[&'m str]| {
            let tokens: Vec<_> = words.iter().map(|word| Token::Literal(word)).collect();
            Shape::new(&tokens).guarded_by(&tokens)
        };
        match kind {
            PropKind::Unit => keywords(&["unit", "unit_absent"]),
            PropKind::Bool => keywords(&["true", "false"]).guarded_by(token::INTEGER),
            PropKind::Integer { .. } => Shape::new(&[Token::Integer]).guarded_by(token::INTEGER),
            PropKind::String => Shape::new(&[Token::String]).guarded_by(&[Token::String]),
            PropKind::Enum { mnemonic: Some(mnemonic), .. } => keywords(&[mnemonic]),
            PropKind::Enum { enumeration, .. } => {
                self.enum_value(*enumeration).guarded_by(&[Token::Keyword, Token::String])
            }
            PropKind::Array { .. } => keywords(&["["]),
            PropKind::Optional { value, delegates_syntax } => {
                let mut shape = if *delegates_syntax {
                    self.property(value, true)
                } else {
                    keywords(&["some"])
                };
                shape.starts.extend((!is_present).then_some(Token::Literal("none")));
                shape
            }
            PropKind::Other => Shape::default(),
        }
    }

    /// A parameter, and its C++ type. `None` if C++ in the record reads or writes it.
    pub(super) fn parameter(
        &self,
        def: &DataDef,
        parameter: &Parameter,
        qualified: bool,
    ) -> Option<(Shape<'m>, CppType)> {
        let ty = self.translator.scope(def.dialect).cpp_type(&parameter.cpp_type);
        let shape = match &parameter.syntax {
            ParameterSyntax::Cpp => return None,
            ParameterSyntax::String => Shape::new(&[Token::String]),
            ParameterSyntax::EnumKeywords(id) => self.enumeration(*id, false),
            ParameterSyntax::OfType => self.value(&ty, qualified)?,
        };
        Some((shape, ty))
    }

    fn value(&self, ty: &CppType, qualified: bool) -> Option<Shape<'m>> {
        Some(match ty {
            CppType::Bool => Shape::new(&[Token::Literal("true"), Token::Literal("false")]),
            CppType::Integer { .. } | CppType::BigInteger => Shape::new(&[Token::Integer]),
            CppType::Float { .. } | CppType::BigFloat => Shape::new(&[Token::Float]),
            CppType::String => Shape::new(&[Token::String]),
            CppType::AffineMap | CppType::IntegerSet => Shape::new(&[Token::Literal("(")]),
            CppType::Location => Shape::new(&[Token::Literal("loc")]),
            CppType::Enum(id) => self.enum_value(*id),
            CppType::Type(Class::Def(id)) | CppType::Attribute(Class::Def(id)) => {
                self.data(*id, qualified)
            }
            CppType::Type(Class::Any) => Shape::new(token::TYPE),
            CppType::Type(_) => Shape::new(&[Token::Type]),
            CppType::Attribute(Class::Any) => Shape::new(token::ATTRIBUTE),
            CppType::Attribute(Class::Builtin(builtin)) => {
                builtin_attribute(builtin.name, qualified)
                    .unwrap_or_else(|| Shape::new(&[Token::Attribute]))
            }
            CppType::Attribute(_) => Shape::new(&[Token::Attribute]),
            CppType::List(element) => {
                self.value(element, qualified)?.continued_by(Token::Literal(","))
            }
            CppType::Optional(value) => self.value(value, qualified)?.guarded_by(match **value {
                CppType::Bool | CppType::Integer { .. } => token::INTEGER,
                CppType::Attribute(_) => token::ATTRIBUTE,
                CppType::Enum(_) => &[Token::Keyword, Token::String],
                _ => return None,
            }),
            // The dialect has a `FieldParser` of its own for this type.
            _ => return None,
        })
    }
}

/// A builtin attribute, by its C++ class.
fn builtin_attribute(class: &str, qualified: bool) -> Option<Shape<'static>> {
    let start = match class {
        "BoolAttr" => return Some(Shape::new(&[Token::Literal("true"), Token::Literal("false")])),
        "IntegerAttr" => Token::Integer,
        "FloatAttr" => Token::Float,
        "StringAttr" => Token::String,
        "SymbolRefAttr" | "FlatSymbolRefAttr" => Token::Symbol,
        "TypeAttr" => Token::Type,
        "UnitAttr" => Token::Literal("unit"),
        "ArrayAttr" => Token::Literal("["),
        "DictionaryAttr" => Token::Literal("{"),
        "AffineMapAttr" | "IntegerSetAttr" => Token::Hash,
        "LocationAttr" => Token::Literal("loc"),
        _ if class.starts_with("Dense") && class.ends_with("ArrayAttr") => {
            let start = Token::Literal(if qualified { "array" } else { "[" });
            return Some(Shape { is_stripped: !qualified, ..Shape::new(&[start]) });
        }
        _ if class.ends_with("ElementsAttr") => Token::Literal("dense"),
        _ => return None,
    };
    Some(Shape::new(&[start]))
}
