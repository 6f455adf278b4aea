//! Compares outputs as the judge does: any white space is as good as any other.

const EXCERPT_TOKENS: usize = 24;
const EXCERPT_CHARS: usize = 300;

pub(super) struct Mismatch {
    pub(super) expected: String,
    pub(super) actual: String,
    pub(super) detail: String,
}

/// Words, and each punctuation mark by itself, so that `<3,6>` equals `< 3, 6 >`.
fn tokens(text: &str) -> Vec<(usize, &str)> {
    let mut tokens: Vec<(usize, &str)> = Vec::new();
    let mut in_word = false;
    for (start, c) in text.char_indices() {
        let end = start + c.len_utf8();
        match tokens.last_mut() {
            Some((from, word)) if in_word && c.is_alphanumeric() => *word = &text[*from..end],
            _ if c.is_whitespace() => {}
            _ => tokens.push((start, &text[start..end])),
        }
        in_word = c.is_alphanumeric();
    }
    tokens
}

pub(super) fn mismatch(expected: &str, actual: &str) -> Option<Mismatch> {
    let (wanted, got) = (tokens(expected), tokens(actual));
    let same = wanted.iter().zip(&got).take_while(|(a, b)| a.1 == b.1).count();
    let detail = match (wanted.get(same), got.get(same)) {
        (None, None) => return None,
        (Some(_), None) if same == 0 => "it printed nothing".into(),
        (Some((_, token)), None) => format!("its output ends before {token:?}"),
        (None, Some((_, token))) => format!("it printed {:?} after the answer", excerpt(token)),
        (Some((_, wanted)), Some((_, got))) => {
            format!("it printed {:?} in place of {wanted:?}", excerpt(got))
        }
    };
    let around = |text: &str, tokens: &[(usize, &str)]| match same.checked_sub(EXCERPT_TOKENS) {
        Some(first @ 1..) => format!("…{}", excerpt(&text[tokens[first].0..])),
        _ => excerpt(text),
    };
    Some(Mismatch { expected: around(expected, &wanted), actual: around(actual, &got), detail })
}

/// The start of a text, with nothing in it that a terminal would act on.
pub(super) fn excerpt(text: &str) -> String {
    let mut chars = text.trim().chars().filter(|&c| c != '\r');
    let shown = chars.by_ref().take(EXCERPT_CHARS);
    let harmless = |c: char| {
        if c.is_control() && c != '\n' && c != '\t' { char::REPLACEMENT_CHARACTER } else { c }
    };
    let start: String = shown.map(harmless).collect();
    if chars.next().is_some() { start + "…" } else { start }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_white_space_is_forgiven() {
        for actual in ["<3, 16>", "<3,16>\r\n\r\n", " < 3 ,\n16 > "] {
            assert!(mismatch("<3, 16>\n", actual).is_none(), "{actual:?}");
        }
        for actual in ["", "3 16", "<3, 1 6>", "<3, 16", "<3, 16> 2", "<03, 16>", "<3, -16>"] {
            assert!(mismatch("<3, 16>\n", actual).is_some(), "{actual:?}");
        }
    }

    #[test]
    fn a_late_difference_is_in_the_excerpts() {
        let numbers = |last: &str| "100 ".repeat(999) + last;
        let found = mismatch(&numbers("7"), &numbers("8")).unwrap();
        assert!(found.expected.starts_with('…') && found.expected.ends_with("100 7"));
        assert!(found.actual.ends_with("100 8"));
        assert_eq!(found.detail, r#"it printed "8" in place of "7""#);
    }
}
