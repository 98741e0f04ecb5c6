"""Each release is judged by its own pages, and one whose pages we lack by the nearest."""

import json
import platform
import shutil

import pytest
import yaml
from cann_stub import build_install
from made_runs import case, command, diff_json, made_run
from runs import causes_in, info_in, records_in, summary_in

from aclnn_cts.acl.versions import Versions
from aclnn_cts.spec.catalog import Catalog
from aclnn_cts.spec.contract import Contract
from aclnn_cts.spec.releases import nearest, release_of, releases

EXACT, UPSAMPLE = "aclnnUpsampleNearestExact2d", "aclnnUpsampleNearest2dV2"
TOOLKIT, OPS = (f"{platform.machine()}-linux/ascend_{one}_install.info" for one in ("toolkit", "ops"))
SMOKE = ("--tier", "smoke")


@pytest.mark.parametrize(
    ("version", "release", "pages"),
    [
        ("8.0.RC1", "8.0", "8.5"),
        ("8.2.RC1.alpha003", "8.2", "8.5"),
        ("8.5.0.alpha001", "8.5", "8.5"),
        ("9.0.0-beta.2", "9.0", "9.0"),
        ("CANN 9.1", "9.1", "9.1"),
        ("master", "9.2", "9.2"),
        ("9.10.0", "9.10", "9.2"),
        ("10.0.0", "10.0", "9.2"),
    ],
)
def test_a_version_names_a_release(version, release, pages):
    assert (release_of(version), nearest(release)) == (release, pages)


@pytest.mark.parametrize(
    ("files", "release"),
    [
        ({TOOLKIT: "version=8.1.RC1", "opp/version.info": "Version=7.7.0.1.238"}, "8.1"),
        ({"opp/version.info": "Version=7.7.0.1.238\nversion_dir=8.1.RC1"}, "8.1"),
        ({"opp/version.info": "Version=7.7.0.1.238"}, None),
        (
            {"arm64-linux/ascend_toolkit_install.info": '\ufeffinnerversion=V1\r\nVersion = "8.3.RC2"\r\n'},
            "8.3",
        ),
        ({"share/info/runtime/version.info": "Version=8.5.0\nversion_dir=cann"}, "8.5"),
        ({TOOLKIT: "version=9.0.0", OPS: "version=9.1.0"}, "9.1"),
        ({TOOLKIT: "version=unreleased"}, None),
    ],
)
def test_an_install_records_its_release(tmp_path, files, release):
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(text.encode())
    assert Versions(tmp_path, tmp_path / "opp").release == release


@pytest.fixture
def uint8_call(tmp_path):
    tensor = {"shape": [1, 1, 2, 2], "dtype": "UINT8", "format": "NCHW"}
    args = {"self": tensor, "outputSize": [2, 2], "scalesH": 0, "scalesW": 0, "out": tensor}
    (tmp_path / "calls.jsonl").write_text(json.dumps({"op": EXACT, "args": args}))
    return tmp_path / "calls.jsonl"


@pytest.mark.parametrize(
    ("words", "verdict"), [(["--release=9.1"], "invalid"), (["--release=9.2"], "valid"), ([], "valid")]
)
def test_explain_answers_for_a_release(uint8_call, words, verdict):
    assert (
        json.loads(command("explain", uint8_call, "--product=a2", "--json", *words).text)["call"] == verdict
    )


def test_explain_follows_the_install_that_the_environment_names(cts, install, uint8_call):
    said = cts("explain", uint8_call, "--product=a2", ASCEND_HOME_PATH=str(install)).stdout
    assert "invalid on a2" in said and "CANN 9.1" in said


def test_what_is_no_release_is_refused(cts):
    done = cts("show", "Amax", "--release", "latest")
    assert done.returncode == 2 and ", ".join(releases()) in done.stderr


def test_support_says_since_when():
    def answers(release):
        reply = json.loads(command("support", EXACT, "--product=a2", "--json", "--release", release).text)
        return {one["name"]: (one["documented"], one["since"]) for one in reply["answers"]}

    assert (answers("9.2")["UINT8"], answers("9.1")["UINT8"]) == (("yes", "9.2"), ("no", "9.2"))
    assert answers("9.1")["FLOAT"] == ("yes", "8.5")
    assert "UINT8 (only from 9.2)" in command("support", EXACT, "--product=a2", "--release=9.0").text


def test_show_has_only_what_the_release_has():
    def shown(release):
        return json.loads(command("show", EXACT, "--json", "--release", release).text)

    assert "UINT8" in shown("9.2")["params"]["self"]["dtypes"]
    assert "UINT8" not in str(shown("9.0")["params"])
    assert (shown("9.0")["release"], shown("9.0")["products"]) == ("9.0", ["a3", "a2", "310p"])


def test_every_spec_compiles_in_every_release():
    catalog = Catalog()
    for source in map(catalog.source, catalog.names()):
        for release in source.stated.earlier:
            earlier = source.at(release)
            assert all(Contract(earlier, product).rules for product in earlier.spec.products)


def amax_with(folder, earlier):
    folder.mkdir(exist_ok=True)
    spec = {"format": 1, "op": "aclnnAmax", "extends": "aclnnAmax", "earlier": earlier}
    (folder / "aclnnAmax.yaml").write_text(yaml.safe_dump(spec))
    return folder


def test_a_block_holds_until_an_earlier_one_says_otherwise(tmp_path):
    earlier = {
        "9.1": {"open": ["self-dtype"], "params": {"self out": {"lacks": {"a2": ["INT8"]}}}},
        "8.5": {"errors": {561002: ["self-dtype"]}, "params": {"self": {"has": {"a2": ["INT8"]}}}},
    }
    source, found = Catalog([amax_with(tmp_path, earlier)]).source("Amax"), []
    for release in releases():
        contract = Contract(source.at(release), "a2")
        status = next(rule.status for rule in contract.rules if rule.id == "self-dtype")
        found.append((status, *("INT8" in contract.params[name].dtypes_on("a2") for name in ("self", "out"))))
    assert found == [(561002, True, False), (None, False, False), (None, False, False), (161002, True, True)]


@pytest.mark.parametrize(
    ("earlier", "said"),
    [
        ({"8.2": {}}, "no release 8.2"),
        ({"9.0": {"prodcts": ["a2"]}}, "products"),
        ({"9.0": {"products": []}}, "products"),
        ({"9.0": {"params": {"slef": {"strided": False}}}}, "slef"),
        ({"9.0": {"params": {"self": {"rank": [3, 1]}}}}, "least, most"),
        ({"9.0": {"open": ["self-dtyp"]}}, "self-dtype"),
    ],
)
def test_a_bad_block_is_named_with_its_line(tmp_path, earlier, said):
    done = command("show", "Amax", "--release=9.0", "--specs", amax_with(tmp_path, earlier))
    assert done.status == 2 and said in done.text and f"{tmp_path / 'aclnnAmax.yaml'}:" in done.text


def installed(root, version):
    shutil.rmtree(root / TOOLKIT.partition("/")[0])
    if version:
        (root / TOOLKIT).parent.mkdir()
        (root / TOOLKIT).write_text(f"package_name=Ascend-cann-toolkit\nversion={version}\n")
    return root


@pytest.fixture(scope="module")
def of_8_5(install, tmp_path_factory):
    return installed(shutil.copytree(install, tmp_path_factory.mktemp("cann") / "8.5"), "8.5.0")


@pytest.fixture(scope="module")
def of_8_2(tmp_path_factory):
    return installed(build_install(tmp_path_factory.mktemp("cann"), "8.x"), "8.2.RC1")


def test_an_install_of_8_5_gets_the_contract_of_8_5(cts, of_8_5, tmp_path):
    """Its page for aclnnAmax leaves out 310p, and has no aclnnReplicationPad3d to miss there."""
    words = ("run", "Amax", "ReplicationPad3d", "--target", of_8_5, *SMOKE)
    done = cts(*words, "--out", tmp_path / "own", STUB_SOC="Ascend310P3")
    assert done.returncode == 0 and "CONFORMANT on 310p" in done.stdout
    info = info_in(tmp_path / "own")
    assert (info["release"], summary_in(tmp_path / "own")["release"]) == ("8.5", "8.5")
    assert (info["unsupported"], info["borrowed"]) == (["aclnnAmax", "aclnnReplicationPad3d"], [])

    done = cts(*words, "--release", "9.2", "--out", tmp_path / "asked", STUB_SOC="Ascend310P3")
    assert "DEVIATES (by the pages of CANN 9.2, on an install of 8.5)" in done.stdout
    assert ("aclnnReplicationPad3d", "missing-symbol", None) in causes_in(tmp_path / "asked")
    assert "--release=9.2" in summary_in(tmp_path / "asked")["deviations"][0]["replay"]


def test_a_status_deviates_on_8_5_and_is_observed_on_8_2(cts, of_8_5, of_8_2, tmp_path):
    def run(install):
        words = (
            "run",
            UPSAMPLE,
            "ReplicationPad3d",
            *SMOKE,
            "--target",
            install,
            "--out",
            tmp_path / install.name,
        )
        return cts(*words, STUB_FAULT="accept-forbidden-dtype"), summary_in(tmp_path / install.name)

    (strict, on_8_5), (lenient, on_8_2) = run(of_8_5), run(of_8_2)
    assert (strict.returncode, lenient.returncode, on_8_2["release"]) == (1, 0, "8.5")
    assert "CONFORMANT (by the pages of CANN 8.5, the nearest to 8.2)" in lenient.stdout
    causes = [
        [(one["op"], one["kind"], one["rule"]) for one in each]
        for each in (on_8_5["deviations"], on_8_2["observed"])
    ]
    assert causes[0] == causes[1] and {kind for _, kind, _ in causes[0]} == {
        "accepts-invalid",
        "missing-symbol",
    }
    for name in ("summary.md", "report.html", "junit.xml"):
        assert "the nearest to 8.2" in (tmp_path / of_8_2.name / name).read_text()
    diff = diff_json(tmp_path / of_8_2.name, tmp_path / of_8_5.name)
    assert (diff["verdict"], diff["new"]) == ("no regression", []) and diff["pages"]


@pytest.mark.parametrize(
    ("fault", "kind"),
    [("wrong-tail", "wrong-result"), ("overrun", "stray-write"), ("abort", "crash")],
)
def test_what_needs_no_page_deviates_on_8_2(cts, of_8_2, tmp_path, fault, kind):
    done = cts("run", "Amax", "--target", of_8_2, *SMOKE, "--out", tmp_path, STUB_FAULT=fault)
    assert done.returncode == 1 and {cause[1] for cause in causes_in(tmp_path)} == {kind}


def test_a_target_that_lacks_everything_does_not_conform(cts, of_8_2):
    done = cts("run", "ReplicationPad3d", "--target", of_8_2, *SMOKE)
    assert done.returncode == 3 and "lacks or refuses every selected operator" in done.stdout


def test_a_users_own_operator_is_held_to_its_page_on_any_release(cts, of_8_2, tmp_path):
    spec = {"format": 1, "op": "aclnnOurs", "extends": "aclnnAmax", "page": "ours/amax.md"}
    (tmp_path / "aclnnOurs.yaml").write_text(yaml.safe_dump(spec))
    done = cts("run", "Ours", "--specs", tmp_path, "--target", of_8_2, *SMOKE)
    assert done.returncode == 1 and "missing-symbol" in done.stdout


def test_doctor_says_whose_pages_count(cts, of_8_2):
    done = cts("doctor", "Amax", "Abs", "--target", of_8_2, "--devices=0")
    notes = [line for line in done.stdout.splitlines() if line.startswith("note")]
    assert done.returncode == 0 and "the nearest to 8.2" in notes[0] and "aclnnAbs" in notes[1]


def test_an_install_without_a_version_says_so(cts, install, tmp_path):
    done = cts(
        "run", "Amax", "--target", installed(shutil.copytree(install, tmp_path / "cann"), None), *SMOKE
    )
    assert "(by the pages of CANN 9.2, since the install records no version)" in done.stdout


def test_an_api_without_a_page_is_not_missing_but_is_judged(cts, of_8_5, tmp_path):
    specs = amax_with(tmp_path / "specs", {"8.5": {"page": None}})
    words = ("run", "Amax", UPSAMPLE, "--specs", specs, *SMOKE)
    assert cts(*words, "--target", of_8_5, "--out", tmp_path / "has", STUB_FAULT="wrong-tail").returncode == 1
    assert causes_in(tmp_path / "has") == {("aclnnAmax", "wrong-result", "product-supported")}
    done = cts(*words, "--target", "reference", "--release=8.5")
    assert done.returncode == 0 and "without a page in CANN 8.5, and no library exports it" in done.stdout
    assert (
        json.loads(command("show", "Amax", "--specs", specs, "--release=8.5", "--json").text)["since"]
        == "9.0"
    )


def test_a_dtype_of_a_later_release_is_judged_if_accepted(cts, of_8_5, tmp_path):
    specs = amax_with(
        tmp_path / "specs", {"8.5": {"params": {"self out": {"lacks": {"a3 a2 950 310p 910": ["FLOAT"]}}}}}
    )
    cts("run", "Amax", "--specs", specs, "--target", of_8_5, *SMOKE, "--out", tmp_path / "run")
    accepted = [one for one in records_in(tmp_path / "run") if one.get("kind") == "accepts-invalid"]
    assert any(one["actual"].endswith("the result is right, as on a2 in a later release") for one in accepted)


@pytest.fixture(scope="module")
def exact_run(cts, tmp_path_factory):
    def run(release, *faults):
        out = tmp_path_factory.mktemp("run")
        plants = [f"--plant={EXACT}:{fault}" for fault in faults]
        cts("run", EXACT, "--target=reference", *SMOKE, "--release", release, "--out", out, *plants)
        return out

    return run


def test_diff_keeps_the_pages_changes_apart(exact_run):
    old, lacking = exact_run("9.1"), exact_run("9.2", "refuse-UINT8")
    assert ("aclnnUpsampleNearestExact2d", "rejects-valid", None) in causes_in(lacking)
    diff = diff_json(old, lacking)
    assert (diff["verdict"], diff["new"], diff["missing"]) == ("no regression", [], [])
    assert {one["kind"] for one in diff["pages"]} == {"rejects-valid", None}
    assert "Changed by the pages" in command("diff", old, lacking).text
    back = diff_json(lacking, old)
    assert (back["verdict"], back["fixed"]) == ("no regression", [])

    diff = diff_json(old, exact_run("9.2", "refuse-UINT8", "refuse-BF16"))
    assert diff["verdict"] == "regression" and {dtype for one in diff["new"] for dtype in one["dtypes"]} == {
        "BF16"
    }


def test_a_call_that_worked_regresses_whatever_the_pages(exact_run):
    diff = diff_json(exact_run("9.2"), exact_run("9.3", "refuse-BF16"))
    assert diff["verdict"] == "regression" and diff["runs"]["new"]["verdict"] == "conformant"


@pytest.mark.parametrize(("release", "verdict"), [("9.0", "no regression"), ("8.5", "incomplete")])
def test_a_result_that_only_the_old_page_defines_is_not_missing(tmp_path, release, verdict):
    args = {"self": (tensor := {"shape": [2], "dtype": "INT64"}), "other": {"value": 3, "dtype": "INT64"}}
    both = [case(label, "aclnnMuls", args=args | {"out": tensor}) for label in ("kept", "lost")]
    made_run(tmp_path / "old", both, release="8.5")
    both[1] |= {"outcome": "observed", "reason": "nothing could be demanded", "judged_elements": 0}
    made_run(tmp_path / "new", both, release=release)
    assert diff_json(tmp_path / "old", tmp_path / "new")["verdict"] == verdict
