use std::io::{self, Read};

use super::Numbers;
use crate::Random;

fn read_all(source: &mut dyn Read) -> Result<Vec<i128>, String> {
    let mut numbers = Numbers::new(source).map_err(|error| error.to_string())?;
    let all = std::iter::from_fn(|| numbers.integer().transpose());
    all.collect::<Result<_, _>>().map_err(|error| error.to_string())
}

/// Hands over one byte per call, so that every token straddles a refill and none is "plain".
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        Read::take(&mut self.0, 1).read(buffer)
    }
}

fn read(bytes: impl AsRef<[u8]>) -> Result<Vec<i128>, String> {
    let whole = read_all(&mut bytes.as_ref());
    assert_eq!(whole, read_all(&mut Trickle(bytes.as_ref())));
    whole
}

#[test]
fn saved_and_typed_forms_read_alike() {
    let forms = [
        "3 -1 20\n",
        "\r\n3\r\n\r\n-1\t20",
        "3\r-1\r20\r",
        "\u{feff}+3\u{a0}\u{2212}1\u{3000}020",
        "3, -1,20,\n",
    ];
    for text in forms {
        assert_eq!(read(text), Ok(vec![3, -1, 20]), "{text:?}");
        for unit in [u16::to_le_bytes, u16::to_be_bytes] {
            let units = [0xfeff].into_iter().chain(text.encode_utf16());
            assert_eq!(read(units.flat_map(unit).collect::<Vec<u8>>()), Ok(vec![3, -1, 20]));
        }
    }
}

#[test]
fn numbers_of_every_length_round_trip() {
    let mut random = Random::new(1, 0, 0);
    let (mut text, mut expected) = (String::new(), Vec::new());
    for _ in 0..30_000 {
        let bound = 10u32.pow(random.below(10));
        let value = i128::from(random.below(bound)) * [1, -1, 1000][random.below(3) as usize];
        text += &format!("{value}{}", [" ", " ", "\n", "\r\n", ", "][random.below(5) as usize]);
        expected.push(value);
    }
    assert_eq!(read(text), Ok(expected));
}

#[test]
fn errors_name_the_cause_and_the_place() {
    let cases = [
        ("1\n2\n3 4x 5 6 7 8 9", "line 3, number 4: \"4x\" is not an integer"),
        ("1\r\n2\r1.5", "line 3, number 3: \"1.5\" is not an integer"),
        ("1 - 2 3 4 5 6 7 8", "line 1, number 2: \"-\" is not an integer"),
        ("1 2\u{e9}3 4 5 6 7 8", "line 1, number 2: \"2é3\" is not an integer"),
    ];
    for (text, message) in cases {
        let error = read(text).unwrap_err();
        assert!(error.starts_with(message), "{error}");
    }
    assert!(read("9".repeat(100)).unwrap_err().ends_with("is too large"));
    assert!(read(b"7\0 \x003\0").unwrap_err().contains("UTF-16 with a BOM"));
    assert!(read(b"\xff\xfe7\x003").unwrap_err().contains("not an integer"));
}

#[test]
fn a_comma_is_ambiguous_only_in_a_count_before_three_digits() {
    let count = |text: &str| Numbers::new(&mut text.as_bytes())?.count("N", u64::MAX);
    for text in ["1,500", "1,000,000", " 12,345 6"] {
        assert!(count(text).unwrap_err().to_string().contains("may be a thousands separator"));
    }
    for text in ["1, 500", "1,50", "1,5000", "1\n234,567"] {
        assert_eq!(count(text), Ok(1));
    }
    assert_eq!(read("12,345,-678,900"), Ok(vec![12, 345, -678, 900]));
}

#[test]
fn endless_junk_is_refused() {
    for start in [&b""[..], b"\xff\xfe", b"\xfe\xff", b"\xef\xbb\xbf"] {
        for byte in [0, b'1'] {
            let mut junk = start.chain(io::repeat(byte)).take(1 << 24);
            assert!(read_all(&mut junk).is_err());
            assert!(junk.limit() > 1 << 23, "it read on past the first token");
        }
    }
}

#[test]
fn a_terminal_is_not_read_past_its_end() {
    struct Terminal(Vec<&'static [u8]>);
    impl Read for Terminal {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.remove(0).read(buffer)
        }
    }
    assert_eq!(read_all(&mut Terminal(vec![b"6\n", b"", b"7"])), Ok(vec![6]));
}
