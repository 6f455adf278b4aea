//! A comparison in short, for a pull request and for the top of a report.

use countout_results::{Gate, Ruling, sort_by_number};

use super::Comparison;
use super::moves::signed;
use crate::document::{Block, paragraph};
use crate::format::markdown;
use crate::line::{code, spans, strong};
use crate::lists::{AddAll, ToList, list_of};
use crate::rows::{Dataset, Sources};
use crate::table::{Table, figure, words};
use crate::text::capitalized;
use crate::units::{Unit, grouped};

const MOST_ROWS: usize = 15;

/// One row of the table.
struct Item<'a> {
    label: &'a str,
    what: &'a str,
    figures: [String; 2],
    change: String,
    ruling: Ruling,
    /// How far it moved.
    weight: f64,
}

impl Comparison<'_> {
    /// The verdict, what moved, and the source.
    pub fn markdown(&self, gate: &Gate) -> String {
        markdown::quoted(&self.summary(gate, MOST_ROWS))
    }

    /// What fails the gate comes first, then the largest changes.
    pub(crate) fn summary(&self, gate: &Gate, most_rows: usize) -> Vec<Block> {
        let mut items = self.items(gate);
        sort_by_number(&mut items, |item| -item.weight);
        sort_by_number(&mut items, |item| -f64::from(item.ruling as u8));

        let datasets = self.sides.each_ref().map(Dataset::of);
        let mut sources = Sources::default();
        for (dataset, name) in datasets.iter().zip(["before", "after"]) {
            let runs = dataset.studies.iter().map(|run| &run.source);
            let all = runs.chain(dataset.programs.iter().map(|run| &run.source));
            sources.0.add_all(all.map(|source| (Some(name.into()), source.clone())));
        }
        let mut caption = vec!["What moved".into()];
        if items.len() > most_rows {
            caption
                .push(format!("These are {most_rows} of {} changes.", grouped(items.len() as u64)));
        }
        let rows = items.iter().take(most_rows).map(|item| {
            let verdict = match item.ruling {
                Ruling::Passed => None,
                Ruling::Undecided => Some(strong("cannot tell")),
                Ruling::Failed => Some(strong("fails")),
            };
            vec![
                words("Point", code(item.label)),
                words("Figure", item.what),
                figure("Before", &*item.figures[0]),
                figure("After", &*item.figures[1]),
                words("Change", &*item.change),
                words("Gate", verdict),
            ]
        });
        let mut table = Table::new(caption, &sources, rows.to_list()).without_empty_columns();
        // That the commits differ is no caveat here.
        table.notes.retain(|note| Some(note) != sources.mixing().as_ref());

        let mut blocks = list_of(self.verdict(gate).map(|sentence| paragraph(strong(&sentence))));
        blocks.push(paragraph(self.totals()));
        blocks.add_all(table.block());
        blocks.add_all(self.caveats().into_iter().map(paragraph));
        blocks.push(paragraph(spans![format!("Source: {}.", sources.footer().join("; "))]));
        blocks
    }

    fn verdict(&self, gate: &Gate) -> Option<String> {
        if !gate.is_set() {
            return None;
        } else if self.new_runs().any(|run| run.settings.interrupted) {
            return Some("No verdict: the run was interrupted.".into());
        }
        Some(
            self.decide(gate)
                .map_or_else(|cause| format!("No verdict: {cause}."), |decision| decision.sentence),
        )
    }

    fn totals(&self) -> String {
        let count = |way| self.all_times().filter(|time| time.has_grown() == way).count();
        let [slower, faster, same] = [Some(true), Some(false), None].map(count);
        let mut text =
            format!("Times: {slower} slower, {faster} faster, {same} with no clear change.");
        if !self.fates.counts.is_empty() {
            let moved = self.fates.counts.iter().filter(|count| count.has_moved()).count();
            text += &format!(" Exact counts: {moved} changed.");
        }
        text
    }

    fn items(&self, gate: &Gate) -> Vec<Item<'_>> {
        let failed_if = |fails| if fails { Ruling::Failed } else { Ruling::Passed };
        let mut items = Vec::new();
        for lost in &self.fates.lost {
            let change = capitalized(&lost.cause.words());
            let ruling = failed_if(lost.fails(gate));
            let figures = Default::default();
            items.push(Item { label: &lost.label, what: "", figures, change, ruling, weight: 0.0 });
        }
        for time in self.all_times() {
            let ruling = time.ruling(gate);
            let weight = time.shift.ratio.value.ln().abs();
            if time.has_grown().is_some() || ruling != Ruling::Passed {
                let figures = time.figures(Unit::Time);
                let change = time.change(true);
                items.push(Item {
                    label: &time.label,
                    what: "time",
                    figures,
                    change,
                    ruling,
                    weight,
                });
            }
        }
        for count in self.fates.counts.iter().filter(|count| count.has_moved()) {
            let ratio = count.new / count.old;
            items.push(Item {
                label: &count.label,
                what: count.kind.name(),
                figures: count.figures(),
                change: if count.old > 0.0 { signed(ratio) } else { String::new() },
                ruling: failed_if(count.fails(gate)),
                weight: ratio.ln().abs(),
            });
        }
        items
    }
}
