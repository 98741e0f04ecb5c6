import argparse
import hashlib
import json
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from aclnn_cts.cases.case import split_id
from aclnn_cts.cli.run import add_worker_options
from aclnn_cts.errors import BadInputError
from aclnn_cts.results.baseline import op_key
from aclnn_cts.results.model import Record
from aclnn_cts.results.store import encode_record
from aclnn_cts.results.summary import Summary
from aclnn_cts.results.terminal import summary_lines
from aclnn_cts.results.text import counted, printable
from aclnn_cts.run.lines import Line, LineReader
from aclnn_cts.run.options import Options, add_options
from aclnn_cts.run.recorder import Recorder
from aclnn_cts.run.rerun import Finder
from aclnn_cts.run.session import Session
from aclnn_cts.run.trial import Trial
from aclnn_cts.spec.catalog import Catalog


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("cases", nargs="+", metavar="CALLS.jsonl|CASE_ID")
    add_options(parser.add_argument)
    add_worker_options(parser)


class _Exclusion:
    """A file may name operators that have no spec, and so may --exclude."""

    def __init__(self, names: list[str], catalog: Catalog) -> None:
        self._names, self._catalog = {op_key(name): name for name in names}, catalog
        self.left_out: Counter[str] = Counter()

    def keeps(self, op: str) -> bool:
        if name := self._names.get(op_key(op)):
            self.left_out[name] += 1
        return name is None

    def refuse_unknown(self) -> None:
        for name in self._names.values():
            if name not in self.left_out:
                self._catalog.select([name])


def _lines(
    session: Session, finder: Finder, reader: LineReader, keeps: Callable[[str], bool], word: str
) -> list[Line]:
    is_id = word.count("/") >= 3 and not word.startswith(("/", ".")) and not word.lower().endswith(".jsonl")
    if not is_id or Path(word[:200]).is_file():
        return reader.lines(Path(word), keeps)
    if not keeps(word.partition("/")[0]):
        return []
    if line := reader.line_named(word):
        return [line]
    op, _, rest = word.strip().partition("/")
    if rerun := finder.rerun(f"{session.catalog.select([op])[0]}/{rest}"):
        return [Line(rerun)]
    raise BadInputError(f"no case is `{word}` on {session.target.product} with seed {session.options.seed}")


def _why_other_data(session: Session, line: Line, trial: Trial) -> str:
    if line.lost:
        return line.lost
    agrees = line.wrong and line.wrong.is_right_for(session.runner(trial.case.group.op).preparer, trial)
    if line.seed_is_guessed and not agrees:
        return "nothing tells its seed; give --seed"
    if agrees is False:
        return f"seed {line.rerun.seed} does not give the value that it expects; use the run's case.jsonl"
    return ""


def _record(session: Session, line: Line) -> Record:
    """A call that was not really replayed is `not_run`, which makes the verdict incomplete."""
    rerun = line.rerun
    record, trial = rerun.run(session)
    # A baseline may know it by the id that it had in its run, or by its place in the file.
    record = session.waivers.applied(record)
    record["id"], record["group"] = rerun.id, str(split_id(rerun.id)[0])
    record = session.waivers.applied(record)
    outcome = record["outcome"]
    by_choice = session.options.first_phase_only and "status" in record
    if outcome == "skipped" or (outcome == "observed" and "reason" in record and not by_choice):
        record["outcome"] = "not_run"
    elif outcome == "passed" and trial and trial.inputs and (why := _why_other_data(session, line, trial)):
        record["outcome"], record["reason"] = "not_run", f"passed, but on other data than the line's: {why}"
    if rerun.seed:
        record["seed"] = rerun.seed
    return record | line.kept


def _replay(session: Session, lines: list[Line], excluded: Counter[str]) -> Summary:
    groups = [str(split_id(line.rerun.id)[0]) for line in lines]
    session.ops = sorted({line.rerun.case.group.op for line in lines})
    digest = hashlib.sha256()
    for line in lines:
        digest.update(json.dumps([line.rerun.id, line.rerun.seed, line.kept]).encode())
    recorder = Recorder(session, list(dict.fromkeys(groups)), digest.hexdigest())
    recorder.info.left_out.append(f"Only {len(lines):,} chosen cases were replayed.")
    recorder.info.left_out += [
        f"--exclude left out {counted(n, 'call')} of {op}." for op, n in excluded.items()
    ]
    pending, sizes = set(recorder.pending), Counter(groups)
    records: list[Record] = []
    unwritten: dict[str, list[str]] = defaultdict(list)  # a group is stored whole, and groups may alternate
    session.cards.prepare()  # the canary comes first, even where no case will reach the target
    for group, line in zip(groups, lines):
        if group not in pending:
            continue
        records.append(record := _record(session, line))
        status = f", status {record['status']}" if "status" in record else ""
        print(f"{printable(record['id'])}: {record['outcome']} ({record['call']} call{status})")
        unwritten[group].append(encode_record(record))
        if len(unwritten[group]) == sizes[group]:
            recorder.writer.append(unwritten.pop(group))
            recorder.writer.end_group(group)
    session.target.close()  # so that the summary tells how that went
    return recorder.finish({line.rerun.id: line.rerun for line in lines}.get, records)


def main(args: argparse.Namespace) -> int:
    with tempfile.TemporaryDirectory() as scratch:
        session = Session(replace(Options.parsed(args), out=args.out or scratch, exclude=[]))
        try:
            finder = Finder(session)
            reader = LineReader(session, finder, args.seed)
            exclusion = _Exclusion(args.exclude or [], session.catalog)
            lines = [
                line for word in args.cases for line in _lines(session, finder, reader, exclusion.keeps, word)
            ]
            exclusion.refuse_unknown()
            if not lines:
                raise BadInputError("--exclude leaves no call to replay")
            summary = _replay(session, lines, exclusion.left_out)
        finally:
            session.close()
        print("\n".join(summary_lines(summary)))
        return summary.exit_status
