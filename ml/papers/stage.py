"""The pipeline's stage: diagnostics at every effort, and the whole protocol at `paper`."""

from collections.abc import Callable
from pathlib import Path

from ml.papers.diagnostics import diagnostics
from ml.papers.protocol import Screening, load_protocol
from ml.papers.samples import protocol_samples
from ml.results import Dataset, Effort, NotEnoughData, Results

MIN_ROWS = 5


def study(
    dataset: Dataset,
    target: str,
    effort: Effort,
    seed: int,
    protocol_file: Path | None,
    checkpoints: Path,
    progress: Callable[[str], None],
) -> Results:
    protocol = load_protocol(dataset.family.name, protocol_file)
    if effort != "paper":
        protocol = protocol.model_copy(update={"keep_interpolated": False})
    samples = protocol_samples(dataset, target, protocol)
    if len(samples) < MIN_ROWS:
        raise NotEnoughData(f"diagnostics need {MIN_ROWS} rows with {target}, and there are {len(samples)}")
    tables = diagnostics(samples, target, protocol.screening or Screening())
    found = Results()
    if effort == "paper":
        from ml.papers.running import run_protocol  # slow to import, and other efforts need none of it

        progress(f"{dataset.family.name}: running the protocol for {target}")
        try:
            found = run_protocol(samples, target, protocol, seed, checkpoints / dataset.family.name, progress)
        except NotEnoughData as reason:
            found = Results(notes=[f"The protocol was skipped: {reason}."])
    # Screening is advice, unless a protocol that screens was run.
    tables["screening"]["applied"] = bool(found.tables) and protocol.screening is not None
    return Results(tables | found.tables, found.notes)
