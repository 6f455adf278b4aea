//! What a reader must be told beside the figures, in a chart and in a table alike.

use countout_results::NoTime;

use super::{SelectedFigures, SelectedSeries};
use crate::lists::{ToList, distinct, list_of};
use crate::rows::{Quantity, Scope, Status};
use crate::text::{IDLE, listed};
use crate::units::{Unit, grouped};

impl SelectedFigures<'_> {
    pub(crate) fn notes(&self) -> Vec<String> {
        let notes = [
            self.left_out(),
            self.elements(),
            self.baselines(),
            self.floor(),
            self.overhead(),
            self.memory(),
            self.steps(),
            self.executed(),
            self.skipped(),
            self.without_time(),
            self.untimed(),
            self.queries(),
            self.verdicts(),
        ];
        notes.into_iter().flatten().to_list()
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
        if count >= self.available {
            return None;
        }
        Some(format!("This is {count} of {} contenders.", self.available))
    }

    /// What each workload's figures are per, where those of a table differ in that.
    fn elements(&self) -> Option<String> {
        let kinds = distinct(self.entries.iter().map(|entry| self.per(entry.series)));
        let cases = |kind| {
            let those = self.entries.iter().filter(|entry| self.per(entry.series) == kind);
            format!(
                "per {kind} on {}",
                listed(&distinct(those.map(|entry| entry.series.case().plain())))
            )
        };
        kinds.get(1)?;
        Some(format!("Figures are {}.", list_of(kinds.iter().copied().map(cases)).join("; ")))
    }

    /// Which baseline is the fastest where, if the speedup is over whichever is.
    fn baselines(&self) -> Option<String> {
        if !self.is_over_the_fastest {
            return None;
        }
        let groups = distinct(self.entries.iter().map(|e| (&e.origin, &e.series.workload.name)));
        let mut sentences = Vec::new();
        for &(origin, workload) in &groups {
            let place = match (groups.len(), &**origin) {
                (1, _) => String::new(),
                (_, "") => format!(" on {workload}"),
                _ => format!(" on {workload} ({origin})"),
            };
            let group = self.part(|e| e.origin == *origin && e.series.workload.name == *workload);
            sentences.push(format!(
                "The baseline with the best time{place} is {}.",
                group.leading_baselines()
            ));
        }
        Some(sentences.join(" "))
    }

    /// `queue at 10 to 500 and fenwick at 1,000`.
    fn leading_baselines(&self) -> String {
        let leader = |size| Some(self.entries.iter().find_map(|entry| entry.at(size))?.rival());
        let leaders = list_of(self.sizes().into_iter().filter_map(leader));
        let spans = leaders.chunk_by(|a, b| a.name() == b.name()).map(|span| {
            let ends = distinct([span[0].size(), span[span.len() - 1].size()].map(grouped));
            format!("{} at {}", span[0].name(), ends.join(" to "))
        });
        listed(&list_of(spans))
    }

    fn floor(&self) -> Option<String> {
        let floors = || self.entries.iter().filter(|entry| entry.series.is_floor());
        let work = &floors().next()?.series.contender?.summary;
        let values = floors().flat_map(|floor| &floor.values);
        let unreliable = values.filter(|value| value.row.is_unreliable_floor);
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
        let is_over_it = self.values().any(|v| v.rival().row.is_mostly_overhead);
        let names = self.labels_where(|t| t.values.iter().any(|v| v.row.is_mostly_overhead));
        let names = match names {
            None if is_over_it => self.over.clone()?,
            names => names?,
        };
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
                    judged.language_in_prose(),
                    Unit::Bytes.exact(judged.allowed.extra_bytes as f64)
                )
            });
            return Some(format!(
                "Memory is the median run's peak resident size, less idle. {IDLE}{}",
                distinct(allowances).concat()
            ));
        }
        let stack =
            self.labels_where(|t| t.values.iter().any(|v| v.series.works_on_the_stack(v.row)));
        let stack = stack
            .map(|names| format!(" At small N, the working memory of {names} is on the stack."));
        Some(format!(
            "Only the heap is counted, with the answer but not the input.{}",
            stack.unwrap_or_default()
        ))
    }

    fn steps(&self) -> Option<String> {
        let kinds = distinct(self.entries.iter().filter_map(|entry| entry.series.step()));
        if self.quantity != Quantity::Steps || kinds.len() < 2 {
            return None;
        }
        let each = kinds.iter().filter_map(|&kind| {
            Some(format!("{kind} for {}", self.labels_where(|t| t.series.step() == Some(kind))?))
        });
        Some(format!(
            "Steps are {}. Different kinds take different times.",
            list_of(each).join("; ")
        ))
    }

    fn executed(&self) -> Option<String> {
        match self.quantity {
            Quantity::Instructions | Quantity::Branches => {
                Some("The counts are valgrind's. Instructions differ in what they cost.".into())
            }
            Quantity::Mispredictions => Some(
                "They are those of valgrind's simple predictor, and a real CPU may guess better."
                    .into(),
            ),
            _ => None,
        }
    }

    fn skipped(&self) -> Option<String> {
        let last = self.sizes().pop();
        let is_any = self.rows().any(|s| s.status == Status::Skipped && Some(s.size) <= last);
        let is_input = self.rows().any(|s| s.no_time == Some(NoTime::SlowInput));
        if !is_any {
            None
        } else if is_input {
            Some("Sizes were skipped where making the input, or a call, takes too long.".into())
        } else {
            Some("Calls that would take too long, or too much memory, were skipped.".into())
        }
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
            if names.is_empty() {
                return None;
            }
            Some(format!("No time is given where {} {reason}.", names.join(" or ")))
        });
        sentences.reduce(|first, next| first + " " + &next)
    }

    fn untimed(&self) -> Option<String> {
        let mut studies = self.entries.iter().filter_map(|entry| entry.series.outline);
        let applies = self.quantity.is_timed() && studies.any(|study| study.keeps_answers);
        if applies { Some("Dropping the answers is not timed.".into()) } else { None }
    }

    fn queries(&self) -> Option<String> {
        let words = "Every query is drawn anew. The CPU may overlap them, so this is throughput, not latency.";
        let has_queries = self.entries.iter().any(|entry| entry.series.has_queries());
        if self.quantity.is_timed() && has_queries { Some(words.into()) } else { None }
    }

    fn verdicts(&self) -> Option<String> {
        if self.scope != Scope::WholeProcess {
            return None;
        }
        let failures = self.entries.iter().filter_map(|entry| {
            let row = entry.rows.iter().find(|s| matches!(s.status, Status::Failed(_)))?;
            let verdict = row.status.words();
            let place = entry.series.place(row.size);
            Some(format!("{}: {verdict} at {place}. ", entry.full_label()))
        });
        let caution = "Verdicts on time and memory are estimates for the machine that ran them.";
        Some(String::from_iter(distinct(failures)) + caution)
    }
}
