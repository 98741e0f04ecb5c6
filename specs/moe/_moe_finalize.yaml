# The versions of MoeFinalizeRouting. An operator names its number of `experts`, and a token's `top_k`.
format: 1
extends: aclnn
params:
  out: {dims: [tokens, hidden]}
let:
  hidden: expandedX.shape[-1]
  slots: expandedRowIdx.numel
  rows: prod(expandedX.shape[:-1])
rules:
  enough-experts: {holds: experts >= top_k, says: there are at least as many experts as a token has}
  not-empty: {holds: expandedX.numel > 0 and slots > 0, says: no input is empty}
dims: {k: top_k, experts: experts}
draw:
  # Models have a k below 20. Far longer sums would cost much, and their bounds judge little.
  any_k: size(1, 1024)
  drawn_tokens: size(1, 2097152)
  drawn_k: any_k
  drawn_experts: max(size(), drawn_k)
faults:
  indices-taken-for-scattering: dispatch
  indices-in-the-other-order: dispatch
  indices-in-16-bits: integer-width
  weight-from-the-wrong-slot-past-eight: tail
  weight-of-a-single-slot-ignored: degenerate-shape
  last-of-odd-slots-lost: tail
  accumulated-in-16-bits: precision
  bias-not-weighted: specialised-path
  bias-of-the-first-slot: specialised-path
  bias-of-the-first-tile: buffer-budget
  second-skip-lost: dispatch
with:
  # Experts that compute no row.
  zeroExpertRange:
    let:
      spans: "[one for one in [zeroExpertRange, copyExpertRange, constantExpertRange] if one]"
      constants: "[alpha1Optional, alpha2Optional, vOptional]"
      idle: >-
        [xOptional, alpha1Optional, alpha2Optional, vOptional, zeroExpertRange, copyExpertRange, constantExpertRange]
    rules:
      ranges-within-experts:
        holds: all(0 < one[0] < one[1] < experts for one in spans)
        says: a range is not empty, starts above 0, and ends at the last expert or before it
        witness: {zeroExpertRange: "[2, 1]"}
      ranges-apart:
        holds: all(a[1] <= b[0] for a, b in zip(sorted(spans), sorted(spans)[1:]))
        says: the ranges do not overlap
        witness: {zeroExpertRange: "[1, 2]", copyExpertRange: "[1, 2]"}
      ranges-have-inputs:
        holds: >-
          (not spans or expertIdxOptional is not null)
          and bool(copyExpertRange or constantExpertRange) == (xOptional is not null)
          and all(bool(constantExpertRange) == (one is not null) for one in constants)
        says: a range comes with the inputs of its formula, and those only with it
        witness: {zeroExpertRange: "[1, 2]", expertIdxOptional: "null"}
      constants-fit-range:
        holds: >-
          all(one is null or one.shape == [constantExpertRange[1] - constantExpertRange[0], hidden] for one in
          constants)
        when: bool(constantExpertRange)
        says: the constants have a row for each expert of their range
        witness: {constantExpertRange: "[1, 2]", vOptional: "[2, hidden]"}
    draw:
      has_idle: not is_plain and chance(0.7)
      drawn_experts: max(size(), drawn_k, 8 if has_idle else 1)
      cuts: sorted([between(1, drawn_experts - 4) for one in range(4)]) if has_idle else null
      drawn_spans: shuffled([[cuts[i] + i, cuts[i + 1] + i + 1] for i in range(3)]) if has_idle else null
      zeroExpertRange: drawn_spans[0] if has_idle and chance(0.7) else null
      copyExpertRange: drawn_spans[1] if has_idle and chance(0.7) else null
      constantExpertRange: drawn_spans[2] if has_idle and chance(0.7) else null
      xOptional: "[tokens, hidden] if copyExpertRange or constantExpertRange else null"
      alpha1Optional: &constants >-
        [constantExpertRange[1] - constantExpertRange[0], hidden] if constantExpertRange else null
      alpha2Optional: *constants
      vOptional: *constants
    faults:
      end-of-the-range-included: tail
      constants-counted-from-expert-zero: specialised-path
