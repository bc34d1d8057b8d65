#!/usr/bin/env bash
# Builds the C library for each processor of a system, into a folder of OUT for each platform. scripts/sdk.sh builds Linux's.
# Usage: scripts/library.sh windows|macos|ios|android OUT    Android needs Linux and ANDROID_NDK_HOME; iOS needs macOS
set -euo pipefail
usage="usage: scripts/library.sh windows|macos|ios|android OUT"
system=${1:?$usage}
mkdir -p "${2:?$usage}"
out=$(cd "$2" && pwd)
cd "$(dirname "$0")/.."
built=${CARGO_TARGET_DIR:-target}

# Usage: build TARGET CRATE_TYPE [RUSTC_FLAG...]
build() {
    rustup target add "$1"
    RUSTFLAGS="${*:3}" cargo rustc --locked -p cluefall-ffi --lib --profile library --target "$1" --crate-type "$2"
}

# Usage: build_android PLATFORM TARGET CLANG_TARGET
build_android() {
    local tools=${ANDROID_NDK_HOME:?must name the Android NDK}/toolchains/llvm/prebuilt/linux-x86_64/bin
    # 21 is the NDK's oldest API level. Google Play requires pages of 16 KB.
    build "$2" cdylib "-Clinker=$tools/${3}21-clang" -Clink-arg=-Wl,-z,max-page-size=16384,-soname,libcluefall_ffi.so
    mkdir -p "$out/$1"
    cp "$built/$2/library/libcluefall_ffi.so" "$out/$1"
    if [ "$(readelf --program-headers --wide "$out/$1/libcluefall_ffi.so" | awk '$1 == "LOAD" { print $NF }' | sort -u)" != 0x4000 ]; then
        echo "The library for $1 is not aligned to pages of 16 KB." >&2
        exit 1
    fi
}

# Joins the targets' libraries into one file. Usage: build_apple PLATFORM CRATE_TYPE FILE TARGET...
build_apple() {
    local target files=()
    for target in "${@:4}"; do
        build "$target" "$2" "-Clink-arg=-Wl,-install_name,@rpath/$3"
        files+=("$built/$target/library/$3")
    done
    mkdir -p "$out/$1"
    lipo -create "${files[@]}" -output "$out/$1/$3"
}

case $system in
windows)
    # With the C runtime inside it, a player needs no Visual C++ redistributable.
    build x86_64-pc-windows-msvc cdylib -Ctarget-feature=+crt-static
    mkdir -p "$out/windows-x86_64"
    cp "$built"/x86_64-pc-windows-msvc/library/cluefall_ffi.dll{,.lib} "$out/windows-x86_64"
    ;;
macos)
    build_apple macos cdylib libcluefall_ffi.dylib {aarch64,x86_64}-apple-darwin
    codesign --force --sign - "$out/macos/libcluefall_ffi.dylib"
    ;;
ios)
    build_apple ios staticlib libcluefall_ffi.a aarch64-apple-ios
    build_apple ios-simulator staticlib libcluefall_ffi.a aarch64-apple-ios-sim x86_64-apple-ios
    ;;
android)
    build_android android-arm64 aarch64-linux-android aarch64-linux-android
    build_android android-armv7 armv7-linux-androideabi armv7a-linux-androideabi
    build_android android-x86_64 x86_64-linux-android x86_64-linux-android
    ;;
*)
    echo "$usage" >&2
    exit 2
    ;;
esac
