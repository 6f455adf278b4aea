//! `cargo bench`: `countout bench`, writing to the workspace's `reports/`.

use countout::CountingAllocator;

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

fn main() -> std::process::ExitCode {
    countout::cargo_bench(env!("CARGO_MANIFEST_DIR").as_ref())
}
