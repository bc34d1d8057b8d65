#!/usr/bin/env bash
# Builds the runtime's WebAssembly module, and fails if it has grown past the size that the manual promises.
# Usage: scripts/wasm.sh FILE
#        scripts/wasm.sh --update    renews the runtime that is committed for the playtest page
set -euo pipefail
argument=${1:?usage: scripts/wasm.sh FILE, or scripts/wasm.sh --update}
file=$(realpath -m -- "$argument")
cd "$(dirname "$0")/.."
source scripts/tools.sh
[ "$argument" != --update ] || file=$target/wasm/cluefall.wasm

# tests/commands/playtest/runtime.rs works out the same hash.
hash_of_sources() {
    find crates/{core,files,runtime,ffi}/{src,Cargo.toml} crates/core/rules sdk/js/cluefall.mjs \
        -type f \( -name '*.rs' -o -name '*.ron' -o -name '*.toml' -o -name '*.mjs' \) |
        LC_ALL=C sort |
        while read -r source; do
            echo "$source"
            tr -d '\r' <"$source"
        done |
        sha256sum | cut -d ' ' -f 1
}

platform=wasm32-unknown-unknown
most_gzipped_bytes=700000

# conda-forge has no WebAssembly standard library for the oldest Rust that the project supports.
if [ ! -d "$(rustc --print target-libdir --target $platform)" ]; then
    PATH=$(conda_folder rust=1.96.0 rust-std-$platform=1.96.0)/bin:$PATH
fi
# Panic messages name source files, and must not name this machine's folders.
export RUSTFLAGS="-C target-feature=+simd128 --remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}/registry/src=crates.io"
cargo rustc --locked -p cluefall-ffi --lib --crate-type cdylib --profile web --target $platform --target-dir "$target/wasm"
cp "$target/wasm/$platform/web/cluefall_ffi.wasm" "$file"

size=$(gzip --best --stdout "$file" | wc -c)
echo "$file is $size bytes gzipped."
[ "$size" -lt $most_gzipped_bytes ]

if [ "$argument" = --update ]; then
    committed=crates/project/src/export/playtest/runtime
    gzip --best --no-name <"$file" >$committed/cluefall.wasm.gz
    gzip --best --no-name <sdk/js/cluefall.mjs >$committed/cluefall.mjs.gz
    hash_of_sources >$committed/sources.sha256
fi
