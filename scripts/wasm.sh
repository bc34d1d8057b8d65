#!/usr/bin/env bash
# Builds the runtime's WebAssembly module, and fails if it has grown past the size that the manual promises.
# Usage: scripts/wasm.sh FILE
#        scripts/wasm.sh --update    renews the runtime that is committed for the playtest page
set -euo pipefail
argument=${1:?usage: scripts/wasm.sh FILE, or scripts/wasm.sh --update}
file=$argument
[[ $file = /* ]] || file=$PWD/$file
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
most_gzipped_bytes=290000

# The tools are pinned, because the flags below are unstable, and so that the same sources give the same bytes.
rust=1.96.0
binaryen=121
if rustup -q toolchain install $rust --no-self-update --profile minimal -c rust-src -t $platform >/dev/null 2>&1; then
    PATH=$(dirname "$(rustup which --toolchain $rust cargo)"):$PATH
else
    PATH=$(conda_folder rust=$rust rust-src=$rust rust-std-$platform=$rust)/bin:$PATH
fi
if [[ $(wasm-opt --version 2>/dev/null) != "wasm-opt version $binaryen"* ]]; then
    PATH=$(conda_folder binaryen=$binaryen)/bin:$PATH
fi

# A panic is a trap with no message, and the standard library is built for size. `-Z fmt-debug=none` would save a little more, but
# some errors quote a text through `Debug`.
export RUSTC_BOOTSTRAP=1
flags=(
    -C target-feature=+simd128 -C symbol-mangling-version=v0 -C llvm-args=-disable-lsr
    -Z unstable-options -C panic=immediate-abort -Z location-detail=none
)
export RUSTFLAGS=${flags[*]}
cargo rustc --locked -p cluefall-ffi --lib --crate-type cdylib --profile web --target $platform --target-dir "$target/wasm" \
    -Z build-std=std,panic_abort -Z build-std-features=optimize_for_size

# Gzip does best where similar functions stay whole and lie together, as they do in the order of their names.
wasm-opt "$target/wasm/$platform/web/cluefall_ffi.wasm" -o "$file" --low-memory-unused --zero-filled-memory \
    --one-caller-inline-max-function-size 0 --skip-pass=merge-similar-functions --skip-pass=local-cse \
    -Oz --flatten --rereloop -Oz -Oz --reorder-functions-by-name --strip-debug --strip-producers --strip-target-features

size=$(gzip --best --stdout <"$file" | wc -c)
echo "$file is $size bytes gzipped."
[ "$size" -lt $most_gzipped_bytes ]

if [ "$argument" = --update ]; then
    committed=crates/project/src/export/playtest/runtime
    gzip --best --no-name <"$file" >$committed/cluefall.wasm.gz
    gzip --best --no-name <sdk/js/cluefall.mjs >$committed/cluefall.mjs.gz
    hash_of_sources >$committed/sources.sha256
fi
