//! The page's Web Worker. It holds every release, and answers what spans them, so that neither
//! their data nor this code is in the page's first load.
//!
//! Internal to PTX Explorer. A message is a list of strings. The worker first sends `["ok"]`, and
//! then answers each request in turn with `["ok", …]` or `["error", message]`:
//!
//! | request | answer |
//! |---|---|
//! | `open`, the releases as JSON, the text of each imported one | nothing |
//! | `index` | the index of names, as JSON |
//! | `names`, any text | the names in it; the lines that it could not read; the start of the first of those. Lists have commas |
//! | `report`, a link's fragment, the page's address | two releases, HTML, Markdown, JSON |
//! | `check`, `fix` or `matrix`, the settings as JSON, a module | JSON, as the command gives it |
//! | `asm`, a link's fragment | the same |
//! | `compare`, two answers of `/api/inspect` | the same |
//! | `explain`, `ir` or `ptx`, a word | its parts with their meanings, as JSON |
//! | `course`; `design`, a map, its corner, its offsets; `kernels`, a module, a launch | JSON |
//! | `simulate`, `trace`, `snapshot` or `schedules`, a link's fragment, a module, a launch; for the last, a count | the same |
//! | `grade`, a link's fragment, a module; `probe`, a link's fragment | the same |
//! | `share`, a fragment with the results that are shown, the one to send, the page's address | the link, Markdown and the command, as JSON |
//! | `recorded`, a `rec.` field's key and value | the value, once its shape is checked |
//! | `adopt`, a release's name, its `own.` field | nothing if it is here; else its registry, its version and its base |

mod answer;
mod lab;
mod links;
mod versions;
mod workbench;

use answer::{Result, message, to_json};
use futures::{StreamExt, channel::mpsc, future::try_join_all};
use gloo::{events::EventListener, net::http::Request};
use js_sys::Array;
use lab::Run;
use ptx_explorer_catalog::{highlight::explain, versions::Timeline};
use ptx_explorer_launch::Launch;
use ptx_explorer_measured::{Release, keep_lines};
use ptx_explorer_protocol::site::{Listed, deferred_path, release_path};
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

const OTHER_VERSION: &str =
    "The page and its worker are of different versions. Load the page again.";

async fn fetch(path: String) -> Result<Vec<u8>> {
    let failure = |cause: &str| format!("Could not load {path}: {cause}.");
    let no_answer = |_| failure("the network gave no answer");
    let response = Request::get(&path).send().await.map_err(no_answer)?;
    if !response.ok() {
        return Err(failure(&format!("the host answered with status {}", response.status())));
    }
    response.binary().await.map_err(no_answer)
}

/// The releases stay for the life of the worker.
async fn open(listed: &str, imported: &[&str]) -> Result<Timeline<'static>> {
    let listed: Vec<Listed> = serde_json::from_str(listed).map_err(message)?;
    let keep = |release| &*Box::leak(Box::new(release));
    let imported = imported
        .iter()
        .map(|text| Release::parse(text).and_then(Release::into_own).map(keep).map_err(message));
    let imported = imported.collect::<Result<Vec<_>>>()?;
    let load = async |Listed { llvm, .. }| {
        if let Some(&release) = imported.iter().find(|release| release.id == llvm) {
            return Ok(release);
        }
        let parts = try_join_all([release_path(llvm), deferred_path(llvm)].map(fetch)).await?;
        Release::open(keep_lines(parts.concat()))
            .map(keep)
            .map_err(|error| format!("LLVM {llvm}: {error}"))
    };
    Ok(Timeline::new(try_join_all(listed.into_iter().map(load)).await?))
}

async fn answer(timeline: &mut Timeline<'static>, request: &[&str]) -> Result<Vec<String>> {
    let releases = timeline.releases();
    let run = |fragment| Run::new(releases, fragment);
    let json = match *request {
        ["open", listed, ref imported @ ..] => {
            *timeline = open(listed, imported).await?;
            return Ok(Vec::new());
        }
        ["names", text] => return Ok(versions::names(timeline, text)),
        ["report", link, page] => return versions::report(timeline, link, page),
        ["adopt", name, value] => return links::adopt(timeline, name, value),
        ["index"] => to_json(timeline.index())?,
        ["share", shown, sent, page] => links::share(timeline, shown, sent, page),
        ["recorded", key, value] => links::recorded(key.into(), value)?,
        ["check", settings, ir] => workbench::check(releases, settings, ir)?,
        ["fix", settings, ir] => workbench::fix(releases, settings, ir)?,
        ["matrix", settings, ir] => workbench::matrix(releases, settings, ir)?,
        ["asm", link] => workbench::asm(releases, link)?,
        ["compare", old, new] => workbench::compare(old, new)?,
        ["explain", language, word] => to_json(explain(language, word))?,
        ["course"] => to_json(ptx_explorer_lab::course())?,
        ["design", map, corner, offsets] => lab::design(map, corner, offsets)?,
        ["kernels", ir, launch] => to_json(Launch::parse(launch).unwrap_or_default().fitted(ir))?,
        ["trace", link, ir, launch] => run(link)?.trace(ir, launch)?,
        ["simulate", link, ir, launch] => run(link)?.simulate(ir, launch)?,
        ["snapshot", link, ir, launch] => run(link)?.snapshot(ir, launch)?,
        ["schedules", link, ir, launch, count] => run(link)?.schedules(ir, launch, count)?,
        ["grade", link, ir] => run(link)?.grade(ir)?,
        ["probe", link] => run(link)?.probe()?,
        _ => return Err(OTHER_VERSION.into()),
    };
    Ok(vec![json])
}

#[wasm_bindgen(start)]
pub fn start() {
    let scope: DedicatedWorkerGlobalScope = js_sys::global().unchecked_into();
    let (sender, mut requests) = mpsc::unbounded::<Vec<String>>();
    EventListener::new(&scope, "message", move |event| {
        let parts = Array::from(&event.unchecked_ref::<MessageEvent>().data());
        sender.unbounded_send(parts.iter().filter_map(|part| part.as_string()).collect()).ok();
    })
    .forget();
    let send = move |answer: Result<Vec<String>>| {
        let (status, parts) =
            answer.map_or_else(|message| ("error", vec![message]), |parts| ("ok", parts));
        let parts = [status].into_iter().chain(parts.iter().map(String::as_str));
        scope.post_message(&parts.map(JsValue::from_str).collect::<Array>()).ok();
    };
    wasm_bindgen_futures::spawn_local(async move {
        let mut timeline = Timeline::new(Vec::new());
        send(Ok(Vec::new()));
        while let Some(request) = requests.next().await {
            let request: Vec<_> = request.iter().map(String::as_str).collect();
            send(answer(&mut timeline, &request).await);
        }
    });
}
