"""The providers' APIs, one module each. A request goes up in the dialect in which it came."""

from .base import Dialect
from .chat import Chat
from .embeddings import Embeddings
from .messages import Messages
from .responses import Responses

CHAT, MESSAGES = Chat(), Messages()
# By the route, which follows /v1/.
DIALECTS: dict[str, Dialect] = {
    route: dialect for dialect in (CHAT, MESSAGES, Responses(), Embeddings()) for route in dialect.routes
}
