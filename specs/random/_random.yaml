# Operators that draw from a stream, which a seed and an offset choose.
format: 1
extends: aclnn
draw:
  offset: pick([0, between(1, 999), between(0, 2**40)]) * (4 if product == "950" else pick([4, 1]))
faults:
  stream-repeats-on-each-core: tail
  last-core-repeats-the-first: tail
  cores-take-neighbouring-seeds: stale-state
  seed-only-shifts-the-stream: stale-state
  offset-rounded-to-a-block: stale-state
  stream-restarts-in-a-long-call: buffer-budget
with:
  seed:
    let: {stream: "[seed, offset]"}
    draw:
      seed: pick([0, between(1, 9999), between(0, 2**32), between(-(2**62), 2**62)])
  seedTensor:
    let: {stream: "[seedTensor, offsetTensor, offset]"}
    faults: {offset-tensor-counted-twice: stale-state}
  # A mask has a bit for each element, in blocks of 128.
  maskOut:
    let: {mask_bytes: "16 * ceil_div(input.numel, 128)"}
    draw:
      p: pick([0.1, 0.1, 0.1, 0.5, 0.5, 0.05, 0.2, 0.3, 0.9, 0.01, 0, 1])
    faults:
      highest-bit-first: specialised-path
      mask-restarts-in-each-tile: tail
      last-tile-not-scaled: tail
      last-byte-of-mask-unwritten: tail
      one-bit-of-each-word-stuck: specialised-path
      chance-in-256ths: precision
      divides-by-0: special-values
      idle-mask-filled: special-values
  shape:
    let: {mask_bytes: "16 * ceil_div(prod(shape), 128)"}
    sample: dropout.mask_request()
    faults:
      chance-of-keeping: dispatch
      chance-in-256ths: precision
      chance-of-0-drops: special-values
      one-bit-of-each-word-stuck: specialised-path
      last-block-not-drawn: tail
