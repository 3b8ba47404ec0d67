"""The web server: one page behind each secret path, and the WebSocket that the page opens there."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from importlib.resources import files

from aiohttp import web

from cli.phone.channel import REQUEST_SIZE
from cli.phone.http_listener import HttpListener
from cli.phone.language import installed_languages, preferred, translate_page
from cli.phone.page_socket import Goodbye, PageSocket
from cli.words.phones import WRONG_LINK, WRONG_ORIGIN
from p2p.i18n import Language, translated

MAX_MESSAGE = 2 * REQUEST_SIZE  # bytes; nothing larger is even read
MAX_CONNECTIONS = 256  # that hold no seat; a browser opens up to six while it loads the page
HEARTBEAT = 10.0  # seconds; a phone that leaves a ping unanswered for half as long again has gone
PARTING = 2.0  # seconds for last words to reach a phone

_TYPES = {"css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; base-uri 'none'; form-action "
    "'none'; connect-src 'self' ws://{host}; frame-ancestors 'none'; require-trusted-types-for 'script'"
)
_HEADERS = {
    "Cache-Control": "no-store",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Server": "fourhand",
}

# aiohttp logs a traceback for every malformed request, which would land in the middle of the cards.
_UNHEARD = logging.Logger("fourhand.phone")
_UNHEARD.disabled = True


class Site:
    """The server of one laptop's pages.

    `on_visit` is told each secret that is asked for and the caller's address, and says whether that secret is
    in use. `converse` is given each socket, and its secret.
    """

    def __init__(
        self, on_visit: Callable[[str, str], bool], converse: Callable[[str, PageSocket], Awaitable[None]]
    ) -> None:
        self._on_visit, self._converse = on_visit, converse
        self._parts = {file.name: file.read_text("utf-8") for file in (files("cli.phone") / "page").iterdir()}
        page, self._languages = self._parts.pop("index.html"), installed_languages()
        self._pages = {code: translate_page(page, code, each) for code, each in self._languages.items()}
        self._sockets: dict[object, PageSocket] = {}  # by connection
        app = web.Application(client_max_size=MAX_MESSAGE)
        app.router.add_get("/page/{name}", self._part)
        app.router.add_get("/{secret}{slash:/?}", self._seat)
        app.on_response_prepare.append(self._guard)
        self._runner = web.AppRunner(app, logger=_UNHEARD, access_log=None, shutdown_timeout=PARTING)

    async def open(self, listener: HttpListener) -> None:
        self._listener = listener
        await self._runner.setup()
        listener.open(self._accept)

    async def close(self) -> None:
        await self._listener.close()
        for socket in self._sockets.values():
            socket.hang_up(Goodbye.AWAY)
        await self._runner.cleanup()

    def _accept(self) -> web.RequestHandler:
        """Make a new connection's handler.

        It first drops the oldest connections that hold no seat, so that a heap of them shuts nobody out.
        """
        server = self._runner.server
        assert server
        seated = {connection for connection, socket in self._sockets.items() if socket.seated and socket.open}
        idle = [each for each in server.connections if each.transport and each not in seated]
        for connection in idle[:-MAX_CONNECTIONS]:
            connection.force_close()
        return server()

    async def _guard(self, request: web.Request, response: web.StreamResponse) -> None:
        """Add the security headers to a response."""
        # Older Safari does not count a WebSocket to the page's own host as 'self'.
        response.headers["Content-Security-Policy"] = _POLICY.format(host=_host(request))
        response.headers.update(_HEADERS)

    def _code_for(self, request: web.Request) -> str:
        """The code of the language in which to answer."""
        return preferred(request.headers.get("Accept-Language", ""), self._languages)

    def _language_for(self, request: web.Request) -> Language:
        return self._languages[self._code_for(request)]

    async def _part(self, request: web.Request) -> web.Response:
        """Serve one of the page's scripts, styles or pictures."""
        name = request.match_info["name"]
        if name not in self._parts:
            raise web.HTTPNotFound(text=translated(WRONG_LINK, self._language_for(request)))
        return web.Response(text=self._parts[name], content_type=_TYPES[name.split(".")[-1]])

    async def _seat(self, request: web.Request) -> web.StreamResponse:
        """Serve a secret path: the page itself, or the WebSocket that the page opens there."""
        secret, caller = request.match_info["secret"], request.remote or ""
        if not self._on_visit(secret, caller):
            raise web.HTTPNotFound(text=translated(WRONG_LINK, self._language_for(request)))
        websocket = web.WebSocketResponse(
            timeout=PARTING, heartbeat=HEARTBEAT, max_msg_size=MAX_MESSAGE, compress=False, autoping=False
        )
        if not websocket.can_prepare(request):
            return web.Response(text=self._pages[self._code_for(request)], content_type="text/html")
        if request.headers.get("Origin") != f"http://{_host(request)}":
            raise web.HTTPForbidden(text=translated(WRONG_ORIGIN, self._language_for(request)))
        await websocket.prepare(request)
        if not (socket := await PageSocket.accept(websocket, caller, self._language_for(request))):
            return websocket
        self._sockets[request.protocol] = socket
        try:
            await asyncio.gather(socket.deliver(), self._converse(secret, socket))
        finally:
            socket.hang_up(Goodbye.AWAY)
            del self._sockets[request.protocol]
        return websocket


def _host(request: web.Request) -> str:
    """The address that was called, by the socket's word. The Host header is only the caller's."""
    return "{}:{}".format(*request.get_extra_info("sockname") or ("", 0))
