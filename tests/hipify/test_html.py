"""The porting report, in a real browser."""

import html
import json
import os
import re
import shutil
import unittest

from fixtures import LACKING
from harness import Case

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")

# The report allows no script, so a page around it does the measuring.
FRAME = """<pre id="out"></pre>
<iframe src="report.html" width="420" onload="
  const page = this.contentDocument;
  const texts = (query) => [...page.querySelectorAll(query)].map((node) => node.textContent);
  const left = (query) => page.querySelector(query).getBoundingClientRect().left;
  out.textContent = JSON.stringify({
    overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
    foreign: page.querySelectorAll('script, img, link, b').length,
    deadLinks: [...page.links].filter((a) => !page.querySelector(a.hash)).length,
    sideBySide: left('.old') < left('.new'),
    todo: texts('#todo code'), lines: texts('#todo samp'),
    files: texts('#files td'), old: texts('.old')});
"></iframe>"""


@unittest.skipUnless(CHROMIUM, "no Chromium")
class HtmlReport(Case):
    def test_page(self):
        hostile = 'int e = cudaFree("</td><script>alert(1)</script>' + "x" * 300 + '"); // '
        self.write("in/<b>.cu", hostile.encode() + b"\xe9\n")
        self.write(
            "in/k.cu",
            "__global__ void __launch_bounds__(64, 4) k() { __syncwarp(); }\n" + LACKING * 2,
        )
        self.hipify("in", "-no-output", "--html", "report.html")
        self.write("frame.html", FRAME)
        flags = [
            "--headless",
            "--disable-gpu",
            "--disable-quic",
            "--no-first-run",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync",
            "--allow-file-access-from-files",
            "--dump-dom",
        ] + (["--no-sandbox"] if os.geteuid() == 0 else [])
        dom = self.command(
            CHROMIUM,
            *flags,
            f"--user-data-dir={self.cwd}/profile",
            (self.cwd / "frame.html").as_uri(),
        ).stdout
        seen = json.loads(html.unescape(re.search(r'id="out">(.*?)</pre>', dom)[1]))
        self.assertEqual([seen[k] for k in ("overflow", "foreign", "deadLinks")], [0, 0, 0])
        self.assertTrue(seen["sideBySide"])
        self.assertEqual(seen["todo"], ["[unsupported-api]", "[launch-bounds]"])
        self.assertEqual(
            seen["files"], ["in/k.cu", " 25%", "1", "2", "3", "in/<b>.cu", " 100%", "1", "0", "0"]
        )
        self.assertEqual(seen["lines"][:2], [LACKING.strip()] * 2)
        self.assertIn("k() { hipify_syncwarp(); }", seen["lines"][2])
        self.assertEqual(seen["old"][0], hostile + "\N{REPLACEMENT CHARACTER}")
