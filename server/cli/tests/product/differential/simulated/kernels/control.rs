//! Branches, switches and loops on which the threads of a warp part, and the statements in them.

use super::{
    types::I32,
    writer::{Value, Writer, named, number},
};
use llvm_ir_parser::Type;

/// The values that a block hands to the phis of the next, and its label.
type Edge = (Vec<Value>, String);

fn phi(at: usize, edges: &[Edge]) -> String {
    let given = edges.iter().map(|(values, label)| format!("[ {}, %{label} ]", values[at].name));
    format!("phi {} {}", edges[0].0[at].ty, given.collect::<Vec<_>>().join(", "))
}

impl Writer {
    pub fn condition(&mut self) -> Value {
        let ty = self.palette.scalar(&mut self.rng);
        let (a, b) = (self.variable(&ty), self.operand(&ty));
        if ty.is_float() { self.compare_floats(&a, &b) } else { self.compare_integers(&a, &b) }
    }

    fn some_types(&mut self) -> Vec<Type> {
        (0..self.rng.u32(1..4)).map(|_| self.palette.any(&mut self.rng)).collect()
    }

    fn edge(&mut self, types: &[Type]) -> Edge {
        (types.iter().map(|ty| self.operand(ty)).collect(), self.body.block.clone())
    }

    fn arm(&mut self, label: &str, types: &[Type], depth: u32) -> Edge {
        self.start_block(label);
        self.scope(|this| {
            this.statements(3, depth);
            this.edge(types)
        })
    }

    fn join(&mut self, label: &str, edges: &[Edge]) {
        self.start_block(label);
        let types = edges[0].0.iter().map(|value| &value.ty).enumerate();
        let phis: Vec<_> = types.map(|(at, ty)| self.emit(ty, phi(at, edges))).collect();
        phis.into_iter().for_each(|value| self.keep(value));
    }

    /// Takes one of several arms, or none.
    fn branch(&mut self, depth: u32) {
        let (types, end) = (self.some_types(), self.fresh("join"));
        let arms: Vec<_> = (0..self.rng.u32(1..6)).map(|_| self.fresh("arm")).collect();
        let mut edges = vec![self.edge(&types)];
        if let [first, second] = &arms[..] {
            let condition = self.condition();
            self.line(format!("br {condition}, label %{first}, label %{second}"));
            edges.clear();
        } else if let [only] = &arms[..] {
            let condition = self.condition();
            self.line(format!("br {condition}, label %{only}, label %{end}"));
        } else {
            // LLVM makes a table of cases that are dense, and a tree of others.
            let (count, step) = (2 * arms.len() as u32, self.rng.choice([1, 1, 37]).unwrap());
            let index = self.index(count + 1);
            let key = self.binary("mul", &index, &step.to_string());
            let cases = (0..count).zip(arms.iter().cycle());
            let cases: String =
                cases.map(|(case, arm)| format!(" i32 {}, label %{arm}", case * step)).collect();
            self.line(format!("switch {key}, label %{end} [{cases} ]"));
        }
        for arm in &arms {
            edges.push(self.arm(arm, &types, if arms.len() > 2 { 0 } else { depth }));
            self.line(format!("br label %{end}"));
        }
        self.join(&end, &edges);
    }

    /// Runs `write` one more time than `last` says. The phis are still in use after the loop.
    pub fn repeat(&mut self, last: &Value, write: impl FnOnce(&mut Self)) {
        let (types, head, end) = (self.some_types(), self.fresh("loop"), self.fresh("done"));
        let mut entry = self.edge(&types);
        entry.0.push(number(0));
        self.line(format!("br label %{head}"));
        self.start_block(&head);
        let place = self.body.lines.len();
        let phis: Vec<_> =
            entry.0.iter().map(|one| named(one.ty.clone(), self.fresh("%v"))).collect();
        phis.iter().for_each(|value| self.keep(value.clone()));
        let mut back = self.scope(|this| {
            write(this);
            this.edge(&types)
        });
        let count = phis.last().unwrap();
        back.0.push(self.binary("add", count, "1"));
        let goes_on = self.compare("icmp ult", count, &last.name);
        self.line(format!("br {goes_on}, label %{head}, label %{end}"));
        let edges = [entry, back];
        let lines = phis
            .iter()
            .enumerate()
            .map(|(at, one)| format!("  {} = {}", one.name, phi(at, &edges)));
        self.body.lines.splice(place..place, lines);
        self.start_block(&end);
    }

    /// Any thread may run it by itself. Control flow and calls nest at most `depth` deep in it.
    pub fn statement(&mut self, depth: u32) {
        let value = match self.rng.u32(..if depth == 0 { 20 } else { 25 }) {
            0..7 => self.integer_operation(),
            7..11 => self.float_operation(),
            11..15 => self.conversion(),
            15 | 16 => self.vector_operation(),
            17..20 => self.memory_operation(),
            20 | 21 => return self.branch(depth - 1),
            22 => {
                let any = self.variable(&I32);
                let last = self.binary("and", &any, "3");
                return self.repeat(&last, |this| this.statements(4, depth - 1));
            }
            _ => self.call(depth - 1),
        };
        self.keep(value);
    }

    pub fn statements(&mut self, most: u32, depth: u32) {
        for _ in 0..self.rng.u32(1..=most) {
            self.statement(depth);
        }
    }
}
