//! Tells apart templates of one opcode by how well their operands fit a pasted instruction's.

use ptx_explorer_ptx::{Operand, OwnedStatement};

pub fn misfit(pasted: &[Operand], template: &OwnedStatement) -> u32 {
    template.instruction().map_or(0, |template| of_lists(pasted, &template.operands))
}

fn of_lists(pasted: &[Operand], template: &[Operand]) -> u32 {
    let pairs = pasted.iter().zip(template).map(|(pasted, template)| of_pair(pasted, template));
    4 * pasted.len().abs_diff(template.len()) as u32 + pairs.sum::<u32>()
}

fn of_pair(pasted: &Operand, template: &Operand) -> u32 {
    use Operand::{Address, Number, Pair, Register, Symbol, Vector};
    let is_pair = |operand: &Operand| matches!(operand, Pair(_));
    match (pasted, template) {
        _ if pasted == template => 0,
        _ if is_pair(pasted) != is_pair(template) => 3,
        (Address(pasted), Address(template)) | (Vector(pasted), Vector(template)) => {
            of_lists(pasted, template)
        }
        (Address(_) | Vector(_), _) | (_, Address(_) | Vector(_) | Number(_)) => 3,
        (Number(_), Register(_)) | (_, Symbol(_)) => 1,
        _ => 0,
    }
}
