"""Values as JSON data, and as the fields of Pydantic models."""
