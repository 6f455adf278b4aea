//! A diff as lines for a terminal.

use countout_results::Agreement;

use super::figures::{Change, Figures, Remarks};
use super::findings::{Rechecked, Standing};
use crate::text::{distinct, listed, one_line};
use crate::units::{Unit, grouped, percent};

/// Two screens of 24 rows.
const MOST_ROWS: usize = 48;
const COLUMNS: usize = 80;
const MOST_IN_A_LIST: usize = 12;
/// Quantiles of fewer figures say nothing.
const FEWEST_FOR_SHARES: usize = 20;

/// A title, and its items of one or more lines each.
type Section = (&'static str, Vec<String>);

pub(super) fn write(mut findings: Vec<Rechecked>, figures: &Figures, all: bool) -> String {
    findings.sort_by_key(|finding| !finding.is_key);
    let with_standing = |standing| {
        let item = |finding: &Rechecked| match all && standing == Standing::Holds
            || standing > Standing::Holds
        {
            true => format!("{}\n  {}", one_line(&finding.anchor), one_line(&finding.evidence)),
            false => one_line(&finding.anchor),
        };
        findings
            .iter()
            .filter(|finding| finding.standing == standing)
            .map(item)
            .collect::<Vec<String>>()
    };
    let only_if = |is_shown: bool, items| if is_shown { items } else { Vec::new() };
    let [lost, slower, faster] = changed_times(figures, all);
    let sections = [
        ("Reversed", with_standing(Standing::Reversed)),
        ("Changed", with_standing(Standing::Changed)),
        ("Holding", with_standing(Standing::Holds)),
        ("Not measured in the new run", only_if(all, with_standing(Standing::Unchecked))),
        lost,
        slower,
        faster,
        ("Speedups that moved beyond their bands", moved(&figures.speedups, Unit::Ratio, all)),
        ("Provenance that differs", only_if(all, remarks(&figures.provenance, figures))),
    ];
    let totals = [
        agreement("times", &figures.times, all),
        agreement("speedups", &figures.speedups, all),
        agreement("judged times", &figures.judged_times, all),
    ];
    let closing = [("Notes", notes(figures, all)), ("Summary", totals.concat())];

    // Lists are cut to the same length, but the notes say how far to trust the rest, and go last.
    let text = |most: usize| {
        let lists = sections.iter().map(|section| list(section, most));
        let lists = lists.chain(closing.iter().map(|section| list(section, most.max(6))));
        let hint = (!all)
            .then(|| "--all gives every finding, move and difference in provenance.\n".into());
        [tally(&findings)]
            .into_iter()
            .chain(lists.flatten())
            .chain(hint)
            .collect::<Vec<String>>()
            .join("\n")
    };
    let rows = |text: &String| {
        text.lines().map(|l| l.chars().count().div_ceil(COLUMNS).max(1)).sum::<usize>()
    };
    match all {
        true => text(usize::MAX),
        false => (1..=MOST_IN_A_LIST)
            .rev()
            .map(text)
            .find(|text| rows(text) <= MOST_ROWS)
            .unwrap_or_else(|| text(0)),
    }
}

/// Every time that changed, without the findings.
pub(super) fn times_only(figures: &Figures) -> String {
    let closing =
        [("Notes", notes(figures, true)), ("Summary", agreement("times", &figures.times, false))];
    let sections = changed_times(figures, true).into_iter().chain(closing);
    Vec::from_iter(sections.filter_map(|section| list(&section, usize::MAX))).join("\n")
}

fn changed_times(figures: &Figures, with_bands: bool) -> [Section; 3] {
    let times = figures.times.iter().chain(&figures.judged_times).cloned();
    let (slower, faster): (Vec<Change>, Vec<Change>) =
        times.partition(|time| time.ratio.value > 1.0);
    [
        ("Now too slow or too large to measure", figures.lost.clone()),
        ("Slower", moved(&slower, Unit::Time, with_bands)),
        ("Faster", moved(&faster, Unit::Time, with_bands)),
    ]
}

fn notes(figures: &Figures, all: bool) -> Vec<String> {
    let mut notes = [&figures.runs, &figures.notes].map(|each| remarks(each, figures)).concat();
    for (names, side) in
        figures.alone.iter().zip(["old", "new"]).filter(|(names, _)| !names.is_empty())
    {
        let names = if all || names.len() <= 3 {
            listed(names)
        } else {
            format!("{} and {} more", names[0], names.len() - 1)
        };
        notes.push(one_line(&format!("Only in the {side} run: {names}.")));
    }
    notes
}

fn tally(findings: &[Rechecked]) -> String {
    let count = |standing| findings.iter().filter(|finding| finding.standing == standing).count();
    let unchecked = match count(Standing::Unchecked) {
        0 => String::new(),
        count => format!(", {count} not measured again"),
    };
    let [holding, changed, reversed] =
        [Standing::Holds, Standing::Changed, Standing::Reversed].map(count);
    format!(
        "The old run's findings: {holding} hold, {changed} changed, {reversed} reversed{unchecked}.\n"
    )
}

fn list((title, items): &Section, most: usize) -> Option<String> {
    let count = if items.len() > most {
        format!(" ({most} of {})", grouped(items.len() as u64))
    } else {
        String::new()
    };
    let lines = items.iter().take(most).flat_map(|item| item.lines());
    (!items.is_empty())
        .then(|| lines.fold(format!("{title}{count}:\n"), |text, line| text + "  " + line + "\n"))
}

/// Each names whom it is true of, unless that is everyone.
fn remarks(remarks: &Remarks, figures: &Figures) -> Vec<String> {
    let everyone = distinct(figures.runs.0.iter().flat_map(|(_, subjects)| subjects)).len();
    let line = |(remark, subjects): &(String, Vec<String>)| match subjects.len() == everyone {
        true => one_line(&format!("{remark}.")),
        false => one_line(&format!("{remark} ({}).", listed(subjects))),
    };
    remarks.0.iter().map(line).collect()
}

/// The largest first.
fn moved(changes: &[Change], unit: Unit, with_bands: bool) -> Vec<String> {
    let mut moved: Vec<&Change> = changes.iter().filter(|change| change.has_moved()).collect();
    moved.sort_by(|a, b| b.ratio.value.ln().abs().total_cmp(&a.ratio.value.ln().abs()));
    let describe = |Change { pair, ratio: change }: &Change| {
        // Two builds that took turns give a change surer than their times, whose digits must show it.
        let [old, new] = [pair.old, pair.new].map(|figure| {
            let is_surer = change.half_width() < figure.half_width();
            unit.value(if is_surer { change.scaled(figure.value / change.value) } else { figure })
        });
        let signed = |ratio: f64| format!("{:+.0}%", (ratio - 1.0) * 100.0);
        let band = with_bands
            .then(|| format!(" (rerun band {} to {})", signed(change.lo), signed(change.hi)));
        one_line(&format!(
            "{}: {old} → {new}, {}{}",
            pair.label,
            signed(change.value),
            band.unwrap_or_default()
        ))
    };
    moved.into_iter().map(describe).collect()
}

fn agreement(what: &str, changes: &[Change], in_full: bool) -> Vec<String> {
    let pairs = Vec::from_iter(changes.iter().map(|change| change.pair.clone()));
    let Some(found) = Agreement::of(&pairs) else { return Vec::new() };
    let moved = || changes.iter().filter(|change| change.has_moved());
    let (larger, moved) =
        (moved().filter(|change| change.ratio.value > 1.0).count(), moved().count());
    let [up, down] = if what == "speedups" { ["larger", "smaller"] } else { ["slower", "faster"] };
    let [count, larger, smaller, same] =
        [found.count, larger, moved - larger, found.count - moved].map(|n| grouped(n as u64));
    let start = format!("Of {count} {what}: {larger} {up}, {smaller} {down}, {same} unchanged.");
    if !in_full || found.count < FEWEST_FOR_SHARES {
        return vec![start];
    }
    let ([old_width, new_width], most) =
        (found.half_widths.map(percent), percent(found.nine_in_ten));
    let [new_in_old, old_in_new] = [found.new_in_old, found.old_in_new].map(percent);
    vec![
        start,
        format!("  Inside the other run's band: {new_in_old} of the new, {old_in_new} of the old."),
        format!("  Median half-width: {old_width} old, {new_width} new."),
        format!("  Nine in ten changed by at most {most}."),
    ]
}
