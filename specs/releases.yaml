# The CANN releases whose pages the specs hold, oldest first, each with its branch in the vendor's
# repositories. A spec whose `page` is in none of those is the user's own, and holds on every release.
format: 1
repositories: [ops-math, ops-nn, ops-cv, ops-transformer]
releases:
  "8.5": 8.5.0
  "9.0": 9.0.0
  "9.1": 9.1.0
  "9.2": master
