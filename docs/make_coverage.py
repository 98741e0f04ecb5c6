"""Prints docs/coverage.md from the specs. With --quick, without the rows that take minutes to draw."""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from typing import Any

from aclnn_cts.cases.case import TIERS, Group
from aclnn_cts.cases.growing import Growth
from aclnn_cts.cases.ledger import Ledger
from aclnn_cts.cases.sizes import family_heads
from aclnn_cts.checks.generator import Generator, takes_of
from aclnn_cts.checks.grown import Grown
from aclnn_cts.spec.catalog import Catalog, Source
from aclnn_cts.spec.contract import Contract
from aclnn_cts.spec.rules import Rule

INTRODUCTION = """\
# Coverage

Generated from the specs by `python docs/make_coverage.py > docs/coverage.md`.

There are specs for {operators:,} operators. Of their rules, {status:,} have a status and {open:,} make a call
open. A generated call breaks each of these, which `lint` checks. {untestable:,} more are untestable.

## Not covered

- The APIs that need several cards, which `aclnn-cts audit CHECKOUT --missing` names.
- The [modes](#modes-that-are-left-out) that a spec leaves out.
- The results of {undefined}, whose pages define none.
- Dtypes and formats on which a page contradicts itself. They are observed and not judged, in {unclear}.
- Whatever [no check can see](checks.md#what-the-suite-cannot-see).
"""


_SMALL = 32_000_000
LARGEST = """\
## The largest cases

Of the standard tier's cases that fill all dimensions at once, at seed 0, on a2 or the nearest product, and in
each operator's first dtype of FLOAT16, BF16 and FLOAT. The last column names the operators for which those
stay under 32 million elements. The [ledger](checks.md#the-ledger) has every case.

| Family | Case | Elements | Dimensions | Judged | Smaller |
|---|---|--:|---|---|---|"""


def _largest_of(source: Source) -> dict[str, Any]:
    generator = Generator(Contract(source, "a2"), TIERS["standard"], seed=0)
    group = Group(source.spec.op, "large", family_heads(generator.builder)[0])
    takes, ledger = takes_of(group), Ledger(generator.contract)
    assert isinstance(takes, Grown)

    def filling(*arguments: Any) -> Iterator[Growth]:
        """The others take most of the time to draw. Which few a dear operator gets depends on them all."""
        for growth in takes.growths(*arguments):
            is_joint = len(growth.shares) == len(generator.builder.dimensions.names)
            if source.spec.is_dear or (is_joint and growth.elements > _SMALL):
                yield growth

    for case in replace(takes, growths=filling).drawn(generator, group).cases:
        ledger.add(case)
    return dict(next(iter(ledger.as_json()["large"]), {"elements": 0}), op=source.spec.op)


def _largest(family: str, sources: Iterable[Source]) -> str:
    cases = list(map(_largest_of, sources))
    case = max(cases, key=lambda case: case["elements"])
    smaller = _names([one["op"] for one in cases if one["elements"] < _SMALL])
    if not case["elements"]:
        return f"| {family} | None past 2^22 | | | | {smaller} |"
    dims = ", ".join(f"{name} {size:,}" for name, size in case["dims"].items())
    return f"| {family} | `{case['id']}` | {case['elements']:,} | {dims} | {case['judged']} | {smaller} |"


def _rules(source: Source) -> list[Rule]:
    contracts = (Contract(source, product) for product in source.spec.products)
    return list({rule.id: rule for contract in contracts for rule in contract.rules}.values())


def _sort(rule: Rule) -> str:
    return "untestable" if rule.untestable else "status" if rule.status else "open"


def _cell(text: str) -> str:
    return " ".join(text.split()).replace("|", r"\|")


def _names(ops: list[str]) -> str:
    return ", ".join(op.removeprefix("aclnn") for op in ops)


def lines(with_ledger: bool = True) -> Iterator[str]:
    catalog = Catalog()
    sources = sorted(map(catalog.source, catalog.names()), key=lambda source: source.path)
    rules = {source.spec.op: _rules(source) for source in sources}
    params = {source.spec.op: source.spec.params.values() for source in sources}
    yield INTRODUCTION.format(
        operators=len(sources),
        undefined=_names([source.spec.op for source in sources if source.spec.undefined]),
        unclear=_names([op for op in params if any(param.unclear for param in params[op])]),
        **Counter(_sort(rule) for own in rules.values() for rule in own),
    )
    yield LARGEST
    families = groupby(sources, key=lambda source: source.path.parent.name)
    yield from (_largest(family, own) for family, own in families if with_ledger)
    yield "\n## Operators\n"
    yield "| Operator | Family | Products | Dtypes | Rules with a status | Open rules | Untestable | ATen |"
    yield "|---|---|---|--:|--:|--:|--:|---|"
    for source in sources:
        spec, counts = source.spec, Counter(map(_sort, rules[source.spec.op]))
        cells = [spec.op, source.path.parent.name, " ".join(spec.products)]
        cells += [str(len(set(spec.params[spec.lead_name].dtypes)))]
        cells += [str(counts[sort]) for sort in ("status", "open", "untestable")]
        mapped = Contract(source, source.stated.products[0]).counterparts
        cells.append(", ".join(dict.fromkeys(f"`{one.call.name}`" for one in mapped)))
        yield f"| {' | '.join(cells)} |"
    yield "\n## Modes that are left out\n\n| Mode | Operators |\n|---|---|"
    modes = defaultdict(list)
    for spec in (source.spec for source in sources):
        for mode in spec.left_out.values():
            modes[mode.says + (f" (on {' '.join(mode.products)})" if mode.products else "")].append(spec.op)
    yield from (f"| {_cell(says)} | {_names(ops)} |" for says, ops in modes.items())
    yield "\n## Untestable rules\n\n| Rule | Operators | Reason |\n|---|---|---|"
    reasons = defaultdict(list)
    for op, own in rules.items():
        for rule in own:
            if rule.untestable:
                reasons[rule.id, _cell(rule.untestable)].append(op)
    for (rule_id, reason), ops in reasons.items():
        yield f"| `{rule_id}` | {_names(ops)} | {reason} |"


if __name__ == "__main__":
    print("\n".join(lines(with_ledger="--quick" not in sys.argv)))
