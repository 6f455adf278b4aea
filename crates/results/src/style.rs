use std::collections::BTreeMap;

use countout_study::{Kind, Outline};
use serde::{Deserialize, Serialize};

/// How a contender is drawn.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Style {
    /// Red, green and blue.
    pub colour: [u8; 3],
    /// The shape on its points.
    pub marker: Marker,
}

/// The shape on a contender's points.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[allow(missing_docs)]
pub enum Marker {
    Circle,
    Square,
    Diamond,
    TriangleUp,
    TriangleDown,
    TriangleLeft,
    TriangleRight,
    Plus,
    Cross,
    Star,
}

const fn style(rgb: u32, marker: Marker) -> Style {
    Style { colour: [(rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8], marker }
}

/// Okabe and Ito's colours without the yellow, and three of Paul Tol's. Optimized contenders take
/// from the end, the others from the start.
const PALETTE: [Style; 10] = [
    style(0xd55e00, Marker::Square),
    style(0xe69f00, Marker::Diamond),
    style(0x56b4e9, Marker::TriangleUp),
    style(0xcc79a7, Marker::TriangleDown),
    style(0x009e73, Marker::Plus),
    style(0x882255, Marker::Cross),
    style(0x999933, Marker::TriangleLeft),
    style(0x332288, Marker::TriangleRight),
    style(0x000000, Marker::Star),
    style(0x0072b2, Marker::Circle),
];

impl Style {
    /// A floor's, and the fallback for a name that has none.
    pub const FLOOR: Self = style(0x808080, Marker::Circle);
    /// A judged program's.
    pub const JUDGED: Self = PALETTE[4];

    /// This style or, if it is taken, the first that is not.
    #[must_use]
    pub fn or_free(self, taken: &[Self]) -> Self {
        let mut all = [self].into_iter().chain(candidates(false));
        all.find(|style| !taken.contains(style)).unwrap_or(Self::FLOOR)
    }
}

/// Past ten contenders the colours come round again, with other markers.
fn candidates(from_the_end: bool) -> impl Iterator<Item = Style> {
    (0..PALETTE.len().pow(2)).map(move |i| {
        let (turn, place) = (i / PALETTE.len(), i % PALETTE.len());
        let place = if from_the_end { PALETTE.len() - 1 - place } else { place };
        Style { marker: PALETTE[(place + turn) % PALETTE.len()].marker, ..PALETTE[place] }
    })
}

/// Gives each name one style for all studies, different from those of everything drawn beside it.
pub fn assign_styles(studies: &[Outline]) -> BTreeMap<String, Style> {
    let mut styles = BTreeMap::new();
    let has_limits = studies.iter().any(|study| !study.limits.is_empty());
    for contender in studies.iter().flat_map(Outline::solvers) {
        let shared =
            studies.iter().filter(|study| study.contender_index(&contender.name).is_some());
        let neighbours = shared.flat_map(Outline::solvers);
        let taken: Vec<Style> =
            neighbours.filter_map(|other| styles.get(&other.name).copied()).collect();
        let mut candidates = candidates(has_limits && contender.kind == Kind::Optimized);
        let free = candidates.find(|style| !taken.contains(style)).unwrap_or(Style::FLOOR);
        styles.entry(contender.name.clone()).or_insert(free);
    }
    styles
}
