//! A document in the fields of a link.

use crate::{Content, Document, Home, Wanted, content::clean, limits::ADDRESS_TEXT_BYTES};
use ptx_explorer_lab::Form;
use ptx_explorer_protocol::link::{Field, Link, View};

/// The switch of each form of a lesson but its IR.
const FORMS: [(Form, Field); 2] = [(Form::Ptx, Field::LessonPtx), (Form::Cuda, Field::LessonCuda)];

/// How much of a document a link holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    /// For the address bar: a lesson as it stands is only named, and a very long text is left out.
    Address,
    /// For other people.
    Whole,
}

/// The keys of the module and the launch, and of the switch that says that they were left out.
fn fields(view: View) -> [Field; 3] {
    match view {
        View::Lab => [Field::LabIr, Field::LabLaunch, Field::LabOmitted],
        _ => [Field::Ir, Field::Launch, Field::Omitted],
    }
}

/// It was copied from the address bar while its text was too long for that.
pub fn lacks_its_text(link: &Link) -> bool {
    let [_, _, omitted] = fields(link.view);
    link.fields.get(omitted).is_some()
}

/// Of a link to the Lab. `None` if it leaves that open.
pub(crate) fn wanted(link: &Link) -> Option<Wanted> {
    let switched = FORMS.into_iter().find(|(_, switch)| link.fields.is_on(switch.clone()));
    let form = switched.map_or(Form::Ir, |(form, _)| form);
    match link.fields.get(Field::Lesson) {
        Some(id) => Some(Wanted::named(id, form).unwrap_or(Wanted::OwnKernel)),
        None => has_text(link).then_some(Wanted::OwnKernel),
    }
}

pub(crate) fn has_text(link: &Link) -> bool {
    fields(link.view).into_iter().any(|field| link.fields.get(field).is_some())
}

/// What the link shows. `usual` has what it leaves out.
pub(crate) fn content(link: &Link, usual: Content) -> Content {
    let [ir, launch, omitted] = fields(link.view).map(|field| link.fields.get(field));
    match (ir, link.view) {
        _ if omitted.is_some() => Content::new("", (link.view == View::Lab).then_some("{}"), None),
        (Some(ir), View::Workbench) => Content::new(ir, launch, link.fields.get(Field::Notes)),
        _ => Content {
            ir: ir.map_or(usual.ir, clean),
            launch: launch.map(clean).or(usual.launch),
            notes: usual.notes,
        },
    }
}

impl Document {
    /// Whether it has been edited since its own address was written. The address follows an edit a
    /// moment later, and an earlier entry of the browser's history never does.
    pub fn is_ahead_of(&self, address: &Link) -> bool {
        let Content { ir, launch, .. } = content(address, self.slot.original());
        !lacks_its_text(address) && (&ir, &launch) != (&self.content.ir, &self.content.launch)
    }

    /// A field that has the text already stays as it is, so that recorded results stay with it.
    pub fn write(&self, link: &mut Link, extent: Extent) {
        let Content { ir, launch, .. } = &self.content;
        let [ir_field, launch_field, omitted] = fields(self.slot.view());
        let size = ir.len().max(launch.as_ref().map_or(0, String::len));
        let is_long = extent == Extent::Address && size > ADDRESS_TEXT_BYTES;
        let is_named = extent == Extent::Address
            && self.slot.lesson().is_some()
            && self.content == self.slot.original();
        // A link that came without its text says so for as long as there is none.
        let mut is_omitted = ir.is_empty() && self.home != Home::Draft && lacks_its_text(link);
        for (field, text) in [(ir_field, Some(ir)), (launch_field, launch.as_ref())] {
            if link.fields.get(field.clone()).map(clean).as_ref() != text {
                link.fields.set(field, text.filter(|_| !is_long && !is_named).cloned());
                is_omitted |= is_long;
            }
        }
        link.fields.set(omitted, is_omitted.then(|| "1".into()));
        match self.slot.lab_id() {
            Some(id) => {
                link.fields.set(Field::Lesson, Some(id.into()));
                for (form, switch) in FORMS {
                    link.fields.switch(switch, self.slot.form() == form);
                }
            }
            None => {
                link.fields.set(Field::Notes, self.content.written_notes());
                link.fields.set(Field::Lines, self.chosen.map(|lines| lines.to_string()));
            }
        }
    }
}
