"""Builds pii-ingest-windows.zip on Linux. It needs micromamba and a network; the ZIP needs neither.

python3 scripts/windows/build.py [FOLDER]        # default: dist
"""

import io
import json
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from importlib.metadata import distributions
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
PYTHON = "3.12"
# A launcher's file name -> the function that it runs.
LAUNCHERS = {
    "Открыть страницу.exe": "launchers:open_page",
    "Замаскировать папку.exe": "launchers:mask_folder",
    "pii-ingest.exe": "pii_ingest.cli:main",
}
# Windows 10 has its own C runtime, and the rest are not used.
UNUSED_PACKAGES = {
    "ucrt",
    "tk",
    "tzdata",
    "ca-certificates",
    "pip",
    "setuptools",
    "wheel",
    "packaging",
    "vcomp14",
}
UNUSED_MODULES = ["ensurepip", "idlelib", "lib2to3", "test", "tkinter", "turtledemo", "venv"]


def run(*command: str | Path, **variables: str) -> None:
    subprocess.run(command, check=True, env=os.environ | variables)


def make_environment(folder: Path, *arguments: str) -> None:
    create = ["micromamba", "create", "--quiet", "--yes", "--override-channels", "--channel", "conda-forge"]
    run(*create, "--prefix", folder, f"python={PYTHON}", *arguments, CONDA_OVERRIDE_WIN="10")


def copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)


def place_of(name: str) -> Path | None:
    """Where a file of a conda package goes in our Python's folder, if it is needed."""
    path = Path(name)
    if path.suffix == ".dll":
        return Path(path.name)  # beside python.exe, it is found without PATH
    if path.suffix == ".py" and path.parts[0] == "Lib":
        return None if path.parts[1] in UNUSED_MODULES else path
    is_extension = path.suffix == ".pyd" and not path.name.startswith(("_test", "_tkinter"))
    return path if is_extension or name == "python.exe" else None


def add_python(environment: Path, python: Path, licences: Path) -> list[str]:
    """Gives a line about each package that it took."""
    lines = []
    for record in sorted(environment.glob("conda-meta/*.json")):
        package = json.loads(record.read_bytes())
        if package["name"] in UNUSED_PACKAGES:
            continue
        for name in package["files"]:
            if place := place_of(name):
                copy(environment / name, python / place)
        texts = Path(package["extracted_package_dir"], "info/licenses")
        if texts.is_dir():
            shutil.copytree(texts, licences / package["name"])
        lines.append(f"{package['name']} {package['version']}: {package['license']}")
    # With this file, Python ignores the registry, PYTHONPATH and any other Python on the machine.
    (python / f"python{PYTHON.replace('.', '')}._pth").write_text("Lib\nDLLs\nLib\\site-packages\n", "utf-8")
    return lines


def add_product(tools: Path, packages: Path) -> None:
    uv, python = [tools / "bin/uv", "--quiet"], ["--python", tools / "bin/python"]
    run(*uv, "build", *python, "--out-dir", tools / "dist", ROOT)
    (wheel,) = tools.glob("dist/*.whl")
    # Unlike pip, uv chooses the dependencies as Windows would.
    windows = ["--python-platform", "windows", "--link-mode", "copy"]
    run(*uv, "pip", "install", *python, *windows, "--target", packages, wheel)
    shutil.rmtree(packages / "bin")  # these scripts are for Linux
    next(packages.glob("pii_ingest-*/direct_url.json")).unlink()  # it names the builder's folder
    copy(HERE / "launchers.py", packages / "launchers.py")


def add_licences(packages: Path, licences: Path) -> list[str]:
    lines = []
    for package in distributions(path=[str(packages)]):
        about = package.metadata
        for file in package.files or ():
            if any(word in str(file).upper() for word in ("LICEN", "COPYING", "NOTICE")):
                copy(packages / file, licences / package.name / Path(*file.parts[1:]))
        classified = [
            line.rpartition(":: ")[2] for line in about.get_all("Classifier", ()) if "License" in line
        ]
        licence = about.get("License-Expression") or ", ".join(classified) or about.get("License", "")
        lines.append(f"{package.name} {package.version}: {licence or 'see its folder'}")
    return lines


def add_launchers(tools: Path, top: Path) -> None:
    """Each is made as pip makes a command: distlib's stub, a line that names Python, and a zipped script.

    A batch file would not do: cmd.exe takes the `&` in a dropped folder's name for the start of a command.
    """
    stub = next(tools.glob("lib/python*/site-packages/distlib/t64.exe")).read_bytes()
    for name, target in LAUNCHERS.items():
        module, function = target.split(":")
        archive = io.BytesIO()
        with zipfile.ZipFile(archive, "w") as script:
            script.writestr(
                "__main__.py", f"from {module} import {function}\nraise SystemExit({function}())\n"
            )
        (top / name).write_bytes(stub + b"#!<launcher_dir>\\python\\python.exe\n" + archive.getvalue())
    copy(
        next(tools.glob("lib/python*/site-packages/distlib-*/**/LICENSE.txt")),
        top / "licences/distlib/LICENSE",
    )


def compile_modules(tools: Path, top: Path) -> None:
    """Its folder may be read-only later. Unpacking changes the sources' times, so they are not checked."""
    compiling = ["-Wignore", "-m", "compileall", "-qqf", "--invalidation-mode", "unchecked-hash", "-s", top]
    # Some packages carry a file for Python 2, which fails here and is never imported.
    subprocess.run([tools / "bin/python", *compiling, top / "python/Lib"], check=False)


def write_for_notepad(path: Path, text: str) -> None:
    path.write_text(text, "utf-8-sig", newline="\r\n")


def build(scratch: Path, folder: Path) -> str:
    tools, environment, top = scratch / "tools", scratch / "windows", scratch / "zip/pii-ingest"
    python, licences = top / "python", top / "licences"
    packages = python / "Lib/site-packages"
    make_environment(tools, "uv", "distlib")
    make_environment(environment, "--platform", "win-64")
    contents = add_python(environment, python, licences)
    add_product(tools, packages)
    contents += add_licences(packages, licences)
    add_launchers(tools, top)
    write_for_notepad(licences / "index.txt", "\n".join(sorted(contents, key=str.lower)) + "\n")
    write_for_notepad(top / "Прочтите.txt", (ROOT / "README.ru.md").read_text("utf-8"))
    compile_modules(tools, top)
    return shutil.make_archive(str(folder / "pii-ingest-windows"), "zip", top.parent)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        print(build(Path(name), Path(sys.argv[1] if sys.argv[1:] else "dist").resolve()))
