//! Embeds what is needed to find Cargo's `runner` for this target, and refuses a Rust that is too old for it.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    for name in ["HOST", "TARGET"] {
        println!("cargo::rustc-env=COUNTOUT_{name}={}", std::env::var(name).unwrap_or_default());
    }
    // There, a thread-local used to be allocated on its first use, so the counting allocator would call itself.
    if std::env::var("TARGET").is_ok_and(|target| target.ends_with("windows-gnu"))
        && rust_minor().is_some_and(|minor| minor < 93)
    {
        println!(
            "cargo::error=countout needs Rust 1.93 on windows-gnu; update Rust, or use windows-msvc"
        );
    }
}

fn rust_minor() -> Option<u32> {
    let said =
        std::process::Command::new(std::env::var_os("RUSTC")?).arg("--version").output().ok()?;
    String::from_utf8_lossy(&said.stdout).split('.').nth(1)?.parse().ok()
}
