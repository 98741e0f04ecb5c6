"""What a run offers for a cause fails in a fresh process, and looking for it costs the run nothing."""

import json
import shlex

import pytest
from runs import info_in, records_in, summary_in
from test_replay import amax, save

from aclnn_cts.acl.process import Process
from aclnn_cts.cli.main import main
from aclnn_cts.errors import CannotRunError
from aclnn_cts.run import offers

STALE = "--plant=aclnnAmax:cache-keeps-data"


def replay(*words):
    return main(["replay", *map(str, words), "--target=reference"])


def lines_in(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def test_the_command_and_the_saved_case_of_a_stale_cache_fail(cts, tmp_path):
    assert cts("run", "Amax", "--target=reference", "--tier=smoke", STALE, "--out", tmp_path).returncode == 1
    assert all(offer["confirmed"] for offer in info_in(tmp_path)["offers"].values())
    (cause,) = summary_in(tmp_path)["deviations"]
    saved = tmp_path / cause["reproducer"] / "case.jsonl"
    assert main(shlex.split(cause["replay"])[1:]) == 1
    assert (replay(saved, STALE), replay(saved)) == (1, 0)


def test_a_case_that_needs_an_earlier_one_is_offered_with_that_alone(tmp_path):
    others = [amax([size]) for size in (3, 4, 5)]
    first, second = amax([2], data=[1, 2]), amax([2], data=[3, 4])
    file = save(tmp_path / "calls.jsonl", *others[:2], first, others[2], second)
    assert replay(file, STALE, f"--out={tmp_path}/out") == 1
    ids = [record["id"] for record in records_in(tmp_path / "out")]
    ((folder, offer),) = info_in(tmp_path / "out")["offers"].items()
    assert offer == {"case": ids[4], "after": [ids[2]], "confirmed": True}
    saved = tmp_path / "out" / folder / "case.jsonl"
    assert [line["id"] for line in lines_in(saved)] == [ids[2], ids[4]]
    assert (replay(saved, STALE), replay(saved)) == (1, 0)


def test_a_long_history_shrinks_to_what_matters():
    search, tried = offers._shrunk(list(range(1000)), "last"), []
    with pytest.raises(StopIteration):
        attempt = next(search)
        while True:
            tried.append(attempt)
            attempt = search.send({123, 877} <= {*attempt})
    assert [123, 877, "last"] in tried and len(tried) < 64


def test_causes_of_different_operators_share_a_worker(tmp_path, monkeypatch):
    lines = [amax([2], data=["nan", 1]) | {"op": op} for op in ("aclnnAmax", "aclnnAmin")]
    opened, start = [], Process.__init__
    monkeypatch.setattr(Process, "__init__", lambda *arguments: opened.append(start(*arguments)))
    plants = [f"--plant={line['op']}:nan-skipped" for line in lines]
    assert replay(save(tmp_path / "calls.jsonl", *lines), *plants, f"--out={tmp_path}/out") == 1
    assert [offer["confirmed"] for offer in info_in(tmp_path / "out")["offers"].values()] == [True, True]
    assert len(opened) == 2  # the run's own, and one fresh one


def test_a_hang_is_not_met_again(install, tmp_path, monkeypatch):
    monkeypatch.setenv("STUB_FAULT", "hang")
    monkeypatch.setattr(offers.Confirmer, "_last_record", lambda *_: pytest.fail("it ran again"))
    file = save(tmp_path / "calls.jsonl", amax([2], "INT16"))
    assert main(["replay", str(file), f"--target={install}", "--timeout=0.5", f"--out={tmp_path}/out"]) == 1
    assert info_in(tmp_path / "out")["offers"]["reproducers/aclnnAmax-hang"]["confirmed"]


def test_a_card_that_dies_after_the_run_does_not_change_its_verdict(install, tmp_path, monkeypatch):
    confirm = offers.Confirmer.confirm

    def on_a_dead_card(*arguments):
        monkeypatch.setenv("STUB_DEAD_DEVICE", "0")
        confirm(*arguments)

    monkeypatch.setenv("STUB_FAULT", "wrong-tail")
    monkeypatch.setattr(offers.Confirmer, "confirm", on_a_dead_card)
    file = save(tmp_path / "calls.jsonl", amax([9], data=[*range(9)]))
    assert main(["replay", str(file), f"--target={install}", f"--out={tmp_path}/out"]) == 1
    info = info_in(tmp_path / "out")
    assert info["machine_faults"] == [] and "stopped early" in info["notes"][-1]
    assert [offer["confirmed"] for offer in info["offers"].values()] == [False]


@pytest.mark.parametrize("mishap", [KeyboardInterrupt(), CannotRunError("no card is left"), None])
def test_a_search_that_stops_loses_nothing(tmp_path, monkeypatch, mishap):
    def stop(*_):
        raise mishap

    if mishap:
        monkeypatch.setattr(offers.Confirmer, "_last_record", stop)
    else:
        monkeypatch.setattr(offers, "SECONDS", 0)
    file, out = save(tmp_path / "calls.jsonl", amax([2], data=["nan", 1])), tmp_path / "out"
    assert replay(file, "--plant=aclnnAmax:nan-skipped", f"--out={out}") == 1
    ((folder, offer),) = info_in(out)["offers"].items()
    assert not offer["confirmed"] and (out / folder / "reproduce.cpp").is_file()
    assert summary_in(out)["verdict"] == "deviates" and (out / "report.html").is_file()
