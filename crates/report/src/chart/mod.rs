//! Charts, in three steps: what to show (`Chart`), where each shape goes (`Scene`), and plotters.
//!
//! The layout is countout's own, because plotters' log axes hang or lose their ticks on ordinary
//! ranges and its legends sit inside the plot.

mod bars;
mod font;
mod frame;
pub(crate) mod judged;
mod lines;
mod paint;
mod scale;
pub(crate) mod scene;
pub(crate) mod study;

use countout_results::{Estimate, Provenance, Style};

pub(crate) use paint::{png, svg};

use crate::document::Block;
use crate::units::Unit;

#[derive(Debug, Clone)]
pub(crate) struct Chart {
    /// Within the report, without the extension.
    pub(crate) path: String,
    title: String,
    subtitle: String,
    warning: Option<String>,
    notes: Vec<String>,
    footer: String,
    /// What the figures are, and their unit.
    quantity: String,
    unit: Unit,
    body: Body,
}

#[derive(Debug, Clone)]
enum Body {
    Lines(Lines),
    Bars(Vec<Group>),
}

#[derive(Debug, Clone)]
struct Lines {
    /// `N` or `K`.
    letter: &'static str,
    series: Vec<Series>,
    /// Sizes to mark, with their labels.
    limits: Vec<(u64, String)>,
    level: Option<Level>,
}

/// A dashed line across the plot, which may step.
#[derive(Debug, Clone)]
struct Level {
    label: String,
    /// Each value holds up to its size.
    steps: Vec<(u64, f64)>,
}

impl Level {
    fn flat(value: f64, label: String) -> Self {
        Self { label, steps: vec![(u64::MAX, value)] }
    }
}

#[derive(Debug, Clone)]
struct Series {
    label: String,
    /// A second line under the label.
    remark: String,
    style: Style,
    is_floor: bool,
    dots: Vec<Dot>,
}

#[derive(Debug, Clone, Copy)]
struct Dot {
    size: u64,
    figure: Estimate,
    /// The notes say what that means.
    ringed: bool,
}

/// Bars: each series has one dot.
#[derive(Debug, Clone)]
struct Group {
    label: String,
    bars: Vec<Series>,
}

impl Chart {
    pub(crate) fn block(&self) -> Block {
        Block::Chart { path: self.path.clone(), title: self.title.clone() }
    }

    fn series(&self) -> Vec<&Series> {
        match &self.body {
            Body::Lines(lines) => lines.series.iter().collect(),
            Body::Bars(groups) => groups.iter().flat_map(|group| &group.bars).collect(),
        }
    }

    fn dots(&self) -> impl Iterator<Item = &Dot> {
        self.series().into_iter().flat_map(|series| &series.dots)
    }
}

impl Lines {
    /// Lines need two sizes; a single one reads better as bars. `None` if there is nothing to show.
    fn into_body(mut self) -> Option<Body> {
        self.series.retain(|series| !series.dots.is_empty());
        let size = self.series.first()?.dots[0].size;
        if self.series.iter().flat_map(|series| &series.dots).any(|dot| dot.size != size) {
            return Some(Body::Lines(self));
        }
        let label = format!("{} = {}", self.letter, crate::units::grouped(size));
        Some(Body::Bars(vec![Group { label, bars: self.series }]))
    }
}

fn footer(provenance: &Provenance) -> String {
    let Provenance { machine, build, vector_path, .. } = provenance;
    let compiler = build.rustc.split(" (").next().unwrap_or_default();
    let (day, revision) = (provenance.day(), provenance.revision());
    format!("{} · {vector_path} · {compiler} · {day} · countout, commit {revision}", machine.cpu)
}
