"""Studies."""

from fastapi import APIRouter

router = APIRouter(tags=["studies"])
