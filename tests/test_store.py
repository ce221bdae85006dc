from threading import Thread

from algebench_widgets.store import Store


def test_a_change_that_was_overtaken_is_made_again_on_the_newer_state():
    heard = []
    store = Store(("start",), lambda: heard.append(store.state))

    def slow(state):
        if "quick" not in state:
            (thread := Thread(target=store.update, args=[lambda now: (*now, "quick")])).start()
            thread.join()
        return (*state, "slow")

    assert store.update(slow) == ("start", "quick", "slow")
    store.update(lambda state: state)
    assert heard == [("start", "quick"), ("start", "quick", "slow")]
