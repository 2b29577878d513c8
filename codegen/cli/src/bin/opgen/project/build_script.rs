//! What a crate's `build.rs` tells `opgen_codegen::Config`. The script is read, and never run.

use std::path::Path;
use std::{env, fs};

use opgen_codegen::__cli::Input;
use syn::visit::{self, Visit};
use syn::{Expr, ExprCall, ExprLit, ExprMethodCall, Item, Lit, LitStr, Local, Pat};

use super::{Root, identity, is_td};

/// The roots of the crate in this folder, if there is one and it uses opgen.
pub fn roots(folder: &Path) -> Vec<Root> {
    let text = fs::read_to_string(folder.join("build.rs")).unwrap_or_default();
    let script = Some(&text).filter(|text| text.contains("opgen_codegen"));
    let Some(script) = script.and_then(|text| syn::parse_file(text).ok()) else {
        return Vec::new();
    };
    let mut reader =
        Reader { folder, input: Input::default(), names: Vec::new(), roots: Vec::new() };
    reader.start_config();
    // A constant may be written below its use.
    let (constants, others): (Vec<_>, Vec<_>) =
        script.items.iter().partition(|item| matches!(item, Item::Const(_) | Item::Static(_)));
    constants.into_iter().chain(others).for_each(|item| reader.visit_item(item));
    let Reader { input, mut roots, .. } = reader;
    // The files' names may be computed. The script then stands in, to give its flags to them all.
    if roots.is_empty() {
        roots.push(Root { path: folder.join("build.rs"), input });
    }
    roots
}

/// Follows the script in the order of its text.
struct Reader<'a> {
    folder: &'a Path,
    /// The options since the last `Config::new()`.
    input: Input,
    /// The constants and variables whose strings are known.
    names: Vec<(String, String)>,
    roots: Vec<Root>,
}

impl Reader<'_> {
    /// Cargo runs the script in the crate's folder, where an include is looked for first.
    fn start_config(&mut self) {
        self.input = Input { working_dir: self.folder.to_owned(), ..Input::default() };
    }

    fn note_root(&mut self, argument: Option<&Expr>) {
        let path = argument.and_then(|it| self.string(it)).map(|it| self.folder.join(it));
        if let Some(path) = path.filter(|path| is_td(path) && path.is_file()) {
            self.roots.push(Root { path: identity(&path), input: self.input.clone() });
        }
    }

    fn variable(&self, name: &str) -> Option<String> {
        match name {
            "CARGO_MANIFEST_DIR" => self.folder.to_str().map(str::to_owned),
            _ => env::var(name).ok(),
        }
    }

    /// The value of the usual ways to spell a path.
    fn string(&self, expr: &Expr) -> Option<String> {
        match expr {
            Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) => Some(text.value()),
            Expr::Reference(inner) => self.string(&inner.expr),
            Expr::Try(inner) => self.string(&inner.expr),
            Expr::Path(name) => {
                let known = self.names.iter().rfind(|(known, _)| name.path.is_ident(known));
                known.map(|(_, value)| value.clone())
            }
            Expr::Macro(call) if call.mac.path.is_ident("env") => {
                self.variable(&call.mac.parse_body::<LitStr>().ok()?.value())
            }
            Expr::Call(call) => match &*callee(call)?.1 {
                "new" | "from" => self.string(call.args.first()?),
                "var" | "var_os" => self.variable(&self.string(call.args.first()?)?),
                _ => None,
            },
            Expr::MethodCall(call) => {
                let receiver = self.string(&call.receiver);
                let argument = || self.string(call.args.first()?);
                match &*call.method.to_string() {
                    "join" => Path::new(&receiver?).join(argument()?).to_str().map(str::to_owned),
                    "unwrap_or" => receiver.or_else(argument),
                    "unwrap" | "expect" | "into" | "clone" | "to_owned" | "to_string" => receiver,
                    _ => None,
                }
            }
            _ => None,
        }
    }
}

impl Visit<'_> for Reader<'_> {
    fn visit_item_const(&mut self, item: &syn::ItemConst) {
        self.names.extend(self.string(&item.expr).map(|value| (item.ident.to_string(), value)));
    }

    fn visit_item_static(&mut self, item: &syn::ItemStatic) {
        self.names.extend(self.string(&item.expr).map(|value| (item.ident.to_string(), value)));
    }

    fn visit_local(&mut self, local: &Local) {
        visit::visit_local(self, local);
        let pattern = if let Pat::Type(typed) = &local.pat { &*typed.pat } else { &local.pat };
        if let (Pat::Ident(name), Some(init)) = (pattern, &local.init) {
            self.names.extend(self.string(&init.expr).map(|value| (name.ident.to_string(), value)));
        }
    }

    fn visit_expr_call(&mut self, call: &ExprCall) {
        visit::visit_expr_call(self, call);
        match callee(call).as_ref().map(|(owner, name)| (&**owner, &**name)) {
            Some(("Config", "new" | "default")) => self.start_config(),
            Some((_, "build")) => {
                self.start_config();
                self.note_root(call.args.first());
            }
            _ => {}
        }
    }

    fn visit_expr_method_call(&mut self, call: &ExprMethodCall) {
        visit::visit_expr_method_call(self, call);
        let argument = call.args.first().and_then(|argument| self.string(argument));
        match &*call.method.to_string() {
            "include_dir" => {
                self.input.include_dirs.extend(argument.map(|it| self.folder.join(it)))
            }
            "define" => self.input.defines.extend(argument),
            "build" | "generate" => self.note_root(call.args.first()),
            _ => {}
        }
    }
}

/// The last two segments of the path that is called. The first may be empty.
fn callee(call: &ExprCall) -> Option<(String, String)> {
    let Expr::Path(function) = &*call.func else { return None };
    let mut segments = function.path.segments.iter().rev().map(|it| it.ident.to_string());
    let name = segments.next()?;
    Some((segments.next().unwrap_or_default(), name))
}
