"""Writes the notices for the crates, fonts and icons that a release binary holds.

Usage: python3 scripts/notices.py TARGET OUT [PACKAGE]

TARGET may be `all`. PACKAGE is `cluefall` by default, and `cluefall-ffi` for the SDK.
It reads Cargo's dependency tree for the target and each crate's own licence files.
If any text is missing, it names the crate, writes nothing and exits with 1.
"""

import json
import re
import struct
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

# Words that only the text of that licence has, in lower case.
PHRASES = {
    "0BSD": "for any purpose with or without fee is hereby granted.",
    "Apache-2.0": "terms and conditions for use, reproduction, and distribution",
    "BSD-2-Clause": "redistributions in binary form must reproduce",
    "BSD-3-Clause": "to endorse or promote products derived",
    "BSL-1.0": "boost software license - version 1.0",
    "CC0-1.0": "cc0 1.0 universal",
    "ISC": "with or without fee is hereby granted, provided that",
    "MIT": "permission is hereby granted, free of charge, to any person obtaining",
    "OFL-1.1": "sil open font license version 1.1",
    "Ubuntu-font-1.0": "ubuntu font licence version 1.0",
    "Unicode-3.0": "unicode license v3",
    "Unlicense": "free and unencumbered software released into the public domain",
    "Zlib": "the origin of this software must not be misrepresented",
}

# Some crates are published without their licence. These licences read the same for
# everyone, so another crate's copy serves, from the given words on.
FIRST_WORDS = {
    "Apache-2.0": "Apache License",
    "BSL-1.0": "Boost Software License",
    "ISC": "Permission to use, copy, modify",
    "MIT": "Permission is hereby granted",
}
NEEDS_HOLDER = {"ISC", "MIT"}

# The copyright holders of such crates, by the end of their repository's address.
HOLDERS = {
    "c-cube/batsat": [
        "2003-2006 Niklas Een, Niklas Sorensson (MiniSat)",
        "2007-2010 Niklas Sorensson (MiniSat)",
        "2018 Masaki Hara (RatSat)",
        "2018-2020 Simon Cruanes (BatSat)",
    ],
    "madsmtm/objc2": ["Mads Marquart", "Steven Sheldon"],
    "SSheldon/rust-dispatch": ["Steven Sheldon"],
    "WhySoBad/lucide-icons-rs": [
        "2026 Lucide Icons and Contributors",
        "2013-present Cole Bemis (Feather)",
        "WhySoBad (the crate)",
    ],
}

NOTICE_NAME = re.compile(r"licen[cs]e|copying|copyright|notice", re.IGNORECASE)
FONT_SUFFIXES = {".ttf", ".otf"}
NOT_BUILT = {"tests", "examples", "benches"}


class MissingTextError(Exception):
    """A crate's licence has no text that could be shipped."""


@dataclass
class Crate:
    title: str
    license: str
    repository: str
    texts: list[str]
    font_copyrights: list[str]


def cargo(*arguments: str) -> str:
    command = ["cargo", *arguments, "--locked"]
    return subprocess.check_output(command, cwd=ROOT, encoding="utf-8")


def crates_for(target: str, root: str) -> list[Crate]:
    """The other people's crates that the binary is built from."""
    # Unlike `metadata`, `tree` leaves out what only tests or unused features need.
    selection = [f"--package={root}", f"--target={target}"]
    tree = cargo("tree", "--edges=normal", "--prefix=none", *selection)
    used = {" ".join(line.split()[:2]) for line in tree.splitlines()}
    platform = [] if target == "all" else [f"--filter-platform={target}"]
    metadata = cargo("metadata", "--format-version=1", *platform)
    rust = "https://github.com/rust-lang/rust"
    crates = [Crate("The Rust standard library", "Apache-2.0 OR MIT", rust, [], [])]
    for package in json.loads(metadata)["packages"]:
        title = f"{package['name']} v{package['version']}"
        if title in used and package["source"]:
            texts, fonts = notices_in(Path(package["manifest_path"]).parent)
            repository = package["repository"] or ""
            crates.append(Crate(title, package["license"], repository, texts, fonts))
        used.discard(title)
    if used:
        raise MissingTextError(f"Cargo has no metadata for {sorted(used)}")
    return sorted(crates, key=lambda crate: crate.title)


def notices_in(folder: Path) -> tuple[list[str], list[str]]:
    """A crate's licence and notice files, and the copyright lines of its fonts."""
    files = [
        file
        for file in sorted(folder.rglob("*"))
        if file.is_file() and NOT_BUILT.isdisjoint(file.relative_to(folder).parts)
    ]
    fonts = [file for file in files if file.suffix in FONT_SUFFIXES]
    font_folders = {font.parent for font in fonts}
    texts = [
        file.read_text(encoding="utf-8", errors="replace").strip("\n")
        for file in files
        if (NOTICE_NAME.search(str(file.relative_to(folder))) and file.suffix != ".rs")
        or (file.parent in font_folders and file.suffix == ".txt")
    ]
    return texts, [
        f"{font.name}: {line}" for font in fonts for line in copyright_of(font)
    ]


def copyright_of(font: Path) -> Iterator[str]:
    """The copyright entry of a font's `name` table, if it has one."""
    data = font.read_bytes()
    table = data.index(b"name", 12)
    (start,) = struct.unpack_from(">I", data, table + 8)
    count, strings = struct.unpack_from(">HH", data, start + 2)
    for index in range(count):
        record = struct.unpack_from(">6H", data, start + 6 + 12 * index)
        platform, _, _, name, length, offset = record
        if platform == 3 and name == 0:
            yield data[start + strings + offset :][:length].decode("utf-16-be")
            return


def is_text_of(license: str, text: str) -> bool:
    plain = " ".join(re.findall(r"[^\s*/#>]+", text.lower()))
    # The Boost and font licences begin with the same words as MIT.
    is_other = license == "MIT" and "substantial portions" not in plain
    return license in PHRASES and PHRASES[license] in plain and not is_other


def requirements(expression: str) -> list[list[str]]:
    """The licences of an SPDX expression: all of the lists apply, and any one in each."""
    parts = expression.split(" AND ")
    return [re.split(r" OR |\s*/\s*", part.strip("() ")) for part in parts]


def standard_text(license: str, crate: Crate, crates: list[Crate]) -> str | None:
    """A licence that the crate names and lacks, from another crate's copy."""
    if license not in FIRST_WORDS:
        return None
    holders = HOLDERS.get("/".join(crate.repository.split("/")[-2:]), [])
    if license in NEEDS_HOLDER and not holders:
        return None
    if license == "Apache-2.0":
        return (ROOT / "LICENSE-APACHE").read_text(encoding="utf-8").strip("\n")
    own = (ROOT / "LICENSE-MIT").read_text(encoding="utf-8").strip("\n")
    copies = [
        text for other in crates if other.license == license for text in other.texts
    ]
    for text in [own, *copies]:
        if is_text_of(license, text) and FIRST_WORDS[license] in text:
            heading = "".join(f"Copyright (c) {holder}\n" for holder in holders)
            return f"{heading}\n{text[text.index(FIRST_WORDS[license]) :]}".strip("\n")
    return None


def texts_for(crate: Crate, crates: list[Crate]) -> list[str]:
    texts = list(crate.texts)
    for choices in requirements(crate.license or "no licence"):
        # A font's licence may be MIT too, and does not cover the crate's code.
        shipped = [] if crate.font_copyrights and len(choices) > 1 else crate.texts
        if any(is_text_of(choice, text) for choice in choices for text in shipped):
            continue
        found = (standard_text(choice, crate, crates) for choice in choices)
        text = next((text for text in found if text), None)
        if text is None:
            raise MissingTextError(
                f"{crate.title} ({crate.repository}) has no text for {' or '.join(choices)}:"
                " see PHRASES and HOLDERS in scripts/notices.py"
            )
        texts.append(text)
    return texts


def notices(target: str, crates: list[Crate]) -> str:
    """The list of crates, and then each distinct text once, with the crates it is for."""
    name = "Cluefall" if target == "all" else f"Cluefall for {target}"
    has_fonts = any(crate.font_copyrights for crate in crates)
    parts = "crates, fonts and icons" if has_fonts else "crates"
    lines = [f"{name} is built from these {parts}.", ""]
    users: dict[str, list[str]] = {}
    for crate in crates:
        lines.append(f"{crate.title}, {crate.license}, {crate.repository}".rstrip(", "))
        lines.extend(f"    {line}" for line in crate.font_copyrights)
        for text in texts_for(crate, crates):
            users.setdefault(text, []).append(crate.title)
    for text, titles in users.items():
        lines += [
            "",
            "=" * 80,
            *(f"For {title}" for title in titles),
            "=" * 80,
            "",
            text,
        ]
    return "\n".join(lines) + "\n"


def main() -> None:
    if len(sys.argv) not in (3, 4):
        sys.exit(__doc__)
    target, out = sys.argv[1:3]
    root = sys.argv[3] if len(sys.argv) == 4 else "cluefall"
    try:
        text = notices(target, crates_for(target, root))
        Path(out).write_text(text, encoding="utf-8")
    except MissingTextError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
