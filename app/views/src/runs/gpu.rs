//! Run on GPU, for any view that has a module and a launch. Only a click starts a run.

use super::report::report;
use leptos::{ev::SubmitEvent, prelude::*};
use ptx_explorer_kit::{
    asking::Tasks,
    dom,
    state::{Page, Readiness, settings::Setting},
    views,
    widgets::{
        Record, button, group, live, obstacle, panel, paragraph, record, record_note, region,
    },
};
use ptx_explorer_launch::{Launch, RunResult};
use ptx_explorer_lowering::LowerRequest;
use ptx_explorer_present::server::Obstacle;
use ptx_explorer_protocol::{
    api::{ApiError, ErrorCode},
    gpu::{GpuRequest, GpuResult},
    link::Field,
};
use std::sync::Arc;

#[derive(Clone, PartialEq)]
pub struct GpuJob {
    pub module: LowerRequest,
    /// The text of a launch file.
    pub launch: String,
}

/// Shows the buffers of a run that completed.
pub type Buffers = Arc<dyn Fn(&GpuJob, &RunResult) -> AnyView + Send + Sync>;
pub type Simulate = Arc<dyn Fn() + Send + Sync>;

#[derive(Clone)]
enum Progress {
    Running,
    BadLaunch(String),
    Hindered(Obstacle),
    Done(Arc<GpuResult>),
}

#[derive(Clone, Copy)]
struct Gpu {
    page: Page,
    job: Memo<Option<GpuJob>>,
    /// The last job that was run, and whether it was to be compared.
    attempt: RwSignal<Option<(GpuJob, bool, Progress)>>,
    tasks: Tasks,
}

impl Gpu {
    /// Of the job as it is now.
    fn progress(self) -> Option<(bool, Progress)> {
        let (job, compares, progress) = self.attempt.get()?;
        (self.job.read().as_ref() == Some(&job)).then_some((compares, progress))
    }

    fn run(self, compares: bool) {
        let Some(job) = self.job.get_untracked() else { return };
        if matches!(untrack(|| self.progress()), Some((_, Progress::Running))) {
            return;
        }
        self.attempt.set(Some((job.clone(), compares, Progress::Running)));
        self.tasks.spawn(async move {
            let progress = match Launch::parse(&job.launch) {
                Ok(launch) => {
                    let request = GpuRequest {
                        module: job.module.clone(),
                        launch,
                        device: None,
                        repeats: None,
                        fit_driver: true,
                    };
                    let answer = self.page.server.post("api/gpu/run", &request).await;
                    answer
                        .map_or_else(Progress::Hindered, |result| Progress::Done(Arc::new(result)))
                }
                Err(error) => Progress::BadLaunch(error.0),
            };
            if self.attempt.read_untracked().as_ref().is_some_and(|(last, ..)| *last == job) {
                self.attempt.set(Some((job, compares, progress)));
                dom::after_update(|| dom::reveal("gpu"));
            }
        });
    }

    fn token_form(self, refusal: &ApiError, compares: bool) -> Vec<AnyView> {
        let said = match Setting::Token.get() {
            Some(_) => format!("Nothing was run: {}.", refusal.message),
            None => "GPU runs on this server need its operator's token. This tab keeps it until it is closed.".into(),
        };
        let token = StoredValue::new(String::new());
        let submit = move |event: SubmitEvent| {
            event.prevent_default();
            Setting::Token.set(Some(token.read_value().trim()));
            self.run(compares);
        };
        let typed = move |event| token.set_value(event_target_value(&event));
        let form = view! {
            <form class="setting" on:submit=submit>
                <label>"GPU token"<input type="password" autocomplete="off" required pattern=r"\s*[!-~]+\s*" on:input=typed /></label>
                {button("Run with it").on(|| {})}
            </form>
        };
        views![paragraph("callout warn", &said), form]
    }

    fn hindrance(
        self,
        hindrance: &Obstacle,
        compares: bool,
        simulate: Option<Simulate>,
    ) -> Vec<AnyView> {
        let said = match hindrance {
            Obstacle::Refused(refusal) if refusal.code == ErrorCode::NeedsToken => {
                return self.token_form(refusal, compares);
            }
            Obstacle::Refused(ApiError {
                code: ErrorCode::NoGpu | ErrorCode::Forbidden,
                message,
            }) => paragraph("callout warn", &format!("Nothing was run: {message}.")),
            _ => {
                let llvm = self.job.read().as_ref().and_then(|job| job.module.llvm);
                obstacle(
                    self.page.server,
                    hindrance,
                    "A run on a GPU",
                    llvm,
                    Box::new(move || self.run(compares)),
                )
            }
        };
        let instead = match simulate {
            Some(simulate) => button("Simulate it").on(move || simulate()),
            None => "The simulator's run is above.".into_any(),
        };
        vec![said, group("row", vec![instead])]
    }

    fn body(
        self,
        recorded: &Record<GpuResult>,
        buffers: &Buffers,
        simulate: Option<Simulate>,
    ) -> Option<AnyView> {
        let (job, progress) = (self.job.get()?, self.progress());
        let fresh = if let Some((_, Progress::Done(result))) = &progress {
            Some(result.clone())
        } else {
            None
        };
        let tools = |result: &GpuResult| match &result.gpu {
            Some(gpu) => format!(
                "the {}, driver {}, and LLVM {}",
                gpu.device.name,
                gpu.driver,
                gpu.llvm.clone().unwrap_or_default()
            ),
            None => "no GPU".into(),
        };
        let is_same = |old: &GpuResult| {
            fresh.as_ref().map(|new| {
                (new.run.outcome, &new.run.buffers) == (old.run.outcome, &old.run.buffers)
            })
        };
        let compares = progress.as_ref().is_none_or(|(compares, _)| *compares);
        let state = match progress {
            Some((_, Progress::Running)) => vec![paragraph("empty", "Running…")],
            Some((_, Progress::BadLaunch(cause))) => {
                vec![paragraph("callout bad", &format!("Nothing was run. In the launch, {cause}."))]
            }
            Some((_, Progress::Hindered(hindrance))) => {
                self.hindrance(&hindrance, compares, simulate)
            }
            Some((_, Progress::Done(_))) | None => Vec::new(),
        };
        let note = record_note(recorded, tools, ("bytes", is_same), "Run on GPU");
        let result = fresh
            .as_deref()
            .or(recorded.result())
            .map(|result| report(result, buffers(&job, &result.run), compares));
        Some(group("said", views![state, note, result]))
    }
}

/// It is there while there is a job. `simulate` is for a view that has not run the simulator already.
pub fn gpu_panel(
    page: Page,
    job: impl Fn() -> Option<GpuJob> + Send + Sync + 'static,
    buffers: Buffers,
    simulate: Option<Simulate>,
) -> AnyView {
    of_job(
        Gpu {
            page,
            job: Memo::new(move |_| job()),
            attempt: RwSignal::new(None),
            tasks: Tasks::default(),
        },
        buffers,
        simulate,
    )
}

fn of_job(gpu: Gpu, buffers: Buffers, simulate: Option<Simulate>) -> AnyView {
    let recorded = record::<GpuResult>(gpu.page, Field::RecordedGpuRun);
    gpu.page.sharing.offer(move |link| {
        match gpu.progress() {
            Some((_, Progress::Running)) => return Readiness::Waiting,
            Some((_, Progress::Done(result))) if result.gpu.is_some() => {
                link.record(Field::RecordedGpuRun, &*result)
            }
            _ => {}
        }
        Readiness::Ready
    });
    let compare = button("Compare").named("Compare with the simulator");
    let tools = vec![
        button("Run on GPU").on(move || gpu.run(false)),
        compare
            .help("Runs it on the GPU and in the simulator, and shows the first byte that differs.")
            .on(move || gpu.run(true)),
    ];
    let body = region(
        "gpu-result",
        views![live(move || gpu.body(&recorded.read(), &buffers, simulate.clone()))],
    );
    view! { <div hidden=move || gpu.job.read().is_none()>{panel("gpu", "On a GPU", tools, vec![body])}</div> }.into_any()
}
