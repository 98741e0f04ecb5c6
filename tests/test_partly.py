"""An output that is computed in some places, and keeps its bits in the others."""

import numpy as np
import pytest
import torch

from aclnn_cts.compare import Close, Partly, Tensor
from aclnn_cts.compare.policies import Policy

OUT = Tensor((4,), "FLOAT")
BEFORE = torch.tensor([1.0, 2.0, -0.0, 4.0])
EXPECTED = Partly(
    BEFORE.view(torch.int32), torch.tensor([3, 0]), Close(torch.tensor([7.0, 8.0]).double(), 0.1)
)


@pytest.mark.parametrize(
    ("got", "wrong"),
    [
        pytest.param([8.05, 2, -0.0, 6.95], [], id="within the bound"),
        pytest.param([7, 2, -0.0, 8], [0, 3], id="in another order"),
        pytest.param([8, 2.0000002, -0.0, 7], [1], id="a kept element is an ulp off"),
        pytest.param([1, 2, 0, 7], [0, 2], id="one is not written, and a zero loses its sign"),
    ],
)
def test_only_the_computed_places_have_a_tolerance(got, wrong):
    judgement = EXPECTED.judge(np.array(got, np.float32), OUT, Policy("standard", saturating=False))
    assert np.flatnonzero(() if judgement.wrong is None else judgement.wrong).tolist() == wrong
    assert judgement.judged == 4


def test_its_answer_has_both_parts():
    assert EXPECTED.one_answer(OUT).tolist() == [8, 2, 0, 7]
