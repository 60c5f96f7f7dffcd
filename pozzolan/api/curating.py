"""Adding, checking and exporting sources."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from pozzolan.api.base import Querying
from schemas.errors import PozzolanError

if TYPE_CHECKING:
    import pandas as pd

    from ingest.drafting import Draft
    from pozzolan.checking import Check
    from schemas.family import Family

Corrections = Mapping[str, str | tuple | None]


class Curating(Querying):
    def draft(
        self,
        file: str | Path,
        family: str,
        columns: Corrections | None = None,
        constants: Mapping[str, object] | None = None,
        sheet: str | None = None,
        encoding: str | None = None,
        **about: str | bool | None,
    ) -> Draft:
        """Work out how to read a file, and change nothing.

        `columns` overrules the draft: for a header, a field, `(field, unit)`, `(field, unit, age in days)`,
        or None to leave it out. `about` sets the mapping's credit, licence, url, simulated or decimal.
        """
        from ingest.drafting import Correction, draft_file

        corrections = {
            header: Correction(*given) if isinstance(given, tuple | list) else Correction(given)
            for header, given in (columns or {}).items()
        }
        draft = draft_file(
            Path(file).expanduser(), self.folder.family(family), corrections, constants, sheet, encoding
        )
        draft.top.update({key: value for key, value in about.items() if value})
        return draft

    def add(
        self,
        file: str | Path,
        family: str,
        name: str | None = None,
        columns: Corrections | None = None,
        constants: Mapping[str, object] | None = None,
        sheet: str | None = None,
        encoding: str | None = None,
        **about: str | bool | None,
    ) -> Check:
        """Copy a file into sources/ with a drafted mapping, and check it. The arguments are those of `draft`.

        If it cannot be read until something is settled, it is kept, and the error says what to write.
        """
        return self.add_draft(
            file, self.draft(file, family, columns, constants, sheet, encoding, **about), name
        )

    def add_draft(self, file: str | Path, draft: Draft, name: str | None = None) -> Check:
        from pozzolan.sheets import write_file
        from pozzolan.source_files import copy_in, keep_copy, named_source, safe_name, same_content

        file, sources = Path(file).expanduser(), self.folder.sources
        name = safe_name(name or file.stem)
        if earlier := named_source(sources, name):
            is_same = bool(earlier.files) and same_content(file, earlier.files[0])
            if not (is_same and self.check(name).errors):
                raise PozzolanError(
                    f"There is already a source named {earlier.name}{', from this very file' * is_same}. "
                    f"For a corrected file, use `pozzolan replace {earlier.name} FILE`; for another source, "
                    f"give --name; to draft it afresh, first `pozzolan remove {earlier.name}`."
                )
            name = earlier.name
            keep_copy(earlier)  # this is a second try at a draft that could not be read
        draft.top["file"] = copy_in(file, sources, name).name
        mapping = write_file(sources / f"{name}.yml", draft.text.encode("utf-8"))
        check = self.check(name)
        if problems := draft.questions or check.errors:
            closing = f"{file.name} is kept, but runs leave it out until {mapping} is put right."
            raise PozzolanError("\n".join([*problems, closing]))
        return check

    def check(self, *names: str) -> Check:
        """Read sources (all, if none is named) as a run would, and change nothing."""
        from ingest.sources import list_sources
        from pozzolan.checking import check_sources
        from pozzolan.source_files import find_source

        folder = self.folder
        entries = [find_source(folder.sources, name) for name in names] or list_sources(folder.sources)
        return check_sources(folder, entries)

    def replace(self, name: str, file: str | Path) -> Check:
        """Give a source a corrected file, if its mapping can read it. `restore` brings the old one back."""
        from pozzolan.replacing import replace_file

        return replace_file(self.folder, name, Path(file).expanduser())

    def remove(self, name: str) -> Path:
        """Move a source to the folder returned, under sources/removed/. Its rows go at the next run."""
        from pozzolan.source_files import find_source, take_out

        return take_out(find_source(self.folder.sources, name))

    def restore(self, name: str) -> Path:
        """Undo the last `remove` or `replace` of a source. Returns its mapping."""
        from pozzolan.source_files import put_back

        return put_back(self.folder.sources, name)

    def overrule(
        self, source: str, flag: str, mix: str | None = None, result: float | None = None, reason: str = ""
    ) -> Path:
        """Dismiss a flag, from the next run on: on a whole source, one mix, or one result of a mix."""
        from pozzolan.overruling import add_overrule

        return add_overrule(self, source, flag, mix, result, reason)

    def template(self, family: str, path: str | Path | None = None) -> Path:
        """Write a blank workbook that `add` reads with no edit."""
        return write_template(self.folder.family(family), path)

    def export(
        self, family: str, path: str | Path, sources: Sequence[str] = (), overwrite: bool = False
    ) -> list[Path]:
        """Write a family's rows as .parquet, .csv or .xlsx, with a dictionary and the sources' citations."""
        from pozzolan.export import export_tables
        from pozzolan.sheets import files_for, write_tables

        folder, path = self.folder, Path(path).expanduser()
        tables = export_tables(
            self, folder.family(family), [sources] if isinstance(sources, str) else sources
        )
        for file in (file for file in files_for(list(tables), path) if file.exists()):
            if file.resolve().is_relative_to(folder.sources) or file.resolve() == folder.factors:
                raise PozzolanError(f"{file} is one of the workspace's own files. Export under another name.")
            if not overwrite:
                raise PozzolanError(f"{file} exists. Export under another name, or give --overwrite.")
        return write_tables(tables, path)

    @staticmethod
    def catalog() -> pd.DataFrame:
        """The public sources that `add_from_catalog` can fetch."""
        import pandas as pd

        from ingest.catalogue import entries

        columns = ["name", "family", "description", "licence", "credit", "url"]
        return pd.DataFrame(
            [[getattr(entry, column) for column in columns] for entry in entries()], columns=columns
        )

    def add_from_catalog(
        self, names: str | Sequence[str] | None = None, local_copies: str | Path | None = None
    ) -> list[str]:
        """Add these entries (all, if None), by download or from a folder of copies. Returns their names."""
        from ingest.catalogue import entries, install

        if names is None:
            names = [entry.name for entry in entries()]
        elif isinstance(names, str):
            names = [names]
        copies = None if local_copies is None else Path(local_copies).expanduser()
        return [mapping.stem for mapping in install(names, self.folder.sources, copies)]


def write_template(family: Family, path: str | Path | None) -> Path:
    from ingest.template import template_bytes
    from pozzolan.sheets import write_file

    path = Path(path or f"{family.name}_template.xlsx").expanduser()
    if path.suffix.lower() != ".xlsx":
        raise PozzolanError(f"A template is a workbook. End the name {path.name} in .xlsx.")
    if path.exists():
        raise PozzolanError(f"{path} exists, and may have been filled in. Give another name.")
    return write_file(path, template_bytes(family))
