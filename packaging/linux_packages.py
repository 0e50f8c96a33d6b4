"""The .deb and the portable archive, made from the frozen app."""

import os
import platform
import shutil
import subprocess
import tarfile
from pathlib import Path

import icons
from trim import CARRIED_LIBRARIES

from luckdesk import __version__
from run import QT_LIBRARIES, ROOT

LINUX = ROOT / "packaging" / "linux"


def portable_archive(app: Path, stage: Path, target: Path) -> Path:
    shutil.copytree(app, stage, symlinks=True)
    add_desktop_files(stage / "share")
    shutil.copy(LINUX / "add-to-menu", stage)
    (stage / "licences").symlink_to("_internal/licences")
    open_to_all(stage)
    with tarfile.open(target, "w:gz", compresslevel=6) as archive:
        archive.add(stage, "luckdesk", filter=_ownerless)
    return target


def deb(app: Path, stage: Path, folder: Path) -> Path:
    shutil.copytree(app, stage / "usr/lib/luckdesk", symlinks=True)
    add_desktop_files(stage / "usr/share")
    _made_room_for(stage / "usr/bin/luckdesk").symlink_to("../lib/luckdesk/luckdesk")
    shutil.copy(ROOT / "LICENSE", _made_room_for(stage / "usr/share/doc/luckdesk/copyright"))
    (stage / "usr/share/doc/luckdesk/licences").symlink_to(
        "../../../lib/luckdesk/_internal/licences"
    )
    architecture = subprocess.check_output(["dpkg", "--print-architecture"], text=True).strip()
    control = (
        (LINUX / "control")
        .read_text(encoding="utf-8")
        .format(
            version=__version__,
            architecture=architecture,
            size=bytes_in(stage) // 1024,
            glibc=platform.libc_ver()[1],
            libraries=", ".join(
                package
                for name, package in QT_LIBRARIES.items()
                if not CARRIED_LIBRARIES.match(name)
            ),
        )
    )
    _made_room_for(stage / "DEBIAN/control").write_text(control, encoding="utf-8")
    open_to_all(stage)
    target = folder / f"luckdesk_{__version__}_{architecture}.deb"
    pack = ["dpkg-deb", "--root-owner-group", "-Zxz", "-z2", "--build", str(stage), str(target)]
    subprocess.run(pack, check=True, stdout=subprocess.DEVNULL)
    return target


def add_desktop_files(share: Path) -> None:
    """The menu entry, the file type, the software centre's page and the icons."""
    for place in (
        "applications/luckdesk.desktop",
        "mime/packages/luckdesk.xml",
        "metainfo/org.luckdesk.Luckdesk.metainfo.xml",
    ):
        shutil.copy(LINUX / Path(place).name, _made_room_for(share / place))
    theme = share / "icons/hicolor"
    shutil.copy(icons.SVG, _made_room_for(theme / "scalable/apps/luckdesk.svg"))
    for side in icons.SIDES:
        _made_room_for(theme / f"{side}x{side}/apps/luckdesk.png").write_bytes(icons.png(side))


def open_to_all(stage: Path) -> None:
    """Whatever the builder's umask was, every user must be able to run the app."""
    for path in (stage, *stage.rglob("*")):
        if not path.is_symlink():
            path.chmod(0o755 if os.access(path, os.X_OK) else 0o644)


def bytes_in(folder: Path) -> int:
    return sum(path.lstat().st_size for path in folder.rglob("*") if path.is_file())


def _made_room_for(path: Path) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    return path


def _ownerless(entry: tarfile.TarInfo) -> tarfile.TarInfo:
    entry.uid = entry.gid = 0
    entry.uname = entry.gname = "root"
    return entry
