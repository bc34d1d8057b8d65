//! Names that were typed in another letter case, such as `red` or `LIMIT`.

use std::ops::Range;

use super::outline::OutlineNode;

/// The names that are not one capital followed by small letters. A new name such as `TwoWords` must be listed here.
const OTHER_NAMES: &[&str] = &[
    "true",
    "false",
    "inf",
    "NaN",
    "AddMoves",
    "AnyTime",
    "AsShuffle",
    "AsSwap",
    "AtStart",
    "BottomLeft",
    "BottomRight",
    "HitOn",
    "LineAcross",
    "LineAlong",
    "NextWave",
    "OnCell",
    "OwnColor",
    "OwnHit",
    "OwnSplash",
    "PartnerColor",
    "RaiseLiquid",
    "TopLeft",
    "TopRight",
];

/// The text with each field and name in the case that `ron` expects, unless they all are already.
///
/// Only ASCII letters change, so every value stays at the same bytes.
pub(super) fn with_usual_case(text: &str, outline: &OutlineNode) -> Option<String> {
    // With no bracket after it, a first word such as `rules` is the start of some other kind of file.
    outline.inside?;
    let mut corrected = None;
    correct(text, outline, false, &mut corrected);
    corrected
}

fn correct(text: &str, node: &OutlineNode, is_field: bool, corrected: &mut Option<String>) {
    let mut respell = |word: Range<usize>, spell: fn(&str) -> String| {
        let typed = &text[word.clone()];
        let is_name = typed.starts_with(|c: char| c.is_ascii_alphabetic())
            && typed.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        if let Some(usual) = is_name.then(|| spell(typed)).filter(|usual| usual != typed) {
            corrected.get_or_insert_with(|| text.into()).replace_range(word, &usual);
        }
    };
    if let Some(key) = node.key.clone() {
        respell(key, if is_field { str::to_ascii_lowercase } else { usual_name });
    }
    respell(node.head.clone(), usual_name);
    let has_fields = node.inside.is_some_and(|inside| text[..inside].ends_with('('));
    for child in &node.children {
        correct(text, child, has_fields, corrected);
    }
}

fn usual_name(typed: &str) -> String {
    match OTHER_NAMES.iter().copied().find(|name| name.eq_ignore_ascii_case(typed)) {
        Some(name) => name.into(),
        None => typed[..1].to_ascii_uppercase() + &typed[1..].to_ascii_lowercase(),
    }
}
