//! A figure is cited to the run that it comes from.

use countout_results::Judged;

use super::{balloons, cards, java, owning};
use crate::site::Site;

fn text(judged: Judged, path: &str) -> String {
    let mut contents = owning([cards(1.0)]);
    contents.judged.push(("judged/program".into(), judged));
    Site::of_studies(&contents).unwrap().texts.remove(path).unwrap()
}

#[test]
fn only_the_studys_own_program_decides_a_claim_in_java() {
    let decides = |judged| text(judged, "cards/README.md").contains("In Java: **holds**");
    assert!(decides(java()));
    assert!(!decides(Judged { is_studys_own: false, ..java() }));
}

#[test]
fn a_report_of_two_machines_says_so_where_they_meet() {
    let texts = |cpu: &str, numbers| {
        let mut other = balloons();
        (other.provenance.machine.cpu, other.provenance.machine.family_and_model) =
            (cpu.into(), numbers);
        Site::of_studies(&owning([cards(1.0), other])).unwrap().texts
    };
    assert!(texts("A made-up CPU", None).values().all(|text| !text.contains("different machines")));
    let mixed = texts("AMD EPYC", Some((25, 17)));
    let sentence = "different machines (cards: A made-up CPU, commit unknown; balloons: Zen 4, commit unknown)";
    assert!(
        ["README.md", "headline.md", "index.html"]
            .iter()
            .all(|&page| mixed[page].contains(sentence))
    );
    assert!(!mixed["cards/README.md"].contains("Zen 4"));
    for row in mixed["results.csv"].lines().skip(1) {
        assert_eq!(row.starts_with("balloons,"), row.contains("Zen 4"), "{row}");
    }
}
