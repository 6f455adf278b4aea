//! Compares outputs as BOJ did: word by word, with any white space between the words.

use super::excerpt;

pub(crate) struct Mismatch {
    pub(crate) expected: String,
    pub(crate) actual: String,
    pub(crate) detail: String,
}

pub(crate) fn mismatch(expected: &str, actual: &str) -> Option<Mismatch> {
    let mut wanted = expected.split_ascii_whitespace();
    let mut got = actual.split_ascii_whitespace();
    let mut place = 1;
    let (want, have) = loop {
        match (wanted.next(), got.next()) {
            (None, None) => return None,
            (want, have) if want != have => break (want, have),
            _ => place += 1,
        }
    };
    let is_joined = |whole: &str, first: &str, next: Option<&str>| {
        whole.strip_prefix(first).zip(next).is_some_and(|(rest, next)| rest.starts_with(next))
    };
    let quoted = |word: &str| format!("{:?}", excerpt::start(word));
    let detail = match (want, have) {
        (Some(want), Some(have)) if is_joined(have, want, wanted.next()) => {
            format!("a space is missing after {}", quoted(want))
        }
        (Some(want), Some(have)) if is_joined(want, have, got.next()) => {
            format!("there must be no space after {}", quoted(have))
        }
        (Some(want), Some(have)) => {
            format!("word {place} of its output is {}, and must be {}", quoted(have), quoted(want))
        }
        (None, Some(have)) => format!("it printed {} after the answer", quoted(have)),
        (Some(want), None) if place > 1 => format!("its output ends before {}", quoted(want)),
        (_, None) => "it printed nothing".into(),
    };
    let around = |text: &str, word: Option<&str>| {
        let offset = word.map(|word| word.as_ptr().addr() - text.as_ptr().addr());
        excerpt::around(text, offset.unwrap_or(text.len()))
    };
    Some(Mismatch { expected: around(expected, want), actual: around(actual, have), detail })
}

/// Whether two outputs differ by no more than white space at the ends of their lines.
pub(crate) fn have_one_layout(expected: &str, actual: &str) -> bool {
    let [expected, actual] =
        [expected, actual].map(|text| text.trim_end().lines().map(str::trim_end));
    expected.eq(actual)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_kind_and_amount_of_white_space_are_forgiven() {
        for actual in ["<3, 16>", "<3, 16> \r\n\r\n", " <3,\n16>", "<3,\t  16>"] {
            assert!(mismatch("<3, 16>\n", actual).is_none(), "{actual:?}");
        }
        let layouts =
            ["1 2 \r\n\n", "\n1 2", "1\n2", "1  2"].map(|actual| have_one_layout("1 2\n", actual));
        assert_eq!(layouts, [true, false, false, false]);
        let cases = [
            ("\n", "it printed nothing"),
            ("<3,16>", r#"a space is missing after "<3,""#),
            ("< 3, 16 >", r#"there must be no space after "<""#),
            ("<3, 16", r#"word 2 of its output is "16", and must be "16>""#),
            ("<3,\u{a0}16>", r#"word 1 of its output is "<3,\u{a0}16>", and must be "<3,""#),
            ("<3,", r#"its output ends before "16>""#),
            ("<3, 16> 2", r#"it printed "2" after the answer"#),
        ];
        for (actual, detail) in cases {
            assert_eq!(mismatch("<3, 16>\n", actual).unwrap().detail, detail);
        }
    }

    #[test]
    fn outputs_are_whole_or_cut_around_the_difference() {
        let found = |count, last: &str| {
            let numbers = "100 ".repeat(count);
            mismatch(&format!("{numbers}7\n"), &(numbers + last)).unwrap()
        };
        assert_eq!(found(999, "8").actual.len(), 3997);
        let long = found(9999, "8");
        assert!(long.expected.starts_with('…') && long.expected.ends_with("100 7"));
        assert!(long.actual.starts_with('…') && long.actual.ends_with("100 8"));
        assert!(found(9999, "\n").actual.ends_with("100 100"));
    }
}
