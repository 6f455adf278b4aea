//! What a reader must be told beside the figures, in a chart and in a table alike.

use std::collections::BTreeMap;

use countout_results::NoTime;

use super::{Quantity, Scope, SelectedFigures, SelectedSeries, Status};
use crate::text::{distinct, listed};
use crate::units::{Unit, grouped};

impl SelectedFigures<'_> {
    pub(crate) fn notes(&self) -> Vec<String> {
        let notes = [
            self.left_out(),
            self.baselines(),
            self.floor(),
            self.overhead(),
            self.memory(),
            self.steps(),
            self.skipped(),
            self.without_time(),
            self.untimed(),
            self.queries(),
            self.verdicts(),
        ];
        notes.into_iter().flatten().collect()
    }

    fn labels_where(&self, applies: impl Fn(&SelectedSeries<'_>) -> bool) -> Option<String> {
        let entries = self.entries.iter().filter(|entry| applies(entry));
        Some(listed(&distinct(entries.map(|entry| entry.label.clone())))).filter(|s| !s.is_empty())
    }

    fn left_out(&self) -> Option<String> {
        if !self.absent.is_empty() {
            return Some(format!("There is no such figure for {}.", listed(&self.absent)));
        }
        let solvers = self.entries.iter().filter(|entry| !entry.series.is_floor());
        let count = distinct(solvers.map(SelectedSeries::name)).len();
        (count < self.available)
            .then(|| format!("This is {count} of {} contenders.", self.available))
    }

    /// Which baseline is the fastest where, if the speedup is over whichever is.
    fn baselines(&self) -> Option<String> {
        self.is_over_the_fastest.then_some(())?;
        let groups = distinct(self.entries.iter().map(|t| (&t.origin, &t.series.workload.name)));
        let sentences = groups.iter().map(|&(origin, workload)| {
            let group = (self.entries.iter())
                .filter(|entry| entry.origin == *origin && entry.series.workload.name == *workload);
            let leaders = group.flat_map(|entry| &entry.values).map(|value| value.rival());
            let leaders: BTreeMap<u64, &str> =
                leaders.map(|time| (time.size(), time.name())).collect();
            let leaders = Vec::from_iter(leaders);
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
        let floors = || self.entries.iter().filter(|entry| entry.series.is_floor());
        let work = &floors().next()?.series.contender?.summary;
        let values = floors().flat_map(|floor| &floor.values);
        let unreliable = values.filter(|value| value.sample.is_unreliable_floor);
        let doubt = match &distinct(unreliable.map(|value| grouped(value.size())))[..] {
            [] => String::new(),
            sizes => {
                format!(
                    " Its time is unreliable at {} = {}.",
                    self.first().size_name(),
                    listed(sizes)
                )
            }
        };
        Some(format!("The floor is {work}.{doubt}"))
    }

    fn overhead(&self) -> Option<String> {
        let is_over_it = self.values().any(|v| v.rival().sample.is_mostly_overhead);
        let names = self.labels_where(|t| t.values.iter().any(|v| v.sample.is_mostly_overhead));
        let names = names.or(self.over.clone().filter(|_| is_over_it))?;
        let advice = match self.quantity {
            Quantity::Speedup => ": read its speedup as an order of magnitude",
            Quantity::Time | Quantity::PerElement | Quantity::Throughput => "",
            _ => return None,
        };
        Some(format!("The time of {names} is mostly the overhead of a call{advice}."))
    }

    fn memory(&self) -> Option<String> {
        if self.quantity != Quantity::Memory {
            return None;
        } else if self.scope == Scope::WholeProcess {
            let allowances = self.entries.iter().filter_map(|entry| entry.series.judged).map(|judged| {
                format!(
                    " The problem states {} MB, which by the judge's rules for {} leaves {} above idle.",
                    judged.limit.megabytes,
                    judged.wording.language,
                    Unit::Bytes.exact(judged.allowed.extra_bytes as f64)
                )
            });
            let start = "Memory is the median run's peak resident size minus idle, which is the peak of a program that does nothing.";
            return Some(String::from(start) + &distinct(allowances).concat());
        }
        let stack =
            self.labels_where(|t| t.values.iter().any(|v| v.series.works_on_the_stack(v.sample)));
        let stack = stack
            .map(|names| format!(" At small N, the working memory of {names} is on the stack."));
        Some(format!(
            "Only the heap is counted, with the answer but not the input.{}",
            stack.unwrap_or_default()
        ))
    }

    fn steps(&self) -> Option<String> {
        let kinds = distinct(self.entries.iter().filter_map(|entry| entry.series.step()));
        let each = kinds.iter().filter_map(|&kind| {
            Some(format!("{kind} for {}", self.labels_where(|t| t.series.step() == Some(kind))?))
        });
        (self.quantity == Quantity::Steps && kinds.len() > 1).then(|| {
            let each: Vec<String> = each.collect();
            format!("Steps are {}. Different kinds take different times.", each.join("; "))
        })
    }

    fn skipped(&self) -> Option<String> {
        let last = self.sizes().pop();
        let is_any = self.samples().any(|s| s.status == Status::Skipped && Some(s.size) <= last);
        let is_input = self.samples().any(|s| s.no_time == Some(NoTime::SlowInput));
        is_any.then(|| match self.first().limits.is_empty() {
            _ if is_input => {
                "Sizes were skipped where making the input, or a call, takes too long.".into()
            }
            true => "Calls that would take too long, or too much memory, were skipped.".into(),
            false => "Calls over the time budget were skipped.".into(),
        })
    }

    fn without_time(&self) -> Option<String> {
        let reasons = [
            (Status::UpperBound, "is too quick for the clock"),
            (Status::OptimizedAway, "was probably optimized away"),
            (Status::Slowing, "gets slower with every call"),
        ];
        let sentences = reasons.into_iter().filter_map(|(status, reason)| {
            let all = self.without_time.iter().filter(|(_, theirs)| *theirs == status);
            let names = distinct(all.map(|(name, _)| name.clone()));
            (!names.is_empty())
                .then(|| format!("No time is given where {} {reason}.", names.join(" or ")))
        });
        sentences.reduce(|first, next| first + " " + &next)
    }

    fn untimed(&self) -> Option<String> {
        let untimed = &self.first().run?.wording.untimed;
        (self.quantity.is_timed() && !untimed.is_empty()).then(|| untimed.clone())
    }

    fn queries(&self) -> Option<String> {
        let words = "Every query is drawn anew. The CPU may overlap them, so this is throughput, not latency.";
        (self.quantity.is_timed() && self.first().has_queries()).then(|| words.into())
    }

    fn verdicts(&self) -> Option<String> {
        let failures = self.entries.iter().filter_map(|entry| {
            let sample = entry.samples.iter().find(|s| matches!(s.status, Status::Failed(_)))?;
            let (verdict, place) = (sample.status.words(), entry.series.place(sample.size));
            Some(format!("{}: {verdict} at {place}. ", entry.full_label()))
        });
        (self.scope == Scope::WholeProcess).then(|| {
            String::from_iter(distinct(failures))
                + "Verdicts on time and memory are estimates for the machine that ran them."
        })
    }
}
