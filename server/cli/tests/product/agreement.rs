//! Holds `show` against the `llc` program on random picks, with a matcher that shares no code
//! with the survey. `AGREEMENT_PICKS` and `AGREEMENT_RELEASES` make the run larger.

use crate::binary::{feed, store_with};
use ptx_explorer_catalog::{
    answer::{Answer, Input, Question, Status},
    target::PtxChoice,
};
use ptx_explorer_install::Tool;
use ptx_explorer_survey::{open_release, random_pick};
use std::{collections::HashMap, env, path::Path, process::Command};

/// Opcodes that may move or widen a parameter or a result.
const CONVENTION: [&str; 10] =
    ["ld.param", "st.param", "mov.", "cvt.u", "cvt.s", "and.b", "setp.", "selp.", ".reg", "ret"];

fn words(line: &str) -> Vec<&str> {
    line.split(|c: char| c.is_whitespace() || ",;[]{}|@!".contains(c))
        .filter(|word| !word.is_empty())
        .collect()
}

/// Each name of ours must stand for one register of LLVM's throughout.
fn matches<'a>(
    expected: &[&'a str],
    real: &[&'a str],
    names: &mut HashMap<&'a str, &'a str>,
) -> bool {
    let mut bound = names.clone();
    let same = expected.len() == real.len()
        && expected.iter().zip(real).all(|(&ours, &theirs)| {
            let numbered =
                theirs.starts_with('%') && theirs.ends_with(|c: char| c.is_ascii_digit());
            ours == theirs
                || ours.starts_with('%')
                    && numbered
                    && *bound.entry(ours).or_insert(theirs) == theirs
        });
    if same {
        *names = bound;
    }
    same
}

fn agree(answer: &Answer, ptx: &str) -> Result<(), String> {
    let code: String =
        ptx.lines().map(|line| line.split("//").next().unwrap().to_owned() + "\n").collect();
    if answer.name.starts_with("kernel.") {
        let head = &code[code.find(".visible").unwrap()..code.find('{').unwrap()];
        let directives = head.lines().filter(|line| line.starts_with('.'));
        let directives =
            directives.map(|line| line.trim_start_matches(".visible ").split('(').next().unwrap());
        let expected = answer.expected.iter().take_while(|line| !line.ends_with(';'));
        return directives
            .map(words)
            .eq(expected.map(|line| words(line)))
            .then_some(())
            .ok_or(head.into());
    }
    let code = code.replace(":\n", ":;").replace(": ", ":;");
    let body = code[code.find("example").unwrap()..].split_once('{').unwrap().1;
    let real: Vec<Vec<&str>> = body.split(';').map(words).filter(|line| !line.is_empty()).collect();
    let mut expected =
        answer.expected.iter().map(|line| words(line)).filter(|line| !line.is_empty()).peekable();
    let mut names = HashMap::new();
    // A move or a widening that is not expected only gives a value a second register.
    let mut copies: HashMap<&str, &str> = HashMap::new();
    for line in &real {
        let line: Vec<&str> = line.iter().map(|word| *copies.get(word).unwrap_or(word)).collect();
        let found = expected.next_if(|ours| matches(ours, &line, &mut names)).is_some();
        match line[..] {
            _ if found => {}
            [opcode, to, from] if opcode.starts_with("mov.") || opcode.starts_with("cvt.u") => {
                copies.extend(from.starts_with('%').then_some((to, from)));
            }
            ["and.b16", to, from, "255"] => _ = copies.insert(to, from),
            _ => {}
        }
        if !found && !CONVENTION.iter().any(|start| line[0].starts_with(start)) {
            return Err(format!("{line:?} is not expected"));
        }
    }
    if let Some(line) = expected.next() {
        return Err(format!("{line:?} is missing"));
    }
    let parameters = answer.operands.iter().filter(|operand| operand.input == Input::Ordinary);
    for (index, operand) in parameters.enumerate() {
        let Some(register) = names.get(format!("%{}", operand.name).as_str()) else { continue };
        let load = real.iter().find(|line| line[0].starts_with("ld.param") && line[1] == *register);
        if load.is_some_and(|load| load.last() != Some(&format!("example_param_{index}").as_str()))
        {
            return Err(format!("`{}` is bound to another parameter", operand.name));
        }
    }
    Ok(())
}

#[test]
fn show_agrees_with_llc() {
    let picks: usize = env::var("AGREEMENT_PICKS").map_or(60, |picks| picks.parse().unwrap());
    let (mut lowered, mut all) = (0, 0);
    for llvm in env::var("AGREEMENT_RELEASES").unwrap_or("20 22".into()).split(' ') {
        let release = open_release(
            &Path::new(env!("CARGO_MANIFEST_DIR")).join("../../registry/data").join(llvm),
        )
        .unwrap();
        let llc = store_with(Tool::LlvmDev(release.major())).llc(release.major()).unwrap();
        let mut rng = fastrand::Rng::with_seed(1000 + u64::from(release.major()));
        for _ in 0..picks {
            let (intrinsic, target, pick) = random_pick(&mut rng, &release).unwrap();
            let answer = Question::new(&release, intrinsic, target, &pick).unwrap().answer();
            if answer.in_memory {
                continue;
            }
            // LLVM loops for ever on a few overloads.
            let mut command = Command::new("sh");
            command
                .args(["-c", "ulimit -t 1; ulimit -c 0; exec \"$0\" \"$@\""])
                .arg(&llc)
                .arg(format!("-mcpu={}", target.sm));
            if let PtxChoice::Version(ptx) = target.ptx {
                command.arg(format!("-mattr=+ptx{}", ptx.0));
            }
            command
                .args(pick.short_ptr.then_some("--nvptx-short-ptr"))
                .args((llvm == "15").then_some("-opaque-pointers"));
            let real = feed(command.env("LLVM_DISABLE_SYMBOLIZATION", "1"), answer.ir.as_bytes());
            let context =
                format!("{target:?} {pick:?}\n{}\n{}{}", answer.ir, real.stdout, real.stderr);
            let lowers = real.code == 0 && !real.stdout.contains(".extern .func");
            assert_eq!(
                answer.status,
                if lowers { Status::Lowers } else { Status::Unsupported },
                "{context}"
            );
            if lowers {
                assert_eq!(
                    agree(&answer, &real.stdout),
                    Ok(()),
                    "{:?}\n{context}",
                    answer.expected
                );
                lowered += 1;
            }
            all += 1;
        }
    }
    println!("{all} picks agree with llc; {lowered} of them lower");
    assert!(lowered > all / 3 && lowered < all);
}
