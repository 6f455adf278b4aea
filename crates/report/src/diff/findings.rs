//! Asks the new run about each finding of the old one.

use countout_results::{Estimate, Speedup, Summary, Verdict};
use countout_study::Outcome;

use crate::model::{Cites, ProgramRun, Race, Sample};
use crate::pages::{StudyView, claims, findings, judged};
use crate::units::{Unit, grouped, mebibytes, order_of_magnitude};

/// A process' memory has moved if it differs by more than both of these.
const MEMORY_SHARE: f64 = 0.1;
const MEMORY_BYTES: u64 = 1 << 20;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fate {
    /// The new run lacks what it rests on.
    Unchecked,
    Holds,
    /// Its figure moved, or a lead became a tie.
    Changed,
    /// Another contender leads, or the verdict is the opposite.
    Reversed,
}

pub(super) struct Rechecked {
    pub(super) anchor: String,
    pub(super) is_key: bool,
    pub(super) fate: Fate,
    /// The old and the new figure.
    pub(super) evidence: String,
}

type Answer = (Fate, String);

impl Rechecked {
    /// The first of the gravest answers decides.
    fn new(anchor: String, is_key: bool, answers: impl IntoIterator<Item = Answer>) -> Self {
        let gravest = answers.into_iter().min_by_key(|&(fate, _)| std::cmp::Reverse(fate));
        let (fate, evidence) = gravest.unwrap_or((Fate::Unchecked, String::new()));
        Self { anchor, is_key, fate, evidence }
    }
}

pub(super) fn of_study([old, new]: [&StudyView<'_>; 2]) -> Vec<Rechecked> {
    let same_machine = old.source.shares_machine_with(new.source);
    let mut checked = Vec::new();
    for finding in findings::all(old) {
        let runs = [old.summary, new.summary];
        let times = finding.races.iter().filter(|race| same_machine && race.cites == Cites::Time);
        let times = times.filter_map(|race| {
            let [old, new] = runs.map(|run| run.point(&race.point).map(|point| point.time));
            Some(time(&race.point.contender, old?, new?))
        });
        let answers = finding.races.iter().filter_map(|race| rerun(race, runs)).chain(times);
        checked.push(Rechecked::new(finding.anchor.clone(), finding.is_key, answers));
    }
    for claim in &old.outline().claims {
        // The old tests on the new figures: it is the old claim that was cited.
        let verdicts = claims::verdicts(old, claim).into_iter().zip(claims::verdicts(new, claim));
        let answers = verdicts.filter_map(|((language, old), (_, new))| {
            let fate = match (old, new) {
                (Verdict::NotMeasured, _) | (_, Verdict::NotMeasured) => return None,
                (Verdict::Holds, Verdict::Fails) | (Verdict::Fails, Verdict::Holds) => {
                    Fate::Reversed
                }
                _ => changed_if(old != new),
            };
            Some((fate, format!("in {language}: {} → {}", old.words(), new.words())))
        });
        checked.push(Rechecked::new(old.anchor(&["claim", &claim.id]), true, answers));
    }
    checked
}

pub(super) fn of_program(runs: [&ProgramRun<'_>; 2]) -> Vec<Rechecked> {
    let [old, new] = runs;
    let name = old.source.subject;
    let verdict = outcomes(runs.map(|run| run.judged.verdict()));
    let mut checked =
        vec![Rechecked::new(format!("{name}#{}", judged::VERDICT_ANCHOR), true, [verdict])];
    for workload in &old.judged.workloads {
        let Some(before) = old.deciding_sample(&workload.name) else { continue };
        let same_machine = old.source.shares_machine_with(&new.source);
        let after = new.deciding_sample(&workload.name);
        let answers = after.map(|after| samples(name, &before, &after, same_machine));
        let anchor = format!("{name}#{}", judged::outcome_anchor(&workload.name));
        checked.push(Rechecked::new(anchor, false, answers.unwrap_or_default()));
    }
    checked
}

fn samples(name: &str, old: &Sample, new: &Sample, same_machine: bool) -> Vec<Answer> {
    let mut answers = vec![outcomes([old, new].map(|sample| sample.status.outcome()))];
    if old.size != new.size {
        let [old, new] = [old.size, new.size].map(grouped);
        answers.push((Fate::Changed, format!("decided at size {old} → {new}")));
        return answers;
    }
    answers.extend(old.memory.zip(new.memory).map(|(old, new)| {
        let margin = MEMORY_BYTES.max((old as f64 * MEMORY_SHARE) as u64);
        let evidence = format!("memory above idle: {} → {}", mebibytes(old), mebibytes(new));
        (changed_if(old.abs_diff(new) > margin), evidence)
    }));
    let times = old.time.zip(new.time).filter(|_| same_machine);
    answers.extend(times.map(|(old, new)| time(name, old, new)));
    answers
}

fn changed_if(has_changed: bool) -> Fate {
    if has_changed { Fate::Changed } else { Fate::Holds }
}

fn outcomes([old, new]: [Outcome; 2]) -> Answer {
    let is_opposite = (old == Outcome::Accepted) != (new == Outcome::Accepted);
    let fate = if is_opposite { Fate::Reversed } else { changed_if(old != new) };
    (fate, format!("{} → {}", old.words(), new.words()))
}

fn time(name: &str, old: Estimate, new: Estimate) -> Answer {
    let evidence = format!("{name} takes {} → {}", Unit::Time.value(old), Unit::Time.value(new));
    (changed_if(!old.ties_with(new)), evidence)
}

fn rerun(race: &Race, runs: [&Summary<'_>; 2]) -> Option<Answer> {
    let (old, new) = (race.result(runs[0])?, race.result(runs[1])?);
    // Without its strongest rival, a contender would only seem to have gained.
    runs[1].point(&old.over.point.name)?;
    let wins = |speedup: Speedup<'_>| speedup.of.time.beats(speedup.over.time);
    let loses = |speedup: Speedup<'_>| speedup.over.time.beats(speedup.of.time);
    let figure = |speedup: Speedup<'_>| match () {
        () if speedup.is_tie() => "a tie".into(),
        () if speedup.is_order_of_magnitude() => order_of_magnitude(speedup.ratio()),
        () => Unit::Ratio.value(speedup.ratio()),
    };
    let is_same_order = old.is_order_of_magnitude() && figure(old) == figure(new);
    let fate = match race.cites {
        _ if old.ratio().ties_with(new.ratio()) || is_same_order => Fate::Holds,
        _ if wins(old) && loses(new) || loses(old) && wins(new) => Fate::Reversed,
        Cites::Speedup => changed_if(!(old.is_tie() && new.is_tie())),
        _ if loses(new) && !loses(old) => Fate::Reversed,
        Cites::Loss => changed_if(loses(old) != loses(new)),
        Cites::Time | Cites::Lead => changed_if(wins(old) != wins(new)),
    };
    let (name, rival) = (old.of.name(), old.over.name());
    let other =
        if new.over.name() == rival { String::new() } else { format!(" over {}", new.over.name()) };
    let size = grouped(race.point.size);
    Some((fate, format!("{name} over {rival} at {size}: {} → {}{other}", figure(old), figure(new))))
}
