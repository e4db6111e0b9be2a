"""Serves the page on the loopback interface."""

import errno
import sys
import webbrowser
from collections.abc import Callable, Mapping
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from mimetypes import MimeTypes
from threading import Thread
from urllib.parse import unquote, urlsplit

from ..build import Files
from ..errors import UserError

MIME_TYPES = MimeTypes()  # built-in types only: the Windows registry may map .js to text/plain

type FileBuilders = Mapping[str, Callable[[], bytes]]  # each file is built at each request


def create_page_server(files: Files, builders: FileBuilders, port: int) -> ThreadingHTTPServer:
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            name = unquote(urlsplit(self.path).path[1:])
            if not name or name.endswith("/"):
                name += "index.html"
            if name not in files and name not in builders:
                return self.send_error(HTTPStatus.NOT_FOUND)
            try:
                data = builders[name]() if name in builders else files[name]
            except (UserError, OSError) as error:
                print(error, file=sys.stderr, flush=True)
                return self.send_error(HTTPStatus.SERVICE_UNAVAILABLE)
            content_type = MIME_TYPES.guess_file_type(name)[0]
            self.send_response(HTTPStatus.OK)
            self.send_header("Content-Type", content_type or "application/octet-stream")
            self.send_header("Content-Length", str(len(data)))
            self.end_headers()
            with suppress(ConnectionError):  # the tab was closed
                self.wfile.write(data)

        def log_message(self, format: str, *args: object) -> None:
            pass

    class Server(ThreadingHTTPServer):
        request_queue_size = 32  # a browser opens six connections at once; the default is five

    try:
        return Server(("127.0.0.1", port), Handler)
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            raise
        raise UserError(
            f"Port {port} is in use: if Leaffall runs there, open http://127.0.0.1:{port}/; "
            "if not, choose another with --port (PORT= with make)."
        ) from None


def serve_page(files: Files, builders: FileBuilders, port: int, open_browser: bool) -> None:
    with create_page_server(files, builders, port) as server:
        url = f"http://127.0.0.1:{server.server_port}/"
        print(f"Leaffall is at {url} until you press Ctrl-C.", flush=True)
        if open_browser:
            # A text-mode browser blocks its caller, which would deadlock the server's thread.
            Thread(target=webbrowser.open, args=[url], daemon=True).start()
        with suppress(KeyboardInterrupt):
            server.serve_forever()
