//! What the Lab and Explore's Run button ask. Each answer is JSON.
//!
//! They have a worker of their own, which is ended to stop a run. It holds the chosen release, and
//! the newest for what ptxas takes.

use crate::{
    Result,
    workbench::{release, text},
};
use ptx_explorer_catalog::{answer::Question, target::Target};
use ptx_explorer_check::Releases;
use ptx_explorer_lab::{Lesson, course, designer::design, probe::Probe};
use ptx_explorer_launch::{
    Launch, Outcome, RanOn, RunDiagnostic, RunResult, tensor_map::TensorMap,
};
use ptx_explorer_measured::Release;
use ptx_explorer_protocol::link::Link;
use ptx_explorer_sim::{
    Job, Options,
    debug::{Debugger, Focus, Trace},
    limits::{BROWSER_MEMORY_BYTES, BROWSER_STEPS},
};
use ptx_explorer_source::Code;
use serde::Serialize;
use serde_json::{from_str, json, to_string};

const LIMITS: Options =
    Options { seed: 0, max_steps: BROWSER_STEPS, max_memory: BROWSER_MEMORY_BYTES };

fn written(answer: impl Serialize) -> Result<String> {
    to_string(&answer).map_err(text)
}

/// What a link says of a run.
struct AsmAnswer {
    link: Link,
    release: &'static Release,
    assembler: Option<&'static Release>,
    target: Target,
}

impl AsmAnswer {
    fn new(releases: &[&'static Release], fragment: &str) -> Result<Self> {
        let link = Link::parse(fragment).0;
        let release = release(releases, link.llvm)?;
        Ok(Self {
            target: Target::resolve(release, link.sm, link.ptx).map_err(text)?,
            link,
            release,
            assembler: Releases::of(releases.to_vec()).assembler(),
        })
    }

    fn number(&self, key: &str) -> Option<u64> {
        self.link.field(key)?.parse().ok()
    }

    fn job<'a>(&self, ir: &'a str, launch: &'a Launch) -> Job<'a> {
        let options = Options { seed: self.number("lab.seed").unwrap_or(0), ..LIMITS };
        Job {
            ir,
            launch,
            release: self.release,
            assembler: self.assembler,
            target: self.target,
            options,
        }
    }

    fn focus(&self) -> Focus {
        let thread = self.number("lab.thread").and_then(|thread| thread.try_into().ok());
        Focus { block: self.number("lab.block").unwrap_or(0), thread: thread.unwrap_or(0) }
    }

    fn debugger(&self, ir: &str, launch: &str) -> std::result::Result<Debugger, Box<RunResult>> {
        let refusal = |error| {
            let finding =
                RunDiagnostic::error(Code::Launch, format!("the launch cannot be read: {error}"));
            Box::new(RunResult::refused(RanOn::Sim, Outcome::Fault, vec![finding]))
        };
        Debugger::new(&self.job(ir, &Launch::parse(launch).map_err(refusal)?))
    }

    fn trace(&self, ir: &str, launch: &str) -> Result<String> {
        written(match self.debugger(ir, launch) {
            Ok(debugger) => debugger.trace(self.focus()),
            Err(refusal) => Trace::refused(*refusal),
        })
    }

    fn snapshot(&self, ir: &str, launch: &str) -> Result<String> {
        let (debugger, step) = (self.debugger(ir, launch).ok(), self.number("lab.step"));
        written(debugger.map(|debugger| debugger.snapshot(self.focus(), step.unwrap_or(u64::MAX))))
    }

    fn simulate(&self, ir: &str, launch: &str) -> Result<String> {
        let launch = Launch::parse(launch)
            .map_err(|error| format!("The launch cannot be read: {error}."))?;
        written(self.job(ir, &launch).run())
    }

    fn schedules(&self, ir: &str, launch: &str, count: &str) -> Result<String> {
        let launch = Launch::parse(launch).map_err(text)?;
        let (result, seed) = self.job(ir, &launch).run_schedules(count.parse().map_err(text)?);
        written(json!({ "outcome": result.outcome, "seed": seed.map(|seed| seed.to_string()) }))
    }

    fn grade(&self, ir: &str) -> Result<String> {
        let lesson = self.link.field("lab.lesson").and_then(Lesson::named);
        written(lesson.ok_or("There is no such lesson.")?.grade(
            ir,
            self.release,
            self.assembler,
            self.target,
            LIMITS,
        ))
    }

    fn probe(&self) -> Result<String> {
        let intrinsic = self.link.name.as_ref().and_then(|name| self.release.intrinsic(name));
        let intrinsic = intrinsic.ok_or("This release has no such intrinsic.")?;
        let question =
            Question::new(self.release, intrinsic, self.target, &self.link.pick()).map_err(text)?;
        let given = self.link.fields.iter().filter_map(|(key, value)| {
            Some((key.strip_prefix("lab.in.")?.to_owned(), value.clone()))
        });
        let probe = Probe::new(&question, &given.collect::<Vec<_>>()).map_err(text)?;
        let result = match probe.launch.check() {
            Ok(()) => self.job(&probe.ir, &probe.launch).run(),
            Err(error) => RunResult::refused(
                RanOn::Sim,
                Outcome::Fault,
                vec![RunDiagnostic::error(Code::Value, error.0)],
            ),
        };
        #[derive(Serialize)]
        struct Probed {
            #[serde(flatten)]
            probe: Probe,
            result: RunResult,
        }
        written(Probed { probe, result })
    }
}

fn designed(map: &str, corner: &str, offsets: &str) -> Result<String> {
    let corner: Vec<_> = from_str(corner).map_err(|_| "a coordinate is a 32-bit whole number")?;
    let offsets: Vec<_> = from_str(offsets).map_err(|_| "an offset is 0 to 65,535")?;
    written(design(&TensorMap::parse(map).map_err(text)?, &corner, &offsets))
}

/// `None` for a request that is not one of these.
pub fn answer(releases: &[&'static Release], request: &[String]) -> Option<Result<String>> {
    let asked = |fragment| AsmAnswer::new(releases, fragment);
    let request: Vec<_> = request.iter().map(String::as_str).collect();
    Some(match request[..] {
        ["course"] => written(course()),
        ["design", map, corner, offsets] => designed(map, corner, offsets),
        ["kernels", ir, launch] => written(Launch::parse(launch).unwrap_or_default().fitted(ir)),
        ["trace", link, ir, launch] => asked(link).and_then(|it| it.trace(ir, launch)),
        ["simulate", link, ir, launch] => asked(link).and_then(|it| it.simulate(ir, launch)),
        ["snapshot", link, ir, launch] => asked(link).and_then(|it| it.snapshot(ir, launch)),
        ["schedules", link, ir, launch, count] => {
            asked(link).and_then(|it| it.schedules(ir, launch, count))
        }
        ["grade", link, ir] => asked(link).and_then(|it| it.grade(ir)),
        ["probe", link] => asked(link).and_then(|it| it.probe()),
        _ => return None,
    })
}
