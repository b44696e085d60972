//! What stands in an attribute's parentheses.

use super::verifier::Verifier;
use llvm_ir_parser::{
    Type, low_bits,
    tree::{Attribute, Role},
};
use ptx_explorer_measured::FeatureName;

const ACCESSES: [&str; 4] = ["none", "read", "write", "readwrite"];
const CAPTURED: [&str; 4] = ["address", "address_is_null", "provenance", "read_provenance"];
const FLOAT_CLASSES: &str =
    "all nan snan qnan inf ninf pinf norm nnorm pnorm sub nsub psub zero nzero pzero";
const DENORMAL_MODES: [&str; 4] = ["ieee", "preservesign", "positivezero", "dynamic"];
const ALLOCATIONS: [&str; 3] = ["alloc", "realloc", "free"];
const ALLOCATION_TRAITS: [&str; 3] = ["uninitialized", "zeroed", "aligned"];

fn items(text: &str) -> impl Iterator<Item = &str> {
    text.split(',').map(str::trim)
}

fn numbers<T: std::str::FromStr>(text: &str) -> Option<Vec<T>> {
    items(text).map(|item| item.parse().ok()).collect()
}

fn is_alignment(text: &str) -> bool {
    text.parse().is_ok_and(|bytes: u64| bytes.is_power_of_two() && bytes <= 1 << 32)
}

/// The entries after `ret:` are a list of their own.
fn is_captures(text: &str) -> bool {
    let is_list =
        |list: &str| list.trim() == "none" || items(list).all(|one| CAPTURED.contains(&one));
    match text.split_once("ret:") {
        None => is_list(text),
        Some(("", returned)) => is_list(returned),
        Some((others, returned)) => {
            others.trim_end().strip_suffix(',').is_some_and(is_list) && is_list(returned)
        }
    }
}

fn is_float_classes(text: &str) -> bool {
    let is_class = |word| FLOAT_CLASSES.split(' ').any(|known| known == word);
    match text.parse::<u32>() {
        Ok(mask) => (1..1024).contains(&mask),
        Err(_) => !text.is_empty() && text.split_whitespace().all(is_class),
    }
}

fn is_denormal_modes(text: &str) -> bool {
    let is_modes = |entry: &str| {
        let modes = entry.strip_prefix("float:").unwrap_or(entry);
        modes.splitn(2, '|').all(|mode| DENORMAL_MODES.contains(&mode.trim()))
    };
    items(text).all(is_modes)
}

/// `(0, 4), (8, 12)`: in order, and with a gap between any two.
fn is_stretches(text: &str) -> bool {
    let is_bracketed = items(text).enumerate().all(|(at, item)| {
        item.starts_with('(') == (at % 2 == 0) && item.ends_with(')') == (at % 2 == 1)
    });
    let bounds = numbers::<i64>(&text.replace(['(', ')'], ""));
    is_bracketed && bounds.is_some_and(|all| all.len() % 2 == 0 && all.is_sorted_by(|a, b| a < b))
}

impl<'a> Verifier<'_, 'a, '_> {
    fn is_memory(&self, text: &str) -> bool {
        let is_location = |name: &str| {
            !self.knows_every_word() || self.release.feature(FeatureName::Memory(name)).is_some()
        };
        let mut has_location = false;
        items(text).all(|entry| match entry.split_once(':') {
            Some((location, access)) => {
                has_location = true;
                is_location(location.trim()) && ACCESSES.contains(&access.trim())
            }
            None => !has_location && ACCESSES.contains(&entry),
        })
    }

    /// `None` where it is malformed.
    fn range(&mut self, word: &Attribute<'a>, on: Option<&Type>) -> Option<()> {
        let (ty, bounds) = word.argument?.split_once(char::is_whitespace)?;
        let (Ok(ty @ Type::Int(bits)), &[low, high]) = (ty.parse(), &numbers::<i128>(bounds)?[..])
        else {
            return None;
        };
        let fits = |bound: i128| bits > 126 || (-(1 << (bits - 1))..1 << bits).contains(&bound);
        if !fits(low) || !fits(high) {
            let message = format!("these bounds do not fit `{ty}`");
            self.breaks(FeatureName::RangeTooWide, word.text, &message);
        } else if (low ^ high).cast_unsigned() & low_bits(bits) == 0 {
            let rule = if low == 0 { FeatureName::RangeEmpty } else { FeatureName::RangeFull };
            self.breaks(rule, word.text, "the bounds of a `range` must differ");
        } else if let Some(on) =
            on.filter(|on| matches!(on.scalar(), Type::Int(own) if *own != bits))
        {
            let message = format!("this `range` is of `{ty}`, and stands on `{on}`");
            self.breaks(FeatureName::RangeOfAnotherWidth, word.text, &message);
        }
        Some(())
    }

    fn vscale_range(&mut self, word: &Attribute<'a>) -> Option<()> {
        let (least, most) = match numbers::<u32>(word.argument?)?[..] {
            [both] => (both, both),
            [least, most] => (least, most),
            _ => return None,
        };
        let rule = match (least, most) {
            (0, _) => FeatureName::VscaleRangeZero,
            (_, 1..) if least > most => FeatureName::VscaleRangeBackwards,
            _ if !least.is_power_of_two() || most.count_ones() > 1 => FeatureName::VscaleRangeOdd,
            _ => return Some(()),
        };
        self.breaks(rule, word.text, "`vscale_range` takes powers of two, the least first");
        Some(())
    }

    fn allockind(&mut self, word: &Attribute<'a>) -> Option<()> {
        let list = word.argument?.strip_prefix('"')?.strip_suffix('"')?;
        let (kinds, traits): (Vec<_>, Vec<_>) =
            list.split(',').partition(|one| ALLOCATIONS.contains(one));
        let is_both = traits.contains(&"zeroed") && traits.contains(&"uninitialized");
        if kinds.len() != 1 || kinds == ["free"] && !traits.is_empty() || is_both {
            let message = "`allockind` takes one kind, and traits that agree with it";
            self.breaks(FeatureName::AllockindOfTwoKinds, word.text, message);
        }
        traits.iter().all(|one| ALLOCATION_TRAITS.contains(one)).then_some(())
    }

    /// `on` is the type of the value that has the attribute, if a value has it.
    pub(super) fn argument(&mut self, word: &Attribute<'a>, on: Option<&Type>, in_group: bool) {
        let (name, text) = (word.name, word.argument.unwrap_or_default().trim());
        if word.role() != Role::Attribute || name.starts_with('"') {
            return;
        }
        let (has_sign, has_brackets) = (word.text.contains('='), word.text.contains('('));
        let is_bare = word.argument.is_none();
        let (is_right, example) = match name {
            "align" | "alignstack" if in_group => (has_sign && is_alignment(text), "=16"),
            "align" => (!has_sign && is_alignment(text), " 16"),
            "alignstack" | "prefalign" => (has_brackets && is_alignment(text), "(16)"),
            "dereferenceable" | "dereferenceable_or_null" => {
                (text.parse().is_ok_and(|bytes: u64| bytes > 0), "(8)")
            }
            "dead_on_return" => (is_bare || text.parse::<u64>().is_ok(), "(8)"),
            "uwtable" => (is_bare || ["sync", "async"].contains(&text), "(sync)"),
            "allocsize" => {
                let all = numbers::<u32>(text).unwrap_or_default();
                (matches!(all[..], [_]) || matches!(all[..], [a, b] if a != b), "(0, 1)")
            }
            "allockind" => (self.allockind(word).is_some(), "(\"alloc,zeroed\")"),
            "captures" => (is_captures(text), "(address, ret: provenance)"),
            "denormal_fpenv" => (is_denormal_modes(text), "(ieee, float: preservesign)"),
            "initializes" => (is_stretches(text), "((0, 4), (8, 12))"),
            "memory" => (self.is_memory(text), "(read, argmem: readwrite)"),
            "nofpclass" => (is_float_classes(text), "(nan inf)"),
            "range" => (self.range(word, on).is_some(), "(i32 0, 32)"),
            "vscale_range" => (self.vscale_range(word).is_some(), "(1, 16)"),
            // The parser judges a type.
            "byval" | "byref" | "sret" | "inalloca" | "preallocated" | "elementtype" => return,
            _ => (is_bare || !self.knows_every_word(), ""),
        };
        if !is_right {
            let rule = if name.contains("align") { ", with a power of two" } else { "" };
            let message =
                format!("`{}` is malformed: it is written like `{name}{example}`{rule}", word.text);
            self.malformed(word.text, message);
        }
    }
}
