import json

from runs import info_in, summary_in

AMAX = {
    "self": {"shape": [2], "dtype": "FLOAT"},
    "dim": [0],
    "keepDim": True,
    "out": {"shape": [1], "dtype": "FLOAT"},
}


def test_run_leaves_operators_out(cts, tmp_path):
    words = ("run", "Abs", "Neg", "Ceil", "--target=reference", "--tier=smoke")
    done = cts(*words, "--exclude", "abs", "aclnnNeg", "--out", tmp_path)
    assert (done.returncode, info_in(tmp_path)["operators"]) == (0, ["aclnnCeil"])
    assert "--exclude left out aclnnAbs, aclnnNeg." in summary_in(tmp_path)["left_out"]
    misspelt = cts(*words, "--exclude", "Abss")
    assert misspelt.returncode == 2 and "aclnnAbs" in misspelt.stderr
    assert cts(*words, "--exclude", "Abs", "Neg", "--exclude", "Ceil").returncode == 2


def test_replay_leaves_out_calls_even_of_an_operator_without_a_spec(cts, tmp_path):
    calls = tmp_path / "calls.jsonl"
    calls.write_text(
        "".join(json.dumps({"op": op, "args": AMAX}) + "\n" for op in ("aclnnTheirs", "aclnnAmax"))
    )
    words = ("replay", calls, "--target=reference", "--exclude", "theirs")
    done = cts(*words)
    assert (
        done.returncode == 0
        and "1 case (1 passed)" in done.stdout
        and "left out 1 call of theirs" in done.stdout
    )
    assert cts(*words, "Amax").returncode == 2
    assert "no spec for operator `Amaxx`" in cts(*words, "Amaxx").stderr
