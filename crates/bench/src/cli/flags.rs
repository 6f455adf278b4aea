//! The flags of `countout bench` and `cargo bench`.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, anyhow, bail, ensure};
use countout_report::Tracker;
use countout_results::Gate;
use lexopt::Arg::{Long, Short, Value};
use lexopt::{Parser, ValueExt};

use super::exit::usage;
use super::{gate, harness, size};
use crate::builds::VariantRequest;
use crate::measure::Options;

const MOST_ROUNDS: u32 = 1000;

/// What `--help` prints.
pub const BENCH_HELP: &str = "\
Check answers, measure, and write a report

Usage: countout bench [OPTIONS] [FILTER]...
       cargo bench -- [OPTIONS] [FILTER]...

A FILTER is a regex over study/workload/contender/size. With several, any may match.

Options:
      --quick                     A few rounds and no slow calls; not for citing
      --sizes <SIZES>             Sizes in place of each workload's own, such as 10,1000,1e6
      --rounds <R>                Time every point in this many fresh processes, or a slow one in at
                                  least 13 [default: 16, and more until enough of them were calm]
      --seed <S>                  The seed of the random inputs [default: 1]
      --out <DIR>                 Write the report here
      --against <REV>             With cargo bench: measure a git revision in the same rounds, and
                                  say what changed
      --fail-if-slower <PERCENT>  Exit with 1 if a time is surely slower than REV's by more than
                                  this, such as 5%; with 3 if the run is too noisy to tell
      --fail-if-more <COUNT>      Likewise for a count: allocations, or memory=5%; repeatable
      --allow-missing             Let a gate pass though points were removed or renamed
      --format <FORMAT>           What to print: text, markdown, bmf or github-action-benchmark
      --variant <NAME=FLAGS>      With cargo bench: also build with these rustc or Cargo flags, or this
                                  +toolchain, and measure both; repeatable
      --instructions              Count what each call executes, with valgrind
      --asm                       Show each contender's hot loop, with perf and objdump
      --profile-time <SECONDS>    Only call each point for this long, for a profiler to watch
      --list                      Print the selected points and stop
      --test                      Check the answers and stop, without timing or writing
      --exact                     Take each filter for a point's whole name, as a test harness does
  -h, --help                      Print this help

A run of whole studies with default settings replaces them in reports/. Any other goes to
reports/scratch/.

Examples:
  countout bench --quick
  countout bench cards josephus
  countout bench 'balloons/random/(fenwick|wide-tree)' --sizes 1000,1000000 --out trees
";

#[derive(Default)]
pub(super) struct BenchFlags {
    pub(super) options: Options,
    pub(super) out: Option<PathBuf>,
    pub(super) against: Option<String>,
    pub(super) variants: Vec<VariantRequest>,
    pub(super) gate: Gate,
    pub(super) format: OutputFormat,
    pub(super) profile_time: Option<Duration>,
    pub(super) list: bool,
    pub(super) test: bool,
    pub(super) help: bool,
}

/// What a run prints.
#[derive(Clone, Copy, Default)]
pub(super) enum OutputFormat {
    #[default]
    Text,
    Markdown,
    For(Tracker),
}

impl BenchFlags {
    pub(super) fn parse(words: Vec<OsString>) -> Result<Self> {
        let parsed = Self::read(Parser::from_args(words)).and_then(Self::without_conflicts);
        parsed.map_err(|error| usage(format!("{error}\n\nFor more information, try '--help'.")))
    }

    fn read(mut parser: Parser) -> Result<Self> {
        let mut flags = Self::default();
        let mut filters = Vec::new();
        let mut are_exact = false;
        while let Some(word) = parser.next()? {
            let options = &mut flags.options;
            match word {
                Value(filter) => filters.push(filter.string()?),
                Long("quick") => options.quick = true,
                Long("sizes") => {
                    let sizes = value(&mut parser, "--sizes", sizes)?;
                    options.sizes.get_or_insert_default().extend(sizes);
                }
                Long("rounds") => options.rounds = Some(value(&mut parser, "--rounds", rounds)?),
                Long("seed") => options.seed = Some(value(&mut parser, "--seed", seed)?),
                Long("out") => flags.out = Some(raw_value(&mut parser, "--out")?.into()),
                Long("against") => {
                    flags.against = Some(raw_value(&mut parser, "--against")?.string()?)
                }
                Long("fail-if-slower") => {
                    flags.gate.slower =
                        Some(value(&mut parser, "--fail-if-slower", gate::percentage)?)
                }
                Long("fail-if-more") => {
                    let limits = |text: &str| {
                        text.split(',').map(gate::count_limit).collect::<Result<Vec<_>, _>>()
                    };
                    flags.gate.more.extend(value(&mut parser, "--fail-if-more", limits)?);
                }
                Long("variant") => {
                    flags.variants.push(value(&mut parser, "--variant", VariantRequest::parse)?)
                }
                Long("instructions") => options.instructions = true,
                Long("asm") => options.asm = true,
                Long("allow-missing") => flags.gate.allows_missing = true,
                Long("format") => flags.format = value(&mut parser, "--format", format)?,
                Long("profile-time") => {
                    flags.profile_time = Some(value(&mut parser, "--profile-time", seconds)?)
                }
                Long("list") => flags.list = true,
                Long("test") => flags.test = true,
                Long("exact") => are_exact = true,
                Long("help") | Short('h') => flags.help = true,
                // Cargo and test harnesses pass these, and they change nothing.
                Long("bench" | "nocapture") => {}
                other => bail!(other.unexpected()),
            }
        }
        flags.options.filter = harness::one_regex(&filters, are_exact);
        flags.options.instructions |= flags.gate.more.iter().any(|(kind, _)| kind.is_executed());
        Ok(flags)
    }

    fn without_conflicts(self) -> Result<Self> {
        for (position, variant) in self.variants.iter().enumerate() {
            let is_new = self.variants[..position]
                .iter()
                .all(|other| !other.name.eq_ignore_ascii_case(&variant.name));
            ensure!(is_new, "the variant name {:?} is used twice", variant.name);
            ensure!(self.against.is_none(), "--variant cannot be used with --against");
        }
        if self.test || self.profile_time.is_some() {
            let is_plain = self.variants.is_empty() && !self.options.needs_tools();
            ensure!(
                is_plain,
                "--variant, --instructions and --asm cannot be used with --test or --profile-time"
            );
        }
        if self.against.is_some() {
            ensure!(!self.test, "--against cannot be used with --test");
            ensure!(self.profile_time.is_none(), "--against cannot be used with --profile-time");
        } else {
            ensure!(self.gate.slower.is_none(), "--fail-if-slower needs --against REV");
            ensure!(self.gate.more.is_empty(), "--fail-if-more needs --against REV");
            ensure!(!self.gate.allows_missing, "--allow-missing needs --against REV");
        }
        Ok(self)
    }
}

/// A flag is no value, or a bare `--out` would write to a folder named after Cargo's `--bench`.
fn raw_value(parser: &mut Parser, flag: &str) -> Result<OsString> {
    let value = parser.value().unwrap_or_default();
    ensure!(
        !value.is_empty() && !value.as_encoded_bytes().starts_with(b"--"),
        "{flag} needs a value"
    );
    Ok(value)
}

fn value<T, E: std::fmt::Display>(
    parser: &mut Parser,
    flag: &str,
    read: fn(&str) -> Result<T, E>,
) -> Result<T> {
    let text = raw_value(parser, flag)?.string()?;
    read(&text).map_err(|cause| anyhow!("invalid value {text:?} for {flag}: {cause}"))
}

fn sizes(text: &str) -> Result<Vec<u64>, String> {
    text.split(',').map(size::in_list).collect()
}

fn rounds(text: &str) -> Result<u32, String> {
    let count = text.parse().ok().filter(|count| (1..=MOST_ROUNDS).contains(count));
    count.ok_or(format!("write a whole number from 1 to {MOST_ROUNDS}"))
}

fn format(text: &str) -> Result<OutputFormat, &'static str> {
    Ok(match text {
        "text" => OutputFormat::Text,
        "markdown" => OutputFormat::Markdown,
        "bmf" => OutputFormat::For(Tracker::Bencher),
        "github-action-benchmark" => OutputFormat::For(Tracker::GithubAction),
        _ => return Err("choose from text, markdown, bmf and github-action-benchmark"),
    })
}

fn seed(text: &str) -> Result<u64, &'static str> {
    text.parse().map_err(|_| "write a whole number from 0 up, and below 2^64")
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time =
        text.trim().parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("write a number of seconds, such as 10")
}

/// The words that repeat a run. Where it was written is not part of them.
/// `start` is the command, without its flags.
pub(super) fn repeating(
    given: &BenchFlags,
    mut start: Vec<String>,
    is_cargo_bench: bool,
) -> Vec<String> {
    let options = &given.options;
    let mut flags = Vec::<String>::new();
    for variant in &given.variants {
        let (name, words) = variant.as_typed.split_once('=').unwrap_or_default();
        flags.extend([
            "--variant".into(),
            format!("{name}={}", countout_system::without_paths(words)),
        ]);
    }
    if let Some(revision) = &given.against {
        flags.extend(["--against".into(), revision.clone()]);
    }
    if options.instructions {
        flags.push("--instructions".into());
    }
    if options.asm {
        flags.push("--asm".into());
    }
    if options.quick {
        flags.push("--quick".into());
    }
    if let Some(sizes) = &options.sizes {
        flags
            .extend(["--sizes".into(), Vec::from_iter(sizes.iter().map(u64::to_string)).join(",")]);
    }
    if let Some(rounds) = options.rounds {
        flags.extend(["--rounds".into(), rounds.to_string()]);
    }
    if let Some(seed) = options.seed {
        flags.extend(["--seed".into(), seed.to_string()]);
    }
    if let Some(filter) = &options.filter {
        if filter.starts_with('-') {
            flags.push("--".into());
        }
        flags.push(filter.clone());
    }
    if is_cargo_bench && !flags.is_empty() {
        start.push("--".into());
    }
    [start, flags].concat()
}

#[test]
fn flags_are_read_in_either_form_or_refused_by_name() {
    let parse = |line: &str| BenchFlags::parse(line.split(' ').map(OsString::from).collect());
    let flags = parse("a --sizes=10,1k --seed 7 --sizes 5 --out=x --bench -- --b").unwrap();
    assert_eq!(
        repeating(&flags, vec!["cargo bench".into()], true).join(" "),
        "cargo bench -- --sizes 10,1000,5 --seed 7 a|--b"
    );
    for (line, cause) in [
        ("--out --bench", "--out needs a value"),
        ("--rounds 0", "for --rounds: write a whole number"),
        ("--quik", "'--quik'"),
        ("--quick=yes", "'--quick'"),
        ("--fail-if-slower 5%", "needs --against"),
        ("--against main --fail-if-more time", "choose from memory, allocations, steps"),
        ("--against main --fail-if-more memory=5", "write a percentage"),
        ("--variant a=-O --variant A=-g", "used twice"),
        ("--against main --test", "cannot be used with --test"),
    ] {
        assert!(parse(line).is_err_and(|error| error.to_string().contains(cause)), "{line}");
    }
}
