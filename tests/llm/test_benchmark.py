from algebench_widgets.llm.model import find_model
from benchmarks import lesson_model
from tests.llm.replies import GOOD
from tests.llm.scripted_server import Failure


def test_malformed_and_refused_items_count_against_the_model(server, capsys):
    server.script(GOOD + "view 2: No sweep", GOOD, Failure(401))
    lesson_model.report(find_model("scripted"), 3)
    printed = capsys.readouterr().out
    assert "refused the key" in printed
    assert "Tokens reported: 20 in, 10 out" in printed
    assert "Views that pass: 1 of 3 (33%)" in printed
    assert "Questions that pass: 3 of 4 (75%)" in printed
    assert "checked key: 1 of 4 (25%)" in printed
