"""Finding the files below a folder that may be media."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from vire.indexing.file_types import may_be_media
from vire.media.subtitles.sidecars import find_sidecars

# Thumbnail and waste folders of file servers and Windows. Hidden names are passed over too.
_SYSTEM_FOLDERS = frozenset(
    {
        "@eadir",
        "@recycle",
        "#recycle",
        "$recycle.bin",
        "system volume information",
        "__macosx",
        "lost+found",
    }
)

Complain = Callable[[Path, OSError], None]
Admits = Callable[[Path], bool]
"""Whether a link, or a file that goes with another, may be read."""


@dataclass(frozen=True)
class Found:
    file: Path
    sidecars: list[Path]


def anything(_: Path) -> bool:
    return True


def walk(top: Path, avoid: Iterable[Path], complain: Complain, admits: Admits) -> Iterator[Found]:
    """Links are followed, but no folder is visited twice."""
    seen, folders = set(avoid), [top] if admits(top) else []
    while folders:
        folder = folders.pop()
        if (real := folder.resolve()) in seen:
            continue
        seen.add(real)
        found, subfolders = list_folder(folder, complain, admits)
        yield from found
        folders += reversed(subfolders)


def list_folder(folder: Path, complain: Complain, admits: Admits) -> tuple[list[Found], list[Path]]:
    """Its own files, and its subfolders."""
    names, subfolders = [], []
    try:
        for entry in sorted(entry for entry in folder.iterdir() if not is_junk(entry.name)):
            try:
                if admits is not anything and _leads_away(entry) and not admits(entry):
                    continue
                if entry.is_dir():
                    subfolders.append(entry)
                elif may_be_media(entry) and entry.is_file():
                    names.append(entry.name)
            except OSError as error:
                complain(entry, error)
        sidecars = find_sidecars(folder, names) if names else {}
    except OSError as error:
        complain(folder, error)
        return [], []
    found = [Found(folder / name, [*filter(admits, sidecars.get(name, []))]) for name in names]
    return found, subfolders


def _leads_away(entry: Path) -> bool:
    """Windows's junctions are links too, but pass for folders."""
    return entry.is_symlink() or entry.is_dir()


def is_junk(name: str) -> bool:
    return name.startswith(".") or name.lower() in _SYSTEM_FOLDERS
