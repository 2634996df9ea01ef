"""The hooks by which Pydantic, and so FastAPI, reads, writes and describes a class."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pydantic import GetCoreSchemaHandler, GetJsonSchemaHandler
    from pydantic_core import CoreSchema


class FieldType:
    """Works as the type of a field in Pydantic 2."""

    __slots__ = ()

    # `interop/` imports this module, so it is imported only when Pydantic asks.
    @classmethod
    def __get_pydantic_core_schema__(
        cls, source: object, handler: "GetCoreSchemaHandler"
    ) -> "CoreSchema":
        from okey_rules.interop._pydantic import core_schema_of

        return core_schema_of(cls, source, handler)

    @classmethod
    def __get_pydantic_json_schema__(
        cls, schema: "CoreSchema", handler: "GetJsonSchemaHandler"
    ) -> dict[str, object]:
        from okey_rules.interop._pydantic import json_schema_of

        return json_schema_of(cls, schema, handler)
