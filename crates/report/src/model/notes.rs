//! What a reader must be told beside the figures, in a chart and in a table alike.

use super::{Metric, Scope, Shown, Status, Track};
use crate::text::{distinct, listed};
use crate::units::grouped;

impl Shown<'_> {
    pub(crate) fn notes(&self) -> Vec<String> {
        let notes = [
            self.left_out(),
            self.baselines(),
            self.floor(),
            self.overhead(),
            self.memory(),
            self.steps(),
            self.skipped(),
            self.repeated_input(),
            self.verdicts(),
        ];
        notes.into_iter().flatten().collect()
    }

    fn labels_where(&self, applies: impl Fn(&Track<'_>) -> bool) -> Option<String> {
        let tracks = self.tracks.iter().filter(|track| applies(track));
        Some(listed(&distinct(tracks.map(|track| track.label.clone())))).filter(|s| !s.is_empty())
    }

    fn left_out(&self) -> Option<String> {
        if !self.absent.is_empty() {
            return Some(format!("There is no such figure for {}.", listed(&self.absent)));
        }
        let solvers = self.tracks.iter().filter(|track| !track.series.is_floor());
        let count = distinct(solvers.map(Track::name)).len();
        (count < self.available)
            .then(|| format!("This is {count} of {} contenders.", self.available))
    }

    /// Which baseline is the fastest where, if the speedup is over whichever is.
    fn baselines(&self) -> Option<String> {
        self.over.as_ref().filter(|over| over.starts_with("the fastest baseline"))?;
        let groups = distinct(self.tracks.iter().map(|t| (&t.origin, &t.series.workload.name)));
        let sentences = groups.iter().map(|&(origin, workload)| {
            let own = (self.tracks.iter())
                .filter(|track| track.origin == *origin && track.series.workload.name == *workload);
            let leaders = own.flat_map(|track| &track.values).filter_map(|value| value.over);
            let mut leaders = distinct(leaders.map(|(series, sample)| (sample.size, &series.name)));
            leaders.sort_unstable();
            let spans = leaders.chunk_by(|a, b| a.1 == b.1).map(|span| {
                let ends = distinct([span[0].0, span[span.len() - 1].0].map(grouped));
                format!("{} at {}", span[0].1, ends.join(" to "))
            });
            let place = match (groups.len(), &**origin) {
                (1, _) => String::new(),
                (_, "") => format!(" on {workload}"),
                _ => format!(" on {workload} ({origin})"),
            };
            format!("The baseline with the best time{place} is {}.", listed(&Vec::from_iter(spans)))
        });
        Some(sentences.collect::<Vec<String>>().join(" "))
    }

    fn floor(&self) -> Option<String> {
        let floors = || self.tracks.iter().filter(|track| track.series.is_floor());
        let work = &floors().next()?.series.contender?.summary;
        let values = floors().flat_map(|floor| &floor.values);
        let unreliable = values.filter(|value| value.sample.is_unreliable_floor);
        let doubt = match &distinct(unreliable.map(|value| grouped(value.size())))[..] {
            [] => String::new(),
            sizes => {
                format!(" Its time is unreliable at {} = {}.", self.size_name(), listed(sizes))
            }
        };
        Some(format!("The floor is {work}.{doubt}"))
    }

    fn overhead(&self) -> Option<String> {
        let is_over_it = self.values().any(|v| v.over.is_some_and(|(_, s)| s.is_mostly_overhead));
        let own = self.labels_where(|t| t.values.iter().any(|v| v.sample.is_mostly_overhead));
        let names = own.or(self.over.clone().filter(|_| is_over_it))?;
        let advice = match self.metric {
            Metric::Speedup => ": read its speedup as an order of magnitude",
            Metric::Time | Metric::PerElement => "",
            _ => return None,
        };
        Some(format!("The time of {names} is mostly the overhead of a call{advice}."))
    }

    fn memory(&self) -> Option<String> {
        if self.metric != Metric::Memory {
            return None;
        } else if self.scope == Scope::WholeProcess {
            return Some("Memory is the median run's peak resident size.".into());
        }
        let stack = self.labels_where(|t| t.values.iter().any(|v| v.sample.works_on_the_stack));
        let stack = stack
            .map(|names| format!(" At small N, the working memory of {names} is on the stack."));
        Some(format!(
            "Only the heap is counted, with the answer but not the input.{}",
            stack.unwrap_or_default()
        ))
    }

    fn steps(&self) -> Option<String> {
        let kinds = distinct(self.tracks.iter().filter_map(|track| track.series.step()));
        let each = kinds.iter().filter_map(|&kind| {
            Some(format!("{kind} for {}", self.labels_where(|t| t.series.step() == Some(kind))?))
        });
        (self.metric == Metric::Steps && kinds.len() > 1).then(|| {
            let each: Vec<String> = each.collect();
            format!("Steps are {}. Different kinds take different times.", each.join("; "))
        })
    }

    fn skipped(&self) -> Option<String> {
        let last = self.sizes().pop();
        let is_skipped =
            |v: &super::Value<'_>| v.sample.status == Status::Skipped && Some(v.size()) <= last;
        self.values().any(is_skipped).then(|| match self.first().is_own() {
            true => "Calls that would take too long, or too much memory, were skipped.".into(),
            false => "Calls over the time budget were skipped.".into(),
        })
    }

    fn repeated_input(&self) -> Option<String> {
        let workloads = self.workloads();
        let fixed: Vec<String> =
            workloads.iter().filter(|w| !w.random).map(|w| w.name.clone()).collect();
        let place =
            if workloads.len() > 1 { format!(" of {}", listed(&fixed)) } else { String::new() };
        (self.scope == Scope::InProcess && self.metric.is_timed() && !fixed.is_empty()).then(|| {
            format!(
                "Each size{place} is one repeated input, which flatters branchy code at small N."
            )
        })
    }

    fn verdicts(&self) -> Option<String> {
        let failures = self.tracks.iter().filter_map(|track| {
            let value =
                track.values.iter().find(|v| matches!(v.sample.status, Status::Failed(_)))?;
            let (verdict, place) = (value.sample.status.words(), self.place(value.size()));
            Some(format!("{}: {verdict} at {place}. ", track.full_label()))
        });
        (self.scope == Scope::WholeProcess).then(|| {
            String::from_iter(distinct(failures))
                + "Verdicts on time and memory are estimates for the machine that ran them."
        })
    }
}
