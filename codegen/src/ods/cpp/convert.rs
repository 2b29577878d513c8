//! C++'s implicit conversions, and those between a value and the attribute that stores it.

use std::sync::Arc;

use super::builtins::Sort;
use super::resolve::{Failure, Resolved, Resolver, Typed, WithType};
use super::{Class, CppType, Expr, ExprKind, Hook, HookType, Scope};
use crate::ods::{AttrKind, PropKind};

impl Resolver<'_> {
    /// Gives an open hook the result type that its C++ name suggests.
    pub(super) fn settle(&self, value: Typed) -> Resolved {
        let (ExprKind::Hook(hook), CppType::Unknown) = (&value.expr.kind, &value.ty) else {
            return if value.ty == CppType::Unknown { Err(Failure::Outside) } else { Ok(value) };
        };
        let function = super::hooks::last_segment(&hook.cpp);
        let ty = if function.starts_with("is") || function.starts_with("has") {
            CppType::Bool
        } else if hook.name.ends_with("_type") {
            CppType::Type(Class::Any)
        } else if hook.name.ends_with("_types") {
            Sort::TYPES.into()
        } else if hook.name.ends_with("_attr") {
            CppType::Attribute(Class::Any)
        } else {
            return Err(Failure::Outside);
        };
        Ok(self.convert(value, &ty)?.typed(ty))
    }

    /// A value as a condition, in which zero and null are false.
    pub(super) fn truth(&self, value: Typed) -> Resolved<Expr> {
        match value.ty {
            CppType::Unknown => self.convert(value, &CppType::Bool),
            CppType::Optional(_) => Ok(value.expr.equals(Expr::NULL).negate()),
            CppType::Void | CppType::List(_) | CppType::String | CppType::Float { .. } => {
                Err(Failure::Outside)
            }
            _ => Ok(value.expr),
        }
    }

    /// Brings the two sides of `==` or `?:` to one type.
    pub(super) fn unify(&self, a: Typed, b: Typed) -> Resolved<(Expr, Expr, CppType)> {
        // The side that says less about its type follows the other.
        let rank = |ty: &CppType| match ty {
            CppType::Unknown => 0,
            CppType::Optional(inner) | CppType::List(inner) if **inner == CppType::Void => 1,
            CppType::Attribute(_) | CppType::BigInteger | CppType::Bool => 2,
            CppType::Optional(inner) if **inner == CppType::DOUBLE => 5,
            CppType::Float { width: 64 } => 5,
            CppType::Float { .. } | CppType::List(_) => 4,
            _ => 3,
        };
        let swapped = rank(&b.ty) > rank(&a.ty);
        let (leader, follower) = if swapped { (b, a) } else { (a, b) };
        let leader = self.settle(leader)?;
        let ty = match &leader.ty {
            CppType::Integer { .. } => CppType::INT,
            CppType::Enum(_) if matches!(follower.ty, CppType::Integer { .. }) => CppType::INT,
            ty => ty.clone(),
        };
        let follower = self.convert(follower, &ty).map_err(|_| Failure::Outside)?;
        Ok(if swapped { (follower, leader.expr, ty) } else { (leader.expr, follower, ty) })
    }

    pub(super) fn convert(&self, value: Typed, to: &CppType) -> Resolved<Expr> {
        use CppType as C;
        let Typed { mut expr, ty: from } = value;
        let is_literal_list = expr.kind == ExprKind::List;
        Ok(match (&from, to) {
            (_, C::Unknown) => return Err(Failure::Outside),
            (C::Unknown, _) => return close_hook(expr, to),
            (C::List(_), _) if is_literal_list && expr.operands.is_empty() => empty_value(to),
            (C::Optional(inner), _)
                if **inner == C::Void
                    && matches!(empty_value(to).kind, ExprKind::Null | ExprKind::List) =>
            {
                empty_value(to)
            }
            (C::Optional(inner), _) if **inner != C::Void => {
                self.convert(expr.typed((**inner).clone()), to)?
            }
            (_, C::Optional(inner)) => self.convert(expr.typed(from), inner)?,
            // `T{x}` copies an `x` that is a `T` already.
            (C::List(element), _)
                if is_literal_list
                    && expr.operands.len() == 1
                    && list_depth(element) >= list_depth(to) =>
            {
                self.convert(expr.operands.remove(0).typed((**element).clone()), to)?
            }
            (C::List(element), C::List(wanted)) if is_literal_list => {
                let elements = expr
                    .operands
                    .into_iter()
                    .map(|e| self.convert(e.typed((**element).clone()), wanted));
                Expr::list(elements.collect::<Resolved<Vec<_>>>()?)
            }
            (C::List(element), C::List(wanted)) => {
                expr.map(self.convert(Expr::THIS.typed((**element).clone()), wanted)?)
            }
            (C::Enum(a), C::Enum(b)) if a == b => expr,
            (C::Bool | C::Integer { .. } | C::Enum(_), C::Integer { width, .. }) => {
                check_range(&expr, *width, true)?;
                expr
            }
            (C::BigInteger, C::Integer { .. }) => expr.pipe("signed"),
            (C::Integer { .. }, C::Bool) => expr.equals(Expr::integer(0)).negate(),
            (C::Integer { .. } | C::Float { .. }, C::Float { .. }) => match expr.kind {
                // A default keeps the digits that were written.
                ExprKind::Integer(integer) => Expr::float(integer as f64),
                ExprKind::Float(_) => expr,
                _ => coerced(expr.typed(from), to).expr,
            },
            (C::BigFloat, C::Float { .. }) if self.is_in_rule => expr.pipe("exact_float"),
            (C::BigFloat, C::Float { .. }) => expr.pipe("float"),
            (C::Type(_), C::Type(_))
            | (C::Attribute(_) | C::Location, C::Attribute(_) | C::Location) => expr,
            _ if from == *to => expr,
            (
                C::Attribute(class),
                C::List(_) | C::String | C::Bool | C::Enum(_) | C::Integer { .. },
            ) if let Some(value) = self.scope.attribute_value(expr.clone(), class) => {
                self.convert(value, to)?
            }
            (_, C::List(element)) => Expr::list([self.convert(expr.typed(from), element)?]),
            // These classes have constructors that the subset does not know.
            (C::Attribute(_) | C::Type(_), _) | (_, C::BigInteger | C::BigFloat) => {
                return Err(Failure::Outside);
            }
            _ => {
                let (found, wanted) =
                    (from.describe(self.scope.model), to.describe(self.scope.model));
                return Err(Failure::Misfit(format!("expected {wanted}, found {found}")));
            }
        })
    }

    /// The list that iterating over `value` walks, and the type of its elements.
    pub(super) fn elements(&self, value: Typed) -> Resolved<(Expr, CppType)> {
        let list = match &value.ty {
            CppType::Region => return Ok((value.expr.pipe("blocks"), CppType::Block)),
            CppType::Block => return Ok((value.expr.pipe("operations"), CppType::Operation)),
            CppType::Type(Class::Builtin(class)) if class.name == "TupleType" => {
                value.expr.pipe("tuple_types").typed(Sort::TYPES)
            }
            CppType::Attribute(class) => {
                self.scope.attribute_value(value.expr, class).ok_or(Failure::Outside)?
            }
            _ => value,
        };
        match list.ty {
            CppType::List(element) => Ok((list.expr, *element)),
            _ => Err(Failure::Outside),
        }
    }
}

fn list_depth(ty: &CppType) -> usize {
    match ty {
        CppType::List(element) => 1 + list_depth(element),
        _ => 0,
    }
}

/// Decides the result type of a hook that was left open.
fn close_hook(mut call: Expr, ty: &CppType) -> Resolved<Expr> {
    use HookType as H;
    match (&mut call.kind, HookType::of(ty)) {
        (
            ExprKind::Hook(hook),
            Some(result @ (H::Bool | H::Integer | H::Type | H::Types | H::Attribute)),
        ) => {
            *hook = Arc::new(Hook { result, ..(**hook).clone() });
            Ok(call)
        }
        _ => Err(Failure::Outside),
    }
}

/// Refuses a constant that `width` bits hold neither as signed nor, if that may be, as unsigned.
pub(super) fn check_range(value: &Expr, width: u32, may_be_unsigned: bool) -> Resolved<()> {
    let (Some(value), 1..=64) = (value.as_integer(), width) else { return Ok(()) };
    let half = 1_i128 << (width - 1);
    if (-half..if may_be_unsigned { 2 * half } else { half }).contains(&value) {
        Ok(())
    } else {
        Err(Failure::Misfit(format!("{value} does not fit in {width} bits")))
    }
}

/// `T()`.
pub(super) fn empty_value(ty: &CppType) -> Expr {
    match ty {
        CppType::Bool | CppType::Integer { .. } | CppType::Enum(_) => Expr::integer(0),
        CppType::Float { .. } => Expr::float(0.0),
        CppType::String => Expr::string(""),
        CppType::List(_) => Expr::list([]),
        _ => Expr::NULL,
    }
}

pub(super) fn integer_attr(width: u32, value: Expr) -> Expr {
    Expr::call("integer_attr", [Expr::integer(width).pipe("signless_type"), value])
}

pub(super) fn float_type(spelling: &str) -> Expr {
    Expr::string(spelling).pipe("float_type")
}

/// The type of the elements of a dense array of `element`s.
pub(super) fn dense_element_type(element: &CppType) -> Option<Expr> {
    match element {
        CppType::Bool => Some(Expr::integer(1).pipe("signless_type")),
        CppType::Integer { width, .. } => Some(Expr::integer(*width).pipe("signless_type")),
        CppType::Float { width } => Some(float_type(&format!("f{width}"))),
        _ => None,
    }
}

impl Scope<'_> {
    /// The attribute that stores a parameter of type `ty`, as the runtime's `Codec` has it.
    pub(super) fn store(self, value: Expr, ty: &CppType) -> Expr {
        if value == Expr::NULL {
            return value;
        }
        match ty {
            CppType::Bool => integer_attr(1, value),
            CppType::Integer { width, .. } => integer_attr(*width, value),
            CppType::Enum(id) => integer_attr(self.model[*id].width, value),
            CppType::Float { width } => {
                Expr::call("float_attr", [float_type(&format!("f{width}")), value])
            }
            CppType::String => value.pipe("string_attr"),
            CppType::Type(_) => value.pipe("type_attr"),
            CppType::List(element) => {
                each(value, |value| self.store(value, element)).pipe("array_attr")
            }
            CppType::Optional(inner) => self.store(value, inner),
            _ => value,
        }
    }

    /// The inverse of [`Self::store`].
    pub(super) fn load(self, stored: Expr, ty: &CppType) -> Expr {
        match ty {
            CppType::Integer { is_signed: true, .. } => stored.pipe("signed"),
            CppType::Bool | CppType::Integer { .. } | CppType::Enum(_) => stored.pipe("unsigned"),
            CppType::Float { .. } => stored.pipe("float"),
            CppType::String => stored.pipe("string"),
            CppType::Type(_) => stored.pipe("type_value"),
            CppType::List(element) => {
                each(stored.pipe("elements"), |stored| self.load(stored, element))
            }
            CppType::Optional(inner) => self.load(stored, inner),
            _ => stored,
        }
    }

    /// What `getValue()` gives on an attribute of this class.
    pub(super) fn attribute_value(self, attribute: Expr, class: &Class) -> Option<Typed> {
        match class {
            Class::Builtin(builtin) => {
                let ty = CppType::from(builtin.value?);
                let is_dense = builtin.name.starts_with("Dense");
                Some(
                    if is_dense { attribute.pipe("elements") } else { self.load(attribute, &ty) }
                        .typed(ty),
                )
            }
            Class::Enum(id) => Some(attribute.pipe("unsigned").typed(CppType::Enum(*id))),
            Class::Def(id) if self.model[*id].parameters.len() == 1 => {
                self.parameter(attribute, *id, 0)
            }
            _ => None,
        }
    }

    pub(super) fn property_type(self, kind: &PropKind) -> CppType {
        match kind {
            PropKind::Unit | PropKind::Bool => CppType::Bool,
            &PropKind::Integer { width, is_signed } => CppType::Integer { width, is_signed },
            PropKind::String => CppType::String,
            PropKind::Enum { enumeration, .. } => CppType::Enum(*enumeration),
            PropKind::Array { element, .. } => self.property_type(element).list(),
            PropKind::Optional { value, .. } => self.property_type(value).optional(),
            PropKind::Other => CppType::Attribute(Class::Any),
        }
    }

    /// The attribute that stands for a property in the generic form.
    pub(super) fn store_property(self, value: Expr, kind: &PropKind) -> Expr {
        match kind {
            PropKind::Unit => Expr::choice(value, Expr::call("unit_attr", []), Expr::NULL),
            PropKind::Enum { attr_form: Some(form), stored_as_attr_form: true, .. } => {
                let stored = self.store(value, &self.property_type(kind));
                match self.model[*form].kind {
                    AttrKind::Def(def) => Expr::new(ExprKind::Make(def), [stored]),
                    _ => stored,
                }
            }
            PropKind::Array { element, is_dense } => {
                match dense_element_type(&self.property_type(element)) {
                    Some(ty) if *is_dense => Expr::call("dense_array_attr", [ty, value]),
                    _ => {
                        each(value, |value| self.store_property(value, element)).pipe("array_attr")
                    }
                }
            }
            PropKind::Optional { value: inner, .. } => {
                let present = (value != Expr::NULL).then(|| self.store_property(value, inner));
                Expr::list(Vec::from_iter(present)).pipe("array_attr")
            }
            _ => self.store(value, &self.property_type(kind)),
        }
    }

    /// The inverse of [`Self::store_property`].
    pub(super) fn load_property(self, stored: Expr, kind: &PropKind) -> Typed {
        let ty = self.property_type(kind);
        match kind {
            PropKind::Unit => stored.is(super::Test::Attribute("unit_attr")),
            PropKind::Enum { attr_form: Some(_), .. } => {
                self.load(stored.pipe("enum_storage"), &ty)
            }
            PropKind::Array { element, .. } => {
                each(stored.pipe("elements"), |stored| self.load_property(stored, element).expr)
            }
            PropKind::Optional { value, .. } => {
                self.load_property(stored.pipe("only_element"), value).expr
            }
            _ => self.load(stored, &ty),
        }
        .typed(ty)
    }
}

/// Applies `change` to each element of a list: now if the list is written out, else when evaluated.
fn each(list: Expr, change: impl Fn(Expr) -> Expr) -> Expr {
    if list.kind == ExprKind::List {
        Expr::list(list.operands.into_iter().map(change).collect::<Vec<_>>())
    } else {
        list.map(change(Expr::THIS))
    }
}

/// Converts a number to another type of number, losing what C++ does. Anything else is left as it is.
pub(super) fn coerced(value: Typed, to: &CppType) -> Typed {
    use CppType as C;
    match (&value.ty, to) {
        (from, _) if from == to => value.expr,
        (C::Bool, C::Integer { .. }) | (C::Float { .. }, C::Float { width: 64 }) => value.expr,
        (C::Integer { .. }, C::Integer { .. }) => narrowed(value.expr, to),
        (C::Integer { .. }, C::Bool) => value.expr.equals(Expr::integer(0)).negate(),
        (C::Float { .. }, C::Integer { .. }) => narrowed(value.expr.pipe("truncate"), to),
        (C::Float { .. }, C::Float { .. }) if let ExprKind::Float(bits) = value.expr.kind => {
            Expr::float((f64::from_bits(bits) as f32).into())
        }
        (C::Bool | C::Integer { .. } | C::Float { .. }, &C::Float { width }) => {
            Expr::call("round_to_float", [value.expr, Expr::integer(width)])
        }
        _ => return value,
    }
    .typed(to.clone())
}

/// Cuts the integers in `value` to their width, as a conversion to `ty` does.
pub(super) fn narrowed(value: Expr, ty: &CppType) -> Expr {
    match ty {
        &CppType::Integer { width, is_signed } => {
            let wrap = if is_signed { "wrap_signed" } else { "wrap_unsigned" };
            Expr::call(wrap, [value, Expr::integer(width)])
        }
        CppType::List(element) => value.map(narrowed(Expr::THIS, element)),
        CppType::Optional(inner) => match narrowed(Expr::THIS, inner) {
            same if same == Expr::THIS => value,
            cut => value.with(Expr::choice(Expr::THIS.equals(Expr::NULL), Expr::NULL, cut)),
        },
        _ => value,
    }
}
