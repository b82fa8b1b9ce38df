"""Who PostgreSQL runs as: the user, or `nobody` in place of root."""

import os
import stat
import sys
from pathlib import Path
from typing import Any

from vire.errors import VireError


def is_root() -> bool:
    return sys.platform != "win32" and os.geteuid() == 0


def check_owner(folder: Path) -> None:
    """Refuse a folder in which someone else could have put anything."""
    if sys.platform == "win32":
        return
    status = folder.lstat()
    if status.st_uid != os.geteuid() or not stat.S_ISDIR(status.st_mode):
        raise VireError(f"{folder} is a link or belongs to another user.")
    if status.st_mode & 0o022:
        raise VireError(f"Other users can write to {folder}. Run `chmod go-w` on it.")


def process_options() -> dict[str, Any]:
    """Arguments for `subprocess` that drop root's rights."""
    if not is_root():
        return {}
    user, group = _nobody()
    return {"user": user, "group": group, "extra_groups": []}


def hand_over(path: Path) -> None:
    """Give a file or folder that VIRE made, and all within it, to PostgreSQL's account."""
    if is_root() and path.lstat().st_uid == 0:
        for each in [*path.rglob("*"), path]:
            os.chown(each, *_nobody(), follow_symlinks=False)


def _nobody() -> tuple[int, int]:
    import pwd

    account = pwd.getpwnam("nobody")
    return account.pw_uid, account.pw_gid
