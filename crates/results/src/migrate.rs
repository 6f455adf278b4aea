//! Gives a run of format 1 or 2 what format 3 records.

use countout_study::Wording;

use crate::{Judged, JudgedWording, Run};

pub(crate) fn run(run: &mut Run) {
    let is_plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-';
    run.hashes_names = !run.study.workloads.iter().all(|w| w.name.chars().all(is_plain));
    match run.size_name {
        None => run.wording = Wording::of_an_article(),
        // `Bench` had to name one, and named its last contender.
        Some(_) => run.study.default_contender.clear(),
    }
}

pub(crate) fn judged(judged: &mut Judged) {
    // The oldest files do not say whose program it is, but have the command that ran a study's.
    const FLAGS: &str = " -- java -Xms1024m -Xmx1920m -Xss512m -XX:+UseSerialGC -cp target/java ";
    let class = judged.provenance.command.split_once(FLAGS).map(|(_, class)| class.to_lowercase());
    let name = judged.program.name.strip_prefix("java-").map(|name| name.replace('-', ""));
    let by_command = judged.language == "java" && class.is_some() && class == name;
    judged.is_studys_own.get_or_insert(by_command);
    judged.wording = JudgedWording::on_boj(&judged.language);
}
