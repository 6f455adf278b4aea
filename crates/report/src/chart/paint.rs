//! A scene through plotters, to SVG and PNG.

use std::fmt::Write;

use ab_glyph::{Font, OutlineCurve, Point};
use anyhow::{Context, Result, anyhow};
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::font::FAMILY;
use super::scene::{Align, Colour, Label, Primitive, Scene, Spot};

/// plotters has whole-pixel coordinates and no smoothing, so both forms are drawn this much larger.
/// The SVG is scaled back by its `viewBox`; the PNG is halved, which leaves it twice the size.
const ZOOM: f64 = 4.0;

pub(crate) fn svg(scene: &Scene) -> Result<String> {
    let mut drawn = String::new();
    let area = SVGBackend::with_string(&mut drawn, canvas(scene)).into_drawing_area();
    paint(&area, scene, |label| {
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
        area.draw_text(
            &label.text,
            &style,
            zoomed((label.at.0, label.at.1 - 0.76 * label.font.size)),
        )
    })?;
    drop(area);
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
    let (width, height) = canvas(scene);
    let mut pixels = vec![0; width as usize * height as usize * 3];
    let area = BitMapBackend::with_buffer(&mut pixels, (width, height)).into_drawing_area();
    paint(&area, scene, |label| {
        // plotters' own text comes out otherwise, or not at all, if another crate turns on its `ttf`.
        let (mut pen, mut drawn) = (label.left(), Ok(()));
        for glyph in label.text.chars().map(|c| label.font.glyph(c)) {
            let (font, pixels) = (&glyph.face.0, |units: f32| f64::from(units) * glyph.scale);
            let (height, bearing) =
                (pixels(font.height_unscaled()), pixels(font.h_side_bearing_unscaled(glyph.id)));
            let (left, middle) = zoomed((pen + bearing, label.at.1 - height / 2.0));
            pen += glyph.advance();
            let size = (height * ZOOM) as f32;
            let Some(shape) = font.outline_glyph(glyph.id.with_scale(size)) else { continue };
            let top = middle + (size / 2.0 + shape.px_bounds().min.y) as i32;
            shape.draw(|x, y, coverage| {
                let colour = rgb(label.colour).mix(coverage.into());
                if let Err(error) = area.draw_pixel((left + x as i32, top + y as i32), &colour) {
                    drawn = Err(error);
                }
            });
        }
        drawn
    })?;
    drop(area);

    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width / 2, height / 2);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_filter(png::Filter::NoFilter);
    encoder.add_text_chunk("Comment".into(), scene.signature.into())?;
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&halved(&pixels, width as usize))?;
    writer.finish()?;
    Ok(file)
}

fn paint<B: DrawingBackend>(
    area: &DrawingArea<B, Shift>,
    scene: &Scene,
    draw_label: impl Fn(&Label) -> Result<(), DrawingAreaErrorKind<B::ErrorType>>,
) -> Result<()> {
    let draw_shape = |shape: &Primitive| match shape {
        Primitive::Segment { from, to, width, colour } => {
            let style = rgb(*colour).stroke_width((width * ZOOM) as u32);
            area.draw(&PathElement::new([zoomed(*from), zoomed(*to)], style))
        }
        Primitive::Polygon { corners, colour, opacity } => {
            let corners: Vec<(i32, i32)> = corners.iter().copied().map(zoomed).collect();
            area.draw(&Polygon::new(corners, rgb(*colour).mix(*opacity)))
        }
    };
    (area.fill(&rgb(scene.theme.page)))
        .and_then(|()| scene.shapes.iter().try_for_each(draw_shape))
        .and_then(|()| scene.labels.iter().try_for_each(draw_label))
        .and_then(|()| area.present())
        .map_err(|error| anyhow!("cannot draw a chart: {error}"))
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
