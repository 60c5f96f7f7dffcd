"""Messages are worded for the command line. In the app, a remedy should name the control that does it."""

import re

CONTROLS = {
    "pozzolan run": "Run the pipeline",
    "pozzolan suggest": "Next mixes to test",
    "pozzolan template": "Blank template",
    "pozzolan replace": "Replace its file",
    "pozzolan remove": "Remove it",
    "constants:": "Constants",
    "--name": "Name of the source",
    "--sheet": "Sheet of the workbook",
    "--encoding": "Encoding",
    "--lab": "Lab or study",
    "--require": "More limits",
    "--bound": "More limits",
    "--fix": "Set at one value",
    "--preset": "Preset",
    "--price": "Prices and carbon factors",
    "--carbon": "Prices and carbon factors",
    "--explore": "Go beyond the tested ranges",
}
REMEDY = re.compile(r"`(pozzolan \w+|constants:|--\w+)[^`]*`|(?<![\w-])(--\w+)")
ABOUT_MAPPINGS = (
    "Keys in backquotes go in the source's mapping: its .yml file in the workspace's sources folder."
)


def for_the_app(message: str) -> str:
    def control(remedy: re.Match[str]) -> str:
        name = remedy[1] or remedy[2]
        return f"“{CONTROLS[name]}”" if name in CONTROLS else remedy[0]

    return REMEDY.sub(control, message)
