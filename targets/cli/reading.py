"""Streaming one file into the scanner."""

import os
from collections.abc import Callable
from functools import partial
from typing import BinaryIO

from session_analyzer.core.scan.digest import Digest
from session_analyzer.core.scan.paths import role_of
from session_analyzer.core.scan.scanner import (
    GLIMPSE_TAIL_BYTES,
    MAX_LINE_BYTES,
    Scanner,
    finish_scan,
    has_seen_a_call,
    new_scanner,
    scan_line,
    scan_meta,
    skip_line,
)
from session_analyzer.targets.cli.files import StrPath, normal_path

Advance = Callable[[int], None]  # told how many more bytes were read

_BUFFER_BYTES = 256 * 1024
_PROGRESS_BYTES = 4 * 1024 * 1024


def scan_file(path: StrPath, advance: Advance | None = None) -> Digest:
    name = normal_path(path)
    with open(path, "rb", buffering=_BUFFER_BYTES) as stream:
        if role_of(name) == "meta":
            return scan_meta(name, stream.read(MAX_LINE_BYTES))
        scanner = new_scanner(name)
        unreported_bytes = 0
        for line in iter(partial(stream.readline, MAX_LINE_BYTES + 1), b""):
            size_bytes = len(line)
            if size_bytes <= MAX_LINE_BYTES:
                scan_line(scanner, line)
            else:
                _scan_long_line(scanner, stream, line)
            unreported_bytes += size_bytes
            if advance is not None and unreported_bytes >= _PROGRESS_BYTES:
                advance(unreported_bytes)
                unreported_bytes = 0
    if advance is not None:
        advance(unreported_bytes)
    return finish_scan(scanner)


def _scan_long_line(scanner: Scanner, stream: BinaryIO, head: bytes) -> None:
    if head.endswith(b"\n"):
        scan_line(scanner, head)
        return
    while head and not head.endswith(b"\n"):
        head = stream.readline(_BUFFER_BYTES)
    skip_line(scanner)


def glimpse_file(path: str) -> Digest:
    """A digest of the file's two ends, which is enough to name, date and place it."""
    scanner = new_scanner(path)
    with open(path, "rb") as stream:
        while not has_seen_a_call(scanner) and (line := stream.readline(MAX_LINE_BYTES)):
            scan_line(scanner, line)
        _seek_tail(stream)
        while line := stream.readline(MAX_LINE_BYTES):
            scan_line(scanner, line)
    return finish_scan(scanner)


def _seek_tail(stream: BinaryIO) -> None:
    """To the start of a line near the end. One long last line can fill the window, which then widens."""
    head_end = stream.tell()
    size_bytes = os.fstat(stream.fileno()).st_size
    window_bytes = GLIMPSE_TAIL_BYTES
    while size_bytes - window_bytes > head_end:
        stream.seek(size_bytes - window_bytes)
        stream.readline(window_bytes)
        if size_bytes - stream.tell() >= GLIMPSE_TAIL_BYTES // 8:
            return
        window_bytes *= 4
    stream.seek(head_end)
