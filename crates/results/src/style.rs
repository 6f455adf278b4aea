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

/// Each colour on a light page, and its shade for a dark one. They start from Okabe and Ito's and Paul
/// Tol's, and are moved apart for three kinds of colour blindness. Optimized contenders take from the
/// end, the others from the start. The first few are far apart, since many studies have no more.
const PALETTE: [(Style, u32); 10] = [
    (style(0xd55e00, Marker::Square), 0xf35b16),
    (style(0x09baff, Marker::TriangleUp), 0x29d0ff),
    (style(0x1d07a3, Marker::TriangleRight), 0x7d7fff),
    (style(0xff68d1, Marker::TriangleDown), 0xcb72c4),
    (style(0x9d9e5a, Marker::TriangleLeft), 0xc0d583),
    (style(0x0072b2, Marker::Plus), 0x0766b2),
    (style(0x67002b, Marker::Cross), 0xc51640),
    (style(0xe6a20d, Marker::Diamond), 0xffa200),
    (style(0x000000, Marker::Star), 0xe6eaee),
    (style(0x00b294, Marker::Circle), 0x07be8c),
];

impl Style {
    /// A floor's, and the fallback for a name that has none.
    pub const FLOOR: Self = style(0x808080, Marker::Circle);
    /// A judged program's, unless it is a contender's version in another language.
    pub const JUDGED: Self = style(0x8000f7, Marker::Plus);

    /// Its colour on a dark page, if it is one of countout's.
    pub fn dark_colour(self) -> Option<[u8; 3]> {
        let mut all =
            PALETTE.into_iter().chain([(Self::JUDGED, 0x8c00fe), (Self::FLOOR, 0x808080)]);
        all.find(|(light, _)| light.colour == self.colour)
            .map(|(_, dark)| style(dark, self.marker).colour)
    }

    /// That of the contender at a position.
    pub fn nth(position: usize) -> Self {
        candidates(false).nth(position).unwrap_or(Self::FLOOR)
    }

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
        let turn = i / PALETTE.len();
        let place = i % PALETTE.len();
        let place = if from_the_end { PALETTE.len() - 1 - place } else { place };
        Style { marker: PALETTE[(place + turn) % PALETTE.len()].0.marker, ..PALETTE[place].0 }
    })
}

/// Gives each name one style for all studies, different from those of everything drawn beside it.
pub fn assign_styles(studies: &[Outline]) -> BTreeMap<String, Style> {
    let mut styles = BTreeMap::new();
    for contender in studies.iter().flat_map(Outline::solvers) {
        let shared =
            studies.iter().filter(|study| study.contender_index(&contender.name).is_some());
        let neighbours = shared.flat_map(Outline::solvers);
        let taken: Vec<Style> =
            neighbours.filter_map(|other| styles.get(&other.name).copied()).collect();
        let mut candidates = candidates(contender.kind == Kind::Optimized);
        let free = candidates.find(|style| !taken.contains(style)).unwrap_or(Style::FLOOR);
        styles.entry(contender.name.clone()).or_insert(free);
    }
    styles
}

#[test]
fn no_two_colours_look_alike_on_either_page_to_any_reader() {
    // Normal sight, then Machado's matrices for protanopia, deuteranopia and tritanopia.
    const SIGHTS: [[[f64; 3]; 3]; 4] = [
        [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]],
        [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
        [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
        [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
    ];
    // Into Ottosson's Oklab, where 0.02 can just be seen.
    const CONES: [[f64; 3]; 3] =
        [[0.412, 0.536, 0.051], [0.212, 0.681, 0.107], [0.088, 0.282, 0.630]];
    const LAB: [[f64; 3]; 3] =
        [[0.210, 0.794, -0.004], [1.978, -2.429, 0.451], [0.026, 0.783, -0.809]];
    let times = |matrix: [[f64; 3]; 3], v: [f64; 3]| {
        matrix.map(|row| (0..3).map(|i| row[i] * v[i]).sum::<f64>())
    };
    let seen = |colour: [u8; 3], sight| {
        let linear = colour.map(|part| ((f64::from(part) / 255.0 + 0.055) / 1.055).powf(2.4));
        times(
            LAB,
            times(CONES, times(sight, linear).map(|part| part.clamp(0.0, 1.0))).map(f64::cbrt),
        )
    };
    let styles =
        Vec::from_iter(candidates(false).take(PALETTE.len()).chain([Style::JUDGED, Style::FLOOR]));
    for page in [|style: Style| style.colour, |style: Style| style.dark_colour().unwrap()] {
        for (sight, index) in
            SIGHTS.into_iter().flat_map(|sight| (0..styles.len()).map(move |i| (sight, i)))
        {
            for &other in &styles[..index] {
                let [a, b] = [styles[index], other].map(|style| seen(page(style), sight));
                let distance = (0..3).map(|i| (a[i] - b[i]).powi(2)).sum::<f64>().sqrt();
                assert!(
                    distance > 0.06,
                    "{:x?} and {:x?}: {distance}",
                    page(styles[index]),
                    page(other)
                );
            }
        }
    }
}
