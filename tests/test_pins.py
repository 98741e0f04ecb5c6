"""A waiver covers what was seen, and no more, in both gates."""

import pytest
import yaml
from made_runs import case, command, crashed, diff_json, held_back, made_run, unlaunched, wrong
from runs import summary_in
from stored_runs import reference_run

from aclnn_cts.results.baseline import Waivers, read_baseline

WHOLE = "format: 1\nwaivers:\n  - {product: a2, op: Amax, kind: wrong-result, reason: on purpose}\n"
INVALID = {"call": "invalid", "rule": "self-dtype"}


def stray(label, stray_bytes=4, elements=0, by=0.0):
    return wrong(label, elements, by, kind="stray-write", stray_bytes=stray_bytes, actual="a guard changed")


def refused(label, status):
    return unlaunched(label, "deviated", kind="rejects-valid", status=status)


def gates(folder, before, after, **old_info):
    """The exit statuses of `run --baseline`, of `diff` on that run, and of `diff` with no baseline."""
    made_run(folder / "old", before, **old_info)
    assert command("baseline", folder / "old", "-o", folder / "known.yaml").status == 0
    waived = made_run(folder / "waived", after, folder / "known.yaml")
    made_run(folder / "new", after)
    return waived.exit_status, *(
        command("diff", folder / "old", folder / new).status for new in ("waived", "new")
    )


WORSE = {
    "another case": (case("a"), wrong("a")),
    "more elements": (wrong("a", 1), wrong("a", 2)),
    "further off": (wrong("a", by=0.5), wrong("a", by=0.6)),
    "not finite": (wrong("a", by=1e300), wrong("a", by=1.7976931348623157e308)),
    "no longer only imprecise": (wrong("a", kind="imprecise"), wrong("a")),
    "more stray bytes": (stray("a", 4), stray("a", 8)),
    "wrong behind a stray write": (stray("a"), stray("a", elements=1)),
    "wrong in place of a stray write": (stray("a"), wrong("a")),
    "wrong in place of a crash": (crashed("a"), wrong("a")),
    "no longer intermittent": (crashed("a", intermittent=True), crashed("a")),
    "an internal error": (refused("a", 161002), refused("a", 561000)),
    "accepted, and now wrong": (
        case("a", outcome="deviated", kind="accepts-invalid", **INVALID),
        wrong("a", **INVALID),
    ),
}
NO_WORSE = {
    "the same": (wrong("a", 7, 1 / 3), wrong("a", 7, 1 / 3)),
    "a sum in another order": (wrong("a", by=0.5), wrong("a", by=0.51)),
    "fewer elements": (wrong("a", 2), wrong("a", 1)),
    "fixed": (wrong("a"), case("a")),
    "only imprecise": (wrong("a"), wrong("a", 9, 1e-3, kind="imprecise")),
    "the stray write fixed": (stray("a", elements=3, by=2.0), wrong("a", 3)),
    "now intermittent": (crashed("a"), crashed("a", intermittent=True)),
    "a clean refusal": (refused("a", 561000), refused("a", 161002)),
    "accepted, and now right": (
        wrong("a", **INVALID),
        case("a", outcome="deviated", kind="accepts-invalid", **INVALID),
    ),
    "a search finds another call": (wrong("1.2", check="explore"), wrong("3.4", 5, check="explore", args={})),
    "a name with odd text": (wrong("a b: #c\x1b 中"), wrong("a b: #c\x1b 中")),
}


@pytest.mark.parametrize("name", WORSE)
def test_a_worse_case_fails_both_gates(tmp_path, name):
    before, after = WORSE[name]
    assert gates(tmp_path, [wrong("known"), before], [wrong("known"), after]) == (1, 1, 1)
    assert "NO REGRESSION" not in command("diff", tmp_path / "old", tmp_path / "waived").text


@pytest.mark.parametrize("name", NO_WORSE)
def test_a_case_that_is_no_worse_passes_both_gates(tmp_path, name):
    before, after = NO_WORSE[name]
    assert gates(tmp_path, [wrong("known"), before], [wrong("known"), after]) == (0, 0, 0)


def test_an_unwritten_tail_is_waived_again_and_more_unwritten_is_not(cts, tmp_path):
    old, known = tmp_path / "old", tmp_path / "known.yaml"
    reference_run(cts, old, faults=["tail-unwritten"])
    command("baseline", old, "-o", known)
    again = reference_run(cts, tmp_path / "again", "--baseline", known, "-n2", faults=["tail-unwritten"])
    assert (again.returncode, command("diff", old, tmp_path / "again").status) == (0, 0)
    faults = ["tail-unwritten", "last-core-idle"]
    worse = reference_run(cts, tmp_path / "worse", "--baseline", known, faults=faults)
    assert (worse.returncode, command("diff", old, tmp_path / "worse").status) == (1, 1)
    assert diff_json(old, tmp_path / "worse")["changed"][0]["after"] == "wrong-result, worse"


@pytest.mark.parametrize(
    ("fields", "why"), [({"seed": 1}, "the data of seed 0"), ({"args": {"self": None}}, "other arguments")]
)
def test_a_pin_does_not_carry_to_another_call_of_the_same_id(tmp_path, fields, why):
    assert gates(tmp_path, [wrong("a")], [wrong("a", **fields)]) == (1, 3, 3)
    assert summary_in(tmp_path / "waived")["deviations"][0]["unwaived"] == f"this id is pinned with {why}"


def test_a_search_may_meet_another_known_cause_first(tmp_path):
    known = [wrong("a"), crashed("b")]
    after = [*known, crashed("3.4", check="explore", args={})]
    assert gates(tmp_path, [*known, wrong("1.2", check="explore")], after) == (0, 0, 0)


def test_cases_held_back_in_another_order_stay_waived(tmp_path):
    before, after = (
        [case("first"), crashed("a"), held_back("b")],
        [case("first"), held_back("a"), crashed("b")],
    )
    assert gates(tmp_path, before, after) == (0, 0, 3)


def test_holding_back_another_dtype_is_not_waived(tmp_path):
    before, after = ([crashed("a"), make("b", dtype="INT8")] for make in (case, held_back))
    assert gates(tmp_path, before, after) == (3, 3, 3)


@pytest.mark.parametrize(("elements", "status"), [(1, 0), (2, 1)])
def test_a_run_of_format_1_is_measured_by_its_text(tmp_path, elements, status):
    """That text counts one launch, and `wrong_elements` all three."""
    error = {"dtype": "FLOAT", "abs": 2.0, "rel": 1.0, "ulp": 1e6}
    before = wrong("a", wrong_elements=None, wrong_by=None, error=error)
    after = wrong("a", elements, wrong_elements=3 * elements, error=error, seed=5)
    assert gates(tmp_path, [before], [after], format=1, seed=5) == (status,) * 3


@pytest.fixture
def whole(tmp_path):
    (tmp_path / "whole.yaml").write_text(WHOLE)
    return tmp_path / "whole.yaml"


@pytest.mark.parametrize("after", [[wrong("a"), wrong("b")], [wrong("a", 64), case("b")]])
def test_diff_sees_what_a_waiver_of_a_whole_cause_hides(tmp_path, whole, after):
    made_run(tmp_path / "old", [wrong("a"), case("b")], whole)
    assert made_run(tmp_path / "new", after, whole).exit_status == 0
    assert command("diff", tmp_path / "old", tmp_path / "new").status == 1


def test_a_change_may_bring_a_deviation_together_with_its_waiver(tmp_path, whole):
    made_run(tmp_path / "old", [case("a")])
    made_run(tmp_path / "fixed", [case("a")], whole)
    made_run(tmp_path / "new", [wrong("a")], whole)
    done = command("diff", tmp_path / "old", tmp_path / "new")
    assert done.status == 0 and "ONLY WAIVED REGRESSIONS: 1 case compared; 1 new" in done.text
    assert command("diff", tmp_path / "fixed", tmp_path / "new").status == 1


def test_a_baseline_made_from_a_waived_run_pins_what_it_inherits(tmp_path, whole):
    made_run(tmp_path / "run", [wrong("a")], whole)
    command("baseline", tmp_path / "run", "-o", tmp_path / "new.yaml")
    [waiver] = read_baseline(tmp_path / "new.yaml")
    assert (waiver.reason, len(waiver.pinned)) == ("on purpose", 1)


REVIEWED = """\
# 已知问题
format: 1  # of old
waivers:
- product: a2
  op: aclnnAmax
  kind: wrong-result
  link: https://example.com/7
  reason: |
    尾块 is not written.
    See the ticket.
# Between two entries.
- {product: a2, op: aclnnAmax, kind: crash, reason: "flow, 中"}  # beside one
- product: a2
  op: aclnnAmax
  kind: rejects-valid
  reason: refused
  dtypes:
    - FLOAT  # so far
  # - INT8
- {product: a2, op: aclnnAmin, kind: hang, reason: not met}
# The end."""


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_pinning_keeps_reasons_links_and_comments(tmp_path, newline):
    (file := tmp_path / "known.yaml").write_text(REVIEWED, newline=newline)
    before = read_baseline(file)
    seen = [wrong("a"), wrong("b", kind="imprecise"), crashed("c"), refused("d", 161002), stray("e")]
    made_run(tmp_path / "run", seen)
    done = command("baseline", tmp_path / "run", "-o", file, "--pin")
    assert "1 waiver added, 4 kept, 3 of them now pinned" in done.text
    after = read_baseline(file)
    assert [len(waiver.pinned or ()) for waiver in after] == [2, 1, 1, 0, 1]
    assert [waiver.model_copy(update={"pinned": None}) for waiver in after[:4]] == before
    text = file.read_bytes().decode()
    assert all(line[line.index("#") :] in text for line in REVIEWED.split("\n") if "#" in line)
    assert text.count(newline) == text.count("\n") and yaml.safe_load(text)["format"] == 2
    assert made_run(tmp_path / "again", seen, file).exit_status == 0
    assert made_run(tmp_path / "worse", [wrong("b")], file).exit_status == 1


def test_a_waiver_of_a_whole_cause_is_left_alone_unless_asked(tmp_path, whole):
    made_run(tmp_path / "run", [wrong("a")])
    assert "--pin narrows" in command("baseline", tmp_path / "run", "-o", whole).text
    assert whole.read_text() == WHOLE


@pytest.mark.parametrize(
    "line",
    [
        "dtypes:\n    # - INT8",
        "dtypes: []",
        "rule:",
        "Rule: ' '",
        "cases: ''",
        "cann:",
        "expires: ~",
        "pinned:",
    ],
)
def test_an_empty_key_does_not_widen_a_waiver(tmp_path, line):
    made_run(tmp_path / "run", [wrong("a")])
    entry = f"  - product: a2\n    op: Amax\n    kind: crash\n    {line}\n    reason: x\n"
    (file := tmp_path / "known.yaml").write_text(f"format: 1\nwaivers:\n{entry}")
    done = command("baseline", tmp_path / "run", "-o", file)
    assert done.status == 2 and f"{file}:6: `{line.partition(':')[0].lower()}` is empty" in done.text


def test_a_damaged_pin_is_named_by_its_line(tmp_path):
    made_run(tmp_path / "run", [wrong("a")])
    command("baseline", tmp_path / "run", "-o", file := tmp_path / "known.yaml")
    file.write_text(file.read_text().replace("wrong=1", "wrong=many"))
    done = command("baseline", tmp_path / "run", "-o", file)
    assert done.status == 2 and f"{file}:10: " in done.text and "`wrong=many`" in done.text


def test_fifty_thousand_cases_take_a_line_each(tmp_path):
    made_run(tmp_path / "run", [wrong(f"ND,rank4,in=stepped,rest=ones,position~{n}") for n in range(50_000)])
    command("baseline", tmp_path / "run", "-o", file := tmp_path / "known.yaml")
    [waiver] = read_baseline(file)
    assert len(waiver.pinned) == 50_000 == len(file.read_text().splitlines()) - 9


def test_a_look_up_tries_only_the_waivers_that_could_apply(tmp_path, monkeypatch):
    records = [wrong(n, call="invalid", rule=f"rule{n}") for n in range(500)]
    made_run(tmp_path / "run", records)
    command("baseline", tmp_path / "run", "-o", file := tmp_path / "known.yaml")
    tried, takes_in = [], Waivers._takes_in
    monkeypatch.setattr(Waivers, "_takes_in", lambda *args: tried.append(args) or takes_in(*args))
    assert "0 waivers added, 500 kept" in command("baseline", tmp_path / "run", "-o", file).text
    assert len(tried) <= 2 * len(records)
