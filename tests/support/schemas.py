"""The published schemas, closed: a field that they do not name is a failure here."""

import json
from functools import cache, lru_cache

from jsonschema import Draft202012Validator, ValidationError, validators

from tablectl.mqtt.schemas import schemas


def _closed(schema):
    if isinstance(schema, list):
        return [_closed(each) for each in schema]
    if not isinstance(schema, dict):
        return schema
    closed = {key: _closed(value) for key, value in schema.items()}
    return closed | ({"additionalProperties": False} if "properties" in schema else {})


_published = cache(schemas)


@cache
def validator(topic):
    return Draft202012Validator(_closed(_published()[topic]))


@cache
def _quick_validator(topic):
    """It gives the same verdict in a fraction of the time, but cannot say what is wrong.

    It leaves each alternative at its first fault, and judges a part that recurs only once.
    """
    schema = validator(topic).schema

    @lru_cache(10_000)
    def fits(name, text):
        return quick.evolve(schema=schema["$defs"][name]).is_valid(json.loads(text))

    def reference(_validator, target, value, _schema):
        if not fits(target.removeprefix("#/$defs/"), json.dumps(value)):
            yield ValidationError(f"it does not fit {target}")

    def any_of(_validator, alternatives, value, _schema):
        if not any(quick.evolve(schema=one).is_valid(value) for one in alternatives):
            yield ValidationError("it fits no alternative")

    quick = validators.extend(Draft202012Validator, {"$ref": reference, "anyOf": any_of})(schema)
    return quick


def conforms(topic, value):
    if not _quick_validator(topic).is_valid(value):
        validator(topic).validate(value)
