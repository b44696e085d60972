//! LLVM's and ptxas's verdicts on a question, and where to go when one of them is no.

use super::{Question, selection::Coverage};
use crate::target::{Target, default_ptx};
use ptx_explorer_measured::{Cell, Form, Variant, Verdicts};
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;

/// LLVM's answer alone.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Lowers,
    Unsupported,
    /// A value or an overload that was not surveyed.
    Unknown,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ptxas {
    Accepts,
    Rejects,
    Unknown,
}

impl Question<'_> {
    pub(super) fn variant(&self) -> Option<&Variant> {
        self.intrinsic.lowering.variants.get(self.selection.variant?)
    }

    pub(super) fn form_on(&self, cell: Option<Cell>) -> Option<&Form> {
        self.intrinsic.lowering.form(self.variant()?, cell?)
    }

    fn verdicts(&self) -> Option<&Verdicts> {
        self.intrinsic.assembly.of_variant(self.selection.variant?)
    }

    pub(super) fn status_on(&self, cell: Cell) -> Status {
        match (self.selection.coverage, self.variant(), self.form_on(Some(cell))) {
            (Coverage::Refused, ..) | (Coverage::Surveyed, Some(_), None) => Status::Unsupported,
            (Coverage::NotSurveyed, ..) | (_, None, _) => Status::Unknown,
            (Coverage::Surveyed, Some(_), Some(_)) => Status::Lowers,
        }
    }

    pub(super) fn status(&self) -> (Status, Option<String>) {
        let Target { llvm, sm, .. } = self.target;
        let Some(cell) = self.target.cell() else {
            return (Status::Unsupported, self.target.caveat(self.release));
        };
        let status = self.status_on(cell);
        let refusal = self.variant().and_then(|variant| variant.refusal.as_ref());
        let reason = match (status, self.selection.coverage, refusal) {
            (Status::Lowers, ..) => return (status, None),
            (_, Coverage::Refused, _) => format!("LLVM {llvm} refuses the value of an immediate."),
            (_, Coverage::NotSurveyed, _) => "The value of an immediate was not surveyed.".into(),
            (Status::Unknown, ..) if self.intrinsic.lowering.variants.is_empty() => {
                format!("Only the signatures of LLVM {llvm} were surveyed.")
            }
            (Status::Unknown, ..) if self.intrinsic.is_construct() => {
                "This combination was not surveyed.".into()
            }
            (Status::Unknown, ..) => "This overload was not surveyed.".into(),
            (_, _, Some(refusal)) => {
                let mode =
                    if self.lowers_only_with_long_pointers() { " with short pointers" } else { "" };
                format!("LLVM {llvm} lowers this on no target{mode}: {refusal}")
            }
            (_, _, None) => {
                format!(
                    "LLVM {llvm} cannot lower this for {sm} with PTX {}. It needs {}.",
                    cell.ptx,
                    self.requires()
                )
            }
        };
        (status, Some(reason))
    }

    /// Neither LLVM nor ptxas is known to refuse it there.
    pub fn works_on(&self, cell: Cell) -> bool {
        self.status_on(cell) != Status::Unsupported && self.ptxas_on(cell).0 != Ptxas::Rejects
    }

    /// LLVM's reason, where it lowers on no target.
    pub fn refusal(&self) -> Option<&str> {
        self.variant()?.refusal.as_deref()
    }

    pub fn lowers_only_with_long_pointers(&self) -> bool {
        let Some(Variant { key, .. }) = self.variant().filter(|variant| variant.key.short) else {
            return false;
        };
        let mut variants = self.intrinsic.lowering.variants.iter();
        variants.any(|other| {
            other.key.values == key.values
                && other.key.types == key.types
                && !other.forms.is_empty()
        })
    }

    /// For a cell on which the call lowers. With ptxas's reason for a rejection.
    pub(super) fn ptxas_on(&self, cell: Cell) -> (Ptxas, Option<&str>) {
        let Some(verdicts) = self.verdicts() else { return (Ptxas::Unknown, None) };
        if let Some(rejection) =
            verdicts.rejects.iter().find(|rejection| rejection.on.contains(cell))
        {
            return (Ptxas::Rejects, Some(&rejection.reason));
        }
        let mut verdict =
            if verdicts.accepts.contains(cell) { Ptxas::Accepts } else { Ptxas::Unknown };
        for hole in &self.intrinsic.assembly.holes {
            let value = self.selection.immediate(hole.operand);
            if verdict == Ptxas::Accepts && hole.rejects.contains(value) {
                return (Ptxas::Rejects, hole.reason.as_deref());
            } else if !hole.accepts.contains(value) {
                verdict = Ptxas::Unknown;
            }
        }
        (verdict, None)
    }

    pub(super) fn ptxas(&self, status: Status) -> (Ptxas, Option<String>) {
        let (Status::Lowers, Some(cell), Some(assembler)) =
            (status, self.target.cell(), &self.release.assembler)
        else {
            return (Ptxas::Unknown, None);
        };
        let ptxas = format!("ptxas {}", assembler.version);
        let (verdict, reason) = self.ptxas_on(cell);
        let compiled = self.verdicts().map_or(&[][..], |verdicts| &verdicts.compiled);
        let detail = match verdict {
            Ptxas::Rejects => format!("{ptxas}: {}", reason.unwrap_or("no reason was given")),
            Ptxas::Accepts if compiled.contains(&cell.sm) => {
                format!("{ptxas} compiled it for {}.", cell.sm)
            }
            Ptxas::Accepts if compiled.is_empty() => {
                format!("{ptxas} checked this PTX on its oldest and its newest target.")
            }
            Ptxas::Accepts => {
                let others: Vec<_> = compiled.iter().map(ToString::to_string).collect();
                format!(
                    "{ptxas} checked it for {}, and compiled it for {}.",
                    cell.sm,
                    others.join(", ")
                )
            }
            Ptxas::Unknown if cell.ptx > assembler.newest_ptx => {
                format!("{ptxas} does not know PTX {}.", cell.ptx)
            }
            Ptxas::Unknown if !assembler.judges.contains(cell) => {
                format!("{ptxas} does not know {}.", cell.sm)
            }
            Ptxas::Unknown => format!("{ptxas} was not asked about this case."),
        };
        (verdict, Some(detail))
    }

    /// Prefers what ptxas accepts, then the same sm, a newer one, and the same PTX version.
    pub(super) fn suggestion(&self, status: Status, ptxas: Ptxas) -> Option<Target> {
        if status != Status::Unsupported && ptxas != Ptxas::Rejects {
            return None;
        }
        let (sm, asked) = (self.target.sm, self.target.ptx.version());
        let lowering =
            self.release.targets.cells().filter(|&cell| self.status_on(cell) == Status::Lowers);
        let ranked = lowering.map(|cell| (cell, self.ptxas_on(cell).0));
        let better =
            ranked.filter(|&(_, there)| status != Status::Lowers || there == Ptxas::Accepts);
        let best = better.min_by_key(|&(cell, there)| {
            let version = (
                Some(cell.ptx) != asked,
                Some(cell.ptx) != default_ptx(self.release),
                Reverse(cell.ptx),
            );
            let distance = (
                cell.sm.number < sm.number,
                cell.sm.number.abs_diff(sm.number),
                cell.sm.kind != sm.kind,
            );
            (there != Ptxas::Accepts, cell.sm != sm, distance, version)
        });
        best.map(|(cell, _)| Target::at(self.release, cell))
    }
}
