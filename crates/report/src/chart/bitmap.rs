//! A scene as the pixels of a PNG file.

use ab_glyph_rasterizer::{Rasterizer, point};
use anyhow::Result;
use plotters::prelude::*;

use super::paint::{ZOOM, canvas, failure, paint, rgb};
use super::png_file::PngFile;
use super::scene::{Label, Scene};
use super::tracer::Segment;

/// A PNG is painted this many rows at a time, or a chart of 200 inputs would need a gigabyte.
const STRIP: u32 = 3072;

pub(crate) fn png(scene: &Scene) -> Result<Vec<u8>> {
    let (width, height) = canvas(scene);
    let mut file = PngFile::new(width / 2, height / 2, scene.signature);
    for top in (0..height).step_by(STRIP as usize) {
        let strip = (width, STRIP.min(height - top));
        let mut pixels = vec![0; strip.0 as usize * strip.1 as usize * 3];
        let backend = BitMapBackend::with_buffer(&mut pixels, strip);
        let top = top as i32;
        paint(backend, scene, top, |backend, label| draw_letters(backend, label, top))?;
        file.add_rows(&halved(&pixels, width as usize))?;
    }
    file.finish()
}

/// plotters' own text comes out otherwise, or not at all, if another crate turns on its `ttf`.
fn draw_letters(backend: &mut BitMapBackend<'_>, label: &Label, strip_top: i32) -> Result<()> {
    let mut pen = label.left();
    let mut drawn = Ok(());
    let baseline = (label.at.1 * ZOOM).round() / ZOOM;
    for glyph in label.text.chars().map(|c| label.font.glyph(c)) {
        let (corner, shape) = rasterized(&glyph.outline((pen, baseline), ZOOM));
        pen += glyph.advance();
        shape.for_each_pixel_2d(|x, y, coverage| {
            let place = (corner.0 + x as i32, corner.1 + y as i32 - strip_top);
            let colour = rgb(label.colour).mix(coverage.min(1.0).into()).to_backend_color();
            if let Err(error) = backend.draw_pixel(place, colour) {
                drawn = Err(error);
            }
        });
    }
    drawn.map_err(failure)
}

/// With its top left corner. That is put on a whole pixel, so that a letter looks the same wherever it
/// stands, which keeps the file small.
fn rasterized(outline: &[Segment]) -> ((i32, i32), Rasterizer) {
    if outline.is_empty() {
        return ((0, 0), Rasterizer::new(0, 0));
    }
    let mut low = (f64::MAX, f64::MAX);
    let mut high = (f64::MIN, f64::MIN);
    for &(x, y) in outline.iter().flatten() {
        (low, high) = ((low.0.min(x), low.1.min(y)), (high.0.max(x), high.1.max(y)));
    }
    let top = low.1.floor();
    let mut shape = Rasterizer::new((high.0 - low.0) as usize + 2, (high.1 - top) as usize + 2);
    for segment in outline {
        let at = |index: usize| {
            point((segment[index].0 - low.0) as f32, (segment[index].1 - top) as f32)
        };
        match segment.len() {
            2 => shape.draw_line(at(0), at(1)),
            3 => shape.draw_quad(at(0), at(1), at(2)),
            _ => shape.draw_cubic(at(0), at(1), at(2), at(3)),
        }
    }
    ((low.0.round() as i32, top as i32), shape)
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
