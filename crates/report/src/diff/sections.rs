//! Lists under titles, cut to fit a terminal.

use crate::units::grouped;

/// Two screens of 24 rows.
const MOST_ROWS: usize = 48;
const COLUMNS: usize = 80;
const MOST_IN_A_LIST: usize = 12;

/// A title, and its items of one or more lines each.
pub(super) type Section = (&'static str, Vec<String>);

/// Each that has items, with at most so many.
pub(super) fn listed(sections: &[Section], most: usize) -> Vec<String> {
    let mut lists = Vec::new();
    for (title, items) in sections.iter().filter(|(_, items)| !items.is_empty()) {
        let mut list = if items.len() > most {
            format!("{title} ({most} of {}):\n", grouped(items.len() as u64))
        } else {
            format!("{title}:\n")
        };
        for line in items.iter().take(most).flat_map(|item| item.lines()) {
            list += &format!("  {line}\n");
        }
        lists.push(list);
    }
    lists
}

/// The longest text that fits. `text` takes the most items that a list may have.
pub(super) fn fitted(text: &dyn Fn(usize) -> String) -> String {
    let rows = |line: &str| line.chars().count().div_ceil(COLUMNS).max(1);
    let fits = |text: &String| text.lines().map(rows).sum::<usize>() <= MOST_ROWS;
    (1..=MOST_IN_A_LIST).rev().map(text).find(fits).unwrap_or_else(|| text(0))
}
