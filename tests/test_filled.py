"""An output of which the page gives only a part any content."""

from types import SimpleNamespace

import numpy as np
import pytest
import torch

from aclnn_cts.acl.messages import Folded, OddSlice, StepResult
from aclnn_cts.checks.launches import SlicedKey
from aclnn_cts.checks.review import Review
from aclnn_cts.compare import Bits, Exact, Filled, Jointly, OneOf, Tensor
from aclnn_cts.compare.answer_key import Finding, Output
from aclnn_cts.compare.filled import with_content
from aclnn_cts.compare.policies import Policy
from aclnn_cts.spec.call import Call
from aclnn_cts.spec.slicing import Cut, Slicing
from aclnn_cts.tensor.periodic import Period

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


def _key(expected):
    def check(outputs, shapes, policy):
        got = np.frombuffer(outputs["out"][0], np.int32)
        return [Finding(Output("out", 0, OUT, expected), got, expected.judge(got, OUT, policy))]

    return SimpleNamespace(check=check)


def _first_difference(key, results):
    policy = Policy("strict", saturating=False)
    return Review(SimpleNamespace(repeats=2), [key], results, policy).first_difference(0, 1)


def _difference(expected, *launches):
    key = SimpleNamespace(check=lambda result, policy: _key(expected).check(result.outputs, {}, policy))
    return _first_difference(key, [StepResult(outputs={"out": [np.int32(got)]}) for got in launches])


@pytest.mark.parametrize("expected", [FIRST_ROW, Jointly(FIRST_ROW, lambda _: FIRST_ROW), OneOf([FIRST_ROW])])
def test_the_rest_may_keep_the_poison_of_each_launch(expected):
    assert _difference(expected, [1, 2, 7, 7], [1, 2, 9, 9]) is None
    assert _difference(expected, [1, 2, 7, 7], [1, 3, 7, 7]) == "out"


def test_a_free_element_may_keep_its_poison_but_not_vary():
    expected = Exact(torch.tensor([[1, 2], [0, 0]]), free=torch.tensor([[False], [True]]))
    first, second = ([1, 2, poison, poison] for poison in (0x7B7B7B7B, 0x79797979))
    assert _difference(expected, first, second) is None
    assert _difference(expected, first, [1, 2, 5, 5]) == "out"


@pytest.mark.parametrize(
    ("first", "second", "dropped", "differs"),
    [
        ({3: [5, 7]}, {3: [5, 9]}, 0, False),
        ({3: [1, 5]}, {4: [1, 6]}, 0, False),
        ({3: [5, 7]}, {3: [6, 7]}, 0, True),
        ({3: [5, 7]}, {4: [5, 7]}, 0, True),
        ({3: [5, 7]}, {}, 0, True),
        ({3: [5, 7]}, {}, 1, False),
    ],
)
def test_the_slices_of_a_large_call_agree_in_their_content_alone(first, second, dropped, differs):
    """A slice is a column. Most hold 1, and their second row has no content."""
    cut = Cut(Period(8, 1), {("out", 0): 1})
    whole, block = (Call("aclnnAny", {"out": out}) for out in (Tensor((2, 8), "INT32"), OUT))
    key = SlicedKey(whole, Slicing([cut], block), _key(FIRST_ROW))

    def launch(columns, poison):
        odd = [OddSlice([(place,)], {("out", 0): np.int32(one).tobytes()}) for place, one in columns.items()]
        return StepResult(outputs={"out": [np.int32([1, 2, poison, poison])]}, folded=Folded(odd, dropped))

    assert _first_difference(key, [launch(first, 7), launch(second, 9)]) == ("out" if differs else None)
