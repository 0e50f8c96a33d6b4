"""Builds the frozen app and this system's installers into dist/. Run it as `run.py build`."""

import argparse
import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

import linux_packages

from luckdesk import __version__
from run import ROOT, apt_install, loads

HERE = ROOT / "packaging"
DIST = ROOT / "dist"
WORK = ROOT / "build" / "app"
APP = DIST / "luckdesk"
LARGEST_MIB = 140


def main() -> None:
    parser = argparse.ArgumentParser(prog="run.py build", description=__doc__)
    parser.add_argument("--app-only", action="store_true", help="make no installers")
    app_only = parser.parse_args().app_only
    if sys.platform == "linux":
        install_linux_tools()
    for folder in (DIST, WORK):
        shutil.rmtree(folder, ignore_errors=True)
    freeze = [sys.executable, "-m", "PyInstaller", "--noconfirm", "--log-level", "WARN"]
    run(*freeze, "--workpath", WORK, "--distpath", DIST, HERE / "luckdesk.spec")
    size = linux_packages.bytes_in(APP) / 2**20
    print(f"{APP}: {size:.1f} MiB")
    if size > LARGEST_MIB:
        sys.exit(f"The app may take at most {LARGEST_MIB} MiB. See packaging/trim.py.")
    for made in () if app_only else installers():
        print(f"{made}: {made.stat().st_size / 2**20:.1f} MiB")


def install_linux_tools() -> None:
    missing = [] if shutil.which("objdump") and shutil.which("strip") else ["binutils"]
    library = f"libpython3.{sys.version_info.minor}"
    if sys.base_prefix == "/usr" and not loads(f"{library}.so.1.0"):
        missing.append(library)
    if missing and not apt_install(missing):
        sys.exit(f"Building needs {' and '.join(missing)}.")


def installers() -> list[Path]:
    system = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
    stem = f"luckdesk-{__version__}-{system}-{platform.machine().lower()}"
    if system == "windows":
        return [windows_installer(DIST / f"{stem}-setup.exe")]
    if system == "macos":
        return [disk_image(DIST / f"{stem}.dmg")]
    made = [linux_packages.portable_archive(APP, WORK / "portable", DIST / f"{stem}.tar.gz")]
    if shutil.which("dpkg-deb"):
        made.append(linux_packages.deb(APP, WORK / "deb", DIST))
    else:
        print("No .deb was made: this system has no dpkg-deb.")
    return made


def windows_installer(target: Path) -> Path:
    usual = Path(os.environ.get("PROGRAMFILES(X86)", ""), "NSIS")
    makensis = shutil.which("makensis") or shutil.which("makensis", path=usual)
    if not makensis:
        sys.exit("The installer needs NSIS: `winget install NSIS.NSIS`, then build again.")
    values = {
        "APP": APP,
        "ICON": WORK / "luckdesk" / "luckdesk.ico",
        "TARGET": target,
        "VERSION": __version__,
    }
    defines = (f"-D{name}={value}" for name, value in values.items())
    run(makensis, "-V2", "-WX", *defines, HERE / "windows" / "installer.nsi")
    return target


def disk_image(target: Path) -> Path:
    contents = WORK / "image"
    contents.mkdir()
    run("ditto", DIST / "Luckdesk.app", contents / "Luckdesk.app")  # Keeps links and signatures.
    (contents / "Applications").symlink_to("/Applications")
    run(
        "hdiutil",
        "create",
        "-volname",
        "Luckdesk",
        "-srcfolder",
        contents,
        "-format",
        "UDZO",
        target,
    )
    return target


def run(*command: str | Path) -> None:
    if subprocess.call(command):
        sys.exit(f"The build stopped at: {' '.join(map(str, command))}")


if __name__ == "__main__":
    main()
