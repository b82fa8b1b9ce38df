"""Access."""

from fastapi import APIRouter

router = APIRouter(tags=["access"])
