"""What the two launchers in the Windows ZIP do. They speak Russian, and keep their window open to be read."""

import json
import re
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, suppress
from importlib.resources import files
from pathlib import Path

from pii_ingest import FileResult, JobError, MaskError, Options, RunOptions
from pii_ingest.cli import main
from pii_ingest.cli.console import say, use_utf8
from pii_ingest.cli.summary import Progress
from pii_ingest.extract.messages import CodedError, Notice
from pii_ingest.extract.system import is_readable_by_others
from pii_ingest.jobs.errors import describe
from pii_ingest.jobs.folder.run import Run
from pii_ingest.jobs.records import MASKED, UNCHANGED
from pii_ingest.jobs.tuning import tune_process

# One for the whole folder, so that a label means one thing in all its documents.
MAPPING = "замены.mapping.json"
# Nobody reviews the doubts here, as they do on the page, so those are hidden too.
_OPTIONS = Options(preset="auto", keep_format=True, cautious=True)
_PAGE_WORDS = json.loads(files("pii_ingest.service").joinpath("page/words/messages.ru.json").read_bytes())
# What a folder can meet, and the page cannot.
FOLDER_WORDS = {
    "no-such-path": "Не найдено: {path}",
    "unsupported-file": "Такие файлы программа не читает. Сохраните его как DOCX, XLSX или PDF.",
    "earlier-output": "Его создала сама программа. Перетащите исходный документ.",
    "output-name-clash": "Его результат назывался бы так же, как у другого файла. Переименуйте один из них.",
    "input-gone": "Файл удалили или переместили во время работы.",
    "input-changed": "Файл менялся во время чтения. Закройте его и повторите.",
    "stale-stays": "{cause} Прежний результат устарел, не отправляйте его. {reason}",
    "folder-held": "Эта папка уже обрабатывается в другом окне. Дождитесь, когда оно закончит.",
    **dict.fromkeys(
        ("unwritable-beside", "unwritable-ledger", "cannot-lock"),
        "В эту папку нельзя записывать, или с ней работал другой пользователь. Скопируйте документы к себе.",
    ),
    "unreadable-mapping": "Не открывается {path}. Возможно, его создал другой пользователь.",
    "mapping-not-json": "Файл {path} повреждён. Верните его из резервной копии.",
}
_TEMPLATES = _PAGE_WORDS["codes"] | FOLDER_WORDS


def _in_russian(value: object) -> str:
    """A message that only an administrator could act on stays in English."""
    if isinstance(value, Notice | CodedError | MaskError) and value.code in _TEMPLATES:
        values = {name: _in_russian(inner) for name, inner in value.values.items()}
        return str(_TEMPLATES[value.code].format(**values))
    # A noun, alone or before its numbers: "pages 2, 5".
    return re.sub(r"^\D+?(?= \d|$)", lambda noun: _PAGE_WORDS["values"].get(noun[0], noun[0]), str(value))


def _notes(file: FileResult) -> Iterator[str]:
    if file.status not in (MASKED, UNCHANGED):
        yield f"НЕ ЗАМАСКИРОВАН. {_in_russian(file.cause)}"
    if file.ocr:
        yield "это скан; цифры могли распознаться неверно и остаться в тексте, просмотрите его"
    if file.unread:
        yield f"не прочитано: {', '.join(map(_in_russian, file.unread))}"
    yield from map(_in_russian, file.copy_notices)
    yield from (f"ваши правки сохранены в файле {path.name}" for path in file.edited_copies)
    if file.earlier_mapping:
        yield f"прежние замены для него сохранены в файле {file.earlier_mapping.name}"


def _mask(paths: list[Path], folder: Path) -> bool:
    """True if every file has its masked text."""
    mapping = folder / MAPPING
    say(f"Обрабатывается {folder}")
    try:
        with closing(Progress()) as progress:
            results = Run(paths, _OPTIONS, RunOptions(mapping=mapping)).go(progress).files
    except (JobError, MaskError, OSError) as error:
        say(f"Работа не выполнена. {_in_russian(describe(error))}")
        return False
    for file in results:
        for note in _notes(file):
            say(f"{file.path.name}: {note}")
    statuses = Counter(file.status for file in results)
    done = statuses[MASKED] + statuses[UNCHANGED]
    say(f"Замаскировано файлов: {done} из {len(results)}.")
    if done:
        say("Файлы со словом masked в имени можно отдать нейросети, но сначала просмотрите их.")
        say(f"Файл «{MAPPING}» никому не отправляйте: в нём настоящие данные.")
    if mapping.exists() and is_readable_by_others(mapping):
        say(f"На этом диске нельзя закрыть файл «{MAPPING}» от других пользователей.")
    return done == len(results)


def _ask(question: str) -> str:
    say(question)
    with suppress(EOFError, KeyboardInterrupt):
        return input()
    return ""


def mask_folder() -> int:
    use_utf8()
    tune_process()
    dropped = sys.argv[1:] or [_ask("Перетащите папку в это окно и нажмите Enter.").strip().strip('"')]
    by_folder: dict[Path, list[Path]] = {}
    for path in map(Path, filter(None, dropped)):
        by_folder.setdefault(path if path.is_dir() else path.parent, []).append(path)
    is_whole = [_mask(paths, folder) for folder, paths in by_folder.items()]
    _ask("Нажмите Enter, чтобы закрыть окно.")
    return 0 if all(is_whole) else 1


def open_page() -> int:
    use_utf8()
    say("Страница сейчас откроется в браузере. Не закрывайте это окно, пока работаете с ней.")
    code = main(["serve", "--open", "--preset", "auto"])
    if code in (1, 2):
        _ask("Не удалось запустить; причина указана выше. Нажмите Enter, чтобы закрыть окно.")
    return code
