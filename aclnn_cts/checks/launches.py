"""The ways in which one launch is held against its oracle: whole, in slices, or a window at a time."""

import math
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import partial
from itertools import chain, product, zip_longest
from operator import add
from typing import NamedTuple

import numpy as np

from aclnn_cts.acl.messages import Fetch, Folded, OddSlice, StepResult
from aclnn_cts.compare.answer_key import AnswerKey, Extent, Finding
from aclnn_cts.compare.piecewise import pieces
from aclnn_cts.compare.policies import Policy
from aclnn_cts.spec.call import Call
from aclnn_cts.spec.contract import Contract
from aclnn_cts.spec.slicing import Member, Slicing
from aclnn_cts.tensor.codecs import NUMPY_TYPES, Payload
from aclnn_cts.tensor.descriptors import Shape, tensors_in
from aclnn_cts.tensor.periodic import Periodic, Window

_MOST_KEPT = 4  # wrong findings of one output that keep their elements

# A slice of the block is, along each cut, the period or the tail.
Corner = tuple[bool, ...]


class _Stand(NamedTuple):
    """For which slices of the outputs a corner of the block stands."""

    first: tuple[int, ...]
    slices: int


def _condensed(findings: Iterator[Finding]) -> list[Finding]:
    """Of each output the first, and a few that are wrong. They take over the counts of all the others."""
    kept: dict[Member, list[Finding]] = defaultdict(list)
    for finding in findings:
        own, is_wrong = kept[finding.output[:2]], finding.judgement.wrong is not None
        if not own or (is_wrong and len(own) <= _MOST_KEPT):
            own.append(finding)
            continue
        place = -1 if is_wrong else 0
        last = own[place]
        assert last.extent
        extent = last.extent._replace(
            elements=last.elements + finding.elements,
            judged=last.judged_elements + finding.judged_elements,
            wrong=last.wrong_elements + finding.wrong_elements,
            wrong_by=max(last.extent.wrong_by, finding.wrong_by if is_wrong else 0),
        )
        error = last.judgement.error.worst(finding.judgement.error)
        own[place] = last._replace(extent=extent, judgement=last.judgement._replace(error=error))
    return [finding for own in kept.values() for finding in own]


class SlicedKey(NamedTuple):
    """Slices with the bits of the block's share its verdict. Each other takes its turn in the block."""

    call: Call
    slicing: Slicing
    key: AnswerKey  # of the block

    def check(self, result: StepResult, policy: Policy) -> list[Finding]:
        return _condensed(self._findings(result, policy))

    def side_by_side(self, *results: StepResult) -> Iterator[list[dict[str, list[Payload]]]]:
        """The blocks of some launches, and then the same with the odd slices of each place."""
        blocks = [result.outputs or {} for result in results]
        yield blocks
        folds = [result.folded or Folded([], 0) for result in results]
        numbers = [{place: n for n, one in enumerate(fold.odd) for place in one.places} for fold in folds]
        for found in dict.fromkeys(tuple(own.get(place) for own in numbers) for place in chain(*numbers)):
            if not any(n is None and fold.dropped for n, fold in zip(found, folds)):  # its bits are not known
                yield [
                    block if n is None else self._with(block, [fold.odd[n]])
                    for block, fold, n in zip(blocks, folds, found)
                ]

    def _findings(self, result: StepResult, policy: Policy) -> Iterator[Finding]:
        assert result.outputs and result.folded
        periods = [cut.period for cut in self.slicing.cuts]
        odd: dict[Corner, list[OddSlice]] = defaultdict(list)
        for one in result.folded.odd:
            odd[tuple(n == period.repeats for n, period in zip(one.places[0], periods))].append(one)
        usual = {}
        for corner in product((False, True), repeat=len(periods)):
            first = tuple(period.repeats * is_tail for period, is_tail in zip(periods, corner))
            slices = math.prod(period.repeats for period, is_tail in zip(periods, corner) if not is_tail)
            usual[corner] = _Stand(first, slices - sum(len(one.places) for one in odd.get(corner, ())))
        yield from self._judged(result.outputs, usual, policy)
        for turn in zip_longest(*odd.values()):
            others = {corner: one for corner, one in zip(odd, turn) if one}
            stands = {corner: _Stand(one.places[0], len(one.places)) for corner, one in others.items()}
            yield from self._judged(self._with(result.outputs, others.values()), stands, policy)

    def _window(self, member: Member, rank: int, place: tuple[int, ...]) -> Window:
        window = [slice(None)] * rank
        for cut, number in zip(self.slicing.cuts, place):
            window[cut.axes[member]] = cut.period.in_block(number)
        return tuple(window)

    def _with(
        self, outputs: Mapping[str, list[Payload]], others: Collection[OddSlice]
    ) -> dict[str, list[Payload]]:
        changed: dict[str, list[Payload]] = defaultdict(list)
        for name, payloads in outputs.items():
            for number, payload in enumerate(payloads):
                block = self.slicing.periodic(member := (name, number), payload).block.copy()
                for odd in others:
                    part = block[self._window(member, block.ndim, odd.places[0])]
                    part[...] = np.frombuffer(odd.elements[member], block.dtype).reshape(part.shape)
                changed[name].append(block.reshape(-1).view(np.uint8))
        return changed

    def _judged(
        self, outputs: Mapping[str, list[Payload]], stands: dict[Corner, _Stand], policy: Policy
    ) -> Iterator[Finding]:
        """Only the corners in `stands` count."""
        for finding in self.key.check(outputs, {}, policy):
            member, shape, judgement = finding.output[:2], finding.output.tensor.shape, finding.judgement
            weights = np.zeros(shape, np.int64)
            for stand in stands.values():
                weights[self._window(member, len(shape), stand.first)] = stand.slices
            weights, elements = weights.reshape(-1), int(weights.sum())
            wrong = 0 if judgement.wrong is None else int(weights[judgement.wrong].sum())
            mask = judgement.wrong & (weights > 0) if judgement.wrong is not None and wrong else None
            whole, index = (
                tensors_in(self.call.args[member[0]])[member[1]],
                partial(self._index, member, stands),
            )
            extent = Extent(whole, index, elements, judgement.judged * elements // weights.size, wrong)
            yield finding._replace(judgement=judgement._replace(wrong=mask), extent=extent)

    def _index(self, member: Member, stands: dict[Corner, _Stand], in_block: Shape) -> Shape:
        cuts, index = self.slicing.cuts, list(in_block)
        corner = tuple(in_block[cut.axes[member]] >= cut.period.length for cut in cuts)
        for cut, number in zip(cuts, stands[corner].first):
            index[cut.axes[member]] = (
                number * cut.period.length + in_block[cut.axes[member]] % cut.period.length
            )
        return tuple(index)


def _from(corner: Shape, index: Shape) -> Shape:
    return tuple(map(add, corner, index))


class PiecewiseKey(NamedTuple):
    """The outputs are still on the device, and each window is fetched in its turn."""

    contract: Contract
    call: Call
    inputs: Mapping[Member, Periodic]
    fetch: Callable[[Fetch], Payload | None]

    def check(self, result: StepResult, policy: Policy) -> list[Finding]:
        return _condensed(self._findings(policy))

    def _findings(self, policy: Policy) -> Iterator[Finding]:
        for output, corner, part in pieces(self.contract, self.call, self.inputs):
            if (elements := self.fetch(Fetch(output[:2], part))) is None:
                raise LookupError(f"{output.name} could not be read from the device")
            got = np.frombuffer(elements, NUMPY_TYPES[output.tensor.dtype])
            finding = Finding(output, got, output.expected.judge(got, output.tensor, policy))
            whole = tensors_in(self.call.args[output.name])[output.member]
            counts = got.size, finding.judged_elements, finding.wrong_elements
            yield finding._replace(extent=Extent(whole, partial(_from, corner), *counts))


Key = AnswerKey | SlicedKey | PiecewiseKey
