import os
import re
import signal
import subprocess
import sys
import time
from urllib.request import urlopen

import psutil
import pytest

from storage.database import open_database
from tests.news import LAWSUIT, public_data, reports, rows, write_articles
from tests.postgres import free_port


def test_the_demo_stores_headlines_and_can_run_again_on_its_database(headwire, tmp_path):
    dead_proxy = {"http_proxy": f"http://127.0.0.1:{free_port()}"}
    printed = headwire("demo", "--once", "--db", "x.db", env=dead_proxy).stdout
    with open_database(tmp_path / "x.db") as db:
        first = public_data(db)
        headlines = [text for (text,) in rows(db, "SELECT headline FROM story_headlines")]
        assert len(headlines) >= 8
        assert all(text in printed and len(text) <= 75 for text in headlines)
        headwire("demo", "--once", "--db", "x.db")
        assert public_data(db) == first


def test_the_demo_refuses_a_database_of_real_news(headwire, tmp_path):
    path = write_articles(tmp_path / "news.jsonl", reports(LAWSUIT, "lawsuit"))
    headwire("replay", path, "--roles", "cluster")
    assert "real data" in headwire("demo", "--once", "--db", "headwire.db", status=1).stderr


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
def test_the_live_demo_serves_and_stops_cleanly_leaving_no_file(tmp_path, stop):
    (tmp_path / "headwire.toml").write_text('db = "set.db"')
    with subprocess.Popen(
        [sys.executable, "-m", "headwire", "demo", "--listen", "127.0.0.1:0"],
        cwd=tmp_path,
        env=os.environ | {"HEADWIRE_DB": "real.db"},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as demo:
        try:
            url = next(found[1] for line in demo.stderr if (found := re.match(r"Open (\S+)", line)))
            assert "articles" in demo.stdout.readline()
            assert urlopen(f"{url}/healthz").status == 200
            while b"headwire_headlines_total{" not in urlopen(f"{url}/metrics").read():
                time.sleep(0.1)
            children = psutil.Process(demo.pid).children()
        finally:
            os.killpg(demo.pid, stop)  # as a terminal or systemd does
        assert "Traceback" not in demo.stderr.read()
        assert demo.wait() == 0
    assert psutil.wait_procs(children, timeout=10)[1] == []
    assert [path.name for path in tmp_path.iterdir()] == ["headwire.toml"]
