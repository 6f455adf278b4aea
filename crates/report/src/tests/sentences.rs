//! No sentence contradicts the times behind it, on made-up runs that are quiet or noisy.

use std::collections::{BTreeSet, HashMap};

use countout_results::Run;
use countout_study::{Outline, PointName, Random, Study};

use super::{made_up, owning, site, users};
use crate::findings::{self, Finding, Gist, Topic};
use crate::rows::{Contents, Dataset, StudyView, Value};

const SEEDS: u64 = 12;
/// The share by which a turn lies above or below the true time.
const NOISES: [f64; 3] = [0.01, 0.1, 0.6];
const WIDEST_TIE: f64 = 1.15;

/// A run, and the times that it was made from.
struct Known {
    run: Run,
    times: HashMap<PointName, f64>,
}

impl Known {
    /// Many of its contenders are close. The noise of a point cancels, so its mean is its true time.
    fn new(study: Outline, seed: u64, noise: f64) -> Self {
        const FACTORS: [f64; 7] = [1.0, 1.0, 1.02, 1.1, 1.48, 3.0, 40.0];
        let mut random = Random::new(seed, 0, 0);
        let mut run = made_up::run(study, |_| Some(1.0));
        let mut times = HashMap::new();
        for point in &mut run.points {
            let factor = FACTORS[random.below(FACTORS.len() as u32) as usize];
            let time = 100.0 * point.name.size as f64 * factor;
            times.insert(point.name.clone(), time);
            for pair in point.turns.chunks_mut(2) {
                let sign = if random.below(2) == 0 { 1.0 } else { -1.0 };
                let shift = if pair.len() == 2 { sign * noise } else { 0.0 };
                for (turn, shift) in pair.iter_mut().zip([shift, -shift]) {
                    turn.elapsed_ns.fill((time * turn.calls as f64 * (1.0 + shift)) as u64);
                }
            }
        }
        Self { run, times }
    }

    fn time(&self, value: Value<'_>) -> f64 {
        self.times[&PointName::new(value.workload(), value.name(), value.size())]
    }

    fn speedup(&self, figure: Value<'_>) -> f64 {
        self.time(figure.rival()) / self.time(figure)
    }
}

fn each_run(mut check: impl FnMut(&Known, &StudyView<'_>)) {
    let own = users(&["first", "second"], |_| None).study;
    for study in [own, countout_cards::STUDY.outline()] {
        for (seed, noise) in (0..SEEDS).zip(NOISES.into_iter().cycle()) {
            let known = Known::new(study.clone(), seed, noise);
            let contents = Contents::of_runs([&known.run]);
            check(&known, &StudyView::all(&Dataset::of(&contents))[0]);
        }
    }
}

/// Checks each finding whose sentence has one of the phrases. Every phrase must be met.
fn each_saying(phrases: &[&str], holds: impl Fn(&Known, &StudyView<'_>, &Finding<'_>) -> bool) {
    let mut unmet = BTreeSet::from_iter(phrases);
    each_run(|known, view| {
        for finding in Topic::ALL.iter().flat_map(|topic| topic.find(view)) {
            let sentence = finding.sentence().plain();
            for phrase in phrases.iter().filter(|phrase| sentence.contains(**phrase)) {
                unmet.remove(phrase);
                assert!(holds(known, view, &finding), "{sentence}");
            }
        }
    });
    assert!(unmet.is_empty(), "no sentence has {unmet:?}");
}

fn rivals<'a>(view: &StudyView<'a>, time: Value<'a>) -> Vec<Value<'a>> {
    let mut all = view.run.ranking(time.workload(), time.size());
    all.retain(|other| other.name() != time.name());
    all
}

fn is_narrow(speedup: &Value<'_>) -> bool {
    1.0 / WIDEST_TIE <= speedup.estimate.lo && speedup.estimate.hi <= WIDEST_TIE
}

#[test]
fn one_that_is_called_faster_is_faster() {
    each_saying(&["× as fast as", " leads at "], |known, _, finding| {
        finding.figures.iter().all(|&win| known.speedup(win) > 1.0 && win.estimate.lo > 1.0)
    });
}

#[test]
fn one_that_is_called_slower_is_slower() {
    each_saying(&["× as long as"], |known, _, finding| {
        // The figures of a loss are the others' wins.
        let is_loss = matches!(finding.kind, Gist::Losses);
        finding
            .figures
            .iter()
            .all(|&figure| (known.speedup(figure) > 1.0) == is_loss && !figure.estimate.holds(1.0))
    });
}

#[test]
fn all_but_the_fastest_are_slower() {
    each_saying(&[" is the fastest at", " is the fastest and"], |known, view, finding| {
        finding.subjects.iter().all(|&best| {
            let mut others = rivals(view, best);
            others.retain(|other| !finding.winners.contains(&other.name()));
            others.iter().all(|&other| known.time(other) > known.time(best))
        })
    });
}

#[test]
fn a_tie_has_a_narrow_band() {
    each_saying(&[" ties with ", " ties for fastest"], |_, _, finding| {
        finding.figures.iter().all(is_narrow)
    });
}

#[test]
fn a_doubt_has_a_wide_band() {
    each_saying(&["may be faster or slower", "cannot tell whether it is"], |_, _, finding| {
        finding.figures.iter().any(|speedup| speedup.estimate.holds(1.0) && !is_narrow(speedup))
    });
}

#[test]
fn no_loss_is_denied_that_a_band_leaves_open() {
    // One contender is well ahead, but only the quiet run can tell.
    for (noise, words) in [(0.01, "loses to no contender"), (0.9, "this run cannot tell")] {
        let mut run = users(&["only"], |name| Some(if name.contender == "c1" { 7e2 } else { 8e2 }));
        for point in run.points.iter_mut().filter(|point| point.name.contender == "c1") {
            for (turn, sign) in point.turns.iter_mut().zip([1.0, -1.0].repeat(8)) {
                turn.elapsed_ns.fill((7e7 * (1.0 + sign * noise)) as u64);
            }
        }
        let contents = owning([run]);
        let dataset = Dataset::of(&contents);
        let sentence = Topic::Losses.find(&StudyView::all(&dataset)[0])[0].sentence().plain();
        assert!(sentence.contains(words) && sentence.contains("c1"), "{sentence}");
        assert_eq!(sentence.contains("loses to no"), noise < 0.1, "{sentence}");
    }
}

#[test]
fn a_title_names_nobody_if_the_run_cannot_tell_any_apart() {
    let mut run = users(&["only"], |_| Some(8e2));
    run.points.retain(|point| ["c0", "c1", "c2"].contains(&&*point.name.contender));
    for point in run.points.iter_mut().filter(|point| point.name.contender != "c0") {
        let sign = if point.name.contender == "c1" { 1.0 } else { -1.0 };
        for (turn, shift) in point.turns.iter_mut().zip([sign, -sign].repeat(8)) {
            turn.elapsed_ns.fill((8e7 * (1.0 + 0.9 * shift)) as u64);
        }
    }
    let site = site(run);
    let lead = site.figures.iter().find(|figure| figure.path == "study/lead").unwrap();
    assert_eq!(lead.chart.title, "At N = 1,000,000, this run cannot tell which is the fastest");
}

#[test]
fn a_ratio_has_two_digits() {
    each_saying(&["×"], |_, _, finding| {
        let sentence = finding.sentence().plain();
        let is_numeric = |c: char| c.is_ascii_digit() || ".,".contains(c);
        let numbers = sentence.match_indices('×').filter_map(|(end, _)| {
            sentence[..end].rsplit(|c| !is_numeric(c)).next().filter(|number| !number.is_empty())
        });
        let digits = |number: &str| number.replace(['.', ','], "").trim_start_matches('0').len();
        numbers.map(digits).all(|count| count >= 2)
    });
}

#[test]
fn an_own_study_opens_with_a_few_sentences_and_then_a_chart() {
    each_run(|known, view| {
        if view.outline().default_solver().is_some() {
            return;
        }
        let opening = Vec::from_iter(findings::opening(view).into_iter().map(|it| it.sentence()));
        let distinct = BTreeSet::from_iter(opening.iter().map(|sentence| sentence.plain()));
        assert!((3..=5).contains(&opening.len()) && distinct.len() == opening.len());

        let page = &site(known.run.clone()).texts["study/README.md"];
        let (start, _) = page.split_once("![").unwrap();
        assert_eq!(start.lines().filter(|line| line.starts_with("- ")).count(), opening.len());
        for unwanted in ["judge", "install", "undisturbed"] {
            assert!(!start.contains(unwanted), "{start}");
        }
        // Its author named no complexity.
        for unfounded in ["O(", "O\\(", "never", "no faster"] {
            assert!(!page.contains(unfounded), "{unfounded}");
        }
    });
}
