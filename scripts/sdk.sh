#!/usr/bin/env bash
# Builds what a game needs to embed the runtime, each with an example: OUT/c, OUT/csharp, OUT/unity and OUT/js.
# Usage: scripts/sdk.sh OUT [PROFILE]    `dev` is quicker: it gives a slow library, and the committed WebAssembly module
set -euo pipefail
mkdir -p "${1:?usage: scripts/sdk.sh OUT [PROFILE]}"
out=$(cd "$1" && pwd)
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

build_csharp() {
    if ! command -v mcs >/dev/null && ! { command -v apt-get >/dev/null && install_debian_package mono-mcs; }; then
        echo "The C# example needs mcs, which is Mono's compiler. Debian and Ubuntu have it in mono-mcs." >&2
        exit 1
    fi
    mkdir -p "$out/csharp"
    cp sdk/csharp/Play.cs "$out/c/$shared" "$out/csharp"
    mcs -warnaserror -optimize -unsafe -target:library -out:"$out/csharp/Cluefall.Runtime.dll" sdk/unity/Runtime/Core/*.cs
    mcs -warnaserror -reference:"$out/csharp/Cluefall.Runtime.dll" -out:"$out/csharp/play.exe" sdk/csharp/Play.cs
}

build_unity() {
    case $(uname) in
    Darwin) scripts/unity.sh "$out/unity" "macos=$out/c" ;;
    *) scripts/unity.sh "$out/unity" "linux-$(uname -m)=$out/c" ;;
    esac
}

build_js() {
    mkdir -p "$out/js"
    if [ "$profile" = dev ]; then
        gzip --decompress <crates/project/src/export/playtest/runtime/cluefall.wasm.gz >"$out/js/cluefall.wasm"
    else
        scripts/wasm.sh "$out/js/cluefall.wasm"
    fi
    cp sdk/js/{cluefall.mjs,cluefall.d.mts,package.json,play.mjs,game.html} "$out/js"
}

build_c
build_csharp
build_unity
build_js
cp LICENSE-* "$out"
