import time

import pytest

from aclnn_cts.pages.draft import draft, to_yaml
from aclnn_cts.pages.marks import is_mark
from aclnn_cts.pages.reader import Page
from aclnn_cts.pages.rows import read_row, rule_ids
from aclnn_cts.spec.callfile import parse_call
from aclnn_cts.spec.catalog import Catalog
from aclnn_cts.spec.contract import Contract

PAGE = """# aclnnStir

## Supported Products

- Atlas A2 training products: supported

## aclnnStirGetWorkspaceSize

```cpp
aclnnStatus aclnnStirGetWorkspaceSize(const aclTensor* pot, const aclTensor* salt,
    const aclTensor* lidOptional, const aclScalar* heat, const aclIntArray* turns, int64_t dim, double pace,
    bool hot, const char* style, aclTensor* out, uint64_t* workspaceSize, aclOpExecutor** executor);
```

| Name | Input/Output | Description | Data Type | Data Format | Shape | Non-contiguous |
| -- | -- | -- | -- | -- | -- | -- |
| pot | Input | A pot. | FLOAT, INT32 | ND | 1-8 | √ |
| salt | Input | {salt} | FLOAT, INT32 | ND | 1-8 | √ |
| lidOptional | Input | A lid. | FLOAT | ND | 1-8 | √ |
| heat | Input | Heat. | FLOAT | - | - | - |
| out | Output | {out} | FLOAT, INT32 | ND | {cell} | √ |

| Return | Error Code | Description |
| -- | -- | -- |
{rows}
"""


def facts_of(*rows, salt="Salt.", out="Soup.", cell="1-8"):
    lines = [row if row.startswith("|") else f"| INVALID | 161002 | {row} |" for row in rows]
    text = PAGE.format(rows="\n".join(lines), salt=salt, out=out, cell=cell)
    return Page("stir", text).facts("aclnnStir")


def drafted(*rows, **cells):
    return draft(facts_of(*rows, **cells), "ops-toy/stir.md", "9.1.0")


PARAMS = facts_of().params


@pytest.mark.parametrize(
    ("chinese", "english", "ids"),
    [
        ("pot、heat其中一个为空指针", "pot or heat is a null pointer.", "pot-null heat-null"),
        (
            "pot的数据类型或数据格式不支持",
            "The data type or format of pot is unsupported.",
            "pot-dtype pot-format",
        ),
        ("输出的数据类型不支持", "The output data type is not supported.", "out-dtype"),
        ("pot、salt、out的shape不同", "The shapes of pot, salt, and out differ.", "salt-shape out-shape"),
        ("pot的类型与out不一样", "The dtype of pot differs from that of out.", "out-same-dtype"),
        ("salt的维数超过八维", "salt has more than eight dimensions.", "salt-rank-max"),
        ("pot的维度大于8，或小于1", "The rank of pot is > 8 or < 1.", "pot-rank-max pot-rank-min"),
        ("pot不是3维", "pot is not 3D.", "pot-rank-from-3-to-3"),
        ("pot与salt不能广播", "pot and salt do not meet the broadcast rule.", "broadcastable"),
        ("pot与salt无法推导", "pot and salt do not meet the type promotion rules.", "promotable"),
        (
            "pot和salt推导出的类型不能转成out",
            "The type deduced from pot and salt cannot be cast to out.",
            "out-castable",
        ),
        ("dim超出pot的维度范围", "dim is outside the dimension range of pot.", "dim-in-range"),
        ("turns中元素重复", "turns has duplicate values.", "turns-distinct"),
        ("turns的长度不是2或3", "The length of turns is not 2 or 3.", "turns-length"),
        ("turns含有小于1的值", "turns has values less than 1.", "turns-items-min"),
        ("turns存在不等于1的值", "turns has values not equal to 1.", "turns-items-allowed"),
        ("必选输入的格式不支持", "The required input format is unsupported.", "pot-format salt-format"),
        ("dim不在0~2之间", "dim is not within the range 0 to 2.", "dim-choice"),
        ('style不是"up"或"down"', 'style is not "up" or "down".', "style-choice"),
        ("salt为空tensor", "salt is an empty tensor.", "salt-not-empty"),
        (
            "当hot为true时，lid是空指针",
            "hot is true, and lid is a null pointer.",
            "lidOptional-null-unless-hot-false",
        ),
        (
            "lid不为空指针时，数据类型不支持",
            "When lid is not a null pointer, the data type is not supported.",
            "lidOptional-dtype",
        ),
    ],
)
def test_kinds_of_row(chinese, english, ids):
    facts = facts_of(chinese, english)
    assert [rule_ids(text, facts.params) for _, text in facts.errors] == [ids.split()] * 2


@pytest.mark.parametrize(
    "text",
    [
        "pot是空指针,或锅太小",  # half of it is unknown
        "pot的shape不支持",
        "turns的长度不等于1或者不等于3",
        "推导出的类型不能转成out",  # of which inputs?
        "lid是空指针",  # which it may be
        "dim大于0",  # what must hold, among the faults
        "pot不是1维或空tensor",
        "dim不为0,pot的维度大于1",  # a premise or a fault
        "hot为true且dim小于0或pace小于0",
        "当hot为true时,dim小于0;pace小于0",
        "pot的值小于0",  # data, which no rule can see
        "pot和salt是空tensor",
        "",
    ],
)
def test_what_is_not_sure_is_not_read(text):
    assert rule_ids(text, PARAMS) == []


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("pace小于0", {"holds": "not pace < 0"}),  # NaN is not below 0
        ("pot不是2维且不是3维", {"holds": "pot.rank == 3", "when": "pot.rank != 2"}),
        ("lid的最后一维不等于4", {"holds": "lidOptional.shape[-1] == 4", "when": "lidOptional is not null"}),
        ("pot与heat无法推导", {"holds": "len(promotions(pot, heat, false)) > 0"}),
    ],
)
def test_written_rules(text, rule):
    (written,) = (condition.written() for condition in read_row(text, PARAMS))
    assert written.pop("says") and written == rule


def test_differing_shapes_are_no_fault_where_they_may_broadcast():
    facts = facts_of(salt="It must broadcast with pot.")
    assert rule_ids("pot和salt的shape不一致", facts.params) == []


def test_a_rule_gets_one_status():
    errors = drafted("pot的维度大于8", "| INNER | 561002 | pot的维度不支持 |")["errors"]
    assert errors[161002] == ["pot-rank-max"] and is_mark(errors[561002][0])


def test_drafted_rules_judge_calls(tmp_path):
    document = drafted(
        "pot与salt不能广播",
        "out的shape不是pot和salt广播后的shape",
        "turns的长度不是2",
        "hot为true时，dim小于0",
        "out和pot的类型不同，out和salt的类型不同",
    )
    del document["example"], document["rules"]["further-rules"]
    document |= {"header": "stir.h", "deterministic": True, "oracle": "toy.stir(pot)"}
    (tmp_path / "aclnnStir.yaml").write_text(to_yaml(document), encoding="utf-8")
    contract = Contract(Catalog([tmp_path]).source("aclnnStir"), "a2")

    def tensor(*shape, dtype="FLOAT"):
        return {"shape": list(shape), "dtype": dtype}

    def broken(**changes):
        args = {"pot": tensor(2, 1), "salt": tensor(3), "lidOptional": None, "out": tensor(2, 3)}
        args |= {"heat": {"value": 1, "dtype": "FLOAT"}, "turns": [1, 2], "dim": -1, "pace": 1.0}
        verdict = contract.judge(
            parse_call(contract.spec, args | {"hot": False, "style": "up"} | changes, "")
        )
        return verdict.call, verdict.rule

    assert broken() == ("valid", None)
    assert broken(salt=tensor(3, 3)) == ("invalid", "broadcastable")
    assert broken(out=tensor(2, 1)) == ("invalid", "out-shape")
    assert broken(turns=[1]) == ("invalid", "turns-length")
    assert broken(hot=True) == ("invalid", "dim-min-unless-hot-false")
    assert broken(salt=tensor(3, dtype="INT32")) == ("invalid", "out-same-dtype-by-salt")


@pytest.mark.parametrize(
    ("wording", "keys"),
    [
        ("成品，shape和数据类型需要与pot保持一致。", "shape dtype"),
        ("数据类型同pot。", "dtype"),
        ("与“pot”的数据格式相同。", "format"),
        ("数据类型支持FLOAT，且与pot一致。", "dtype"),
        ("The data format, data type, and shape must be the same as those of `pot`.", "shape dtype format"),
        ("It has the same shape and dtype as pot.", "shape dtype"),
        ("The shapes of pot and out must be consistent.", "shape"),
        ("shape与pot不一致。", ""),
        ("shape需要与pot,salt满足broadcast关系。", ""),
        ("当hot为true时，shape与pot一致。", ""),
        ("shape与pot一致。当hot为true时，shape是一维。", ""),
        ("除dim轴外，shape与pot一致。", ""),
        ("数据类型与pot一致，或为FLOAT。", ""),
        ("If hot is true, the shape is the same as that of pot.", ""),
        ("Atlas A2 训练系列产品：支持空Tensor，shape与pot一致。", ""),
    ],
)
def test_ties(wording, keys):
    out = drafted(out=wording)["params"]["out"]
    tied = {key: out[key] for key in ("shape", "dtype", "format") if key in out and not is_mark(out[key])}
    assert tied == {key: f"pot.{key}" for key in keys.split()}


def test_the_later_parameter_takes_the_tie():
    assert drafted(salt="shape与out一致。")["params"]["out"]["shape"] == "salt.shape"


def test_the_shape_column_means_the_rank_where_the_notes_say_more():
    assert drafted(cell="与pot一致")["params"]["out"]["shape"] == "pot.shape"
    document = drafted(cell="与pot一致", out="最后一维是pot的两倍。")
    assert is_mark(document["params"]["out"]["shape"])
    assert document["rules"]["out-same-rank"]["holds"] == "out.rank == pot.rank"


@pytest.mark.parametrize("piece", ["dim小于0，", "dim或", "pot、", "(", "of dim and ", "shape与pot一致，"])
def test_long_wording_is_quick(piece):
    start = time.process_time()
    drafted(*(piece * count + "dim" for count in (20, 24, 5000)), out=piece * 5000)
    assert time.process_time() - start < 10
