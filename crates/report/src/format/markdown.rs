use super::markup::Markup;
use crate::document::{Block, Citable, Drawing};
use crate::line::{Footnote, Line, Span, Target, code, strong};
use crate::lists::{AddAll, ToList, distinct, list_of};
use crate::names::url;
use crate::table::Table;
use crate::text::{SIGNATURE, one_line, printable};

/// `folder` is where the page lies within the report; empty for its top.
pub(crate) fn page(blocks: &[Block], folder: &str) -> String {
    let writer = Markdown { folder: Some(folder) };
    let parts =
        list_of(blocks.iter().map(|block| writer.block(block)).filter(|text| !text.is_empty()));
    format!("<!-- {SIGNATURE} from run files. Do not edit. -->\n\n{}\n", parts.join("\n\n"))
}

/// Blocks to paste elsewhere, without links.
pub(crate) fn quoted(blocks: &[Block]) -> String {
    let parts = blocks.iter().map(|block| Markdown { folder: None }.block(block));
    list_of(parts).join("\n\n") + "\n"
}

/// A table to paste elsewhere: with its source, and without links.
pub(crate) fn quoted_table(table: &Table) -> String {
    format!("{}\n\nSource: {}.\n", Markdown { folder: None }.table(table), escape(&table.source))
}

struct Markdown<'a> {
    folder: Option<&'a str>,
}

impl Markdown<'_> {
    fn block(&self, block: &Block) -> String {
        match block {
            Block::Heading { level, anchor, text, .. } => {
                format!(
                    "{} <a id=\"{anchor}\"></a>{}",
                    "#".repeat(usize::from(*level)),
                    escape(text)
                )
            }
            Block::Paragraph(line) => as_paragraph(&self.line(line)),
            Block::Warning(line) => format!("> {}", self.line(line)),
            Block::Findings(findings) => {
                let items = findings.iter().map(|Citable { anchor, sentence, .. }| {
                    format!("- <a id=\"{anchor}\"></a>{} [¶](#{anchor})\n", self.line(sentence))
                });
                let notes = Footnote::used_in(findings.iter().map(|finding| &finding.sentence))
                    .map(Footnote::explained);
                let sources = distinct(
                    findings.iter().map(|finding| format!("Source: {}.", finding.source_in_brief)),
                );
                let notes = list_of(notes.chain(sources)).join(" ");
                format!("{}\n<sub>{}</sub>", String::from_iter(items), escape(&notes))
            }
            Block::Anchor(anchor) => format!("<a id=\"{anchor}\"></a>"),
            Block::SideBySide(blocks) => {
                list_of(blocks.iter().map(|each| self.block(each))).join("\n\n")
            }
            Block::Lookup(_) => String::new(),
            Block::Table(table) => self.table(table),
            Block::Chart(drawing) => {
                let Drawing { path, chart, command } = &**drawing;
                let path = self.relative(path);
                let command = self.line(&code(command).into());
                let links = format!("[SVG]({path}.svg) · [PNG]({path}.png) · {command}");
                format!("![{}]({path}.svg)\n\n{links}", escape(&chart.title))
            }
            Block::Code { label, language, text } => {
                let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
                let fence = "`".repeat(3.max(longest_run + 1));
                let fenced = format!("{fence}{language}\n{}\n{fence}", printable(text).trim_end());
                let Some(label) = label else { return fenced };
                let summary = Markup::text(&one_line(label)).tagged("summary").into_string();
                format!("<details>{summary}\n\n{fenced}\n\n</details>")
            }
        }
    }

    fn table(&self, table: &Table) -> String {
        let row = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
        let rule = table
            .columns
            .iter()
            .map(|column| if column.is_figure { "--:" } else { "---" }.to_owned());
        let mut rows = vec![
            row(table.columns.iter().map(|column| escape(&column.title)).to_list()),
            row(rule.to_list()),
        ];
        rows.add_all(
            table.rows.iter().map(|cells| row(cells.iter().map(|cell| self.line(cell)).to_list())),
        );
        let title = self.line(&strong(&table.title).into());
        let notes = as_paragraph(&escape(&table.notes.join(" ")));
        format!("{title}\n\n{}\n\n{notes}", rows.join("\n")).trim_end().into()
    }

    fn line(&self, line: &Line) -> String {
        let is_simple = |text: &str| !text.trim().is_empty() && !text.contains(['`', '|', '\\']);
        let spans = line.0.iter().map(|span| match span {
            Span::Code(text) if is_simple(text) => format!("`{}`", one_line(text)),
            Span::Strong(text) => format!("**{}**", escape(text.trim())),
            Span::Link(text, target) if self.folder.is_some() => {
                format!("[{}]({})", escape(text), self.link(target))
            }
            _ => escape(span.text()),
        });
        spans.collect()
    }

    fn link(&self, target: &Target) -> String {
        match target {
            Target::File(path) => self.relative(path),
            Target::Study { folder, anchor } => {
                format!("{}#{anchor}", self.relative(&format!("{folder}/README.md")))
            }
            Target::Overview(anchor) => format!("../../README.md#{anchor}"),
            Target::Page(folder) => self.relative(&format!("{folder}/README.md")),
        }
    }

    fn relative(&self, path: &str) -> String {
        match self.folder {
            None | Some("") => url(path),
            Some(folder) => path
                .strip_prefix(&format!("{folder}/"))
                .map_or_else(|| format!("../{}", url(path)), url),
        }
    }
}

fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for c in one_line(text).chars() {
        if "\\`*_[]<>|&~$#!@".contains(c) {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    // GitHub would turn these into links.
    escaped.replace("://", "\\://").replace("www.", "www\\.")
}

/// At the start of a line, more characters are markup: those of lists and rules.
fn as_paragraph(line: &str) -> String {
    let line = line.trim_start();
    let (digits, rest) = line.split_at(line.find(|c: char| !c.is_ascii_digit()).unwrap_or(0));
    let is_markup = if digits.is_empty() {
        rest.starts_with(['-', '+', '='])
    } else {
        rest.starts_with(['.', ')'])
    };
    if is_markup { format!("{digits}\\{rest}") } else { line.to_owned() }
}
