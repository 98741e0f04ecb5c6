# A step on each member of `paramsRef`. The operator names it and the lists that match it under `lists`.
format: 1
extends: aclnn
params:
  paramsRef: {dims: [rows..., columns]}
rules:
  paramsRef-not-empty: {holds: len(paramsRef) > 0, says: paramsRef has a member}
  lists-length: {holds: "same([len(one) for one in lists])", says: the lists are equally long}
  lists-one-dtype:
    holds: same([member.dtype for one in lists for member in one])
    says: all members of the lists have one dtype
  lists-shape:
    holds: all(mine.shape == theirs.shape for one in lists for mine, theirs in zip(one, paramsRef))
    says: the members in one place of the lists have one shape
  gradScaleOptional-one-element:
    holds: gradScaleOptional.numel == 1
    when: gradScaleOptional is not null
    says: the scale has one element
dims:
  members: len(paramsRef)
draw:
  aimed: shape(lead.rank)
  count: size(1, 20)
  paramsRef: shuffled([aimed, *[pick([[1], [7], [33], [3, 5], [2, 3, 11]]) for _ in range(count - 1)]])
