"""A count of the sealed entries by what can hide them, so that the players' log is numbered without reading them.

Who may read an entry is decided as it is read, from its headline and the campaign's secrets. Headlines that name the
same secrets are seen or hidden together, so the tally keeps one of each kind, without its words.

Nobody can hide or reveal a thing that is gone. Its secrets are therefore settled: they are replaced by what they came
to, and so the tally grows with the state and not with the journal. If a long undo or a retraction changes a settled
secret after all, the tally no longer fits, and the entries are counted again.
"""

import re
from collections import Counter
from functools import cached_property

import msgspec

from tracker.engine.journal.events import Headline
from tracker.engine.secrecy import sheet_key, uid_of
from tracker.engine.state import Campaign, Record
from tracker.store.journal import Journal
from tracker.store.pages import digest_of


class Tally(Record, dict=True):
    """`kinds` are the headlines of the first `entries` entries, each with how many it stands for.

    Each uid up to `serial` is settled, except those that are `open`. `proof` is a digest of their secrets.
    """

    entries: int = 0
    serial: int = 0
    open: list[int] = []
    proof: str = ""
    kinds: list[tuple[Headline, int]] = []

    @cached_property
    def _open(self) -> set[int]:
        return set(self.open)

    def is_settled(self, uid: int) -> bool:
        return 0 < uid <= self.serial and uid not in self._open

    def proof_in(self, campaign: Campaign) -> str:
        settled = sorted(pair for pair in campaign.secrets.items() if self.is_settled(uid_of(pair[0])))
        return digest_of(msgspec.json.encode(settled))


def brought_up_to_date(old: Tally, campaign: Campaign, journal: Journal) -> Tally:
    """The tally of every sealed entry. It reads only those that the old one lacks, unless that no longer fits."""
    if old.entries and (old.entries > journal.sealed or old.proof != old.proof_in(campaign)):
        old = Tally()
    if old.entries == journal.sealed:
        return old
    in_reach = {entity.uid for entity in campaign.entities()} | _lately_hidden_or_revealed(journal)
    new = Tally(journal.sealed, campaign.serial, sorted(uid for uid in in_reach if not old.is_settled(uid)))
    counts: Counter[bytes] = Counter()
    for headline, count in old.kinds:
        counts[_kind_of(headline, new, campaign)] += count
    for headline in journal.headlines(old.entries, new.entries):
        counts[_kind_of(headline, new, campaign)] += 1
    new.kinds = [(msgspec.json.decode(kind, type=Headline), count) for kind, count in counts.items()]
    new.proof = new.proof_in(campaign)
    return new


def _lately_hidden_or_revealed(journal: Journal) -> set[int]:
    """The uids whose secrets a short undo could change."""
    keys: list[str] = []
    for number in range(journal.sealed + 1, journal.meta.entries + 1):
        for change in journal.entry(number).changes:
            if change.path[0] == "secrets":
                keys += change.path[1:] or change.new or change.old or []
    return set(map(uid_of, keys))


def _kind_of(headline: Headline, tally: Tally, campaign: Campaign) -> bytes:
    """A headline that is seen by just those who see this one, and says no more. It is encoded, to serve as a key."""
    kind = Headline(mage=headline.mage, causes=headline.causes, on_sheet=headline.on_sheet)
    if headline.text:
        kind.text = "text"
    if headline.cover:
        kind.cover = "cover"
    if tally.is_settled(kind.mage):
        kind.causes = [*kind.causes, str(kind.mage)]
        if kind.on_sheet:
            kind.causes.append(sheet_key(kind.mage))
        kind.mage = 0
        kind.on_sheet = False
    was_secret = {key for key in headline.was_secret if not tally.is_settled(uid_of(key))}

    def settled(keys: list[str]) -> list[str]:
        kept = set()
        for key in keys:
            if not tally.is_settled(uid_of(key)):
                kept.add(key)
            elif campaign.secrets.get(key, key in headline.was_secret):
                # The ending stays, since it may let a seat or a solo player in on the secret.
                stand_in = re.sub(r"^\d+(\.\d+)*", "gone", key)
                kept.add(stand_in)
                was_secret.add(stand_in)
        return sorted(kept)

    kind.causes = settled(kind.causes)
    kind.clouded_by = settled(headline.clouded_by)
    kind.was_secret = sorted(was_secret)
    return msgspec.json.encode(kind)
