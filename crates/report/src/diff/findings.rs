//! Asks the new run about each finding of the old one.

use countout_results::sort_with;
use countout_study::{ContenderInfo, Outcome};

use super::moves::Move;
use super::pairs::Pairs;
use crate::analysis::Verdict;
use crate::findings::{self, Finding, Gist, Rival, Topic, fastest};
use crate::lists::{AddAll, ToList};
use crate::rows::{ProgramRun, Relation, Row, Series, StudyView, Value};
use crate::text::one_line;
use crate::units::{Unit, grouped, magnitude, mebibytes};

/// A process' memory has moved if it differs by more than both of these.
const MEMORY_SHARE: f64 = 0.1;
const MEMORY_BYTES: u64 = 1 << 20;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Standing {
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
    pub(super) standing: Standing,
    /// The old and the new figure.
    pub(super) evidence: String,
}

type Recheck = (Standing, String);

/// What a finding says of a contender against the fastest of some rivals.
#[derive(Clone, Copy)]
enum Assertion {
    Speedup,
    /// Only whether it leads.
    Lead,
    /// Only whether it loses.
    Loss,
}

impl Rechecked {
    /// The first of the gravest answers decides.
    fn new(anchor: String, is_key: bool, answers: impl IntoIterator<Item = Recheck>) -> Self {
        let gravest = answers.into_iter().min_by_key(|&(standing, _)| std::cmp::Reverse(standing));
        let (standing, evidence) = gravest.unwrap_or((Standing::Unchecked, String::new()));
        Self { anchor, is_key, standing, evidence }
    }
}

/// The key findings come first.
pub(super) fn recheck(pairs: &Pairs<'_>, times: &[&Move]) -> Vec<Rechecked> {
    let mut all = Vec::new();
    for [old, new] in &pairs.studies {
        if old.source.method == new.source.method {
            all.add_all(of_study([old, new], times));
        }
    }
    for &runs in &pairs.programs {
        all.add_all(of_program(runs, times));
    }
    sort_with(&mut all, |a, b| b.is_key.cmp(&a.is_key));
    all
}

fn of_study([old, new]: [&StudyView<'_>; 2], times: &[&Move]) -> Vec<Rechecked> {
    let mut checked = Vec::new();
    for finding in Topic::ALL.into_iter().flat_map(|topic| topic.find(old)) {
        let answers = ask_again(&finding, [old, new], times);
        checked.push(Rechecked::new(finding.anchor, finding.is_key, answers));
    }
    for claim in &old.outline().claims {
        // The old tests on the new figures: it is the old claim that was cited.
        let verdicts = old.verdicts(claim).into_iter().zip(new.verdicts(claim));
        let answers = verdicts.filter_map(|((language, old), (_, new))| {
            let standing = match (old, new) {
                (Verdict::NotMeasured, _) | (_, Verdict::NotMeasured) => return None,
                (Verdict::Holds, Verdict::Fails) | (Verdict::Fails, Verdict::Holds) => {
                    Standing::Reversed
                }
                _ => changed_if(old != new),
            };
            Some((standing, format!("in {language}: {} → {}", old.words(), new.words())))
        });
        checked.push(Rechecked::new(old.anchor(&["claim", &claim.id]), true, answers));
    }
    checked
}

fn ask_again(finding: &Finding<'_>, runs: [&StudyView<'_>; 2], times: &[&Move]) -> Vec<Recheck> {
    let against = |rival: Rival, assertion| {
        move |&time: &Value<'_>| compare(time, &|other| rival.may_be(other), assertion, runs)
    };
    let same_pair = |speedup: Value<'_>| {
        compare(speedup, &|other| other.name == speedup.rival().name(), Assertion::Speedup, runs)
    };
    let subjects = finding.subjects.iter();
    let first = finding.subjects[0];
    let largest = finding.largest_figure();
    let answers: Vec<Option<Recheck>> = match finding.kind {
        Gist::Fastest { .. } => {
            vec![
                against(Rival::RunnerUp, Assertion::Lead)(&first),
                time_again(first.series, first.size(), times),
            ]
        }
        Gist::Takes => vec![time_again(first.series, first.size(), times)],
        Gist::Lead(rival @ (Rival::FastestBaseline | Rival::Baseline | Rival::ScalingBaseline)) => {
            vec![against(rival, Assertion::Speedup)(&first)]
        }
        Gist::FixWins => subjects
            .map(against(Rival::Baseline, Assertion::Lead))
            .chain(largest.map(same_pair))
            .to_list(),
        Gist::Losses => {
            let worst = largest.map(|win| same_pair(win.inverse()));
            subjects.map(against(Rival::RunnerUp, Assertion::Loss)).chain(worst).to_list()
        }
        _ => {
            let sound = finding.figures.iter().filter(|f| !f.rival().row.is_unreliable_floor);
            sound.copied().map(same_pair).to_list()
        }
    };
    answers.into_iter().flatten().to_list()
}

fn of_program([old, new]: [&ProgramRun<'_>; 2], times: &[&Move]) -> Vec<Rechecked> {
    let name = old.source.subject;
    let each = findings::of_program(old).into_iter().map(|finding| {
        let answers = match finding.kind {
            Gist::Outcome(series, before) => (new.deciding(&series.workload.name))
                .map_or(Vec::new(), |(_, after)| of_rows(series, before, after, times)),
            _ => vec![outcomes([old, new].map(|run| run.judged.verdict()))],
        };
        Rechecked::new(format!("{name}#{}", finding.anchor), finding.is_key, answers)
    });
    each.to_list()
}

fn of_rows(series: &Series<'_>, old: &Row, new: &Row, times: &[&Move]) -> Vec<Recheck> {
    let mut answers = vec![outcomes([old, new].map(|row| row.status.outcome()))];
    if old.size != new.size {
        let [old, new] = [old.size, new.size].map(grouped);
        answers.push((Standing::Changed, format!("decided at size {old} → {new}")));
        return answers;
    }
    answers.add_all(old.memory.zip(new.memory).map(|(old, new)| {
        let margin = MEMORY_BYTES.max((old as f64 * MEMORY_SHARE) as u64);
        let evidence = format!("memory above idle: {} → {}", mebibytes(old), mebibytes(new));
        (changed_if(old.abs_diff(new) > margin), evidence)
    }));
    answers.add_all(time_again(series, old.size, times));
    answers
}

fn changed_if(has_changed: bool) -> Standing {
    if has_changed { Standing::Changed } else { Standing::Holds }
}

fn outcomes([old, new]: [Outcome; 2]) -> Recheck {
    let is_opposite = (old == Outcome::Accepted) != (new == Outcome::Accepted);
    let standing = if is_opposite { Standing::Reversed } else { changed_if(old != new) };
    (standing, format!("{} → {}", old.words(), new.words()))
}

/// What the comparison of the points has found, if it could compare this one.
fn time_again(series: &Series<'_>, size: u64, times: &[&Move]) -> Option<Recheck> {
    let label = one_line(&series.id(size));
    let time = times.iter().find(|time| time.label == label)?;
    if !time.are_times || !time.are_timed_alike {
        return None;
    }
    let [old, new] = [time.old, time.new].map(|estimate| Unit::Time.value(estimate));
    Some((changed_if(time.has_grown().is_some()), format!("{} takes {old} → {new}", series.name)))
}

/// One point against the fastest of its rivals, in both runs.
fn compare(
    point: Value<'_>,
    is_rival: &dyn Fn(&ContenderInfo) -> bool,
    assertion: Assertion,
    runs: [&StudyView<'_>; 2],
) -> Option<Recheck> {
    let workload = point.workload();
    let name = point.name();
    let size = point.size();
    let [old, new] = runs.map(|view| {
        let rival = fastest(view, point, &|other| other.name != name && is_rival(other))?;
        Some(view.run.time(workload, name, size)?.over(rival))
    });
    let (old, new, rival) = (old?, new?, old?.rival().name());
    // Without its strongest rival, a contender would only seem to have gained.
    runs[1].run.time(workload, rival, size)?;
    if old.repeats() != new.repeats() {
        return None;
    }
    let order = |speedup: Value<'_>| {
        let is_rough = speedup.is_order_of_magnitude() && !speedup.has_no_winner();
        if is_rough { Some(magnitude(speedup.estimate.lo)) } else { None }
    };
    let is_same_order = order(old).is_some() && order(old) == order(new);
    let standing = match (assertion, old.relation(), new.relation()) {
        _ if old.estimate.ties_with(new.estimate) || is_same_order => Standing::Holds,
        (_, Relation::Faster, Relation::Slower) | (_, Relation::Slower, Relation::Faster) => {
            Standing::Reversed
        }
        (Assertion::Speedup, ..) => changed_if(!(old.has_no_winner() && new.has_no_winner())),
        (_, Relation::Tie | Relation::Unclear, Relation::Slower) => Standing::Reversed,
        (Assertion::Loss, old, new) => {
            changed_if((old == Relation::Slower) != (new == Relation::Slower))
        }
        (Assertion::Lead, old, new) => {
            changed_if((old == Relation::Faster) != (new == Relation::Faster))
        }
    };
    let [before, after] =
        [old, new].map(|s| if s.has_no_winner() { s.draw_words().into() } else { s.factor() });
    let other = Some(new.rival().name()).filter(|&other| other != rival);
    let other = other.map(|other| format!(" over {other}")).unwrap_or_default();
    Some((standing, format!("{name} over {rival} at {}: {before} → {after}{other}", grouped(size))))
}
