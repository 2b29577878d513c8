//! Passes.

use heck::ToSnakeCase;

use super::*;

/// A `PassBase`.
#[derive(Clone, Debug)]
pub struct Pass {
    pub def: Def,
    /// Its flag, without dashes.
    pub argument: Text,
    pub docs: Docs,
    pub anchor: PassAnchor,
    pub options: Vec<PassOption>,
    pub statistics: Vec<PassStatistic>,
    /// C++ class names, as written.
    pub dependent_dialects: Vec<Text>,
}

/// What a pass runs on.
#[derive(Clone, Debug)]
pub enum PassAnchor {
    Any,
    /// An op, by its name in IR text.
    Op(String),
    /// A C++ class that no record defines, and the name that such a class has by convention.
    UndeclaredOp(Text, String),
    /// By the full name of its C++ class.
    Interface(Text),
    /// A C++ class that no record defines.
    UndeclaredInterface(Text),
}

impl PassAnchor {
    pub(super) fn interface(model: &Model, class: Text) -> Self {
        match model.interfaces.iter().rfind(|it| it.cpp_name.matches(&class)) {
            Some(known) => Self::Interface(Text::new(&known.cpp_name.to_string(), class.span)),
            None => Self::UndeclaredInterface(class),
        }
    }

    /// A file of passes seldom includes the ops that they run on.
    pub(super) fn op(model: &Model, class: Text) -> Self {
        let plain = class.trim_start_matches("::").trim_start_matches("mlir::");
        let name = match plain {
            "" => return Self::Any,
            "ModuleOp" => "builtin.module",
            "func::FuncOp" => "func.func",
            _ if plain.contains('.') => plain,
            _ => match model.ops.iter().rfind(|op| op.cpp_name.matches(&class)) {
                Some(op) => &op.name,
                None => {
                    let name = conventional_name(plain);
                    return Self::UndeclaredOp(class, name);
                }
            },
        };
        Self::Op(name.to_owned())
    }
}

/// `gpu::GPUModuleOp` is `gpu.module`.
fn conventional_name(class: &str) -> String {
    let mut segments = class.strip_suffix("Op").unwrap_or(class).rsplit("::");
    let mnemonic = segments.next().unwrap_or_default().to_snake_case();
    let dialect = segments.next().unwrap_or("builtin").to_lowercase();
    format!("{dialect}.{}", mnemonic.strip_prefix(&format!("{dialect}_")).unwrap_or(&mnemonic))
}

#[derive(Clone, Debug)]
pub struct PassOption {
    /// The field.
    pub name: Text,
    /// Its name in a pipeline.
    pub argument: Text,
    pub description: String,
    /// For a list, that of each element.
    pub cpp_type: Text,
    pub is_list: bool,
    /// C++.
    pub default_value: Option<Text>,
    /// C++, which has the values of an enum.
    pub flags: Option<Text>,
}

#[derive(Clone, Debug)]
pub struct PassStatistic {
    /// The field.
    pub name: Text,
    /// Its name in reports.
    pub label: Text,
    pub description: String,
}
