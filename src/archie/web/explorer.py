"""The explorer's questions."""

from fastapi import APIRouter

router = APIRouter(prefix="/api/explorer")
