//! Writes long lists of numbers about as fast as the best solvers produce them.

use std::io::{self, Write};

const CHUNK: usize = 2048;
/// Ten digits, a separator, and room for the fixed-size stores to spill over.
const WIDEST: usize = 16;
const ASCII_ZEROS: u64 = 0x3030_3030_3030_3030;

/// Writes `numbers` with `separator` between them, and nothing after.
pub fn write_list<const LEN: usize>(
    numbers: &[u32],
    separator: &[u8; LEN],
    out: &mut dyn Write,
) -> io::Result<()> {
    const { assert!(LEN <= WIDEST - 10) };
    let mut buffer = vec![0; numbers.len().min(CHUNK) * WIDEST];
    let mut skipped = LEN;
    for chunk in numbers.chunks(CHUNK) {
        let mut end = 0;
        for &number in chunk {
            let slot = &mut buffer[end..end + WIDEST];
            slot[..LEN].copy_from_slice(separator);
            end += LEN + write_digits(number, &mut slot[LEN..]);
        }
        out.write_all(&buffer[std::mem::take(&mut skipped)..end])?;
    }
    Ok(())
}

/// Splits a number into eight digits within one word. Unlike `itoa`, it has no branch on the
/// length, which a shuffled order would mispredict.
#[inline(always)]
fn write_digits(number: u32, slot: &mut [u8]) -> usize {
    if !(1..100_000_000).contains(&number) {
        let text = number.to_string();
        slot[..text.len()].copy_from_slice(text.as_bytes());
        return text.len();
    }
    let fours = u64::from(number / 10_000) | u64::from(number % 10_000) << 32;
    let hundreds = ((fours * 10_486) >> 20) & 0x0000_007f_0000_007f;
    let twos = hundreds | (fours - hundreds * 100) << 16;
    let tens = ((twos * 103) >> 10) & 0x000f_000f_000f_000f;
    let digits = tens | (twos - tens * 10) << 8;
    let leading_zeros = digits.trailing_zeros() / 8;
    slot[..8].copy_from_slice(&((digits | ASCII_ZEROS) >> (8 * leading_zeros)).to_le_bytes());
    8 - leading_zeros as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_the_standard_formatter() {
        let powers = (0..10).flat_map(|power| [10u32.pow(power) - 1, 10u32.pow(power)]);
        let halves = (0..10_000).map(|four| four * 10_001);
        let many: Vec<u32> = powers.chain(halves).chain(0..10_000).chain([u32::MAX]).collect();
        for numbers in [&many[..], &[7], &[]] {
            let mut out = Vec::new();
            write_list(numbers, b", ", &mut out).unwrap();
            let expected: Vec<String> = numbers.iter().map(u32::to_string).collect();
            assert_eq!(String::from_utf8(out).unwrap(), expected.join(", "));
        }
    }
}
