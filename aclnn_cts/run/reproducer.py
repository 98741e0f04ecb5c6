"""A cause's offer as a file of calls, and as a C++ program that needs only CANN."""

import json
import math
import shlex
import string
from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate
from pathlib import Path
from typing import Any

import jinja2
import numpy as np

from aclnn_cts.acl.arguments import scalar_bytes
from aclnn_cts.acl.guards import GUARD_BYTES, POISONS, Region, lay_out, lent_size
from aclnn_cts.acl.messages import Step
from aclnn_cts.acl.numbering import numbered_tensors
from aclnn_cts.acl.preparing import source_name, to_place
from aclnn_cts.cases.case import Case
from aclnn_cts.cases.given import args_with_data
from aclnn_cts.compare.answer_key import AnswerKey
from aclnn_cts.compare.envelope import Limits, envelope
from aclnn_cts.errors import CannotRunError
from aclnn_cts.paths import REPORTS
from aclnn_cts.results.model import NOT_HARDWARE, Record, TargetInfo
from aclnn_cts.results.store import write_whole, writing
from aclnn_cts.results.summary import Summary
from aclnn_cts.results.text import describe
from aclnn_cts.run.offers import NEEDS_NO_CALL, Exhibit
from aclnn_cts.run.session import Session
from aclnn_cts.run.target import symbols_of
from aclnn_cts.run.trial import Preparer, Trial
from aclnn_cts.run.wrong_element import wrong_element
from aclnn_cts.spec.call import TRAILING_POINTERS
from aclnn_cts.spec.preparation import Helper, Role
from aclnn_cts.tensor.code_tables import values_of
from aclnn_cts.tensor.codecs import NUMPY_TYPES, Array, Payload, narrow
from aclnn_cts.tensor.descriptors import Scalar, Tensor, dense_strides, tensors_in
from aclnn_cts.tensor.dtypes import DTYPES, PART_OF_COMPLEX
from aclnn_cts.tensor.formats import FORMATS
from aclnn_cts.tensor.fractal import has_tiles, to_tiles

MAX_SAVED_ELEMENTS = 1 << 22
_LINE = 120
_PLAIN = string.ascii_letters + string.digits + " +,-./:=_"
_LARGEST_UNLAUNCHED_BYTES = 1 << 20  # a larger tensor that is never touched gets an address, and no room
_USUAL_LIBRARIES = ("ascendcl", "nnopbase", "opapi_math", "opapi_nn", "opapi_cv")


def save_reproducer(session: Session, summary: Summary, exhibit: Exhibit) -> None:
    too_large = sum(_saved_elements(rerun.case) for rerun in exhibit.reruns) > MAX_SAVED_ELEMENTS
    if too_large or exhibit.cause.kind in NEEDS_NO_CALL:
        return
    trials = []
    for rerun in exhibit.reruns:
        before, trial = rerun.case.after, rerun.prepare(session)
        trials += (
            [session.predecessors.trial(before, rerun.seed), trial] if before and trial.inputs else [trial]
        )
    folder = summary.run.folder / exhibit.cause.reproducer_folder
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
    write_whole(folder / "case.jsonl", "".join(line for trial in trials for line in _call_lines(trial)))
    write_whole(folder / "reproduce.cpp", _program(session, summary.info.target, trials, exhibit))


def _saved_elements(case: Case) -> int:
    launched = case.may_launch and case.verdict.has_result
    return sum(tensor.extent for tensor in case.call.tensors()) if launched else 0


def _poison(trial: Trial, number: int) -> int:
    """Of the first launch of one of its calls."""
    return trial.job.steps[number * trial.case.repeats].poison if trial.job and trial.inputs else 0


def _call_lines(trial: Trial) -> Iterator[str]:
    case = trial.case
    args = [args_with_data(call, inputs) for call, inputs in zip(case.calls, trial.inputs or [{}])]
    how: dict[str, Any] = {"deterministic": True} if case.deterministic else {}
    how |= {"rounds": trial.rounds} if trial.rounds > 1 else {}
    if case.manner != "alone":  # its calls cannot be replayed apart
        how, args = how | {"manner": case.manner, "then": args[1:]}, args[:1]
    for number, own in enumerate(args):
        fields = {
            "op": case.call.op,
            "id": case.id,
            "repeats": case.repeats,
            "poison": _poison(trial, number),
        }
        yield json.dumps(fields | {"args": own} | how) + "\n"


def _hex(data: bytes) -> str:
    text = data.hex()
    return "\n      ".join(f'"{text[start : start + _LINE]}"' for start in range(0, len(text) or 1, _LINE))


def _string(text: str) -> str:
    data = text.encode(errors="surrogateescape")  # a path need not be UTF-8
    return '"' + "".join(chr(b) if chr(b) in _PLAIN else f"\\{b:03o}" for b in data) + '"'


def _number(value: Any) -> str:
    if isinstance(value, float):
        return {"nan": "NAN", "inf": "INFINITY", "-inf": "-INFINITY"}.get(repr(value), repr(value))
    if isinstance(value, bool):
        return str(value).lower()
    return "INT64_MIN" if value == -(2**63) else f"{value}ULL" if value >= 2**63 else str(value)


def _list(values: Any) -> str:
    return f"{{{', '.join(map(_number, values))}}}"


def _argument(kind: str, value: Any, starts: list[int]) -> str:
    """`starts` gives each tensor's place in the image, in order."""
    if value is None:
        return "nullptr"
    if isinstance(value, Tensor):
        strides = dense_strides(value.shape) if value.strides is None else value.strides
        parts = [
            _list(value.shape),
            _list(strides),
            value.offset,
            _list(value.storage_shape),
            DTYPES[value.dtype].code,
        ]
        return f"Tensor({', '.join(map(str, parts))}, {FORMATS[value.format]}, device + {starts.pop(0)})"
    if isinstance(value, Scalar):
        return f"Scalar({_hex(scalar_bytes(value))}, {DTYPES[value.dtype].code})"
    if kind.endswith("_list"):
        members = ", ".join(_argument("", member, starts) for member in value)
        return f"{kind.title().replace('_', '')}({{{members}}})"
    if kind.endswith("_array"):
        return f"{kind.title().replace('_', '')}({_list(value)})"
    if kind == "dtype":
        return f"aclDataType({DTYPES[value].code})"
    return f"const_cast<char*>({_string(value)})" if kind == "string" else _number(value)


def _helper_arguments(helper: Helper, made: Tensor) -> str:
    code = {
        Role.SOURCE: "source",
        Role.MADE: "made",
        Role.SHAPE: f"IntArray({_list(made.shape)})",
        Role.DTYPE: DTYPES[made.dtype].code,
        Role.FORMAT: FORMATS[made.format],
        Role.GIVES_ELEMENTS: "&answers.elements",
        Role.GIVES_STORAGE: "&answers.dims, &answers.rank",
        Role.GIVES_FORMAT: "&answers.given_format",
    }
    return ", ".join(str(code[one] if isinstance(one, Role) else one) for one in helper.arguments)


def _preparation(name: str, step: Step, regions: list[Region]) -> dict[str, Any]:
    preparation, names = step.preparations[name], [region.name for region in regions]
    made, conversion, start = preparation.made, preparation.conversion, regions[names.index(name)].start
    source_start = start if conversion.in_place else regions[names.index(source_name(name))].start
    return {
        "variable": f"{name}_made",
        "buffer": names.index(name),
        "source": _argument("tensor", preparation.source, [source_start]),
        "made": "source" if conversion.in_place else _argument("tensor", made, [start]),
        "passed": _argument("tensor", step.args[name], [start]) if preparation.transposes else "made",
        "storage": _list(made.storage_shape),
        "format": FORMATS[made.format],
        "queries": [(query.name, _helper_arguments(query, made)) for query in preparation.queries],
        "conversion": conversion.name,
        "arguments": _helper_arguments(conversion, made),
    }


def _production(name: str, step: Step, regions: list[Region]) -> dict[str, Any]:
    production, starts = step.productions[name], {region.name: region.start for region in regions}
    arguments = [
        _argument(kind, step.args[value], [starts.get(value, 0)])
        if kind == "tensor" and value
        else _argument(kind, value, [])
        for kind, value in production.args.values()
    ]
    return {"op": production.op, "buffer": _buffer_of(regions, name, 0), "arguments": ", ".join(arguments)}


def _step(preparer: Preparer, trial: Trial, number: int, record: Record | None) -> dict[str, Any]:
    """`record` comes with the case that deviated."""
    job, case = trial.job, trial.case
    assert job is not None
    call, step = case.calls[number], job.steps[number * case.repeats]
    tensors, inputs = to_place(job, step, step.preparations)
    regions = lay_out(tensors, job.spare_bytes) if trial.inputs else []
    places = _unlaunched_places([tensor for _, tensor, _ in tensors])
    starts = (
        [region.start for region in regions if region.name not in step.preparations]
        if regions
        else places[:-1]
    )
    own = {
        name: f"{name}_made" if name in step.preparations else _argument(kind, step.args[name], starts)
        for name, kind, _ in job.params
        if name not in step.aliases
    }
    shared = {name: own[name] for name in step.aliases.values()}
    own |= {name: f"{name}_shared" for name in shared}
    return {
        "op": call.op,
        "call": str(call),
        "preparations": [_preparation(name, step, regions) for name in step.preparations],
        "productions": [_production(name, step, regions) for name in step.productions],
        "shared": shared,
        "arguments": [(name, own[step.aliases.get(name, name)]) for name, _, _ in job.params],
        "pointers": ["nullptr" if name in call.args else name for name in TRAILING_POINTERS],
        "statuses": _list([] if case.verdict.call == "open" else case.verdict.statuses or [0]),
        "repeats": case.repeats * trial.rounds,
        "must_agree": _number(case.must_agree(preparer.contract)),
        "switched": case.deterministic,
        "manner": case.manner if trial.inputs else "alone",
        "moves": ", ".join(
            _list([one.number, _buffer_of(regions, one.name, one.member), one.is_owed])
            for one in (numbered_tensors(job) if regions and case.manner == "one-executor" else ())
        ),
        "poison": _poison(trial, number),
        "size": regions[-1].end if regions else places[-1],
        "buffers": list(_buffers(preparer, trial, number, regions, inputs, record)) if regions else [],
    }


def _buffer_of(regions: list[Region], name: str, member: int) -> int:
    return [number for number, region in enumerate(regions) if region.name == name][member]


def _runs(preparer: Preparer, trial: Trial, record: Record | None) -> list[list[dict[str, Any]]]:
    """Its calls, together where they share streams or an executor."""
    steps = [_step(preparer, trial, number, record) for number in range(len(trial.inputs) or 1)]
    return [[step] for step in steps] if steps[0]["manner"] == "alone" else [steps]


def _unlaunched_places(tensors: list[Tensor]) -> list[int]:
    """Where each starts, and where the last ends. A shared address would ask for an in-place path."""
    sizes = [tensor.storage_bytes for tensor in tensors]
    blocks = [size // GUARD_BYTES + 2 if 0 <= size <= _LARGEST_UNLAUNCHED_BYTES else 1 for size in sizes]
    return [GUARD_BYTES * start for start in accumulate(blocks, initial=1)]


def _wrong_crc(record: Record | None, trial: Trial, number: int, output: tuple[str, int]) -> int:
    """Only for the output that was wrong: a stale result is the right one of an earlier call."""
    if not record or "wrong_crc" not in record:
        return -1
    wrong = wrong_element(record)
    is_it = (wrong.call, wrong.output, wrong.member) == (number, *output) if wrong else len(trial.inputs) == 1
    return record["wrong_crc"] if is_it else -1


def _ranks(dtype: str) -> list[int]:
    if DTYPES[dtype].kind != "coded":
        return []
    return [int(rank) for rank in np.unique(values_of(dtype), return_inverse=True)[1]]


def _right_shapes(key: AnswerKey, name: str) -> str:
    """Subnormal numbers that count as zero may change a shape."""
    flushed = [output for output in key.if_flushed or () if output.expected.arithmetic]
    shapes = {output.tensor.shape for output in (*key.outputs, *flushed) if output.name == name}
    return ", ".join(f"Dims{_list(shape)}" for shape in sorted(shapes))


def _tiled_limits(low: Array, high: Array, tensor: Tensor) -> Limits:
    """In the order of the storage, with the padding free."""
    held = to_tiles(np.ones(tensor.shape, bool), tensor)
    one, zero = narrow(np.array([1, 0]), tensor.dtype)
    low, high = (to_tiles(limit.reshape(tensor.shape), tensor) for limit in (low, high))
    return np.where(held, low, one), np.where(held, high, zero)


def _buffers(
    preparer: Preparer,
    trial: Trial,
    number: int,
    regions: list[Region],
    inputs: dict[str, list[Payload]],
    record: Record | None,
) -> Iterator[str]:
    assert trial.job is not None
    answer_key = preparer.answer_keys(trial)[number]
    limits = envelope(answer_key, preparer.policy)
    defined = {(output.name, output.member) for output in answer_key.outputs}
    for index, region in enumerate(regions):
        tensor, member = region.tensor, [r.name for r in regions[:index]].count(region.name)
        part, output = PART_OF_COMPLEX.get(tensor.dtype, tensor.dtype), (region.name, member)
        low, high = limits.get(output, (np.empty(0), np.empty(0)))
        data = np.frombuffer(
            inputs[region.name][member] if region.name in inputs else b"", NUMPY_TYPES[tensor.dtype]
        )
        is_defined, capacity = output in defined, math.prod(tensor.storage_shape)
        if has_tiles(tensor):  # the program sees their storage, as one row
            data = to_tiles(data.reshape(tensor.shape), tensor) if data.size else data
            low, high = (
                _tiled_limits(low, high, tensor) if low.size == tensor.numel > 0 else (low[:0], high[:0])
            )
            tensor, is_defined = Tensor((capacity,), tensor.dtype), False
        fields = [_string(region.name), region.begin, region.start, region.size]
        fields += [lent_size(region.size, trial.job.spare_bytes), capacity]
        fields += [_list(tensor.shape), _list(tensor.strides or dense_strides(tensor.shape)), tensor.offset]
        fields += [NUMPY_TYPES[tensor.dtype].itemsize, NUMPY_TYPES[part].itemsize]
        fields += [_number(DTYPES[part].bits == 4), f"'{DTYPES[part].kind[0]}'", _list(_ranks(part))]
        fields += [_number(region.written), _number(is_defined)]
        fields += [
            f"{{{_right_shapes(answer_key, region.name) if region.name in trial.job.reshaped else ''}}}"
        ]
        fields += [_wrong_crc(record, trial, number, output) if is_defined else -1]
        yield ", ".join(map(str, fields)) + "".join(
            f",\n      {_hex(one.tobytes())}" for one in (data, low, high)
        )


def _unchecked(preparer: Preparer, trial: Trial) -> Iterator[str]:
    """What the suite judges, and the program cannot."""
    assert trial.job is not None
    for number, key in enumerate(preparer.answer_keys(trial) if trial.inputs else ()):
        limits, args = envelope(key, preparer.policy), trial.job.steps[number * trial.case.repeats].args
        for name, member, tensor, _ in key.outputs:
            is_tiled = has_tiles(tensors_in(args[name])[member])
            if is_tiled:
                yield f"that launches agree on {name}, which lies in tiles"
            if tensor.numel and (
                (name, member) not in limits or (is_tiled and tensor.dtype in PART_OF_COMPLEX)
            ):
                yield f"the values of {name}" + (
                    "" if is_tiled else ", but against the wrong ones that the suite saw"
                )


def _linkage(session: Session, target: TargetInfo, ops: list[str], helpers: list[Helper]) -> dict[str, Any]:
    """What is linked, and what is looked up in a custom package, so that the same libraries answer."""
    install = session.target.install
    if not install:
        return {"libraries": " ".join(f"-l{name}" for name in _USUAL_LIBRARIES), "custom": [], "packages": ""}
    own = [path for path in install.operator_libraries if path.parent == install.root / "lib64"]
    unselected = [op for op in ops if op not in target.symbols]
    wanted = [symbol for op in ops if op not in unselected for symbol in symbols_of(op)]
    files = {symbol: Path(target.symbols[symbol] or "") for symbol in wanted}
    with suppress(
        CannotRunError
    ):  # no card may be left to ask, and the operator's library often has them too
        located = session.target.locate([*unselected, *(helper.name for helper in helpers)])
        files |= {symbol: Path(file) for symbol, file in located.items() if file}
    answered = [path for path in own if path.name in {file.name for file in files.values()}]
    custom = [symbol for symbol, file in files.items() if file.name not in {path.name for path in own}]
    # The vendor's split libraries need each other, and must not meet the undivided one.
    split = [path for path in own if path.name.startswith("libopapi_")]
    linked = [*install.runtime_libraries, *answered, *(split if {*split} & {*answered} else ())]
    return {
        "libraries": shlex.join(f"-l{path.stem.removeprefix('lib')}" for path in dict.fromkeys(linked)),
        "custom": custom if install.custom_packages else [],
        "packages": _string(":".join(map(str, install.custom_packages))),
    }


def _program(session: Session, target: TargetInfo, trials: list[Trial], exhibit: Exhibit) -> str:
    template = jinja2.Environment(
        loader=jinja2.FileSystemLoader(REPORTS), trim_blocks=True, keep_trailing_newline=True
    )
    # The full stop keeps a backslash at the end of a library's text from continuing the comment.
    template.filters["comment"] = lambda text: ascii(text)[1:-1][:1000] + "."
    template.filters["one_line"] = lambda text: text.encode("unicode_escape").decode()
    ops = list(dict.fromkeys(trial.case.group.op for trial in trials))
    about = describe(exhibit.record)
    about += [] if exhibit.confirmed else ["A fresh process was not seen to fail so, and this one may pass"]
    about += [] if target.hardware else [NOT_HARDWARE.removesuffix(".")]
    runs = [
        run
        for trial, record in zip(trials, [*[None] * (len(trials) - 1), exhibit.record])
        for run in _runs(session.runner(trial.case.group.op).preparer, trial, record)
    ]
    steps = [step for trial in trials if trial.job for step in trial.job.steps]
    made = [one for step in steps for one in step.preparations.values()]
    producers = {one.op: one.prototype for step in steps for one in step.productions.values()}
    helpers = list(
        {helper.name: helper for one in made for helper in (*one.queries, one.conversion)}.values()
    )
    unchecked = [
        line for trial in trials for line in _unchecked(session.runner(trial.case.group.op).preparer, trial)
    ]
    return template.get_template("reproduce.cpp.j2").render(
        op=exhibit.cause.op,
        about=about,
        prototypes={op: [c_type for _, c_type in session.contract(op).spec.prototype] for op in ops}
        | producers,
        helpers=helpers,
        converts=bool(helpers or producers),
        reshapes=any(trial.job.reshaped for trial in trials if trial.job and trial.inputs),
        unchecked=dict.fromkeys(unchecked),
        runs=runs,
        manners={run[0]["manner"] for run in runs},
        switches=any(run[0]["switched"] for run in runs),
        poisons=_list(POISONS),
        seconds=int(session.options.timeout) + 30,
        **_linkage(session, target, list(dict.fromkeys([*ops, *producers])), helpers),
    )
