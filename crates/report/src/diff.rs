use countout_results::{Agreement, Diff, Pair, Run, Summary};

use crate::text::{listed, one_line};
use crate::units::{Unit, grouped, percent};

/// Says, as plain text, what differs between two sets of runs. `None` if they share no point.
pub fn describe_diff(old: &[Run], new: &[Run]) -> Option<String> {
    let (mut provenance, mut notes) = (Vec::<(String, Vec<String>)>::new(), Vec::new());
    let (mut times, mut speedups, mut shares_a_point) = (Vec::new(), Vec::new(), false);
    for (runs, others, side) in [(old, new, "old"), (new, old, "new")] {
        let alone =
            runs.iter().filter(|run| others.iter().all(|other| other.study.name != run.study.name));
        notes.extend(alone.map(|run| format!("{}: only in the {side} run.", run.study.name)));
    }
    for old in old {
        let study = &old.study.name;
        let Some(new) = new.iter().find(|new| new.study.name == *study) else { continue };
        let summaries = [Summary::new(old), Summary::new(new)];
        let diff = Diff::new(&summaries[0], &summaries[1]);
        shares_a_point |= summaries[0].all().count() > diff.only_old;
        for (label, old, new) in &diff.provenance {
            let change = format!("{label}: {old} → {new}");
            match provenance.iter_mut().find(|(known, _)| *known == change) {
                Some((_, studies)) => studies.push(study.clone()),
                None => provenance.push((change, vec![study.clone()])),
            }
        }
        for (summary, side) in summaries.iter().zip(["old", "new"]) {
            let causes = summary.doubts().into_iter().map(|doubt| doubt.cause);
            notes
                .extend(causes.map(|cause| format!("{study}: the {side} one comes from {cause}.")));
        }
        if diff.only_old + diff.only_new > 0 {
            let (old, new) = (diff.only_old, diff.only_new);
            notes.push(format!(
                "{study}: {old} points are only in the old run, {new} only in the new."
            ));
        }
        if diff.times.is_none() {
            notes.push(format!(
                "{study}: the machines differ, so speedups are compared and times are not."
            ));
        }
        times.extend(diff.times.into_iter().flatten());
        speedups.extend(diff.speedups);
    }

    let provenance =
        provenance.into_iter().map(|(change, studies)| format!("{change} ({})", listed(&studies)));
    let totals = [("times", &times), ("speedups", &speedups)];
    let sections = [
        ("Provenance that differs", provenance.collect()),
        ("Notes", notes),
        ("Times that moved beyond their bands", moved(&times, Unit::Time)),
        ("Speedups that moved beyond their bands", moved(&speedups, Unit::Ratio)),
        ("Summary", totals.into_iter().flat_map(|(what, pairs)| agreement(what, pairs)).collect()),
    ];
    let sections =
        sections.into_iter().filter(|(_, lines)| !lines.is_empty()).map(|(title, lines)| {
            lines
                .iter()
                .fold(format!("{title}:\n"), |text, line| text + "  " + &one_line(line) + "\n")
        });
    shares_a_point.then(|| sections.collect::<Vec<String>>().join("\n"))
}

fn moved(pairs: &[Pair], unit: Unit) -> Vec<String> {
    let describe = |Pair { label, old, new }: &Pair| {
        let change = (new.value / old.value - 1.0) * 100.0;
        format!("{label}: {} → {}, {change:+.0}%", unit.banded(*old), unit.banded(*new))
    };
    pairs.iter().filter(|pair| pair.moved()).map(describe).collect()
}

fn agreement(what: &str, pairs: &[Pair]) -> Vec<String> {
    let Some(found) = Agreement::of(pairs) else { return vec![format!("No {what} to compare.")] };
    let (moved, count) = (grouped(found.moved as u64), grouped(found.count as u64));
    let [old_width, new_width] = found.half_widths.map(percent);
    vec![
        format!(
            "{moved} of {count} {what} moved ({}).",
            percent(found.moved as f64 / found.count as f64)
        ),
        format!(
            "  Inside the other run's band: {} of the new, {} of the old.",
            percent(found.new_in_old),
            percent(found.old_in_new)
        ),
        format!("  Median half-width: {old_width} old, {new_width} new."),
        format!("  Nine in ten changed by at most {}.", percent(found.nine_in_ten)),
    ]
}
