from tests.support.browser import browser, phones

__all__ = ["browser", "phones"]
