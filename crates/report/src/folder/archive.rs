//! Where a replaced run file goes.

use std::path::Path;

use countout_results::RUN_FILE;

pub(super) const ARCHIVE: &str = "archive";

/// A free path within the report for the run file of `folder`, named after the run's date.
pub(super) fn place(report: &Path, folder: &str, date: Option<&str>) -> String {
    let date = date.unwrap_or("unreadable").chars().filter(char::is_ascii_alphanumeric);
    let date: String = date.take(20).collect();
    let place = |run: String| format!("{ARCHIVE}/{run}/{folder}/{RUN_FILE}").replace("//", "/");
    let mut places =
        [date.clone()].into_iter().chain((2..).map(|n| format!("{date}-{n}"))).map(place);
    places.find(|place| !report.join(place).exists()).unwrap_or_default()
}
