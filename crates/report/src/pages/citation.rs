//! How a run is named when it is quoted.

use std::rc::Rc;

use crate::document::{Block, Table, spans, words};
use crate::format::latex::escape;
use crate::model::{Source, Sources};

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
    Block::Code { label: None, language: "bibtex", text }
}

pub(super) fn provenance_table(source: &Rc<Source<'_>>) -> Block {
    let rows = source.fields().into_iter().map(|(label, value)| vec![spans![label], spans![value]]);
    Block::Table(Table::new(
        "Where the figures come from.".into(),
        &Sources::from_iter([source]),
        vec![words("Item"), words("Value")],
        rows.collect(),
    ))
}
