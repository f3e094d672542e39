"""Print the JSON schema of all that the server sends. `make lint` checks the pages against it."""

import importlib
import json
import pkgutil
from typing import Any

from fastapi import Response
from fastapi.routing import APIRoute
from pydantic import ConfigDict, create_model
from pydantic.json_schema import GenerateJsonSchema

import archie.web


class _Schema(GenerateJsonSchema):
    """Only classes are named, and fields that have defaults are always sent."""

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def field_is_required(self, field: Any, total: bool) -> bool:
        return field["type"] != "typed-dict-field" or field.get("required", total)

    def generate_inner(self, schema: Any) -> dict[str, Any]:
        return _old_tuple(super().generate_inner(schema))


def _old_tuple(schema: dict[str, Any]) -> dict[str, Any]:
    """json2ts reads tuples as draft 7 wrote them."""
    if "prefixItems" in schema:
        schema["items"] = schema.pop("prefixItems")
    return schema


def answers() -> dict[str, Any]:
    """Each route's type, and those that a module lists in `SOCKET_MESSAGES`."""
    found = {}
    for entry in pkgutil.walk_packages(archie.web.__path__, "archie.web."):
        module = importlib.import_module(entry.name)
        found |= getattr(module, "SOCKET_MESSAGES", {})
        for route in getattr(getattr(module, "router", None), "routes", ()):
            if isinstance(route, APIRoute):
                answer = route.response_model or route.endpoint.__annotations__["return"]
                if not (isinstance(answer, type) and issubclass(answer, Response)):
                    found |= {f"{method} {route.path}": answer for method in route.methods}
    return found


if __name__ == "__main__":
    fields = {route: (answer, ...) for route, answer in answers().items()}
    model = create_model("Answers", __config__=ConfigDict(extra="forbid"), **fields)
    print(json.dumps(model.model_json_schema(mode="serialization", schema_generator=_Schema)))
