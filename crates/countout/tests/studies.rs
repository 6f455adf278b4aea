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

#[test]
fn every_contender_agrees_with_the_reference_counted_or_not() {
    for &study in STUDIES {
        let outline = study.outline();
        for inputs in all_inputs(study, &outline) {
            for (contender, info) in outline.solvers().enumerate() {
                for (input, counted) in
                    (0..inputs.count()).flat_map(|input| [(input, false), (input, true)])
                {
                    let trial = inputs.try_out(contender, input, counted, &mut |call| call());
                    assert!(
                        trial.right,
                        "{} {}: {:?}",
                        outline.name,
                        info.name,
                        inputs.shape(input)
                    );
                    assert!(
                        trial.steps == 0 || info.steps.is_some(),
                        "{} does not name its steps",
                        info.name
                    );
                }
            }
        }
    }
}

#[test]
fn a_written_input_reads_back_the_same() {
    let text = |inputs: &dyn Inputs, index| {
        let mut bytes = Vec::new();
        inputs.write_input(index, &mut bytes).unwrap();
        bytes
    };
    for &study in STUDIES {
        for inputs in all_inputs(study, &study.outline()) {
            for written in (0..inputs.count()).map(|index| text(&*inputs, index)) {
                assert_eq!(text(&*study.read(&mut &written[..]).unwrap(), 0), written);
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
