"""`make wheel-check`: installs the project outside the checkout, by way of its sdist, and loads pages.

It downloads the dependencies, so it is not part of `make test`.
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.site.programs import ROOT, Server
from tests.site.visitor import Visitor


def install(folder):
    subprocess.run([sys.executable, "-m", "venv", folder / "venv"], check=True)
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "sdist", "-d", folder], cwd=ROOT, check=True
    )
    (sdist,) = folder.glob("*.tar.gz")
    pip = [folder / "venv/bin/pip", "install", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*pip, "--constraint", ROOT / "requirements.lock", sdist], check=True)
    return folder / "venv/bin/burstein"


def load_pages(server):
    visitor = Visitor(server.url)
    pages = ["/", "/about/", "/healthz", "/admin/", server.setup_path]
    files = set()
    for path in pages:
        page = visitor.get(path)
        assert page.status == 200, f"{path} gave {page.status}:\n{server.output}"
        files.update(re.findall(r'"(/static/[^"]+)"', page.text))
    assert {".css", ".js"} <= {Path(path).suffix for path in files}
    for path in files:
        assert visitor.get(path).status == 200, f"{path} is missing"
    for code, word in {"sv": "Turneringar", "tr": "Turnuvalar", "ru": "Турниры"}.items():
        assert word in visitor.get(f"/?lang={code}").text, f"the catalogue for {code} is missing"
    print(f"The installed copy served {len(pages)} pages and their {len(files)} static files.")


def main():
    with tempfile.TemporaryDirectory(prefix="burstein-wheel-") as name:
        folder = Path(name)
        command = [install(folder), "serve", "--port", "0"]
        with Server(command, cwd=folder, BURSTEIN_DATA=folder / "data", PYTHONPATH="") as server:
            load_pages(server)


if __name__ == "__main__":
    main()
