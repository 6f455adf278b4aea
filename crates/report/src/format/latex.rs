use crate::document::{Line, Span, Table};
use crate::text::one_line;

/// Needs no package.
pub(crate) fn table(table: &Table) -> String {
    let alignment: String =
        table.columns.iter().map(|column| if column.is_figure { 'r' } else { 'l' }).collect();
    let row = |cells: Vec<String>| cells.join(" & ") + " \\\\\n";
    let header = row(table.columns.iter().map(|column| escape(&column.title)).collect());
    let body: String =
        table.rows.iter().map(|cells| row(cells.iter().map(cell).collect())).collect();
    format!(
        "\\begin{{table}}\n\\centering\n\\caption{{{} Source: {}.}}\n\\begin{{tabular}}{{{alignment}}}\n\
         \\hline\n{header}\\hline\n{body}\\hline\n\\end{{tabular}}\n\\end{{table}}\n",
        escape(&table.caption),
        escape(&table.source),
    )
}

fn cell(line: &Line) -> String {
    let spans = line.0.iter().map(|span| match span {
        Span::Text(text) | Span::Link(text, _) => escape(text),
        Span::Code(text) => format!("\\texttt{{{}}}", escape(text)),
        Span::Strong(text) => format!("\\textbf{{{}}}", escape(text)),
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
            '†' => "\\dag{}",
            '…' => "\\ldots{}",
            _ => &c.to_string(),
        };
        escaped.push_str(command);
    }
    escaped
}
