#!/usr/bin/env bash
# Builds the SDK's archive and the Unity package's tarball in dist/, on Linux.
# Usage: scripts/sdk-archive.sh LIBRARIES    the folder where scripts/library.sh put the other systems' libraries
set -euo pipefail
libraries=$(realpath -e "${1:?usage: scripts/sdk-archive.sh LIBRARIES}")
cd "$(dirname "$0")/.."

version=$(cargo pkgid | sed 's/.*[#@]//')
name=cluefall-sdk-$version
sdk=dist/$name
notices=$sdk/THIRD-PARTY-NOTICES.txt
rm -rf "$sdk"
mkdir -p "$sdk"

# First, so that a missing licence text stops the script before the long build.
python3 scripts/notices.py all "$notices" cluefall-ffi
scripts/sdk.sh "$sdk"

plugins=("linux-$(uname -m)=$sdk/c")
shopt -s nullglob
for folder in "$libraries"/*; do
    cp -R "$folder" "$sdk/c"
    plugins+=("$(basename "$folder")=$folder")
done
NOTICES=$notices scripts/unity.sh "$sdk/unity" "${plugins[@]}"

tar -C dist -czf "$sdk.tar.gz" "$name"
# Unity's Package Manager looks for a folder called `package`.
tar -C "$sdk" -czf "dist/dev.cluefall.runtime-$version.tgz" --transform 's/^unity/package/' unity
rm -r "$sdk"
ls "$sdk.tar.gz" "dist/dev.cluefall.runtime-$version.tgz"
