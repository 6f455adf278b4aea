//! How a run is named when it is quoted.

use std::rc::Rc;

use countout_results::Summary;

use crate::document::{Block, Table, words};
use crate::format::latex::escape;
use crate::model::{Source, Sources};
use crate::units::percent;

/// It names no author or address, since a run file has neither.
pub(super) fn bibtex(source: &Source<'_>, subject: &str) -> Block {
    let provenance = source.provenance;
    let key: String = provenance.date.chars().filter(char::is_ascii_alphanumeric).collect();
    let year: String = provenance.date.chars().take_while(char::is_ascii_digit).collect();
    let text = format!(
        "@misc{{countout-{key},\n  key = {{countout}},\n  title = {{{{countout}} benchmark run: {}}},\n  \
         year = {{{year}}},\n  howpublished = {{{}}},\n  note = {{Seed {}. Repeat with: {}}}\n}}\n",
        escape(subject),
        escape(&source.citation()),
        provenance.seed,
        escape(&provenance.command),
    );
    Block::Code { label: None, language: "bibtex".into(), text }
}

pub(super) fn provenance_table(source: &Rc<Source<'_>>) -> Block {
    let rows = source
        .fields()
        .into_iter()
        .map(|(item, value)| vec![words("Item", item), words("Value", value)]);
    let caption = vec!["Where the figures come from".into()];
    Block::Table(Table::new(caption, &Sources::from_iter([source]), rows.collect()))
}

pub(super) fn noise(summary: &Summary<'_>) -> String {
    let rounds = format!("Rounds: {}.", summary.run.settings.rounds);
    let bands = summary
        .median_half_width()
        .map(|width| format!(" The median band is ±{}.", percent(width)));
    let floor = summary.noise().map(|noise| {
        format!(
            " Noise floor: {}, measured under two names at {} {}, differs from itself by {} at the median, \
             and by at most {} nine times in ten.",
            noise.contender,
            noise.pairs,
            if noise.pairs == 1 { "size" } else { "sizes" },
            percent(noise.median),
            percent(noise.nine_in_ten),
        )
    });
    let tick =
        summary.run.settings.tick_ns.map(|ns| format!(" The clock's smallest step is {ns} ns."));
    let layouts = summary.run.settings.layouts.map(|count| {
        let layouts = if count > 1 {
            format!("They took turns in {count} code layouts")
        } else {
            "All had one code layout".into()
        };
        let allowance = percent(summary.run.allowance() - 1.0);
        format!(
            " {layouts}, and every band allows {allowance} or more for a rebuild and for drift."
        )
    });
    let mut all = summary.run.points.iter().flat_map(|point| &point.rounds);
    let busy = match all.any(|round| !round.cpu_ns.is_empty()) || tick.is_none() {
        true => "",
        false => {
            " This system does not tell waiting from preemption, so a busy machine shows only as noise."
        }
    };
    rounds
        + &layouts.unwrap_or_default()
        + busy
        + &tick.unwrap_or_default()
        + &bands.unwrap_or_default()
        + &floor.unwrap_or_default()
}
