"""Cases, the groups that hold them, and the tiers that size them."""

import re
from base64 import b32encode
from dataclasses import dataclass, field
from hashlib import blake2b
from typing import Any, NamedTuple

from aclnn_cts.cases.manner import Manner
from aclnn_cts.spec.call import Call
from aclnn_cts.spec.contract import Contract, Verdict


class Group(NamedTuple):
    """One pytest item."""

    op: str
    check: str
    key: str  # a dtype or a rule

    def __str__(self) -> str:
        return "/".join(self)

    @classmethod
    def named(cls, name: str) -> "Group":
        return split_id(name)[0]


def split_id(case_id: str) -> tuple[Group, str]:
    op, check, key, label = [*case_id.strip().split("/", 3), "", "", ""][:4]
    return Group(op, check, key), label


def label_of(aim: str, *calls: Call) -> str:
    """What a case is for, and a digest of its arguments, so that the same case always has the same id."""
    digest = blake2b(repr([call.json_args() for call in calls]).encode(), digest_size=5).digest()
    return f"{aim}@{b32encode(digest).decode().lower()}"


def aim_of(label: str) -> str:
    """Results of format 1 have `~` and a number in place of the digest."""
    return re.sub(r"[@~]\w+$", "", label)


@dataclass(slots=True)
class Case:
    group: Group
    label: str
    calls: tuple[Call, ...]  # several only in a sequence, whose calls are all valid
    verdict: Verdict
    data: str = "random"  # the class of its input data
    repeats: int = 1  # launches of each call, which agree bit for bit if the page promises that
    may_launch: bool = True
    may_not_fit: bool = False  # so large that a card which lacks the memory is excused
    given: dict[str, Any] = field(default_factory=dict)  # elements that an example or a user supplied
    printed: dict[tuple[str, int], Any] = field(default_factory=dict)  # an example's outputs, by member
    data_key: str | None = None  # seeds the data in place of the id
    given_later: tuple[dict[str, Any], ...] = ()  # in place of `given`, for each call after the first
    after: "Case | None" = None  # a call of another operator, which is launched right before it
    manner: Manner = "alone"
    deterministic: bool = False  # under the runtime's switch
    rounds: int = 1  # at least; --repeat may ask for more

    def __post_init__(self) -> None:
        if self.manner != "alone" and len(self.calls) == 1:  # it needs company, which gets other data
            self.calls *= 2

    def must_agree(self, contract: Contract, switched: bool = True) -> bool:
        """Whether the page promises the same bits from each launch of a call, given what the runtime did."""
        asked = self.deterministic and switched
        return contract.deterministic or (
            asked and all(map(contract.is_deterministic_on_request, self.calls))
        )

    @property
    def id(self) -> str:
        return f"{self.group}/{self.label}"

    @property
    def call(self) -> Call:
        return self.calls[0]


@dataclass(frozen=True)
class Tier:
    name: str
    draws: int  # cases for each combination of factors
    sampled: bool  # keep only a few of each check's combinations
    bases: int  # ordinary valid calls that are changed into invalid and open ones
    dear_cases: int  # the most that a group launches, of an operator whose smallest valid call is large


TIERS = {
    "smoke": Tier("smoke", draws=1, sampled=True, bases=1, dear_cases=2),
    "standard": Tier("standard", draws=1, sampled=False, bases=2, dear_cases=8),
    "full": Tier("full", draws=14, sampled=False, bases=12, dear_cases=64),
}
