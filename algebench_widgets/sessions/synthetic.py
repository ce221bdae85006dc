"""Write made-up transcripts in Claude Code's format, for the examples and the benchmark."""

import json
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any
from uuid import NAMESPACE_OID, uuid5

_SOURCE_LINE = 'total = add_up(prices, currency="EUR")  # a made-up line of source code\n'
_NUMBERED_LINE = f"    12→{_SOURCE_LINE}"
_CHARACTERS_PER_TOKEN = 4


class SyntheticSession:
    """A conversation that keeps its own token counts, as the prompt cache would."""

    def __init__(self, name: str, version: str = "2.1.22", agent_id: str | None = None) -> None:
        self.name = name
        self.records: list[dict[str, Any]] = []
        self.base = 20_000
        self._cached = self._total = self.base
        self._clock = datetime(2026, 1, 15, 9, 0, tzinfo=UTC)
        self._count = 0
        self._seed = f"{name}/{agent_id}"
        self._sizes: dict[str, int] = {}
        self._saved_ids: list[str] = []
        self._subagents: dict[str, SyntheticSession] = {}
        self._common = {
            "isSidechain": agent_id is not None,
            **({"agentId": agent_id} if agent_id else {}),
            "cwd": "/home/ada/shop",
            "sessionId": name,
            "version": version,
        }

    def prompt(self, tokens: int = 900) -> None:
        self._clock += timedelta(seconds=40)
        self._total += tokens
        self._add("user", message={"role": "user", "content": "Please carry on."})

    def reply(self, tokens: int = 700) -> None:
        self._respond([{"type": "text", "text": "Here is what I found."}])
        self._total += tokens

    def read(self, sizes: dict[str, int]) -> list[str]:
        """One response that reads files of these lengths. Returns the tool-use ids."""
        paths = {f"toolu_{self._new_id()[:8]}{self._count}": path for path in sizes}
        self._respond(
            [
                {"type": "tool_use", "id": key, "name": "Read", "input": {"file_path": path}}
                for key, path in paths.items()
            ]
        )
        for key, path in paths.items():
            size = sizes[path]
            lines = size // len(_NUMBERED_LINE) + 1
            text = (_NUMBERED_LINE * lines)[:size]
            result = {"tool_use_id": key, "type": "tool_result", "content": text}
            file = {"filePath": path, "content": _SOURCE_LINE * lines, "numLines": lines}
            self._add(
                "user",
                message={"role": "user", "content": [result]},
                toolUseResult={"type": "text", "file": file},
            )
            self._sizes[key] = size // _CHARACTERS_PER_TOKEN
            self._total += self._sizes[key]
        return list(paths)

    def miss_cache(self) -> None:
        self._cached = self.base

    def clear(self, tool_use_ids: list[str], *, save: bool = True) -> None:
        """Drop these results from the context, and by default save them to tool-results/."""
        self._total -= sum(self._sizes.pop(key) for key in tool_use_ids)
        self.miss_cache()
        if save:
            self._saved_ids += tool_use_ids
            metadata = {"trigger": "auto", "compactedToolIds": tool_use_ids}
            self._add("system", subtype="microcompact_boundary", microcompactMetadata=metadata)

    def compact(self) -> None:
        self._add("system", subtype="compact_boundary")
        self._cached, self._total = self.base, self.base + 4_000
        self._sizes.clear()

    def subagent(self, agent_id: str) -> "SyntheticSession":
        agent = self._subagents[agent_id] = SyntheticSession(self.name, agent_id=agent_id)
        agent._clock = self._clock
        return agent

    def take_lines(self) -> bytes:
        """The records since the last call, as they stand in a file."""
        lines = [
            json.dumps(each, ensure_ascii=False, separators=(",", ":")) for each in self.records
        ]
        self.records = []
        return "".join(f"{line}\n" for line in lines).encode()

    def files(self) -> dict[Path, bytes]:
        """The transcript and all that lies beside it, by relative path."""
        files = {Path(f"{self.name}.jsonl"): self.take_lines()}
        for key in self._saved_ids:
            files[Path(self.name, "tool-results", f"{key}.txt")] = _NUMBERED_LINE.encode()
        for agent_id, agent in self._subagents.items():
            files[Path(self.name, "subagents", f"agent-{agent_id}.jsonl")] = agent.take_lines()
        return files

    def _respond(self, blocks: list[dict[str, Any]]) -> None:
        self._clock += timedelta(seconds=9)
        usage = {
            "input_tokens": 0,
            "cache_creation_input_tokens": self._total - self._cached,
            "cache_read_input_tokens": self._cached,
            "output_tokens": 80,
        }
        message = {"id": f"msg_{self._new_id()}", "role": "assistant", "usage": usage}
        for block in blocks:
            self._add("assistant", message={**message, "content": [block]})
        self._cached = self._total

    def _add(self, kind: str, **fields: object) -> None:
        stamp = self._clock.strftime("%Y-%m-%dT%H:%M:%S.000Z")
        record = {**self._common, "type": kind, **fields}
        self.records.append({**record, "uuid": self._new_id(), "timestamp": stamp})

    def _new_id(self) -> str:
        self._count += 1
        return str(uuid5(NAMESPACE_OID, f"{self._seed}/{self._count}"))
