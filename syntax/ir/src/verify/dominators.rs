//! Which blocks dominate which, by the method of Lengauer and Tarjan, in nearly linear time.

const NONE: usize = usize::MAX;

/// The blocks that can be reached, in depth-first order, and each one's parent by that order.
fn depth_first(successors: &[Vec<usize>]) -> (Vec<usize>, Vec<usize>) {
    let (mut blocks, mut parents) = (Vec::new(), Vec::new());
    let (mut is_seen, mut open) = (vec![false; successors.len()], vec![(0, NONE)]);
    while let Some((block, parent)) = open.pop() {
        if !std::mem::replace(&mut is_seen[block], true) {
            open.extend(successors[block].iter().map(|&next| (next, blocks.len())));
            blocks.push(block);
            parents.push(parent);
        }
    }
    (blocks, parents)
}

/// The part of the depth-first tree that has been dealt with, with its paths compressed.
struct Forest {
    ancestor: Vec<usize>,
    /// The node with the least semidominator on the way up to `ancestor`.
    best: Vec<usize>,
    semi: Vec<usize>,
}

impl Forest {
    fn best_above(&mut self, node: usize) -> usize {
        let (mut path, mut at) = (Vec::new(), node);
        while self.ancestor[at] != NONE && self.ancestor[self.ancestor[at]] != NONE {
            path.push(at);
            at = self.ancestor[at];
        }
        for &at in path.iter().rev() {
            let above = self.ancestor[at];
            if self.semi[self.best[above]] < self.semi[self.best[at]] {
                self.best[at] = self.best[above];
            }
            self.ancestor[at] = self.ancestor[above];
        }
        self.best[node]
    }
}

/// Each node's immediate dominator. Nodes are numbered in depth-first order.
fn immediate(parents: &[usize], predecessors: &[Vec<usize>]) -> Vec<usize> {
    let count = parents.len();
    let itself = || (0..count).collect();
    let mut forest = Forest { ancestor: vec![NONE; count], best: itself(), semi: itself() };
    let (mut dominator, mut waiting) = (vec![0; count], vec![Vec::new(); count]);
    for node in (1..count).rev() {
        for &from in &predecessors[node] {
            let best = forest.best_above(from);
            forest.semi[node] = forest.semi[node].min(forest.semi[best]);
        }
        let parent = parents[node];
        waiting[forest.semi[node]].push(node);
        forest.ancestor[node] = parent;
        for other in std::mem::take(&mut waiting[parent]) {
            let best = forest.best_above(other);
            dominator[other] = if forest.semi[best] < forest.semi[other] { best } else { parent };
        }
    }
    for node in 1..count {
        if dominator[node] != forest.semi[node] {
            dominator[node] = dominator[dominator[node]];
        }
    }
    dominator
}

/// For each block, the stretch that it and the blocks it dominates take in a walk of the dominator
/// tree; `None` where it cannot be reached.
pub struct Dominators(Vec<Option<std::ops::Range<usize>>>);

impl Dominators {
    /// Block 0 is the entry.
    pub fn new(successors: &[Vec<usize>]) -> Self {
        let (blocks, parents) = depth_first(successors);
        let mut numbers = vec![NONE; successors.len()];
        blocks.iter().enumerate().for_each(|(number, &block)| numbers[block] = number);
        let mut predecessors = vec![Vec::new(); blocks.len()];
        for (number, &block) in blocks.iter().enumerate() {
            successors[block].iter().for_each(|&next| predecessors[numbers[next]].push(number));
        }
        let dominator = immediate(&parents, &predecessors);
        let mut sizes = vec![1; blocks.len()];
        for node in (1..blocks.len()).rev() {
            sizes[dominator[node]] += sizes[node];
        }
        let (mut stretches, mut free) = (vec![None; successors.len()], vec![0; blocks.len()]);
        for (node, &block) in blocks.iter().enumerate() {
            let start = free[dominator[node]];
            free[dominator[node]] += sizes[node];
            free[node] = start + 1;
            stretches[block] = Some(start..start + sizes[node]);
        }
        Self(stretches)
    }

    pub fn is_reached(&self, block: usize) -> bool {
        self.0[block].is_some()
    }

    /// Every block dominates one that cannot be reached.
    pub fn dominates(&self, above: usize, below: usize) -> bool {
        let Some(below) = &self.0[below] else { return true };
        self.0[above].as_ref().is_some_and(|above| above.contains(&below.start))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_block_dominates_what_cannot_be_reached_without_it() {
        let mut rng = fastrand::Rng::with_seed(5);
        for _ in 0..500 {
            let count = rng.usize(2..12);
            let edges = |_| (0..rng.usize(..4)).map(|_| rng.usize(1..count)).collect();
            let successors: Vec<Vec<usize>> = (0..count).map(edges).collect();
            let dominators = Dominators::new(&successors);
            for above in 1..count {
                let mut cut = successors.clone();
                cut.iter_mut().for_each(|all| all.retain(|&next| next != above));
                let (reached, _) = depth_first(&cut);
                for below in 0..count {
                    let expected = !reached.contains(&below);
                    assert_eq!(dominators.dominates(above, below), expected, "{successors:?}");
                }
            }
        }
    }
}
