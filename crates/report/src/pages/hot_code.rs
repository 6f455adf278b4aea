//! Where each contender's time goes, for the terminal and for the page.

use countout_results::{HotSpot, Point, Run};

use crate::document::{Block, heading, paragraph};
use crate::lists::{ToList, distinct, list_of};
use crate::rows::StudyView;
use crate::text::printable;
use crate::units::grouped;

const READING: &str = "These are the hottest instructions of the executable that was timed, with their shares of \
    the calls' time. A sample usually falls just after the instruction that the CPU waited for.";
const LONGEST_LINE: usize = 100;

/// Each contender's listing, and after it those of its variants.
pub fn hot_code(run: &Run) -> Vec<String> {
    by_contender(run).concat().into_iter().map(|point| listing(run, point) + "\n").to_list()
}

pub(super) fn section(view: &StudyView<'_>) -> Vec<Block> {
    let code = |point| Block::Code {
        label: None,
        language: "text".into(),
        text: listing(view.file, point),
    };
    let rows = by_contender(view.file)
        .into_iter()
        .map(|points| Block::SideBySide(points.into_iter().map(code).to_list()));
    let mut blocks = list_of(rows);
    if !blocks.is_empty() {
        blocks.splice(
            ..0,
            [heading(2, view.anchor(&["hot-code"]), "Where the time goes"), paragraph(READING)],
        );
    }
    blocks
}

fn by_contender(run: &Run) -> Vec<Vec<&Point>> {
    let sampled = list_of(run.points.iter().filter(|point| !point.hot_spots.is_empty()));
    let builds_of = |name: &str| {
        let builds = run.study.solvers().filter(|solver| solver.usual_name() == name);
        list_of(builds.flat_map(|build| {
            sampled.iter().copied().filter(|point| point.name.contender == build.name)
        }))
    };
    let names = distinct(run.study.solvers().map(|solver| solver.usual_name()));
    names.into_iter().map(builds_of).filter(|points| !points.is_empty()).to_list()
}

fn listing(run: &Run, point: &Point) -> String {
    let name = &point.name;
    let mut lines = vec![format!(
        "{} on {}/{} at size {}",
        name.contender,
        run.study.name,
        name.workload,
        grouped(name.size)
    )];
    for spot in &point.hot_spots {
        lines.push(format!("{:3.0}% {}", spot.share * 100.0, place(spot)));
        for line in &spot.lines {
            let share = if line.share < 0.005 {
                String::new()
            } else {
                format!("{:.0}%", line.share * 100.0)
            };
            lines.push(format!("    {share:>4} {:4x}  {}", line.offset, line.text));
        }
    }
    printable(&list_of(lines.iter().map(|line| shortened(line))).join("\n"))
}

fn place(spot: &HotSpot) -> String {
    let function = spot.function.as_deref().unwrap_or("the contender");
    match spot.loop_length {
        Some(length) if length > spot.lines.len() => {
            format!("in a loop of {length} instructions, cut here, in {function}")
        }
        Some(_) => format!("in this loop, in {function}"),
        None => format!("in {function}"),
    }
}

/// A generic function's name can fill a screen, and it is the two ends that tell.
fn shortened(line: &str) -> String {
    let letters = list_of(line.chars());
    if letters.len() <= LONGEST_LINE {
        return line.into();
    }
    let start = &letters[..LONGEST_LINE * 2 / 3];
    let end = &letters[letters.len() - LONGEST_LINE / 3..];
    String::from_iter(start.iter().chain(&['…']).chain(end))
}
