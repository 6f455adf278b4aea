use countout_circle::Path;
use countout_measure::without_paths;
use countout_results::{Build, Provenance};

pub(crate) fn build() -> Build {
    let flags = env!("COUNTOUT_BUILD_FLAGS").split('\x1f').filter(|flag| !flag.is_empty());
    Build {
        version: env!("CARGO_PKG_VERSION").into(),
        commit: env!("COUNTOUT_BUILD_COMMIT").into(),
        modified: env!("COUNTOUT_BUILD_MODIFIED") == "true",
        rustc: env!("COUNTOUT_BUILD_RUSTC").into(),
        profile: env!("COUNTOUT_BUILD_PROFILE").into(),
        optimized: env!("COUNTOUT_BUILD_OPTIMIZED") == "true",
        flags: flags.map(without_paths).collect::<Vec<String>>().join(" "),
    }
}

/// Whether `COUNTOUT_PORTABLE` has turned off a vector path that this CPU has.
pub(crate) fn vector_path_is_off() -> bool {
    Path::available().last().is_some_and(|fastest| fastest.name() != Path::chosen().name())
}

/// For a run that starts now, and that these words repeat.
pub(crate) fn now(seed: u64, words: &[String]) -> Provenance {
    let quoted = words.iter().map(|word| {
        // Quotes around these would do no harm, but make JVM flags hard to read.
        let is_plain = !word.is_empty()
            && word.chars().all(|c| c.is_ascii_alphanumeric() || "-_./:+=,@".contains(c));
        shlex::try_quote(word).ok().filter(|_| !is_plain).map_or(word.clone(), String::from)
    });
    let setting = vector_path_is_off().then(|| "COUNTOUT_PORTABLE=1".to_owned());
    let command = setting.into_iter().chain(quoted).collect::<Vec<String>>().join(" ");
    countout_measure::provenance(build(), Path::chosen().name(), seed, command)
}
