//! The optimizer stage: what `opt -O2` does to a call, for each distinct set of attributes.
//!
//! Each freedom has a small function in which the optimizer gains by taking it. What comes out
//! tells whether it did.

use crate::{
    Result,
    lowering::{OPENING_VALUES, base_call, set_opening},
    prober::Prober,
};
use llvm_ir_parser::{Declaration, Function, Module, Type, Typed, Value, Variable};
use ptx_explorer_catalog::{
    asm::InlineAsm,
    call::{Argument, Call, GUARDS, TRIPLE},
};
use ptx_explorer_measured::{Cell, Contract, Freedom, Intrinsic, Signature};
use ptx_explorer_toolchain::Job;
use rayon::prelude::*;
use std::collections::BTreeMap;

/// A member of a set may be of no use, because LLVM folds it or refuses its operands.
const MEMBERS_TO_TRY: usize = 12;

/// `CALL` makes the call, and `USE` hands its result to a function that nothing is known of. A `2`
/// after either is for a second call.
const PROBES: [(Freedom, &str); 6] = [
    (Freedom::Delete, "CALL\nret i32 0"),
    (Freedom::Merge, "CALL\nCALL2\nUSE\nUSE2\nret i32 0"),
    (
        Freedom::Hoist,
        "br label %loop\nloop:\n%sum = phi i32 [0, %entry], [%next, %loop]\nCALL\nMIX\n\
         %again = icmp ne i32 %next, 0\nbr i1 %again, label %loop, label %end\nend:\nret i32 %sum",
    ),
    (
        Freedom::Duplicate,
        "br i1 %flag, label %a, label %b\na:\ncall void @first()\nbr label %both\n\
         b:\ncall void @second()\nbr label %both\nboth:\n%way = phi i1 [true, %a], [false, %b]\n\
         CALL\nUSE\nbr i1 %way, label %c, label %d\nc:\ncall void @first()\nret i32 0\nd:\ncall void @second()\nret i32 0",
    ),
    (Freedom::Sink, "CALL\nbr i1 %flag, label %a, label %b\na:\nUSE\nbr label %b\nb:\nret i32 0"),
    (
        Freedom::Join,
        "br i1 %flag, label %a, label %b\na:\ncall void @first()\nCALL\nUSE\nbr label %both\n\
         b:\ncall void @second()\nCALL2\nUSE2\nbr label %both\nboth:\nret i32 0",
    ),
];

/// `AT` is the typed address.
const MEMORY_PROBES: [(Freedom, &str); 2] = [
    (Freedom::Load, "store i32 7, AT\nCALL\n%seen = load i32, AT\nUSE\nret i32 %seen"),
    (Freedom::Store, "store i32 7, AT\nCALL\nstore i32 8, AT\nUSE\nret i32 0"),
];

const CONTROL: &str = "CALL\nUSE\nret i32 0";
const ELSEWHERE: &str = "ptr @elsewhere";

/// An instruction to put to the optimizer.
pub struct Subject {
    declaration: Option<Declaration>,
    /// What the instruction needs before it.
    setup: Vec<String>,
    /// From `call` on.
    instruction: String,
    /// What tells its lines from others.
    mark: String,
    result: Type,
    parameters: Vec<Typed>,
}

impl Subject {
    /// Operands that are not constants are `%a0`, `%a1`…, and no two pointers alias.
    fn new(
        call: &Call<'_>,
        declaration: Option<Declaration>,
        instruction: String,
        mark: String,
    ) -> Self {
        let registers = call
            .operands
            .iter()
            .enumerate()
            .filter(|(_, (_, a))| !matches!(a, Argument::Constant(_)));
        let parameters = registers.map(|(at, (ty, _))| Typed::local(ty, format!("a{at}")));
        Self {
            declaration,
            setup: Vec::new(),
            instruction,
            mark,
            result: call.result.clone(),
            parameters: parameters.collect(),
        }
    }

    pub fn call(call: &Call<'_>) -> Self {
        let mark = format!("@{}(", call.callee());
        Self::new(
            call,
            Some(call.bare_declaration()),
            call.instruction(|at| format!("a{at}")).to_string(),
            mark,
        )
    }

    /// Inline asm that stands for a call with no result.
    pub fn asm(call: &Call<'_>, asm: InlineAsm) -> Self {
        Self { setup: asm.setup, ..Self::new(call, None, asm.call, " asm ".into()) }
    }

    /// A module that does nothing but the instruction.
    pub fn module(&self) -> String {
        self.function(CONTROL, "")
    }

    fn function(&self, body: &str, address: &str) -> String {
        const SUM: Type = Type::Int(32);
        let result = (self.result != Type::Void).then(|| self.result.clone());
        let user = Declaration::new("use", Type::Void).taking(result.clone());
        let mut mixer = Declaration::new("mix", SUM).taking([SUM]).taking(result.clone());
        mixer.add_attributes(["readnone nounwind willreturn".into()]);

        let mut function = Function::new("probe", SUM);
        function.add_attributes(["convergent".into()]);
        function.add_parameter(Type::Int(1), "flag");
        for parameter in &self.parameters {
            let is_pointer = matches!(parameter.ty, Type::Ptr(_));
            function
                .add_parameter_with(parameter.clone(), if is_pointer { &["noalias"] } else { &[] });
        }
        function.start_block("entry");
        function.extend(&self.setup);
        let local = |name: &str| Value::Local(name.into());
        for line in body.lines() {
            match line.trim_end_matches('2') {
                "CALL" if result.is_none() => function.extend([&self.instruction]),
                "CALL" => function.extend([format!("%{line} = {}", self.instruction)]),
                "USE" if result.is_none() => {}
                "USE" => function.push(user.call([local(&line.replace("USE", "CALL"))])),
                "MIX" => function.push(mixer.call([local("sum"), local("CALL")]).named("next")),
                _ => function.extend([line.replace("AT", address)]),
            }
        }

        let mut module = Module::new();
        module.set_triple(TRIPLE);
        module.add_global(Variable::new("elsewhere", 0, SUM, None));
        let markers = ["first", "second"].map(|name| Declaration::new(name, Type::Void));
        for declaration in self.declaration.clone().into_iter().chain(markers).chain([user, mixer])
        {
            module.declare(declaration);
        }
        module.define(function);
        module.to_string()
    }
}

pub struct Optimizer<'a> {
    pub prober: &'a Prober,
    pub cell: Cell,
}

impl Optimizer<'_> {
    fn job(&self, subject: &Subject, body: &str, address: &str) -> Job {
        Job::Optimise {
            ir: subject.function(body, address),
            sm: self.cell.sm,
            ptx: Some(self.cell.ptx),
        }
    }

    fn takes(
        &self,
        subject: &Subject,
        (freedom, body): (Freedom, &str),
        address: &str,
    ) -> Result<bool> {
        let module = self.prober.output(&self.job(subject, body, address), false)?;
        let lines = || module.lines().filter(|line| line.starts_with("  "));
        let first = |text: &str| lines().position(|line| line.contains(text));
        let calls = lines().filter(|line| line.contains(&subject.mark)).count();
        let is_before = |a: &str, b: &str| first(a).zip(first(b)).is_some_and(|(a, b)| a < b);
        // A call that does not return is the last thing that happens, and nothing passes it.
        let returns = first("unreachable").is_none();
        Ok(returns
            && match freedom {
                Freedom::Delete => calls == 0,
                Freedom::Merge | Freedom::Join => calls == 1,
                Freedom::Hoist => is_before(&subject.mark, " phi "),
                Freedom::Duplicate => calls > 1,
                Freedom::Sink => is_before("br i1", &subject.mark),
                Freedom::Load => first("ret i32 7").is_some(),
                Freedom::Store => first("store i32 7").is_none(),
            })
    }

    fn taken(
        &self,
        subject: &Subject,
        probes: &[(Freedom, &str)],
        address: &str,
    ) -> Result<Vec<Freedom>> {
        let taken = |&probe: &(Freedom, &str)| {
            self.takes(subject, probe, address).map(|taken| taken.then_some(probe.0)).transpose()
        };
        probes.iter().filter_map(taken).collect()
    }

    pub fn freedoms(&self, subject: &Subject) -> Result<Vec<Freedom>> {
        self.taken(subject, &[&PROBES[..], &MEMORY_PROBES].concat(), ELSEWHERE)
    }

    /// `None` if the optimizer leaves nothing of the call to watch.
    fn contract(&self, signature: &Signature, opening: i64) -> Result<Option<Contract>> {
        let mut call = base_call(signature)?;
        set_opening(&mut call, opening);
        let subject = Subject::call(&call);
        let control = self.prober.run(&self.job(&subject, CONTROL, ""), false)?.output;
        let Some(control) = control else { return Ok(None) };
        if call.result != Type::Void && !control.contains(&subject.mark) {
            return Ok(None);
        }
        let through = |at: usize| {
            self.taken(&subject, &MEMORY_PROBES, &format!("{} %a{at}", call.operands[at].0))
        };
        let is_convergent = signature.attributes.iter().any(|attribute| attribute == "convergent");
        let guarded = Subject::call(&Call { attributes: &GUARDS, ..call.clone() });
        Ok(Some(Contract {
            effects: signature.effects(),
            example: signature.name.clone(),
            may: self.freedoms(&subject)?,
            pointers: signature.pointers().map(through).collect::<Result<_>>()?,
            guarded: (!is_convergent).then(|| self.freedoms(&guarded)).transpose()?,
        }))
    }

    pub fn measure(&self, intrinsics: &[Intrinsic]) -> Result<Vec<Contract>> {
        let mut sets: BTreeMap<String, Vec<&Signature>> = BTreeMap::new();
        for Intrinsic { signature, .. } in intrinsics {
            sets.entry(signature.effects()).or_default().push(signature);
        }
        let of_set = |(_, members): (&String, &Vec<&Signature>)| {
            let spread = members.iter().step_by(members.len().div_ceil(MEMBERS_TO_TRY));
            let mut tries =
                spread.flat_map(|member| OPENING_VALUES.map(|opening| (member, opening)));
            tries.find_map(|(member, opening)| self.contract(member, opening).transpose())
        };
        sets.par_iter().filter_map(of_set).collect()
    }
}
