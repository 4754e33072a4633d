"""One label in many files: by one mapping for the run, or by a key."""

import re

from support.inbox import PEOPLE, cli, fill, letter, masked_letter, masked_texts, named, statuses

PAPERS = {
    "act.md": "Работы приняло ООО «Ладога». " + letter(0),
    "contract.md": letter(1) * 300 + "Поставщик: ООО «Онега». Покупатель: ООО «Ладога».\n",
    "invoice.md": "Плательщик: ООО «Ладога». " + letter(2) + letter(0),
}


def papers(folder):
    folder.mkdir()
    for name, text in PAPERS.items():
        (folder / name).write_text(text, "utf-8")
    return folder


def test_one_mapping_gives_the_same_labels_however_many_workers_ran(tmp_path):
    for jobs in (1, 3):
        folder = papers(tmp_path / str(jobs))
        assert cli("run", folder, "--mapping", folder / "all.json", "--jobs", jobs).code == 0
    texts = masked_texts(folder)
    assert texts == masked_texts(tmp_path / "1")
    assert all("ООО «{{ORG_1}}»" in text for text in texts.values())
    assert named(folder, "*.json") == ["all.json"]
    for name, text in zip(PAPERS, texts.values(), strict=True):
        assert cli("unmask", "-", "--mapping", folder / "all.json", stdin=text).out == PAPERS[name]


def test_a_later_file_continues_the_mapping_and_losing_it_makes_every_file_due(inbox):
    shared = ["--mapping", inbox / "all.json"]
    statuses(fill(inbox, "b.md"), *shared)
    (inbox / "a.md").write_text(letter(1))
    (inbox / "bad.pdf").write_text("no PDF")
    assert statuses(inbox, *shared) == {"a.md": "masked", "b.md": "unchanged", "bad.pdf": "failed"}
    assert masked_texts(inbox) == {"a.masked.md": masked_letter(2), "b.masked.md": masked_letter(1)}

    (inbox / "all.json").unlink()
    assert statuses(inbox / "a.md", *shared) == {"a.md": "masked"}
    assert statuses(inbox, *shared, "--dry-run")["b.md"] == "planned"


def test_keyed_labels_let_a_folder_restore_an_answer_about_many_files(tmp_path):
    folder, key = papers(tmp_path / "keyed"), tmp_path / "labels.key"
    cli("keygen", key)
    assert cli("run", folder, "--label-key", key, "--jobs", 2).code == 0
    act, contract, invoice = (
        re.findall(r"\{\{PERSON_\w{12}\}\}", text) for text in masked_texts(folder).values()
    )
    assert act[0] == invoice[1]
    answer = cli("unmask", "-", "--mapping", folder, stdin="\n".join([act[0], contract[0], invoice[0]]))
    assert answer.out.split("\n") == PEOPLE[:3]


def test_a_folder_whose_mappings_disagree_is_refused(inbox):
    for name in ("a.md", "b.md"):
        cli("mask", fill(inbox, "a.md", "b.md") / name)
    ran = cli("unmask", "-", "--mapping", inbox, stdin="Звоните {{PERSON_1}}")
    assert (ran.code, ran.out) == (2, "")
    assert "disagree" in ran.err
