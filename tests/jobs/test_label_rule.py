"""A label that was once given means that person or is unknown, for ever, whatever happens to the folder."""

import os
import random
import re
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from unittest import mock

import pytest

from pii_ingest import MaskError, Options, RunOptions, load_mapping, mask_file, unmask_text
from pii_ingest.jobs import origin, outputs
from pii_ingest.jobs.folder.ledger import Ledger
from pii_ingest.jobs.folder.purge import Purge
from pii_ingest.jobs.folder.run import Run
from pii_ingest.jobs.storage import naming
from pii_ingest.jobs.workers.pool import Pool
from support.inbox import PEOPLE

STEPS = 40
SEEDS = int(os.environ.get("PII_INGEST_SEEDS", "12"))
PLACES = [{}, {"mapping_dir": "maps"}, {"mapping": "all.mapping.json"}, {"mapping_dir": "maps", "out": "out"}]
PHONES = {person: f"+7 916 555-01-4{number}" for number, person in enumerate(PEOPLE)}
VALUE = "|".join(map(re.escape, [*PEOPLE, *PHONES.values()]))
UNKNOWN = "[unknown value]"


class Killed(BaseException):
    pass


def in_this_process(_, function, tasks):
    """Takes the workers' place, so that a test can choose the moment of the kill."""
    for task in tasks:
        future = Future()
        future.set_result(function(task))
        yield task, future


@dataclass(frozen=True)
class Given:
    """A masked text that someone may have sent. Paths are from the working folder."""

    path: Path
    text: str
    values: tuple[str, ...]
    mapping: Path | None


class Office:
    """Does to a folder what users do, and remembers every text that was given out."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.places, self.roots, self.options = self.random.choice(PLACES), ["inbox"], Options(ner=False)
        self.given, self.backups, self.names = [], [], count()
        self.writes_left = None
        for folder in ("inbox/hr", "second"):
            Path(folder).mkdir(parents=True)

    def written(self, write, file):
        """Stands around the writing of each file's outputs."""
        if self.writes_left == 0:
            raise Killed
        done = write(file)
        values = tuple(re.findall(VALUE, file.task.source.read_text("utf-8")))
        path, mapping = (
            one and one.relative_to(Path.cwd()) for one in (done.result.outputs[0], file.task.mapping)
        )
        self.given.append(Given(path, file.masked.text, values, mapping))
        if self.writes_left is not None:
            self.writes_left -= 1
        return done

    def any_of(self, pattern):
        # A hash in a folder's name comes from the test's own path, and must not change the order.
        found = sorted(Path().rglob(pattern), key=lambda path: re.sub(r"~\w+", "", str(path)))
        return self.random.choice(found or [None])

    def edit(self):
        path = Path(
            self.random.choice(["inbox", "inbox/hr", "second"]), self.random.choice(["a.txt", "b.txt"])
        )
        people = self.random.sample(PEOPLE, self.random.randint(1, 2))
        verb = self.random.choice(["Договор подписывает", "Премию получает"])
        path.write_text("".join(f"{verb} {person}, тел. {PHONES[person]}.\n" for person in people), "utf-8")

    def run(self, roots=None):
        Run(
            roots or self.roots, self.options, RunOptions(**self.places, force=self.random.random() < 0.2)
        ).go()

    def run_one_file(self):
        if source := self.any_of("*.txt"):
            self.run([source])

    def mask(self):
        if source := self.any_of("*.txt"):
            mask_file(
                source,
                self.options,
                mapping=None if self.options.irreversible else self.places.get("mapping"),
            )

    def kill(self):
        """The ledger loses the finished files, and something else happens before the next run."""
        self.writes_left = self.random.randint(0, 2)
        with mock.patch.object(Ledger, "record"), suppress(Killed):
            self.run()
        self.writes_left = None
        self.random.choice([self.edit, self.put_back, self.delete_mapping, self.purge])()
        self.run()

    def rename(self):
        if source := self.any_of("*.txt"):
            target = source.with_name(f"c{next(self.names)}.txt")
            for name_of in (Path, naming.masked_beside, naming.mapping_beside)[: self.random.choice([1, 3])]:
                if name_of(source).exists():
                    name_of(source).rename(name_of(target))

    def move(self):
        if source := self.any_of("*.txt"):
            source.replace(Path(self.random.choice(["inbox", "inbox/hr", "second"]), source.name))

    def purge(self):
        if mapping := self.any_of("*.mapping.json"):
            list(Purge(0, False, False, None).go([mapping]))

    def delete_mapping(self):
        if mapping := self.any_of("*.mapping.json"):
            mapping.unlink()

    def back_up(self):
        if mapping := self.any_of("*.mapping.json"):
            self.backups.append((mapping, mapping.read_bytes()))

    def put_back(self):
        if self.backups:
            path, content = self.random.choice(self.backups)
            path.write_bytes(content)

    def change_options(self):
        self.places = self.random.choice(PLACES)
        self.roots = self.random.choice([["inbox"], ["inbox", "second"]])
        is_irreversible = not self.places and self.random.random() < 0.3
        self.options = Options(
            ner=False, irreversible=is_irreversible, preset=self.random.choice(["all", "resume"])
        )

    def step(self):
        often = [self.edit, self.edit, self.edit, self.run, self.run, self.run]
        rarely = [self.run_one_file, self.mask, self.kill, self.rename, self.move, self.purge]
        rarely += [self.delete_mapping, self.back_up, self.put_back, self.change_options]
        step = self.random.choice(often + rarely)
        print(step.__name__, self.places)
        step()


def assert_own_people(given, mapping):
    restored = unmask_text(given.text, mapping).text
    values = re.findall(f"{VALUE}|{re.escape(UNKNOWN)}", restored)
    assert all(value in (own, UNKNOWN) for value, own in zip(values, given.values, strict=True)), given


def check(all_given):
    for given in all_given:
        if given.mapping and given.mapping.exists():
            assert_own_people(given, load_mapping(given.mapping))
    for path, given in {given.path: given for given in all_given}.items():
        if given.mapping and path.exists():
            with suppress(MaskError):  # a folder may refuse to choose
                found = origin.find(given.text, path, Path(), None)
                if not found.warning:
                    assert_own_people(given, found.mapping)


@pytest.mark.parametrize("seed", range(SEEDS))
def test_every_text_ever_given_out_restores_to_its_own_people_or_to_unknown_values(
    seed, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    office, write = Office(seed), outputs.MaskedFile.write
    monkeypatch.setattr(Pool, "each", in_this_process)
    monkeypatch.setattr(Pool, "in_order", in_this_process)
    monkeypatch.setattr(outputs.MaskedFile, "write", lambda file: office.written(write, file))
    for _ in range(STEPS):
        office.step()
        check(office.given)
    assert office.given
