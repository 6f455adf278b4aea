//! The names by which people know CPUs. A virtual machine often reports only a brand.

pub(super) fn generation(name: &str, family_and_model: (u32, u32)) -> Option<&'static str> {
    let name = name.to_lowercase();
    if name.contains("amd") {
        amd(family_and_model)
    } else if name.contains("intel") {
        intel(family_and_model)
    } else {
        None
    }
}

fn amd(family_and_model: (u32, u32)) -> Option<&'static str> {
    Some(match family_and_model {
        (23, 0x08 | 0x18) => "Zen+",
        (23, 0x00..=0x2f) => "Zen",
        (23, 0x30..=0xaf) => "Zen 2",
        (25, 0x00..=0x0f | 0x20..=0x5f) => "Zen 3",
        (25, 0x10..=0x1f | 0x60..=0xaf) => "Zen 4",
        (26, 0x00..=0x2f | 0x40..=0x4f | 0x60..=0x7f) => "Zen 5",
        _ => return None,
    })
}

/// Models that several generations share, such as 85, are left out.
fn intel(family_and_model: (u32, u32)) -> Option<&'static str> {
    Some(match family_and_model {
        (6, 60 | 63 | 69 | 70) => "Haswell",
        (6, 61 | 71 | 79 | 86) => "Broadwell",
        (6, 78 | 94) => "Skylake",
        (6, 165 | 166) => "Comet Lake",
        (6, 106 | 108 | 125 | 126) => "Ice Lake",
        (6, 140 | 141) => "Tiger Lake",
        (6, 167) => "Rocket Lake",
        (6, 151 | 154) => "Alder Lake",
        (6, 183 | 186 | 191) => "Raptor Lake",
        (6, 170) => "Meteor Lake",
        (6, 143) => "Sapphire Rapids",
        (6, 207) => "Emerald Rapids",
        (6, 173 | 174) => "Granite Rapids",
        _ => return None,
    })
}

#[test]
fn only_a_known_brand_family_and_model_tell() {
    let cases = [
        ("AMD EPYC", (25, 1), Some("Zen 3")),
        ("AMD EPYC", (25, 17), Some("Zen 4")),
        ("INTEL(R) XEON(R) PLATINUM 8581C", (6, 207), Some("Emerald Rapids")),
        ("Intel(R) Xeon(R) CPU", (6, 85), None),
        ("QEMU Virtual CPU", (25, 17), None),
    ];
    for (cpu, numbers, expected) in cases {
        assert_eq!(generation(cpu, numbers), expected, "{cpu}");
    }
}
