import pytest
from checkouts import HEADER, NOTE_ON_310P


def test_audit_of_an_unchanged_page(checkout):
    checkout.adopt()
    status, report = checkout.audit()
    assert (status, report["differences"], report["unread"], report["agreed"]) == (0, [], [], 16)
    assert (report["no_spec"], report["repositories"]) == (["aclnnInplaceBlend"], {"ops-toy": "9.10"})
    words = ("audit", checkout.root, "--specs", checkout.specs, "--op", "blend")
    assert "aclnnInplaceBlend" not in checkout.run(*words)[1]
    assert "aclnnInplaceBlend: no spec" in checkout.run(*words, "--missing")[1]


@pytest.mark.parametrize(
    ("old", "new", "facts"),
    [
        ("训练系列产品</term>：不支持", "训练系列产品</term>：支持", ["products"]),
        ("int64_t          axis", "int32_t axis", ["prototype"]),
        (NOTE_ON_310P, "out不支持BFLOAT16。", ["self.dtypes"]),
        ("ND、NCHW", "ND", ["self.formats"]),
        ("2-4", "1-4", ["self.rank", "out.rank"]),
        ("不超过8维", "不超过7维", ["maskOptional.rank"]),
        ("<td>×", "<td>√", ["maskOptional.strided"]),
        ("aclnnBlend默认非", "aclnnBlend默认", ["deterministic"]),
        ("161002", "561002", ["statuses"]),
    ],
)
def test_audit_finds_a_change_until_an_erratum_explains_it(checkout, old, new, facts):
    spec = checkout.adopt(errata={"formula": "About something else."})
    checkout.change(old, new)
    assert checkout.differences() == facts
    checkout.save(spec | {"errata": dict.fromkeys(facts, "The page is wrong.")})
    assert checkout.differences() == []


def test_the_header_outranks_the_page(checkout):
    checkout.adopt()
    (checkout.page.parent.parent / "aclnn_blend.h").write_text(HEADER)
    assert checkout.differences() == ["prototype"]
    assert "dim" in checkout.draft()["params"]


def test_unclear_names_are_no_difference(checkout):
    spec = checkout.adopt()
    checkout.change("ND、NCHW", "ND")
    spec["params"]["self"]["unclear"] = {"950": ["NCHW"], "a2 310p": ["NCHW"]}
    checkout.save(spec)
    assert checkout.differences() == []


def test_unknown_wording_is_marked_and_unread_but_hides_nothing_else(checkout):
    checkout.adopt()
    checkout.change(NOTE_ON_310P, "out大概不太支持BFLOAT16。")
    assert checkout.draft()["params"]["out"]["except"]["310p"][0].startswith("TODO settle BF16")
    assert checkout.differences() == ["self.dtypes"]
    assert checkout.audit()[1]["unread"] == [{"op": "aclnnBlend", "fact": "out.dtypes"}]


def test_a_moved_or_removed_page_is_a_difference(checkout):
    checkout.adopt()
    moved = checkout.page.rename(checkout.page.with_name("aclnnBlend2.md"))
    assert checkout.differences() == ["page"]
    assert "aclnnBlend2.md" in checkout.audit()[1]["differences"][0]["detail"]
    moved.unlink()
    assert checkout.differences() == ["page"]


def test_auditing_nothing_is_no_pass(checkout):
    assert checkout.run("audit", checkout.folder / "absent", "--op", "amax")[0] == 2
    assert checkout.run("audit", checkout.specs, "--op", "amax")[0] == 2
    assert checkout.run("audit", checkout.root, "--op", "amax")[0] == 3
