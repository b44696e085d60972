//! Finds a lesson's key lines in its PTX. Lines count from 1.

pub(super) fn first_with(part: &str, text: &str) -> Option<u32> {
    text.lines().zip(1..).find(|(line, _)| line.contains(part)).map(|(_, number)| number)
}

/// How much a line of PTX says of what it came from. The instruction itself has a longer name than
/// the moves and sums that prepare its operands.
fn weight(line: &str) -> usize {
    let mut words = line.split_whitespace().skip_while(|word| word.starts_with(['@', '{']));
    match words.next() {
        Some(name) if name.contains(".param") || name.starts_with("mov.") => 1,
        Some(name) if name.starts_with(char::is_alphabetic) && !name.ends_with(':') => name.len(),
        _ => 0,
    }
}

/// The line of the PTX that declares the variable or the function that a line of IR defines.
fn declaration(ir_line: &str, ptx: &str) -> Option<u32> {
    let is_in_name = |c: char| c.is_alphanumeric() || c == '_';
    let (before, after) = ir_line.split_once('@')?;
    let name = after.split(|c| !is_in_name(c)).next()?;
    let declares = |line: &str| {
        line.trim_start().starts_with('.') && line.split(|c| !is_in_name(c)).any(|one| one == name)
    };
    let found = ptx.lines().zip(1..).filter(|(line, _)| declares(line)).last();
    found.map(|(_, number)| number).filter(|_| before.is_empty() || before.starts_with("define "))
}

/// Of the first line of `ir` that has `find`. `None` if LLVM made nothing of it.
pub(super) fn place(find: &str, ir: &str, ptx: &str, origins: &[Option<u32>]) -> Option<u32> {
    let origin = first_with(find, ir)?;
    let made = ptx.lines().zip(1..).zip(origins).filter(|(_, from)| **from == Some(origin));
    let weighed = made.map(|((line, number), _)| (weight(line), number));
    let heaviest = weighed.filter(|&(weight, _)| weight > 0).max();
    declaration(ir.lines().nth(origin as usize - 1)?, ptx).or(heaviest.map(|(_, number)| number))
}

/// Where a line of `old` is in `new`: the nearest that has the same text.
pub(super) fn followed(line: u32, old: &str, new: &str) -> Option<u32> {
    let wanted = old.lines().nth(line.checked_sub(1)? as usize)?.trim();
    let same = new.lines().zip(1..).filter(|(text, _)| text.trim() == wanted);
    same.map(|(_, number)| number).min_by_key(|number: &u32| number.abs_diff(line))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_line_goes_to_its_instruction_or_its_declaration() {
        let ir = "@bar = global i64 0\n  call void @wait(ptr @bar)\n  %unused = add i32 1, 2";
        let ptx = ".shared .b8 bar[8];\nst.param.b64 [p], bar;\n@%p1 call.uni wait, (p);\n} // end";
        let origins = [None, Some(2), Some(2), Some(2)];
        let places =
            ["@bar =", "@wait", "%unused", "absent"].map(|one| place(one, ir, ptx, &origins));
        assert_eq!(places, [Some(1), Some(3), None, None]);
    }

    #[test]
    fn a_line_is_followed_to_the_nearest_of_its_kind() {
        let old = "bar.sync 0;\nadd;\nadd;\nbar.sync 0;";
        assert_eq!(followed(4, old, &format!("// mine\n{old}")), Some(5));
        assert_eq!(followed(2, old, "bar.sync 0;"), None);
    }
}
