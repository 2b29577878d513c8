//! Compares the public items of the Rust that two versions generate.

use std::collections::{BTreeMap, HashSet};
use std::io;

use opgen_codegen::__cli::Module;
use opgen_tablegen::{Diagnostic, Span};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{Attribute, FnArg, ImplItem, Item, ReturnType, Signature, TraitItem, Visibility};

use super::{Findings, Verdict};

/// The parts of each type or trait by their names. The item itself has an empty one.
type Api = BTreeMap<String, BTreeMap<String, Part>>;

#[derive(Default)]
struct Part {
    /// All of it that a user's code can depend on.
    shape: String,
    /// The names of a function's parameters.
    parameters: Vec<String>,
    /// Whether code that was written before it came is then incomplete.
    is_required: bool,
}

pub fn compare(old: &[Module<'_>], new: &[Module<'_>], found: &mut Findings) -> io::Result<()> {
    for before in old {
        let namesake = new.iter().find(|module| module.dialect() == before.dialect());
        let Some(after) = namesake.or(new.first().filter(|_| old.len() == 1 && new.len() == 1))
        else {
            let message = format!("the dialect `{}` is gone", before.dialect());
            found.push((Verdict::Api, Diagnostic::error(new.first().map(Module::span), message)));
            continue;
        };
        if before.dialect() != after.dialect() {
            let message =
                format!("`include_dialect!({:?})` no longer finds the dialect", before.dialect());
            found.push((Verdict::Api, Diagnostic::error(after.span(), message)));
        }
        items(before, after, found)?;
        hooks(before, after, found);
    }
    Ok(())
}

fn items(before: &Module<'_>, after: &Module<'_>, found: &mut Findings) -> io::Result<()> {
    let (old, new) = (read(before)?, read(after)?);
    let (old_defs, new_defs) = (before.written(), after.written());
    for (owner, old_parts) in &old {
        let class = owner.rsplit("::").next().unwrap_or(owner);
        let Some(new_parts) = new.get(owner) else {
            let name = old_defs.iter().find(|def| def.class == class).map(|def| &def.name);
            let error =
                match new_defs.iter().find(|def| Some(&def.name) == name && def.class != class) {
                    Some(def) => Diagnostic::error(
                        def.span,
                        format!("`{owner}` is now called `{}`", def.class),
                    ),
                    None => Diagnostic::error(after.span(), format!("`{owner}` is gone")),
                };
            found.push((Verdict::Api, error));
            continue;
        };
        let span = after.span_of_type(class).unwrap_or(after.span());
        let mut lines = Vec::new();
        for (name, part) in old_parts {
            let path = if name.is_empty() { owner.clone() } else { format!("{owner}::{name}") };
            match new_parts.get(name) {
                None if name.starts_with("impl ") => {
                    lines.push(format!("`{name} for {owner}` is gone"))
                }
                None => lines.push(format!("`{path}` is gone")),
                Some(now) if now.shape != part.shape => {
                    lines.push(format!("`{path}` was `{}`, and is `{}`", part.shape, now.shape));
                }
                Some(now) if now.is_required && !part.is_required => {
                    lines.push(format!("`{path}` must now be written"))
                }
                Some(now) => found.extend(reordering(&path, part, now, span)),
            }
        }
        // The helpers are hooks, which the dialect's own crate writes.
        let added = new_parts
            .iter()
            .filter(|&(name, part)| part.is_required && !old_parts.contains_key(name));
        let added = added.filter(|_| owner != "Helpers");
        lines.extend(
            added.map(|(name, _)| format!("`{owner}::{name}` is new, and must be written")),
        );
        if let [first, rest @ ..] = &lines[..] {
            let error = rest
                .iter()
                .fold(Diagnostic::error(span, first), |all, line| all.with_note(None, line));
            found.push((Verdict::Api, error));
        }
    }
    Ok(())
}

/// A call still compiles if parameters of one type change places.
fn reordering(path: &str, old: &Part, new: &Part, span: Span) -> Option<(Verdict, Diagnostic)> {
    let mut pairs = old.parameters.iter().zip(&new.parameters);
    let (was, is) = pairs.find(|(was, is)| was != is && new.parameters.contains(was))?;
    let message = format!("`{path}` now takes `{is}` where it took `{was}`");
    Some((Verdict::Review, Diagnostic::error(span, message)))
}

fn hooks(before: &Module<'_>, after: &Module<'_>, found: &mut Findings) {
    let known: HashSet<_> = before.lowered.hooks.iter().map(|hook| &hook.name).collect();
    for hook in after.lowered.hooks.iter().filter(|it| it.is_to_write() && it.is_promised) {
        // The hooks of a new definition come with it.
        let owner = hook.name.rsplit_once(" for ").map(|(_, owner)| owner);
        let is_added = owner.is_some_and(|it| {
            after.span_of_type(it).is_some() && before.span_of_type(it).is_none()
        });
        if !is_added && !known.contains(&hook.name) {
            let message = format!("the dialect's crate must now have the hook `{}`", hook.name);
            found.push((Verdict::Review, Diagnostic::error(hook.span, message)));
        }
    }
}

fn read(module: &Module<'_>) -> io::Result<Api> {
    let mut code = TokenStream::new();
    module.items(|items| code.extend(items));
    let mut api = Api::new();
    collect(&syn::parse2::<syn::File>(code).map_err(io::Error::other)?.items, "", &mut api);
    // What is implemented for a hidden or a foreign type has no entry of its own.
    api.retain(|_, parts| parts.contains_key(""));
    Ok(api)
}

fn collect(items: &[Item], module: &str, api: &mut Api) {
    let plain = |shape: &dyn ToTokens| Part { shape: spell(shape), ..Part::default() };
    let mut children = Vec::new();
    for item in items {
        let mut parts = Vec::new();
        let owner = match item {
            Item::Mod(it) if is_public(&it.vis, &it.attrs) => {
                children.extend(
                    it.content.iter().map(|(_, items)| (format!("{module}{}::", it.ident), items)),
                );
                continue;
            }
            Item::Struct(it) if is_public(&it.vis, &it.attrs) => {
                // A literal of a ClauseOps struct ends in `..Default::default()`. A directive's hook has all its fields.
                let has_default = it
                    .attrs
                    .iter()
                    .any(|it| it.path().is_ident("derive") && spell(it).contains("Default"));
                let is_required = !has_default || module == "directives::";
                let fields = it.fields.iter().filter(|field| is_public(&field.vis, &field.attrs));
                parts.extend(
                    fields.map(|field| {
                        (spell(&field.ident), Part { is_required, ..plain(&field.ty) })
                    }),
                );
                parts.push((String::new(), plain(&it.struct_token)));
                spell(&it.ident)
            }
            Item::Enum(it) if is_public(&it.vis, &it.attrs) => {
                parts.extend(
                    it.variants.iter().map(|variant| (spell(&variant.ident), Part::default())),
                );
                parts.push((String::new(), plain(&it.enum_token)));
                spell(&it.ident)
            }
            Item::Trait(it) if is_public(&it.vis, &it.attrs) => {
                // Only the generator implements a clause's trait.
                let is_sealed = it.ident.to_string().starts_with("Has")
                    && it.ident.to_string().ends_with("Clause");
                for method in &it.items {
                    if let TraitItem::Fn(method) = method {
                        let is_required = method.default.is_none() && !is_sealed;
                        parts.push((
                            spell(&method.sig.ident),
                            Part { is_required, ..function(&method.sig) },
                        ));
                    }
                }
                let bases = &it.supertraits;
                parts.push((String::new(), plain(&quote!(trait: #bases))));
                spell(&it.ident)
            }
            Item::Fn(it) if is_public(&it.vis, &it.attrs) => {
                parts.push((String::new(), function(&it.sig)));
                spell(&it.sig.ident)
            }
            Item::Impl(it) => {
                parts.extend(
                    it.trait_
                        .iter()
                        .map(|(path, ..)| (format!("impl {}", spell(path)), Part::default())),
                );
                parts.extend(it.items.iter().filter_map(|item| match item {
                    ImplItem::Fn(it) if is_public(&it.vis, &it.attrs) => {
                        Some((spell(&it.sig.ident), function(&it.sig)))
                    }
                    ImplItem::Const(it) if is_public(&it.vis, &it.attrs) => {
                        Some((spell(&it.ident), plain(&it.ty)))
                    }
                    _ => None,
                }));
                spell(&it.self_ty)
            }
            _ => continue,
        };
        api.entry(format!("{module}{owner}")).or_default().extend(parts);
    }
    children.into_iter().for_each(|(module, items)| collect(items, &module, api));
}

fn function(signature: &Signature) -> Part {
    let (parameters, types): (Vec<_>, Vec<_>) = (signature.inputs.iter())
        .map(|input| match input {
            FnArg::Receiver(it) => (String::new(), spell(it)),
            FnArg::Typed(it) => (spell(&it.pat), spell(&it.ty)),
        })
        .unzip();
    let result = match &signature.output {
        ReturnType::Default => String::new(),
        ReturnType::Type(_, ty) => format!(" -> {}", spell(ty)),
    };
    Part { shape: format!("fn({}){result}", types.join(", ")), parameters, is_required: false }
}

fn is_public(visibility: &Visibility, attributes: &[Attribute]) -> bool {
    let is_hidden = |it: &Attribute| it.path().is_ident("doc") && it.meta.require_list().is_ok();
    matches!(visibility, Visibility::Public(_)) && !attributes.iter().any(is_hidden)
}

/// Tokens as one would write them, less the runtime's prefix.
fn spell(tokens: &dyn ToTokens) -> String {
    let spaced = tokens.to_token_stream().to_string();
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let mut text = String::new();
    for token in spaced.split(' ') {
        if text.ends_with([',', '+']) || text.ends_with(is_word) && token.starts_with(is_word) {
            text.push(' ');
        }
        text += token;
        if text.strip_suffix("rt::").is_some_and(|before| !before.ends_with(is_word)) {
            text.truncate(text.len() - "rt::".len());
        }
    }
    text
}
