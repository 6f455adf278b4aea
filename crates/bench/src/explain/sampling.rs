//! Samples a point with perf, and keeps the samples that fell where the clock would have run.

use std::path::Path;
use std::process::Command;

use anyhow::{Result, bail};
use countout_results::sort_with;

use super::tools::{Scratch, Tooling, output, recording};
use crate::worker::{Event, Job, Repeated, TurnTask};

/// Where each sample found the CPU, in sorted order.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Samples {
    /// Addresses in the executable's file.
    pub(super) inside: Vec<u64>,
    /// A library's function, or the library.
    pub(super) outside: Vec<String>,
}

pub(super) fn sample(tooling: &Tooling<'_>, task: TurnTask) -> Result<Samples> {
    let scratch = Scratch::new()?;
    let file = scratch.file("samples");
    let Some(Event::Repeated(repeated)) = tooling.run(&recording(&file), &Job::Repeat(task))?
    else {
        bail!("the sampled process reported nothing");
    };
    let script = output(Command::new("perf").args([
        "script",
        "--ns",
        "-F",
        "time,ip,sym,dso",
        "-i",
        &file,
    ]))?;
    Ok(within_stretches(&script, &repeated, &tooling.executable.canonicalize()?))
}

fn within_stretches(script: &str, repeated: &Repeated, executable: &Path) -> Samples {
    let mut samples = Samples::default();
    for (ns, address, place) in script.lines().filter_map(parse) {
        let later = repeated.stretches.partition_point(|&[began, _]| began <= ns);
        if later == 0 || ns > repeated.stretches[later - 1][1] {
            continue;
        }
        if place.ends_with(&format!("({})", executable.display())) {
            samples.inside.push(address.wrapping_sub(repeated.load_bias));
        } else {
            samples.outside.push(outside_name(address, place));
        }
    }
    sort_with(&mut samples.inside, u64::cmp);
    sort_with(&mut samples.outside, String::cmp);
    samples
}

/// `12.000000345: 55d0c0a1b2c3 SYMBOL (FILE)` as its time, its address and the rest.
fn parse(line: &str) -> Option<(u64, u64, &str)> {
    let (time, rest) = line.trim().split_once(':')?;
    let (address, place) = rest.trim_start().split_once(' ')?;
    Some((time.replace('.', "").parse().ok()?, u64::from_str_radix(address, 16).ok()?, place))
}

fn outside_name(address: u64, place: &str) -> String {
    // The kernel has the upper half of the addresses.
    if address >> 63 == 1 {
        return "the kernel, as for page faults".into();
    }
    let (symbol, file) = place.trim_end_matches(')').rsplit_once(" (").unwrap_or((place, ""));
    let library = file.rsplit('/').next().unwrap_or_default();
    if symbol.starts_with("[unknown]") { library.into() } else { format!("{symbol} in {library}") }
}

#[test]
fn only_samples_within_a_stretch_count() {
    let script = "1.000000005: 1010 making (/my (1)/bench)\n1.000000015: 1020 f (/my (1)/bench)\n\
        1.000000016: 7f00 fmaf (/lib/libm.so.6)\n1.000000017: 7f80 [unknown] (/lib/libc.so.6)\n\
        1.000000025: 1010 making (/my (1)/bench)";
    let repeated = Repeated { stretches: vec![[1_000_000_010, 1_000_000_020]], load_bias: 0x1000 };
    let outside = vec!["fmaf in libm.so.6".into(), "libc.so.6".into()];
    assert_eq!(
        within_stretches(script, &repeated, "/my (1)/bench".as_ref()),
        Samples { inside: vec![0x20], outside }
    );
}
