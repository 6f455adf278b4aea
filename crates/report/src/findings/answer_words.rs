//! The words for an answer. They leave out the study's name, which stands above them.

use super::Finding;
use crate::line::{Line, Span, code, spans};
use crate::lists::{ToList, distinct, list_of};
use crate::rows::{Relation, Value};
use crate::text::{OF_THOSE_MEASURED, listed};
use crate::units::Unit;

/// A sentence with more ranges than this only counts the points.
const MOST_RANGES: usize = 3;

/// Neighbouring sizes, on one or more workloads.
struct SizeRange<'a> {
    ends: [u64; 2],
    figures: Vec<Value<'a>>,
}

impl Finding<'_> {
    pub(super) fn wins(&self) -> Line {
        let names = Line::listed(self.winners.iter().map(|name| code(name).into()), "or");
        let among = if self.lacks_a_rival { OF_THOSE_MEASURED } else { "" };
        let rival = match distinct(self.figures.iter().map(|lead| lead.rival().name()))[..] {
            [only] => code(only).into(),
            _ if self.winners.len() > 1 => Line::from("the rest"),
            _ => "the next fastest".into(),
        };
        if self.figures.iter().any(|lead| lead.is_repeated()) {
            let lead = ", by more than the CPU can gain from meeting the same input again.";
            return spans![names, format!(" is the fastest{among} "), places(&self.figures), lead];
        }
        let clauses = match &ranges(&self.figures)[..] {
            many if many.len() > MOST_RANGES => {
                vec![spans![scattered(&self.figures), ", by ", factors(&self.figures)]]
            }
            few => few
                .iter()
                .map(|range| spans![range.words(), ", by ", factors(&range.figures)])
                .to_list(),
        };
        let marks = distinct(self.figures.iter().flat_map(|lead| lead.footnotes()).map(Span::Mark));
        let ending = if clauses.len() > 1 { ", each over " } else { " over " };
        spans![
            names,
            format!(" is the fastest{among} "),
            Line::join(clauses, ", and "),
            ending,
            rival,
            Line(marks),
            "."
        ]
    }

    pub(super) fn no_winner(&self) -> Line {
        let are_ties = self.figures.iter().all(|speedup| speedup.relation() == Relation::Tie);
        let start =
            if are_ties { "All tie " } else { "This run cannot tell which is the fastest " };
        let marks =
            distinct(self.figures.iter().flat_map(|speedup| speedup.footnotes()).map(Span::Mark));
        spans![start, places(&self.subjects), Line(marks), "."]
    }
}

fn places(figures: &[Value<'_>]) -> Line {
    match &ranges(figures)[..] {
        many if many.len() > MOST_RANGES => scattered(figures).into(),
        few => Line::listed(few.iter().map(SizeRange::words), "and"),
    }
}

/// The figures come by workload, and then by size.
fn ranges<'a>(figures: &[Value<'a>]) -> Vec<SizeRange<'a>> {
    let follows = |a: &Value<'a>, b: &Value<'a>| {
        let lies_between = |size| a.size() < size && size < b.size();
        a.workload() == b.workload() && !a.series.rows.iter().any(|row| lies_between(row.size))
    };
    let mut ranges: Vec<SizeRange<'a>> = Vec::new();
    for run in figures.chunk_by(follows) {
        let ends = [run[0].size(), run[run.len() - 1].size()];
        match ranges.iter_mut().find(|range| range.ends == ends) {
            Some(range) => range.figures.extend(run),
            None => ranges.push(SizeRange { ends, figures: run.into() }),
        }
    }
    ranges
}

impl SizeRange<'_> {
    /// `from 4 KiB to 1 MiB (in L1 and L2) on hit rate 0`.
    fn words(&self) -> Line {
        let series = self.figures[0].series;
        let levels = distinct(
            self.figures.iter().filter_map(|figure| Some(series.level(figure.size())?.name())),
        );
        let levels =
            if levels.is_empty() { String::new() } else { format!(" (in {})", listed(&levels)) };
        let names = distinct(self.figures.iter().map(|figure| figure.workload()));
        let workloads = series.outline.iter().flat_map(|outline| &outline.workloads);
        let stated = list_of(workloads.filter(|workload| !workload.is_build()));
        let in_group = stated.iter().filter(|workload| workload.group() == series.group()).count();
        let on = match names.len() {
            _ if stated.len() == 1 => Line::default(),
            count if count == in_group && count > 1 => {
                format!(" at every {}", series.group()).into()
            }
            _ => spans![" on ", Line::listed(names.iter().map(|name| code(name).into()), "and")],
        };
        spans![series.span(self.ends[0], self.ends[1]), levels, on]
    }
}

/// `at 9 points from N = 10 to 1,000`.
fn scattered(figures: &[Value<'_>]) -> String {
    let sizes = || figures.iter().map(|figure| figure.size());
    let span = figures[0].series.span(sizes().min().unwrap_or(0), sizes().max().unwrap_or(0));
    format!("at {} of the points {span}", figures.len())
}

/// `1.2× to 1.5×`, or one factor with its band.
fn factors(leads: &[Value<'_>]) -> String {
    let by_value = |a: &&Value<'_>, b: &&Value<'_>| a.estimate.value.total_cmp(&b.estimate.value);
    let [least, most] = [leads.iter().min_by(by_value), leads.iter().max_by(by_value)]
        .map(|lead| lead.unwrap_or(&leads[0]));
    if leads.len() == 1 && !most.is_order_of_magnitude() {
        format!("{} (rerun band {})", most.factor(), Unit::Ratio.band(most.estimate))
    } else {
        distinct([least.factor(), most.factor()]).join(" to ")
    }
}
