# Sums of rows into tokens, and their gradients. An operator names its `slots`, and a token's `top_k`.
format: 1
extends: aclnn
let:
  token_count: slots // top_k
rules:
  whole-tokens:
    holds: top_k > 0 and slots % top_k == 0
    says: a token has some slots, and every token as many
  not-empty: {holds: slots > 0 and hidden > 0, says: no input is empty}
dims: {tokens: token_count, k: top_k, hidden: hidden}
draw:
  drawn_tokens: size(1, 2097152)
  drawn_k: size(1, 512)
  drawn_hidden: size()
  drawn_slots: drawn_tokens * drawn_k
  # Mostly a good part of the rows, so that few tokens are left without one.
  drawn_start: pick([0, between(0, (drawn_slots - 1) // 3), between(0, drawn_slots - 1)])
  drawn_range: >-
    [drawn_start, pick([drawn_slots, drawn_slots - between(0, (drawn_slots - drawn_start - 1) // 2)])]
with:
  paddedMode:
    rules:
      not-padded: {holds: not paddedMode, says: paddedMode is false}
    draw: {paddedMode: false}
  restoreShapeOptional:
    rules:
      no-shape-to-restore:
        holds: restoreShapeOptional is null
        says: restoreShapeOptional is null
        witness: {restoreShapeOptional: "[drawn_tokens, drawn_hidden]"}
    draw: {restoreShapeOptional: "null"}
  rangeOptional:
    let:
      span: rangeOptional or [0, slots]
      span_rows: span[1] - span[0]
    rules:
      range-within-slots:
        holds: 0 <= span[0] < span[1] <= slots
        when: bool(rangeOptional)
        says: the range is not empty, and lies within the slots
        witness: {rangeOptional: "[0, drawn_slots + 1]"}
    draw:
      rangeOptional: drawn_range if chance(0.8) else null
