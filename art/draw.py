"""Redraws the icons and the link preview after a change of look: `python -m art.draw`."""

from pathlib import Path

from playwright.sync_api import sync_playwright

from tests import chromium

HERE = Path(__file__).resolve().parent
IMAGES = HERE.parent / "accordion_site/static/img"
PICTURES = [
    ("#icon", 192 / 512, "icon-192.png"),
    ("#icon", 1, "icon-512.png"),
    ("#preview", 1, "link-preview.png"),
]


def main() -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium.find_or_install())
        for element, scale, name in PICTURES:
            page = browser.new_page(device_scale_factor=scale)
            page.goto((HERE / "pictures.html").as_uri())
            page.locator(element).screenshot(path=IMAGES / name)


if __name__ == "__main__":
    main()
