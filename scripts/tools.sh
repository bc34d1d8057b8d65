# shellcheck shell=bash
# Installs the tools that the scripts and the checks lack. Those from conda-forge go under the build folder.

target=$(mkdir -p "${CARGO_TARGET_DIR:-target}" && cd "${CARGO_TARGET_DIR:-target}" && pwd)

install_debian_package() {
    apt-get update -qq
    apt-get install -y -qq "$1"
}

# Installs packages from conda-forge into a folder of their own, and prints that folder.
conda_folder() {
    local folder=$target/conda/${1//[^a-zA-Z0-9.]/-}
    [ -d "$folder/conda-meta" ] || micromamba create -y -q -p "$folder" -c conda-forge "$@" >&2
    echo "$folder"
}
