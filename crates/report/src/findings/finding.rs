use countout_results::Judged;

use super::Rival;
use crate::rows::{Row, Series, Source, Value};

pub(crate) struct Finding<'a> {
    pub(crate) anchor: String,
    /// Whether the overview repeats it.
    pub(crate) is_key: bool,
    pub(crate) kind: Gist<'a>,
    /// The times that it is about.
    pub(crate) subjects: Vec<Value<'a>>,
    /// The speedups that it rests on, each with its band and any caveat of its own.
    pub(crate) figures: Vec<Value<'a>>,
    /// The subjects at which the run cannot tell whether the finding holds.
    pub(crate) unclear: Vec<Value<'a>>,
    /// For `Wins`, the contenders of which one is the fastest.
    pub(crate) winners: Vec<&'a str>,
    /// A rival was not measured, so a superlative holds only of the others.
    pub(crate) lacks_a_rival: bool,
    pub(crate) source: &'a Source<'a>,
}

#[derive(Clone, Copy)]
pub(crate) enum Gist<'a> {
    /// Over all sizes: the subjects are where one contender or any of a few is the fastest, and the
    /// figures are its lead over the rest.
    Wins,
    /// The subjects are the best times at the sizes where no contender is ahead of any other.
    NoWinner,
    /// One time.
    Takes,
    /// The subjects lead at one size, and the figures are the first one's speedups over any others.
    Fastest { has_rivals: bool },
    /// The leader against a rival.
    Lead(Rival),
    /// What one change brings.
    Change(&'a str),
    /// What a variant does to a contender.
    Variant,
    /// A fix beats every baseline at the subjects' sizes.
    FixWins,
    /// Each two figures are wins between which the lead changes hands.
    Crossovers,
    /// The subjects are where a contender had rivals, and the figures their wins over it.
    Losses,
    /// The subjects are the winner's times on each input of this set. The first figures are those
    /// over the next best, and any others are wins over the winner.
    Across(&'a str),
    /// The time to build the subject's structure. The figure is the subject against the contender
    /// that is the quickest to prepare, with that one's time to build, if it builds anything.
    PaysOff(Value<'a>, Option<Value<'a>>),
    /// A judged program's verdict.
    Verdict(&'a Judged),
    /// The input that decides one of its workloads.
    Outcome(&'a Series<'a>, &'a Row),
}

impl<'a> Finding<'a> {
    pub(super) fn new(kind: Gist<'a>, anchor: String, source: &'a Source<'a>) -> Self {
        let (subjects, figures, unclear, winners) = Default::default();
        Self {
            anchor,
            is_key: false,
            kind,
            subjects,
            figures,
            unclear,
            winners,
            lacks_a_rival: false,
            source,
        }
    }

    pub(crate) fn largest_figure(&self) -> Option<Value<'a>> {
        self.figures.iter().copied().max_by(|a, b| a.estimate.value.total_cmp(&b.estimate.value))
    }
}
