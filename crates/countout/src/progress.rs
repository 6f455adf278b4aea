//! A bar on a terminal, and a few plain lines in a log.

use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

use crate::console;

const STEPS: u64 = 1000;
/// Few, because drawing competes with what is being timed.
const DRAWS_PER_SECOND: u8 = 2;
const LOG_EVERY: Duration = Duration::from_secs(90);

pub(crate) struct Meter {
    bar: ProgressBar,
    stage: String,
    began: Instant,
    logged: Instant,
}

impl Meter {
    pub(crate) fn new() -> Self {
        let bar = ProgressBar::with_draw_target(
            Some(STEPS),
            ProgressDrawTarget::stderr_with_hz(DRAWS_PER_SECOND),
        );
        let style = ProgressStyle::with_template("{prefix} [{wide_bar}] {msg}")
            .expect("the template is valid");
        let bar = bar.with_style(style.progress_chars("=> ")).with_finish(ProgressFinish::AndClear);
        Self { bar, stage: String::new(), began: Instant::now(), logged: Instant::now() }
    }

    /// Progress in things whose times differ too much to predict the rest.
    pub(crate) fn count(&mut self, stage: &str, done: usize, total: usize) {
        self.enter(stage, &total.to_string());
        self.show(done as f64 / total as f64, format!("{done} of {total}"));
    }

    /// Progress in predicted seconds, which the pace so far corrects.
    pub(crate) fn timed(&mut self, stage: &str, detail: &str, done: f64, total: f64) {
        let about = |seconds: f64| {
            format!("about {}", HumanDuration(Duration::from_secs(seconds.ceil() as u64)))
        };
        self.enter(stage, &about(total));
        let trust = total * 0.05 + 1.0;
        let pace = (self.began.elapsed().as_secs_f64() + trust) / (done + trust);
        self.show(done / total, format!("{detail}, {} left", about((total - done) * pace)));
    }

    fn enter(&mut self, stage: &str, extent: &str) {
        if self.stage != stage {
            (self.stage, self.began, self.logged) = (stage.into(), Instant::now(), Instant::now());
            self.bar.set_prefix(self.stage.clone());
            if self.bar.is_hidden() {
                console::note(&format!("{stage} ({extent})"));
            }
        }
    }

    fn show(&mut self, share: f64, status: String) {
        if self.bar.is_hidden() && self.logged.elapsed() > LOG_EVERY {
            self.logged = Instant::now();
            console::note(&format!("{}: {status}", self.stage));
        }
        self.bar.set_message(status);
        self.bar.set_position((share * STEPS as f64) as u64);
    }
}
