"""Checks what the generators made of openapi.json: api.py, which this imports, and api.ts."""

import enum
import json
from pathlib import Path

import api
import pydantic

classes = {
    name: item
    for name, item in vars(api).items()
    if isinstance(item, type) and item.__module__ == "api"
}
models = [item for item in classes.values() if issubclass(item, pydantic.BaseModel)]
assert models, "no model was generated"
for model in models:
    # This compiles the model's patterns and resolves its references.
    model.model_rebuild(force=True)

typescript = Path("api.ts").read_text(encoding="utf-8")
schemas = json.loads(Path("openapi.json").read_bytes())["components"]["schemas"]
enums = {name: it["enum"] for name, it in schemas.items() if it.get("type") == "string" and "enum" in it}
assert enums, "the document has no enum of names"
for name, values in enums.items():
    same = [
        other
        for other, item in classes.items()
        if issubclass(item, enum.Enum) and [member.value for member in item] == values
    ]
    assert same == [name], f"{name} is {same} in Python"
    union = " | ".join(json.dumps(value) for value in values)
    assert f" {name}: {union};" in typescript, f"{name} is no plain union in TypeScript"
    assert typescript.count(union) == 1, f"{name} is spelled out twice in TypeScript"

print(f"{len(models)} models compile, with one plain type for each of: {', '.join(enums)}")
