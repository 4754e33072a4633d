"""Programs written against release 0.1.0 keep working: its names, arguments, flags and routes stay.

frozen/surface.json is what the `describe_` functions gave for that release. Never regenerate it.
"""

import dataclasses
import inspect
import json
from pathlib import Path

import pytest

import pii_ingest
from pii_ingest.cli.parser import build_parser
from support.inbox import cli

RELEASED = json.loads((Path(__file__).with_name("frozen") / "surface.json").read_text("utf-8"))
BY_POSITION = "POSITIONAL_OR_KEYWORD"
REQUIRED = "required"


def parameters_of(function):
    return {
        name: [one.kind.name, REQUIRED if one.default is one.empty else repr(one.default)]
        for name, one in inspect.signature(function).parameters.items()
    }


def describe_name(name):
    thing = getattr(pii_ingest, name)
    if isinstance(thing, type) and issubclass(thing, Exception):
        return {"bases": [base.__name__ for base in thing.__mro__[1:]]}
    if not dataclasses.is_dataclass(thing):
        return {"parameters": parameters_of(thing)}
    fields = {field.name for field in dataclasses.fields(thing)}
    members = [member for member in dir(thing) if member[0] != "_" and member not in fields]
    return {"parameters": parameters_of(thing), "members": members}


def describe_command(name):
    """Each flag or argument: how many values it takes, and its default."""
    commands = next(action for action in build_parser()._actions if action.dest == "command")
    return {
        flag: [action.nargs, REQUIRED if action.required else repr(action.default), *(action.choices or ())]
        for action in commands.choices[name]._actions
        for flag in action.option_strings or [f"argument {action.metavar}"]
    }


@pytest.mark.parametrize("name", RELEASED["names"])
def test_a_public_name_is_used_as_before(name):
    then, now = RELEASED["names"][name], describe_name(name)
    assert name in pii_ingest.__all__
    for kind in ("bases", "members"):
        assert set(then.get(kind, ())) <= set(now.get(kind, ()))
    old, new = then.get("parameters", {}), now.get("parameters", {})
    assert {name: new.get(name) for name in old} == old
    assert [name for name in new if name not in old and new[name][1] == REQUIRED] == []
    in_order = [name for name in old if old[name][0] == BY_POSITION]
    assert list(new)[: len(in_order)] == in_order


@pytest.mark.parametrize("command", RELEASED["commands"])
def test_a_command_takes_what_it_took(command):
    old, new = RELEASED["commands"][command], describe_command(command)
    serve_help = cli("serve", "--help").out
    for flag, (count, default, *choices) in old.items():
        assert new[flag][0] == count, flag
        # The command itself fills in this default, which depends on a later flag.
        assert default in (new[flag][1], REQUIRED) or (flag == "--port" and default in serve_help), flag
        assert set(choices) <= set(new[flag][2:]), flag
    assert [flag for flag in new if flag not in old and new[flag][1] == REQUIRED] == []


def test_each_route_answers_with_its_fields(server, upstream):
    def fields_of(route, **body):
        reply = server.http.post(route, json=body)
        assert reply.status_code == 200, route
        assert set(RELEASED["routes"][f"POST {route}"]) <= reply.json().keys(), route
        return reply.json()

    text = "Договор подписал Тимур Валеев."
    masked = fields_of("/mask", text=text, preset="all", types=["PERSON"], ner=True, review=True)
    assert fields_of("/unmask", text=masked["masked_text"], mapping=masked["mapping"])["text"] == text
    file = {"name": "a.txt", "data": "SGVsbG8="}
    fields_of("/mask/file", **file)
    fields_of("/unmask/file", **file, mapping=masked["mapping"])
    fields_of("/v1/chat/completions", model="m", messages=[{"role": "user", "content": text}])
    upstream.reply = lambda _: (200, {"content-type": "application/json"}, ['{"data": []}'])
    for method, route in map(str.split, RELEASED["routes"]):
        assert method == "POST" or server.http.get(route).status_code == 200, route
