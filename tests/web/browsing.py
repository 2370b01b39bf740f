"""Drives the web client as a player would: by what its controls are called."""

import json
import os
import shutil
from dataclasses import dataclass, field
from pathlib import Path

from playwright.async_api import Page, expect

NODE_MODULES = Path(__file__).parents[1] / "clients/node/node_modules"
# Like the limit in `eventually`, it only ends a test that has failed.
PATIENCE_MS = 60_000
DESKTOP = {"viewport": {"width": 1280, "height": 800}, "service_workers": "block"}
PHONE = DESKTOP | {"viewport": {"width": 390, "height": 780}, "has_touch": True, "is_mobile": True}

_TOO_WIDE = """() => [document.documentElement, ...document.querySelectorAll(".panel, dialog")]
    .filter((box) => box.scrollWidth > box.clientWidth || box.clientWidth > screen.width)
    .map((box) => box.className || box.tagName)"""


async def launch(playwright):
    found = filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome")))
    path = os.environ.get("CHROMIUM") or next(found, None)
    assert path, "Install Chromium, or set CHROMIUM to its path."
    return await playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])


@dataclass
class Tab:
    page: Page
    errors: list[str] = field(default_factory=list)
    expected: tuple[str, ...] = ()
    """Chromium logs every failed request as an error. These words mark those that a test causes."""

    @classmethod
    async def open(cls, browser, address, player, device):
        stored = []
        if player:
            token = (await player.get("/v1/tokens/current")).json()["id"]
            me = {"id": player.id, "name": player.name, "token": player.token, "tokenId": token}
            stored.append({"name": "account", "value": json.dumps(me)})
        state = {"origins": [{"origin": address.rstrip("/"), "localStorage": stored}]}
        context = await browser.new_context(base_url=address, storage_state=state, **device)
        context.set_default_timeout(PATIENCE_MS)
        tab = cls(await context.new_page())
        tab.page.on("pageerror", lambda error: tab.errors.append(error.stack or error.message))
        tab.page.on("console", tab._note)
        return tab

    def _note(self, message):
        if message.type == "error" and not any(word in message.text for word in self.expected):
            self.errors.append(f"{message.text} ({message.location['url']})")

    async def go(self, path):
        await self.page.goto("about:blank")
        await self.page.goto(f"/#/{path}")
        await expect(self.page.locator("main h1")).to_be_visible()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    async def press(self, *names):
        for name in names:
            await self.button(name).click()

    async def choose(self, tab):
        await self.page.get_by_role("tab", name=tab).click()

    async def fill(self, **values):
        """Labels are given with underscores for spaces."""
        for label, value in values.items():
            await self.field(label.replace("_", " ")).fill(value)

    def field(self, label):
        return self.page.get_by_label(label, exact=True)

    @property
    def sheet(self):
        return self.field("Order sheet")

    async def shows(self, text, within="body"):
        found = self.page.locator(within).get_by_text(text).filter(visible=True)
        await expect(found.first).to_be_visible()

    async def status_is(self, text):
        await expect(self.page.locator(".standing strong")).to_have_text(text)

    async def is_at_step(self, step):
        await expect(self.field("Step")).to_have_attribute("max", str(step))

    async def fits(self):
        assert await self.page.evaluate(_TOO_WIDE) == []

    async def centre_on(self, name):
        if await (tab := self.page.get_by_role("tab", name="Map")).is_visible():
            await tab.click()
        await self.field("Find on the map").fill(name)
        await self.page.keyboard.press("Enter")
        await self.shows(name, within=".map-card")

    async def tap_centre(self):
        canvas = self.page.locator("canvas")
        await (canvas.tap if self.page.viewport_size == PHONE["viewport"] else canvas.click)()
