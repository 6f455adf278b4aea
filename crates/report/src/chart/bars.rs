//! Horizontal bars on a log axis, in groups, with their values in a column of their own.

use super::font::Type;
use super::scale::Scale;
use super::scene::{Align, GRID, INK, MARGIN, SOFT, Scene, WIDTH};
use super::{Chart, Group, Series};

const PLOT_LEFT: f64 = 190.0;
const ROW: f64 = 24.0;
const HALF_BAR: f64 = 8.0;

pub(super) fn draw(scene: &mut Scene, chart: &Chart, groups: &[Group]) {
    let value = |bar: &Series| {
        let text =
            chart.unit.banded(bar.dots[0].figure) + if bar.dots[0].ringed { " †" } else { "" };
        Type::BODY.fit(&text, 430.0)
    };
    let widest =
        chart.series().into_iter().map(|bar| Type::BODY.width(&value(bar))).fold(0.0, f64::max);
    let plot_right = WIDTH - MARGIN - widest - 16.0;
    // Room below the smallest figure, so that its bar can be seen.
    let figures = chart.dots().flat_map(|dot| [dot.figure.lo / 2.0, dot.figure.hi]);
    let x = Scale::new(figures, (PLOT_LEFT, plot_right), chart.unit);
    let ticks = x.ticks(70.0);

    for group in groups {
        scene.paragraph(&group.label, Type::STRONG, INK);
        let top = scene.height + 7.0;
        scene.height = top + ROW * group.bars.len() as f64;
        for &(at, _) in &ticks {
            scene.segment((at, top), (at, scene.height), 1.0, GRID);
        }
        for (index, bar) in group.bars.iter().enumerate() {
            let middle = top + ROW * (index as f64 + 0.5);
            draw_bar(scene, bar, &x, middle);
            let label = Type::BODY.fit(&bar.label, PLOT_LEFT - MARGIN - 26.0);
            scene.text(&label, (PLOT_LEFT - 26.0, middle + 5.0), Type::BODY, Align::Right, INK);
            scene.text(
                &value(bar),
                (plot_right + 16.0, middle + 5.0),
                Type::BODY,
                Align::Left,
                INK,
            );
        }
        scene.segment((PLOT_LEFT, top), (PLOT_LEFT, scene.height), 1.0, SOFT);
        scene.height += 6.0;
    }
    scene.height += 13.0;
    for (at, label) in ticks {
        scene.text(
            &Type::BODY.fit(&label, 68.0),
            (at, scene.height),
            Type::BODY,
            Align::Centre,
            INK,
        );
    }
    scene.height += 22.0;
    let quantity = Type::BODY.fit(&format!("{} (log scale)", chart.quantity), 640.0);
    scene.text(
        &quantity,
        (PLOT_LEFT.midpoint(plot_right), scene.height),
        Type::BODY,
        Align::Centre,
        INK,
    );
}

fn draw_bar(scene: &mut Scene, bar: &Series, x: &Scale, middle: f64) {
    let figure = bar.dots[0].figure;
    let (end, top, bottom) = (x.place(figure.value), middle - HALF_BAR, middle + HALF_BAR);
    let corners = vec![(PLOT_LEFT, top), (end, top), (end, bottom), (PLOT_LEFT, bottom)];
    if bar.is_floor {
        corners.windows(2).for_each(|side| scene.dashes(side[0], side[1], 1.25, bar.style.colour));
    } else {
        scene.marker((PLOT_LEFT - 13.0, middle), bar.style);
        if figure.value > 0.0 {
            scene.polygon(corners, bar.style.colour, 0.8);
        }
    }
    if figure.hi > figure.lo {
        let [lo, hi] = [figure.lo, figure.hi].map(|value| x.place(value));
        scene.segment((lo, middle), (hi, middle), 1.0, INK);
        for at in [lo, hi] {
            scene.segment((at, middle - 4.0), (at, middle + 4.0), 1.0, INK);
        }
    }
}
