//! The functions and globals that the translation of an op adds to the module.

use std::fmt::Write;

use super::{IrValue, Translator, attributes, globals, types, when};
use crate::Result;
use crate::dialects::llvm::{LLVMFunctionType, Linkage};

impl Translator<'_> {
    /// Whether the module has this symbol, or has been given it.
    fn has_symbol(&self, name: &str) -> bool {
        self.symbols.contains_key(name) || self.module.lookup_symbol(self.cx, name).is_some()
    }

    /// `stem`, with a number if that is needed to make it a name that no symbol has.
    pub fn fresh_symbol(&self, stem: &str) -> String {
        let numbered = (self.symbols.len()..).map(|number| format!("{stem}.{number}"));
        let mut names = std::iter::once(stem.to_owned()).chain(numbered);
        names.find(|name| !self.has_symbol(name)).unwrap_or_default()
    }

    /// Declares a function, unless there is a symbol of that name. Gives its address.
    pub fn declare_function(&mut self, name: &str, signature: LLVMFunctionType) -> IrValue {
        if !self.has_symbol(name) {
            let head = self.plain_head(name, signature, false);
            _ = writeln!(self.sections.declarations, "declare {head}");
        }
        self.address(name)
    }

    fn plain_head(&mut self, name: &str, signature: LLVMFunctionType, has_body: bool) -> String {
        self.symbols.insert(name.to_owned(), *signature);
        let params = self.parameters(signature, &[], has_body);
        format!("{} {}({params})", self.ty(signature.return_type(self.cx)), types::name('@', name))
    }

    /// Defines an internal function that is named after `stem`, and gives its address. It can outline a region.
    ///
    /// `body` starts in the entry block and is given the parameters. It must [bind](Self::bind) each value from
    /// outside that it uses, but for constants. The function is compiled as the one that the translator stands in
    /// is, with its target features, its personality and its debug information.
    pub fn define_function(
        &mut self,
        stem: &str,
        signature: LLVMFunctionType,
        body: impl FnOnce(&mut Self, &[IrValue]) -> Result,
    ) -> Result<IrValue> {
        let name = self.fresh_symbol(stem);
        let mut head = self.plain_head(&name, signature, true);
        let (cx, mut origin, scope) = (self.cx, self.function.origin, self.outlined_scope(&name));
        if let Some(outer) = origin.function {
            head += &(attributes::inherited(cx, outer)? + &globals::personality(cx, outer)?);
        }
        match scope {
            Some([subprogram, start]) => {
                _ = write!(head, " !dbg {subprogram}");
                origin.inlined_at = Some(start);
            }
            None => (origin.subprogram, origin.inlined_at) = (None, None),
        }
        let body = self.body_text(&signature.params(cx), origin, body)?;
        _ = writeln!(self.sections.outlined, "define internal {head} {{\n{body}}}\n");
        Ok(self.address(&name))
    }

    /// Defines a global whose first value is the constant `value`, unless there is a symbol of that name. Gives its
    /// address.
    pub fn define_global(
        &mut self,
        name: &str,
        linkage: Linkage,
        is_constant: bool,
        value: IrValue,
    ) -> IrValue {
        if !self.has_symbol(name) {
            self.symbols.insert(name.to_owned(), value.ty);
            let linkage = format!("{linkage} ");
            let (name, linkage) = (types::name('@', name), when(linkage != "external ", &linkage));
            let (kind, value) =
                (if is_constant { "constant" } else { "global" }, self.typed(value));
            _ = writeln!(self.sections.added_globals, "{name} = {linkage}{kind} {value}");
        }
        self.address(name)
    }
}
