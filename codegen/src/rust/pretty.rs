//! Formats generated code one item at a time. A whole dialect's syntax tree would take tens of
//! megabytes, and items are easier to read with a line between them.

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::quote;

use crate::stack::STACK_BYTES;

/// With fewer items than this, a second thread costs more than it saves.
const SHARED_FROM: usize = 200;

pub fn format(tokens: TokenStream) -> syn::Result<String> {
    let mut items: Vec<_> = items(tokens).collect();
    if items.len() < SHARED_FROM {
        return format_items(items);
    }
    // Formatting is nearly half of a run. The tables are among the last items, but the other thread has its own to lex.
    let rest = items.split_off(items.len() / 2);
    // Tokens cannot cross threads, but their text can.
    let text = items.into_iter().flatten().collect::<TokenStream>().to_string();
    let format_first = || format_items(self::items(text.parse()?).collect());
    std::thread::scope(|scope| {
        let helper =
            std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, format_first);
        let rest = format_items(rest)?;
        let first = match helper {
            Ok(helper) => helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            Err(_) => format_first(),
        };
        Ok([first?, rest].join("\n"))
    })
}

fn format_items(items: Vec<Vec<TokenTree>>) -> syn::Result<String> {
    let mut out = String::new();
    write_items(items, false, &mut out).map(|()| out)
}

fn write_items(all: Vec<Vec<TokenTree>>, in_module: bool, out: &mut String) -> syn::Result<()> {
    let mut follows_block = None;
    for mut item in all {
        let body = if in_module { None } else { take_module_body(&mut item) };
        let text = unparse(item.into_iter().collect(), in_module)?;
        let is_block = body.is_some() || text.trim_end().contains('\n');
        if follows_block.replace(is_block).is_some_and(|was_block| was_block || is_block) {
            out.push('\n');
        }
        match (body, text.strip_suffix("}\n")) {
            (Some(body), Some(opening)) => {
                out.extend([opening, "\n"]);
                write_items(items(body).collect(), true, out)?;
                out.push_str("}\n");
            }
            _ => out.push_str(&text),
        }
    }
    Ok(())
}

/// An item ends at a semicolon, or at braces that no semicolon follows.
fn items(tokens: TokenStream) -> impl Iterator<Item = Vec<TokenTree>> {
    let is_semicolon =
        |token: &TokenTree| matches!(token, TokenTree::Punct(punct) if punct.as_char() == ';');
    let mut tokens = tokens.into_iter().peekable();
    std::iter::from_fn(move || {
        let mut item = Vec::new();
        while let Some(token) = tokens.next() {
            let is_braces =
                matches!(&token, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace);
            let is_last =
                is_semicolon(&token) || (is_braces && !tokens.peek().is_some_and(is_semicolon));
            item.push(token);
            if is_last {
                break;
            }
        }
        (!item.is_empty()).then_some(item)
    })
}

/// Empties the braces of `mod name { ... }`, and gives what they held.
fn take_module_body(item: &mut [TokenTree]) -> Option<TokenStream> {
    let [.., TokenTree::Ident(keyword), _, TokenTree::Group(body)] = item else { return None };
    (keyword == "mod")
        .then(|| std::mem::replace(body, Group::new(Delimiter::Brace, TokenStream::new())).stream())
}

fn unparse(item: TokenStream, in_module: bool) -> syn::Result<String> {
    if !in_module {
        return Ok(prettyplease::unparse(&syn::parse2(item)?));
    }
    // Inside a module, so that it is indented as one.
    let mut file: syn::File = syn::parse2(quote!(
        mod m {}
    ))?;
    if let [syn::Item::Mod(syn::ItemMod { content: Some((_, items)), .. })] = &mut *file.items {
        items.push(syn::parse2(item)?);
    }
    let text = prettyplease::unparse(&file);
    Ok(text
        .strip_prefix("mod m {\n")
        .and_then(|text| text.strip_suffix("}\n"))
        .unwrap_or(&text)
        .to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_parts_items_unless_both_are_one_line_long() {
        let tokens = quote! {
            use a::{b, c};
            struct S { x: u8 }
            pub mod m { static A: u8 = 1; static B: u8 = 2; static C: S = S { x: 3 }; fn f() { g(); } }
        };
        let expected = "use a::{b, c};\n\nstruct S {\n    x: u8,\n}\n\npub mod m {\n    static A: u8 = 1;\n    \
                        static B: u8 = 2;\n    static C: S = S { x: 3 };\n\n    fn f() {\n        g();\n    }\n}\n";
        assert_eq!(format(tokens).unwrap(), expected);
    }

    #[test]
    fn two_threads_keep_the_items_whole_and_in_order() {
        let names: Vec<_> = (0..SHARED_FROM).map(|n| quote::format_ident!("S{n}")).collect();
        let tokens = quote!(#(#[doc = " A \"b\" \\"] struct #names { r#type: u8 })*);
        let expected = names
            .iter()
            .map(|name| format!("/// A \"b\" \\\nstruct {name} {{\n    r#type: u8,\n}}\n"));
        assert_eq!(format(tokens).unwrap(), expected.collect::<Vec<_>>().join("\n"));
    }
}
