//! Divides the flat operand list of an `mma` or `wmma.*.mma` call among the matrices A, B and C.

const HALF_PAIR: &str = "<2 x half>";

/// The glossary key and the number of registers of each fragment; together they cover `types`.
pub fn split(name: &str, types: &[&str], results: &[String]) -> [(&'static str, usize); 3] {
    // C has as many elements as the result, though one of them may pack two to a register.
    let elements: usize = results.iter().map(|ty| elements_in(ty)).sum();
    let c = types.last().map_or(0, |ty| elements / elements_in(ty)).min(types.len());
    let (a_share, b_share) = shares(name, types);
    let a = (types.len() - c) * a_share / (a_share + b_share);
    [("a@fragment", a), ("b@fragment", types.len() - c - a), ("c@fragment", c)]
}

fn elements_in(ty: &str) -> usize {
    if ty == HALF_PAIR { 2 } else { 1 }
}

/// A is M by K and B is K by N, in elements of one width, so their registers are as M to N.
fn shares(name: &str, types: &[&str]) -> (usize, usize) {
    // wmma's f16 fragments repeat elements so as to fill eight registers in every shape.
    if name.starts_with("wmma.") && types.first() == Some(&HALF_PAIR) {
        return (1, 1);
    }
    let (m, n) = name.split('.').find_map(m_and_n).unwrap_or((1, 1));
    // A sparse A stores half of its elements.
    if name.starts_with("mma.sp.") { (m, 2 * n) } else { (m, n) }
}

fn m_and_n(part: &str) -> Option<(usize, usize)> {
    let (m, rest) = part.strip_prefix('m')?.split_once('n')?;
    let (n, _) = rest.split_once('k')?;
    let size = |digits: &str| digits.parse::<u8>().ok().filter(|&size| size > 0).map(usize::from);
    Some((size(m)?, size(n)?))
}
