"""The pages, headers and version files of a repository: in a folder, or on a branch of git."""

import io
import re
import subprocess
from functools import cached_property
from pathlib import Path, PurePosixPath

from aclnn_cts.errors import BadInputError, CannotRunError

_WANTED = re.compile(r"aclnn.*\.(?:md|h)")
_UNRELEASED = {"experimental", "tests", "examples", "build"}
VERSION_FILES = ("version.cmake", "version.info")


def _is_wanted(path: PurePosixPath) -> bool:
    return str(path) in VERSION_FILES or bool(
        _WANTED.fullmatch(path.name) and not _UNRELEASED & {*path.parts}
    )


class Folder:
    def __init__(self, root: Path) -> None:
        self.root = root

    def __str__(self) -> str:
        return str(self.root)

    @cached_property
    def paths(self) -> list[PurePosixPath]:
        found = (PurePosixPath(p.relative_to(self.root)) for p in self.root.rglob("aclnn*") if p.is_file())
        return sorted(filter(_is_wanted, found))

    def place(self, path: PurePosixPath) -> str:
        return str(self.root / path)

    def content(self, path: PurePosixPath) -> bytes:
        """Empty if there is no such file."""
        file = self.root / path
        try:
            return file.read_bytes() if file.is_file() else b""
        except OSError as error:
            raise BadInputError(f"{file}: cannot read it: {error.strerror}") from None


class Git:
    """A clone, bare or with a work tree. Nothing in it is changed."""

    def __init__(self, root: Path) -> None:
        self.root = root

    @classmethod
    def at(cls, root: Path) -> "Git | None":
        return cls(root) if (root / ".git").exists() or cls(root).is_bare else None

    @property
    def is_bare(self) -> bool:
        return (self.root / "HEAD").is_file() and (self.root / "objects").is_dir()

    def output(self, *words: str, given: bytes = b"") -> bytes:
        """Empty if git finds nothing."""
        folder = self.root if self.is_bare else self.root / ".git"
        try:
            done = subprocess.run(["git", f"--git-dir={folder}", *words], input=given, capture_output=True)
        except OSError as error:
            raise CannotRunError(f"{self.root}: git is needed to read it: {error.strerror}") from None
        if done.returncode and done.stderr:
            raise BadInputError(f"{self.root}: git cannot read it: {done.stderr.decode(errors='replace')}")
        return done.stdout

    def commit_of(self, branch: str) -> str | None:
        """Of a local branch, a remote one, a tag or a commit."""
        for name in (branch, f"origin/{branch}", f"v{branch}"):
            if found := self.output("rev-parse", "-q", "--verify", "--end-of-options", f"{name}^{{commit}}"):
                return found.decode().strip()
        return None

    @property
    def head_names(self) -> list[str]:
        """Its branch or, if it is on none, the branches and tags at its commit."""
        names = self.output("symbolic-ref", "-q", "--short", "HEAD")
        names = names or self.output("for-each-ref", "--points-at=HEAD", "--format=%(refname)")
        return [name.rpartition("/")[2] for name in names.decode(errors="replace").split()]


class Branch:
    def __init__(self, git: Git, name: str, commit: str) -> None:
        self.git, self.name, self.commit = git, name, commit

    def __str__(self) -> str:
        return f"branch {self.name}, at {self.commit[:9]}"

    @cached_property
    def _contents(self) -> dict[PurePosixPath, bytes]:
        listing = self.git.output("ls-tree", "-rz", self.commit).decode(errors="replace")
        entries = [entry.split(maxsplit=3) for entry in listing.split("\0") if entry]
        blobs = {
            PurePosixPath(name): blob
            for _, kind, blob, name in entries
            if kind == "blob" and _is_wanted(PurePosixPath(name))
        }
        reply = io.BytesIO(self.git.output("cat-file", "--batch", given="\n".join(blobs.values()).encode()))
        contents = {}
        for path in blobs:
            size = reply.readline().split()[-1]
            if not size.isdigit():
                raise BadInputError(f"{self.place(path)}: the clone lacks this file's content")
            contents[path] = reply.read(int(size) + 1)[:-1]
        return contents

    @property
    def paths(self) -> list[PurePosixPath]:
        return sorted(self._contents)

    def place(self, path: PurePosixPath) -> str:
        return f"{self.git.root}, {self.name}:{path}"

    def content(self, path: PurePosixPath) -> bytes:
        return self._contents.get(path, b"")


Tree = Folder | Branch
