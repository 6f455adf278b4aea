//! From a point's samples to the few places where its time goes.

use std::ops::Range;

use anyhow::{Result, ensure};
use countout_results::{HotLine, HotSpot, sort_by_number};

use super::disassembly::{Binary, Instruction};
use super::sampling::sample;
use super::tools::Tooling;
use crate::worker::TurnTask;

/// With their headings, these fit on a screen.
const LINES_BY_RANK: [usize; 3] = [18, 7, 5];
/// A place with a smaller share is left out, unless it is the hottest.
const LEAST_SHARE: f64 = 0.05;
/// The loop that calls a contender, and that is compiled with it.
const TIMING_LOOP: &str = "countout_bench::builder::closure";

/// Finds the hot spots of one executable's points.
pub(crate) struct Explorer<'a> {
    tooling: &'a Tooling<'a>,
    binary: Binary,
}

impl<'a> Explorer<'a> {
    pub(crate) fn new(tooling: &'a Tooling<'a>) -> Result<Self> {
        Ok(Self { tooling, binary: Binary::read(&tooling.executable)? })
    }

    pub(crate) fn hot_spots(&self, task: TurnTask) -> Result<Vec<HotSpot>> {
        let samples = sample(self.tooling, task)?;
        let all = (samples.inside.len() + samples.outside.len()) as f64;
        ensure!(all > 0.0, "perf took no sample of its calls");

        let mut spots = Vec::new();
        for names in samples.outside.chunk_by(|a, b| a == b) {
            let function = Some(names[0].clone());
            let share = names.len() as f64 / all;
            spots.push(HotSpot { function, share, loop_length: None, lines: Vec::new() });
        }
        let start_at = |&address: &u64| self.binary.function_at(address).map(|found| found.start);
        let by_function = || samples.inside.chunk_by(|a, b| start_at(a) == start_at(b));
        let most = by_function().map(<[u64]>::len).max().unwrap_or(0) as f64;
        for addresses in by_function() {
            let Some(function) = self.binary.function_at(addresses[0]) else { continue };
            if (addresses.len() as f64) < most.min(LEAST_SHARE * all) {
                continue;
            }
            let code = self.binary.instructions(function)?;
            let share_of = |line: &Instruction| {
                let address = function.start + line.offset;
                let before = addresses.partition_point(|&other| other < address);
                addresses[before..].partition_point(|&other| other == address) as f64 / all
            };
            let name =
                if function.name.contains(TIMING_LOOP) { None } else { Some(&*function.name) };
            spots.extend(spots_in(name, &code, code.iter().map(share_of).collect()));
        }
        Ok(hottest(spots))
    }
}

/// Each is the innermost loop around the hottest instruction that is left, or else its neighbours.
fn spots_in(function: Option<&str>, code: &[Instruction], mut shares: Vec<f64>) -> Vec<HotSpot> {
    let start_of =
        |end: usize| code[..=end].iter().rposition(|line| Some(line.offset) == code[end].target);
    let loops = Vec::from_iter((0..code.len()).filter_map(|end| Some(start_of(end)?..end + 1)));
    let mut spots = Vec::new();
    for _ in LINES_BY_RANK {
        let Some(peak) = (0..code.len()).max_by(|&a, &b| shares[a].total_cmp(&shares[b])) else {
            break;
        };
        let around =
            loops.iter().filter(|range| range.contains(&peak)).min_by_key(|range| range.len());
        let reach = LINES_BY_RANK[0] / 2;
        let range =
            around.cloned().unwrap_or(peak.saturating_sub(reach)..code.len().min(peak + reach));
        let lines = range.clone().map(|at| HotLine {
            offset: code[at].offset,
            share: shares[at],
            text: code[at].text.clone(),
        });
        spots.push(HotSpot {
            function: function.map(String::from),
            share: shares[range.clone()].iter().sum(),
            loop_length: around.map(Range::len),
            lines: lines.collect(),
        });
        shares[range].fill(0.0);
    }
    spots
}

/// Each is cut to its hottest lines.
fn hottest(mut spots: Vec<HotSpot>) -> Vec<HotSpot> {
    sort_by_number(&mut spots, |spot| -spot.share);
    let count = spots.partition_point(|spot| spot.share >= LEAST_SHARE);
    spots.truncate(count.clamp(1, LINES_BY_RANK.len()));
    let rounded = |share: f64| (share * 1e3).round() / 1e3;
    for (spot, most) in spots.iter_mut().zip(LINES_BY_RANK) {
        let share_of = |lines: &[HotLine]| lines.iter().map(|line| line.share).sum::<f64>();
        if let Some(window) =
            spot.lines.windows(most).max_by(|a, b| share_of(a).total_cmp(&share_of(b)))
        {
            spot.lines = window.into();
        }
        spot.share = rounded(spot.share);
        spot.lines.iter_mut().for_each(|line| line.share = rounded(line.share));
    }
    spots
}

#[test]
fn the_innermost_loop_comes_first_and_a_long_one_is_cut() {
    let target =
        |offset| [(14, 10), (99, 0)].into_iter().find(|jump| jump.0 == offset).map(|jump| jump.1);
    let code = Vec::from_iter((0..100).map(|offset| Instruction {
        offset,
        text: String::new(),
        target: target(offset),
    }));
    let mut shares = vec![0.0; code.len()];
    [shares[11], shares[13], shares[60], shares[90]] = [0.4, 0.3, 0.2, 0.1];
    let spots = hottest(spots_in(None, &code, shares));
    let found =
        Vec::from_iter(spots.iter().map(|spot| (spot.share, spot.loop_length, spot.lines.len())));
    assert_eq!(found, [(0.7, Some(5), 5), (0.3, Some(100), 7)]);
    assert!(spots[1].lines.iter().any(|line| line.offset == 60));
}
