//! Which contenders matter most, where the user names none.

use countout_study::Kind;

use super::SelectedSeries;
use crate::lists::{ToList, ascending, distinct};
use crate::rows::{Series, Value};

/// Every name: first the default solver or else the winner, what speedups are over, and their
/// strongest rivals.
pub(super) fn by_interest<'a>(entries: &[SelectedSeries<'a>]) -> Vec<&'a str> {
    let sizes = ascending(entries.iter().flat_map(|entry| &entry.values).map(|value| value.size()));
    let copies = |name| entries.iter().filter(|entry| entry.name() == name).count();
    let most_copies = entries.iter().map(|entry| copies(entry.name())).max().unwrap_or(1);
    let everywhere: Vec<&SelectedSeries<'a>> =
        entries.iter().filter(|entry| copies(entry.name()) == most_copies).to_list();

    let those = |test: fn(&Series<'_>) -> bool| everywhere.iter().filter(move |e| test(e.series));
    let fastest = |test, size: Option<u64>| {
        let timed = those(test).filter_map(|e| Some((e, e.series.at(size?)?.time()?)));
        timed.min_by(|a, b| a.1.value.total_cmp(&b.1.value)).map(|(entry, _)| entry)
    };
    let [any, is_baseline]: [fn(&Series<'_>) -> bool; 2] = [|_| true, |s| s.is(Kind::Baseline)];
    let largest = sizes.last().copied();
    let limit = entries.first().and_then(|e| e.series.max_n());
    let count_at = |&size: &u64| everywhere.iter().filter_map(|entry| entry.at(size)).count();
    let leader = those(|series| series.is_default()).next().or(fastest(any, largest));
    // One that only ties with the leader would come and go between runs.
    let winner = |size: Option<u64>| {
        let time = |entry: &SelectedSeries<'a>| Value::time_at(entry.series, size?);
        let ties = |entry| {
            let speedup = time(leader?)?.over(time(entry)?);
            Some(speedup.has_no_winner() || speedup.is_over_itself())
        };
        fastest(any, size).filter(|entry| ties(entry) != Some(true))
    };
    let by_interest = [
        leader,
        fastest(is_baseline, largest),
        those(|series| series.is_speedup_base()).next(),
        winner(largest),
        winner(limit.or(sizes.iter().copied().max_by_key(count_at))),
        fastest(is_baseline, limit),
    ];
    let by_interest =
        by_interest.into_iter().flatten().chain(those(|s| s.is(Kind::Fix))).chain(&everywhere);
    distinct(by_interest.copied().chain(entries).map(|entry| entry.name()))
}
