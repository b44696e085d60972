//! The launch as a form, or as its text.

use super::module::Module;
use crate::{
    desk::{DataFiles, Desk},
    fit::{self, Fitter},
};
use leptos::prelude::*;
use ptx_explorer_kit::{
    asking::Asked,
    files, views,
    widgets::{button, field, group, live, paragraph, text_area},
};
use ptx_explorer_launch::{
    Argument, ArgumentPath, Contents, Launch, Struct, fit::Listed, tensor_map::TensorMap,
};
use ptx_explorer_present::{
    designer::Subject,
    forms::{self, Addition, ArgumentField, BufferField, Control, Entries, LaunchField, MapField},
    messages::ListKernels,
};
use ptx_explorer_protocol::link::{Field, Tool};
use ptx_explorer_sim::debug::FirstBox;
use ptx_explorer_work::Change;

const FILLS: &str = "A fill is `7`, a list such as `1, 2, 3` that repeats, `from 0 by 1`, \
    `random 1 from -1 to 1` with its seed, or `hex 00ff`. So is what a buffer expects at the end. \
    For either, drop a `.npy` or a raw file on the field.";

#[derive(Clone, Copy)]
struct Form {
    desk: Desk,
    module: Module,
    /// `None` for a text that no form can show.
    launch: Memo<Option<Launch>>,
    entries: RwSignal<Entries>,
    files: DataFiles,
    kernels: Asked<ListKernels, Vec<Listed>>,
    fitter: Fitter,
    /// Of the last run.
    boxes: Signal<Vec<FirstBox>>,
}

impl Form {
    /// The tab was perhaps open only because the launch was wrong.
    fn stay(self) {
        self.desk.page.type_in(|link| drop(link.fields.set(Field::Tab, Some("launch".into()))));
    }

    fn change(self, change: impl FnOnce(&mut Launch)) {
        let mut launch = self.launch.get_untracked().unwrap_or_default();
        change(&mut launch);
        self.entries.set(Entries::default());
        self.desk.edit(Change::Launch(Some(launch.text())));
        self.stay();
    }

    fn enter(self, which: &LaunchField, text: String) {
        let Some(mut launch) = self.launch.get_untracked() else { return };
        let problem = which.write(&mut launch, &text).err();
        if problem.is_none() {
            self.desk.typed(Change::TypedLaunch(launch.text()));
            self.stay();
        }
        if let Some(control) = which.control(&launch) {
            self.entries.write().enter(control, text, problem);
        }
    }

    fn field(self, launch: &Launch, which: LaunchField, label: Option<&str>) -> Option<AnyView> {
        let control = self.entries.read().show(which.control(launch)?);
        let control = Control { label: label.map_or(control.label, Into::into), ..control };
        Some(field(control, false, Box::new(move |text| self.enter(&which, text))))
    }

    /// To the kernel of this name, or else to the one that the launch means, or the first.
    fn fit(self, kernel: Option<String>) {
        let Some(module) = self.module.text.get_untracked() else { return };
        let (module, source) = (module.to_string(), untrack(|| self.module.source()));
        self.fitter.fit(fit::Subject { module, source, kernel }, move || {
            // The form may have been closed since.
            self.entries.try_set(Entries::default());
            self.stay();
        });
    }

    fn design(self, path: &ArgumentPath, map: &TensorMap) {
        self.desk.page.pick(|link| {
            let had = Subject::of(link).ok().filter(|_| link.fields.get(Field::Map).is_some());
            Subject::from_launch(map, had, &self.boxes.read_untracked()).write(link);
            link.set_tool(Some(Tool::TensorMap));
            link.fields.set(Field::MapArgument, Some(path.dotted()));
        });
    }

    fn remover(self, what: &str, remove: impl Fn(&mut Launch) + 'static) -> AnyView {
        button("✕").quiet().named(format!("Remove {what}")).on(move || self.change(&remove))
    }

    fn adder(self, label: &str, name: String, what: Addition) -> AnyView {
        button(label)
            .quiet()
            .named(name)
            .on(move || self.change(|launch| forms::add(launch, &what)))
    }

    fn heading(self, title: &'static str, label: &str, what: Addition) -> AnyView {
        group("heading", views![view! { <h3>{title}</h3> }, self.adder(label, label.into(), what)])
    }

    fn buffer(self, launch: &Launch, at: usize, name: &str) -> AnyView {
        let field = |one| match (one, self.field(launch, LaunchField::Buffer(at, one), None)) {
            (BufferField::Contents(which), field) => {
                Some(self.files.chooser("File…", name, which, field))
            }
            (_, field) => field,
        };
        let remover = self.remover(name, move |launch| forms::remove_buffer(launch, at));
        let fields: Vec<_> =
            BufferField::ALL.into_iter().filter_map(field).chain([remover]).collect();
        self.files.target("entry buffer", name, Contents::Fill, fields.into_any())
    }

    fn members(self, launch: &Launch, path: &ArgumentPath, members: &Struct) -> AnyView {
        let mut views = Vec::new();
        for (at, (member, offset)) in members.0.iter().zip(members.offsets()).enumerate() {
            let label = format!("byte {offset}");
            views.push(self.argument(launch, path.member(at), &member.argument, Some(&label)));
        }
        group("members", views)
    }

    /// `name` stands over its kind.
    fn argument(
        self,
        launch: &Launch,
        path: ArgumentPath,
        argument: &Argument,
        name: Option<&str>,
    ) -> AnyView {
        let field = |one| {
            let label = name.filter(|_| one == ArgumentField::Kind);
            self.field(launch, LaunchField::Argument(path.clone(), one), label)
        };
        let mut entry: Vec<_> = ArgumentField::OWN.into_iter().filter_map(field).collect();
        let what = format!("argument {}", path.dotted());
        let inner = match argument {
            Argument::TensorMap(map) => {
                let fields = MapField::of(map).into_iter().map(ArgumentField::Map);
                let (path, map) = (path.clone(), map.clone());
                entry.push(button("Open in the designer").on(move || self.design(&path, &map)));
                Some(group("fields", fields.filter_map(field).collect()))
            }
            Argument::Struct(members) => {
                let name = format!("Add a member to {what}");
                entry.push(self.adder("Add a member", name, Addition::Member(path.clone())));
                Some(self.members(launch, &path, members))
            }
            _ => None,
        };
        entry.push(self.remover(&what, move |launch| forms::remove_argument(launch, &path)));
        views![group("entry", entry), inner].into_any()
    }

    fn fields(self, launch: &Launch) -> AnyView {
        let kernels = self.kernels.last().and_then(|(_, answer)| answer.ok()).unwrap_or_default();
        let current = kernels.iter().min_by_key(|kernel| !kernel.is_chosen);
        let picker = (kernels.len() > 1).then(|| {
            let names = kernels.iter().map(|kernel| kernel.name.clone());
            let chosen = current.filter(|kernel| kernel.is_chosen).map(|kernel| &kernel.name);
            let all = kernels.clone();
            let spelling =
                move |name| Some(all.iter().find(|it| it.name == name)?.spelling.clone());
            field(
                Control::choice("kernel", chosen.cloned().unwrap_or_default(), names),
                false,
                Box::new(move |name| self.fit(spelling(name))),
            )
        });
        let general =
            LaunchField::GENERAL.into_iter().filter_map(|one| self.field(launch, one, None));
        let arguments = launch.args.iter().enumerate().map(|(at, argument)| {
            let parameter = current.and_then(|kernel| kernel.parameters.get(at));
            self.argument(launch, ArgumentPath(vec![at]), argument, parameter.map(String::as_str))
        });
        views![
            group("fields", views![picker, general.collect_view()]),
            self.heading("Buffers", "Add a buffer", Addition::Buffer),
            launch
                .buffers
                .keys()
                .enumerate()
                .map(|(at, name)| self.buffer(launch, at, name))
                .collect_view(),
            self.files.problem(),
            paragraph("readout", FILLS),
            self.heading("Arguments", "Add an argument", Addition::Argument),
            arguments.collect_view(),
        ]
        .into_any()
    }
}

pub fn launch_form(module: Module, boxes: Signal<Vec<FirstBox>>) -> AnyView {
    let desk = module.desk;
    let text =
        Memo::new(move |_| desk.document(|open| open.content.launch.clone().unwrap_or_default()));
    let launch = Memo::new(move |_| serde_json::from_str::<Launch>(&text.read()).ok());
    let question = move || {
        let kernel = launch.read().as_ref().and_then(|launch| launch.kernel.clone());
        Some(ListKernels { ir: module.text.get()?.to_string(), kernel, source: module.source() })
    };
    let form = Form {
        desk,
        module,
        launch,
        entries: RwSignal::default(),
        files: DataFiles::new(desk),
        kernels: Asked::new(question, move |question| desk.page.library.ask_simulator(question)),
        fitter: Fitter::new(desk),
        boxes,
    };
    Effect::watch(
        move || desk.opened.get(),
        move |_, _, _| form.entries.set(Entries::default()),
        false,
    );
    let wants_text = RwSignal::new(false);
    let is_text = Memo::new(move |_| wants_text.get() || form.launch.read().is_none());
    let tools = move || {
        let fit = button("Fit to the kernel")
            .help("Keeps the arguments that suit the kernel's parameters, and makes up the rest.");
        let flip = button(if is_text.get() { "Edit in the form" } else { "Edit as JSON" }).quiet();
        group(
            "row",
            vec![
                fit.enabled(module.text.read().is_some()).on(move || form.fit(None)),
                flip.enabled(form.launch.read().is_some())
                    .on(move || wants_text.set(!is_text.get_untracked())),
                button("Save the launch")
                    .quiet()
                    .on(move || files::save("launch.json", &text.read_untracked())),
            ],
        )
    };
    let type_in = move |text| {
        wants_text.set(true);
        desk.typed(Change::TypedLaunch(text));
        form.stay();
    };
    let body = move || match &*form.launch.read() {
        Some(launch) if !is_text.get() => form.fields(launch),
        _ => text_area("Launch file", "", text.get(), Box::new(type_in)),
    };
    view! { <div id="launch" data-document="">{live(tools)}{form.fitter.said()}{live(body)}</div> }
        .into_any()
}
