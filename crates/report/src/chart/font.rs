//! Fonts and their measures. Sizes are pixels per em.

use std::path::Path;
use std::sync::LazyLock;

use anyhow::{Context, Result};
use ttf_parser::GlyphId;

use super::tracer::{Segment, Tracer};
use crate::lists::{AddAll, ToList};
use crate::text::one_line;

/// Also the SVG's `font-family`. The fallbacks are no wider, so the layout holds with them.
pub(super) const FAMILY: &str = "DejaVu Sans, Helvetica, Arial, sans-serif";
/// Only text from a damaged run file is longer.
const MOST_LINES: usize = 60;

static BUILT_IN: LazyLock<[Face; 2]> = LazyLock::new(|| {
    let face = |bytes| Face::parse(bytes).expect("the embedded font is valid");
    [dejavu::sans::regular(), dejavu::sans::bold()].map(face)
});

#[derive(Debug)]
pub(crate) struct Face {
    font: ttf_parser::Face<'static>,
    /// Looked up once, since wrapping measures them again and again.
    ascii: Vec<GlyphId>,
}

impl Face {
    fn parse(bytes: &'static [u8]) -> Option<Self> {
        let font = ttf_parser::Face::parse(bytes, 0).ok()?;
        let ascii = ('\0'..='~').map(|c| font.glyph_index(c).unwrap_or_default()).to_list();
        Some(Self { font, ascii })
    }

    /// 0 for a character that it lacks.
    fn id(&self, c: char) -> GlyphId {
        self.ascii.get(c as usize).copied().or_else(|| self.font.glyph_index(c)).unwrap_or_default()
    }

    fn advance(&self, id: GlyphId) -> u16 {
        self.font.glyph_hor_advance(id).unwrap_or(0)
    }

    /// A command draws one chart, so its font is never freed.
    pub(crate) fn load(path: &Path) -> Result<&'static Self> {
        let name = path.display();
        anyhow::ensure!(path.is_file(), "--font: {name} is no file");
        let bytes = std::fs::read(path).with_context(|| format!("cannot read {name}"))?;
        let font = Self::parse(bytes.leak()).with_context(|| {
            format!("--font: {name} is no TrueType or OpenType font (.ttf, .otf or .ttc)")
        })?;
        Ok(Box::leak(Box::new(font)))
    }

    /// A colour emoji font lists characters for which it has only pictures.
    fn has(&self, c: char) -> bool {
        let glyph = self.id(c);
        let is_blank = || c.is_whitespace() || self.advance(glyph) == 0;
        glyph != GlyphId(0) && (is_blank() || self.font.glyph_bounding_box(glyph).is_some())
    }
}

/// Whether the built-in font has every character. It has no Hangul, for one.
pub fn default_font_has(text: &str) -> bool {
    text.chars().all(|c| BUILT_IN.iter().all(|face| face.id(c) != GlyphId(0)))
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Type {
    pub(crate) size: f64,
    pub(super) bold: bool,
    /// The user's font, which comes before the built-in one.
    pub(super) custom: Option<&'static Face>,
}

/// One character in one type.
pub(super) struct Glyph {
    face: &'static Face,
    id: GlyphId,
    /// Pixels per unit of the font.
    scale: f64,
}

impl Glyph {
    /// How far it moves the pen.
    pub(super) fn advance(&self) -> f64 {
        f64::from(self.face.advance(self.id)) * self.scale
    }

    /// Its shape, if it stands at this place on the baseline and is drawn `zoom` times as large.
    pub(super) fn outline(&self, (x, y): (f64, f64), zoom: f64) -> Vec<Segment> {
        let mut tracer = Tracer::new((x * zoom, y * zoom), self.scale * zoom);
        self.face.font.outline_glyph(self.id, &mut tracer);
        tracer.segments
    }
}

impl Type {
    pub(super) fn glyph(self, c: char) -> Glyph {
        let face =
            self.custom.filter(|face| face.has(c)).unwrap_or(&BUILT_IN[usize::from(self.bold)]);
        let scale = self.size / f64::from(face.font.units_per_em());
        Glyph { face, id: face.id(c), scale }
    }

    pub(super) fn lacks(self, c: char) -> bool {
        self.glyph(c).id == GlyphId(0)
    }

    /// From one baseline to the next.
    pub(super) fn leading(self) -> f64 {
        (self.size * 1.35).round()
    }

    pub(crate) fn width(self, text: &str) -> f64 {
        text.chars().map(|c| self.glyph(c).advance()).sum()
    }

    /// Breaks text at spaces, and within a word that is too wide by itself.
    pub(super) fn wrap(self, text: &str, width: f64) -> Vec<String> {
        // An equation stays on one line.
        let text = one_line(text).replace(" = ", "\n=\n");
        let mut lines: Vec<String> = Vec::new();
        for word in text.split(' ').filter(|word| !word.is_empty()) {
            let word = word.replace('\n', " ");
            match lines.last_mut() {
                Some(line) if self.width(&format!("{line} {word}")) <= width => {
                    line.extend([" ", &word])
                }
                _ => lines.add_all(self.pieces(&word, width)),
            }
            if lines.len() > MOST_LINES {
                lines.splice(MOST_LINES.., ["…".to_owned()]);
                break;
            }
        }
        lines
    }

    /// Breaks after hyphens where that is enough.
    fn pieces(self, word: &str, width: f64) -> Vec<String> {
        let mut pieces = vec![String::new()];
        for part in word.split_inclusive('-') {
            let atoms = if self.width(part) <= width {
                vec![part]
            } else {
                part.split_inclusive(|_| true).to_list()
            };
            for atom in atoms {
                match pieces.last_mut() {
                    Some(last) if self.width(last) + self.width(atom) <= width => {
                        last.push_str(atom)
                    }
                    _ => pieces.push(atom.into()),
                }
            }
        }
        pieces
    }
}
