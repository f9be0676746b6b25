"""Validators of the published schemas. They use jsonschema-rs, which is fast enough for whole matches."""

import json
from functools import cache

from jsonschema_rs import Draft202012Validator

from tactics.application.content.json_schemas import schema


def validator(game, of):
    return Draft202012Validator(schema(game, of))


@cache
def shipped(game, of):
    return validator(game, of)


def check(game, of, *values):
    for value in values:
        assert shipped(game, of).is_valid(value), f"Not a valid {of} of {game}: {json.dumps(value)[:2000]}"


class Document:
    """A server's OpenAPI document."""

    def __init__(self, document):
        self.paths, self.schemas = document["paths"], document["components"]["schemas"]
        self._validator = cache(
            lambda text: Draft202012Validator(json.loads(text) | {"components": {"schemas": self.schemas}})
        )

    def allows(self, schema, value):
        """`schema` may be a component's name."""
        schema = {"$ref": f"#/components/schemas/{schema}"} if isinstance(schema, str) else schema
        return self._validator(json.dumps(schema)).is_valid(value)
