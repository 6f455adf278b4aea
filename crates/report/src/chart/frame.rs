//! What surrounds every chart, so that it makes sense when pasted alone.

use super::scene::Scene;
use super::{Body, Chart, lines, rows};

impl Chart {
    pub(crate) fn scene(&self) -> Scene {
        self.scene_in(self.width, self.is_dark)
    }

    pub(super) fn scene_in(&self, width: f64, is_dark: bool) -> Scene {
        let mut scene = Scene::new(width, is_dark, self.font);
        let theme = scene.theme;
        scene.paragraph(&self.title, scene.title, theme.ink);
        scene.height += 4.0;
        scene.paragraph(&self.subtitle, scene.body, theme.soft);
        if let Some(warning) = &self.warning {
            scene.paragraph(warning, scene.strong, theme.alert);
        }
        scene.height += 12.0;
        let hidden = match &self.body {
            Body::Lines(body) => lines::draw(&mut scene, self, body),
            Body::Rows(groups) => {
                rows::draw(&mut scene, self, groups);
                Vec::new()
            }
        };
        scene.height += 8.0;
        if let Some(notes) = &self.notes {
            scene.paragraph(&[&notes[..], &hidden].concat().join(" "), scene.small, theme.soft);
        }
        for line in &self.footer {
            scene.height += 3.0;
            scene.paragraph(line, scene.small, theme.soft);
        }
        scene.height = (scene.height + scene.margin * 0.7 + 2.0).ceil();
        scene
    }
}
