//! What a cell, a thread or a register of a matrix instruction lights, and that in words.

use super::{
    focus::{Band, Focus, Lit},
    fragments::Fragments,
    matrix::{MOVED, Matrix},
    words::{capitalised, listed, quoted},
};
use ptx_explorer_layout::Place;
use ptx_explorer_sim::counted;

/// `rows 0–7, columns 8–15 of A`
fn extent(matrix: &Matrix, places: &[Place]) -> String {
    let ([row, column], [rows, _]) = (matrix.axis_nouns(), matrix.shape());
    let mut stacked = places.iter().map(|place| usize::from(place.row) / rows);
    let only = stacked.next().filter(|&first| stacked.all(|other| other == first));
    format!(
        "{}, {} of {}",
        listed(row, places.iter().map(|place| usize::from(place.row) % rows)),
        listed(column, places.iter().map(|place| place.column.into())),
        matrix.noun(only)
    )
}

fn held(matrix: &Matrix, wanted: impl Fn(&Place) -> bool) -> Vec<Place> {
    matrix.places().iter().copied().filter(wanted).collect()
}

/// The part of `other` that lies where a cell does along the axes that they share.
fn band(own: &Matrix, [row, column]: [usize; 2], other: &Matrix) -> Option<Band> {
    let [rows, _] = own.shape();
    let position = |axis: usize| {
        let wanted = (&other.operand.axes[axis], other.shape()[axis]);
        let shared = (0..2).find(|&at| (&own.operand.axes[at], own.shape()[at]) == wanted)?;
        Some([row % rows, column][shared])
    };
    let band =
        Band { operand: other.letter, matrix: row / rows, row: position(0), column: position(1) };
    (own.letter != other.letter && band.row.or(band.column).is_some()).then_some(band)
}

fn row_name(matrix: &Matrix, row: usize) -> String {
    let [rows, _] = matrix.shape();
    format!("row {} of {}", row % rows, matrix.noun(Some(row / rows)))
}

impl Fragments {
    pub fn lit(&self, focus: Focus) -> Option<Lit> {
        match focus {
            Focus::Thread(thread) => (thread < self.threads).then(|| self.thread(thread)),
            Focus::Cell { operand, row, column } => self.cell(self.matrix(operand)?, row, column),
            Focus::Register { operand, register } => self.register(self.matrix(operand)?, register),
            Focus::Operand(operand) => Some(self.whole(self.matrix(operand)?)),
            Focus::Address(row) => self.row_address(row),
            Focus::Addresses => {
                let lanes = &self.addressed()?.operand.addressed_by;
                let threads: Vec<_> = lanes.iter().map(|&lane| lane.into()).collect();
                let (lanes, address) = (listed("lane", threads.clone()), quoted(&self.address));
                let words = format!("In each of {lanes}, {address} is the address of one row.");
                Some(Lit { threads, ..Lit::new(focus, words, self.address.clone()) })
            }
        }
    }

    fn thread_name(&self, thread: usize) -> String {
        match self.threads > 32 {
            true => format!("thread {thread} (lane {} of warp {})", thread % 32, thread / 32),
            false => format!("{} {thread}", self.holder),
        }
    }

    fn to_thread(&self, thread: usize) -> (String, Focus) {
        (format!("All of {} {thread}", self.holder), Focus::Thread(thread))
    }

    fn thread(&self, thread: usize) -> Lit {
        let (mut shares, mut registers) = (Vec::new(), Vec::new());
        for matrix in &self.matrices {
            let places = held(matrix, |place| usize::from(place.thread) == thread);
            if !places.is_empty() {
                shares.push(extent(matrix, &places));
                registers.extend(matrix.all_names());
            }
        }
        let mut words =
            format!("{} holds {}.", capitalised(&self.thread_name(thread)), shares.join("; "));
        if let Some(matrix) = self.addressed() {
            let row =
                matrix.operand.addressed_by.iter().position(|&one| thread == usize::from(one));
            words += &match row {
                Some(row) => format!(" It gives the address of {}.", row_name(matrix, row)),
                None => " No row is at its address.".into(),
            };
            registers.extend(row.iter().flat_map(|_| self.address.clone()));
        }
        Lit { threads: vec![thread], ..Lit::new(Focus::Thread(thread), words, registers) }
    }

    fn cell(&self, matrix: &Matrix, row: usize, column: usize) -> Option<Lit> {
        if row >= matrix.rows() || column >= matrix.columns() {
            return None;
        }
        let operand = matrix.letter;
        let here =
            Place { row: row as u16, column: column as u16, thread: 0, register: 0, shift: 0 };
        let name = capitalised(&extent(matrix, &[here]));
        let mut lit = Lit::new(Focus::Cell { operand, row, column }, String::new(), Vec::new());
        match matrix.at(row, column) {
            Some(place) => {
                let (thread, register) = (place.thread.into(), place.register.into());
                let last = u32::from(place.shift) + matrix.operand.fragment.bits - 1;
                let bits = match matrix.parts() {
                    1 => String::new(),
                    32 => format!("bit {last} of "),
                    _ => format!("bits {}–{last} of ", place.shift),
                };
                lit.registers = matrix.names_of(register);
                let (holder, names) = (self.thread_name(thread), quoted(&lit.registers));
                lit.words = format!("{name} is in {holder}: {bits}{names}.");
                lit.threads = vec![thread];
                let whole = format!("All of `{}`", matrix.label(register));
                lit.wholes =
                    vec![self.to_thread(thread), (whole, Focus::Register { operand, register })];
            }
            None if matrix.is_held() => lit.words = format!("{name} is in no register."),
            None => {
                lit.registers = matrix.all_names();
                let descriptor = quoted(&lit.registers);
                lit.words = format!("{name} is in shared memory, as {descriptor} describes it.");
            }
        }
        lit.bands = self.matrices.iter().filter_map(|to| band(matrix, [row, column], to)).collect();
        let row = row % matrix.shape()[0];
        lit.words += &match operand {
            'a' if self.is_product => format!(" It goes into all of row {row} of D."),
            'b' if self.is_product => format!(" It goes into all of column {column} of D."),
            'c' | 'd' if self.is_product => {
                format!(" Row {row} of A times column {column} of B is added here.")
            }
            _ => lit.bands.iter().filter_map(|&band| self.same_element(band)).collect(),
        };
        Some(lit)
    }

    /// Where another operand has the very element, as the two of `movmatrix` do.
    fn same_element(&self, band: Band) -> Option<String> {
        let other = self.matrix(band.operand).filter(|_| !self.is_product)?;
        let holder = self.thread_name(other.at(band.row?, band.column?)?.thread.into());
        Some(format!(" In the {}, it is in {holder}.", other.noun(Some(0))))
    }

    fn register(&self, matrix: &Matrix, register: usize) -> Option<Lit> {
        let places = held(matrix, |place| usize::from(place.register) == register);
        places.first()?;
        let names = matrix.names_of(register);
        let words = format!(
            "{} of all the {}s: {}, {} to each.",
            quoted(&names),
            self.holder,
            extent(matrix, &places),
            counted(matrix.parts() as u64, "element"),
        );
        Some(Lit::new(Focus::Register { operand: matrix.letter, register }, words, names))
    }

    fn whole(&self, matrix: &Matrix) -> Lit {
        let (name, names) = (&matrix.operand.name, matrix.all_names());
        let words = match matrix.places().first() {
            Some(first) => format!(
                "{name}: a {} holds {} in {}.",
                self.holder,
                counted(held(matrix, |place| place.thread == first.thread).len() as u64, "element"),
                counted(matrix.operand.fragment.registers as u64, "register"),
            ),
            None => format!("{name} is in shared memory, as {} describes it.", quoted(&names)),
        };
        Lit::new(Focus::Operand(matrix.letter), words, names)
    }

    fn row_address(&self, row: usize) -> Option<Lit> {
        let matrix = self.addressed()?;
        let lane = usize::from(*matrix.operand.addressed_by.get(row)?);
        let places = held(matrix, |place| usize::from(place.row) == row);
        let words = format!(
            "Lane {lane} gives the address of {}, in {}. That row's elements are in {}.",
            row_name(matrix, row),
            quoted(&self.address),
            listed("lane", places.iter().map(|place| place.thread.into())),
        );
        let [rows, _] = matrix.shape();
        let band = Band { operand: MOVED, matrix: row / rows, row: Some(row % rows), column: None };
        Some(Lit {
            threads: vec![lane],
            bands: vec![band],
            wholes: vec![self.to_thread(lane)],
            ..Lit::new(Focus::Address(row), words, self.address.clone())
        })
    }
}
