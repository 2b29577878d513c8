//! Writes Markdown so that no text from a definition can break what surrounds it.

use rustc_hash::FxHashMap;

use super::Nest;
use crate::ods::words::one_line;

pub(crate) struct Page {
    nest: Nest,
    text: String,
    /// The level of the last heading.
    level: usize,
    /// How many headings have had each anchor.
    anchors: FxHashMap<String, usize>,
    /// The links to headings that share an anchor with an earlier one, and the number that renderers add to it.
    numbered: FxHashMap<String, usize>,
}

impl Page {
    pub fn new(nest: Nest) -> Self {
        Self {
            nest,
            text: String::new(),
            level: 0,
            anchors: FxHashMap::default(),
            numbered: FxHashMap::default(),
        }
    }

    pub fn finish(self) -> String {
        let mut text = String::with_capacity(self.text.len());
        for piece in self.text.split_inclusive(')') {
            match piece.rfind('[').and_then(|start| self.numbered.get(&piece[start..])) {
                Some(number) => text += &format!("{}-{number})", &piece[..piece.len() - 1]),
                None => text += piece,
            }
        }
        text
    }

    /// Adds a block of Markdown as it is, unless it is empty.
    pub fn block(&mut self, markdown: &str) {
        if !markdown.is_empty() {
            let separator = if self.text.is_empty() { "" } else { "\n" };
            self.text.extend([separator, markdown, "\n"]);
        }
    }

    pub fn heading(&mut self, level: usize, title: &str) {
        self.level = level;
        let earlier = self.anchors.entry(anchor(title)).or_default();
        if *earlier > 0 {
            self.numbered.entry(link_to(title)).or_insert(*earlier);
        }
        *earlier += 1;
        self.block(&format!("{} {title}", "#".repeat(level)));
    }

    pub fn summary(&mut self, summary: &str) {
        self.block(&whole_line(summary));
    }

    /// Adds an author's Markdown, unindented, with its headings below the current one.
    pub fn description(&mut self, description: &str) {
        self.block(&(self.nest)(&unindent(description).join("\n"), self.level));
    }

    pub fn code_block(&mut self, language: &str, text: &str) {
        let fence = "`".repeat(longest_run_of_backquotes(text).max(2) + 1);
        self.block(&format!("{fence}{language}\n{text}\n{fence}"));
    }

    /// Adds "**Label:** a, b", unless there are no items.
    pub fn list(&mut self, label: &str, items: impl IntoIterator<Item = String>) {
        let items: Vec<_> = items.into_iter().collect();
        if !items.is_empty() {
            self.block(&format!("**{label}:** {}", items.join(", ")));
        }
    }

    /// Adds a table, less any column that is empty throughout. Cells come from [`inline`] and [`code`].
    pub fn table<const N: usize>(
        &mut self,
        header: [&str; N],
        rows: impl IntoIterator<Item = [String; N]>,
    ) {
        let rows: Vec<_> = rows.into_iter().collect();
        let columns: Vec<_> =
            (0..N).filter(|&column| rows.iter().any(|row| !row[column].is_empty())).collect();
        if columns.is_empty() {
            return;
        }
        let line = |cells: [&str; N]| {
            let cells: Vec<_> =
                columns.iter().map(|&column| cells[column].replace('|', "\\|")).collect();
            format!("| {} |", cells.join(" | "))
        };
        let body = rows.iter().map(|row| line(row.each_ref().map(String::as_str)));
        let lines: Vec<_> = [line(header), line(["---"; N])].into_iter().chain(body).collect();
        self.block(&lines.join("\n"));
    }
}

/// An author's prose on one line. Its code spans stay, and nothing else in it is markup.
pub(super) fn inline(prose: &str) -> String {
    let line = one_line(prose);
    let (mut out, mut rest) = (String::new(), &*line);
    while let Some(at) = rest.find('`') {
        let after = rest[at..].trim_start_matches('`');
        let (before, marks) = (&rest[..at], &rest[at..rest.len() - after.len()]);
        out += &escape(before);
        let (piece, next) = match after.split_once(marks) {
            Some((inside, next)) => (code(inside), next),
            None => (escape(marks), after),
        };
        (out, rest) = (out + &piece, next);
    }
    out + &escape(rest)
}

/// Like [`inline`], for prose that starts a line or an item.
pub(super) fn whole_line(prose: &str) -> String {
    let line = inline(prose);
    // At the start of a line these would open a heading, a list or a quote.
    let (number, rest) = line.split_at(line.bytes().take_while(u8::is_ascii_digit).count());
    let opens_block = match number {
        "" => rest.starts_with(['#', '-', '+', '>']),
        _ => rest.starts_with(". ") || rest.starts_with(") "),
    };
    [number, if opens_block { "\\" } else { "" }, rest].concat()
}

/// The first paragraph of a description, and the rest from a line break on.
pub(super) fn opening(description: &str) -> (String, String) {
    let lines = unindent(description);
    let is_prose = |line: &&&str| {
        !line.is_empty() && !line.trim_start().starts_with('>') && !line.contains("```")
    };
    let (first, rest) = lines.split_at(lines.iter().take_while(is_prose).count());
    (first.join("\n"), rest.iter().flat_map(|line| ["\n", line]).collect())
}

/// Any text as a code span, or nothing if it is empty.
pub(crate) fn code(text: &str) -> String {
    let lines = text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty());
    let text = lines.collect::<Vec<_>>().join(" ");
    match longest_run_of_backquotes(&text) {
        _ if text.is_empty() => text,
        // Renderers disagree on whether the table's `\` before this bar is itself escaped.
        _ if text.contains("\\|") => format!("<code>{}</code>", escape(&text)),
        0 => format!("`{text}`"),
        run => format!("{0} {text} {0}", "`".repeat(run + 1)),
    }
}

/// A link to the heading that shows `name` as code.
pub(super) fn link(name: &str) -> String {
    link_to(&code(name))
}

fn link_to(title: &str) -> String {
    format!("[{title}](#{})", anchor(title))
}

fn anchor(title: &str) -> String {
    let words = title.replace(' ', "-").to_lowercase();
    words.replace(|c: char| !c.is_alphanumeric() && c != '_' && c != '-', "")
}

fn escape(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for (at, c) in text.char_indices() {
        let is_in_word = || {
            text[..at].ends_with(char::is_alphanumeric)
                && text[at + 1..].starts_with(char::is_alphanumeric)
        };
        match c {
            '\\' => out += "&#92;",
            '<' => out += "&lt;",
            '&' if text[at + 1..].starts_with(|c: char| c == '#' || c.is_alphanumeric()) => {
                out += "&amp;"
            }
            '_' if is_in_word() => out.push(c),
            '`' | '*' | '_' | '[' | '~' => out.extend(['\\', c]),
            _ => out.push(c),
        }
    }
    out
}

fn longest_run_of_backquotes(text: &str) -> usize {
    text.split(|c| c != '`').map(str::len).max().unwrap_or(0)
}

/// The lines of a description, less their common indentation and the blank ones at either end.
fn unindent(description: &str) -> Vec<&str> {
    let indentation = |line: &str| line.len() - line.trim_ascii_start().len();
    let lines: Vec<_> = description.trim_end().lines().map(str::trim_end).collect();
    // The first line follows the opening bracket, so its indentation says nothing.
    let common = lines
        .iter()
        .skip(1)
        .filter(|line| !line.is_empty())
        .map(|line| indentation(line))
        .min()
        .unwrap_or(0);
    let lines = lines
        .iter()
        .enumerate()
        .map(|(i, line)| if i == 0 { line.trim_start() } else { &line[common.min(line.len())..] });
    lines.skip_while(|line| line.is_empty()).collect()
}
