"""The options that `ask` and `serve` share: where masked requests go."""

from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ..gateway.upstream import Upstream


def add_upstream(parser: ArgumentParser, required: bool) -> None:
    add = parser.add_argument
    add("--upstream", metavar="URL", required=required, help="the provider's base URL")
    add(
        "--upstream-header",
        metavar="HEADER",
        action="append",
        default=[],
        help="'NAME: VALUE' to add to every request, or a NAME to pass on from clients",
    )
    add("--upstream-proxy", metavar="URL", help="an HTTP proxy on the way to the upstream")


def upstream_of(arguments: Namespace) -> "Upstream":
    from ..gateway.upstream import Upstream  # only these two commands pay for an HTTP client

    return Upstream(arguments.upstream, arguments.upstream_header, arguments.upstream_proxy)
