//! HTML's character references, such as `&copy;`, which webpbn's exports use in every format.

/// The names of the characters from U+00A0 to U+00FF, in order.
const LATIN_1: &str = "nbsp iexcl cent pound curren yen brvbar sect uml copy ordf laquo not shy reg macr deg \
    plusmn sup2 sup3 acute micro para middot cedil sup1 ordm raquo frac14 frac12 frac34 iquest Agrave Aacute \
    Acirc Atilde Auml Aring AElig Ccedil Egrave Eacute Ecirc Euml Igrave Iacute Icirc Iuml ETH Ntilde Ograve \
    Oacute Ocirc Otilde Ouml times Oslash Ugrave Uacute Ucirc Uuml Yacute THORN szlig agrave aacute acirc \
    atilde auml aring aelig ccedil egrave eacute ecirc euml igrave iacute icirc iuml eth ntilde ograve oacute \
    ocirc otilde ouml divide oslash ugrave uacute ucirc uuml yacute thorn yuml";
const PUNCTUATION: &[(&str, char)] = &[
    ("ndash", '–'),
    ("mdash", '—'),
    ("lsquo", '‘'),
    ("rsquo", '’'),
    ("ldquo", '“'),
    ("rdquo", '”'),
    ("hellip", '…'),
    ("trade", '™'),
    ("euro", '€'),
];
const MARKUP: &[(&str, char)] = &[("amp", '&'), ("lt", '<'), ("gt", '>'), ("quot", '"'), ("apos", '\'')];
const LONGEST_NAME: usize = 8;

/// A character that HTML has a name for and XML has not.
fn html_only(name: &str) -> Option<char> {
    let latin = ('\u{a0}'..).zip(LATIN_1.split(' ')).map(|(character, own)| (own, character));
    PUNCTUATION.iter().copied().chain(latin).find(|&(own, _)| own == name).map(|(_, character)| character)
}

fn any(name: &str) -> Option<char> {
    let code = match name.strip_prefix('#').map(|number| (number, number.strip_prefix(['x', 'X']))) {
        Some((_, Some(digits))) => u32::from_str_radix(digits, 16),
        Some((digits, None)) => digits.parse(),
        None => {
            return MARKUP
                .iter()
                .find(|(own, _)| *own == name)
                .map(|&(_, it)| it)
                .or_else(|| html_only(name));
        }
    };
    char::from_u32(code.ok()?).filter(|&character| character != '\0')
}

/// The character that the text after an `&` names, and the text after its `;`.
fn reference(after: &str, character_of: fn(&str) -> Option<char>) -> Option<(char, &str)> {
    let end = after.bytes().take(LONGEST_NAME + 1).position(|byte| byte == b';')?;
    Some((character_of(&after[..end])?, &after[end + 1..]))
}

fn replaced(text: &str, character_of: fn(&str) -> Option<char>) -> String {
    let mut pieces = text.split('&');
    let mut result = String::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        let (character, rest) = reference(piece, character_of).unwrap_or(('&', piece));
        result.push(character);
        result.push_str(rest);
    }
    result
}

/// The text with every reference replaced. An `&` that starts none stays.
pub(super) fn unescaped(text: &str) -> String {
    replaced(text, any)
}

/// The text with only those references replaced that an XML parser would not know.
pub(super) fn without_html_names(text: &str) -> String {
    replaced(text, html_only)
}

/// The text on one line, such that [`unescaped`] gives it back.
pub(super) fn escaped(text: &str) -> String {
    let spelled = |(at, character): (usize, char)| match character {
        '&' if reference(&text[at + 1..], any).is_some() => "&amp;".into(),
        _ if character.is_control() => format!("&#{};", u32::from(character)),
        _ => character.to_string(),
    };
    text.char_indices().map(spelled).collect()
}
