//! The kernels of `scripts/trial accuracy`, as a user would measure them: with default settings.

mod kinds;

use std::process::ExitCode;

use countout::Bench;
use kinds::{Call, KernelKind, ONE_INPUT};

type Plain = Bench<'static, Vec<u64>, u64>;

fn start(kind: &KernelKind) -> Plain {
    let (make, has_one_input) = (kind.make, kind.name.starts_with(ONE_INPUT));
    let bench = Bench::new(kind.name).sizes(kind.sizes.iter().copied());
    bench.input(move |size, seed| make(size, if has_one_input { 1 } else { seed }))
}

/// Adds a kind to the studies so far.
fn join(studies: Plain, kind: KernelKind) -> Plain {
    let (mut plain, mut asked) = (start(&kind), start(&kind).queries(|_, seed| seed));
    let has_queries = matches!(kind.contenders[0].1, Call::Prepared(_));
    for (name, call) in kind.contenders {
        match call {
            Call::Reading(mut call) => plain = plain.contender(name, move |list| call(list)),
            Call::Changing(call) => plain = plain.changing(name, call),
            Call::Prepared(build) => {
                asked = asked.prepared(name, move |list| build(list), |ask, &query| ask(query));
            }
        }
    }
    if has_queries { studies.and(asked) } else { plain.and(studies) }
}

fn main() -> ExitCode {
    let empty = Bench::new("empty").sizes([1]).input(|_, seed| vec![seed]).contender("a", |_| 0);
    kinds::all().into_iter().fold(empty, join).run()
}
