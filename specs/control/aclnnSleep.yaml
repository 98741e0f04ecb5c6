format: 1
op: aclnnSleep
extends: aclnn
page: ops-nn/control/sleep/docs/aclnnSleep.md
header: aclnn_sleep.h
products: [950]
params:
  cycles: {in: int_array, dtypes: [INT64]}
rules:
  cycles-given: {holds: len(cycles) > 0, says: cycles is not empty}
  cycles-positive: {holds: "cycles[0] > 0", when: len(cycles) > 0, says: the count of cycles is positive}
  cycles-single: {holds: len(cycles) <= 1, says: cycles has one element}
  cycles-dtype: {untestable: an aclIntArray has no other dtype than INT64}
errors:
  161001: null
  161002: [cycles-dtype]
  561002: [cycles-given, cycles-positive]
left_out:
  long-sleep: {when: "cycles[0] > 2**27", says: "a sleep of over 0.08 s, which could be taken for a hang"}
draw:
  cycles: "[pick([1, 1000, between(1, 2**20)])]"
undefined: it only waits
example:
  args: {cycles: [1000000]}
  result: {}
earlier:
  "9.1": {page: null}
