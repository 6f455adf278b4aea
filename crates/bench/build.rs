//! Embeds what provenance says of the compiler and its settings.

use std::env;
use std::process::Command;

/// The settings of a profile that can change the code.
const SETTINGS: [&str; 8] = [
    "CODEGEN_UNITS",
    "DEBUG",
    "DEBUG_ASSERTIONS",
    "INCREMENTAL",
    "LTO",
    "OPT_LEVEL",
    "OVERFLOW_CHECKS",
    "PANIC",
];

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let variable = |name| env::var(name).unwrap_or_default();
    let rustc = Command::new(variable("RUSTC")).arg("--version").output();
    let rustc =
        rustc.map_or("unknown".into(), |ran| String::from_utf8_lossy(&ran.stdout).into_owned());
    let flags = [variable("CARGO_ENCODED_RUSTFLAGS")].into_iter().chain(profile_overrides());
    let facts = [
        ("RUSTC", rustc.trim().into()),
        ("PROFILE", variable("PROFILE")),
        ("OPT_LEVEL", variable("OPT_LEVEL")),
        ("RUSTFLAGS", variable("CARGO_ENCODED_RUSTFLAGS")),
        ("FLAGS", flags.collect::<Vec<String>>().join("\x1f")),
    ];
    for (name, value) in facts {
        println!("cargo::rustc-env=COUNTOUT_BUILD_{name}={value}");
    }
}

/// Cargo does not run this script again for all of them, unless it is told to.
fn profile_overrides() -> Vec<String> {
    let is_release = env::var("PROFILE").is_ok_and(|profile| profile == "release");
    let profiles = if is_release { ["RELEASE", "BENCH"] } else { ["DEV", "TEST"] };
    let names = profiles
        .into_iter()
        .flat_map(|profile| SETTINGS.map(|setting| format!("CARGO_PROFILE_{profile}_{setting}")));
    let watched = names.inspect(|name| println!("cargo::rerun-if-env-changed={name}"));
    watched.filter_map(|name| Some(format!("{name}={}", env::var(&name).ok()?))).collect()
}
