//! Questions in the middle of the window, and news in its corner.

use std::fmt::Debug;
use std::hash::Hash;

use egui::{Align2, Area, Button, Context, Frame, Id, Order, Ui};

use crate::path_dialog::{Answer, PathDialog};
use crate::widgets::{DIALOG_WIDTH, dialog};

/// A dialog that gives what `contents` answer, or `Some(false)` if it is dismissed.
pub(crate) fn modal(
    ctx: &Context,
    id: impl Hash + Debug,
    contents: impl FnOnce(&mut Ui) -> Option<bool>,
) -> Option<bool> {
    wide_modal(ctx, id, DIALOG_WIDTH, contents)
}

pub(crate) fn wide_modal(
    ctx: &Context,
    id: impl Hash + Debug,
    width: f32,
    contents: impl FnOnce(&mut Ui) -> Option<bool>,
) -> Option<bool> {
    let shown = dialog(ctx, id, width, contents);
    shown.inner.or_else(|| shown.should_close().then_some(false)).inspect(|_| ctx.request_repaint())
}

/// A button to go on and one to cancel. Once either is clicked, says whether to go on.
pub(crate) fn answer_ui(ui: &mut Ui, verb: &str, may_go_on: bool) -> Option<bool> {
    let answer = ui.horizontal(|ui| {
        let goes_on = ui.add_enabled(may_go_on, Button::new(verb).selected(true)).clicked();
        (ui.button("Cancel").clicked() || goes_on).then_some(goes_on)
    });
    answer.inner
}

/// A small panel in the corner, which stops nothing.
pub(crate) fn toast<R>(ctx: &Context, id: &str, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let area = Area::new(Id::unique(id)).order(Order::Foreground);
    let shown = area.anchor(Align2::RIGHT_BOTTOM, [-12.0, -12.0]).show(ctx, |ui| {
        Frame::popup(ui.style()).inner_margin(10).show(ui, |ui| {
            ui.set_width(236.0);
            contents(ui)
        })
    });
    shown.inner.inner
}

/// Shows a path dialog if there is one, and ends it once it is answered.
pub(crate) fn ask_for_path(ctx: &Context, picker: &mut Option<PathDialog>) -> Option<Answer> {
    let (dialog, mut answer) = (picker.as_mut()?, None);
    modal(ctx, "a path", |ui| {
        answer = dialog.ui(ui);
        answer.as_ref().map(|_| true)
    })?;
    *picker = None;
    answer.or(Some(Answer::Cancel))
}
