# Two products with an activation between them. The weights are (K1, N1) and (K2, N2), or stacks of one for each expert.
format: 1
extends: aclnn
let:
  mode: "'A8W8' if x.dtype == INT8 else 'A16' if weight1.dtype in [INT8, INT4] else 'float'"
  is_gated: activation in ['geglu', 'swiglu', 'reglu']
  m: prod(x.shape[:-1])
  k: x.shape[-1]
  n: weight2.shape[-2]
  widths: "[weight1.shape[-1], k]"
  front: "[] if expertTokens == null else [experts]"
  experts: len(expertTokens)
  lists_ends: tokensIndexFlag
  biases: "[bias1, bias2]"
  of_codes: "[deqScale1, deqScale2, scale, offset]"
  of_weights: "[antiquantScale1, antiquantScale2, antiquantOffset1, antiquantOffset2]"
  groups: antiquantScale1.shape[-2:-1] if antiquantScale1.rank > len(front) + 1 else []
  by_channel: scale.shape != (front or [1])
  grouped_weights: "[INT8, INT4]"
  suffix: "''"
  arguments: >-
    [mode, x, [weight1, weight2], biases, of_codes[:2] if mode == 'A8W8' else of_weights[:2], of_weights[2:], scale,
     offset, expertTokens, lists_ends, activation, innerPrecise == 0 and weight1.dtype == FLOAT16, y.dtype]
rules:
  not-empty: {holds: "min(x.numel, weight1.numel, weight2.numel) > 0", says: x and the weights are not empty}
  dtypes-go-together:
    holds: >-
      weight1.dtype == weight2.dtype and (mode == 'A16' or weight1.dtype == x.dtype) and (mode == 'A8W8' or y.dtype == x.dtype)
      and all(one == null or one.dtype == (INT32 if mode == 'A8W8' else FLOAT if x.dtype == BF16 else FLOAT16) for one in biases)
    says: the dtypes of x, the weights, the biases and y make up a mode
  factors-of-the-mode:
    holds: >-
      all((one != null) == (mode == 'A8W8') for one in of_codes) and all((one != null) == (mode == 'A16') for one in of_weights)
    says: a mode has all its own scales and offsets, and no others
  weight-shapes:
    holds: weight1.shape == front + [k, n * (2 if is_gated else 1)] and weight2.shape == front + [n, k]
    says: N2 is K1, N1 is K2 or with a gate twice that, and each expert has its weights
  bias-shapes:
    holds: all(one == null or one.shape == front + [width] for one, width in zip(biases, widths))
    says: a bias has an element for each column of each expert
  factors-of-codes:
    holds: >-
      member_shapes(of_codes[:2]) == [front + [width] for width in widths] and offset.shape == (front or [1])
      and (not by_channel or scale.shape == front + [n]) and deqScale1.dtype == deqScale2.dtype
      and deqScale1.dtype in ([BF16] if y.dtype == BF16 else [UINT64, INT64] + [FLOAT] * (not by_channel))
    when: mode == 'A8W8' and null not in of_codes
    products: [a2]
    says: the factors of INT8 rows have their shapes, and both deqScales a dtype that y and the kind of scale allow
  factors-of-weights:
    holds: >-
      all(one.dtype == x.dtype and one.shape == front + groups + [width] for one, width in zip(of_weights, widths * 2))
      and all(count > 0 and k % count == n % count == 0 and weight1.dtype in grouped_weights for count in groups)
    when: mode == 'A16' and null not in of_weights
    products: [a2]
    says: the factors of weights have the dtype of x and an element for each column, or for groups that divide K1 and K2
  nibbles-fill-bytes:
    holds: all(one.shape[-1] % 2 == 0 for one in [weight1, weight2] if one.dtype == INT4)
    products: [a2]
    says: the last axis of an INT4 weight is even
  gate-of-the-mode:
    holds: weight1.dtype == FLOAT16 and innerPrecise == 1 and expertTokens == null
    when: is_gated
    products: [a2]
    says: a gated activation is for FLOAT16 at high performance, with no experts
  bfloat16-is-precise:
    holds: innerPrecise == 0
    when: weight1.dtype == BF16
    products: [a2]
    says: innerPrecise is 0 for BF16 weights
  expert-count: {holds: 1 <= experts <= 256, when: expertTokens != null, products: [a2], says: there are 1 to 256 experts}
  axes-fit:
    holds: max(k, n) < 65536 and m < 2**31 - 32
    says: K1 and K2 are below 65,536, and M fits INT32 when aligned
    witness: {is_plain: "true", x: "[1, 65536]", weight1: "[65536, 2]", weight2: "[2, 65536]"}
draw:
  is_plain: product == '310p'
sample: ffn_draws.sample(lead.dtype, lead.rank, is_plain, grouped_weights, version)
dims: {m: m, k: k, n: n}
data: ffn_draws.data(arguments, suffix)
faults:
  depth-tail-lost: tail
  gate-factor-lost: dispatch
  halves-interleaved: dispatch
  empty-group-keeps-expert: degenerate-shape
  second-layer-of-previous-expert: specialised-path
  code-offset-lost: specialised-path
allows:
  halves-interleaved empty-group-* second-layer-* code-offset-*: {says: "310p has no gates, experts or codes", products: [310p]}
with:
  expertTokens:
    rules:
      tokens-make-up-rows:
        holds: >-
          expertTokens == sorted(expertTokens) and expertTokens[-1] == m and expertTokens[0] >= 0 if lists_ends
          else sum(expertTokens) == m and min(expertTokens) >= 0
        when: expertTokens != null and experts > 0
        products: [a2]
        says: the experts' tokens make up the rows of x
