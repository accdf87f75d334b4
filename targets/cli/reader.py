"""Reading many files: through the cache, on every core, with progress."""

import marshal
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from types import TracebackType
from typing import TYPE_CHECKING, TypeVar, cast

from session_analyzer.core.scan.digest import Digest
from session_analyzer.targets.cli.errors import describe
from session_analyzer.targets.cli.files import File
from session_analyzer.targets.cli.pool import run_jobs
from session_analyzer.targets.cli.reading import Advance, glimpse_file, scan_file

if TYPE_CHECKING:
    from session_analyzer.targets.cli.cache import Cache

Job = TypeVar("Job")
Result = TypeVar("Result")
Progress = Callable[[int], AbstractContextManager[Advance]]  # given the bytes to come


@contextmanager
def no_progress(total_bytes: int) -> Iterator[Advance]:
    yield lambda more_bytes: None


def try_scan(path: str, advance: Advance | None) -> Digest | OSError:
    try:
        return scan_file(path, advance)
    except OSError as error:
        return error


def _try_glimpse(path: str, advance: Advance | None) -> Digest | OSError:
    try:
        return glimpse_file(path)
    except OSError as error:
        return error


class Reader:
    """For one thread. A file that cannot be read is left out and named in `problems`."""

    def __init__(self, use_cache: bool = False, parallel: bool = False, progress: Progress = no_progress) -> None:
        self.problems: dict[str, str] = {}
        self.cache: Cache | None = _open_cache() if use_cache else None
        self._parallel = parallel
        self._progress = progress
        self._known: dict[tuple[str, File], Digest] = {}

    def __enter__(self) -> "Reader":
        return self

    def __exit__(self, kind: type | None, error: BaseException | None, trace: TracebackType | None) -> None:
        if self.cache is not None:
            self.cache.close()

    def digests(self, files: Sequence[File]) -> dict[str, Digest]:
        return self._read("digest", try_scan, files, [file.size_bytes for file in files])

    def glimpses(self, files: Sequence[File]) -> dict[str, Digest]:
        return self._read("glimpse", _try_glimpse, files, [0 for _ in files])

    def run(
        self, work: Callable[[Job, Advance | None], Result], jobs: Sequence[Job], sizes_bytes: Sequence[int]
    ) -> Iterator[tuple[int, Result]]:
        with self._progress(sum(sizes_bytes)) as advance:
            yield from run_jobs(work, jobs, sizes_bytes, advance, self._parallel)

    def recall(self, kind: str, file: File) -> bytes | None:
        return self.cache.get(f"{kind}:{file.path}", file.version) if self.cache and file.version else None

    def remember(self, kind: str, file: File, value: bytes) -> None:
        if self.cache and file.version:
            self.cache.put(f"{kind}:{file.path}", file.version, value)

    def _read(
        self,
        kind: str,
        work: Callable[[str, Advance | None], Digest | OSError],
        files: Sequence[File],
        sizes_bytes: Sequence[int],
    ) -> dict[str, Digest]:
        unread: dict[File, int] = {}
        for file, size_bytes in zip(files, sizes_bytes, strict=True):
            if (kind, file) in self._known:
                continue
            if (stored := self.recall(kind, file)) is None:
                unread[file] = size_bytes
            else:
                self._known[kind, file] = cast(Digest, marshal.loads(stored))
        jobs = list(unread)
        for index, digest in self.run(work, [file.path for file in jobs], list(unread.values())):
            if isinstance(digest, OSError):
                self.problems[jobs[index].path] = describe(digest)
                continue
            self._known[kind, jobs[index]] = digest
            if self.cache:
                self.remember(kind, jobs[index], marshal.dumps(cast(dict[str, object], digest)))
        return {file.path: self._known[kind, file] for file in files if (kind, file) in self._known}


def _open_cache() -> "Cache | None":
    from session_analyzer.targets.cli.cache import Cache, cache_folder

    folder = cache_folder()
    return None if folder is None else Cache(folder)
