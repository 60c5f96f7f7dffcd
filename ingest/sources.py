"""Listing a workspace's sources without reading their tables."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

from ingest.limits import check_limit
from ingest.mapping_file import MappingFile, file_inside
from schemas.checksums import file_sha256
from schemas.errors import PozzolanError


@dataclass(frozen=True)
class SourceEntry:
    name: str
    path: Path
    family: str | None
    error: str | None
    fingerprint: str  # changes with the mapping and with any file that it names
    files: tuple[Path, ...] = ()


def list_sources(sources_dir: Path) -> list[SourceEntry]:
    return [source_entry(path) for path in mapping_paths(sources_dir).values()]


def mapping_paths(sources_dir: Path) -> dict[str, Path]:
    """By the source's name. One that ends in .yaml is listed too, to be refused and not passed over."""
    paths = (*sorted(sources_dir.glob("[!.]*.yml")), *sorted(sources_dir.glob("[!.]*.yaml")))
    return {path.name.removesuffix(".yml"): path for path in paths}


def source_entry(path: Path) -> SourceEntry:
    if path.suffix == ".yaml":
        return SourceEntry(path.name, path, None, f"Rename {path.name} to end in .yml.", "")
    family, error, files, hashed = None, None, [], []
    try:
        mapping = MappingFile.read(path)
        hashed.append(mapping.text)
        content = mapping.content()
        if not isinstance(content.get("family"), str) or not content["family"]:
            raise PozzolanError(
                f"{path.name} needs a line that names its family, such as `family: concrete`."
            )
        family = content["family"]
        joins = content.get("join", [])
        for table in (content, *(joins if isinstance(joins, list) else [joins])):
            if isinstance(table, dict) and isinstance(table.get("file"), str):
                files.append(file_inside(path.parent, table["file"]))
                check_limit(files[-1].name, "bytes in a file", files[-1].stat().st_size)
                hashed.append(file_sha256(files[-1]))
    except (PozzolanError, OSError) as problem:
        error = str(problem)
    fingerprint = hashlib.sha256(repr([hashed, error]).encode()).hexdigest()
    return SourceEntry(path.stem, path, family, error, fingerprint, tuple(dict.fromkeys(files)))
