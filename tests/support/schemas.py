"""The published schemas, closed: a field that they do not name is a failure here."""

from functools import cache

from jsonschema import Draft202012Validator

from tablectl.mqtt.schemas import schemas


def _closed(schema):
    if isinstance(schema, list):
        return [_closed(each) for each in schema]
    if not isinstance(schema, dict):
        return schema
    closed = {key: _closed(value) for key, value in schema.items()}
    return closed | ({"additionalProperties": False} if "properties" in schema else {})


@cache
def validator(topic):
    return Draft202012Validator(_closed(schemas()[topic]))


def conforms(topic, value):
    validator(topic).validate(value)
