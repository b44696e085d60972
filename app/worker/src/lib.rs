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

mod lab;
mod links;
mod workbench;

use futures::{StreamExt, channel::mpsc, future::try_join_all};
use gloo::{events::EventListener, net::http::Request};
use js_sys::Array;
use ptx_explorer_catalog::versions::{Found, Timeline};
use ptx_explorer_measured::{Release, keep_lines};
use ptx_explorer_protocol::{
    link::Link,
    reports::{Report, report},
    site::{Listed, deferred_path, release_path},
};
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

type Result<T> = std::result::Result<T, String>;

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
async fn open(listed: &str, imported: &[String]) -> Result<Timeline<'static>> {
    let listed: Vec<Listed> = serde_json::from_str(listed).map_err(|error| error.to_string())?;
    let keep = |release| &*Box::leak(Box::new(release));
    let imported = imported.iter().map(|text| {
        Release::parse(text)
            .and_then(Release::into_own)
            .map(keep)
            .map_err(|error| error.to_string())
    });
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

async fn answer(timeline: &mut Timeline<'static>, request: &[String]) -> Result<Vec<String>> {
    let releases = timeline.releases();
    if let Some(json) =
        workbench::answer(releases, request).or_else(|| lab::answer(releases, request))
    {
        return json.map(|json| vec![json]);
    }
    let words: Vec<_> = request.iter().map(String::as_str).collect();
    if let Some(parts) = links::answer(timeline, &words) {
        return parts;
    }
    match request {
        [verb, listed, imported @ ..] if verb == "open" => {
            *timeline = open(listed, imported).await?;
            Ok(Vec::new())
        }
        [verb] if verb == "index" => serde_json::to_string(&timeline.index())
            .map(|json| vec![json])
            .map_err(|error| error.to_string()),
        [verb, text] if verb == "names" => {
            let Found { names, unread } = timeline.read(text);
            let lines: Vec<_> = unread.iter().map(|one| one.line.to_string()).collect();
            let first = unread.into_iter().find_map(|one| one.text).unwrap_or_default();
            Ok(vec![names.join(","), lines.join(","), first])
        }
        [verb, fragment, page] if verb == "report" => {
            let Report { document, json, range: [from, to] } =
                report(timeline, &Link::parse(fragment).0)
                    .map_err(|error| format!("Nothing to show: {error}."))?;
            Ok(vec![
                from.to_string(),
                to.to_string(),
                document.html(),
                document.markdown(Some(page)),
                json,
            ])
        }
        _ => Err("The page and its worker are of different versions. Load the page again.".into()),
    }
}

#[wasm_bindgen(start)]
pub fn start() {
    let scope: DedicatedWorkerGlobalScope = js_sys::global().unchecked_into();
    let (sender, mut requests) = mpsc::unbounded();
    EventListener::new(&scope, "message", move |event| {
        let parts = Array::from(&event.unchecked_ref::<MessageEvent>().data());
        sender
            .unbounded_send(parts.iter().filter_map(|part| part.as_string()).collect::<Vec<_>>())
            .ok();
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
            send(answer(&mut timeline, &request).await);
        }
    });
}
