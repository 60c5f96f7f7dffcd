"""Putting sources into sources/ and taking them out. Nothing here overwrites or deletes a user's file."""

import filecmp
import re
import shutil
import unicodedata
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from ingest.sources import SourceEntry, list_sources, mapping_paths, source_entry
from pozzolan.sheets import write_file
from schemas.errors import PozzolanError, did_you_mean

REMOVED = "removed"
LONGEST_NAME = 60
# Windows keeps the device names for itself, and sources/overrules.csv is not a source.
RESERVED = re.compile(r"con|prn|aux|nul|com\d|lpt\d|overrules", re.IGNORECASE)


def safe_name(text: str) -> str:
    """A name that is a plain file name on every system."""
    name = re.sub(r"[^\w-]+", "_", unicodedata.normalize("NFKC", text))[:LONGEST_NAME].strip("_-") or "source"
    return f"{name}_data" if RESERVED.fullmatch(name) else name


def named_source(sources: Path, name: str) -> SourceEntry | None:
    """Case is ignored, as it is by the disks of Windows and macOS."""
    wanted = name.removesuffix(".yml").casefold()
    paths = (path for known, path in mapping_paths(sources).items() if known.casefold() == wanted)
    return next(map(source_entry, paths), None)


def find_source(sources: Path, name: str) -> SourceEntry:
    if entry := named_source(sources, name):
        return entry
    hint = did_you_mean(name, mapping_paths(sources), "`pozzolan check` lists them.")
    raise PozzolanError(f"There is no source named {name!r}. {hint}")


def same_content(first: Path, second: Path) -> bool:
    return second.is_file() and filecmp.cmp(first, second, shallow=False)


def copy_in(file: Path, sources: Path, name: str) -> Path:
    """The file's copy in sources/, under a name that nothing else has."""
    if file.resolve().parent == sources.resolve():
        return sources / file.resolve().name
    suffix = file.suffix.lower() if re.fullmatch(r"\.(?!yml)[a-z]{2,8}", file.suffix.lower()) else ".txt"
    names = (sources / f"{stem}{suffix}" for stem in _numbered(name))
    copy = next(
        path for path in names if not (path.exists() or path.is_symlink()) or same_content(file, path)
    )
    return copy if copy.exists() else write_file(copy, file.read_bytes())


def keep_copy(entry: SourceEntry) -> Path:
    """Copy a source, as it is now, to a new folder under sources/removed/."""
    sources = entry.path.parent
    shelf = sources / REMOVED / entry.name
    kept = shelf / str(max(_versions(shelf), default=0) + 1)
    for file in (*entry.files, entry.path):  # the mapping goes last, and marks the copy as whole
        copy = kept / file.relative_to(sources)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(file, copy)
    return kept


def drop_unused(files: tuple[Path, ...], sources: Path) -> None:
    """Delete files of which `keep_copy` has a copy, unless another source still reads them."""
    used = {file for entry in list_sources(sources) for file in entry.files}
    for file in set(files) - used:
        file.unlink()


def take_out(entry: SourceEntry) -> Path:
    kept = keep_copy(entry)
    entry.path.unlink()
    drop_unused(entry.files, entry.path.parent)
    return kept


def put_back(sources: Path, name: str) -> Path:
    """Bring back the latest copy of a source. One that now has its name is taken out in its turn."""
    shelves = {path.name.casefold(): path for path in (sources / REMOVED).glob("*") if _versions(path)}
    if not (shelf := shelves.get(name.casefold())):
        there = ", ".join(sorted(path.name for path in shelves.values())) or "nothing"
        raise PozzolanError(f"No source named {name!r} was removed. sources/{REMOVED}/ holds {there}.")
    kept = shelf / str(max(_versions(shelf)))
    current = named_source(sources, name)
    moves = {file: sources / file.relative_to(kept) for file in kept.rglob("*") if file.is_file()}
    others = {file for entry in list_sources(sources) if entry != current for file in entry.files}
    own = {current.path, *current.files} - others if current else set()
    for file, place in moves.items():
        if place.exists() and place not in own and not same_content(file, place):
            raise PozzolanError(f"{place} is in the way. Rename it, and restore again.")
    if current:
        take_out(current)
    for file, place in sorted(moves.items(), key=lambda move: move[0].suffix == ".yml"):
        place.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(file, place)
    shutil.rmtree(kept)
    return sources / f"{shelf.name}.yml"


def _versions(shelf: Path) -> list[int]:
    return [int(path.parent.name) for path in shelf.glob("*/*.yml") if path.parent.name.isdecimal()]


def _numbered(name: str) -> Iterator[str]:
    yield name
    yield from (f"{name}_{number}" for number in count(2))
