//! `cargo bench` with one of criterion's own flags runs plain criterion groups.

use std::ffi::OsString;
use std::panic;
use std::process::ExitCode;

use anyhow::Result;
use countout_study::Study;

use crate::console;
use crate::exit::usage;

/// All of criterion's, but for those that countout has too.
const LONG: [&str; 26] = [
    "baseline",
    "baseline-lenient",
    "color",
    "colour",
    "confidence-level",
    "discard-baseline",
    "exact",
    "format",
    "ignored",
    "include-ignored",
    "load-baseline",
    "measurement-time",
    "nocapture",
    "noise-threshold",
    "noplot",
    "nresamples",
    "output-format",
    "plotting-backend",
    "profile-time",
    "quiet",
    "sample-size",
    "save-baseline",
    "show-output",
    "significance-level",
    "verbose",
    "warm-up-time",
];
const SHORT: [char; 5] = ['b', 'c', 'n', 's', 'v'];
const COUNTOUT_ONLY: [&str; 4] = ["--out", "--rounds", "--seed", "--sizes"];

/// The flags among the arguments, without their values.
fn flags(arguments: &[OsString]) -> impl Iterator<Item = &str> {
    let words = arguments.iter().filter_map(|word| word.to_str()).take_while(|&word| word != "--");
    words.filter(|word| word.starts_with('-')).filter_map(|word| word.split('=').next())
}

/// The first flag that only criterion has.
pub(crate) fn find(arguments: &[OsString]) -> Option<&str> {
    flags(arguments).find(|flag| match flag.strip_prefix("--") {
        Some(name) => LONG.contains(&name),
        None => flag[1..].starts_with(SHORT),
    })
}

/// criterion reads the arguments itself.
pub(crate) fn run(studies: &[&dyn Study], flag: &str, arguments: &[OsString]) -> Result<ExitCode> {
    if let Some(own) = flags(arguments).find(|flag| COUNTOUT_ONLY.contains(flag)) {
        return Err(usage(format!(
            "{flag} runs plain criterion, which has no {own}; leave one of them out"
        )));
    }
    crate::provenance::expect_known_vector_path()?;
    console::note(&format!(
        "{flag} is criterion's flag, so this runs plain criterion groups, and no report is written."
    ));
    // criterion panics on bad usage, such as a baseline that was never saved.
    panic::set_hook(Box::new(|panic| {
        console::note(&format!("error: {}", panic.payload_as_str().unwrap_or("a panic")));
        let is_usage = panic.location().is_some_and(|place| place.file().contains("criterion-"));
        std::process::exit(if is_usage { crate::exit::USAGE.into() } else { 1 });
    }));
    countout_measure::plain_criterion(studies).map(|()| ExitCode::SUCCESS)
}

#[test]
fn only_criterions_own_flags_are_found() {
    let found = |line: &str| {
        find(&line.split(' ').map(OsString::from).collect::<Vec<_>>()).map(String::from)
    };
    for (line, flag) in [
        ("cards --save-baseline x --bench", "--save-baseline"),
        ("--quick --profile-time=5", "--profile-time"),
        ("-bx", "-bx"),
    ] {
        assert_eq!(found(line).as_deref(), Some(flag));
    }
    for line in ["--quick --bench", "--sizes 10 --seed=2 baseline", "-h", "-- --baseline", "-"] {
        assert_eq!(found(line), None, "{line}");
    }
}
