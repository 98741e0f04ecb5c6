"""An output of which the page gives only a part any content."""

from types import SimpleNamespace

import numpy as np
import pytest
import torch

from aclnn_cts.acl.messages import Folded, OddSlice, StepResult
from aclnn_cts.checks.review import Review
from aclnn_cts.compare import Bits, Exact, Filled, Jointly, OneOf, Tensor
from aclnn_cts.compare.answer_key import Finding, Output
from aclnn_cts.compare.filled import with_content
from aclnn_cts.compare.policies import Policy

OUT = Tensor((2, 2), "INT32")
FIRST_ROW = Filled(Bits(torch.tensor([[1, 2], [0, 0]], dtype=torch.int32)), torch.tensor([[True], [False]]))


@pytest.mark.parametrize(("got", "wrong"), [([1, 2, 7, 8], []), ([1, 3, 7, 8], [1])])
def test_only_the_filled_part_is_judged(got, wrong):
    judgement = FIRST_ROW.judge(np.array(got, np.int32), OUT, Policy("strict", saturating=False))
    assert np.flatnonzero(() if judgement.wrong is None else judgement.wrong).tolist() == wrong
    assert judgement.judged == 2


def test_the_rest_counts_against_no_oracle():
    joint = Jointly(FIRST_ROW, lambda _: FIRST_ROW)
    assert [with_content(one, OUT) for one in (FIRST_ROW, joint, FIRST_ROW.expected)] == [2, 2, 4]


def _difference(expected, *launches):
    """Each launch gives its elements, and the odd slices of a large call."""

    def check(result, policy):
        (got,) = result.outputs["out"]
        return [Finding(Output("out", 0, OUT, expected), got, expected.judge(got, OUT, policy))]

    results = [StepResult(outputs={"out": [np.array(got, np.int32)]}, folded=odd) for got, odd in launches]
    case, key = SimpleNamespace(repeats=2), SimpleNamespace(check=check)
    return Review(case, [key], results, Policy("strict", saturating=False)).first_difference(0, 1)


@pytest.mark.parametrize("expected", [FIRST_ROW, Jointly(FIRST_ROW, lambda _: FIRST_ROW), OneOf([FIRST_ROW])])
def test_the_rest_may_keep_the_poison_of_each_launch(expected):
    assert _difference(expected, ([1, 2, 7, 7], None), ([1, 2, 9, 9], None)) is None
    assert _difference(expected, ([1, 2, 7, 7], None), ([1, 3, 7, 7], None)) == "out"


def test_a_free_element_may_keep_its_poison_but_not_vary():
    expected = Exact(torch.tensor([[1, 2], [0, 0]]), free=torch.tensor([[False], [True]]))
    first, second = ([1, 2, poison, poison] for poison in (0x7B7B7B7B, 0x79797979))
    assert _difference(expected, (first, None), (second, None)) is None
    assert _difference(expected, (first, None), ([1, 2, 5, 5], None)) == "out"


def test_odd_slices_may_keep_their_poison_but_not_move():
    def launch(place, poison):
        return [1, 2, poison, poison], Folded([OddSlice([(place,)], {("out", 0): bytes([poison])})], 0)

    assert _difference(FIRST_ROW, launch(3, 7), launch(3, 9)) is None
    assert _difference(FIRST_ROW, launch(3, 7), launch(4, 7)) == "out"
