"""What a run's folder says of the run itself."""

import datetime
import hashlib
import json
from collections.abc import Iterator

from aclnn_cts import __version__
from aclnn_cts.results.capability import documented_of
from aclnn_cts.results.model import RunInfo
from aclnn_cts.results.text import listed
from aclnn_cts.run.options import Options
from aclnn_cts.run.session import Session

_MAX_NAMED = 10


def describe(session: Session, groups: list[str]) -> RunInfo:
    """Whatever befalls the machine later still shows in it."""
    options, product = session.options, session.target.product
    catalog, release = session.catalog, session.target.release
    specs = [session.catalog.spec(op) for op in session.ops]
    target = session.target.describe(session.ops)
    specs_digest = session.catalog.digest(session.ops)
    case_list = json.dumps([__version__, specs_digest, product, options.tier, options.seed, groups])
    info = RunInfo(
        product=product,
        target=target,
        suite_version=__version__,
        release=catalog.release,
        asked_release=release.asked,
        installed_release=release.installed,
        borrowed=[op for op in session.ops if release.borrows(catalog.source(op))],
        without_result=[spec.op for spec in specs if spec.undefined],
        without_page=[spec.op for spec in specs if not spec.products],
        specs_releases=sorted({spec.release for spec in specs}),
        specs_digest=specs_digest,
        oracles_digest=session.catalog.oracles_digest(session.ops),
        cases_digest=hashlib.sha256(case_list.encode()).hexdigest(),
        started=datetime.datetime.now(datetime.timezone.utc).isoformat(timespec="seconds"),
        operators=session.ops,
        unsupported=[spec.op for spec in specs if product not in spec.products],
        documented={spec.op: documented_of(spec, product) for spec in specs},
        modes_left_out={spec.op: list(modes) for spec in specs if (modes := spec.left_out_on(product))},
        left_out=list(_left_out(session)),
        groups=groups,
        shard_count=options.shard[1],
        shards=[options.shard[0]],
        replay_options=_replay_options(session),
        waivers=session.waivers.all,
        **{key: getattr(options, key) for key in ("fail_on", "lang")},
        **{
            key: getattr(options, key)
            for key in ("tier", "seed", "accuracy", "max_elements", "first_phase_only", "huge", "repeat")
        },
    )
    info.notes, info.machine_faults = session.incidents.notes, session.incidents.faults
    return info


def _left_out(session: Session) -> Iterator[str]:
    if len(session.ops) < len(session.catalog.names()):
        yield f"Only {len(session.ops)} of the {len(session.catalog.names())} operators were selected."
    if session.excluded:
        yield f"--exclude left out {listed(session.excluded, _MAX_NAMED)}."
    if session.options.max_elements:
        yield f"Cases above {session.options.max_elements:,} elements were left out (--max-elements)."
    if session.options.first_phase_only:
        yield "Nothing was launched, so no result was checked (--first-phase-only)."


def _replay_options(session: Session) -> list[str]:
    options, defaults, install = session.options, Options(), session.target.install
    named = install.root if install and options.target.lower() != "ascend" else options.target.lower()
    words = ["--target", str(named), "--product", session.target.product]
    for name in ("release", "tier", "seed", "accuracy", "timeout", "repeat"):
        if getattr(options, name) != getattr(defaults, name):
            words.append(f"--{name}={getattr(options, name)}")
    words += ["--first-phase-only"] if options.first_phase_only else []
    return (
        words
        + [f"--specs={folder}" for folder in session.catalog.folders]
        + [f"--plant={one}" for one in options.plant]
    )
