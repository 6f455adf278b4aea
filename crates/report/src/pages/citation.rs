//! How a run is named when it is quoted.

use std::rc::Rc;

use countout_results::Run;

use crate::document::Block;
use crate::format::latex::escape;
use crate::rows::{Source, Sources};
use crate::table::{Table, words};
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

/// How a run went, in a few sentences.
pub(super) fn noise(run: &Run) -> String {
    let settings = &run.settings;
    let mut sentences = vec![format!("Rounds: {}.", settings.rounds)];
    sentences.extend(settings.layouts.map(|count| match count {
        ..=1 => "All had one code layout, which the bands allow for.".into(),
        _ => format!("They took turns in {count} code layouts."),
    }));
    if let Some(share) = run.calm_share() {
        sentences.push(format!("The machine was calm in {:.0}% of the turns.", share * 100.0));
        let disturbed = run.timings().iter().flatten().filter(|timing| timing.is_disturbed).count();
        if disturbed > 0 {
            sentences.push(format!(
                "Points with too few of those, and so with wider bands: {disturbed}."
            ));
        }
    }
    if let Some(width) = run.median_half_width() {
        sentences.push(format!("The median band is ±{}.", percent(width)));
    }
    sentences.join(" ")
}
