//! A kernel round one instruction, in which the optimizer can neither know its operands nor drop it.

use ptx_explorer_grammar::{Form, Kind, Placed, example};
use ptx_explorer_ptx::{InstructionName, Opcode, Role, statements};

/// The instruction has the second of a kernel's lines to itself.
pub const LINES: usize = 3;

/// What a branch or a call becomes depends on the code round it, and so does a parameter's use.
pub fn is_telling(name: InstructionName<'_>) -> bool {
    let is_flow = matches!(name.opcode, Opcode::Bra | Opcode::Brx | Opcode::Call | Opcode::Ret);
    let is_argument = name.opcode == Opcode::St && name.spaces().any(|space| space.is_param());
    !is_flow && !is_argument && !name.has("param::func")
}

/// The kernel's directive, and the instructions before and after, without which ptxas would ignore
/// the instruction or add to it.
fn surroundings(name: InstructionName<'_>) -> [&'static str; 3] {
    match name.opcode {
        Opcode::Setmaxnreg if name.has("inc") => [".maxnreg 24", "", ""],
        Opcode::Setmaxnreg => [".maxnreg 128", "", ""],
        Opcode::Wgmma if name.has("mma_async") => [
            "",
            "wgmma.fence.sync.aligned;",
            "wgmma.commit_group.sync.aligned; wgmma.wait_group.sync.aligned 0;",
        ],
        Opcode::Addc | Opcode::Subc | Opcode::Madc => [
            "",
            "ld.volatile.global.b32 w, [p]; add.cc.u32 w, w, w; st.volatile.global.b32 [p], w;",
            "",
        ],
        _ => ["", "", ""],
    }
}

/// Gives each thread operands of its own, where ptxas makes other code if a warp's are all the same.
fn own_memory(opcode: Opcode) -> &'static str {
    use Opcode::{Atom, Match, Multimem, Red, Redux, Shfl, Sured, Vote};
    match opcode {
        Atom | Match | Multimem | Red | Redux | Shfl | Sured | Vote => {
            "mov.u32 w, %tid.x; mad.wide.u32 p, w, 16, p;"
        }
        _ => "",
    }
}

/// Whether an opcode may come from the lines round the instruction of a [`kernel`].
pub fn is_of_frame(kernel: &str, opcode: &str) -> bool {
    let frame = kernel.lines().step_by(2);
    let has = |ptx: &str| frame.clone().any(|line| line.contains(ptx));
    match opcode.split('.').next().unwrap_or_default() {
        "LDC" | "LDCU" | "ULDC" | "EXIT" => true,
        "LDG" | "STG" => opcode.contains("STRONG.SYS"),
        "ISETP" | "UISETP" | "SEL" | "USEL" => has(".pred"),
        "IADD" | "IADD3" | "IMAD" => has("add.cc") || has("%tid"),
        "S2R" | "LEA" => has("%tid"),
        "WARPGROUP" => has("wgmma"),
        _ => false,
    }
}

fn load(kind: Kind, register: &str) -> String {
    match kind {
        Kind::Pred => format!("ld.volatile.global.b32 w, [p]; setp.ne.b32 {register}, w, 0;"),
        _ => format!("ld.volatile.global.{} {register}, [p];", kind.name()),
    }
}

fn store(kind: Kind, register: &str) -> String {
    match kind {
        Kind::Pred => format!("selp.b32 w, 3, 5, {register}; st.volatile.global.b32 [p], w;"),
        _ => format!("st.volatile.global.{} [p], {register};", kind.name()),
    }
}

/// Its name is `k` and `number`. `None` if an operand can be no register and no constant.
pub fn kernel(number: usize, name: &str, form: &Form<'_>) -> Option<String> {
    let example = example(form);
    let text = format!("{name} {};", example.spell(|at, _| format!("r{at}")));
    let parsed = statements(&text);
    let instruction = parsed.first()?.instruction()?;
    let [directive, before, after] = surroundings(instruction.name);
    let spread = own_memory(instruction.name.opcode);
    let (mut loads, mut stores) = (String::new(), String::new());
    for (at, &Placed { operand, kind, .. }) in example.placed.iter().enumerate() {
        let (register, role) = (format!("r{at}"), instruction.role(operand));
        kind.bits()?;
        loads += &format!(".reg .{} {register};", kind.name());
        loads.extend((role != Role::Written).then(|| load(kind, &register)));
        let is_result = matches!(role, Role::Written | Role::Updated);
        stores.extend(is_result.then(|| store(kind, &register)));
    }
    Some(format!(
        ".visible .entry k{number}(.param .u64 memory) {directive} {{ .reg .b32 w; .reg .b64 p; \
         ld.param.u64 p, [memory]; {spread} {loads} {before}\n{text}\n{after} {stores} ret; }}\n"
    ))
}
