//! Typed access to the fields of a record.

use opgen_tablegen::{Record, Value};

use crate::ods::{Def, Docs, Span, Text};

/// An argument of a dag.
pub(super) struct Entry<'r> {
    pub value: Value<'r>,
    /// Empty if it has none.
    pub name: Text,
    /// The name, or the nearest thing that has a place.
    pub span: Span,
}

impl Entry<'_> {
    /// Names the entry in a message. It is the `position`th `noun` of its dag.
    pub fn describe(&self, noun: &str, position: usize) -> String {
        if self.name.is_empty() {
            format!("{noun} #{position}")
        } else {
            format!("{noun} `{}`", self.name)
        }
    }

    /// Says what the entry's value is, after "but is".
    pub fn describe_value(&self) -> String {
        const CLASSES: [(&str, &str); 7] = [
            ("TypeConstraint", "type constraint"),
            ("AttrConstraint", "attribute constraint"),
            ("PropConstraint", "property"),
            ("RegionConstraint", "region constraint"),
            ("SuccessorConstraint", "successor constraint"),
            ("AttrOrTypeParameter", "parameter"),
            ("Trait", "trait"),
        ];
        match self.value {
            Value::Unset => "unset".to_owned(),
            Value::Text(text) => format!("the string {text}"),
            Value::Def(def) => {
                let class = CLASSES.iter().find(|(class, _)| def.is_subclass_of(class));
                format!("the {} {}", class.map_or("record", |(_, noun)| noun), def.describe())
            }
            value => format!("the value `{value}`"),
        }
    }
}

/// Each reader gives nothing, or an empty value, for a field that is absent, unset or of another type.
pub(super) trait Fields<'r> {
    fn string(self, field: &str) -> &'r str;
    fn flag(self, field: &str) -> bool;
    fn int(self, field: &str) -> Option<i64>;
    fn record(self, field: &str) -> Option<Record<'r>>;
    /// A string as it is, even if empty.
    fn text(self, field: &str) -> Option<Text>;
    fn text_or_empty(self, field: &str) -> Text;
    /// A piece of code, trimmed, unless nothing is left of it.
    fn code(self, field: &str) -> Option<Text>;
    fn code_or(self, field: &str, default: &str) -> Text;
    fn texts(self, field: &str) -> Vec<Text>;
    fn entries(self, field: &str) -> Vec<Entry<'r>>;

    fn def(self) -> Def;
    fn docs(self) -> Docs;
    /// The record's name for a message, quoted: `` `I32` ``, `` `Variadic<...>` ``.
    fn describe(self) -> String;
    fn field_span(self, field: &str) -> Span;
    /// `span`, unless it precedes the record and so belongs to something that the record only uses.
    fn own_span(self, span: Span) -> Span;
    /// Whether a `let` has given `field` another value than the classes that `is_standard` accepts give it.
    fn overrides(self, field: &str, is_standard: impl Fn(&str) -> bool) -> bool;
}

impl<'r> Fields<'r> for Record<'r> {
    fn string(self, field: &str) -> &'r str {
        self.value(field).and_then(Value::as_str).unwrap_or("")
    }

    fn flag(self, field: &str) -> bool {
        self.value(field).and_then(Value::as_bool).unwrap_or(false)
    }

    fn int(self, field: &str) -> Option<i64> {
        self.value(field)?.as_int()
    }

    fn record(self, field: &str) -> Option<Record<'r>> {
        self.value(field)?.as_def()
    }

    fn text(self, field: &str) -> Option<Text> {
        let field = self.field(field)?;
        Some(owned(field.value().as_text()?, field.span()))
    }

    fn text_or_empty(self, field: &str) -> Text {
        self.text(field).unwrap_or_else(|| Text::new("", self.field_span(field)))
    }

    fn code(self, field: &str) -> Option<Text> {
        let field = self.field(field)?;
        trimmed(field.value().as_text()?, field.span())
    }

    fn code_or(self, field: &str, default: &str) -> Text {
        self.code(field).unwrap_or_else(|| Text::new(default, self.span()))
    }

    fn texts(self, field: &str) -> Vec<Text> {
        let Some(list) = self.value(field).and_then(Value::as_list) else { return Vec::new() };
        list.iter().filter_map(Value::as_text).map(|text| owned(text, self.span())).collect()
    }

    fn entries(self, field: &str) -> Vec<Entry<'r>> {
        let Some(dag) = self.value(field).and_then(Value::as_dag) else { return Vec::new() };
        let fallback = self.own_span(self.field_span(field));
        let entries = dag.args().map(|arg| {
            let name =
                arg.name.map_or_else(|| Text::new("", fallback), |name| owned(name, fallback));
            Entry { value: arg.value, span: name.span, name }
        });
        entries.collect()
    }

    fn def(self) -> Def {
        Def {
            id: self.id(),
            name: self.name().to_owned(),
            is_anonymous: self.is_anonymous(),
            span: self.span(),
            instantiations: self.spans()[1..].to_vec(),
            allowed_lints: self.texts("opgenAllow"),
        }
    }

    fn docs(self) -> Docs {
        Docs {
            summary: self.string("summary").to_owned(),
            description: self.string("description").to_owned(),
        }
    }

    fn describe(self) -> String {
        match self.direct_superclasses().next() {
            Some(class) if self.is_anonymous() => format!("`{}<...>`", class.name()),
            _ => format!("`{}`", self.name()),
        }
    }

    fn field_span(self, field: &str) -> Span {
        self.field(field).map_or(self.span(), |field| field.span())
    }

    fn own_span(self, span: Span) -> Span {
        span.max(self.span())
    }

    fn overrides(self, field: &str, is_standard: impl Fn(&str) -> bool) -> bool {
        let Some(own) = self.field(field) else { return false };
        let mut standard =
            self.superclasses().chain([self]).filter(|class| is_standard(class.name()));
        !standard.any(|class| class.field(field).is_some_and(|field| field.span() == own.span()))
    }
}

pub(super) fn owned(text: opgen_tablegen::Text<'_>, fallback: Span) -> Text {
    Text::new(text.as_str(), text.span().unwrap_or(fallback))
}

pub(super) fn trimmed(text: opgen_tablegen::Text<'_>, fallback: Span) -> Option<Text> {
    let whole = text.as_str();
    let rest = whole.trim_ascii_start();
    let (start, value) = (whole.len() - rest.len(), rest.trim_ascii_end());
    (!value.is_empty())
        .then(|| Text::new(value, text.span_of(start..start + value.len()).unwrap_or(fallback)))
}
