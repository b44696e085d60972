//! A view that is written in TypeScript, under `app/views/src`, and loaded when it is first shown.
//! `app/views/src/host.ts` is the other side.

use crate::{
    dom,
    state::{Page, Place, exchange, server_address},
};
use js_sys::{Array, Object, Promise, Reflect};
use leptos::{prelude::*, task::spawn_local};
use ptx_explorer_catalog::answer::Question;
use ptx_explorer_protocol::{api::LowerResponse, link::Link};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, future_to_promise};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = import)]
    fn import_module(path: &str) -> Promise;

    type Module;
    #[wasm_bindgen(method)]
    fn mount(module: &Module, element: &JsValue, bridge: &Object) -> Promise;

    #[derive(Clone)]
    type Mounted;
    #[wasm_bindgen(method)]
    fn show(guest: &Mounted, fragment: &str);
    #[wasm_bindgen(method)]
    fn stop(guest: &Mounted);
}

/// `Facts` in `app/views/src/host.ts`.
#[derive(serde::Serialize)]
struct Facts {
    version: &'static str,
    exact: &'static str,
    newest: String,
    lowered: Option<LowerResponse>,
    server: String,
    has_server: bool,
    has_plain_values: bool,
    public_url: String,
}

fn facts(page: Page) -> String {
    let Place { loaded, link, target } = &*page.place.read_untracked();
    let intrinsic = link.name.as_ref().and_then(|name| loaded.release.intrinsic(name));
    let question =
        intrinsic.and_then(|one| Question::new(&loaded.release, one, *target, &link.pick()).ok());
    let facts = Facts {
        has_plain_values: question.is_some_and(|question| question.call().has_plain_values()),
        version: env!("CARGO_PKG_VERSION"),
        exact: &loaded.release.version,
        newest: page.library.nearest(None).to_string(),
        lowered: page.server.shown.get_value(),
        server: server_address(),
        has_server: !untrack(|| page.server.is_absent()),
        public_url: page.server.public_url(),
    };
    serde_json::to_string(&facts).unwrap_or_default()
}

fn bridge(page: Page) -> Object {
    let go = Closure::<dyn Fn(String, bool)>::new(move |fragment: String, is_step| {
        page.go(&fragment, is_step)
    });
    let ask = Closure::<dyn Fn(Array) -> Promise>::new(move |request: Array| {
        future_to_promise(async move {
            let request: Vec<_> = request.iter().filter_map(|part| part.as_string()).collect();
            let request: Vec<_> = request.iter().map(String::as_str).collect();
            page.library.ask(&request).await.map(Into::into).map_err(Into::into)
        })
    });
    let fetch = Closure::<dyn Fn(String, Option<String>) -> Promise>::new(|path: String, body| {
        future_to_promise(async move {
            let reply = exchange(&path, body).await;
            Ok(reply.map_or(JsValue::NULL, |(is_ok, text)| {
                Array::of2(&is_ok.into(), &text.into()).into()
            }))
        })
    });
    let imported = Closure::<dyn Fn(String) -> Promise>::new(move |llvm: String| {
        let imports = page.library.imports;
        future_to_promise(async move {
            match llvm.parse().ok().filter(|&llvm| imports.has(llvm)) {
                Some(llvm) => Ok(imports.text(llvm).await?),
                None => Ok(JsValue::NULL),
            }
        })
    });
    let bridge = Object::new();
    let seal = |fragment: String| Link::parse(&fragment).0.sealed();
    for (name, function) in [
        ("go", go.into_js_value()),
        ("ask", ask.into_js_value()),
        ("fetch", fetch.into_js_value()),
        ("imported", imported.into_js_value()),
        ("facts", Closure::<dyn Fn() -> String>::new(move || facts(page)).into_js_value()),
        ("seal", Closure::<dyn Fn(String) -> String>::new(seal).into_js_value()),
        ("reconnect", Closure::<dyn Fn()>::new(move || page.server.check()).into_js_value()),
    ] {
        Reflect::set(&bridge, &name.into(), &function).ok();
    }
    bridge
}

async fn load(page: Page, name: &str, id: &str) -> Option<Mounted> {
    let module = JsFuture::from(import_module(&format!("./web/{name}/main.js"))).await.ok()?;
    let mounted = module.unchecked_into::<Module>().mount(&dom::by_id(id)?.into(), &bridge(page));
    Some(JsFuture::from(mounted).await.ok()?.unchecked_into())
}

/// `name` is the view's folder.
pub fn guest(page: Page, name: &'static str) -> AnyView {
    let id = format!("guest-{name}");
    let (mounted, view) = (RwSignal::new_local(None::<Mounted>), page.view.get_untracked());
    spawn_local({
        let id = id.clone();
        async move {
            match (load(page, name, &id).await, dom::by_id(&id)) {
                (Some(guest), _) => {
                    mounted.try_set(Some(guest)).into_iter().flatten().for_each(|late| late.stop())
                }
                (None, Some(element)) => element
                    .set_text_content(Some("This view could not be loaded. Load the page again.")),
                (None, None) => {}
            }
        }
    });
    Effect::new(move || {
        // The guest may change the link at once, so nothing stays borrowed.
        let fragment =
            page.place.with(|place| (place.link.view == view).then(|| place.link.plain()));
        mounted.get().zip(fragment).into_iter().for_each(|(guest, fragment)| guest.show(&fragment));
    });
    on_cleanup(move || mounted.try_get_untracked().flatten().iter().for_each(Mounted::stop));
    view! { <div id=id /> }.into_any()
}
