"""Dres."""

from fastapi import APIRouter

router = APIRouter(tags=["dres"])
