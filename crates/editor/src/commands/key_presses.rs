//! Turns key presses into commands.

use egui::{Context, Event, Key, KeyboardShortcut, Modifiers};

use super::tools::EditCommand;
use super::{Command, DIGITS};

impl Command {
    /// Consumes the shortcuts that were pressed, and returns their commands. Playback and editing keys are left
    /// in the input unless `allows` accepts their command.
    pub(crate) fn take_pressed(ctx: &Context, allows: impl Fn(Self) -> bool) -> Vec<Self> {
        let listed = Self::listed().map(|(_, command)| command);
        let mut shortcuts: Vec<_> = (listed.chain((0..DIGITS.len()).map(Self::Swatch)))
            .filter_map(|command| Some((command, command.info().shortcut?)))
            .chain([(
                Self::Edit(EditCommand::Delete),
                KeyboardShortcut::new(Modifiers::NONE, Key::Backspace),
            )])
            .chain([(Self::ZoomIn, KeyboardShortcut::new(Modifiers::COMMAND, Key::Plus))])
            .chain([(Self::Redo, KeyboardShortcut::new(Modifiers::COMMAND, Key::Y))])
            .collect();
        // egui lets Ctrl+Z match Ctrl+Shift+Z too, so the longer chord goes first.
        shortcuts.sort_by_key(|(_, keys)| !keys.modifiers.shift && !keys.modifiers.alt);
        let is_typing = ctx.text_edit_focused();
        let has_focus = ctx.memory(|memory| memory.focused().is_some());
        shortcuts.retain(|&(command, keys)| match command {
            Self::TogglePause | Self::Seek(_) => allows(command) && !has_focus,
            Self::Edit(_) => allows(command) && !is_typing,
            Self::Undo | Self::Redo | Self::Board(_) => !is_typing,
            Self::Mode(_) | Self::FocusBoard | Self::GoTo(_) => true,
            _ => keys.modifiers.command || !is_typing,
        });
        ctx.input_mut(|input| {
            let presses = |(command, keys): (Self, KeyboardShortcut)| {
                // The system turns the clipboard's keys into events of their own.
                let is_clipboard_event = |event: &&Event| match command {
                    Self::Edit(EditCommand::Cut) => matches!(event, Event::Cut),
                    Self::Edit(EditCommand::Copy) => matches!(event, Event::Copy),
                    Self::Edit(EditCommand::Paste) => matches!(event, Event::Paste(_)),
                    _ => false,
                };
                let events = input.events.iter().filter(is_clipboard_event).count();
                let presses = match keys.logical_key {
                    // Escape is not consumed, so that it also closes any popup.
                    Key::Escape => input.num_presses(Key::Escape),
                    key => input.count_and_consume_key(keys.modifiers, key),
                };
                std::iter::repeat_n(command, events + presses)
            };
            shortcuts.into_iter().flat_map(presses).collect()
        })
    }
}
