//! Fits a table into an article's text block by estimate, since LaTeX cannot be asked.
//!
//! Lengths are ems of the table's font, so the result holds at 10, 11 and 12 points.

use std::ops::Range;

use crate::line::Span;
use crate::lists::ToList;
use crate::table::Table;

/// Sizes of type, each with the width and the lines of the `article` class' text block at its
/// narrowest, and a little to spare.
const SIZES: [(&str, f64, usize); 2] = [("footnotesize", 38.0, 48), ("scriptsize", 42.0, 56)];
pub(super) const COLUMN_GAP: f64 = 0.8;
/// A longer word may be broken anywhere.
pub(super) const LONGEST_WORD: usize = 22;

/// One `tabular`.
pub(super) struct Part {
    /// Indices, each with its width if its cells must wrap.
    pub(super) columns: Vec<(usize, Option<f64>)>,
    pub(super) rows: Range<usize>,
}

/// The size of type, and each float's parts. A table that is too wide even in small type goes on
/// below, in the same float if there is room. Every part has every key column.
pub(super) fn floats(table: &Table) -> (&'static str, Vec<Vec<Part>>) {
    let each = SIZES.map(|(name, width, lines)| (name, floats_within(table, width, lines)));
    let cuts = |(_, floats): &(_, Vec<Vec<Part>>)| (floats.len(), floats.iter().flatten().count());
    each.into_iter().min_by_key(cuts).expect("there are sizes")
}

fn floats_within(table: &Table, text_width: f64, text_lines: usize) -> Vec<Vec<Part>> {
    let cells = |column: usize| {
        let body = table.rows.iter().map(move |row| Words::of(&row[column].0));
        [Words::of(&[Span::Text(table.columns[column].title.clone())])].into_iter().chain(body)
    };
    let grid: Vec<Vec<Words>> = (0..table.columns.len()).map(|c| cells(c).to_list()).to_list();
    let needs: Vec<Need> = grid.iter().map(|cells| Need::of(cells)).to_list();
    // The title is in larger type, so it counts twice.
    let text = format!("{0} {0} {1} {2}", table.title, table.notes.join(" "), table.source);
    let room = text_lines.saturating_sub(Words::of(&[Span::Text(text)]).lines(text_width * 0.85));
    let (keys, others): (Vec<usize>, Vec<usize>) =
        (0..needs.len()).partition(|&c| table.columns[c].is_key);
    let mut floats = Vec::<Vec<Part>>::new();
    let mut used = 0;
    for columns in column_groups(&keys, &others, &needs, text_width) {
        let widths = widths(&columns.iter().map(|&c| needs[c]).to_list(), text_width);
        let sized = || columns.iter().copied().zip(widths.iter().copied());
        let height =
            |row: usize| sized().map(|(c, width)| grid[c][row].lines(width)).max().unwrap_or(1);
        let part = |row: usize| {
            let columns = sized().map(|(c, width)| (c, (width < needs[c].whole).then_some(width)));
            Part { columns: columns.to_list(), rows: row..row }
        };
        let head = height(0) + 1;
        let whole = head + (1..=table.rows.len()).map(height).sum::<usize>();
        for row in 0..table.rows.len() {
            if floats.is_empty() || used + if row == 0 { whole } else { height(row + 1) } > room {
                floats.push(Vec::new());
                used = 0;
            }
            let float = floats.last_mut().expect("one was just added");
            if row == 0 || float.is_empty() {
                float.push(part(row));
                used += head;
            }
            float.last_mut().into_iter().for_each(|part| part.rows.end += 1);
            used += height(row + 1);
        }
    }
    floats
}

/// The widths of its words.
struct Words(Vec<f64>);

impl Words {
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
        Self(words.into_iter().map(|(width, _)| width).to_list())
    }

    fn whole(&self) -> f64 {
        self.0.iter().map(|word| word + Self::SPACE).sum()
    }

    fn lines(&self, width: f64) -> usize {
        let mut lines = 1;
        let mut used = 0.0;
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
    fn of(cells: &[Words]) -> Self {
        const SHORT_CELL: f64 = 4.5;
        let widest = |widths: &mut dyn Iterator<Item = f64>| widths.fold(0.0, f64::max);
        let word = widest(&mut cells.iter().flat_map(|cell| cell.0.iter().copied())) + 0.1;
        let body = widest(&mut cells[1..].iter().map(Words::whole)).max(word);
        Self { least: body.min(SHORT_CELL).max(word), body, whole: body.max(cells[0].whole()) }
    }
}

fn room_for(columns: usize, text_width: f64) -> f64 {
    text_width - COLUMN_GAP * columns.saturating_sub(1) as f64
}

/// As few groups as fit, of about the same size.
fn column_groups(
    keys: &[usize],
    others: &[usize],
    needs: &[Need],
    text_width: f64,
) -> Vec<Vec<usize>> {
    let split = |count: usize| {
        let shares = others.chunks(others.len().div_ceil(count));
        shares.map(|share| [keys, share].concat()).to_list()
    };
    let fits = |group: &Vec<usize>| {
        group.len() == keys.len() + 1
            || group.iter().map(|&c| needs[c].least).sum::<f64>()
                <= room_for(group.len(), text_width)
    };
    (1..=others.len())
        .map(split)
        .find(|groups| groups.iter().all(fits))
        .unwrap_or(vec![keys.into()])
}

/// Spare room goes first to the cells, then to the headings.
fn widths(needs: &[Need], text_width: f64) -> Vec<f64> {
    let mut widths: Vec<f64> = needs.iter().map(|need| need.least).to_list();
    for wish in [|need: &Need| need.body, |need: &Need| need.whole] {
        let spare = room_for(needs.len(), text_width) - widths.iter().sum::<f64>();
        let wanted: f64 = needs.iter().zip(&widths).map(|(need, width)| wish(need) - width).sum();
        for (need, width) in needs.iter().zip(&mut widths) {
            *width = if wanted <= spare {
                wish(need)
            } else {
                *width + (wish(need) - *width) * spare.max(0.0) / wanted.max(f64::EPSILON)
            };
        }
    }
    widths
}
