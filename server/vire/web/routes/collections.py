"""Collections."""

from fastapi import APIRouter

router = APIRouter(tags=["collections"])
