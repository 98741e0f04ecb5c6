format: 1
op: aclnnInplaceScatterReduce
in_place_of: aclnnScatterReduce
errors:
  161001: ["*-null"]
  161002: ["*-dtype", src-same-dtype, index-same-rank, src-same-rank, dim-in-range, selfRef-rank-max,
    index-within-self, index-within-src, reduce-choice, includeSelf-true]
example:
  args:
    selfRef: {shape: [2, 3], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6]}
    dim: 1
    index: {shape: [2, 3], dtype: INT64, data: [0, 2, 1, 1, 0, 2]}
    src: {shape: [2, 3], dtype: FLOAT, data: [10, 20, 30, 40, 50, 60]}
    reduce: 1
    includeSelf: true
  result: {selfRef: [11, 32, 23, 54, 45, 66]}
errata:
  selfRef.dtypes: As for aclnnScatterReduce, the notes leave only a FLOAT sum that includes selfRef.
  selfRef.rank: The page admits a 0-d selfRef, but its range for dim is then empty. Such a call is open.
earlier:
  "9.1": {page: null}
