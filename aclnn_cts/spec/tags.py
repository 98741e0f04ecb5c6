"""The formats that a framework gives a tensor for its rank alone, and the ways of reading them."""

from collections.abc import Callable, Iterator, Mapping
from copy import copy
from typing import Any

from aclnn_cts.spec.model import Param
from aclnn_cts.tensor.descriptors import Tensor, tensors_in

# By rank. torch_npu passes a tensor of any other rank as ND.
TAGS = {3: "NCL", 4: "NCHW", 5: "NCDHW"}
# Formats that put the channels elsewhere than a tag does, with their ranks.
OTHER_ORDERS = {"NHWC": 4, "HWCN": 4, "NDHWC": 5}
TAG_RULE = "framework-tag"  # the id of the rule under which a call with an unlisted tag is open

Args = Mapping[str, Any]


def is_tagged(tensor: Tensor) -> bool:
    return TAGS.get(len(tensor.shape)) == tensor.format


def _relabelled(argument: Any, label: Callable[[Tensor], str]) -> Any:
    if isinstance(argument, tuple):
        return tuple([_relabelled(member, label) for member in argument])
    if not isinstance(argument, Tensor) or not is_tagged(argument):
        return argument
    other = copy(argument)  # an oracle's tensor keeps its elements
    other.format = label(argument)
    return other


class Tags:
    """For one operator on one product. A tag is unlisted where the page does not give it to the parameter."""

    def __init__(self, params: Mapping[str, Param], product: str) -> None:
        tensors = {name: param for name, param in params.items() if param.holds_tensors}
        self._listed = {name: param.formats_on(product) for name, param in tensors.items()}
        self._named = {name: {*self._listed[name], *p.unclear_on(product)} for name, p in tensors.items()}

    def unlisted(self, args: Args) -> list[tuple[str, Tensor]]:
        return [
            (name, tensor)
            for name, named in self._named.items()
            for tensor in tensors_in(args[name])
            if tensor.format not in named and is_tagged(tensor)
        ]

    def _tensors(self, args: Args) -> Iterator[Tensor]:
        return (tensor for name in self._listed for tensor in tensors_in(args[name]))

    def follow_ranks(self, args: Args) -> bool:
        """Every format is the one that a framework gives to its tensor's rank."""
        return all(tensor.format == TAGS.get(tensor.rank, "ND") for tensor in self._tensors(args))

    def _read_as(self, args: Args, wanted: str, listed_too: bool = False) -> dict[str, Any]:
        """With `wanted` for each unlisted tag, or another of its parameter's formats if that lacks it."""

        def read(name: str, listed: list[str]) -> Any:
            def label(tensor: Tensor) -> str:
                if tensor.format in self._named[name] and not (listed_too and wanted in listed):
                    return tensor.format
                return wanted if wanted in listed or not listed else listed[0]

            return _relabelled(args[name], label)

        return dict(args) | {name: read(name, listed) for name, listed in self._listed.items()}

    def as_plain(self, args: Args) -> Args:
        """With ND for each unlisted tag, if that is what they mean."""
        return self._read_as(args, "ND") if self.unlisted(args) and self.mean_plain(args) else args

    def readings(self, args: Args) -> list[dict[str, Any]]:
        """The arguments with the page's own formats in place of tags, in each way that a library may take."""
        lacking = [name for name, _ in self.unlisted(args) if "ND" not in self._listed[name]]
        found = [self._read_as(args, one) for one in sorted({f for n in lacking for f in self._listed[n]})]
        found = found or [self._read_as(args, "ND")]
        # A listed tag differs from the format of a tensor of another rank, as an unlisted one does.
        if self.follow_ranks(args) and (every := self._read_as(args, "ND", listed_too=True)) not in found:
            found.append(every)
        return found

    def mean_plain(self, args: Args) -> bool:
        """Not where ND is unlisted too, or where a tag may ask for the channels to be moved."""
        return not any(tensor.format in OTHER_ORDERS for tensor in self._tensors(args)) and all(
            "ND" in self._listed[name] and tensor.rank not in map(OTHER_ORDERS.get, self._listed[name])
            for name, tensor in self.unlisted(args)
        )
