"""A ruleset's files, parsed and merged into one piece of data, which still knows where each thing was written."""

import re
from functools import cached_property
from itertools import islice

from msgspec.structs import replace

from tracker.base import files, limits
from tracker.base.errors import quoted, suggestion
from tracker.library import merging, migrations
from tracker.library.layers import Layer, Layers
from tracker.library.plain_data import Data
from tracker.rules.schema import FORMAT
from tracker.rules.shape import TOO_MANY_PARTS, Problem, parent_of
from tracker.rules.toml_file import Faulty, parse_toml
from tracker.rules.toml_places import Places

LINKS = ("extends", "include", "without")
_NOT_IN_A_PART = (*LINKS, "format", "made_from_format", "bundled_as")
_OPENS_A_TABLE = re.compile(r"""^\[|\{ *+[\w"'-]++ *+=(?!=)""", re.MULTILINE)


class File:
    """One parsed file. `source` is what messages call it, and `part` its name if another file includes it."""

    def __init__(self, text: str, source: object, part: str = "") -> None:
        # Parsing megabytes takes seconds. A part often holds a table that is none, so only twice the limit is sure.
        excess = next(islice(_OPENS_A_TABLE.finditer(text), 2 * limits.RULESET_PARTS, None), None)
        if excess:
            raise Faulty(source, [Problem("", TOO_MANY_PARTS, text.count("\n", 0, excess.start()) + 1)])
        self.text = text
        self.source = source
        self.part = part
        self.data = parse_toml(text, source)

    @cached_property
    def places(self) -> Places:
        return Places(self.text)

    def fault(self, place: str, text: str) -> Faulty:
        return Faulty(self.source, [Problem(place, text)], self.text)

    def claim_to(self, place: str) -> tuple[bool, int]:
        """Whether this file settles what is at the place, and otherwise how near to the place it comes."""
        keys, _ = merging.keys_towards(place, self.data)
        value = self.data
        for depth, key in enumerate(keys, 1):
            value = value[key]
            if merging.stands_whole(keys[:depth], value):
                return True, 0
        return False, len(keys)


class Document:
    """`data` is in today's format. `written_in` is the oldest format among its files, whose check it must pass."""

    def __init__(self, main: File, parts: list[File], base: "Document | None" = None) -> None:
        self.main = main
        self.own_files = [main, *reversed(parts)]  # each wins over those after it
        self.files: list[File] = list(self.own_files)
        self.warnings: list[Problem] = []
        self.written_in = _written_in(main)
        own = main.data
        for part in parts:
            for key in _NOT_IN_A_PART:
                if key in part.data:
                    raise part.fault(key, f"An included file cannot say this. Move it to {main.source}.")
            own = merging.merged(own, part.data)
        if parts:
            own = merging.merged(own, main.data)
        self.data: Data = {key: value for key, value in migrations.upgraded(own).items() if key not in LINKS}
        if base:
            self.data = merging.merged(self._kept_of(base.data), self.data)
            self.written_in = min(self.written_in, base.written_in)
            self.files += base.files
        elif "extends" in main.data or (main.data.get("include") and not parts):
            raise main.fault("extends", 'Name other files as in extends = "fifth" and include = ["mine/surge.toml"].')
        elif "without" in main.data:
            raise main.fault("without", 'This leaves out things of a base, and the file has none. Add "extends".')

    def _kept_of(self, base: Data) -> Data:
        places = self.main.data.get("without", [])
        if not isinstance(places, list) or not all(isinstance(place, str) for place in places):
            raise self.main.fault("without", 'This must be a list of keys, such as ["effects.exposed"].')
        if len(places) > limits.RULESET_LEFT_OUT:
            raise self.main.fault("without", f"This lists more than the limit of {limits.RULESET_LEFT_OUT:,} keys.")
        for number, place in enumerate(places, 1):
            keys, reached = merging.keys_towards(place, base)
            if keys and ".".join(keys) == place:
                base = merging.without(base, keys)
            elif len(self.warnings) < limits.PROBLEMS_TOLD:  # no problem, since the base may have dropped it since
                near = [".".join((*keys, key)) for key in reached] if isinstance(reached, dict) else []
                text = f"The base has no {quoted(place)} to leave out.{suggestion(place, near)}"
                self.warnings.append(Problem(f"without[{number}]", text))
        return base

    def located(self, problems: list[Problem]) -> list[Problem]:
        """The problems, each with its line in the ruleset's own file or in one of its parts."""
        return sorted(map(self._located, problems), key=lambda problem: (problem.file, problem.line or 0))

    def _located(self, problem: Problem) -> Problem:
        place = problem.place
        file = max(self.files, key=lambda file: file.claim_to(place))
        if file in self.own_files:
            return replace(problem, line=file.places.line_of(place), file=file.part)
        text = f"{problem.text} (This is from line {file.places.line_of(place)} of {file.source}.)"
        own, cause = self._cause_of(problem)
        return Problem(place, text, own.places.line_of(cause), own.part)

    def _cause_of(self, problem: Problem) -> tuple[File, str]:
        """Where the ruleset's own files most likely bring about a problem with something that its base says."""
        words = {word.strip('".,:') for word in problem.text.split()}
        words.add(problem.place.rpartition(".")[2])
        around = parent_of(problem.place)
        for file in self.own_files:
            keys, beside = merging.keys_towards(around, file.data)
            if ".".join(keys) == around and isinstance(beside, dict):
                for key in beside:
                    if key in words:
                        return file, ".".join((*keys, key))
        for number, left_out in enumerate(self.main.data.get("without", []), 1):
            if left_out.rpartition(".")[2] in words:
                return self.main, f"without[{number}]"
        for file in self.own_files:
            for section, entries in file.data.items():
                if isinstance(entries, dict):
                    for key in entries:
                        if key in words:
                            return file, f"{section}.{key}"
        nearest = max(self.own_files, key=lambda file: file.claim_to(problem.place))
        if nearest.claim_to(problem.place) > (False, 1):
            return nearest, problem.place
        return self.main, "extends"


def of_text(text: str, source: object) -> Document:
    return Document(File(text, source), [])


def of_layers(layers: Layers) -> Document:
    own, *bases = layers
    main, parts = _files_of(own)
    if not bases:
        return Document(main, parts)
    try:
        base = of_layers(tuple(bases))
    except Faulty as faulty:
        raise main.fault("extends", " ".join(line.strip() for line in str(faulty).splitlines())) from faulty
    if own.path.stem.lower() != base.data.get("bundled_as"):
        base.data.pop("bundled_as", None)
    return Document(main, parts, base)


def _files_of(layer: Layer) -> tuple[File, list[File]]:
    main = File(files.decode(layer.data), layer.path)
    return main, [File(files.decode(data), layer.path.parent / name, name) for name, data in layer.parts]


def format_problem(data: Data) -> Problem | None:
    if isinstance(data.get("format"), str):
        return Problem("format", f"This must be a number with no quotes, such as {FORMAT}.")
    if data.get("format", FORMAT) not in range(1, FORMAT + 1):
        return Problem("format", f"This Miscast reads formats 1 to {FORMAT}. Upgrade Miscast, or correct the number.")
    return None


def _written_in(file: File) -> int:
    problem = format_problem(file.data)
    if problem:
        raise file.fault(problem.place, problem.text)
    if isinstance(file.data.get("made_from_format"), int):
        return int(file.data["made_from_format"])
    return int(file.data.get("format", FORMAT))
