#!/usr/bin/env python3
"""A small backend for Volley. It signs players in, starts their matches, and banks their gold.

It speaks plain HTTP on loopback, so put a proxy with TLS and a limit on requests in front of it.
"""

import argparse
import base64
import hashlib
import hmac
import json
import secrets
import sqlite3
import threading
import time
import urllib.error
import urllib.request
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

MAX_BODY_BYTES = 2 << 20
MAX_SIGNATURE_AGE_SECONDS = 300

SCHEMA = """
PRAGMA journal_mode = WAL;
CREATE TABLE IF NOT EXISTS accounts (name TEXT PRIMARY KEY, player TEXT UNIQUE, salt BLOB,
                                     hash BLOB, gold INTEGER DEFAULT 0);
CREATE TABLE IF NOT EXISTS sessions (session TEXT PRIMARY KEY, name TEXT);
CREATE TABLE IF NOT EXISTS banked (id TEXT PRIMARY KEY);
"""


class Refusal(Exception):
    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


def field(body: Any, name: str, kind: type) -> Any:
    value = body.get(name) if isinstance(body, dict) else None
    if not isinstance(value, kind):
        raise Refusal(400, f'"{name}" is missing, or is no {kind.__name__}')
    return value


class Backend:
    def __init__(self, volley_url: str, api_key: str, database: Path) -> None:
        self.volley_url = volley_url
        self.api_key = api_key
        self.lock = threading.Lock()
        self.database = sqlite3.connect(database, check_same_thread=False)
        self.database.executescript(SCHEMA)

    def sign_in(self, body: Any) -> dict[str, Any]:
        """A new name makes an account."""
        name, password = field(body, "name", str), field(body, "password", str)
        with self.lock, self.database as db:
            row = db.execute("SELECT salt, hash, gold FROM accounts WHERE name = ?", [name])
            salt, known, gold = row.fetchone() or (secrets.token_bytes(16), None, 0)
            given = hashlib.scrypt(password.encode(), salt=salt, n=1 << 14, r=8, p=1)
            if known is None:
                db.execute("INSERT INTO accounts (name, player, salt, hash) VALUES (?, ?, ?, ?)",
                           [name, secrets.token_hex(16), salt, given])
            elif not hmac.compare_digest(known, given):
                raise Refusal(401, "wrong password")
            session = secrets.token_hex(16)
            db.execute("INSERT INTO sessions VALUES (?, ?)", [session, name])
        return {"session": session, "gold": gold}

    def play(self, body: Any) -> dict[str, Any]:
        """Returns a token. A client that reconnects asks again, with the room that it was given."""
        with self.lock:
            account = self.database.execute(
                "SELECT name, player, gold FROM sessions JOIN accounts USING (name) "
                "WHERE session = ?", [field(body, "session", str)]).fetchone()
        if account is None:
            raise Refusal(401, "sign in first")
        name, player, gold = account
        join = {"room": body.get("room"), "name": name, "player": player,
                "profile": {"account": name, "gold": gold}}
        request = urllib.request.Request(self.volley_url + "/v1/join", json.dumps(join).encode(),
                                         {"Authorization": "Bearer " + self.api_key})
        try:
            with urllib.request.urlopen(request, timeout=5) as response:
                answer = json.load(response)
        except urllib.error.HTTPError as refusal:
            raise Refusal(refusal.code, json.load(refusal)["message"]) from None
        except OSError:
            raise Refusal(503, "the game's server does not answer") from None
        return {key: answer[key] for key in ("token", "room", "websocket") if key in answer}

    def check_signature(self, post_id: str, timestamp: str, signature: str, body: bytes) -> None:
        signed = f"{post_id}.{timestamp}.".encode() + body
        mac = hmac.digest(self.api_key.encode(), signed, "sha256")
        if not hmac.compare_digest(signature.encode(), b"v1," + base64.b64encode(mac)):
            raise Refusal(401, "wrong signature")
        if abs(time.time() - int(timestamp)) > MAX_SIGNATURE_AGE_SECONDS:
            raise Refusal(401, "the signature is too old")

    def bank(self, post: Any) -> dict[str, Any]:
        """The id and the gold are stored in one transaction, so a repeat adds nothing."""
        if field(post, "type", str) != "report":
            return {}
        report = field(post, "report", dict)
        account, earned = field(report, "account", str), field(report, "earned", int)
        with self.lock, self.database as db:
            if not db.execute("INSERT OR IGNORE INTO banked VALUES (?)", [post["id"]]).rowcount:
                return {}
            if not db.execute("UPDATE accounts SET gold = gold + ? WHERE name = ?",
                              [earned, account]).rowcount:
                raise Refusal(422, "no such account")
        return {}


def handler_for(backend: Backend) -> type[BaseHTTPRequestHandler]:
    class Handler(BaseHTTPRequestHandler):
        timeout = 10

        def do_POST(self) -> None:
            try:
                status, answer = 200, self.route()
            except Refusal as refusal:
                status, answer = refusal.status, {"message": str(refusal)}
            except ValueError:
                status, answer = 400, {"message": "the request is not valid JSON"}
            text = json.dumps(answer).encode()
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(text)))
            self.end_headers()
            self.wfile.write(text)

        def route(self) -> dict[str, Any]:
            size = int(self.headers.get("Content-Length", 0))
            if not 0 <= size <= MAX_BODY_BYTES:
                raise Refusal(413, "the body is too large")
            body = self.rfile.read(size)
            if self.path == "/reports":
                post_id, timestamp, signature = (self.headers.get("Webhook-" + name, "")
                                                 for name in ("Id", "Timestamp", "Signature"))
                backend.check_signature(post_id, timestamp, signature, body)
                return backend.bank(json.loads(body))
            if self.path == "/sign-in":
                return backend.sign_in(json.loads(body))
            if self.path == "/play":
                return backend.play(json.loads(body))
            raise Refusal(404, "the routes are /sign-in, /play and /reports")

    return Handler


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--api-key-file", type=Path, required=True)
    parser.add_argument("--volley", default="http://127.0.0.1:9777", help="the server's HTTP port")
    parser.add_argument("--database", type=Path, default=Path("accounts.sqlite"))
    parser.add_argument("--port", type=int, default=8080)
    options = parser.parse_args()
    api_key = options.api_key_file.read_text(encoding="utf-8-sig").strip()
    backend = Backend(options.volley, api_key, options.database)
    with ThreadingHTTPServer(("127.0.0.1", options.port), handler_for(backend)) as server:
        print(f"listening on http://127.0.0.1:{server.server_port}", flush=True)
        server.serve_forever()


if __name__ == "__main__":
    main()
