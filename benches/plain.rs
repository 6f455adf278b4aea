//! `cargo bench --bench plain`: the same points as ordinary criterion groups.

fn main() -> std::process::ExitCode {
    countout::cargo_bench_plain(env!("CARGO_MANIFEST_DIR").as_ref())
}
