//! One entry for each public name, with one line for each thing that is promised about it.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{
    Attribute, Fields, ImplItem, Item, ItemImpl, ItemMacro, TraitItem, Type, TypeParamBound,
};

use super::modules::{Crate, Name, declared_enum, definition, has, is_public};

pub fn of(source: &Crate) -> String {
    let mut listing = Listing { source, exports: source.exports(), entries: BTreeMap::new() };
    let items = source.modules.iter().flat_map(|(at, it)| it.items.iter().map(move |it| (at, it)));
    // The runtime's tables are private, but their macros take public types as arguments.
    let is_table = |module: &Name| module.get(1).is_some_and(|name| name == "def");
    let items = items.filter(|(module, item)| match item {
        Item::Macro(it) => !is_table(module) || has(&it.attrs, "macro_export"),
        _ => true,
    });
    let mut called = BTreeSet::new();
    for (module, item) in items.clone() {
        match item {
            Item::Impl(block) => listing.implementation(module, block),
            Item::Macro(call) if call.ident.is_none() => called.extend(listing.call(module, call)),
            _ => listing.definition(module, item),
        }
    }
    for (module, item) in items {
        if let Item::Macro(it @ ItemMacro { ident: Some(name), .. }) = item
            && (has(&it.attrs, "macro_export") || called.contains(&name.to_string()))
        {
            let mut lines = declarations(it.mac.tokens.clone());
            if has(&it.attrs, "macro_export") && !has(&it.attrs, "doc(hidden)") {
                let rules: Vec<_> = it.mac.tokens.clone().into_iter().collect();
                lines.extend(rules.chunks(5).map(|rule| format!("macro {}", text(&rule[0]))));
            }
            listing.entries.entry(format!("{}::{name}!", module[0])).or_default().extend(lines);
        }
    }
    let entry = |(name, lines): (&String, &BTreeSet<String>)| {
        lines.iter().fold(format!("{name}\n"), |all, line| all + "  " + line + "\n")
    };
    listing.entries.iter().filter(|(_, lines)| !lines.is_empty()).map(entry).collect()
}

struct Listing<'a> {
    source: &'a Crate,
    exports: BTreeMap<Name, Name>,
    entries: BTreeMap<String, BTreeSet<String>>,
}

impl Listing<'_> {
    fn public_name(&self, module: &Name, path: &[String]) -> Option<String> {
        Some(self.exports.get(&self.source.resolve(module, path)?)?.join("::"))
    }

    fn definition(&mut self, module: &Name, item: &Item) {
        let Some((ident, _)) = definition(item) else { return };
        let Some(name) = self.public_name(module, &[ident.to_string()]) else { return };
        let mut lines = Vec::new();
        let head = match item {
            Item::Fn(it) => text(&it.sig),
            Item::Const(it) => format!("const {ident}: {}", text(&it.ty)),
            Item::Static(it) => format!("static {ident}: {}", text(&it.ty)),
            Item::Type(it) => format!("type {ident}{} = {}", text(&it.generics), text(&it.ty)),
            Item::Struct(it) => {
                let fields = fields(&it.fields, |field| is_public(&field.vis, &field.attrs));
                format!("{}struct {ident}{}{fields}", promises(&it.attrs), text(&it.generics))
            }
            Item::Enum(it) => {
                lines.extend(it.variants.iter().map(|it| {
                    let value = it.discriminant.iter().map(|(_, it)| format!(" = {}", text(it)));
                    format!(
                        "{}{}{}",
                        it.ident,
                        fields(&it.fields, |_| true),
                        String::from_iter(value)
                    )
                }));
                format!("{}enum {ident}{}", promises(&it.attrs), text(&it.generics))
            }
            Item::Trait(it) => {
                lines.extend(it.items.iter().filter_map(|item| match item {
                    TraitItem::Fn(it) if has(&it.attrs, "doc(hidden)") => None,
                    TraitItem::Fn(it) if it.default.is_some() => Some(text(&it.sig) + " { .. }"),
                    TraitItem::Fn(it) => Some(text(&it.sig)),
                    TraitItem::Const(it) => Some(format!("const {}: {}", it.ident, text(&it.ty))),
                    TraitItem::Type(it) => Some(format!("type {}: {}", it.ident, text(&it.bounds))),
                    other => Some(text(other)),
                }));
                let (generics, colon, bounds) = (&it.generics, &it.colon_token, &it.supertraits);
                text(&quote!(trait #ident #generics #colon #bounds))
            }
            _ => return,
        };
        self.entries.entry(name).or_default().extend(lines.into_iter().chain([head]));
    }

    fn implementation(&mut self, module: &Name, block: &ItemImpl) {
        let subject = match &*block.self_ty {
            Type::Path(it) => segments(&it.path),
            Type::TraitObject(it) => match it.bounds.first() {
                Some(TypeParamBound::Trait(it)) => segments(&it.path),
                _ => return,
            },
            _ => Vec::new(),
        };
        let name = self.public_name(module, &subject);
        let Some((implemented, _)) = &block.trait_ else {
            let Some(name) = name else { return };
            let lines = block.items.iter().filter_map(|item| match item {
                ImplItem::Fn(it) if is_public(&it.vis, &it.attrs) => Some(text(&it.sig)),
                ImplItem::Const(it) if is_public(&it.vis, &it.attrs) => {
                    Some(format!("const {}: {}", it.ident, text(&it.ty)))
                }
                _ => None,
            });
            return self.entries.entry(name).or_default().extend(lines);
        };
        // An implementation is public unless its type or its trait is private.
        let is_private = |path: &[String]| {
            let is_ours = !path.is_empty() && self.source.resolve(module, path).is_some();
            is_ours && self.public_name(module, path).is_none()
        };
        let (path, last) = (segments(implemented), implemented.segments.last());
        let words = text(&last);
        let mut words = words.split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty());
        let is_exported = |path: &Name| self.exports.values().any(|it| it.last() == path.last());
        let is_hidden = is_private(&subject)
            || is_private(&path)
            || words.any(|word| is_private(&[word.into()]))
            || (path[0] == "rt" && !is_exported(&path));
        let name = name.or_else(|| self.public_name(module, &path));
        if let Some(name) = name.filter(|_| !is_hidden) {
            let (generics, ty) = (&block.generics, &block.self_ty);
            let line = text(&quote!(impl #generics #last for #ty));
            self.entries.entry(name).or_default().insert(line);
        }
    }

    /// Notes the call under each public type that it names, and if there is one gives the macro.
    fn call(&mut self, module: &Name, call: &ItemMacro) -> Option<String> {
        let callee = segments(&call.mac.path).pop()?;
        let mut found = None;
        let declared = self.source.modules[module].items.iter().find_map(|item| match item {
            Item::Macro(it) if *it.ident.as_ref()? == callee => declared_enum(it),
            _ => None,
        });
        if let Some(name) = declared.and_then(|name| self.public_name(module, &[name])) {
            let entries = call.mac.tokens.to_string();
            let variants = entries.split(';').filter_map(|entry| entry.split_whitespace().next());
            self.entries.entry(name).or_default().extend(variants.map(String::from));
            return Some(callee);
        }
        for token in call.mac.tokens.clone() {
            if let TokenTree::Ident(ident) = token
                && let Some(name) = self.public_name(module, &[ident.to_string()])
            {
                self.entries.entry(name).or_default().insert(format!("named in {callee}!"));
                found = Some(callee.clone());
            }
        }
        found
    }
}

/// The heads of the public items and the implementations in a macro's definition.
fn declarations(tokens: TokenStream) -> Vec<String> {
    let tokens: Vec<_> = tokens.into_iter().collect();
    let ends_head = |token: &TokenTree| match token {
        TokenTree::Group(group) => group.delimiter() == Delimiter::Brace,
        TokenTree::Punct(punct) => punct.as_char() == ';',
        _ => false,
    };
    let mut heads = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        let head = || {
            let head = tokens[index..].iter().take_while(|token| !ends_head(token));
            text(&TokenStream::from_iter(head.cloned()))
        };
        match (token, tokens.get(index + 1)) {
            (TokenTree::Group(group), _) => heads.extend(declarations(group.stream())),
            (TokenTree::Ident(word), Some(TokenTree::Ident(_))) if word == "pub" => {
                heads.push(head())
            }
            (TokenTree::Ident(word), _) if word == "impl" || word == "derive" => heads.push(head()),
            _ => {}
        }
    }
    heads
}

fn segments(path: &syn::Path) -> Vec<String> {
    path.segments.iter().map(|segment| segment.ident.to_string()).collect()
}

fn promises(attributes: &[Attribute]) -> String {
    let matters =
        |it: &&Attribute| ["derive", "non_exhaustive"].iter().any(|n| it.path().is_ident(n));
    attributes.iter().filter(matters).map(|it| format!("#[{}] ", text(&it.meta))).collect()
}

fn fields(all: &Fields, is_shown: impl Fn(&syn::Field) -> bool) -> String {
    let shown = all.iter().filter(|field| is_shown(field)).map(|field| {
        let (name, colon, ty) = (&field.ident, &field.colon_token, &field.ty);
        text(&quote!(#name #colon #ty))
    });
    let rest = all.iter().any(|field| !is_shown(field)).then(|| "..".to_owned());
    let list = shown.chain(rest).collect::<Vec<_>>().join(", ");
    match all {
        Fields::Named(_) => format!(" {{ {list} }}"),
        Fields::Unnamed(_) => format!("({list})"),
        Fields::Unit => String::new(),
    }
}

/// Tokens on one line, spaced much as rustfmt would.
fn text(tokens: &impl ToTokens) -> String {
    const TIDIED: &[(&str, &str)] = &[
        // How a type is reached, and whether a parameter is changed, are no part of the API.
        ("$ crate :: ", ""),
        ("$crate ::", ""),
        ("crate :: ", ""),
        ("super :: ", ""),
        (":: core", "core"),
        ("core :: convert :: ", ""),
        ("rt :: ", ""),
        ("(mut ", "("),
        (", mut ", ", "),
        (" :: ", "::"),
        (" ;", ";"),
        (" :", ":"),
        (" ,", ","),
        (",)", ")"),
        (" <", "<"),
        ("< ", "<"),
        (" >", ">"),
        (" (", "("),
        ("->(", "-> ("),
        (",(", ", ("),
        (":(", ": ("),
        ("=(", "= ("),
        ("& ", "&"),
        ("$ ", "$"),
        ("? ", "?"),
    ];
    let spaced = tokens.to_token_stream().to_string();
    TIDIED.iter().fold(spaced, |text, (from, to)| text.replace(from, to))
}
