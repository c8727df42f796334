"""The package's license expression and license files cover every data set that it ships."""

import re
import tomllib
from pathlib import Path

from workings import datasets

ROOT = Path(__file__).parents[2]
LINES = re.findall(r"(?m)^\| (`.*?`) \| (\S+) \|", (ROOT / "licenses/DATA.md").read_text("utf-8"))


def test_every_data_set_has_its_terms_once():
    listed = [name for names, _ in LINES for name in re.findall("`(.*?)`", names)]
    assert sorted(listed) == datasets.names()


def test_the_expression_and_the_files_are_those_terms():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    terms = {name for _, name in LINES}
    assert set(project["license"].split(" AND ")) == terms
    files = {file.stem for pattern in project["license-files"] for file in ROOT.glob(pattern)}
    assert files == terms | {"LICENSE", "DATA"}
