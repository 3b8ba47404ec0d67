import json

import pytest

from cli.main import main
from tests.table.arithmetic import shared_arithmetic


@pytest.fixture(autouse=True)
def _shared_arithmetic():
    with shared_arithmetic():
        yield


@pytest.fixture
def folder(tmp_path):
    (path := tmp_path / "league").mkdir()
    return path


@pytest.fixture
def standings(folder, capsys):
    """Puts these records in the folder, under these names, and adds it up."""

    def run(**records):
        for name, data in records.items():
            (folder / f"{name}.fourhand").write_bytes(data)
        assert main(["standings", str(folder), "--json"]) == 0
        found = json.loads(capsys.readouterr().out)
        found["by_name"] = {player["name"]: player for player in found["players"]}
        found["why"] = {each["file"][len(str(folder)) + 1 : -9]: each["why"] for each in found["left_out"]}
        return found

    return run
