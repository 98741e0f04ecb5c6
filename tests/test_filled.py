"""An output of which the page gives only a part any content."""

import numpy as np
import pytest
import torch

from aclnn_cts.compare import Bits, Filled, Jointly, Tensor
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
