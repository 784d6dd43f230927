"""The essay: the opening, then site/templates/chapters/ in the order of their numbers."""

import re

from ..writer import Site
from . import Link

LINK = Link(0, "Essay", "")
LAST_OF_PART_ONE = 5


def number(name: str) -> int:
    return int(re.split(r"\D", name)[0])


def write(site: Site) -> None:
    folder = site.workspace.source / "site/templates/chapters"
    names = sorted(sorted(path.name for path in folder.glob("*.html")), key=number)
    site.write_page(
        "index.html",
        "essay.html",
        script="essay.js",
        part_one=[f"chapters/{name}" for name in names if number(name) <= LAST_OF_PART_ONE],
        part_two=[f"chapters/{name}" for name in names if number(name) > LAST_OF_PART_ONE],
    )
