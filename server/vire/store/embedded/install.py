"""conda-forge's PostgreSQL, installed once per user."""

import asyncio
import os
import shutil
import sys
from pathlib import Path

from filelock import FileLock

from vire.errors import VireError
from vire.progress import Report
from vire.store.embedded.account import check_owner, is_root

# A data folder opens only with the major version that made it.
MAJOR_VERSION = 18

# PostgreSQL will not run as root, and the account it gets cannot read root's home.
_ROOT_CACHE = Path("/var/cache/vire")


def postgres_programs(cache: Path, report: Report) -> Path:
    """The folder that holds `postgres` and `initdb`."""
    if is_root():
        cache = _root_cache()
    prefix = cache / f"postgresql-{MAJOR_VERSION}"
    complete = prefix / "complete"
    if not complete.exists():
        report("installing PostgreSQL", None)
        cache.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{prefix}.lock"):
            if not complete.exists():
                _install(prefix)
                complete.touch()
    return prefix / "Library" / "bin" if sys.platform == "win32" else prefix / "bin"


def _root_cache() -> Path:
    try:
        _ROOT_CACHE.mkdir(parents=True)
        _ROOT_CACHE.chmod(0o755)
    except FileExistsError:
        check_owner(_ROOT_CACHE)
    return _ROOT_CACHE


def _install(prefix: Path) -> None:
    packages = Path(f"{prefix}.packages")
    shutil.rmtree(prefix, ignore_errors=True)
    umask = os.umask(0o022)
    try:
        asyncio.run(_solve_and_link(prefix, packages))
    except Exception as error:
        raise VireError(
            f"PostgreSQL could not be installed from conda-forge: {error}. "
            "Check the connection, or set VIRE_DATABASE_URL to a server of your own."
        ) from error
    finally:
        os.umask(umask)
        shutil.rmtree(packages, ignore_errors=True)


async def _solve_and_link(prefix: Path, packages: Path) -> None:
    import rattler

    records = await rattler.solve(
        ["conda-forge"],
        [f"postgresql {MAJOR_VERSION}.*"],
        gateway=rattler.Gateway(cache_dir=packages / "index"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(records, prefix, cache_dir=packages, show_progress=False)
