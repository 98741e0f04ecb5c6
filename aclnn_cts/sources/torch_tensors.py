"""PyTorch's tensors as descriptors and elements."""

import numpy as np
import torch

from aclnn_cts.tensor.codecs import NUMPY_TYPES, Array
from aclnn_cts.tensor.descriptors import Tensor, dense_strides
from aclnn_cts.tensor.dtypes import DTYPES

_SPELLED = {"FLOAT": "float32", "DOUBLE": "float64", "BF16": "bfloat16"}

# Those that both sides have, and lay out alike.
TORCH_DTYPES: dict[str, torch.dtype] = {
    name: found
    for name, dtype in DTYPES.items()
    if dtype.kind != "coded"
    and isinstance(found := getattr(torch, _SPELLED.get(name, name.lower()), None), torch.dtype)
}
DTYPE_NAMES = {dtype: name for name, dtype in TORCH_DTYPES.items()}


def descriptor_of(tensor: torch.Tensor) -> Tensor:
    """As torch_npu describes it: the view within its parent's whole storage, which has one axis."""
    shape, strides = tuple(tensor.shape), tuple(tensor.stride())
    return Tensor(
        shape,
        DTYPE_NAMES[tensor.dtype],
        strides=None if strides == dense_strides(shape) else strides,
        offset=int(tensor.storage_offset()) if tensor.numel() else 0,
        storage=(tensor.untyped_storage().nbytes() // tensor.element_size(),),
    )


def elements_of(tensor: torch.Tensor) -> Array:
    """A copy in row-major order, with the same bits."""
    dense = torch.empty(tensor.numel(), dtype=tensor.dtype)
    dense.view(tensor.shape).copy_(tensor.detach())
    numpy_type = NUMPY_TYPES[DTYPE_NAMES[tensor.dtype]]
    return np.frombuffer(dense.view(torch.uint8).numpy().tobytes(), numpy_type).reshape(tensor.shape).copy()


def snapshot(tensor: torch.Tensor) -> torch.Tensor:
    """The same view of a copy of its storage. A conjugation that PyTorch has put off is carried out."""
    plain = tensor.detach().resolve_conj().resolve_neg()
    if plain.layout != torch.strided or plain.is_quantized:
        return plain.clone()
    storage = plain.untyped_storage().clone()
    return plain.new_empty(0).set_(storage, plain.storage_offset(), plain.shape, plain.stride())
