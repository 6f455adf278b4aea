use std::collections::BTreeSet;

use anyhow::Result;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{csv, latex, markdown};
use crate::document::{Block, Citable, Table};
use crate::line::{Footnote, Line, Span, Target};
use crate::text::{SIGNATURE, one_line, printable, url};

/// Private use, so no text has it.
const SOURCE: &str = "\u{e000}";
const SCRIPT: &str = concat!(
    include_str!("page/copying.js"),
    include_str!("page/moving.js"),
    include_str!("page/charts.js"),
    include_str!("page/lookup.js")
);

/// One page with no outside resource. Parts after the first are nested under its title.
pub(crate) fn page(parts: &[Vec<Block>]) -> Result<String> {
    let findings = parts.iter().flatten().flat_map(|block| match block {
        Block::Findings(findings) => &findings[..],
        _ => &[],
    });
    let taken = findings.map(|finding| finding.anchor.clone()).collect();
    let mut writer = Html { taken, ..Html::default() };
    let mut content = Vec::new();
    for (index, blocks) in parts.iter().enumerate() {
        writer.nesting = u8::from(index > 0);
        content.push(writer.sections(blocks)?);
    }
    // A checkout may have other line ends.
    let [style, script] =
        [include_str!("page.css"), SCRIPT].map(|text| PreEscaped(text.replace("\r\n", "\n")));
    let caveats = Footnote::ALL
        .map(|mark| format!("{}{}", mark.forms()[0], Line::from(Span::Mark(mark)).in_full()))
        .join("\n");
    let page = html! {
        (DOCTYPE) (PreEscaped(format!("\n<!-- {SIGNATURE} from run files. Do not edit. -->\n")))
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta name="color-scheme" content="light dark";
                link rel="icon" href="data:,";
                title { @if let Some((_, title)) = headings(&parts[0], 1).next() { (title) } }
                style { (style) }
            }
            body data-caveats=(caveats) {
                (contents(parts))
                main { @for part in &content { section { (part) } } }
                div #value role="status" hidden {}
                script { (script) }
            }
        }
    };
    Ok(page.into_string() + "\n")
}

fn headings(blocks: &[Block], wanted: u8) -> impl Iterator<Item = (&String, String)> {
    blocks.iter().filter_map(move |block| match block {
        Block::Heading { level, anchor, text, .. } if *level == wanted => {
            Some((anchor, one_line(text)))
        }
        _ => None,
    })
}

fn contents(parts: &[Vec<Block>]) -> Markup {
    let link = |(anchor, text): (&String, String)| html! { a href={ "#" (anchor) } { (text) } };
    html! { nav { details { summary { "Contents" } ul { @for part in parts { li {
        @for title in headings(part, 1) { (link(title)) }
        ul { @for section in headings(part, 2) { li { (link(section)) } } }
    } } } } } }
}

#[derive(Default)]
struct Html {
    nesting: u8,
    /// How many shapes the charts have given an id so far.
    shapes: usize,
    /// The overview repeats some findings; the first mention gets the anchor.
    anchors: BTreeSet<String>,
    /// The anchors that need no invisible stand-in.
    taken: BTreeSet<String>,
}

impl Html {
    /// A folded section reaches to the next heading.
    fn sections(&mut self, blocks: &[Block]) -> Result<Markup> {
        let mut sections = Vec::new();
        for section in blocks.chunk_by(|_, next| !matches!(next, Block::Heading { .. })) {
            let drawn: Vec<Markup> =
                section.iter().map(|b| self.block(b)).collect::<Result<_>>()?;
            let (first, rest) = (&drawn[0], html! { @for block in &drawn[1..] { "\n" (block) } });
            sections.push(match section[0] {
                Block::Heading { is_folded: true, .. } => {
                    html! { details.appendix { summary { (first) } (rest) } }
                }
                _ => html! { (first) (rest) },
            });
        }
        Ok(html! { @for section in sections { (section) "\n" } })
    }

    fn block(&mut self, block: &Block) -> Result<Markup> {
        Ok(match block {
            Block::Heading { level, anchor, text, .. } => {
                match (level + self.nesting, one_line(text)) {
                    (1, text) => html! { h1 id=(anchor) { (text) } },
                    (2, text) => html! { h2 id=(anchor) { (text) } },
                    (3, text) => html! { h3 id=(anchor) { (text) } },
                    (_, text) => html! { h4 id=(anchor) { (text) } },
                }
            }
            Block::Paragraph(text) => html! { p { (line(&text.0)) } },
            Block::Warning(text) => html! { p.warning { (line(&text.0)) } },
            Block::Findings(findings) => {
                let notes = Footnote::used_in(findings.iter().map(|found| &found.sentence));
                let notes = Vec::from_iter(notes.map(Footnote::explained)).join(" ");
                html! {
                    @for alike in findings.chunk_by(|a, b| (&a.source, &a.context) == (&b.source, &b.context)) {
                        ul.findings data-source=(one_line(&alike[0].source)) data-context=(one_line(&alike[0].context)) {
                            @for found in alike { (self.finding(found)) }
                        }
                    }
                    @if !notes.is_empty() { p.notes { (notes) } }
                }
            }
            Block::Lookup(data) => html! {
                div.lookup hidden {
                    script type="application/json" { (PreEscaped(data.replace('<', "\\u003c"))) }
                    p { @for label in ["Workload", "Size", "Contender", "Against"] { label { (label) select {} } } }
                    ul.findings aria-live="polite" { li { span {} " " span.actions { (copy_button("Copy", None)) } } }
                    p.notes {}
                    p.command { code {} } p.actions { (copy_button("Copy the command", None)) }
                }
            },
            Block::Anchors(anchors) => html! { @for anchor in anchors {
                @if self.taken.insert(anchor.clone()) { span id=(anchor) {} }
            } },
            Block::Table(content) => table(content)?,
            Block::Chart { path, chart, command } => {
                let [svg, png] =
                    ["svg", "png"].map(|extension| format!("{}.{extension}", url(path)));
                html! { figure {
                    (chart.inline(&mut self.shapes))
                    figcaption {
                        // A line may break between words, but not at a flag's hyphens.
                        p.command { code { @for (index, word) in one_line(command).split(' ').enumerate() { @if index > 0 { " " } span { (word) } } } }
                        p.actions { a href=(svg) { "SVG" } " · " a href=(png) { "PNG" } (copy_button("Copy the command", None)) }
                    }
                } }
            }
            Block::Code { label, text, .. } => {
                let text = printable(text);
                let code =
                    html! { pre { code { (text) } } p.actions { (copy_button("Copy", None)) } };
                html! { @if let Some(label) = label { details { summary { (one_line(label)) } (code) } } @else { (code) } }
            }
        })
    }

    fn finding(&mut self, Citable { anchor, sentence, .. }: &Citable) -> Markup {
        let id = self.anchors.insert(anchor.clone()).then_some(anchor);
        html! { li id=[id] {
            span { (line(&sentence.0)) } " "
            span.actions { a href={ "#" (anchor) } aria-label="Link to this" { "¶" } (copy_button("Copy", None)) }
        } }
    }
}

fn table(table: &Table) -> Result<Markup> {
    let class = |index: usize| table.columns[index].is_figure.then_some("figure");
    let keys = table.columns.iter().filter(|column| column.is_key).count();
    // Each row of the CSV has the source, which the page holds only once.
    let column = table.data[0].iter().position(|name| name == "source").unwrap_or_default();
    let (source, mut data) = (table.data[table.data.len() - 1][column].clone(), table.data.clone());
    data.iter_mut().filter(|row| row[column] == source).for_each(|row| row[column] = SOURCE.into());
    let is_prose = |cell: &Line| cell.plain().len() > 24;
    Ok(html! {
        p.caption { (one_line(&table.title)) }
        div.scroll tabindex="0" { table.many[table.columns.len() > 8] data-keys=(keys) {
            thead { tr { @for (index, column) in table.columns.iter().enumerate() {
                th scope="col" class=[class(index)] { (one_line(&column.title)) }
            } } }
            tbody { @for row in &table.rows { tr {
                @for (index, cell) in row.iter().enumerate() { td class=[class(index).or(is_prose(cell).then_some("prose"))] { (cell_content(cell, table.columns[index].is_figure)) } }
            } } }
        } }
        @if !table.notes.is_empty() { p.notes { (one_line(&table.notes.join(" "))) } }
        p.actions data-source=(csv::write([vec![source]])?.trim_end()) {
            "Copy as"
            (copy_button("Markdown", Some(&markdown::quoted_table(table))))
            (copy_button("LaTeX", Some(&latex::table(table))))
            (copy_button("CSV", Some(&csv::write(data)?)))
        }
    })
}

/// A figure's band may go on a line of its own, but neither of them is broken.
fn cell_content(cell: &Line, is_figure: bool) -> Markup {
    let parts = cell.0.split(|span| *span == Span::Gap).enumerate();
    match is_figure && cell.0.contains(&Span::Gap) {
        true => {
            html! { @for (index, part) in parts { @if index > 0 { " " } span { (line(part)) } } }
        }
        false => line(&cell.0),
    }
}

/// Without `text`, it copies the finding beside it or the code above it.
fn copy_button(label: &str, text: Option<&str>) -> Markup {
    html! { button data-copy=[text] { (label) } }
}

fn line(spans: &[Span]) -> Markup {
    let link = |target: &Target| match target {
        Target::File(path) => url(path),
        Target::Study { anchor, .. } => format!("#{anchor}"),
        Target::Overview(anchor) => format!("../../index.html#{anchor}"),
        Target::Page(folder) => format!("{}/index.html", url(folder)),
    };
    html! { @for span in spans { @match span {
        Span::Code(text) => { code { (one_line(text)) } }
        Span::Strong(text) => { strong { (one_line(text)) } }
        Span::Link(text, target) => { a href=(link(target)) { (one_line(text)) } }
        _ => { (one_line(span.text())) }
    } } }
}
