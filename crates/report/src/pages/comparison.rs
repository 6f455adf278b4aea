//! How a finding words one contender against another.

use countout_results::{Measured, Speedup};

use crate::document::{Line, code, spans};
use crate::units::{Unit, order_of_magnitude};

const LONG_CALL: &str = "; rests on a call of over a second, whose time is probably overestimated";

/// ` takes 12 µs (rerun band 11–13 µs)`.
pub(super) fn takes(measured: Measured<'_>) -> String {
    let caveat = match () {
        () if measured.leans_high() => LONG_CALL,
        () if measured.is_mostly_overhead() => "; mostly the overhead of a call",
        () => "",
    };
    let (value, band) = (Unit::Time.value(measured.time), Unit::Time.band(measured.time));
    format!(" takes {value} (rerun band {band}{caveat})")
}

/// `1.3× (rerun band 1.2–1.4×)`, with `between` after the figure.
pub(super) fn factor(speedup: Speedup<'_>, between: Line) -> Line {
    if speedup.is_order_of_magnitude() {
        let why = " (an order of magnitude only: the faster time is mostly the overhead of a call)";
        return spans![order_of_magnitude(speedup.ratio()), between, why];
    }
    let caveat = if speedup.rests_on_long_call() { LONG_CALL } else { "" };
    let band = format!(" (rerun band {}{caveat})", Unit::Ratio.band(speedup.ratio()));
    spans![Unit::Ratio.value(speedup.ratio()), between, band]
}

/// The verb and what follows it, for `speedup.of` as the subject. `role` introduces the other.
pub(super) fn compared(speedup: Speedup<'_>, role: &str) -> Line {
    let other = spans![role, code(speedup.over.name())];
    if speedup.is_tie() {
        let [own, others] =
            [speedup.of, speedup.over].map(|measured| Unit::Time.band(measured.time));
        let caveat = if speedup.rests_on_long_call() { LONG_CALL } else { "" };
        spans![" ties with ", other, format!(" (rerun bands {own} and {others}{caveat})")]
    } else if speedup.ratio().value > 1.0 && speedup.is_order_of_magnitude() {
        spans![" beats ", other, " by ", factor(speedup, Line::default())]
    } else if speedup.ratio().value > 1.0 {
        spans![" is ", factor(speedup, spans![" as fast as ", other])]
    } else {
        spans![" takes ", factor(speedup.over.over(speedup.of), spans![" as long as ", other])]
    }
}
