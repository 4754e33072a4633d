"""The outside programs: where their installers put them, how to get them, and running one."""

import os
import shutil
import subprocess
from dataclasses import dataclass
from glob import glob
from pathlib import Path

from . import system
from .messages import Notice


@dataclass(frozen=True)
class Program:
    """Each field is a table by `system.NAME`."""

    commands: dict[str, list[str]]  # a bare name is looked for on PATH; others may hold `*` and variables
    advice: dict[str, Notice]

    def path(self) -> str | None:
        return next(filter(None, map(_find, self.commands[system.NAME])), None)

    def how_to_install(self) -> Notice:
        return self.advice[system.NAME]


TESSERACT = Program(
    commands={
        "linux": ["tesseract"],
        "macos": ["tesseract", "/opt/*/bin/tesseract", "/usr/local/bin/tesseract"],
        "windows": [
            "tesseract.exe",
            r"%ProgramFiles%\Tesseract-OCR\tesseract.exe",
            r"%ProgramFiles(x86)%\Tesseract-OCR\tesseract.exe",
            r"%LOCALAPPDATA%\Programs\Tesseract-OCR\tesseract.exe",
            r"%LOCALAPPDATA%\Tesseract-OCR\tesseract.exe",
        ],
    },
    advice={
        "linux": Notice(
            "install Tesseract with Russian (package tesseract-ocr-rus)", code="get-tesseract-linux"
        ),
        "macos": Notice(
            "install Tesseract with Russian: brew install tesseract tesseract-lang",
            code="get-tesseract-macos",
        ),
        "windows": Notice(
            "install Tesseract from github.com/UB-Mannheim/tesseract/wiki, and tick Russian under "
            '"Additional language data"',
            code="get-tesseract-windows",
        ),
    },
)
LIBREOFFICE = Program(
    commands={
        "linux": ["soffice", "libreoffice", "/opt/libreoffice*/program/soffice"],
        "macos": [
            "soffice",
            "/Applications/LibreOffice.app/Contents/MacOS/soffice",
            "$HOME/Applications/LibreOffice.app/Contents/MacOS/soffice",
        ],
        "windows": [
            "soffice.exe",
            r"%ProgramFiles%\LibreOffice*\program\soffice.exe",
            r"%ProgramFiles(x86)%\LibreOffice*\program\soffice.exe",
        ],
    },
    advice={
        "linux": Notice("install it (package libreoffice)", code="get-libreoffice-linux"),
        "macos": Notice("install it: brew install libreoffice", code="get-libreoffice-macos"),
        "windows": Notice("install it from libreoffice.org/download", code="get-libreoffice-windows"),
    },
)


def _find(command: str) -> str | None:
    if Path(command).name == command:
        # Given a bare name, Windows would look in the working folder first, among other people's files.
        places = [str(Path(folder, command)) for folder in os.get_exec_path() if Path(folder).is_absolute()]
    else:
        places = sorted(glob(os.path.expandvars(command)), reverse=True)  # noqa: PTH207 - the newest first
    return next(filter(None, map(shutil.which, places)), None)


def run(command: list[str], timeout: float, data: bytes = b"", **variables: str) -> bytes:
    """Gives the program's output, or raises TimeoutExpired or CalledProcessError.

    `data` is its input, and `variables` are added to its environment.
    """
    streams = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    tree = system.ProcessTree(command, own_group=False, env=os.environ | variables, **streams)
    with tree.root as process:
        try:
            output, _ = process.communicate(data, timeout)
        finally:
            tree.kill()  # `soffice` only starts the real program
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return output
