//! A table, in the form that people read and as plain numbers.

use crate::format::csv;
use crate::line::{Amount, Footnote, Form, Line, Span};
use crate::lists::{AddAll, ToList, distinct, list_of};
use crate::rows::Sources;
use crate::units::Unit;

/// Figures share a unit if the largest is at most this many times the smallest.
const WIDEST_IN_ONE_UNIT: f64 = 1e4;

pub(crate) struct Table {
    pub(crate) title: String,
    /// Sentences for under it.
    pub(crate) notes: Vec<String>,
    /// Names the runs.
    pub(crate) source: String,
    pub(crate) columns: Vec<Column>,
    pub(crate) rows: Vec<Vec<Line>>,
    /// The same figures as plain numbers, under a header.
    pub(crate) data: Vec<Vec<String>>,
}

#[derive(Debug, Clone)]
pub(crate) struct Column {
    pub(crate) title: String,
    pub(crate) is_figure: bool,
    /// Whether it says what a row is.
    pub(crate) is_key: bool,
    is_shown: bool,
}

pub(crate) type Cell = (Column, Line);

pub(crate) fn words(title: &str, content: impl Into<Line>) -> Cell {
    (
        Column { title: title.into(), is_figure: false, is_key: false, is_shown: true },
        content.into(),
    )
}

pub(crate) fn figure(title: &str, content: impl Into<Line>) -> Cell {
    let (column, line) = words(title, content);
    (Column { is_figure: true, ..column }, line)
}

pub(crate) fn key((column, line): Cell) -> Cell {
    (Column { is_key: true, ..column }, line)
}

/// For the CSV alone, where it takes the place of any later cell of that name.
pub(crate) fn datum(name: &str, content: impl ToString) -> Cell {
    let (column, line) = words(name, content.to_string());
    (Column { is_shown: false, ..column }, line)
}

impl Table {
    /// The caption's first part is the title. Every row has the same columns, and the first is a key.
    /// Adds to the notes what the cells' marks mean, and whether the runs differ in kind.
    pub(crate) fn new(
        mut caption: Vec<String>,
        sources: &Sources<'_>,
        cells: Vec<Vec<Cell>>,
    ) -> Self {
        caption.add_all(
            Footnote::used_in(cells.iter().flatten().map(|(_, line)| line))
                .map(Footnote::explained),
        );
        caption.add_all(sources.mixing());
        let title = caption.remove(0);
        let source = sources.in_brief();
        let data = data(&cells, &sources.citation());
        let data = with_notes(data, &caption);
        let shown = |row: Vec<Cell>| row.into_iter().filter(|(column, _)| column.is_shown);
        let mut columns = list_of(cells.iter().take(1).flatten().map(|(column, _)| column.clone()));
        columns.retain(|column| column.is_shown);
        let rows =
            cells.into_iter().map(|row| shown(row).map(|(_, line)| line).to_list()).to_list();
        let mut table = Self { title, notes: caption, source, columns, rows, data };
        table.columns.iter_mut().take(1).for_each(|first| first.is_key = true);
        let shared = list_of((0..table.columns.len()).map(|index| table.shared_unit(index)));
        shared.into_iter().enumerate().for_each(|(index, unit)| table.write_figures(index, unit));
        table
    }

    /// One multiple for all the table's figures of a column's kind, so that it does not change along a
    /// row. Where they lie too far apart for that, each figure keeps its own.
    fn shared_unit(&self, index: usize) -> Option<(f64, &'static str)> {
        let is_a_number = |figure: &&Amount| figure.form != Form::Words;
        let in_column =
            self.rows.iter().filter_map(|row| figure_in(&row[index])).filter(is_a_number);
        let [unit] = distinct(in_column.map(|figure| figure.unit))[..] else { return None };
        let all = self.rows.iter().flatten().filter_map(figure_in).filter(is_a_number);
        let values = all
            .filter(|figure| figure.unit == unit)
            .map(|figure| figure.estimate.value)
            .filter(|&value| value > 0.0);
        let least = values.clone().fold(f64::MAX, f64::min);
        let most = values.fold(0.0, f64::max);
        if matches!(unit, Unit::Ratio | Unit::Count | Unit::Number)
            || most > WIDEST_IN_ONE_UNIT * least
        {
            return None;
        }
        Some(unit.prefix((least * most).sqrt()))
    }

    /// A shared unit moves to the column's title.
    fn write_figures(&mut self, index: usize, shared: Option<(f64, &'static str)>) {
        let mut title = self.columns[index].title.clone();
        title.extend(shared.map(|(_, name)| format!(" ({})", name.trim())));
        self.columns[index].title = title;
        let lower = |span: Span| match span {
            Span::Amount(Amount {
                estimate,
                unit,
                form: form @ (Form::Bare | Form::Banded),
                ..
            }) => {
                let [value, band] = match shared {
                    Some((size, _)) => {
                        [unit.digits(estimate, size), unit.band_digits(estimate, size)]
                    }
                    None => [unit.value(estimate), unit.band(estimate)],
                };
                let spans = [Span::Text(value), Span::Gap, Span::Text(format!("({band})"))];
                spans[..if form == Form::Banded { 3 } else { 1 }].into()
            }
            other => vec![other],
        };
        for row in &mut self.rows {
            row[index] = Line(row[index].0.drain(..).flat_map(lower).to_list());
        }
    }

    pub(crate) fn without_empty_columns(mut self) -> Self {
        for index in (0..self.columns.len()).rev() {
            if self.rows.iter().all(|row| row[index].is_empty()) {
                self.columns.remove(index);
                self.rows.iter_mut().for_each(|row| drop(row.remove(index)));
            }
        }
        self
    }
}

fn figure_in(line: &Line) -> Option<&Amount> {
    line.0.iter().find_map(|span| if let Span::Amount(figure) = span { Some(figure) } else { None })
}

/// A column of figures becomes the number, its band and its unit.
fn data(cells: &[Vec<Cell>], source: &str) -> Vec<Vec<String>> {
    let mut header = Vec::new();
    let mut rows = vec![Vec::new(); cells.len()];
    for (index, (column, _)) in cells.iter().take(1).flatten().enumerate() {
        let name = column.title.to_lowercase().replace(' ', "_");
        let figures = || cells.iter().filter_map(|row| figure_in(&row[index].1));
        let has_band = figures().any(|figure| figure.estimate.hi > figure.estimate.lo);
        let has_unit = figures().any(|figure| !figure.unit.base().is_empty());
        let parts = [("", true), ("_lo", has_band), ("_hi", has_band), ("_unit", has_unit)];
        if header.contains(&name) {
            continue;
        }
        header.add_all(
            parts.iter().filter(|part| part.1).map(|(suffix, _)| format!("{name}{suffix}")),
        );
        for (row, (_, line)) in rows.iter_mut().zip(cells.iter().map(|row| &row[index])) {
            let all = match figure_in(line) {
                Some(figure) => {
                    [csv::estimate(Some(figure.estimate)).into(), vec![figure.unit.base().into()]]
                        .concat()
                }
                None => vec![line.plain(), String::new(), String::new(), String::new()],
            };
            row.add_all(
                all.into_iter().zip(parts).filter(|(_, part)| part.1).map(|(text, _)| text),
            );
        }
    }
    header.add_all(["caveat", "source"].map(String::from));
    for (row, cells) in rows.iter_mut().zip(cells) {
        let caveats = Footnote::used_in(cells.iter().map(|(_, line)| line))
            .map(|footnote| footnote.keyword());
        // Words that stand beside a figure, such as "unreliable", would be lost with its cell.
        let beside = cells
            .iter()
            .filter(|(_, line)| figure_in(line).is_some())
            .flat_map(|(_, line)| &line.0);
        let remarks = beside
            .filter(|span| matches!(span, Span::Text(_)))
            .map(|span| span.text().trim_matches([',', ' ']));
        row.add_all([distinct(caveats.chain(remarks)).join(" "), source.into()]);
    }
    rows.insert(0, header);
    rows
}

/// Adds a last column, whose first row has all that stands under the table.
pub(super) fn with_notes(mut data: Vec<Vec<String>>, notes: &[String]) -> Vec<Vec<String>> {
    let mut cells = ["notes".into(), notes.join(" ")].into_iter();
    for row in &mut data {
        row.push(cells.next().unwrap_or_default());
    }
    data
}
