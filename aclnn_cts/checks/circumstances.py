"""Ways to take cases that differ from others in what surrounds their launches."""

import re
from dataclasses import dataclass
from itertools import islice
from zlib import crc32

from aclnn_cts.cases.case import Case, Group, label_of
from aclnn_cts.cases.ledger import Undrawn
from aclnn_cts.cases.manner import Manner
from aclnn_cts.cases.small import core_dtypes, others, predecessor, small_call, spared
from aclnn_cts.checks.generator import Generator
from aclnn_cts.checks.takes import TOO_DEAR, Drawn, Planned, Takes
from aclnn_cts.spec.contract import VALID
from aclnn_cts.tensor.descriptors import tensors_in

_SMOKE_DTYPES = 2


@dataclass
class Launched(Planned):
    """Planned calls, launched in a manner or under the deterministic switch."""

    manner: Manner = "alone"
    deterministic: bool = False
    calls: int = 1  # how often a case makes its call, each time on other data

    def keys(self, generator: Generator) -> list[str]:
        keys = super().keys(generator)
        return core_dtypes(generator.builder)[:_SMOKE_DTYPES] if keys and generator.tier.sampled else keys

    def drawn(self, generator: Generator, group: Group) -> Drawn:
        drawn = super().drawn(generator, group)
        for case in drawn.cases:
            self._surround(case)
        return drawn

    def restore(self, generator: Generator, case: Case) -> str:
        self._surround(case)
        return super().restore(generator, case)

    def _surround(self, case: Case) -> None:
        case.manner, case.deterministic = self.manner, self.deterministic
        case.calls = (case.call,) * self.calls


@dataclass
class Following(Takes):
    """A small call right after one of each other operator. The smoke tier keeps `smoke` of them."""

    key: str
    smoke: int

    def keys(self, generator: Generator) -> list[str]:
        return [self.key] if generator.contract.supported else []

    def drawn(self, generator: Generator, group: Group) -> Drawn:
        builder, contract, seed = generator.builder, generator.contract, generator.seed
        cases: list[Case] = []
        dtypes, undrawn = core_dtypes(builder), []
        for other in islice(others(contract, seed), self.smoke if generator.tier.sampled else None):
            turn, aim = crc32(f"{other}|{seed}".encode()) % len(dtypes), f"after={other}"
            if generator.most_launched and len(cases) >= generator.most_launched:
                undrawn.append(Undrawn(aim, TOO_DEAR))
                continue
            # The full tier takes every one of these dtypes.
            for dtype in dtypes if generator.tier.draws > 1 else [dtypes[turn]]:
                call = small_call(builder, dtype, other, seed)
                if call and (
                    before := predecessor(other, contract.product, contract.source.release, dtype, seed)
                ):
                    label = label_of(f"{aim},random", before.call, call)
                    cases.append(Case(group, label, (call,), VALID, after=before))
                else:
                    undrawn.append(Undrawn(aim, "one of the two has no small call"))
        if not generator.tier.sampled:
            undrawn += [Undrawn(f"after={other}", TOO_DEAR) for other in spared(contract)]
        return Drawn(cases, undrawn)

    def restore(self, generator: Generator, case: Case) -> str:
        named, contract = re.match(r"after=(\w+)", case.label), generator.contract
        if named and named[1] in others(contract, generator.seed):
            lead = tensors_in(case.call.args[generator.builder.lead])
            like = lead[0].dtype if lead else ""
            case.after = predecessor(
                named[1], contract.product, contract.source.release, like, generator.seed
            )
        return "its id names no pair of this release, and the line lacks the call that came before it"
