"""Scripts, styles and fonts, in a folder named by their content."""

import shutil
from pathlib import Path

from .tools import esbuild, node_modules, run
from .workspace import Workspace, fingerprint

FONTS = {
    "serif.woff2": "source-serif-4/files/source-serif-4-latin-400-normal.woff2",
    "serif-italic.woff2": "source-serif-4/files/source-serif-4-latin-400-italic.woff2",
    "sans.woff2": "source-sans-3/files/source-sans-3-latin-400-normal.woff2",
    "sans-bold.woff2": "source-sans-3/files/source-sans-3-latin-600-normal.woff2",
    "mono.woff2": "source-code-pro/files/source-code-pro-latin-400-normal.woff2",
}
BUNDLE = "opening-bundle.js"
OUTSIDE_BUNDLE = ("live-figures.js", "figures/merge-onward.js")
"""Modules with state that later scripts share, and so must be loaded only once."""


def publish(workspace: Workspace, out: Path) -> str:
    """Write the assets, minified, and return their folder from the site's root."""
    site = workspace.source / "site"
    sources = site / "js", site / "css", site / "icon.svg", workspace.source / "package-lock.json"
    name = f"assets/{fingerprint(*sources, Path(__file__))}"
    folder = out / name
    shutil.copytree(site / "js", folder / "js")
    shutil.copy(site / "icon.svg", folder)

    (folder / "css").mkdir()
    shared = sorted((site / "css").glob("*.css")) + sorted((site / "css/figures").glob("*.css"))
    (folder / "css/site.css").write_bytes(b"\n".join(path.read_bytes() for path in shared))
    for path in (site / "css/pages").glob("*.css"):
        shutil.copy(path, folder / "css")

    flags = ["--minify", "--outdir=.", "--allow-overwrite", "--log-level=error"]
    flags.append("--tsconfig-raw={}")  # or a tsconfig.json above the output would change it
    joining = ["--bundle", "--format=esm", *(f"--external:./{each}" for each in OUTSIDE_BUNDLE)]
    run("bundle the first figures", esbuild(workspace), BUNDLE, *joining, *flags, cwd=folder / "js")
    # Other files keep their imports, so a page fetches only the modules that it uses.
    files = [
        path.relative_to(folder) for kind in ("js", "css") for path in folder.rglob(f"*.{kind}")
    ]
    run("minify the scripts and styles", esbuild(workspace), *files, *flags, cwd=folder)

    (folder / "fonts").mkdir()
    for font, source in FONTS.items():
        shutil.copy(node_modules(workspace) / "@fontsource" / source, folder / "fonts" / font)
    return name
