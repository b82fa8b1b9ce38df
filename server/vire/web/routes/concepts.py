"""Concepts."""

from fastapi import APIRouter

router = APIRouter(tags=["concepts"])


@router.get("/concepts")
def list_concepts() -> dict[str, list[dict[str, str]]]:
    from vire.concepts.built_in import BUILT_IN

    return {"concepts": [{"name": name, "group": own.group} for name, own in BUILT_IN.items()]}
