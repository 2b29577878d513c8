//! Operations that define symbols, and what refers to them.

use super::interface;
use crate::attributes::StringAttr;
use crate::{AsAttribute, AsOperation, Attribute, Context, Operation, Result, Trait};

const VISIBILITY: &str = "sym_visibility";

/// From where a symbol may be referred to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Visibility {
    /// From anywhere, even outside the IR.
    #[default]
    Public,
    /// From its own symbol table.
    Private,
    /// From anywhere in the IR.
    Nested,
}

impl Visibility {
    /// The visibility with this spelling.
    pub fn from_spelling(keyword: &str) -> Option<Self> {
        [Self::Public, Self::Private, Self::Nested]
            .into_iter()
            .find(|visibility| visibility.spelling() == keyword)
    }

    /// Its spelling in MLIR text.
    pub fn spelling(self) -> &'static str {
        match self {
            Self::Public => "public",
            Self::Private => "private",
            Self::Nested => "nested",
        }
    }
}

impl std::fmt::Display for Visibility {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(self.spelling())
    }
}

impl Operation {
    /// From where this operation's symbol may be referred to, which is its `sym_visibility` attribute.
    pub fn symbol_visibility(self, cx: &Context) -> Visibility {
        let keyword =
            self.attribute(cx, VISIBILITY).and_then(|keyword| keyword.cast::<StringAttr>(cx));
        keyword.and_then(|keyword| Visibility::from_spelling(keyword.value(cx))).unwrap_or_default()
    }
}

/// An operation that defines the symbol in its `sym_name` attribute. See [`Operation::symbol_name`].
pub trait SymbolOpInterface: AsOperation {
    /// Whether the operation may have no name, as a module may.
    fn is_optional_symbol(&self, _cx: &Context) -> bool {
        false
    }

    /// Whether the symbol is defined elsewhere, as that of a function with no body is.
    fn is_declaration(&self, _cx: &Context) -> bool {
        false
    }

    /// Whether the operation may be erased once nothing refers to it.
    fn can_discard_on_use_empty(&self, cx: &Context) -> bool {
        self.visibility(cx) != Visibility::Public
    }

    /// From where the symbol may be referred to.
    fn visibility(&self, cx: &Context) -> Visibility {
        self.as_operation().symbol_visibility(cx)
    }

    /// Changes from where the symbol may be referred to.
    fn set_visibility(&self, cx: &mut Context, visibility: Visibility) {
        match visibility {
            Visibility::Public => _ = self.as_operation().remove_attribute(cx, VISIBILITY),
            _ => self.as_operation().set_attribute(
                cx,
                VISIBILITY,
                StringAttr::new(cx, visibility.spelling()),
            ),
        }
    }
}

interface!(SymbolOpInterface for Operation {
    fn verify(&self, cx: &Context) -> Result {
        verify_symbol(self, cx)
    }
});

fn verify_symbol(symbol: &dyn SymbolOpInterface, cx: &Context) -> Result {
    let op = symbol.as_operation();
    if symbol.is_optional_symbol(cx) && op.attribute(cx, "sym_name").is_none() {
        return Ok(());
    }
    if op.symbol_name(cx).is_none() {
        return Err(op.error(cx, "requires string attribute 'sym_name'"));
    }
    if let Some(visibility) = op.attribute(cx, VISIBILITY) {
        let wanted = match visibility
            .cast::<StringAttr>(cx)
            .map(|keyword| Visibility::from_spelling(keyword.value(cx)))
        {
            None => Some("requires visibility attribute 'sym_visibility' to be a string attribute"),
            Some(None) => {
                Some(r#"visibility expected to be one of ["public", "private", "nested"]"#)
            }
            Some(Some(_)) => None,
        };
        if let Some(wanted) = wanted {
            return Err(op.error(cx, format_args!("{wanted}, but got {}", visibility.display(cx))));
        }
    }
    if !op.results(cx).is_empty() {
        return Err(op.error(cx, "symbols must not have results"));
    }
    if symbol.is_declaration(cx) && symbol.visibility(cx) == Visibility::Public {
        return Err(op.error(cx, "symbol declaration cannot have public visibility"));
    }
    if op.parent_op(cx).is_some_and(|parent| !parent.might_have_trait(cx, Trait::SymbolTable)) {
        return Err(op.error(cx, "symbol's parent must have the SymbolTable trait"));
    }
    Ok(())
}

/// An operation that refers to symbols.
pub trait SymbolUserOpInterface: AsOperation {
    /// Checks the references, once all the operations in the closest symbol table have been verified.
    /// [`Operation::resolve_symbol`] finds what one names.
    fn verify_symbol_uses(&self, cx: &Context) -> Result;
}

interface!(SymbolUserOpInterface for Operation {});

/// An attribute that refers to symbols.
pub trait SymbolUserAttrInterface: AsAttribute {
    /// Checks the references where this is a discardable attribute of `op`.
    fn verify_symbol_uses(&self, cx: &Context, op: Operation) -> Result;
}

interface!(SymbolUserAttrInterface for Attribute {});
