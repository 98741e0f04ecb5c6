# Operators that apply a dropout's mask, which has a bit for each element of `masked`, in blocks of 128.
format: 1
extends: aclnn
let:
  mask_bytes: 16 * ceil_div(masked.numel, 128)
draw:
  mask: pick([[mask_bytes]] * 4 + [[mask_bytes // 16, 16], [2, mask_bytes // 16, 8]])
data: dropout.mask_bits(mask)
faults:
  highest-bit-first: specialised-path
  mask-restarts-in-each-tile: tail
  rows-start-at-a-byte: tail
  last-tile-not-scaled: tail
  scale-in-bf16: precision
with:
  scale:
    draw:
      scale: pick([1 / 0.9, 1 / 0.9, 2, 1 / 0.95, 1.25, 1 / 0.7, 10, real(1.01, 4), 0, 1])
