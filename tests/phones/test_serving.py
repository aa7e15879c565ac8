"""The commands `serve` and `link`, and the stream of updates."""

from tests.support.web import Stream, ask, serving


def test_a_revoked_link_ends_an_open_page_and_the_next_link_is_new(demo):
    with serving(demo) as server:
        link = server.link("Ila")
        assert ask(link).status == 200
        stream = Stream(link)
        assert stream.next()[0] == "parts"
        assert server.news()["present"] == ["Ila"]
        assert demo("link Ila --revoke")["revoked"] is True
        assert stream.next() is None
        assert server.news()["present"] == []
        assert ask(link) == ask(server.url)
        assert ask(server.link("Ila")).status == 200
        assert ask(link).status == 404
