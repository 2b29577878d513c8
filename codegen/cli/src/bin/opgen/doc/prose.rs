//! Fits an author's Markdown into a page, so that nothing in it reaches past its end.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, LinkType, Options, Parser, Tag};

/// The HTML that is kept, besides comments. Even unclosed, it ends with its paragraph.
const HARMLESS: [&str; 7] = ["<br>", "<br/>", "<br />", "<sub>", "</sub>", "<sup>", "</sup>"];

const EXTENSIONS: Options = Options::ENABLE_TABLES.union(Options::ENABLE_FOOTNOTES);

type Edit = (Range<usize>, String);

/// `markdown` with its headings below `level`, its HTML shown as text, and its last fence closed.
pub fn nest(markdown: &str, level: usize) -> String {
    let mut text = markdown.replace('\r', "\n");
    // What was inside a block of HTML is Markdown once the block is text, and may hold more.
    while let edits @ [_, ..] = &*escape_html(&text) {
        text = apply(&text, edits);
    }
    text = apply(&text, &own_links(&text));
    text = apply(&text, &lower_headings(&text, level));
    match open_fence(&text) {
        Some(fence) => format!("{text}\n{fence}"),
        None => text,
    }
}

fn events(text: &str) -> impl Iterator<Item = (Event<'_>, Range<usize>)> {
    Parser::new_ext(text, EXTENSIONS).into_offset_iter()
}

fn apply(text: &str, edits: &[Edit]) -> String {
    let (mut out, mut done) = (String::new(), 0);
    for (range, replacement) in edits {
        out.extend([&text[done..range.start], replacement]);
        done = range.end;
    }
    out + &text[done..]
}

fn escape_html(text: &str) -> Vec<Edit> {
    let is_comment = |html: &str| {
        html.starts_with("<!--") && html.split_once("-->").is_some_and(|(_, rest)| rest.is_empty())
    };
    let mut in_comment = false;
    let edits = events(text).filter_map(|(event, range)| {
        let html = text[range.clone()].trim();
        let is_kept = match event {
            Event::Start(Tag::HtmlBlock) => {
                in_comment = is_comment(html);
                true
            }
            Event::Html(_) => in_comment || !html.starts_with('<'),
            Event::InlineHtml(_) => is_comment(html) || HARMLESS.contains(&html),
            _ => true,
        };
        let at = range.start + Some(&text[range]).filter(|_| !is_kept)?.find('<')?;
        Some((at..at + 1, "&lt;".to_owned()))
    });
    edits.collect()
}

/// Writes the target into each link that has a label, and drops the label, which another description may use too.
fn own_links(text: &str) -> Vec<Edit> {
    let is_plain =
        |parts: [&str; 3]| !parts.concat().contains(['<', '>', '"', '[', '\\', '\n', '|']);
    let edits = events(text).filter_map(|(event, range)| {
        let Event::Start(
            Tag::Link { link_type, dest_url, title, id }
            | Tag::Image { link_type, dest_url, title, id },
        ) = event
        else {
            return None;
        };
        let label = match link_type {
            LinkType::Reference => range.start + text[range.clone()].rfind('[')?..range.end,
            LinkType::Collapsed if text[range.end..].starts_with("[]") => range.end..range.end + 2,
            LinkType::Shortcut => range.end..range.end,
            _ => return None,
        };
        let quoted = if title.is_empty() { String::new() } else { format!(" \"{title}\"") };
        is_plain([&dest_url, &title, &id]).then(|| (label, format!("(<{dest_url}>{quoted})")))
    });
    let parser = Parser::new_ext(text, EXTENSIONS);
    let labels = parser
        .reference_definitions()
        .iter()
        .filter(|(id, it)| is_plain([&it.dest, it.title.as_deref().unwrap_or_default(), id]));
    // A definition that nothing uses keeps the blocks around it apart.
    let mut edits: Vec<_> =
        edits.chain(labels.map(|(_, it)| (it.span.clone(), "[//]: #".to_owned()))).collect();
    edits.sort_by_key(|(range, _)| range.start);
    edits
}

fn lower_headings(text: &str, by: usize) -> Vec<Edit> {
    let edits = events(text).filter_map(|(event, range)| {
        let Event::Start(Tag::Heading { level, .. }) = event else { return None };
        let heading = text[range.clone()].trim_end();
        let title = match heading.rsplit_once('\n') {
            // An underline can only say 1 or 2, so it gives way to hashes.
            Some((lines, _)) => {
                lines.lines().flat_map(|line| [" ", line.trim_start_matches([' ', '>'])]).collect()
            }
            None => heading.trim_start_matches('#').to_owned(),
        };
        let hashes = "#".repeat((level as usize + by).min(6));
        Some((range.start..range.start + heading.len(), hashes + &title))
    });
    edits.collect()
}

/// The marks of a fence that would take in what follows `text`.
fn open_fence(text: &str) -> Option<&str> {
    let page = format!("{text}\n\nmore");
    let (_, block) = events(&page).find(|(event, range)| {
        matches!(event, Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(_))))
            && range.end == page.len()
    })?;
    let block = &text[block.start..];
    let rest = block.trim_start_matches(block.chars().next()?);
    Some(&block[..block.len() - rest.len()])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sound_markdown_is_left_alone() {
        let text = "- ```mlir\n  # a <b>\n  ```\n\n<!-- a\n<note> -->\n\nx<sup>2</sup>, `a<b>`, <https://a.example>";
        assert_eq!(nest(text, 3), text);
    }

    #[test]
    fn a_link_keeps_its_target_whatever_others_call_theirs() {
        let label = "\n\n[1]: https://a.example";
        let inline = ["1", "1", "b"].map(|text| format!("[{text}](<https://a.example>)")).join(" ");
        assert_eq!(nest(&format!("[1] [1][] [b][1]{label}"), 3), inline + "\n\n[//]: #");
        let picture = "[![a](<https://a.example>)](<https://a.example>)";
        assert!(nest(&format!("[![a][1]][1]{label}"), 3).starts_with(picture));
    }

    #[test]
    fn headings_go_below_the_level() {
        let text = "# a\n> ## b\n\nc\nd\n===\n##### e";
        assert_eq!(nest(text, 2), "### a\n> #### b\n\n### c d\n###### e");
    }

    #[test]
    fn what_is_left_open_is_closed_or_becomes_text() {
        let text = "<!-- a\n\nvector<i32>\n~~~~\nb<c>";
        assert_eq!(nest(text, 1), "&lt;!-- a\n\nvector&lt;i32>\n~~~~\nb<c>\n~~~~");
    }

    #[test]
    fn no_mix_of_markup_reaches_the_next_table() {
        let pieces =
            ["```", "~~~", "- ", "> ", "  ", "\t", "\n", "\n\n", "<!--", "<pre>", "# ", "=\n"];
        for n in 0..pieces.len().pow(4) {
            let text: String =
                (0..4).map(|i| pieces[n / pieces.len().pow(i) % pieces.len()]).collect();
            let page = format!("{}\n\n| a |\n| --- |\n", nest(&format!("{text}\n{text}"), 3));
            let last = events(&page).map(|(event, _)| event).last();
            assert_eq!(
                last,
                Some(Event::End(pulldown_cmark::TagEnd::Table)),
                "{text:?} gives {page:?}"
            );
        }
    }
}
