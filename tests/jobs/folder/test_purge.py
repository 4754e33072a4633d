import shutil

from pii_ingest import load_mapping, unmask_text
from support import needs
from support.command import Ran
from support.inbox import cli, fill, letter, make_old, masked_letter, masked_texts, named, statuses


def purge_all(folder, *more):
    return cli("purge", folder, "--older-than", "0s", *more)


@needs.posix
def test_only_our_old_mappings_are_deleted(inbox, tmp_path, monkeypatch):
    monkeypatch.chdir(fill(inbox, "new.md", "sub/old.md"))
    statuses(inbox)
    (inbox / "search.mapping.json").write_text('{"properties": {}}')
    shutil.copy(inbox / "new.mapping.json", tmp_path / "outside.mapping.json")
    shutil.copy(inbox / "new.mapping.json", inbox / "copy.json")
    (inbox / "link.mapping.json").symlink_to(tmp_path / "outside.mapping.json")
    for path in tmp_path.rglob("*"):
        make_old(path, days=29 if path.name == "new.mapping.json" else 31)
    before = set(named(tmp_path, "*"))

    listed = cli("purge", ".", "--older-than", "30d", "--dry-run")
    assert (listed.code, listed.out, set(named(tmp_path, "*"))) == (0, "sub/old.mapping.json\n", before)
    purged = cli("purge", ".", "--older-than", "30d")
    assert (purged.code, purged.out) == (0, listed.out)
    assert purged.err == "search.mapping.json: kept: not a mapping that can be read\n1 purged\n"
    assert before - set(named(tmp_path, "*")) == {"inbox/sub/old.mapping.json"}


def test_a_purged_file_is_not_masked_again_until_it_changes_and_no_number_is_reused(inbox):
    statuses(fill(inbox, "a.md"))
    assert purge_all(inbox, "--quiet") == Ran(0, "", "")
    assert statuses(inbox) == {"a.md": "unchanged"}
    assert statuses(inbox, "--preset", "resume") == {"a.md": "skipped"}
    (inbox / "a.masked.md").unlink()
    assert "its mapping was purged; --force masks it again" in cli("run", inbox).err
    assert named(inbox, "a.*") == ["a.md"]

    (inbox / "a.md").write_text(letter(1))
    assert statuses(inbox) == {"a.md": "masked"}
    assert masked_texts(inbox) == {"a.masked.md": masked_letter(2)}
    assert unmask_text("{{PERSON_1}}", load_mapping(inbox / "a.mapping.json")).text == "[unknown value]"

    purge_all(inbox)
    assert statuses(inbox, "--force") == {"a.md": "masked"}
    assert masked_texts(inbox) == {"a.masked.md": masked_letter(3)}


def test_mask_reuses_no_number_either(inbox):
    source = fill(inbox, "deep/a.md") / "deep/a.md"
    for number, purged in enumerate([inbox, source.parent, source.with_name("a.mapping.json")], 1):
        assert cli("mask", source, "-o", "-").out == masked_letter(number)
        assert purge_all(purged).err == "1 purged\n"


def test_a_purged_shared_mapping_starts_again_for_new_files_only(inbox):
    shared = ["--mapping", inbox / "all.json"]
    statuses(fill(inbox, "a.md"), *shared)
    assert purge_all(inbox).err == "1 purged\n"
    (inbox / "b.md").write_text(letter(1))
    assert statuses(inbox, *shared) == {"a.md": "unchanged", "b.md": "masked"}
    assert masked_texts(inbox)["b.masked.md"] == masked_letter(2)


def test_orphans_are_mappings_whose_input_is_gone(inbox, tmp_path, monkeypatch):
    maps = tmp_path / "maps"
    statuses(fill(inbox, "kept.md", "gone.md", "old/gone.md", "share/2026/away.md"), "--mapping-dir", maps)
    cli("mask", "-", "--mapping", maps / "chat.mapping.json", stdin=letter())
    (inbox / "gone.md").unlink()
    shutil.rmtree(inbox / "old")
    shutil.rmtree(inbox / "share/2026")  # leaves what looks like an empty mount point
    monkeypatch.chdir(maps)
    assert cli("purge", ".", "--orphans", "--older-than", "1d").out == ""
    ran = cli("purge", ".", "--orphans")
    assert "away.mapping.json: kept: its input may be on a share that is not mounted" in ran.err
    assert named(maps, "*.json") == ["chat.mapping.json", "kept.mapping.json", "share/2026/away.mapping.json"]


def test_a_mapping_renamed_with_its_input_is_no_orphan(inbox):
    cli("mask", fill(inbox, "a.md") / "a.md")
    for ending in (".md", ".mapping.json"):
        (inbox / f"a{ending}").rename(inbox / f"b{ending}")
    assert cli("purge", inbox, "--orphans").err == "0 purged\n"


def test_an_encrypted_mapping_needs_its_key_unless_the_ledger_knows_its_numbers(inbox, tmp_path):
    key = ["--mapping-key", tmp_path / "key"]
    cli("keygen", tmp_path / "key")
    statuses(fill(inbox, "a.md", "b.md"), *key)
    cli("mask", "-", "--mapping", inbox / "b.mapping.json", *key, stdin=letter(2))
    ran = purge_all(inbox)
    assert (ran.code, named(inbox, "*.json")) == (1, ["b.mapping.json"])
    assert "--mapping-key" in ran.err
    assert purge_all(inbox, *key).code == 0
    assert cli("mask", inbox / "a.md", "-o", "-").out == masked_letter(2)
    assert cli("mask", inbox / "b.md", "-o", "-").out == masked_letter(3)
