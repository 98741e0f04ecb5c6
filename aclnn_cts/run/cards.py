"""Keeps a worker on a card that has passed the canary, and says when the machine allows no more."""

from aclnn_cts.acl.client import NoCardError, StartError, Worker
from aclnn_cts.run.canary import Canary, Health


class Cards:
    def __init__(self, worker: Worker, canary: Canary | None) -> None:
        self.worker, self._canary = worker, canary
        self.halted: str | None = None  # why no more cases can run
        self._health: dict[int, Health] = {}  # of the card in use, once it has been examined
        self._first = True

    def prepare(self) -> str | None:
        """Starts a worker if there is none. The answer is `halted`."""
        worker = self.worker
        while not self.halted:
            try:
                worker.start()
                if worker.device in self._health:
                    break
                if self.examine().met_no_kernel:
                    self.poll_kernels()
                if self._first and self._canary:
                    self._first = False
                    worker.close()  # the first case meets a fresh process, as it does when it is replayed
            except NoCardError as error:
                self._halt(str(error))
        return self.halted

    @property
    def is_proven(self) -> bool:
        """The card in use has run a call of the canary."""
        return self._health.get(self.worker.device, Health("unknown")).state == "good"

    def doubt(self) -> None:
        """The card in use must pass the canary again before its next case."""
        self._health.clear()

    def examine(self) -> Health:
        """Sets the card in use aside if it is bad."""
        try:
            health = self._canary.health(self.worker) if self._canary else Health("good")
        except StartError as error:
            health = Health("bad", str(error))
        self._health = {self.worker.device: health}
        if health.state == "bad":
            self.worker.put_aside(health.detail)
        elif health.detail and not health.met_no_kernel:  # which the poll reports
            self.worker.incidents.note(f"In the canary, {health.detail}. The card was kept.")
        return health

    def poll_kernels(self) -> str | None:
        """Halts the run if the install has no kernel package. The answer is `halted`."""
        while self._canary and not self.halted:
            self.worker.abandon()
            try:
                self.worker.start()
                if problem := self._canary.missing_kernels(self.worker):
                    self._halt(problem)
                break
            except StartError as error:
                self.worker.put_aside(str(error))
            except NoCardError as error:
                self._halt(str(error))
        return self.halted

    def _halt(self, why: str) -> None:
        self.halted = why
        self.worker.incidents.fault(why)
