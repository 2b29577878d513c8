//! Which types and attributes a predicate accepts, as far as can be told without any IR.
//!
//! All of them fall into a few hundred *kinds*, such as `i32`, any other signed integer, or a vector of `f16`. A
//! predicate holds of all of a kind, of none of it, or perhaps of some.

use crate::ods::cpp::{Expr, ExprKind, Signedness, Test};
use crate::ods::{DataDefId, DataKind, Model};

const WIDTHS: [u32; 6] = [1, 8, 16, 32, 64, 128];
const FLOATS: [&str; 6] = ["f16", "bf16", "f32", "f64", "f80", "f128"];
/// The last is a shaped type of a dialect that the records lack.
const CONTAINERS: [&str; 7] = [
    "complex",
    "vector",
    "ranked_tensor",
    "unranked_tensor",
    "memref",
    "unranked_memref",
    "shaped",
];
const PLAIN_TYPES: [&str; 3] = ["none", "function", "tuple"];
const PLAIN_ATTRIBUTES: [&str; 8] = [
    "unit_attr",
    "string_attr",
    "type_attr",
    "array_attr",
    "dictionary_attr",
    "symbol_ref_attr",
    "affine_map_attr",
    "integer_set_attr",
];

/// A type that a container can hold, or that a number can have.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Scalar {
    /// Without a width, any that [`WIDTHS`] lacks.
    Integer(Signedness, Option<u32>),
    /// Likewise.
    Float(Option<&'static str>),
    Index,
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Scalar(Scalar),
    Container(&'static str, Scalar),
    /// A class of types or of attributes, by its test.
    Plain(&'static str),
    /// With whether it has any trait, and so may be shaped.
    Def(DataDefId, bool),
    /// An element that is no number. It is not in a universe, since it overlaps with other kinds.
    OtherElement,
    /// An integer or float attribute.
    Number(Scalar),
    OtherAttribute,
}

impl Kind {
    pub fn is(self, other: Self) -> bool {
        match (self, other) {
            (Self::Def(a, _), Self::Def(b, _)) => a == b,
            _ => self == other,
        }
    }
}

impl Scalar {
    fn spelling(self) -> Option<String> {
        Some(match self {
            Self::Integer(Signedness::Signless, width) => format!("i{}", width?),
            Self::Integer(Signedness::Signed, width) => format!("si{}", width?),
            Self::Integer(Signedness::Unsigned, width) => format!("ui{}", width?),
            Self::Float(name) => name?.to_owned(),
            Self::Index => "index".to_owned(),
            Self::Other => return None,
        })
    }
}

impl Known {
    /// Says what a constant is, after "this is".
    pub fn describe(&self) -> Option<String> {
        Some(match self {
            Self::Of(Kind::Scalar(ty), _) => format!("`{}`", ty.spelling()?),
            Self::Of(Kind::Number(ty), Some(parts)) if let [Self::Integer(value)] = parts[..] => {
                format!("`{value} : {}`", ty.spelling()?)
            }
            Self::Of(Kind::Number(ty), _) => format!("a number of type `{}`", ty.spelling()?),
            Self::Of(Kind::Plain(class), _) => {
                class.replace("_attr", " attribute").replace('_', " ")
            }
            _ => return None,
        })
    }
}

/// What an expression is known to give.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Known {
    /// A type or an attribute, and for a constant the numbers or strings that tell it from others of its kind.
    Of(Kind, Option<Vec<Known>>),
    Integer(i128),
    String(String),
    Nothing,
}

/// Some of the kinds.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Kinds(Vec<u64>);

impl Kinds {
    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|&word| word == 0)
    }

    pub fn and(&self, other: &Self) -> Self {
        Self(self.0.iter().zip(&other.0).map(|(a, b)| a & b).collect())
    }

    pub fn is_within(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).all(|(a, b)| a & !b == 0)
    }
}

/// Every kind of type, or every kind of attribute.
pub(super) struct Universe(Vec<Kind>);

impl Universe {
    pub fn new(model: &Model, of: DataKind) -> Self {
        let widths = || WIDTHS.map(Some).into_iter().chain([None]);
        let scalars: Vec<_> = [Signedness::Signless, Signedness::Signed, Signedness::Unsigned]
            .into_iter()
            .flat_map(|signedness| widths().map(move |width| Scalar::Integer(signedness, width)))
            .chain(FLOATS.map(Some).into_iter().chain([None]).map(Scalar::Float))
            .chain([Scalar::Index, Scalar::Other])
            .collect();
        let defs = model.data_defs.iter().enumerate().filter(|(_, def)| def.kind == of);
        let mut kinds: Vec<_> =
            defs.map(|(i, def)| Kind::Def(DataDefId(i), !def.traits.is_empty())).collect();
        for &scalar in &scalars {
            match of {
                DataKind::Type => {
                    kinds.push(Kind::Scalar(scalar));
                    kinds.extend(CONTAINERS.map(|container| Kind::Container(container, scalar)));
                }
                DataKind::Attribute if scalar == Scalar::Other => kinds.push(Kind::OtherAttribute),
                DataKind::Attribute => kinds.push(Kind::Number(scalar)),
            }
        }
        let plain: &[_] = if of == DataKind::Type { &PLAIN_TYPES } else { &PLAIN_ATTRIBUTES };
        kinds.extend(plain.iter().copied().map(Kind::Plain));
        Self(kinds)
    }

    pub fn select(&self, mut wanted: impl FnMut(Kind) -> bool) -> Kinds {
        let word = |kinds: &[Kind]| {
            kinds.iter().fold(0, |word, &kind| word << 1 | u64::from(wanted(kind)))
        };
        Kinds(self.0.chunks(64).map(word).collect())
    }
}

/// Whether `predicate` holds of `subject`, if that can be told.
pub(super) fn holds(predicate: &Expr, subject: &Known) -> Option<bool> {
    truth(predicate, &mut vec![subject.clone()])
}

/// What an expression gives whatever its arguments are.
pub(super) fn constant(expr: &Expr) -> Known {
    evaluate(expr, &mut Vec::new())
}

fn truth(expr: &Expr, subjects: &mut Vec<Known>) -> Option<bool> {
    match evaluate(expr, subjects) {
        Known::Integer(value) => Some(value != 0),
        Known::Of(..) => Some(true),
        Known::String(_) | Known::Nothing => None,
    }
}

fn evaluate(expr: &Expr, subjects: &mut Vec<Known>) -> Known {
    let decided = match (&expr.kind, &expr.operands[..]) {
        (ExprKind::Subject(hidden), _) => {
            return subjects.iter().nth_back(*hidden).cloned().unwrap_or(Known::Nothing);
        }
        (ExprKind::Integer(value), _) => return Known::Integer(*value),
        (ExprKind::String(value), _) => return Known::String(value.to_string()),
        (ExprKind::With, [subject, body]) => {
            let subject = evaluate(subject, subjects);
            subjects.push(subject);
            let result = evaluate(body, subjects);
            subjects.pop();
            return result;
        }
        (ExprKind::Call(_) | ExprKind::Make(_), operands) => {
            let operands: Vec<_> = operands.iter().map(|it| evaluate(it, subjects)).collect();
            return match expr.kind {
                ExprKind::Make(def) => Known::Of(Kind::Def(def, true), exactly(&operands)),
                ExprKind::Call(function) => call(function, &operands).unwrap_or(Known::Nothing),
                _ => Known::Nothing,
            };
        }
        (kind @ (ExprKind::All | ExprKind::Any), parts) => {
            let deciding = *kind == ExprKind::Any;
            let mut result = Some(!deciding);
            for part in parts {
                match truth(part, subjects) {
                    Some(value) if value == deciding => return Known::Integer(deciding.into()),
                    Some(_) => {}
                    None => result = None,
                }
            }
            result
        }
        (ExprKind::Not, [part]) => truth(part, subjects).map(|value| !value),
        (ExprKind::Is(test), _) if let Some(Known::Of(kind, _)) = subjects.last() => {
            is(test, *kind)
        }
        _ => None,
    };
    decided.map_or(Known::Nothing, |value| Known::Integer(value.into()))
}

/// The parts of a constant, if each is one itself.
fn exactly(parts: &[Known]) -> Option<Vec<Known>> {
    parts
        .iter()
        .all(|part| !matches!(part, Known::Of(_, None) | Known::Nothing))
        .then(|| parts.to_vec())
}

fn call(function: &str, operands: &[Known]) -> Option<Known> {
    use Known::{Integer, Of};
    let scalar = |scalar| Of(Kind::Scalar(scalar), is_one_type(scalar).then(Vec::new));
    let integer = |signedness, width: i128| {
        scalar(Scalar::Integer(signedness, WIDTHS.into_iter().find(|&it| i128::from(it) == width)))
    };
    Some(match (function, operands) {
        ("signless_type", &[Integer(width)]) => integer(Signedness::Signless, width),
        ("signed_type", &[Integer(width)]) => integer(Signedness::Signed, width),
        ("unsigned_type", &[Integer(width)]) => integer(Signedness::Unsigned, width),
        ("index_type", []) => scalar(Scalar::Index),
        ("float_type", [Known::String(name)]) => {
            scalar(Scalar::Float(FLOATS.into_iter().find(|it| it == name)))
        }
        ("element_type_or_self", [own @ Of(Kind::Container("complex", _), _)]) => own.clone(),
        ("element_type" | "element_type_or_self", &[Of(Kind::Container(_, element), _)]) => {
            if element == Scalar::Other {
                Of(Kind::OtherElement, None)
            } else {
                scalar(element)
            }
        }
        ("element_type_or_self", &[Of(Kind::Scalar(own), _)]) if own != Scalar::Other => {
            scalar(own)
        }
        ("type_of", &[Of(Kind::Number(own), _)]) => scalar(own),
        ("bit_width", &[Of(Kind::Scalar(Scalar::Integer(_, width)), _)]) => Integer(width?.into()),

        ("integer_attr", &[Of(Kind::Scalar(ty), _), ref value]) => {
            // Only in this range is a number the same however its bits are read.
            let width = if let Scalar::Integer(_, width) = ty { width.unwrap_or(1) } else { 64 };
            let is_plain = matches!(*value, Integer(it) if it >= 0 && it >> (width - 1) == 0);
            Of(Kind::Number(ty), (is_plain && is_one_type(ty)).then(|| vec![value.clone()]))
        }
        ("float_attr", &[Of(Kind::Scalar(ty), _), _]) => Of(Kind::Number(ty), None),
        ("string_attr" | "unit_attr", _) => Of(Kind::Plain(plain(function)?), exactly(operands)),
        ("type_attr" | "array_attr" | "symbol_ref_attr", _) => {
            Of(Kind::Plain(plain(function)?), None)
        }
        (
            "signed" | "unsigned" | "int_value" | "string",
            [Of(Kind::Number(_) | Kind::Plain("string_attr"), Some(parts))],
        ) => parts.first()?.clone(),

        ("present", [known @ Of(..)]) => known.clone(),

        ("lt", &[Integer(a), Integer(b)]) => Integer((a < b).into()),
        ("le", &[Integer(a), Integer(b)]) => Integer((a <= b).into()),
        ("eq", [Of(Kind::OtherElement, _), _] | [_, Of(Kind::OtherElement, _)]) => return None,
        ("eq", &[Of(a, _), Of(b, _)]) if !a.is(b) => Integer(0),
        ("eq", [Of(_, a), Of(_, b)]) => Integer((a.as_ref()? == b.as_ref()?).into()),
        ("eq", [a, b]) => exactly(operands).map(|_| Integer((a == b).into()))?,
        _ => return None,
    })
}

fn plain(class: &str) -> Option<&'static str> {
    PLAIN_ATTRIBUTES.into_iter().find(|own| *own == class)
}

fn is_one_type(scalar: Scalar) -> bool {
    !matches!(scalar, Scalar::Integer(_, None) | Scalar::Float(None) | Scalar::Other)
}

fn is(test: &Test, kind: Kind) -> Option<bool> {
    match (test, kind) {
        (&Test::Integer(asked, width), Kind::Scalar(Scalar::Integer(own, own_width))) => {
            match own_width {
                _ if asked.is_some_and(|asked| asked != own) => Some(false),
                None if !WIDTHS.contains(&width) => None,
                _ => Some(own_width == Some(width)),
            }
        }
        (Test::Integer(..), _) => Some(false),
        (Test::Def(_), Kind::OtherElement) => None,
        (&Test::Def(asked), _) => Some(kind.is(Kind::Def(asked, true))),
        (Test::Trait(name), _) if name == "ValueSemantics" => match kind {
            Kind::Container("shaped", _) | Kind::Def(_, true) | Kind::OtherElement => None,
            Kind::Container(own, _) => Some(own == "vector" || own.ends_with("tensor")),
            _ => Some(false),
        },
        (Test::Enum(_), Kind::Number(Scalar::Integer(Signedness::Signless, _))) => None,
        (Test::Enum(_), _) => Some(false),
        (&Test::Type(class), _) => is_type(class, kind),
        (&Test::Attribute(class), _) => is_attribute(class, kind),
        _ => None,
    }
}

fn is_type(class: &str, kind: Kind) -> Option<bool> {
    let is_float =
        class.starts_with('f') && class[1..].starts_with(char::is_numeric) || class == "tf32";
    let is_number =
        is_float || class.ends_with("integer") || ["float", "bf16", "index"].contains(&class);
    let own: &[&str] = match kind {
        _ if ["memref_element", "vector_element", "pointer_like"].contains(&class) => return None,
        Kind::Scalar(Scalar::Integer(Signedness::Signless, _)) => &["integer", "signless_integer"],
        Kind::Scalar(Scalar::Integer(Signedness::Signed, _)) => &["integer", "signed_integer"],
        Kind::Scalar(Scalar::Integer(Signedness::Unsigned, _)) => &["integer", "unsigned_integer"],
        Kind::Scalar(Scalar::Float(Some(name))) => &["float", name],
        Kind::Scalar(Scalar::Float(None)) if is_float && !FLOATS.contains(&class) => return None,
        Kind::Scalar(Scalar::Float(None)) => &["float"],
        Kind::Scalar(Scalar::Index) => &["index"],
        Kind::Container("vector", _) if class.ends_with("_vector") => return None,
        Kind::Container(own @ ("complex" | "shaped"), _) => &[own],
        Kind::Container(own @ "vector", _) => &[own, "shaped"],
        Kind::Container(own, _) if own.ends_with("tensor") => &[own, "shaped", "tensor"],
        Kind::Container(own, _) => &[own, "shaped", "any_memref"],
        Kind::Plain(own) => &[own],
        // A dialect's type may have MLIR's interfaces, and what is left may be of a rare class.
        Kind::Def(_, true) if class == "shaped" => return None,
        Kind::Scalar(Scalar::Other) if ["opaque", "graph"].contains(&class) => return None,
        Kind::OtherElement if !is_number => return None,
        _ => &[],
    };
    Some(own.contains(&class))
}

fn is_attribute(class: &str, kind: Kind) -> Option<bool> {
    let is_listed =
        plain(class).is_some() || ["integer_attr", "bool_attr", "float_attr"].contains(&class);
    let is_interface =
        ["typed_attr", "elements_attr", "memref_layout_attr", "location_attr"].contains(&class);
    let own: &[&str] = match kind {
        Kind::Number(Scalar::Float(_)) => &["float_attr", "typed_attr"],
        Kind::Number(Scalar::Integer(Signedness::Signless, Some(1))) => {
            &["integer_attr", "bool_attr", "typed_attr"]
        }
        Kind::Number(_) => &["integer_attr", "typed_attr"],
        Kind::Plain("symbol_ref_attr") if class == "flat_symbol_ref_attr" => return None,
        Kind::Plain(_) | Kind::Def(..) if is_interface => return None,
        Kind::Plain(own) => &[own],
        Kind::OtherAttribute if !is_listed && class != "flat_symbol_ref_attr" => return None,
        _ => &[],
    };
    Some(own.contains(&class))
}
