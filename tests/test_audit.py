import json
import subprocess

import pytest
import yaml
from checkouts import CHINESE, ENGLISH, HEADER, NOTE_ON_310P

from aclnn_cts.files import read_yaml
from aclnn_cts.pages.block_text import write_block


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


def test_a_placeholder_is_unread_but_a_page_that_lost_the_api_differs(checkout):
    checkout.adopt()
    checkout.write("# aclnnBlend\n\nBeing rewritten; see the web site.")
    assert checkout.differences() == []
    assert checkout.audit()[1]["unread"] == [{"op": "aclnnBlend", "fact": "page"}]
    checkout.write(CHINESE.replace("aclnnBlend", "aclnnMix"))
    assert checkout.differences() == ["page"]


def test_an_api_of_several_cards_is_missing_by_design(checkout):
    checkout.adopt()
    checkout.write(CHINESE.replace("aclnnInplaceBlend", "aclnnMatmulAllReduce"))
    assert checkout.audit()[1]["out_of_scope"] == ["aclnnMatmulAllReduce"]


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


def git(checkout, *words):
    identity = ("-c", "user.name=test", "-c", "user.email=test@example.invalid")
    subprocess.run(["git", "-C", checkout.root, *identity, *words], check=True, capture_output=True)


@pytest.fixture
def branched(checkout):
    """Returns a function that makes the branch of 9.1 from master's page."""
    checkout.adopt(release="9.2", rules={"axis-small": "axis < 4"})
    git(checkout, "init", "--initial-branch=master")
    git(checkout, "add", ".")
    git(checkout, "commit", "-m", "newest")

    def branch(old, new):
        git(checkout, "switch", "-c", "9.1.0")
        checkout.change(old, new)
        git(checkout, "commit", "-am", "earlier")
        git(checkout, "switch", "master")

    return branch


def audited(checkout, *words, root=None):
    status, out, error = checkout.run(
        "audit", root or checkout.root, "--specs", checkout.specs, "--op", "blend", "--json", *words
    )
    return status, json.loads(out) if out else error


def written(checkout):
    return read_yaml(checkout.specs / "aclnnBlend.yaml").data["earlier"]["9.1"]


@pytest.mark.parametrize(
    ("old", "new", "block"),
    [
        ("Atlas 推理系列产品</term>：支持", "Atlas 推理系列产品</term>：不支持", {"products": [950, "a2"]}),
        (
            "FLOAT32、FLOAT16、",
            "FLOAT32、",
            {"params": {"self out": {"lacks": {"950 a2 310p": ["FLOAT16"]}}}},
        ),
        ("ND、NCHW", "ND、NCHW、NHWC", {"params": {"self": {"has": {"950 a2 310p": ["NHWC"]}}}}),
        ("2-4", "1-4", {"params": {"self out": {"rank": [1, 4]}}}),
        ("<td>×", "<td>√", {"params": {"maskOptional": {"strided": True}}}),
        ("aclnnBlend默认非", "aclnnBlend默认", {"deterministic": True}),
        ("确定性", "快速", {"deterministic": False}),
        ("int64_t          axis", "int32_t dim", {"params": {"axis": {"called": "dim", "in": "int32"}}}),
        ("self、out为空指针", "self为空指针", {"open": ["out-null"]}),
        ("aclnnBlendGet", "aclnnOtherGet", {"page": None}),
    ],
)
def test_write_makes_the_block_of_a_branch(checkout, branched, old, new, block):
    branched(old, new)
    assert audited(checkout, "--release=9.1")[0] == (0 if "open" in block else 1)
    assert audited(checkout, "--release=9.1", "--write")[0] == 0
    assert written(checkout) == block
    assert audited(checkout, "--release=9.1", "--write")[1]["written"] == []
    status, report = audited(checkout)
    assert (status, report["release"], checkout.page.read_text(encoding="utf-8")) == (0, "9.2", CHINESE)


def test_a_page_may_be_in_a_repository_that_was_not_given(checkout):
    (checkout.root / "version.cmake").write_text('set_package(ops_math VERSION "9.1.0")\n')
    checkout.adopt(release="9.2")
    checkout.page.unlink()
    assert audited(checkout, "--release=9.1", "--write")[0] == 1
    assert written(checkout)["page"].startswith("TODO null, unless its page is in ops-nn")


def test_an_error_table_that_was_not_read_opens_no_rule(checkout, branched):
    branched("<th>返回值</th><th>错误码</th>", "<th>甲</th><th>乙</th>")
    status, report = audited(checkout, "--release=9.1", "--write")
    assert (status, report["written"], report["unread"]) == (
        0,
        [],
        [{"op": "aclnnBlend", "fact": "statuses"}],
    )


@pytest.mark.parametrize(
    ("old", "new"),
    [("  int64_t          axis,\n", ""), ("axis,\n", "axis, bool flag,\n"), ("161002", "561002")],
)
def test_what_needs_a_person_is_marked(checkout, branched, old, new):
    branched(old, new)
    status, report = audited(checkout, "--release=9.1", "--write")
    assert status == 1 and report["written"][0].endswith("TODO marks") and "TODO" in str(written(checkout))


def test_a_parameter_that_an_earlier_release_lacks_has_a_value_there(checkout):
    block = {"params": {"axis": None}, "let": {"axis": 0}}
    checkout.adopt(release="9.2", rules={"axis-small": "axis < 4"}, earlier={"9.1": block})
    checkout.change("  int64_t          axis,\n", "")
    assert audited(checkout, "--release=9.1")[0] == 0
    shown = checkout.run("show", "Blend", "--specs", checkout.specs, "--release=9.1")[1]
    assert "maskOptional, aclTensor* out" in shown


def test_write_keeps_a_null_that_deletes_a_key(checkout, branched):
    branched("2-4", "1-4")
    checkout.adopt(release="9.2", earlier={"9.1": {"params": {"out": {"dtype": None}}}})
    assert audited(checkout, "--release=9.1", "--write")[0] == 0
    assert written(checkout)["params"]["out"] == {"dtype": None, "rank": [1, 4]}


def test_write_keeps_what_a_person_wrote(checkout, branched):
    branched("2-4", "1-4")
    path = checkout.specs / "aclnnBlend.yaml"
    head, kept = "# Ours.\n" + path.read_text(), '  "8.5":\n    products: [a2]  # as it was\n'
    tail = "\n# The last key.\nlead: self\n"
    text = f'{head}earlier:\n  "9.1":\n    open: [self-dtype]  # no row\n{kept}{tail}'
    path.write_bytes(("\ufeff" + text.replace("\n", "\r\n")).encode())
    assert audited(checkout, "--release=9.1", "--write")[0] == 0
    after = path.read_bytes().decode()
    assert after.startswith("\ufeff") and after.count("\n") == after.count("\r\n")
    assert all(part in after.replace("\r\n", "\n") for part in (head, kept, tail, "# no row"))
    assert written(checkout) == {"open": ["self-dtype"], "params": {"self out": {"rank": [1, 4]}}}


def test_a_file_that_takes_no_block_is_left_alone(checkout, branched):
    branched("2-4", "1-4")
    path = checkout.specs / "aclnnBlend.yaml"
    path.write_text(text := json.dumps(yaml.safe_load(path.read_text())))
    status, error = audited(checkout, "--release=9.1", "--write")
    assert (status, path.read_text()) == (2, text) and "rank: [1, 4]" in error


def test_a_bare_clone_is_read_at_any_branch(checkout, branched):
    branched("2-4", "1-4")
    git(checkout, "clone", "--bare", ".", bare := checkout.folder / "bare.git")
    assert audited(checkout, root=bare)[0] == 0
    status, report = audited(checkout, "--branch=9.1.0", root=bare)
    assert (status, report["release"]) == (1, "9.1")
    for words in (["--release=8.5"], ["--branch=--all"], ["--branch=9.1.0", "--write"]):
        assert audited(checkout, *words, root=bare)[0] == 2


def test_a_folder_is_held_to_the_release_that_fits(checkout):
    """The vendor's version file says 9.1.0 on master too."""
    checkout.adopt(release="9.2", earlier={"9.1": {"params": {"self out": {"rank": [1, 4]}}}})
    (checkout.root / "version.cmake").write_text('set_cann_package(ops_toy VERSION "9.1.0")\n')
    assert [audited(checkout)[1][key] for key in ("release", "release_is_guessed")] == ["9.2", True]
    checkout.change("2-4", "1-4")
    assert (audited(checkout)[0], audited(checkout)[1]["release"]) == (0, "9.1")
    assert audited(checkout, "--release=9.2")[0] == 1


def test_a_translation_does_not_outrank_the_page(checkout):
    checkout.adopt()
    checkout.page.with_name("aclnnBlend2_en.md").write_text(ENGLISH, encoding="utf-8")
    checkout.page.rename(checkout.page.with_name("aclnnBlend2.md"))
    assert checkout.audit()[1]["differences"][0]["detail"].endswith("aclnnBlend2.md")


@pytest.mark.parametrize(
    ("old", "new", "changes"),
    [
        ("axis越界。", "axis为负。", [("errors", ["161002: axis为负。"], ["161002: axis越界。"])]),
        ("- 确定性计算：", "- 至多1.5万行。\n- 确定性计算：", [("constraints", ["至多1.5万行。"], [])]),
        ("axis越界。", " axis 越界", []),
    ],
)
def test_against_shows_what_reads_differently(checkout, branched, old, new, changes):
    branched(old, new)
    reworded = audited(checkout, "--release=9.1", "--against=9.2")[1]["reworded"]
    assert [(one["part"], one["only_here"], one["only_there"]) for one in reworded] == changes


def test_draft_makes_its_folder_and_names_its_branchs_release(checkout, branched):
    path = checkout.folder / "new/specs/aclnnBlend.yaml"
    assert checkout.run("draft", checkout.page, "-o", path)[0] == 0
    assert yaml.safe_load(path.read_text())["release"] == "9.2"


def test_a_rewritten_block_keeps_the_quotes_in_its_expressions(tmp_path):
    (path := tmp_path / "aclnnOurs.yaml").write_text("format: 1\n")
    write_block(path, "8.5", {"products": ["950"], "let": {"is_new": "product == '950'"}})
    assert "products: [950]" in path.read_text() and "product == '950'" in path.read_text()
