//! Puts the page together.

use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::GzEncoder;
use maud::{DOCTYPE, PreEscaped, html};
use sha2::{Digest, Sha256};

use super::script::script;

const GZIPPED_MODULE: &[u8] = include_bytes!("runtime/cluefall.wasm.gz");
const STYLES: [&str; 4] = [
    include_str!("page/style/base.css"),
    include_str!("page/style/map.css"),
    include_str!("page/style/play.css"),
    include_str!("page/style/dialog.css"),
];

/// `data` is the JSON of the page's data.
pub(super) fn page(title: &str, data: &[u8]) -> io::Result<String> {
    // A browser takes a hash after it has made every line end LF.
    let script = script()?;
    let style = STYLES.concat().replace('\r', "");
    let policy = format!(
        "default-src 'none'; script-src '{}' 'wasm-unsafe-eval'; style-src '{}'; img-src data:; \
         base-uri 'none'; form-action 'none'",
        hash(&script),
        hash(&style),
    );
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="generator" content="Cluefall playtest";
                meta http-equiv="Content-Security-Policy" content=(policy);
                meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover";
                meta name="theme-color" content="#191a3d";
                // HTML allows no control characters, escaped or not.
                title { (title.replace(char::is_control, " ")) }
                // Without an icon, a browser would ask the host for one.
                link rel="icon" href="data:,";
                style { (PreEscaped(style)) }
            }
            body {
                main #screen {
                    div.notice {
                        h1 { "Playtest" }
                        noscript {
                            p {
                                "This game needs JavaScript. If you are looking at a preview, save the file and "
                                "open it in a browser."
                            }
                        }
                        p.weak { "It plays in Chrome 108, Firefox 113, Safari 16.4 or later." }
                    }
                }
                p #announcer .unseen aria-live="polite" {}
                "\n"
                script #module type="text/plain" { (PreEscaped(BASE64_STANDARD.encode(GZIPPED_MODULE))) }
                "\n"
                script #data type="text/plain" { (PreEscaped(BASE64_STANDARD.encode(gzipped(data)?))) }
                "\n"
                script type="module" { (PreEscaped(script)) }
            }
        }
        "\n"
    };
    Ok(page.into_string())
}

/// The name by which a Content-Security-Policy allows an inline script or style.
fn hash(text: &str) -> String {
    format!("sha256-{}", BASE64_STANDARD.encode(Sha256::digest(text)))
}

fn gzipped(bytes: &[u8]) -> io::Result<Vec<u8>> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(bytes)?;
    encoder.finish()
}
