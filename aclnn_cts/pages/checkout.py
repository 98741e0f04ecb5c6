"""The vendor's repositories at one release: their pages and headers."""

import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache, cached_property
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from aclnn_cts.acl.headers import Prototype, declared
from aclnn_cts.errors import BadInputError
from aclnn_cts.files import text_of
from aclnn_cts.pages.facts import ApiFacts
from aclnn_cts.pages.reader import MAX_PAGE_BYTES, Page, apis_in
from aclnn_cts.pages.trees import VERSION_FILES, Branch, Folder, Git, Tree
from aclnn_cts.spec.releases import age, branches, newest, release_of, releases, vendor_repositories

_PACKAGE = re.compile(r'set_(?:cann_)?package\(\s*([\w-]+)\s+VERSION\s+"([^"]+)"')
_LEAST_PAGE_BYTES = 512


class Reading(NamedTuple):
    """What a release says of one API."""

    name: str  # of the page, as a spec's `page` has it
    page: Page
    facts: ApiFacts
    has_header: bool


class Repository:
    def __init__(self, root: Path, tree: Tree, branch_names: Iterable[str]) -> None:
        self.tree, self.name = tree, _name_of(root, tree)
        self._branch_names = list(branch_names)
        self._page = cache(self._read_page)

    @property
    def release(self) -> str | None:
        """If its branch tells. The newest release's branch is that of older ones too, in an old clone."""
        named = next(filter(None, map(release_of, self._branch_names)), None)
        stated = release_of(self.version)
        is_stale = named == newest() and stated and age(stated) < age(releases()[-2])
        return stated if is_stale else named

    def _searchable(self, path: PurePosixPath) -> str:
        """For files that are only searched, where one stray byte in a comment must not stop the work."""
        return self.tree.content(path).decode("utf-8-sig", errors="replace")

    @cached_property
    def version(self) -> str | None:
        """As its version file has it. The vendor raises that late, so the pages may be of a later release."""
        cmake, info = (self._searchable(PurePosixPath(name)) for name in VERSION_FILES)
        match = _PACKAGE.search(cmake) or re.search(r"(Version)=(\S+)", info)
        return match[2] if match else None

    def _declaring(self, suffix: str) -> dict[str, list[PurePosixPath]]:
        found: dict[str, list[PurePosixPath]] = {}
        for path in self.tree.paths:
            for op in apis_in(self._searchable(path)) if path.suffix == suffix else ():
                found.setdefault(op, []).append(path)
        return found

    @cached_property
    def pages(self) -> dict[str, list[PurePosixPath]]:
        """Those that declare each API. First comes the one that is named after it, and no translation."""
        return {
            op: sorted(paths, key=lambda path: (path.stem.endswith("_en"), op not in path.stem.split("&")))
            for op, paths in self._declaring(".md").items()
        }

    @cached_property
    def _headers(self) -> dict[str, list[PurePosixPath]]:
        return self._declaring(".h")

    def has_placeholder(self, op: str) -> bool:
        """A page of that name, with no more than a line that sends the reader elsewhere."""
        named = (path for path in self.tree.paths if path.name == f"{op}.md")
        return any(0 < len(self.tree.content(path)) < _LEAST_PAGE_BYTES for path in named)

    def _read_page(self, path: PurePosixPath) -> Page:
        place = self.tree.place(path)
        return Page(place, text_of(place, io.BytesIO(self.tree.content(path)), MAX_PAGE_BYTES))

    def _declaration(self, op: str, page: PurePosixPath) -> tuple[str | None, Prototype | None]:
        """The name of the header that declares an API, and the prototype. Generated headers are absent."""
        headers = self._headers.get(op, [])
        for path in sorted(headers, key=lambda path: not path.is_relative_to(page.parent.parent)):
            if prototype := declared(self._searchable(path), op):
                return path.name, prototype
        return None, None

    def reading(self, op: str, path: PurePosixPath) -> Reading:
        page, (header, prototype) = self._page(path), self._declaration(op, path)
        facts = page.facts(op, prototype)
        facts = replace(facts, header=header or facts.header)
        return Reading(f"{self.name}/{path}", page, facts, header is not None)


class Checkout:
    """Repositories by name. An API may move between them from one release to the next."""

    def __init__(self, repositories: Iterable[Repository]) -> None:
        self.repositories: dict[str, Repository] = {}
        for repository in repositories:
            first = self.repositories.setdefault(repository.name, repository)
            if str(first.tree) != str(repository.tree):
                raise BadInputError(f"{repository.tree}: {first.name} is already given as {first.tree}")
        self.reading = cache(self._reading)

    @property
    def documented(self) -> set[str]:
        return {op for repository in self.repositories.values() for op in repository.pages}

    def _reading(self, op: str, page_name: str) -> Reading | None:
        """From the page of that name if it declares the API, and else from any that does."""
        found = [(one, path) for one in self.repositories.values() for path in one.pages.get(op, [])]
        found.sort(key=lambda pair: f"{pair[0].name}/{pair[1]}" != page_name)
        return found[0][0].reading(op, found[0][1]) if found else None


def _name_of(root: Path, tree: Tree) -> str:
    """Older branches have no file that names the package."""
    text = tree.content(PurePosixPath(VERSION_FILES[0])).decode(errors="replace")
    if match := _PACKAGE.search(text):
        return match[1].replace("_", "-")
    git = Git.at(root)
    origin = git.output("config", "remote.origin.url").decode(errors="replace") if git else ""
    hints = (root.name, origin, root.parent.name)
    return next((name for hint in hints for name in vendor_repositories() if name in hint), root.name)


def _is_repository(folder: Path) -> bool:
    is_bare = (git := Git.at(folder)) and git.is_bare
    return is_bare or any((folder / name).is_file() for name in VERSION_FILES)


def _as_it_stands(root: Path) -> Repository:
    git = Git.at(root)
    names = git.head_names if git else []
    commit = git.commit_of("HEAD") if git and git.is_bare else None
    tree: Tree = Branch(git, names[0] if names else "HEAD", commit) if git and commit else Folder(root)
    return Repository(root, tree, names)


def _at_branch(root: Path, branch: str) -> Repository | None:
    if not ((git := Git.at(root)) and (commit := git.commit_of(branch))):
        return None
    return Repository(root, Branch(git, branch, commit), [branch.rpartition("/")[2]])


def _at_release(root: Path, release: str) -> Repository | None:
    """Files that nothing shows to be of another release are taken for this one's."""
    standing = _as_it_stands(root)
    if standing.release == release:
        return standing
    on_branch = _at_branch(root, branches().get(release, f"{release}.0"))
    if on_branch and on_branch.release == release:
        return on_branch
    return None if standing.release else standing


def repository_of(page: Path) -> tuple[Repository, PurePosixPath] | None:
    """And the page's place in it."""
    root = next(filter(_is_repository, page.parents), None)
    return (_as_it_stands(root), PurePosixPath(page.relative_to(root))) if root else None


def _roots(folders: Iterable[Path], names: set[str]) -> Iterator[Path]:
    """Each folder is a repository, or holds some. One with no version file is known by being in `names`."""
    for given in folders:
        if not given.is_dir():
            raise BadInputError(f"{given}: no such folder")
        folder = given.resolve()
        for candidates in ([folder], sorted(folder.glob("*/"))):
            if roots := [
                one for one in candidates if one.is_dir() and (_is_repository(one) or one.name in names)
            ]:
                break
        else:
            raise BadInputError(f"{given}: is no repository of operators, such as ops-math, and holds none")
        yield from roots


def find_checkout(
    folders: Iterable[Path], names: set[str], release: str | None = None, branch: str | None = None
) -> Checkout:
    """Of the repositories that have the branch or the release; with neither, as they stand."""
    found = (
        _at_branch(root, branch) if branch else _at_release(root, release) if release else _as_it_stands(root)
        for root in _roots(folders, names)
    )
    if not (checkout := Checkout(filter(None, found))).repositories:
        wanted = f"`{branch}`" if branch else f"of release {release}"
        raise BadInputError(f"no repository that was given has a branch {wanted}")
    return checkout
