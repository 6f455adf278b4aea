//! How a run is named when it is quoted.

use countout_results::Provenance;

use crate::document::{Block, Table, spans, words};
use crate::format::latex::escape;

pub(super) fn source(provenance: &Provenance) -> String {
    let Provenance { build, machine, date, vector_path, .. } = provenance;
    let (version, revision) = (&build.version, provenance.revision());
    format!(
        "countout {version}, commit {revision}, run of {date} on {}, {vector_path} path, {}",
        machine.cpu, build.rustc
    )
}

/// It names no author or address, since a run file has neither.
pub(super) fn bibtex(provenance: &Provenance, subject: &str, source: &str) -> Block {
    let key: String = provenance.date.chars().filter(char::is_ascii_alphanumeric).collect();
    let year: String = provenance.date.chars().take_while(char::is_ascii_digit).collect();
    let text = format!(
        "@misc{{countout-{key},\n  key = {{countout}},\n  title = {{{{countout}} benchmark run: {}}},\n  \
         year = {{{year}}},\n  howpublished = {{{}}},\n  note = {{Seed {}. Repeat with: {}}}\n}}\n",
        escape(subject),
        escape(source),
        provenance.seed,
        escape(&provenance.command),
    );
    Block::Code { label: None, language: "bibtex", text }
}

pub(super) fn provenance_table(provenance: &Provenance) -> Block {
    Block::Table(Table {
        caption: "Where the figures come from.".into(),
        source: source(provenance),
        columns: vec![words("Item"), words("Value")],
        rows: provenance
            .fields()
            .into_iter()
            .map(|(label, value)| vec![spans![label], spans![value]])
            .collect(),
    })
}
