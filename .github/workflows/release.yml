# A tag such as v0.1.0 builds an archive for each system, the SDK and the Unity package, and attaches them to a draft release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  archive:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest runner that is not being retired, so that the binary asks for the oldest glibc.
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { os: windows-latest, target: x86_64-pc-windows-msvc, flags: -C target-feature=+crt-static }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-latest, target: x86_64-apple-darwin }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      TARGET: ${{ matrix.target }}
      RUSTFLAGS: ${{ matrix.flags }}
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install stable --profile minimal --target "$TARGET"
      - run: scripts/archive.sh "$TARGET"
      - uses: actions/upload-artifact@v7
        with:
          name: release-${{ matrix.target }}
          path: dist/*
          if-no-files-found: error

  library:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: windows-latest, system: windows }
          - { os: macos-latest, system: macos }
          - { os: macos-latest, system: ios }
          - { os: ubuntu-24.04, system: android }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      SYSTEM: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install stable --profile minimal
      - run: scripts/library.sh "$SYSTEM" dist
      - uses: actions/upload-artifact@v7
        with:
          name: library-${{ matrix.system }}
          path: dist
          if-no-files-found: error

  # Also builds the library for Linux, and the WebAssembly module.
  sdk:
    needs: library
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v8
        with:
          pattern: library-*
          merge-multiple: true
          path: target/libraries
      - run: rustup toolchain install stable --profile minimal
      # scripts/wasm.sh installs its own Rust with rustup, and Binaryen with micromamba.
      - uses: mamba-org/setup-micromamba@v2
      - run: sudo apt-get update && sudo apt-get install -y mono-mcs
      - run: scripts/sdk-archive.sh target/libraries
      - uses: actions/upload-artifact@v7
        with:
          name: release-sdk
          path: dist/*
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: [archive, sdk]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: release-*
          merge-multiple: true
      - run: sha256sum -- *cluefall* > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --title "$GITHUB_REF_NAME" ./*cluefall* SHA256SUMS
