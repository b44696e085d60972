//! Adds a call of an intrinsic to a graph, by the words in its name.

use super::graph::{Graph, MapUse, Node, Step};
use llvm_ir_parser::{Type, tree::Operand};
use ptx_explorer_ptx::{Element, InstructionName, ScalarType, TypeKind};

pub struct Call<'c, 'a> {
    pub name: &'c str,
    pub operands: &'c [Operand<'a>],
    /// One for each operand.
    pub sources: &'c [Node],
    pub result: Node,
}

/// The types in a name that IR passes as integers.
fn hidden_types<'n>(words: impl Iterator<Item = &'n str>) -> impl Iterator<Item = Element> {
    let is_hidden = |ty: &ScalarType| {
        ty.kind() == TypeKind::ReducedFloat
            || ty.element == Element::Bf16
            || ty.is_integer() && ty.bits() <= 8
    };
    words.filter_map(ScalarType::parse).filter(is_hidden).map(|ty| ty.element)
}

pub fn follow(graph: &mut Graph, call: &Call<'_, '_>) {
    let short = call.name.strip_prefix("llvm.").unwrap_or(call.name);
    let name = InstructionName::new(short.strip_prefix("nvvm.").unwrap_or(short));
    if let Some(register) = name.text.strip_prefix("read.ptx.sreg.") {
        return graph.traits.note_register(register);
    }
    graph.traits.note_instruction(name);
    let (mut pointers, mut values, to) = (Vec::new(), Vec::new(), call.result);
    for (operand, &node) in call.operands.iter().zip(call.sources) {
        match operand.ty.ty {
            Type::Ptr(space) => pointers.push((node, space)),
            _ => values.push(node),
        }
    }
    let has = |words: &[&str]| name.parts().any(|part| words.contains(&part));
    if has(&["tensor"]) {
        if let Some(&(map, _)) = pointers.iter().find(|(_, space)| ![3, 7].contains(space)) {
            let (needs, loads) = (MapUse::of(name), has(&["g2s", "prefetch"]));
            graph.steps.push(Step::Tile { map, needs, loads });
        }
        return;
    }
    match pointers[..] {
        _ if name.is_in("tcgen05.ld") => graph.sums.0.push(to),
        [(address, _), ..] if has(&["tensormap"]) && has(&["replace", "cp"]) => {
            graph.steps.push(Step::MakeMap { address });
        }
        [(to, _), .., (from, _)] if has(&["cp", "memcpy", "memmove"]) => graph.transfer(to, from),
        [(address, _)] if has(&["ldg", "ldu", "ldmatrix", "load"]) => {
            graph.steps.push(Step::Load { to, address, bytes: None });
            graph.typed.extend(name.types().take(1).map(|ty| (to, ty.element)));
        }
        [(address, _)] if has(&["stmatrix", "store", "memset", "atomic"]) => {
            graph.steps.extend(values.iter().map(|&from| Step::Store {
                from,
                address,
                bytes: None,
            }));
        }
        [(from, _)] if has(&["ptr", "mapa", "ptrmask", "wrap"]) => graph.copy(to, from),
        _ if has(&["shfl", "bitcast", "movmatrix"]) => {
            let data = values.get(usize::from(name.is_in("shfl.sync")));
            graph.steps.extend(data.map(|&from| Step::Copy { to, from }));
        }
        _ if has(&["prmt", "fshl", "fshr"]) => {
            graph.steps.extend(values.iter().take(2).map(|&from| Step::Shift { to, from }));
        }
        _ => computation(graph, name, to, &values),
    }
}

fn computation(graph: &mut Graph, name: InstructionName<'_>, to: Node, values: &[Node]) {
    graph.steps.extend(values.iter().map(|&from| Step::Derive { to, from }));
    if ["smin", "smax", "umin", "umax"].contains(&name.mnemonic()) {
        graph.compared.extend(values);
    }
    let taken = hidden_types(name.parts().take_while(|word| *word != "to")).next();
    // The last operands of a product are its sums, of which there are mostly four.
    let factors = if name.has("row") { values.len().saturating_sub(4).max(2) } else { usize::MAX };
    graph.typed.extend(values.iter().take(factors).filter_map(|&node| Some((node, taken?))));
    let made = hidden_types(name.parts().skip_while(|word| *word != "to")).next();
    graph.typed.extend(made.map(|element| (to, element)));
}
