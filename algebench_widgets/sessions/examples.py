"""Three made-up sessions, each with one lesson to teach."""

from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from algebench_widgets.errors import SavedFileError
from algebench_widgets.files import PathLike, write_atomically
from algebench_widgets.sessions.session import Session
from algebench_widgets.sessions.sources import load_session
from algebench_widgets.sessions.synthetic import SyntheticSession


def write_examples(folder: PathLike) -> list[Path]:
    """Write three synthetic sessions into a folder, and return their paths.

    >>> lost_reads, cache_misses, old_version = write_examples("examples")  # doctest: +SKIP

    The first lost four files. The second resets three times and loses nothing. The third
    shrank under a version that leaves no trace on disk.
    """
    root = Path(folder).expanduser()
    sessions = [_lost_reads(), _cache_misses(), _old_version()]
    for session in sessions:
        for relative, data in session.files().items():
            try:
                (root / relative).parent.mkdir(parents=True, exist_ok=True)
            except OSError as error:
                raise SavedFileError(f"Cannot write to {root}: {error.strerror}.") from error
            write_atomically(root / relative, data)
    return [root / f"{session.name}.jsonl" for session in sessions]


def example_session() -> Session:
    with TemporaryDirectory() as folder:
        return replace(load_session(write_examples(folder)[0]), name="Made-up example")


def _read(session: SyntheticSession, *steps: dict[str, int]) -> list[str]:
    """One response a step. Sizes are in thousands of characters."""
    return [
        tool_use_id
        for step in steps
        for tool_use_id in session.read(
            {f"/home/ada/shop/{name}": size * 1000 for name, size in step.items()}
        )
    ]


def _converse(session: SyntheticSession, *, miss_cache: bool = False) -> None:
    session.reply()
    session.prompt()
    if miss_cache:
        session.miss_cache()
    session.reply()


def _start(session: SyntheticSession) -> list[str]:
    session.prompt(6_000)
    session.reply()
    early = _read(
        session,
        {"README.md": 8},
        {"docs/architecture.md": 46, "docs/payments.md": 38},
        {"src/checkout.py": 52},
        {"src/tax_rules.py": 27},
    )
    _read(session, {"src/cart.py": 24}, {"src/prices.py": 19})
    _converse(session, miss_cache=True)
    _read(session, {"tests/test_checkout.py": 61}, {"src/orders.py": 58, "src/stock.py": 33})
    _converse(session)
    return early


def _fill_and_clear(session: SyntheticSession, early: list[str], *, save: bool) -> None:
    _read(session, {"db/schema.sql": 72}, {"src/refunds.py": 64}, {"config.toml": 3})
    session.reply()
    session.clear(early, save=save)
    session.reply()
    _read(session, {"README.md": 8}, {"src/emails.py": 21}, {"src/invoices.py": 30})
    _converse(session)


def _lost_reads() -> SyntheticSession:
    session = SyntheticSession("lost-reads")
    early = _start(session)
    agent = session.subagent("a41f9c2")
    agent.prompt()
    _read(agent, {"src/search.py": 40}, {"src/catalog.py": 55}, {"src/reviews.py": 28})
    agent.reply()
    _fill_and_clear(session, early, save=True)
    return session


def _cache_misses() -> SyntheticSession:
    session = SyntheticSession("cache-misses")
    _start(session)
    for step in ({"src/emails.py": 21}, {"src/invoices.py": 30}):
        _read(session, step)
        _converse(session, miss_cache=True)
    session.reply()
    return session


def _old_version() -> SyntheticSession:
    session = SyntheticSession("old-version", version="2.0.58")
    _fill_and_clear(session, _start(session)[1:4], save=False)
    return session
