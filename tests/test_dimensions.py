"""Named dimensions: measuring them, aiming at them, and the ledger of what was reached."""

import json

import pytest
from made_runs import command

from aclnn_cts.cases.aiming import aimed_call
from aclnn_cts.cases.builder import CallBuilder
from aclnn_cts.cases.chooser import seeded
from aclnn_cts.cases.plan import Plan
from aclnn_cts.spec.call import Call
from aclnn_cts.spec.catalog import Catalog
from aclnn_cts.spec.contract import VALID, Contract
from aclnn_cts.spec.dimensions import Dimensions
from aclnn_cts.tensor.descriptors import Tensor

SPEC = """
format: 1
op: aclnnOurs
extends: aclnn
page: ours.md
header: ours.h
products: [a2]
params:
  x: {in: tensor, dtypes: [FLOAT], dims: [%s]}
oracle: unary.ceil(x)
"""


def builder_of(op):
    return CallBuilder(Contract(Catalog().source(op), "a2"))


@pytest.mark.parametrize(
    ("names", "shape", "sizes"),
    [
        ("batch..., m, k", (2, 3, 5, 7), {"batch": 6, "m": 5, "k": 7}),
        ("batch..., m, k", (5, 7), {"batch": 1, "m": 5, "k": 7}),
        ("batch..., m, k", (7,), {"batch": 1, "k": 7}),
        ("batch, channels, rest...", (2, 3, 5, 7), {"batch": 2, "channels": 3, "rest": 35}),
        ("batch, middle..., last", (2, 3, 5, 7), {"batch": 2, "middle": 15, "last": 7}),
        ("batch, channels, _, width", (3, 5, 7), {"channels": 3, "width": 7}),
        ("", (2, 3, 5), {"rows": 6, "columns": 5}),
    ],
)
def test_axes_are_named(tmp_path, names, shape, sizes):
    (tmp_path / "ours.yaml").write_text(SPEC % names)
    dimensions = Dimensions(Contract(Catalog([tmp_path]).source("Ours"), "a2"))
    assert dimensions.of(Call("aclnnOurs", {"x": Tensor(shape, "FLOAT")})) == sizes


@pytest.mark.parametrize(
    ("op", "dims"),
    [
        ("Matmul", {"m": 513, "k": 4096, "n": 1025}),
        ("Softmax", {"rows": 3000, "reduced": 5000}),
        ("Amax", {"rows": 12289, "reduced": 70001}),
        ("UpsampleNearest2d", {"width": 3, "out_width": 100003}),
    ],
)
def test_dimensions_are_reached_together(op, dims):
    builder = builder_of(op)
    for seed in range(3):
        call = aimed_call(builder, Plan("FLOAT16", dims=dims), seeded(seed))
        assert builder.contract.judge(call) is VALID
        assert builder.dimensions.of(call).items() >= dims.items()


def test_the_ledger_says_what_is_reached_and_what_draws_nothing():
    ledger = json.loads(command("ledger", "Mm", "--json").text)
    assert all(ledger["dims"][name]["most"] > 65535 for name in ("m", "k", "n"))
    assert all(pair["both"] >= 67 for pair in ledger["together"] if "batch" not in pair["dims"])
    assert set(ledger["factors"]["dtypes"]) == {"FLOAT", "FLOAT16", "BF16"}
    assert all(ledger["rules"].values())
    undrawn = json.loads(command("ledger", "Ceil", "--json").text)["undrawn"]
    first = next(one for one in undrawn if "/layout/" in one["group"])
    assert first["plan"].startswith("ND,rank0,in=stepped") and "has no axes for such a view" in first["why"]
