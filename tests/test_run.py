"""`run`, `replay` and `pytest suites` against the reference."""

import json
import os
import shlex
import socket
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from runs import FIRST_FIVE, causes_in, outcomes_in, records_in, summary_in

from aclnn_cts.cases.case import TIERS
from aclnn_cts.checks.generator import Generator, takes_of
from aclnn_cts.checks.takes import Planned
from aclnn_cts.cli.main import main
from aclnn_cts.run.prefetch import Order, Prefetcher
from aclnn_cts.spec.catalog import Catalog
from aclnn_cts.spec.contract import Contract

ROOT = Path(__file__).parents[1]
SMOKE = ["--target", "reference", "--tier", "smoke"]


@pytest.fixture(scope="module")
def whole(cts, tmp_path_factory):
    out = tmp_path_factory.mktemp("whole")
    done = cts("run", *FIRST_FIVE, *SMOKE, "--out", out)
    assert done.returncode == 0, done.stdout
    return out


def test_totals_account_for_every_case(whole):
    totals = summary_in(whole)["totals"]
    assert totals.pop("cases") == sum(totals.values()) == len({id for id, _ in outcomes_in(whole)})


def test_the_pages_examples_pass(whole):
    examples = [record for record in records_in(whole) if "/example/" in record["id"]]
    assert [(record["outcome"], record["launched"]) for record in examples] == [("passed", True)] * 5


def test_workers_and_selection_change_no_case(cts, whole, tmp_path):
    assert cts("run", "maxunpool2d", "ACLNNAMAX", *SMOKE, "-n", "2", "--out", tmp_path).returncode == 0
    wanted = [record for record in records_in(whole) if record["op"] in ("aclnnAmax", "aclnnMaxUnpool2d")]
    assert sorted(map(json.dumps, records_in(tmp_path))) == sorted(map(json.dumps, wanted))


def test_a_socket_worker_needs_no_shared_folder(cts, whole, environment, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        address = f"127.0.0.1:{probe.getsockname()[1]}"
    remote = tmp_path / "remote"
    remote.mkdir()
    command = [sys.executable, "-u", "-m", "execnet.script.socketserver", address]
    with subprocess.Popen(command, cwd=remote, env=environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            next(line for line in server.stdout if "Entering Accept loop" in line)
            done = cts("run", *FIRST_FIVE, *SMOKE, "--tx", f"socket={address}", "--out", tmp_path / "run")
        finally:
            server.kill()
    assert done.returncode == 0, done.stdout + done.stderr
    assert outcomes_in(tmp_path / "run") == outcomes_in(whole)
    assert not list(remote.rglob("*.json*"))


def test_pytest_does_the_same_work(whole, environment, tmp_path):
    command = [sys.executable, "-m", "pytest", "suites", "-q", "--aclnn-tier=smoke", "--aclnn-op=Amax"]
    command += ["--aclnn-plant=aclnnAmax:refuse-INT16", f"--aclnn-out={tmp_path}", "-pno:cacheprovider"]
    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    assert done.returncode == 1, done.stdout
    assert "not a hardware result" in done.stdout
    assert causes_in(tmp_path) == {("aclnnAmax", "rejects-valid", None)}
    assert [id for id, _ in outcomes_in(tmp_path)] == [id for id, _ in outcomes_in(whole) if "Amax" in id]


def test_pytest_passes_what_the_gate_leaves_out(environment, tmp_path):
    command = [sys.executable, "-m", "pytest", "suites/test_shape.py", "-q", "--aclnn-tier=smoke"]
    command += ["--aclnn-op=Amax", "--aclnn-plant=aclnnAmax:refuse-INT16", "--aclnn-fail-on=crash"]
    command += [f"--aclnn-out={tmp_path}", "-pno:cacheprovider"]
    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    assert (done.returncode, causes_in(tmp_path)) == (0, {("aclnnAmax", "rejects-valid", None)}), done.stdout


def test_a_product_that_supports_nothing_selected_is_no_pass(cts):
    done = cts("run", *FIRST_FIVE, *SMOKE, "--product", "310B")
    assert (done.returncode, done.stderr) == (3, "")
    assert "310b supports none" in done.stdout


def test_the_printed_command_and_the_saved_case_replay_a_deviation(cts, tmp_path):
    plant = "--plant=aclnnAmax:nan-skipped"
    done = cts("run", "Amax", *SMOKE, plant, "--out", tmp_path)
    command = next(line for line in done.stdout.splitlines() if "replay:" in line).partition("aclnn-cts")[2]
    assert cts(*shlex.split(command)).returncode == 1
    (saved,) = tmp_path.rglob("case.jsonl")
    assert cts("replay", saved, *SMOKE, plant).returncode == 1
    assert cts("replay", saved, *SMOKE).returncode == 0


@pytest.mark.parametrize(
    ("args", "status", "message"),
    [
        (["Amaxx", *SMOKE], 2, "aclnnAmax"),
        (["Amax", *SMOKE, "--product", "a22"], 2, "a2"),
        (["Amax", "--target", "referense"], 2, "`reference`"),
        (["Amax", *SMOKE, "--shard", "3/2"], 2, "no shard"),
        (["Amax", *SMOKE, "--plant", "nothing"], 2, "nothing"),
        (["Amax", *SMOKE, "--resume"], 2, "needs --out"),
        (["Amax", *SMOKE, "--out", f"{os.devnull}/run"], 2, "cannot write"),
        (["Amax"], 3, "--target reference"),
    ],
)
def test_bad_usage_gets_one_message(cts, args, status, message):
    done = cts("run", *args)
    assert done.returncode == status
    assert message in done.stderr.splitlines()[-1]


def test_an_earlier_run_is_never_destroyed(cts, whole):
    before = (whole / "results.jsonl").read_bytes()
    again = cts("run", *FIRST_FIVE, *SMOKE, "--out", whole)
    assert again.returncode == 2 and "already holds a run" in again.stderr
    other = cts("run", *FIRST_FIVE, *SMOKE, "--out", whole, "--resume", "--seed", "1")
    assert other.returncode == 2 and "the seed differs" in other.stderr
    assert (whole / "results.jsonl").read_bytes() == before


@pytest.mark.parametrize("args", [["--help"], ["list"], ["explain", os.devnull, "--product", "a2"]])
def test_offline_commands_do_not_import_torch(cts, args):
    done = cts(*args, PYTHONPROFILEIMPORTTIME="1")
    assert done.returncode == 0
    assert "aclnn_cts" in done.stderr and " torch" not in done.stderr


def test_the_columns_of_the_list_stay_apart(capsys):
    assert main(["list", "--json"]) == 0
    rows = json.loads(capsys.readouterr().out)
    assert main(["list"]) == 0
    lines = capsys.readouterr().out.replace("(results unchecked)", "").splitlines()
    assert [line.split() for line in lines] == [[row["op"], row["family"], *row["products"]] for row in rows]


def test_cases_drawn_ahead_equal_those_drawn_here():
    source, tier = Catalog().source("MaxUnpool2d"), TIERS["standard"]
    generator = Generator(Contract(source, "a2"), tier, seed=3)
    groups = [group for group in generator.groups() if isinstance(takes_of(group), Planned)][::9]
    with closing(Prefetcher(Order(groups, {source.spec.op: source}, "a2", tier, 3))) as prefetcher:
        assert prefetcher.drawn(groups[1]) is None  # out of turn
        assert [prefetcher.drawn(group) for group in groups] == list(map(generator.drawn, groups))
    with closing(Prefetcher(Order(groups, {}, "a2", tier, 3))) as broken:
        assert [broken.drawn(group) for group in groups[:2]] == [None, None]
