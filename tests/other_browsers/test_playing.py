from datetime import timedelta

import pytest
from selenium.common.exceptions import NoSuchElementException, StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

from game.deals.days import today
from game.play.models import Game
from game.rules import Level
from game.rules.suggestions import suggest
from tests.helpers import make_daily, run

pytestmark = pytest.mark.slow


def until(window, condition):
    """A page may be replaced while the condition reads it."""
    passing = [NoSuchElementException, StaleElementReferenceException]
    return WebDriverWait(window, 30, 0.1, passing).until(lambda _: condition())


def find(window, selector):
    return window.find_element(By.CSS_SELECTOR, selector)


def find_all(window, selector):
    return window.find_elements(By.CSS_SELECTOR, selector)


def button(window, words):
    return window.find_element(By.XPATH, f"//button[normalize-space()='{words}']")


def click(window, locate):
    """A driver aims once, so it waits for the cards to come to rest."""
    is_moving = """
        return Boolean(document.querySelector("#table[data-growing]"))
            || document.getAnimations().some(animation => animation.playState === "running");
    """
    until(window, lambda: not window.execute_script(is_moving))
    until(window, lambda: locate().click() or True)


def play(window, move):
    click(window, lambda: find(window, f'#row [data-top="{move.source}"]'))
    until(window, lambda: find(window, f'#row .target[data-top="{move.target}"]'))
    click(window, lambda: find(window, f'#row [data-top="{move.target}"]'))


def expect_table(window):
    """After a script error the plain forms would play on, and hide it."""
    until(window, lambda: find(window, "#table.scripted" if window.has_script else "#table"))


def expect_line(window, deal, moves):
    """Waits until these moves are both drawn and stored."""
    tops = [str(top) for top in deal.row.replay(moves).tops]
    read = "return [...document.querySelectorAll('#row [data-top]')].map(pile => pile.dataset.top)"
    until(window, lambda: [game.moves_made for game in Game.objects.all()] == [tuple(moves)])
    until(window, lambda: window.execute_script(read) == tops)


def test_a_guest_moves_undoes_follows_a_hint_and_wins(window, live_server):
    deal = make_daily(seed=1).deal
    line = deal.solution
    window.get(live_server.url)
    expect_table(window)

    for made in (1, 2):
        play(window, line[made - 1])
        expect_line(window, deal, line[:made])
    click(window, lambda: button(window, "Undo"))
    expect_line(window, deal, line[:1])

    hinted = suggest(deal.row.play(line[0]))
    click(window, lambda: button(window, "Hint"))
    until(window, lambda: find(window, f'#row .hint-source[data-top="{hinted.source}"]'))
    assert "A suggestion." in find(window, "#note").text
    play(window, hinted)
    expect_line(window, deal, [line[0], hinted])
    click(window, lambda: button(window, "Undo"))
    expect_line(window, deal, line[:1])

    expect_table(window)

    run(Game.objects.get(), *line[1:-1])
    window.refresh()
    expect_table(window)
    play(window, line[-1])
    expect_line(window, deal, line)
    until(window, lambda: find(window, ".ending.won").is_displayed())
    expect_table(window)


def test_the_menu_leads_to_the_themes_and_cards_have_faces_in_each(window, live_server):
    window.get(f"{live_server.url}/course/order/")
    link = find(window, '.site-nav [href="/bests/"]')
    assert not link.is_displayed()
    find(window, ".site-menu summary").click()
    link.click()
    click(window, lambda: find(window, '.place-tabs [href="/preferences/"]'))
    read = """
        const card = document.querySelector(".card"), rank = getComputedStyle(card, "::before");
        return [getComputedStyle(card).backgroundColor, rank.maskImage.slice(0, 10)];
    """
    for theme, face in (("dark", "rgb(243, 237, 223)"), ("light", "rgb(255, 253, 248)")):
        click(window, lambda theme=theme: find(window, f'[name="theme"][value="{theme}"]'))
        # A driver scrolls only to what is outside the window, not to what is under the bar.
        window.execute_script("arguments[0].scrollIntoView()", button(window, "Save"))
        button(window, "Save").click()
        until(window, lambda theme=theme: find(window, f'html[data-theme="{theme}"] footer'))
        assert window.execute_script(read) == [face, 'url("data:']


def test_a_replay_steps_and_plays(window, live_server):
    daily = make_daily(today() - timedelta(days=2), Level.RELAXED, seed=1)
    window.get(f"{live_server.url}/daily/{daily.date}/relaxed/solution/")
    button(window, "Show the solution").click()
    click(window, lambda: find(window, "#replay-next"))
    until(window, lambda: "Move 2 of 47" in find(window, "#replay-caption").text)
    assert len(find_all(window, "#replay .pile")) == 51

    assert find(window, "#replay-play").is_displayed() == window.has_script
    if window.has_script:
        Select(find(window, "#replay-speed")).select_by_value("4")
        find(window, "#replay-play").click()
        until(window, lambda: len(find_all(window, "#replay .pile")) < 48)
