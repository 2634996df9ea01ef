import io
from typing import NamedTuple

import pytest

from okey_rules.cli import main


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    def refusal(self):
        """The complaint of a command that refused its input, which is all that it printed."""
        assert (self.status, self.out, self.err.count("\n")) == (2, "", 1)
        return self.err


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    """Run the command in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, typed=""):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        try:
            status = main(list(map(str, arguments)))
        except SystemExit as exit:
            status = exit.code or 0
        return Outcome(status, *capsys.readouterr())

    return run
