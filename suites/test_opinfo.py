"""The samples with which PyTorch tests its own operators, through each spec's mapping to ATen."""

from aclnn_cts.checks import (
    Answer,
    Case,
    Generator,
    Group,
    assert_no_stray_write,
    assert_right_result,
    assert_status,
    check,
)
from aclnn_cts.checks.takes import Drawn, Takes
from aclnn_cts.sources.admission import is_finite
from aclnn_cts.sources.sampler import shared_sampler


class Sampled(Takes):
    """In the full tier, a group for each leading dtype."""

    turn = 4

    def keys(self, generator: Generator) -> list[str]:
        return generator.dtypes if generator.tier.name == "full" and generator.contract.counterparts else []

    def drawn(self, generator: Generator, group: Group) -> Drawn:
        return Drawn(*shared_sampler().cases(generator.builder.contract, group, generator.seed))

    def restore(self, generator: Generator, case: Case) -> str:
        super().restore(generator, case)
        return "its id names no sample that this PyTorch gives with this seed"


@check("opinfo", Sampled())
def test_a_sample_of_pytorch(answer: Answer) -> None:
    assert_status(answer)
    assert_no_stray_write(answer)
    # A case cannot know that the device was set to saturate. Then its result stays unchecked.
    review, case = answer.review, answer.case
    if not (review and review.policy.saturating) or is_finite(case.call, case.given):
        assert_right_result(answer)
