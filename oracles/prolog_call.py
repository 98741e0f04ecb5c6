"""The arguments of the prolog of latent attention, as its oracle, its data and its kernel take them."""

from typing import NamedTuple

from aclnn_cts.compare import Operand

LATENT, ROPE, TILE = 512, 64, 128  # columns; a packed row of the cache has a scale for each tile


class Prolog(NamedTuple):
    x: Operand
    query_down: Operand
    query_up: Operand  # for each head, the columns that are absorbed and then those that are rotated
    key_up: Operand
    key_down: Operand  # the latent's columns, and then those that are rotated
    query_gamma: Operand
    key_gamma: Operand
    sin: Operand | None  # without tables nothing is rotated
    cos: Operand | None
    latent_cache: Operand
    rope_cache: Operand
    slots: Operand | None  # of each token, or in a BLK mode the blocks of each sequence
    ends: Operand | None  # of the sequences
    x_scale: Operand | None
    query_down_scale: Operand | None
    query_up_scale: Operand | None
    key_down_scale: Operand | None
    latent_scale: Operand | None
    rope_scale: Operand | None
    smoothing: Operand | None
    clip: Operand | None
    query_epsilon: float
    key_epsilon: float
    query_factor: float
    key_factor: float
    mode: str
    quantises_query: bool

    @property
    def tokens(self) -> int:
        return self.x.numel // self.x.shape[-1]

    @property
    def block_size(self) -> int:
        """A cache that is not paged has a block for each token."""
        return self.latent_cache.shape[1] if self.slots else 1

    @property
    def blocks(self) -> int:
        return self.latent_cache.shape[0] if self.slots else self.tokens

    @property
    def is_packed(self) -> bool:
        """One row holds the latent's codes, the rotated part in BF16, and the scales in FLOAT."""
        return self.latent_cache.shape[-1] > LATENT
