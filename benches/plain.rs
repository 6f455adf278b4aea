//! `cargo bench --bench plain`: the same points as ordinary criterion groups.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    Ok(countout_measure::plain_criterion(countout::STUDIES)?)
}
