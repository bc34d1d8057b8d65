# shellcheck shell=bash
# What .ci/run and .ci/full share. Tools from pip and conda-forge are installed under the build folder.

source scripts/tools.sh

# Runs a command, and prints the seconds that it took.
step() {
    local began=$SECONDS
    printf '\n== %s\n' "$*"
    "$@"
    printf '== %d s: %s\n' $((SECONDS - began)) "$*"
}

# `npm run declarations` renews the committed file.
declarations_are_current() {
    npm run declarations -- --outDir "$target/declarations"
    diff --unified sdk/js/cluefall.d.mts "$target/declarations/cluefall.d.mts"
}

install_tools() {
    cargo fmt --version >/dev/null 2>&1 || rustup component add rustfmt
    cargo clippy --version >/dev/null 2>&1 || rustup component add clippy
    command -v python3 >/dev/null || install_debian_package python3
    command -v shellcheck >/dev/null || install_debian_package shellcheck
    command -v valgrind >/dev/null || install_debian_package valgrind
    command -v mcs >/dev/null || install_debian_package mono-mcs
    command -v chromium >/dev/null || install_debian_package chromium
    if ! command -v npm >/dev/null; then
        PATH=$(conda_folder nodejs)/bin:$PATH
    fi
    if ! command -v actionlint >/dev/null; then
        PATH=$PATH:$(conda_folder actionlint)/bin
    fi
    if [ ! -x "$target/python-tools/bin/pip" ]; then
        python3 -c 'import ensurepip' 2>/dev/null || install_debian_package python3-venv
        python3 -m venv "$target/python-tools"
    fi
    PATH=$target/python-tools/bin:$PATH
    pip install --quiet --disable-pip-version-check \
        ruff==0.17.8 mypy==2.5.0 jsonschema==4.26.0 types-jsonschema==4.26.0.20261006
}
