"""Getting a browser into a match and out of it."""

from tests.server.stage import Seat


def join(page, site, match, invite, name="Ada"):
    """Follows an invite's link, and joins."""
    page.goto(f"{site.url}/#join/{match}/{invite}")
    (accept := page.get_by_role("button", name="Join", exact=True)).wait_for()  # the lobby has a name too
    page.get_by_label("Your name").fill(name)
    accept.click()
    page.wait_for_selector(".stage")
    return page


def join_with_client(page, site, match, invite, name="Ada"):
    """Joins in the page, and returns an HTTP client for the same seat."""
    with page.expect_response("**/join") as joining:
        join(page, site, match, invite, name)
    seated = joining.value.json()
    return Seat(site, match, seated["seat"], seated["token"])


def lobby(page, site, game):
    page.goto(f"{site.url}/#new/{game}")
    page.wait_for_selector(f'[aria-current][href="#new/{game}"]')
    return page


def match_id(page):
    """The id of the match that the page shows, or is about to."""
    page.wait_for_selector(".stage")
    return page.url.split("/")[-2]


def terms_of(page, site):
    return site.get(f"/api/matches/{match_id(page)}").json()


def choose_from_menu(page, label):
    page.get_by_role("button", name="Menu", exact=True).click()
    page.locator(".match-menu").get_by_role("button", name=label).click()


def open_story(page):
    if not page.locator(".match-drawer").is_visible():
        page.get_by_role("button", name="Story", exact=True).click()


def see_the_board(page):
    """Puts the ending's summary away."""
    page.get_by_role("button", name="See the board").click()


def concede(page):
    choose_from_menu(page, "Concede")
    page.get_by_role("dialog").get_by_role("button", name="Concede").click()
    page.wait_for_selector(".match-result")


def downloaded(page, label, folder):
    """The file that a button downloads. An open dialog's button is preferred to the menu's."""
    page.locator("button", has_text=label).first.wait_for(state="attached")
    shown = page.get_by_role("button", name=label)
    is_in_menu = not shown.count() and page.locator(".match-menu button", has_text=label).count()
    with page.expect_download() as download:
        choose_from_menu(page, label) if is_in_menu else shown.last.click()
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path
