import pytest
from sqlalchemy import event, text

from tests.web.access.conftest import Site
from vire.web.access.attempts import MOST_WRONG, SECONDS, Attempts, TooManyAttempts

ME, LOGIN, TOKENS = "/api/v1/me", "/api/v1/login", "/api/v1/access/tokens"


def logged_in(client, token):
    client.post(LOGIN, json={"token": token}).raise_for_status()
    return client


def test_revoking_ends_a_token_and_its_sessions_on_every_server(site):
    owner, replica = site.holder("owner"), Site(site.library, site.links)
    token = owner.post(TOKENS, json={"name": "Zoë K"}).json()["token"]
    script = replica.client(headers={"Authorization": f"bearer {token}"})
    browser = logged_in(replica.client(), token)
    viewer = {"role": "viewer", "name": "Zoë K", "login": True, "addresses": []}
    assert script.get(ME).json() == browser.get(ME).json() == viewer
    assert "already" in owner.post(TOKENS, json={"name": "Zoë K"}).json()["detail"]
    assert owner.get(TOKENS).json()["tokens"][1]["used"]
    assert owner.delete(f"{TOKENS}/Zoë K").status_code == 204
    assert script.get(ME).status_code == browser.get(ME).status_code == 401
    assert token not in script.get(ME).text
    assert owner.delete(f"{TOKENS}/Zoë K").status_code == 404


@pytest.mark.parametrize("ending", ["logging out", "expiry"])
def test_a_copy_of_an_ended_session_is_worthless(site, ending):
    browser = logged_in(site.client(), site.token("owner"))
    copy = site.client(cookies=dict(browser.cookies))
    assert copy.get(ME).status_code == 200
    if ending == "logging out":
        browser.post("/api/v1/logout").raise_for_status()
        assert not browser.cookies
    else:
        with site.library.database.write() as connection:
            connection.execute(text("UPDATE sessions SET expires = now()"))
    assert copy.get(ME).status_code == 401


def test_only_hashes_are_stored_and_a_request_costs_one_query(site):
    token, database = site.token("owner"), site.library.database
    browser = logged_in(site.client(), token)
    with database.read() as connection:
        stored = connection.scalar(text("SELECT t::text || s::text FROM tokens t, sessions s"))
    for secret in (token, browser.cookies["vire_session"]):
        assert secret not in stored
        assert secret.encode().hex() not in stored
    queries = []
    event.listen(database.engine, "before_cursor_execute", lambda *query: queries.append(query))
    browser.get(ME).raise_for_status()
    browser.get("/static/icon.svg").raise_for_status()
    assert len(queries) == 1


def test_cookies_are_kept_from_scripts_from_plain_http_and_from_other_ports(site):
    token = site.token("owner")

    def cookie(url, **headers):
        answer = site.client(url=url).post(LOGIN, json={"token": token}, headers=headers)
        return answer.headers.get_list("set-cookie")[0]

    plain = cookie("http://lab:8473")
    assert plain.startswith("vire_session_8473=")
    assert "Secure" not in plain
    assert "HttpOnly" in plain
    assert "SameSite=lax" in plain
    assert cookie("http://lab:8474").startswith("vire_session_8474=")
    assert "Secure" in cookie("https://lab")
    one, other = (logged_in(site.client(url=f"http://lab:{port}"), token) for port in (1, 2))
    other.cookies.update(one.cookies)
    other.post("/api/v1/logout").raise_for_status()
    one.cookies = other.cookies
    assert (one.get(ME).status_code, other.get(ME).status_code) == (200, 401)
    assert "Secure" in cookie("http://lab", Origin="https://lab")


def test_guessing_bars_only_newcomers_at_the_guessers_address(site):
    token, later = site.token("owner"), site.token("viewer")
    inside, guesser = logged_in(site.client(), token), site.client()
    ways = (
        lambda guess: guesser.post(LOGIN, json={"token": guess}),
        lambda guess: guesser.get(ME, headers={"Authorization": f"Bearer {guess}"}),
        lambda guess: guesser.get(ME, headers={"Cookie": f"vire_session={guess}"}),
        lambda guess: guesser.get(ME, headers={"Cookie": f"vire_participant={guess}"}),
        lambda guess: guesser.get(f"/study/{guess}"),
    )
    for n in range(MOST_WRONG):
        assert ways[n % len(ways)](f"guess{n}").status_code != 429
    assert {way(later).status_code for way in ways} == {429}
    assert inside.get(ME).status_code == 200
    assert logged_in(site.client("192.0.2.2"), later).get(ME).status_code == 200


def test_the_limit_ends_and_counts_different_secrets_by_network():
    now = 0
    attempts, right = Attempts(lambda: now), {"right": "in"}.get
    for n in range(3 * MOST_WRONG):
        assert attempts.check("192.0.2.1", "stale", right) is None
        assert attempts.check(f"::ffff:198.51.100.{n}", f"guess{n}", right) is None
    for n in range(MOST_WRONG):
        attempts.check(f"2001:db8::{n}", f"guess{n}", right)
    with pytest.raises(TooManyAttempts):
        attempts.check("2001:db8::ffff", "right", right)
    now = SECONDS
    assert attempts.check("2001:db8::ffff", "right", right) == "in"


def test_the_guard_with_a_log_in(site):
    browser = logged_in(site.client(url="http://lab"), site.token("owner"))

    def status(**headers):
        named = {name.replace("_", "-"): value for name, value in headers.items()}
        return browser.post(TOKENS, json={}, headers=named).status_code

    let_in = 422
    assert status() == status(Origin="http://lab") == status(Origin="https://lab") == let_in
    assert status(Origin="https://public.example", Sec_Fetch_Site="same-origin") == let_in
    for origin in ("http://evil.example", "http://lab:81", "http://a.lab", "null"):
        assert status(Origin=origin) == 403
    assert status(Sec_Fetch_Site="cross-site") == status(Sec_Fetch_Site="same-site") == 403
    assert (
        site.client(url="https://lab").get(ME, headers={"Origin": "http://lab"}).status_code == 403
    )
    assert site.client(url="http://rebound.example").get(ME).status_code == 401


def test_without_a_log_in_neither_a_proxy_nor_another_name_is_answered(loopback_site):
    assert loopback_site.client(url="http://rebound.example").get(ME).status_code == 403
    answer = loopback_site.client().get(ME, headers={"X-Forwarded-For": "192.0.2.9"})
    assert answer.status_code == 403
    assert "--login" in answer.text


def test_odd_credentials_and_names_get_clear_errors(site):
    owner = site.holder("owner")
    for name in ("", " ", "a/b", "..", "a\0", "a" * 101):
        assert owner.post(TOKENS, json={"name": name}).status_code == 422
    assert owner.post(TOKENS, json={"name": "a", "role": "participant"}).status_code == 422
    assert owner.delete(f"{TOKENS}/%00").status_code == 422
    for value in (b"Bearer", b"Bearer \xff", b"Basic YTpi"):
        assert site.client().get(ME, headers={b"Authorization": value}).status_code == 401
