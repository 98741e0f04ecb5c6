# Routing by a map. An operator names its `token_count`, `experts`, `rows` and `hidden`, and whether it `is_padded`.
format: 1
extends: aclnn
let:
  top_k: rows // max(token_count, 1)
  capacity: rows // max(experts, 1)
dims: {tokens: token_count, experts: experts, hidden: hidden, share: capacity if is_padded else top_k}
draw:
  # The tokens of an expert with padding, and the experts of a token without.
  drawn_share: size(1, 511)
  drawn_tokens: max(size(), drawn_share + pick([0, 1, 5]) if is_padded else 1)
  drawn_experts: max(size(1, 1024), 1 if is_padded else drawn_share + pick([0, 1, 5]))
  drawn_rows: drawn_share * (drawn_experts if is_padded else drawn_tokens)
  drawn_hidden: size()
  drawn_dtype: pick([BF16, FLOAT]) if lead.dtype == BF16 else lead.dtype
with:
  routingMapOptional:
    rules:
      equal-shares:
        holds: rows % (experts if is_padded else token_count) == 0
        says: every expert has as many rows with padding, and every token without
      not-empty: {holds: token_count * experts * rows * hidden > 0, says: no input is empty}
  restoreShapeOptional:
    let:
      # As many experts as could have made the indices of a call that does not tell.
      some_experts: >-
        experts if probsOptional is not null else top_k + 3 if not is_padded
        else min([n for n in range(max(top_k, 1), top_k + 513) if rows % n == 0 and rows <= n * token_count] + [rows])
