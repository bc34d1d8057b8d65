#!/usr/bin/env bash
# Builds what a game needs to embed the runtime, each with an example: OUT/c, OUT/csharp, OUT/unity and OUT/js.
# Usage: scripts/sdk.sh OUT [PROFILE]    the profile `dev` gives a slower library, sooner
set -euo pipefail
out=$(realpath -m "${1:?usage: scripts/sdk.sh OUT [PROFILE]}")
profile=${2:-library}
cd "$(dirname "$0")/.."
source scripts/tools.sh

built=$target/${profile/#dev/debug}
case $(uname) in
Darwin) shared=libcluefall_ffi.dylib ;;
*) shared=libcluefall_ffi.so ;;
esac

build_c() {
    cargo rustc --locked -p cluefall-ffi --lib --crate-type cdylib,staticlib --profile "$profile"
    mkdir -p "$out/c"
    cp crates/ffi/include/cluefall.h sdk/c/*.c "$built/$shared" "$built/libcluefall_ffi.a" "$out/c"
    cc -std=c99 -O2 -Wall -Wextra -Werror -o "$out/c/play" "$out/c/play.c" "$out/c/libcluefall_ffi.a" -lm -lpthread -ldl
}

build_js() {
    mkdir -p "$out/js"
    scripts/wasm.sh "$out/js/cluefall.wasm"
    cp sdk/js/{cluefall.mjs,cluefall.d.mts,package.json,play.mjs,game.html} "$out/js"
}

build_c
build_js
cp LICENSE-* "$out"
