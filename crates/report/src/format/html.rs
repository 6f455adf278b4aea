use std::collections::HashSet;

use anyhow::Result;

use super::markup::Markup;
use super::{csv, latex, markdown};
use crate::chart::Look;
use crate::document::{Block, Citable, Drawing};
use crate::line::{Footnote, Line, Span, Target};
use crate::lists::{ToList, list_of};
use crate::names::url;
use crate::table::Table;
use crate::text::{SIGNATURE, one_line, printable};

/// Private use, so no text has it.
const SOURCE: &str = "\u{e000}";
const SCRIPT: &str = concat!(
    include_str!("page/copying.js"),
    include_str!("page/charts.js"),
    include_str!("page/lookup.js"),
    // Last, since the others change the page's height.
    include_str!("page/moving.js")
);

const HEAD: &str = "<meta charset=\"utf-8\">\
    <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\
    <meta name=\"color-scheme\" content=\"light dark\"><link rel=\"icon\" href=\"data:,\">";

/// One page with no outside resource. Parts after the first are nested under its title.
pub(crate) fn page(parts: &[Vec<Block>]) -> Result<String> {
    let mut writer = Html::default();
    let mut main = Markup::default();
    for (index, blocks) in parts.iter().enumerate() {
        writer.nesting = u8::from(index > 0);
        main.push(writer.sections(blocks)?.tagged("section"));
    }
    // A checkout may have other line ends.
    let [style, script] =
        [include_str!("page.css"), SCRIPT].map(|code| Markup::raw(&code.replace("\r\n", "\n")));
    let title = headings(&parts[0], 1).next().map_or("", |(_, title)| title);
    let head = Markup::raw(HEAD) + text(title).tagged("title") + style.tagged("style");

    let caveats = Footnote::ALL
        .map(|mark| format!("{}{}", mark.mark(), Line::from(Span::Mark(mark)).in_full()));
    let status = Markup::raw(r#"<div id="value" role="status" hidden></div>"#);
    let body = contents(parts) + main.tagged("main") + status + script.tagged("script");
    let body = body.within("body", &[("data-caveats", Some(&caveats.join("\n")))]);
    let html = (head.tagged("head") + body).within("html", &[("lang", Some("en"))]).into_string();
    Ok(format!("<!DOCTYPE html>\n<!-- {SIGNATURE} from run files. Do not edit. -->\n{html}\n"))
}

/// Each one's anchor and text.
fn headings(blocks: &[Block], wanted: u8) -> impl Iterator<Item = (&str, &str)> {
    blocks.iter().filter_map(move |block| match block {
        Block::Heading { level, anchor, text, .. } if *level == wanted => {
            Some((&**anchor, &**text))
        }
        _ => None,
    })
}

fn contents(parts: &[Vec<Block>]) -> Markup {
    let mut items = Markup::default();
    for part in parts {
        let mut titles = Markup::default();
        let mut sections = Markup::default();
        for (anchor, title) in headings(part, 1) {
            titles.push(link(title, &format!("#{anchor}")));
        }
        for (anchor, title) in headings(part, 2) {
            sections.push(link(title, &format!("#{anchor}")).tagged("li"));
        }
        items.push((titles + sections.tagged("ul")).tagged("li"));
    }
    folded(text("Contents"), items.tagged("ul")).tagged("details").tagged("nav")
}

#[derive(Default)]
struct Html {
    nesting: u8,
    /// How many shapes the charts have given an id so far.
    shapes: usize,
    /// The overview repeats some findings; the first mention gets the anchor, and a later one its own.
    anchors: HashSet<String>,
}

impl Html {
    /// A folded section reaches to the next heading.
    fn sections(&mut self, blocks: &[Block]) -> Result<Markup> {
        let mut all = Markup::default();
        for section in blocks.chunk_by(|_, next| !matches!(next, Block::Heading { .. })) {
            let first = self.block(&section[0])?;
            let mut rest = Markup::default();
            for block in &section[1..] {
                rest.push(Markup::raw("\n") + self.block(block)?);
            }
            all.push(match section[0] {
                Block::Heading { is_folded: true, .. } => {
                    folded(first, rest).classed("details", "appendix")
                }
                _ => first + rest,
            });
            all.push(Markup::raw("\n"));
        }
        Ok(all)
    }

    fn block(&mut self, block: &Block) -> Result<Markup> {
        Ok(match block {
            Block::Heading { level, anchor, text: title, .. } => {
                let name = ["h1", "h2", "h3", "h4"][usize::from((level + self.nesting).min(4)) - 1];
                text(title).within(name, &[("id", Some(anchor))])
            }
            Block::Paragraph(words) => line(&words.0).tagged("p"),
            Block::Warning(words) => line(&words.0).classed("p", "warning"),
            Block::Findings(findings) => self.findings(findings),
            Block::SideBySide(blocks) => {
                let mut columns = Markup::default();
                for block in blocks {
                    columns.push(self.block(block)?.tagged("div"));
                }
                columns.classed("div", "columns")
            }
            Block::Lookup(data) => lookup(data),
            Block::Anchor(anchor) => Markup::default().within("span", &[("id", Some(anchor))]),
            Block::Table(content) => table(content)?,
            Block::Chart(drawing) => {
                let Drawing { path, chart, command } = &**drawing;
                (chart.inline(&mut self.shapes) + caption(path, command)).tagged("figure")
            }
            Block::Code { label, text: source, .. } => {
                let code = Markup::text(&printable(source)).tagged("code").tagged("pre");
                let code = code + copy_button("Copy", None).classed("p", "actions");
                match label {
                    Some(label) => folded(text(label), code).tagged("details"),
                    None => code,
                }
            }
        })
    }

    fn findings(&mut self, findings: &[Citable]) -> Markup {
        let mut lists = Markup::default();
        for alike in findings.chunk_by(|a, b| (&a.source, &a.context) == (&b.source, &b.context)) {
            let items = Markup::joined(alike.iter().map(|found| self.finding(found)).to_list(), "");
            let source = one_line(&alike[0].source);
            let context = one_line(&alike[0].context);
            let attributes = [
                ("class", Some("findings")),
                ("data-source", Some(&*source)),
                ("data-context", Some(&*context)),
            ];
            lists.push(items.within("ul", &attributes));
        }
        let marks = Footnote::used_in(findings.iter().map(|found| &found.sentence));
        lists + notes(&list_of(marks.map(Footnote::explained)))
    }

    fn finding(&mut self, Citable { anchor, sentence, .. }: &Citable) -> Markup {
        let mut id = anchor.clone();
        while !self.anchors.insert(id.clone()) {
            id += "_again";
        }
        let attributes = [("href", Some(&*format!("#{id}"))), ("aria-label", Some("Link to this"))];
        let actions = text("¶").within("a", &attributes) + copy_button("Copy", None);
        (line(&sentence.0).tagged("span") + text(" ") + actions.classed("span", "actions"))
            .within("li", &[("id", Some(&id))])
    }
}

/// The page's script fills it in, and shows it.
fn lookup(json: &str) -> Markup {
    let data = Markup::raw(&json.replace('<', "\\u003c"))
        .within("script", &[("type", Some("application/json"))]);
    let choices = ["Workload", "Size", "Contender", "Against"].map(|label| {
        (text(label) + Markup::raw(r#"<select autocomplete="off"></select>"#)).tagged("label")
    });
    let result = Markup::raw("<span></span> ")
        + (Markup::raw(r#"<a aria-label="Link to this">¶</a>"#) + copy_button("Copy", None))
            .classed("span", "actions");
    let parts = data
        + Markup::joined(choices.into(), "").tagged("p")
        + result
            .tagged("li")
            .within("ul", &[("class", Some("findings")), ("aria-live", Some("polite"))])
        + Markup::raw(r#"<p class="notes"></p><p class="command"><code></code></p>"#)
        + copy_button("Copy the command", None).classed("p", "actions");
    parts.within("div", &[("class", Some("lookup")), ("hidden", Some(""))])
}

fn caption(chart: &str, command: &str) -> Markup {
    // A line may break between words, but not at a flag's hyphens.
    let words = command.split(' ').map(|word| text(word).tagged("span"));
    // The style sheet shows each where the chart has that form.
    let forms = text(" --theme dark").classed("span", "if-dark")
        + text(&format!(" --width {}", Look::WIDTHS.start())).classed("span", "if-narrow");
    let command =
        (Markup::joined(words.to_list(), " ") + forms).tagged("code").classed("p", "command");
    let files = link("SVG", &format!("{}.svg", url(chart)))
        + text(" · ")
        + link("PNG", &format!("{}.png", url(chart)));
    (command + (files + copy_button("Copy the command", None)).classed("p", "actions"))
        .tagged("figcaption")
}

fn table(table: &Table) -> Result<Markup> {
    let mut head = Markup::default();
    let mut body = Markup::default();
    for column in &table.columns {
        let class = column.is_figure.then_some("figure");
        head.push(text(&column.title).within("th", &[("scope", Some("col")), ("class", class)]));
    }
    for row in &table.rows {
        let cells =
            row.iter().zip(&table.columns).map(|(line, column)| cell(line, column.is_figure));
        body.push(Markup::joined(cells.to_list(), "").tagged("tr"));
    }
    let class = match table.columns.len() {
        ..=2 => "",
        3..=8 => "wide",
        _ => "wide many",
    };
    let grid = (head.tagged("tr").tagged("thead") + body.tagged("tbody"))
        .within("table", &[("class", Some(class))]);
    Ok(text(&table.title).classed("p", "caption")
        + grid.within("div", &[("class", Some("scroll")), ("tabindex", Some("0"))])
        + notes(&table.notes)
        + copy_buttons(table)?)
}

/// Each row of the CSV has the source, which the page holds only once.
fn copy_buttons(table: &Table) -> Result<Markup> {
    let mut data = table.data.clone();
    let column = data[0].iter().position(|name| name == "source").unwrap_or_default();
    let source = data[data.len() - 1][column].clone();
    for row in data.iter_mut().filter(|row| row[column] == source) {
        row[column] = SOURCE.into();
    }
    let buttons = text("Copy as")
        + copy_button("Markdown", Some(&markdown::quoted_table(table)))
        + copy_button("LaTeX", Some(&latex::table(table)))
        + copy_button("CSV", Some(&csv::write(data)?));
    let source = csv::write([vec![source]])?;
    Ok(buttons.within("p", &[("class", Some("actions")), ("data-source", Some(source.trim_end()))]))
}

fn cell(content: &Line, is_figure: bool) -> Markup {
    const LONGEST_UNWRAPPED: usize = 24;
    if !is_figure {
        let class = (content.plain().len() > LONGEST_UNWRAPPED).then_some("prose");
        return line(&content.0).within("td", &[("class", class)]);
    }
    if !content.0.contains(&Span::Gap) {
        return line(&content.0).classed("td", "figure");
    }
    // A figure's band may go on a line of its own, but neither of them is broken.
    let parts = content.0.split(|span| *span == Span::Gap).map(|part| line(part).tagged("span"));
    Markup::joined(parts.to_list(), " ").classed("td", "figure")
}

fn line(spans: &[Span]) -> Markup {
    let mut html = Markup::default();
    for span in spans {
        html.push(match span {
            Span::Code(words) => text(words).tagged("code"),
            Span::Strong(words) => text(words).tagged("strong"),
            Span::Link(words, Target::File(path)) => link(words, &url(path)),
            Span::Link(words, Target::Study { anchor, .. }) => link(words, &format!("#{anchor}")),
            Span::Link(words, Target::Overview(anchor)) => {
                link(words, &format!("../../index.html#{anchor}"))
            }
            Span::Link(words, Target::Page(folder)) => {
                link(words, &format!("{}/index.html", url(folder)))
            }
            _ => text(span.text()),
        });
    }
    html
}

fn text(words: &str) -> Markup {
    Markup::text(&one_line(words))
}

fn link(words: &str, address: &str) -> Markup {
    text(words).within("a", &[("href", Some(address))])
}

fn notes(sentences: &[String]) -> Markup {
    if sentences.is_empty() {
        Markup::default()
    } else {
        text(&sentences.join(" ")).classed("p", "notes")
    }
}

/// What goes into a `details`.
fn folded(summary: Markup, content: Markup) -> Markup {
    summary.tagged("summary") + content
}

/// Without `copied`, it copies the finding beside it or the code above it.
fn copy_button(label: &str, copied: Option<&str>) -> Markup {
    text(label).within("button", &[("data-copy", copied)])
}
