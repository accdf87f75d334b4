"""Package data. It is read through `importlib.resources`, since the one-file program is a zip."""

from importlib.resources import files


def read_bytes(path: str) -> bytes:
    resource = files("session_analyzer")
    for step in path.split("/"):
        resource = resource / step
    return resource.read_bytes()


def read_generated(name: str) -> bytes:
    return read_bytes(f"targets/web/dist/{name}")


def languages() -> list[str]:
    names = (entry.name for entry in (files("session_analyzer") / "locales").iterdir())
    return sorted(name.removesuffix(".json") for name in names if name.endswith(".json"))
