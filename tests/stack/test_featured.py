from datetime import timedelta

from tests.stack.visitors import Visitor


def test_workers_deal_the_puzzle_and_search_a_row_while_the_web_loads_no_solver(used_site):
    with used_site.up_with() as site:
        curator = Visitor(site.url).sign_up()
        site.query(
            "UPDATE accounts_user SET is_staff = true, is_superuser = true WHERE username = %s",
            curator.name,
        )
        site.wait(lambda: "data-top" in curator.get("/embed/").text)
        ((today,),) = site.query("SELECT min(date) FROM featured_featuredpuzzle")
        page = f"/admin/calendar/{today + timedelta(days=40)}/puzzle/"
        assert curator.post(page, data={"cards": "2H 3H 9H 2C 5C 5H"}).status_code == 200
        site.wait(lambda: "It can be won. Easy" in curator.get(page).text)
        site.query(
            "UPDATE accounts_user SET is_superuser = false WHERE username = %s", curator.name
        )

        def has_solver(name):
            maps = (each for process in site.processes(name) for each in process.memory_maps())
            return any("llvmlite" in each.path for each in maps)

        assert has_solver("hints")
        assert not has_solver("web")
