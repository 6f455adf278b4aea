//! Cuts what a program printed down to what a person can read.

/// Enough for any answer with N = 1,000.
const WHOLE_BYTES: usize = 6000;
const BYTES_BEFORE: usize = 100;
const BYTES_AFTER: usize = 200;
const FIRST_LINES: usize = 10;
const LAST_LINES: usize = 20;

/// The whole text, or of a long one the part around an offset.
pub(crate) fn around(text: &str, offset: usize) -> String {
    let text = text.trim_end();
    if text.len() <= WHOLE_BYTES { harmless(text) } else { window(text, offset) }
}

pub(crate) fn start(text: &str) -> String {
    window(text.trim_end(), 0)
}

/// Java and compilers give the cause first, and Python last.
pub(crate) fn both_ends(text: &str) -> String {
    let mut lines: Vec<&str> = text.trim().lines().collect();
    if lines.len() > FIRST_LINES + LAST_LINES + 1 {
        lines.splice(FIRST_LINES..lines.len() - LAST_LINES, ["…"]);
    }
    let short = |line: &str| {
        if line.len() > BYTES_BEFORE + BYTES_AFTER {
            start(line) + &window(line, line.len())['…'.len_utf8()..]
        } else {
            harmless(line)
        }
    };
    lines.into_iter().map(short).collect::<Vec<String>>().join("\n")
}

fn window(text: &str, offset: usize) -> String {
    let boundary = |at: usize| (0..=at).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0);
    let from = boundary(offset.min(text.len()).saturating_sub(BYTES_BEFORE));
    let to = boundary(offset + BYTES_AFTER);
    let cut = |is_cut| if is_cut { "…" } else { "" };
    format!("{}{}{}", cut(from > 0), harmless(&text[from..to]), cut(to < text.len()))
}

/// With nothing in it that a terminal would act on.
fn harmless(text: &str) -> String {
    text.replace('\r', "").replace(|c: char| c.is_control() && c != '\n' && c != '\t', "\u{fffd}")
}

#[test]
fn the_first_and_last_words_of_a_long_error_are_kept() {
    for filler in ["  at main\n", "풍선"] {
        let kept = both_ends(&format!("first\x1b[2J {} last\n", filler.repeat(5000)));
        assert!(kept.starts_with("first\u{fffd}[2J") && kept.ends_with("last"), "{kept}");
        assert!(kept.len() < 400 && kept.matches('…').count() == 1, "{kept}");
    }
}
