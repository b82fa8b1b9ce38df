"""Installs conda-forge's Node into the folder given, unless it is there already."""

import asyncio
import shutil
import sys
from pathlib import Path

import rattler


async def install(prefix: Path, packages: Path) -> None:
    records = await rattler.solve(
        ["conda-forge"],
        ["nodejs 22.*"],
        gateway=rattler.Gateway(cache_dir=packages / "index"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(records, prefix, cache_dir=packages, show_progress=False)


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    complete, downloads = folder / "complete", folder.with_suffix(".packages")
    if not complete.exists():
        print("Installing Node, to check the web client with.")
        shutil.rmtree(folder, ignore_errors=True)
        asyncio.run(install(folder, downloads))
        shutil.rmtree(downloads, ignore_errors=True)
        complete.touch()
