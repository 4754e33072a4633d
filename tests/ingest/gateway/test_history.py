"""Earlier turns go up as they did before, and no conversation reaches another's values."""

import json

import pytest

from pii_ingest import Options
from pii_ingest.gateway import conversation
from pii_ingest.gateway.history import Memories
from pii_ingest.gateway.incoming import Kind
from pii_ingest.gateway.memory import Memory
from pii_ingest.gateway.outgoing import mask_request
from pii_ingest.jobs.prepared import prepare

PREPARED = prepare(Options(ner=False))
OLGA, OLEG = "Мухина Ольга Павловна", "Грач Олег Ильич"


def send(memories, *texts, caller="", prepared=PREPARED, **settings):
    """The texts are the user's and the model's by turns."""
    messages = [{"role": ("user", "assistant")[n % 2], "content": text} for n, text in enumerate(texts)]
    request = mask_request({"messages": messages, **settings}, prepared, memories=memories, caller=caller)
    request.keep()
    return request


def texts_of(request):
    return [message["content"] for message in json.loads(request.content)["messages"][1:]]


def forget_personal_data(memories):
    return Memories(sent_requests=memories.sent_requests, model_words=memories.model_words)


@pytest.fixture
def memories():
    return Memories()


def test_only_the_new_turns_are_read(memories, monkeypatch):
    send(memories, OLGA, "да", "ИНН 7701234560")
    read, mask_together = [], conversation.mask_together
    monkeypatch.setattr(
        conversation, "mask_together", lambda new, mask: mask_together(read.extend(new) or new, mask)
    )
    request = send(memories, OLGA, "да", "ИНН 7701234560", "нет", f"{OLEG} и {OLGA}")
    assert texts_of(request) == ["{{PERSON_1}}", "да", "ИНН {{INN_1}}", "нет", "{{PERSON_2}} и {{PERSON_1}}"]
    assert {piece.text for piece in read} == {"нет", f"{OLEG} и {OLGA}"}
    assert request.counts == {"PERSON": 3, "INN": 1}


@pytest.mark.parametrize("later", [lambda memories: memories, forget_personal_data])
def test_a_turn_that_has_left_is_not_changed_by_what_a_later_one_reveals(memories, later):
    (before,) = texts_of(send(memories, "Что сказал Грач?"))
    assert texts_of(send(later(memories), "Что сказал Грач?", "Кто?", OLEG)) == [
        before,
        "Кто?",
        "{{PERSON_1}}",
    ]
    assert texts_of(send(Memories(), "Что сказал Грач?", "Кто?", OLEG))[0] == "Что сказал {{PERSON_1}}?"


@pytest.mark.parametrize("options", [{}, {"legend": True}])
def test_a_server_that_remembers_nothing_gives_the_same_labels(memories, options):
    texts = [OLGA, "да", "Пишите на oleg@kedron.ru", "да", f"{OLEG}, ООО «Кедрон», Мухиной О.П."]
    settings = {"user": "olga@kedron.ru", "prepared": prepare(Options(ner=False, **options))}
    sent = [texts_of(send(memories, *texts[:count], **settings)) for count in (1, 3, 5)]
    assert (sent[0], sent[1]) == (sent[2][:1], sent[2][:3])
    assert texts_of(send(Memories(), *texts, **settings)) == sent[2]
    assert ("Мужчины: {{PERSON_2}}" in sent[2][-1]) == bool(options)


def test_an_edited_turn_takes_its_values_with_it(memories):
    send(memories, "Привет")
    send(memories, "Привет", "да", OLGA)
    edited = send(memories, "Привет", "да", OLEG)
    assert [entry.original for entry in edited.mapping.labels.values()] == [OLEG]


def test_another_user_who_writes_the_same_gets_none_of_the_firsts_settings(memories):
    send(memories, "Привет", user="olga@kedron.ru")
    assert send(memories, "Привет").mapping.labels == {}


@pytest.mark.parametrize("later", [lambda memories: memories, forget_personal_data])
def test_the_models_own_words_go_back_only_from_its_own_turn_and_caller(memories, later):
    written = f"{{{{ PERSON 1 }}}} не {OLEG}\nи не {{{{PERSON_2}}}}."
    heard = send(memories, OLGA).restorer.text(Kind.PROSE, written)
    *_, again, last = texts_of(send(later(memories), OLGA, heard, "Лобов Иван Ильич"))
    assert (again, last) == (written, "{{PERSON_3}}")
    assert "Грач" not in texts_of(send(memories, OLGA, heard, "да", caller="other"))[1]
    assert "Грач" not in texts_of(send(memories, OLGA, "да", heard))[2]


def test_the_models_words_are_masked_anew_if_their_labels_have_shifted(memories):
    heard = send(memories, OLEG, "да", OLGA).restorer.text(Kind.PROSE, "Это {{PERSON_2}}")
    assert texts_of(send(memories, OLGA, heard, "да"))[1] == "Это {{PERSON_1}}"


def test_the_models_question_explains_the_users_reply(memories):
    heard = send(memories, "Привет").restorer.text(Kind.PROSE, "Назовите ваш СНИЛС")
    assert texts_of(send(memories, "Привет", heard, "112-233-445 95"))[2] == "{{SNILS_1}}"


def test_a_memory_forgets_the_least_used_and_the_old():
    memory = Memory(max_bytes=25_000, seconds=3600)
    for key in "abc":
        memory.put(key, key, 10_000)
        memory.get("a")
    assert [memory.take(key) for key in "abca"] == ["a", None, "c", None]
    brief = Memory(max_bytes=25_000, seconds=0)
    brief.put("a", "a")
    assert brief.get("a") is None
