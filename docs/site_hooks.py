"""MkDocs hooks. The manual links to source files such as ../examples/threads.py, which works in
the repository. The site has no such files, so each of them becomes a page."""

import re
from pathlib import Path

from mkdocs.structure.files import File, InclusionLevel

ROOT = Path(__file__).parent.parent
SOURCE_LINK = re.compile(r"\]\(\.\./([\w/]+\.(?:py|pyx|pxd))\)")


def on_files(files, config):
    pages = files.documentation_pages()
    for path in sorted(
        {path for page in pages for path in SOURCE_LINK.findall(page.content_string)}
    ):
        language = "python" if path.endswith(".py") else "cython"
        code = (ROOT / path).read_text(encoding="utf-8")
        text = f"---\nsearch:\n  exclude: true\n---\n# {path}\n\n````{language}\n{code}````\n"
        files.append(
            File.generated(
                config, f"code/{path}.md", content=text, inclusion=InclusionLevel.NOT_IN_NAV
            )
        )
    return files


def on_page_markdown(markdown, **_):
    return SOURCE_LINK.sub(r"](code/\1.md)", markdown)
