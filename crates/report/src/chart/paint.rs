//! Paints a scene's shapes through any of plotters' back ends.

use anyhow::{Result, anyhow};
use plotters::prelude::*;

use super::scene::{Colour, Label, Primitive, Scene, Spot};

/// plotters has whole-pixel coordinates and no smoothing, so both forms are drawn this much larger.
/// The SVG is scaled back by its `viewBox`; the PNG is halved, which leaves it twice the size.
pub(super) const ZOOM: f64 = 4.0;
/// No letter or line reaches this many rows beyond its place.
const REACH: i32 = 400;

/// Paints as many of the scene's rows as the backend has, from `top` down.
pub(super) fn paint<B: DrawingBackend>(
    mut backend: B,
    scene: &Scene,
    top: i32,
    draw_label: impl Fn(&mut B, &Label) -> Result<()>,
) -> Result<()> {
    let (width, height) = backend.get_size();
    let placed = |&spot: &Spot| (zoomed(spot).0, zoomed(spot).1 - top);
    let is_in_reach = |spots: &[Spot]| {
        let rows = || spots.iter().map(|spot| placed(spot).1);
        rows().any(|row| row > -REACH) && rows().any(|row| row < height as i32 + REACH)
    };
    let page = rgb(scene.theme.page).filled();
    backend.draw_rect((0, 0), (width as i32, height as i32), &page, true).map_err(failure)?;
    for shape in &scene.shapes {
        let drawn = match shape {
            Primitive::Segment { from, to, width, colour } if is_in_reach(&[*from, *to]) => {
                let style = rgb(*colour).stroke_width((width * ZOOM) as u32);
                backend.draw_path([from, to].map(placed), &style)
            }
            Primitive::Polygon { corners, colour, opacity } if is_in_reach(corners) => {
                let colour = rgb(*colour).mix(*opacity).to_backend_color();
                backend.fill_polygon(corners.iter().map(placed), &colour)
            }
            _ => Ok(()),
        };
        drawn.map_err(failure)?;
    }
    for label in scene.labels.iter().filter(|label| is_in_reach(&[label.at])) {
        draw_label(&mut backend, label)?;
    }
    backend.present().map_err(failure)
}

pub(super) fn failure(error: impl std::fmt::Display) -> anyhow::Error {
    anyhow!("cannot draw a chart: {error}")
}

pub(super) fn canvas(scene: &Scene) -> (u32, u32) {
    ((scene.width * ZOOM) as u32, (scene.height * ZOOM) as u32)
}

pub(super) fn zoomed((x, y): Spot) -> (i32, i32) {
    ((x * ZOOM).round() as i32, (y * ZOOM).round() as i32)
}

pub(super) fn rgb([red, green, blue]: Colour) -> RGBColor {
    RGBColor(red, green, blue)
}
