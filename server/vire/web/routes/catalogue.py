"""Catalogue."""

from fastapi import APIRouter

router = APIRouter(tags=["catalogue"])
