import random

import pytest
import yaml
from checkouts import CHINESE, ENGLISH, NOTE_ON_310P, settled

from aclnn_cts.errors import BadInputError
from aclnn_cts.pages.words import read_rank, split_scope
from aclnn_cts.spec.catalog import Catalog


@pytest.mark.parametrize(
    "text", [CHINESE, ENGLISH, "\ufeff" + CHINESE.replace("\n", "\r\n")], ids=["zh", "en", "bom-crlf"]
)
def test_draft_has_the_pages_facts(checkout, text):
    checkout.write(text)
    draft = checkout.draft()
    floats = {"dtypes": ["FLOAT", "FLOAT16", "BF16"], "except": {"310p": ["BF16"]}}
    shared = floats | {"rank": [2, 4], "strided": True}
    assert settled(draft) == {
        "format": 1,
        "op": "aclnnBlend",
        "extends": "aclnn",
        "page": "ops-toy/mix/blend/docs/aclnnBlend.md",
        "header": "aclnn_blend.h",
        "release": "9.10",
        "products": ["950", "a2", "310p"],
        "deterministic": ["950", "a2"],
        "params": {
            "self": {"in": "tensor", "formats": ["ND", "NCHW"], **shared},
            "maskOptional": {
                "in": "tensor",
                "optional": True,
                "dtypes": ["BOOL", "UINT8"],
                "except": {"a2 310p": ["UINT8"]},
                "formats": ["ND"],
                "rank": [0, 8],
                "strided": False,
            },
            "axis": {"in": "int64"},
            "out": {
                "out": "tensor",
                "formats": ["ND"],
                "dtype": "self.dtype",
                "shape": "self.shape",
                **shared,
            },
        },
        "errors": {161001: ["self-null", "out-null"], 161002: ["self-dtype"]},
    }
    assert list(draft["params"]) == ["self", "maskOptional", "axis", "out"]
    assert "axis" in draft["errors"][161002][1]
    assert draft["example"].startswith("TODO")


def test_op_chooses_an_api_whose_parameters_are_a_list(checkout):
    draft = checkout.draft("--op", "inplaceblend")
    assert draft["params"]["selfRef"] == {
        "inout": "tensor",
        "dtypes": ["FLOAT", "BF16"],
        "except": {"310p": ["BF16"]},
        "formats": ["ND"],
        "rank": [0, 6],
        "strided": True,
    }
    assert (draft["deterministic"], draft["errors"]) == (False, {161001: ["selfRef-null"]})
    status, _, error = checkout.run("draft", checkout.page, "--op", "Mix")
    assert status == 2 and "aclnnInplaceBlend" in error


@pytest.mark.parametrize(
    ("note", "on_self", "on_out"),
    [
        ("数据类型支持FLOAT、FLOAT16。", {"310p": ["BF16"]}, {"310p": ["BF16"]}),
        ("参数out的数据类型仅支持FLOAT16。", None, {"310p": ["FLOAT", "BF16"]}),
        (
            "self最多50行，且不支持FLOAT16,BFLOAT16。",
            {"310p": ["FLOAT16", "BF16"]},
            {"310p": ["FLOAT16", "BF16"]},
        ),
        ("FLOAT16仅支持该产品。", {"950 a2": ["FLOAT16"]}, {"950 a2": ["FLOAT16"]}),
        ("MX量化模式，out的第一维为偶数。out的数据类型不支持FLOAT16。", None, None),
        ("self不支持NCHW。", {"310p": ["NCHW"]}, None),
        (
            "The data types of maskOptional and out cannot be FLOAT or FLOAT16.",
            None,
            {"310p": ["FLOAT", "FLOAT16"]},
        ),
    ],
)
def test_product_notes(checkout, note, on_self, on_out):
    checkout.change(NOTE_ON_310P, note)
    params = checkout.draft()["params"]
    assert (params["self"].get("except"), params["out"].get("except")) == (on_self, on_out)


@pytest.mark.parametrize(
    ("text", "rank"),
    [
        ("4", (4, 4)),
        ("1~6维", (1, 6)),
        ("4/5", (4, 5)),
        ("≤8", (None, 8)),
        ("2、4", None),
        ("5-2", None),
        ("(N)", None),
    ],
)
def test_ranks(text, rank):
    assert read_rank(text) == rank


def test_a_draft_loads_only_once_its_marks_are_settled(checkout):
    path = checkout.specs / "aclnnBlend.yaml"
    assert checkout.run("draft", checkout.page, "-o", path)[0] == 0
    with pytest.raises(BadInputError, match="TODO"):
        Catalog([checkout.specs]).spec("aclnnBlend")
    checkout.adopt()
    assert Catalog([checkout.specs]).spec("aclnnBlend").params["out"].dtypes_on("310p") == [
        "FLOAT",
        "FLOAT16",
    ]


def test_draft_never_overwrites(checkout):
    path = checkout.folder / "mine.yaml"
    path.write_text("mine")
    status, _, error = checkout.run("draft", checkout.page, "-o", path)
    assert (status, path.read_text()) == (2, "mine") and "exists" in error


@pytest.mark.parametrize("content", [b"", b"# Notes\n", CHINESE.encode("gbk"), b"<div>" * 5000])
def test_what_is_no_page_is_refused(checkout, content):
    checkout.page.write_bytes(content)
    status, _, error = checkout.run("draft", checkout.page)
    assert status == 2 and str(checkout.page) in error


def test_damaged_pages_give_a_draft_or_a_message(checkout):
    rng = random.Random(1)
    for _ in range(100):
        text = rng.choice([CHINESE, ENGLISH])
        for _ in range(6):
            start = rng.randrange(len(text))
            text = text[:start] + text[start + rng.randrange(60) :]
        checkout.write(text)
        status, out, _ = checkout.run("draft", checkout.page)
        assert status == 2 or yaml.safe_load(out)["op"].startswith("aclnn")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (f"：{NOTE_ON_310P}", f"：\n    {NOTE_ON_310P}"),
        (
            f"：{NOTE_ON_310P}",
            "：\n    - self（aclTensor*，计算输入）：行数与maskOptional相同，不支持BFLOAT16。",
        ),
        (
            "  - <term>Atlas 推理系列产品</term>：aclnnBlend默认非确定性实现。\n"
            "  - aclnnBlend默认确定性实现。\n",
            "  - aclnnBlend默认确定性实现。\n\n<details>\n"
            "<summary><term>Atlas 推理系列产品</term></summary>\n\n"
            "- 确定性说明：默认非确定性实现。\n\n</details>\n",
        ),
        ("- **返回值**\n\n  <table>", "- **返回值**\n\n  ```\n  <table>"),
    ],
    ids=["next-line", "item-of-a-parameter", "details", "unclosed-fence"],
)
def test_another_layout_says_the_same(checkout, old, new):
    plain = checkout.draft()
    checkout.change(old, new)
    assert checkout.draft() == plain


@pytest.mark.parametrize("line", ["Ascend 310P:x仅支持FLOAT16", "|Atlas 推理系列产品:x仅支持FLOAT16"])
def test_a_product_is_known_by_its_chip_or_behind_a_stray_bar(line):
    assert split_scope(line) == (["310p"], "x仅支持FLOAT16")


def test_a_product_may_have_its_own_column_of_dtypes(checkout):
    lines = []
    for line in CHINESE.splitlines():
        if "<th>非连续Tensor</th>" in line:
            line = line.replace("</tr>", "<th>Ascend 950PR/Ascend 950DT支持数据类型</th></tr>")
        lines.append(line.replace("</tr>", "<td>FLOAT</td></tr>") if "<td>self" in line else line)
    checkout.write("\n".join(lines))
    assert checkout.draft()["params"]["self"]["except"] == {"950": ["FLOAT16", "BF16"], "310p": ["BF16"]}
