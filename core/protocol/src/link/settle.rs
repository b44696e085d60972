//! Applies a link to a release: makes every default explicit, and says what had to change.

use super::{Link, key::Field, quoted};
use ptx_explorer_catalog::{
    answer::{Question, operand_position},
    target::{PtxChoice, Target, TargetError, default_ptx},
};
use ptx_explorer_measured::Release;
use ptx_explorer_written as written;

/// What a link without a name opens: the first of these that the release has.
pub const WORKED_EXAMPLES: [&str; 2] = ["cp.async.bulk.tensor.g2s.tile.2d", "shfl.sync.down.i32"];

/// A link that leaves nothing to a default. Its name may still be one that the release lacks.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Settled {
    pub link: Link,
    pub target: Target,
    /// A sentence for each thing that is not as it was asked for.
    pub notices: Vec<String>,
}

impl Link {
    pub fn settle(mut self, release: &Release) -> Result<Settled, TargetError> {
        let mut notices = Vec::new();
        let target = self.settle_target(release, &mut notices)?;
        if let Some(exact) =
            self.fields.set(Field::Exact, None).filter(|exact| *exact != release.version)
        {
            let (exact, here) = (quoted(&exact), &release.version);
            notices
                .push(format!("This link was made with LLVM {exact}; these answers are {here}'s."));
        }
        if self.name.is_none() {
            let example = WORKED_EXAMPLES.into_iter().find_map(|name| release.intrinsic(name));
            self.name = example.or(release.intrinsics.first()).map(|found| found.name().into());
        }

        if let Some(id) =
            self.family.take_if(|id| !written::is_family(id) && !written::is_instruction_family(id))
        {
            notices.push(format!("There is no family `{}`.", quoted(&id)));
        }
        self.settle_operands(release, target, &mut notices);
        Ok(Settled { link: self, target, notices })
    }

    /// Whether it differs from a settled link only in what settling leaves alone: the search, and
    /// the values of the operands that it names.
    pub fn is_as_settled_as(&self, old: &Self) -> bool {
        let has_same_operands =
            self.args.iter().map(|(name, _)| name).eq(old.args.iter().map(|(name, _)| name));
        has_same_operands
            && *self == Self { query: self.query.clone(), args: self.args.clone(), ..old.clone() }
    }

    /// Takes a link from one release to another. A PTX version that was only the default of the
    /// old one follows the default.
    pub fn carry(mut self, from: &Release, to: &Release) -> Result<Settled, TargetError> {
        let (old, new) = (default_ptx(from), default_ptx(to));
        let moved = old.zip(new).filter(|(old, new)| old != new);
        let moved = moved.filter(|&(old, _)| self.ptx == Some(PtxChoice::Version(old)));
        let notice = moved.map(|(old, new)| {
            self.ptx = Some(PtxChoice::Version(new));
            format!("PTX {old} became {new}, the default for LLVM {}.", to.id)
        });
        let mut settled = self.settle(to)?;
        settled.notices.splice(0..0, notice);
        Ok(settled)
    }

    /// Goes to another member of the family, with the operands that are valid there too.
    pub fn set_sibling(&mut self, release: &Release, target: Target, name: &str) {
        self.name = Some(name.to_owned());
        self.overloads.clear();
        self.fields.retain(|field| !matches!(field, Field::Input(_)));
        let Some(question) = self.question(release, target) else { return };
        let answer = question.brief_answer();
        let faulty = |at| answer.problems.iter().any(|problem| problem.operand == Some(at));
        self.args.retain(|(name, _)| {
            let position = answer.operands.iter().position(|operand| operand.name == *name);
            position.is_some_and(|at| !faulty(at))
        });
    }

    fn question<'a>(&self, release: &'a Release, target: Target) -> Option<Question<'a>> {
        Question::new(release, release.intrinsic(self.name.as_ref()?)?, target, &self.pick()).ok()
    }

    fn settle_target(
        &mut self,
        release: &Release,
        notices: &mut Vec<String>,
    ) -> Result<Target, TargetError> {
        let default = Target::resolve(release, None, None)?;
        let (sm, ptx) = (self.sm.unwrap_or(default.sm), self.ptx.unwrap_or(default.ptx));
        let target = Target::nearest(release, sm, ptx)?;
        let llvm = target.llvm;
        if target.sm != sm {
            notices.push(format!("LLVM {llvm} does not know {sm}, so this is {}.", target.sm));
        }
        if target.ptx != ptx {
            let now = target.ptx;
            notices.push(format!("LLVM {llvm} does not know PTX {ptx}, so this is PTX {now}."));
        }
        (self.llvm, self.sm, self.ptx) = (Some(llvm), Some(target.sm), Some(target.ptx));
        Ok(target)
    }

    /// What was typed for an operand stays as typed, even where it is wrong, so that a field being
    /// edited is never rewritten. The operands of a name that the release lacks stay too.
    fn settle_operands(&mut self, release: &Release, target: Target, notices: &mut Vec<String>) {
        let Some(question) = self.question(release, target) else { return };
        let explicit = question.explicit_pick();
        let docs = question.operand_docs();

        let (mut values, mut dropped) = (vec![None; docs.len()], Vec::new());
        for (key, value) in explicit.args.iter().chain(&self.args) {
            match operand_position(docs, key) {
                Some(at) => values[at] = Some(value.clone()),
                None => dropped.push(format!("`{}`", quoted(key))),
            }
        }
        let llvm = target.llvm;
        if !dropped.is_empty() {
            let dropped = dropped.join(", ");
            notices.push(format!("In LLVM {llvm} this intrinsic has no operand {dropped}."));
        }
        for (slot, text) in self.overloads.iter().enumerate() {
            let chosen = question.call().overloads.get(slot);
            if !chosen.is_some_and(|ty| [ty.mangled(), ty.to_string()].contains(text)) {
                let text = quoted(text);
                notices.push(format!("In LLVM {llvm} this intrinsic has no overload `{text}`."));
            }
        }
        let args = docs.iter().zip(values);
        self.args = args.filter_map(|(doc, value)| Some((doc.name.clone(), value?))).collect();
        self.overloads = explicit.overloads;
    }
}
