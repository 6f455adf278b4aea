//! A scene as an SVG file.

use std::fmt::Write;

use anyhow::{Context, Result};
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::font::FAMILY;
use super::paint::{ZOOM, canvas, failure, paint, rgb, zoomed};
use super::scene::{Align, Label, Scene};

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
    let (zoomed_width, zoomed_height) = canvas(scene);
    let Scene { width, height, signature, .. } = scene;
    Ok(format!(
        "<!-- {signature} -->\n<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {zoomed_width} {zoomed_height}\">{content}{outlines}</svg>\n"
    ))
}

/// A reader may not have the user's font, so its letters are drawn as shapes. The text under them
/// is invisible, and can still be searched and copied.
fn outline(label: &Label) -> Option<String> {
    label.font.custom?;
    let mut path = String::new();
    let mut pen = label.left();
    for glyph in label.text.chars().map(|c| label.font.glyph(c)) {
        let mut end = None;
        for segment in glyph.outline((pen, label.at.1), ZOOM) {
            let (x, y) = segment[0];
            if end != Some((x, y)) {
                let _ = write!(path, "M{x:.1},{y:.1} ");
            }
            path.push(['L', 'Q', 'C'][segment.len() - 2]);
            for (x, y) in &segment[1..] {
                let _ = write!(path, "{x:.1},{y:.1} ");
            }
            end = segment.last().copied();
        }
        pen += glyph.advance();
    }
    let [red, green, blue] = label.colour;
    Some(format!("<path fill=\"#{red:02X}{green:02X}{blue:02X}\" d=\"{path}\"/>\n"))
}
