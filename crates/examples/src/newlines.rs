//! How fast can newlines be counted?

/// Any large files will do. These are in your clone of countout, and the last is one line.
const FILES: [&str; 3] = [
    "../countout/reports/speedups.csv",
    "../countout/reports/index.html",
    "../countout/reports/josephus/run.json",
];

/// Skips from one to the next, which is quick where lines are long.
fn by_lines(mut text: &[u8]) -> usize {
    let (mut count, ends_a_line) = (0, text.last().is_none_or(|&byte| byte == b'\n'));
    while std::io::BufRead::skip_until(&mut text, b'\n').unwrap() > 0 {
        count += 1;
    }
    count - usize::from(!ends_a_line)
}

/// Counts in single bytes, of which a vector instruction holds many.
fn by_chunks(text: &[u8]) -> usize {
    let count = |chunk: &[u8]| chunk.iter().map(|&byte| u8::from(byte == b'\n')).sum::<u8>();
    text.chunks(128).map(|chunk| usize::from(count(chunk))).sum()
}

/// Lines of 64 bytes on average.
fn text(bytes: u64, mut state: u64) -> Vec<u8> {
    let next = |_| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        if state >> 58 == 0 { b'\n' } else { b'x' }
    };
    (0..bytes).map(next).collect()
}

fn main() -> std::process::ExitCode {
    countout::Bench::new("newlines")
        .about("Counts the newlines in a text that is in memory.")
        .axis("bytes")
        .sizes((5..=13).map(|power| 4u64.pow(power)))
        .workload("random", text)
        .about("lines of 64 bytes on average")
        .files("files", FILES, <[u8]>::to_vec)
        .bytes(Vec::len)
        .contender("filter", |text| text.iter().filter(|&&byte| byte == b'\n').count())
        .contender("lines", |text| by_lines(text))
        .contender("chunks", |text| by_chunks(text))
        .run()
}
