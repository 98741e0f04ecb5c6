# Numbers from start towards end. The operator gives their `count`, and `count_in_float` as float32 finds it.
format: 1
extends: aclnn
let:
  bounds: "[start.value, end.value, step.value]"
  span: end.value - start.value
  steps_in_float: f32(f32(f32(end.value) - f32(start.value)) / f32(step.value))
rules:
  step-leads-to-end:
    holds: not span * step.value < 0
    says: start is not above end for a positive step, nor below it for a negative one
  step-not-zero: {holds: step.value != 0, says: step is not 0}
  range-not-empty: {holds: span != 0, says: start differs from end}
  bounds-fit:
    holds: all(fits(number, out) for number in bounds)
    says: the dtype of out can hold start, end and step
  count-agreed:
    holds: count == count_in_float
    when: is_float(start) or is_float(end) or is_float(step)
    says: float32 and float64 arithmetic give the same number of elements
