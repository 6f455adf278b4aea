//! One build's points, while they are being timed.

use std::time::Duration;

use anyhow::{Context, Result};
use countout_results::{Readings, Run, Settings};

use super::checking::{CheckedPlan, calmest};
use super::entrant::Entrant;
use super::schedule::Effort;
use super::tally::Tally;
use crate::worker::{Event, Job, Sampling, TurnTask};

/// A turn has hung once it takes this many times as long as expected, and this much more.
const PATIENCE: (f64, Duration) = (10.0, Duration::from_secs(5));

pub(super) struct Side<'a> {
    pub(super) entrant: &'a Entrant<'a>,
    pub(super) tallies: Vec<Tally<'a>>,
    /// Each measured tally's turn, and the seconds that it should take.
    pub(super) turns: Vec<Option<(TurnTask, f64)>>,
    /// Another build's witness may be other code, so each side has its own.
    witnesses_ns: Vec<f64>,
    pub(super) settings: Settings,
}

impl<'a> Side<'a> {
    pub(super) fn new(entrant: &'a Entrant<'a>, checked: CheckedPlan<'a>, effort: &Effort) -> Self {
        let CheckedPlan { tallies, witnesses_ns, .. } = checked;
        let turn = |tally: &Tally<'_>| {
            let has_queries = tally.facts.has_queries;
            Some(effort.turn(tally.planned, &tally.checked?, tally.recipe()?, has_queries))
        };
        let turns = Vec::from_iter(tallies.iter().map(turn));
        let mut tasks = turns.iter().flatten().map(|(task, _)| task);
        let forgetting = tasks.find(|task| task.recipe.forgets_after.is_some());
        let settings =
            Settings { forgetting: forgetting.map(|t| t.forgetting), ..entrant.plan.settings() };
        Self { entrant, tallies, turns, witnesses_ns, settings }
    }

    /// What the witness takes at the calmest, as of the last finished round.
    pub(super) fn calm_ns(&self) -> u64 {
        self.settings.calm_witness_ns.unwrap_or(u64::MAX)
    }

    pub(super) fn runs(&self) -> Vec<Run> {
        self.entrant.plan.runs(&self.entrant.provenance, &self.settings, &self.tallies)
    }

    /// Times one point in a fresh process.
    pub(super) fn take_turn(&mut self, tally: usize, round: u32) -> Result<()> {
        let Some((task, seconds)) = self.turns[tally] else { return Ok(()) };
        let patience = PATIENCE.1 + Duration::from_secs_f64(PATIENCE.0 * seconds);
        let job = Job::Time(TurnTask { round, ..task });
        let mut timed = None;
        let Entrant { plan, runner, .. } = self.entrant;
        let ended = runner.trace(round, &job, &mut |event, _| {
            let Event::Timed(turn) = event else { return Some(patience) };
            timed = Some(turn);
            None
        });
        ended.map_err(|failure| {
            self.entrant.own(plan.blame(*runner, task.case, Some(round), failure))
        })?;
        let turn = timed.context("the timing process reported nothing")?;
        self.witnesses_ns.push(turn.witness_ns as f64);
        self.tallies[tally].turns.push(turn);
        Ok(())
    }

    /// Fills some time with readings of the witness. A few turns alone might all miss the calm.
    pub(super) fn watch(&mut self, time: Duration, round: u32) -> Result<()> {
        self.entrant.runner.run(round, &Job::Watch(time), &mut |event, _| {
            if let Event::Watched(times) = event {
                self.witnesses_ns.extend(times.into_iter().map(|ns| ns as f64));
            }
            None
        })
    }

    /// Makes no later turn sample for longer than this.
    pub(super) fn shorten_turns(&mut self, longest: Duration) {
        for (task, _) in self.turns.iter_mut().flatten() {
            if let Sampling::Short(time) = &mut task.sampling {
                *time = longest.min(*time);
            }
        }
    }

    pub(super) fn readings(&self, tally: usize) -> Option<Readings> {
        Readings::of(&self.tallies[tally].turns, &self.settings)
    }

    pub(super) fn finish_round(&mut self) {
        let settings = &mut self.settings;
        settings.rounds += 1;
        settings.layouts = Some(self.entrant.runner.layouts().min(settings.rounds));
        settings.calm_witness_ns = calmest(&self.witnesses_ns).map(|ns| ns as u64);
    }
}
