//! Turns ODS prose into doc comments that rustdoc and Clippy accept, and that hold no doctest.

use proc_macro2::TokenStream;
use quote::quote;

use crate::ods::Docs;
use crate::ods::words::one_line;

/// Doc comments for a sentence of the generator's own.
pub fn line(text: impl AsRef<str>) -> TokenStream {
    attributes(paragraphs(text.as_ref()))
}

/// Doc comments that open with `title`, and go on with the summary and the description.
pub fn item(title: &str, docs: &Docs) -> TokenStream {
    let mut summary = one_line(&docs.summary);
    // A summary is no Markdown, so `a*b*c` is a product.
    if summary.contains('*') {
        let parts = summary.split('`').enumerate();
        let parts = parts
            .map(|(at, part)| if at % 2 == 0 { part.replace('*', "\\*") } else { part.into() });
        summary = parts.collect::<Vec<_>>().join("`");
    }
    let mut lines = paragraphs(&if summary.is_empty() {
        format!("{title}.")
    } else {
        format!("{title}: {summary}")
    });
    let description = paragraphs(&docs.description);
    if !description.is_empty() {
        lines.push(String::new());
        lines.extend(description);
    }
    attributes(lines)
}

fn attributes(lines: Vec<String>) -> TokenStream {
    let lines =
        lines.into_iter().map(|line| if line.is_empty() { line } else { format!(" {line}") });
    quote!(#(#[doc = #lines])*)
}

/// Each paragraph, list item or table row on one line, and each piece of code in a `text` fence.
fn paragraphs(text: &str) -> Vec<String> {
    if is_plain(text) { vec![text.to_owned()] } else { quoted_paragraphs(text, 0) }
}

/// Whether a text is one line of words and code spans, as most are. Build scripts run this unoptimised, where iterator
/// adapters cost several times as much.
fn is_plain(text: &str) -> bool {
    let (mut rest, mut last, mut in_code) = (text.as_bytes(), b' ', false);
    let starts_well = matches!(rest, [b'A'..=b'Z' | b'a'..=b'z' | b'`', ..]);
    while let [byte, after @ ..] = rest {
        match *byte {
            b' ' | b'`' | b'/' if *byte == last => return false,
            b'`' => in_code = !in_code,
            ..b' ' | b'~'.. | b'[' | b']' | b'<' | b'>' | b'\\' => return false,
            _ => {}
        }
        (rest, last) = (after, *byte);
    }
    starts_well && last != b' ' && !in_code
}

/// Marks beyond so many are text.
const MAX_QUOTES: usize = 4;

/// The paragraphs of a text that lies in `depth` block quotes.
fn quoted_paragraphs(text: &str, depth: usize) -> Vec<String> {
    let quoted = |line: &'_ str| {
        let rest = line.trim_start().strip_prefix('>').filter(|_| depth < MAX_QUOTES)?;
        (rest.is_empty() || rest.starts_with(' ')).then(|| rest.get(1..).unwrap_or("").to_owned())
    };
    let is_unsafe = |c: char| {
        (c.is_control() && c != '\n')
            || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    let text = text.replace('\t', "    ").replace(is_unsafe, "");
    let margin =
        text.lines().skip(1).filter(|line| !line.trim().is_empty()).map(indent).min().unwrap_or(0);
    let mut lines = text.lines().map(|line| line[indent(line).min(margin)..].trim_end()).peekable();
    let mut blocks: Vec<Vec<String>> = Vec::new();
    let (mut in_list, mut nesting) = (false, Nesting::default());
    while let Some(line) = lines.next() {
        let start = line.trim_start();
        if start.is_empty() {
            continue;
        }
        if let Some(first) = quoted(line).filter(|_| indent(line) < 4) {
            let rest = std::iter::from_fn(|| quoted(lines.next_if(|it| quoted(it).is_some())?));
            let inside: Vec<_> = [String::new(), first].into_iter().chain(rest).collect();
            let inside = quoted_paragraphs(&inside.join("\n"), depth + 1);
            blocks.push(inside.iter().map(|line| format!("> {line}").trim_end().into()).collect());
            (in_list, nesting) = (false, Nesting::default());
        } else if let Some(fence) = opening_fence(start) {
            let closes = |line: &str| {
                let line = line.trim_start_matches([' ', '>']);
                line.starts_with(fence) && line.trim_start_matches(&fence[..1]).is_empty()
            };
            nesting = Nesting::default();
            blocks.push(fenced(lines.by_ref().take_while(|line| !closes(line)).collect()));
        } else if indent(line) >= 4 && !in_list && !blocks.is_empty() && !is_item(start) {
            let rest =
                std::iter::from_fn(|| lines.next_if(|line| line.is_empty() || indent(line) >= 4));
            blocks.push(fenced(std::iter::once(line).chain(rest).collect()));
        } else {
            in_list = is_item(start) || (in_list && indent(line) > 0);
            let mut rows = vec![(indent(line), start.to_owned())];
            while let Some(next) = lines.next_if(|line| {
                let is_quote = indent(line) < 4 && quoted(line).is_some();
                !line.is_empty() && !is_quote && opening_fence(line.trim_start()).is_none()
            }) {
                let (column, next) = (indent(next), next.trim_start());
                in_list |= is_item(next);
                match rows.last_mut() {
                    Some((_, row)) if !is_item(next) && !is_row(next) && !is_row(row) => {
                        row.extend([" ", next])
                    }
                    _ => rows.push((column, next.to_owned())),
                }
            }
            let mut last = None;
            for (column, row) in rows {
                let margin = nesting.margin_of(column, &row);
                let row = " ".repeat(margin.unwrap_or(0)) + &escape(&row);
                match blocks.last_mut() {
                    Some(block) if last == Some(margin) => block.push(row),
                    _ => blocks.push(vec![row]),
                }
                last = Some(margin);
            }
        }
    }
    blocks.join(&String::new())
}

/// The list items that are open: the column where each was written, and the one where its text now starts.
#[derive(Default)]
struct Nesting(Vec<(usize, usize)>);

impl Nesting {
    /// How far to indent a `row` that was written at `column`, if it is an item. Any other row ends the lists.
    fn margin_of(&mut self, column: usize, row: &str) -> Option<usize> {
        let Some(marker) = row.find(' ').filter(|_| is_item(row)) else {
            self.0.clear();
            return None;
        };
        self.0.retain(|&(outer, _)| outer + 2 <= column);
        let margin = self.0.last().map_or(0, |&(_, text)| text);
        // A row of marks alone is a rule, and holds nothing.
        if row[marker..].contains(char::is_alphanumeric) {
            self.0.push((column, margin + marker + 1));
        }
        Some(margin)
    }
}

fn indent(line: &str) -> usize {
    line.len() - line.trim_start_matches(' ').len()
}

fn is_fence(line: &str) -> bool {
    line.starts_with("~~~")
        || line.strip_prefix("```").is_some_and(|rest| !rest.trim_start_matches('`').contains('`'))
}

/// The marks that open a fence, which may be after those of list items and quotes.
fn opening_fence(mut line: &str) -> Option<&str> {
    while let Some((_, rest)) =
        line.split_once(' ').filter(|&(mark, _)| mark == ">" || is_item(line))
    {
        line = rest.trim_start();
    }
    is_fence(line).then(|| &line[..line.len() - line.trim_start_matches(&line[..1]).len()])
}

fn is_item(line: &str) -> bool {
    let marker = line.split_once(' ').map_or("", |(marker, _)| marker);
    let number = marker.strip_suffix(['.', ')']).filter(|digits| (1..10).contains(&digits.len()));
    matches!(marker, "-" | "*" | "+")
        || number.is_some_and(|digits| digits.bytes().all(|b| b.is_ascii_digit()))
}

/// A table row or a heading, which no later line continues.
fn is_row(line: &str) -> bool {
    line.starts_with(['|', '#'])
}

fn fenced(mut code: Vec<&str>) -> Vec<String> {
    while code.pop_if(|line| line.is_empty()).is_some() {}
    let margin =
        code.iter().filter(|line| !line.is_empty()).map(|line| indent(line)).min().unwrap_or(0);
    let longest =
        code.iter().flat_map(|line| line.split(|c| c != '`')).map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    let code = code.iter().map(|line| line.get(margin..).unwrap_or("").to_owned());
    [format!("{fence}text")].into_iter().chain(code).chain([fence.clone()]).collect()
}

/// Keeps code spans and web links, and makes plain whatever else rustdoc would read as a link or a tag.
fn escape(row: &str) -> String {
    let is_url = |text: &str| text.starts_with("http://") || text.starts_with("https://");
    let is_markup = |c| matches!(c, '`' | '[' | ']' | '<' | '>' | '\\');
    let ends_plain_text = |byte| byte == b'h' || is_markup(char::from(byte));
    let mut out = String::with_capacity(row.len());
    let mut words = row.split(' ').filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    // After a list marker these would open a fence, and so a doctest.
    words = words.replace("~~~", "~\u{200b}~~").replace("```", "`");
    let mut rest = &*words;
    while let Some(c) = rest.chars().next() {
        let ticks = rest.len() - rest.trim_start_matches('`').len();
        let kept = match c {
            '`' => rest[ticks..]
                .find(&rest[..ticks])
                .map(|end| end + 2 * ticks)
                .filter(|&end| !rest[end..].starts_with('`')),
            '\\' if rest[1..].starts_with(['*', '_', '[', ']', '<', '>', '|', '\\']) => Some(2),
            '<' if is_url(&rest[1..]) => rest[1..]
                .find([' ', '<', '>'])
                .map(|end| end + 2)
                .filter(|&end| rest[..end].ends_with('>')),
            '[' => rest[1..]
                .find(['[', ']', '<', '`'])
                .and_then(|end| Some((&rest[..end + 1], rest[end + 1..].strip_prefix("](")?)))
                .filter(|(label, url)| is_url(url) && !label.contains("://"))
                .and_then(|(label, url)| {
                    Some(
                        label.len()
                            + 3
                            + url.find([')', ' ']).filter(|&end| url[end..].starts_with(')'))?,
                    )
                }),
            // Plain text, up to what may be markup or start a link.
            _ => Some(rest.bytes().position(ends_plain_text).unwrap_or(rest.len()))
                .filter(|&end| end > 0),
        };
        let taken = if let Some(end) = kept {
            out.push_str(&rest[..end]);
            end
        } else if c == 'h' && is_url(rest) {
            let url = rest
                .split([' ', '<', '>', ')', ']', '`'])
                .next()
                .unwrap_or(rest)
                .trim_end_matches(['.', ',']);
            out.extend(["<", url, ">"]);
            url.len()
        } else {
            if is_markup(c) {
                out.push('\\');
            }
            out.push(c);
            c.len_utf8()
        };
        rest = &rest[taken..];
    }
    out
}

#[cfg(test)]
mod tests {
    use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag};

    use super::{paragraphs, quoted_paragraphs};

    #[test]
    fn a_plain_line_comes_out_as_it_would_the_long_way() {
        let pieces = ["a", " ", "`", "- ", "http:", "/", "<", "~", "\t", "é"];
        for n in 0..pieces.len().pow(5) {
            let text: String =
                (0..5).map(|i| pieces[n / pieces.len().pow(i) % pieces.len()]).collect();
            if super::is_plain(&text) {
                assert_eq!(paragraphs(&text), quoted_paragraphs(&text, 0));
            }
        }
    }

    #[test]
    fn no_mix_of_markup_becomes_a_doctest_or_a_tag() {
        let pieces =
            ["```", "``", "~~~", "- ", "1. ", "> ", "    ", "\n", "\n\n", "<!--", "<a>", "| x"];
        for n in 0..pieces.len().pow(4) {
            let text: String =
                (0..4).map(|i| pieces[n / pieces.len().pow(i) % pieces.len()]).collect();
            let doc = paragraphs(&format!("{text} x\n{text}")).join("\n");
            let is_safe = Parser::new_ext(&doc, Options::ENABLE_TABLES).all(|event| match event {
                Event::Start(Tag::CodeBlock(kind)) => kind == CodeBlockKind::Fenced("text".into()),
                event => !matches!(event, Event::Html(_) | Event::InlineHtml(_)),
            });
            assert!(is_safe, "{text:?} gives {doc:?}");
        }
    }

    #[test]
    fn a_fence_can_open_on_the_line_of_a_list_item() {
        let text = "\n- one\n- ```mlir\n  a.b\n  ```\n\nMore.";
        assert_eq!(paragraphs(text).join("\n"), "- one\n\n```text\na.b\n```\n\nMore.");
    }

    #[test]
    fn a_list_keeps_its_levels() {
        let text = "\n1. one\n    - a\n      more\n        * deep\n\n    - b\n2. two";
        let expected = "1. one\n\n   - a more\n\n     * deep\n\n   - b\n\n2. two";
        assert_eq!(paragraphs(text).join("\n"), expected);
    }

    #[test]
    fn only_its_own_marks_close_a_fence() {
        let text = "\n````mlir\n~~~~^\n```\n````\n\nSee \\<a\\> at <https://a.example>.";
        let expected = "````text\n~~~~^\n```\n````\n\nSee \\<a\\> at <https://a.example>.";
        assert_eq!(paragraphs(text).join("\n"), expected);
    }

    #[test]
    fn a_block_quote_stays_one() {
        let text = "\n  Mind:\n  > a <b>\n  > c\n  >\n  > ```\n  > d\n  > ```\n\n  x > y";
        let expected = "Mind:\n\n> a \\<b\\> c\n>\n> ```text\n> d\n> ```\n\nx \\> y";
        assert_eq!(paragraphs(text).join("\n"), expected);
    }

    #[test]
    fn code_never_becomes_a_doctest() {
        let text = "\n  Like this:\n  ```mlir\n  %0 = a.b\n  ```\n\n      indented();\n\n  ```\n  unclosed";
        let expected = "Like this:\n\n```text\n%0 = a.b\n```\n\n```text\nindented();\n```\n\n```text\nunclosed\n```";
        assert_eq!(paragraphs(text).join("\n"), expected);
    }

    #[test]
    fn prose_holds_no_link_or_tag_by_accident() {
        let text = "a[i] of vector<4> and `b[i]`, a stray `, see https://a.example/x.\n* one\n  item\n* [two](https://b.example)";
        let expected = "a\\[i\\] of vector\\<4\\> and `b[i]`, a stray \\`, see <https://a.example/x>.\n\n* one item\n* [two](https://b.example)";
        assert_eq!(paragraphs(text).join("\n"), expected);
    }
}
