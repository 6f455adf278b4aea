//! A child's events, as lines among whatever else it prints.

use std::io::{self, BufRead, BufReader, PipeReader, Write};
use std::sync::mpsc::Sender;

use serde::Serialize;

use crate::crashed::NO_MEMORY;

/// Starts each event's line.
const PREFIX: &str = "@countout ";

/// Sends an event or a panic's message.
pub(crate) fn send(event: &Result<impl Serialize, String>) {
    send_line(&serde_json::to_string(event).unwrap_or_default());
}

/// Ends the child if its parent no longer listens.
pub(crate) fn send_line(line: &str) {
    let mut out = io::stdout().lock();
    if out.write_all(format!("{PREFIX}{line}\n").as_bytes()).and_then(|()| out.flush()).is_err() {
        std::process::exit(1);
    }
}

/// Passes on each event, and whether anything was printed since the one before. Returns the printed
/// line that best explains a crash.
pub(crate) fn listen(output: PipeReader, events: &Sender<(String, bool)>) -> Option<String> {
    let mut last_words = None::<String>;
    let mut has_printed = false;
    for line in BufReader::new(output).split(b'\n').map_while(Result::ok) {
        let line = String::from_utf8_lossy(&line);
        let (printed, event) = line.split_once(PREFIX).unzip();
        has_printed |= printed != Some("");
        if let Some(event) = event {
            events.send((event.trim().into(), std::mem::take(&mut has_printed))).ok()?;
            last_words = None;
        } else if !line.trim().is_empty() && !is_criterions(&line) {
            last_words.take_if(|kept| !kept.contains(NO_MEMORY));
            last_words.get_or_insert_with(|| line.trim().into());
        }
    }
    last_words
}

/// Its progress, and its warnings of the short times that it is given on purpose.
fn is_criterions(line: &str) -> bool {
    ["Benchmarking ", "Warning: ", "Criterion.rs "].iter().any(|start| line.starts_with(start))
}
