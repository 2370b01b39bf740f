"""PostgreSQL and NATS as providers run them: with TLS, and behind a pooler."""

import base64
import hashlib
import json
import secrets
import shutil
import signal
from contextlib import ExitStack, contextmanager

import nkeys
import pytest
import trustme

from starpost_cli.cluster import programs
from starpost_cli.cluster.servers import Nats, Postgres, Server
from tests.services.servers import Backends


class Certificates:
    """An authority, and a certificate of its for 127.0.0.1 with its key, each in a file."""

    def __init__(self, folder):
        folder.mkdir()
        authority = trustme.CA()
        self.authority, self.pair = folder / "authority.pem", folder / "pair.pem"
        authority.cert_pem.write_to_path(self.authority)
        authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(self.pair)

    @property
    def verified(self):
        return f"?sslmode=verify-full&sslrootcert={self.authority}"


class TlsPostgres(Postgres):
    """It takes no connection without TLS."""

    def __init__(self, program, folder, certificates):
        super().__init__(program, folder)
        self._certificates = certificates

    def _command(self):
        command, pair = super()._command(), self.folder / "pair.pem"
        shutil.copy(self._certificates.pair, pair)
        pair.chmod(0o600)
        shutil.chown(pair, self.folder.stat().st_uid)
        (self.folder / "data/pg_hba.conf").write_text("hostssl all all all scram-sha-256\n")
        return [*command, "--ssl=on", f"--ssl_cert_file={pair}", f"--ssl_key_file={pair}"]


class PgBouncer(Server):
    """In transaction mode, with its other settings as they come, and TLS on both sides."""

    stop_signal = signal.SIGTERM
    ready_line = b"process up"

    def __init__(self, postgres, folder, certificates):
        super().__init__(programs._find("pgbouncer", None, ("usr/sbin",), "pgbouncer"), folder)
        self._postgres, self._certificates = postgres, certificates

    def url(self, database="postgres"):
        direct = self._postgres.url(database) + self._certificates.verified
        return direct.replace(f":{self._postgres.port}/", f":{self.port}/")

    def _as_user(self):
        """It refuses to run as root, as PostgreSQL does."""
        return self._postgres._as_user() | super()._as_user()

    def _command(self):
        self.folder.chmod(0o755)
        (self.folder / "users").write_text(f'"starpost" "{self._postgres.password}"\n')
        settings = {
            "listen_addr": "127.0.0.1",
            "listen_port": self.port,
            "unix_socket_dir": "",
            "pool_mode": "transaction",
            "max_client_conn": 1000,
            # Each transaction goes to another server process than the last, where it can.
            "server_round_robin": 1,
            # Every test has a database, and so a pool, of its own.
            "server_idle_timeout": 5,
            "auth_type": "scram-sha-256",
            "auth_file": self.folder / "users",
            "client_tls_sslmode": "require",
            "client_tls_cert_file": self._certificates.pair,
            "client_tls_key_file": self._certificates.pair,
            "server_tls_sslmode": "verify-ca",
            "server_tls_ca_file": self._certificates.authority,
        }
        lines = ["[databases]", f"* = host=127.0.0.1 port={self._postgres.port}", "[pgbouncer]"]
        lines += [f"{name} = {value}" for name, value in settings.items()]
        (self.folder / "pgbouncer.ini").write_text("\n".join(lines) + "\n")
        return [self.program.folder / "pgbouncer", self.folder / "pgbouncer.ini"]


class TlsNats(Nats):
    """It demands TLS, a client certificate and a credentials file, and has no password."""

    def __init__(self, program, folder, certificates):
        super().__init__(program, folder)
        self._certificates = certificates
        self.credentials = self.folder / "user.creds"

    def url(self):
        return f"tls://127.0.0.1:{self.port}"

    @property
    def settings(self):
        files = {"nats_ca": self._certificates.authority, "nats_cert": self._certificates.pair}
        return files | {"nats_url": self.url(), "nats_credentials": self.credentials}

    def _configuration(self):
        operator, account, system, user = (_Key(kind) for kind in "OAAU")
        unlimited = dict.fromkeys(("subs", "data", "payload"), -1)
        limits = unlimited | dict.fromkeys(("conn", "disk_storage", "streams", "consumer"), -1)
        accounts = {
            account.public: operator.signs(account, type="account", limits=limits),
            system.public: operator.signs(system, type="account"),
        }
        parts = {"NATS USER JWT": account.signs(user, type="user", **unlimited)}
        parts["USER NKEY SEED"] = user.pair.seed.decode()
        blocks = (f"-----BEGIN {n}-----\n{t}\n------END {n}------\n" for n, t in parts.items())
        self.credentials.write_text("\n".join(blocks))
        pair, authority = str(self._certificates.pair), str(self._certificates.authority)
        return json.dumps(
            {
                "operator": operator.signs(operator, type="operator"),
                "system_account": system.public,
                "resolver": "MEMORY",
                "resolver_preload": accounts,
                "tls": {"cert_file": pair, "key_file": pair, "ca_file": authority, "verify": True},
            },
            indent=1,
        )


class _Key:
    """The key of a NATS operator, account or user."""

    def __init__(self, kind):
        prefix = (ord(kind) - ord("A")) << 3
        self.pair = nkeys.from_seed(nkeys.encode_seed(secrets.token_bytes(32), prefix))
        self.public = self.pair.public_key.decode()

    def signs(self, subject, **claims):
        def encoded(data):
            return base64.urlsafe_b64encode(data).decode().rstrip("=")

        body = {"iss": self.public, "sub": subject.public, "nats": claims | {"version": 2}}
        body["jti"] = hashlib.sha256(subject.public.encode()).hexdigest()
        parts = ({"typ": "JWT", "alg": "ed25519-nkey"}, body)
        signed = ".".join(encoded(json.dumps(part).encode()) for part in parts)
        return f"{signed}.{encoded(self.pair.sign(signed.encode()))}"


class HostedBackends(Backends):
    certificates: Certificates
    pooler: PgBouncer

    def urls(self, database):
        return {"database_url": self.pooler.url(database)} | self.nats.settings

    def server(self, parts, *services, **changes):
        if parts == "embedded":
            pytest.skip("an embedded server uses neither PostgreSQL nor NATS")
        return super().server(parts, *services, **changes)


@contextmanager
def hosted_backends(settings, folder):
    folder.mkdir()
    certificates = Certificates(folder / "certificates")
    with ExitStack() as stack:
        program = programs.postgres(settings.postgres_bin)
        postgres = stack.enter_context(TlsPostgres(program, folder / "postgres", certificates))
        nats = TlsNats(programs.nats(settings.nats_bin), folder / "nats", certificates)
        backends = HostedBackends(postgres, stack.enter_context(nats), folder)
        backends.pooler = stack.enter_context(PgBouncer(postgres, folder / "pooler", certificates))
        backends.certificates = certificates
        yield backends
