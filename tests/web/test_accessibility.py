"""axe-core finds nothing serious on the screens around a match. Each board has its own such test."""

import pytest

from tests.web.accessibility import assert_accessible
from tests.web.navigation import lobby


def test_the_check_finds_a_button_without_a_name(site, page):
    lobby(page, site, "sigil").evaluate(
        "document.querySelector('main').append(document.createElement('button'))"
    )
    with pytest.raises(AssertionError, match="button-name"):
        assert_accessible(page)


@pytest.mark.parametrize("game", ["sigil", "versus", "climb"])
def test_the_lobby(site, page, game):
    lobby(page, site, game).get_by_text("Options", exact=True).click()
    assert_accessible(page)
