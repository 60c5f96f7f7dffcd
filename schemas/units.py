"""Units as data. dbt converts records with this table; forms and sheets display with it."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

from schemas.errors import PozzolanError

POUND_KG = 0.45359237
INCH_MM = 25.4
CUBIC_YARD_M3 = 0.9144**3
GALLON_L = 231 * INCH_MM**3 / 1e6
FLUID_OUNCE_L = GALLON_L / 128
POUND_FORCE_N = POUND_KG * 9.80665
PSI_MPA = POUND_FORCE_N / INCH_MM**2


@dataclass(frozen=True)
class Unit:
    """A value in this unit is `value * scale + offset` in the first unit of its quantity."""

    name: str
    quantity: str
    scale: float = 1.0
    offset: float = 0.0
    spellings: tuple[str, ...] = ()


UNITS = {
    unit.name: unit
    for unit in (
        Unit("MPa", "stress", spellings=("N/mm2", "megapascal", "megapascals", "MN/m2", "МПа")),
        Unit("GPa", "stress", 1e3, spellings=("kN/mm2", "ГПа")),
        Unit("kPa", "stress", 1e-3, spellings=("kN/m2",)),
        Unit("psi", "stress", PSI_MPA, spellings=("lb/in2", "lbf/in2", "lbs/in2")),
        Unit("ksi", "stress", PSI_MPA * 1e3),
        Unit("Msi", "stress", PSI_MPA * 1e6, spellings=("Mpsi",)),
        Unit("kgf/cm²", "stress", 0.0980665, spellings=("kg/cm2",)),
        Unit(
            "kg/m³",
            "density",
            spellings=("g/L", "kg m-3", "kg/cum", "kg/cu.m", "kg/cubic metre", "kg/cubic meter", "кг/м3"),
        ),
        Unit("g/cm³", "density", 1e3, spellings=("t/m3", "kg/L", "g/mL", "g/cc", "kg/dm3")),
        Unit(
            "lb/yd³",
            "density",
            POUND_KG / CUBIC_YARD_M3,
            spellings=(
                "pcy",
                "lb/cy",
                "lbs/cy",
                "lbs/yd3",
                "lb/yd",
                "lbs/yd",
                "lb/cu.yd",
                "lbs/cu.yd",
                "lb/cubic yard",
                "lbs/cubic yard",
                "pounds/cubic yard",
            ),
        ),
        Unit("lb/ft³", "density", 27 * POUND_KG / CUBIC_YARD_M3, spellings=("pcf", "lbs/ft3", "lb/cf")),
        # Volumes, at the density of water.
        Unit(
            "L/m³",
            "density",
            spellings=(
                "litres/m3",
                "liters/m3",
                "lit/m3",
                "lt/m3",
                "ltr/m3",
                "ltr/cum",
                "lit/cum",
                "L/cum",
                "л/м3",
            ),
        ),
        Unit("mL/m³", "density", 1e-3),
        Unit("gal/yd³", "density", GALLON_L / CUBIC_YARD_M3, spellings=("gal/cy", "gal/yd", "gallons/yd3")),
        Unit(
            "fl oz/yd³",
            "density",
            FLUID_OUNCE_L / CUBIC_YARD_M3,
            spellings=("oz/yd3", "oz/cy", "fl oz/cy", "oz/yd"),
        ),
        Unit("°C", "temperature", spellings=("C", "degC", "oC", "Celsius", "degrees C", "degrees Celsius")),
        Unit(
            "°F",
            "temperature",
            5 / 9,
            -32 * 5 / 9,
            spellings=("F", "degF", "oF", "Fahrenheit", "degrees F", "degrees Fahrenheit"),
        ),
        Unit("K", "temperature", 1.0, -273.15, spellings=("kelvin",)),
        Unit(
            "days",
            "time",
            spellings=(
                "d",
                "day",
                "Tage",
                "jours",
                "dias",
                "giorni",
                "dni",
                "gün",
                "gun",
                "hari",
                "сут",
                "суток",
                "天",
                "日",
                "일",
            ),
        ),
        Unit(
            "hours",
            "time",
            1 / 24,
            spellings=("h", "hr", "hrs", "hour", "Stunden", "heures", "horas", "ч", "小时"),
        ),
        Unit("minutes", "time", 1 / 1440, spellings=("min", "mins")),
        Unit("weeks", "time", 7.0, spellings=("wk", "wks", "week")),
        Unit("months", "time", 365.25 / 12, spellings=("month",)),
        Unit("years", "time", 365.25, spellings=("yr", "yrs", "year")),
        Unit("mm", "length", spellings=("мм",)),
        Unit("µm", "length", 1e-3, spellings=("um", "micron", "microns", "мкм")),
        Unit("cm", "length", 10.0, spellings=("см",)),
        Unit("in", "length", INCH_MM, spellings=("inch", "inches", "pulg")),
        Unit("%", "share", spellings=("pct", "percent", "percentage", "wt%", "Vol.-%", "мас.%")),
        Unit("fraction", "share", 100.0, spellings=("frac",)),
        # Doses, at the density of water.
        Unit("fl oz/cwt", "share", FLUID_OUNCE_L / POUND_KG, spellings=("oz/cwt",)),
        Unit("mL/100 kg", "share", 1e-3),
        Unit("kN", "force"),
        Unit("N", "force", 1e-3),
        Unit("lbf", "force", POUND_FORCE_N * 1e-3, spellings=("lb", "lbs")),
        Unit("kip", "force", POUND_FORCE_N, spellings=("kips",)),
        Unit("mol/L", "molarity", spellings=("M", "molar", "mol/dm3")),
        Unit("m²/kg", "specific surface"),
        Unit("cm²/g", "specific surface", 0.1),
        Unit("m²/g", "specific surface", 1e3),
    )
}

US_UNITS = {"MPa": "psi", "GPa": "ksi", "kg/m³": "lb/yd³", "°C": "°F", "mm": "in", "kN": "lbf"}

US_CUSTOMARY = (
    "psi",
    "ksi",
    "Msi",
    "lb/yd³",
    "lb/ft³",
    "gal/yd³",
    "fl oz/yd³",
    "fl oz/cwt",
    "°F",
    "in",
    "lbf",
    "kip",
)

# These measure a liquid by volume, so they are exact for water alone.
BY_VOLUME = ("L/m³", "mL/m³", "gal/yd³", "fl oz/yd³", "fl oz/cwt", "mL/100 kg")


def _squashed(text: str) -> str:
    plain = unicodedata.normalize("NFKC", text).casefold().replace("μ", "u").replace("°", "deg")
    return re.sub(r"\bper\b|[^\w%]|_", "", plain)


_SPELLED = {_squashed(text): unit for unit in UNITS.values() for text in (unit.name, *unit.spellings)}


@lru_cache(maxsize=20_000)
def find_unit(text: str) -> Unit | None:
    """The unit that this text spells, whatever its case and punctuation."""
    return _SPELLED.get(_squashed(text))


def conversion(given: str, wanted: str) -> tuple[float, float]:
    """The scale and offset that take a value from one unit to another."""
    if given == wanted:
        return 1.0, 0.0
    source, target = UNITS.get(given), UNITS.get(wanted)
    if source is None or target is None or source.quantity != target.quantity:
        raise PozzolanError(f"Cannot convert {given or 'a pure number'} to {wanted or 'a pure number'}.")
    return source.scale / target.scale, (source.offset - target.offset) / target.scale
