use anyhow::Result;
use countout_circle::Path;
use countout_measure::without_paths;
use countout_results::{Build, Provenance};

use crate::exit::usage;

const VECTOR_PATH: &str = "COUNTOUT_VECTOR_PATH";

pub(crate) fn build() -> Build {
    let flags: Vec<&str> =
        env!("COUNTOUT_BUILD_FLAGS").split('\x1f').filter(|flag| !flag.is_empty()).collect();
    let profile = env!("COUNTOUT_BUILD_PROFILE");
    let level = opt_level(&flags).unwrap_or(env!("COUNTOUT_BUILD_OPT_LEVEL"));
    Build {
        package: None,
        version: env!("CARGO_PKG_VERSION").into(),
        commit: env!("COUNTOUT_BUILD_COMMIT").into(),
        modified: env!("COUNTOUT_BUILD_MODIFIED") == "true",
        rustc: env!("COUNTOUT_BUILD_RUSTC").into(),
        profile: format!("{profile}, opt-level {level}"),
        optimized: profile == "release" && matches!(level, "2" | "3") && !cfg!(debug_assertions),
        flags: flags.into_iter().map(without_paths).collect::<Vec<String>>().join(" "),
    }
}

/// The level that compiler flags set, which overrides the profile's. The last one counts.
fn opt_level<'a>(flags: &[&'a str]) -> Option<&'a str> {
    flags.iter().rev().find_map(|&flag| {
        let option = flag.strip_prefix("-C").or(flag.strip_prefix("--codegen=")).unwrap_or(flag);
        let level = option.strip_prefix("opt-level=").or(option.strip_prefix("opt_level="));
        level.or((flag == "-O").then_some("3"))
    })
}

/// The libraries pass over a name that they do not know, which would measure the wrong path.
pub(crate) fn expect_known_vector_path() -> Result<()> {
    let name = std::env::var_os(VECTOR_PATH).unwrap_or_default();
    let name = name.to_string_lossy();
    if name.trim().is_empty() || Path::named(name.trim()).is_some() {
        return Ok(());
    }
    let known: Vec<&str> = Path::available().into_iter().map(Path::name).collect();
    Err(usage(format!("{VECTOR_PATH} is {name:?}, but this CPU's paths are {}", known.join(", "))))
}

/// Whether another vector path than this CPU's fastest was chosen.
pub(crate) fn vector_path_is_off() -> bool {
    Path::available().last().is_some_and(|fastest| fastest.name() != Path::chosen().name())
}

/// For a run of countout's own code that starts now, and that these words repeat.
pub(crate) fn now(seed: u64, words: &[String]) -> Provenance {
    let setting = vector_path_is_off().then(|| match Path::chosen().name() {
        "portable" => "COUNTOUT_PORTABLE=1 ".to_owned(),
        name => format!("{VECTOR_PATH}={name} "),
    });
    let command = setting.unwrap_or_default() + &command(words);
    countout_measure::provenance(build(), Path::chosen().name(), seed, command)
}

/// As `now`, for a run of the user's functions.
pub(crate) fn of_users_crate(seed: u64, words: &[String]) -> Provenance {
    countout_measure::provenance(crate::own::build(build()), "", seed, command(words))
}

fn command(words: &[String]) -> String {
    let quoted = words.iter().map(|word| {
        // Quotes around these would do no harm, but make JVM flags hard to read.
        let is_plain = !word.is_empty()
            && word.chars().all(|c| c.is_ascii_alphanumeric() || "-_./:+=,@".contains(c));
        shlex::try_quote(word).ok().filter(|_| !is_plain).map_or(word.clone(), String::from)
    });
    quoted.collect::<Vec<String>>().join(" ")
}

#[test]
fn the_last_opt_level_among_the_flags_counts() {
    let level = |flags: &'static str| opt_level(&flags.split(' ').collect::<Vec<&str>>());
    for flags in ["-Copt-level=0", "-O -C opt-level=0", "--codegen=opt_level=0 -Cdebuginfo=1"] {
        assert_eq!(level(flags), Some("0"), "{flags}");
    }
    assert_eq!([level("-Copt-level=0 -O"), level("-Cdebuginfo=1")], [Some("3"), None]);
}
