"""Exports."""

from fastapi import APIRouter

router = APIRouter(tags=["exports"])
