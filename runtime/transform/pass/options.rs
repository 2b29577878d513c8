//! The options of a pass, and their text.

use super::syntax::{split_outside_brackets, unwrap};

/// What an option can hold.
pub trait OptionValue: Sized {
    /// Reads what follows `=`. The error says what was expected.
    fn parse(text: &str) -> Result<Self, String>;

    /// Writes what `parse` reads.
    fn spell(&self) -> String;

    /// Takes the value of the option where that is given again. By default it replaces this one.
    fn repeat(&mut self, later: Self) {
        *self = later;
    }
}

impl OptionValue for bool {
    fn parse(text: &str) -> Result<Self, String> {
        match unwrap(text) {
            "" | "true" | "True" | "TRUE" | "1" => Ok(true),
            "false" | "False" | "FALSE" | "0" => Ok(false),
            _ => Err("expected true or false".into()),
        }
    }

    fn spell(&self) -> String {
        self.to_string()
    }
}

macro_rules! numbers {
    ($($number:ty),*) => {$(
        impl OptionValue for $number {
            fn parse(text: &str) -> Result<Self, String> {
                unwrap(text).parse().map_err(|_| concat!("expected a number of type ", stringify!($number)).into())
            }

            fn spell(&self) -> String {
                self.to_string()
            }
        }
    )*};
}

numbers!(i8, i16, i32, i64, isize, u8, u16, u32, u64, usize, f32, f64);

impl OptionValue for String {
    fn parse(text: &str) -> Result<Self, String> {
        Ok(unwrap(text).to_owned())
    }

    fn spell(&self) -> String {
        if !self.contains(|c: char| c.is_whitespace() || ",\"'(){}[]".contains(c)) {
            return self.clone();
        }
        // Brackets that do not pair up need quotes.
        let wrapped = [format!("{{{self}}}"), format!("\"{self}\""), format!("'{self}'")];
        wrapped.into_iter().find(|it| unwrap(it) == self).unwrap_or_else(|| self.clone())
    }
}

impl<T: OptionValue> OptionValue for Option<T> {
    fn parse(text: &str) -> Result<Self, String> {
        (!text.is_empty()).then(|| T::parse(text)).transpose()
    }

    fn spell(&self) -> String {
        self.as_ref().map(T::spell).unwrap_or_default()
    }
}

/// A list is written `a,b` or `{a,b}`, with `""` for an empty item. It grows if it is given again.
impl<T: OptionValue> OptionValue for Vec<T> {
    fn parse(text: &str) -> Result<Self, String> {
        let items = if text.starts_with('{') { unwrap(text) } else { text };
        split_outside_brackets(items, |c| c == ',')?.into_iter().map(T::parse).collect()
    }

    fn spell(&self) -> String {
        // Nothing between two commas would be no item.
        let items =
            self.iter().map(T::spell).map(|it| if it.is_empty() { "\"\"".into() } else { it });
        format!("{{{}}}", items.collect::<Vec<_>>().join(","))
    }

    fn repeat(&mut self, later: Self) {
        self.extend(later);
    }
}

trait Field {
    fn set(&mut self, text: &str, is_repeated: bool) -> Result<(), String>;
    fn text(&self) -> String;
}

impl<T: OptionValue> Field for T {
    fn set(&mut self, text: &str, is_repeated: bool) -> Result<(), String> {
        T::parse(text).map(|value| if is_repeated { self.repeat(value) } else { *self = value })
    }

    fn text(&self) -> String {
        self.spell()
    }
}

/// A field of a pass, with the name by which a command line sets it.
pub struct PassOption<'p> {
    name: &'static str,
    help: &'static str,
    field: &'p mut dyn Field,
}

impl<'p> PassOption<'p> {
    /// The option `name`, which is kept in `field`.
    pub fn new(name: &'static str, help: &'static str, field: &'p mut impl OptionValue) -> Self {
        Self { name, help, field }
    }

    /// Its name.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What it is for.
    pub fn help(&self) -> &'static str {
        self.help
    }

    /// What it holds, as a command line would say it.
    pub fn value(&self) -> String {
        self.field.text()
    }
}

impl std::fmt::Debug for PassOption<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}={}", self.name, self.value())
    }
}

/// Sets the options that `text` gives, as in `depth=3 names=a,b verbose`.
pub(super) fn set(options: &mut [PassOption<'_>], text: &str) -> Result<(), String> {
    let mut given = Vec::new();
    for setting in split_outside_brackets(text, char::is_whitespace)? {
        let (name, value) = setting.split_once('=').unwrap_or((setting, ""));
        let Some(option) = options.iter_mut().find(|option| option.name == name) else {
            let known: Vec<_> = options.iter().map(|option| option.name).collect();
            return Err(match known.is_empty() {
                true => format!("no such option {name}: it has none"),
                false => format!("no such option {name}: it has {}", known.join(", ")),
            });
        };
        let refusal = |why| format!("'{value}' is no value for the option {name}: {why}");
        option.field.set(value, given.contains(&name)).map_err(refusal)?;
        given.push(name);
    }
    Ok(())
}
