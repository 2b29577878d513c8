//! The globals and functions of one file.

use std::collections::{BTreeMap, HashSet};
use std::fmt::{self, Display, Formatter};

use super::{Function, Type, Value, list, quoted};

#[derive(Default)]
pub struct Module {
    /// The names that the program chose, which a made-up one must avoid.
    reserved: HashSet<String>,
    made_up: usize,
    /// The address of each global, by its definition.
    globals: BTreeMap<String, Value>,
    declarations: BTreeMap<String, String>,
    functions: Vec<Function>,
}

impl Module {
    pub fn reserving(names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { reserved: names.into_iter().map(Into::into).collect(), ..Self::default() }
    }

    pub fn fresh_name(&mut self, stem: &str) -> String {
        loop {
            self.made_up += 1;
            let name = format!("{stem}.{}", self.made_up);
            if !self.reserved.contains(&name) {
                return name;
            }
        }
    }

    /// The address of the global with this definition. Asking again gives the same one.
    pub fn global(&mut self, stem: &str, definition: impl Display) -> Value {
        let definition = definition.to_string();
        if let Some(known) = self.globals.get(&definition) {
            return known.clone();
        }
        let address = Value::global(&self.fresh_name(stem));
        self.globals.insert(definition, address.clone());
        address
    }

    /// Like [`Self::global`], for one that other modules know by this name.
    pub fn named_global(&mut self, name: &str, definition: &str) -> Value {
        self.globals.entry(definition.into()).or_insert_with(|| Value::global(name)).clone()
    }

    /// The address of a C string.
    pub fn string(&mut self, text: &str) -> Value {
        let (size, bytes) = (text.len() + 1, quoted(&format!("{text}\0")));
        self.global("string", format_args!("private constant [{size} x i8] c{bytes}"))
    }

    /// Declares a function, unless the module has or later gets one of that name.
    pub fn declare(&mut self, name: &str, parameters: &[Type], result: &Type) -> Value {
        let address = Value::global(name);
        let declaration = || format!("declare {result} {}({})", address.name, list(parameters));
        self.declarations.entry(name.into()).or_insert_with(declaration);
        address
    }

    pub fn define(&mut self, function: Function) -> Value {
        let address = Value::global(&function.name);
        self.functions.push(function);
        address
    }
}

impl Display for Module {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for (definition, address) in &self.globals {
            writeln!(f, "{} = {definition}", address.name)?;
        }
        let defined: HashSet<_> = self.functions.iter().map(|function| &function.name).collect();
        for (_, declaration) in self.declarations.iter().filter(|(name, _)| !defined.contains(name))
        {
            writeln!(f, "{declaration}")?;
        }
        self.functions.iter().try_for_each(|function| write!(f, "\n{function}"))
    }
}
