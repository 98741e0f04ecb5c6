"""The answers of `support`, for a terminal."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby

from aclnn_cts.results.capability import FRAMEWORK_TAGS
from aclnn_cts.results.explaining.support import Answer, Support
from aclnn_cts.results.text import printable
from aclnn_cts.spec.call import Call
from aclnn_cts.spec.products import products
from aclnn_cts.spec.releases import releases


def support_lines(support: Support) -> Iterator[str]:
    spec = support.spec
    tensors = {answer.tensor for answer in support.answers if answer.aspect != FRAMEWORK_TAGS.aspect}
    about = f", tensor `{tensor}`" if len(tensors) == 1 and (tensor := tensors.pop()) else ""
    yield f"{spec.op}{about}, as documented for CANN {spec.release}"
    if not spec.products:
        yield "That release has no page for it."
    for key, answers in groupby(support.answers, lambda answer: answer.product):
        lacking = "" if key in spec.products else ": the operator is not documented for this product"
        yield f"\n{key} ({products()[key].title}){lacking}"
        yield from _answer_lines(answers, key in spec.products)
        for name, dtypes in support.listed_dtypes(key).items() if support.is_listing else ():
            if name != spec.lead_name:
                yield f"  {name} lists {' '.join(dtypes) or 'no dtype of its own'}"
    if support.is_listing and sum(param.holds_tensors for param in spec.params.values()) > 1:
        yield "\nNot all listed dtypes go together. Ask with --tensor NAME or --dtype NAME=DTYPE,NAME=DTYPE."
    if spec.undefined:
        yield f"\nIts results are unchecked, since the page defines none: {printable(spec.undefined)}"
    if support.left_out:
        yield "\nThe spec leaves out these modes. No answer covers them, and their calls are open:"
        for one in support.left_out:
            yield f"  {one.mode} ({' '.join(one.products)}): {printable(one.says)}"
    if support.notes:
        yield ""
        yield from map(printable, support.notes)


def _answer_lines(answers: Iterable[Answer], with_reasons: bool) -> Iterator[str]:
    """Names with the same answer share a line, which shows the call of the first."""
    alike: dict[tuple[str, ...], list[Answer]] = defaultdict(list)
    for one in answers:
        alike[one.aspect, _since(one), one.documented, _observed(one), one.why].append(one)
    for (aspect, since, documented, observed, why), own in alike.items():
        gloss = ", which PyTorch gives to 3, 4 and 5 axes" if aspect == FRAMEWORK_TAGS.aspect else ""
        # Combinations differ in their last dtype alone.
        first, *others = dict.fromkeys(one.name for one in own)
        between = " or " if aspect == "combination" else " "
        names = between.join([first, *(name.rpartition("=")[2] for name in others)])
        yield f"  {aspect} {names}{gloss}{since}"
        yield f"      documented: {documented:<9}observed: {observed}"
        if why and with_reasons:
            yield f"      why: {printable(why)}"
        if call := own[0].call:
            given = {name: value for name, value in call.args.items() if value is not None}
            yield f"      as in: {printable(str(Call(call.op, given)))}"


def _since(answer: Answer) -> str:
    if answer.since is None:
        return ""
    if answer.documented != "yes":
        return f" (only from {answer.since})"
    return f" (since {answer.since}{' or before' if answer.since == releases()[0] else ''})"


def _observed(answer: Answer) -> str:
    if answer.run is None:
        return answer.observed
    version = answer.cann_version and f"CANN {answer.cann_version}"
    source = ", ".join(
        filter(None, [answer.run, version, None if answer.hardware else "stand-in, not hardware"])
    )
    return printable(f"{answer.observed} ({'; '.join(filter(None, [answer.evidence, source]))})")
