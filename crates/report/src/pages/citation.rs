//! How a run is named when it is quoted.

use std::rc::Rc;

use countout_results::{Estimate, quantile};

use crate::document::Block;
use crate::format::latex::escape;
use crate::lists::{AddAll, ToList, list_of};
use crate::rows::{Source, Sources, StudyRun};
use crate::table::{Table, words};
use crate::units::reach;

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
    Block::Table(Table::new(caption, &Sources::from_iter([source]), rows.to_list()))
}

/// How a run went, in a few sentences.
pub(super) fn noise(run: &StudyRun<'_>) -> String {
    let settings = &run.file.settings;
    let timings =
        list_of(run.series.iter().flat_map(|series| &series.rows).flat_map(|row| &row.timing));
    let mut sentences = vec![format!("Rounds: {}.", settings.rounds)];
    sentences.add_all(settings.layouts.map(|count| match count {
        ..=1 => "All had one code layout, which the bands allow for.".into(),
        _ => format!("They took turns in {count} code layouts."),
    }));
    if let Some(share) = run.file.calm_share() {
        sentences.push(format!("The machine was calm in {:.0}% of the turns.", share * 100.0));
        let disturbed = timings.iter().filter(|timing| timing.is_disturbed).count();
        if disturbed > 0 {
            sentences.push(format!(
                "Points with too few of those, and so with wider bands: {disturbed}."
            ));
        }
    }
    let median = |end: fn(Estimate) -> f64| {
        quantile(&list_of(timings.iter().map(|timing| end(timing.time) / timing.time.value)), 0.5)
    };
    if let Some((lo, hi)) = median(|time| time.lo).zip(median(|time| time.hi)) {
        sentences.push(format!("The median band reaches {}.", reach(lo, hi)));
    }
    sentences.join(" ")
}
