"""A failed write loses nothing, and no YAML file costs more than its limits allow."""

import os
import resource
import stat
import subprocess
import sys

import pytest
from made_runs import command, made_run, wrong
from stored_runs import altered

from aclnn_cts.errors import BadInputError
from aclnn_cts.files import read_yaml
from aclnn_cts.results.baseline import read_baseline

REVIEWED = "# Reviewed.\nformat: 1\nwaivers:\n  - {product: a2, op: Amin, kind: hang, reason: known}\n"
HUGE = "9" * 5000


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    return made_run(tmp_path_factory.mktemp("run"), [wrong(number) for number in range(99)]).run.folder


def with_little_room(*words):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, limits[1]))
    try:
        return command(*words)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@pytest.mark.parametrize(
    "words", ["baseline -o", "report -o", "report -o /dev/null --csv", "report -o /dev/null --json"]
)
def test_a_failed_write_leaves_the_old_file_and_no_other(run, tmp_path, words):
    (file := tmp_path / "kept").write_text(REVIEWED)
    done = with_little_room(*words.split(), file, run)
    assert done.status == 2 and f"{file}: cannot write it" in done.text
    assert (file.read_text(), list(tmp_path.iterdir())) == (REVIEWED, [file])


def test_a_failed_draft_leaves_no_part(tmp_path):
    prototype = "aclnnStatus aclnnOursGetWorkspaceSize(const aclTensor *self, uint64_t *workspaceSize, "
    (page := tmp_path / "page.md").write_text(
        f"# aclnnOurs\n\n```cpp\n{prototype}aclOpExecutor **executor)\n```\n"
    )
    done = with_little_room("draft", page, "-o", tmp_path / "aclnnOurs.yaml")
    assert "cannot write it" in done.text and list(tmp_path.iterdir()) == [page]


def test_a_link_and_a_mode_are_kept(run, tmp_path):
    (file := tmp_path / "known.yaml").write_text(REVIEWED)
    file.chmod(0o640)
    (link := tmp_path / "link.yaml").symlink_to(file.name)
    command("baseline", run, "-o", link)
    assert (link.is_symlink(), stat.S_IMODE(file.stat().st_mode), len(read_baseline(file))) == (
        True,
        0o640,
        2,
    )


def test_a_named_pipe_stays_a_pipe(run, tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)) as reader:
        command("report", run, "-o", os.devnull, "--csv", pipe)
        assert reader.read().startswith("op,product,") and pipe.is_fifo()


def test_standard_output_is_written_where_the_shell_put_it(run, tmp_path, environment):
    (log := tmp_path / "log").write_text("earlier\n")
    with log.open("a") as output:
        words = [sys.executable, "-m", "aclnn_cts", "report", run, "-o", os.devnull, "--csv", "/dev/stdout"]
        subprocess.run(words, stdout=output, env=environment, check=True)
    text = log.read_text()
    assert text.startswith("earlier\n") and "\nop,product," in text and text.endswith("Wrote /dev/stdout\n")


@pytest.mark.parametrize(
    "text",
    [
        REVIEWED.replace("format: 1", f"format: {HUGE}"),
        REVIEWED.replace("known", f"known, cann: {HUGE}"),
        REVIEWED.replace("known", f"known, expires: {HUGE}"),
        REVIEWED.replace("known", f"known, pinned: [a call=00000000 wrong={HUGE}]"),
        REVIEWED.replace("a2", HUGE),
    ],
    ids=["format", "cann", "expires", "pin", "product"],
)
def test_a_huge_number_in_a_baseline_gets_a_short_message(run, tmp_path, text):
    (file := tmp_path / "known.yaml").write_text(text)
    done = command("baseline", run, "-o", file)
    assert done.status == 2 and f"{file}:" in done.text and len(done.text) < 1000


@pytest.mark.parametrize("version", [HUGE, HUGE[:4000], "0"], ids=["5000 digits", "4000 digits", "zero"])
def test_a_run_of_an_impossible_format_gets_a_short_message(run, tmp_path, version):
    file = altered(run, tmp_path / "run", format="VERSION") / "run.json"
    file.write_text(file.read_text().replace('"VERSION"', version))
    done = command("diff", run, file.parent)
    assert done.status == 2 and str(file) in done.text and len(done.text) < 1000


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            f"a: &a {'x' * 3_000_000}\nb: [{'*a, ' * 3000}]",
            ":2: larger than the limit of 4 MiB, with aliases",
        ),
        (f"a: &a\n  ? {'x' * 3_000_000}\n  : 1\nb: [*a]", ":4: larger than the limit of 4 MiB, with aliases"),
        ("a0: &a0 []\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(40)), ":33: nested deeper"),
    ],
    ids=["value", "key", "depth"],
)
def test_aliases_do_not_evade_the_limits(tmp_path, text, message):
    (file := tmp_path / "aliased.yaml").write_text(text)
    with pytest.raises(BadInputError, match=message):
        read_yaml(file)
