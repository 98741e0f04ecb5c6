# An elementwise operator on each member of the list `x`. Where the page calls it x1, write `rename: {x: x1}`.
format: 1
extends: aclnn
params:
  x: {dims: [rows..., columns]}
let:
  dtype: x[0].dtype
rules:
  x-not-empty: {holds: len(x) > 0, says: the first list has a member}
  x-one-dtype: {holds: same(member_dtypes(x)), says: the members of the first list have one dtype}
dims:
  members: len(x)
draw:
  aimed: shape(lead.rank)
  # 50 is the limit of those pages that give one.
  count: size(1, 50)
  x: >-
    shuffled([aimed,
    *[pick([[], [0], [1], [7], [33], [2, 0], [3, 5], [2, 3, 11]]) for _ in range(count - 1)]])
with:
  out:
    rules:
      out-one-dtype: {holds: same(member_dtypes(out)), says: the members of out have one dtype}
      out-same-dtype:
        holds: all(mine.dtype == theirs.dtype for mine, theirs in zip(out, x))
        says: each member of out has the dtype of its input
      out-length: {holds: len(out) == len(x), says: out has as many members as the first list}
      out-large-enough:
        holds: all(mine.numel >= theirs.numel for mine, theirs in zip(out, x))
        says: each member of out has at least as many elements as its input
      out-shape-of-x:
        holds: all(mine.shape == theirs.shape or mine.numel < theirs.numel for mine, theirs in zip(out, x))
        says: a member of out that is large enough has its input's shape, since the page gives no other layout
    draw:
      out: member_shapes(x)
  x2:
    rules:
      x2-one-dtype: {holds: same(member_dtypes(x2)), says: the members of x2 have one dtype}
      x2-same-dtype:
        holds: all(mine.dtype == theirs.dtype for mine, theirs in zip(x2, x))
        says: each member of x2 has the dtype of x1's
      x2-length: {holds: len(x2) == len(x), says: x2 has as many members as x1}
      x2-shape:
        holds: all(mine.shape == theirs.shape for mine, theirs in zip(x2, x))
        says: each member of x2 has the shape of x1's
    draw:
      x2: member_shapes(x)
  x3:
    rules:
      x3-one-dtype: {holds: same(member_dtypes(x3)), says: the members of x3 have one dtype}
      x3-same-dtype:
        holds: all(mine.dtype == theirs.dtype for mine, theirs in zip(x3, x))
        says: each member of x3 has the dtype of x1's
      x3-length: {holds: len(x3) == len(x), says: x3 has as many members as x1}
      x3-shape:
        holds: all(mine.shape == theirs.shape for mine, theirs in zip(x3, x))
        says: each member of x3 has the shape of x1's
    draw:
      x3: member_shapes(x)
  # One number in a tensor. The operator lists under `scalar_dtypes` those that go with `dtype`.
  scalar:
    params:
      scalar: &held
        # No page says what becomes of a scalar that x's dtype cannot hold.
        values:
          min: 0 if dtype == UINT8 else -128 if dtype == INT8 else -32768 if dtype == INT16 else null
          max: 255 if dtype == UINT8 else 127 if dtype == INT8 else 32767 if dtype == INT16 else null
    rules:
      scalar-one-element: {holds: scalar.numel == 1, says: scalar has one element}
      scalar-suits-x: {holds: scalar.dtype in scalar_dtypes, says: scalar has the dtype that goes with x's}
    draw:
      scalar: "[1] * pick([1, 1, 0, 2, 8])"
      scalar.dtype: pick(scalar_dtypes)
  alpha:
    params:
      alpha: *held
    rules:
      alpha-one-element: {holds: alpha.numel == 1, says: alpha has one element}
      alpha-suits-x: {holds: alpha.dtype in scalar_dtypes, says: alpha has the dtype that goes with x1's}
    draw:
      alpha: "[1] * pick([1, 1, 0, 2, 8])"
      alpha.dtype: pick(scalar_dtypes)
  # A number for each member, in a list. Where a tensor holds them, the operator restates this.
  scalars:
    rules:
      scalars-length: {holds: len(scalars) == len(x), says: scalars has as many members as x}
      scalars-suit-x:
        holds: all(is_integer(one) == is_integer(dtype) for one in scalars)
        says: the scalars are integers where x has integers, and only there
      scalars-fit:
        holds: all(fits(one.value, dtype) for one in scalars)
        says: the dtype of x can hold each scalar, since the page does not say what else becomes of it
        witness: {x.dtype: FLOAT16, scalars: "[1.0e+6] * count"}
