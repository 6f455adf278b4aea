use anyhow::Result;
use countout_results::Estimate;

use crate::document::Table;
use crate::line::Line;
use crate::text::one_line;

pub(crate) fn write(rows: impl IntoIterator<Item = Vec<String>>) -> Result<String> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in rows {
        writer.write_record(row.iter().map(|cell| as_text(cell)))?;
    }
    Ok(String::from_utf8(writer.into_inner()?)?)
}

pub(crate) fn table(table: &Table) -> Result<String> {
    if let Some(data) = &table.data {
        return write(data.clone());
    }
    let header = table.columns.iter().map(|column| column.title.clone()).collect();
    write(
        [header]
            .into_iter()
            .chain(table.rows.iter().map(|row| row.iter().map(Line::plain).collect())),
    )
}

pub(crate) fn count(count: Option<u64>) -> String {
    count.map(|count| count.to_string()).unwrap_or_default()
}

/// The figure and its band, to at least six digits: these are for computing with, not for reading.
pub(crate) fn estimate(estimate: Option<Estimate>) -> [String; 3] {
    let number =
        |value: f64| format!("{value:.*}", (5.0 - value.log10().floor()).clamp(0.0, 30.0) as usize);
    estimate.map(|e| [e.value, e.lo, e.hi].map(number)).unwrap_or_default()
}

/// A spreadsheet would run a cell that starts like a formula.
fn as_text(cell: &str) -> String {
    let cell = one_line(cell);
    if cell.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{cell}") } else { cell }
}
