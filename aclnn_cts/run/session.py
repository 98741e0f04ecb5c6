"""What one process works with in a run: the selected operators, the target, and a runner for each."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from aclnn_cts.acl.install import find_install
from aclnn_cts.cases.builder import CallBuilder
from aclnn_cts.cases.case import TIERS, Case, Group
from aclnn_cts.checks.generator import Generator
from aclnn_cts.errors import BadInputError
from aclnn_cts.results.baseline import Waivers, in_force, read_baseline
from aclnn_cts.results.model import Record
from aclnn_cts.run.host import require_working_torch
from aclnn_cts.run.options import Options
from aclnn_cts.run.release import Release
from aclnn_cts.run.target import Target
from aclnn_cts.spec.catalog import Catalog
from aclnn_cts.spec.contract import Contract

if TYPE_CHECKING:
    from aclnn_cts.run.canary import Canary
    from aclnn_cts.run.cards import Cards
    from aclnn_cts.run.predecessors import Predecessors
    from aclnn_cts.run.runner import Runner
    from aclnn_cts.run.trial import Preparer


class Session:
    def __init__(self, options: Options, seat: int = 0) -> None:
        self.options = options
        install = None if options.is_reference else find_install(options.target)
        release = Release(options.release, install.release if install else None)
        self.catalog = Catalog(options.specs, release.name)
        self.excluded = self.catalog.select(options.exclude) if options.exclude else []
        self.ops = [op for op in self.catalog.select(options.ops) if op not in self.excluded]
        if not self.ops:
            raise BadInputError("--exclude leaves no operator to run")
        baseline = read_baseline(Path(options.baseline)) if options.baseline else []
        self.target = Target(options, install, release, self.catalog, seat)
        self.incidents = self.target.worker.incidents
        holding, notes = in_force(baseline, self.target.product, install.cann_version if install else None)
        self.waivers = Waivers(holding)
        self.incidents.add(notes)
        self.contract = cache(self._contract)
        self.runner = cache(self._runner)
        # A generator keeps its operator's changed calls, and groups come operator by operator.
        self.generator = lru_cache(maxsize=2)(self._generator)

    def _contract(self, op: str) -> Contract:
        return Contract(self.catalog.source(op), self.target.product)

    def _generator(self, op: str, tier: str | None = None) -> Generator:
        return Generator(self.contract(op), TIERS[tier or self.options.tier], self.options.seed)

    # What follows imports torch, which takes seconds, and a process that only hands out work needs none.

    def _preparer(self, contract: Contract, options: Options) -> "Preparer":
        require_working_torch()
        from aclnn_cts.compare.policies import Policy
        from aclnn_cts.run.trial import Preparer

        policy = Policy(options.accuracy, self.target.overflow_mode == "saturation")
        return Preparer(contract, options, policy)

    def _runner(self, op: str) -> "Runner":
        preparer = self._preparer(self.contract(op), self.options)
        from aclnn_cts.run.runner import Runner

        return Runner(self.target, preparer, self.cards, self.predecessors)

    def tools(self, op: str) -> tuple[CallBuilder, "Preparer"]:
        """For calls of the suite's own, which no option narrows."""
        return self._generator(op).builder, self._own_preparer(self.contract(op))

    def _own_preparer(self, contract: Contract) -> "Preparer":
        return self._preparer(
            contract, replace(self.options, first_phase_only=False, max_elements=None, repeat=1)
        )

    @cached_property
    def predecessors(self) -> "Predecessors":
        require_working_torch()
        from aclnn_cts.run.predecessors import Predecessors

        return Predecessors(self.target, self.catalog, self._own_preparer, self.options.timeout)

    @cached_property
    def canary(self) -> "Canary":
        require_working_torch()
        from aclnn_cts.run.canary import Canary

        launches = not self.options.first_phase_only
        return Canary(self.target, self.ops, self.catalog.names(), self.tools, launches)

    @cached_property
    def cards(self) -> "Cards":
        require_working_torch()
        from aclnn_cts.run.cards import Cards

        # The reference has no package and no card that could be at fault.
        return Cards(self.target.worker, self.canary if self.target.install else None)

    def groups(self) -> list[Group]:
        return [group for op in self.ops for group in self.generator(op).groups(self.options.huge)]

    def run_cases(self, op: str, cases: Iterable[Case]) -> Iterator[Record]:
        self.cards.prepare()  # the canary comes first, even where no case will reach the target
        return map(self.waivers.applied, self.runner(op).run(cases))

    def close(self) -> None:
        self.target.close()
