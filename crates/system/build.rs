//! Embeds what is needed to find Cargo's `runner` for this target.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    for name in ["HOST", "TARGET"] {
        println!("cargo::rustc-env=COUNTOUT_{name}={}", std::env::var(name).unwrap_or_default());
    }
}
