"""The two languages, and which one the system asks for."""

import json
import os
from functools import cache

import pygame

from game.model.messages import Text
from game.resources import ASSETS

LANGUAGES = ("en", "zh")

_NARROW_PUNCTUATION = str.maketrans({"…": "...", "“": '"', "”": '"'})
"""The window's font draws these as wide as a Chinese character."""


@cache
def catalog(language: str) -> dict[str, str]:
    """Translations by English template."""
    translations: dict[str, str] = json.loads(
        (ASSETS / f"{language}.json").read_text(encoding="utf-8")
    )
    return translations


def in_language(text: Text, language: str) -> str:
    if language == "en":
        return text.translated(lambda template: template.translate(_NARROW_PUNCTUATION))
    return text.translated(lambda template: catalog(language).get(template, template))


def in_every_language(text: Text) -> str:
    """For searching, which should work whichever language is showing."""
    return "|".join(in_language(text, language) for language in LANGUAGES)


def system_language() -> str:
    # SDL asks Windows and macOS properly, but on Linux it overlooks these two variables.
    wishes = [os.environ.get(name, "")[:2] for name in ("LC_ALL", "LC_MESSAGES")]
    wishes += [locale["language"] for locale in pygame.system.get_pref_locales()]
    return next((wish for wish in wishes if wish in LANGUAGES), "en")
