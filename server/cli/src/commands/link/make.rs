//! `link make`

use super::cuda;
use crate::{
    args::{Global, LoweringArgs, PageArgs, assignment},
    input::{self, OddBytes},
    launch_file::LaunchFile,
    limits::IR_FILE_BYTES,
    lookup::{targets, timeline},
    output::Outcome,
    sources,
    tools::{Tools, is_cuda},
};
use ptx_explorer_catalog::{answer::Question, asm::is_offered, names};
use ptx_explorer_jobs::{
    failure::{Failure, Result},
    releases,
};
use ptx_explorer_lab::{Lesson, lessons};
use ptx_explorer_lowering::{InspectRequest, LowerRequest};
use ptx_explorer_measured::{Release, ReleaseId};
use ptx_explorer_protocol::{
    compile::reads_as_cuda,
    link::{Field, Link, Settled, View},
    reports::{instruction, report, review::keep_shown},
};
use ptx_explorer_ptx::reads_as_ptx;
use ptx_explorer_source::without_mark;
use serde_json::json;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Make {
    /// An intrinsic, or `ptx.` and an instruction, for Explore; with --diff, any number of them
    #[arg(value_name = "NAME", required_unless_present_any = ["module", "diff", "lesson", "fields"])]
    names: Vec<String>,
    /// A constant for an operand of the intrinsic
    #[arg(long = "arg", value_name = "I=V", value_parser = assignment, conflicts_with_all = ["module", "diff"])]
    args: Vec<(String, String)>,
    /// A type for its next overload slot
    #[arg(long = "overload", value_name = "T", conflicts_with_all = ["module", "diff"])]
    overloads: Vec<String>,
    /// What changed between two releases, two sms or two PTX versions
    #[arg(long, num_args = 2, value_names = ["A", "B"], conflicts_with = "record")]
    diff: Option<Vec<ReleaseId>>,
    /// With --diff: a folder, a list or any source text to pick the names out of
    #[arg(long = "names", value_name = "PATH", requires = "diff")]
    files: Vec<PathBuf>,
    /// A lesson of the Lab, such as phases
    #[arg(long, value_name = "ID", conflicts_with_all = ["names", "diff", "module", "record"])]
    lesson: Option<String>,
    /// A module, for the Workbench; `-` is standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["names", "diff"])]
    module: Option<PathBuf>,
    /// The module's launch. The link carries the contents of its files
    #[arg(long, value_name = "LAUNCH.json", requires = "module")]
    launch: Option<PathBuf>,
    /// The line or lines of the module that the link points at
    #[arg(long, value_name = "N[-M]", requires = "module", value_parser = lines)]
    lines: Option<String>,
    /// A note that is pinned to a line of the module
    #[arg(long = "note", value_name = "LINE=TEXT", requires = "module", value_parser = note)]
    notes: Vec<String>,
    /// Any field of the format, such as history=1
    #[arg(long = "field", value_name = "KEY=VALUE", value_parser = assignment)]
    fields: Vec<(String, String)>,
    /// Lower it with the real LLVM, and put the result in the link
    #[arg(long)]
    record: bool,
    /// Print Markdown for a review, which ends with the link
    #[arg(long, conflicts_with = "json")]
    markdown: bool,
    #[command(flatten)]
    page: PageArgs,
    #[command(flatten)]
    lowering: LoweringArgs,
}

fn is_line(text: &str) -> bool {
    text.parse::<u32>().is_ok_and(|line| line > 0 && line.to_string() == text)
}

fn lines(text: &str) -> std::result::Result<String, &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let is_range = is_line(first) && is_line(last) && (first.len(), first) <= (last.len(), last);
    is_range.then(|| text.into()).ok_or("write it as 7 or as 7-12")
}

fn note(text: &str) -> std::result::Result<String, &'static str> {
    let note = text.split_once('=').filter(|(line, _)| is_line(line));
    let (line, text) = note.ok_or("write it as LINE=TEXT, such as '7=this wait never ends'")?;
    Ok(format!("{line}:{}", text.replace(['\r', '\n'], " ")))
}

/// As the page's editor holds it.
fn as_edited(text: &str) -> String {
    without_mark(text).replace("\r\n", "\n")
}

impl Make {
    fn of_module(&self, tools: &Tools, path: &std::path::Path) -> Result<Link> {
        let bytes = input::read_bytes(path, IR_FILE_BYTES)?;
        let mut request = if is_cuda(path, &bytes) {
            cuda::request(&self.lowering, as_edited(&input::text(path, &bytes, OddBytes::Refuse)?))?
        } else {
            let module =
                tools.module_of(path, bytes, &self.lowering.reading(), OddBytes::Escape)?;
            self.lowering.request(as_edited(&module.text))
        };
        // The page goes by the header of PTX, so the flags are written into that.
        if reads_as_ptx(&request.ir) {
            request.ir = tools.lowerer.lower(&request)?.ptx.unwrap_or_default();
        }
        let mut link = Link::of_module(request.on_own_target());
        if let Some(path) = &self.launch {
            let text = LaunchFile::read(path)?.self_contained();
            let text = text.map_err(|cause| Failure::usage(cause).in_file(path))?;
            link.fields.set(Field::Launch, Some(as_edited(&text)));
        }
        link.fields.set(Field::Lines, self.lines.clone());
        link.fields
            .set(Field::Notes, Some(self.notes.join("\n")).filter(|notes| !notes.is_empty()));
        Ok(link)
    }

    /// With its kernel and its launch, which a later version may teach otherwise.
    fn of_lesson(&self, id: &str) -> Result<Link> {
        let ids = || lessons().iter().map(|lesson| &*lesson.id).collect::<Vec<_>>().join(", ");
        let lesson = Lesson::named(id)
            .ok_or_else(|| Failure::input(format!("the lessons are {}", ids())))?;
        let (llvm, sm, ptx) = (Some(lesson.llvm), Some(lesson.sm), Some(lesson.ptx));
        let LowerRequest { llvm, sm, ptx, .. } =
            self.lowering.over(&LowerRequest { llvm, sm, ptx, ..LowerRequest::default() });
        let mut link = Link { view: View::Lab, llvm, sm, ptx, ..Link::default() };
        link.fields.set(Field::Lesson, Some(lesson.id.clone()));
        link.fields.set(Field::LabIr, Some(lesson.kernel.clone()));
        link.fields.set(Field::LabLaunch, Some(lesson.launch.clone()));
        Ok(link)
    }

    fn of_diff(&self, link: Link, range @ [from, to]: [ReleaseId; 2]) -> Result<Link> {
        let mut link = Link { view: View::Diff, from: Some(from), to: Some(to), ..link };
        let timeline = timeline(range)?;
        if let Some(mut found) = sources::found(&timeline, &self.names, &self.files)? {
            let diff = timeline.review(range, None, Some(&found))?;
            keep_shown(&mut found, &diff);
            link.set_found(&found);
        }
        Ok(link)
    }

    fn of_names(&self, release: &Release) -> Result<Link> {
        let request = self.lowering.over(&LowerRequest::default());
        let LowerRequest { llvm, sm, ptx, short_ptr, in_memory, options, .. } = request;
        if in_memory || options != Default::default() {
            return Err(Failure::usage("the options of a lowering are for --module"));
        }
        let link = Link { llvm, sm, ptx, short_ptr, ..Link::default() };
        let names: Vec<_> = self.names.iter().map(|name| names::short(name).to_owned()).collect();
        let sides = self.diff.as_deref().and_then(|sides| targets(sides.try_into().ok()?));
        if let Some(sides) = sides {
            if !names.is_empty() || !self.files.is_empty() {
                return Err(Failure::usage("names are for a diff of two releases"));
            }
            return Ok(Link { llvm, sm, ptx, short_ptr, ..Link::of_targets(sides) });
        }
        Ok(match (self.diff.as_deref(), &names[..]) {
            (Some(&[from, to]), _) => self.of_diff(link, [from, to])?,
            (_, []) => link,
            (_, [name]) => {
                let found = names::find(release, name);
                let (name, suffixes) =
                    found.map_or((&**name, Vec::new()), |(one, rest)| (one.name(), rest));
                let overloads = [suffixes, self.overloads.clone()].concat();
                Link { name: Some(name.into()), args: self.args.clone(), overloads, ..link }
            }
            _ => {
                return Err(Failure::usage(
                    "a link is to one intrinsic, or with --diff to several",
                ));
            }
        })
    }

    /// With nothing left to a default, and nothing other than was asked for.
    fn settled(&self, tools: &Tools) -> Result<(&'static Release, Settled)> {
        let link = match (&self.module, &self.lesson) {
            (Some(path), _) => self.of_module(tools, path)?,
            (_, Some(id)) => self.of_lesson(id)?,
            _ => self.of_names(releases::release(self.lowering.llvm())?)?,
        };
        let mut fields = url::form_urlencoded::Serializer::new(String::new());
        let (link, problems) = Link::parse(&format!(
            "{}&{}",
            link.plain(),
            fields.extend_pairs(&self.fields).finish()
        ));
        if let Some(problem) = problems.first() {
            return Err(Failure::usage(format!("--field: {problem}")));
        }
        let release = releases::release(link.llvm)?;
        ptx_explorer_catalog::target::Target::resolve(release, link.sm, link.ptx)?;
        let settled = link.settle(release)?;
        match settled.notices.first() {
            Some(notice) => Err(Failure::input(notice)),
            None => Ok((release, settled)),
        }
    }

    pub fn run(self, global: Global) -> Result<Outcome> {
        let tools = Tools::new(global)?;
        let (release, Settled { mut link, target, .. }) = self.settled(&tools)?;
        let timeline = timeline(link.releases())?;
        let name = link.name.clone().filter(|_| link.view == View::Explore);
        let intrinsic = name.as_ref().and_then(|name| release.intrinsic(name));
        let question =
            intrinsic.and_then(|one| Question::new(release, one, target, &link.pick()).ok());
        let answer = question.map(|question| question.answer());
        if let Some(problem) = answer.iter().flat_map(|answer| &answer.problems).next() {
            return Err(Failure::input(&problem.message));
        }
        if link.instruction().is_some() {
            let answer = instruction::answer(&timeline, &link).map_err(Failure::input)?;
            if let Some(problem) = answer.problems.first() {
                return Err(Failure::input(problem));
            }
            link.name = Some(answer.name);
        } else if let Some(name) = name.filter(|name| intrinsic.is_none() && !is_offered(name)) {
            timeline.history(&name, &Default::default()).map_err(Failure::input)?;
        }
        if link.view == View::Targets {
            report(&timeline, &link).map_err(Failure::input)?;
        } else if link.view.is_versions() || link.history {
            [link.from, link.to] =
                report(&timeline, &link).map_err(Failure::input)?.range.map(Some);
        }
        let source = self.module.as_ref().filter(|_| reads_as_cuda(&link.module().ir));
        let compiles =
            source.map(|path| cuda::record(&tools, &mut link, target.sm, path)).transpose()?;
        match answer {
            _ if !self.record || compiles.is_some() => {}
            Some(answer) => {
                let request =
                    LowerRequest { ir: answer.ir, in_memory: answer.in_memory, ..link.module() };
                tools.install(&request, false)?;
                link.record(Field::RecordedLowering, tools.lowerer.lower(&request)?);
            }
            None if link.view == View::Workbench => {
                let request = InspectRequest {
                    module: link.module(),
                    links: true,
                    ..InspectRequest::default()
                };
                tools.install(&request.module, false)?;
                link.record(Field::RecordedInspection, tools.lowerer.inspect(&request)?);
            }
            None => {
                return Err(Failure::usage(
                    "--record is for a module, or an intrinsic that this LLVM has",
                ));
            }
        }
        link.fields.set(Field::Exact, Some(release.version.clone()));
        link.carry_own_records(&timeline);
        let (page, fragment) = (self.page.page(), self.page.seal(&link)?);
        let address = format!("{page}{fragment}");
        let markdown = link.markdown(&timeline, page, &fragment);
        self.page.warn_if_long(&link, &fragment, self.markdown.then_some(&markdown));
        let made = json!({"link": address, "title": link.title(), "markdown": markdown, "command": link.command()});
        global.print(&made, || {
            if self.markdown { markdown.clone() } else { format!("{address}\n") }
        })?;
        Ok(Outcome::fine_if(compiles != Some(false)))
    }
}
