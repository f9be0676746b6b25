"""What the tests of Versus and the climb share."""

from tests.server.stage import Seat
from tests.web.seating import sit

PHONE = {"width": 390, "height": 800}


def sit_with_a_twin(page, site, match, invite, name="Ada"):
    """Seats the page, and gives the same seat over HTTP, for a test to look through."""
    with page.expect_response("**/join") as joining:
        sit(page, site, match, invite, name)
    seated = joining.value.json()
    return Seat(site, match, seated["seat"], seated["token"])


def named(within, name):
    return within.get_by_role("button", name=name, exact=True)


def press(within, name):
    named(within, name).click()


def fits_the_window(page):
    """Neither the page, the stage nor an open sheet scrolls sideways."""
    boxes = page.locator("html, .stage, dialog[open]")
    return boxes.evaluate_all("boxes => boxes.every((box) => box.scrollWidth <= box.clientWidth)")
