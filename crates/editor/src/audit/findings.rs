//! Lists an audit's faults by cause, and navigates between them.

use std::collections::{BTreeMap, BTreeSet};

use cluefall_sim::match3::{Audit, Departure, Fault};
use egui::{Button, DragValue, Key, Modifiers, RichText, ScrollArea, Ui, vec2};
use lucide_icons::Icon;

use crate::style::theme::colors;
use crate::widgets::format::{capitalized, thousands};
use crate::widgets::{icon_button, section_ui};

const ROW_HEIGHT: f32 = 24.0;

/// The faults that share a cause.
struct FaultGroup {
    departure: Departure,
    /// Indices into the audit's faults.
    faults: Vec<usize>,
    masks: BTreeSet<u16>,
}

/// The list of causes and faults, with the selected fault and step.
#[derive(Default)]
pub(super) struct FindingsPanel {
    /// The causes, rarest first. `None` until the audit has finished.
    causes: Option<Vec<FaultGroup>>,
    ignored: BTreeSet<Departure>,
    /// The faults that are not ignored, by cause.
    listed: Vec<usize>,
    /// The selected fault, as an index into `listed`.
    chosen: usize,
    step: usize,
    must_scroll: bool,
}

impl FindingsPanel {
    /// Resets everything except the ignored causes.
    pub(super) fn reset(&mut self) {
        *self = Self { ignored: std::mem::take(&mut self.ignored), ..Self::default() };
    }

    pub(super) fn ignored(&self) -> Vec<Departure> {
        self.ignored.iter().copied().collect()
    }

    pub(super) fn step(&self) -> usize {
        self.step
    }

    /// The chosen fault, while its step is shown.
    pub(super) fn fault<'a>(&self, audit: &'a Audit) -> Option<&'a Fault> {
        Some(&audit.faults[*self.listed.get(self.chosen)?]).filter(|fault| fault.step == self.step)
    }

    fn choose(&mut self, place: usize, audit: &Audit) {
        if let Some(&index) = self.listed.get(place) {
            self.chosen = place;
            self.step = audit.faults[index].step;
            self.must_scroll = true;
        }
    }

    fn list(&mut self, audit: &Audit) {
        let included = self.causes.iter().flatten().filter(|cause| !self.ignored.contains(&cause.departure));
        self.listed = included.flat_map(|cause| cause.faults.iter().copied()).collect();
        self.choose(0, audit);
    }

    pub(super) fn ui(&mut self, ui: &mut Ui, audit: &Audit) {
        if self.causes.is_none() {
            self.causes = Some(causes(audit));
            self.list(audit);
        }
        let steps = thousands(audit.checked() as u64);
        let faults = thousands(audit.faults.len() as u64);
        if audit.checked() == 0 && audit.faults.is_empty() {
            ui.colored_label(
                colors(ui).bad,
                "No step could be checked. Log a board before and after each wave.",
            );
        } else {
            ui.weak(format!("Steps checked: {steps}. Faults: {faults}."));
        }
        self.unchecked_ui(ui, audit);
        if audit.faults.is_empty() {
            return;
        }
        section_ui(ui, "Causes, the rarest first");
        let causes = ScrollArea::vertical().id_salt("causes").max_height(ui.available_height() / 2.0);
        causes.show(ui, |ui| self.causes_ui(ui, audit));
        section_ui(ui, "Faults");
        self.faults_ui(ui, audit);
    }

    /// Lists the lines that were not checked, by reason. A click shows the next step with that reason.
    fn unchecked_ui(&mut self, ui: &mut Ui, audit: &Audit) {
        let mut lines = BTreeMap::<_, Vec<usize>>::new();
        for unchecked in &audit.unchecked {
            lines.entry(unchecked.reason).or_default().push(unchecked.line);
        }
        if !lines.is_empty() {
            section_ui(ui, "Not checked, or only in part");
        }
        for (reason, lines) in lines {
            let more = if lines.len() > 1 { format!(" and {} more", lines.len() - 1) } else { String::new() };
            if ui.link(format!("Line {}{more}", lines[0])).clicked() {
                let has_reason = |&index: &usize| lines.binary_search(&audit.steps[index].line).is_ok();
                let mut onward = (self.step + 1..audit.steps.len()).chain(0..audit.steps.len());
                self.step = onward.find(has_reason).unwrap_or(self.step);
            }
            ui.label(RichText::new(format!("{}.", capitalized(reason.meaning()))).small().weak());
        }
    }

    fn causes_ui(&mut self, ui: &mut Ui, audit: &Audit) {
        let mut is_changed = false;
        for FaultGroup { departure, faults, masks } in self.causes.iter().flatten() {
            let mut is_included = !self.ignored.contains(departure);
            let toggle =
                ui.checkbox(&mut is_included, format!("{departure} ({})", thousands(faults.len() as u64)));
            if toggle.on_hover_text("Untick it to ignore this cause.").changed() {
                is_changed = self.ignored.remove(departure) || self.ignored.insert(*departure);
            }
            let masks: Vec<String> = masks.iter().map(u16::to_string).collect();
            let masks =
                if masks.is_empty() { String::new() } else { format!(" Masks: {}.", masks.join(", ")) };
            ui.label(RichText::new(format!("{}.{masks}", capitalized(departure.meaning()))).small().weak());
        }
        if is_changed {
            self.list(audit);
        }
    }

    fn faults_ui(&mut self, ui: &mut Ui, audit: &Audit) {
        ui.spacing_mut().item_spacing.y = 2.0;
        let mut area = ScrollArea::vertical().id_salt("faults").auto_shrink(false);
        if std::mem::take(&mut self.must_scroll) {
            let middle = self.chosen as f32 * (ROW_HEIGHT + 2.0) - ui.available_height() / 2.0;
            area = area.vertical_scroll_offset(middle.max(0.0));
        }
        area.show_rows(ui, ROW_HEIGHT, self.listed.len(), |ui, rows| {
            for place in rows {
                let Fault { line, cause, .. } = audit.faults[self.listed[place]];
                let row =
                    Button::selectable(place == self.chosen, format!("Line {line}")).right_text(cause.name());
                if ui.add(row.min_size(vec2(ui.available_width(), ROW_HEIGHT))).clicked() {
                    self.choose(place, audit);
                    self.must_scroll = false;
                }
            }
        });
    }

    /// Shows the controls that select a fault or a step, and describes the selection.
    pub(super) fn heading_ui(&mut self, ui: &mut Ui, audit: &Audit) {
        ui.horizontal(|ui| {
            for (icon, name, key, place) in [
                (Icon::ChevronUp, "Previous fault", Key::ArrowUp, self.chosen.wrapping_sub(1)),
                (Icon::ChevronDown, "Next fault", Key::ArrowDown, self.chosen + 1),
            ] {
                let button =
                    ui.add_enabled_ui(place < self.listed.len(), |ui| icon_button(ui, icon, name, false));
                let is_free =
                    ui.memory(|memory| memory.focused().is_none() && memory.top_modal_layer().is_none());
                if button.inner.on_hover_text(format!("{name} ({})", key.name())).clicked()
                    || is_free && ui.input_mut(|input| input.consume_key(Modifiers::NONE, key))
                {
                    self.choose(place, audit);
                    ui.ctx().request_repaint();
                }
            }
            ui.label(match self.listed.len() {
                0 if audit.checked() == 0 => "Nothing checked".into(),
                0 => "No faults".into(),
                count => format!("Fault {} of {count}", self.chosen + 1),
            });
            if !audit.steps.is_empty() {
                ui.separator();
                self.steps_ui(ui, audit);
            }
        });
        let (title, color, text) = match (self.fault(audit), audit.steps.get(self.step)) {
            (Some(fault), _) => {
                (format!("Line {}: {}", fault.line, fault.cause), colors(ui).bad, capitalized(&fault.message))
            }
            (_, Some(step)) => {
                let here = audit.faults.iter().filter(|fault| fault.step == self.step);
                let names: BTreeSet<&str> = here.map(|fault| fault.cause.name()).collect();
                let unchecked = audit.unchecked.iter().find(|it| it.line == step.line);
                let text = match unchecked.map(|it| it.reason.meaning()) {
                    _ if !names.is_empty() => format!("This step has: {}", Vec::from_iter(names).join(", ")),
                    Some(reason) if step.is_undecided => format!("Not checked: {reason}"),
                    Some(reason) => format!("Checked only in part: {reason}"),
                    None => "This step follows the rules".into(),
                };
                (format!("Line {}", step.line), colors(ui).text, text)
            }
            _ => ("Nothing to check".into(), colors(ui).text, "No board follows another in this log".into()),
        };
        ui.label(RichText::new(title).heading().color(color));
        ui.add(egui::Label::new(format!("{text}.")).selectable(true));
    }

    fn steps_ui(&mut self, ui: &mut Ui, audit: &Audit) {
        let mut number = self.step + 1;
        number -= usize::from(icon_button(ui, Icon::ChevronLeft, "Previous step", false).clicked());
        number += usize::from(icon_button(ui, Icon::ChevronRight, "Next step", false).clicked());
        ui.label("Step");
        ui.add(DragValue::new(&mut number).range(1..=audit.steps.len())).accessible_name("Step number");
        ui.label(format!("of {}", audit.steps.len()));
        self.step = number.clamp(1, audit.steps.len()) - 1;
    }
}

fn causes(audit: &Audit) -> Vec<FaultGroup> {
    let mut causes = BTreeMap::new();
    for (index, fault) in audit.faults.iter().enumerate() {
        let empty = || FaultGroup { departure: fault.cause, faults: Vec::new(), masks: BTreeSet::new() };
        let cause = causes.entry(fault.cause).or_insert_with(empty);
        cause.faults.push(index);
        cause.masks.extend(fault.mask);
    }
    let mut causes: Vec<FaultGroup> = causes.into_values().collect();
    causes.sort_by_key(|cause| cause.faults.len());
    causes
}
