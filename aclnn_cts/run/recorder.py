"""The one process that writes a run's folder."""

import datetime
import itertools
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from aclnn_cts.errors import BadInputError
from aclnn_cts.results.outputs import write_outputs, write_summary_json
from aclnn_cts.results.store import RunWriter, StoredRun
from aclnn_cts.results.summary import Summary
from aclnn_cts.run.description import describe
from aclnn_cts.run.offers import Confirmer, Exhibit, RecordsOf, first_exhibit
from aclnn_cts.run.rerun import Finder, FindRerun
from aclnn_cts.run.session import Session

DEFAULT_PARENT = Path("aclnn-results")
_ANYTHING = (Exception, KeyboardInterrupt)


def _new_folder() -> Path:
    stamp = datetime.datetime.now().strftime("%Y%m%d-%H%M%S")
    folders = (DEFAULT_PARENT / (f"{stamp}-{n}" if n > 1 else stamp) for n in itertools.count(1))
    return next(folder for folder in folders if not folder.exists())


class Recorder:
    def __init__(self, session: Session, groups: list[str], replayed_digest: str | None = None) -> None:
        """`replayed_digest` stands for the cases of a replay, which the groups do not determine."""
        options = session.options
        if options.resume and not options.out:
            raise BadInputError("--resume needs --out, the folder of the run to continue")
        self.session = session
        self.saves_reproducers = True
        self.info = describe(session, groups)
        if replayed_digest:
            self.info.replayed, self.info.cases_digest = True, replayed_digest
        self.folder = Path(options.out) if options.out else _new_folder()
        self.writer = RunWriter(self.folder, self.info, options.resume)
        # So that a run which is killed leaves a verdict of `incomplete`, and not none.
        write_summary_json(Summary(StoredRun(self.folder)))

    @property
    def pending(self) -> list[str]:
        return [group for group in self.info.own_groups if group not in self.writer.done]

    def note(self, sentence: str) -> None:
        if sentence not in self.info.notes:
            self.info.notes.append(sentence)

    def finish(self, find: FindRerun | None = None, records_of: RecordsOf | None = None) -> Summary:
        """The arguments are for cases that are not the generator's, or are not stored in their order."""
        self.writer.close()
        self.writer.save_info()
        summary = Summary(StoredRun(self.folder))
        write_summary_json(summary)
        if summary.deviations or summary.open_faults:
            self._follow_up(summary, find or Finder(self.session).rerun, records_of or summary.run.records)
            self.writer.save_info()
            summary = Summary(StoredRun(self.folder))
        write_outputs(summary)
        return summary

    def _follow_up(self, summary: Summary, find: FindRerun, records_of: RecordsOf) -> None:
        from aclnn_cts.run.reproducer import save_reproducer  # which loads torch

        exhibits: list[Exhibit] = []
        with self._dispensable("Finding the cases of the causes"):
            causes = [*summary.deviations, *summary.open_faults]
            for cause in sorted(causes, key=lambda cause: (cause.op, cause.smallest["id"])):
                with self._dispensable(f"Finding the case of {cause.reproducer_folder}", Exception):
                    exhibits.extend(filter(None, [first_exhibit(cause, find)]))
            # Whatever stopped the run would stop this too.
            if self.session.target.worker.patient and not summary.unfinished:
                with self._dispensable("Trying the causes in a fresh process"):
                    Confirmer(self.session, find, records_of).confirm(exhibits)
        self.info.offers = {exhibit.cause.reproducer_folder: exhibit.offer for exhibit in exhibits}
        with self._dispensable("Writing the reproducers"):
            for exhibit in exhibits if self.saves_reproducers else ():
                with self._dispensable(f"Writing {exhibit.cause.reproducer_folder}", Exception):
                    save_reproducer(self.session, summary, exhibit)

    @contextmanager
    def _dispensable(
        self, step: str, stops: type[BaseException] | tuple[type[BaseException], ...] = _ANYTHING
    ) -> Iterator[None]:
        """The results are complete, and nothing that befalls a later step may cost them their reports."""
        try:
            yield
        except stops as error:
            why = "it was interrupted" if isinstance(error, KeyboardInterrupt) else str(error) or repr(error)
            self.note(f"{step} stopped early: {why}")
