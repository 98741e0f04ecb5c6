# FusedFloydAttention and its gradient. Query is (B, H, N, M, D), and K counts the keys.
format: 1
extends: aclnn
params:
  attenMaskOptional: {values: {min: 0, max: 1, duplicates: false}}
let:
  statistics_shape: query.shape[:4] + [8]
  has_five_axes: query.rank == key1.rank == 5
rules:
  batch-in-range:
    holds: 1 <= query.shape[0] <= 2048
    when: has_five_axes
    says: B lies between 1 and 2K
    witness: {b: "pick([0, 2049])", affordable: 1}
  heads-in-range:
    holds: 1 <= query.shape[1] <= 256
    when: has_five_axes
    says: H lies between 1 and 256
    witness: {h: "pick([0, 257])", affordable: 1}
  rows-aligned:
    holds: 16 <= query.shape[2] <= 1048576 and query.shape[2] % 16 == 0
    when: has_five_axes
    says: N is a multiple of 16 up to 1M
    witness: {n: "pick([8, 24])", affordable: 1}
  columns-aligned:
    holds: 128 <= query.shape[3] <= 1048576 and query.shape[3] % 128 == 0
    when: has_five_axes
    says: M is a multiple of 128 up to 1M
    witness: {m: "pick([64, 192])"}
  keys-aligned:
    holds: 128 <= key1.shape[3] <= 1048576 and key1.shape[3] % 128 == 0
    when: has_five_axes
    says: K is a multiple of 128 up to 1M
    witness: {k: "pick([64, 192])"}
  head-size-supported:
    holds: query.shape[4] in [32, 64, 128]
    when: has_five_axes
    says: D is 32, 64 or 128
    witness: {d: "pick([16, 48, 96])"}
  first-key-fits:
    holds: all(query.shape[axis] == key1.shape[axis] for axis in [0, 2, 4])
    when: has_five_axes
    says: query and key1 have the same B, N and D
  first-key-heads: {holds: "key1.shape[1] == query.shape[1]", says: query and key1 have the same H}
  second-key-fits:
    holds: key2.shape == query.shape[:2] + [key1.shape[3]] + query.shape[3:]
    says: key2 is (B, H, K, M, D)
dims:
  batch: query.shape[0]
  heads: query.shape[1]
  rows: query.shape[2]
  columns: query.shape[3]
  keys: key1.shape[3]
draw:
  # At most one size is above its least, unless the plan aims at them.
  larger: pick(['b', 'h', 'n', 'm', 'k', 'k', 'd']) if chance(0.6) else ''
  b: 2 if larger == 'b' else 1
  h: between(2, 3) if larger == 'h' else 1
  n: ceil_div(size(16), 16) * 16 + (16 if larger == 'n' else 0)
  m: ceil_div(size(128), 128) * 128 + (128 if larger == 'm' else 0)
  k: ceil_div(size(128), 128) * 128 + (128 if larger == 'k' else 0)
  d: pick([64, 128]) if larger == 'd' else 32
  # The oracle holds every score, and key2 does not count towards the size of a case.
  affordable: pick([1] if b * h * m * k * max(n, d) <= 2 ** 21 else [])
  query: "[b * affordable, h, n, m, d]"
  key1: "[b, h, n, k, d]"
  key2: "[b, h, k, m, d]"
  scale: pick([d ** -0.5, d ** -0.5, 1.0, real(0.05, 0.5)])
faults:
  second-scores-not-scaled: dispatch
  mask-of-first-row: specialised-path
