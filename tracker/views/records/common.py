"""What the other records are made of."""

from msgspec import Struct

from tracker.base.text import opening


class View(Struct, frozen=True):
    """Something to show. A `uid` in one lets a face name that very thing in an action, and is never shown."""


class Moment(View, frozen=True):
    """A time in the game: the count of its day, its time of day, and its date in words."""

    day: int
    time: str
    date: str

    def __str__(self) -> str:
        return f"{self.date}, {self.time}"


class NoteView(View, frozen=True):
    """`about` names the mage or the world entry that it is kept on. A page of the diary is about nothing."""

    uid: int
    text: str
    secret: bool
    when: Moment | None = None
    about: str = ""
    by: int = 0  # the mage whose player wrote it

    @property
    def dated(self) -> str:
        return str(self.when or "Undated")

    @property
    def heading(self) -> str:
        """Such as "Day 3, 08:00, on Ila"."""
        return joined(", on ", self.dated, self.about)

    @property
    def caption(self) -> str:
        """Such as "On Ila", or "Ila's diary"."""
        if self.about and not self.by:
            return f"On {self.about}"
        return self.about

    @property
    def opening(self) -> str:
        """What a sheet or a list shows of it."""
        return opening(self.text)


def joined(separator: str, *parts: str | None) -> str:
    """The parts that are not empty, with the separator between them."""
    return separator.join(part for part in parts if part)
