//! Tests the C interface from Rust, and the SDK that `scripts/sdk.sh` builds from C, C# and JavaScript.

mod calls;
mod cases;
mod csharp;
mod header;
mod js;
mod sdk;
mod transcript;

use std::path::{Path, PathBuf};

/// A path from the root of the repository.
fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}
