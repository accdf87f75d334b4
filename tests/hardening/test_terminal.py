"""What reaches a real terminal."""

import os
import re
import subprocess
from contextlib import suppress

import pytest

from tests.hardening.command import PROGRAM, output_of, run
from tests.transcripts import Session

ESCAPES = "\x1b]0;title\x07\x1b[2J\x9b2J\x9d\r\x08\u202e[blink]shown[/blink]"
STYLE = re.compile("\x1b\\[[0-9;]*m")
CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]")


def on_a_terminal(*words):
    pty = pytest.importorskip("pty")
    screen, terminal = pty.openpty()
    environment = {**os.environ, "TERM": "xterm"}
    process = subprocess.Popen([*PROGRAM, *words], stdout=terminal, stderr=terminal, env=environment)
    os.close(terminal)
    shown = b""
    with suppress(OSError):  # how Linux says that the other end has closed
        while chunk := os.read(screen, 65536):
            shown += chunk
    os.close(screen)
    assert process.wait() == 0, shown
    return shown.replace(b"\r\n", b"\n")


@pytest.fixture
def hostile(tmp_path, monkeypatch):
    session = Session(cwd="/work/" + ESCAPES.replace("/", ""))
    session.title(ESCAPES)
    session.prompt("Go")
    session.tool(ESCAPES, {"command": ESCAPES}, chars=300_000)
    agent = session.agent(ESCAPES, ESCAPES, model=ESCAPES)
    agent.call()
    session.join(agent, error=True)
    session.call()
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    session.write(tmp_path)
    return session.id


@pytest.mark.parametrize(
    "command",
    [
        *["report --no-open", "list", "overview --no-open", "compare {id} {id} --no-open", "list --format json"],
        *[f"report --format {form}" for form in ("json", "csv", "md", "trace")],
    ],
)
def test_escape_sequences_in_a_transcript_never_reach_the_terminal(hostile, command, monkeypatch):
    monkeypatch.setenv("COLUMNS", "500")  # so that no title is cut
    shown = on_a_terminal(*command.format(id=hostile).split()).decode()
    assert "[blink]shown[/blink]" in shown
    assert CONTROL.findall(STYLE.sub("", shown)) == []


def test_nor_do_they_reach_a_pipe_or_a_message(hostile):
    ran = [run("report"), run("list"), run(ESCAPES + ".jsonl"), run("overview", "--project", ESCAPES)]
    for each in ran:
        assert "shown" in each.out + each.err and CONTROL.findall((each.out + each.err).replace(os.linesep, "")) == []


@pytest.mark.parametrize("encoding", ["ascii", "cp1252", "gbk"])
def test_a_terminal_that_is_not_utf_8_still_prints(session, tmp_path, monkeypatch, encoding):
    session.title("Fix the cart 购物车 ğ 😀")
    transcript = session.write(tmp_path)
    monkeypatch.setenv("PYTHONIOENCODING", encoding)
    for words in (["-o", tmp_path, "--no-open", "--lang", "zh"], ["--format", "md"]):
        assert "Fix the cart" in on_a_terminal(transcript, *words).decode(encoding)


def test_a_pipe_gets_utf_8_whatever_the_locale(session, tmp_path, monkeypatch):
    session.title("购物车")
    words = [session.write(tmp_path), "--format", "json"]
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    assert subprocess.run([*PROGRAM, *words], capture_output=True).stdout == output_of(*words).encode()
