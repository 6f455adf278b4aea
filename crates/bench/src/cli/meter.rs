//! One line that is rewritten on a terminal, and a few plain lines in a log.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use super::console;

/// Seldom, because drawing competes with what is being timed.
const DRAW_EVERY: Duration = Duration::from_millis(500);
const LOG_EVERY: Duration = Duration::from_secs(90);

#[derive(Default)]
pub struct Meter {
    /// Its name, when it began, and when it was last shown.
    stage: Option<(String, Instant, Instant)>,
    /// The characters on the terminal's line.
    drawn: usize,
}

impl Meter {
    /// Progress in things whose times differ too much to predict the rest.
    pub fn count(&mut self, stage: &str, done: usize, total: usize) {
        self.show(stage, &total.to_string(), &|_| format!("{done} of {total}"));
    }

    /// Progress in predicted seconds, which the pace so far corrects.
    pub fn timed(&mut self, stage: &str, detail: &str, done: f64, total: f64) {
        self.show(stage, &about(total), &|elapsed| {
            let trust = total * 0.05 + 1.0;
            let pace = (elapsed.as_secs_f64() + trust) / (done + trust);
            format!("{detail}, {} left", about((total - done) * pace))
        });
    }

    /// A log gets the `extent` as the stage begins, and later the `status`.
    pub(super) fn show(&mut self, stage: &str, extent: &str, status: &dyn Fn(Duration) -> String) {
        let is_terminal = io::stderr().is_terminal();
        let line = match &mut self.stage {
            Some((name, began, shown)) if name == stage => {
                if shown.elapsed() < if is_terminal { DRAW_EVERY } else { LOG_EVERY } {
                    return;
                }
                *shown = Instant::now();
                format!("{stage}: {}", status(began.elapsed()))
            }
            other => {
                *other = Some((stage.into(), Instant::now(), Instant::now()));
                format!("{stage} ({extent})")
            }
        };
        if is_terminal { self.draw(&line) } else { console::note(&line) }
    }

    fn draw(&mut self, line: &str) {
        let width = std::mem::replace(&mut self.drawn, line.chars().count());
        let _ = write!(io::stderr(), "{line:width$}\r");
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        if self.drawn > 0 {
            self.draw("");
        }
    }
}

/// `about 4 minutes`.
pub(super) fn about(seconds: f64) -> String {
    let units = [(3600.0, "hour"), (60.0, "minute")];
    let (size, unit) =
        units.into_iter().find(|(size, _)| seconds >= 1.5 * size).unwrap_or((1.0, "second"));
    let count = (seconds / size).round().max(1.0);
    format!("about {count} {unit}{}", if count > 1.0 { "s" } else { "" })
}
