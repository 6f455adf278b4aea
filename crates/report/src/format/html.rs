use std::collections::BTreeSet;

use anyhow::Result;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{csv, latex, markdown};
use crate::SIGNATURE;
use crate::document::{Block, Finding, Line, Span, Table, Target};
use crate::text::{one_line, printable, url};

/// One page with no outside resource but the report's own charts. Parts after the first are
/// nested under its title.
pub(crate) fn page(parts: &[Vec<Block>]) -> Result<String> {
    let titles: Vec<(&String, String)> = (parts.iter())
        .filter_map(|blocks| match blocks.first()? {
            Block::Heading { anchor, text, .. } => Some((anchor, one_line(text))),
            _ => None,
        })
        .collect();
    let findings = parts.iter().flatten().flat_map(|block| match block {
        Block::Findings(findings) => &findings[..],
        _ => &[],
    });
    let taken = findings.map(|finding| finding.anchor.clone()).collect();
    let mut writer = Writer { taken, ..Writer::default() };
    let mut content = Vec::new();
    for (index, blocks) in parts.iter().enumerate() {
        writer.nesting = u8::from(index > 0);
        content
            .push(blocks.iter().map(|block| writer.block(block)).collect::<Result<Vec<Markup>>>()?);
    }
    let page = html! {
        (DOCTYPE) (PreEscaped(format!("\n<!-- {SIGNATURE} from run files. Do not edit. -->\n")))
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta name="color-scheme" content="light dark";
                link rel="icon" href="data:,";
                title { @if let Some((_, title)) = titles.first() { (title) } }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                @if titles.len() > 1 {
                    nav { @for (anchor, title) in &titles { a href={ "#" (anchor) } { (title) } } }
                }
                main { @for part in &content { section { @for block in part { (block) "\n" } } } }
                script { (PreEscaped(include_str!("page.js"))) }
            }
        }
    };
    Ok(page.into_string() + "\n")
}

#[derive(Default)]
struct Writer {
    nesting: u8,
    /// The overview repeats some findings; the first mention gets the anchor.
    anchors: BTreeSet<String>,
    /// The anchors that need no invisible stand-in.
    taken: BTreeSet<String>,
}

impl Writer {
    fn block(&mut self, block: &Block) -> Result<Markup> {
        Ok(match block {
            Block::Heading { level, anchor, text } => {
                match (level + self.nesting, one_line(text)) {
                    (1, text) => html! { h1 id=(anchor) { (text) } },
                    (2, text) => html! { h2 id=(anchor) { (text) } },
                    (3, text) => html! { h3 id=(anchor) { (text) } },
                    (_, text) => html! { h4 id=(anchor) { (text) } },
                }
            }
            Block::Paragraph(text) => html! { p { (line(text)) } },
            Block::Warning(text) => html! { p.warning { (line(text)) } },
            Block::Findings(findings) => {
                html! { ul.findings { @for found in findings { (self.finding(found)) } } }
            }
            Block::Anchors(anchors) => html! { @for anchor in anchors {
                @if self.taken.insert(anchor.clone()) { span id=(anchor) {} }
            } },
            Block::Table(content) => table(content)?,
            Block::Chart { path, title, command } => {
                let [svg, png] =
                    ["svg", "png"].map(|extension| format!("{}.{extension}", url(path)));
                html! { figure {
                    a href=(svg) { img src=(svg) alt=(one_line(title)); }
                    figcaption { a href=(svg) { "SVG" } " · " a href=(png) { "PNG" } " · " code { (one_line(command)) } }
                } }
            }
            Block::Code { label, text, .. } => {
                let text = printable(text);
                let code =
                    html! { pre { code { (text) } } p.actions { (copy_button("Copy", &text)) } };
                html! { @if let Some(label) = label { details { summary { (one_line(label)) } (code) } } @else { (code) } }
            }
        })
    }

    fn finding(&mut self, Finding { anchor, sentence, source, .. }: &Finding) -> Markup {
        let id = self.anchors.insert(anchor.clone()).then_some(anchor);
        let cited = format!("{} [{}; finding {anchor}]", sentence.plain(), one_line(source));
        html! { li id=[id] {
            (line(sentence)) " "
            span.actions { a href={ "#" (anchor) } aria-label="Link to this finding" { "¶" } (copy_button("Copy", &cited)) }
        } }
    }
}

fn table(table: &Table) -> Result<Markup> {
    let class = |index: usize| table.columns[index].is_figure.then_some("figure");
    let is_prose = |cell: &Line| cell.plain().len() > 24;
    Ok(html! {
        p.caption { (one_line(&table.caption)) }
        div.scroll tabindex="0" { table {
            thead { tr { @for (index, column) in table.columns.iter().enumerate() {
                th scope="col" class=[class(index)] { (one_line(&column.title)) }
            } } }
            tbody { @for row in &table.rows { tr {
                @for (index, cell) in row.iter().enumerate() { td class=[class(index).or(is_prose(cell).then_some("prose"))] { (line(cell)) } }
            } } }
        } }
        p.actions {
            "Copy as"
            (copy_button("Markdown", &markdown::quoted_table(table)))
            (copy_button("LaTeX", &latex::table(table)))
            (copy_button("CSV", &csv::table(table)?))
        }
    })
}

fn copy_button(label: &str, text: &str) -> Markup {
    html! { button type="button" aria-live="polite" data-copy=(text) { (label) } }
}

fn line(line: &Line) -> Markup {
    let link = |target: &Target| match target {
        Target::File(path) => url(path),
        Target::Study { anchor, .. } => format!("#{anchor}"),
        Target::Page(folder) => format!("{}/index.html", url(folder)),
    };
    html! { @for span in &line.0 { @match span {
        Span::Text(text) => { (one_line(text)) }
        Span::Code(text) => { code { (one_line(text)) } }
        Span::Strong(text) => { strong { (one_line(text)) } }
        Span::Link(text, target) => { a href=(link(target)) { (one_line(text)) } }
    } } }
}
