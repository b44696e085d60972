//! One operand of a matrix instruction, with the names that its registers have in the PTX.

use ptx_explorer_layout::{Operand, Place};

/// The letter of the one operand of a load or a store.
pub const MOVED: char = 'r';

/// The names of one operand of the instruction, a register after another.
pub type Names = Vec<String>;

pub struct Matrix {
    /// It starts the labels of its registers, and names it in a link.
    pub letter: char,
    pub operand: Operand,
    /// For each operand of the instruction that holds it, such as C and D.
    pub names: Vec<Names>,
    /// Row by row.
    cells: Vec<Option<Place>>,
}

impl Matrix {
    pub fn new(letter: char, operand: Operand, names: Vec<Names>) -> Self {
        let fragment = &operand.fragment;
        let mut cells = vec![None; fragment.rows * fragment.columns];
        for &place in &fragment.places {
            let at = usize::from(place.row) * fragment.columns + usize::from(place.column);
            cells[at].get_or_insert(place);
        }
        Self { letter, operand, names, cells }
    }

    /// Of all the matrices that are stacked in it.
    pub fn rows(&self) -> usize {
        self.operand.fragment.rows
    }

    pub fn columns(&self) -> usize {
        self.operand.fragment.columns
    }

    pub fn stacked(&self) -> usize {
        self.operand.matrices.max(1)
    }

    /// The rows and the columns of one of them.
    pub fn shape(&self) -> [usize; 2] {
        [self.rows() / self.stacked(), self.columns()]
    }

    pub fn places(&self) -> &[Place] {
        &self.operand.fragment.places
    }

    /// False for an operand of `wgmma` that stays in shared memory.
    pub fn is_held(&self) -> bool {
        !self.places().is_empty()
    }

    pub fn at(&self, row: usize, column: usize) -> Option<Place> {
        *self.cells.get(row * self.columns() + column).filter(|_| column < self.columns())?
    }

    /// How many elements a register holds.
    pub fn parts(&self) -> usize {
        (32 / self.operand.fragment.bits as usize).max(1)
    }

    /// Which of those an element is, counted from the low bits.
    pub fn part(&self, place: Place) -> usize {
        usize::from(place.shift) / self.operand.fragment.bits as usize
    }

    /// Such as `a1`.
    pub fn label(&self, register: usize) -> String {
        format!("{}{register}", self.letter)
    }

    /// Its label, if the line lacks it.
    pub fn names_of(&self, register: usize) -> Vec<String> {
        let names: Vec<_> =
            self.names.iter().filter_map(|all| all.get(register).cloned()).collect();
        if names.is_empty() { vec![self.label(register)] } else { names }
    }

    pub fn all_names(&self) -> Vec<String> {
        self.names.concat()
    }

    /// The name of one of the stacked matrices, or of each, inside a sentence.
    pub fn noun(&self, index: Option<usize>) -> String {
        let name = &self.operand.name;
        match (index, self.letter) {
            (Some(index), MOVED) if self.stacked() > 1 => format!("matrix {index}"),
            (None, MOVED) if self.stacked() > 1 => "each matrix".into(),
            (Some(index), _) if self.stacked() > 1 => format!("{name} in product {index}"),
            (None, _) if self.stacked() > 1 => format!("each {name}"),
            _ => match name.char_indices().nth(1) {
                Some((at, next)) if next.is_lowercase() => name[..at].to_lowercase() + &name[at..],
                _ => name.clone(),
            },
        }
    }

    /// What a row and a column are called. An axis such as `M` gives no word for them.
    pub fn axis_nouns(&self) -> [&str; 2] {
        let [rows, columns] = &self.operand.axes;
        let is_word = |axis: &str| axis.chars().all(char::is_lowercase);
        [
            if is_word(rows) { rows } else { "row" },
            if is_word(columns) { columns } else { "column" },
        ]
    }
}
