#!/usr/bin/env bash
# Builds the runtime's WebAssembly module, and fails if it has grown past the size that the manual promises.
# Usage: scripts/wasm.sh FILE
set -euo pipefail
file=$(realpath -m "${1:?usage: scripts/wasm.sh FILE}")
cd "$(dirname "$0")/.."
source scripts/tools.sh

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
