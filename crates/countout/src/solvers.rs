//! countout's own solvers, as the code that a run measures.

use anyhow::Result;
use countout_bench::cli::exit::usage;
use countout_bench::cli::{Code, build};
use countout_circle::Path;

const VECTOR_PATH: &str = "COUNTOUT_VECTOR_PATH";

/// Done first, since the choice allocates, which must not be counted against a contender. The
/// libraries pass over a name that they do not know, which would measure the wrong path.
pub(crate) fn choose_vector_path() -> Result<()> {
    Path::chosen();
    let name = std::env::var_os(VECTOR_PATH).unwrap_or_default();
    let name = name.to_string_lossy();
    if name.trim().is_empty() || Path::named(name.trim()).is_some() {
        return Ok(());
    }
    let known: Vec<&str> = Path::available().into_iter().map(Path::name).collect();
    Err(usage(format!("{VECTOR_PATH} is {name:?}, but this CPU's paths are {}", known.join(", "))))
}

pub(crate) fn code() -> Code {
    let vector_path = Path::chosen().name();
    let is_fastest = Path::available().last().is_none_or(|fastest| fastest.name() == vector_path);
    let setting = match vector_path {
        _ if is_fastest => None,
        "portable" => Some("COUNTOUT_PORTABLE=1".into()),
        name => Some(format!("{VECTOR_PATH}={name}")),
    };
    let mut build = build(env!("COUNTOUT_COMMIT").into(), env!("COUNTOUT_MODIFIED") == "true");
    build.lacks_alignment = !build.flags.contains("align-all-functions=6");
    Code { build, vector_path, setting }
}
