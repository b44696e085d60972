//! The special registers: which there are, how wide, and on which targets.

use crate::{
    anywhere::{Anywhere, landmarks},
    error::Result,
    prober::Prober,
    targets::supports,
};
use ptx_explorer_measured::{
    Targets,
    grammar::{Kind, Kinds, SpecialRegister},
};

const DESTINATIONS: [Kind; 4] = [Kind::Pred, Kind::B16, Kind::B32, Kind::B64];
/// What `#` stands for in a candidate.
const NUMBERS: std::ops::Range<u32> = 0..40;
const COMPONENTS: [&str; 9] = ["", ".x", ".y", ".z", ".w", ".r", ".g", ".b", ".a"];

fn candidates() -> Vec<String> {
    let lines =
        include_str!("../data/registers.txt").lines().filter(|line| !line.starts_with("//"));
    let mut all = Vec::new();
    for word in lines.flat_map(str::split_whitespace) {
        match word.strip_suffix(".*") {
            Some(vector) => all.extend(COMPONENTS.map(|part| format!("{vector}{part}"))),
            None => all.extend(NUMBERS.map(|number| word.replace('#', &number.to_string()))),
        }
    }
    all.sort();
    all.dedup();
    all
}

pub fn measure(prober: Prober<'_>, targets: &Targets) -> Result<Vec<SpecialRegister>> {
    let moves = |name: &String| {
        let scalars = DESTINATIONS.map(|kind| format!("mov.{0} %{0}, {name};", kind.name()));
        scalars.into_iter().chain([format!("mov.v4.b32 {{%b32, %b32, %b32, %b32}}, {name};")])
    };
    let (names, each) = (candidates(), DESTINATIONS.len() + 1);
    let probes: Vec<String> = names.iter().flat_map(moves).collect();
    let placed = Anywhere { prober, cells: landmarks(targets) }.judge(&probes)?;
    let (mut found, mut taken) = (Vec::<(String, Kinds)>::new(), Vec::new());
    for ((name, probes), placed) in
        names.into_iter().zip(probes.chunks(each)).zip(placed.chunks(each))
    {
        let Some(widest) = placed.iter().rposition(|one| one.0.accepts()) else { continue };
        let kinds = DESTINATIONS.into_iter().zip(placed).filter(|(_, one)| one.0.accepts());
        found.push((name, kinds.map(|(kind, _)| kind).collect()));
        taken.push(probes[widest].as_str());
    }
    let all = found.into_iter().zip(supports(prober, targets, &taken)?);
    Ok(all.map(|((name, moves_to), on)| SpecialRegister { name, moves_to, on }).collect())
}
