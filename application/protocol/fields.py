"""The base of the protocol's models, and the types of their fields that vary by game."""

from typing import Annotated, TypeAlias, TypeVar

from pydantic import ConfigDict, WithJsonSchema
from pydantic.json_schema import SkipJsonSchema

from tactics.domain.base_model import Model
from tactics.domain.canonical_json import Json

T = TypeVar("T")

Omittable: TypeAlias = T | SkipJsonSchema[None]
"""A key that may be absent, but is never null."""


class Documented(Model):
    """A model whose fields' docstrings go into its schema."""

    model_config = ConfigDict(use_attribute_docstrings=True)


def placeholder(name: str) -> Json:
    """Stands for a definition that is built only when a schema is asked for."""
    return {"$dynamicRef": name}


# pydantic checks only that these are objects or text. The match judges the rest, and words the refusal.
GameName = Annotated[str, WithJsonSchema(placeholder("GameName"))]
Options = Annotated[Json, WithJsonSchema(placeholder("Options"))]
Position = Annotated[Json, WithJsonSchema(placeholder("Position"))]
SavedPosition = Annotated[Json, WithJsonSchema(placeholder("SavedPosition"))]
Action = Annotated[Json, WithJsonSchema(placeholder("Action"))]
Question = Annotated[Json, WithJsonSchema(placeholder("Question"))]
Answer = Annotated[Json, WithJsonSchema(placeholder("Answer"))]
Fact = Annotated[Json, WithJsonSchema(placeholder("Fact"))]
FullFact = Annotated[Json, WithJsonSchema(placeholder("FullFact"))]
