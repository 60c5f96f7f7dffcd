"""Public sources. We hold mappings, addresses and checksums; never the data."""

import logging
import shutil
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from ingest.limits import LIMITS
from ingest.mapping import load_mapping
from schemas.checksums import file_sha256
from schemas.errors import PozzolanError, did_you_mean

MAPPINGS = Path(__file__).parent / "mappings"
DOWNLOAD_TIMEOUT_SECONDS = 30


@dataclass(frozen=True)
class Download:
    file: str
    url: str
    sha256: str


@dataclass(frozen=True)
class Entry:
    name: str
    family: str
    description: str
    licence: str
    credit: str
    url: str
    mapping: Path
    downloads: tuple[Download, ...]


def entries(catalogue: Path = MAPPINGS) -> list[Entry]:
    lines = (catalogue / "SHA256SUMS").read_text(encoding="utf-8").splitlines()
    checksums = {file: sha256 for sha256, file in map(str.split, lines)}
    found = []
    for path in sorted(catalogue.glob("*.yml")):
        mapping = load_mapping(path)
        downloads = tuple(Download(t.file, t.url, checksums[t.file]) for t in (mapping, *mapping.join))
        about = mapping.model_dump(include={"family", "description", "licence", "credit", "url"})
        found.append(Entry(path.stem, **about, mapping=path, downloads=downloads))
    return found


def install(
    names: Sequence[str], sources_dir: Path, local_copies: Path | None = None, catalogue: Path = MAPPINGS
) -> list[Path]:
    """Add all of these entries or none. Nothing is overwritten, so an edited mapping is kept."""
    known = {entry.name: entry for entry in entries(catalogue)}
    chosen = [_entry(name, known) for name in dict.fromkeys(names)]
    needed = [download for entry in chosen for download in _not_yet_in(sources_dir, entry)]
    copies = None if local_copies is None else _local_copies(Path(local_copies), needed)
    try:
        sources_dir.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".adding-", dir=sources_dir) as folder:
            staging = Path(folder)
            for download in needed:
                if copies is None:
                    _fetch(download, staging)
                else:
                    shutil.copyfile(copies[download.sha256], staging / download.file)
            mappings = [entry.mapping for entry in chosen if not (sources_dir / entry.mapping.name).exists()]
            for mapping in mappings:
                shutil.copyfile(mapping, staging / mapping.name)
            for name in (*(download.file for download in needed), *(mapping.name for mapping in mappings)):
                (staging / name).replace(sources_dir / name)
    except OSError as error:
        raise PozzolanError(
            f"Cannot write to {sources_dir}: {error.strerror}. Check its permissions and the free space."
        ) from None
    return [sources_dir / entry.mapping.name for entry in chosen]


def _entry(name: str, known: dict[str, Entry]) -> Entry:
    if name not in known:
        hint = did_you_mean(name, known, "See `pozzolan catalog list`.")
        raise PozzolanError(f"The catalogue has no entry {name!r}. {hint}")
    return known[name]


def _not_yet_in(sources_dir: Path, entry: Entry) -> list[Download]:
    present = [download for download in entry.downloads if (sources_dir / download.file).exists()]
    taken = [
        download.file for download in present if file_sha256(sources_dir / download.file) != download.sha256
    ]
    mapping = sources_dir / entry.mapping.name
    if mapping.exists() and load_mapping(mapping).file != entry.downloads[0].file:
        taken.append(mapping.name)
    if taken:
        raise PozzolanError(
            f"{sources_dir / taken[0]} is not the catalogue's, and would be overwritten by {entry.name}. "
            "Rename or remove it first."
        )
    return [download for download in entry.downloads if download not in present]


def _local_copies(folder: Path, needed: Sequence[Download]) -> dict[str, Path]:
    """Files under the folder by checksum, whatever they are called."""
    if not folder.is_dir():
        raise PozzolanError(f"{folder} is not a folder. Give --from the folder that holds the copies.")
    wanted, names = {download.sha256 for download in needed}, {download.file for download in needed}
    found: dict[str, Path] = {}
    for path in sorted(folder.rglob("*"), key=lambda path: path.name not in names):  # the likely ones first
        if wanted <= found.keys():
            break
        with suppress(OSError):
            if path.is_file() and path.stat().st_size <= LIMITS["bytes in a file"]:
                found[file_sha256(path)] = path
    if absent := [download for download in needed if download.sha256 not in found]:
        raise PozzolanError(
            f"{folder} has no file with the checksum of {', '.join(download.file for download in absent)}. "
            f"Save an unchanged copy there; {absent[0].file} is at {absent[0].url}"
        )
    return found


def _fetch(download: Download, folder: Path) -> None:
    import pooch
    import requests

    pooch.get_logger().setLevel(logging.WARNING)
    downloader = pooch.HTTPDownloader(timeout=DOWNLOAD_TIMEOUT_SECONDS)
    try:
        pooch.retrieve(
            download.url, f"sha256:{download.sha256}", download.file, folder, downloader=downloader
        )
        return
    except requests.HTTPError as error:
        cause = f"the server answered {getattr(error.response, 'status_code', 'with an error')}"
    except (requests.ConnectionError, requests.Timeout):
        cause = "the server cannot be reached, so you may be offline"
    except requests.RequestException:
        cause = "the download broke off"
    except ValueError:
        cause = "what came has the wrong checksum"
    raise PozzolanError(
        f"Could not download {download.file}: {cause}. Nothing was added. Try again, or put a copy of "
        f"{download.url} in a folder and add `--from FOLDER`."
    )
