//! A whole run, from its checked sides to its run files.

use std::fmt;

use anyhow::{Error, Result};
use countout_results::Run;
use countout_system::Interrupted;

use super::checking::CheckedPlan;
use super::entrant::Entrant;
use super::progress::Progress;
use super::rounds::Rounds;
use super::schedule::Effort;
use super::side::Side;

/// A round failed after others had been finished.
#[derive(Debug)]
pub(crate) struct Unfinished {
    /// The finished rounds, marked as interrupted.
    pub(crate) runs: Vec<Run>,
    /// Why the next one failed.
    pub(crate) cause: Error,
}

impl fmt::Display for Unfinished {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:#}", self.cause)
    }
}

impl std::error::Error for Unfinished {}

/// Whom a run tells how far it has come.
pub(crate) struct Observer<'a> {
    pub(crate) progress: &'a mut dyn FnMut(Progress),
    /// Gets the runs so far, before the first round and after the others.
    pub(crate) keep: &'a mut dyn FnMut(Vec<Run>),
}

/// Checks and times one build, and returns a run for each study.
pub(crate) fn measure(entrant: &Entrant<'_>, observer: Observer<'_>) -> Result<Vec<Run>> {
    let checked = entrant.check(observer.progress)?;
    Lineup::new(vec![(entrant, checked)], None)?.time(&|sides| sides[0].runs(), observer)
}

pub(super) struct Lineup<'a> {
    /// The working tree comes first.
    pub(super) sides: Vec<Side<'a>>,
    effort: Effort,
    /// By what share a gate allows the first side to be slower than the second.
    allowed: Option<f64>,
}

impl<'a> Lineup<'a> {
    /// It is an error if checking has left nothing to measure.
    pub(super) fn new(
        all: Vec<(&'a Entrant<'a>, CheckedPlan<'a>)>,
        allowed: Option<f64>,
    ) -> Result<Self> {
        let options = &all[0].0.plan.options;
        let first = &all[0].1;
        let points = all.iter().map(|(_, checked)| checked.measurable()).max().unwrap_or(0);
        if points == 0 {
            return Err(first.nothing_to_measure(options));
        }
        let start = all.iter().map(|(_, checked)| checked.start).min().unwrap_or_default();
        let mut effort = Effort::new(options, points, start, first.forgetting);
        // A gate needs pairs of turns that are alike, and not calm ones.
        effort.goes_on &= allowed.is_none();
        let sides = all.into_iter().map(|(entrant, checked)| Side::new(entrant, checked, &effort));
        Ok(Self { sides: sides.collect(), effort, allowed })
    }

    /// Once it is told to stop, it returns the finished rounds, marked as interrupted, or
    /// [`Interrupted`] if there are none.
    pub(super) fn time(
        mut self,
        runs_of: &dyn Fn(&[Side<'_>]) -> Vec<Run>,
        observer: Observer<'_>,
    ) -> Result<Vec<Run>> {
        let Observer { progress, keep } = observer;
        let keep = &mut |sides: &[Side<'_>]| keep(runs_of(sides));
        keep(&self.sides);
        self.sides.iter_mut().try_for_each(|side| side.explain(progress))?;
        match Rounds::new(&mut self.sides, self.effort, progress, keep).take(self.allowed) {
            Err(cause) if self.sides[0].settings.rounds == 0 => Err(cause),
            Err(cause) if !cause.is::<Interrupted>() => {
                Err(Unfinished { runs: runs_of(&self.sides), cause }.into())
            }
            _ => Ok(runs_of(&self.sides)),
        }
    }
}
