import time
from pathlib import Path

import pytest

from aclnn_cts.pages.draft import draft
from aclnn_cts.pages.marks import is_mark
from aclnn_cts.pages.prose import read_columns
from aclnn_cts.pages.reader import Page
from aclnn_cts.pages.words import read_rank

PAGE = (Path(__file__).parent / "pages" / "aclnnWhisk.md").read_text(encoding="utf-8")
READY = "/* READY */"
CREAM = "std::vector<float> cream = {0.5f, -1, 2e1, 3, 4, 5};"


def drafted(*changes):
    text = PAGE
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    return draft(Page("whisk", text).facts("aclnnWhisk"), None, None)


def test_the_example_has_the_calls_arguments():
    example = drafted()["example"]
    layout = {"shape": [1, 2, 3], "dtype": "FLOAT", "format": "NCL"}
    assert example["args"] == {
        "bowl": layout | {"data": [0.5, -1, 20, 3, 4, 5]},
        "eggs": [{"shape": [2], "dtype": "INT32", "data": [7, 7]}] * 2,
        "speed": {"value": 1.5, "dtype": "FLOAT"},
        "turns": [3, -4],
        "from": -1,
        "stiff": True,
        "style": "round",
        "kind": "FLOAT16",
        "lidOptional": None,
        "out": layout,
    }
    assert is_mark(example["result"])


@pytest.mark.parametrize(
    ("old", "new", "path"),
    [
        (READY, "cream[0] = 9;", "bowl.data"),
        (READY, "std::iota(cream.begin(), cream.end(), 0);", "bowl.data"),
        (READY, "ReadFile(path, cream.data());", "bowl.data"),
        (READY, "for (auto& one : cream) { one = 1; }", "bowl.data"),
        (READY, "if (late) { from = 2; }", "from"),
        (READY, "Choose(&from);", "from"),
        (READY, "ret = aclnnRelayout(bowl);", "bowl"),
        (CREAM, "std::vector<double> cream(6, 1);", "bowl.data"),  # other bytes than the dtype's
        (CREAM, "std::vector<float> cream(5, 1);", "bowl.data"),
        (CREAM, "std::vector<float> cream(1000000000, 1);", "bowl.data"),
        ("float quick", "double quick", "speed.value"),
        ("from = -1", "from = from", "from"),
        ("from = -1", "from = 2 ** 2 ** 99", "from"),
        ("from = -1", "from = __import__('os').getpid()", "from"),
        ("nullptr, 0, layout", "steps.data(), 0, layout", "bowl"),
        ("turns = aclCreateIntArray(circles.data(), 2)", "turns = nullptr; Fill(circles, &turns)", "turns"),
    ],
)
def test_what_the_text_does_not_settle_is_a_mark(old, new, path):
    value = drafted((old, new))["example"]["args"]
    for key in path.split("."):
        value = value[key]
    assert is_mark(value)


def test_an_owner_changes_nothing():
    owner = "std::unique_ptr<aclTensor, aclnnStatus (*)(const aclTensor*)> owner(bowl, aclDestroyTensor);"
    assert drafted((READY, owner))["example"] == drafted()["example"]


def test_a_pointer_that_the_example_leaves_null_gets_no_status():
    row = ("## 调用示例", "161001（ACLNN_ERR_PARAM_NULLPTR）：turns为空指针。\n\n## 调用示例")
    assert drafted(row)["errors"] == {161001: ["turns-null"]}
    assert is_mark(drafted(row, ("speed, turns, from", "speed, nullptr, from"))["errors"][161001][0])


def test_half_floats_are_written_as_bits():
    changes = (CREAM, "std::vector<uint16_t> cream(6, 0x3E00);"), ("aclDataType::ACL_FLOAT,", "ACL_FLOAT16,")
    assert drafted(*changes)["example"]["args"]["bowl"]["data"] == [1.5] * 6


def test_a_tie_that_the_example_contradicts_is_left_to_a_person():
    assert drafted()["params"]["out"]["shape"] == "bowl.shape"
    other_shape = ("bowlDims, ACL_FLOAT, &out", "eggDims, ACL_FLOAT, &out")
    assert is_mark(drafted(other_shape)["params"]["out"]["shape"])


@pytest.mark.parametrize(
    "piece", ["(", "{", '"', "/*", "#\\\n", "bowl ", "aclnnA(bowl ", "cream[", "f(){} ", "int a = b * b;"]
)
def test_hostile_code_is_quick(piece):
    start = time.process_time()
    drafted((READY, piece * (90_000 // len(piece)) + ";"))
    assert time.process_time() - start < 10


def test_a_tie_stands_for_a_list_or_a_rank_in_sentences():
    out = drafted()["params"]["out"]
    assert (out["dtypes"], out["formats"], out["rank"]) == (["FLOAT", "FLOAT16"], ["NCL"], [2, 3])


@pytest.mark.parametrize(
    ("text", "rank", "strided"),
    [
        ("shape支持1维-8维,支持非连续Tensor", (1, 8), "√"),
        ("shape不支持7D及以上,仅支持连续的Tensor", (None, 6), "×"),
        ("非连续的Tensor维度不大于8。当x为0时,维度支持2维", None, None),
        ("支持非连续的Tensor,其中INT8不支持非连续的Tensor", None, None),
        ("The shape supports two to six dimensions. Non-contiguous tensors are supported.", (2, 6), "√"),
        ("The shape must be less than five dimensions.", (None, 4), None),
    ],
)
def test_sentences(text, rank, strided):
    columns = read_columns(text)
    assert (read_rank(columns.get("rank", "")), columns.get("strided")) == (rank, strided)


def test_a_condition_is_no_list():
    assert read_columns("当数据类型为INT8时,先转换。数据格式支持ND") == {"formats": "ND"}
