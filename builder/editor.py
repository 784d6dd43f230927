"""CodeMirror and the page's set-up of it, as one script."""

import json
import shutil
from pathlib import Path

from .imports import read_imports
from .tools import bundle, node_modules
from .workspace import Workspace, fingerprint

LICENCES = "editor-licences.txt"
_NOTICE = f"/*! Holds CodeMirror and Lezer, under the MIT licence: see {LICENCES}. */"


def publish(workspace: Workspace, scripts: Path) -> None:
    """Replace the copy of code/editor.js in `scripts`, a folder that is named by its sources."""
    entry = workspace.source / "site/js/code/editor.js"

    def make(folder: Path) -> None:
        packages = read_imports(workspace, workspace.source / "site/js")["code/editor.js"]
        # An alias is looked up among the pinned packages, wherever the sources are.
        aliases = (f"--alias:{package}={package}" for package in packages)
        script = bundle(workspace, entry, *aliases, f"--banner:js={_NOTICE}")
        (folder / "editor.js").write_bytes(script)
        (folder / LICENCES).write_text(_licences(node_modules(workspace), packages), "utf-8")

    key = fingerprint(entry, workspace.source / "package-lock.json", Path(__file__))
    for file in workspace.cached("editor", key, make).iterdir():
        shutil.copy(file, scripts / "code")


def _licences(modules: Path, packages: list[str]) -> str:
    """Of some packages and all that they depend on."""
    found, texts = list(packages), []
    for package in found:
        manifest = json.loads((modules / package / "package.json").read_text("utf-8"))
        found += [name for name in manifest.get("dependencies", ()) if name not in found]
        licence = next((modules / package).glob("LICENSE*")).read_text("utf-8")
        texts.append(f"{package} {manifest['version']}\n\n{licence}")
    return "\n\n".join(texts)
