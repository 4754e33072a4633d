"""`pii-ingest serve`."""

from argparse import ArgumentParser, Namespace
from functools import partial

from pii_ingest.jobs.options import Options
from pii_ingest.jobs.prepared import prepare
from pii_ingest.jobs.version import VERSION

from ..console import say
from ..inputs import options_of
from ..option_groups import add_masking, add_reading
from ..upstream_options import add_upstream, upstream_of

PURPOSE = "start the HTTP API, the gateway and the review page"
EXAMPLE = "serve --preset auto"

_PORT = 8377


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--host",
        default="127.0.0.1",
        help="beyond loopback, PII_INGEST_TOKEN must be set (default: %(default)s)",
    )
    add("--port", type=int, help=f"default: {_PORT}; with --open, any free port if that one is taken")
    add("--open", action="store_true", help="show the page in a browser; start no second server like this")
    add(
        "--allow-host",
        metavar="NAME",
        action="append",
        default=[],
        help="another name by which clients reach this server",
    )
    add_upstream(parser, required=False)
    add("--max-body-mb", metavar="N", type=int, default=32, help="default: %(default)s")
    add("--floor", action="store_true", help="let a request hide more than these settings, but never less")
    add_masking(parser)
    add_reading(parser)


def execute(arguments: Namespace) -> int:
    from ...service import desktop
    from ...service.server import serve

    prepared, host, port = prepare(options_of(Options, arguments)), arguments.host, arguments.port
    if port is None:
        port = desktop.free_port(host, _PORT) if arguments.open else _PORT
    start = partial(
        serve,
        prepared,
        host,
        port,
        arguments.allow_host,
        upstream_of(arguments) if arguments.upstream else None,
        arguments.max_body_mb,
        arguments.floor,
        say,
    )
    if arguments.open:
        desktop.open_page(start, prepared.fingerprint(VERSION, arguments), say)
    else:
        start()
    return 0
