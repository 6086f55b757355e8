"""The JavaScript modules as one script, since a page on disk may not import files."""

import re
from functools import cache
from pathlib import Path

MODULES = Path(__file__).parent / "js"
_STYLES = Path(__file__).parent / "styles"

# The modules use only named imports, and export only declarations.
_IMPORT = re.compile(r'^import (\{[^}]*\}) from "(\.[^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:class|const|(?:async )?function) (\w+))", re.MULTILINE)


@cache
def script(entry: Path) -> str:
    """Each module that `entry` needs, in a scope of its own, and then `entry` with its exports."""
    names: dict[Path, str] = {}
    scopes: list[str] = []

    def linked(path: Path) -> str:
        source = path.read_text(encoding="utf-8")
        return _IMPORT.sub(
            lambda line: f"const {line[1]} = {scope((path.parent / line[2]).resolve())};", source
        )

    def scope(path: Path) -> str:
        if path not in names:
            body = linked(path)
            names[path] = f"module{len(names)}"
            exports = ", ".join(_EXPORT.findall(body))
            scopes.append(
                f"const {names[path]} = (() => {{\n{_EXPORT.sub('', body)}return {{ {exports} }};\n}})();"
            )
        return names[path]

    last = linked(entry)
    return "\n".join([*scopes, last])


@cache
def style() -> str:
    return "\n".join(path.read_text(encoding="utf-8") for path in sorted(_STYLES.glob("*.css")))
