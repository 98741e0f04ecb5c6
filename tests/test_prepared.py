"""Packed elements, tiles and preparatory calls, through a C package, its reproducers and the reference."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
import torch
from runs import records_in
from test_reproducer import build  # noqa: F401 (a fixture)

from aclnn_cts.cases.builder import CallBuilder
from aclnn_cts.cases.chooser import seeded
from aclnn_cts.cases.plan import Plan
from aclnn_cts.cli.main import main
from aclnn_cts.compare import Operand, rounded
from aclnn_cts.compare.answer_key import AnswerKey
from aclnn_cts.compare.oracle import Oracle
from aclnn_cts.compare.policies import Policy
from aclnn_cts.errors import BadInputError
from aclnn_cts.spec.catalog import Catalog
from aclnn_cts.spec.contract import Contract
from aclnn_cts.tensor.codecs import narrow

TESTS = Path(__file__).parent
SPECS = TESTS / "prepared"
QUANT, NZ = "aclnnWeightQuantBatchMatmulV2", "aclnnMatmulWeightNz"


def copy(dtype, tensor_format, of_self={}, **of_out):  # noqa: B006 (never changed)
    tensor = {"shape": [5, 7], "dtype": dtype}
    args = {"self": tensor | {"format": tensor_format} | of_self, "out": tensor | of_out}
    return {"op": "aclnnPlainCopy", "args": args}


TRANSPOSED = {"strides": [1, 5]}
TILED, PACKED = copy("INT8", "FRACTAL_NZ", TRANSPOSED), copy("INT4", "FRACTAL_NZ", TRANSPOSED)
GAPPED, INTO_TILES = copy("INT4", "ND", strides=[16, 2]), copy("INT4", "ND", format="FRACTAL_NZ")
POSITIVES = {
    "op": "aclnnPositives",
    "args": {
        "self": {"shape": [4], "dtype": "INT8", "data": [3, 0, -1, 9]},
        "out": {"shape": [4], "dtype": "INT8"},
    },
}
SECOND = {
    "op": "aclnnSecondCopy",
    "args": {name: {"shape": [5, 7], "dtype": "INT8"} for name in ("self", "first", "out")},
}
TWICE = {
    "op": "aclnnCopyTwiceNamed",
    "args": {name: {"shape": [2, 6], "dtype": "INT8"} for name in ("self", "out", "again")},
}
ALL = [
    SECOND,
    TWICE,
    TILED,
    PACKED,
    GAPPED,
    INTO_TILES,
    copy("INT8", "FRACTAL_NZ"),
    copy("INT4", "ND"),
    POSITIVES,
]


def package_in(folder, install, *flags):
    library = folder / "op_api/lib/libcust_opapi.so"
    library.parent.mkdir(parents=True)
    command = [os.environ.get("CC", "cc"), "-std=gnu11", "-fPIC", "-shared", *flags, SPECS / "package.c"]
    command += [
        f"-I{install}/include",
        f"-I{TESTS}/clib/src",
        install / "lib64/libnnopbase.so",
        "-o",
        library,
    ]
    subprocess.run([*command, f"-Wl,-rpath,{install}/lib64"], check=True)
    return str(folder)


@pytest.fixture(scope="module")
def package(install, tmp_path_factory):
    return package_in(tmp_path_factory.mktemp("package"), install)


@pytest.fixture
def replay(environment, tmp_path, monkeypatch):
    """The records of some calls. Keywords are variables."""

    def run(calls, *options, **variables):
        for name in os.environ.keys() - environment.keys():
            monkeypatch.delenv(name)
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        (tmp_path / "calls.jsonl").write_text("".join(json.dumps(call) + "\n" for call in calls))
        shutil.rmtree(tmp_path / "out", ignore_errors=True)
        main(["replay", f"{tmp_path}/calls.jsonl", f"--specs={SPECS}", f"--out={tmp_path}/out", *options])
        return records_in(tmp_path / "out")

    return run


def outcomes(records):
    return [(record["outcome"], record.get("launched")) for record in records]


def test_the_reference_serves_the_helpers_of_a_users_spec(replay):
    assert outcomes(replay(ALL, "--target=reference")) == [("passed", True)] * len(ALL)


@pytest.mark.parametrize("fault", ["", "query-generous"])
def test_a_sound_package_passes(replay, install, package, fault):
    records = replay(ALL, f"--target={install}", ASCEND_CUSTOM_OPP_PATH=package, STUB_FAULT=fault)
    assert outcomes(records) == [("passed", True)] * len(ALL)


@pytest.mark.parametrize(
    ("fault", "call", "kind", "says"),
    [
        ("query-refuses", TILED, "device-error", "aclnnTiledSize returned 161002"),
        ("query-too-small", TILED, "stray-write", "of the 256 bytes of self, by aclnnTile"),
        ("tile-faults", TILED, "device-error", "after aclnnTile returned 507035"),
        ("tile-aborts", TILED, "crash", "in aclnnTileGetWorkspaceSize"),
        (
            "pack-spoils-source",
            PACKED,
            "stray-write",
            "the source of self, at byte 0 of its storage, by aclnnPack",
        ),
        ("copy-spoils-input", SECOND, "stray-write", "by aclnnPlainCopy"),
        ("whole-bytes", GAPPED, "stray-write", "a gap in the view of out"),
        ("swaps-nibbles", INTO_TILES, "wrong-result", "elements are wrong"),
        ("swaps-nibbles", TWICE, "wrong-result", "elements are wrong"),
        ("one-too-many", POSITIVES, "wrong-result", "the shape [3]"),
    ],
)
def test_a_bug_is_named_and_reproduces(replay, build, install, package, tmp_path, fault, call, kind, says):  # noqa: F811
    (record,) = replay([call], f"--target={install}", ASCEND_CUSTOM_OPP_PATH=package, STUB_FAULT=fault)
    assert record["kind"] == kind and says in record["actual"]
    (source,) = tmp_path.rglob("reproduce.cpp")
    program = build(source)
    assert program(STUB_FAULT=fault).returncode in (1, -6)
    assert program(STUB_FAULT="").returncode == 0
    assert ("It does not check" in source.read_text()) == (call is INTO_TILES)


def test_a_missing_helper_is_named(replay, install, tmp_path):
    lacking = package_in(tmp_path / "lacking", install, "-DWITHOUT_QUERY")
    (record,) = replay([TILED], f"--target={install}", ASCEND_CUSTOM_OPP_PATH=lacking)
    assert record["outcome"] == "not_run" and "aclnnTiledSize is absent" in record["reason"]


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ("aclnnTile(made)", "aclnnTile(weight)", "`weight` is no integer"),
        ("aclnnTile(made)", "aclnnTile(source)", "the last call, and no other"),
        ("INT8, &elements", "INT8", "give an answer"),
        ("aclnnPack(source, made)", "aclnnPack(made)", "keeps the dtype"),
        ("tiled_shape(self)", "tiled_shape(out)", "on the product alone"),
    ],
)
def test_a_wrong_declaration_is_refused(tmp_path, old, new, says):
    (tmp_path / "aclnnPlainCopy.yaml").write_text(
        (SPECS / "aclnnPlainCopy.yaml").read_text().replace(old, new)
    )
    with pytest.raises(BadInputError, match=says):
        Contract(Catalog([str(tmp_path)]).source("aclnnPlainCopy"), "a2")


def second_copy_with(folder, old, new):
    shutil.copytree(SPECS, folder, dirs_exist_ok=True)
    path = folder / "aclnnSecondCopy.yaml"
    path.write_text(path.read_text().replace(old, new))
    return Contract(Catalog([str(folder)]).source("aclnnSecondCopy"), "a2")


@pytest.mark.parametrize(
    ("new", "says"),
    [
        ("aclnnPlainCpy(self, made)", "has no spec"),
        ("aclnnPlainCopy(made)", "takes 2 arguments"),
        ("aclnnPlainCopy(made, self)", "the one output"),
        ("aclnnPlainCopy(out, made)", "or an input tensor"),
    ],
)
def test_a_wrong_call_of_another_operator_is_refused(tmp_path, new, says):
    with pytest.raises(BadInputError, match=says):
        second_copy_with(tmp_path, "aclnnPlainCopy(self, made)", new)


def test_a_call_whose_input_cannot_be_made_is_not_launched(tmp_path, capsys):
    second_copy_with(specs := tmp_path / "specs", "(self, made)", "(null, made)")
    (calls := tmp_path / "calls.jsonl").write_text(json.dumps(SECOND))
    assert (
        main(["replay", str(calls), f"--specs={specs}", "--target=reference", f"--out={tmp_path}/out"]) == 3
    )
    (record,) = records_in(tmp_path / "out")
    assert not record.get("launched") and "would break self-null" in record["reason"]
    assert main(["lint", "SecondCopy", f"--specs={specs}", "--quick"]) != 0
    assert "would break self-null" in "".join(capsys.readouterr())


def drawn(op, product, plan, count):
    builder = CallBuilder(Contract(Catalog().source(op), product))
    return builder.contract, [builder.valid(plan, seeded(number)) for number in range(count)]


@pytest.mark.parametrize(
    ("op", "product", "plan", "fault"),
    [
        (QUANT, "950", Plan("INT4", "ND", rest="plain"), "nibbles-swapped"),
        (QUANT, "a2", Plan("INT4", "FRACTAL_NZ", rest="plain"), "nibbles-swapped"),
        (QUANT, "a2", Plan("INT8", "FRACTAL_NZ", rest="plain"), "tiles-read-as-rows"),
        (NZ, "a2", Plan("FLOAT16", rest="plain"), "tiles-read-as-rows"),
        (NZ, "950", Plan("BF16", rest="plain"), "tiles-read-as-rows"),
    ],
)
def test_a_device_that_misreads_the_weights_is_caught(replay, op, product, plan, fault):
    calls = [{"op": op, "args": call.json_args()} for call in drawn(op, product, plan, 4)[1]]
    options = ["--target=reference", f"--product={product}", "--accuracy=strict"]
    assert outcomes(replay(calls, *options)) == [("passed", True)] * 4
    kinds = [record.get("kind") for record in replay(calls, *options, f"--plant={op}:{fault}")]
    assert kinds.count("wrong-result") >= 3  # a single column of whole tiles does lie in rows


@pytest.mark.parametrize("dtype", ["INT8", "INT4"])
def test_the_bound_admits_honest_kernels_and_no_lost_term(dtype):
    contract, calls = drawn(QUANT, "a2", Plan(dtype, "ND", rest="plain"), 12)
    rng, strict = np.random.default_rng(0), Policy("strict", saturating=False)
    for call in calls:
        if call.args["y"].dtype == "INT8" or "INT64" in call.args["antiquantScale"].dtype:
            continue  # random numbers are no packed scales
        tensors = {name: one for name, one in call.args.items() if name != "y" and hasattr(one, "shape")}
        inputs = {
            name: [narrow(rng.standard_normal(one.shape) * (3 if name == "weight" else 1), one.dtype)]
            for name, one in tensors.items()
        }
        wide = {name: Operand(tensors[name], array).wide.float() for name, (array,) in inputs.items()}
        x, weight, half = wide["x"], wide["weight"], call.args["x"].dtype
        rows = torch.arange(len(weight)) // (call.args["antiquantGroupSize"] or len(weight))
        scale = torch.atleast_2d(wide["antiquantScale"])[rows]
        offset = torch.atleast_2d(wide.get("antiquantOffsetOptional", 0 * scale))[rows]
        in_halves = rounded(rounded(weight + offset, half) * scale, half).float()
        products = [x @ in_halves, x @ (weight * scale) + x @ (offset * scale), x[:, 1:] @ in_halves[1:]]
        key = AnswerKey(contract, Oracle(contract), call, inputs)
        results = [narrow((one + wide.get("biasOptional", 0)).numpy().reshape(-1), half) for one in products]
        assert [key.judge(0, one, strict).wrong is None for one in results] == [True, True, False], call


def test_an_error_of_the_driver_is_not_the_targets_crash(replay, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(
        "import sys\n"
        "if 'acl.worker' in ''.join(sys.orig_argv):\n"
        "    from aclnn_cts.acl.flight import Flight\n"
        "    Flight._produce = lambda *_: 1 / 0\n"
    )
    broken, sound = replay([SECOND, POSITIVES], "--target=reference", PYTHONPATH=str(tmp_path))
    assert broken["outcome"] == "not_run" and "own driver failed with ZeroDivisionError" in broken["reason"]
    assert sound["outcome"] == "passed"
