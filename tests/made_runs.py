"""Runs written from given records, and the commands that read them, in this process."""

import contextlib
import io
import json
from typing import NamedTuple

from aclnn_cts.cli.main import main
from aclnn_cts.results.baseline import Waivers, read_baseline
from aclnn_cts.results.model import Documented, RunInfo, TargetInfo
from aclnn_cts.results.outputs import write_outputs
from aclnn_cts.results.store import RunWriter, StoredRun, encode_record
from aclnn_cts.results.summary import Summary


class Done(NamedTuple):
    status: int
    text: str


def command(*words):
    with contextlib.redirect_stdout(io.StringIO()) as text, contextlib.redirect_stderr(text):
        return Done(main(list(map(str, words))), text.getvalue())


def diff_json(old, new):
    return json.loads(command("diff", old, new, "--json").text)


def case(label, op="aclnnAmax", check="shape", dtype="FLOAT", **fields):
    """One that passed, unless `fields` say otherwise. None removes a field."""
    group = f"{op}/{check}/{'seeded' if check == 'explore' else dtype}"
    record = {"id": f"{group}/{label}", "op": op, "group": group, "call": "valid", "dtype": dtype}
    record |= {"tensor_format": "ND", "elements": 64, "args": {"self": {"shape": [64], "dtype": dtype}}}
    record |= {
        "outcome": "passed",
        "status": 0,
        "launched": True,
        "output_elements": 64,
        "judged_elements": 64,
    }
    return {"rule": None} | {key: value for key, value in (record | fields).items() if value is not None}


UNLAUNCHED = dict.fromkeys(("launched", "output_elements", "judged_elements"))


def wrong(label, elements=1, by=2.0, **fields):
    actual = f"out[0] = 3; {elements} of 64 elements are wrong"
    measures = {"wrong_elements": elements, "wrong_by": by, "actual": actual}
    return case(label, **{"outcome": "deviated", "kind": "wrong-result", **measures, **fields})


def unlaunched(label, outcome, **fields):
    return case(label, outcome=outcome, **UNLAUNCHED | fields)


def crashed(label, **fields):
    return unlaunched(label, "deviated", kind="crash", status=None, actual="SIGSEGV in the launch", **fields)


def held_back(label, **fields):
    return unlaunched(label, "not_run", kind="crash", status=None, reason="held back", **fields)


def info_for(records, **fields):
    ops = fields.get("operators") or sorted({record["op"] for record in records})
    listed, unlisted = Documented(lead="self", dtypes=["FLOAT"], formats=["ND"]), Documented(lead="self")
    defaults = {
        **dict.fromkeys(("suite_version", "specs_digest", "oracles_digest", "cases_digest"), "made"),
        "product": "a2",
        "tier": "smoke",
        "seed": 0,
        "accuracy": "standard",
        "specs_releases": ["9.1.0"],
        "target": TargetInfo(target="made", hardware=False, overflow_mode="inf-nan"),
        "started": "1970-01-01T00:00:00+00:00",
        "operators": ops,
        "unsupported": [],
        "documented": {op: unlisted if op in fields.get("unsupported", ()) else listed for op in ops},
        "groups": list(dict.fromkeys(record["group"] for record in records)),
    }
    return RunInfo(**defaults | fields)


def made_run(folder, records, baseline=None, undrawn=0, resume=False, **fields):
    """The baseline is applied as a run applies it, and only the run's own pending groups are written."""
    waivers = Waivers(read_baseline(baseline) if baseline else [])
    info = info_for(records, waivers=waivers.all, **fields)
    with contextlib.closing(RunWriter(folder, info, resume)) as writer:
        for group in [group for group in info.own_groups if group not in writer.done]:
            writer.append(
                [encode_record(waivers.applied(dict(one))) for one in records if one["group"] == group]
            )
            writer.end_group(group, undrawn)
    summary = Summary(StoredRun(folder))
    write_outputs(summary)
    return summary
