//! Formats generated code one item at a time. A whole dialect's syntax tree would take tens of
//! megabytes, and items are easier to read with a line between them.

use std::sync::{Mutex, mpsc};
use std::{iter, panic, thread};

use opgen_codegen::__cli::STACK_BYTES;
use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::quote;

/// Formats a piece to be shown. One that is not Rust is shown as it is.
pub fn piece(tokens: TokenStream) -> String {
    format(tokens.clone()).unwrap_or_else(|_| format!("{tokens}\n"))
}

fn format(tokens: TokenStream) -> syn::Result<String> {
    let mut out = String::new();
    write_items(items(tokens).collect(), false, &mut out).map(|()| out)
}

/// Formats each part that `write` hands over, with a line between them.
///
/// Formatting is more than half of a run, so a second thread starts on it while `write` goes on.
pub fn format_parts(write: impl FnOnce(&mut dyn FnMut(TokenStream))) -> syn::Result<String> {
    // Tokens cannot cross threads, but their text can.
    let (sender, receiver) = mpsc::channel::<String>();
    let queue = Mutex::new(receiver.into_iter().enumerate());
    let drain = || -> Vec<_> {
        let next = || queue.lock().ok()?.next();
        let formatted = |text: String| format(text.parse()?);
        iter::from_fn(next).map(|(index, text)| (index, formatted(text))).collect()
    };
    thread::scope(|scope| {
        // Without a helper, this thread finds the whole queue waiting.
        let helper = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, drain);
        write(&mut |part| {
            if !part.is_empty() {
                sender.send(part.to_string()).expect("the queue outlives its sender");
            }
        });
        // Closes the queue. It also makes this closure own the sender, so a panic above frees the helper.
        drop(sender);
        let mut parts = drain();
        if let Ok(helper) = helper {
            parts.extend(helper.join().unwrap_or_else(|panic| panic::resume_unwind(panic)));
        }
        parts.sort_by_key(|part| part.0);
        Ok(parts.into_iter().map(|part| part.1).collect::<syn::Result<Vec<_>>>()?.join("\n"))
    })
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
    iter::from_fn(move || {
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
    fn two_threads_keep_the_parts_whole_and_in_order() {
        let part = |n: usize| {
            let name = quote::format_ident!("S{n}");
            quote!(#[doc = " A \"b\" \\"] struct #name { r#type: u8 })
        };
        let text = format_parts(|emit| {
            (0..=200).map(part).chain([TokenStream::new()]).for_each(emit);
        });
        let expected =
            (0..=200).map(|n| format!("/// A \"b\" \\\nstruct S{n} {{\n    r#type: u8,\n}}\n"));
        assert_eq!(text.unwrap(), expected.collect::<Vec<_>>().join("\n"));
    }

    #[test]
    fn a_part_that_is_not_rust_fails_the_whole() {
        let text = format_parts(|emit| {
            emit(quote!(struct;));
            emit(quote!(
                struct S;
            ));
        });
        assert!(text.is_err());
    }
}
