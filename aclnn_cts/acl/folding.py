"""The outputs of a sliced call, folded into one block and the slices that differ from it."""

from collections.abc import Mapping
from hashlib import blake2b
from itertools import product

import numpy as np

from aclnn_cts.acl.messages import Folded, OddSlice
from aclnn_cts.spec.slicing import Member, Slicing
from aclnn_cts.tensor.codecs import Array
from aclnn_cts.tensor.descriptors import Tensor
from aclnn_cts.tensor.dtypes import DTYPES
from aclnn_cts.tensor.periodic import Periodic, Reader, band_axis, bands, block_of, same_bits

_ALWAYS_KEPT = 1 << 29  # bytes of odd slices; past that, up to an eighth of the outputs


class _Folder:
    def __init__(self, slicing: Slicing, outputs: Mapping[Member, tuple[Tensor, Reader]]) -> None:
        self._cuts, self._readers = slicing.cuts, {member: pair[1] for member, pair in outputs.items()}
        member, (largest, _) = max(outputs.items(), key=lambda item: item[1][0].numel)
        itemsize = DTYPES[largest.dtype].size or 1
        axis = band_axis(largest.shape, itemsize, slicing.periods(member))
        self._main = next(cut for cut in self._cuts if cut.axes[member] == axis)
        self._bands = bands(largest.shape, itemsize, axis, self._main.period)
        self._room = max(_ALWAYS_KEPT, sum(tensor.storage_bytes for tensor, _ in outputs.values()) // 8)
        self.usual = {member: self._usual(member, slicing) for member in outputs}
        self.odd: dict[bytes, OddSlice] = {}
        self.dropped = 0

    def _usual(self, member: Member, slicing: Slicing) -> Periodic:
        axis, period, periods = self._main.axes[member], self._main.period, slicing.periods(member)
        others = {other: own for other, own in periods.items() if other != axis}
        ends = [block_of(self._readers[member](axis, period.stretch(n)), others) for n in (0, period.repeats)]
        return Periodic(np.concatenate(ends, axis), periods)

    def compare(self) -> None:
        axes, period = self._main.axes, self._main.period
        usual: dict[Member, Array] = {}
        made_for = 0, False
        for numbers in self._bands:
            if made_for != (wanted := (len(numbers), numbers[0] == period.repeats)):
                usual = {member: one.band(axes[member], numbers) for member, one in self.usual.items()}
                made_for = wanted
            stretch = period.stretch(numbers[0], len(numbers))
            band = {member: read(axes[member], stretch) for member, read in self._readers.items()}
            if not all(same_bits(band[member], usual[member]) for member in band):
                self._keep_odd(numbers, band, usual)

    def _keep_odd(self, numbers: range, band: dict[Member, Array], usual: dict[Member, Array]) -> None:
        every = [numbers if cut is self._main else range(cut.period.repeats + 1) for cut in self._cuts]
        for place in product(*every):
            parts = {}
            for member, array in band.items():
                window = [slice(None)] * array.ndim
                for cut, own, number in zip(self._cuts, every, place):
                    window[cut.axes[member]] = cut.period.stretch(number - own[0])
                parts[member] = tuple(window)
            if not all(same_bits(band[member][part], usual[member][part]) for member, part in parts.items()):
                self._keep(place, {member: band[member][part].tobytes() for member, part in parts.items()})

    def _keep(self, place: tuple[int, ...], elements: dict[Member, bytes]) -> None:
        """The outputs' slices stay together, since one may be right only beside the other."""
        digest = blake2b(bytes(number == cut.period.repeats for cut, number in zip(self._cuts, place)))
        for one in elements.values():
            digest.update(one)
        if (key := digest.digest()) not in self.odd:
            self._room -= sum(map(len, elements.values()))
            if self._room < 0:
                self.dropped += 1
                return
            self.odd[key] = OddSlice([], elements)
        self.odd[key].places.append(place)


def folded(
    slicing: Slicing, outputs: Mapping[Member, tuple[Tensor, Reader]]
) -> tuple[dict[Member, Array], Folded]:
    """Reads every element."""
    folder = _Folder(slicing, outputs)
    folder.compare()
    blocks = {member: one.block for member, one in folder.usual.items()}
    return blocks, Folded(list(folder.odd.values()), folder.dropped)
