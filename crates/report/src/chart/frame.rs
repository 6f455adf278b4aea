//! What surrounds every chart, so that it makes sense when pasted alone.

use super::font::Type;
use super::scene::{Colour, INK, MARGIN, SOFT, Scene};
use super::{Body, Chart, bars, lines};

const ALERT: Colour = [0xb3, 0x26, 0x1e];

impl Chart {
    pub(crate) fn scene(&self) -> Scene {
        let mut scene = Scene { height: 10.0, ..Scene::default() };
        scene.paragraph(&self.title, Type::TITLE, INK);
        scene.height += 4.0;
        scene.paragraph(&self.subtitle, Type::BODY, SOFT);
        if let Some(warning) = &self.warning {
            scene.paragraph(warning, Type::STRONG, ALERT);
        }
        scene.height += 12.0;
        let mut notes = self.notes.clone();
        let band = match &self.body {
            Body::Lines(body) => {
                notes.extend(lines::draw(&mut scene, self, body));
                "Shading shows the band in which a rerun is expected; it may be thinner than the line."
            }
            Body::Bars(groups) => {
                bars::draw(&mut scene, self, groups);
                "Brackets and whiskers show the band in which a rerun is expected."
            }
        };
        scene.height += 8.0;
        let has_bands = self.dots().any(|dot| dot.figure.hi > dot.figure.lo);
        let notes = has_bands.then_some(band).into_iter().chain(notes.iter().map(String::as_str));
        scene.paragraph(&notes.collect::<Vec<&str>>().join(" "), Type::SMALL, SOFT);
        scene.height += 4.0;
        scene.paragraph(&self.footer, Type::SMALL, SOFT);
        scene.height = (scene.height + MARGIN * 0.7).ceil();
        scene
    }
}
