//! One figure in two runs, and the words for that.

use countout_results::{Estimate, quantile};

use crate::lists::sort_by_number;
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
    /// The new figure divided by the old.
    pub(super) ratio: Estimate,
}

impl Move {
    /// At each size at which both have a time.
    pub(super) fn of_times<'a>(old: &'a Series<'a>, new: &'a Series<'a>) -> Vec<Self> {
        let at = |before: Value<'a>| {
            let after = Value::time_at(new, before.size())?;
            let (label, ratio) = (old.id(before.size()), before.over(after).estimate);
            Some(Self { label, old: before.estimate, new: after.estimate, ratio })
        };
        Value::times(old).into_iter().filter_map(at).collect()
    }

    /// `None` if the two figures tie.
    pub(super) fn has_grown(&self) -> Option<bool> {
        if self.ratio.holds(1.0) { None } else { Some(self.ratio.value > 1.0) }
    }

    fn describe(&self, unit: Unit, with_band: bool) -> String {
        let Self { label, ratio, .. } = self;
        // Two builds that took turns give a change surer than their times, whose digits must show it.
        let [old, new] = [self.old, self.new].map(|figure| {
            let is_surer = ratio.half_width() < figure.half_width();
            unit.value(if is_surer { ratio.scaled(figure.value / ratio.value) } else { figure })
        });
        let signed = |ratio: f64| format!("{:+.0}%", (ratio - 1.0) * 100.0);
        let mut line = format!("{label}: {old} → {new}, {}", signed(ratio.value));
        if with_band {
            line += &format!(" (rerun band {} to {})", signed(ratio.lo), signed(ratio.hi));
        }
        one_line(&line)
    }
}

/// One line for each, the largest change first.
pub(super) fn describe(mut moves: Vec<&Move>, unit: Unit, with_bands: bool) -> Vec<String> {
    sort_by_number(&mut moves, |each| -each.ratio.value.ln().abs());
    moves.into_iter().map(|each| each.describe(unit, with_bands)).collect()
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
            percent(quantile(&Vec::from_iter(moves.iter().map(of)), place).unwrap_or(0.0))
        };
        lines.extend([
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
