//! Instructions with one slip, as inline asm and in modules of PTX. ptxas must refuse whatever `check`
//! calls an error, and `check` must find nearly all that ptxas refuses.

mod line;

use super::{Case, Tally, number_in};
use crate::workbench::{Real, assert_none, release};
use fastrand::Rng;
use line::Line;
use ptx_explorer_catalog::target::PtxChoice;
use ptx_explorer_check::Settings;
use ptx_explorer_grammar::Kind;
use ptx_explorer_measured::Cell;

const USUAL_COUNT: u64 = 150;
/// Of those that ptxas refuses, in a hundred.
const MOST_MISSED: u64 = 3;
/// The last that declares float registers, and the newest.
const RELEASES: [u32; 2] = [20, 23];

fn module(line: &Line, Cell { sm, ptx }: Cell) -> String {
    let declare = |(at, kind): (usize, &Kind)| format!("  .reg .{} %x{at};\n", kind.name());
    let declarations: String = line.registers.iter().enumerate().map(declare).collect();
    let text = line.text(|at| format!("%x{at}"));
    format!(
        ".version {ptx}\n.target {sm}\n.address_size 64\n.visible .entry k()\n{{\n{declarations}  {text}\n  ret;\n}}\n"
    )
}

/// Each register is an input. One that no constraint gives is the asm's own.
fn inline_asm(line: &Line, _: Cell) -> String {
    let (mut letters, mut arguments, mut own, mut names) =
        (Vec::new(), Vec::new(), String::new(), Vec::new());
    for (at, &kind) in line.registers.iter().enumerate() {
        let (letter, argument) = match kind {
            Kind::Pred => ("b", "i1 %p"),
            Kind::B16 => ("h", "i16 %h"),
            Kind::B32 => ("r", "i32 %r"),
            Kind::B64 => ("l", "i64 %l"),
            Kind::F32 => ("f", "float %f"),
            Kind::F64 => ("d", "double %d"),
            _ => {
                own += &format!(".reg .{} own{at}; ", kind.name());
                names.push(format!("own{at}"));
                continue;
            }
        };
        names.push(format!("${}", letters.len()));
        letters.push(letter);
        arguments.push(argument);
    }
    let text = line.text(|at| names[at].clone());
    format!(
        "target triple = \"nvptx64-nvidia-cuda\"\n\
         define ptx_kernel void @k(i16 %h, i32 %r, i64 %l, float %f, double %d) {{\n  \
         %p = icmp eq i32 %r, 0\n  call void asm sideeffect \"{{ {own}{text} }}\", \"{}\"({})\n  ret void\n}}\n",
        letters.join(","),
        arguments.join(", ")
    )
}

/// One target in six may lack the instruction, slip or none.
fn case(rng: &mut Rng, wrap: fn(&Line, Cell) -> String) -> Option<Case> {
    let ((line, having), release) = (line::valid(rng)?, release(rng.choice(RELEASES)?));
    let (is_any, judges) = (rng.u32(..6) == 0, &release.assembler.as_ref()?.judges);
    let is_due = |cell: &Cell| {
        judges.contains(*cell)
            && cell.sm.number >= super::OLDEST_USUAL_SM
            && (is_any || having.contains(cell))
    };
    let cell = rng.choice(Vec::from_iter(release.targets.cells().filter(is_due)))?;
    let ptx = Some(PtxChoice::Version(cell.ptx));
    let settings =
        Settings { llvm: Some(release.id), sm: Some(cell.sm), ptx, ..Settings::default() };
    Some(Case { ir: wrap(&line.slipped(rng)?, cell), settings })
}

fn compare(kind: &str, wrap: fn(&Line, Cell) -> String) {
    let count = number_in("DIFFERENTIAL_COUNT").unwrap_or(USUAL_COUNT);
    let seed = number_in("DIFFERENTIAL_SEED").unwrap_or(1);
    // The two kinds are to have different slips.
    let (real, mut rng, mut tally) =
        (Real::start(), Rng::with_seed(seed << 8 | kind.len() as u64), Tally::default());
    let cases = std::iter::repeat_with(|| case(&mut rng, wrap)).flatten();
    for (number, case) in (0..count).zip(cases) {
        tally.add(&real, number, &case);
    }
    let Tally { refused, misses, false_errors, not_measured_and_refused, .. } = tally;
    let missed = [misses, not_measured_and_refused].concat();
    missed.iter().for_each(|case| println!("; missed\n{case}\n"));
    println!(
        "{count} slips in {kind} of seed {seed}: {refused} are refused; {} missed, {} false errors",
        missed.len(),
        false_errors.len()
    );
    assert_none(&false_errors);
    assert!(100 * missed.len() as u64 <= MOST_MISSED * refused);
    assert!(count < USUAL_COUNT || (1..count).contains(&refused), "the cases all end alike");
}

#[test]
fn in_inline_asm() {
    compare("inline asm", inline_asm);
}

#[test]
fn in_modules() {
    compare("modules", module);
}
