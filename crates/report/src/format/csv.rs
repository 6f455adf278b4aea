use anyhow::Result;

use crate::document::{Line, Table};
use crate::text::one_line;

pub(crate) fn write(rows: impl IntoIterator<Item = Vec<String>>) -> Result<String> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in rows {
        writer.write_record(row.iter().map(|cell| as_text(cell)))?;
    }
    Ok(String::from_utf8(writer.into_inner()?)?)
}

pub(crate) fn table(table: &Table) -> Result<String> {
    let header = table.columns.iter().map(|column| column.title.clone()).collect();
    write(
        [header]
            .into_iter()
            .chain(table.rows.iter().map(|row| row.iter().map(Line::plain).collect())),
    )
}

/// A spreadsheet would run a cell that starts like a formula.
fn as_text(cell: &str) -> String {
    let cell = one_line(cell);
    if cell.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{cell}") } else { cell }
}
