"""Previews."""

from fastapi import APIRouter

router = APIRouter(tags=["playback"])
