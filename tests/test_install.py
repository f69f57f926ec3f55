"""Installs as users make them, each in a clean environment, run from an empty folder."""

import json
import os
import shutil
import subprocess
import sys
import tomllib
import venv
import zipfile
from pathlib import Path

import pytest

from tests.support.scenes import posts

ROOT = Path(__file__).parents[1]
NOT_SOURCE = shutil.ignore_patterns(".git", ".venv*", ".*_cache", ".bench", "__pycache__", "out")
EXTRAS = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["optional-dependencies"]
LLM = {"SATIRESCOUT_LLM_URL": "http://127.0.0.1:9/v1", "SATIRESCOUT_LLM_MODEL": "made-up"}

# For each extra: a use that needs it, and what it must make importable.
NEEDS = {
    "llm": (["analyze", "satire", "lines.txt"], LLM | {"SATIRESCOUT_ENGINE": "llm"}, "httpx"),
    "postgres": (["export"], {"SATIRESCOUT_LIBRARY": "postgresql://127.0.0.1:9/none"}, "psycopg"),
    "cluster": (
        [
            "backfill",
            "dump.jsonl",
            "--subreddit",
            "AITA",
            "-o",
            "out.jsonl",
            "--scheduler",
            "tcp://127.0.0.1:9",
        ],
        {},
        "fsspec, distributed, satirescout.backfill.cluster",
    ),
}


def run(*words, cwd, env=None, status=0):
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
    result = subprocess.run(
        list(map(str, words)), cwd=cwd, env=inherited | (env or {}), capture_output=True, encoding="utf-8"
    )
    assert result.returncode == status, result.stdout[-2000:] + result.stderr[-4000:]
    return result


class Environment:
    def __init__(self, folder):
        venv.create(folder, symlinks=os.name != "nt")
        self.bin = folder / ("Scripts" if os.name == "nt" else "bin")
        self.python = shutil.which("python", path=self.bin)
        self.packages = next(folder.rglob("site-packages"))
        self.empty = folder.with_name(f"{folder.name}-empty")
        self.empty.mkdir()

    def install(self, what):
        pip = (sys.executable, "-m", "pip", "--python", self.python, "--disable-pip-version-check")
        run(*pip, "install", "--no-compile", "--constraint", ROOT / "constraints.txt", what, cwd=self.empty)

    def satirescout(self, *words, **options):
        return run(self.bin / "satirescout", *words, cwd=self.empty, **options)

    def check_the_product(self):
        scouted = json.loads(self.satirescout("scout", "--sample", "--json").stdout)
        assert (len(scouted["shortlist"]), scouted["failed"]) == (10, [])
        assert Path(scouted["page"]).is_relative_to(self.empty)
        self.satirescout("benchmark", "--compare", ROOT / "benchmarks/baseline.json")


@pytest.fixture
def clone(tmp_path):
    """The working tree as a new clone of it would be, committed or not."""
    if not shutil.which("git"):
        pytest.skip("needs git")
    folder = shutil.copytree(ROOT, tmp_path / "clone", symlinks=True, ignore=NOT_SOURCE)
    git = ("git", "-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false")
    for words in (("init",), ("add", "."), ("commit", "--message", "Everything"), ("clean", "-fdx")):
        run(*git, *words, cwd=folder)
    yield folder
    shutil.rmtree(tmp_path, ignore_errors=True)  # Environments are large, and pytest keeps three runs.


def test_a_wheel_built_from_the_sdist_and_each_extra_alone(clone, tmp_path):
    run(sys.executable, "-m", "build", "--outdir", tmp_path / "dist", cwd=clone)
    (wheel,) = (tmp_path / "dist").glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        shipped = {name for name in archive.namelist() if ".dist-info/" not in name}
    package = (path for path in (clone / "satirescout").rglob("*") if path.is_file())
    assert shipped == {path.relative_to(clone).as_posix() for path in package} >= {"satirescout/py.typed"}

    plain = Environment(tmp_path / "plain")
    plain.install(wheel)
    plain.check_the_product()

    (plain.empty / "lines.txt").write_text("Made-Up Man Waits\n")
    (plain.empty / "dump.jsonl").write_text(json.dumps(posts(1)[0]))
    assert set(NEEDS) == set(EXTRAS) - {"dev", "train"}
    for extra, (words, env, modules) in NEEDS.items():
        if words:
            (line,) = plain.satirescout(*words, env=env, status=2).stderr.splitlines()
            assert f'pip install ".[{extra}]"' in line
        # It borrows the plain install, and so holds that and this extra, but no other.
        alone = Environment(tmp_path / extra)
        (alone.packages / "plain.pth").write_text(str(plain.packages))
        alone.install(f"{wheel}[{extra}]")
        run(alone.python, "-c", f"import {modules}", cwd=alone.empty)


def test_an_install_from_git(clone, tmp_path):
    environment = Environment(tmp_path / "git")
    environment.install(f"git+{clone.as_uri()}")
    environment.check_the_product()
