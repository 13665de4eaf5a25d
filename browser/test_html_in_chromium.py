"""The HTML report, as a reviewer uses it."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

FIXTURES = Path(__file__).parents[1] / "fixtures"
HELPDESK = (FIXTURES / "helpdesk/app.py").read_text(encoding="utf-8")

CONTRAST = """() => {
  const pen = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const light = (colour) => {
    pen.fillStyle = colour;
    pen.fillRect(0, 0, 1, 1);
    const linear = (c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4);
    const [r, g, b] = [...pen.getImageData(0, 0, 1, 1).data].map((c) => linear(c / 255));
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const ground = (element) => {
    const colour = getComputedStyle(element).backgroundColor;
    return colour === "rgba(0, 0, 0, 0)" ? ground(element.parentElement) : colour;
  };
  const texts = [...document.querySelectorAll("body *")].filter((each) => each.firstChild?.data?.trim());
  const ratios = texts.map((each) => light(getComputedStyle(each).color) / light(ground(each)));
  return { page: light(ground(document.body)), least: Math.min(...ratios.map((r) => Math.max(r, 1 / r))) };
}"""

LAYOUT_FAULTS = """() => {
  const faults = [];
  for (const each of document.querySelectorAll("html, main > section, .agent, .box")) {
    if (each.scrollWidth > each.clientWidth + 1) faults.push(`overflows: ${each.className || each.tagName}`);
  }
  for (const lane of document.querySelectorAll(".lane")) {
    const shapes = [...lane.querySelectorAll(".box, .agent, .gate")].filter((each) => each.checkVisibility());
    const boxes = shapes.map((each) => each.getBoundingClientRect());
    const meet = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    if (boxes.some((a) => boxes.some((b) => meet(a, b)))) faults.push(`overlap in ${lane.id}`);
  }
  return faults;
}"""


@pytest.fixture(scope="module")
def small(report_of):
    links = (FIXTURES / "ig005/links_unsafe.py").read_text(encoding="utf-8")
    return report_of({"helpdesk.py": HELPDESK, "links.py": links, "broken.py": "import agents\ndef ("})


@pytest.fixture(scope="module")
def large(report_of):
    """A hundred agents with long names, and one more that holds twenty sinks."""
    files = {f"desk{n}.py": HELPDESK.replace('"billing"', f'"{"EscalatedBilling" * 3}{n}"') for n in range(50)}
    tools = "".join(f"@function_tool\ndef delete_account_{n:02}(name: str): ...\n" for n in range(20))
    held = ", ".join(f"delete_account_{n:02}" for n in range(20))
    source = "from agents import Agent, WebSearchTool, function_tool\n"
    return report_of(files | {"wide.py": f"{source}{tools}Agent(name='wide', tools=[WebSearchTool(), {held}])"})


def rules_shown(page):
    return page.locator(".finding:visible").evaluate_all("all => all.map(each => each.dataset.rule)")


def test_the_map_marks_the_risky_path_and_draws_the_gate(visit, small):
    desk = visit(small).locator(".group").first
    expect(desk.locator(".risky > .box > :first-child")).to_have_text(
        ["read_ticket", "billing", "triage", "issue_refund"]
    )
    expect(desk.locator(".gated:not(.risky)")).to_contain_text("delete_account")
    expect(desk.locator(".gate")).to_have_text("approval")


def test_filters_narrow_the_findings_and_the_map(visit, small):
    page = visit(small)
    assert rules_shown(page) == ["IG001", "IG005", "IG003"]
    page.click("label:has-text('critical')")
    assert rules_shown(page) == ["IG001"]
    expect(page.locator(".agent h4:visible")).to_have_text(["triage", "billing"])
    page.click("label:has-text('low')")
    assert rules_shown(page) == ["IG001", "IG003"]
    page.click("label:has-text('IG003')")
    assert rules_shown(page) == ["IG003"]
    expect(page.locator("#findings output")).to_have_text("1 of 3")
    page.click("text=Show all")
    page.fill("[type=search]", "ISSUE_refund")
    assert rules_shown(page) == ["IG001"]


def test_a_sink_leads_to_its_finding_even_if_a_filter_hides_it(visit, small):
    page = visit(small)
    page.fill("[type=search]", "needs_approval stops")
    assert "IG001" not in rules_shown(page)
    page.click(".box:has-text('issue_refund')")
    expect(page.locator(".finding.selected")).to_be_in_viewport()
    expect(page.locator(".finding.selected")).to_contain_text("stripe.Refund.create(charge=charge")


def test_a_finding_brings_its_folded_sink_into_view(visit, large):
    page = visit(large)
    page.click(".finding summary:has-text('delete_account_19')")
    expect(page.locator(".sink.selected")).to_contain_text("delete_account_19")
    expect(page.locator(".sink.selected")).to_be_in_viewport()


def test_it_reads_without_scripts(visit, small):
    page = visit(small, java_script_enabled=False)
    expect(page.locator("form")).to_be_hidden()
    expect(page.locator(".finding:visible")).to_have_count(3)
    page.click("#diagnostics summary")
    expect(page.locator("#diagnostics .place").first).to_contain_text("broken.py")
    page.locator(".facts summary").first.click()
    expect(page.locator(".facts dl").first).to_be_visible()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_all_text_has_the_contrast_of_wcag_aa(visit, small, scheme):
    measured = visit(small, color_scheme=scheme).evaluate(CONTRAST)
    assert (measured["page"] > 0.5) == (scheme == "light")
    assert measured["least"] >= 4.5


@pytest.mark.parametrize("width", [600, 1024, 1920])
def test_nothing_overlaps_or_overflows_at_a_hundred_agents(visit, large, width):
    page = visit(large, viewport={"width": width, "height": 900})
    expect(page.locator(".agent:visible")).to_have_count(101)
    assert page.evaluate(LAYOUT_FAULTS) == []


def test_scanned_text_stays_text(visit, report_of):
    name = "\"'></script><img src=x onerror=console.log(1)><script>console.log(2)</script>"
    page = visit(report_of({"<img src=y>.py": HELPDESK.replace('"billing"', repr(name))}))
    expect(page.locator(".agent.risky h4")).to_have_text(name)
    expect(page.locator("img")).to_have_count(0)
    expect(page.locator("script")).to_have_count(1)
