//! One figure of one series, with its band and its caveats.

use countout_results::{Estimate, LEARNED_NS, Method};
use countout_study::Outcome;

use super::{Quantity, Row, Series, Status};
use crate::line::{Amount, Footnote, Line, Span, spans};
use crate::lists::{ToList, list_of};
use crate::units::{Unit, order_of_magnitude};

/// A band that includes 1 is a tie only if it reaches no further than this factor to either side.
const WIDEST_TIE: f64 = 1.15;

#[derive(Clone, Copy)]
pub(crate) struct Value<'a> {
    pub(crate) series: &'a Series<'a>,
    pub(crate) row: &'a Row,
    pub(crate) estimate: Estimate,
    quantity: Quantity,
    /// What a speedup is over.
    over: Option<(&'a Series<'a>, &'a Row)>,
}

/// How a time stands to another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Relation {
    /// They differ by little, if at all.
    Tie,
    /// Either may be well ahead.
    Unclear,
    Faster,
    Slower,
}

impl Relation {
    pub(crate) fn of(speedup: Estimate) -> Self {
        if speedup.lo > 1.0 {
            Self::Faster
        } else if speedup.hi < 1.0 {
            Self::Slower
        } else if speedup.hi <= WIDEST_TIE && speedup.lo >= 1.0 / WIDEST_TIE {
            Self::Tie
        } else {
            Self::Unclear
        }
    }
}

impl<'a> Value<'a> {
    /// A speedup starts as the time, to be taken [`over`](Self::over) another.
    pub(crate) fn of(quantity: Quantity, series: &'a Series<'a>, row: &'a Row) -> Option<Self> {
        let estimate = match quantity {
            Quantity::Time | Quantity::Speedup => row.time()?,
            Quantity::PerElement => row.time()?.scaled(1.0 / row.handled?),
            Quantity::Throughput => {
                let count = row.handled? * 1e9;
                let ns = row.time()?;
                Estimate { value: count / ns.value, lo: count / ns.hi, hi: count / ns.lo }
            }
            Quantity::Memory => Estimate::exact(row.memory? as f64),
            Quantity::Allocations => Estimate::exact(row.allocations?),
            Quantity::Steps => Estimate::exact(row.steps?),
            Quantity::Instructions => Estimate::exact(row.executed?.instructions),
            Quantity::Branches => Estimate::exact(row.executed?.branches),
            Quantity::Mispredictions => Estimate::exact(row.executed?.mispredictions),
        };
        Some(Self { series, row, estimate, quantity, over: None })
    }

    pub(crate) fn time_at(series: &'a Series<'a>, size: u64) -> Option<Self> {
        Self::of(Quantity::Time, series, series.at(size)?)
    }

    /// Smallest size first.
    pub(crate) fn times(series: &'a Series<'a>) -> Vec<Self> {
        series.rows.iter().filter_map(|row| Self::of(Quantity::Time, series, row)).to_list()
    }

    /// The speedup of this time over another.
    pub(crate) fn over(self, other: Self) -> Self {
        let shift = self.series.shift(self.row, other.series, other.row);
        let estimate = match (shift, &self.row.timing, &other.row.timing) {
            (Some(shift), ..) => shift.ratio,
            (_, Some(ours), Some(theirs)) if !std::ptr::eq(ours, theirs) => {
                ours.speedup_over(theirs)
            }
            _ => Estimate::exact(1.0),
        };
        let over = Some((other.series, other.row));
        Self { estimate, quantity: Quantity::Speedup, over, ..self }
    }

    /// Whether this time is shorter, and no tie.
    pub(crate) fn beats(self, other: Self) -> bool {
        self.over(other).estimate.lo > 1.0
    }

    pub(crate) fn time(self) -> Self {
        Self::of(Quantity::Time, self.series, self.row).unwrap_or(self)
    }

    /// Another figure of the same point.
    pub(crate) fn other(self, quantity: Quantity) -> Option<Self> {
        Self::of(quantity, self.series, self.row)
    }

    pub(crate) fn unit(self) -> Unit {
        self.series.unit(self.quantity)
    }

    /// The time that a speedup is over.
    pub(crate) fn baseline(self) -> Option<Self> {
        self.over.and_then(|(series, row)| Self::of(Quantity::Time, series, row))
    }

    /// The other side of a speedup.
    pub(crate) fn rival(self) -> Self {
        self.baseline().unwrap_or(self)
    }

    pub(crate) fn inverse(self) -> Self {
        self.rival().over(self)
    }

    pub(crate) fn name(self) -> &'a str {
        &self.series.name
    }

    pub(crate) fn workload(self) -> &'a str {
        &self.series.workload.name
    }

    pub(crate) fn size(self) -> u64 {
        self.row.size
    }

    /// Whether it is a speedup over itself, which is exactly 1.
    pub(crate) fn is_over_itself(self) -> bool {
        self.over.is_some_and(|(_, theirs)| std::ptr::eq(self.row, theirs))
    }

    /// What must be said with it. An order of magnitude needs no finer caveat.
    pub(crate) fn footnotes(self) -> Vec<Footnote> {
        let is_timed = self.quantity.is_timed() && !self.is_over_itself();
        let either =
            |test: fn(&Row) -> bool| is_timed && (test(self.row) || test(self.rival().row));
        let mut footnotes = Vec::new();
        if self.is_order_of_magnitude() && !self.has_no_winner() {
            footnotes.push(Footnote::OrderOfMagnitude);
        } else {
            if either(|row| row.is_long_call) {
                footnotes.push(Footnote::LongCall);
            }
            if either(|row| row.has_page_faults()) {
                footnotes.push(Footnote::PageFaults);
            }
        }
        if either(|row| row.is_repeated) {
            footnotes.push(Footnote::Repeated);
        }
        footnotes
    }

    pub(crate) fn marks(self) -> Line {
        Line(self.footnotes().into_iter().map(Span::Mark).to_list())
    }

    /// As a CSV has it.
    pub(crate) fn caveat(self) -> String {
        let mut words = list_of(self.footnotes().into_iter().map(Footnote::keyword));
        if self.row.is_unreliable_floor {
            words.insert(0, "unreliable");
        }
        if self.series.source.method == Some(Method::BestSample) && self.quantity.is_timed() {
            words.push("best-sample");
        }
        words.join(" ")
    }

    /// Whether it rests on a repeated input, and so may decide nothing.
    pub(crate) fn is_repeated(self) -> bool {
        self.repeats().contains(&true)
    }

    /// Whether its own input was repeated, and whether its rival's was. Two runs' figures compare
    /// only if they agree in that.
    pub(crate) fn repeats(self) -> [bool; 2] {
        [self.row.is_repeated, self.rival().row.is_repeated]
    }

    /// Whether it is a speedup whose winner may owe that to an input which the CPU has learned. A
    /// call that is mostly overhead has nothing to learn.
    pub(crate) fn may_be_learned(self) -> bool {
        let win = if self.estimate.value < 1.0 { self.inverse() } else { self };
        let lead_ns = win.rival().estimate.lo - win.time().estimate.hi;
        win.row.is_repeated && !win.row.is_mostly_overhead && lead_ns < LEARNED_NS
    }

    /// Whether it is a speedup with one side that is mostly the overhead of a call.
    pub(crate) fn is_order_of_magnitude(self) -> bool {
        self.row.is_mostly_overhead != self.rival().row.is_mostly_overhead
    }

    /// Whether it is a speedup whose band includes 1: a tie, or one that is unclear.
    pub(crate) fn has_no_winner(self) -> bool {
        self.over.is_some() && !self.is_over_itself() && self.estimate.holds(1.0)
    }

    /// Of a speedup.
    pub(crate) fn relation(self) -> Relation {
        Relation::of(self.estimate)
    }

    /// What stands for a speedup that has no winner.
    pub(crate) fn draw_words(self) -> &'static str {
        if self.relation() == Relation::Tie { "a tie" } else { "cannot tell" }
    }

    /// Whether the other side of a speedup may be the faster, by more than in a tie.
    pub(crate) fn may_lose(self) -> bool {
        self.estimate.lo < 1.0 / WIDEST_TIE
    }

    /// A speedup without its band: `3.2×`, or `over 10⁶×`.
    pub(crate) fn factor(self) -> String {
        if self.is_order_of_magnitude() {
            order_of_magnitude(self.estimate)
        } else {
            Unit::Ratio.value(self.estimate)
        }
    }

    /// A speedup as a clause without its band or its rival: `is 3.2× as fast as`.
    pub(crate) fn in_brief(self) -> (&'static str, String) {
        match self.relation() {
            Relation::Tie => ("ties", "with".into()),
            Relation::Unclear => ("may be", "faster or slower than".into()),
            Relation::Faster => ("is", format!("{} as fast as", self.factor())),
            Relation::Slower => ("takes", format!("{} as long as", self.inverse().factor())),
        }
    }

    /// The figure as a table or a chart shows it, with its marks.
    pub(crate) fn cell(self, with_band: bool) -> Line {
        let status = self.row.status;
        let unit = self.unit();
        let figure = Amount::new(self.estimate, unit, with_band);
        let figure = if self.has_no_winner() {
            figure.in_words(self.draw_words().into())
        } else if self.is_order_of_magnitude() {
            figure.in_words(self.factor())
        } else {
            figure
        };
        let remark = match (status, self.quantity) {
            (Status::Measured, _) if self.row.is_unreliable_floor => Some("unreliable"),
            (Status::Measured, _) => None,
            (Status::Failed(Outcome::MemoryLimit), Quantity::Memory) => Some("over the limit"),
            _ => Some(status.words()),
        };
        spans![figure, self.marks(), remark.map(|words| format!(", {words}"))]
    }
}
