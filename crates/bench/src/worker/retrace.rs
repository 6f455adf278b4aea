//! Finds the input of a crash that came while the clock ran, when no input could be announced.

use std::time::Duration;

use super::Worker;
use super::protocol::{RetraceTask, Step};

const LONGEST_SEARCH: Duration = Duration::from_secs(3);

impl Worker<'_> {
    /// Goes through the same inputs one by one, until it crashes as well or gives up.
    pub(super) fn retrace(&mut self, task: &RetraceTask) -> Result<(), String> {
        let fixture = self.fixture(task.case, task.queried)?;
        let mut calls = fixture.calls(task.contender);
        let until = self.clock.wall() + LONGEST_SEARCH;
        for index in (0..).flat_map(|offset| task.firsts.iter().map(move |first| first + offset)) {
            if self.clock.wall() > until {
                break;
            }
            self.begin(Step::Make, Some(index));
            calls.load(index..index + 1, 1);
            self.begin(Step::Solve(task.contender), Some(index));
            calls.run(1);
        }
        Ok(())
    }
}
