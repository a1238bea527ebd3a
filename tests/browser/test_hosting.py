"""The built wheel from another folder, and the documented nginx set-up on loopback."""

import os
import re
import shutil
import subprocess
import sys
import tomllib
import zipfile
from contextlib import ExitStack
from urllib.parse import urlsplit

import psutil
import pytest

from tests.browser import driver
from tests.programs import needs

SOURCE = ("app.py", ".streamlit", "pages", "workedml", "models", "data")


def imported_from(folder, path=""):
    """Use the public calls in a fresh interpreter. Returns where `workedml` was found."""
    program = (
        "import pathlib, workedml, workedml.models.adaboost as model, workedml.data\n"
        "assert type(workedml.solve('adaboost', example='cancer').result.model) is model.AdaBoost\n"
        "print(pathlib.Path(workedml.__file__).parents[1], end='')"
    )
    env = os.environ | {"PYTHONPATH": str(path)}
    return subprocess.run(
        [sys.executable, "-c", program], cwd=folder, env=env, stdout=subprocess.PIPE, text=True
    ).stdout


def test_a_clone_works_where_symbolic_links_are_checked_out_as_text(tmp_path):
    for name in ("workedml", "models", "data"):
        shutil.copytree(driver.ROOT / name, tmp_path / name, ignore=shutil.ignore_patterns("models", "data"))
    for name in ("models", "data"):
        (tmp_path / "workedml" / name).write_text(f"../{name}")
    assert imported_from(tmp_path) == str(tmp_path)


def test_by_default_only_this_machine_is_served_and_no_traceback_is_shown(tmp_path, new_tab):
    """From a plain `streamlit run`, under a host that asks for full error details."""
    shutil.copytree(driver.ROOT / ".streamlit", tmp_path / ".streamlit")
    (tmp_path / "app.py").write_text("from workedml.ui import server\nserver.tune()\nraise KeyError('secret')")
    port = driver.free_port()
    flags = [f"--server.port={port}", "--server.headless=true", "--client.showErrorDetails=full"]
    assert tomllib.loads((tmp_path / ".streamlit" / "config.toml").read_text())["server"]["address"] == "127.0.0.1"
    command, env = [sys.executable, "-m", "streamlit", "run", "app.py", *flags], {"PYTHONPATH": str(driver.ROOT)}
    process = subprocess.Popen(command, cwd=tmp_path, env=os.environ | env, stdout=subprocess.DEVNULL)
    try:
        driver.wait_until_up(address := f"http://127.0.0.1:{port}", process)
        listening = [c.laddr.ip for c in psutil.Process(process.pid).net_connections() if c.status == "LISTEN"]
        assert listening == ["127.0.0.1"]
        page = new_tab(address=address).page
        page.goto(address)
        assert not re.search("secret|KeyError|app.py", page.get_by_test_id("stException").inner_text())
    finally:
        process.kill()
        process.wait()


@pytest.mark.slow
def test_the_wheel_is_whole_and_runs_from_another_folder(tmp_path, new_tab):
    uv, clean, site = needs("uv"), tmp_path / "source", tmp_path / "site"
    stale = shutil.ignore_patterns(".git", ".venv", ".*_cache", "__pycache__", "build", "*.egg-info")
    shutil.copytree(driver.ROOT, clean, ignore=stale, symlinks=True)
    wanted = {
        f"workedml/{path.relative_to(clean).as_posix().removeprefix('workedml/')}"
        for name in SOURCE
        for path in (clean / name, *(clean / name).rglob("*"))
        if path.is_file()
    }
    subprocess.run([uv, "build", "-q", "--wheel", "--python", sys.executable, "-o", tmp_path, clean], check=True)
    (wheel,) = tmp_path.glob("*.whl")
    assert {name for name in zipfile.ZipFile(wheel).namelist() if ".dist-info/" not in name} == wanted

    install = [uv, "pip", "install", "-q", "--no-deps", "--python", sys.executable, "--target", site, wheel]
    subprocess.run(install, check=True)
    shutil.rmtree(clean)
    assert imported_from(tmp_path, site) == str(site)
    with driver.server([site / "bin" / "workedml"], cwd=tmp_path, env={"PYTHONPATH": str(site)}) as (address, _):
        tab = new_tab(address=address, dark=True).open("adaboost", example="cancer")
        assert tab.faults() == [] and tab.charts.count() == 2
        background = tab.page.locator(".stApp").evaluate("app => getComputedStyle(app).backgroundColor")
        assert background == "rgb(17, 21, 28)"
        assert tab.open().faults() == []


@pytest.mark.slow
def test_nginx_keeps_a_visitor_on_one_process_and_survives_losing_it(tmp_path, new_tab):
    nginx, port = needs("nginx"), driver.free_port()
    with ExitStack() as running:
        secret = {"STREAMLIT_SERVER_COOKIE_SECRET": "the same in every process"}
        servers = dict(running.enter_context(driver.server(env=secret)) for _ in range(2))
        site = (driver.ROOT / "deploy" / "nginx.conf").read_text()
        for usual, address in zip((8501, 8502), servers, strict=True):
            site = site.replace(f":{usual};", f":{urlsplit(address).port};")
        site = site.replace("listen 8080", f"listen 127.0.0.1:{port}").replace("/var/log/nginx", str(tmp_path))
        site = site.replace("$status'", "$status $upstream_addr'")
        (tmp_path / "nginx.conf").write_text(
            f"daemon off; master_process off; pid {tmp_path}/pid; events {{}} http {{ access_log off;"
            + "".join(f"{kind}_temp_path {tmp_path};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
            + f"{site} }}"
        )
        proxy = subprocess.Popen([nginx, "-e", tmp_path / "start.log", "-c", tmp_path / "nginx.conf"])
        running.callback(proxy.wait)
        running.callback(proxy.terminate)
        driver.wait_until_up(f"http://127.0.0.1:{port}", proxy)
        log = tmp_path / "workedml.log"
        earlier = len(log.read_text().splitlines())

        tab = new_tab(address=f"http://127.0.0.1:{port}").open("adaboost").nudge("adaboost__flipped")
        link, seen = tab.page.url, tab.lines
        tab.offer(b"height,kind\n1,short\n2,short\n8,tall\n9,tall\n").accept()
        assert "height >" in tab.text and tab.faults() == []
        (used,) = {line.split()[-1] for line in log.read_text().splitlines()[earlier + 1 :]}
        assert "flipped" not in log.read_text()

        servers[f"http://{used}"].kill()
        tab.page.goto(link)
        assert tab.settle().lines == seen
