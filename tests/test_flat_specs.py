"""An operator's file holds its page's facts, and `show` prints what it resolves to."""

import ast
import json

import pytest
import yaml
from made_runs import command

import aclnn_cts.compare
from aclnn_cts.acl.headers import declared
from aclnn_cts.errors import BadInputError
from aclnn_cts.paths import ORACLES, SPECS
from aclnn_cts.spec.catalog import Catalog
from aclnn_cts.spec.contract import Contract

CATALOG = Catalog()
SOURCES = list(map(CATALOG.source, CATALOG.names()))
SHARED_KEYS = {
    "format",
    "extends",
    "params",
    "let",
    "rules",
    "compared",
    "untestable",
    "dims",
    "draw",
    "sample",
    "data",
    "faults",
    "left_out",
    "allows",
    "with",
}


def ours(folder, text, name="aclnnOurs"):
    (folder / f"{name}.yaml").write_text(f"format: 1\n{text}")
    return Catalog([folder])


def test_an_operator_builds_on_one_template_at_most():
    for source in SOURCES:
        files = source.files[1:] if "in_place_of" in source.files[0].data else source.files
        own, *templates = files
        assert own.data["page"] == source.spec.page
        assert len(templates) <= 2 and templates[-1].path == SPECS / "_aclnn.yaml", source.path
        assert all(one.path.name.startswith("_") and one.path.parent.name != "released" for one in templates)


def test_a_template_holds_no_fact_of_a_page():
    for template in {file.path: file for source in SOURCES for file in source.files[1:-1]}.values():
        if template.path.name.startswith("_"):
            assert template.data.keys() <= SHARED_KEYS, template.path
            for param in template.data.get("params", {}).values():
                assert param.keys() <= {"values", "dims"}, template.path


def test_oracles_import_only_what_a_user_may():
    for path in ORACLES.glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.ImportFrom) and (node.module or "").startswith("aclnn_cts"):
                assert node.module == "aclnn_cts.compare", path
                assert {name.name for name in node.names} <= set(aclnn_cts.compare.__all__), path


def test_a_users_template_changes_no_built_in_operator(tmp_path):
    template = CATALOG.source("Amax").files[1].path.stem
    assert ours(tmp_path, "extends: aclnn", template).spec("Amax") == CATALOG.spec("Amax")


def test_another_operator_inherits_no_mapping_but_a_twin_does(tmp_path):
    assert not ours(tmp_path, "op: aclnnOurs\nextends: aclnnCeil").spec("Ours").aten
    twin = ours(tmp_path, "op: aclnnOurs\nin_place_of: aclnnCeil\nerrors: {161002: [selfRef-dtype]}").spec(
        "Ours"
    )
    assert twin.prototype == [("selfRef", "aclTensor*")] and twin.params["selfRef"].inout
    assert twin.aten == CATALOG.spec("Ceil").aten
    with pytest.raises(BadInputError, match=r"aclnnOurs\.yaml:3: a twin is on its operator's page"):
        ours(tmp_path, "op: aclnnOurs\nin_place_of: aclnnCeil\npage: another.md").spec("Ours")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("aten: ceil(slf)", "unknown name `slf`"),
        ("aten: ceil", "write the aten as operator.overload"),
        ("aten: {call: ceil(self), gives: [self]}", "`self` is none of out"),
        ("sample: ours(self)", "write the sample as module.function"),
        ("random: [seed]", "`seed` is none of self, out"),
        ("dims: {rows: size()}", "only `draw` and `witness` may make random choices"),
    ],
)
def test_a_mistake_is_named_with_its_line(tmp_path, line, message):
    with pytest.raises(BadInputError, match=f"aclnnOurs.yaml:4: .*{message}"):
        Contract(ours(tmp_path, f"op: aclnnOurs\nextends: aclnnCeil\n{line}").source("Ours"), "a2")


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("aten: floor(self)", "and PyTorch gives out"),
        ("aten: cieling(self)", "has no torch.ops.aten.cieling"),
        ("aten: ceil(self, self)", "ceil takes none of the calls"),
        ("dims: {ninth: 'self.shape[8]'}", "no valid call has `ninth`"),
        ("sample: ours.sample(lead.rank)", "NameError"),
        ("errors: {161002: ['*-few']}\nrules: {axes-few: self.rank < 7}", "and not axes-few"),
        ("sample: ours.stray()", "it gives `slef`"),
        ("data: ours.data(self)", "it fails with KeyError"),
    ],
)
def test_lint_finds_a_wrong_mapping_dimension_or_function(tmp_path, lines, message):
    ours(tmp_path, f"op: aclnnOurs\nextends: aclnnCeil\n{lines}")
    (tmp_path / "ours.py").write_text(
        "def sample(choose, rank): return {'self': chose.shape(rank)}\n"
        "def stray(choose): return {'slef': ()}\n"
        "def data(rng, x): return {'out': x.wide}\n"
    )
    done = command("lint", "--specs", tmp_path)
    assert done.status == 2 and "aclnnOurs.yaml:4: " in done.text and message in done.text


def test_show_gives_one_products_spec_and_the_prototype():
    shown = json.loads(command("show", "amax", "--product", "Ascend310P3", "--json").text)
    assert "BF16" not in shown["params"]["out"]["dtypes"] and "FLOAT16" in shown["params"]["out"]["dtypes"]
    assert declared(shown["prototype"][0], "aclnnAmax") == CATALOG.spec("Amax").prototype
    assert shown["errors"]["161001"] == ["self-null", "dim-null", "out-null"]
    assert {rule["id"]: rule["status"] for rule in shown["rules"]}.items() >= {
        "dim-in-range": 161002,
        "dim-given": None,
    }.items()


def test_show_prints_yaml_with_the_products_on_which_a_rule_differs():
    rules = yaml.safe_load(command("show", "Ceil").text)["rules"]
    assert [rule["products"] for rule in rules if rule["id"] == "self-dtype"] == [
        ["950", "a3", "a2"],
        ["310p", "910"],
    ]
