//! The `countout` command.

use countout::CountingAllocator;

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

fn main() -> std::process::ExitCode {
    countout::run(std::env::args_os())
}
