"""The page as a static site that installs to a home screen and works offline."""

import hashlib
from pathlib import Path

import orjson

from treebuilder.formats.view import View
from treebuilder.web.app import page_html
from treebuilder.web.bundling import FOLDER, literal, page_script, read_source

_ICON_SIZES = (192, 512)
_LINKS = """<meta name="version" content="$version">
<link rel="manifest" href="manifest.webmanifest">
<link rel="icon" href="icon-192.png">
<link rel="apple-touch-icon" href="icon-192.png">"""

# Every address is relative, so the folder works wherever it is put.
_MANIFEST = {
    "name": "Wordle helper",
    "description": "The best next guess, with no network.",
    "start_url": "./",
    "scope": "./",
    "display": "standalone",
    "background_color": "#f7f6f2",
    "theme_color": "#1b6b2f",
    "icons": [
        {
            "src": f"icon-{size}.png",
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for size in _ICON_SIZES
        for purpose in ("any", "maskable")
    ],
}


def site_files(view: View, folder: Path) -> dict[Path, bytes]:
    icons = [f"icon-{size}.png" for size in _ICON_SIZES]
    files = {
        "index.html": page_html(view, _LINKS, page_script("installed.js")).encode(),
        "manifest.webmanifest": orjson.dumps(_MANIFEST, option=orjson.OPT_INDENT_2) + b"\n",
        **{name: (FOLDER / "offline" / name).read_bytes() for name in icons},
    }
    # A browser updates a site when its service worker's text changes, so that names the rest.
    version = hashlib.sha256(b"".join(files.values())).hexdigest()[:16]
    files["index.html"] = files["index.html"].replace(b"$version", version.encode(), 1)
    site = literal({"files": [*files], "version": version})
    worker = f"const SITE = {site};\n{read_source('offline/service-worker.js')}"
    files["service-worker.js"] = worker.encode()
    return {folder / name: content for name, content in files.items()}
