"""The recipes in docs/deployment.md, as far as they can go without Docker or systemd."""

import configparser
import contextlib
import os
import re
import secrets
import shutil
import subprocess
import sys

import psutil
import pytest
import yaml

from tests.stack.sites import CHECKOUT, PATIENCE, Site, browser, free_port
from tests.stack.visitors import Visitor

NGINX = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")
COMPOSE = yaml.safe_load((CHECKOUT / "docker-compose.yml").read_text())["services"]


def recipe(language):
    page = (CHECKOUT / "docs/deployment.md").read_text()
    return re.search(rf"```{language}\n(.*?)```", page, re.DOTALL)[1]


def has_ipv6():
    return any(each.address == "::1" for card in psutil.net_if_addrs().values() for each in card)


def assert_serves_the_game(visitor):
    page = visitor.get("/")
    assert page.status_code == 200
    files = re.findall(r'(?:href|src)="(/static/[^"#]+)', page.text)
    assert files
    for path in files:
        assert "immutable" in visitor.get(path).headers["Cache-Control"], path
    assert visitor.get("/admin/login/").ok
    visitor.open_daily().take_turn().sign_up().take_turn()
    assert visitor.hint()["suggestion"]
    assert visitor.practising().hint()["piles"]


def test_the_wheel_serves_the_site_outside_the_checkout_on_external_servers(
    installed, external_servers
):
    with Site(command=[installed / "accordion"], **external_servers) as site:
        where = site.run("shell", "--no-imports", "-c", "import game; print(game.__file__)")
        assert where.stdout.startswith(str(installed.parent))
        assert_serves_the_game(Visitor(site.up().url))
        assert not (site.home.path / "postgres").exists()
        assert not site.home.sockets.exists()


def interpolate(text, dotenv):
    """Compose's ${NAME}, ${NAME:-default} and ${NAME:?message}."""

    def value(match):
        name, default = match.groups()
        return dotenv[name] if default is None else dotenv.get(name, default)

    return re.sub(r"\$\{(\w+)(?::-([^}]*)|:\?[^}]*)?\}", value, text)


def test_the_compose_file_publishes_only_the_web_port_and_holds_no_secret():
    assert [name for name, service in COMPOSE.items() if "ports" in service] == ["web"]
    assert all(port.startswith("127.0.0.1:") for port in COMPOSE["web"]["ports"])
    for service, name in (("web", "SECRET_KEY"), ("postgres", "POSTGRES_PASSWORD")):
        with pytest.raises(KeyError, match=name):
            interpolate(COMPOSE[service]["environment"][name], {})


def test_the_compose_files_commands_run_the_site(installed, external_servers):
    port = free_port()
    dotenv = {"SECRET_KEY": secrets.token_hex(32), "POSTGRES_PASSWORD": secrets.token_hex(32)}

    def here(text):
        return text.replace("0.0.0.0", "127.0.0.1").replace("8000", str(port)).replace("$$", "$")

    def container(name):
        """Each has a home of its own, as each container has a file system of its own."""
        variables = {
            k: interpolate(here(v), dotenv) for k, v in COMPOSE[name]["environment"].items()
        }
        path = {"PATH": f"{installed}:{os.environ['PATH']}"}
        return containers.enter_context(Site(command=[], **variables | external_servers | path))

    def is_healthy(name):
        kind, *command = map(here, COMPOSE[name]["healthcheck"]["test"])
        shell = ["sh", "-c"] if kind == "CMD-SHELL" else []
        return sites[name].run(*shell, *command, check=False).returncode == 0

    with contextlib.ExitStack() as containers:
        sites = {name: container(name) for name, service in COMPOSE.items() if "build" in service}
        sites.pop("migrate").run(*COMPOSE["migrate"]["command"])
        assert not is_healthy("web")
        for name, site in sites.items():
            site.start(*map(here, COMPOSE[name]["command"]))
        web = sites["web"]
        web.url = f"http://127.0.0.1:{port}"
        web.wait_until_healthy()
        assert_serves_the_game(Visitor(web.url))
        for name in ("web", "hints", "batch"):
            sites[name].wait(lambda name=name: is_healthy(name))
        assert all(site.started[0].poll() is None for site in sites.values())


def nginx_config(folder, site, http, https):
    """The documented server block, with only its ports and files changed."""
    server = recipe("nginx")
    for documented, local in {
        "listen 80;": f"listen 127.0.0.1:{http};",
        "listen 443 ": f"listen 127.0.0.1:{https} ",
        "listen [::]:": "listen [::1]:" if has_ipv6() else "# ",
        "[::1]:80;": f"[::1]:{http};",
        "[::1]:443 ": f"[::1]:{https} ",
        "/etc/letsencrypt/live/accordion.example.org": str(folder),
        "http://127.0.0.1:8000": site.url,
        "/var/log/nginx": str(folder),
    }.items():
        server = server.replace(documented, local)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    paths = "".join(f"{kind}_temp_path {folder}/{kind};\n" for kind in kinds)
    return f"""
        daemon off; master_process off; pid {folder}/nginx.pid; events {{}}
        http {{ access_log off; {paths} {server} }}
    """


@pytest.mark.skipif(not NGINX, reason="nginx is not installed")
def test_up_works_behind_the_documented_https_proxy(used_site, tmp_path, request):
    site, http, https = used_site, free_port(), free_port()
    public = f"https://127.0.0.1:{https}"
    certificate = "req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem"
    names = "-subj /CN=127.0.0.1 -addext subjectAltName=IP:127.0.0.1,IP:::1"
    subprocess.run(["openssl", *certificate.split(), *names.split()], cwd=tmp_path, check=True)
    (tmp_path / "nginx.conf").write_text(nginx_config(tmp_path, site, http, https))
    with Site(command=[NGINX]) as proxy:
        proxy.start("-e", "stderr", "-c", tmp_path / "nginx.conf")
        site.up("--public-url", public)
        request.addfinalizer(site.stop)
        assert public in site.output()
        proxy.wait((tmp_path / "nginx.pid").exists)

        visitor = Visitor(public)
        visitor.session.verify = str(tmp_path / "fullchain.pem")
        assert_serves_the_game(visitor)
        assert {"sessionid", "csrftoken"} <= {c.name for c in visitor.session.cookies if c.secure}
        assert "max-age=31536000" in visitor.get("/").headers["Strict-Transport-Security"]
        plain = browser().get(
            f"http://127.0.0.1:{http}/leaderboard/", allow_redirects=False, timeout=PATIENCE
        )
        assert plain.headers["Location"] == f"{public}/leaderboard/"
        if has_ipv6():
            for url in (f"http://[::1]:{http}", f"https://[::1]:{https}"):
                reply = browser().get(
                    f"{url}/leaderboard/", verify=visitor.session.verify, timeout=PATIENCE
                )
                assert reply.status_code == 200
        visitor.get("/accounts/password/reset/key/1-hush/?key=hush")
        log = tmp_path / "accordion.log"
        proxy.wait(lambda: "GET /leaderboard 301" in log.read_text())
        assert "GET /accounts/... 200" in log.read_text()
        assert "hush" not in log.read_text()
        # A proxy that does not say which scheme it used is not sent round in circles.
        assert browser().get(site.url, allow_redirects=False, timeout=PATIENCE).status_code == 200


def test_the_deployment_checks_find_nothing():
    with Site(PUBLIC_URL="https://accordion.example.org") as site:
        assert "no issues" in site.run("check", "--deploy", "--fail-level=WARNING").stdout


def test_the_unit_waits_for_the_network_and_systemd_never_gives_up_on_it():
    unit = configparser.ConfigParser()
    unit.read_string(recipe("ini"))
    assert unit["Unit"]["Wants"] == unit["Unit"]["After"] == "network-online.target"
    # systemd's default limit is five starts in ten seconds.
    assert int(unit["Service"]["RestartSec"]) * 5 > 10


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="systemd is not installed")
def test_systemd_accepts_the_unit(tmp_path):
    unit = tmp_path / "accordion.service"
    unit.write_text(recipe("ini").replace("/opt/accordion/bin/accordion", sys.executable))
    done = subprocess.run(["systemd-analyze", "verify", unit], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    # A key that it does not know is only a warning.
    assert unit.name not in done.stderr


def test_an_intel_mac_is_told_why_not_before_anything_is_installed(tmp_path):
    launcher = shutil.copy(CHECKOUT / "run", tmp_path)
    (tmp_path / "uname").write_text("#!/bin/sh\necho Darwin x86_64")
    (tmp_path / "uname").chmod(0o755)
    variables = {"PATH": f"{tmp_path}:{os.environ['PATH']}"}
    done = subprocess.run([launcher, "up"], env=variables, capture_output=True, text=True)
    assert done.returncode == 1
    assert "no wheels for Intel Macs" in done.stderr
    assert not (tmp_path / ".venv").exists()
