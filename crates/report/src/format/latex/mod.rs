//! Tables that need no package, and fit the page of an article.

mod fit;

use fit::{COLUMN_GAP, LONGEST_WORD, Part};

use crate::line::Span;
use crate::lists::{ToList, list_of};
use crate::table::Table;
use crate::text::one_line;

pub(crate) fn table(table: &Table) -> String {
    let (size, floats) = fit::floats(table);
    let text = |text: String| cell(&[Span::Text(text)]);
    let each = floats.iter().enumerate().map(|(index, parts)| {
        let count = match floats.len() {
            1 => String::new(),
            all => format!(" (part {} of {all})", index + 1),
        };
        // A part may end up on a page of its own.
        let notes = format!("{} Source: {}.", table.notes.join(" "), table.source);
        let notes = format!("\\par\\smallskip\\raggedright\n{}\n", text(notes.trim_start().into()));
        format!(
            "\\begin{{table}}\n\\centering\n\\caption{{{}{}}}\n\\smallskip\\{size}\n\
             \\setlength{{\\tabcolsep}}{{{}em}}\n{}{}\\end{{table}}\n",
            text(table.title.clone()),
            count,
            COLUMN_GAP / 2.0,
            list_of(parts.iter().map(|part| tabular(table, part))).join("\\par\\smallskip\n"),
            notes,
        )
    });
    let source = list_of(each).join("\n");
    match source.chars().any(|c| c.is_alphabetic() && c > '\u{17f}') {
        true => format!(
            "% Some letters need xelatex or lualatex, with fontspec and a font that has them.\n{source}"
        ),
        false => source,
    }
}

fn tabular(table: &Table, Part { columns, rows }: &Part) -> String {
    let kind =
        |&(index, width): &(usize, Option<f64>)| match (width, table.columns[index].is_figure) {
            (Some(width), _) => format!("p{{{width:.2}em}}"),
            (None, true) => "r".into(),
            (None, false) => "l".into(),
        };
    let row = |text: &dyn Fn(usize) -> String| {
        let cells =
            columns.iter().map(|&(index, width)| match (width, table.columns[index].is_figure) {
                (None, _) => text(index),
                (Some(_), true) => format!("\\raggedleft {}", text(index)),
                (Some(_), false) => format!("\\raggedright {}", text(index)),
            });
        // In a ragged cell, `\\` would only end a line.
        let end = if columns.last().is_some_and(|(_, width)| width.is_some()) {
            "\\tabularnewline"
        } else {
            "\\\\"
        };
        format!("{} {end}\n", cells.to_list().join(" & "))
    };
    let header = row(&|index| cell(&[Span::Text(table.columns[index].title.clone())]));
    let body = table.rows[rows.clone()].iter().map(|cells| row(&|index| cell(&cells[index].0)));
    format!(
        "\\begin{{tabular}}{{@{{}}{}@{{}}}}\n\\hline\n{header}\\hline\n{}\\hline\n\\end{{tabular}}\n",
        String::from_iter(columns.iter().map(kind)),
        String::from_iter(body),
    )
}

/// Lets long words break, where [`fit`] expects them to.
fn cell(spans: &[Span]) -> String {
    let mut length = 0;
    let mut breakable = |text: &str| {
        let mut pieces = vec![String::new()];
        for c in text.chars() {
            length = if c == ' ' { 0 } else { length + 1 };
            if length > LONGEST_WORD {
                pieces.push(String::new());
                length = 1;
            }
            pieces.last_mut().into_iter().for_each(|piece| piece.push(c));
        }
        pieces.iter().map(|piece| escape(piece)).to_list().join("\\allowbreak{}")
    };
    let spans = spans.iter().map(|span| match span {
        Span::Code(text) => format!("\\texttt{{{}}}", breakable(text)),
        Span::Strong(text) => format!("\\textbf{{{}}}", breakable(text)),
        _ => breakable(span.text()),
    });
    spans.collect()
}

/// Braces come out balanced, which BibTeX needs even of escaped ones.
pub(crate) fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for c in one_line(text).chars() {
        let command = match c {
            '&' | '%' | '$' | '#' | '_' => &format!("\\{c}"),
            // After a row's `\\`, these would be read as its options.
            '[' | ']' | '*' => &format!("{{{c}}}"),
            '\\' => "\\textbackslash{}",
            '{' => "\\textbraceleft{}",
            '}' => "\\textbraceright{}",
            '~' => "\\textasciitilde{}",
            '^' => "\\textasciicircum{}",
            '<' => "\\textless{}",
            '>' => "\\textgreater{}",
            '|' => "\\textbar{}",
            '-' if escaped.ends_with('-') => "{}-",
            'µ' => "$\\mu$",
            '×' => "$\\times$",
            '±' => "$\\pm$",
            '·' => "$\\cdot$",
            '⁰' | '¹' | '²' | '³' | '⁴'..='⁹' => {
                let digit = "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().position(|raised| raised == c);
                &format!("$^{}$", digit.unwrap_or_default())
            }
            '−' => "$-$",
            '–' => "--",
            '†' => "$\\dagger$",
            '‡' => "$\\ddagger$",
            '“' => "``",
            '”' => "''",
            '§' => "\\S{}",
            '≤' => "$\\le$",
            '≥' => "$\\ge$",
            '√' => "$\\surd$",
            '→' => "$\\to$",
            '…' => "\\ldots{}",
            _ => &c.to_string(),
        };
        escaped.push_str(command);
    }
    escaped
}
