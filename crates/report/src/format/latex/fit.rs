//! Fits a table into an article's text block by estimate, since LaTeX cannot be asked.
//!
//! Lengths are ems of the table's font, so the result holds at 10, 11 and 12 points.

use std::ops::Range;

use crate::document::Table;
use crate::line::Span;

/// The text block of the `article` class at its narrowest, with a little to spare.
const TEXT_WIDTH: f64 = 38.0;
const TEXT_LINES: usize = 48;
pub(super) const COLUMN_GAP: f64 = 1.0;
/// A longer word may be broken anywhere.
pub(super) const LONGEST_WORD: usize = 22;

/// The part of a table that goes into one float.
pub(super) struct Part {
    /// Indices, each with its width if its cells must wrap.
    pub(super) columns: Vec<(usize, Option<f64>)>,
    pub(super) rows: Range<usize>,
}

/// A table that is too wide or too long becomes several, each with the first column.
pub(super) fn parts(table: &Table) -> Vec<Part> {
    let cells = |column: usize| {
        let body = table.rows.iter().map(move |row| Cell::of(&row[column].0));
        [Cell::of(&[Span::Text(table.columns[column].title.clone())])].into_iter().chain(body)
    };
    let grid: Vec<Vec<Cell>> = (0..table.columns.len()).map(|c| cells(c).collect()).collect();
    let needs: Vec<Need> = grid.iter().map(|cells| Need::of(cells)).collect();
    let mut parts = Vec::new();
    for columns in column_groups(&needs) {
        let widths = widths(&columns.iter().map(|&c| needs[c]).collect::<Vec<Need>>());
        let height = |row: usize| {
            columns
                .iter()
                .zip(&widths)
                .map(|(&c, &width)| grid[c][row].lines(width))
                .max()
                .unwrap_or(1)
        };
        let text = Cell::of(&[Span::Text(format!("{} {}", table.caption.join(" "), table.source))]);
        let room = TEXT_LINES.saturating_sub(height(0) + text.lines(TEXT_WIDTH * 0.85)).max(1);
        let wrapping =
            |(&c, &width): (&usize, &f64)| (c, (width < needs[c].whole).then_some(width));
        let (mut start, mut used) = (0, 0);
        for row in 0..=table.rows.len() {
            let next = (row < table.rows.len()).then(|| height(row + 1));
            if next.is_none_or(|lines| row > start && used + lines > room) {
                let columns = columns.iter().zip(&widths).map(wrapping).collect();
                parts.push(Part { columns, rows: start..row });
                (start, used) = (row, 0);
            }
            used += next.unwrap_or(0);
        }
    }
    parts
}

/// The widths of its words.
struct Cell(Vec<f64>);

impl Cell {
    const SPACE: f64 = 0.35;

    fn of(spans: &[Span]) -> Self {
        let mut words = vec![(0.0, 0)];
        for span in spans {
            for c in span.text().chars() {
                let width = match span {
                    Span::Code(_) => 0.53,
                    Span::Strong(_) => width_of(c) * 1.16,
                    _ => width_of(c),
                };
                match words.last_mut() {
                    _ if c == ' ' => words.push((0.0, 0)),
                    Some((sum, count)) if *count < LONGEST_WORD => {
                        (*sum, *count) = (*sum + width, *count + 1)
                    }
                    _ => words.push((width, 1)),
                }
            }
        }
        Self(words.into_iter().map(|(width, _)| width).collect())
    }

    fn whole(&self) -> f64 {
        self.0.iter().map(|word| word + Self::SPACE).sum()
    }

    fn lines(&self, width: f64) -> usize {
        let (mut lines, mut used) = (1, 0.0);
        for word in &self.0 {
            if used > 0.0 && used + word > width {
                (lines, used) = (lines + 1, 0.0);
            }
            used += word + Self::SPACE;
        }
        lines
    }
}

/// At least the character's width in Computer Modern.
fn width_of(c: char) -> f64 {
    match c {
        'i' | 'j' | 'l' | 'f' | '.' | ',' | ':' | ';' | '!' | '\'' | '[' | ']' => 0.31,
        '(' | ')' | '-' | 'r' | 's' | 't' => 0.4,
        '0'..='9' | '–' | '/' | 'a' | 'c' | 'e' | 'g' | 'o' | 'z' => 0.5,
        'm' | 'w' => 0.84,
        'a'..='z' => 0.56,
        'M' | 'W' => 1.03,
        'µ' => 0.62,
        '×' | '±' | '−' | '!'..='~' => 0.84,
        _ => 1.2,
    }
}

/// The widths that a column could have.
#[derive(Clone, Copy)]
struct Need {
    /// With its heading wrapped, and cells that are long wrapped too.
    least: f64,
    /// With only its heading wrapped.
    body: f64,
    whole: f64,
}

impl Need {
    fn of(cells: &[Cell]) -> Self {
        const SHORT_CELL: f64 = 7.5;
        let widest = |widths: &mut dyn Iterator<Item = f64>| widths.fold(0.0, f64::max);
        let word = widest(&mut cells.iter().flat_map(|cell| cell.0.iter().copied())) + 0.1;
        let body = widest(&mut cells[1..].iter().map(Cell::whole)).max(word);
        Self { least: body.min(SHORT_CELL).max(word), body, whole: body.max(cells[0].whole()) }
    }
}

fn room_for(columns: usize) -> f64 {
    TEXT_WIDTH - COLUMN_GAP * columns.saturating_sub(1) as f64
}

/// As few groups as fit, of about the same size.
fn column_groups(needs: &[Need]) -> Vec<Vec<usize>> {
    let others: Vec<usize> = (1..needs.len()).collect();
    let split = |count: usize| {
        let shares = others.chunks(others.len().div_ceil(count));
        shares.map(|share| [&[0], share].concat()).collect::<Vec<Vec<usize>>>()
    };
    let fits = |group: &Vec<usize>| {
        group.len() == 2
            || group.iter().map(|&c| needs[c].least).sum::<f64>() <= room_for(group.len())
    };
    (1..needs.len()).map(split).find(|groups| groups.iter().all(fits)).unwrap_or(vec![vec![0]])
}

/// Spare room goes first to the cells, then to the headings.
fn widths(needs: &[Need]) -> Vec<f64> {
    let mut widths: Vec<f64> = needs.iter().map(|need| need.least).collect();
    for wish in [|need: &Need| need.body, |need: &Need| need.whole] {
        let spare = room_for(needs.len()) - widths.iter().sum::<f64>();
        let wanted: f64 = needs.iter().zip(&widths).map(|(need, width)| wish(need) - width).sum();
        for (need, width) in needs.iter().zip(&mut widths) {
            *width = match wanted <= spare {
                true => wish(need),
                false => *width + (wish(need) - *width) * spare.max(0.0) / wanted.max(f64::EPSILON),
            };
        }
    }
    widths
}
