from benchmarks import vision_model
from tests.llm.scripted_server import ScriptedServer


def test_a_model_that_never_sees_a_graph_is_right_only_where_there_is_none(monkeypatch, capsys):
    monkeypatch.setattr(vision_model, "TIERS", ("easy", "nongraph"))
    with ScriptedServer(default="INVALID_GRAPH") as server:
        server.configure(monkeypatch)
        vision_model.main(["blind", "--count", "1", "--mode", "on"])
    rows = {line.split()[0]: line.split()[3:7] for line in capsys.readouterr().out.splitlines()}
    assert rows["easy"] == ["0", "0", "1", "1"]
    assert rows["nongraph"] == ["1", "0", "0", "0"]
