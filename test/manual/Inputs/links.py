"""Fails if a link between the pages of a checkout leads nowhere.

Usage: links.py CHECKOUT
"""

import re
import sys
from pathlib import Path


def without_blocks(page):
    return re.sub(r"^```.*?^```$", "", page.read_text(), flags=re.M | re.S)


def anchors(page):
    for title in re.findall(r"^#+ (.*)", without_blocks(page), re.M):
        yield re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-")


def broken_links(page):
    prose = re.sub(r"`[^`\n]*`", "", without_blocks(page))
    for link in re.findall(r"\]\(([^):]+)\)", prose):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            yield f"{page}: {link}"


root = Path(sys.argv[1])
globs = ["*.md", "docs/*.md", "examples/*.md"]
pages = [page for glob in globs for page in root.glob(glob)]
sys.exit("\n".join(bad for page in pages for bad in broken_links(page)) or 0)
