//! The description of a dialect's type or attribute.

use std::hash::{Hash, Hasher};

use super::Constraint;
use super::codec::Codec;
use super::expr::Expr;
use super::format::DataStep;
use crate::attributes::ArrayAttr;
use crate::text::{Parser, Printer};
use crate::{Attribute, Context, Result};

/// The parameters of a type or attribute, each in the stored form that its [`Codec`] names.
pub type Params = [Option<Attribute>];

/// All that ODS says about a `TypeDef` or an `AttrDef`.
pub struct DataDef {
    pub dialect: &'static str,
    /// For a def with no mnemonic, which no text can name, this is its C++ class name.
    pub mnemonic: &'static str,
    /// The name of its record, which MLIR's messages use.
    pub record: &'static str,
    pub params: &'static [ParamDef],
    /// The parameter that is the attribute's own type.
    pub self_type: Option<usize>,
    pub syntax: DataSyntax,
    /// Its traits and interfaces by their C++ names, less `::mlir::`.
    pub traits: &'static [&'static str],
    /// Its `PredTypeTrait`s or `PredAttrTrait`s.
    pub predicates: &'static [Constraint],
    /// The `genVerifyDecl` hook.
    pub verify: Option<DataVerifier>,
}

/// Checks a type, wrapped in a type attribute, or an attribute, and says what is wrong.
pub type DataVerifier = fn(Attribute, &Context) -> Result<(), String>;

impl DataDef {
    /// The base that generated tables extend.
    pub const EMPTY: Self = Self {
        dialect: "",
        mnemonic: "",
        record: "",
        params: &[],
        self_type: None,
        syntax: DataSyntax::Format(&[]),
        traits: &[],
        predicates: &[],
        verify: None,
    };

    /// Whether values of this def are carried as text, like those of an unregistered dialect.
    pub(crate) fn is_opaque(&self) -> bool {
        matches!(self.syntax, DataSyntax::Opaque)
    }
}

// Two crates may each generate the same def of a third dialect, so identity is by name.
impl PartialEq for DataDef {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
            || (self.mnemonic == other.mnemonic && self.dialect == other.dialect)
    }
}

impl Eq for DataDef {}

impl Hash for DataDef {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.mnemonic.hash(state);
    }
}

impl std::fmt::Debug for DataDef {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}.{}", self.dialect, self.mnemonic)
    }
}

pub struct ParamDef {
    pub name: &'static str,
    /// Its C++ type, which MLIR's messages use.
    pub cpp_type: &'static str,
    pub codec: Codec,
    /// Tests for the class of type or attribute that the C++ type names.
    pub class: Option<&'static Expr>,
    /// It may be left out of the text: it then holds `default`, or nothing.
    pub optional: bool,
    pub default: Option<&'static Expr>,
    /// Holds of the parameter's type if it is one, and otherwise of its stored form.
    pub constraint: Option<&'static Constraint>,
}

impl ParamDef {
    pub const fn new(name: &'static str, cpp_type: &'static str, codec: Codec) -> Self {
        Self {
            name,
            cpp_type,
            codec,
            class: None,
            optional: false,
            default: None,
            constraint: None,
        }
    }

    /// Whether `value`, or each of its elements if it is a list, is of the class that the C++ type names.
    pub(super) fn has_class(&self, cx: &Context, value: Attribute) -> bool {
        let Some(class) = self.class else { return true };
        match (self.codec, value.cast::<ArrayAttr>(cx)) {
            (Codec::List(item), Some(list)) => {
                list.values(cx).iter().all(|&value| item.satisfies(cx, value, class))
            }
            (codec, _) => codec.satisfies(cx, value, class),
        }
    }
}

/// How the text after the mnemonic is read and written.
pub enum DataSyntax {
    Format(&'static [DataStep]),
    /// A type passes through these wrapped in a type attribute.
    Hook {
        parse: fn(&mut Parser<'_>) -> Result<Attribute>,
        print: fn(Attribute, &mut Printer<'_>),
    },
    /// The syntax is in C++ and no hook replaces it, so the text is carried as it stands, whether
    /// or not unregistered dialects are allowed.
    Opaque,
}
