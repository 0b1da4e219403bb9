import re
import tomllib

from packaging.requirements import Requirement

from tests.serving import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]


def test_nothing_is_imported_from_streamlits_insides():
    sources = [ROOT / "app.py", *(ROOT / "secondread").rglob("*.py"), *(ROOT / "pages").glob("*.py")]
    imports = re.compile(r"^\s*(?:from|import) streamlit\.(\w+)", re.M)
    used = {module for source in sources for module in imports.findall(source.read_text(encoding="utf-8"))}
    assert not used & {"web", "runtime", "elements", "auth_util"}


def test_the_local_judge_gets_no_tokenizers_without_the_methods_that_it_calls():
    wanted = {one.name: one.specifier for one in map(Requirement, PROJECT["optional-dependencies"]["local"])}
    assert "0.23.3" in wanted["tokenizers"] and "1.0.0" not in wanted["tokenizers"]
