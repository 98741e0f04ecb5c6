format: 1
op: aclnnEinsum
extends: aclnn
page: ops-nn/matmul/batch_mat_mul_v3/docs/aclnnEinsum.md
header: aclnn_einsum.h
products: [950, a3, a2, 310p]
params:
  tensors:
    in: tensor_list
    dtypes: [FLOAT16, FLOAT, INT16, UINT16, INT32, UINT32, INT64, UINT64]
    except: {310p: [FLOAT]}
    length: 2
    strided: true
    values: {summed: "1 if is_outer else shapes[0][-1]"}
  equation: {in: string, choices: ["abcd,abced->abce", "a,b->ab"]}
  output: {out: tensor, like: tensors, shape: "shapes[0] + shapes[1] if is_outer else shapes[1][:4]"}
let:
  shapes: member_shapes(tensors)
  is_outer: equation == 'a,b->ab'
  is_batched: equation == 'abcd,abced->abce'
rules:
  one-dtype: {holds: "same(member_dtypes(tensors) + [output.dtype])", says: the three tensors have one dtype}
  ranks-fit:
    holds: "[len(shapes[0]), len(shapes[1])] == ([1, 1] if is_outer else [4, 5])"
    when: is_outer or is_batched
    says: each tensor has an axis for each letter of its term
  same-batch:
    holds: shapes[0][:3] == shapes[1][:3]
    when: is_batched
    says: the tensors agree on a, b and c
    witness: {equation: "'abcd,abced->abce'", tensors: [[2, 3, 4, 5], [2, 1, 4, 6, 5]]}
  same-depth:
    holds: shapes[0][3] == shapes[1][4]
    when: is_batched
    says: the tensors agree on d
    witness: {equation: "'abcd,abced->abce'", tensors: [[2, 3, 4, 5], [2, 3, 4, 5, 6]]}
  not-empty: {holds: all(0 not in one for one in shapes), says: no tensor is empty}
errors:
  161001: [tensors-null, output-null]
  161002: ["*-dtype", equation-choice, tensors-length, one-dtype, ranks-fit, same-batch, same-depth]
dims:
  batch: prod(shapes[0][:3]) if is_batched else null
  depth: shapes[0][3] if is_batched else null
  rows: output.shape[-2]
  columns: output.shape[-1]
draw:
  equation: pick(['abcd,abced->abce', 'abcd,abced->abce', 'a,b->ab'])
  whole: shape(2 if is_outer else 5)
  tensors: "[whole[:1], whole[1:]] if is_outer else [whole[:3] + whole[4:], whole]"
  output.dtype: lead.dtype
data: mixed_products.fitted_terms(tensors)
aten: einsum(equation, tensors)
oracle: mixed_products.einsum(tensors, equation, output)
example:
  args:
    tensors:
      - shape: [1, 2, 3, 4]
        dtype: INT32
        data: [0, 1, 2, 6, 5, 1, 6, 4, 4, 8, 0, 3, 5, 2, 2, 6, 9, 9, 9, 2, 0, 8, 0, 9]
      - shape: [1, 2, 3, 5, 4]
        dtype: INT32
        data:
          [4, 7, 1, 6, 9, 6, 6, 1, 3, 7, 1, 3, 5, 0, 0, 7, 6, 3, 3, 7, 2, 0, 5, 0, 0, 7, 9, 3, 7, 2, 3, 3,
           5, 1, 9, 0, 0, 9, 8, 9, 4, 3, 1, 2, 8, 3, 0, 5, 5, 0, 1, 5, 4, 6, 6, 0, 5, 5, 2, 6, 4, 8, 2, 1,
           7, 7, 9, 8, 9, 3, 9, 9, 5, 5, 8, 1, 5, 8, 9, 1, 8, 6, 6, 9, 9, 6, 7, 9, 1, 8, 5, 2, 0, 2, 3, 1,
           5, 3, 7, 9, 6, 2, 5, 3, 6, 6, 4, 9, 8, 7, 6, 5, 0, 0, 9, 2, 6, 1, 0, 6]
    equation: abcd,abced->abce
    output: {shape: [1, 2, 3, 5], dtype: INT32}
  result:
    output:
      [45, 24, 27, 42, 51, 40, 73, 67, 80, 93, 46, 71, 35, 64, 78, 46, 115, 123, 57, 65, 198, 216, 130, 47,
       153, 43, 129, 101, 18, 62]
earlier:
  "8.5":
    products: [950, a3, a2]
    deterministic: false
