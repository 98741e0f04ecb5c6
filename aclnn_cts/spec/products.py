"""The six product lines, and the names that lead to them."""

import re
import unicodedata
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cache, lru_cache

from aclnn_cts.errors import BadInputError
from aclnn_cts.files import read_yaml
from aclnn_cts.paths import SPECS

_WORDS = {"训练": "training", "推理": "inference", "昇腾": "ascend", "异构组件": ""}


@dataclass(frozen=True)
class Product:
    key: str
    title: str
    names: list[str]
    socs: list[str]
    overflow: str
    spare_bytes: int


@cache
def products() -> dict[str, Product]:
    table = read_yaml(SPECS / "products.yaml").data["products"]
    return {key: Product(key, **fields) for key, fields in table.items()}


def product_of_soc(soc: str) -> str | None:
    for product in products().values():
        if any(fnmatchcase(soc.lower(), pattern.lower()) for pattern in product.socs):
            return product.key
    return None


@lru_cache(maxsize=1024)
def _squeeze(name: str) -> str:
    """In English, without the pages' tags, spaces and words that tell no products apart."""
    name = re.sub(r"</?term>|\s+", "", unicodedata.normalize("NFKC", name).lower())
    for chinese, english in _WORDS.items():
        name = name.replace(chinese, english)
    return re.sub(r"products?|series|系列|产品|ai处理器|aiprocessors?", "", name)


def _named(typed: str) -> str | None:
    for product in products().values():
        if typed in map(_squeeze, (product.key, product.title, *product.names)):
            return product.key
    return product_of_soc(typed) or product_of_soc(f"ascend{typed}")


def product_key(text: object) -> str:
    """The key for a product's key, marketing name or SoC name. Raises ValueError."""
    if text in (known := list(products())):
        return str(text)
    typed = _squeeze(str(text))
    # The pages join the names of one product line with slashes.
    keys = {key} if (key := _named(typed)) else set(map(_named, typed.split("/")))
    if len(keys) == 1 and (key := keys.pop()):
        return key
    # The nearest name would be another chip.
    listed = ", ".join(f"{key} ({products()[key].title})" for key in known)
    raise ValueError(f"unknown product `{text!s:.80}`; the products are {listed}")


def find_product(text: str) -> str:
    """`product_key` for a name typed on the command line."""
    try:
        return product_key(text)
    except ValueError as error:
        raise BadInputError(str(error)) from None
