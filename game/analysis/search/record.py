"""The file in which a search keeps its results, so that it can carry on from there.

It is the JSON that the command prints, with a format, a version and a check on the numbers.
"""

import json
import zlib
from pathlib import Path
from typing import Any

from game.analysis.search.results import Haul, Lifespan, Results
from game.analysis.search.soups import parse_symmetry
from game.formats.disk import reason_for, replacing
from game.formats.loader import naming
from game.model.messages import PatternError, Text
from game.model.rules.rule import Rule

_FORMAT, _VERSION = "lifepad search", 1
_LARGEST = 1 << 28


def write(results: Results, path: Path) -> None:
    content = {"format": _FORMAT, "version": _VERSION, **results.fields()}
    text = json.dumps(content | {"check": _check(content)}, indent=1)
    with replacing(path) as file:
        file.write(f"{text}\n".encode())


def read(path: Path) -> Results:
    with naming(str(path)):
        try:
            with path.open("rb") as file:
                return _results(json.loads(file.read(_LARGEST)))
        except OSError as error:
            raise PatternError(reason_for(error)) from error
        except PatternError:
            raise
        except (ValueError, LookupError, TypeError, RecursionError):
            raise _damaged() from None


def _results(content: Any) -> Results:
    if content["format"] != _FORMAT:
        raise _damaged()
    if content["version"] > _VERSION:
        raise PatternError(Text("a newer Lifepad wrote these results"))
    if content["check"] != _check(content):
        raise _damaged()
    return Results(
        content["seed"],
        Rule.parse(content["rule"]),
        parse_symmetry(content["symmetry"]),
        content["soups"],
        {row["apgcode"]: Haul(row["count"], row["soup"]) for row in content["objects"]},
        tuple(Lifespan(row["soup"], row["generations"]) for row in content["longest_lived"]),
    )


def _check(content: Any) -> int:
    """Of all that is read back. Names are not: they come from the apgcodes."""
    facts = [
        [content[name] for name in ("seed", "rule", "symmetry", "soups")],
        [[row["apgcode"], row["count"], row["soup"]] for row in content["objects"]],
        [[row["soup"], row["generations"]] for row in content["longest_lived"]],
    ]
    return zlib.crc32(json.dumps(facts).encode())


def _damaged() -> PatternError:
    return PatternError(Text("this is not the results of a search, or it is damaged"))
