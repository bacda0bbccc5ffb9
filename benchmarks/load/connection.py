"""One browser connection to loopback. It is written by hand, since the generator shares the server's two cores.

A library client costs about as much per request as the server does.
"""

import asyncio
import zlib
from functools import lru_cache
from typing import NamedTuple

LOOPBACK = "127.0.0.1"
PATIENCE = 15


class Answer(NamedTuple):
    status: int
    headers: dict[str, str]  # by their names in lower case
    body: bytes

    def text(self) -> str:
        return text_of(self.body)


def text_of(body: bytes) -> str:
    """A body as text, whether or not it came compressed."""
    return (zlib.decompress(body, 31) if body.startswith(b"\x1f\x8b") else body).decode(errors="replace")


class Connection:
    """Sends one request at a time, and connects again if the server has closed the line."""

    def __init__(self, port: int, headers: dict[str, str]) -> None:
        self._port = port
        self._always = _lines(
            {"Host": f"{LOOPBACK}:{port}", "Accept-Encoding": "gzip, deflate, br"} | headers
        )
        self._socket: _Socket | None = None
        self._turn = asyncio.Lock()

    async def ask(self, path: str, headers: dict[str, str], form: str | None = None) -> Answer:
        if form is not None:
            kind = "application/x-www-form-urlencoded"
            headers = headers | {"Content-Type": kind, "Content-Length": str(len(form))}
        method = "GET" if form is None else "POST"
        request = f"{method} {path} HTTP/1.1\r\n{self._always}{_lines(headers)}\r\n{form or ''}"
        async with self._turn:
            try:
                if not self._socket or self._socket.transport.is_closing():
                    connecting = asyncio.get_running_loop().create_connection(_Socket, LOOPBACK, self._port)
                    async with asyncio.timeout(PATIENCE):
                        _, self._socket = await connecting
                return await self._socket.send(request.encode())
            except BaseException:
                self.close()
                raise

    def close(self) -> None:
        if self._socket:
            self._socket.transport.close()
        self._socket = None


class _Socket(asyncio.BufferedProtocol):
    """Reads answers as their bytes arrive. All sockets read into one buffer, so a read allocates little."""

    _buffer = memoryview(bytearray(2**18))

    def connection_made(self, transport: asyncio.Transport) -> None:
        self.transport, self._received = transport, b""
        self._waiting: asyncio.Future[Answer] | None = None

    def send(self, request: bytes) -> asyncio.Future[Answer]:
        loop = asyncio.get_running_loop()
        self._waiting, self._received = loop.create_future(), b""
        self._timer = loop.call_later(PATIENCE, self._finish, TimeoutError())
        self.transport.write(request)
        return self._waiting

    def get_buffer(self, sizehint: int) -> memoryview:
        return self._buffer

    def buffer_updated(self, nbytes: int) -> None:
        self._received += self._buffer[:nbytes]
        try:
            if answer := parse(self._received):
                self._finish(answer)
        except (ValueError, KeyError) as error:
            self._finish(error)

    def connection_lost(self, exc: Exception | None) -> None:
        self._finish(exc or EOFError())

    def _finish(self, outcome: Answer | Exception) -> None:
        if self._waiting and not self._waiting.done():
            self._timer.cancel()
            if isinstance(outcome, Answer):
                self._waiting.set_result(outcome)
            else:
                self._waiting.set_exception(outcome)
        self._waiting, self._received = None, b""


def parse(received: bytes) -> Answer | None:
    """The answer in these bytes, or None until it is whole."""
    head, is_whole, body = received.partition(b"\r\n\r\n")
    if not is_whole:
        return None
    status, headers = _parse_head(head)
    if status in (204, 304):
        return Answer(status, headers, b"")
    if headers.get("transfer-encoding") == "chunked":
        return None if (joined := _join_chunks(body)) is None else Answer(status, headers, joined)
    return Answer(status, headers, body) if len(body) >= int(headers["content-length"]) else None


@lru_cache(maxsize=256)  # within a second, most answers have the same head as another
def _parse_head(head: bytes) -> tuple[int, dict[str, str]]:
    first, *lines = head.decode("latin-1").split("\r\n")
    headers = {}
    for line in lines:
        name, _, value = line.partition(": ")
        headers[name.lower()] = value
    return int(first[9:12]), headers


def _join_chunks(body: bytes) -> bytes | None:
    chunks, at = [], 0
    while (end := body.find(b"\r\n", at)) >= 0:
        size = int(body[at:end], 16)
        if (at := end + size + 4) > len(body):
            break
        if not size:
            return b"".join(chunks)
        chunks.append(body[end + 2 : at - 2])
    return None


def _lines(headers: dict[str, str]) -> str:
    return "".join([f"{name}: {value}\r\n" for name, value in headers.items()])
