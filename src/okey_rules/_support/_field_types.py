"""The hooks by which Pydantic, and so FastAPI, reads, writes and describes a class."""

from typing import Any


class FieldType:
    """Works as the type of a field in Pydantic 2."""

    __slots__ = ()

    # Only Pydantic's calls get to these imports, which point up the layers.
    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: Any) -> Any:
        from okey_rules.interop._pydantic import core_schema_of

        return core_schema_of(cls, source, handler)

    @classmethod
    def __get_pydantic_json_schema__(cls, schema: Any, handler: Any) -> Any:
        from okey_rules.interop._pydantic import json_schema_of

        return json_schema_of(cls, schema, handler)
