#!/usr/bin/env bash
# Assembles the Unity package in OUT, which it replaces, with the native library of each PLATFORM from its FOLDER.
# Usage: scripts/unity.sh OUT [PLATFORM=FOLDER...]    platforms have the names that scripts/library.sh gives its folders
# NOTICES may name a file of third-party notices to add.
set -euo pipefail
out=${1:?usage: scripts/unity.sh OUT [PLATFORM=FOLDER...]}
shift
root=$(dirname "$0")/..

# A GUID comes from the path alone, so that a project's references outlast an upgrade.
start_meta() {
    printf 'fileFormatVersion: 2\nguid: %s\n' "$(printf 'dev.cluefall.runtime/%s' "$1" | shasum | cut -c1-32)"
}

# Usage: platform_entry NAME ENABLED [SETTING...]
platform_entry() {
    printf '  - first:\n      %s\n    second:\n      enabled: %s\n' "$1" "$2"
    if [ $# -eq 2 ]; then
        echo '      settings: {}'
    else
        echo '      settings:'
        printf '        %s\n' "${@:3}"
    fi
}

# Usage: add_plugin PLATFORM FILE PLAYER CPU [EDITOR_OS]
add_plugin() {
    local path
    path=Plugins/$1/$(basename "$2")
    mkdir -p "$out/Plugins/$1"
    cp "$2" "$out/$path"
    {
        start_meta "$path"
        printf 'PluginImporter:\n  serializedVersion: 2\n  isPreloaded: 0\n  isOverridable: 0\n  platformData:\n'
        platform_entry 'Any: ' 0
        if [ $# -eq 5 ]; then
            platform_entry 'Editor: Editor' 1 "CPU: $4" 'DefaultValueInitialized: true' "OS: $5"
        else
            platform_entry 'Editor: Editor' 0 'DefaultValueInitialized: true'
        fi
        platform_entry "$3" 1 "CPU: $4"
    } >"$out/$path.meta"
}

importer_of() {
    case $1 in
    *.cs) echo MonoImporter ;;
    *.asmdef) echo AssemblyDefinitionImporter ;;
    package.json) echo PackageManifestImporter ;;
    *.txt) echo TextScriptImporter ;;
    *) echo DefaultImporter ;;
    esac
}

if [ -e "$out" ] && [ -n "$(ls -A "$out")" ] && ! grep -qs '"dev.cluefall.runtime"' "$out/package.json"; then
    echo "$out has other files than the Unity package: name another folder" >&2
    exit 2
fi
rm -rf "$out"
mkdir -p "$out"
cp -R "$root"/sdk/unity/. "$root"/LICENSE-* "$out"
cp "$root/assets/unity/CluefallPack.cs" "$out/Runtime"
[ -z "${NOTICES:-}" ] || cp "$NOTICES" "$out"

for library; do
    platform=${library%%=*}
    folder=${library#*=}
    case $platform in
    linux-x86_64) add_plugin "$platform" "$folder/libcluefall_ffi.so" 'Standalone: Linux64' x86_64 Linux ;;
    windows-x86_64) add_plugin "$platform" "$folder/cluefall_ffi.dll" 'Standalone: Win64' x86_64 Windows ;;
    macos) add_plugin "$platform" "$folder/libcluefall_ffi.dylib" 'Standalone: OSXUniversal' AnyCPU OSX ;;
    android-arm64) add_plugin "$platform" "$folder/libcluefall_ffi.so" 'Android: Android' ARM64 ;;
    android-armv7) add_plugin "$platform" "$folder/libcluefall_ffi.so" 'Android: Android' ARMv7 ;;
    android-x86_64) add_plugin "$platform" "$folder/libcluefall_ffi.so" 'Android: Android' X86_64 ;;
    ios) add_plugin "$platform" "$folder/libcluefall_ffi.a" 'iPhone: iOS' AnyCPU ;;
    # Unity would link this beside the device's library. It passes over a folder that ends in ~.
    ios-simulator) cp -R "$folder" "$out/Simulator~" ;;
    *) echo "The Unity package has no plugin for $platform." >&2 ;;
    esac
done

# Unity ignores any file of an installed package that has no .meta, and cannot write one there.
cd "$out"
find . -mindepth 1 ! -name '*.meta' ! -name '*~' ! -path './Simulator~/*' | cut -c3- | while read -r path; do
    [ ! -e "$path.meta" ] || continue
    {
        start_meta "$path"
        [ ! -d "$path" ] || echo 'folderAsset: yes'
        printf '%s:\n  externalObjects: {}\n' "$(importer_of "$path")"
    } >"$path.meta"
done
