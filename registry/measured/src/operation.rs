//! What becomes of plain IR, by operation and by type: instructions, LLVM's own intrinsics,
//! parameters, variables and debug information.

use crate::{
    Cells, Lazy, Records,
    json_line::{StoredLines, json_bytes},
};
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, sync::Arc};

/// What goes wrong with one operation on one list of types. None means that it works everywhere.
pub type Faults = Arc<[Fault]>;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Operation {
    /// `fadd`, `icmp slt`, `llvm.sin afn`, `kernel parameter`.
    pub name: String,
    /// Each is the types of one probe, as in the name of an intrinsic: `v2f16`, `i32.f64`, or empty.
    pub types: Arc<[String]>,
    /// The positions of the operands that were also tried as constants.
    pub operands: Vec<usize>,
    /// For each of `types`, with every operand in a register. `None` where LLVM cannot read it.
    pub faults: Vec<Option<Faults>>,
    /// The same for each form of the operands, such as `rc`, that fares otherwise.
    pub forms: BTreeMap<String, Vec<Option<Faults>>>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Fault {
    pub on: Cells,
    pub kind: FaultKind,
    /// In LLVM's or ptxas's words.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub reason: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum FaultKind {
    /// LLVM's verifier refuses it.
    Invalid,
    /// LLVM's back end gives up, crashes or does not finish.
    Refused,
    /// ptxas rejects the PTX.
    Rejected,
    /// It compiles, to the same PTX as a module that lacks it.
    Dropped,
}

impl Operation {
    /// How many types a probe has.
    pub fn arity(&self) -> usize {
        self.types.first().map_or(0, |types| types.split_terminator('.').count())
    }

    pub fn faults(&self, types: &str, form: &str) -> Option<&[Fault]> {
        let at = self.types.iter().position(|one| one == types)?;
        self.forms.get(form).unwrap_or(&self.faults).get(at)?.as_deref()
    }
}

/// A line of the file. Lists of types and of faults stand once, and are numbered from 0.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum OperationRecord {
    Types(String),
    Faults(Vec<Fault>),
    Operation(Stored),
}

/// A row has the number of a list of faults for each type: `0*3 7 -` is three times 0, then 7,
/// and then a probe that LLVM cannot read.
#[derive(Serialize, Deserialize)]
pub(crate) struct Stored {
    name: String,
    types: usize,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    operands: Vec<usize>,
    faults: String,
    /// Forms that fare alike share a key, with spaces between them.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    forms: BTreeMap<String, String>,
}

/// The lists that a file has had so far.
#[derive(Default)]
pub(crate) struct Lists {
    types: Vec<Lazy<Arc<[String]>>>,
    faults: Vec<Lazy<Faults>>,
}

fn split_types(list: &str) -> Arc<[String]> {
    list.split(' ').map(str::to_owned).collect()
}

/// Reads an operation, and the lists that it refers to, when it is first used.
pub(crate) fn open(lines: StoredLines) -> Records<Operation> {
    let (mut lists, mut operations) = (Lists::default(), Vec::new());
    for line in lines {
        if line.starts_with(br#"{"types""#) {
            lists.types.push(Lazy::new(|| match json_bytes(line) {
                Ok(OperationRecord::Types(list)) => split_types(&list),
                _ => Arc::default(),
            }));
        } else if line.starts_with(br#"{"faults""#) {
            lists.faults.push(Lazy::new(|| match json_bytes(line) {
                Ok(OperationRecord::Faults(list)) => list.into(),
                _ => Arc::default(),
            }));
        } else {
            operations.push(*line);
        }
    }
    Records::new(operations.len(), move |position| match json_bytes(operations[position]) {
        Ok(OperationRecord::Operation(stored)) => lists.read_operation(&stored),
        _ => None,
    })
}

impl Lists {
    pub fn read(&mut self, line: OperationRecord) -> Result<Option<Operation>, String> {
        match line {
            OperationRecord::Types(list) => self.types.push(split_types(&list).into()),
            OperationRecord::Faults(list) => self.faults.push(Faults::from(list).into()),
            OperationRecord::Operation(stored) => {
                let operation = self.read_operation(&stored);
                let damaged = || format!("`{}` does not fit the lists before it", stored.name);
                return operation.map(Some).ok_or_else(damaged);
            }
        }
        Ok(None)
    }

    fn read_operation(&self, stored: &Stored) -> Option<Operation> {
        let types = Arc::clone(self.types.get(stored.types)?);
        let mut forms = BTreeMap::new();
        for (names, row) in &stored.forms {
            let row = self.read_row(row, types.len())?;
            forms.extend(names.split(' ').map(|name| (name.to_owned(), row.clone())));
        }
        let faults = self.read_row(&stored.faults, types.len())?;
        let (name, operands) = (stored.name.clone(), stored.operands.clone());
        Some(Operation { name, types, operands, faults, forms })
    }

    fn read_row(&self, text: &str, length: usize) -> Option<Vec<Option<Faults>>> {
        let mut row = Vec::with_capacity(length);
        for run in text.split(' ') {
            let (number, count) = run.split_once('*').unwrap_or((run, "1"));
            let count = count.parse().ok().filter(|&count| count <= length - row.len())?;
            let faults = match number {
                "-" => None,
                _ => Some(Arc::clone(self.faults.get(number.parse::<usize>().ok()?)?)),
            };
            row.extend(std::iter::repeat_n(faults, count));
        }
        (row.len() == length).then_some(row)
    }

    /// Adds a line to `lines` for each list that is new.
    fn write_row(&mut self, row: &[Option<Faults>], lines: &mut Vec<OperationRecord>) -> String {
        let mut runs = Vec::new();
        for run in row.chunk_by(|a, b| a == b) {
            let number = run[0].as_ref().map_or("-".to_owned(), |faults| {
                let new = || lines.push(OperationRecord::Faults(faults.to_vec()));
                number_of(faults, &mut self.faults, new).to_string()
            });
            runs.push(if run.len() == 1 { number } else { format!("{number}*{}", run.len()) });
        }
        runs.join(" ")
    }
}

fn number_of<T: Clone + Default + PartialEq + 'static>(
    list: &T,
    known: &mut Vec<Lazy<T>>,
    if_new: impl FnOnce(),
) -> usize {
    known.iter().position(|one| **one == *list).unwrap_or_else(|| {
        if_new();
        known.push(list.clone().into());
        known.len() - 1
    })
}

pub(crate) fn lines(operations: &[Operation]) -> Vec<OperationRecord> {
    let (mut lists, mut lines) = (Lists::default(), Vec::new());
    for operation in operations {
        let new = || lines.push(OperationRecord::Types(operation.types.join(" ")));
        let types = number_of(&operation.types, &mut lists.types, new);
        let faults = lists.write_row(&operation.faults, &mut lines);
        let mut by_row: BTreeMap<String, Vec<&str>> = BTreeMap::new();
        for (form, row) in &operation.forms {
            by_row.entry(lists.write_row(row, &mut lines)).or_default().push(form);
        }
        let forms = by_row.into_iter().map(|(row, forms)| (forms.join(" "), row)).collect();
        let (name, operands) = (operation.name.clone(), operation.operands.clone());
        lines.push(OperationRecord::Operation(Stored { name, types, operands, faults, forms }));
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &[String]) -> Result<Vec<Operation>, String> {
        let (mut lists, mut operations) = (Lists::default(), Vec::new());
        for line in text {
            operations.extend(lists.read(serde_json::from_str(line).unwrap())?);
        }
        Ok(operations)
    }

    fn random_row(rng: &mut fastrand::Rng, length: usize) -> Vec<Option<Faults>> {
        let fault = |reason: u8| Fault {
            on: "80+".to_owned().try_into().unwrap(),
            kind: FaultKind::Refused,
            reason: reason.to_string(),
        };
        let entry = |_| rng.u8(..4).checked_sub(1).map(|count| (0..count).map(fault).collect());
        (0..length).map(entry).collect()
    }

    #[test]
    fn any_operations_survive_being_written_and_read() {
        let mut rng = fastrand::Rng::with_seed(5);
        let operation = |number: u32| {
            let length = rng.usize(1..6);
            let forms = ["c", "0", "u"].map(|form| (form.into(), random_row(&mut rng, length)));
            Operation {
                name: number.to_string(),
                types: (0..length).map(|at| "i8".repeat(at)).collect(),
                operands: vec![0],
                faults: random_row(&mut rng, length),
                forms: forms.into(),
            }
        };
        let operations: Vec<_> = (0..300).map(operation).collect();
        let lines = lines(&operations).into_iter().map(|one| serde_json::to_string(&one).unwrap());
        assert_eq!(read(&lines.collect::<Vec<_>>()).unwrap(), operations);
    }

    #[test]
    fn a_row_that_does_not_fit_its_lists_is_refused() {
        for row in ["0", "0*3", "0 1", "0*99999999999", "x 0", ""] {
            let operation = format!(r#"{{"operation":{{"name":"a","types":0,"faults":"{row}"}}}}"#);
            let text = [r#"{"types":"i1 i8"}"#.into(), r#"{"faults":[]}"#.into(), operation];
            assert!(read(&text).unwrap_err().contains("`a` does not fit"), "{row}");
        }
    }
}
