"""The README's example is what the translator prints, and the links between the pages work."""

import re

from harness import ROOT, Case

README = ROOT / "README.md"


def first_block(language):
    return re.search(rf"```{language}\n(.*?)```", README.read_text(), re.DOTALL)[1]


def outside_blocks(page):
    return re.sub(r"```.*?```", "", page.read_text(), flags=re.DOTALL)


def links(page):
    prose = re.sub(r"`[^`]*`", "", outside_blocks(page))
    targets = re.findall(r'(?:\]\(|src=")([^)"]+)', prose)
    return [target for target in targets if "://" not in target]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", outside_blocks(page), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


class Pages(Case):
    def test_the_readme_shows_a_real_translation(self):
        self.write("sum.cu", first_block("cuda"))
        done = self.hipify("sum.cu")
        self.assertEqual(done.stdout, first_block("hip"))
        self.assertIn(first_block("text"), done.stderr)

    def test_links_lead_to_files_and_headings(self):
        for page in [README, *(ROOT / "docs").rglob("*.md")]:
            for link in links(page):
                with self.subTest(page=str(page.relative_to(ROOT)), link=link):
                    path, _, anchor = link.partition("#")
                    target = page.parent / path if path else page
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, anchors(target))
