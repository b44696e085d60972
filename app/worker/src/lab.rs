//! What the Lab and Explore's Run button ask. Each answer is JSON.
//!
//! They have a worker of their own, which is ended to stop a run. It holds the chosen release, and
//! the newest for what ptxas takes.

use crate::answer::{Result, message, release, to_json};
use ptx_explorer_catalog::{answer::Question, target::Target};
use ptx_explorer_check::Releases;
use ptx_explorer_lab::{Lesson, designer, probe::Probe};
use ptx_explorer_launch::{
    Launch, Outcome, RanOn, RunDiagnostic, RunResult, tensor_map::TensorMap,
};
use ptx_explorer_measured::Release;
use ptx_explorer_protocol::link::{Field, Link};
use ptx_explorer_sim::{
    Job, Options,
    debug::{Debugger, Focus, Trace},
    limits::{BROWSER_MEMORY_BYTES, BROWSER_STEPS},
};
use ptx_explorer_source::Code;
use serde::Serialize;
use serde_json::{from_str, json};

const LIMITS: Options =
    Options { seed: 0, max_steps: BROWSER_STEPS, max_memory: BROWSER_MEMORY_BYTES };

/// What a link says of a run.
pub struct Run {
    link: Link,
    release: &'static Release,
    assembler: Option<&'static Release>,
    target: Target,
}

impl Run {
    pub fn new(releases: &[&'static Release], fragment: &str) -> Result<Self> {
        let link = Link::parse(fragment).0;
        let release = release(releases, link.llvm)?;
        Ok(Self {
            target: Target::resolve(release, link.sm, link.ptx).map_err(message)?,
            link,
            release,
            assembler: Releases::of(releases.to_vec()).assembler(),
        })
    }

    fn number(&self, field: Field) -> Option<u64> {
        self.link.fields.get(field)?.parse().ok()
    }

    fn job<'a>(&self, ir: &'a str, launch: &'a Launch) -> Job<'a> {
        let options = Options { seed: self.number(Field::Seed).unwrap_or(0), ..LIMITS };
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
        let thread = self.number(Field::Thread).and_then(|thread| thread.try_into().ok());
        Focus { block: self.number(Field::Block).unwrap_or(0), thread: thread.unwrap_or(0) }
    }

    fn debugger(&self, ir: &str, launch: &str) -> std::result::Result<Debugger, Box<RunResult>> {
        let refusal = |error| {
            let diagnostic =
                RunDiagnostic::error(Code::Launch, format!("the launch cannot be read: {error}"));
            Box::new(RunResult::refused(RanOn::Sim, Outcome::Fault, vec![diagnostic]))
        };
        Debugger::new(&self.job(ir, &Launch::parse(launch).map_err(refusal)?))
    }

    pub fn trace(&self, ir: &str, launch: &str) -> Result<String> {
        to_json(match self.debugger(ir, launch) {
            Ok(debugger) => debugger.trace(self.focus()),
            Err(refusal) => Trace::refused(*refusal),
        })
    }

    pub fn snapshot(&self, ir: &str, launch: &str) -> Result<String> {
        let (debugger, step) = (self.debugger(ir, launch).ok(), self.number(Field::Step));
        to_json(debugger.map(|debugger| debugger.snapshot(self.focus(), step.unwrap_or(u64::MAX))))
    }

    pub fn simulate(&self, ir: &str, launch: &str) -> Result<String> {
        let launch = Launch::parse(launch)
            .map_err(|error| format!("The launch cannot be read: {error}."))?;
        to_json(self.job(ir, &launch).run())
    }

    pub fn schedules(&self, ir: &str, launch: &str, count: &str) -> Result<String> {
        let launch = Launch::parse(launch).map_err(message)?;
        let (result, seed) = self.job(ir, &launch).run_schedules(count.parse().map_err(message)?);
        to_json(json!({ "outcome": result.outcome, "seed": seed.map(|seed| seed.to_string()) }))
    }

    pub fn grade(&self, ir: &str) -> Result<String> {
        let lesson = self.link.fields.get(Field::Lesson).and_then(Lesson::named);
        to_json(lesson.ok_or("There is no such lesson.")?.grade(
            ir,
            self.release,
            self.assembler,
            self.target,
            LIMITS,
        ))
    }

    pub fn probe(&self) -> Result<String> {
        let intrinsic = self.link.name.as_ref().and_then(|name| self.release.intrinsic(name));
        let intrinsic = intrinsic.ok_or("This release has no such intrinsic.")?;
        let question = Question::new(self.release, intrinsic, self.target, &self.link.pick())
            .map_err(message)?;
        let given = self.link.fields.iter().filter_map(|(field, value)| match field {
            Field::Input(operand) => Some((operand.clone(), value.to_owned())),
            _ => None,
        });
        let probe = Probe::new(&question, &given.collect::<Vec<_>>()).map_err(message)?;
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
        to_json(Probed { probe, result })
    }
}

pub fn design(map: &str, corner: &str, offsets: &str) -> Result<String> {
    let corner: Vec<_> = from_str(corner).map_err(|_| "a coordinate is a 32-bit whole number")?;
    let offsets: Vec<_> = from_str(offsets).map_err(|_| "an offset is 0 to 65,535")?;
    to_json(designer::design(&TensorMap::parse(map).map_err(message)?, &corner, &offsets))
}
