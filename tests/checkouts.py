"""A toy repository of pages."""

import json
from pathlib import Path

import yaml

from aclnn_cts.cli.main import main

PAGES = Path(__file__).parent / "pages"
CHINESE = (PAGES / "aclnnBlend.md").read_text(encoding="utf-8")
ENGLISH = (PAGES / "aclnnBlend_en.md").read_text(encoding="utf-8")
NOTE_ON_310P = "不支持BFLOAT16数据类型。"
HEADER = """ACLNN_API aclnnStatus aclnnBlendGetWorkspaceSize(const aclTensor* self,
    const aclTensor* maskOptional, int64_t dim, aclTensor* out, uint64_t* workspaceSize,
    aclOpExecutor** executor);
"""


def settled(value):
    if isinstance(value, dict):
        return {key: settled(item) for key, item in value.items() if not str(item).startswith("TODO")}
    if isinstance(value, list):
        return [item for item in value if not str(item).startswith("TODO")]
    return value


class Checkout:
    """A repository with one page, and a folder of specs beside it."""

    def __init__(self, folder, capsys):
        self.folder, self.capsys = folder, capsys
        self.root = folder / "vendor" / "clone"
        self.page = self.root / "mix" / "blend" / "docs" / "aclnnBlend.md"
        self.specs = folder / "specs"
        self.page.parent.mkdir(parents=True)
        self.specs.mkdir()
        (self.root / "version.cmake").write_text('set_cann_package(ops_toy VERSION "9.10")\n')
        self.write(CHINESE)

    def write(self, text):
        self.page.write_bytes(text.encode())

    def change(self, old, new):
        assert old in CHINESE
        self.write(CHINESE.replace(old, new))

    def run(self, *words):
        status = main(list(map(str, words)))
        return status, *self.capsys.readouterr()

    def draft(self, *words):
        status, out, _ = self.run("draft", self.page, *words)
        assert status == 0
        return yaml.safe_load(out)

    def save(self, spec):
        (self.specs / "aclnnBlend.yaml").write_text(yaml.safe_dump(spec, sort_keys=False))

    def adopt(self, **changes):
        spec = settled(self.draft()) | {"oracle": "toy.blend(self)"} | changes
        self.save(spec)
        return spec

    def audit(self):
        status, out, _ = self.run("audit", self.root.parent, "--specs", self.specs, "--op", "blend", "--json")
        return status, json.loads(out)

    def differences(self):
        status, report = self.audit()
        facts = [row["fact"] for row in report["differences"] if row["erratum"] is None]
        assert status == (1 if facts else 0)
        return facts
