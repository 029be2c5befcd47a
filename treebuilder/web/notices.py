"""The licence notices that travel with the page and the module."""

from treebuilder.model.files import DATA
from treebuilder.web.bundling import read_source


def notices() -> str:
    """Return the notices of our code, of the bundled word lists and of SCOWL."""
    return f"{read_source('NOTICES.txt')}\n{(DATA / 'SCOWL.txt').read_text(encoding='utf-8')}"
