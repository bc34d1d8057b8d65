"""Checks an archive and a JSON export with none of Cluefall's code.

Usage: validate.py ARCHIVE.zip PACK.json. It prints how many documents it validated.
"""

import hashlib
import json
import sys
import zipfile
from pathlib import Path
from typing import Any

from jsonschema import Draft202012Validator


def main(archive_path: str, export_path: str) -> None:
    archive = zipfile.ZipFile(archive_path)
    validated: list[str] = []

    def validate(kind: str, text: bytes) -> Any:
        (name,) = (
            name for name in archive.namelist() if name.startswith(f"schema/{kind}-")
        )
        schema = json.loads(archive.read(name))
        Draft202012Validator.check_schema(schema)
        validator, document = Draft202012Validator(schema), json.loads(text)
        validator.validate(document)
        assert not validator.is_valid({**document, "format": 3})
        assert not validator.is_valid({**document, "kind": None})
        validated.append(kind)
        return document

    files = validate("manifest", archive.read("manifest.json"))["files"]
    assert ["manifest.json", *(file["path"] for file in files)] == archive.namelist()
    for file in files:
        data = archive.read(file["path"])
        assert len(data) == file["size"]
        assert hashlib.sha256(data).hexdigest() == file["sha256"]

    entries = validate("pack", archive.read("pack.json"))["entries"]
    levels = [validate("level", archive.read(entry["file"])) for entry in entries]
    whole = validate("pack", Path(export_path).read_bytes())
    for level in whole["levels"]:
        if number := level.pop("shared_definitions", 0):
            level["definitions"] = whole["definitions"][number - 1]
    assert levels == whole["levels"]
    for entry in entries:
        assert archive.read(entry["thumbnail"]).startswith(b"\x89PNG")
    print(len(validated))


if __name__ == "__main__":
    main(*sys.argv[1:])
