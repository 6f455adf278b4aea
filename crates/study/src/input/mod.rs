//! Judge-format input, in the forms in which people type and save it.

#[cfg(test)]
mod tests;
mod text;

use std::io::{self, Read};
use std::num::IntErrorKind;

use text::Text;

use crate::InputError;

/// Longer than any number that fits 64 bits, and short enough to quote.
const LONGEST_TOKEN: usize = 40;

/// The integers of an input, separated by any white space or commas.
pub struct Numbers<'a> {
    text: Text<'a>,
    line: u64,
    taken: u64,
}

impl<'a> Numbers<'a> {
    /// Starts on UTF-8 text, or UTF-16 with a BOM.
    pub fn new(source: &'a mut dyn Read) -> Result<Self, InputError> {
        Ok(Self { text: Text::new(source), line: 1, taken: 0 })
    }

    /// The next integer, or `None` at the end.
    #[inline]
    pub fn integer(&mut self) -> Result<Option<i128>, InputError> {
        match self.plain_integer() {
            Some(value) => Ok(Some(value.into())),
            None => self.any_integer(),
        }
    }

    /// The next integer, which must be there and in `1..=max`. Errors call it `name`.
    pub fn count(&mut self, name: &str, max: u64) -> Result<u64, InputError> {
        let value = self.integer()?;
        value.map_or(Ok(()), |value| self.expect_no_thousands(value))?;
        match value {
            None if self.taken == 0 => {
                Err(InputError::new(format!("the input is empty; expected {name}")))
            }
            None => Err(self.too_few(&format!("{name} is missing"))),
            Some(value) if value < 1 => {
                Err(self.error(&format!("{name} is {value}, but must be at least 1")))
            }
            Some(value) => {
                u64::try_from(value).ok().filter(|&value| value <= max).ok_or_else(|| {
                    self.error(&format!(
                        "{name} is {value}, which is too large: no contender goes past {max}"
                    ))
                })
            }
        }
    }

    /// Checks that nothing follows.
    pub fn finish(mut self) -> Result<(), InputError> {
        let expected = self.taken;
        match self.integer()? {
            None => Ok(()),
            Some(value) => {
                Err(self
                    .error(&format!("too many numbers: expected {expected}, but {value} follows")))
            }
        }
    }

    /// An error at the number read last.
    pub fn error(&self, cause: &str) -> InputError {
        InputError::new(format!("line {}, number {}: {cause}", self.line, self.taken))
    }

    /// An error at the end of the input.
    pub fn too_few(&self, cause: &str) -> InputError {
        InputError::new(format!(
            "too few numbers: the input ends after number {}; {cause}",
            self.taken
        ))
    }

    /// The usual case without a branch per digit: one space or line feed, perhaps a minus, up to
    /// eight digits, white space.
    ///
    /// This is SWAR parsing, with eight characters in one `u64`. XOR with `0` turns a digit into 0
    /// to 9, and adding 0x76 sets the top bit of any larger byte. Three multiplications then join
    /// the digits into pairs, fours and eights.
    #[inline(always)]
    fn plain_integer(&mut self) -> Option<i64> {
        let window: &[u8; 11] = self.text.buffered().first_chunk()?;
        let before = window[0];
        let negative = window[1] == b'-';
        let start = 1 + usize::from(negative);
        let bytes = u64::from_le_bytes(*window[start..].first_chunk()?) ^ 0x3030_3030_3030_3030;
        let not_digits =
            (bytes | bytes.wrapping_add(0x7676_7676_7676_7676)) & 0x8080_8080_8080_8080;
        let len = not_digits.trailing_zeros() as usize / 8;
        if len == 0 || !matches!(before, b' ' | b'\n') || !window[start + len].is_ascii_whitespace()
        {
            return None;
        }
        let digits = bytes << (64 - 8 * len);
        let twos = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
        let fours = (twos.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
        let value = (fours.wrapping_mul(10_000 << 32 | 1) >> 32) as i64;
        self.text.consume(start + len);
        self.line += u64::from(before == b'\n');
        self.taken += 1;
        Some(value * (1 - 2 * i64::from(negative)))
    }

    fn any_integer(&mut self) -> Result<Option<i128>, InputError> {
        self.skip_separators()?;
        let mut token = String::new();
        while let Some((c, bytes)) = self.text.peek()?.filter(|&(c, _)| !separates(c)) {
            if token.len() >= LONGEST_TOKEN {
                token.push('…');
                break;
            }
            token.push(if c == '\u{2212}' { '-' } else { c });
            self.text.consume(bytes);
        }
        if token.is_empty() {
            return Ok(None);
        }
        self.taken += 1;
        token.parse().map(Some).map_err(|_| self.error(&why_no_integer(&token)))
    }

    /// Only a count is ambiguous. In a list, the number of items tells what a comma was.
    fn expect_no_thousands(&mut self, value: i128) -> Result<(), InputError> {
        if let [b',', after @ ..] = self.text.ahead(5)?
            && after.iter().take_while(|byte| byte.is_ascii_digit()).count() == 3
        {
            let group = String::from_utf8_lossy(&after[..3]).into_owned();
            return Err(self.error(&format!(
                "the comma in \"{value},{group}\" may be a thousands separator; \
                 write {value}{group} for one number, or put a space after the comma for two"
            )));
        }
        Ok(())
    }

    fn skip_separators(&mut self) -> io::Result<()> {
        let mut previous = ' ';
        while let Some((c, bytes)) = self.text.peek()?.filter(|&(c, _)| separates(c)) {
            self.line += u64::from(c == '\r' || (c == '\n' && previous != '\r'));
            self.text.consume(bytes);
            previous = c;
        }
        Ok(())
    }
}

fn separates(c: char) -> bool {
    c.is_whitespace() || c == ',' || c == '\u{feff}'
}

fn why_no_integer(token: &str) -> String {
    let parsed = token.trim_end_matches('…').parse::<i128>();
    if parsed.is_err_and(|error| {
        matches!(error.kind(), IntErrorKind::PosOverflow | IntErrorKind::NegOverflow)
    }) {
        format!("{token} is too large")
    } else if token.contains(['\0', char::REPLACEMENT_CHARACTER]) {
        format!("{token:?} is not an integer; is the input saved as UTF-8, or UTF-16 with a BOM?")
    } else {
        format!("{token:?} is not an integer")
    }
}
