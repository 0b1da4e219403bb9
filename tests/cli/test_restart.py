import secondread
from secondread.server import access
from tests.invented import decision
from tests.serving import Server


def test_a_server_that_restarts_after_its_token_was_read_is_asked_again(tmp_path, monkeypatch):
    read_owner, tokens = access._read_owner, []
    with Server(tmp_path / "db") as server:

        def read_and_restart(path):
            owner = read_owner(path)
            if not tokens:
                server.kill()
                server.start()
            tokens.append(owner.token)
            return owner

        monkeypatch.setattr(access, "_read_owner", read_and_restart)
        secondread.evaluate(decision(wrong=1), db=server.db, run="run")
        assert (len(set(tokens)), len(server.items(run="run"))) == (2, 1)
