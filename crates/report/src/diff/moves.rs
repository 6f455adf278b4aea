//! One figure in two runs, and the words for that.

use countout_results::{Estimate, Footing, Shift, quantile, sort_by_number};

use crate::lists::{AddAll, ToList, list_of};
use crate::rows::{Series, Value};
use crate::text::one_line;
use crate::units::{Unit, grouped, percent};

/// Quantiles of fewer figures say nothing.
const FEWEST_FOR_SHARES: usize = 20;

pub(super) struct Move {
    /// `study/workload/contender/size`, and the baseline for a speedup.
    pub(super) label: String,
    pub(super) old: Estimate,
    pub(super) new: Estimate,
    pub(super) shift: Shift,
    /// False if one is only a bound.
    pub(super) are_times: bool,
    /// False if only one is of a repeated input.
    pub(super) are_timed_alike: bool,
}

impl Move {
    /// Of two figures from separate runs.
    pub(super) fn apart(label: String, old: Estimate, new: Estimate) -> Self {
        let shift = Shift { ratio: old.speedup_over(new), footing: Footing::Firm };
        Self { label, old, new, shift, are_times: true, are_timed_alike: true }
    }

    /// At each size at which both have a time.
    pub(super) fn of_times<'a>(old: &'a Series<'a>, new: &'a Series<'a>) -> Vec<Self> {
        let at = |before: Value<'a>| {
            let after = Value::time_at(new, before.size())?;
            Some(Self::apart(old.id(before.size()), before.estimate, after.estimate))
        };
        Value::times(old).into_iter().filter_map(at).to_list()
    }

    /// `None` if the two figures tie.
    pub(super) fn has_grown(&self) -> Option<bool> {
        let ratio = self.shift.ratio;
        if ratio.holds(1.0) { None } else { Some(ratio.value > 1.0) }
    }

    /// The old figure and the new, with the digits that it takes to show their ratio.
    pub(super) fn figures(&self, unit: Unit) -> [String; 2] {
        [self.old, self.new].map(|figure| {
            let is_a_bound = !self.are_times && figure.hi == figure.value;
            format!("{}{}", if is_a_bound { "under " } else { "" }, unit.exact(figure.value))
        })
    }

    /// `+3.0%`, or with its band `+3.0% (rerun band +2.1% to +3.9%)`.
    pub(super) fn change(&self, with_band: bool) -> String {
        let Estimate { value, lo, hi } = self.shift.ratio;
        if !with_band || !self.are_times {
            return signed(value);
        }
        format!("{} (rerun band {} to {})", signed(value), signed(lo), signed(hi))
    }

    fn describe(&self, unit: Unit, with_band: bool) -> String {
        let [old, new] = self.figures(unit);
        one_line(&format!("{}: {old} → {new}, {}", self.label, self.change(with_band)))
    }
}

/// A ratio as a change in percent.
pub(super) fn signed(ratio: f64) -> String {
    let percent = (ratio - 1.0) * 100.0;
    let digits = usize::from(percent.abs() < 9.95);
    format!("{percent:+.digits$}%")
}

/// One line for each, the largest change first.
pub(super) fn describe(mut moves: Vec<&Move>, unit: Unit, with_bands: bool) -> Vec<String> {
    sort_by_number(&mut moves, |each| -each.shift.ratio.value.ln().abs());
    moves.into_iter().map(|each| each.describe(unit, with_bands)).to_list()
}

/// How well two runs agree on some figures. `up` and `down` are the words for a move.
pub(super) fn agreement(moves: &[Move], [what, up, down]: [&str; 3], in_full: bool) -> Vec<String> {
    if moves.is_empty() {
        return Vec::new();
    }
    let count = |test: &dyn Fn(&Move) -> bool| moves.iter().filter(|each| test(each)).count();
    let [larger, smaller, same] = [Some(true), Some(false), None]
        .map(|way| grouped(count(&|each| each.has_grown() == way) as u64));
    let all = grouped(moves.len() as u64);
    let mut lines =
        vec![format!("Of {all} {what}: {larger} {up}, {smaller} {down}, {same} unchanged.")];
    if in_full && moves.len() >= FEWEST_FOR_SHARES {
        let share = |test: &dyn Fn(&Move) -> bool| percent(count(test) as f64 / moves.len() as f64);
        let at = |place, of: fn(&Move) -> f64| {
            percent(quantile(&list_of(moves.iter().map(of)), place).unwrap_or(0.0))
        };
        lines.add_all([
            format!(
                "  Inside the other run's band: {} of the new, {} of the old.",
                share(&|each| each.old.holds(each.new.value)),
                share(&|each| each.new.holds(each.old.value))
            ),
            format!(
                "  Median half-width: {} old, {} new.",
                at(0.5, |each| each.old.half_width()),
                at(0.5, |each| each.new.half_width())
            ),
            format!("  Nine in ten changed by at most {}.", at(0.9, |each| each.old.gap(each.new))),
        ]);
    }
    lines
}
