//! The sources of one chart, table or page.

use std::rc::Rc;

use super::Source;
use crate::lists::{ToList, distinct};
use crate::text::listed;

/// Each has the name that it goes by there, unless its citation says as much.
#[derive(Default)]
pub(crate) struct Sources<'a>(pub(crate) Vec<(Option<String>, Rc<Source<'a>>)>);

impl<'a, 'b> FromIterator<&'b Rc<Source<'a>>> for Sources<'a> {
    fn from_iter<I: IntoIterator<Item = &'b Rc<Source<'a>>>>(sources: I) -> Self {
        Self(
            sources
                .into_iter()
                .map(|source| (Some(source.subject.into()), source.clone()))
                .to_list(),
        )
    }
}

impl Sources<'_> {
    pub(crate) fn citation(&self) -> String {
        self.described(|source| source.citation()).join("; and ")
    }

    /// A line or two, for under a table. What the runs share is said once.
    pub(crate) fn in_brief(&self) -> String {
        let parts: [fn(&Source<'_>) -> String; 5] = [
            |source| source.code(),
            |source| source.provenance.day().into(),
            |source| source.machine(),
            |source| source.system(),
            |source| source.toolchain_in_brief().into(),
        ];
        let parts =
            parts.map(|part| listed(&distinct(self.0.iter().map(|(_, source)| part(source)))));
        let label = self.0.iter().find_map(|(_, source)| source.label());
        let details = distinct(self.0.iter().flat_map(|(_, source)| source.build_details()));
        [&parts[..], &details].concat().join("; ")
            + &label.map(|label| format!("; {label}")).unwrap_or_default()
            + &self.unfit().map(|causes| format!("; {causes}, not for citing")).unwrap_or_default()
    }

    /// One line per source.
    pub(crate) fn footer(&self) -> Vec<String> {
        self.described(|source| source.footer())
    }

    /// What any of them comes from, if that makes it unfit to cite.
    pub(crate) fn unfit(&self) -> Option<String> {
        let doubts = self.0.iter().flat_map(|(_, source)| &source.doubts);
        let causes = distinct(doubts.map(|doubt| doubt.cause().to_owned()));
        if causes.is_empty() { None } else { Some(listed(&causes)) }
    }

    /// `different machines and commits`, if they are from such.
    pub(crate) fn difference(&self) -> Option<&'static str> {
        let (_, first) = self.0.first()?;
        let machines = self.0.iter().any(|(_, other)| !other.shares_machine_with(first));
        let revision = first.provenance.revision();
        let commits = self.0.iter().any(|(_, other)| other.provenance.revision() != revision);
        let methods = distinct(self.0.iter().filter_map(|(_, source)| source.method));
        match (machines, commits) {
            _ if methods.len() > 1 => Some("different methods, whose times cannot be compared"),
            (true, true) => Some("different machines and commits"),
            (true, false) => Some("different machines"),
            (false, true) => Some("different commits"),
            (false, false) => None,
        }
    }

    /// A sentence that says so, and which is which.
    pub(crate) fn mixing(&self) -> Option<String> {
        let which = self.described(|source| source.in_brief());
        Some(format!("These runs are of {} ({}).", self.difference()?, which.join("; ")))
    }

    /// Each different description once. If there are several, each starts with whose it is.
    fn described(&self, describe: fn(&Source<'_>) -> String) -> Vec<String> {
        let texts = distinct(self.0.iter().map(|(_, source)| describe(source)));
        if texts.len() == 1 {
            return texts;
        }
        let with_names = |text: &String| {
            let sharing = self.0.iter().filter(|(_, source)| describe(source) == *text);
            let names = listed(&distinct(sharing.filter_map(|(name, _)| name.clone())));
            if names.is_empty() { text.clone() } else { format!("{names}: {text}") }
        };
        texts.iter().map(with_names).to_list()
    }
}
