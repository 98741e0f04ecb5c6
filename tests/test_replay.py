"""`replay` runs what a line stands for, and passes nothing that it did not."""

import json
import re
import shutil

import pytest
from runs import records_in, summary_in

from aclnn_cts.cases.builder import CallBuilder
from aclnn_cts.cases.case import Group
from aclnn_cts.cases.chooser import seeded
from aclnn_cts.cases.free import free_case
from aclnn_cts.cli.main import main
from aclnn_cts.spec.catalog import Catalog
from aclnn_cts.spec.contract import Contract

NAN_AS_ZERO = "--plant=aclnnAmax:nan-as-zero"
# Between them they show other data, a lost call of a sequence and a lost repeat.
FAULTS = [
    f"--plant=aclnnAmax:{name}" for name in ("float-through-bf16", "cache-keeps-data", "race-on-many-tiles")
]


def amax(shape, dtype="FLOAT", **of_self):
    return {
        "op": "aclnnAmax",
        "args": {
            "self": {"shape": shape, "dtype": dtype, **of_self},
            "dim": [0],
            "keepDim": False,
            "out": {"shape": shape[1:], "dtype": dtype},
        },
    }


def stored(label, shape, **fields):
    """A line as a release with another generator left it."""
    return {
        "id": f"aclnnAmax/{label}",
        "outcome": "deviated",
        "kind": "wrong-result",
        **fields,
        **amax(shape),
    }


def save(path, *lines):
    path.write_text("".join(json.dumps(line) + "\n" for line in lines))
    return path


def seen(records):
    return [(record["outcome"], record.get("actual"), record.get("wrong_crc")) for record in records]


@pytest.fixture
def replay(tmp_path, monkeypatch):
    """Gives the exit status and the records, which stay in `out`."""
    monkeypatch.setattr("aclnn_cts.run.offers.SECONDS", 0)

    def run(*words, out="out"):
        shutil.rmtree(tmp_path / out, ignore_errors=True)
        status = main(["replay", *map(str, words), "--target=reference", f"--out={tmp_path / out}"])
        return status, records_in(tmp_path / out) if status != 2 else []

    return run


@pytest.fixture(scope="module")
def faulty_run(cts, tmp_path_factory):
    folder = tmp_path_factory.mktemp("faulty")
    done = cts("run", "Amax", "--target=reference", "--tier=smoke", "--seed=5", *FAULTS, "--out", folder)
    assert done.returncode == 1
    return folder


@pytest.fixture(scope="module")
def unseeded(faulty_run):
    """Its lines, as they were stored before they had a seed."""
    return [{key: value for key, value in one.items() if key != "seed"} for one in records_in(faulty_run)]


def test_every_line_of_a_run_meets_its_data_again(replay, faulty_run):
    records = records_in(faulty_run)
    checks = {record["id"].split("/")[1] for record in records if record["outcome"] == "deviated"}
    assert checks >= {"data", "repeat", "sequence"}
    status, again = replay(faulty_run / "results.jsonl", *FAULTS)
    assert (status, seen(again)) == (1, seen(records))


def test_a_line_with_no_seed_takes_the_users_or_its_runs(replay, faulty_run, unseeded, tmp_path):
    lines = [
        line for line in unseeded if "wrong_crc" in line and re.search("/(layout|data)/FLOAT/", line["id"])
    ]
    file = save(tmp_path / "old.jsonl", *lines)
    assert lines and seen(replay(file, FAULTS[0], "--seed=5")[1]) == seen(lines)
    shutil.copy(faulty_run / "run.json", tmp_path)
    assert seen(replay(file, FAULTS[0])[1]) == seen(lines)
    assert replay(file)[0] == 0


@pytest.mark.parametrize(("seed", "why"), [([], "give --seed"), (["--seed=6"], "does not give the value")])
def test_a_line_does_not_pass_on_another_seed(replay, unseeded, tmp_path, seed, why):
    line = next(
        one
        for one in unseeded
        if "wrong_crc" in one and re.search("/(layout|shape|mixed)/FLOAT/.*random", one["id"])
    )
    status, (record,) = replay(save(tmp_path / "old.jsonl", line), *seed)
    assert (status, record["outcome"]) == (3, "not_run") and why in record["reason"]


def test_a_line_of_another_generator_keeps_its_arguments_and_its_class_of_data(replay, tmp_path):
    lines = [
        stored(f"data/FLOAT/{label}", [77], expected="out[] = nan") for label in ("nan~1", "gone=1,nan~99")
    ]
    file = save(tmp_path / "old.jsonl", *lines)
    status, records = replay(file, NAN_AS_ZERO)
    assert (status, [(one["outcome"], one["elements"]) for one in records]) == (1, [("deviated", 77)] * 2)
    assert replay(file)[0] == 0


@pytest.mark.parametrize(
    "label",
    [
        "data/FLOAT/no-such-class~1",
        "sequence/FLOAT/rest=equal,random~1",
        "example/page/call",
        "written/calls/gone:1",
    ],
)
def test_a_line_whose_data_is_lost_does_not_pass(replay, tmp_path, label):
    status, (record,) = replay(save(tmp_path / "old.jsonl", stored(label, [77], seed=1)))
    assert (status, record["outcome"]) == (3, "not_run") and "other data" in record["reason"]


def test_an_explored_line_meets_its_data_and_its_poison_again(replay, tmp_path):
    builder = CallBuilder(Contract(Catalog([]).source("aclnnAmax"), "a2"))
    cases = [free_case(builder, Group("aclnnAmax", "explore", "seeded"), seeded(n)) for n in range(12)]
    fault = "--plant=aclnnAmax:tail-unwritten"
    status, first = replay(*(case.id for case in cases if case), "--seed=2", fault, out="first")
    assert status == 1 and seen(replay(tmp_path / "first/results.jsonl", fault)[1]) == seen(first)
    crashed = next(one for one in first if one["outcome"] == "deviated") | {"kind": "crash", "expected": ""}
    del crashed["seed"], crashed["wrong_element"]
    assert replay(save(tmp_path / "old.jsonl", crashed))[0] == 3


def test_the_result_of_a_written_call_keeps_its_data(replay, tmp_path):
    file = save(tmp_path / "calls.jsonl", amax([3], data=[-1, "nan", 2]))
    status, (first,) = replay(file, NAN_AS_ZERO, out="first")
    assert status == 1
    # Before results held their data, only the file did.
    bare = {key: value for key, value in first.items() if key != "origin"} | amax([3])
    assert seen(replay(save(tmp_path / "old.jsonl", bare), NAN_AS_ZERO)[1]) == seen([first])
    save(file, amax([3], data=[1, 2, 3]))
    assert seen(replay(tmp_path / "first/results.jsonl", NAN_AS_ZERO)[1]) == seen([first])


@pytest.mark.parametrize(
    ("call", "options", "status"),
    [
        (amax([1 << 40, 1 << 20]), [], 3),
        (amax([9, 9]), ["--max-elements=8"], 3),
        (amax([9, 9]), ["--first-phase-only"], 0),
    ],
)
def test_a_call_that_was_left_out_makes_it_incomplete(replay, tmp_path, call, options, status):
    invalid = amax([2], dtype="COMPLEX64")
    assert replay(save(tmp_path / "calls.jsonl", invalid, call), *options)[0] == status
    assert (summary_in(tmp_path / "out")["verdict"] == "incomplete") == (status == 3)


def test_a_call_that_is_accepted_but_unchecked_makes_it_incomplete(replay, tmp_path):
    def cast(dtype):
        tensors = {
            "self": {"shape": [2], "dtype": "INT32", "data": [90, -70]},
            "out": {"shape": [2], "dtype": dtype},
        }
        return {"op": "aclnnCast", "args": tensors | {"dtype": dtype}}

    status, records = replay(save(tmp_path / "calls.jsonl", cast("FLOAT"), cast("INT4")), "--product=950")
    assert (status, [record["outcome"] for record in records]) == (3, ["passed", "not_run"])
    assert records[1]["status"] == 0


@pytest.mark.parametrize(("column", "outcome"), [(1, "passed"), (2, "not_run")])
def test_an_index_that_only_the_oracle_finds_out_of_range_is_not_launched(replay, tmp_path, column, outcome):
    args = {
        "self": {"shape": [5, 2], "dtype": "FLOAT"},
        "indices": [{"shape": [1], "dtype": "INT64", "data": [place]} for place in (4, column)],
        "out": {"shape": [1], "dtype": "FLOAT"},
    }
    _, (record,) = replay(save(tmp_path / "calls.jsonl", {"op": "aclnnIndex", "args": args}))
    assert (record["outcome"], "not safe to launch" in json.dumps(record)) == (outcome, outcome == "not_run")


def test_a_deviation_outranks_a_skipped_call(replay, tmp_path):
    file = save(tmp_path / "calls.jsonl", amax([1 << 40, 1 << 20]), amax([2], data=["nan", 1]))
    assert replay(file, NAN_AS_ZERO)[0] == 1


def test_ids_run_in_the_order_given_and_as_often(replay, faulty_run, capsys):
    records = records_in(faulty_run)
    first, third = [one["id"] for one in records if one["group"] == "aclnnAmax/shape/FLOAT"][:2]
    ids = [third, "aclnnAmax/example/page/call", first, third]
    status, again = replay(*ids, "--seed=5")
    printed = [line.rpartition(": ")[0] for line in capsys.readouterr().out.splitlines()[:4]]
    assert (status, printed, len(again)) == (0, ids, 4)


def test_lines_with_one_id_stay_apart(replay, tmp_path):
    lines = [{"id": "same", **amax([2], data=data)} for data in (["nan", 1], [0, 1])]
    records = replay(save(tmp_path / "calls.jsonl", *lines), NAN_AS_ZERO)[1]
    assert [record["outcome"] for record in records] == ["deviated", "passed"]


def test_a_changed_file_is_not_resumed(replay, tmp_path):
    file = save(tmp_path / "calls.jsonl", amax([2], data=[0, 1]))
    assert replay(file, NAN_AS_ZERO)[0] == 0
    save(file, amax([2], data=["nan", 1]))
    assert (
        main(["replay", str(file), "--target=reference", NAN_AS_ZERO, f"--out={tmp_path}/out", "--resume"])
        == 2
    )


@pytest.mark.parametrize("fields", [{"seed": "1"}, {"poison": -1}, {"repeats": 0}])
def test_a_bad_number_is_named_with_its_line(replay, tmp_path, capsys, fields):
    assert replay(save(tmp_path / "calls.jsonl", amax([2]), amax([2]) | fields))[0] == 2
    assert f"calls.jsonl:2: `{next(iter(fields))}` is a whole number" in capsys.readouterr().err
