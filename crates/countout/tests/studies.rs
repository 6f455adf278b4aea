//! What every study must satisfy. A new study or contender is covered by being listed.

use countout::STUDIES;
use countout_study::{Inputs, Kind, Outline};

fn all_inputs(study: &dyn countout_study::Study, outline: &Outline) -> Vec<Box<dyn Inputs>> {
    let mut all = vec![study.tiny_inputs()];
    all.extend(study.samples().iter().map(|sample| study.read(&mut sample.as_bytes()).unwrap()));
    for (index, workload) in outline.workloads.iter().enumerate() {
        let sizes = [workload.min_size as u32, 10, 65, 200];
        all.extend(sizes.map(|size| study.generate(index, size, 7, &[0, 1, 2])));
    }
    all
}

fn text(write: impl FnOnce(&mut Vec<u8>) -> std::io::Result<()>) -> Vec<u8> {
    let mut bytes = Vec::new();
    write(&mut bytes).unwrap();
    bytes
}

#[test]
fn every_contender_agrees_with_the_reference() {
    for &study in STUDIES {
        let outline = study.outline();
        for inputs in all_inputs(study, &outline) {
            for index in 0..inputs.count() {
                let input =
                    study.read(&mut &text(|out| inputs.write_input(index, out))[..]).unwrap();
                let expected = text(|out| inputs.write_expected(index, out));
                for (contender, info) in outline.solvers().enumerate() {
                    let is_right = text(|out| input.solve(contender, out)) == expected;
                    assert!(is_right, "{} {}: {:?}", outline.name, info.name, input.shape(0));
                }
            }
        }
    }
}

#[test]
fn a_problems_bench_counts_the_steps_that_it_names_and_answers_alike() {
    for &study in STUDIES {
        let (bench, outline) = (study.bench(), study.outline());
        for (workload, size) in (0..outline.workloads.len()).flat_map(|w| [10, 65].map(|n| (w, n)))
        {
            let fixture = bench.fixture(workload, size, 7, 0);
            let mut reference = fixture.calls(outline.contenders.len());
            reference.load(0..1, 1);
            reference.check(&mut |call| call()).unwrap();
            for (contender, info) in outline.solvers().enumerate() {
                let steps = fixture.steps(contender, 0, &mut |call| call()).unwrap();
                assert_eq!(steps.is_some(), info.steps.is_some(), "{}", info.name);
            }
        }
    }
}

#[test]
fn random_k_has_the_right_mean_at_every_size_for_every_seed() {
    let bench = STUDIES.iter().find(|study| study.name() == "josephus").unwrap().bench();
    for (seed, size) in (0..20).flat_map(|seed| [9, 999, 4999, 999_999].map(|size| (seed, size))) {
        let survey = bench.fixture(0, size, seed, 0).survey(2, &mut |_| {}).unwrap();
        assert_eq!(survey.shape.k, Some(size.div_ceil(2)));
    }
}

#[test]
fn a_written_input_reads_back_the_same() {
    for &study in STUDIES {
        for inputs in all_inputs(study, &study.outline()) {
            for written in (0..inputs.count()).map(|i| text(|out| inputs.write_input(i, out))) {
                let read = study.read(&mut &written[..]).unwrap();
                assert_eq!(text(|out| read.write_input(0, out)), written);
            }
        }
    }
}

#[test]
fn names_are_plain_distinct_and_known() {
    for outline in STUDIES.iter().map(|study| study.outline()) {
        let contenders: Vec<&String> =
            outline.contenders.iter().map(|contender| &contender.name).collect();
        let workloads: Vec<&String> =
            outline.workloads.iter().map(|workload| &workload.name).collect();
        for names in [&contenders, &workloads, &vec![&outline.name]] {
            for (index, name) in names.iter().enumerate() {
                assert!(
                    name.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-'),
                    "{name}"
                );
                assert!(!names[..index].contains(name), "{name} is listed twice");
            }
        }
        assert!(
            !["archive", "judged", "scratch"].contains(&&*outline.name),
            "a report has such a folder"
        );
        assert_eq!(outline.contenders[0].kind, Kind::Naive);
        assert!(outline.workloads.iter().all(|workload| workload.sizes.contains(&outline.max_n())));

        let figures =
            || outline.claims.iter().flat_map(|claim| &claim.checks).map(|check| &check.figure);
        let changed = outline.changes.iter().flat_map(|change| [&change.from, &change.to]);
        let claimed =
            figures().flat_map(|figure| figure.over.iter().chain([&figure.point.contender]));
        for name in changed.chain(claimed).chain([&outline.default_contender]) {
            assert!(contenders.contains(&name), "{} has no contender {name}", outline.name);
        }
        for point in figures().map(|figure| &figure.point) {
            let is_measured = outline
                .workloads
                .iter()
                .any(|w| w.name == point.workload && w.sizes.contains(&point.size));
            assert!(is_measured, "a claim rests on {point}, which no run has");
        }
    }
}
