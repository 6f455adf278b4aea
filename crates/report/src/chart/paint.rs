//! A scene through plotters, to SVG and PNG.

use std::fmt::Write;
use std::io::Write as _;

use ab_glyph::{Font, OutlineCurve, Point};
use anyhow::{Context, Result, anyhow};
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::font::FAMILY;
use super::scene::{Align, Colour, Label, Primitive, Scene, Spot};

/// plotters has whole-pixel coordinates and no smoothing, so both forms are drawn this much larger.
/// The SVG is scaled back by its `viewBox`; the PNG is halved, which leaves it twice the size.
const ZOOM: f64 = 4.0;
/// A PNG is painted this many rows at a time, or a chart of 200 inputs would need a gigabyte.
const STRIP: u32 = 3072;
/// No letter or line reaches this many rows beyond its place.
const REACH: i32 = 400;

pub(crate) fn svg(scene: &Scene) -> Result<String> {
    let mut drawn = String::new();
    let backend = SVGBackend::with_string(&mut drawn, canvas(scene));
    paint(backend, scene, 0, |backend, label| {
        // plotters divides an SVG font's size by 1.24, and hangs top-aligned text 0.76 em lower.
        let across = match label.align {
            Align::Left => HPos::Left,
            Align::Centre => HPos::Center,
            Align::Right => HPos::Right,
        };
        let weight = if label.font.bold { FontStyle::Bold } else { FontStyle::Normal };
        let style = FontDesc::new(FontFamily::Name(FAMILY), label.font.size * 1.24 * ZOOM, weight)
            .color(&rgb(label.colour))
            .pos(Pos::new(across, VPos::Top));
        backend
            .draw_text(
                &label.text,
                &style,
                zoomed((label.at.0, label.at.1 - 0.76 * label.font.size)),
            )
            .map_err(failure)
    })?;
    let (_, content) = drawn.split_once('>').context("plotters wrote no SVG")?;
    let (content, _) = content.rsplit_once("</svg>").context("plotters wrote no SVG")?;
    let outlines: String = scene.labels.iter().filter_map(outline).collect();
    // plotters would leave out a transparent text.
    let text = if outlines.is_empty() { "<text " } else { "<text fill-opacity=\"0\" " };
    let content = content.replace("<text ", text);
    let ((zoomed_width, zoomed_height), Scene { width, height, signature, .. }) =
        (canvas(scene), scene);
    Ok(format!(
        "<!-- {signature} -->\n<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {zoomed_width} {zoomed_height}\">{content}{outlines}</svg>\n"
    ))
}

/// A reader may not have the user's font, so its letters are drawn as shapes. The text under them
/// is invisible, and can still be searched and copied.
fn outline(label: &Label) -> Option<String> {
    label.font.custom?;
    let (mut path, mut pen) = (String::new(), label.left());
    for glyph in label.text.chars().map(|c| label.font.glyph(c)) {
        let place = |Point { x, y }: Point| {
            let (x, y) =
                (pen + f64::from(x) * glyph.scale, label.at.1 - f64::from(y) * glyph.scale);
            format!("{:.1},{:.1} ", x * ZOOM, y * ZOOM)
        };
        let mut end = None;
        for curve in glyph.face.0.outline(glyph.id).into_iter().flat_map(|shape| shape.curves) {
            let (from, command, points) = match curve {
                OutlineCurve::Line(from, to) => (from, 'L', vec![to]),
                OutlineCurve::Quad(from, a, to) => (from, 'Q', vec![a, to]),
                OutlineCurve::Cubic(from, a, b, to) => (from, 'C', vec![a, b, to]),
            };
            if end != Some(from) {
                let _ = write!(path, "M{}", place(from));
            }
            end = points.last().copied();
            let _ = write!(path, "{command}{}", String::from_iter(points.into_iter().map(place)));
        }
        pen += glyph.advance();
    }
    let [red, green, blue] = label.colour;
    Some(format!("<path fill=\"#{red:02X}{green:02X}{blue:02X}\" d=\"{path}\"/>\n"))
}

pub(crate) fn png(scene: &Scene) -> Result<Vec<u8>> {
    let ((width, height), mut file) = (canvas(scene), Vec::new());
    let mut encoder = png::Encoder::new(&mut file, width / 2, height / 2);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_filter(png::Filter::NoFilter);
    encoder.add_text_chunk("Comment".into(), scene.signature.into())?;
    let mut writer = encoder.write_header()?;
    let mut rows = writer.stream_writer_with_size(1 << 20)?;
    for top in (0..height).step_by(STRIP as usize) {
        let strip = (width, STRIP.min(height - top));
        let mut pixels = vec![0; strip.0 as usize * strip.1 as usize * 3];
        let (backend, top) = (BitMapBackend::with_buffer(&mut pixels, strip), top as i32);
        paint(backend, scene, top, |backend, label| draw_letters(backend, label, top))?;
        rows.write_all(&halved(&pixels, width as usize))?;
    }
    rows.finish()?;
    writer.finish()?;
    Ok(file)
}

/// plotters' own text comes out otherwise, or not at all, if another crate turns on its `ttf`.
fn draw_letters(backend: &mut BitMapBackend<'_>, label: &Label, strip_top: i32) -> Result<()> {
    let (mut pen, mut drawn) = (label.left(), Ok(()));
    for glyph in label.text.chars().map(|c| label.font.glyph(c)) {
        let (font, pixels) = (&glyph.face.0, |units: f32| f64::from(units) * glyph.scale);
        let (height, bearing) =
            (pixels(font.height_unscaled()), pixels(font.h_side_bearing_unscaled(glyph.id)));
        let (left, middle) = zoomed((pen + bearing, label.at.1 - height / 2.0));
        pen += glyph.advance();
        let size = (height * ZOOM) as f32;
        let Some(shape) = font.outline_glyph(glyph.id.with_scale(size)) else { continue };
        let top = middle + (size / 2.0 + shape.px_bounds().min.y) as i32 - strip_top;
        shape.draw(|x, y, coverage| {
            let colour = rgb(label.colour).mix(coverage.into()).to_backend_color();
            if let Err(error) = backend.draw_pixel((left + x as i32, top + y as i32), colour) {
                drawn = Err(error);
            }
        });
    }
    drawn.map_err(failure)
}

/// Paints as many of the scene's rows as the backend has, from `top` down.
fn paint<B: DrawingBackend>(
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

fn failure(error: impl std::fmt::Display) -> anyhow::Error {
    anyhow!("cannot draw a chart: {error}")
}

/// Averages each block of two by two pixels.
fn halved(pixels: &[u8], width: usize) -> Vec<u8> {
    let mut small = vec![0; pixels.len() / 4];
    for (small_row, rows) in
        small.chunks_exact_mut(width / 2 * 3).zip(pixels.chunks_exact(width * 3 * 2))
    {
        let (upper, lower) = rows.split_at(width * 3);
        if upper == lower && upper[3..] == upper[..upper.len() - 3] {
            small_row.copy_from_slice(&upper[..small_row.len()]);
            continue;
        }
        let blocks = upper.as_chunks::<6>().0.iter().zip(lower.as_chunks::<6>().0);
        for (pixel, (a, b)) in small_row.as_chunks_mut::<3>().0.iter_mut().zip(blocks) {
            let mean = |c: usize| {
                ((u16::from(a[c])
                    + u16::from(a[c + 3])
                    + u16::from(b[c])
                    + u16::from(b[c + 3])
                    + 2)
                    / 4) as u8
            };
            let means = [mean(0), mean(1), mean(2)];
            let is_edge = a != b || a[..3] != a[3..];
            *pixel = if is_edge { means.map(in_sixteen_levels) } else { means };
        }
    }
    small
}

/// On an edge no one can see the difference, and the file is a third smaller.
fn in_sixteen_levels(value: u8) -> u8 {
    ((u16::from(value) + 8) / 17 * 17) as u8
}

fn canvas(scene: &Scene) -> (u32, u32) {
    ((scene.width * ZOOM) as u32, (scene.height * ZOOM) as u32)
}

fn zoomed((x, y): Spot) -> (i32, i32) {
    ((x * ZOOM).round() as i32, (y * ZOOM).round() as i32)
}

fn rgb([red, green, blue]: Colour) -> RGBColor {
    RGBColor(red, green, blue)
}
