"""Stops the work on a request when its client has left."""

import asyncio
from dataclasses import dataclass

from starlette.types import ASGIApp, Message, Receive, Scope, Send


@dataclass(frozen=True)
class StopOnDisconnect:
    app: ASGIApp

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        body_read, is_answered = asyncio.Event(), False

        async def receive_body() -> Message:
            if body_read.is_set():
                await asyncio.Future()  # only `watch` listens from here on
            message = await receive()
            if not message.get("more_body"):
                body_read.set()
            return message

        async def send_and_note_end(message: Message) -> None:
            nonlocal is_answered
            is_answered = message["type"] == "http.response.body" and not message.get("more_body")
            await send(message)

        async def watch() -> None:
            await body_read.wait()
            await receive()  # after the body, the only message is that the exchange is over
            if not is_answered:
                work.cancel()

        work = asyncio.ensure_future(self.app(scope, receive_body, send_and_note_end))
        watcher = asyncio.create_task(watch())
        try:
            await work
        except asyncio.CancelledError:
            if not watcher.done():  # the server itself is stopping
                raise
        finally:
            watcher.cancel()
