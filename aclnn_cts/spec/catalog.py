"""Finding and loading specs. Only the selected operators' files are read."""

import hashlib
import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from aclnn_cts.errors import BadInputError, suggest
from aclnn_cts.files import KeyPath, YamlFile, describe_invalid, read_yaml
from aclnn_cts.paths import ORACLES, SPECS, TORCH_NPU_FUNCTIONS, TORCH_NPU_TABLE
from aclnn_cts.spec import inherit
from aclnn_cts.spec.earlier import BlockError, spec_in
from aclnn_cts.spec.empty_lists import refuse_empty_lists
from aclnn_cts.spec.model import SPEC_FORMAT, Spec, all_keys
from aclnn_cts.spec.released import RELEASED_NAMES, with_released_names
from aclnn_cts.spec.releases import RELEASE_TABLE, age, nearest, newest, releases
from aclnn_cts.spec.scope import SCOPE_TABLE, out_of_scope, typed_name

DRAFT_MARK = "TODO"
_TABLES = (
    SPECS / "products.yaml",
    RELEASED_NAMES,
    RELEASE_TABLE,
    SCOPE_TABLE,
    TORCH_NPU_TABLE,
    TORCH_NPU_FUNCTIONS,
)


@dataclass(frozen=True)
class Source:
    """A spec with the files that it came from, its own first."""

    spec: Spec  # as `release` has it
    files: tuple[YamlFile, ...]
    oracle_folders: tuple[Path, ...]  # where the modules that it names are looked for, in order
    stated: Spec  # as the files have it
    release: str
    catalog: "Catalog" = field(compare=False, repr=False)  # for the operators that make its inputs

    def at(self, release: str, with_later_support: bool = False) -> "Source":
        """In a release that the specs hold."""
        try:
            return replace(self, spec=spec_in(self.stated, release, with_later_support), release=release)
        except BlockError as error:
            block, cause = error.keys, error.cause
        if isinstance(cause, ValidationError):
            raise describe_invalid(cause, lambda keys: _place(self.files, (*block, *keys)), all_keys())
        raise self.error(block, str(cause))

    @cached_property
    def in_each_release(self) -> dict[str, Spec]:
        return {release: self.at(release).spec for release in releases()}

    def since(self, holds: Callable[[Spec], bool]) -> str | None:
        """The release from which something has held up to this one, or else the next in which it does."""
        for held, span in groupby(releases(), key=lambda release: holds(self.in_each_release[release])):
            names = list(span)
            if held and age(names[-1]) >= age(self.release):
                return names[0]
        return None

    @cached_property
    def with_later_support(self) -> "Source | None":
        """Under this release's rules, with the products, dtypes and formats that later ones add, if any."""
        wider = self.at(self.release, with_later_support=True) if self.stated.earlier else self
        return None if wider.spec == self.spec else wider

    @property
    def path(self) -> Path:
        return self.files[0].path

    def folder_of(self, module: str) -> Path | None:
        return next((folder for folder in self.oracle_folders if (folder / f"{module}.py").is_file()), None)

    def error(self, keys: KeyPath, message: str) -> BadInputError:
        """At the block of the release, if that says something of the same."""
        blocks = [("earlier", key, *keys) for key in self.stated.earlier if age(key) >= age(self.release)]
        keys = next((inner for inner in blocks if self.files[0].depth_found(inner) >= len(inner[:4])), keys)
        return BadInputError(f"{_place(self.files, keys)}: {self.spec.op}: {message}")


def _place(files: Sequence[YamlFile], keys: KeyPath) -> str:
    return max(files, key=lambda file: file.depth_found(keys)).place(keys)


class Catalog:
    """The built-in specs and those in users' folders, which replace built-in ones of the same name."""

    def __init__(self, folders: Iterable[Path | str] = (), release: str | None = None) -> None:
        """It answers for the release that is nearest to the one asked for, by default the newest."""
        self.release = nearest(release or newest())
        self.folders = [Path(folder).resolve() for folder in folders]
        self._paths: dict[str, list[Path]] = {}  # by lower-case name, the winning file last
        self._names: dict[str, str] = {}
        self._files: dict[Path, YamlFile] = {}
        self._sources: dict[str, Source] = {}
        self._index(SPECS)
        for folder in self.folders:
            if not folder.is_dir():
                raise BadInputError(f"{folder}: no such folder of specs")
            if not self._index(folder):
                raise BadInputError(f"{folder}: holds no spec (a .yaml file)")

    def _index(self, folder: Path) -> int:
        found: dict[str, Path] = {}
        for path in sorted(folder.rglob("*")):
            hidden = any(part.startswith(".") for part in path.parts[len(folder.parts) :])
            if path.suffix.lower() not in (".yaml", ".yml") or hidden or path in _TABLES:
                continue
            name = path.stem
            if not name.startswith("_") and not path.is_relative_to(SPECS):
                name = str(self._document(path).get("op", name))
            if name.lower() in found:
                raise BadInputError(f"{path}: {name} is already defined by {found[name.lower()]}")
            found[name.lower()] = path
            self._paths.setdefault(name.lower(), []).append(path)
            if not name.startswith("_"):
                self._names[name.lower()] = name
        return len(found)

    def _oracle_folders(self) -> tuple[Path, ...]:
        own = [
            place
            for folder in self.folders
            for place in (folder / "oracles", folder, folder.parent / "oracles")
        ]
        return (*own, ORACLES)

    def names(self) -> list[str]:
        return sorted(self._names.values())

    def own_names(self) -> list[str]:
        """Those from users' folders."""
        paths = self._paths
        return [
            name for name in self.names() if any(map(paths[name.lower()][-1].is_relative_to, self.folders))
        ]

    def find(self, name: str) -> str | None:
        """The operator that a typed name means: any letter case, with or without `aclnn`."""
        typed = typed_name(name)
        return self._names.get(typed) or self._names.get(f"aclnn{typed}")

    def select(self, names: Sequence[str]) -> list[str]:
        """The named operators, sorted; all of them if none is named."""
        return sorted({self._require(name) for name in names}) if names else self.names()

    def _require(self, name: str) -> str:
        if found := self.find(name):
            return found
        if excluded := out_of_scope(name):
            raise BadInputError(str(excluded))
        prefixed = name if name.lower().startswith("aclnn") else f"aclnn{name}"
        hint = suggest(prefixed, self._names.values())
        raise BadInputError(f"no spec for operator `{name}`.{hint} `aclnn-cts list` shows them all.")

    def spec(self, name: str) -> Spec:
        return self.source(name).spec

    def source(self, name: str) -> Source:
        name = self._require(name)
        if name not in self._sources:
            self._sources[name] = self._load(self._paths[name.lower()][-1]).at(self.release)
        return self._sources[name]

    def digest(self, names: Iterable[str]) -> str:
        """Of what the specs say, however their files are laid out."""
        content = [self.release, *(self.source(name).stated.model_dump(mode="json") for name in names)]
        return hashlib.sha256(json.dumps(content).encode()).hexdigest()

    def oracles_digest(self, names: Iterable[str]) -> str:
        """Of every module beside the operators' oracles, since an oracle may import any of them."""
        folders = {
            source.folder_of(module)
            for source in map(self.source, names)
            for text in (source.spec.oracle, source.spec.sample, source.spec.data)
            for module in re.findall(r"(\w+)\.\w+\(", text or "")
        }
        paths = [path for folder in folders if folder for path in _modules(folder)]
        digests = sorted(hashlib.sha256(path.read_bytes()).digest() for path in paths)
        return hashlib.sha256(b"".join(digests)).hexdigest()

    def _document(self, path: Path) -> inherit.Document:
        if path not in self._files:
            file = read_yaml(path)
            file.require_format("spec", SPEC_FORMAT)
            for keys in _draft_marks(file.data, ()):
                raise file.error(
                    keys, f"this draft still has a {DRAFT_MARK} mark, which a person must settle"
                )
            refuse_empty_lists(file)
            self._files[path] = file
        try:
            return inherit.normalise(self._files[path].data)
        except inherit.InheritanceError as error:
            raise self._files[path].error(error.keys, str(error)) from None

    def _parents(self, name: str, child: Path) -> list[Path]:
        """No user's file changes a built-in operator other than the one that it replaces."""
        paths = self._paths.get(name.lower(), [])
        return [path for path in paths if path.is_relative_to(SPECS) or not child.is_relative_to(SPECS)]

    def _lineage(self, path: Path) -> list[Path]:
        chain = [path]
        while True:
            document = self._document(chain[-1])
            key = "in_place_of" if "in_place_of" in document else "extends"
            if (parent := document.get(key)) is None:
                return chain
            candidates = self._parents(f"_{parent}", chain[-1]) or self._parents(str(parent), chain[-1])
            unused = [candidate for candidate in candidates if candidate not in chain]
            if not unused:
                hint = suggest(str(parent), [name.lstrip("_") for name in self._paths])
                problem = "extends itself" if candidates else f"is no template or operator.{hint}"
                raise self._files[chain[-1]].error((key,), f"`{parent}` {problem}")
            chain.append(unused[-1])

    def _load(self, path: Path) -> Source:
        files = tuple(self._files[link] for link in self._lineage(path))
        document: inherit.Document = {}
        for depth in reversed(range(len(files))):
            try:
                child = self._document(files[depth].path)
                if [file.path.is_relative_to(SPECS) for file in files[depth : depth + 2]] == [False, True]:
                    document = with_released_names(document, child)
                document = inherit.extend(document, child)
                if depth == 0:
                    document = inherit.resolve_likes(document)
            except inherit.InheritanceError as error:
                raise BadInputError(f"{_place(files[depth:], error.keys)}: {error}") from None
        try:
            spec = Spec.model_validate(document)
        except ValidationError as error:
            known = {*all_keys(), *inherit.DIRECTIVES, "with"}
            raise describe_invalid(error, lambda keys: _place(files, keys), known) from None
        source = Source(spec, files, self._oracle_folders(), spec, newest(), self)
        if bool(spec.oracle) == bool(spec.undefined):
            raise source.error(("undefined",), "give either an `oracle`, or the reason under `undefined`")
        if spec.unlaunched and not spec.undefined:
            raise source.error(("unlaunched",), "an operator that is never launched needs `undefined`")
        leads = [name for name, param in spec.params.items() if param.holds_tensors] or list(spec.params)
        if spec.lead_name not in leads or not spec.params[spec.lead_name].dtypes:
            raise source.error(("lead",), "the leading parameter must be a tensor with `dtypes`")
        return source


def _modules(folder: Path) -> Iterator[Path]:
    yield from filter(Path.is_file, folder.glob("*.py"))
    for package in folder.glob("*/__init__.py"):
        yield from _modules(package.parent)


def _draft_marks(value: Any, keys: KeyPath) -> Iterator[KeyPath]:
    if isinstance(value, str) and value.startswith(DRAFT_MARK):
        yield keys
    elif isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _draft_marks(item, (*keys, key))
