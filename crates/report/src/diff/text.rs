//! What a comparison says in a terminal.

use countout_results::Footing;

use super::Comparison;
use super::comparison::Remarks;
use super::findings::{self, Rechecked, Standing};
use super::moves::{self, agreement};
use super::pairs::Pairs;
use super::sections::{self, Section};
use crate::lists::{AddAll, ToList, distinct};
use crate::rows::Dataset;
use crate::text::{listed, one_line};
use crate::units::Unit;

const TIMES: [&str; 3] = ["times", "slower", "faster"];
/// The notes say how far to trust the rest, so they are cut last.
const FEWEST_NOTES: usize = 6;

impl Comparison<'_> {
    /// Every time that changed, without the findings.
    pub fn text(&self) -> String {
        let mut all = self.changes(true);
        all.add_all([
            ("Notes", self.notes(true)),
            ("Summary", agreement(&self.fates.times, TIMES, false)),
        ]);
        sections::listed(&all, usize::MAX).join("\n")
    }

    /// The old runs' findings, and what moved. Without `all`, it fits two screens. `None` if the two
    /// share no point.
    #[cfg(feature = "commands")]
    pub fn describe(&self, all: bool) -> Option<String> {
        if !self.shares_a_point {
            return None;
        }
        let datasets = self.sides.each_ref().map(Dataset::of);
        let findings = findings::recheck(&Pairs::of(&datasets), &self.all_times().to_list());
        let mut lists = vec![
            ("Reversed", with_standing(&findings, Standing::Reversed, true)),
            ("Changed", with_standing(&findings, Standing::Changed, true)),
            ("Holding", with_standing(&findings, Standing::Holds, all)),
        ];
        if all {
            lists.push((
                "Not measured in the new run",
                with_standing(&findings, Standing::Unchecked, false),
            ));
        }
        lists.add_all(self.changes(all));
        let moved = self.speedups.iter().filter(|speedup| speedup.has_grown().is_some());
        lists.push((
            "Speedups that moved beyond their bands",
            moves::describe(moved.to_list(), Unit::Ratio, all),
        ));
        if all {
            lists.push(("Provenance that differs", self.remarks(&self.provenance)));
        }
        let totals = [
            agreement(&self.fates.times, TIMES, all),
            agreement(&self.speedups, ["speedups", "larger", "smaller"], all),
            agreement(&self.judged_times, ["judged times", "slower", "faster"], all),
        ];
        let closing = [("Notes", self.notes(all)), ("Summary", totals.concat())];

        let text = |most: usize| {
            let mut parts = vec![tally(&findings)];
            parts.add_all(sections::listed(&lists, most));
            parts.add_all(sections::listed(&closing, most.max(FEWEST_NOTES)));
            if !all {
                parts
                    .push("--all gives every finding, move and difference in provenance.\n".into());
            }
            parts.join("\n")
        };
        Some(if all { text(usize::MAX) } else { sections::fitted(&text) })
    }

    fn changes(&self, with_bands: bool) -> Vec<Section> {
        let those = |has_grown| {
            let moved = self.all_times().filter(|time| time.has_grown() == Some(has_grown));
            moves::describe(moved.to_list(), Unit::Time, with_bands)
        };
        let lost =
            self.fates.lost.iter().map(|lost| format!("{} {}", lost.label, lost.cause.words()));
        let counts = self.fates.counts.iter().filter(|count| count.has_moved()).map(|count| {
            let [old, new] = count.figures();
            format!("{}: {} {old} → {new}", count.label, count.kind.name())
        });
        vec![
            ("Not compared", lost.to_list()),
            ("Counts that changed", counts.to_list()),
            ("Slower", those(true)),
            ("Faster", those(false)),
        ]
    }

    fn notes(&self, all: bool) -> Vec<String> {
        let mut notes = [self.remarks(&self.runs), self.caveats()].concat();
        for (names, side) in self.alone.iter().zip(["old", "new"]) {
            let names = match names.len() {
                0 => continue,
                count if count > 3 && !all => format!("{} and {} more", names[0], count - 1),
                _ => listed(names),
            };
            notes.push(one_line(&format!("Only in the {side} run: {names}.")));
        }
        notes
    }

    /// What limits the comparison, in whole sentences.
    pub(super) fn caveats(&self) -> Vec<String> {
        let mut caveats = self.remarks(&self.notes);
        if self.all_times().any(|time| time.shift.footing == Footing::OneLayout) {
            caveats.push("Each build had one layout, so a change of a few percent may come from where its code lies.".into());
        }
        let unsure = self.new_runs().find_map(|run| run.settings.unsure_answers.as_ref());
        caveats.add_all(unsure.map(|place| {
            one_line(&format!(
                "The answers print differently {place}, so they could not be compared."
            ))
        }));
        if self.fates.added > 0 {
            caveats.push(format!(
                "New points, with nothing to be compared with: {}.",
                self.fates.added
            ));
        }
        caveats
    }

    /// Each names whom it is true of, unless that is everyone.
    fn remarks(&self, remarks: &Remarks) -> Vec<String> {
        let everyone = distinct(self.runs.0.iter().flat_map(|(_, subjects)| subjects)).len();
        let line = |(remark, subjects): &(String, Vec<String>)| {
            let whom = if subjects.len() == everyone {
                String::new()
            } else {
                format!(" ({})", listed(subjects))
            };
            one_line(&format!("{remark}{whom}."))
        };
        remarks.0.iter().map(line).to_list()
    }
}

fn with_standing(findings: &[Rechecked], standing: Standing, with_evidence: bool) -> Vec<String> {
    let item = |finding: &Rechecked| {
        let anchor = one_line(&finding.anchor);
        if with_evidence { format!("{anchor}\n  {}", one_line(&finding.evidence)) } else { anchor }
    };
    findings.iter().filter(|finding| finding.standing == standing).map(item).to_list()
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
