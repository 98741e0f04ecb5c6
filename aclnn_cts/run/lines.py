"""From the lines of a file to the cases that they stand for: calls, saved cases, and a run's results."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any, get_args

from aclnn_cts.cases.case import TIERS, Case, Group, split_id
from aclnn_cts.cases.given import args_with_data, written_case
from aclnn_cts.cases.manner import Manner
from aclnn_cts.checks.generator import takes_of
from aclnn_cts.checks.takes import Searched
from aclnn_cts.errors import BadInputError
from aclnn_cts.results.kinds import OF_FIRST_PHASE
from aclnn_cts.results.model import RunInfo
from aclnn_cts.results.store import StoredRun
from aclnn_cts.run.rerun import Finder, Rerun
from aclnn_cts.run.session import Session
from aclnn_cts.run.wrong_element import WrongElement, wrong_element
from aclnn_cts.spec.callfile import read_call_lines

MAX_REPEATS = 100
_MAX_ROUNDS = 10**9
_WRITTEN = ("written", "calls")  # the check and the key of a call from a file, whose label is its place
_ORIGIN_KEYS = ("id", "outcome", "repeats", "poison", "rounds", "manner", "deterministic", "then")

_Fields = dict[str, Any]


@dataclass(slots=True)
class Line:
    rerun: Rerun
    lost: str = ""  # why it cannot have the data that it had
    seed_is_guessed: bool = False  # and it deviated in a way that may depend on its data
    wrong: WrongElement | None = None
    kept: _Fields = field(default_factory=dict)  # what its record needs, to be replayed in its turn


def _whole_number(fields: _Fields, key: str, place: str, allowed: range | None = None) -> int | None:
    value = fields.get(key)
    if key in fields and (type(value) is not int or (allowed and value not in allowed)):
        limits = f" from {allowed[0]} to {allowed[-1]}" if allowed else ""
        raise BadInputError(f"{place}: `{key}` is a whole number{limits}")
    return value


def _run_beside(path: Path) -> RunInfo | None:
    with suppress(BadInputError):
        return StoredRun(path.parent).info
    return None


class LineReader:
    def __init__(self, session: Session, finder: Finder, seed: int | None) -> None:
        """`seed` is the one that the user gave."""
        self._session, self._finder, self._seed = session, finder, seed
        self._fields_in = cache(lambda path: dict(read_call_lines(path)))
        self._run_beside = cache(_run_beside)

    def lines(self, path: Path, keeps: Callable[[str], bool]) -> list[Line]:
        """Those whose operator it `keeps`."""
        if not self._fields_in(path):
            raise BadInputError(f"{path}: holds no call")
        places = [place for place, fields in self._fields_in(path).items() if keeps(fields["op"])]
        by_id = sorted(places, key=lambda place: str(self._fields_in(path)[place].get("id")))
        lines = {place: self._line(path, place) for place in by_id}
        return [lines[place] for place in places]

    def line_named(self, case_id: str) -> Line | None:
        """For the id of a call from a file, while the file has that line."""
        group, place = split_id(case_id)
        if group[1:] != _WRITTEN or not self._fields_at(place):
            return None
        return self._line(Path(place.rpartition(":")[0]), place)

    def _fields_at(self, place: str) -> _Fields | None:
        path = Path(place.rpartition(":")[0])
        with suppress(BadInputError, OSError):
            return self._fields_in(path).get(place) if path.is_file() else None
        return None

    def _line(self, path: Path, place: str) -> Line:
        fields = self._fields_in(path)[place]
        try:
            op = self._session.catalog.select([fields["op"]])[0]
        except BadInputError as error:
            raise BadInputError(f"{place}: {error}") from None
        run = self._run_beside(path) if "outcome" in fields else None
        seeds = self._stated_seeds(fields, place, run)
        tier = run.tier if run and run.tier in TIERS else self._session.options.tier
        case = written_case(self._session.contract(op), Group(op, *_WRITTEN), place, fields["args"], place)
        line = Line(Rerun(case.id, case, [*seeds, 0][0]), wrong=wrong_element(fields))
        line.seed_is_guessed = not seeds and "kind" in fields and fields["kind"] not in OF_FIRST_PHASE

        origin = self._origin(line, fields)
        repeats = _whole_number(origin, "repeats", place, range(1, MAX_REPEATS + 1))
        line.rerun.poison = _whole_number(origin, "poison", place, range(1 << 16))
        line.kept = {
            "origin": {key: origin[key] for key in _ORIGIN_KEYS if key in origin},
            "args": args_with_data(case.call, case.given),
        }
        group, label = split_id(str(origin.get("id")))
        is_saved_case = case.given or (repeats and "outcome" not in origin)
        if group.op == op and label and group[1:] != _WRITTEN and not is_saved_case:
            self._as_generated(line, group, label, seeds if "seed" in fields else [*seeds, 0], tier)
        else:
            # The data follows from the call, wherever it is written.
            case.data_key = str(origin.get("id", case.call))
            line.rerun.case = self._as_launched(case, origin, place)
        rounds = _whole_number(origin, "rounds", place, range(1, _MAX_ROUNDS + 1)) or 1
        line.rerun.case = replace(line.rerun.case, repeats=repeats or line.rerun.case.repeats, rounds=rounds)
        return line

    def _as_launched(self, case: Case, origin: _Fields, place: str) -> Case:
        """`then` holds the `args` of the calls that share its streams or its executor."""
        manner, then = origin.get("manner", "alone"), origin.get("then", [])
        if manner not in get_args(Manner):
            raise BadInputError(f"{place}: `manner` is one of {', '.join(get_args(Manner))}")
        if not isinstance(switched := origin.get("deterministic", False), bool):
            raise BadInputError(f"{place}: `deterministic` is true or false")
        if not (isinstance(then, list) and all(isinstance(args, dict) for args in then)):
            raise BadInputError(f"{place}: `then` is a list of objects like `args`")
        contract = self._session.contract(case.group.op)
        later = [written_case(contract, case.group, place, args, place) for args in then]
        if any(one.call.json_args() != case.call.json_args() for one in later):
            raise BadInputError(f"{place}: the calls of `then` differ from `args` in their `data` alone")
        return replace(
            case,
            calls=(case.call,) * (1 + len(later)),
            given_later=tuple(one.given for one in later),
            manner=manner,
            deterministic=switched,
        )

    def _stated_seeds(self, fields: _Fields, place: str, run: RunInfo | None) -> list[int]:
        own = _whole_number(fields, "seed", place)
        if own is not None or isinstance(fields.get("origin"), dict):
            return [own or 0]
        return [seed for seed in (self._seed, run.seed if run else None) if seed is not None]

    def _origin(self, line: Line, fields: _Fields) -> _Fields:
        """The line that first gave the call. Only the result of a call from a file is not that itself."""
        group, place = split_id(str(fields.get("id")))
        if group[1:] != _WRITTEN or "outcome" not in fields:
            return fields
        if isinstance(origin := fields.get("origin"), dict):
            return origin
        case, first = line.rerun.case, self._fields_at(place) or {}
        with suppress(BadInputError):
            contract = self._session.contract(case.group.op)
            original = written_case(contract, case.group, place, first.get("args", {}), place)
            if original.call.json_args() == case.call.json_args():
                case.given = original.given
                line.seed_is_guessed &= not case.given
                return {"repeats": 1} | {key: first[key] for key in ("id", "repeats") if key in first}
        line.lost = "" if case.given else "the file that held its call, and any `data`, no longer does"
        return {}

    def _as_generated(self, line: Line, group: Group, label: str, seeds: list[int], tier: str) -> None:
        written = line.rerun.case
        for seed in dict.fromkeys(seeds):
            case = self._finder.case(group, label, seed, tier)
            if case and case.call.json_args() == written.call.json_args():
                line.rerun.case, line.rerun.seed = case, seed
                # A search has the same calls with any seed.
                line.seed_is_guessed &= isinstance(takes_of(group), Searched)
                return
        # Another release drew it, or someone changed it. Its arguments rule, and its id gives the data.
        line.rerun.case = case = replace(written, group=group, label=label)
        line.lost = takes_of(group).restore(self._finder.generator(group.op, tier, 0), case) or line.lost
